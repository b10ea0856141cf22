//! Declaring a spell: its level, its aim, and the Actions of preparing it.

use super::casting::Casting;
use super::keep::{self, PREPARING};
use super::spell::{Aimed, Level, Spell, SpellKind};
use crate::catalogue::{Catalogue, Found};
use crate::effects::Effect;
use crate::encounter::{Act, Field, Forecast, Input, Named, Objection, Offer, Place, Resolution, Step};
use crate::geometry::Feet;
use crate::state::Character;
use crate::systems::titans::actions::{self, CONCENTRATED, STRIDE};
use crate::systems::titans::dt::Dt;
use crate::systems::titans::grants::{self, Forbids};
use crate::systems::titans::objection::Barred;
use crate::systems::titans::time::clock::{self, Upkeep};
use crate::systems::titans::time::span::{self, ACTION, MINUTE};
use crate::systems::titans::traits::{self, Trait};
use crate::systems::titans::{body, wait};
use crate::text::{counted, listed};

const LEVEL: &str = "level";
const HURRY: &str = "hurry";
/// With a ritual's id, the pool that holds the minute from which it can be tried again.
pub const SPOILED: &str = "ritual:";

/// The aim of a spell, and whatever else it asks for.
pub fn aimed(offer: Offer, spell: Found<Spell>) -> Offer {
    let speaks = spell.levels.iter().any(Level::speaks);
    let mut offer = Offer { hostile: spell.kind == SpellKind::Projectile, ..offer.aimed(spell.aim.aim()) };
    offer.fields.extend(speaks.then(|| Field::text("words", "What is said or sensed", "")));
    offer.fields.extend(
        (spell.aim == Aimed::CharacterAndPoint)
            .then(|| Field::new("who", "Who, if not the caster", Input::Character).optional()),
    );
    offer.within = spell.levels[0].range.filter(|_| spell.aim == Aimed::Character);
    offer
}

pub fn offer(id: &str, spell: Found<Spell>, catalogue: &Catalogue, caster: &Character) -> Offer {
    let prepared = caster.effect(PREPARING).filter(|effect| effect.part.as_ref() == Some(&spell.entry.id));
    let mut levels: Vec<_> =
        spell.levels.iter().zip(1..).map(|(level, number)| (number, format!("{number} · {}", level.says))).collect();
    levels.sort_by_key(|(number, _)| prepared.is_some_and(|effect| effect.harm != *number));
    let levels = levels.into_iter().map(|(number, label): (i32, _)| Named::new(&number.to_string(), label));
    let place = if prepared.is_some() { Place::Bar } else { Place::Menu };
    let offer = Offer::new(id, &spell.entry.name, spell.entry.icon.clone(), place).asking(Field::choice(
        LEVEL,
        "Cast level",
        levels,
    ));
    let offer = offer.noted(Dt::of(catalogue, caster, &spell.entry.id).formula()).under("Spells");
    let is_hurried = spell.kind != SpellKind::Ritual && caster.encounter.is_some();
    let offer = if is_hurried {
        offer.asking(Field::number(HURRY, "Preparation skipped, at −1 an Action", 0..=4, 0))
    } else {
        offer
    };
    aimed(if spell.kind == SpellKind::Ritual { offer } else { actions::concentrating(offer) }, spell)
}

/// What keeps their expression, or the thing that they cast by, from working.
pub fn hindrance(catalogue: &Catalogue, caster: &Character) -> Option<&'static str> {
    let lacks = |(found, _): (Found<Trait>, _)| found.item.as_ref().is_some_and(|item| caster.count(item) == 0);
    match () {
        _ if caster.feature("conjuring").is_some() && body::arms(catalogue, caster) == 0 => Some("a sound arm"),
        _ if caster.feature("incantations").is_some() && grants::forbids(catalogue, caster, Forbids::Speech) => {
            Some("their voice")
        }
        _ => traits::of(catalogue, caster).any(lacks).then_some("their talisman"),
    }
}

pub fn cast(cx: &mut Resolution, caster: &Character, act: &Act, spell: Found<Spell>) -> Step<()> {
    let (id, level) = (&spell.entry.id, act.values.word(LEVEL).parse().unwrap_or(1));
    let (hurry, cost) = (act.values.number(HURRY).min(level - 1), actions::cost(act));
    let done = caster
        .effect(PREPARING)
        .filter(|effect| effect.part.as_ref() == Some(id) && effect.harm == level)
        .map_or(0, |effect| effect.amount);
    let trance = spell.level(level).trance;
    let to_prepare = if caster.encounter.is_some() {
        (trance.map_or(level - 1 - hurry, |trance| trance.0 / ACTION - 1) - done).max(0)
    } else {
        0
    };
    actions::check(cx, caster, if to_prepare > 0 { 1 } else { cost });
    if act.has(CONCENTRATED) || spell.kind == SpellKind::Ritual {
        actions::check_free(cx, caster, Forbids::Concentration);
    }
    hindrance(cx.catalogue, caster).into_iter().for_each(|need| cx.object(Barred::CantExpress(caster.name(), need)));
    cx.require(caster.pool(&format!("{SPOILED}{id}")) <= span::elapsed(cx.state(), MINUTE), || Barred::Spoiled);
    cx.require(spell.kind != SpellKind::Projectile || caster.encounter.is_some(), || Objection::NoFight(caster.name()));
    let casting = Casting::declare(cx, caster, act, spell, level)?;
    let mut dt = casting.dt(cx)?.modified(HURRY, "quick casting", -hurry).adjusted(&act.adjust);
    dt.concentrated |= act.has(CONCENTRATED);
    cx.require(dt.is_possible(), || Barred::Hopeless(dt.formula()));
    let (usable, area) = (actions::usable(cx, caster), casting.placed(cx)?.map(|placed| placed.shape));
    let backlash = casting.backlash(cx);
    let is_ready = caster.encounter.is_none() || to_prepare == 0 || usable >= to_prepare + cost;
    cx.proceed(act, || {
        let forecast = Forecast { area, ..dt.forecast(level) };
        let time = if caster.encounter.is_some() {
            counted(to_prepare + cost, "Action")
        } else {
            trance.map(|trance| trance.to_string()).unwrap_or_default()
        };
        Forecast {
            summary: listed([forecast.summary.clone(), time, format!("{backlash} Trauma if it fails")]),
            ..forecast
        }
    })?;

    let spent = if is_ready { to_prepare + cost } else { usable.min(to_prepare) };
    keep::discontinue(cx, caster.id);
    actions::pay(cx, caster.id, spent);
    // A caster can take a step with each Action of preparing.
    cx.set_pool(
        caster.id,
        STRIDE,
        if cx.state().has_turn(caster) { cx.grid(caster).pace(Feet(5)) * spent.min(to_prepare) } else { 0 },
    );
    if !is_ready {
        cx.begin_effect(caster.id, Effect { harm: level, ..Effect::new(PREPARING).on(id).with_amount(done + spent) });
        cx.note(caster.id, format!("{} prepares {}", caster.name(), spell.entry.name));
        return Ok(());
    }
    // The table's clock runs through a hero's trance, unless others are in the middle of a fight.
    let trance = trance.filter(|_| caster.profile.hero && cx.state().encounters.is_empty());
    if let Some(trance) = trance {
        cx.note(caster.id, format!("{} is in a trance for {trance}", caster.name()));
        let others = cx.state().characters.keys().copied().filter(|id| *id != caster.id).collect();
        cx.unattended = true;
        clock::run(cx, trance.0, &Upkeep { resting: Some(others), ..Upkeep::default() })?;
        cx.unattended = false;
    }
    let was_held_up = wait::forestall(cx, caster.id, "cast a spell")? || trance.is_some();
    if was_held_up && actions::can_act(cx, caster) && !actions::can_act(cx, &cx.character(caster.id)) {
        cx.note(caster.id, format!("{}'s spell is cut short", caster.name()));
        return Ok(());
    }
    casting.resolve(cx, Some(dt))
}
