//! What is done to the wounded: bandages, and finishing blows.

use super::condition::{BLEEDING, DEAD, INCAPACITATED};
use super::dt::Dt;
use super::harm::{self, Wound};
use super::lethality::Harm;
use super::objection::Barred;
use super::wait::{self, Interruption};
use super::{actions, body};
use crate::encounter::{Act, Objection, Resolution, Step};
use crate::geometry::Feet;
use crate::log::Wording;
use crate::state::Character;

pub const BANDAGES: &str = "bandages";

fn check_beside(cx: &mut Resolution, actor: &Character, target: &Character) -> Step<()> {
    let distance = cx.distance(actor, target)?;
    let cover = cx.cover(cx.token(actor)?.at, target, cx.token(target)?.footprint());
    cx.require(cover < 100, || Objection::NoLineOfSight(target.name()));
    cx.require(actor.encounter.is_some() || target.encounter.is_none(), || Objection::NoFight(actor.name()));
    cx.require(distance <= Feet::HAND_TO_HAND, || Objection::OutOfReach(target.name(), distance, Feet::HAND_TO_HAND));
    Ok(())
}

/// One Action, one bandage, and one success at First Aid.
pub fn bandage(cx: &mut Resolution, healer: &Character, act: &Act) -> Step<()> {
    actions::check(cx, healer, actions::cost(act));
    cx.require(healer.count(BANDAGES) > 0, || Barred::NoneLeft(healer.name(), BANDAGES.into()));
    cx.require(body::arms(cx.catalogue, healer) > 0, || Barred::NoArm(healer.name()));
    let patient = cx.target(act)?;
    cx.require(patient.has(BLEEDING), || Barred::NotBleeding(patient.name()));
    check_beside(cx, healer, &patient)?;
    let mut dt = Dt::of(cx.catalogue, healer, "first-aid").adjusted(&act.adjust);
    dt.concentrated = act.has(actions::CONCENTRATED);
    cx.proceed(act, || dt.forecast(1))?;

    actions::pay(cx, healer.id, actions::cost(act));
    cx.edit_item(healer.id, BANDAGES, |item| item.quantity = (item.quantity - 1).max(0));
    let whom = if patient.id == healer.id { "a wound" } else { patient.name() };
    cx.open_card(&[healer.id, patient.id], Wording::title(healer, format!("{} bandages {whom}", healer.name())))?;
    let is_stanched = dt.roll_openly(cx, healer, "First Aid")? > 0;
    if is_stanched {
        cx.end_effect(patient.id, BLEEDING);
    }
    cx.tell(Wording::outcome(if is_stanched { "The bleeding stops" } else { "The bleeding goes on" }));
    Ok(())
}

/// It can't miss, but a friend of the victim who holds a Wait Action prevents it by landing a hit first.
pub fn finish(cx: &mut Resolution, killer: &Character, act: &Act) -> Step<()> {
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
                wait::interrupt(cx, waiter, killer.id, &threat, Vec::new())?,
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
