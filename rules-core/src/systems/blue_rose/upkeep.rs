//! Starting and ending conditions, and maintaining arcana.

use std::sync::Arc;

use super::arcanum::{Arcanum, Range};
use super::attack::INVISIBLE;
use super::fatigue::LEVELS;
use super::injury::{DEAD, STEPS};
use super::roll::{Roll, SeenBy};
use super::scores::HEALTH;
use super::traits::{Forbid, Trait};
use super::turn::ROUND_SECONDS;
use super::wield::TRIES;
use super::work::COMEDOWN;
use super::{contact, injury, light, traits};
use crate::catalogue::Catalogue;
use crate::effects::Effect;
use crate::encounter::{Resolution, Step, tell};
use crate::ids::CharacterId;
use crate::log::Wording;
use crate::state::{Character, Senses};

/// On an adept, with an arcanum as its part and its cause. Its `harm` is 1 if it takes concentration.
pub const MAINTAINING: &str = "maintaining";
pub const CALMED: &str = "calmed";

pub fn is_secret(catalogue: &Catalogue, effect: &Effect) -> bool {
    catalogue.get::<Trait>(&effect.entry).is_some_and(|found| found.is_secret)
}

pub fn label(catalogue: &Catalogue, effect: &Effect) -> String {
    let (name, scales) =
        (catalogue.name(&effect.entry), catalogue.get::<Trait>(&effect.entry).is_some_and(|found| found.scales));
    match &effect.cause {
        Some(arcanum) if effect.entry == MAINTAINING => format!("{name} {}", catalogue.name(arcanum)),
        _ if effect.entry == TRIES => String::new(),
        _ if scales && effect.amount > 1 => format!("{name} {}", effect.amount),
        _ => name.into(),
    }
}

/// With no word.
pub fn afflict(cx: &mut Resolution, id: CharacterId, effect: Effect) {
    let victim = cx.character(id);
    if effect.entry == DEAD {
        victim.effects.iter().for_each(|effect| cx.remove_effect(id, effect));
    } else if LEVELS.contains(&&*effect.entry) {
        LEVELS.into_iter().for_each(|level| cx.end_effect(id, level));
    }
    if effect.entry == DEAD || !victim.has(DEAD) {
        cx.begin_effect(id, effect);
    }
}

pub fn inflict(cx: &mut Resolution, id: CharacterId, effect: Effect) {
    let (victim, tag) = (cx.character(id), label(cx.catalogue, &effect));
    if let Some(opposite) = cx
        .catalogue
        .get::<Trait>(&effect.entry)
        .and_then(|found| found.rules.dispels.as_ref())
        .filter(|opposite| victim.has(opposite))
    {
        cx.end_effect(id, opposite);
        return tell::note(cx, &[id], format!("{}: {tag} dispels {}", victim.name(), cx.catalogue.name(opposite)));
    }
    let (wording, keeper) =
        (Wording { tags: vec![tag], ..Wording::note(victim.name()) }, cx.character(effect.source.unwrap_or(id)));
    cx.about(&[id]);
    if is_secret(cx.catalogue, &effect) {
        cx.tell_secretly(&keeper, wording)
    } else {
        cx.tell(wording)
    }
    afflict(cx, id, effect);
}

/// Until the end of their next turn.
pub fn for_a_round(cx: &mut Resolution, id: CharacterId, entry: &str) {
    let turns = 1 + i32::from(cx.state().has_turn(&cx.character(id)));
    inflict(cx, id, Effect::new(entry).lasting(turns * ROUND_SECONDS));
}

pub fn end_where(cx: &mut Resolution, id: CharacterId, ends: impl Fn(&Trait) -> bool) {
    for effect in cx
        .character(id)
        .effects
        .iter()
        .filter(|effect| cx.catalogue.get::<Trait>(&effect.entry).is_some_and(|found| ends(found.rules)))
        .collect::<Vec<_>>()
    {
        cx.remove_effect(id, effect);
    }
}

/// An Enhance Other that runs out leaves the Difficulty of its subject's save against fatigue.
pub fn elapse(cx: &mut Resolution, id: CharacterId, seconds: i32) {
    for effect in cx.count_seconds(id, seconds) {
        cx.remove_effect(id, &effect);
        if effect.cause.as_deref() == Some("enhance-other") {
            cx.set_pool(id, COMEDOWN, effect.harm);
        }
    }
}

pub fn maintained(adept: &Character) -> impl Iterator<Item = &Effect> {
    adept.effects.iter().filter(|effect| effect.entry == MAINTAINING)
}

pub fn maintain(cx: &mut Resolution, id: CharacterId, arcanum: &str, takes_concentration: bool, at_most: Option<i32>) {
    release(cx, id, |held| takes_concentration && held.harm > 0);
    cx.begin_effect(
        id,
        Effect {
            source: Some(id),
            cause: Some(arcanum.into()),
            harm: takes_concentration.into(),
            left: at_most,
            ..Effect::new(MAINTAINING).on(arcanum)
        },
    );
}

pub fn release(cx: &mut Resolution, id: CharacterId, ends: impl Fn(&Effect) -> bool) {
    maintained(&cx.character(id)).filter(|held| ends(held)).for_each(|held| cx.remove_effect(id, held));
}

/// A Concentration check against 10, and 2 more for each arcanum, or they all end.
pub fn distract(cx: &mut Resolution, id: CharacterId, is_distracted: bool) -> Step<()> {
    let adept = cx.character(id);
    let count = maintained(&adept).count() as i32;
    let roll = Roll::of(cx.catalogue, &adept, "concentration").seen_by(SeenBy::Roller);
    if is_distracted
        && count > 0
        && !traits::forbids(cx.catalogue, &adept, Forbid::Acting)
        && !roll.meets(cx, 10 + 2 * count)?
    {
        release(cx, id, |_| true);
        tell::aside(cx, id, format!("{} loses hold of their arcana", adept.name()));
    }
    Ok(())
}

pub fn settle(cx: &mut Resolution, id: CharacterId) {
    let character = cx.character(id);
    let is_unable = character.deleted || traits::forbids(cx.catalogue, &character, Forbid::Acting);
    release(cx, id, |_| is_unable);
    let is_tied = |other: &&Arc<Character>| {
        other.id == id || other.effects.iter().any(|effect| effect.source == Some(id) || effect.target == Some(id))
    };
    for other in cx.state().characters.values().filter(is_tied).cloned().collect::<Vec<_>>() {
        loosen(cx, &other);
    }
    let character = cx.character(id);
    if character.deleted {
        light::settle(cx, &character);
    } else {
        cx.set_pool(id, HEALTH, STEPS - injury::worst(&character));
        let light = light::settle(cx, &character);
        cx.set_senses(&character, Senses { invisible: character.has(INVISIBLE), light, ..Senses::default() });
    }
}

/// Ends what its source no longer keeps up, or lets it start to run out.
fn loosen(cx: &mut Resolution, character: &Character) {
    for effect in &character.effects {
        let Some((after, source)) = effect.kept.zip(effect.source.map(|id| cx.character(id))) else {
            contact::loosen(cx, character, effect);
            continue;
        };
        let needs_contact = effect
            .cause
            .as_ref()
            .and_then(|id| cx.catalogue.get::<Arcanum>(id))
            .is_some_and(|found| found.uses.iter().all(|one| one.reach == Range::Contact));
        if source.deleted
            || !maintained(&source).any(|held| held.cause == effect.cause)
            || (needs_contact && !contact::joins(&source, character))
        {
            if after > 0 {
                cx.begin_effect(character.id, Effect { kept: None, left: Some(after), ..effect.clone() })
            } else {
                cx.remove_effect(character.id, effect)
            }
        }
    }
}
