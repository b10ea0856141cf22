//! Initiative, moving, and how long conditions last.

use super::button;
use super::content::Condition;
use super::figures::{self, Figures, ROLL};
use crate::effects::Effect;
use crate::encounter::{
    Act, Field, Forecast, Form, Initiative, Objection, Resolution, RollReport, Step, Values, clock,
};
use crate::geometry::{Feet, Pace};
use crate::ids::CharacterId;
use crate::state::Character;

pub const ROUND_SECONDS: i32 = 6;
pub const WALKED: &str = "turn:walked";

pub fn initiative(cx: &mut Resolution, character: &Character) -> Step<Initiative> {
    let own = Figures::of(cx.catalogue, character);
    let formula = Some(own.design.initiative.trim()).filter(|formula| !formula.is_empty()).unwrap_or("1d20");
    let (total, report) = button::roll_for(cx, &own, formula, &own.apart_from_fields("initiative", ROLL))?;
    let roll = Some(RollReport { result: format!("initiative {total}"), ..report });
    Ok(Initiative { rank: if own.design.lowest_goes_first { total } else { -total }, roll })
}

pub fn speed(own: &Figures) -> Option<Feet> {
    let base = (!own.design.speed.trim().is_empty()).then(|| own.work_out(&own.design.speed).unwrap_or(0))?;
    Some(Feet((base + own.apart_from_fields("speed", ROLL).total(ROLL)).clamp(0, 1_000)))
}

/// How much farther they can go this turn, if the sheet sets a limit.
pub fn stride(cx: &Resolution, mover: &Character) -> Option<Pace> {
    Some((cx.grid(mover).pace(speed(&Figures::of(cx.catalogue, mover))?) - mover.pool(WALKED)).max(0))
}

pub fn walk(cx: &mut Resolution, mover: &Character, act: &Act) -> Step<()> {
    let (name, left) = (mover.name(), stride(cx, mover).filter(|_| cx.state().has_turn(mover)));
    cx.require(!cx.table().is_down(mover), || Objection::Prevented(name, "down".into()));
    cx.require(mover.encounter.is_none() || cx.state().has_turn(mover), || Objection::NotTheirTurn(name));
    cx.require(left != Some(0), || format!("{name} can move no further this turn."));
    let (route, length) = cx.route_within(mover, act, left)?;
    let words = cx.grid(mover).words(length);
    cx.proceed(act, || Forecast::saying(words))?;

    let steps = cx.walk(mover, &route.steps, route.forced)?;
    let paid = cx.pay_for_path(mover, route.cost(steps));
    if left.is_some() {
        cx.add_to_pool(mover.id, WALKED, paid);
    }
    Ok(())
}

/// Its amount is its rounds, or with none the usual. A turn that has begun isn't one of them.
pub fn afflict(cx: &mut Resolution, id: CharacterId, effect: Effect) {
    let usual = cx.catalogue.get::<Condition>(&effect.entry).map_or(0, |found| found.rounds.clamp(0, 1_000));
    let rounds = if effect.amount > 0 { effect.amount } else { usual };
    let left = (rounds > 0).then(|| (rounds + i32::from(cx.state().has_turn(&cx.character(id)))) * ROUND_SECONDS);
    cx.begin_effect(id, Effect { amount: 0, left: effect.left.or(left), ..effect });
}

pub fn elapse(cx: &mut Resolution, id: CharacterId, seconds: i32) {
    for effect in cx.count_seconds(id, seconds) {
        cx.remove_effect(id, &effect);
        cx.note(id, format!("{} ends for {}", cx.catalogue.name(&effect.entry), cx.character(id).name()));
    }
}

pub fn time_form() -> Form {
    let form = clock::form("Conditions run out, at six seconds a round.");
    Form { fields: [form.fields, vec![Field::flag("rest", "The party's pools fill up", false)]].concat(), ..form }
}

pub fn pass(cx: &mut Resolution, values: &Values) -> Step<()> {
    let seconds = clock::announce(cx, values);
    for id in cx.pass_time(seconds) {
        elapse(cx, id, seconds);
        let sleeper = cx.character(id);
        if values.flag("rest") && sleeper.profile.side == crate::state::Side::Party && !sleeper.has("dead") {
            figures::pools(cx.catalogue, &sleeper).iter().for_each(|pool| cx.store_pool(id, &pool.id, pool.max));
        }
    }
    Ok(())
}
