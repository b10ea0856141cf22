//! The GM asks for a roll.

use std::sync::Arc;

use super::called::{self, Degree};
use super::dt::Dt;
use super::grants::{self, Forbids};
use super::skill::Skill;
use crate::encounter::{Field, Form, Input, Resolution, Step, Values};
use crate::ids::{CharacterId, icon};
use crate::log::{Audience, Wording};
use crate::state::Character;

pub fn form() -> Form {
    Form {
        id: "roll",
        label: "Ask for a roll",
        icon: icon("d12"),
        note: "Each is asked at once. A secret roll is made for them, and only you see it.",
        fields: vec![
            Field::new("who", "Who", Input::Characters),
            Field::entry("skill", "Skill", &["skill"]),
            Field::number("difficulty", "Difficulty", 1..=5, 1),
            Field::number("modifier", "Advantage or disadvantage", -10..=10, 0),
            Field::new("opponent", "Or against", Input::Character).optional(),
            Field::entry("opposing", "Who rolls", &["skill"]).optional(),
            Field::flag("secret", "In secret", false),
        ],
    }
}

pub fn ask_for(cx: &mut Resolution, values: &Values) -> Step<()> {
    let (rollers, skill) = (cx.characters_in(values, "who")?, cx.entry_in::<Skill>(values, "skill")?);
    let (id, name, is_secret) = (&skill.entry.id, &skill.entry.name, values.flag("secret"));
    let opposing = if values.word("opposing").is_empty() { skill } else { cx.entry_in(values, "opposing")? };
    let opponent = cx.characters_in(values, "opponent")?.pop();
    let (catalogue, mut needed) = (cx.catalogue, values.number("difficulty"));
    let can_roll = |roller: &&Arc<Character>| {
        (!skill.restricted || roller.number(id) > 0) && !grants::forbids(cx.catalogue, roller, Forbids::Rolls)
    };
    let (able, unable): (Vec<_>, Vec<_>) = rollers.iter().partition(can_roll);
    let dt = |roller: &Character| {
        Dt::of(cx.catalogue, roller, id).modified("gm-terms", "the GM's terms", values.number("modifier"))
    };
    let mut rolls: Vec<_> = able.iter().map(|roller| (roller.id, dt(roller))).collect();

    let title = format!("The GM asks for {name}");
    let results = if is_secret {
        cx.open_card_of_any(&[], &format!("A secret roll of {name}"))?;
        let mut roll = |roller: CharacterId, dt: &Dt| -> Step<i32> {
            let rolled = dt.throw_aside(cx, cx.character(roller).name())?;
            cx.tell_roll_to_gms(&rolled.report);
            Ok(rolled.successes)
        };
        if let Some(opponent) = &opponent {
            needed = roll(opponent.id, &Dt::of(catalogue, opponent, &opposing.entry.id))?;
        }
        rolls.iter().map(|(roller, dt)| roll(*roller, dt)).collect::<Step<Vec<_>>>()?
    } else {
        cx.open_card_of_any(&rollers.iter().map(|roller| roller.id).collect::<Vec<_>>(), &title)?;
        rolls = called::confirm(cx, rolls, &title, if opponent.is_some() { 1 } else { needed })?;
        if let Some(opponent) = &opponent {
            needed = Dt::of(catalogue, opponent, &opposing.entry.id).roll_openly(
                cx,
                opponent,
                &format!("{}, {}", opponent.name(), opposing.entry.name),
            )?;
        }
        called::attempt_all(cx, &rolls, name, needed)?
    };
    let degrees = able
        .iter()
        .zip(results)
        .map(|(roller, successes)| (roller, Degree::of(catalogue, roller, successes, needed).name()));
    for (roller, words) in degrees.chain(unable.iter().map(|roller| (roller, "Can't roll it"))) {
        let outcome = Wording::outcome(format!("{}: {words}", roller.name()));
        cx.about(&[roller.id]);
        if is_secret { cx.write([(Audience::GMS, outcome)]) } else { cx.tell(outcome) }
    }
    Ok(())
}
