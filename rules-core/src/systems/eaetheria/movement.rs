//! Moving, which is an action, or a stamina on top of one.

use super::condition::AFRAID;
use super::cost::{ACTION, Cost, MOVED};
use super::scores::STAMINA;
use super::traits::{Forbid, Traits};
use super::{attack, condition, scores};
use crate::encounter::{Act, Forecast, Resolution, Step};
use crate::geometry::{Feet, Pace, Point, Stride};
use crate::ids::CharacterId;
use crate::state::Character;

const WALKED: &str = "turn:walked";
pub const DISENGAGED: &str = "turn:disengaged";

pub fn walked(cx: &Resolution, mover: &Character) -> Feet {
    cx.grid(mover).feet(mover.pool(WALKED))
}

/// What going so far in all this turn adds to its cost. A second length of their speed takes the action.
fn price(mover: &Character, speed: Pace, length: Pace) -> Cost {
    let lengths = (mover.pool(WALKED) + length + speed - 1) / speed.max(1);
    let (is_first, is_second) = (mover.pool(MOVED) == 0, lengths > 1 && mover.pool(MOVED) < 2);
    let has_acted = mover.pool(ACTION) == 0 && mover.pool(MOVED) < 2;
    Cost { action: is_second, stamina: i32::from(is_second || (is_first && has_acted)), ..Cost::default() }
}

fn pace(cx: &Resolution, traits: &Traits, mover: &Character) -> Pace {
    cx.grid(mover).pace(scores::speed(cx.catalogue, traits, mover).0)
}

/// How far they can go for no stamina, and for one.
pub fn strides(cx: &Resolution, traits: &Traits, mover: &Character) -> Vec<Pace> {
    let speed = pace(cx, traits, mover);
    let left = |lengths: i32| (speed * lengths - mover.pool(WALKED)).max(0);
    let cost = |lengths| price(mover, speed, left(lengths).max(1));
    let farthest = |stamina| {
        (1..=2)
            .filter(|lengths| cost(*lengths).stamina <= stamina && (!cost(*lengths).action || mover.pool(ACTION) > 0))
            .map(left)
            .max()
    };
    (0..=mover.pool(STAMINA).min(1)).map(|stamina| farthest(stamina).unwrap_or(0)).collect()
}

pub fn walk(cx: &mut Resolution, traits: &Traits, mover: &Character, act: &Act) -> Step<()> {
    let (name, grid, is_paced) = (mover.name(), cx.grid(mover).clone(), mover.encounter.is_some());
    let left = strides(cx, traits, mover).last().copied().unwrap_or(0);
    Cost::default().check(cx, traits, mover);
    traits.check(cx, mover, Forbid::Moving);
    cx.require(left > 0 || !is_paced || traits.forbids(Forbid::Moving), || {
        format!("{name} can move no further this turn.")
    });
    let (route, length) = cx.route_within(mover, act, is_paced.then_some(left))?;
    let is_barred = |end: &Stride| is_dreaded(cx, mover, end.place.centre);
    cx.require(!route.steps.last().is_some_and(is_barred), || format!("{name} is too afraid to go that way."));
    let speed = pace(cx, traits, mover);
    cx.proceed(act, || Forecast::saying(format!("{} · {}", grid.words(length), price(mover, speed, length).words())))?;

    let steps = go(cx, mover.id, &route.steps, route.forced)?;
    let paid = cx.pay_for_path(mover, route.cost(steps));
    if cx.state().has_turn(mover) && paid > 0 {
        let cost = price(mover, speed, paid);
        cost.pay(cx, mover.id);
        cx.set_pool(mover.id, MOVED, mover.pool(MOVED).max(1 + i32::from(cost.action)));
        cx.add_to_pool(mover.id, WALKED, paid);
    }
    Ok(())
}

/// Whether a place is nearer than they are to someone in sight who has frightened them.
pub fn is_dreaded(cx: &Resolution, mover: &Character, to: Point) -> bool {
    let source = mover
        .effect(AFRAID)
        .and_then(|fear| fear.source)
        .map(|id| cx.character(id))
        .filter(|source| cx.perceives(mover, source));
    let tokens = source.and_then(|source| Some((cx.token(&source).ok()?, cx.token(mover).ok()?)));
    tokens.is_some_and(|(dread, token)| (to - dread.at).length() < (token.at - dread.at).length())
}

/// Walks, with an opportunity attack from each enemy whose side they leave. Says how many steps they took.
pub fn go(cx: &mut Resolution, id: CharacterId, steps: &[Stride], is_forced: bool) -> Step<usize> {
    let (mut done, mut met) = (0, Vec::new());
    loop {
        let mover = cx.character(id);
        let is_ready = |watcher: &Character| {
            mover.pool(DISENGAGED) == 0 && !met.contains(&watcher.id) && attack::is_watching(cx, watcher, &mover)
        };
        let (count, watcher) = cx.first_left(&mover, &steps[done..], is_ready).unzip();
        let (walked, is_there) =
            cx.walk_up_to(&mover, &steps[done..count.map_or(steps.len(), |count| done + count)], is_forced)?;
        let at = cx.token(&mover)?.at;
        done += walked;
        let Some(watcher) = watcher.filter(|_| is_there) else { break };
        met.push(watcher);
        attack::opportunity(cx, watcher, id, "leaves")?;
        let mover = cx.character(id);
        if Traits::of(cx.catalogue, &mover).forbids(Forbid::Moving)
            || !cx.token(&mover).is_ok_and(|token| token.at == at)
        {
            break;
        }
    }
    condition::settle(cx, id);
    Ok(done)
}
