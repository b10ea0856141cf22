//! Trauma, incapacitation, knockout and death.

use std::sync::Arc;

use super::body::{self, Location};
use super::condition::{self, BLEEDING, DEAD, INCAPACITATED, KNOCKED_DOWN, STUNNED, UNCONSCIOUS};
use super::lethality::Harm;
use super::magic::keep;
use super::{favor, flight, grants, vehicle};
use crate::dice::{Die, under};
use crate::effects::Effect;
use crate::encounter::{Proposal, Resolution, RollReport, Step};
use crate::ids::CharacterId;
use crate::log::Wording;
use crate::state::Character;
use crate::text::counted;

pub const TRAUMA: &str = "trauma";
pub const STANDS_AT_ZERO: &str = "stands-at-zero";
/// 1 while the last blow that a character took was meant to knock them out.
pub const WANTED_ALIVE: &str = "wanted-alive";
const ROUNDS_A_MINUTE: i32 = 6;

/// A wound that has been rolled, but not yet told or taken.
pub struct Wound {
    pub trauma: i32,
    /// Follows the amount: " to the chest, no armour".
    pub how: String,
    pub location: Location,
    pub harms: &'static [Harm],
    /// What happens in their place, if someone stays the worst.
    pub milder: &'static [Harm],
    pub knockout: bool,
    /// Held back until the GM has had a say, since the dice would give a death away.
    pub rolls: Vec<(Arc<Character>, RollReport)>,
}

impl Wound {
    pub fn plain(trauma: i32, how: &str) -> Self {
        Self {
            trauma,
            how: how.into(),
            location: Location::Chest,
            harms: &[],
            milder: &[],
            knockout: false,
            rolls: Vec::new(),
        }
    }

    fn harms(&self, spared: bool) -> &'static [Harm] {
        let is_stayed = |harm: &Harm| (spared && harm.kills_or_maims()) || (self.knockout && *harm == Harm::Death);
        if self.harms.iter().any(is_stayed) { self.milder } else { self.harms }
    }

    /// At the end of their Trauma, an NPC dies and a hero is incapacitated.
    fn is_fatal(&self, cx: &Resolution, victim: &Character, trauma: i32) -> bool {
        fells(cx, victim, trauma) && !victim.profile.hero && !self.knockout
    }
}

fn fells(cx: &Resolution, victim: &Character, trauma: i32) -> bool {
    trauma > 0 && trauma >= victim.pool(TRAUMA) + i32::from(cx.house_rule(STANDS_AT_ZERO))
}

/// Gives the GM a say if the campaign asks for that, then deals the wound. Says how much Trauma was taken.
pub fn inflict(cx: &mut Resolution, id: CharacterId, wound: Wound) -> Step<i32> {
    let victim = cx.character(id);
    let harms = wound.harms(false);
    let death = wound.is_fatal(cx, &victim, wound.trauma).then_some(&Harm::Death);
    let fate = death.or(harms.iter().find(|harm| harm.kills_or_maims())).map(|harm| harm.describe(wound.location));
    let mut summary = format!("{} Trauma{}", wound.trauma, wound.how);
    harms.iter().for_each(|harm| summary += &format!("; {}", harm.describe(wound.location)));
    let verdict = cx.confirm(Proposal { victim: &victim, damage: wound.trauma, unit: "Trauma", summary, fate })?;

    for (roller, roll) in &wound.rolls {
        cx.tell_roll(roller, roll);
    }
    let Some(verdict) = verdict else {
        cx.tell(Wording::outcome(format!("{} is unharmed", victim.name())));
        return Ok(0);
    };
    suffer(cx, id, &wound, verdict.damage, verdict.spared)?;
    Ok(verdict.damage)
}

/// Trauma that no armour stops.
pub fn hurt(cx: &mut Resolution, id: CharacterId, trauma: i32, how: &str, element: Option<&str>) -> Step<()> {
    let victim = cx.character(id);
    match element.filter(|element| grants::is_immune(cx.catalogue, &victim, element)) {
        Some(element) => cx.tell(Wording::outcome(format!("{} feels nothing of the {element}", victim.name()))),
        None if victim.has(DEAD) => {}
        None => drop(inflict(cx, id, Wound { knockout: victim.pool(WANTED_ALIVE) > 0, ..Wound::plain(trauma, how) })?),
    }
    Ok(())
}

/// Trauma that follows from something else, where no one can be asked. It never kills a hero.
pub fn take_at_once(cx: &mut Resolution, id: CharacterId, trauma: i32, how: &str) {
    let victim = cx.character(id);
    if trauma > 0 && !victim.has(DEAD) {
        let is_felled = fells(cx, &victim, trauma);
        cx.drain(id, TRAUMA, trauma);
        cx.tell(Wording::outcome(format!("{} takes {trauma} Trauma{how}", victim.name())));
        let state = if !is_felled {
            KNOCKED_DOWN
        } else if victim.profile.hero {
            INCAPACITATED
        } else {
            DEAD
        };
        condition::afflict(cx, id, Effect::new(state));
    }
}

pub fn slay(cx: &mut Resolution, id: CharacterId) -> Step<()> {
    inflict(cx, id, Wound { harms: &[Harm::Death], ..Wound::plain(0, "") }).map(drop)
}

/// Raises the incapacitated, but not the dead.
pub fn heal(cx: &mut Resolution, id: CharacterId, amount: i32) {
    let patient = cx.character(id);
    let healed = amount.min(body::trauma(cx.catalogue, &patient) - patient.pool(TRAUMA));
    if healed > 0 && !patient.has(DEAD) {
        cx.add_to_pool(id, TRAUMA, healed);
        cx.end_effect(id, INCAPACITATED);
        let words = |amount: &str| Wording::outcome(format!("{} recovers {amount} Trauma", patient.name()));
        let exact = words(&healed.to_string());
        cx.tell_with_secret(&patient, exact.clone(), if patient.profile.shows_health { exact } else { words("some") });
    }
}

pub fn suffer(cx: &mut Resolution, id: CharacterId, wound: &Wound, trauma: i32, spared: bool) -> Step<()> {
    let victim = cx.character(id);
    let harms = wound.harms(spared);
    let mut effects = Vec::new();
    for harm in harms {
        effects.push(effect_of(cx, &victim, *harm, wound.location)?);
    }
    if fells(cx, &victim, trauma) {
        effects.push(Effect::new(if wound.is_fatal(cx, &victim, trauma) && !spared { DEAD } else { INCAPACITATED }));
    }
    if victim.has(DEAD) || effects.iter().any(|effect| effect.entry == DEAD) {
        effects.retain(|effect| effect.part.is_some());
        effects.push(Effect::new(DEAD));
    }

    cx.drain(id, TRAUMA, trauma);
    cx.set_pool(id, WANTED_ALIVE, wound.knockout.into());
    let tags = effects.iter().map(|effect| condition::label(cx.catalogue, effect)).collect();
    effects.into_iter().for_each(|effect| condition::afflict(cx, id, effect));
    let amount = if trauma == 0 { "no".into() } else { trauma.to_string() };
    let words = match wound.harms {
        [Harm::Death] if wound.trauma == 0 && wound.rolls.is_empty() => {
            format!("{} {}", victim.name(), if spared { "clings to life" } else { "is slain" })
        }
        _ => format!("{} takes {amount} Trauma{}", victim.name(), wound.how),
    };
    cx.tell(Wording { tags, ..Wording::outcome(words) });

    if trauma > 0 {
        keep::disturb(cx, id);
        flight::stay_aloft(cx, id, trauma)?;
    }
    if cx.character(id).has(DEAD) && !victim.has(DEAD) {
        vehicle::wreck(cx, &victim)?;
        favor::second_life(cx, id)?;
    }
    Ok(())
}

fn effect_of(cx: &mut Resolution, victim: &Character, harm: Harm, location: Location) -> Step<Effect> {
    Ok(match harm {
        Harm::Death => Effect::new(DEAD),
        Harm::LostLimb => Effect::new("lost-limb").on(location.key()),
        Harm::BrokenLimb => Effect::new("broken-limb").on(location.key()),
        Harm::Bleeding(trauma) => Effect::new(BLEEDING).with_amount(trauma),
        Harm::Stunned(actions) => Effect::new(STUNNED).with_amount(actions),
        Harm::KnockedDown => Effect::new(KNOCKED_DOWN),
        Harm::Slowed => Effect::new("slowed"),
        Harm::Unconscious => {
            let minutes = cx.die(under::SIDES)?;
            let (dice, result) = (vec![Die::plain(under::SIDES, minutes)], counted(minutes, "minute"));
            cx.tell_roll(
                victim,
                &RollReport { label: "Out cold".into(), dice, result, total: Some(minutes), ..RollReport::default() },
            );
            Effect::new(UNCONSCIOUS).with_amount(minutes * ROUNDS_A_MINUTE)
        }
    })
}

/// Trauma given back raises the fallen, and Trauma taken to nothing fells the standing.
pub fn settle(cx: &mut Resolution, id: CharacterId) {
    let character = cx.character(id);
    if character.pool(TRAUMA) > 0 {
        cx.end_effect(id, INCAPACITATED);
        cx.end_effect(id, DEAD);
    } else if !character.has(DEAD) && !character.has(INCAPACITATED) && !cx.house_rule(STANDS_AT_ZERO) {
        condition::afflict(cx, id, Effect::new(INCAPACITATED));
    }
}
