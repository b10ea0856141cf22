//! The character sheet.

use super::gear::{Armour, Weapon};
use super::health::HEALTH;
use super::{ACTION, AGILITY, REACTION};
use crate::catalogue::Catalogue;
use crate::encounter::{Pool, PoolStyle, Row, Section};
use crate::state::{Character, Item};

/// Each is also a pool of points to bid.
pub const SCORES: [(&str, &str); 11] = [
    ("strength", "Strength"),
    (AGILITY, "Agility"),
    ("fortitude", "Fortitude"),
    ("charisma", "Charisma"),
    ("willpower", "Willpower"),
    ("intelligence", "Intelligence"),
    ("fists", "Fists"),
    ("daggers", "Daggers"),
    ("spears", "Spears"),
    ("swords", "Swords"),
    ("spellcasting", "Spellcasting"),
];

pub const STATS: [(&str, &str); 4] =
    [(HEALTH, "Most hit points"), ("speed", "Speed"), ("armour-class", "Armour Class"), ("dodge-class", "Dodge Class")];

pub fn pools(character: &Character) -> Vec<Pool> {
    let pool = |id, label, max, style| Pool { id, label, left: character.pool(id), max, style };
    let mut pools = vec![
        pool(HEALTH, "Hit points", character.number(HEALTH), PoolStyle::Health),
        pool(ACTION, "Action", 1, PoolStyle::Actions),
        pool(REACTION, "Reaction", 1, PoolStyle::Actions),
    ];
    pools.extend(SCORES.map(|(id, label)| pool(id, label, character.number(id), PoolStyle::Points)));
    pools
}

pub fn sections(catalogue: &Catalogue, character: &Character) -> Vec<Section> {
    let numbers = |listed: &[(&str, &str)]| {
        listed.iter().map(|(id, label)| Row::number(*label, id, character.number(id))).collect()
    };
    vec![
        Section { title: "Gear", rows: character.items.iter().filter_map(|item| gear_row(catalogue, item)).collect() },
        Section { title: "Scores", rows: numbers(&SCORES) },
        Section { title: "Before armour", rows: numbers(&STATS) },
    ]
}

fn gear_row(catalogue: &Catalogue, item: &Item) -> Option<Row> {
    if let Some(weapon) = catalogue.get::<Weapon>(&item.entry) {
        let note =
            format!("Hit: {} · Damage: {} · {} lb", weapon.hit.describe(), weapon.damage.describe(), weapon.weight);
        return Some(Row::item(weapon.entry, item, "in hand", note));
    }
    let armour = catalogue.get::<Armour>(&item.entry)?;
    let note = format!(
        "Armour Class +{} · durability {} · {} lb",
        armour.armour_class,
        armour.durability - item.tally,
        armour.weight
    );
    Some(Row::item(armour.entry, item, "worn", note))
}
