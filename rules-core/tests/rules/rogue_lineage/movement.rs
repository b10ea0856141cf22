//! Running, hurrying, climbing, swimming, jumping, falling and carrying.

use serde_json::json;

use super::*;

fn alone(a: Fighter) -> Fight {
    brawl([a.at(2, 5), rogue("b").at(35, 1)])
}

#[test]
fn a_run_is_thirty_feet_and_charged_mana_adds_five() {
    let mut fight = alone(rogue("a"));
    assert_eq!(fight.refusal(moving("a", 9, 5)), "That is 35 ft away, and a can cover 30 ft now.");
    assert!(!fight.perform("a", "use:charge-mana").perform("a", "use:mana-run").gm(moving("a", 9, 5)).has("a", "mana"));
}

#[test]
fn a_dash_is_half_and_a_sprint_twice_but_not_both() {
    let mut fight = alone(rogue("a"));
    assert_eq!(fight.gm(toward("a", "dash", 30, 5)).square("a"), (5, 5));
    assert_eq!(fight.refusal(toward("a", "sprint", 30, 5)), "a has already dashed or sprinted this round.");
    assert_eq!(fight.next_round().gm(toward("a", "sprint", 30, 5)).gm(moving("a", 23, 5)).square("a"), (23, 5));
}

#[test]
fn a_load_past_strength_stops_hurrying_and_twenty_more_stops_all() {
    for (metal, can_dash, speed) in
        [(40, true, "30 ft"), (41, false, "30 ft"), (60, false, "30 ft"), (61, false, "0 ft")]
    {
        let fight = alone(rogue("a").carrying("metal", metal));
        assert_eq!((fight.is_offered("a", "dash"), &*fight.value("a", "Speed")), (can_dash, speed));
    }
}

#[test]
fn speed_thirty_climbs_fifteen_and_nothing_without_mana() {
    let (mut fight, climb) = (alone(rogue("a")), |feet| and(deed("a", "climb"), json!({ "amount": feet })));
    assert!(fight.refusal(climb(5)).ends_with("The map has no wall or ledge beside a."));
    fight.paint("earthen-pillar", [3, 5], [4, 6]);
    assert_eq!(fight.refusal(climb(5)), "a can't climb until their mana is charged.");
    assert_eq!(fight.perform("a", "use:charge-mana").refusal(climb(20)), "a can climb 15 ft now.");
    assert_eq!(
        (fight.gm(climb(15)).height("a"), fight.has("a", "mana"), fight.is_offered("a", "move")),
        (15, false, false)
    );
}

#[test]
fn swimming_is_half_speed_rounded_up() {
    let mut fight = alone(rogue("a").with("speed", 25));
    fight.paint("water", [0, 0], [20, 10]);
    assert!(fight.send(GM, moving("a", 6, 5)).is_err());
    assert_eq!(fight.gm(moving("a", 5, 5)).square("a"), (5, 5));
}

#[test]
fn a_jump_shares_its_speed_between_length_and_height_and_clears_a_drop() {
    let (mut fight, jump) =
        (alone(rogue("a")), |column, up| and(toward("a", "jump", column, 5), json!({ "amount": up })));
    fight.paint("drop-60", [3, 0], [6, 10]);
    assert_eq!(fight.refusal(jump(7, 10)), "That is 35 ft away, and a can cover 30 ft now.");
    assert_eq!((fight.gm(jump(6, 10)).square("a"), fight.hurt("a"), fight.height("a")), ((6, 5), 0, 0));
    assert_eq!(
        (fight.next_round().gm(moving("a", 2, 5)).square("a"), fight.hurt("a"), fight.height("a")),
        ((5, 5), 10, -60)
    );
    assert_eq!(fight.gm(moving("a", 7, 5)).square("a"), (5, 5));
}

#[test]
fn a_fall_deals_one_for_each_five_feet_beyond_ten() {
    assert_eq!([10, 14, 15, 50].map(|feet| alone(rogue("a")).hazard("a", "fall", feet).hurt("a")), [0, 0, 1, 8]);
}

#[test]
fn leaving_reach_draws_one_chance_attack_which_can_stop_the_runner() {
    let mut fight = brawl([rogue("a"), rogue("b").using(SWORD)]);
    fight.gm(moving("a", 2, 4)).play("").gm(moving("a", 0, 4)).play("mithril-broadsword, bid 1, stand, bid 6");
    assert_eq!((fight.square("a"), fight.hurt("a"), fight.pool("b", "reaction")), ((0, 4), 6, 0));
    fight
        .next_round()
        .gm(moving("a", 2, 4))
        .set_pool("a", "health", 1)
        .gm(moving("a", 0, 4))
        .play("mithril-broadsword, bid 1, stand, bid 6");
    assert_eq!((fight.square("a"), fight.has("a", "unconscious")), ((2, 4), true));
}

#[test]
fn someone_carried_weighs_half_the_carriers_strength_and_goes_along() {
    let mut fight = brawl([rogue("a"), rogue("b").friend(), rogue("c").at(30, 5)]);
    fight.damage("b", 40).act("a", "carry", "b").play("secondary").gm(moving("a", 7, 5));
    assert_eq!((fight.square("b"), &*fight.value("a", "Carrying")), ((7, 5), "20 of 40 lb"));
    assert!(fight.perform("a", "end:carrying").square("b") != (7, 5) && !fight.has("b", "carried"));
}

#[test]
fn the_gm_puts_people_on_the_ground_that_is_there() {
    let mut fight = alone(rogue("a"));
    fight.paint("drop-60", [5, 0], [9, 9]).gm(json!({ "type": "add_character", "template": "footpad", "at": [6, 5] }));
    assert_eq!(fight.view(GM).tokens.iter().map(|token| token.elevation.0).min(), Some(-60));
    for (column, height) in [(7.5, -60), (2.5, 0)] {
        assert_eq!(fight.gm(json!({ "type": "place", "character": "a", "to": [column, 2.5] })).height("a"), height);
    }
}

#[test]
fn with_no_map_an_act_that_fails_at_every_range_is_refused_at_once() {
    let mut fight = duel(armed(SWORD, ""));
    fight.gm(json!({ "type": "edit_scene", "mapless": true })).suffer("b", "dead");
    assert_eq!(fight.refusal(at("a", &format!("attack:{SWORD}"), "b")), "b is already dead.");
}
