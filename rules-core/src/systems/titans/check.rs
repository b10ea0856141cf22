//! Skill checks: against a difficulty, against someone, or for a quantity.

use super::actions::{self, CONCENTRATED};
use super::condition::{self, Forbids};
use super::dt::Dt;
use super::objection::Barred;
use super::skill::Skill;
use crate::encounter::{Act, Choice, Halt, Objection, Question, Resolution, Step};
use crate::ids::icon;
use crate::log::Wording;
use crate::refusal::Refusal;
use crate::state::Character;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Check {
    Difficulty,
    Opposed,
    Quantity,
}

/// Equal successes are a partial success, two more a critical one, and none at all never succeed.
fn degree(successes: i32, needed: i32) -> &'static str {
    match successes - needed {
        _ if successes == 0 => "Failure",
        ..0 => "Failure",
        0 => "Partial success",
        1 => "Success",
        _ => "Critical success",
    }
}

/// A check takes no Action, since many are reactions. Concentrating on one in a fight takes both.
pub fn check(cx: &mut Resolution, roller: &Character, act: &Act, kind: Check) -> Step<()> {
    if let Some(condition) = condition::forbidding(cx.catalogue, roller, Forbids::Rolls) {
        cx.object(Objection::Prevented(roller.name(), condition));
    }
    let rival = if kind == Check::Opposed { Some(cx.target(act)?) } else { None };
    if rival.as_ref().is_some_and(|rival| rival.id == roller.id) {
        return Err(Refusal::invalid("Pick someone else to roll against.").into());
    }
    let id = act.with.as_deref().ok_or(Halt::Foreseen(None))?;
    let skill = cx.catalogue.get::<Skill>(id).ok_or(Refusal::NotFound("skill"))?;
    let (name, needed) = (&skill.entry.name, act.amount.unwrap_or(1));
    cx.require(!skill.restricted || roller.number(id) > 0, || Barred::Untrained(name));
    let mut dt = Dt::of(cx.catalogue, roller, id).adjusted(&act.adjust);
    dt.concentrated = act.has(CONCENTRATED);
    if dt.concentrated {
        actions::check(cx, roller, 2);
        cx.require(!skill.general.as_deref().unwrap_or(id).ends_with("-resistance"), || Barred::Reflexive);
    }
    cx.proceed(act, || dt.forecast(needed))?;

    actions::pay(cx, roller.id, if dt.concentrated { 2 } else { 0 });
    let subjects: Vec<_> = [roller.id].into_iter().chain(rival.as_ref().map(|rival| rival.id)).collect();
    let title = format!("{} rolls {name}", roller.name());
    let terms = match &rival {
        Some(rival) => format!("against {}", rival.name()),
        None if kind == Check::Quantity => "for a quantity".into(),
        None => format!("difficulty {needed}"),
    };
    cx.open_card(&subjects, Wording::title(roller, &title).with_detail(terms))?;
    let rival = rival.filter(|rival| condition::forbidding(cx.catalogue, rival, Forbids::Rolls).is_none());
    let opposition =
        rival.map(|rival| oppose(cx, roller, &rival, id, &title).map(|chosen| (rival, chosen))).transpose()?;
    let successes = dt.roll_openly(cx, roller, name)?;
    let needed = match opposition {
        Some((rival, (label, dt))) => dt.roll_openly(cx, &rival, label)?,
        None if kind == Check::Opposed => 0,
        None => needed,
    };
    cx.tell(Wording::outcome(if kind == Check::Quantity {
        format!("A quantity of {successes}")
    } else {
        degree(successes, needed).into()
    }));
    Ok(())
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
