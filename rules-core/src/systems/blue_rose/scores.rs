//! Abilities and levels, and the figures that follow from them.

use super::corruption::CORRUPTION;
use super::roll::ROLL;
use super::traits::Forbid;
use super::turn::{MOVE, STANDARD};
use super::{injury, traits};
use crate::catalogue::Catalogue;
use crate::effects::Modifiers;
use crate::encounter::{Pool, PoolStyle};
use crate::geometry::Feet;
use crate::state::Character;

pub const STRENGTH: &str = "strength";
pub const DEXTERITY: &str = "dexterity";
pub const CONSTITUTION: &str = "constitution";
pub const INTELLIGENCE: &str = "intelligence";
pub const WISDOM: &str = "wisdom";
pub const ABILITIES: [&str; 6] = [STRENGTH, DEXTERITY, CONSTITUTION, INTELLIGENCE, WISDOM, "charisma"];
pub const ADEPT: &str = "adept";
pub const EXPERT: &str = "expert";
pub const WARRIOR: &str = "warrior";
pub const ROLES: [&str; 3] = [ADEPT, EXPERT, WARRIOR];
pub const TOUGHNESS: &str = "toughness";
pub const FORTITUDE: &str = "fortitude";
pub const REFLEX: &str = "reflex";
pub const WILL: &str = "will";
pub const SAVES: [&str; 4] = [TOUGHNESS, FORTITUDE, REFLEX, WILL];
pub const CONVICTION: &str = "conviction";
/// Steps left on the damage track. It follows from their injuries.
pub const HEALTH: &str = "health";
pub const HIGHEST_LEVEL: i32 = 20;
const SPEED: i32 = 30;

pub fn level(character: &Character) -> i32 {
    ROLES.iter().map(|role| character.number(role)).sum::<i32>().max(1)
}

pub fn choice<'a>(character: &'a Character, feat: &str) -> Option<&'a str> {
    character.feature(feat)?.choice.as_deref()
}

/// After fatigue, arcana and Corruption.
pub fn ability(catalogue: &Catalogue, character: &Character, id: &str) -> i32 {
    let mut modifiers = Modifiers::default();
    traits::bonuses(catalogue, character, &[id], &mut modifiers);
    let taint = if [CONSTITUTION, WISDOM].contains(&id) { character.number(CORRUPTION) } else { 0 };
    character.number(id) + modifiers.total(ROLL) - taint
}

pub fn combat_bonus(character: &Character) -> i32 {
    character.number(ADEPT) / 2 + character.number(EXPERT) * 3 / 4 + character.number(WARRIOR)
}

/// Each role adds its own: 2 + half its level if that save is good for it, or else a third of it.
pub fn save_bonus(character: &Character, save: &str) -> i32 {
    let goods = [WILL, choice(character, "good-save").unwrap_or(REFLEX), FORTITUDE];
    let levels =
        ROLES.iter().map(|role| character.number(role)).zip(goods).filter(|(level, _)| *level > 0 && save != TOUGHNESS);
    levels.map(|(level, good)| if good == save { 2 + level / 2 } else { level / 3 }).sum()
}

pub fn defense(catalogue: &Catalogue, character: &Character) -> Modifiers {
    let (mut parts, dexterity) = (Modifiers::default(), ability(catalogue, character, DEXTERITY));
    if !traits::forbids(catalogue, character, Forbid::Defending) {
        parts.add("", "combat", combat_bonus(character), ROLL);
        parts.add("", "Dexterity", dexterity, ROLL);
        traits::in_use(catalogue, character).for_each(|gear| parts.add("", &gear.entry.name, gear.defense, ROLL));
    }
    traits::bonuses(catalogue, character, &["defense"], &mut parts);
    parts
}

pub fn speed(catalogue: &Catalogue, character: &Character) -> Feet {
    Feet(if traits::forbids(catalogue, character, Forbid::Haste) { SPEED / 2 } else { SPEED })
}

pub fn pools(character: &Character) -> Vec<Pool> {
    let pool = |id, label, max, style| Pool::of(character, id, label, max, style);
    vec![
        pool(HEALTH, "Damage track", injury::STEPS, PoolStyle::Health),
        pool(STANDARD, "Standard", 1, PoolStyle::Actions),
        pool(MOVE, "Move", 1, PoolStyle::Actions),
        pool(CONVICTION, "Conviction", 3 + (level(character) - 1) / 2, PoolStyle::Points),
    ]
}
