//! Running the clock. A fight has no need of it: there, each turn ages its own character by a round.

use std::sync::Arc;

use super::journey::MARCHED;
use super::span::{self, DAY, HOUR, MINUTE, ROUND, SHIFT, STRETCH, WEEK};
use super::{survival, weather};
use crate::catalogue::Catalogue;
use crate::effects::Effect;
use crate::encounter::{Resolution, Step};
use crate::ids::CharacterId;
use crate::state::{Change, Character, CharacterChange, State};
use crate::systems::titans::aid::MENDING;
use crate::systems::titans::check::FAILED;
use crate::systems::titans::condition::{self, ASLEEP, Condition, DEAD, DEAD_FOR, INCAPACITATED, UNCONSCIOUS};
use crate::systems::titans::grants::{self, Quirk};
use crate::systems::titans::harm;
use crate::systems::titans::hero::advance::TRAINING;
use crate::systems::titans::magic::{charm, keep};
use crate::systems::titans::manage::{self, Period};
use crate::text::listed;

/// How the time is spent.
#[derive(Clone, Default)]
pub struct Upkeep {
    /// Those at rest. With none named, everyone is.
    pub resting: Option<Vec<CharacterId>>,
    pub has_food: bool,
    pub has_water: bool,
    /// Out of the heat and the cold.
    pub is_sheltered: bool,
}

impl Upkeep {
    pub fn rests(&self, id: CharacterId) -> bool {
        self.resting.as_ref().is_none_or(|resting| resting.contains(&id))
    }
}

pub fn words(catalogue: &Catalogue, state: &State) -> String {
    let (minutes, shift) =
        (span::elapsed(state, MINUTE), ["morning", "day", "evening", "night"][span::shift_of_day(state) as usize]);
    let time =
        format!("Day {}, {shift}, {:02}:{:02}", span::elapsed(state, DAY) + 1, (minutes / 60 + 6) % 24, minutes % 60);
    listed([time].into_iter().chain(weather::words(catalogue, state)))
}

/// Runs out what they have for a time. Mending and training take rest.
pub fn age(cx: &mut Resolution, id: CharacterId, seconds: i32, is_resting: bool) {
    let character = cx.character(id);
    for effect in character.effects.iter().filter(|effect| is_resting || ![MENDING, TRAINING].contains(&&*effect.entry))
    {
        let counts_down = cx.catalogue.get::<Condition>(&effect.entry).is_some_and(|condition| condition.counts_down);
        match effect.left.map(|left| left - seconds) {
            Some(..=0) => expire(cx, id, effect),
            Some(left) => cx.begin_effect(
                id,
                effect.clone().lasting(left).with_amount(if counts_down {
                    (left + ROUND - 1) / ROUND
                } else {
                    effect.amount
                }),
            ),
            None => {}
        }
    }
    if character.has(DEAD)
        && !grants::has(cx.catalogue, &character, Quirk::Preserved)
        && character.pool(DEAD_FOR) <= WEEK / MINUTE
    {
        cx.add_to_pool(id, DEAD_FOR, seconds / MINUTE);
    }
}

pub fn expire(cx: &mut Resolution, id: CharacterId, effect: &Effect) {
    let character = cx.character(id);
    cx.remove_effect(id, effect);
    cx.close_card(&[id]);
    match (&*effect.entry, &effect.part) {
        (MENDING, _) => harm::heal(cx, id, effect.amount),
        (TRAINING, Some(skill)) => {
            cx.change(id, CharacterChange::NumberSet(skill.clone(), effect.amount.max(character.number(skill))));
            cx.note(id, format!("{} has learned {} {}", character.name(), cx.catalogue.name(skill), effect.amount));
        }
        (UNCONSCIOUS | ASLEEP, _) => cx.note(id, format!("{} comes to", character.name())),
        _ if cx.system.is_unseen(cx.catalogue, effect) => {}
        _ => cx.note(id, format!("It is over for {}: {}", character.name(), condition::label(cx.catalogue, effect))),
    }
}

/// For all who aren't in a fight, a shift at a time.
pub fn run(cx: &mut Resolution, seconds: i32, upkeep: &Upkeep) -> Step<()> {
    let idle = cx.state().characters.values().filter(|one| !one.deleted && one.encounter.is_none());
    let is_touched = |one: &&Arc<Character>| {
        one.profile.hero
            || !one.effects.is_empty()
            || one.items.iter().any(|item| !item.marks.is_empty())
            || grants::has(cx.catalogue, one, Quirk::Regenerates)
    };
    let ids: Vec<_> = idle.filter(is_touched).map(|one| one.id).collect();
    if seconds >= HOUR {
        weather::shelter(cx, &ids);
    }
    let mut left = seconds;
    while left > 0 {
        let (now, before) = (cx.state().clock, span::elapsed(cx.state(), STRETCH));
        let step = left.min(SHIFT - (now % i64::from(SHIFT)) as i32);
        cx.emit(Change::ClockSet(now + i64::from(step)));
        let stretches = span::elapsed(cx.state(), STRETCH) - before;
        ids.iter().try_for_each(|id| live_through(cx, *id, step, stretches, upkeep))?;
        if cx.state().clock % i64::from(SHIFT) == 0 {
            end_shift(cx, &ids, upkeep)?;
        }
        cx.settle();
        left -= step;
    }
    Ok(())
}

fn live_through(cx: &mut Resolution, id: CharacterId, seconds: i32, stretches: i32, upkeep: &Upkeep) -> Step<()> {
    keep::over_time(cx, id, seconds)?;
    let is_troubled = |cx: &Resolution| {
        let one = cx.character(id);
        !one.has(INCAPACITATED)
            && condition::on(cx.catalogue, &one)
                .any(|(found, _)| found.ordeal.as_ref().is_some_and(|ordeal| ordeal.every == Period::Turn))
    };
    let mut left = seconds;
    for _ in 0..stretches {
        if !is_troubled(cx) {
            break;
        }
        age(cx, id, left.min(STRETCH), upkeep.rests(id));
        left -= left.min(STRETCH);
        manage::ordeals(cx, id, Period::Turn)?;
    }
    age(cx, id, left, upkeep.rests(id));
    let character = cx.character(id);
    cx.close_card(&[id]);
    charm::fade(cx, &character);
    if grants::has(cx.catalogue, &character, Quirk::Regenerates) {
        harm::heal(cx, id, stretches);
    }
    survival::bear(cx, id, seconds, stretches, upkeep)
}

fn end_shift(cx: &mut Resolution, ids: &[CharacterId], upkeep: &Upkeep) -> Step<()> {
    let is_dawn = span::shift_of_day(cx.state()) == 0;
    for &id in ids {
        let failed: Vec<_> = cx.character(id).pools.keys().filter(|pool| pool.starts_with(FAILED)).cloned().collect();
        failed.iter().for_each(|pool| cx.set_pool(id, pool, 0));
        survival::end_shift(cx, id, upkeep)?;
        if is_dawn {
            survival::end_day(cx, id, upkeep)?;
        }
    }
    if is_dawn {
        cx.set_almanac(MARCHED, 0);
    }
    keep::melt(cx);
    weather::turn(cx)
}
