//! Moving, charging, turning and standing up.

use super::condition::{self, KNOCKED_DOWN};
use super::objection::Barred;
use super::wait::Watch;
use super::{actions, body};
use crate::encounter::{Act, Forecast, Halt, Objection, Resolution, Route, Step};
use crate::geometry::{Feet, Grid, Pace, Stride};
use crate::ids::CharacterId;
use crate::state::Character;

const SHORTEST_CHARGE: Feet = Feet(10);

/// How far what is left of the last move goes, and how far with each further Action.
pub fn strides(cx: &Resolution, mover: &Character) -> Vec<Pace> {
    (0..=actions::usable(cx, mover)).map(|actions| mover.pool(actions::STRIDE) + pace(cx, mover) * actions).collect()
}

/// Anyone with a leg to stand on can cross a square, however large the squares are.
fn pace(cx: &Resolution, mover: &Character) -> Pace {
    let movement = body::movement(cx.catalogue, mover);
    cx.grid(mover).pace(movement).max(if movement > Feet(0) { Grid::SQUARE } else { 0 })
}

fn check_legs(cx: &mut Resolution, mover: &Character) {
    cx.require(pace(cx, mover) > 0, || Barred::Lame(mover.name()));
}

pub fn walk(cx: &mut Resolution, mover: &Character, act: &Act) -> Step<()> {
    actions::check(cx, mover, i32::from(mover.pool(actions::STRIDE) == 0));
    check_legs(cx, mover);
    let route = cx.route(mover, act)?;
    let (strides, length, grid) =
        (strides(cx, mover), cx.price(mover, route.cost(route.steps.len())), cx.grid(mover).clone());
    let cost = strides.iter().position(|covered| *covered >= length).unwrap_or(strides.len() - 1);
    let is_paced = mover.encounter.is_some() && strides[cost] > 0;
    cx.require(length <= strides[cost] || !is_paced, || {
        Objection::TooFar(mover.name(), grid.words(length), grid.words(strides[cost]))
    });
    cx.proceed(act, || {
        Forecast::saying(format!("{} · {}", grid.words(length), actions::forecast(mover, cost as i32).summary))
    })?;

    actions::pay(cx, mover.id, cost as i32);
    let walked = travel(cx, mover.id, &route)?;
    let (paid, now) = (cx.pay_for_path(mover, route.cost(walked)), cx.character(mover.id));
    let goes_on = cx.state().has_turn(&now) && actions::can_act(cx, &now) && pace(cx, &now) >= pace(cx, mover);
    cx.set_pool(mover.id, actions::STRIDE, if goes_on { (strides[cost] - paid).max(0) } else { 0 });
    if walked < route.steps.len() {
        cx.note(mover.id, format!("{} is stopped short", now.name()));
    }
    Ok(())
}

/// Follows a route, pausing wherever an enemy who holds a Wait Action could strike. Says how many steps were taken.
pub fn travel(cx: &mut Resolution, id: CharacterId, route: &Route) -> Step<usize> {
    let mover = cx.character(id);
    let mut watch = Watch::along(cx, &mover, route)?;
    let mut walked = 0;
    loop {
        let pause = watch.next_pause();
        let stop = pause.unwrap_or(route.steps.len());
        walked += cx.walk(&mover, &route.steps[walked..stop], route.forced)?;
        condition::loosen_grapples(cx, id);
        if pause.is_none() || walked < stop {
            return Ok(walked);
        }
        let paused_at = cx.token(&mover)?.at;
        watch.offer(cx, id, stop)?;
        let now = cx.character(id);
        let is_checked =
            !actions::can_act(cx, &now) || body::movement(cx.catalogue, &now) < body::movement(cx.catalogue, &mover);
        if (is_checked && now.effects != mover.effects) || cx.token(&now)?.at != paused_at {
            return Ok(walked);
        }
    }
}

pub fn check_charge(cx: &mut Resolution, charger: &Character) {
    check_legs(cx, charger);
    cx.require(charger.pool(actions::CHARGED) == 0, || Barred::Charged(charger.name()));
}

/// The shortest straight run that ends within `range` of the target.
pub fn run_up(cx: &Resolution, charger: &Character, target: &Character, range: Feet) -> Step<Option<Route>> {
    let (token, goal, pace) = (cx.token(charger)?, cx.token(target)?, pace(cx, charger));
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

pub fn turn(cx: &mut Resolution, character: &Character, act: &Act) -> Step<()> {
    actions::check(cx, character, 0);
    let toward = act.to.ok_or(Halt::Foreseen(None))?;
    cx.proceed(act, || actions::forecast(character, 0))?;
    cx.face(character.id, toward)
}

pub fn stand_up(cx: &mut Resolution, character: &Character, act: &Act) -> Step<()> {
    actions::check_lying(cx, character, 1);
    cx.proceed(act, || actions::forecast(character, 1))?;

    actions::pay(cx, character.id, 1);
    cx.end_effect(character.id, KNOCKED_DOWN);
    cx.note(character.id, format!("{} stands up", character.name()));
    Ok(())
}
