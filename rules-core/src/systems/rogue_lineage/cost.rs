//! What using an entry costs, and paying it.

use super::ability::Stain;
use super::grants::Quirk;
use super::health::HEALTH;
use super::kit::Kit;
use super::needs::WRAITH_OATH;
use super::scores::{ALIGNMENT, RUNES};
use super::tempo::{THIS_ROUND, THIS_TURN, Tempo};
use super::usage::{Limit, Power};
use super::{condition, health, scores, tempo};
use crate::encounter::{Resolution, Step};
use crate::ids::{CharacterId, Key};
use crate::state::Character;

/// The start of the names of pools that count uses since a long rest.
pub const SINCE_REST: &str = "rest:";

/// One of these actions is spent. With none, it is free.
pub fn takes(kit: &Kit, power: Power) -> Vec<Tempo> {
    let id = &power.held.entry.id;
    let quick = kit.lists(|grants| &grants.quickens, id).then_some(Tempo::Secondary);
    quick.into_iter().chain(power.takes.iter().copied().filter(|_| !kit.lists(|grants| &grants.frees, id))).collect()
}

fn points<'a>(kit: &Kit, power: Power<'a>, skill: Option<&'a str>) -> impl Iterator<Item = (&'a str, i32)> + use<'a> {
    let discount = i32::from(kit.lists(|grants| &grants.discounts, &power.held.entry.id));
    let pool = move |name: &'a Key| skill.filter(|_| name == "weapon").unwrap_or(name);
    power.usage.pays.iter().map(move |(name, points)| (pool(name), points - discount))
}

fn limit(power: Power) -> Option<(String, i32)> {
    let (period, most) = match power.limit? {
        Limit::Turn => (THIS_TURN, 1),
        Limit::Round => (THIS_ROUND, 1),
        Limit::Rest(most) => (SINCE_REST, most),
    };
    Some((format!("{period}{}", power.held.entry.id), most))
}

/// How many more times it can be used, if that is limited.
pub fn uses_left(power: Power, user: &Character) -> Option<i32> {
    limit(power).map(|(pool, most)| most - user.pool(&pool))
}

/// What they lack the points for. `skill` is the score that the weapon hit with.
pub fn shortfall(kit: &Kit, user: &Character, power: Power, skill: Option<&str>) -> Option<String> {
    let short = points(kit, power, skill).find(|(pool, points)| user.pool(pool).max(user.count(pool)) < *points);
    let short = short.map(|(pool, points)| format!("{points} {}", scores::label(pool)));
    let unbiddable = power
        .bid
        .as_ref()
        .filter(|stake| !stake.is_affordable(user))
        .map(|stake| format!("points for the {}", stake.describe()));
    short.or(unbiddable).map(|lacking| format!("{} needs {lacking}.", user.name()))
}

/// All but its bid.
pub fn pay(cx: &mut Resolution, id: CharacterId, power: Power, skill: Option<&str>) -> Step<()> {
    let kit = Kit::of(cx.catalogue, &cx.character(id));
    tempo::spend(cx, id, &takes(&kit, power), power.name())?;
    tempo::spend(cx, id, power.also_takes.as_slice(), power.name())?;
    match limit(power) {
        Some((pool, _)) if pool.starts_with(SINCE_REST) => cx.add_to_pool(id, &pool, 1),
        Some((pool, _)) => cx.tally(id, &pool, 1),
        None => {}
    }
    for (pool, points) in points(&kit, power, skill) {
        match pool {
            HEALTH => health::lose(cx, id, points, power.name())?,
            _ if cx.character(id).count(pool) > 0 => cx.add_items(id, pool, -points),
            _ => drop(cx.drain(id, pool, points)),
        }
        if pool == RUNES && kit.has(Quirk::RunesMaim) && !kit.holds(WRAITH_OATH) {
            condition::inflict(cx, id, "broken-leg", None)?;
        }
    }
    let alignment = cx.character(id).number(ALIGNMENT);
    if let Some(Stain { from, by, to }) = power.held.ability.stains.filter(|stain| alignment >= stain.from) {
        scores::align(cx, id, if alignment - by < from { to - alignment } else { -by });
    }
    Ok(())
}
