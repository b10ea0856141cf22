//! Checks: instant, prolonged and contested.

use std::sync::Arc;

use super::roll::{CRITICAL_MARGIN, DICE, DIFFICULTY, Roll, Rolled};
use super::scores;
use super::scores::{ABILITIES, AGILITY, INTELLIGENCE, Score};
use super::traits::{Forbid, Traits};
use crate::catalogue::Catalogue;
use crate::effects::Modifiers;
use crate::encounter::{
    Act, Amount, Choice, Field, Forecast, Form, Halt, Input, Offer, Place, Question, Resolution, Step, Topic, Values,
    tell,
};
use crate::ids::icon;
use crate::log::{Audience, Wording};
use crate::refusal::Refusal;
use crate::state::Character;

pub const ROLLING: Topic = Topic::new("roll", "Roll at once when a roll is called for");
pub const PUSHING: Topic = Topic::new("push-on", "Push on after a prolonged roll has succeeded");
const PROLONGED: &str = "prolonged";
/// What a roll can be about, for the bonuses that only count then.
const MATTERS: [&str; 7] = ["poison", "fear", "against-charm", "against-illusion", "stonework", "trap", "footing"];

/// A skill with its usual ability unless another is named, or an ability alone.
fn scores<'a>(catalogue: &'a Catalogue, id: &str, ability: &'a str) -> Result<Vec<&'a str>, Refusal> {
    let found = catalogue
        .get::<Score>(id)
        .filter(|found| found.ability.is_some() || ABILITIES.contains(&id))
        .ok_or(Refusal::NotFound("skill"))?;
    let ability = Some(ability).filter(|named| !named.is_empty() && *named != id).or(found.rules.ability.as_deref());
    Ok(ability.into_iter().chain([&*found.entry.id]).collect())
}

pub fn usual(catalogue: &Catalogue, roller: &Character, id: &str) -> Option<Roll> {
    Some(Roll::new(catalogue, roller, &scores(catalogue, id, "").ok()?, &["check"]))
}

fn ability_field() -> Field {
    Field::among("ability", "With another ability", &ABILITIES).optional()
}

fn matter_field() -> Field {
    Field::among("matter", "It is about", &MATTERS).optional()
}

pub fn offer() -> Offer {
    let offer = Offer::new("check", "Roll", icon("d10"), Place::Sheet).with_option(PROLONGED, "Prolonged");
    Offer {
        amount: Some(Amount::new("Successes needed", 1..=30, 1)),
        ..offer.asking(ability_field()).asking(matter_field())
    }
}

pub fn attempt(cx: &mut Resolution, traits: &Traits, roller: &Character, act: &Act) -> Step<()> {
    traits.check(cx, roller, Forbid::Everything);
    let (id, needed) = (act.with.as_ref().ok_or(Halt::Foreseen(None))?, act.amount.unwrap_or(1));
    let scores = scores(cx.catalogue, id, act.values.word("ability"))?;
    if scores.iter().any(|score| [AGILITY, INTELLIGENCE].contains(score) || scores::is_social(score))
        && scores.len() > 1
    {
        traits.check(cx, roller, Forbid::Finesse);
    }
    let roll = Roll::own(cx.catalogue, roller, &scores, &["check", act.values.word("matter")]).adjusted(&act.adjust);
    cx.proceed(act, || roll.forecast(if act.has(PROLONGED) { 1 } else { needed }))?;

    let name = cx.catalogue.name(id);
    cx.open_card(&[roller.id], Wording::title(roller, format!("{} rolls {name}", roller.name())))?;
    let degree = match act.has(PROLONGED) {
        true => prolong(cx, &roll, name, needed, roller.number(id))?,
        false => roll.attempt(cx, name, needed)?.degree(needed),
    };
    tell::outcome(cx, &[roller.id], degree.into());
    Ok(())
}

/// A round for each rank at most, and every one needs a success. Once there are enough, they can risk going on.
fn prolong(cx: &mut Resolution, roll: &Roll, label: &str, needed: i32, rank: i32) -> Step<&'static str> {
    let mut total = 0;
    for round in 1..=rank.max(1) {
        let rolled = roll.attempt(cx, &format!("{label}, round {round}"), 1)?;
        if rolled.successes == 0 {
            return Ok(rolled.degree(1));
        }
        total += rolled.successes;
        if total >= needed && total < needed + CRITICAL_MARGIN && round < rank && !roll.is_unfelt {
            let choices = vec![
                Choice::new("stop", "That will do", icon("check-mark")),
                Choice::new("push-on", "Push on", icon("d10")).foreseeing(Forecast {
                    adjustable: Vec::new(),
                    boosts: Vec::new(),
                    modifiers: Modifiers::default(),
                    ..roll.forecast(1)
                }),
            ];
            let question = Question::to(roll.roller, format!("{total} of {needed} successes"), choices)
                .noted("A round with no success loses it all");
            if cx.ask(question.optional(PUSHING, "push-on", "stop").openly("to decide"))?.choice == "stop" {
                break;
            }
        } else if total >= needed {
            break;
        }
    }
    Ok(Rolled { successes: total, ..Rolled::default() }.degree(needed))
}

pub fn form() -> Form {
    Form {
        id: "roll",
        label: "Ask for a roll",
        icon: icon("d10"),
        note: "A prolonged contest is a race to the successes needed. A secret roll is made for them, and only you see it.",
        fields: vec![
            Field::new("who", "Who", Input::Characters),
            Field::entry("skill", "Skill or ability", &["skill", "attribute"]),
            ability_field(),
            Field::number("needed", "Successes needed", 1..=30, 1),
            Field::number(DICE, "Dice, more or fewer", -10..=10, 0),
            Field::number(DIFFICULTY, "Difficulty, up or down", -6..=2, 0),
            matter_field(),
            Field::new("opponent", "Or against", Input::Character).optional(),
            Field::entry("opposing", "Who rolls", &["skill", "attribute"]).optional(),
            Field::flag(PROLONGED, "Prolonged", false),
            Field::flag("secret", "In secret", false),
        ],
    }
}

pub fn ask_for(cx: &mut Resolution, values: &Values) -> Step<()> {
    let (rollers, opponent) = (cx.characters_in(values, "who")?, cx.characters_in(values, "opponent")?.pop());
    if rollers.iter().any(|roller| Some(roller) == opponent.as_ref()) {
        return Err(Refusal::invalid("No one can be their own opponent.").into());
    }
    let (skill, needed, catalogue) = (values.word("skill"), values.number("needed"), cx.catalogue);
    let (own, name, tags) =
        (scores(catalogue, skill, values.word("ability"))?, catalogue.name(skill), ["check", values.word("matter")]);
    let theirs =
        if values.word("opposing").is_empty() { own.clone() } else { scores(catalogue, values.word("opposing"), "")? };
    let build = |roller: &Arc<Character>| {
        let roll = Roll::own(catalogue, roller, &own, &tags);
        let roll = if opponent.is_some() { roll.in_company(cx) } else { roll };
        roll.with("gm-dice", "the GM's terms", values.number(DICE), DICE).with(
            "gm-difficulty",
            "the GM's terms",
            values.number(DIFFICULTY),
            DIFFICULTY,
        )
    };
    let mut rolls: Vec<_> = rollers.iter().map(build).collect();
    let rival = opponent
        .as_ref()
        .map(|opponent| (opponent.name(), Roll::own(catalogue, opponent, &theirs, &tags).in_company(cx)));
    let judge = |cx: &mut Resolution, roll: &Roll, roller: &Character| {
        let label = format!("{}, {name}", roller.name());
        match (&rival, values.flag(PROLONGED)) {
            (None, false) => Ok(roll.attempt(cx, &label, needed)?.degree(needed)),
            (None, true) => prolong(cx, roll, &label, needed, roller.number(skill)),
            (Some((other, rival)), is_prolonged) => {
                let rival = Roll { is_unfelt: roll.is_unfelt, ..rival.clone() };
                race(cx, [(roll, &label), (&rival, other)], if is_prolonged { needed } else { 0 })
            }
        }
    };
    if values.flag("secret") {
        cx.open_card_of_any(&[], &format!("A secret roll of {name}"))?;
        for (roller, roll) in rollers.iter().zip(&rolls) {
            let degree = judge(cx, &Roll { is_unfelt: true, ..roll.clone() }, roller)?;
            cx.write([(Audience::GMS, Wording::outcome(format!("{}: {degree}", roller.name())))]);
        }
        return Ok(());
    }
    let title = format!("The GM asks for {name}");
    cx.open_card_of_any(&rollers.iter().map(|roller| roller.id).collect::<Vec<_>>(), &title)?;
    cx.engage(rollers[0].id);
    let question = |roll: &Roll| {
        let choice = Choice::new("roll", "Roll", icon("d10"))
            .foreseeing(roll.forecast(if values.flag(PROLONGED) || rival.is_some() { 1 } else { needed }));
        Question::to(roll.roller, &title, vec![choice]).optional(ROLLING, "roll", "roll").openly("to roll")
    };
    let answers = cx.ask_all(&rolls.iter().map(question).collect::<Vec<_>>())?;
    rolls = rolls.into_iter().zip(answers).map(|(roll, answer)| roll.adjusted(&answer.adjust)).collect();
    cx.foresee(|| rolls[0].forecast(needed))?;
    for (roller, roll) in rollers.iter().zip(&rolls) {
        let degree = judge(cx, roll, roller)?;
        tell::outcome(cx, &[roller.id], format!("{}: {degree}", roller.name()));
    }
    Ok(())
}

/// Both roll until one has `goal` successes, or with none just once. Whoever then has more wins.
fn race(cx: &mut Resolution, sides: [(&Roll, &str); 2], goal: i32) -> Step<&'static str> {
    const MOST_ROUNDS: usize = 30;
    let mut totals = [0, 0];
    for _ in 0..MOST_ROUNDS {
        for (total, (roll, label)) in totals.iter_mut().zip(sides) {
            *total += roll.attempt(cx, label, 1)?.successes;
        }
        if totals[0].max(totals[1]) >= goal {
            break;
        }
    }
    Ok(["Loses", "Ties", "Wins"][(totals[0].cmp(&totals[1]) as i32 + 1) as usize])
}
