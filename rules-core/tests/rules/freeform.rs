//! Freeform: a sheet that the GM defines.

use rules_core::systems::Design;
use rules_core::{Refusal, SystemId};
use serde_json::{Value, json};

use crate::fight::*;

/// Strength 3, so 13 Grit, Guard 13, and 20 ft a turn.
fn sheet() -> Value {
    json!({
        "version": 1, "name": "Ours", "initiative": "1d6 + @strength", "speed": "20",
        "fields": [
            { "id": "grit", "label": "Grit", "kind": "health", "formula": "@guard" },
            { "id": "guard", "label": "Guard", "kind": "formula", "formula": "10 + @strength" },
            { "id": "strength", "label": "Strength", "kind": "number" },
            { "id": "luck", "label": "Luck", "kind": "pool", "formula": "1" },
            { "id": "motto", "label": "Motto", "kind": "text" },
        ],
        "buttons": [
            { "id": "hit", "label": "Hit", "roll": "1d20 + @strength", "goal": "@target_guard", "damage": "1d6 + @margin" },
            { "id": "burn", "label": "Burn", "roll": "2d6" },
            { "id": "sneak", "label": "Sneak", "roll": "1d100", "goal": "@strength * 10", "rolls_under": true },
            { "id": "hex", "label": "Hex", "condition": "weak", "spends": "luck" },
        ],
        "conditions": [{ "id": "weak", "label": "Weak", "rounds": 2, "modifiers": [{ "on": "strength", "by": -2 }, { "on": "rolls", "by": -1 }] }],
    })
}

fn setting(sheet: Value) -> Value {
    json!({ "type": "set_sheet", "sheet": sheet })
}

fn table() -> Fight {
    let mut fight = Fight::of(SystemId::Freeform, [fighter("a").hero(), fighter("b"), fighter("c")]);
    fight.gm(setting(sheet()));
    fight
}

fn on(who: &str, offer: &str, targets: &[&str]) -> Value {
    and(deed(who, offer), json!({ "values": { "targets": targets } }))
}

fn refusal_of(place: &str, value: Value) -> String {
    let mut broken = sheet();
    *broken.pointer_mut(place).unwrap() = value;
    table().refusal(setting(broken))
}

#[test]
fn one_roll_is_tried_against_each_target_and_damage_follows_its_margin() {
    let mut fight = table();
    fight.set("c", "strength", 6).dice([12, 4]).send(ANN, on("a", "roll:hit", &["b", "c"])).unwrap();
    // 15 beats 13 by 2, for 6 damage, and falls short of 16.
    assert_eq!((fight.pool("b", "grit"), fight.pool("c", "grit")), (7, 16));
    fight.expect_log(BOB, "a fails against c");
}

#[test]
fn any_roll_goes_to_targets_as_damage_half_or_healing() {
    let mut fight = table();
    assert!(!fight.is_offered("a", "damage"));
    fight.dice([4, 5]).perform("a", "roll:burn").gm(on("a", "damage", &["b"])).gm(on("a", "half", &["c"]));
    assert_eq!((fight.pool("b", "grit"), fight.pool("c", "grit")), (4, 9));
    fight.dice([6]).send(ANN, json!({ "type": "say", "text": "/roll 1d6 + @guard" })).unwrap();
    fight.gm(on("a", "heal", &["b"])).gm(on("a", "damage", &["c"]));
    assert_eq!((fight.pool("b", "grit"), fight.pool("c", "grit")), (13, 0));
    fight.expect_log(ANN, "c takes 19 damage, and is down");
    assert_eq!(fight.end_turn().end_turn().turn(), (2, "a"));
}

#[test]
fn a_condition_reaches_formulas_and_rolls_for_its_rounds() {
    let mut fight = table();
    fight.gm(on("a", "roll:hex", &["b"]));
    assert_eq!((fight.value("b", "Guard"), fight.conditions("b")), ("11".into(), vec!["Weak 2".into()]));
    // Under 1 × 10, less 1.
    assert_eq!(fight.forecast(deed("b", "roll:sneak")), "1d100 ≤ 10 · −1 · 9% to succeed");
    assert_eq!(fight.refusal(on("a", "roll:hex", &["c"])), "a has no Luck left.");
    assert!(fight.next_round().has("b", "weak"));
    assert!(!fight.next_round().has("b", "weak"));
}

#[test]
fn odds_against_a_sheet_are_only_for_those_who_can_read_it() {
    let fight = table();
    let hit = serde_json::from_value(
        json!({ "type": "act", "character": fight.id("a"), "offer": "roll:hit", "values": { "targets": [fight.id("b")] } }),
    );
    let summary = |viewer| fight.campaign.preview(viewer, hit.as_ref().unwrap()).unwrap().forecast.unwrap().summary;
    assert_eq!((&*summary(GM), &*summary(ANN)), ("1d20 + 3 · 55% to succeed", "1d20 + 3"));
}

#[test]
fn initiative_and_speed_are_the_sheets() {
    let mut fight =
        Fight::gathering(SystemId::Freeform, [fighter("a").hero(), fighter("b").with("strength", 5).at(20, 9)]);
    fight.gm(setting(sheet())).dice([4, 3]).gm(json!({ "type": "start_encounter" }));
    assert_eq!(fight.order(GM), ["b", "a"]);
    assert_eq!(
        fight.gm(moving("b", 23, 9)).refusal(moving("b", 25, 9)),
        "That is 10 ft away, and b can cover 5 ft now."
    );
}

#[test]
fn a_player_fills_in_their_own_sheet_unless_the_gm_locks_it() {
    let mut fight = table();
    let motto = |who| json!({ "type": "set_text", "character": who, "name": "motto", "text": "Onward" });
    fight.send(ANN, motto("a")).unwrap();
    assert_eq!(fight.value("a", "Motto"), "Onward");
    assert_eq!(fight.send(ANN, motto("b")), Err(Refusal::NotYours("b".into())));
    assert_eq!(fight.send(ANN, setting(sheet())), Err(Refusal::GmOnly));
    assert_eq!(fight.settings(json!({ "house_rules": ["locked-sheets"] })).send(ANN, motto("a")), Err(Refusal::GmOnly));
}

#[test]
fn values_outlast_a_change_of_sheet() {
    let mut fight = table();
    fight.set("a", "strength", 5).damage("a", 4).gm(setting(json!(Design::starters()[2]))).gm(setting(sheet()));
    assert_eq!((fight.value("a", "Guard"), fight.pool("a", "grit")), ("15".into(), 11));
}

#[test]
fn a_fault_is_refused_with_the_name_of_its_field() {
    for (place, value, refusal) in [
        ("/fields/1/formula", "@guard + 1", "Guard refers to itself."),
        ("/fields/1/formula", "@grit_max", "Grit refers to itself, through Guard."),
        ("/fields/1/formula", "@might", "Guard: There is no @might on the sheet."),
        ("/fields/1/formula", "@motto", "Guard: There is no @motto on the sheet."),
        ("/fields/1/formula", "1d6", "Guard: This formula can't roll dice."),
        ("/fields/1/formula", "10 strength", "Guard: I can't read “strength”."),
        ("/fields/1/formula", " ", "Guard: Its formula can't be empty."),
        ("/fields/4/id", "luck", "Motto: the name “luck” is taken."),
        ("/buttons/1/roll", "1d20 + @target_guard", "Burn: There is no @target_guard"),
        ("/initiative", "@haste", "Initiative: There is no @haste"),
        ("/conditions/0/modifiers/0/on", "might", "Weak: there is no “might” to modify."),
    ] {
        let said = refusal_of(place, json!(value));
        assert!(said.starts_with(refusal), "{said}");
    }
    assert!(refusal_of("/version", json!(2)).contains("newer Astragal"));
}

#[test]
fn a_formula_that_divides_by_zero_says_so_on_the_sheet() {
    let mut fight = table();
    let mut risky = sheet();
    risky["fields"][1]["formula"] = json!("12 / @strength");
    assert_eq!(fight.gm(setting(risky)).set("a", "strength", 0).row("a", "Guard").note, "That divides by zero.");
}

#[test]
fn every_button_of_every_starter_runs_for_each_of_its_characters() {
    for design in Design::starters() {
        let mut fight = Fight::gathering(SystemId::Freeform, [fighter("b")]);
        fight.gm(setting(json!(design)));
        for one in &design.characters {
            fight.gm(json!({ "type": "add_character", "template": one.id }));
            let id = fight.view(GM).characters.iter().find(|made| made.name == one.label).unwrap().id;
            for offer in fight.campaign.offers(GM, id).unwrap().iter().filter(|offer| offer.id != "move") {
                let values =
                    if offer.fields[0].id == "targets" { json!({ "targets": [fight.id("b")] }) } else { json!({}) };
                let act = json!({ "type": "act", "character": id, "offer": offer.id, "values": values });
                let preview = fight.campaign.preview(GM, &serde_json::from_value(act).unwrap()).unwrap();
                assert!(
                    preview.objections.is_empty() && !preview.forecast.unwrap().summary.contains('@'),
                    "{}",
                    offer.id
                );
            }
        }
    }
}
