//! What spells, items and hazards do to someone, as data.

use schemars::JsonSchema;
use serde::Deserialize;

use super::condition::{self, Condition, DEAD, Nature};
use super::harm::{self, TRAUMA};
use super::magic::works::{self, Work};
use super::time::span::Span;
use super::{body, called};
use crate::catalogue::Found;
use crate::dice::under;
use crate::effects::Effect;
use crate::encounter::{Resolution, Step};
use crate::geometry::{Feet, Point};
use crate::ids::{CharacterId, Key};
use crate::log::Wording;
use crate::state::Character;

#[derive(Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(tag = "do", rename_all = "kebab-case", deny_unknown_fields)]
pub enum Outcome {
    /// Armour does not stop it.
    Trauma {
        amount: i32,
        element: Option<Key>,
    },
    /// From a spell that lasts, it ends with the spell unless it `stays`.
    Condition {
        id: Key,
        amount: Option<i32>,
        harm: Option<i32>,
        lasts: Option<Span>,
        #[serde(default)]
        stays: bool,
    },
    Resist {
        skill: Key,
        difficulty: i32,
        failed: Vec<Outcome>,
    },
    /// With no `amount` and no `die`, all Trauma.
    Heal {
        amount: Option<i32>,
        die: Option<i32>,
        #[serde(default, rename = "self")]
        own: bool,
    },
    /// Conditions are named by id, or as `mental`, `physical` or `all`.
    Cure {
        conditions: Vec<Key>,
        after: Option<Span>,
        #[serde(default)]
        one: bool,
    },
    /// Raises the incapacitated, to this much Trauma, or else to this many hundredths of it.
    Restore {
        amount: Option<i32>,
        hundredths: Option<i32>,
    },
    /// A d12 times this many feet.
    Throw {
        feet: i32,
    },
    Give {
        item: Key,
        quantity: i32,
    },
    /// The rest need a caster.
    #[serde(untagged)]
    Work(Work),
}

/// Where some outcomes come from.
#[derive(Clone, Default)]
pub struct Cause<'a> {
    pub by: Option<CharacterId>,
    /// What every effect that it begins starts from: its spell, and how long that lasts.
    pub bond: Effect,
    pub at: Option<Point>,
    pub words: &'a str,
    /// It is a spell being continued, not cast.
    pub is_repeat: bool,
}

impl Cause<'_> {
    pub fn by(character: CharacterId) -> Self {
        Self { by: Some(character), ..Self::default() }
    }

    pub fn effect(&self, entry: &str) -> Effect {
        Effect { entry: entry.into(), ..self.bond.clone() }
    }
}

/// Each outcome in turn, to all of them. Where they roll, they roll at once.
pub fn befall(cx: &mut Resolution, cause: &Cause, ids: &[CharacterId], outcomes: &[Outcome]) -> Step<()> {
    for outcome in outcomes {
        match outcome {
            Outcome::Resist { skill, difficulty, failed } => {
                let living: Vec<_> = ids.iter().copied().filter(|id| !cx.character(*id).has(DEAD)).collect();
                cx.about(&living);
                let rolled = called::roll_all(cx, &living, skill, *difficulty, &format!("difficulty {difficulty}"))?;
                for (id, successes) in living.into_iter().zip(rolled) {
                    cx.about(&[id]);
                    match successes >= *difficulty {
                        true => cx.tell(Wording::outcome(format!("{} holds out", cx.character(id).name()))),
                        false if failed.is_empty() => {
                            cx.tell(Wording::outcome(format!("{} gives in", cx.character(id).name())))
                        }
                        false => befall(cx, cause, &[id], failed)?,
                    }
                }
            }
            Outcome::Work(work) => cause.by.map_or(Ok(()), |caster| works::work(cx, cause, caster, ids, work))?,
            _ => ids.iter().try_for_each(|id| {
                let one = cx.character(*id);
                befall_one(cx, cause, &one, outcome)
            })?,
        }
    }
    Ok(())
}

fn befall_one(cx: &mut Resolution, cause: &Cause, one: &Character, outcome: &Outcome) -> Step<()> {
    cx.about(&[one.id]);
    match outcome {
        Outcome::Trauma { amount, element } => harm::hurt(cx, one.id, *amount, "", element.as_deref())?,
        Outcome::Condition { id, amount, harm, lasts, stays } => {
            let usual = condition::usual(cx.catalogue, id);
            let is_lasting = cause.bond.cause.is_some() && !stays && lasts.is_none();
            let effect = if is_lasting {
                cause.effect(id)
            } else {
                Effect { left: lasts.map(|lasts| lasts.0), ..usual.clone() }
            };
            let (amount, harm) = (amount.unwrap_or(usual.amount), harm.unwrap_or(0));
            condition::contract(cx, one.id, Effect { amount, harm, ..effect })?;
        }
        Outcome::Heal { amount, die, own } => {
            let rolled = die.map(|sides| cx.die(sides)).transpose()?;
            let patient = cause.by.filter(|_| *own).unwrap_or(one.id);
            harm::heal(cx, patient, amount.or(rolled).unwrap_or(i32::MAX));
        }
        Outcome::Cure { conditions, after, one: only_one } => cure(cx, cause, one, conditions, *after, *only_one)?,
        Outcome::Restore { amount, hundredths } => {
            let share = body::trauma(cx.catalogue, one) * hundredths.unwrap_or(100);
            let wanted = amount.unwrap_or((share + 99) / 100);
            harm::heal(cx, one.id, (wanted - one.pool(TRAUMA)).max(0));
        }
        Outcome::Throw { feet } => {
            let (at, distance) = (cx.token(one)?.at, Feet(cx.die(under::SIDES)? * feet));
            let from = cause.by.and_then(|by| cx.token(&cx.character(by)).ok()).map_or(at, |token| token.at);
            let thrown = cx.shove(one, from, distance)?;
            cx.tell(Wording::outcome(format!("{} is thrown {thrown}", one.name())));
        }
        Outcome::Give { item, quantity } => {
            cx.add_items(one.id, item, *quantity);
            cx.tell(Wording::outcome(format!("{} gains {quantity} × {}", one.name(), cx.catalogue.name(item))));
        }
        Outcome::Resist { .. } | Outcome::Work(_) => {}
    }
    Ok(())
}

fn cure(
    cx: &mut Resolution,
    cause: &Cause,
    patient: &Character,
    named: &[Key],
    after: Option<Span>,
    only_one: bool,
) -> Step<()> {
    let is_named = |condition: &Found<Condition>| {
        named.iter().any(|name| match (&**name, condition.nature) {
            ("mental", nature) => nature == Nature::Mental,
            ("physical", nature) => nature == Nature::Physical,
            ("all", nature) => nature != Nature::Other,
            (id, _) => condition.entry.id == id,
        })
    };
    let all = condition::on(cx.catalogue, patient).filter(|(condition, _)| is_named(condition));
    let mut cured: Vec<_> = all.map(|(_, effect)| effect.clone()).collect();
    if only_one {
        let labels = cured.iter().map(|effect| condition::label(cx.catalogue, effect)).collect();
        cured = cx
            .pick(cause.by.unwrap_or(patient.id), "Which is cured?", labels)?
            .map(|index| cured.swap_remove(index))
            .into_iter()
            .collect();
    }
    for effect in cured {
        let label = condition::label(cx.catalogue, &effect);
        match after.filter(|after| after.0 > 0) {
            Some(after) if cx.character(patient.id).effects.contains(&effect) => {
                cx.begin_effect(
                    patient.id,
                    effect.clone().lasting(effect.left.map_or(after.0, |left| left.min(after.0))),
                );
                cx.tell(Wording::outcome(format!("{} will be cured in {after}: {label}", patient.name())));
            }
            Some(_) => {}
            None => {
                cx.remove_effect(patient.id, &effect);
                cx.tell(Wording::outcome(format!("{} is cured: {label}", patient.name())));
            }
        }
    }
    Ok(())
}
