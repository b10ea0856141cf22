//! What a scene's settings, zones and tokens do to sight and movement, and parties that are split between scenes.

use rules_core::SystemId;
use rules_core::campaign::Signal;
use serde_json::{Value, json};

use crate::fight::*;
use crate::sight::{expect_length, partition, place, sees_foe, two_rooms, wall, walled};

fn marking(purpose: &str, kind: &str, points: [(f64, f64); 2]) -> Value {
    json!({ "type": "edit_map", "marks": [{ "purpose": purpose, "shape": { "kind": kind, "points": points } }] })
}

fn equip(fight: &mut Fight, change: Value) {
    fight.gm(and(json!({ "type": "edit_tokens", "characters": [fight.id("hero")] }), change));
}

#[test]
fn objects_block_sight_until_the_gm_switches_them_off() {
    let mut fight = two_rooms("object");
    assert!(!sees_foe(&fight));
    assert!(sees_foe(fight.gm(json!({ "type": "edit_scene", "objects_block": false }))));
}

#[test]
fn a_map_played_fully_lit_has_no_walls() {
    let mut fight = two_rooms("wall");
    assert!(sees_foe(fight.gm(json!({ "type": "edit_scene", "lighting": "open" }))));
    assert_eq!(fight.send(ANN, moving("hero", 7, 5)), Ok(()));
}

#[test]
fn a_one_way_wall_blocks_only_from_its_right() {
    // Looking down the screen, the west is on the right.
    let southward = [wall("one-way", (6.0, 0.0), (6.0, 10.0))];
    let mut west = walled((5, 5), (9, 5), &southward);
    assert!(!sees_foe(&west) && west.send(ANN, moving("hero", 6, 5)).is_err());
    let mut east = walled((6, 5), (2, 5), &southward);
    assert!(sees_foe(&east) && east.send(ANN, moving("hero", 5, 5)).is_ok());
}

#[test]
fn in_the_dark_it_takes_a_torch_or_dark_sight_and_darkness_beats_both() {
    let torch = |squares| json!({ "light": { "bright": 1, "dim": squares, "colour": "#ffffff" } });
    let eyes = |squares| json!({ "dark_sight": squares });
    for (near, far) in [(torch(3), torch(5)), (eyes(3), eyes(5))] {
        let mut fight = walled((5, 5), (9, 5), &[]);
        fight.gm(json!({ "type": "edit_scene", "lighting": "dark" }));
        equip(&mut fight, near);
        assert!(!sees_foe(&fight));
        equip(&mut fight, far);
        assert!(sees_foe(&fight));
        assert!(!sees_foe(fight.gm(marking("darkness", "circle", [(9.5, 5.5), (11.0, 5.5)]))));
    }
}

#[test]
fn party_sight_shares_what_a_companion_sees() {
    let fighters =
        [fighter("hero").hero().at(2, 5), fighter("scout").hero().friend().at(8, 5), fighter("skulker").at(9, 5)];
    let mut fight = Fight::gathering(SystemId::Titans, fighters);
    assert!(!sees_foe(fight.gm(json!({ "type": "edit_map", "walls": partition("wall") }))));
    assert!(sees_foe(fight.settings(json!({ "party_sight": true }))));
}

#[test]
fn a_hidden_zone_stops_a_move_and_tells_only_the_gm() {
    let mut fight = walled((2, 5), (30, 1), &[]);
    fight.gm(marking("zone", "box", [(5.0, 0.0), (7.0, 10.0)]));
    assert!(fight.view(ANN).marks.is_empty());
    fight.send(ANN, moving("hero", 9, 5)).unwrap();
    assert_eq!(fight.square("hero"), (5, 5));
    fight.expect_log(GM, "hero enters a hidden zone, and stops");
    assert!(!fight.log(ANN).contains("zone"));
    fight.send(ANN, moving("hero", 9, 5)).unwrap();
    assert_eq!(fight.square("hero"), (9, 5));
}

#[test]
fn a_move_can_stop_at_the_first_sight_of_an_enemy() {
    for (stops, end) in [(false, (12, 8)), (true, (6, 8))] {
        // The foe is tucked behind a wall's end, and comes into sight only past it.
        let mut fight = walled((2, 8), (6, 0), &[wall("wall", (6.0, 0.0), (6.0, 8.0))]);
        fight.settings(json!({ "stop_at_first_sight": stops })).send(ANN, moving("hero", 12, 8)).unwrap();
        assert_eq!(fight.square("hero"), end);
        assert_eq!(fight.log(GM).contains("hero sees skulker, and stops"), stops);
    }
}

#[test]
fn a_step_into_difficult_ground_costs_double() {
    let mut fight = Fight::between(fighter("hero").hero().at(2, 2), fighter("foe").at(30, 5));
    fight.gm(marking("terrain", "box", [(3.0, 0.0), (5.0, 10.0)]));
    expect_length(&fight, moving("hero", 5, 2), 10 + 10 + 5);
}

#[test]
fn with_no_map_the_rules_ask_for_the_range() {
    let mut fight = Fight::between(fighter("archer").drawing("hunting-bow"), fighter("brute").using("xiphos"));
    fight.gm(json!({ "type": "edit_scene", "mapless": true }));
    fight.end_turn().act("brute", "attack:xiphos", "archer");
    assert_eq!(fight.choices(), ["5"]);
    fight.dice(MISS).dice(MISS).answer("5").answer("dodge-0");
    assert!(fight.is_settled());
}

#[test]
fn two_fights_merge_and_no_one_gets_a_second_turn() {
    let mut fight = Fight::gathering(SystemId::Titans, ["a", "b", "c", "d"].map(fighter));
    for pair in [["a", "b"], ["c", "d"]] {
        let ids = pair.map(|name| fight.id(name));
        fight.gm(json!({ "type": "start_encounter", "characters": ids, "surprising": ids }));
    }
    let [into, from] = ["a", "c"].map(|name| fight.character(name).encounter);
    fight.gm(json!({ "type": "merge_encounters", "into": into, "from": from }));
    fight.expect_log(GM, "Two fights become one, which ends c's turn");
    assert_eq!(fight.view(GM).turns[0].next, Some(fight.id("b")));
    let turns: Vec<_> = (0..4).map(|_| format!("{:?}", fight.end_turn().turn())).collect();
    assert_eq!(turns, [(1, "b"), (1, "d"), (2, "a"), (2, "b")].map(|turn| format!("{turn:?}")));
}

#[test]
fn stairs_keep_a_heros_wounds_and_place_in_the_order() {
    let mut fight = Fight::between(fighter("hero").hero(), fighter("foe").at(9, 5));
    let upstairs = fight.character("hero").scene;
    fight.set_pool("hero", "trauma", 4).gm(json!({ "type": "add_scene", "with": { "name": "Cellar" } }));
    let cellar = fight.view(GM).campaign.scene;
    let stair = json!({ "purpose": "pin", "shape": { "kind": "spot", "points": [centre(2, 4)] }, "leads_to": cellar });
    fight.gm(json!({ "type": "edit_map", "scene": upstairs, "marks": [stair] }));
    let pin = fight.view(ANN).marks[0].mark.id;
    fight.send(ANN, json!({ "type": "take_stairs", "character": "hero", "pin": pin })).unwrap();
    assert_eq!((fight.view(ANN).campaign.scene, fight.pool("hero", "trauma")), (cellar, 4));
    assert_eq!((fight.order(GM), fight.turn()), (vec!["hero", "foe"], (1, "hero")));
}

#[test]
fn aligning_the_grid_keeps_walls_where_they_were_on_the_picture() {
    let mut fight = two_rooms("wall");
    // Three of the picture's squares take up six of the scene's, so everything halves.
    fight.gm(json!({ "type": "align_grid", "from": [2, 2], "to": [8, 8], "squares": 3 }));
    let stage = fight.campaign.state().stage_of(GM).unwrap();
    assert_eq!((stage.scene.columns, stage.scene.rows), (20.0, 5.0));
    assert!(stage.layout.walls.values().all(|wall| wall.from.0 == 3.0));
    assert_eq!(fight.square("hero"), (2, 2));
}

#[test]
fn a_pause_stops_players_moving_and_undoing_but_not_talking() {
    let mut fight = walled((2, 5), (9, 5), &[]);
    fight.send(ANN, marking("drawing", "box", [(1.0, 1.0), (2.0, 2.0)])).unwrap();
    fight.settings(json!({ "paused": true })).gm(place("skulker", 8, 5));
    let tries = [moving("hero", 3, 5), json!({ "type": "undo" }), json!({ "type": "say", "text": "Back" })];
    assert_eq!(tries.map(|command| fight.send(ANN, command).is_ok()), [false, false, true]);
}

#[test]
fn a_gms_ruler_reaches_no_player() {
    let (fight, ruler) = (two_rooms("wall"), Signal::Ruler { points: vec![centre(5, 5), centre(9, 5)] });
    let reaches = [(GM, ANN), (ANN, GM), (ANN, BOB)].map(|(from, to)| fight.campaign.signal_reaches(from, &ruler, to));
    assert_eq!(reaches, [false, true, true]);
}
