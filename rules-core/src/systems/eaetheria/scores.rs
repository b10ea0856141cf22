//! Abilities and skills, and what follows from them: health, mana, stamina, speed and load.

use schemars::JsonSchema;
use serde::Deserialize;

use super::alter::TIE_COST;
use super::casting::TIED;
use super::condition::HIDING;
use super::cost::{ACTION, QUICK, REACTION};
use super::feat::BURSTING;
use super::gear;
use super::gear::Gear;
use super::traits::{Forbid, Knack, Traits};
use crate::catalogue::{Automation, Catalogue, Entry, Rules};
use crate::effects::Modifiers;
use crate::encounter::{Pool, PoolStyle, Resolution};
use crate::geometry::Feet;
use crate::ids::{CharacterId, Key};
use crate::state::{Character, Item};
use crate::text::{listed, titled};

pub const MIGHT: &str = "might";
pub const AGILITY: &str = "agility";
pub const ENDURANCE: &str = "endurance";
pub const INTELLIGENCE: &str = "intelligence";
pub const CUNNING: &str = "cunning";
pub const WILLPOWER: &str = "willpower";
pub const ABILITIES: [&str; 9] =
    [MIGHT, AGILITY, ENDURANCE, INTELLIGENCE, CUNNING, WILLPOWER, "charisma", "influence", "appearance"];
/// These three are pools, and also the numbers that hold the levels bought of each.
pub const HEALTH: &str = "health";
pub const MANA: &str = "mana";
pub const STAMINA: &str = "stamina";
/// The purse.
pub const COPPER: &str = "copper";
pub const FIRST_HEALTH: i32 = 5;
pub const MOST_DOTS: i32 = 10;
const CAPACITY: [i32; 10] = [50, 100, 200, 300, 500, 600, 700, 800, 1_000, 1_200];
const COINS_A_POUND: f64 = 50.0;
const SLOWEST: i32 = 5;

/// An ability, a skill, or levels of health, mana or stamina.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Score {
    /// The ability that a skill is mostly rolled with.
    pub ability: Option<Key>,
    pub group: String,
    pub is_school: bool,
}

impl Rules for Score {
    fn automation(&self) -> Automation {
        Automation::Full
    }

    fn facts(&self) -> String {
        listed(
            [self.group.clone()]
                .into_iter()
                .chain(self.ability.iter().map(|ability| format!("with {}", titled(ability)))),
        )
    }

    fn is_level(&self) -> bool {
        true
    }
}

pub fn is_social(ability: &str) -> bool {
    ABILITIES[6..].contains(&ability)
}

pub fn schools(catalogue: &Catalogue) -> impl Iterator<Item = &Entry> {
    catalogue.all::<Score>().filter(|found| found.is_school).map(|found| found.entry)
}

pub fn most_health(traits: &Traits, character: &Character) -> i32 {
    (character.number(HEALTH) + traits.sum(|grants| grants.health)).max(1)
}

pub fn most_mana(character: &Character) -> i32 {
    let tied = if character.has(TIED) { TIE_COST } else { 0 };
    character.number(INTELLIGENCE) + character.number(WILLPOWER) + character.number(MANA) - tied
}

pub fn pools(traits: &Traits, character: &Character) -> Vec<Pool> {
    let pool = |id, label, max, style| Pool::of(character, id, label, max, style);
    vec![
        pool(HEALTH, "Health", most_health(traits, character), PoolStyle::Health),
        pool(ACTION, "Action", 1, PoolStyle::Actions),
        pool(QUICK, "Quick", 1, PoolStyle::Actions),
        pool(REACTION, "Reaction", 1, PoolStyle::Actions),
        pool(
            STAMINA,
            "Stamina",
            character.number(ENDURANCE) + character.number(MIGHT) + character.number(STAMINA),
            PoolStyle::Points,
        ),
        pool(MANA, "Mana", most_mana(character), PoolStyle::Points),
    ]
}

/// Adds to a pool, up to its size. Says by how much.
pub fn restore(cx: &mut Resolution, id: CharacterId, pool: &str, amount: i32) -> i32 {
    let room = cx
        .table()
        .pools(&cx.character(id))
        .iter()
        .find(|known| known.id == pool)
        .map_or(0, |pool| pool.max - pool.left);
    cx.add_to_pool(id, pool, amount.min(room).max(0));
    amount.min(room).max(0)
}

pub fn capacity(character: &Character) -> f64 {
    CAPACITY[(character.number(MIGHT).clamp(1, MOST_DOTS) - 1) as usize].into()
}

/// From mithril down to copper, as few as make the sum.
pub fn coins(copper: i32) -> [(i32, &'static str); 5] {
    [
        (copper / 10_000, "mp"),
        (copper / 1_000 % 10, "pp"),
        (copper / 100 % 10, "gp"),
        (copper / 10 % 10, "sp"),
        (copper % 10, "cp"),
    ]
}

/// In pounds.
pub fn load(catalogue: &Catalogue, character: &Character) -> f64 {
    let weight = |item: &Item| {
        catalogue
            .get::<Gear>(&item.entry)
            .map_or(0.0, |gear| gear.weight * f64::from(item.quantity) / f64::from(gear.bundle))
    };
    character.items.iter().map(weight).sum::<f64>()
        + f64::from(coins(character.pool(COPPER)).iter().map(|(count, _)| count).sum::<i32>()) / COINS_A_POUND
}

/// With its working.
pub fn speed(catalogue: &Catalogue, traits: &Traits, character: &Character) -> (Feet, String) {
    let (base, mut modifiers) = (character.number(AGILITY) * 10, Modifiers::default());
    traits.0.iter().for_each(|held| modifiers.add("", &held.entry.name, held.rules.grants.speed * held.rank, ""));
    let (share, bulk) = (load(catalogue, character) / capacity(character), gear::bulk(catalogue, character));
    if bulk < 3 && share <= 2.0 / 3.0 {
        modifiers.add("", "Fast Movement", traits.rank(Knack::FastMovement) * 10, "");
    }
    if bulk < 2 && traits.has(Knack::Flight) {
        modifiers.add("", "on the wing", 30, "");
    }
    let mut feet = (base + modifiers.total("")).max(SLOWEST);
    let mut working = format!("{base}{}", modifiers.working(""));
    let changes = [
        (character.has(HIDING), (feet / 2).max(SLOWEST), ", halved for stealth"),
        (character.has(BURSTING), feet * 2, ", doubled"),
        (share > 1.0 && !traits.has(Knack::Steady), SLOWEST, ", but overloaded"),
        (traits.forbids(Forbid::Moving), 0, ", but held fast"),
    ];
    if let Some((_, changed, words)) = changes.into_iter().rfind(|(applies, ..)| *applies) {
        feet = changed;
        working += words;
    }
    (Feet(feet), working)
}
