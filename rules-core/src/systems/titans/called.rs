//! Rolls against a difficulty, by one character or by many at once.

use super::dt::Dt;
use super::grants::{self, Quirk};
use super::hero::advance;
use super::{favor, habit};
use crate::catalogue::Catalogue;
use crate::encounter::{Answer, Choice, Question, Resolution, Step};
use crate::ids::{CharacterId, icon};
use crate::state::Character;

/// Equal successes are a partial success, two more a critical one, and none at all never succeed.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub enum Degree {
    Failure,
    Partial,
    Success,
    Critical,
}

impl Degree {
    pub fn of(catalogue: &Catalogue, roller: &Character, successes: i32, needed: i32) -> Self {
        match successes - needed {
            _ if successes == 0 => Self::Failure,
            ..0 => Self::Failure,
            0 if grants::has(catalogue, roller, Quirk::Unfortunate) => Self::Failure,
            0 => Self::Partial,
            1 => Self::Success,
            _ => Self::Critical,
        }
    }

    pub fn name(self) -> &'static str {
        ["Failure", "Partial success", "Success", "Critical success"][self as usize]
    }
}

/// Asks each roller to roll, all at once, which lets them change the modifiers or spend Favor.
pub fn confirm(
    cx: &mut Resolution,
    rolls: Vec<(CharacterId, Dt)>,
    title: &str,
    needed: i32,
) -> Step<Vec<(CharacterId, Dt)>> {
    let question = |(roller, dt): &(CharacterId, Dt)| {
        let roll = Choice::new("roll", "Roll", icon("d12")).foreseeing(dt.forecast(needed));
        Question::to(*roller, title, vec![roll]).noted(cx.character(*roller).name()).openly("to roll").optional(
            habit::ROLLING,
            "roll",
            "roll",
        )
    };
    let answers = cx.ask_all(&rolls.iter().map(question).collect::<Vec<_>>())?;
    let adjusted = |((roller, dt), answer): ((CharacterId, Dt), Answer)| {
        let dt = dt.adjusted(&answer.adjust);
        cx.foresee(|| dt.forecast(needed)).map(|()| (roller, dt))
    };
    rolls.into_iter().zip(answers).map(adjusted).collect()
}

/// A roll that the rules call for. If the campaign says so, it first waits for its roller.
pub fn for_one(cx: &mut Resolution, roller: CharacterId, dt: Dt, title: &str, needed: i32) -> Step<Dt> {
    if cx.state().settings.confirm_rolls {
        Ok(confirm(cx, vec![(roller, dt)], title, needed)?.remove(0).1)
    } else {
        Ok(dt)
    }
}

/// Rolls for each, then offers Favor to those who fell short. Gives each one's successes.
pub fn attempt_all(cx: &mut Resolution, rolls: &[(CharacterId, Dt)], label: &str, needed: i32) -> Step<Vec<i32>> {
    let label = |cx: &mut Resolution, roller: &Character| match rolls.len() {
        1 => label.to_owned(),
        _ => {
            cx.about(&[]);
            format!("{}, {label}", roller.name())
        }
    };
    let mut results = Vec::new();
    for (id, dt) in rolls {
        let roller = cx.character(*id);
        let label = label(cx, &roller);
        results.push(dt.roll_openly(cx, &roller, &label)?);
    }
    let short: Vec<_> = (0..rolls.len()).filter(|index| results[*index] < needed.max(1)).collect();
    let pleas: Vec<_> = short.iter().map(|index| (rolls[*index].0, &rolls[*index].1)).collect();
    for (index, is_granted) in short.into_iter().zip(favor::plead(cx, &pleas, needed)?) {
        if is_granted {
            let roller = cx.character(rolls[index].0);
            let label = label(cx, &roller);
            results[index] = favor::reroll(cx, &roller, &rolls[index].1, &label)?;
        }
    }
    for ((id, dt), _) in rolls.iter().zip(&results).filter(|(_, successes)| **successes >= needed.max(1)) {
        advance::mark_used(cx, *id, dt);
    }
    Ok(results)
}

pub fn attempt(cx: &mut Resolution, roller: CharacterId, dt: Dt, label: &str, needed: i32) -> Step<i32> {
    Ok(attempt_all(cx, &[(roller, dt)], label, needed)?[0])
}

/// Each rolls a skill that the rules call for. Gives each one's successes.
pub fn roll_all(cx: &mut Resolution, ids: &[CharacterId], skill: &str, needed: i32, why: &str) -> Step<Vec<i32>> {
    let name = cx.catalogue.name(skill);
    let mut rolls: Vec<_> = ids.iter().map(|id| (*id, Dt::of(cx.catalogue, &cx.character(*id), skill))).collect();
    if cx.state().settings.confirm_rolls {
        rolls = confirm(cx, rolls, &format!("{name}, {why}"), needed)?;
    }
    attempt_all(cx, &rolls, name, needed)
}

/// Rolls a skill against a condition or a shove. A tie succeeds.
pub fn resist(cx: &mut Resolution, id: CharacterId, skill: &str, difficulty: i32, why: &str) -> Step<bool> {
    Ok(roll_all(cx, &[id], skill, difficulty, why)?[0] >= difficulty.max(1))
}

pub fn test(cx: &mut Resolution, id: CharacterId, skill: &str, difficulty: i32, why: &str) -> Step<(Degree, i32)> {
    let successes = roll_all(cx, &[id], skill, difficulty, why)?[0];
    Ok((Degree::of(cx.catalogue, &cx.character(id), successes, difficulty), successes))
}

/// Whichever of some skills is likeliest to succeed.
pub fn likeliest<'a>(catalogue: &Catalogue, character: &Character, skills: &[&'a str]) -> &'a str {
    let chance = |skill: &str| Dt::of(catalogue, character, skill).chance(1);
    skills.iter().rev().copied().max_by(|a, b| chance(a).total_cmp(&chance(b))).unwrap_or_default()
}
