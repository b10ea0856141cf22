//! The clock, and journeys.

use rules_core::SystemId;
use serde_json::{Value, json};

use crate::fight::*;

fn alone(hero: Fighter) -> Fight {
    Fight::gathering(SystemId::Titans, [hero.hero()])
}

fn in_the_wild(table: &mut Fight, count: i32, unit: &str) {
    table.direct("time", json!({ "count": count, "unit": unit, "provided": false }));
}

fn exposing(condition: &str) -> Value {
    json!({ "who": ["a"], "kind": "condition", "condition": condition })
}

/// 3DT3 at every physical resistance and all of Survival.
fn hardy(name: &'static str) -> Fighter {
    fighter(name).with("physical-resistance", 3).with("survival", 3)
}

#[test]
fn first_aid_heals_after_as_many_hours_of_rest() {
    let healer = fighter("Artimus").with("first-aid", 2).carrying("first-aid-kit", 1);
    let mut table = Fight::gathering(SystemId::Titans, [healer, fighter("Elche").hero().friend()]);
    table.set_pool("Elche", "trauma", 7).dice([1, 7, 11]).act("Artimus", "first-aid", "Elche");
    table.direct("time", json!({ "count": 3, "unit": "hours", "resting": false })).pass(1, "hours");
    assert_eq!(table.pool("Elche", "trauma"), 7);
    table.pass(1, "hours");
    assert_eq!((table.pool("Elche", "trauma"), table.character("Artimus").count("bandages")), (9, 9));
}

#[test]
fn telephus_wanders_the_desert() {
    let mut table =
        alone(fighter("a").with("resilience", 1).with("physical-resistance", 1).with("hunger-resistance", 1));
    in_the_wild(table.dice([1]), 1, "days");
    assert_eq!((table.pool("a", "trauma"), table.conditions("a").len()), (7, 0));
    in_the_wild(table.dice([9]), 1, "days");
    assert_eq!((table.pool("a", "trauma"), table.conditions("a")), (6, vec!["Thirsty".into()]));
    // One roll on the third day beats hunger's 1, but not thirst's 3.
    in_the_wild(table.dice([1]), 1, "days");
    assert_eq!((table.pool("a", "trauma"), table.conditions("a")), (5, vec!["Thirsty".into()]));
    in_the_wild(table.dice([1]), 1, "days");
    assert!(table.conditions("a").contains(&"Unconscious".into()));
}

#[test]
fn supplies_are_eaten_and_survival_can_be_switched_off() {
    let mut table = alone(hardy("a").carrying("rations", 2).carrying("water", 1));
    in_the_wild(&mut table, 1, "days");
    assert_eq!(["rations", "water"].map(|supply| table.character("a").count(supply)), [1, 0]);
    in_the_wild(table.settings(json!({ "house_rules": ["no-survival"] })), 1, "days");
    assert_eq!(table.character("a").count("rations"), 1);
}

#[test]
fn poison_comes_round_each_shift_until_it_is_cured() {
    let mut table = alone(hardy("a").carrying("antidote", 1));
    table.dice(TWO).direct("hazard", exposing("poisoned"));
    table.dice(MISS).pass(1, "shifts").dice([1, 1, 12]).pass(1, "shifts");
    assert_eq!((table.pool("a", "trauma"), table.conditions("a")), (5, vec!["Poisoned 3".into()]));
    table.act("a", "use:antidote", "a").pass(1, "shifts");
    assert!(table.conditions("a").is_empty());
}

#[test]
fn a_disease_runs_its_course() {
    let mut table = alone(hardy("a"));
    table.dice(ONE).direct("hazard", exposing("diseased")).dice(MISS).pass(1, "days").pass(1, "days");
    assert_eq!((table.pool("a", "trauma"), table.conditions("a").len()), (11 - 2 - 1, 0));
}

#[test]
fn cold_and_lack_of_sleep() {
    let mut table = alone(hardy("a"));
    table.direct("weather", json!({ "step": 0, "climate": "cold" }));
    in_the_wild(table.dice(MISS), 1, "shifts");
    assert_eq!((table.pool("a", "trauma"), table.conditions("a")), (10, vec!["Hypothermic".into()]));
    assert!(table.pass(1, "stretches").conditions("a").is_empty());

    let mut table = alone(hardy("a"));
    table.dice(MISS).direct("time", json!({ "unit": "days", "resting": false }));
    assert!(table.conditions("a").contains(&"Asleep".into()));
}

#[test]
fn three_weeks_are_one_summary_that_the_gm_edits() {
    let mut table = alone(hardy("a").carrying("torch", 1));
    table.perform("a", "use:torch").set_pool("a", "trauma", 7).set_pool("a", "favor", 1);
    table.dice(MISS).dice(TWO).dice(TWO).pass(3, "weeks");
    assert_eq!((table.view(ANN).prompts.len(), table.view(GM).prompts.len(), table.pool("a", "trauma")), (0, 1, 7));
    assert!(json!(table.prompt().question.fields).to_string().contains("a: Trauma 7 to 11 · no longer torch"));
    let hero = table.id("a").0.to_string();
    table.gm(and(table.answering("apply"), json!({ "values": { "summary": "A quiet month.", hero: 10 } })));
    assert_eq!((table.pool("a", "trauma"), table.view(ANN).campaign.time.as_str()), (10, "Day 22, morning, 06:00"));
    assert!(table.log(ANN).ends_with("Time passes: 3 weeks\nA quiet month.\n"));
}

#[test]
fn the_weather_walks_its_table() {
    let mut table = alone(hardy("a"));
    table.direct("weather", json!({ "step": 6 }));
    for (face, weather) in [
        (6, "Intense fog"),
        (12, "Light rain or snow"),
        (11, "Heavy rain or snow"),
        (12, "Light rain or snow"),
        (1, "Intense fog"),
        (5, "Cloudy"),
    ] {
        assert!(table.dice([face]).pass(1, "shifts").view(ANN).campaign.time.ends_with(weather), "{face}");
    }
}

#[test]
fn a_day_on_the_road_then_in_the_woods() {
    let mut table = alone(hardy("a").carrying("rations", 1).at(0, 5));
    table.gm(json!({ "type": "edit_scene", "grid": { "kind": "square", "diagonals": "equal", "scale": 1, "unit": "mi", "offset": [0, 0] } }));
    let road = json!({ "purpose": "area", "patch": { "entry": "road" }, "shape": { "kind": "box", "points": [[0, 5], [9, 6]] } });
    table.gm(json!({ "type": "edit_map", "marks": [road] }));
    table.direct("journey", json!({ "who": ["a"], "toward": centre(30, 5), "land": "woods" })).answer("march");
    assert_eq!(table.square("a"), (8, 5));
    table.answer("march");
    assert_eq!(table.square("a"), (11, 5));
    table.dice(TWO).dice(TWO).answer("forage").answer("sleep");
    assert_eq!(
        (table.character("a").count("rations"), table.view(ANN).campaign.time.as_str()),
        (2, "Day 2, morning, 06:00")
    );
    assert!(table.is_settled() && table.conditions("a").is_empty());
}

#[test]
fn a_critical_success_carries_a_straggler_through_a_forced_march() {
    let mut table = Fight::gathering(SystemId::Titans, [hardy("a").hero(), hardy("b").hero().friend()]);
    for hero in ["a", "b"] {
        table.gm(json!({ "type": "set_habit", "character": hero, "topic": "task", "habit": "always" }));
    }
    table.dice([1, 2, 12]).dice(MISS).dice(TWO).dice(ONE).dice(ONE).dice(ONE);
    table.direct("journey", json!({ "who": ["a", "b"], "pace": "forced-march", "land": "road" }));
    assert_eq!(table.log(ANN).matches("They cover 8 miles").count(), 3);
    table.expect_log(ANN, "They can go no farther");
}

#[test]
fn an_effect_of_one_round_ends_once_though_the_order_changes() {
    let mut fight = Fight::among([fighter("a"), fighter("b"), fighter("c")]);
    fight.afflict("a", "impaired", json!({ "seconds": 10 })).end_turn();
    fight.gm(json!({ "type": "reorder", "character": "a" }));
    for _ in 0..6 {
        fight.end_turn();
    }
    assert_eq!((fight.log(GM).matches("It is over for a: Impaired").count(), fight.conditions("a").len()), (1, 0));
}

#[test]
fn telephus_gives_in_at_the_oasis_and_bears_his_third_day_of_hunger() {
    let telephus = fighter("a").with("resilience", 1).with("strength", 1).with("physical-resistance", 2);
    let mut table = alone(telephus);
    in_the_wild(table.dice([2]), 1, "days");
    table.direct("roll", json!({ "who": ["a"], "skill": "will-power" })).dice([4, 6]).answer("roll");
    table.expect_log(ANN, "a: Failure");
    table.gm(json!({ "type": "set_item", "character": "a", "entry": "water", "quantity": 2 }));
    in_the_wild(&mut table, 1, "days");
    in_the_wild(table.dice([2]), 1, "days");
    assert_eq!((table.pool("a", "trauma"), table.conditions("a").len()), (7, 0));
}
