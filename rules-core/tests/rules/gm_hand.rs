//! The GM has the last word.

use rules_core::{Campaign, Refusal};
use serde_json::{Value, json};

use crate::fight::*;

fn far_apart() -> Fight {
    Fight::between(fighter("hero").hero().using("xiphos"), fighter("foe").using("xiphos").at(6, 5))
}

fn asking(command: Value) -> Value {
    and(command, json!({ "ask_gm": true }))
}

/// The foe is about to roll a killing blow to the hero's head.
fn doomed() -> Fight {
    let mut fight = Fight::among([fighter("foe").using("xiphos"), fighter("hero").hero(), fighter("other").hero()]);
    fight.dice(ONE).dice(MISS).dice([1, 1]);
    fight
}

#[test]
fn the_gm_allows_a_refused_act_once_and_the_log_says_so() {
    let mut fight = far_apart();
    let lunge = at("hero", "attack:xiphos", "foe");
    assert!(fight.send(ANN, lunge.clone()).unwrap_err().can_ask_gm());

    fight.send(ANN, asking(lunge.clone())).unwrap();
    assert_eq!((fight.view(ANN).prompts.len(), fight.view(ANN).waits[0].waiting_for.as_str()), (0, "the GM"));
    assert_eq!(fight.send(ANN, fight.answering("allow")), Err(Refusal::PromptClosed));
    fight.answer("allow").dice(MISS).dice(MISS).answer("dodge-0");

    fight.expect_log(BOB, "The GM allows it this once. hero: Xiphos, at foe (foe is 20 ft away");
    assert!(fight.send(ANN, lunge).is_err());
}

#[test]
fn a_request_that_is_refused_or_withdrawn_costs_nothing() {
    let mut fight = far_apart();
    let before = fight.campaign.clone();
    fight.send(ANN, asking(moving("hero", 30, 5))).unwrap();
    fight.answer("refuse").expect_log(ANN, "The GM says no");
    fight.send(ANN, asking(moving("hero", 30, 5))).unwrap();
    fight.send(ANN, json!({ "type": "cancel", "action": fight.view(ANN).waits[0].id })).unwrap();
    assert_eq!((fight.campaign.state(), fight.is_settled()), (before.state(), true));
}

#[test]
fn a_barred_defence_can_be_taken_to_the_gm_too() {
    let mut fight = Fight::between(fighter("foe"), fighter("hero").hero());
    fight.set_pool("hero", "actions", 0).act("foe", "attack:hands", "hero");
    assert!(fight.send(ANN, fight.answering("dodge-1")).unwrap_err().can_ask_gm());
    fight.send(ANN, asking(fight.answering("dodge-1"))).unwrap();
    fight.answer("refuse");
    fight.send(ANN, asking(fight.answering("dodge-1"))).unwrap();
    fight.dice(ONE).dice([3, 3, 12]).answer("allow").expect_log(ANN, "hero dodges");
}

#[test]
fn a_players_modifier_needs_the_gms_yes_unless_the_table_trusts_them() {
    let mut fight = far_apart();
    let helped = and(
        deed("hero", "check"),
        json!({ "with": "athletics", "adjust": { "add": [{ "name": "rope", "amount": 2 }] } }),
    );
    assert_eq!(
        fight.send(ANN, helped.clone()).unwrap_err().to_string(),
        "A changed roll is the GM's to allow: +2 rope."
    );
    fight.settings(json!({ "players_adjust": true })).dice([5, 12, 12]).send(ANN, helped).unwrap();
    fight.expect_log(BOB, "3DT5: 5, 12, 12 = 1 success (Athletics 3 + 2 rope)");
}

#[test]
fn a_computed_modifier_can_be_unticked_but_not_one_that_is_not_there() {
    let mut fight = far_apart();
    let without = |id| and(deed("hero", "check"), json!({ "with": "athletics", "adjust": { "omit": [id] } }));
    fight.afflict("hero", "slowed", json!({})).dice([3, 12, 12]).gm(without("slowed"));
    fight.expect_log(ANN, "3DT3: 3, 12, 12 = 1 success (Athletics 3 (Slowed left out))");
    assert_eq!(fight.refusal(without("flank")), "This roll has no modifier “flank” to leave out.");
}

#[test]
fn the_gms_modifier_is_used_up_by_the_next_roll() {
    let mut fight = far_apart();
    fight
        .gm(json!({ "type": "modify_next_roll", "character": "hero", "modifiers": [{ "name": "omen", "amount": 1 }] }));
    fight
        .dice(MISS)
        .gm(and(deed("hero", "check"), json!({ "with": "athletics" })))
        .expect_log(ANN, "(Athletics 3 + 1 omen)");
    assert_eq!(fight.row("hero", "Athletics").value, "3DT3");
}

#[test]
fn a_setting_makes_even_a_called_for_roll_wait_for_modifiers() {
    let mut fight = far_apart();
    fight.settings(json!({ "confirm_rolls": true })).afflict("foe", "stunned", json!({ "amount": 1 })).end_turn();
    let angry = and(fight.answering("roll"), json!({ "adjust": { "add": [{ "name": "rage", "amount": 4 }] } }));
    assert!(fight.forecast(angry.clone()).starts_with("3DT7"));
    fight.dice([7, 12, 12]).gm(angry).expect_log(ANN, "foe recovers");
}

#[test]
fn a_heros_death_waits_in_private() {
    let mut fight = doomed();
    fight.strike("foe", "attack:xiphos", "hero");
    assert_eq!(fight.prompt().question.title, "hero dies, if you say so");
    for player in [ANN, BOB] {
        assert_eq!((fight.view(player).waits[0].waiting_for.as_str(), fight.view(player).prompts.len()), ("the GM", 0));
        assert!(!["dies", "Lethality", "Dead"].iter().any(|secret| fight.sent_to(player).contains(secret)));
    }
    assert_eq!(fight.answer("apply").conditions("hero"), ["Dead"]);
}

#[test]
fn a_hero_who_is_spared_takes_the_milder_result() {
    let mut fight = doomed();
    fight.strike("foe", "attack:xiphos", "hero").dice([2]).answer("spare");
    assert_eq!(
        (fight.conditions("hero"), fight.pool("hero", "trauma")),
        (vec!["Unconscious".into(), "Knocked down".into()], 7)
    );
    assert!(fight.log(GM).contains("overrules") && !fight.log(ANN).contains("overrules"));
}

#[test]
fn with_that_setting_off_a_hero_just_dies() {
    assert_eq!(
        doomed().settings(json!({ "confirm_fates": false })).strike("foe", "attack:xiphos", "hero").conditions("hero"),
        ["Dead"]
    );
}

#[test]
fn every_outcome_can_wait_for_the_gm_who_can_change_it() {
    for (answer, left) in [
        (json!({ "choice": "apply" }), 9),
        (json!({ "choice": "apply", "amount": 5 }), 6),
        (json!({ "choice": "ignore" }), 11),
    ] {
        let mut fight = Fight::between(fighter("a").using("xiphos"), fighter("b"));
        fight.settings(json!({ "confirm_outcomes": true })).dice(ONE).dice(MISS).dice(GRAZE).strike(
            "a",
            "attack:xiphos",
            "b",
        );
        assert_eq!(fight.pool("b", "trauma"), 11);
        assert_eq!(fight.gm(and(fight.answering(""), answer)).pool("b", "trauma"), left);
    }
}

#[test]
fn the_gm_deals_damage_and_raises_the_fallen() {
    let mut fight = far_apart();
    assert_eq!(
        fight.gm(json!({ "type": "damage", "character": "hero", "amount": 50 })).conditions("hero"),
        ["Incapacitated", "Knocked down"]
    );
    assert_eq!(fight.set_pool("hero", "trauma", 3).conditions("hero"), ["Knocked down"]);
    fight.gm(json!({ "type": "set_number", "character": "hero", "name": "resilience", "value": 5 }));
    assert_eq!(fight.pool("hero", "trauma"), 7);
}

#[test]
fn an_edit_made_while_a_prompt_is_open_counts() {
    let mut fight = Fight::between(fighter("a").using("xiphos"), fighter("b"));
    fight
        .act("a", "attack:xiphos", "b")
        .gm(json!({ "type": "set_number", "character": "a", "name": "combat", "value": 8 }));
    fight.set_pool("b", "actions", 0).answer("dodge-1");
    assert_eq!(fight.choices(), ["dodge-0"], "a choice that is gone is asked again");
    fight.dice([8, 12, 12]).dice(MISS).dice(GRAZE).answer("dodge-0").expect_log(GM, "Attack 3DT8");
}

#[test]
fn an_action_whose_tape_no_longer_fits_ends_and_its_facts_stand() {
    for (old, new) in [(r#"\"type\":\"act\""#, r#"\"type\":\"gone\""#), (r#""draws":["#, r#""draws":[{"die":[20,1]},"#)]
    {
        let mut fight = Fight::between(fighter("a"), fighter("b"));
        fight.act("a", "attack:hands", "b");
        fight.campaign =
            serde_json::from_str::<Campaign>(&serde_json::to_string(&fight.campaign).unwrap().replace(old, new))
                .unwrap();
        fight.answer("dodge-1").expect_log(ANN, "What has happened stands");
        assert_eq!((fight.is_settled(), fight.pool("a", "actions"), fight.pool("b", "actions")), (true, 1, 2));
    }
}

#[test]
fn only_the_gm_has_the_gms_hand() {
    let mut fight = far_apart();
    assert_eq!(fight.send(ANN, json!({ "type": "damage", "character": "foe", "amount": 1 })), Err(Refusal::GmOnly));
    assert_eq!(fight.send(BOB, asking(moving("hero", 3, 3))), Err(Refusal::NotYours("hero".into())));
    assert_eq!(fight.send(BOB, fight.ending_turn()), Err(Refusal::NotYours("hero".into())));
    assert_eq!(fight.send(WATCHER, json!({ "type": "take_hero", "template": "archer" })), Err(Refusal::Spectating));
    assert_eq!(fight.send(BOB, json!({ "type": "take_hero", "template": "cyclops" })), Err(Refusal::NotFound("hero")));
}

#[test]
fn an_objection_that_arises_while_the_gm_thinks_goes_back_to_the_gm() {
    let mut fight = far_apart();
    fight.send(ANN, asking(at("hero", "attack:xiphos", "foe"))).unwrap();
    fight.set_pool("hero", "actions", 0).answer("allow");
    assert!(fight.prompt().question.note.contains("no Actions left"));
}
