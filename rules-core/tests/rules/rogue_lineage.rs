//! A Rogue Lineage attack.

use rules_core::{Member, SystemId};
use serde_json::json;

use crate::fight::*;

fn rogue(name: &'static str) -> Fighter {
    let tens = ["strength", "agility", "swords", "fists", "health"];
    tens.into_iter().fold(fighter(name).hero().with("speed", 30), |rogue, score| rogue.with(score, 10))
}

fn attack(weapon: &str, defender: Fighter) -> Fight {
    let mut fight = Fight::of(SystemId::RogueLineage, [rogue("a").using(weapon), defender]);
    fight.send(ANN, at("a", &format!("attack:{weapon}"), "b")).unwrap();
    fight
}

impl Fight {
    fn bid(&mut self, by: Member, choice: &str, amount: Option<i32>) -> &mut Self {
        let answer =
            json!({ "type": "answer", "prompt": self.view(by).prompts[0].id, "choice": choice, "amount": amount });
        self.send(by, answer).unwrap();
        self
    }
}

#[test]
fn a_hit_needs_the_bid_to_beat_dodge_class_and_dodge_by_one() {
    for (dodge, hits) in [(3, true), (4, false)] {
        let mut fight = attack("steel-broadsword", rogue("b").with("dodge-class", 2));
        fight.bid(ANN, "bid", Some(6)).bid(BOB, "dodge", Some(dodge));
        assert_eq!(!fight.is_settled(), hits);
        assert_eq!(
            (fight.pool("a", "swords"), fight.pool("b", "agility"), fight.pool("b", "reaction")),
            (4, 10 - dodge, 0)
        );
    }
}

#[test]
fn bids_are_capped_by_the_weapon() {
    let mut fight = attack("steel-broadsword", rogue("b"));
    assert_eq!(
        fight.refusal(and(fight.answering("bid"), json!({ "amount": 8 }))),
        "Swords points must be from 1 to 7."
    );
}

#[test]
fn damage_is_the_weapons_arithmetic_then_armour_class_then_durability() {
    let cases = [
        ("steel-broadsword", 6, 6, 44),
        ("steel-broadsword", 1, 10, 44),
        ("greatsword", 9, 7, 44),
        ("greatsword", 1, 10, 45),
        ("unarmed-strikes", 5, 10, 44),
    ];
    for (weapon, points, health, durability) in cases {
        let mut fight = attack(weapon, rogue("b").using("rogues-armour"));
        fight.bid(BOB, "stand", None).bid(ANN, "bid", Some(1)).bid(ANN, "bid", Some(points));
        assert_eq!(
            (fight.pool("b", "health"), fight.pool("a", "strength")),
            (health, 10 - points),
            "{weapon} {points}"
        );
        assert!(
            fight
                .row("b", fight.campaign.table().catalogue.name("rogues-armour"))
                .note
                .contains(&format!("durability {durability}"))
        );
    }
}

#[test]
fn a_different_bid_with_the_same_outcome_sends_the_others_the_same_bytes() {
    let played = |bid, dodge| {
        let mut fight = attack("steel-broadsword", rogue("b"));
        fight.bid(ANN, "bid", Some(bid)).bid(BOB, "dodge", Some(dodge)).bid(ANN, "bid", Some(4));
        fight
    };
    let (usual, higher_bid, higher_dodge) = (played(5, 1), played(7, 1), played(5, 4));
    assert_eq!(usual.sent_to(BOB), higher_bid.sent_to(BOB));
    assert_eq!(usual.sent_to(ANN), higher_dodge.sent_to(ANN));
    assert_eq!(higher_bid.sent_to(WATCHER), higher_dodge.sent_to(WATCHER));
    assert_ne!(usual.sent_to(GM), higher_bid.sent_to(GM));
}

#[test]
fn by_a_house_rule_bids_show_afterwards() {
    let mut fight = attack("steel-broadsword", rogue("b"));
    fight.settings(json!({ "house_rules": ["show-bids"] })).bid(ANN, "bid", Some(2));
    assert!(!fight.log(BOB).contains("Attack bid"));
    fight.bid(BOB, "dodge", Some(2)).expect_log(BOB, "Attack bid: 2");
}

#[test]
fn no_hit_points_is_unconscious_and_more_damage_kills() {
    let mut fight = Fight::of(SystemId::RogueLineage, [rogue("a"), rogue("b")]);
    let damage = |amount| json!({ "type": "damage", "character": "b", "amount": amount });
    assert_eq!(fight.gm(damage(12)).conditions("b"), ["Unconscious"]);
    fight.act("a", "attack:unarmed-strikes", "b").answer("bid").answer("bid");
    assert_eq!(fight.answer("apply").conditions("b"), ["Dead"]);
}

#[test]
fn the_highest_agility_goes_first_and_armour_slows() {
    let mut fight = Fight::gathering(
        SystemId::RogueLineage,
        [rogue("a").at(0, 0), rogue("b").with("agility", 11).using("knight-lords-armour")],
    );
    assert_eq!(fight.gm(json!({ "type": "start_encounter" })).order(GM), ["b", "a"]);
    fight.gm(moving("b", 5, 5));
    assert_eq!(fight.refusal(moving("b", 7, 5)), "That is 10 ft away, and b can cover 5 ft now.");
}

#[test]
fn moving_a_sleeper_does_not_wake_them() {
    let mut fight = Fight::of(SystemId::RogueLineage, [rogue("a"), rogue("b")]);
    fight.afflict("b", "unconscious", json!({})).gm(json!({ "type": "place", "character": "b", "to": [9, 9] }));
    assert_eq!(fight.conditions("b"), ["Unconscious"]);
}
