//! Running.

use super::gear;
use crate::catalogue::Catalogue;
use crate::encounter::{Act, Forecast, Objection, Resolution, Step};
use crate::geometry::Feet;
use crate::state::Character;

/// The squares run so far this turn.
pub const RUN: &str = "run";

pub fn speed(catalogue: &Catalogue, character: &Character) -> Feet {
    let slowing = gear::armour(catalogue, character).map_or(Feet(0), |(armour, _)| armour.bulk.slowing());
    (Feet(character.number("speed")) - slowing).max(Feet(0))
}

pub fn squares_left(catalogue: &Catalogue, character: &Character) -> i32 {
    (speed(catalogue, character).squares() - character.pool(RUN)).max(0)
}

pub fn run(cx: &mut Resolution, runner: &Character, act: &Act) -> Step<()> {
    let left = Feet::SQUARE * squares_left(cx.catalogue, runner);
    let is_paced = runner.encounter.is_some();
    cx.require(left > Feet(0) || !is_paced, || format!("{} can run no further this turn.", runner.name()));
    let route = cx.route(runner, act)?;
    let distance = Feet::of_squares(route.steps.len());
    cx.require(distance <= left || left == Feet(0) || !is_paced, || Objection::TooFar(runner.name(), distance, left));
    cx.proceed(act, || Forecast::saying(distance.to_string()))?;

    let walked = cx.walk(runner, &route.steps, route.forced)?;
    if cx.state().has_turn(runner) {
        cx.set_pool(runner.id, RUN, runner.pool(RUN) + walked as i32);
    }
    Ok(())
}
