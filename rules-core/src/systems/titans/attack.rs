//! Declaring an attack: whether it can be made, and all that comes before the blow.

use super::actions::{self, CHARGED};
use super::blow::{self, Blow};
use super::condition::DEAD;
use super::flight::FLYING;
use super::grants::{self, Quirk};
use super::mount::{self, RIDING};
use super::objection::Barred;
use super::strike::{BASH, Strike, Style};
use super::{arc, body, gear, light, movement, wait};
use crate::catalogue::Catalogue;
use crate::encounter::{Act, Objection, Offer, Place, Resolution, Route, Step};
use crate::geometry::Feet;
use crate::ids::icon;
use crate::refusal::Refusal;
use crate::state::Character;

pub const KNOCKOUT: &str = "knockout";

pub fn offer(id: &str, strike: Strike, catalogue: &Catalogue, character: &Character) -> Offer {
    let (weapon, held) = (strike.weapon, gear::in_hand(catalogue, character));
    let is_main = match held {
        Some(_) => gear::held(catalogue, character).any(|held| held.entry.id == weapon.entry.id),
        None => {
            gear::natural_weapons(catalogue, character).first().is_some_and(|first| first.entry.id == weapon.entry.id)
        }
    };
    let or_menu = |wanted: bool, place| if wanted { place } else { Place::Menu };
    let is_backup = !weapon.bare_hands
        && weapon.entry.id != BASH
        && (weapon.is_natural() || held.is_none_or(|held| held.missile.is_some()));
    let (name, own_icon) = (weapon.entry.name.clone(), weapon.entry.icon.clone());
    let (label, icon, place) = match strike.style {
        Style::Melee if !is_main => (name, own_icon, or_menu(is_backup, Place::BarIfPossible)),
        Style::Melee | Style::Shoot => (name, own_icon, Place::Bar),
        Style::Charge => {
            (format!("Charge with {}", strike.name()), icon("charging-bull"), or_menu(is_main, Place::BarIfPossible))
        }
        Style::Throw => (
            format!("Throw {}", strike.name()),
            icon("thrown-spear"),
            or_menu(weapon.damage.thrown.is_some(), Place::Bar),
        ),
        Style::QuickShot => ("Quick shot".into(), own_icon, Place::BarIfPossible),
    };
    let note = format!(
        "{} · damage {}",
        strike.roll(catalogue, character, None).formula(),
        strike.base_damage(catalogue, character)
    );
    let offer =
        actions::concentrating(Offer::new(id, label, icon, place)).with_option(KNOCKOUT, "Knock out, don't kill");
    let within = match strike.style {
        Style::Melee => Some(strike.range(character)),
        Style::Charge if !character.has(RIDING) && !character.has(FLYING) => {
            Some(strike.range(character) + body::movement(catalogue, character) + Feet(10))
        }
        _ => None,
    };
    Offer { within, ..offer.against_a_foe().noted(note).under("Attacks") }
}

/// Says whether it hit.
pub fn attack(cx: &mut Resolution, attacker: &Character, act: &Act, strike: Strike) -> Step<bool> {
    let (blow, run_up) = declare(cx, attacker, act, strike, None)?;
    if !commit(cx, blow)? {
        return Ok(false);
    }
    if let Some(route) = run_up {
        cx.set_pool(attacker.id, CHARGED, 1);
        wait::counter_charge(cx, blow.target, attacker.id, false)?;
        let sets_off = actions::can_act(cx, &cx.character(attacker.id)) && mount::urge(cx, attacker.id)?;
        let arrived = sets_off && movement::travel(cx, attacker.id, &route)? == route.steps.len();
        if arrived {
            wait::counter_charge(cx, blow.target, attacker.id, true)?;
        }
        if !arrived || !blow.can_land(cx)? {
            cx.note(attacker.id, format!("{}'s charge is broken", cx.character(attacker.id).name()));
            return Ok(false);
        }
        cx.reveal_to(&cx.character(attacker.id), &cx.character(blow.target))?;
    }
    blow.deliver(cx)
}

/// Every check of an attack. Gives the blow, and a charge's run.
pub fn declare<'a>(
    cx: &mut Resolution,
    attacker: &Character,
    act: &'a Act,
    strike: Strike<'a>,
    terms: Option<(&'a str, i32)>,
) -> Step<(Blow<'a>, Option<Route>)> {
    let is_charge = strike.style == Style::Charge;
    cx.require(attacker.encounter.is_some(), || Objection::NoFight(attacker.name()));
    actions::check_act(cx, attacker, act);
    strike.check(cx, attacker);
    mount::check_commanded(cx, attacker);
    if is_charge {
        movement::check_charge(cx, attacker);
    }
    let target = cx.target(act)?;
    if target.id == attacker.id {
        return Err(Refusal::invalid("Pick someone else to attack.").into());
    }
    cx.require(!target.has(DEAD), || Objection::AlreadyDead(target.name()));

    let range = strike.range(attacker);
    let run_up = if is_charge { movement::run_up(cx, attacker, &target, range)? } else { None };
    let from =
        run_up.as_ref().and_then(|route| route.steps.last()).map_or(cx.token(attacker)?.footprint(), |step| step.place);
    let distance = cx.distance_from(attacker, from, &target)?;
    let cover = cx.cover(from.centre, &target, cx.token(&target)?.footprint());
    cx.require(cover < 100, || Objection::NoLineOfSight(target.name()));
    let is_seen = !light::visibility(cx, attacker, from.centre, &target, distance)?.is_out_of_sight;
    cx.require(is_seen || strike.style.is_close(), || Barred::TooDark(target.name()));
    match strike.style {
        Style::Melee => cx.require(distance <= range, || Objection::OutOfReach(target.name(), distance, range)),
        Style::Charge => cx.require(run_up.is_some(), || Barred::NoRunUp),
        _ => cx.require(distance > Feet::HAND_TO_HAND, || Barred::TooClose(target.name())),
    }
    let blow = Blow { terms, ..Blow::new(strike, act, target.id) };
    let dt = blow.roll(cx, from, arc::side(cx, &target, attacker, from.centre)?)?;
    cx.require(dt.is_possible() || grants::has(cx.catalogue, &target, Quirk::Exposed), || {
        Barred::Hopeless(dt.formula())
    });
    cx.proceed(act, || blow::forecast(&dt))?;
    Ok((blow, run_up))
}

/// Takes the Actions, and lets anyone on watch act first. Says whether the attacker can then go on.
pub fn commit(cx: &mut Resolution, blow: Blow) -> Step<bool> {
    let (id, target) = (blow.act.character, cx.character(blow.target));
    actions::pay(cx, id, actions::cost(blow.act));
    cx.engage(id);
    cx.engage(target.id);
    cx.reveal_to(&cx.character(id), &target)?;
    let was_asked = wait::forestall(cx, id, "attack")?;
    let goes_on = !was_asked || blow.strike.style == Style::Charge || blow.can_land(cx)?;
    if !goes_on {
        cx.note(id, format!("{}'s attack is cut short", cx.character(id).name()));
    }
    Ok(goes_on)
}
