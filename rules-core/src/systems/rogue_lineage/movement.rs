//! Running.

use super::gear;
use crate::catalogue::Catalogue;
use crate::encounter::{Act, Forecast, Objection, Resolution, Step};
use crate::geometry::{Feet, Pace};
use crate::state::Character;

/// The length run so far this turn.
pub const RUN: &str = "run";

pub fn speed(catalogue: &Catalogue, character: &Character) -> Feet {
    let slowing = gear::armour(catalogue, character).map_or(Feet(0), |(armour, _)| armour.bulk.slowing());
    (Feet(character.number("speed")) - slowing).max(Feet(0))
}

pub fn left(cx: &Resolution, character: &Character) -> Pace {
    (cx.grid(character).pace(speed(cx.catalogue, character)) - character.pool(RUN)).max(0)
}

pub fn run(cx: &mut Resolution, runner: &Character, act: &Act) -> Step<()> {
    let (left, grid, is_paced) = (left(cx, runner), cx.grid(runner).clone(), runner.encounter.is_some());
    cx.require(left > 0 || !is_paced, || format!("{} can run no further this turn.", runner.name()));
    let route = cx.route(runner, act)?;
    let length = cx.price(runner, route.cost(route.steps.len()));
    cx.require(length <= left || left == 0 || !is_paced, || {
        Objection::TooFar(runner.name(), grid.words(length), grid.words(left))
    });
    cx.proceed(act, || Forecast::saying(grid.words(length)))?;

    let walked = cx.walk(runner, &route.steps, route.forced)?;
    let paid = cx.pay_for_path(runner, route.cost(walked));
    if cx.state().has_turn(runner) {
        cx.set_pool(runner.id, RUN, runner.pool(RUN) + paid);
    }
    Ok(())
}
