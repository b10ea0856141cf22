//! Starting and ending conditions, and the effects of cards and spells.

use schemars::JsonSchema;
use serde::Deserialize;

use super::ability::Ability;
use super::carry::CARRIED;
use super::damage::{Harm, Kind, Part};
use super::deed::Taken;
use super::fall::AIRBORNE;
use super::grants::Quirk;
use super::health::{DEAD, UNCONSCIOUS};
use super::kit::{EMULATED, Held, Kit};
use super::moment::{Moment, Occasion};
use super::usage::Power;
use super::{damage, health};
use crate::catalogue::{Catalogue, Found};
use crate::effects::{Beat, Effect, Until};
use crate::encounter::{Resolution, Step, tell};
use crate::ids::CharacterId;
use crate::log::Wording;

pub const SET_ON_FIRE: &str = "set-on-fire";
pub const STUNNED: &str = "stunned";
pub const MANA: &str = "mana";
/// More rounds than a fight has.
const A_FIGHT: i32 = 1_000;

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Lasts {
    /// Until something ends it.
    #[default]
    Ended,
    /// Until the start of their next turn, the end of this one, or the end of their next.
    ToTurn,
    ThisTurn,
    NextTurn,
    /// Until the end of this round, of the next, or of the one after.
    ThisRound,
    NextRound,
    RoundAfterNext,
    FiveRounds,
    Fight,
    /// This round, while its source keeps up the effect that gave it.
    Kept,
}

impl Lasts {
    pub fn until(self, cx: &Resolution, id: CharacterId) -> Option<Until> {
        Some(match self {
            Self::Ended => return None,
            Self::ToTurn => Until(Beat::TurnStart, 1),
            Self::ThisTurn => Until(Beat::TurnEnd, 1),
            Self::NextTurn => cx.end_of_next_turn(id),
            Self::ThisRound | Self::Kept => Until(Beat::RoundStart, 1),
            Self::NextRound => Until(Beat::RoundStart, 2),
            Self::RoundAfterNext => Until(Beat::RoundStart, 3),
            Self::FiveRounds => Until(Beat::TurnStart, 5),
            Self::Fight => Until(Beat::RoundStart, A_FIGHT),
        })
    }
}

/// One of the book's conditions, which a long rest can cure.
pub fn is_ailment(catalogue: &Catalogue, effect: &Effect) -> bool {
    catalogue.entry(&effect.entry).is_some_and(|entry| entry.kind == "condition")
        && ![DEAD, UNCONSCIOUS].contains(&&*effect.entry)
}

/// What was raised on the map stays its time, and a body can still be carried.
pub fn outlasts_death(catalogue: &Catalogue, effect: &Effect) -> bool {
    let is_conjured =
        effect.part.is_some() && catalogue.entry(&effect.entry).is_some_and(|entry| entry.kind == "spell");
    is_conjured || [CARRIED, EMULATED].contains(&&*effect.entry)
}

pub fn is_secret(catalogue: &Catalogue, effect: &Effect) -> bool {
    catalogue.get::<Ability>(&effect.entry).is_some_and(|found| found.while_on().grants.quirks.contains(&Quirk::Secret))
}

pub fn label(catalogue: &Catalogue, effect: &Effect) -> String {
    let name = catalogue.name(&effect.entry);
    match effect.part.as_ref().and_then(|part| catalogue.entry(part)) {
        Some(part) => format!("{name}: {}", part.name),
        None if effect.entry == AIRBORNE => format!("{} ft up", effect.amount),
        None => name.into(),
    }
}

fn tell_begun(cx: &mut Resolution, id: CharacterId, effect: &Effect) {
    let line = Wording { tags: vec![label(cx.catalogue, effect)], ..Wording::note(cx.character(id).name()) };
    cx.about(&[id]);
    cx.tell(line);
}

/// Starts an effect that nothing resists.
pub fn begin(cx: &mut Resolution, id: CharacterId, entry: &str, lasts: Lasts, by: Option<&Taken>) {
    let (character, source) = (cx.character(id), by.map(|taken| taken.user));
    let cause = by.filter(|_| lasts == Lasts::Kept).map(|taken| taken.id().clone());
    let effect = Effect { until: lasts.until(cx, id), source, cause, ..Effect::new(entry) };
    if !character.has(DEAD) {
        let is_news = !character.has(entry) && lasts != Lasts::Kept && !is_secret(cx.catalogue, &effect);
        if is_news && (source != Some(id) || by.is_none_or(|taken| taken.id() != entry)) {
            tell_begun(cx, id, &effect);
        }
        cx.begin_effect(id, effect);
    }
}

/// Starts a condition, unless they are immune or a card keeps it off.
pub fn inflict(cx: &mut Resolution, id: CharacterId, entry: &str, source: Option<CharacterId>) -> Step<()> {
    let (victim, catalogue) = (cx.character(id), cx.catalogue);
    let name = catalogue.name(entry);
    if Kit::of(catalogue, &victim).lists(|grants| &grants.immune, entry) {
        tell::note(cx, &[id], format!("{} is proof against {name}", victim.name()));
        return Ok(());
    }
    let occasion = Occasion::new(Moment::Afflicted, format!("{} is about to suffer {name}", victim.name()));
    if !victim.has(entry) && occasion.tagged([entry.into()]).offer(cx, id)?.iter().any(|taken| taken.power.negates) {
        return Ok(());
    }
    begin(cx, id, entry, catalogue.get::<Ability>(entry).map_or(Lasts::Ended, |found| found.lasts), None);
    if let Some(source) = source.filter(|_| entry == SET_ON_FIRE) {
        let kit = Kit::of(catalogue, &cx.character(source));
        for (entry, amount) in kit.parts(|grants| grants.ignites) {
            damage::hurt(cx, id, Harm::new(vec![Part::new(Kind::Fire, amount, &entry.name)]))?;
        }
    }
    Ok(())
}

/// From the GM's hand.
pub fn afflict(cx: &mut Resolution, id: CharacterId, effect: Effect) {
    let lasts = cx.catalogue.get::<Ability>(&effect.entry).map_or(Lasts::Ended, |found| found.lasts);
    match effect.entry == DEAD {
        true => health::kill(cx, id),
        false => cx.begin_effect(id, Effect { until: lasts.until(cx, id).filter(|_| effect.left.is_none()), ..effect }),
    }
}

pub fn end(cx: &mut Resolution, id: CharacterId, entry: &str) -> Step<()> {
    let character = cx.character(id);
    for effect in character.effects.iter().filter(|effect| effect.entry == entry) {
        cx.remove_effect(id, effect);
        if entry != MANA && !is_secret(cx.catalogue, effect) {
            tell::note(cx, &[id], format!("{} ends for {}", cx.catalogue.name(entry), character.name()));
        }
        after(cx, id, entry)?;
    }
    Ok(())
}

/// What an effect does as it ends.
pub fn after(cx: &mut Resolution, id: CharacterId, entry: &str) -> Step<()> {
    let Some(Found { entry, rules }) = cx.catalogue.get::<Ability>(entry) else { return Ok(()) };
    let held = Held { entry, ability: rules.while_on(), is_active: true };
    let mut parting = held.ability.uses.iter().filter(|usage| usage.when.contains(&Moment::Ended));
    parting.try_for_each(|usage| Taken::new(Power { held, usage }, id).run(cx, &usage.gains, id))
}

/// An attack has missed them, which wears out some effects.
pub fn count_miss(cx: &mut Resolution, id: CharacterId) -> Step<()> {
    for effect in &cx.character(id).effects {
        match cx.catalogue.get::<Ability>(&effect.entry).and_then(|found| found.while_on().misses) {
            Some(most) if effect.amount + 1 >= most => end(cx, id, &effect.entry)?,
            Some(_) => cx.begin_effect(id, effect.clone().with_amount(effect.amount + 1)),
            None => {}
        }
    }
    Ok(())
}
