//! Rolling dice again.

use super::cost;
use super::roll::{Roll, Rolled};
use super::traits::{Knack, Traits};
use crate::dice::Mark as DieMark;
use crate::encounter::{Choice, Question, Resolution, Step, Topic};
use crate::ids::icon;

pub const REROLLING: Topic = Topic::new("luck", "Use my luck on a roll that falls short");
const HALFLING: &str = "halfling-luck";
const LUCKY: &str = "lucky";

/// The dice that aren't successes.
pub fn failures(rolled: &Rolled) -> i32 {
    rolled.dice.iter().filter(|die| matches!(die.mark, DieMark::Fault | DieMark::Miss)).count() as i32
}

/// Rolls so many again, 1s first and then misses, and tells of it.
pub fn reroll(cx: &mut Resolution, roll: &Roll, label: &str, rolled: Rolled, count: i32) -> Step<Rolled> {
    let mut dice = rolled.dice;
    let mut worst: Vec<_> = (0..dice.len()).filter(|index| dice[*index].mark != DieMark::Dropped).collect();
    worst.sort_by_key(|index| dice[*index].face);
    for index in worst.into_iter().take(count.max(0) as usize) {
        dice[index] = dice[index].dropped();
        dice.push(roll.die(cx)?);
    }
    let rolled = roll.count(dice);
    roll.tell(cx, &format!("{label}, again"), &rolled);
    Ok(rolled)
}

/// A halfling can roll a botch over, and the Lucky some dice of any roll that falls short. Each is once between long rests.
pub fn offer(cx: &mut Resolution, roll: &Roll, label: &str, rolled: Rolled, needed: i32) -> Step<Rolled> {
    let roller = cx.character(roll.roller);
    let traits = Traits::of(cx.catalogue, &roller);
    let lucky = traits.rank(Knack::Lucky).min(failures(&rolled)) * i32::from(rolled.successes < needed.max(1));
    let whole = roll.dice() * i32::from(rolled.is_botched && traits.has(Knack::HalflingLuck));
    let ways: Vec<_> = [(HALFLING, whole), (LUCKY, lucky)]
        .into_iter()
        .filter(|(id, dice)| *dice > 0 && roller.pool(&cost::today(id)) == 0)
        .collect();
    let Some((first, _)) = ways.first() else { return Ok(rolled) };
    let choice = |(id, dice): &(&str, i32)| {
        Choice::new(id, cx.catalogue.name(id), icon("clover")).saying(format!("Roll {dice} again, and keep them"))
    };
    let choices = ways.iter().map(choice).chain([Choice::new("keep", "Let it stand", icon("check-mark"))]).collect();
    let answer = cx.ask(
        Question::to(roller.id, format!("{label}: {}", rolled.degree(needed)), choices)
            .optional(REROLLING, first, "keep"),
    )?;
    let Some((id, dice)) = ways.iter().find(|(id, _)| answer.choice == *id) else { return Ok(rolled) };
    cx.set_pool(roller.id, &cost::today(id), 1);
    reroll(cx, roll, label, rolled, *dice)
}
