//! Moving on the grid.

use serde_json::json;

use crate::fight::*;

fn runner() -> Fight {
    Fight::between(fighter("runner"), fighter("foe").at(30, 0))
}

#[test]
fn twenty_nine_feet_is_six_squares_an_action() {
    assert_eq!(runner().gm(moving("runner", 8, 5)).pool("runner", "actions"), 1);
    assert_eq!(runner().gm(moving("runner", 9, 5)).pool("runner", "actions"), 0);
    assert_eq!(runner().gm(moving("runner", 14, 0)).square("runner"), (14, 0));
    assert_eq!(runner().refusal(moving("runner", 15, 5)), "That is 65 ft away, and runner can cover 60 ft now.");
}

#[test]
fn a_move_can_go_on_until_something_else_is_done() {
    let mut fight = runner();
    fight.gm(moving("runner", 4, 5)).gm(moving("runner", 7, 5));
    assert_eq!(fight.pool("runner", "actions"), 1);
    fight.perform("runner", "improvise");
    assert!(fight.refusal(moving("runner", 8, 5)).starts_with("runner has no Actions left."));
}

#[test]
fn enemies_are_walked_around_and_friends_through() {
    let wall = |name, row| fighter(name).at(3, row);
    let mut fight =
        Fight::among([fighter("runner"), wall("a", 3), wall("b", 4), wall("c", 5), wall("d", 6), wall("e", 7)]);
    // Two squares up, one across the wall's end, and three more back down. The first Action is a retreat.
    assert_eq!(fight.forecast(moving("runner", 4, 5)), "30 ft · 2 Actions");
    fight.gm(json!({ "type": "describe", "character": "c", "side": "party" }));
    assert_eq!(fight.forecast(moving("runner", 4, 5)), "10 ft · 1 Action");
    assert_eq!(fight.refusal(moving("runner", 3, 5)), "Someone is standing there. Pick a free square.");
}

#[test]
fn the_map_has_an_edge() {
    for to in [[-0.5, 5.0], [1e300, 5.0], [2.0, 10.0]] {
        assert_eq!(runner().refusal(and(deed("runner", "move"), json!({ "to": to }))), "That is off the map.");
    }
}

#[test]
fn a_ruined_leg_or_being_slowed_halves_movement() {
    let mut fight = runner();
    fight.afflict("runner", "broken-limb", json!({ "part": "left-leg" }));
    assert_eq!(fight.row("runner", "Movement").value, "14 ft");
    fight.afflict("runner", "slowed", json!({}));
    assert_eq!(fight.row("runner", "Movement").value, "7 ft");
    fight.afflict("runner", "lost-limb", json!({ "part": "right-leg" }));
    assert_eq!(fight.refusal(moving("runner", 3, 5)), "runner has no leg left to move on.");
}

#[test]
fn one_ruined_leg_of_four_takes_a_quarter() {
    let mut fight = Fight::between(fighter("centaur").with("legs", 4).with("finesse", 4), fighter("foe"));
    fight.afflict("centaur", "broken-limb", json!({ "part": "left-leg" }));
    assert_eq!(fight.row("centaur", "Movement").value, "24 ft");
}

#[test]
fn a_charge_moves_and_attacks_for_one_action_once_a_turn() {
    let mut fight = Fight::among([fighter("a").using("xiphos"), fighter("b").at(7, 5), fighter("c").at(6, 9)]);
    fight.dice(MISS).dice(MISS).strike("a", "charge:xiphos", "b");
    assert_eq!((fight.square("a"), fight.pool("a", "actions")), ((6, 5), 1));
    assert_eq!(fight.refusal(at("a", "charge:xiphos", "c")), "a has already charged this turn.");
}

#[test]
fn a_charge_needs_ten_feet_of_run_up() {
    let mut fight = Fight::between(fighter("a").using("xiphos"), fighter("b").at(4, 5));
    assert!(fight.refusal(at("a", "charge:xiphos", "b")).starts_with("A charge needs"));
}
