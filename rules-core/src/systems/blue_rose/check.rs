//! Checks and saves that a player or the GM calls for.

use std::sync::Arc;

use super::roll::{Roll, SeenBy, TAKE_TEN, TAKE_TWENTY};
use super::scores::SAVES;
use super::traits;
use super::traits::Forbid;
use crate::catalogue::Catalogue;
use crate::effects::Adjust;
use crate::encounter::{
    Act, Choice, Field, Form, Halt, Input, Offer, Place, Question, Resolution, Step, Topic, Values, tell,
};
use crate::ids::{CharacterId, icon};
use crate::log::{Audience, Wording};
use crate::refusal::Refusal;
use crate::state::Character;

pub const ROLLING: Topic = Topic::new("roll", "Roll at once when a roll is called for");
const USUAL_DIFFICULTY: i32 = 15;
const READ: &str = "heart-read";
const INTERACTIONS: [&str; 3] = ["bluff", "diplomacy", "intimidate"];

fn rollable(catalogue: &Catalogue, id: &str) -> Result<(), Refusal> {
    let is_known =
        SAVES.contains(&id) || catalogue.entry(id).is_some_and(|entry| matches!(&*entry.kind, "attribute" | "skill"));
    if is_known { Ok(()) } else { Err(Refusal::NotFound("skill")) }
}

pub fn offer() -> Offer {
    Offer::new("check", "Roll", icon("dice-twenty-faces-twenty"), Place::Sheet)
        .with_option(TAKE_TEN, "Take 10")
        .with_option(TAKE_TWENTY, "Take 20")
}

fn spend_insight(cx: &mut Resolution, id: CharacterId, skill: &str) {
    if INTERACTIONS.contains(&skill) {
        cx.end_effect(id, READ);
    }
}

pub fn attempt(cx: &mut Resolution, roller: &Character, act: &Act) -> Step<()> {
    traits::object_if(cx, roller, Forbid::Defending);
    let id = act.with.as_ref().ok_or(Halt::Foreseen(None))?;
    rollable(cx.catalogue, id)?;
    let roll = Roll::of(cx.catalogue, roller, id).taking(act).own(roller, &act.adjust);
    cx.require(
        roll.taken.is_none() || (roller.encounter.is_none() && !SAVES.contains(&&**id)),
        || "Only an unhurried check can take 10 or 20.",
    );
    cx.proceed(act, || roll.forecast(Some(USUAL_DIFFICULTY)))?;

    cx.open_card(&[roller.id], Wording::title(roller, format!("{} rolls {}", roller.name(), cx.catalogue.name(id))))?;
    roll.total(cx)?;
    spend_insight(cx, roller.id, id);
    Ok(())
}

pub fn form() -> Form {
    let fields = vec![
        Field::new("who", "Who", Input::Characters),
        Field::entry("skill", "Skill, save or ability", &["skill", "save", "attribute"]),
        Field::number("difficulty", "Difficulty", 0..=60, USUAL_DIFFICULTY),
        Field::number("circumstances", "Circumstances and help, 2 each", -10..=10, 0),
        Field::new("opponent", "Or against", Input::Character).optional(),
        Field::entry("opposing", "The opponent's skill, if not the same", &["skill", "save", "attribute"]).optional(),
        Field::flag("secret", "In secret", false),
    ];
    Form {
        id: "roll",
        label: "Ask for a roll",
        icon: icon("dice-twenty-faces-twenty"),
        note: "A secret roll is made for them, and only you see it.",
        fields,
    }
}

pub fn ask_for(cx: &mut Resolution, values: &Values) -> Step<()> {
    let (rollers, opponent, catalogue) =
        (cx.characters_in(values, "who")?, cx.characters_in(values, "opponent")?.pop(), cx.catalogue);
    let (skill, difficulty, is_secret) = (values.word("skill"), values.number("difficulty"), values.flag("secret"));
    let opposing = Some(values.word("opposing")).filter(|named| !named.is_empty()).unwrap_or(skill);
    rollable(catalogue, skill).and_then(|()| rollable(catalogue, opposing))?;
    let (title, seen_by) =
        (format!("The GM asks for {}", catalogue.name(skill)), if is_secret { SeenBy::Gm } else { SeenBy::Table });
    let build = |roller: &Character, adjust: &Adjust| {
        Roll::of(catalogue, roller, skill)
            .with("circumstances", values.number("circumstances"))
            .own(roller, adjust)
            .seen_by(seen_by)
    };
    cx.open_card_of_any(&rollers.iter().map(|roller| roller.id).filter(|_| !is_secret).collect::<Vec<_>>(), &title)?;
    let mut adjusts = vec![Adjust::default(); rollers.len()];
    if !is_secret {
        cx.engage(rollers[0].id);
        let question = |roller: &Arc<Character>| {
            let choice = Choice::new("roll", "Roll", icon("dice-twenty-faces-twenty"))
                .foreseeing(build(roller, &Adjust::default()).forecast(None));
            Question::to(roller.id, &title, vec![choice]).optional(ROLLING, "roll", "roll").openly("to roll")
        };
        adjusts = cx
            .ask_all(&rollers.iter().map(question).collect::<Vec<_>>())?
            .into_iter()
            .map(|answer| answer.adjust)
            .collect();
        cx.foresee(|| build(&rollers[0], &adjusts[0]).forecast(None))?;
    }
    for (roller, adjust) in rollers.iter().zip(&adjusts) {
        let roll = build(roller, adjust);
        let succeeds = match &opponent {
            Some(opponent) => roll
                .total(cx)
                .and_then(|total| roll.beats(cx, total, &Roll::of(catalogue, opponent, opposing).seen_by(seen_by)))?,
            None => roll.meets(cx, difficulty)?,
        };
        spend_insight(cx, roller.id, skill);
        let words = format!("{} {}", roller.name(), if succeeds { "succeeds" } else { "fails" });
        if is_secret {
            cx.write([(Audience::GMS, Wording::outcome(words))])
        } else {
            tell::outcome(cx, &[roller.id], words)
        }
    }
    Ok(())
}
