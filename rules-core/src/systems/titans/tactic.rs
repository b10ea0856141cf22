//! Attacks that are meant to do something other than wound, called shots, and taking cover.

use super::blow::{Blow, CRITICAL_MARGIN};
use super::body::{self, Location};
use super::condition::{self, KNOCKED_DOWN};
use super::deed::{Plain, Rule};
use super::strike::{Strike, Style};
use super::wound::{self, Hit};
use super::{actions, attack, called, gear};
use crate::catalogue::Catalogue;
use crate::effects::Effect;
use crate::encounter::{Act, Choice, Field, Offer, Place, Question, Resolution, Step, Values};
use crate::geometry::Feet;
use crate::ids::{Key, icon};
use crate::log::Wording;
use crate::refusal::Refusal;
use crate::state::Character;
use crate::text::listed;

pub const IN_COVER: &str = "in-cover";
/// As in the book's example of a trip.
const USUAL_TERMS: i32 = -1;

const fn feat(verb: &'static str, offer: fn(&Catalogue, &Character) -> Offer, rule: Rule) -> Plain {
    Plain { verb, applies: |catalogue, character| body::all_arms(catalogue, character) > 0, offer, rule }
}

fn offer(id: &str, label: &str, icon: Key, note: &str) -> Offer {
    actions::concentrating(Offer::new(id, label, icon, Place::Menu)).against_a_foe().noted(note).under("Tactics")
}

pub const TACTICS: [Plain; 7] = [
    feat(
        "trip",
        |_, _| offer("trip", "Trip", icon("foot-trip"), "Unarmed −1, then Balance").within(Feet::HAND_TO_HAND),
        trip,
    ),
    feat("push", |_, _| offer("push", "Push", icon("push"), "Unarmed −1, then Might").within(Feet::HAND_TO_HAND), push),
    feat(
        "grapple",
        |_, _| offer("grapple", "Grapple", icon("grab"), "Unarmed −1, then Might").within(Feet::HAND_TO_HAND),
        grapple,
    ),
    feat(
        "disarm",
        |_, _| offer("disarm", "Disarm", icon("drop-weapon"), "Unarmed −1, then Might").within(Feet::HAND_TO_HAND),
        disarm,
    ),
    Plain {
        verb: "called-shot",
        applies: |_, _| true,
        offer: |_, _| {
            let part = Field::among("location", "Aim at", &Location::ALL.map(Location::key));
            offer("called-shot", "Called shot", icon("headshot"), "On the GM's terms").asking(part)
        },
        rule: called_shot,
    },
    Plain {
        verb: "tactic",
        applies: |_, _| true,
        offer: |_, _| {
            offer("tactic", "Another tactic", icon("think"), "On the GM's terms").asking(Field::text(
                "intent",
                "What do you try?",
                "",
            ))
        },
        rule: improvise,
    },
    Plain {
        verb: "take-cover",
        applies: |_, character| !character.has(IN_COVER),
        offer: |_, _| {
            Offer::new("take-cover", "Take cover", icon("barricade"), Place::Menu).noted("1 Action").under("Tactics")
        },
        rule: take_cover,
    },
];

fn trip(cx: &mut Resolution, attacker: &Character, act: &Act) -> Step<()> {
    wrestle(cx, attacker, act, "tries to trip", "balance")?
        .map_or(Ok(()), |hit| condition::contract(cx, hit.target, Effect::new(KNOCKED_DOWN)))
}

fn push(cx: &mut Resolution, attacker: &Character, act: &Act) -> Step<()> {
    wrestle(cx, attacker, act, "pushes", "might")?.map_or(Ok(()), |hit| wound::throw(cx, &hit, Feet(5), false))
}

fn grapple(cx: &mut Resolution, attacker: &Character, act: &Act) -> Step<()> {
    wrestle(cx, attacker, act, "grabs at", "might")?.map_or(Ok(()), |hit| wound::grapple(cx, &hit))
}

fn disarm(cx: &mut Resolution, attacker: &Character, act: &Act) -> Step<()> {
    let Some(hit) = wrestle(cx, attacker, act, "tries to disarm", "might")? else { return Ok(()) };
    let target = cx.character(hit.target);
    let held = gear::in_hand(cx.catalogue, &target);
    if let Some(weapon) = held {
        gear::let_fall(cx, target.id, &weapon.entry.id, cx.token(&cx.character(attacker.id))?.at);
    }
    let loss =
        held.map_or("holds no weapon".into(), |weapon| format!("loses the {}", weapon.entry.name.to_lowercase()));
    cx.tell(Wording::outcome(format!("{} {loss}", target.name())));
    Ok(())
}

/// Gives the hit, if the tactic works.
fn wrestle(cx: &mut Resolution, attacker: &Character, act: &Act, verb: &str, resisted_by: &str) -> Step<Option<Hit>> {
    let weapon = cx.catalogue.get("hands").ok_or(Refusal::NotFound("weapon"))?;
    let (blow, _) =
        attack::declare(cx, attacker, act, Strike { weapon, style: Style::Melee }, Some((verb, USUAL_TERMS)))?;
    carry_out(cx, blow, resisted_by)
}

/// The target resists against the margin of the hit, unless that is critical.
fn carry_out(cx: &mut Resolution, blow: Blow, resisted_by: &str) -> Step<Option<Hit>> {
    let landed = if attack::commit(cx, blow)? { blow.contest(cx)? } else { None };
    let Some((hit, margin)) = landed else { return Ok(None) };
    let can_resist = margin < CRITICAL_MARGIN && !resisted_by.is_empty();
    if can_resist && called::resist(cx, hit.target, resisted_by, margin, "against the tactic")? {
        cx.tell(Wording::outcome(format!("{} holds firm", cx.character(hit.target).name())));
        return Ok(None);
    }
    Ok(Some(hit))
}

/// With what is in hand, or else with the body.
fn main_strike<'a>(cx: &Resolution<'a>, attacker: &Character) -> Step<Strike<'a>> {
    let held = gear::in_hand(cx.catalogue, attacker).or(gear::natural_weapons(cx.catalogue, attacker).first().copied());
    Ok(held.and_then(|weapon| Strike::with(weapon).next()).ok_or(Refusal::NotFound("weapon"))?)
}

/// The GM names the terms, and the attacker takes or leaves them.
fn bargain(cx: &mut Resolution, blow: Blow, intent: &str, fields: Vec<Field>) -> Step<Option<Values>> {
    let (attacker, target) = (cx.character(blow.act.character), cx.character(blow.target));
    let choices = vec![
        Choice::new("terms", "On these terms", icon("scales")),
        Choice::new("no", "It can't be done", icon("cancel")),
    ];
    let question =
        Question::to_gm(format!("{} tries a tactic on {}", attacker.name(), target.name()), choices).noted(intent);
    let terms = cx.ask(Question { fields, ..question })?;
    if terms.choice == "no" {
        cx.tell_secretly(&attacker, Wording::note(format!("The GM says no to {}: {intent}", attacker.name())));
        return Ok(None);
    }
    let odds = Blow { terms: Some(("", terms.values.number("modifier"))), ..blow }.roll_here(cx)?.forecast(1).summary;
    let named = |id, words: &str| {
        Some(terms.values.word(id)).filter(|id| !id.is_empty()).map(|id| format!("{words} {}", cx.catalogue.name(id)))
    };
    let note = listed(
        [intent.to_owned()].into_iter().chain(named("skill", "resisted with")).chain(named("condition", "leaves them")),
    );
    let choices = vec![
        Choice::new("go", "Try it", icon("check-mark")).saying(odds),
        Choice::new("back", "Think again", icon("cancel")),
    ];
    let is_taken = cx.by.is_gm()
        || cx.ask(Question::to(attacker.id, "The GM's terms", choices).noted(note).openly("to decide"))?.choice == "go";
    Ok((is_taken && blow.can_land(cx)?).then_some(terms.values))
}

fn modifier(usual: i32) -> Field {
    Field::number("modifier", "Advantage or disadvantage", -10..=10, usual)
}

fn called_shot(cx: &mut Resolution, attacker: &Character, act: &Act) -> Step<()> {
    let aimed =
        Location::ALL.into_iter().find(|part| part.key() == act.values.word("location")).unwrap_or(Location::Head);
    let (blow, _) = attack::declare(cx, attacker, act, main_strike(cx, attacker)?, None)?;
    // As cover that hid all the rest of them would be.
    let usual = if aimed == Location::Head { -3 } else { -2 };
    let Some(terms) = bargain(cx, blow, &format!("A blow to the {}", aimed.name()), vec![modifier(usual)])? else {
        return Ok(());
    };
    let blow = Blow { terms: Some(("takes aim at", terms.number("modifier"))), aimed: Some(aimed), ..blow };
    if attack::commit(cx, blow)? {
        blow.deliver(cx)?;
    }
    Ok(())
}

fn improvise(cx: &mut Resolution, attacker: &Character, act: &Act) -> Step<()> {
    let (blow, _) = attack::declare(cx, attacker, act, main_strike(cx, attacker)?, None)?;
    let fields = vec![
        modifier(USUAL_TERMS),
        Field::entry("skill", "The target resists with", &["skill"]).optional(),
        Field::entry("condition", "It leaves them", &["condition"]).optional(),
        Field::flag("wounds", "It also wounds", false),
    ];
    let Some(terms) = bargain(cx, blow, act.values.word("intent"), fields)? else { return Ok(()) };
    let blow = Blow { terms: Some(("tries a tactic on", terms.number("modifier"))), ..blow };
    let Some(hit) = carry_out(cx, blow, terms.word("skill"))? else { return Ok(()) };
    cx.tell(Wording::outcome("The tactic works").with_detail(act.values.word("intent")));
    if terms.flag("wounds") {
        blow.land(cx, &hit)?;
    }
    condition::contract(cx, hit.target, condition::usual(cx.catalogue, terms.word("condition")))
}

fn take_cover(cx: &mut Resolution, character: &Character, act: &Act) -> Step<()> {
    actions::check_fleeing(cx, character, 1);
    cx.proceed(act, || actions::forecast(character, 1))?;

    actions::pay(cx, character.id, 1);
    cx.begin_effect(character.id, Effect::new(IN_COVER));
    cx.note(character.id, format!("{} takes cover", character.name()));
    Ok(())
}
