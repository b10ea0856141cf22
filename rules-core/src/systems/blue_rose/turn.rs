//! Initiative, what a turn allows, and moving.

use super::injury::STUNNED;
use super::roll::{ROLL, Roll};
use super::scores::DEXTERITY;
use super::traits::Forbid;
use super::{conviction, injury, scores, traits, upkeep, work};
use crate::dice::Die;
use crate::encounter::{Act, Forecast, Initiative, Objection, Resolution, Step};
use crate::geometry::Pace;
use crate::ids::CharacterId;
use crate::state::Character;
use schemars::JsonSchema;

pub const STANDARD: &str = "standard";
pub const MOVE: &str = "move";
/// What is left of the moves that have been paid for.
const STRIDE: &str = "round:stride";
pub const ROUND_SECONDS: i32 = 6;

#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd, serde::Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Time {
    Free,
    Move,
    #[default]
    Standard,
    FullRound,
}

impl Time {
    pub fn words(self) -> &'static str {
        ["Free", "A move action", "A standard action", "A full round"][self as usize]
    }

    /// A standard action can be spent as a move.
    fn pools(self, actor: &Character) -> &'static [&'static str] {
        match self {
            Self::Free => &[],
            Self::Move if actor.pool(MOVE) > 0 => &[MOVE],
            Self::Move | Self::Standard => &[STANDARD],
            Self::FullRound => &[STANDARD, MOVE],
        }
    }

    pub fn check(self, cx: &mut Resolution, actor: &Character) {
        let name = actor.name();
        if traits::forbids(cx.catalogue, actor, Forbid::Acting) {
            traits::object_if(cx, actor, Forbid::Acting);
        } else if actor.encounter.is_some() && !cx.state().has_turn(actor) {
            cx.object(Objection::NotTheirTurn(name));
        } else if actor.encounter.is_some() {
            cx.require(self.pools(actor).iter().all(|pool| actor.pool(pool) > 0), || {
                format!("That takes {}, and {name} hasn't one left.", self.words().to_lowercase())
            });
        }
    }

    /// The standard action is what keeps up their concentration, so spending it on anything else ends that.
    pub fn pay(self, cx: &mut Resolution, id: CharacterId) {
        let actor = cx.character(id);
        for pool in self.pools(&actor) {
            cx.drain(id, pool, 1);
        }
        if self >= Self::Standard || (actor.encounter.is_some() && self.pools(&actor) == [STANDARD]) {
            upkeep::release(cx, id, |held| held.harm > 0);
            cx.settle();
        }
    }
}

pub fn initiative(cx: &mut Resolution, character: &Character) -> Step<Initiative> {
    let roll = Roll::new(cx.catalogue, character, "", (DEXTERITY, 0), &["check", "initiative"]);
    let face = cx.die(20)?;
    let initiative = Initiative::highest_first(
        Die::plain(20, face),
        face + roll.bonus(),
        format!("d20{}", roll.modifiers.working(ROLL)),
    );
    // A tie goes to the higher bonus.
    Ok(Initiative { rank: initiative.rank * 100 - roll.bonus(), ..initiative })
}

pub fn begin(cx: &mut Resolution, id: CharacterId) -> Step<bool> {
    injury::linger(cx, id)?;
    work::smoulder(cx, id)?;
    cx.settle();
    let character = cx.character(id);
    if !cx.state().has_turn(&character) || injury::is_down(&character) {
        return Ok(false);
    }
    let is_able = !traits::forbids(cx.catalogue, &character, Forbid::Acting);
    cx.set_pool(id, STANDARD, 1);
    cx.set_pool(id, MOVE, (!traits::forbids(cx.catalogue, &character, Forbid::SecondAction)).into());
    Ok(is_able || (character.has(STUNNED) && character.profile.hero && conviction::has_point(&character)))
}

pub fn end(cx: &mut Resolution, id: CharacterId) {
    [STANDARD, MOVE, STRIDE].into_iter().for_each(|pool| cx.set_pool(id, pool, 0));
    upkeep::elapse(cx, id, ROUND_SECONDS);
}

/// How far they go for no more actions, for one, and for two. Both actions together are a run, at four times their speed.
pub fn strides(cx: &Resolution, mover: &Character) -> Vec<Pace> {
    let (speed, actions) =
        (cx.grid(mover).pace(scores::speed(cx.catalogue, mover)), (mover.pool(MOVE) + mover.pool(STANDARD)).min(2));
    let can_run = !traits::forbids(cx.catalogue, mover, Forbid::Running);
    (0..=actions).map(|spent| mover.pool(STRIDE) + speed * if spent == 2 && can_run { 4 } else { spent }).collect()
}

pub fn walk(cx: &mut Resolution, mover: &Character, act: &Act) -> Step<()> {
    let (name, grid, strides) = (mover.name(), cx.grid(mover).clone(), strides(cx, mover));
    let (left, is_paced) = (strides.last().copied().unwrap_or(0), cx.state().has_turn(mover));
    Time::Free.check(cx, mover);
    traits::object_if(cx, mover, Forbid::Moving);
    cx.require(left > 0 || !is_paced, || format!("{name} can move no further this turn."));
    let (route, length) = cx.route_within(mover, act, is_paced.then_some(left))?;
    cx.proceed(act, || Forecast::saying(grid.words(length)))?;

    let steps = cx.walk(mover, &route.steps, route.forced)?;
    let paid = cx.pay_for_path(mover, route.cost(steps));
    if is_paced {
        let actions = strides.iter().position(|covered| *covered >= paid).unwrap_or(strides.len() - 1);
        (0..actions).for_each(|_| Time::Move.pay(cx, mover.id));
        cx.set_pool(mover.id, STRIDE, (strides[actions] - paid).max(0));
    }
    Ok(())
}
