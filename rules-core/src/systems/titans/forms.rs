//! What the GM does by a form.

use super::condition::{Condition, KNOCKED_DOWN};
use super::hero::advance;
use super::magic::charm;
use super::outcome::{self, Cause, Outcome};
use super::time::{downtime, journey, weather};
use super::{flight, request, surprise, traits};
use crate::encounter::{Direction, Field, Form, Input, Resolution, Step, Values};
use crate::geometry::Feet;
use crate::ids::icon;
use crate::refusal::Refusal;

pub const FORMS: [Direction; 9] = [
    (request::form, request::ask_for),
    (downtime::form, downtime::pass),
    (journey::form, journey::travel),
    (weather::form, weather::set),
    (hazard_form, hazard),
    (surprise::ambush_form, surprise::ambush),
    (advance::award_form, advance::award),
    (advance::trainer_form, advance::hire_trainer),
    (charm::form, charm::bestow),
];

fn hazard_form() -> Form {
    Form {
        id: "hazard",
        label: "Face a hazard",
        icon: icon("hazard-sign"),
        note: "Whatever the rules let them resist, they roll for. A test brings up a phobia, a vice or a possessor.",
        fields: vec![
            Field::new("who", "Who", Input::Characters),
            Field::among("kind", "Hazard", &["condition", "fall", "trauma", "balance", "test"]),
            Field::entry("condition", "For a condition: which one", &["condition"]).optional(),
            Field::number("amount", "Its strength, or the feet fallen (0 for the usual)", 0..=10_000, 0),
        ],
    }
}

fn hazard(cx: &mut Resolution, values: &Values) -> Step<()> {
    let (victims, kind, amount) = (cx.characters_in(values, "who")?, values.word("kind"), values.number("amount"));
    let ids: Vec<_> = victims.iter().map(|victim| victim.id).collect();
    if kind == "test" {
        return victims.iter().try_for_each(|victim| traits::trigger(cx, victim));
    }
    let strength = (amount > 0).then_some(amount.min(99));
    let condition =
        |id: &str| Outcome::Condition { id: id.into(), amount: strength, harm: None, lasts: None, stays: true };
    let outcome = match kind {
        "condition" => Some(cx.entry_in::<Condition>(values, "condition")?)
            .filter(|found| found.limb.is_none())
            .map(|found| condition(&found.entry.id)),
        "trauma" => Some(Outcome::Trauma { amount: amount.max(1), element: None }),
        "balance" => Some(Outcome::Resist {
            skill: "balance".into(),
            difficulty: amount.clamp(1, 5),
            failed: vec![condition(KNOCKED_DOWN)],
        }),
        _ => None,
    };
    if outcome.is_none() && kind != "fall" {
        return Err(Refusal::invalid("A limb is ruined from the sheet, which asks which one.").into());
    }
    cx.open_card_of_any(&ids, "A hazard")?;
    match outcome {
        Some(outcome) => outcome::befall(cx, &Cause::default(), &ids, &[outcome]),
        None => ids.iter().try_for_each(|id| {
            cx.about(&[*id]);
            flight::fall(cx, *id, Feet(if amount > 0 { amount } else { 10 }))
        }),
    }
}
