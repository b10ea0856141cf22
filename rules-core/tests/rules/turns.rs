//! Passing the turn, whatever happens to the order.

use rules_core::Refusal;
use serde_json::json;

use crate::fight::*;

/// It is b's turn.
fn three() -> Fight {
    let mut fight = Fight::among([fighter("a"), fighter("b"), fighter("c")]);
    fight.end_turn();
    fight
}

#[test]
fn removing_a_combatant_before_at_or_after_the_turn() {
    for (removed, now, next) in [("a", "b", (1, "c")), ("b", "c", (2, "a")), ("c", "b", (2, "a"))] {
        for command in ["remove_character", "leave_encounter"] {
            let mut fight = three();
            assert_eq!(fight.gm(json!({ "type": command, "character": removed })).turn(), (1, now));
            assert_eq!(fight.end_turn().turn(), next);
        }
    }
}

#[test]
fn no_one_acts_twice_when_the_order_changes() {
    let mut fight = three();
    fight.gm(json!({ "type": "reorder", "character": "a" }));
    assert_eq!(fight.end_turn().turn(), (1, "c"));
    assert_eq!(fight.end_turn().turn(), (2, "b"));
}

#[test]
fn the_round_ends_once_when_the_last_is_down_or_all_are() {
    for fallen in [&["c"][..], &["a", "b", "c"]] {
        let mut fight = three();
        for name in fallen {
            fight.afflict(name, "dead", json!({}));
        }
        assert_eq!(fight.end_turn().turn().0, 2);
        assert_eq!(fight.log(GM).matches("Round 2").count(), 1);
    }
}

#[test]
fn two_people_end_the_same_turn_and_one_turn_passes() {
    let mut fight = three();
    let end = fight.ending_turn();
    assert_eq!(fight.gm(end.clone()).send(GM, end), Err(Refusal::TurnOver));
    assert_eq!(fight.turn(), (1, "c"));
}

#[test]
fn an_open_action_holds_its_own_characters_and_no_one_else() {
    let mut fight = three();
    fight.act("b", "attack:hands", "c");
    assert_eq!(fight.send(GM, fight.ending_turn()), Err(Refusal::Busy("b".into())));
    assert_eq!(fight.gm(moving("a", 0, 0)).square("a"), (0, 0));
}

#[test]
fn removing_someone_ends_the_action_that_waits_on_them() {
    let mut fight = three();
    assert!(
        fight.act("b", "attack:hands", "c").gm(json!({ "type": "remove_character", "character": "c" })).is_settled()
    );
}

#[test]
fn a_hero_taken_in_the_middle_of_a_fight_joins_it() {
    let mut fight = three();
    fight.dice([5]).send(ANN, json!({ "type": "take_hero", "template": "hoplite" })).unwrap();
    assert_eq!(fight.order(ANN), ["a", "b", "c", "Thaleia"]);
}
