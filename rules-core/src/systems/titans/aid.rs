//! What is done to the wounded: bandages, first aid, and finishing blows.

use std::sync::Arc;

use super::actions::{self, CONCENTRATED};
use super::condition::{ASLEEP, BLEEDING, DEAD, INCAPACITATED, KNOCKED_DOWN, ON_FIRE};
use super::deed::Plain;
use super::dt::Dt;
use super::harm::{self, TRAUMA, Wound};
use super::lethality::Harm;
use super::objection::Barred;
use super::time::span::HOUR;
use super::wait::{self, Interruption, Opening};
use super::{body, called, habit, item};
use crate::catalogue::Catalogue;
use crate::effects::Effect;
use crate::encounter::{Act, Aim, Objection, Offer, Place, Resolution, Step};
use crate::geometry::Feet;
use crate::ids::{Key, icon};
use crate::log::Wording;
use crate::state::Character;
use crate::text::counted;

pub const BANDAGES: &str = "bandages";

/// Its amount is the Trauma that will heal, after as many hours of rest.
pub const MENDING: &str = "mending";

fn on_someone(id: &str, label: &str, icon: Key, place: Place) -> Offer {
    Offer::new(id, label, icon, place).aimed(Aim::Character).within(Feet::HAND_TO_HAND).noted("1 Action").under("Aid")
}

pub const AID: [Plain; 5] = [
    Plain {
        verb: "bandage",
        applies: |_, _| true,
        offer: |catalogue, healer| {
            let offer = on_someone("bandage", "Bandage", icon("bandage-roll"), Place::BarIfPossible);
            actions::concentrating(offer).noted(format!("{} left", item::supplies(catalogue, healer, BANDAGES)))
        },
        rule: bandage,
    },
    Plain {
        verb: "first-aid",
        applies: |_, healer| healer.encounter.is_none(),
        offer: |_, _| {
            actions::concentrating(on_someone("first-aid", "First aid", icon("first-aid-kit"), Place::Menu))
                .noted("Heals with rest")
        },
        rule: tend,
    },
    Plain {
        verb: "finish",
        applies: |_, _| true,
        offer: |_, _| {
            on_someone("finish", "Finishing blow", icon("decapitation"), Place::BarIfPossible).against_a_foe()
        },
        rule: finish,
    },
    Plain {
        verb: "wake",
        applies: |_, _| true,
        offer: |_, _| on_someone("wake", "Wake", icon("alarm-clock"), Place::BarIfPossible),
        rule: wake,
    },
    Plain {
        verb: "douse",
        applies: |_, character| character.has(ON_FIRE),
        offer: |_, _| Offer::new("douse", "Drop and roll", icon("flame"), Place::Bar).noted("2 Actions"),
        rule: douse,
    },
];

pub fn check_beside(cx: &mut Resolution, actor: &Character, target: &Character) -> Step<()> {
    cx.require(actor.encounter.is_some() || target.encounter.is_none(), || Objection::NoFight(actor.name()));
    cx.check_reach(actor, target, Feet::HAND_TO_HAND).map(drop)
}

/// Every check of a treatment, and then its Actions and its bandage. Gives the patient and the roll.
fn treat(
    cx: &mut Resolution,
    healer: &Character,
    act: &Act,
    ails: fn(&Catalogue, &Character) -> Option<String>,
) -> Step<(Arc<Character>, Dt)> {
    actions::check_act(cx, healer, act);
    cx.require(item::supplies(cx.catalogue, healer, BANDAGES) > 0, || Barred::NoneLeft(healer.name(), BANDAGES.into()));
    cx.require(body::arms(cx.catalogue, healer) > 0, || Barred::NoArm(healer.name()));
    let patient = cx.target(act)?;
    ails(cx.catalogue, &patient).into_iter().for_each(|objection| cx.object(objection));
    check_beside(cx, healer, &patient)?;
    let mut dt = Dt::of(cx.catalogue, healer, "first-aid").adjusted(&act.adjust);
    dt.concentrated = act.has(CONCENTRATED);
    cx.proceed(act, || dt.forecast(1))?;

    actions::pay(cx, healer.id, actions::cost(act));
    item::take_supply(cx, healer.id, BANDAGES);
    Ok((patient, dt))
}

/// Each success heals 1 Trauma, once the patient has rested as many hours.
fn tend(cx: &mut Resolution, healer: &Character, act: &Act) -> Step<()> {
    let (patient, dt) = treat(cx, healer, act, |catalogue, patient| match patient.has(MENDING) || patient.has(DEAD) {
        true => Some(Barred::PastAid(patient.name()).to_string()),
        // An NPC's health is the GM's secret, so one can always be tended.
        false => (patient.profile.hero && patient.pool(TRAUMA) >= body::trauma(catalogue, patient))
            .then(|| Barred::Unhurt(patient.name()).to_string()),
    })?;
    cx.open_card(
        &[healer.id, patient.id],
        Wording::title(healer, format!("{} gives {} first aid", healer.name(), patient.name())),
    )?;
    let healed = called::attempt(cx, healer.id, dt, "First Aid", 1)?;
    if healed > 0 {
        cx.begin_effect(patient.id, Effect::new(MENDING).with_amount(healed).lasting(healed * HOUR));
    }
    let promise = format!("{healed} Trauma will heal after {} of rest", counted(healed, "hour"));
    cx.tell(Wording::outcome(if healed > 0 { &promise } else { "It does no good" }));
    Ok(())
}

fn wake(cx: &mut Resolution, friend: &Character, act: &Act) -> Step<()> {
    actions::check(cx, friend, 1);
    let sleeper = cx.target(act)?;
    cx.require(sleeper.effect(ASLEEP).is_some_and(|sleep| sleep.kept.is_none()), || Barred::NotAsleep(sleeper.name()));
    check_beside(cx, friend, &sleeper)?;
    cx.proceed(act, || actions::forecast(friend, 1))?;

    actions::pay(cx, friend.id, 1);
    cx.end_effect(sleeper.id, ASLEEP);
    cx.close_card(&[friend.id, sleeper.id]);
    cx.tell(Wording::note(format!("{} shakes {} awake", friend.name(), sleeper.name())));
    Ok(())
}

fn douse(cx: &mut Resolution, character: &Character, act: &Act) -> Step<()> {
    actions::check_lying(cx, character, 2);
    cx.proceed(act, || actions::forecast(character, 2))?;

    actions::pay(cx, character.id, 2);
    cx.end_effect(character.id, ON_FIRE);
    cx.begin_effect(character.id, Effect::new(KNOCKED_DOWN));
    cx.note(character.id, format!("{} rolls on the ground, and the flames go out", character.name()));
    Ok(())
}

/// One Action, one bandage, and one success at First Aid.
fn bandage(cx: &mut Resolution, healer: &Character, act: &Act) -> Step<()> {
    let (patient, dt) = treat(cx, healer, act, |_, patient| {
        (!patient.has(BLEEDING)).then(|| Barred::NotBleeding(patient.name()).to_string())
    })?;
    let whom = if patient.id == healer.id { "a wound" } else { patient.name() };
    cx.open_card(&[healer.id, patient.id], Wording::title(healer, format!("{} bandages {whom}", healer.name())))?;
    let is_stanched = called::attempt(cx, healer.id, dt, "First Aid", 1)? > 0;
    if is_stanched {
        cx.end_effect(patient.id, BLEEDING);
    }
    cx.tell(Wording::outcome(if is_stanched { "The bleeding stops" } else { "The bleeding goes on" }));
    Ok(())
}

/// It can't miss, but a friend of the victim who holds a Wait Action prevents it by landing a hit first.
fn finish(cx: &mut Resolution, killer: &Character, act: &Act) -> Step<()> {
    actions::check(cx, killer, 1);
    let victim = cx.target(act)?;
    match victim.has(DEAD) {
        true => cx.object(Objection::AlreadyDead(victim.name())),
        false => cx.require(victim.has(INCAPACITATED), || Barred::NotIncapacitated(victim.name())),
    }
    check_beside(cx, killer, &victim)?;
    cx.proceed(act, || actions::forecast(killer, 1))?;

    actions::pay(cx, killer.id, 1);
    let is_seen = cx.reveal_to(killer, &victim)? && !cx.token(&victim)?.hidden;
    let killer = cx.character(killer.id);
    let threat = format!("{} is about to finish {}", killer.name(), victim.name());
    let mut is_prevented = false;
    for waiter in wait::waiters(cx, &killer).into_iter().filter(|_| is_seen) {
        is_prevented = is_prevented
            || matches!(
                wait::interrupt(cx, waiter, Opening::new(killer.id, &threat, habit::INTERRUPTING))?,
                Interruption::Attacked { hit: true }
            );
    }
    let title = format!("{} deals {} a finishing blow", killer.name(), victim.name());
    cx.open_card(&[killer.id, victim.id], Wording::title(&killer, title))?;
    if is_prevented {
        cx.tell(Wording::outcome("The blow is prevented"));
        return Ok(());
    }
    harm::inflict(cx, victim.id, Wound { harms: &[Harm::Death], ..Wound::plain(0, " from a finishing blow") }).map(drop)
}
