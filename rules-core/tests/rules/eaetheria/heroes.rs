//! Building a hero, and growing one.

use rules_core::catalogue::Template;
use rules_core::encounter::{Appraisal, Nearness};

use super::*;

fn build(features: &str, numbers: Value) -> Value {
    let feature = |word: &str| json!({ "entry": word.split(':').next(), "choice": word.split(':').nth(1) });
    json!({ "name": "Neriyan", "features": features.split(' ').map(feature).collect::<Vec<_>>(), "numbers": numbers })
}

fn appraise(build: Value) -> Appraisal {
    Fight::gathering(SystemId::Eaetheria, []).campaign.appraise(&serde_json::from_value(build).unwrap()).unwrap()
}

#[test]
fn dots_cost_what_the_books_examples_say() {
    let cases = [
        ("elf acolyte", json!({ "might": 3 }), 20 + 30),
        ("elf acolyte", json!({ "agility": 3 }), 16 + 24),
        ("elf acolyte", json!({ "endurance": 3 }), 22 + 33),
        ("elf outlander", json!({ "agility": 3, "survival": 2 }), 14 + 21 + 7 + 14),
        ("baaz acolyte", json!({ "might": 2, "agility": 2 }), 16 + 18),
        ("dwarf sage:charm", json!({ "charm": 1, "health": 6, "mana": 2, "stamina": 1 }), 7 + 60 + 8 + 16 + 8),
        (
            "human acolyte",
            json!({ "cunning": 2, "ride": 2, "craft": 1, "nature": 1, "history": 1, "insight": 1 }),
            18 + 16 + 7,
        ),
    ];
    for (features, numbers, spent) in cases {
        assert_eq!(appraise(build(features, numbers)).budgets[0].spent, f64::from(spent), "{features}");
    }
}

#[test]
fn an_illegal_build_says_why() {
    let cases = [
        ("elf", json!({}), "Pick one background."),
        ("draconian noble", json!({}), "Draconian comes only with a race or a kind."),
        ("elf noble great-cleave", json!({ "might": 3 }), "Great Cleave needs Cleave 1 and Might 4."),
        ("elf noble spook", json!({}), "Spook needs Charm 1."),
        ("elf noble", json!({ "might": 8 }), "That is 350 experience, and there is 320."),
    ];
    for (features, numbers, why) in cases {
        assert_eq!(appraise(build(features, numbers)).objections.join(" "), why);
    }
}

#[test]
fn a_new_hero_rolls_for_gold_and_shops_until_their_first_fight() {
    let mut table = Fight::gathering(SystemId::Eaetheria, []);
    let build = build("dwarf outlander", json!({ "might": 2, "endurance": 3, "willpower": 2 }));
    table.faces("234").send(ANN, json!({ "type": "build_character", "build": build })).unwrap();
    let hero = table.campaign.state().characters.values().next().unwrap().clone();
    assert_eq!(["health", "stamina", "mana", "copper"].map(|pool| hero.pool(pool)), [6, 5, 3, 9_000]);
    assert_eq!((hero.count("quarterstaff"), hero.number("experience")), (1, 320 - 20 - 40 - 20));
    let buying = json!({ "type": "act", "character": hero.id, "offer": "buy", "values": { "item": "longsword" } });
    table.send(ANN, buying.clone()).unwrap();
    table.faces("5").gm(json!({ "type": "start_encounter" }));
    table.gm(json!({ "type": "end_encounter", "encounter": table.view(GM).turns[0].id }));
    assert_eq!(table.send(ANN, buying).unwrap_err().to_string(), "The GM says whether a shop is at hand.");
}

#[test]
fn experience_buys_the_same_in_play() {
    let mut home = at_home(folk("a").knowing("elf"));
    let learning = |id| and(deed("a", "learn"), json!({ "values": { "item": id } }));
    home.direct("award", json!({ "who": ["a"], "experience": 100 }));
    assert_eq!(home.leaf("a", "great-cleave").nearness, Nearness::Far);
    for id in ["agility", "rage", "rage", "stamina", "charm", "spook"] {
        home.send(ANN, learning(id)).unwrap();
    }
    assert_eq!(
        (home.character("a").number("experience"), home.pool("a", "stamina")),
        (100 - 32 - 10 - 20 - 8 - 8 - 5, 7)
    );
    assert_eq!(home.refusal(learning("rage")), "That costs 30 experience, and a has 17.");
}

#[test]
fn the_ready_heroes_are_legal() {
    for hero in SystemId::Eaetheria.table().catalogue.all::<Template>().filter(|found| found.entry.kind == "hero") {
        let mut numbers = json!(hero.numbers);
        let left = numbers.as_object_mut().unwrap().remove("experience").unwrap().as_f64().unwrap();
        let appraisal = appraise(json!({ "features": hero.features, "numbers": numbers }));
        assert_eq!((appraisal.objections, appraisal.budgets[0].spent + left), (vec![], 320.0), "{}", hero.entry.name);
    }
}
