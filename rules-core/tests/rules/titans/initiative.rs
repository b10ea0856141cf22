//! Who goes first.

use rules_core::SystemId;
use serde_json::json;

use crate::fight::*;

fn slow(name: &'static str) -> Fighter {
    fighter(name).with("finesse", 1)
}

fn start(groups: bool) -> serde_json::Value {
    json!({ "type": "start_encounter", "groups": groups })
}

#[test]
fn each_rolls_their_finesse_and_the_lowest_die_goes_first() {
    let mut fight = Fight::gathering(SystemId::Titans, [slow("a"), fighter("b")]);
    fight.dice([4]).dice([9, 3, 12]).gm(start(true));
    assert_eq!(fight.order(GM), ["b", "a"]);
    assert_eq!(fight.turn(), (1, "b"));
}

#[test]
fn ties_are_rolled_off_until_they_break() {
    let mut fight = Fight::gathering(SystemId::Titans, [slow("a"), slow("b"), slow("c"), slow("d")]);
    fight.dice([5, 5, 6, 5]).dice([8, 8, 2]).dice([12, 11]).gm(start(false));
    assert_eq!(fight.order(GM), ["d", "b", "a", "c"]);
}

#[test]
fn npcs_of_a_kind_share_one_roll_and_the_gm_orders_them() {
    let mut fight = Fight::gathering(SystemId::Titans, [slow("hero").hero(), slow("a"), slow("b"), fighter("chief")]);
    fight.dice([7]).dice([2]).dice([9, 9, 9]).gm(start(true));
    assert_eq!(fight.order(GM), ["a", "b", "hero", "chief"]);
    fight.gm(json!({ "type": "reorder", "character": "b", "before": "a" }));
    assert_eq!(fight.order(GM), ["b", "a", "hero", "chief"]);
}

#[test]
fn whoever_surprises_goes_first_without_a_roll() {
    let mut fight = Fight::gathering(SystemId::Titans, [slow("a"), slow("b")]);
    let surprise = json!({ "type": "start_encounter", "surprising": [fight.id("b")] });
    fight.dice([1]).gm(surprise);
    assert_eq!(fight.order(GM), ["b", "a"]);
}

#[test]
fn a_latecomer_whose_place_has_passed_waits_for_the_next_round() {
    let mut fight = Fight::gathering(SystemId::Titans, [slow("a"), slow("b"), slow("early"), slow("late")]);
    let first_two = json!({ "characters": [fight.id("a"), fight.id("b")] });
    fight.dice([3, 8]).gm(and(start(false), first_two));
    let join = json!({ "type": "join_encounter", "encounter": fight.view(GM).encounters[0].id });
    fight.dice([1]).gm(and(join.clone(), json!({ "character": "early" })));
    fight.dice([8]).dice([2, 9]).gm(and(join, json!({ "character": "late" })));

    assert_eq!(fight.order(GM), ["early", "a", "late", "b"]);
    assert_eq!(fight.end_turn().turn(), (1, "late"));
    assert_eq!(fight.end_turn().end_turn().turn(), (2, "early"));
}
