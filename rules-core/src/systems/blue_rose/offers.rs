//! All that a character might do, and which rule runs each.

use super::arcanum::{Adept, Arcanum, Use};
use super::conviction::SPENDINGS;
use super::guard::LOWERED;
use super::injury::DYING;
use super::roll::Roll;
use super::scores::STRENGTH;
use super::traits::Gear;
use super::turn::Time;
use super::{arcanum, attack, check, contact, conviction, growth, injury, light, scores, turn, upkeep, wield, work};
use crate::catalogue::{Catalogue, Found};
use crate::effects::Effect;
use crate::encounter::{Act, Aim, Amount, Field, Forecast, Offer, Place, Resolution, Step};
use crate::geometry::Feet;
use crate::ids::{Key, Named, icon};
use crate::refusal::Refusal;
use crate::state::{Character, Item};

/// Their ids. Those with a colon are a verb and an entry.
pub fn ids(catalogue: &Catalogue, character: &Character) -> Vec<String> {
    let mut ids = vec!["move".to_owned()];
    ids.extend(attack::weapons(catalogue, character).iter().map(|weapon| format!("attack:{}", weapon.entry.id)));
    for found in catalogue.all::<Arcanum>().filter(|found| arcanum::can_use(character, *found)) {
        ids.extend((1..=found.uses.len()).map(|number| format!("use-{number}:{}", found.entry.id)));
    }
    ids.extend(upkeep::maintained(character).flat_map(|held| &held.cause).map(|arcanum| format!("release:{arcanum}")));
    ids.extend(
        SPENDINGS.iter().filter(|(id, _)| conviction::applies(character, id)).map(|(id, _)| format!("conviction:{id}")),
    );
    let is_gear = |item: &&Item| {
        item.quantity > 0
            && catalogue.entry(&item.entry).is_some_and(|entry| matches!(&*entry.kind, "weapon" | "armour"))
    };
    ids.extend(
        character
            .items
            .iter()
            .filter(is_gear)
            .map(|item| format!("{}:{}", if item.equipped { "stow" } else { "equip" }, item.entry)),
    );
    let sometimes = [
        ("speak", contact::links(character).next().is_some()),
        ("aid", contact::links(character).next().is_some()),
        ("light", character.has(light::GLOWING)),
        ("learn", growth::has_room(catalogue, character)),
        ("eject", contact::can_eject(character)),
        ("shift", work::dance_bonus(character) > 0),
        ("shield", Adept::of(catalogue, character).passive("psychic-shield").is_some()),
        ("struggle", character.has(ENTANGLED)),
        ("natures", character.profile.hero),
        ("tend", true),
        ("check", true),
    ];
    ids.extend(sometimes.into_iter().filter(|(_, applies)| *applies).map(|(id, _)| id.into()));
    ids
}

const ENTANGLED: &str = "entangled";

fn usage<'a>(catalogue: &'a Catalogue, verb: &str, named: &str) -> Option<(Found<'a, Arcanum>, &'a Use)> {
    let found = catalogue.get::<Arcanum>(named)?;
    Some((found, found.rules.uses.get(verb.strip_prefix("use-")?.parse::<usize>().ok()?.checked_sub(1)?)?))
}

pub fn offer(catalogue: &Catalogue, character: &Character, id: &str) -> Option<Offer> {
    let new = |label: &str, picture: Key, place| Offer::new(id, label, picture, place);
    let (verb, named) = id.split_once(':').unwrap_or((id, ""));
    let entry = catalogue.entry(named);
    Some(match verb {
        "move" => new("Move", icon("boot-prints"), Place::Bar)
            .aimed(Aim::Path)
            .noted(scores::speed(catalogue, character).to_string()),
        "attack" => {
            let weapon = catalogue.get::<Gear>(named)?;
            let offer = new(&entry?.name, entry?.icon.clone(), Place::Bar)
                .against_a_foe()
                .within(weapon.range.unwrap_or(Feet::HAND_TO_HAND));
            offer.noted(attack::with_weapon(catalogue, character, &weapon).formula())
        }
        "release" => {
            new(&format!("Let go of {}", entry?.name), entry?.icon.clone(), Place::Menu).under("Arcana").noted("Free")
        }
        "conviction" => new(SPENDINGS.iter().find(|(id, _)| *id == named)?.1, icon("sunbeams"), Place::Menu)
            .under("Conviction")
            .noted("1 Conviction"),
        "equip" | "stow" => new(
            &format!("{} {}", if verb == "stow" { "Put away" } else { "Ready" }, entry?.name),
            entry?.icon.clone(),
            Place::Menu,
        )
        .under("Gear"),
        "speak" => new("Speak mind to mind", icon("telepathy"), Place::BarIfPossible)
            .under("Arcana")
            .asking(Field::text("words", "What you say", "…")),
        "aid" => {
            let skills = catalogue
                .entries()
                .filter(|entry| entry.kind == "skill")
                .map(|entry| Named::new(&entry.id, &entry.name));
            let roll =
                Field::choice("roll", "With", [Named::new(scores::WILL, "A Will save")].into_iter().chain(skills));
            new("Aid through contact", icon("telepathy"), Place::Menu)
                .under("Arcana")
                .aimed(Aim::Character)
                .asking(roll)
        }
        "light" => new("Send your light", icon("sun"), Place::BarIfPossible)
            .under("Arcana")
            .aimed(Aim::Point)
            .noted(Time::Move.words()),
        "learn" => growth::offer(),
        "eject" => new("Break contact", icon("broken-shield"), Place::BarIfPossible).under("Arcana").noted("One try"),
        "shift" => Offer {
            amount: Some(Amount::new("On Defense", 0..=work::dance_bonus(character), 0)),
            ..new("Shift the dance", icon("body-balance"), Place::BarIfPossible)
        },
        "shield" => new(
            if character.has(LOWERED) { "Raise Psychic Shield" } else { "Lower Psychic Shield" },
            icon("magic-shield"),
            Place::Menu,
        )
        .under("Arcana")
        .noted("Free"),
        "struggle" => new("Break free", icon("breaking-chain"), Place::Bar).noted("Strength, against 20"),
        "tend" => new("Wake or stabilise", icon("first-aid-kit"), Place::Menu)
            .under("Tactics")
            .aimed(Aim::Character)
            .within(Feet::HAND_TO_HAND),
        "natures" => conviction::natures_offer(character),
        "check" => check::offer(),
        _ => {
            usage(catalogue, verb, named).map(|(found, usage)| wield::offer(catalogue, character, found, usage, id))?
        }
    })
}

pub fn take(cx: &mut Resolution, actor: &Character, act: &Act) -> Step<()> {
    let (catalogue, (verb, named)) = (cx.catalogue, act.offer.split_once(':').unwrap_or((&act.offer, "")));
    let gear = || catalogue.get::<Gear>(named).ok_or(Refusal::NotFound("offer"));
    match verb {
        "move" => turn::walk(cx, actor, act),
        "attack" => attack::attack(cx, actor, gear()?, act),
        "equip" | "stow" => attack::equip(cx, actor, gear()?, act),
        "conviction" => conviction::spend(cx, actor, named, act),
        "natures" => conviction::describe(cx, actor, act),
        "speak" => contact::speak(cx, actor, act),
        "aid" => contact::aid(cx, actor, act),
        "light" => light::send(cx, actor, act),
        "learn" => growth::learn(cx, actor, act),
        "eject" => contact::eject(cx, actor, act),
        "shift" => work::shift(cx, actor, act),
        "check" => check::attempt(cx, actor, act),
        "struggle" | "tend" => free(cx, actor, act),
        "release" | "shield" => {
            cx.proceed(act, || Forecast::saying("Free"))?;
            match verb {
                "release" => upkeep::release(cx, actor.id, |held| held.cause.as_deref() == Some(named)),
                _ if actor.has(LOWERED) => cx.end_effect(actor.id, LOWERED),
                _ => cx.begin_effect(actor.id, Effect { source: Some(actor.id), ..Effect::new(LOWERED) }),
            }
            Ok(())
        }
        _ => {
            let (found, usage) = usage(catalogue, verb, named).ok_or(Refusal::NotFound("offer"))?;
            wield::perform(cx, actor, found, usage, act)
        }
    }
}

/// A standard action, to get out of tangled plants, wake a sleeper, or stabilise the dying with Heal against 15.
fn free(cx: &mut Resolution, actor: &Character, act: &Act) -> Step<()> {
    Time::Standard.check(cx, actor);
    let patient = if act.offer == "tend" { cx.target(act)? } else { cx.character(actor.id) };
    cx.check_reach(actor, &patient, Feet::HAND_TO_HAND)?;
    let ailment = if act.offer == "tend" {
        [DYING, "asleep"].into_iter().find(|ailment| patient.has(ailment))
    } else {
        Some(ENTANGLED)
    };
    cx.require(ailment.is_some(), || format!("{} is neither asleep nor dying.", patient.name()));
    let (skill, difficulty) = if ailment == Some(DYING) { ("heal", 15) } else { (STRENGTH, 20) };
    let roll = Roll::of(cx.catalogue, actor, skill).own(actor, &act.adjust);
    cx.proceed(act, || {
        if ailment == Some("asleep") {
            Forecast::saying(Time::Standard.words())
        } else {
            roll.forecast(Some(difficulty))
        }
    })?;

    Time::Standard.pay(cx, actor.id);
    cx.close_card(&[actor.id, patient.id]);
    match ailment {
        Some(DYING) if roll.meets(cx, difficulty)? => injury::stabilise(cx, patient.id),
        Some(ailment) if ailment == "asleep" || (ailment == ENTANGLED && roll.meets(cx, difficulty)?) => {
            cx.end_effect(patient.id, ailment)
        }
        _ => {}
    }
    Ok(())
}
