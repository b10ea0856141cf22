//! Scores, the pools of points that they give, and alignment.

use std::ops::RangeInclusive;

use super::advance::{EXPERIENCE, INVESTMENT, LEVEL, MOST_EXPERIENCE, PICKS};
use super::health::HEALTH;
use super::kit::Kit;
use super::tempo::Tempo;
use super::{health, stats};
use crate::encounter::{Pool, PoolStyle, Resolution, tell};
use crate::ids::{CharacterId, Named};
use crate::state::{Character, CharacterChange};
use crate::text::{signed, titled};

pub const STRENGTH: &str = "strength";
pub const AGILITY: &str = "agility";
pub const WILLPOWER: &str = "willpower";
pub const SPELLCASTING: &str = "spellcasting";
pub const ALIGNMENT: &str = "alignment";
pub const TOXICITY: &str = "toxicity";
pub const RUNES: &str = "runes";
/// It is 1 for what isn't a humanoid.
pub const MONSTER: &str = "monster";
pub const MOST_SCORE: i32 = 999;
const MOST_ALIGNED: i32 = 100;
const MOST_RUNES: i32 = 15;
const USUAL_TOXICITY: i32 = 100;

pub const SCORES: [(&str, &str); 11] = [
    (STRENGTH, "Strength"),
    (AGILITY, "Agility"),
    ("fortitude", "Fortitude"),
    ("charisma", "Charisma"),
    (WILLPOWER, "Willpower"),
    ("intelligence", "Intelligence"),
    ("fists", "Fists"),
    ("daggers", "Daggers"),
    ("spears", "Spears"),
    ("swords", "Swords"),
    (SPELLCASTING, "Spellcasting"),
];

/// Each with what a new character has, before gear and cards.
pub const STATS: [(&str, &str, i32); 4] = [
    (HEALTH, "Most hit points", 10),
    ("speed", "Speed", 30),
    ("armour-class", "Armour Class", 0),
    ("dodge-class", "Dodge Class", 0),
];

pub fn is_score(id: &str) -> bool {
    SCORES.iter().any(|(score, _)| *score == id)
}

pub fn named() -> impl Iterator<Item = Named> {
    SCORES.into_iter().map(|(id, label)| Named::new(id, label))
}

pub fn label(pool: &str) -> String {
    match pool {
        HEALTH => "hit point".into(),
        RUNES => "rune".into(),
        "weapon" => "of the weapon's points".into(),
        _ => titled(pool),
    }
}

pub fn range(name: &str) -> Option<RangeInclusive<i32>> {
    match name {
        HEALTH => Some(1..=MOST_SCORE),
        ALIGNMENT => Some(-9_999..=9_999),
        MONSTER => Some(0..=1),
        LEVEL | INVESTMENT | PICKS => Some(0..=MOST_SCORE),
        EXPERIENCE => Some(0..=MOST_EXPERIENCE),
        _ => (is_score(name) || STATS.iter().any(|(id, ..)| *id == name)).then_some(0..=MOST_SCORE),
    }
}

pub fn pools(kit: &Kit, character: &Character) -> Vec<Pool> {
    let pool = |id, label, max, style| Pool::of(character, id, label, max, style);
    let aligned = |sign: i32| {
        Some(character.number(ALIGNMENT) * sign).filter(|lean| *lean >= 2).map_or(0, |lean| lean.min(MOST_ALIGNED))
    };
    let has_runes = kit.powers().any(|power| power.pays.contains_key(RUNES)) || kit.holds("soul-rip");
    let mut pools = vec![pool(HEALTH, "Hit points", stats::most_health(kit, character), PoolStyle::Health)];
    pools.extend(Tempo::ALL.map(|tempo| pool(tempo.pool(), tempo.label(), 1, PoolStyle::Actions)));
    pools.extend(SCORES.map(|(id, label)| pool(id, label, character.number(id), PoolStyle::Points)));
    pools.extend([
        pool("orderly", "Orderly", aligned(1), PoolStyle::Points),
        pool("chaotic", "Chaotic", aligned(-1), PoolStyle::Points),
        pool(RUNES, "Runes", if has_runes { MOST_RUNES } else { 0 }, PoolStyle::Earned),
        pool(TOXICITY, "Toxicity", most_toxicity(kit), PoolStyle::Earned),
    ]);
    pools
}

pub fn most_toxicity(kit: &Kit) -> i32 {
    USUAL_TOXICITY + kit.sum(|grants| grants.toxicity)
}

pub fn standing(alignment: i32) -> &'static str {
    ["Chaotic", "Neutral Chaotic", "True Neutral", "Neutral Orderly", "Orderly"][(alignment.clamp(-2, 2) + 2) as usize]
}

/// Sets a number, and resizes the pools that follow from it.
pub fn set(cx: &mut Resolution, id: CharacterId, name: &str, value: i32) {
    let (before, allowed) = (cx.character(id), range(name).unwrap_or(value..=value));
    cx.change(id, CharacterChange::NumberSet(name.into(), value.clamp(*allowed.start(), *allowed.end())));
    cx.resize_pools(&before);
}

pub fn align(cx: &mut Resolution, id: CharacterId, by: i32) {
    set(cx, id, ALIGNMENT, cx.character(id).number(ALIGNMENT) + by);
    let character = cx.character(id);
    tell::aside(cx, id, format!("{}'s alignment is now {}", character.name(), character.number(ALIGNMENT)));
}

/// Adds to a pool, or takes from it, within its bounds. Only its player is told, since points tell of bids.
pub fn add(cx: &mut Resolution, id: CharacterId, pool: &str, amount: i32, cause: &str) {
    let character = cx.character(id);
    let Some(Pool { left, max, label, .. }) = cx.table().pools(&character).into_iter().find(|known| known.id == pool)
    else {
        return;
    };
    let change = (left + amount).clamp(0, max.max(left)) - left;
    if change != 0 {
        cx.add_to_pool(id, pool, change);
        tell::aside(cx, id, format!("{cause}: {} {label} for {}", signed(change), character.name()));
    }
    if pool == TOXICITY {
        health::check_toxicity(cx, id);
    }
}

pub fn practice_pool(score: &str) -> String {
    format!("practice:{score}")
}

/// A hero's score rises once it has been bid as many times as it is high.
pub fn practise(cx: &mut Resolution, id: CharacterId, score: &str) {
    let (character, pool) = (cx.character(id), practice_pool(score));
    if !character.profile.hero || !is_score(score) {
        return;
    }
    let (level, bids) = (character.number(score), character.pool(&pool) + 1);
    cx.set_pool(id, &pool, if bids >= level { 0 } else { bids });
    if bids >= level {
        set(cx, id, score, level + 1);
        tell::aside(cx, id, format!("With practice, {}'s {} rises to {}", character.name(), titled(score), level + 1));
    }
}
