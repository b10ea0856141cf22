//! Countermagick: a reaction that takes successes off a round of casting.

use super::casting::Casting;
use super::cost::REACTION;
use super::roll::{Roll, SUCCESSES};
use super::scores::{INTELLIGENCE, MANA};
use super::traits::{Forbid, Traits};
use super::{cost, scores};
use crate::catalogue::Entry;
use crate::encounter::{Amount, Choice, Habit, Question, Resolution, Step, Topic};
use crate::geometry::Feet;
use crate::ids::{CharacterId, icon};
use crate::state::Character;
use crate::text::{counted, titled};

pub const COUNTERING: Topic = Topic::new("counter", "Counter an enemy's spell");
const SIGHT: Feet = Feet(120);

/// Offers it to each enemy mage who sees the caster, nearest first. Gives the round's successes that are left.
pub fn offer(cx: &mut Resolution, id: CharacterId, casting: &Casting, mut successes: i32) -> Step<i32> {
    let caster = cx.character(id);
    for mage in if casting.alterations.is_hidden { Vec::new() } else { cx.around(&caster, SIGHT) } {
        let mage = cx.character(mage.id);
        let is_able =
            || cost::can_react(cx.catalogue, &mage) && !Traits::of(cx.catalogue, &mage).forbids(Forbid::Casting);
        let is_mage = || scores::schools(cx.catalogue).any(|school| mage.number(&school.id) > 0);
        if successes > 0
            && mage.opposes(&caster)
            && mage.habit(COUNTERING.id) != Habit::Never
            && is_mage()
            && is_able()
            && cx.perceives(&mage, &caster)
        {
            successes -= counter(cx, &mage, &caster, casting, successes)?.min(successes);
        }
    }
    Ok(successes)
}

/// Arcana tells them what the spell is. Each mana is a sure success.
fn counter(cx: &mut Resolution, mage: &Character, caster: &Character, casting: &Casting, successes: i32) -> Step<i32> {
    let arcana = Roll { is_secret: true, ..Roll::new(cx.catalogue, mage, &[INTELLIGENCE, "arcana"], &[]) };
    let is_known = arcana.successes(cx, &format!("{}, Arcana", mage.name()))? > 0;
    let mut schools: Vec<_> = scores::schools(cx.catalogue).filter(|school| mage.number(&school.id) > 0).collect();
    schools.sort_by_key(|school| -mage.number(&school.id));
    let roll = |school: &str| Roll::own(cx.catalogue, mage, &[INTELLIGENCE, school], &["cast"]);
    let choice = |school: &&Entry| Choice {
        amount: Some(Amount::new("Mana, for a success each", 0..=mage.pool(MANA), 0)),
        ..Choice::new(&school.id, format!("Counter with {}", school.name), school.icon.clone())
            .foreseeing(roll(&school.id).forecast(successes))
    };
    let choices = schools
        .iter()
        .map(choice)
        .chain([Choice::new("let-be", "Let it be", icon("open-palm")).saying("Keeps the reaction")])
        .collect();
    let what = if is_known {
        format!("{} ({})", casting.spell.title, titled(&casting.spell.school))
    } else {
        "a spell that you can't place".into()
    };
    let question = Question::to(mage.id, format!("{} is casting {what}", caster.name()), choices)
        .noted(format!("{} this round. The odds are before mana.", counted(successes, "success")));
    let rolls: Vec<_> = schools.iter().map(|school| (&school.id, roll(&school.id))).collect();
    let answer = cx.ask(question.optional(COUNTERING, &schools[0].id, "let-be"))?;
    let Some((_, roll)) = rolls.into_iter().find(|(school, _)| **school == answer.choice) else { return Ok(0) };
    let roll = roll.adjusted(&answer.adjust);
    cx.foresee(|| roll.forecast(successes))?;
    cx.drain(mage.id, REACTION, 1);
    let mana = cx.drain(mage.id, MANA, answer.amount.unwrap_or(0));
    Ok(roll
        .with("mana", "for mana", mana, SUCCESSES)
        .attempt(cx, &format!("{}, Countermagick", mage.name()), successes)?
        .successes)
}
