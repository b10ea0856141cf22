//! Moving, retreating, charging, turning and standing up.

use std::sync::Arc;

use super::actions::{self, CHARGED, STRIDE};
use super::called::{self, Degree};
use super::condition::{self, KNOCKED_DOWN};
use super::deed::Plain;
use super::flight::{self, FLYING};
use super::grants::{self, Forbids};
use super::mount::{self, RIDING};
use super::objection::Barred;
use super::outcome::{self, Cause, Outcome};
use super::scenery::{self, Scenery};
use super::tactic::IN_COVER;
use super::wait::Watch;
use super::{arc, body, light, swim, vehicle};
use crate::effects::Effect;
use crate::encounter::{Act, Aim, Forecast, Halt, Objection, Offer, Place, Resolution, Route, Step};
use crate::geometry::{Feet, Grid, Pace, Segment, Stride};
use crate::ids::{CharacterId, icon};
use crate::log::Wording;
use crate::state::{Change, Character, Mark, Token};

const SHORTEST_CHARGE: Feet = Feet(10);
const BACKPEDAL: &str = "backpedal";

pub const MOVES: [Plain; 3] = [
    Plain {
        verb: "move",
        applies: |_, _| true,
        offer: |catalogue, mover| {
            let note = match () {
                _ if mover.has(RIDING) || vehicle::is_one(mover) => "At the mount's pace".into(),
                _ if mover.has(FLYING) => format!("{} an Action", flight::speed(catalogue, mover)),
                _ => format!("{} an Action", body::movement(catalogue, mover)),
            };
            let offer = Offer::new("move", "Move", icon("boot-prints"), Place::Bar).aimed(Aim::Path).noted(note);
            offer.with_option(BACKPEDAL, "Backpedal: half speed, facing the same way")
        },
        rule: walk,
    },
    Plain {
        verb: "stand-up",
        applies: |_, character| character.has(KNOCKED_DOWN),
        offer: |_, _| Offer::new("stand-up", "Stand up", icon("body-balance"), Place::Bar).noted("1 Action"),
        rule: stand_up,
    },
    Plain {
        verb: "turn",
        applies: |_, _| true,
        offer: |_, _| {
            Offer::new("turn", "Turn to face", icon("look-at"), Place::Menu)
                .aimed(Aim::Point)
                .noted("Free")
                .under("Moving")
        },
        rule: turn,
    },
];

/// For one Action, however they now get about.
pub fn speed(cx: &Resolution, mover: &Character) -> Feet {
    let carrier = mount::steed(cx, mover);
    let carrier = carrier.as_deref().unwrap_or(mover);
    match () {
        _ if grants::forbids(cx.catalogue, carrier, Forbids::Moving) => Feet(0),
        _ if vehicle::is_one(carrier) => vehicle::speed(cx, carrier),
        _ if carrier.has(FLYING) => flight::speed(cx.catalogue, carrier),
        _ if swim::is_in_water(cx, carrier) => swim::speed(cx.catalogue, carrier),
        _ => body::movement(cx.catalogue, carrier),
    }
}

/// Anyone who can move at all can cross a square, however large the squares are.
fn pace(cx: &Resolution, mover: &Character, is_halved: bool) -> Pace {
    let speed = speed(cx, mover);
    cx.grid(mover).pace(Feet(speed.0 / if is_halved { 2 } else { 1 })).max(if speed > Feet(0) {
        Grid::SQUARE
    } else {
        0
    })
}

fn is_retreating(cx: &Resolution, mover: &Character) -> bool {
    mover.encounter.is_some() && !arc::engaging(cx, mover).is_empty()
}

/// How far what is left of the last move goes, and how far with each further Action.
/// From next to an enemy, the first Action is a backpedal.
pub fn strides(cx: &Resolution, mover: &Character, backpedals: bool) -> Vec<Pace> {
    let is_slow = backpedals || is_retreating(cx, mover);
    let (left, first, later) =
        (mover.pool(STRIDE) / if is_slow { 2 } else { 1 }, pace(cx, mover, is_slow), pace(cx, mover, backpedals));
    (0..=actions::usable(cx, mover))
        .map(|actions| left + first * actions.min(1) + later * (actions - 1).max(0))
        .collect()
}

fn check_legs(cx: &mut Resolution, mover: &Character) {
    let carrier = mount::steed(cx, mover);
    let carrier = carrier.as_deref().unwrap_or(mover);
    match grants::forbidding(cx.catalogue, carrier, Forbids::Moving) {
        Some(cause) => cx.object(Objection::Prevented(carrier.name(), cause)),
        None if speed(cx, mover) > Feet(0) => {}
        None if vehicle::is_one(carrier) => cx.object(Barred::NoTeam(carrier.name())),
        None if swim::is_in_water(cx, carrier) => cx.object(Barred::TreadingWater(carrier.name())),
        None => cx.object(Barred::Lame(carrier.name())),
    }
}

fn walk(cx: &mut Resolution, mover: &Character, act: &Act) -> Step<()> {
    actions::check_fleeing(cx, mover, i32::from(mover.pool(STRIDE) == 0));
    check_legs(cx, mover);
    let mut route = cx.route(mover, act)?;
    let (strides, grid) = (strides(cx, mover, act.has(BACKPEDAL)), cx.grid(mover).clone());
    let length = cx.price(mover, route.cost(route.steps.len()));
    let cost = strides.iter().position(|covered| *covered >= length).unwrap_or(strides.len() - 1);
    let is_paced = mover.encounter.is_some() && strides[cost] > 0;
    cx.require(length <= strides[cost] || !is_paced, || {
        Objection::TooFar(mover.name(), grid.words(length), grid.words(strides[cost]))
    });
    cx.proceed(act, || {
        Forecast::saying(format!("{} · {}", grid.words(length), actions::forecast(mover, cost as i32).summary))
    })?;

    let (facing, was) = (cx.token(mover)?.facing, speed(cx, mover));
    let keeps_facing = act.has(BACKPEDAL) || (cost <= 1 && is_retreating(cx, mover));
    let (planned, is_rough) = (
        route.steps.len(),
        length > grid.cost(route.steps[route.steps.len() - 1].place.centre - cx.token(mover)?.at) * 3 / 2,
    );
    actions::pay_to_move(cx, mover.id, cost as i32);
    if is_rough && mover.encounter.is_some() && !mount::urge(cx, mover.id)? {
        return Ok(());
    }
    if cost > 1 && light::is_groping(cx, mover)? {
        stumble(cx, mover, &mut route)?;
    }
    let walked = travel(cx, mover.id, &route)?;
    let (paid, now) = (cx.pay_for_path(mover, route.cost(walked)), cx.character(mover.id));
    let goes_on = cx.state().has_turn(&now) && actions::can_act(cx, &now) && speed(cx, &now) >= was;
    cx.set_pool(mover.id, STRIDE, if goes_on { (strides[cost] - paid).max(0) } else { 0 });
    if let Some(token) = cx.token(&now).ok().filter(|token| keeps_facing && token.facing != facing) {
        cx.emit(Change::TokenMoved(mover.id, token.at, facing));
    }
    if walked < planned {
        cx.note(mover.id, format!("{} is stopped short", now.name()));
    }
    Ok(())
}

/// Running in the dark: a failure is a fall, and a partial success goes half the way.
fn stumble(cx: &mut Resolution, runner: &Character, route: &mut Route) -> Step<()> {
    cx.open_card(&[runner.id], Wording::title(runner, format!("{} runs in the dark", runner.name())))?;
    match called::test(cx, runner.id, "balance", 1, "to run in the dark")?.0 {
        Degree::Failure => {
            route.steps.clear();
            condition::contract(cx, runner.id, Effect::new(KNOCKED_DOWN))?;
        }
        Degree::Partial => route.steps.truncate(route.steps.len().div_ceil(2)),
        _ => {}
    }
    Ok(())
}

/// The patches on a route that do something to whoever enters them, each with the count of steps that takes them in.
fn hazards<'a>(cx: &Resolution<'a>, token: &Token, route: &Route) -> Vec<(usize, String, &'a [Outcome])> {
    let places = || [token.at].into_iter().chain(route.steps.iter().map(|step| step.place.centre));
    let is_met = |(mark, scenery): &(&Arc<Mark>, &Scenery)| {
        !scenery.entering.is_empty()
            && !mark.shape.contains(token.at)
            && (token.elevation <= Feet(0) || scenery.wall.is_some())
    };
    let entry = |shape| places().zip(places().skip(1)).position(|(from, to)| scenery::meets(shape, Segment(from, to)));
    let met = scenery::on(cx, token.scene).filter(is_met);
    let mut all: Vec<_> = met
        .filter_map(|(mark, scenery)| Some((entry(&mark.shape)? + 1, mark.text.to_lowercase(), &scenery.entering[..])))
        .collect();
    all.sort_by_key(|(steps, ..)| std::cmp::Reverse(*steps));
    all
}

/// Follows a route, pausing at each hazard, and wherever an enemy who holds a Wait Action could strike.
/// Says how many steps were taken.
pub fn travel(cx: &mut Resolution, id: CharacterId, route: &Route) -> Step<usize> {
    let mover = cx.character(id);
    let (mut watch, mut hazards) = (Watch::along(cx, &mover, route)?, hazards(cx, &cx.token(&mover)?, route));
    let (mut walked, was) = (0, speed(cx, &mover));
    cx.end_effect(id, IN_COVER);
    loop {
        let pause = watch.next_pause().into_iter().chain(hazards.last().map(|(steps, ..)| *steps)).min();
        let stop = pause.unwrap_or(route.steps.len());
        walked += cx.walk(&mover, &route.steps[walked..stop], route.forced)?;
        mount::follow(cx, id);
        condition::loosen_grapples(cx, id);
        if pause.is_none() || walked < stop {
            return Ok(walked);
        }
        let paused_at = cx.token(&mover)?.at;
        match hazards.pop_if(|(steps, ..)| *steps == stop) {
            Some((_, name, outcomes)) => {
                cx.open_card(&[id], Wording::title(&mover, format!("{} goes into the {name}", mover.name())))?;
                outcome::befall(cx, &Cause::default(), &[id], outcomes)?;
            }
            None => watch.offer(cx, id, stop)?,
        }
        let now = cx.character(id);
        let is_checked = !actions::can_act(cx, &now) || speed(cx, &now) < was;
        if (is_checked && now.effects != mover.effects) || cx.token(&now)?.at != paused_at {
            return Ok(walked);
        }
    }
}

pub fn check_charge(cx: &mut Resolution, charger: &Character) {
    check_legs(cx, charger);
    cx.require(charger.pool(CHARGED) == 0, || Barred::Charged(charger.name()));
}

/// The shortest straight run that ends within `range` of the target.
pub fn run_up(cx: &Resolution, charger: &Character, target: &Character, range: Feet) -> Step<Option<Route>> {
    let (token, goal, pace) = (cx.token(charger)?, cx.token(target)?, pace(cx, charger, false));
    if cx.is_mapless(charger) || cx.distance(charger, target)? > cx.grid(charger).feet(pace) + range {
        return Ok(None);
    }
    let ground = cx.known_ground(charger, &token);
    let mut steps = ground.straight(token.footprint(), ground.grid.snap(goal.at, token.width).centre);
    steps.truncate(ground.open_steps(token.at, &steps));
    let is_end = |step: &Stride| {
        let is_in_reach = cx.distance_from(charger, step.place, target).is_ok_and(|distance| distance <= range);
        ground.grid.feet(step.cost) >= SHORTEST_CHARGE
            && cx.price(charger, step.cost) <= pace
            && ground.can_stand(step.place)
            && is_in_reach
    };
    Ok(steps.iter().position(is_end).map(|end| Route { steps: steps[..=end].to_vec(), forced: false }))
}

fn turn(cx: &mut Resolution, character: &Character, act: &Act) -> Step<()> {
    actions::check_fleeing(cx, character, 0);
    let toward = act.to.ok_or(Halt::Foreseen(None))?;
    cx.proceed(act, || actions::forecast(character, 0))?;
    cx.face(character.id, toward)
}

fn stand_up(cx: &mut Resolution, character: &Character, act: &Act) -> Step<()> {
    actions::check_lying(cx, character, 1);
    cx.proceed(act, || actions::forecast(character, 1))?;

    actions::pay_to_move(cx, character.id, 1);
    cx.end_effect(character.id, KNOCKED_DOWN);
    cx.note(character.id, format!("{} stands up", character.name()));
    Ok(())
}
