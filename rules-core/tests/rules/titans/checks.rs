//! DT values and checks.

use rules_core::SystemId;
use serde_json::{Value, json};

use crate::fight::*;

fn alone(fighter: Fighter) -> Fight {
    Fight::gathering(SystemId::Titans, [fighter])
}

fn check(skill: &str, difficulty: i32) -> Value {
    and(deed("Ray", "check"), json!({ "with": skill, "amount": difficulty }))
}

fn ray() -> Fighter {
    fighter("Ray").with("strength", 2).with("resilience", 1).with("finesse", 2).with("focus", 3).with("intelligence", 1)
}

#[test]
fn a_one_counts_twice() {
    let mut fight = alone(fighter("Ray").with("jumping", 2));
    fight.dice([1, 5, 8]).gm(check("jumping", 1));
    fight.expect_log(GM, "Jumping 3DT5: 1, 5, 8 = 3 successes (Athletics 3 + Jumping 2)\nCritical success");
}

#[test]
fn a_sheet_works_out_what_follows_from_the_attributes() {
    let fight = alone(ray().with("polearms", 3));
    let rows = ["Movement", "Jump", "Vertical reach", "Combat", "Polearms"].map(|label| fight.row("Ray", label).value);
    assert_eq!(rows, ["26 ft", "7 ft", "7 ft", "2DT3", "3DT6"]);
    assert_eq!(fight.pool("Ray", "trauma"), 7);
    assert_eq!(alone(ray().with("resilience", 2)).pool("Ray", "trauma"), 9);
    assert_eq!(alone(ray().with("strength", 3)).row("Ray", "Vertical reach").value, "7.5 ft");
}

#[test]
fn an_untrained_skill_rolls_the_general_skills_own_dice() {
    assert!(alone(ray()).forecast(check("polearms", 1)).starts_with("2DT3"));
}

#[test]
fn a_restricted_skill_must_be_trained() {
    assert_eq!(alone(ray()).refusal(check("pick-locks", 1)), "Pick Locks must be trained.");
}

#[test]
fn successes_against_a_difficulty_of_two() {
    for (dice, result) in [
        ([5, 7, 11], "Failure"),
        ([1, 7, 11], "Partial success"),
        ([1, 5, 11], "Success"),
        ([1, 1, 11], "Critical success"),
    ] {
        let mut fight = alone(fighter("Ray").with("jumping", 2));
        fight.dice(dice).gm(check("jumping", 2));
        assert_eq!(fight.log(GM).lines().last(), Some(result));
    }
}

#[test]
fn concentrating_rerolls_misses_but_not_twelves() {
    let mut fight = alone(fighter("Ray").with("subterfuge", 2).with("pick-locks", 1));
    fight.dice([1, 7, 12]).dice([3]).gm(and(check("pick-locks", 2), json!({ "options": ["concentrated"] })));
    fight.expect_log(GM, "3DT3: 1, (7), 12, 3 = 3 successes");
}

#[test]
fn by_a_house_rule_a_concentrating_roller_can_risk_a_success() {
    let mut fight = alone(fighter("Ray"));
    fight.settings(json!({ "house_rules": ["reroll-successes"] }));
    fight.dice([2, 3, 12]).gm(and(check("athletics", 3), json!({ "options": ["concentrated"] })));
    assert_eq!(fight.choices(), ["0", "1", "2"]);
    fight.dice([1]).answer("1").expect_log(GM, "(2), 3, 12, 1 = 3 successes");
}

#[test]
fn a_resistance_roll_cannot_be_concentrated() {
    let concentrated = and(check("concentration", 1), json!({ "options": ["concentrated"] }));
    assert_eq!(alone(fighter("Ray")).refusal(concentrated), "A resistance roll can't be concentrated.");
}

#[test]
fn dice_stop_at_five_and_the_target_at_eleven_so_a_twelve_never_succeeds() {
    let mut fight = alone(fighter("Ray"));
    let blessed = json!({ "adjust": { "add": [{ "name": "luck", "amount": 15 }, { "name": "help", "amount": 4, "on": "dice" }] } });
    fight.dice([11, 12, 12, 12, 12]).gm(and(check("athletics", 1), blessed));
    fight.expect_log(GM, "5DT11: 11, 12, 12, 12, 12 = 1 success (Athletics 3 + 15 luck; dice 3 + 4 help, capped)");
}

#[test]
fn with_no_target_left_a_roll_fails_unrolled() {
    let mut fight = alone(fighter("Ray"));
    fight.gm(and(check("athletics", 1), json!({ "adjust": { "add": [{ "name": "mud", "amount": -3 }] } })));
    fight.expect_log(GM, "3DT0: 0 successes (Athletics 3 − 3 mud)\nFailure");
}

#[test]
fn odds_are_exact() {
    // 1 − (7/12)³ is 80.2%. Concentrating, a die fails on a 12, or on 6 to 11 and then 6 to 12: 1 − (54/144)³ is 94.7%.
    let fight = alone(fighter("Ray").with("jumping", 2));
    assert_eq!(fight.forecast(check("jumping", 1)), "3DT5 · 80% for a success");
    assert_eq!(
        fight.forecast(and(check("jumping", 1), json!({ "options": ["concentrated"] }))),
        "3DT5 · 95% for a success"
    );
    // Exactly one success is 3 × (4/12) × (7/12)², which leaves 46.1%.
    assert_eq!(fight.forecast(check("jumping", 2)), "3DT5 · 46% for 2 or more");
}

#[test]
fn a_quantity_roll_counts_its_successes() {
    let mut fight = alone(fighter("Ray").with("first-aid", 2));
    fight.dice([1, 7, 11]).gm(and(deed("Ray", "quantity-check"), json!({ "with": "first-aid" })));
    fight.expect_log(GM, "A quantity of 2");
}

#[test]
fn a_trip_lands_by_one_and_the_guard_fails_to_keep_his_balance() {
    let guard = fighter("guard")
        .using("aspis")
        .with("shield-block", 1)
        .with("finesse", 1)
        .with("athletics", 1)
        .with("balance", 1);
    let mut fight = Fight::between(fighter("Ray").with("unarmed", 3), guard);
    let trip = json!({ "with": "unarmed", "adjust": { "add": [{ "name": "trip", "amount": -1 }] } });

    fight.gm(and(at("Ray", "opposed-check", "guard"), trip)).dice([1, 3, 6]).dice([2, 4]).answer("shield-block");
    fight.dice([4]).gm(and(deed("guard", "check"), json!({ "with": "balance" })));

    fight.expect_log(GM, "3DT5: 1, 3, 6 = 3 successes");
    fight.expect_log(GM, "2DT4: 2, 4 = 2 successes (Combat 3 + Shield Block 1)\nSuccess");
    fight.expect_log(GM, "1DT2: 4 = 0 successes (Athletics 1 + Balance 1)\nFailure");
}

#[test]
fn an_opposed_tie_is_partial_and_nothing_against_nothing_fails() {
    for (dice, result) in [(ONE, "Partial success"), (MISS, "Failure")] {
        let mut fight = Fight::between(fighter("Ray"), fighter("guard"));
        fight
            .gm(and(at("Ray", "opposed-check", "guard"), json!({ "with": "athletics" })))
            .dice(dice)
            .dice(dice)
            .answer("athletics");
        assert_eq!(fight.log(GM).lines().last(), Some(result));
    }
}
