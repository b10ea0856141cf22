//! Initiative, and what happens as rounds and turns start and end.

use super::attack::MASTERY;
use super::condition::{BLEEDING, STUNNED};
use super::cost::{ACTION, MOVED, QUICK, REACTION, THIS_FIGHT, THIS_TURN};
use super::feat::BURST_SPENT;
use super::gear::OUTFITTING;
use super::health::Harm;
use super::roll::SIDES;
use super::scores::CUNNING;
use super::traits::{Forbid, Traits};
use super::{casting, condition, gear, health, weapon};
use crate::dice::Die;
use crate::effects::{Beat, Modifiers};
use crate::encounter::{Initiative, Resolution, Step};
use crate::geometry::Feet;
use crate::ids::CharacterId;
use crate::log::Wording;
use crate::state::Character;

pub const ROUND_SECONDS: i32 = 6;

pub fn number(cx: &Resolution, character: &Character) -> i32 {
    character.encounter.and_then(|id| cx.state().turns.get(&id)).map_or(0, |turn| turn.round)
}

/// A d10 and Cunning, highest first. A two-handed weapon takes off 2.
pub fn initiative(cx: &mut Resolution, character: &Character) -> Step<Initiative> {
    let (traits, mut modifiers) = (Traits::of(cx.catalogue, character), Modifiers::default());
    modifiers.add("", "Cunning", character.number(CUNNING), "");
    traits.0.iter().for_each(|held| modifiers.add("", &held.entry.name, held.rules.grants.initiative * held.rank, ""));
    let is_great = weapon::wielded(cx.catalogue, &traits, character)
        .iter()
        .any(|weapon| weapon.skill(Feet(0)) == "great-weapon-fighting");
    modifiers.add(
        "",
        "two-handed weapon",
        if is_great && character.number("great-weapon-fighting") < MASTERY { -2 } else { 0 },
        "",
    );
    let face = cx.die(SIDES)?;
    let (total, working) = (face + modifiers.total(""), format!("d10{}", modifiers.working("")));
    Ok(Initiative::highest_first(Die::plain(SIDES, face), total, working))
}

pub fn count(cx: &mut Resolution, id: CharacterId, beat: Beat) {
    cx.count_beat(id, beat).iter().for_each(|effect| condition::expire(cx, id, effect));
}

pub fn begin_round(cx: &mut Resolution, id: CharacterId) {
    cx.set_pool(id, REACTION, 1);
    cx.set_pool(id, OUTFITTING, 0);
    count(cx, id, Beat::RoundStart);
}

/// Bleeding and poison, which Endurance resists.
pub fn fester(cx: &mut Resolution, id: CharacterId) -> Step<()> {
    for (condition, element) in [(BLEEDING, ""), ("poisoned", "poison")] {
        let victim = cx.character(id);
        if let Some(effect) = victim.effect(condition) {
            cx.open_card(&[id], Wording::title(&victim, format!("{} is {condition}", victim.name())))?;
            health::hurt(cx, id, &Harm { ignores_armour: true, ..Harm::new(effect.amount.max(1), element) })?;
        }
    }
    Ok(())
}

pub fn begin_turn(cx: &mut Resolution, id: CharacterId) -> Step<bool> {
    count(cx, id, Beat::TurnStart);
    cx.clear_pools(id, THIS_TURN);
    fester(cx, id)?;
    cx.settle();
    let character = cx.character(id);
    if !cx.state().has_turn(&character) || Traits::of(cx.catalogue, &character).forbids(Forbid::Everything) {
        return Ok(false);
    }
    cx.set_pool(id, QUICK, 1);
    cx.set_pool(id, ACTION, (!character.has(STUNNED)).into());
    if character.has(STUNNED) {
        cx.end_effect(id, STUNNED);
        cx.note(id, format!("{} is stunned, and loses their action", character.name()));
    }
    casting::go_on(cx, id)?;
    Ok(!health::is_down(&cx.character(id)))
}

pub fn end_turn(cx: &mut Resolution, id: CharacterId) {
    if cx.character(id).pool(MOVED) == 0 {
        cx.set_pool(id, BURST_SPENT, 0);
    }
    count(cx, id, Beat::TurnEnd);
    cx.count_seconds(id, ROUND_SECONDS).iter().for_each(|effect| condition::expire(cx, id, effect));
    cx.clear_pools(id, THIS_TURN);
    [ACTION, QUICK].into_iter().for_each(|pool| cx.set_pool(id, pool, 0));
}

pub fn leave(cx: &mut Resolution, id: CharacterId) {
    [THIS_TURN, THIS_FIGHT].into_iter().for_each(|prefix| cx.clear_pools(id, prefix));
    [ACTION, QUICK, REACTION].into_iter().for_each(|pool| cx.set_pool(id, pool, 0));
    condition::end_where(cx, id, |found| found.is_passing);
    for effect in cx.character(id).effects.iter().filter(|effect| effect.until.is_some()) {
        condition::expire(cx, id, effect);
    }
    gear::gather_up(cx, id, |_| true);
}
