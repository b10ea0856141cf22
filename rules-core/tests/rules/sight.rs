//! Walls, doors, fog and light, as the players are told of them.

use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};
use rules_core::campaign::Signal;
use rules_core::geometry::{Barrier, Barriers, Point, Segment, visible_from};
use rules_core::{Campaign, Member, Refusal, SystemId};
use serde_json::{Value, json};
use uuid::Uuid;

use crate::fight::*;

pub fn wall(kind: &str, from: (f64, f64), to: (f64, f64)) -> Value {
    json!({ "kind": kind, "from": from, "to": to })
}

/// Ann's hero and a foe on a map of 40 by 10. The foe comes out of hiding only once the walls are up.
pub fn walled(hero: (i32, i32), foe: (i32, i32), walls: &[Value]) -> Fight {
    let fighters = [fighter("hero").hero().at(hero.0, hero.1), fighter("skulker").hidden().at(foe.0, foe.1)];
    let mut fight = Fight::gathering(SystemId::Titans, fighters);
    fight.gm(json!({ "type": "edit_map", "walls": walls }));
    fight.gm(json!({ "type": "hide", "character": "skulker", "hidden": false }));
    fight
}

/// Cuts the map in two at x = 6, with something of this kind in row 5.
pub fn partition(kind: &str) -> Vec<Value> {
    vec![
        wall("wall", (6.0, 0.0), (6.0, 5.0)),
        wall(kind, (6.0, 5.0), (6.0, 6.0)),
        wall("wall", (6.0, 6.0), (6.0, 10.0)),
    ]
}

/// The hero stands at the partition's opening, and the foe is beyond it.
pub fn two_rooms(kind: &str) -> Fight {
    walled((5, 5), (9, 5), &partition(kind))
}

/// A room from (2, 2) to (6, 6), whose walls stop short of the last corner by `gap`.
fn room(gap: f64) -> [Value; 4] {
    [
        wall("wall", (2.0, 2.0), (6.0, 2.0)),
        wall("wall", (2.0, 2.0), (2.0, 6.0)),
        wall("wall", (6.0, 2.0), (6.0, 6.0 - gap)),
        wall("wall", (2.0, 6.0), (6.0 - gap, 6.0)),
    ]
}

fn door(fight: &Fight, state: &str) -> Value {
    json!({ "type": "door", "door": fight.view(GM).doors[0].id, "state": state })
}

pub fn place(who: &str, column: i32, row: i32) -> Value {
    json!({ "type": "place", "character": who, "to": centre(column, row) })
}

pub fn sees_foe(fight: &Fight) -> bool {
    fight.view(ANN).tokens.iter().any(|token| token.id == fight.id("skulker"))
}

/// A member's view, and every update that led to it.
fn all_told(fight: &Fight, member: Member) -> String {
    format!("{}{}", json!(fight.view(member)), fight.sent_to(member))
}

/// The updates that a command of the GM's sends to Ann.
fn news(fight: &mut Fight, command: Value) -> String {
    let before = fight.sent_to(ANN).len();
    fight.gm(command).sent_to(ANN)[before..].into()
}

/// Whether the middle of a square is in a layer of Ann's fog, read as the API documents it.
fn is_in(campaign: &Campaign, layer: &str, (column, row): (i32, i32)) -> bool {
    let chunk = campaign.view(ANN).fog.into_iter().find(|chunk| (chunk.x, chunk.y) == (column / 8, row / 8));
    let chunk = json!(chunk);
    let Some(text) = chunk[layer].as_str() else { return false };
    let number = |byte: u8| i32::from(byte) - if byte < 48 + 44 { 48 } else { 49 };
    let (mut rows, mut switches, mut bytes) = (Vec::<Vec<i32>>::new(), Vec::new(), text.bytes());
    while let Some(byte) = bytes.next() {
        match byte {
            b'.' => rows.push(std::mem::take(&mut switches)),
            b'*' => rows.extend(vec![rows.last().unwrap().clone(); number(bytes.next().unwrap()) as usize]),
            _ => switches.push(number(byte)),
        }
    }
    assert_eq!(rows.len(), 64, "{text}");
    rows[(row % 8 * 8 + 4) as usize].iter().filter(|switch| **switch <= column % 8 * 8 + 4).count() % 2 == 1
}

fn squares(columns: std::ops::Range<i32>, rows: std::ops::Range<i32>) -> Vec<(i32, i32)> {
    columns.flat_map(|column| rows.clone().map(move |row| (column, row))).collect()
}

fn squares_in(campaign: &Campaign, layer: &str) -> Vec<(i32, i32)> {
    squares(0..40, 0..10).into_iter().filter(|square| is_in(campaign, layer, *square)).collect()
}

#[test]
fn a_corner_that_is_joined_or_nearly_so_stops_sight_and_tokens() {
    for gap in [0.0, 0.002, 0.04] {
        let mut fight = walled((5, 5), (8, 8), &room(gap));
        assert!(!sees_foe(&fight), "{gap}");
        assert_eq!(squares_in(&fight.campaign, "shown"), squares(2..6, 2..6), "{gap}");
        assert!(fight.send(ANN, moving("hero", 6, 6)).is_err(), "{gap}");
        assert_eq!(fight.square("hero"), (5, 5));
    }
    let mut wide = walled((5, 5), (8, 8), &room(0.5));
    assert!(sees_foe(&wide));
    assert_eq!(wide.send(ANN, moving("hero", 6, 6)), Ok(()));
}

#[test]
fn a_corner_that_is_joined_or_nearly_so_keeps_light_in() {
    let light = json!({ "bright": 10, "dim": 10, "colour": "#ffffff" });
    let lamp = json!({ "purpose": "light", "shape": { "kind": "spot", "points": [centre(5, 5)] }, "light": light });
    for (gap, is_lit) in [(0.0, false), (0.002, false), (0.04, false), (0.5, true)] {
        let mut fight = walled((12, 8), (8, 8), &room(gap));
        fight
            .gm(json!({ "type": "edit_scene", "lighting": "dark" }))
            .gm(json!({ "type": "edit_map", "marks": [lamp] }));
        assert_eq!(sees_foe(&fight), is_lit, "{gap}");
    }
}

#[test]
fn a_light_behind_a_wall_does_not_show_on_its_near_face() {
    let mut fight = two_rooms("wall");
    fight.gm(json!({ "type": "edit_scene", "lighting": "dark" }));
    let light = json!({ "bright": 4, "dim": 8, "colour": "#ffffff" });
    let lamp = json!({ "purpose": "light", "shape": { "kind": "spot", "points": [[7, 5]] }, "light": light });
    assert_eq!(news(&mut fight, json!({ "type": "edit_map", "marks": [lamp] })), "");
}

#[test]
fn walls_along_the_edges_of_the_map_hide_none_of_it() {
    let corners = [(0.0, 0.0), (40.0, 0.0), (40.0, 10.0), (0.0, 10.0), (0.0, 0.0)];
    let walls: Vec<_> = corners.windows(2).map(|ends| wall("wall", ends[0], ends[1])).collect();
    for hero in [(0, 0), (39, 9), (20, 0)] {
        assert_eq!(squares_in(&walled(hero, (9, 5), &walls).campaign, "shown"), squares(0..40, 0..10), "{hero:?}");
    }
}

#[test]
fn a_token_astride_a_wall_sees_all_of_one_side_and_none_of_the_other() {
    let upright = (wall("wall", (5.5, 0.0), (5.5, 10.0)), [squares(0..5, 0..10), squares(6..40, 0..10)]);
    let level = (wall("wall", (0.0, 5.5), (40.0, 5.5)), [squares(0..40, 0..5), squares(0..40, 6..10)]);
    for (wall, sides) in [upright, level] {
        let mut shown = squares_in(&walled((5, 5), (9, 7), &[wall]).campaign, "shown");
        shown.retain(|square| sides.iter().any(|side| side.contains(square)));
        assert!(sides.contains(&shown), "{shown:?}");
    }
}

#[test]
fn a_diagonal_step_across_the_end_of_a_wall_is_refused() {
    let mut fight = walled((5, 5), (20, 5), &[wall("wall", (6.0, 0.0), (6.0, 6.0))]);
    assert!(matches!(fight.send(ANN, moving("hero", 6, 6)), Err(Refusal::Rules(_))));
    assert_eq!(fight.square("hero"), (5, 5));
    fight.send(ANN, moving("hero", 5, 6)).unwrap();
    fight.send(ANN, moving("hero", 6, 6)).unwrap();
    assert_eq!(fight.square("hero"), (6, 6));
}

fn alternating() -> Fight {
    let mut fight = Fight::between(fighter("hero").hero().at(2, 2), fighter("foe").at(30, 5));
    fight.gm(json!({ "type": "edit_scene", "grid": { "diagonals": "alternating" } }));
    fight
}

#[track_caller]
pub fn expect_length(fight: &Fight, command: Value, feet: i32) {
    let forecast = fight.forecast(command);
    assert!(forecast.starts_with(&format!("{feet} ft")), "{forecast} is not {feet} ft");
}

#[test]
fn alternating_diagonals_are_counted_through_waypoints() {
    let zigzag = [(3, 3), (4, 2), (5, 3), (6, 2)];
    for (index, feet) in [5, 15, 20, 30].into_iter().enumerate() {
        let via: Vec<_> = zigzag[..index].iter().map(|(column, row)| centre(*column, *row)).collect();
        let (column, row) = zigzag[index];
        expect_length(&alternating(), and(moving("hero", column, row), json!({ "via": via })), feet);
    }
}

#[test]
fn alternating_diagonals_are_counted_through_a_turn_and_afresh_in_the_next() {
    let mut fight = alternating();
    for (column, row, feet) in [(3, 3, 5), (4, 3, 5), (5, 4, 10), (6, 5, 5)] {
        expect_length(&fight, moving("hero", column, row), feet);
        fight.send(ANN, moving("hero", column, row)).unwrap();
    }
    expect_length(fight.end_turn().end_turn(), moving("hero", 7, 6), 5);
}

#[test]
fn a_token_that_is_hidden_or_shut_out_leaves_the_players_data_at_once() {
    for by_door in [false, true] {
        let mut fight = two_rooms("door");
        fight.gm(door(&fight, "open"));
        assert!(sees_foe(&fight));
        let hide = json!({ "type": "hide", "character": "skulker", "hidden": true });
        let (command, id) = (if by_door { door(&fight, "shut") } else { hide }, fight.id("skulker"));
        let update: Value = serde_json::from_str(&news(&mut fight, command)).unwrap();
        assert!(update["removed"].as_array().unwrap().contains(&json!(id)), "{update}");
        let view = json!(fight.view(ANN)).to_string();
        assert!(!view.contains("skulker") && !view.contains(&id.0.to_string()), "{view}");
    }
}

#[test]
fn what_was_explored_survives_storage_until_the_fog_is_reset() {
    let restored = |fight: &Fight| serde_json::from_str::<Campaign>(&json!(fight.campaign).to_string()).unwrap();
    let mut fight = two_rooms("wall");
    fight.gm(place("hero", 20, 5)).gm(place("hero", 5, 5));
    assert_eq!(squares_in(&restored(&fight), "explored"), squares(0..40, 0..10));
    assert_eq!(squares_in(&restored(&fight), "shown"), squares(0..6, 0..10));
    assert!(!sees_foe(&fight));

    fight.gm(json!({ "type": "paint_fog", "tool": "reset" }));
    assert_eq!(squares_in(&fight.campaign, "explored"), squares(0..6, 0..10));
    assert_eq!(squares_in(&restored(&fight), "explored"), squares(0..6, 0..10));
}

#[test]
fn moving_a_hidden_token_through_a_lit_room_sends_the_players_nothing() {
    let mut fight = walled((3, 5), (1, 1), &partition("wall"));
    assert!(!news(&mut fight, place("skulker", 1, 2)).is_empty());
    fight.gm(json!({ "type": "hide", "character": "skulker", "hidden": true }));
    let told = |fight: &Fight| [ANN, BOB, WATCHER].map(|member| all_told(fight, member));
    let before = told(&fight);
    fight.gm(place("skulker", 4, 5)).gm(moving("skulker", 1, 8));
    assert_eq!(fight.square("skulker"), (1, 8));
    assert_eq!(told(&fight), before);
}

#[test]
fn a_drag_reaches_a_player_only_while_they_can_see_the_token() {
    let mut fight = walled((3, 5), (1, 1), &partition("wall"));
    let reaches = |fight: &Fight, at| {
        fight.campaign.signal_reaches(GM, &Signal::Drag { character: fight.id("skulker"), at }, ANN)
    };
    let drag = [Some(centre(4, 4)), Some(centre(9, 4)), None];
    assert_eq!(drag.map(|at| reaches(&fight, at)), [true, false, true]);
    fight.gm(json!({ "type": "hide", "character": "skulker", "hidden": true }));
    assert_eq!(drag.map(|at| reaches(&fight, at)), [false; 3]);
}

#[test]
fn players_are_sent_no_wall_no_secret_door_and_no_one_behind_them() {
    let mut fight = two_rooms("secret-door");
    fight.gm(place("skulker", 7, 5)).send(ANN, moving("hero", 5, 4)).unwrap();
    let walls = fight.campaign.state().stage_of(GM).unwrap().layout.walls.keys().copied();
    let mut secrets: Vec<_> = walls.chain([fight.id("skulker").0]).map(|id| id.to_string()).collect();
    assert_eq!(secrets.len(), 4);
    secrets.extend(["skulker", "secret", "\"walls\"", "\"from\""].map(String::from));
    for member in [ANN, BOB, WATCHER] {
        let told = all_told(&fight, member);
        secrets.iter().for_each(|secret| assert!(!told.contains(secret), "{secret} is in {told}"));
    }
}

#[test]
fn players_are_told_the_same_whatever_lies_behind_a_wall() {
    let told = |kind, foe, beyond| {
        let mut fight = walled((5, 5), foe, &[partition(kind), vec![beyond]].concat());
        fight.send(ANN, moving("hero", 3, 2)).unwrap();
        [ANN, BOB, WATCHER].map(|member| all_told(&fight, member))
    };
    assert_eq!(
        told("secret-door", (6, 5), wall("door", (7.0, 1.0), (7.0, 2.0))),
        told("wall", (30, 1), wall("wall", (12.0, 3.0), (20.0, 9.0)))
    );
}

#[test]
fn trying_a_secret_door_is_like_trying_one_that_does_not_exist() {
    let mut fight = two_rooms("secret-door");
    for command in [door(&fight, "open"), and(door(&fight, "open"), json!({ "door": Uuid::max() }))] {
        assert_eq!(fight.send(ANN, command), Err(Refusal::NotFound("door")));
    }
}

#[test]
fn opening_a_door_reveals_who_is_behind_it() {
    for (kind, opener) in [("door", ANN), ("secret-door", GM)] {
        let mut fight = two_rooms(kind);
        assert!(!all_told(&fight, ANN).contains("skulker"));
        fight.send(opener, door(&fight, "open")).unwrap();
        assert!(sees_foe(&fight) && fight.sent_to(ANN).contains("skulker"), "{kind}");
        assert!(!all_told(&fight, ANN).contains(r#""secret":true"#));
        assert!(!all_told(&fight, BOB).contains("skulker"));
    }
}

#[test]
fn a_lock_is_found_only_by_trying_the_door() {
    let mut fight = two_rooms("door");
    let lock = door(&fight, "locked");
    assert_eq!(news(&mut fight, lock), "");
    assert!(fight.send(ANN, door(&fight, "open")).unwrap_err().to_string().contains("locked"));
    assert!(!sees_foe(&fight));
}

#[test]
fn a_window_stops_only_tokens_and_a_curtain_only_sight() {
    for (kind, is_seen, is_passed) in [("window", true, false), ("curtain", false, true), ("door", false, false)] {
        let mut fight = two_rooms(kind);
        assert_eq!(sees_foe(&fight), is_seen, "{kind}");
        assert_eq!(fight.send(ANN, moving("hero", 6, 5)).is_ok(), is_passed, "{kind}");
    }
}

fn crosses(Segment(a, b): Segment, Segment(c, d): Segment) -> bool {
    let side = |p: Point, q: Point, r: Point| (q.0 - p.0) * (r.1 - p.1) - (q.1 - p.1) * (r.0 - p.0);
    side(a, b, c) * side(a, b, d) < 0.0 && side(c, d, a) * side(c, d, b) < 0.0
}

fn distance(Segment(a, b): Segment, point: Point) -> f64 {
    let (x, y, dx, dy) = (point.0 - a.0, point.1 - a.1, b.0 - a.0, b.1 - a.1);
    let along = ((x * dx + y * dy) / (dx * dx + dy * dy)).clamp(0.0, 1.0);
    (x - along * dx).hypot(y - along * dy)
}

fn encloses(polygon: &[Point], point: Point) -> bool {
    let edges = polygon.iter().zip(polygon.iter().cycle().skip(1));
    let level = edges.filter(|(a, b)| (a.1 > point.1) != (b.1 > point.1));
    level.filter(|(a, b)| point.0 < a.0 + (point.1 - a.1) / (b.1 - a.1) * (b.0 - a.0)).count() % 2 == 1
}

#[test]
fn the_sight_polygon_holds_the_points_that_a_ray_reaches() {
    let (size, mut hidden_and_seen) = (Point(30.0, 20.0), [0, 0]);
    for seed in 0..300 {
        let mut random = StdRng::seed_from_u64(seed);
        let count = random.random_range(0..40);
        let mut spot = || Point(random.random_range(0.0..size.0), random.random_range(0.0..size.1));
        // On every other map the walls end on the grid, so that they meet, overlap and line up with the eye.
        let fit = |point: Point| if seed % 2 == 0 { Point(point.0.floor(), point.1.floor()) } else { point };
        let eye = if seed % 2 == 0 { fit(spot()) + Point(0.5, 0.5) } else { spot() };
        let walls: Vec<_> = (0..count)
            .map(|index| {
                let from = spot();
                Segment(fit(from), fit(from + (spot() - size * 0.5) * if index % 8 == 0 { 1.0 } else { 0.25 }))
            })
            .filter(|wall| wall.0 != wall.1 && distance(*wall, eye) > 0.05)
            .collect();
        let range = if seed % 3 == 0 { 9.0 } else { f64::MAX };
        let barriers = Barriers::new(size, walls.iter().copied().map(Barrier::solid));
        let polygon = visible_from(&barriers, eye, range, &|_| false);

        for point in (0..200).map(|_| spot()) {
            let (ray, depth) = (Segment(eye, point), (point.0 - eye.0).abs().max((point.1 - eye.1).abs()));
            let is_close = |wall: &Segment| {
                distance(*wall, point) < 0.01 || distance(ray, wall.0).min(distance(ray, wall.1)) < 0.08
            };
            if (depth - range).abs() > 0.01 && !walls.iter().any(is_close) {
                let is_seen = depth < range && !walls.iter().any(|wall| crosses(ray, *wall));
                assert_eq!(encloses(&polygon, point), is_seen, "seed {seed}: {point:?} from {eye:?}");
                hidden_and_seen[usize::from(is_seen)] += 1;
            }
        }
    }
    assert!(hidden_and_seen.iter().all(|count| *count > 10_000), "{hidden_and_seen:?}");
}
