//! Skill checks: against a difficulty, against someone, or for a quantity.

use super::actions::{self, CONCENTRATED};
use super::called::Degree;
use super::deed::Plain;
use super::dt::Dt;
use super::grants::{self, Forbids};
use super::hero::{advance, craft};
use super::objection::Barred;
use super::skill::Skill;
use super::{condition, favor};
use crate::effects::Effect;
use crate::encounter::{Act, Aim, Amount, Choice, Field, Halt, Offer, Place, Question, Resolution, Step};
use crate::ids::icon;
use crate::log::Wording;
use crate::refusal::Refusal;
use crate::state::Character;
use crate::text::{self, listed};

/// With the skill and what it was for, the name of a pool that is 1 until the shift ends.
pub const FAILED: &str = "failed:";
const HYPNOTISM: &str = "hypnotism";

#[derive(Clone, Copy, Debug, PartialEq)]
enum Check {
    Difficulty,
    Opposed,
    Quantity,
}

fn offer(id: &str, label: &str) -> Offer {
    actions::concentrating(Offer::new(id, label, icon("d12"), Place::Sheet))
}

pub const CHECKS: [Plain; 3] = [
    Plain {
        verb: "check",
        applies: |_, _| true,
        offer: |_, _| {
            let offer = offer("check", "Check").asking(Field::text("purpose", "What for", ""));
            Offer { amount: Some(Amount::new("Difficulty", 1..=5, 1)), ..offer }
        },
        rule: |cx, roller, act| check(cx, roller, act, Check::Difficulty),
    },
    Plain {
        verb: "opposed-check",
        applies: |_, _| true,
        offer: |_, _| offer("opposed-check", "Opposed").aimed(Aim::Character),
        rule: |cx, roller, act| check(cx, roller, act, Check::Opposed),
    },
    Plain {
        verb: "quantity-check",
        applies: |_, _| true,
        offer: |_, _| offer("quantity-check", "Quantity"),
        rule: |cx, roller, act| check(cx, roller, act, Check::Quantity),
    },
];

/// A check takes no Action, since many are reactions. Concentrating on one in a fight takes both.
fn check(cx: &mut Resolution, roller: &Character, act: &Act, kind: Check) -> Step<()> {
    actions::check_free(cx, roller, Forbids::Rolls);
    let rival = if kind == Check::Opposed { Some(cx.target(act)?) } else { None };
    if rival.as_ref().is_some_and(|rival| rival.id == roller.id) {
        return Err(Refusal::invalid("Pick someone else to roll against.").into());
    }
    let id = act.with.as_deref().ok_or(Halt::Foreseen(None))?;
    let skill = cx.catalogue.get::<Skill>(id).ok_or(Refusal::NotFound("skill"))?;
    let (name, needed) = (&skill.entry.name, act.amount.unwrap_or(1));
    cx.require(!skill.restricted || roller.number(id) > 0, || Barred::Untrained(name));
    let purpose = Some(act.values.word("purpose"))
        .filter(|typed| !typed.is_empty())
        .map(|typed| text::name("What it is for", typed))
        .transpose()?;
    let is_reflex = skill.general.as_deref().unwrap_or(id).ends_with("-resistance");
    let attempt = format!("{FAILED}{id}:{}", purpose.as_deref().unwrap_or_default().to_lowercase());
    let counts = kind == Check::Difficulty && !is_reflex && roller.profile.hero && roller.encounter.is_none();
    cx.require(!counts || roller.pool(&attempt) == 0, || Barred::Failed(roller.name(), name));
    cx.require(id != HYPNOTISM || roller.encounter.is_none(), || Barred::NotInAFight);
    craft::check_tools(cx, roller, id);
    let mut dt = Dt::of(cx.catalogue, roller, id).adjusted(&act.adjust);
    dt.concentrated = act.has(CONCENTRATED);
    if dt.concentrated {
        actions::check_act(cx, roller, act);
        cx.require(!is_reflex, || Barred::Reflexive);
    }
    cx.proceed(act, || dt.forecast(needed))?;

    actions::pay(cx, roller.id, if dt.concentrated { 2 } else { 0 });
    let subjects: Vec<_> = [roller.id].into_iter().chain(rival.as_ref().map(|rival| rival.id)).collect();
    let title = format!("{} rolls {name}", roller.name());
    let terms = match &rival {
        Some(rival) => format!("against {}", rival.name()),
        None if kind == Check::Quantity => "for a quantity".into(),
        None => listed([format!("difficulty {needed}")].into_iter().chain(purpose)),
    };
    cx.open_card(&subjects, Wording::title(roller, &title).with_detail(terms))?;
    let rival = rival.filter(|rival| !grants::forbids(cx.catalogue, rival, Forbids::Rolls));
    let opposition =
        rival.map(|rival| oppose(cx, roller, &rival, id, &title).map(|chosen| (rival, chosen))).transpose()?;
    let rolled = dt.roll_openly(cx, roller, name)?;
    let needed = match &opposition {
        Some((rival, (label, dt))) => dt.roll_openly(cx, rival, label)?,
        None if kind == Check::Opposed => 0,
        None => needed,
    };
    let successes = favor::second_try(cx, roller, &dt, name, rolled, needed.max(1))?;
    let degree = Degree::of(cx.catalogue, roller, successes, needed);
    cx.tell(Wording::outcome(if kind == Check::Quantity {
        format!("A quantity of {successes}")
    } else {
        degree.name().into()
    }));
    if degree == Degree::Failure {
        cx.set_pool(roller.id, &attempt, counts.into());
        return Ok(());
    }
    advance::mark_used(cx, roller.id, &dt);
    match opposition.filter(|_| id == HYPNOTISM) {
        Some((subject, _)) => {
            let trance =
                condition::usual(cx.catalogue, if degree == Degree::Critical { "controlled" } else { "charmed" });
            condition::contract(cx, subject.id, Effect { source: Some(roller.id), ..trance })
        }
        None => Ok(()),
    }
}

/// The rival picks a skill to answer with. Against someone unseen, the GM picks it for them.
fn oppose<'a>(
    cx: &mut Resolution<'a>,
    roller: &Character,
    rival: &Character,
    same: &str,
    title: &str,
) -> Step<(&'a str, Dt)> {
    let catalogue = cx.catalogue;
    let known = catalogue
        .all::<Skill>()
        .filter(|skill| rival.number(&skill.entry.id) > 0 || (skill.entry.id == same && !skill.restricted));
    let choices = known.map(|skill| {
        Choice::new(&skill.entry.id, &skill.entry.name, icon("d12"))
            .foreseeing(Dt::of(catalogue, rival, &skill.entry.id).forecast(1))
    });
    let question = Question::to(rival.id, format!("{title} against {}", rival.name()), choices.collect())
        .noted("Which skill opposes it?");
    let character = question.character.filter(|_| cx.perceives(rival, roller));
    let suggested = question.choices.iter().map(|choice| choice.id.clone()).find(|id| id == same);
    let answer = cx.ask(Question { character, suggested, ..question.openly("to choose a skill") })?;
    let dt = Dt::of(catalogue, &cx.character(rival.id), &answer.choice).adjusted(&answer.adjust);
    cx.foresee(|| dt.forecast(1))?;
    Ok((catalogue.entry(&answer.choice).map_or("", |skill| &skill.name), dt))
}
