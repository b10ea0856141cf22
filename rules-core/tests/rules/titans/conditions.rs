//! The Manage Conditions phase, and what conditions forbid.

use serde_json::json;

use crate::fight::*;

fn pair() -> Fight {
    Fight::between(fighter("a").using("xiphos").carrying("bandages", 2), fighter("b").using("xiphos").using("aspis"))
}

#[test]
fn a_stun_of_three_costs_a_held_action_and_a_turn_and_then_is_shaken_off() {
    let elche =
        fighter("Elche").with("resilience", 2).with("focus", 2).with("mental-resistance", 1).with("concentration", 1);
    let mut fight = Fight::between(elche, fighter("foe").at(9, 5));
    fight.perform("Elche", "improvise").end_turn();
    assert_eq!(fight.pool("Elche", "waiting"), 1);

    fight.afflict("Elche", "stunned", json!({ "amount": 3 }));
    assert_eq!(fight.pool("Elche", "waiting"), 0);

    assert_eq!(fight.dice([3, 6]).end_turn().turn(), (2, "foe"));
    assert_eq!(fight.character("Elche").effect("stunned").unwrap().amount, 1);

    assert_eq!(fight.dice([2, 5]).end_turn().turn(), (3, "Elche"));
    assert_eq!((fight.conditions("Elche"), fight.pool("Elche", "actions")), (vec![], 2));
}

#[test]
fn a_stun_of_one_that_is_not_shaken_off_leaves_one_action() {
    let mut fight = pair();
    fight.afflict("b", "stunned", json!({ "amount": 1 })).dice(MISS).end_turn();
    assert_eq!((fight.turn(), fight.conditions("b"), fight.pool("b", "actions")), ((1, "b"), vec![], 1));
}

#[test]
fn a_new_stun_keeps_the_larger_count() {
    let mut fight = pair();
    fight.afflict("b", "stunned", json!({ "amount": 4 })).afflict("b", "stunned", json!({ "amount": 2 }));
    assert_eq!(fight.conditions("b"), ["Stunned 4"]);
}

#[test]
fn the_stunned_and_the_fallen_defend_only_for_free() {
    for condition in ["stunned", "knocked-down"] {
        assert_eq!(
            pair().afflict("b", condition, json!({})).act("a", "attack:xiphos", "b").choices(),
            ["block-0", "parry-0", "dodge-0"]
        );
    }
}

#[test]
fn standing_up_comes_first_and_takes_an_action() {
    let mut fight = pair();
    fight.afflict("a", "knocked-down", json!({}));
    assert_eq!(fight.refusal(at("a", "attack:xiphos", "b")), "a is on the ground. Stand up first, for 1 Action.");
    assert_eq!((fight.perform("a", "stand-up").conditions("a"), fight.pool("a", "actions")), (vec![], 1));
}

#[test]
fn bleeding_costs_trauma_at_the_start_of_the_turn_until_it_is_bandaged() {
    let mut fight = pair();
    fight.afflict("a", "bleeding", json!({})).end_turn().end_turn();
    assert_eq!((fight.pool("a", "trauma"), fight.pool("a", "actions")), (10, 2));

    assert_eq!(fight.dice(MISS).act("a", "bandage", "a").conditions("a"), ["Bleeding"]);
    assert!(fight.dice(ONE).act("a", "bandage", "a").conditions("a").is_empty());
    assert_eq!((fight.character("a").count("bandages"), fight.pool("a", "actions")), (0, 0));
}

#[test]
fn bleeding_to_death_passes_the_turn() {
    let mut fight = pair();
    fight.set_pool("b", "trauma", 3).afflict("b", "bleeding", json!({ "amount": 3 })).end_turn();
    assert_eq!((fight.conditions("b"), fight.turn()), (vec!["Dead".into()], (2, "a")));
}

#[test]
fn unconsciousness_runs_out_or_ends_with_the_fight() {
    let mut fight = pair();
    fight.afflict("b", "unconscious", json!({ "amount": 2 }));
    assert_eq!(fight.end_turn().turn(), (2, "a"));
    assert_eq!((fight.end_turn().conditions("b"), fight.turn()), (vec!["Knocked down".into()], (2, "b")));

    fight.afflict("a", "unconscious", json!({ "amount": 50 }));
    let end = json!({ "type": "end_encounter", "encounter": fight.view(GM).encounters[0].id });
    assert_eq!(fight.gm(end).conditions("a"), ["Knocked down"]);
}

#[test]
fn a_ruined_arm_lets_go_of_what_it_held() {
    for (part, held) in [("left-arm", ["in hand", ""]), ("right-arm", ["", "in hand"])] {
        let mut fight = pair();
        fight.afflict("b", "broken-limb", json!({ "part": part }));
        assert_eq!(["Xiphos", "Aspis"].map(|item| fight.row("b", item).value), held);
    }
}

#[test]
fn only_the_worst_disadvantage_counts() {
    let mut fight = pair();
    assert_eq!(fight.afflict("a", "broken-limb", json!({ "part": "left-arm" })).row("a", "Combat").value, "3DT2");
    assert_eq!(fight.afflict("a", "slowed", json!({})).row("a", "Combat").value, "3DT1");
    assert_eq!(fight.row("a", "Education").value, "3DT3");
}

#[test]
fn actions_already_spent_do_not_pay_off_a_stun() {
    let mut fight = pair();
    fight.set_pool("b", "actions", 1).afflict("b", "stunned", json!({ "amount": 3 })).dice(MISS).end_turn();
    assert_eq!(fight.conditions("b"), ["Stunned 2"]);
}

#[test]
fn a_bystanders_stun_ends_with_the_fight() {
    let mut fight = pair();
    fight.gm(json!({ "type": "leave_encounter", "character": "b" })).afflict("b", "stunned", json!({}));
    let end = json!({ "type": "end_encounter", "encounter": fight.view(GM).encounters[0].id });
    assert!(fight.gm(end).conditions("b").is_empty());
}

#[test]
fn the_helpless_oppose_no_roll() {
    let mut fight = pair();
    fight.afflict("b", "unconscious", json!({})).dice(ONE);
    fight.gm(and(at("a", "opposed-check", "b"), json!({ "with": "athletics" }))).expect_log(GM, "\nSuccess");
}

#[test]
fn telephus_shakes_off_a_stun_of_two() {
    let mut fight = Fight::between(fighter("a"), fighter("Telephus").with("resilience", 1));
    fight.afflict("Telephus", "stunned", json!({ "amount": 2 })).dice([2, 3]).end_turn();
    assert_eq!((fight.pool("Telephus", "actions"), fight.conditions("Telephus").len()), (2, 0));
}
