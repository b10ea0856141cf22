//! Hit points, unconsciousness and death.

use super::kit::Kit;
use super::moment::{Moment, Occasion};
use super::scores::TOXICITY;
use super::{condition, gear, scores, stats};
use crate::effects::Effect;
use crate::encounter::{Proposal, Resolution, Step, Verdict, tell};
use crate::ids::CharacterId;
use crate::log::Wording;
use crate::state::Character;
use crate::text::{counted, listed};

pub const HEALTH: &str = "health";
pub const DEAD: &str = "dead";
pub const UNCONSCIOUS: &str = "unconscious";
/// How long after a death it can be undone.
const REVIVABLE_MINUTES: i32 = 60;

pub fn is_down(character: &Character) -> bool {
    character.has(DEAD) || character.has(UNCONSCIOUS)
}

fn minutes(cx: &Resolution) -> i32 {
    (cx.state().clock / 60).min(i32::MAX.into()) as i32
}

pub fn is_freshly_dead(cx: &Resolution, character: &Character) -> bool {
    character.effect(DEAD).is_some_and(|death| minutes(cx) - death.amount <= REVIVABLE_MINUTES)
}

/// Takes damage that has got through, once the GM has had their say. Gives how much, unless the GM set it aside.
pub fn wound(
    cx: &mut Resolution,
    id: CharacterId,
    damage: i32,
    dealt: String,
    stopped: Vec<String>,
) -> Step<Option<i32>> {
    let victim = cx.character(id);
    let fate = (damage > 0 && victim.has(UNCONSCIOUS)).then(|| "dies".into());
    let proposal =
        Proposal { victim: &victim, damage, unit: "Damage", summary: format!("{damage} damage: {dealt}"), fate };
    let Some(Verdict { damage, spared }) = cx.confirm(proposal)? else {
        tell::outcome(cx, &[id], format!("{} is unharmed", victim.name()));
        return Ok(None);
    };
    let line = Wording::outcome(format!("{} takes {damage} damage", victim.name())).with_detail(&dealt);
    cx.about(&[id]);
    cx.tell_with_secret(&victim, line.clone().with_detail(listed([dealt].into_iter().chain(stopped))), line);
    suffer(cx, id, damage, spared)?;
    Ok(Some(damage))
}

/// At no hit points a character is unconscious, unless a card saves them, and any more damage kills.
fn suffer(cx: &mut Resolution, id: CharacterId, damage: i32, spared: bool) -> Step<()> {
    let victim = cx.character(id);
    cx.drain(id, HEALTH, damage);
    if damage == 0 || victim.has(DEAD) {
        return Ok(());
    }
    if victim.has(UNCONSCIOUS) {
        if !spared {
            kill(cx, id);
        }
    } else if cx.character(id).pool(HEALTH) == 0 {
        Occasion::new(Moment::Felled, format!("{} is at 0 hit points", victim.name())).offer(cx, id)?;
        follow_pool(cx, id);
    }
    Ok(())
}

/// Damage from the GM's hand.
pub fn harm(cx: &mut Resolution, id: CharacterId, amount: i32) -> Step<()> {
    tell::outcome(cx, &[id], format!("{} takes {amount} damage", cx.character(id).name()));
    suffer(cx, id, amount, false)
}

/// Hit points paid, which is not damage, and so never kills.
pub fn lose(cx: &mut Resolution, id: CharacterId, amount: i32, cause: &str) -> Step<()> {
    tell::note(cx, &[id], format!("{cause}: {} loses {}", cx.character(id).name(), counted(amount, "hit point")));
    suffer(cx, id, amount, true)
}

pub fn heal(cx: &mut Resolution, id: CharacterId, amount: i32, cause: &str) {
    let character = cx.character(id);
    if character.has(DEAD) {
        return;
    }
    let healed =
        amount.min(stats::most_health(&Kit::of(cx.catalogue, &character), &character) - character.pool(HEALTH)).max(0);
    if gear::worn(cx.catalogue, &character).is_some_and(|worn| worn.armour.is_living) {
        gear::wear(cx, id, healed - amount, Some(cause));
    }
    if healed > 0 {
        cx.add_to_pool(id, HEALTH, healed);
        tell::note(cx, &[id], format!("{cause}: {} regains {}", character.name(), counted(healed, "hit point")));
        follow_pool(cx, id);
    }
}

/// A death that no damage causes.
pub fn slay(cx: &mut Resolution, id: CharacterId, cause: &str) -> Step<()> {
    let victim = cx.character(id);
    let proposal = Proposal {
        victim: &victim,
        damage: victim.pool(HEALTH),
        unit: "Damage",
        summary: cause.into(),
        fate: Some("dies".into()),
    };
    if cx.confirm(proposal)?.is_some_and(|verdict| !verdict.spared) {
        kill(cx, id);
    }
    Ok(())
}

pub fn kill(cx: &mut Resolution, id: CharacterId) {
    let victim = cx.character(id);
    if !victim.has(DEAD) {
        cx.set_pool(id, HEALTH, 0);
        victim
            .effects
            .iter()
            .filter(|effect| !condition::outlasts_death(cx.catalogue, effect))
            .for_each(|effect| cx.remove_effect(id, effect));
        cx.begin_effect(id, Effect::new(DEAD).with_amount(minutes(cx)));
        tell::outcome(cx, &[id], format!("{} dies", victim.name()));
    }
}

/// With every wound healed, and 1 hit point.
pub fn revive(cx: &mut Resolution, id: CharacterId) -> Step<()> {
    let body = cx.character(id);
    body.effects
        .iter()
        .filter(|effect| condition::is_ailment(cx.catalogue, effect))
        .for_each(|effect| cx.remove_effect(id, effect));
    cx.set_pool(id, TOXICITY, 0);
    cx.set_pool(id, HEALTH, 1);
    cx.end_effect(id, DEAD);
    tell::outcome(cx, &[id], format!("{} lives again", body.name()));
    Ok(())
}

pub fn check_toxicity(cx: &mut Resolution, id: CharacterId) {
    let character = cx.character(id);
    if character.pool(TOXICITY) >= scores::most_toxicity(&Kit::of(cx.catalogue, &character)) {
        kill(cx, id);
    }
}

/// Fells or wakes someone, to match their hit points.
pub fn follow_pool(cx: &mut Resolution, id: CharacterId) {
    let character = cx.character(id);
    if character.pool(HEALTH) > 0 {
        cx.end_effect(id, UNCONSCIOUS);
        cx.end_effect(id, DEAD);
    } else if !is_down(&character) {
        cx.begin_effect(id, Effect::new(UNCONSCIOUS));
        tell::outcome(cx, &[id], format!("{} falls unconscious", character.name()));
    }
}
