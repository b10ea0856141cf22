//! Building a hero, and growing one.

use rules_core::SystemId;
use rules_core::catalogue::Template;
use rules_core::encounter::{Appraisal, Nearness};
use serde_json::{Value, json};

use super::*;

fn at_home(a: Fighter) -> Fight {
    Fight::gathering(SystemId::RogueLineage, [a.hero()])
}

fn appraise(fight: &Fight, build: Value) -> Appraisal {
    fight.campaign.appraise(&serde_json::from_value(build).unwrap()).unwrap()
}

fn features(entries: &str) -> Vec<Value> {
    entries.split(' ').map(|entry| json!({ "entry": entry })).collect()
}

#[test]
fn a_new_caster_has_ten_in_each_score_one_card_and_three_spells() {
    let mut fight = Fight::gathering(SystemId::RogueLineage, []);
    let build = json!({ "name": "Ilse", "features": features("rigan scholars-boon ignis velo snap-ignis"), "items": { "tome": 1, "monks-gi": 1 } });
    fight.send(ANN, json!({ "type": "build_character", "build": build })).unwrap();
    let hero = fight.campaign.state().characters.values().next().unwrap();
    assert_eq!(["strength", "spellcasting", "health"].map(|pool| hero.pool(pool)), [10; 3]);
    assert_eq!((hero.equipped().count(), hero.number("picks"), hero.pool("toxicity")), (2, 0, 0));
}

#[test]
fn an_illegal_build_says_why() {
    let fight = Fight::gathering(SystemId::RogueLineage, []);
    let cases = [
        ("scholars-boon", json!({}), "Pick one race."),
        ("rigan warriors-training", json!({}), "Warrior's Training needs: Swords 20."),
        ("rigan ignis", json!({}), "Spells need a Tome: take one under Gear."),
        ("rigan snap-ignis snap-velo", json!({ "tome": 1 }), "Snap spells: 2 taken, and there is room for 1."),
        ("castellan snap-ignis snap-velo snap-viribus", json!({ "tome": 1 }), ""),
        ("rigan gelidus", json!({ "tome": 1 }), "A new character has Gelidus only if the GM agrees."),
        ("cameo", json!({}), "A new character has Cameo only if the GM agrees."),
        ("gaian", json!({ "monks-gi": 1 }), "This hero can wear only Gaian Armour."),
    ];
    for (entries, items, why) in cases {
        assert_eq!(
            appraise(&fight, json!({ "features": features(entries), "items": items })).objections.join(" "),
            why
        );
    }
}

#[test]
fn an_ashiin_starts_with_their_towns_scores_and_cards() {
    let fight = Fight::gathering(SystemId::RogueLineage, []);
    for (choice, score, cards) in [
        ("eth-trained-combat", "Fists", ["Trained Combat", "Mercenary Carry"]),
        ("renova-worm-squirm", "Daggers", ["Worm-Squirm", "Dagger Agility"]),
    ] {
        let sheet = appraise(&fight, json!({ "features": [{ "entry": "ashiin", "choice": choice }] })).sheet;
        let value = |label: &str| {
            sheet.iter().flat_map(|section| &section.rows).find(|row| row.label == label).map(|row| &*row.value)
        };
        assert_eq!(
            [value(score), value("Strength"), value("Spears"), value(cards[0]), value(cards[1])],
            [Some("15"), Some("15"), Some("10"), Some(""), Some("")]
        );
    }
}

#[test]
fn each_ready_hero_is_a_legal_build_at_level_ten() {
    let mut fight = Fight::gathering(SystemId::RogueLineage, []);
    fight.settings(json!({ "house_rules": ["seasoned"] }));
    for hero in
        SystemId::RogueLineage.table().catalogue.all::<Template>().filter(|template| template.entry.kind == "hero")
    {
        let racial =
            |score: &str| if hero.entry.id == "brawler" && ["fists", "strength"].contains(&score) { 5 } else { 0 };
        let scores = hero.numbers.iter().filter(|(name, _)| {
            SystemId::RogueLineage.table().catalogue.entry(name).is_some_and(|entry| entry.kind == "attribute")
        });
        let numbers: serde_json::Map<_, _> =
            scores.map(|(name, value)| (name.to_string(), json!(value - racial(name)))).collect();
        let items: serde_json::Map<_, _> =
            hero.items.iter().filter(|item| item.equipped).map(|item| (item.entry.to_string(), json!(1))).collect();
        let appraisal = appraise(&fight, json!({ "numbers": numbers, "features": hero.features, "items": items }));
        assert_eq!((appraisal.objections, appraisal.budgets[0].spent), (vec![], 45.0), "{}", hero.entry.id);
    }
}

#[test]
fn levels_take_300_700_and_1200_and_every_fifth_banks_a_card() {
    let mut fight = at_home(rogue("a"));
    let invest = and(deed("a", "invest"), json!({ "values": { "score": "swords", "points": 5 } }));
    for total in [300, 700, 1_200, 1_800] {
        assert_eq!(
            fight.set("a", "experience", total - 1).refusal(deed("a", "level-up")),
            format!("a needs {total} experience in all.")
        );
        fight.direct("award", json!({ "who": ["a"], "experience": 1 })).perform("a", "level-up");
        assert!(fight.refusal(deed("a", "level-up")).ends_with("a must spend their investment points first."));
        fight.gm(invest.clone());
    }
    assert_eq!(["level", "swords", "picks"].map(|name| fight.character("a").number(name)), [5, 60, 1]);
    assert_eq!(
        fight
            .settings(json!({ "house_rules": ["card-every-level"] }))
            .set("a", "experience", 999_999)
            .perform("a", "level-up")
            .character("a")
            .number("picks"),
        2
    );
    assert_eq!(
        fight.gm(invest).set("a", "level", 60).refusal(deed("a", "level-up")),
        "No one in Gaia goes past level 60."
    );
}

#[test]
fn a_score_rises_once_it_has_been_bid_as_many_times_as_it_is_high() {
    let mut fight = at_home(rogue("a").with("charisma", 3));
    let scores = [(); 4].map(|()| {
        fight
            .direct("bid", json!({ "who": ["a"], "score": "charisma" }))
            .play("bid 1")
            .character("a")
            .number("charisma")
    });
    assert_eq!(scores, [3, 3, 4, 4]);
}

#[test]
fn a_card_needs_its_scores_its_alignment_and_the_gms_tick() {
    let mut fight = at_home(rogue("a").knowing("warriors-training action-surge").with("picks", 1));
    let (learn, nearness) =
        (and(deed("a", "learn"), json!({ "values": { "item": "sigil-knight-oath" } })), |fight: &Fight, card| {
            fight.leaf("a", card).nearness
        });
    assert_eq!(
        ["action-surge", "pommel-strike", "sigil-knight-oath", "ice-charge"].map(|card| nearness(&fight, card)),
        [Nearness::Held, Nearness::Open, Nearness::Near, Nearness::Far]
    );
    assert!(fight.refusal(learn.clone()).starts_with("Sigil Knight Oath needs: Alignment 25 or more; The GM's tick"));
    fight
        .direct("award", json!({ "who": ["a"], "alignment": 25 }))
        .direct("story", json!({ "who": ["a"], "card": "sigil-knight-oath" }))
        .gm(learn);
    assert_eq!(
        (nearness(&fight, "ice-charge"), fight.character("a").number("picks"), fight.pool("a", "orderly")),
        (Nearness::Open, 0, 25)
    );
}
