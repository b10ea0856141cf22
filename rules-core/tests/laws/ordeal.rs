//! Law 5, for Eaetheria: a trait is used if a run through all that can happen goes otherwise with it.

use rules_core::catalogue::Entry;
use rules_core::ids::CharacterId;
use serde_json::{Value, json};

use crate::game::GM;
use crate::reach::Tour;

/// Perks that only change others, and those others.
const HELPERS: [(&str, &str); 2] = [("unrelenting-rage", "rage"), ("halfling-nimbleness", "gnome")];

fn gm(tour: &mut Tour, id: CharacterId, kind: &str, mut command: Value) {
    (command["type"], command["character"]) = (json!(kind), json!(id));
    tour.send(command);
}

/// Takes an offer, if they have it.
fn step(tour: &mut Tour, id: CharacterId, offer: &str, more: Value) {
    tour.offers(id).iter().filter(|known| known.id == offer).for_each(|offer| tour.take(id, offer, more.clone()));
    tour.log += &format!("{:?}", tour.campaign.state().characters[&tour.hero].pools);
}

fn rest(tour: &mut Tour) {
    for id in [tour.hero, tour.foe] {
        for pool in tour.campaign.table().pools(&tour.campaign.state().characters[&id].clone()) {
            gm(tour, id, "set_pool", json!({ "pool": pool.id, "left": pool.max }));
        }
    }
}

/// The sheet, the offers and the token.
fn looks(tour: &Tour) -> String {
    let (campaign, hero) = (&tour.campaign, tour.hero);
    let mut sections = campaign.sheet(GM, hero).unwrap().sections;
    sections.retain(|section| !["Perks", "Race and background", "Gear"].contains(&&*section.title));
    format!(
        "{:?}",
        (sections, campaign.offers(GM, hero), campaign.state().token_of(&campaign.state().characters[&hero]))
    )
}

fn run(mut tour: Tour, seed: u64) -> String {
    (tour.seed, tour.log) = (1_000 * seed, String::new());
    let (hero, foe, none, tour) = (tour.hero, tour.foe, json!({}), &mut tour);
    step(tour, hero, "use:rage", none.clone());
    for matter in ["poison", "fear", "against-charm", "against-illusion", "stonework", "trap", "footing"] {
        step(tour, hero, "check", json!({ "with": "appearance", "values": { "matter": matter } }));
    }
    (0..8).for_each(|_| step(tour, hero, "check", json!({ "with": "appearance" })));
    let boosts = tour.campaign.preview(
        GM,
        &serde_json::from_value(json!({ "type": "act", "character": hero, "offer": "check", "with": "ride" })).unwrap(),
    );
    tour.log += &format!("{boosts:?}");
    let fighting = [
        (hero, "attack:dagger attack:dagger attack:unarmed-strike attack:unarmed-strike equip:javelin"),
        (foe, "attack:light-mace use:natures-awareness cast:acid-splash cast:spook"),
        (foe, "equip:shortbow attack:shortbow"),
        (hero, "attack:javelin hide attack:unarmed-strike"),
    ];
    for (id, offers) in fighting {
        rest(tour);
        offers.split(' ').for_each(|offer| step(tour, id, offer, none.clone()));
    }
    [(hero, [3, 5]), (foe, [4, 5])].into_iter().for_each(|(id, to)| gm(tour, id, "place", json!({ "to": to })));
    step(tour, hero, "cast:spook", json!({ "values": { "rounds": 2 } }));
    tour.log += &looks(tour);
    step(tour, foe, "attack:unarmed-strike", none.clone());
    gm(tour, hero, "add_condition", json!({ "condition": "blind" }));
    for at in [[3, 4], [3, 6], [2, 5]] {
        tour.send(json!({ "type": "add_character", "template": "goblin", "at": at }));
    }
    ["health", "stamina"]
        .into_iter()
        .for_each(|pool| gm(tour, foe, "set_pool", json!({ "pool": pool, "left": i32::from(pool == "health") })));
    step(tour, hero, "attack:unarmed-strike", none);
    for element in ["fire", "lightning", "poison"] {
        tour.send(json!({ "type": "direct", "form": "hazard", "values": { "who": [hero], "levels": 20, "element": element } }));
    }
    gm(tour, hero, "set_item", json!({ "entry": "greataxe", "quantity": 200 }));
    tour.log += &looks(tour);
    gm(tour, hero, "damage", json!({ "amount": 200 }));
    tour.end_fight();
    gm(tour, hero, "set_pool", json!({ "pool": "health", "left": 1 }));
    tour.send(json!({ "type": "start_encounter" }));
    tour.log.clone()
}

/// Both are masters, and stand side by side, with rough ground behind the hero and a friend behind the foe.
fn prepare(tour: &mut Tour) {
    let (hero, foe) = (tour.hero, tour.foe);
    for feature in tour.campaign.state().characters[&hero].features.clone().iter() {
        gm(
            tour,
            hero,
            "set_feature",
            json!({ "feature": { "entry": feature.entry, "choice": feature.choice, "amount": 0 } }),
        );
    }
    let masteries = "might agility intelligence willpower martial-arts archery one-handed-weapon stealth conjuration divination charm evocation";
    for id in [hero, foe] {
        masteries.split(' ').for_each(|name| {
            gm(tour, id, "set_number", json!({ "name": name, "value": if name == "agility" { 9 } else { 10 } }))
        });
        gm(tour, id, "set_number", json!({ "name": "health", "value": 90 }));
    }
    tour.set("two-weapon-fighting", 4);
    tour.set("evasion", 0);
    tour.give("spook", None);
    for (id, topic) in [(hero, "counter"), (foe, "counter"), (hero, "opportunity")] {
        gm(tour, id, "set_habit", json!({ "topic": topic, "habit": "never" }));
    }
    let gear = [
        (hero, "longsword buckler light-armour", 0),
        (hero, "dagger javelin", 2),
        (foe, "light-mace shortbow arrow", 9),
    ];
    for (id, entries, quantity) in gear {
        entries.split(' ').for_each(|entry| gm(tour, id, "set_item", json!({ "entry": entry, "quantity": quantity })));
    }
    for entry in ["acid-splash", "spook", "natures-awareness", "greater-martial-arts"] {
        gm(tour, foe, "set_feature", json!({ "feature": { "entry": entry } }));
    }
    gm(tour, foe, "place", json!({ "to": [4, 5] }));
    tour.send(json!({ "type": "add_character", "template": "tracker", "at": [5, 6] }));
    tour.send(json!({ "type": "edit_map", "marks": [{ "purpose": "terrain", "shape": { "kind": "box", "points": [[0, 0], [3, 9]] } }] }));
    [(hero, "equip:dagger"), (foe, "equip:light-mace")]
        .into_iter()
        .for_each(|(id, offer)| step(tour, id, offer, json!({})));
}

pub fn changes(mut tour: Tour, entry: &Entry) -> bool {
    prepare(&mut tour);
    let hero = tour.hero;
    HELPERS.iter().filter(|(perk, _)| entry.id == *perk).for_each(|(_, helper)| tour.give(helper, None));
    if entry.kind == "material" {
        gm(&mut tour, hero, "set_item", json!({ "entry": "medium-armour", "quantity": 1 }));
        step(&mut tour, hero, "equip:medium-armour", json!({}));
        let foe = tour.foe;
        gm(&mut tour, foe, "set_feature", json!({ "feature": { "entry": "fey" } }));
    }
    let mut with = tour.clone();
    match &*entry.kind {
        "material" => with.send(json!({ "type": "direct", "form": "material", "values": { "who": hero, "item": "medium-armour", "material": entry.id } })),
        "attribute" => with.set(&entry.id, 7),
        _ => with.give(&entry.id, entry.variants.iter().max_by_key(|variant| variant.id == "charm").map(|variant| &*variant.id)),
    }
    with.use_up(entry);
    looks(&with) != looks(&tour) || (0..6).any(|seed| run(with.clone(), seed) != run(tour.clone(), seed))
}

pub fn casts(mut tour: Tour, spell: &Entry) -> bool {
    prepare(&mut tour);
    tour.give(&spell.id, None);
    (0..3).any(|_| tour.use_up(spell) && tour.log.contains(&format!("{} touches", spell.name)))
}
