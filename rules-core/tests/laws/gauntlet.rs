//! Law 5, for Rogue Lineage's cards and races: one is used if a run through all that can happen goes otherwise with it.

use rules_core::catalogue::Entry;
use serde_json::{Value, json};

use crate::game::GM;
use crate::reach::Tour;

/// Cards that only change others, and those others.
const HELPERS: [(&str, &str); 7] = [
    ("buffed-agility improved-agility", "dagger-agility"),
    ("buffed-stealth improved-stealth", "dagger-stealth"),
    ("night-lord", "bane"),
    ("chain-lethality", "lethality"),
    ("charge-mastery sigil-knight-oath", "ice-charge"),
    ("dragon-static", "monastic-stance"),
    ("lightning-affinity", "lightning-elbow"),
];

fn gm(tour: &mut Tour, is_hero: bool, kind: &str, mut command: Value) {
    (command["type"], command["character"]) = (json!(kind), json!(if is_hero { tour.hero } else { tour.foe }));
    tour.send(command);
}

/// Both are rested, and stand so many squares apart. Then one takes an offer, if they have it.
fn step(tour: &mut Tour, is_hero: bool, apart: i32, offer: &str, more: Value) {
    for (is_hero, column) in [(true, 3), (false, 3 + apart)] {
        gm(tour, is_hero, "place", json!({ "to": [column, 5] }));
        gm(tour, is_hero, "set_pool", json!({ "pool": "reaction", "left": 1 }));
        gm(tour, is_hero, "set_pool", json!({ "pool": "secondary", "left": 1 }));
    }
    let id = if is_hero { tour.hero } else { tour.foe };
    tour.offers(id).iter().filter(|known| known.id == offer).for_each(|offer| tour.take(id, offer, more.clone()));
    let (state, hero) = (tour.campaign.state(), &tour.campaign.state().characters[&tour.hero]);
    let figures = tour.campaign.sheet(GM, tour.hero).unwrap().sections.remove(0);
    tour.log += &format!("{:?}", (figures, &hero.pools, &hero.effects, state.token_of(hero)));
}

fn run(mut tour: Tour, weapon: &str, entry: &Entry) -> String {
    gm(&mut tour, true, "set_item", json!({ "entry": weapon, "quantity": 1 }));
    (tour.seed, tour.log, tour.prefers) = (0, String::new(), entry.id.to_string());
    let (none, attack) = (json!({}), format!("attack:{weapon}"));
    step(&mut tour, true, 1, &format!("equip:{weapon}"), none.clone());
    tour.use_up(entry);
    let own = [
        "use:monastic-stance",
        &attack,
        "use:healing-potion",
        "cast:gelidus",
        "cast:ignis",
        "use:lightning-elbow",
        "use:dagger-agility",
        "use:bane",
    ];
    own.into_iter().for_each(|offer| step(&mut tour, true, 1, offer, none.clone()));
    step(&mut tour, true, 3, &attack, none.clone());
    for dodge_class in [99, 0] {
        gm(&mut tour, false, "set_number", json!({ "name": "dodge-class", "value": dodge_class }));
        step(&mut tour, true, 1, &attack, none.clone());
    }
    step(&mut tour, true, 1, "check", json!({ "with": "agility", "options": ["sleight"] }));
    step(&mut tour, true, 1, "dash", json!({ "to": [0, 5] }));
    step(&mut tour, false, 1, "move", json!({ "to": [9, 8] }));
    step(&mut tour, false, 1, "cast:observe", json!({ "values": { "subject": "Hero" } }));
    ["attack:caestus", "cast:intermissium", "cast:globus"]
        .into_iter()
        .for_each(|offer| step(&mut tour, false, 1, offer, none.clone()));
    gm(&mut tour, true, "set_item", json!({ "entry": "metal", "quantity": 55 }));
    for (kind, amount) in [("fall", 40), ("cold", 9), ("sword", 9), ("fire", 999), ("toxicity", 150)] {
        step(&mut tour, true, 1, "use:dagger-stealth", none.clone());
        tour.send(json!({ "type": "direct", "form": "hazard", "values": { "who": [tour.hero], "kind": kind, "amount": amount } }));
    }
    tour.log
}

pub fn changes(mut tour: Tour, entry: &Entry) -> bool {
    for feature in tour.campaign.state().characters[&tour.hero].features.clone().iter() {
        gm(
            &mut tour,
            true,
            "set_feature",
            json!({ "feature": { "entry": feature.entry, "choice": feature.choice, "amount": 0 } }),
        );
    }
    for name in
        "strength agility fortitude willpower intelligence fists daggers spears swords spellcasting health".split(' ')
    {
        tour.set(name, 60);
        gm(
            &mut tour,
            false,
            "set_number",
            json!({ "name": name, "value": if name == "health" { 999 } else if name == "agility" { 0 } else { 90 } }),
        );
    }
    gm(&mut tour, true, "describe", json!({ "name": "Hero" }));
    gm(&mut tour, true, "set_item", json!({ "entry": "healing-potion", "quantity": 1 }));
    tour.send(json!({ "type": "add_character", "template": "footpad", "at": [5, 7] }));
    for spell in ["intermissium", "globus", "observe"] {
        gm(&mut tour, false, "set_feature", json!({ "feature": { "entry": spell } }));
    }
    tour.set("alignment", if entry.facts.starts_with("Dragon") { 100 } else { -100 });
    let helpers =
        HELPERS.iter().filter(|(cards, _)| cards.split(' ').any(|card| entry.id == card)).map(|(_, helper)| *helper);
    helpers.chain(["gelidus", "ignis"]).for_each(|helper| tour.give(helper, None));
    let mut with = tour.clone();
    with.give(&entry.id, entry.variants.last().map(|variant| &*variant.id));
    let gains = |tour: &Tour| (tour.offers(tour.hero).len(), tour.campaign.state().characters[&tour.hero].items.len());
    let weapons = ["caestus", "mithril-dagger", "mithril-spear", "greatsword"];
    weapons.iter().any(|weapon| {
        run(with.clone(), weapon, entry) != run(tour.clone(), weapon, entry) || gains(&with) != gains(&tour)
    })
}
