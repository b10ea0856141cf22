//! Favor of the Gods, after a roll and after a death. What it buys before a roll is among that roll's boosts.

use super::condition::{self, DEAD};
use super::dt::Dt;
use super::habit;
use super::harm::TRAUMA;
use crate::effects::Effect;
use crate::encounter::{Choice, Question, Resolution, Step};
use crate::ids::{CharacterId, icon};
use crate::log::Wording;
use crate::state::Character;
use crate::text::counted;

pub const FAVOR: &str = "favor";
pub const MOST_FAVOR: i32 = 3;
/// 1 once they have said no in this round of a fight, so that they aren't asked again in it.
pub const DECLINED: &str = "favor-declined";
const RETURNED: &str = "returned";

/// Asks each who has failed, and has Favor, whether to spend it on rolling again.
pub fn plead(cx: &mut Resolution, failed: &[(CharacterId, &Dt)], needed: i32) -> Step<Vec<bool>> {
    let can_plead = |(id, dt): &&(CharacterId, &Dt)| {
        let roller = cx.character(*id);
        roller.pool(FAVOR) > 0 && roller.pool(DECLINED) == 0 && dt.chance(needed) > 0.0
    };
    let question = |(id, dt): &(CharacterId, &Dt)| {
        let choices = vec![
            Choice::new("reroll", "Call on the gods", icon("prayer")).saying(dt.forecast(needed).summary),
            Choice::new("keep", "Keep the failure", icon("open-palm")).saying("Keep the Favor"),
        ];
        let (roller, short) = (cx.character(*id), counted(needed.max(1), "success"));
        let note =
            format!("{}'s {} fell short of {short} · {} Favor left", roller.name(), dt.name(), roller.pool(FAVOR));
        let question = Question::to(*id, "Spend Favor to roll again?", choices)
            .noted(note)
            .suggesting("keep")
            .openly("to pray, or not");
        question.optional(habit::PRAYING, "reroll", "keep")
    };
    let questions: Vec<_> = failed.iter().filter(can_plead).map(question).collect();
    let answers = cx.ask_all(&questions)?;
    let mut granted = Vec::new();
    for (id, _) in failed {
        let answer =
            questions.iter().position(|asked| asked.character == Some(*id)).map(|index| &answers[index].choice);
        if answer.is_some_and(|choice| choice == "keep") && cx.character(*id).encounter.is_some() {
            cx.set_pool(*id, DECLINED, 1);
        }
        granted.push(answer.is_some_and(|choice| choice == "reroll") && cx.drain(*id, FAVOR, 1) == 1);
    }
    Ok(granted)
}

/// What was spent on the first roll counts for this one too.
pub fn reroll(cx: &mut Resolution, roller: &Character, dt: &Dt, label: &str) -> Step<i32> {
    let rolled = dt.throw_aside(cx, &format!("{label}, by the gods' favor"))?;
    cx.tell_roll(roller, &rolled.report);
    Ok(rolled.successes)
}

/// Gives the successes of a roll that may have fallen short, after any second try.
pub fn second_try(
    cx: &mut Resolution,
    roller: &Character,
    dt: &Dt,
    label: &str,
    rolled: i32,
    needed: i32,
) -> Step<i32> {
    if rolled < needed && plead(cx, &[(roller.id, dt)], needed)?[0] {
        reroll(cx, roller, dt, label)
    } else {
        Ok(rolled)
    }
}

/// Once in a life, a point of Favor turns a death into a swoon that lasts until the danger is past.
pub fn second_life(cx: &mut Resolution, id: CharacterId) -> Step<()> {
    let hero = cx.character(id);
    if hero.pool(FAVOR) == 0 || hero.pool(RETURNED) > 0 {
        return Ok(());
    }
    let choices = vec![
        Choice::new("return", "Call on the gods", icon("angel-wings"))
            .saying("Wake with 1 Trauma once the danger is past"),
        Choice::new("die", "Go with Charon", icon("death-skull")),
    ];
    let question =
        Question::to(id, format!("{} is slain", hero.name()), choices).noted("The gods grant this only once");
    let is_wanted = cx.ask(question.optional(habit::RETURNING, "return", "die"))?.choice == "return";
    if is_wanted && cx.character(id).has(DEAD) && cx.drain(id, FAVOR, 1) == 1 {
        cx.set_pool(id, RETURNED, 1);
        cx.set_pool(id, TRAUMA, 1);
        cx.end_effect(id, DEAD);
        if hero.encounter.is_some() {
            condition::afflict(cx, id, Effect::new("favored"));
        }
        cx.tell(Wording::outcome(format!("The gods are not done with {}", hero.name())));
    }
    Ok(())
}
