//! Moving, charging, turning and standing up.

use super::condition::{self, KNOCKED_DOWN};
use super::objection::Barred;
use super::wait::Watch;
use super::{actions, body};
use crate::encounter::{Act, Forecast, Halt, Objection, Resolution, Route, Step};
use crate::geometry::Feet;
use crate::ids::CharacterId;
use crate::state::Character;

const SHORTEST_CHARGE: usize = 2;

/// The squares covered by what is left of the last move, and with each further Action.
pub fn strides(cx: &Resolution, mover: &Character) -> Vec<i32> {
    let pace = body::movement(cx.catalogue, mover).squares();
    (0..=actions::usable(cx, mover)).map(|actions| mover.pool(actions::STRIDE) + pace * actions).collect()
}

fn check_legs(cx: &mut Resolution, mover: &Character) {
    cx.require(body::movement(cx.catalogue, mover).squares() > 0, || Barred::Lame(mover.name()));
}

pub fn walk(cx: &mut Resolution, mover: &Character, act: &Act) -> Step<()> {
    actions::check(cx, mover, i32::from(mover.pool(actions::STRIDE) == 0));
    check_legs(cx, mover);
    let route = cx.route(mover, act)?;
    let (strides, squares) = (strides(cx, mover), route.steps.len() as i32);
    let cost = strides.iter().position(|covered| *covered >= squares).unwrap_or(strides.len() - 1);
    let (distance, most) = (Feet::SQUARE * squares, Feet::SQUARE * strides[cost]);
    let is_paced = mover.encounter.is_some() && most > Feet(0);
    cx.require(distance <= most || !is_paced, || Objection::TooFar(mover.name(), distance, most));
    cx.proceed(act, || Forecast::saying(format!("{distance} · {}", actions::forecast(mover, cost as i32).summary)))?;

    actions::pay(cx, mover.id, cost as i32);
    let walked = travel(cx, mover.id, &route)? as i32;
    let now = cx.character(mover.id);
    let is_unhurt =
        actions::can_act(cx, &now) && body::movement(cx.catalogue, &now) >= body::movement(cx.catalogue, mover);
    cx.set_pool(
        mover.id,
        actions::STRIDE,
        if cx.state().has_turn(&now) && is_unhurt { (strides[cost] - walked).max(0) } else { 0 },
    );
    if walked < squares {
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
    let (token, goal) = (cx.token(charger)?, cx.token(target)?);
    let (from, pace) = (token.footprint(), body::movement(cx.catalogue, charger).squares());
    if from.distance(goal.footprint()) > Feet::SQUARE * pace + range {
        return Ok(None);
    }
    let ground = cx.known_ground(charger, &token);
    let line = from
        .corner
        .line_to(crate::geometry::Footprint::around(goal.at, from.width).corner)
        .map(|corner| from.at(corner));
    let mut steps: Vec<_> = line.take(pace as usize).take_while(|step| ground.can_enter(*step)).collect();
    let is_end = |index: &usize| ground.can_stand(steps[*index]) && steps[*index].distance(goal.footprint()) <= range;
    let Some(end) = (SHORTEST_CHARGE - 1..steps.len()).find(is_end) else { return Ok(None) };
    steps.truncate(end + 1);
    Ok(Some(Route { steps, forced: false }))
}

pub fn turn(cx: &mut Resolution, character: &Character, act: &Act) -> Step<()> {
    actions::check(cx, character, 0);
    let toward = act.to.ok_or(Halt::Foreseen(None))?;
    cx.proceed(act, || actions::forecast(character, 0))?;
    cx.face(character, toward)
}

pub fn stand_up(cx: &mut Resolution, character: &Character, act: &Act) -> Step<()> {
    actions::check_lying(cx, character, 1);
    cx.proceed(act, || actions::forecast(character, 1))?;

    actions::pay(cx, character.id, 1);
    cx.end_effect(character.id, KNOCKED_DOWN);
    cx.note(character.id, format!("{} stands up", character.name()));
    Ok(())
}
