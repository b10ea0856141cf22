//! Running, dashing, sprinting, jumping and climbing.

use schemars::JsonSchema;
use serde::Deserialize;

use super::condition::MANA;
use super::grants::{Forbid, Quirk};
use super::health::DEAD;
use super::kit::Kit;
use super::moment::{Moment, Occasion};
use super::tempo::Tempo;
use super::travel::Way;
use super::usage::{Power, Test};
use super::{fall, health, stats, step, tempo, travel};
use crate::catalogue::Catalogue;
use crate::encounter::{Act, Forecast, Halt, Objection, Resolution, Step};
use crate::geometry::{Feet, Pace, Point, Segment, Stride};
use crate::ids::CharacterId;
use crate::refusal::Refusal;
use crate::state::Character;

/// This turn: the length run, the feet gained, and whether they have moved at all.
const RUN: &str = "turn:run";
pub const EXTRA_RUN: &str = "turn:extra-run";
pub const MOVED: &str = "turn:moved";
pub const HURRIED: &str = "turn:hurried";
pub const LEAPT_UP: &str = "turn:leapt-up";
pub const LEAPT_FAR: &str = "turn:leapt-far";

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Gait {
    Run,
    Dash,
    Sprint,
}

impl Gait {
    /// How far a dash or a sprint goes.
    pub fn length(self, catalogue: &Catalogue, kit: &Kit, runner: &Character) -> Feet {
        Feet(
            match (self, stats::speed(catalogue, kit, runner, self != Self::Run || runner.pool(HURRIED) > 0).total()) {
                (_, 0) => 0,
                (Self::Run, speed) => speed + runner.pool(EXTRA_RUN),
                (Self::Dash, speed) => speed / 2 + kit.sum(|grants| grants.dash),
                (Self::Sprint, speed) => speed * 2 + kit.sum(|grants| grants.sprint),
            },
        )
    }

    fn pace(self, cx: &Resolution, kit: &Kit, runner: &Character) -> Pace {
        let mut length = self.length(cx.catalogue, kit, runner);
        // Each square of water costs double, so this makes the swimming speed come out rounded up.
        if self == Self::Run && cx.token(runner).is_ok_and(|token| fall::footing(cx, runner, token.at).is_water) {
            length = Feet(stats::swimming(length.0) * 2);
        }
        (cx.grid(runner).pace(length) - if self == Self::Run { runner.pool(RUN) } else { 0 }).max(0)
    }
}

pub fn left(cx: &Resolution, runner: &Character) -> Pace {
    Gait::Run.pace(cx, &Kit::of(cx.catalogue, runner), runner)
}

pub fn spend(cx: &mut Resolution, id: CharacterId, pace: Pace) {
    if cx.state().has_turn(&cx.character(id)) {
        cx.add_to_pool(id, RUN, pace);
        cx.set_pool(id, MOVED, 1);
    }
}

pub fn check_gait(cx: &mut Resolution, kit: &Kit, runner: &Character, gait: Gait) {
    let name = runner.name();
    cx.require(fall::height(runner) == 0 || kit.has(Quirk::WalksOnAir), || {
        format!("{name} is in the air, and must come down first.")
    });
    if kit.forbids(Forbid::Moving) {
        return kit.check(cx, runner, Forbid::Moving);
    }
    cx.require(gait.pace(cx, kit, runner) > 0, || format!("{name} can run no further this turn."));
    if gait != Gait::Run {
        kit.check(cx, runner, Forbid::Hurrying);
        cx.require(!stats::is_too_laden_to_hurry(cx.catalogue, kit, runner), || {
            format!("{name} carries too much to hurry.")
        });
        cx.require(runner.pool(HURRIED) == 0, || format!("{name} has already dashed or sprinted this round."));
    }
}

/// The square that an act points at. Without one, a trial ends here.
pub fn destination(cx: &mut Resolution, actor: &Character, act: &Act) -> Step<Point> {
    let (to, size) = (act.to.ok_or(Halt::Foreseen(None))?, cx.stage(actor).scene.size());
    if !(0.0..=size.0).contains(&to.0) || !(0.0..=size.1).contains(&to.1) {
        return Err(Refusal::invalid("That is off the map.").into());
    }
    Ok(cx.grid(actor).snap(to, 1).centre)
}

/// Straight toward a place, as far as `most` goes.
fn straight(cx: &Resolution, mover: &Character, to: Point, most: Pace) -> Step<Vec<Stride>> {
    let token = cx.token(mover)?;
    let ground = cx.ground(mover, &token, |_, _| false);
    let steps = ground.straight(token.footprint(), ground.grid.snap(to, token.width).centre).into_iter();
    Ok(steps.take_while(|step| cx.price(mover, step.cost) <= most && ground.holds(step.place)).collect())
}

pub fn run(cx: &mut Resolution, kit: &Kit, runner: &Character, act: &Act) -> Step<()> {
    let (left, grid, is_paced) = (Gait::Run.pace(cx, kit, runner), cx.grid(runner).clone(), runner.encounter.is_some());
    tempo::check(cx, kit, runner, &[]);
    check_gait(cx, kit, runner, Gait::Run);
    let (route, length) = cx.route_within(runner, act, is_paced.then_some(left))?;
    cx.proceed(act, || Forecast::saying(grid.words(length)))?;

    let walked = travel::go(cx, runner.id, &route.steps, Way { is_forced: route.forced, ..Way::default() })?;
    let paid = cx.pay_for_path(runner, route.cost(walked));
    spend(cx, runner.id, paid);
    Ok(())
}

/// A dash or a sprint.
pub fn hurry(cx: &mut Resolution, kit: &Kit, runner: &Character, gait: Gait, act: &Act) -> Step<()> {
    let (tempo, verb) = if gait == Gait::Dash { (Tempo::Secondary, "dashes") } else { (Tempo::Action, "sprints") };
    tempo::check(cx, kit, runner, &[tempo]);
    check_gait(cx, kit, runner, gait);
    let to = destination(cx, runner, act)?;
    cx.require(!cx.token(runner)?.locked, || Objection::Locked(runner.name()));
    let steps = straight(cx, runner, to, gait.pace(cx, kit, runner))?;
    cx.require(!steps.is_empty(), || "Pick a square to go toward.");
    let length = cx.grid(runner).words(steps.last().map_or(0, |step| step.cost));
    cx.proceed(act, || Forecast::saying(format!("{length}, in a straight line")))?;

    cx.drain(runner.id, tempo.pool(), 1);
    cx.note(runner.id, format!("{} {verb}", runner.name()));
    set_off(cx, runner.id)?;
    travel::go(cx, runner.id, &steps, Way::default()).map(drop)
}

fn set_off(cx: &mut Resolution, id: CharacterId) -> Step<()> {
    cx.tally(id, HURRIED, 1);
    spend(cx, id, 0);
    Occasion::new(Moment::Hurry, format!("{} sets off", cx.character(id).name())).offer(cx, id).map(drop)
}

/// Goes straight through whoever is in the way, and gives those to strike: all of them, or up to `most` enemies.
pub fn rush(
    cx: &mut Resolution,
    id: CharacterId,
    gait: Gait,
    to: Point,
    most: Option<usize>,
) -> Step<Vec<CharacterId>> {
    let runner = cx.character(id);
    let pace = gait.pace(cx, &Kit::of(cx.catalogue, &runner), &runner);
    if gait != Gait::Run {
        set_off(cx, id)?;
    }
    let (token, mut steps) = (cx.token(&runner)?, straight(cx, &runner, to, pace)?);
    steps.truncate(cx.ground(&runner, &token, |_, _| false).open_steps(token.at, &steps));
    let in_the_way = |step: &Stride| {
        let there = cx
            .stage(&runner)
            .tokens
            .iter()
            .filter(|other| !other.hidden && cx.grid(&runner).overlaps(other.footprint(), step.place));
        there
            .map(|other| cx.character(other.id))
            .find(|other| other.id != id && (most.is_none() || other.opposes(&runner)) && !other.has(DEAD))
    };
    let met: Vec<_> = steps.iter().map(in_the_way).collect();
    let walked = travel::go(cx, id, &steps, Way { is_forced: true, ..Way::default() })?;
    spend(cx, id, steps[..walked].last().filter(|_| gait == Gait::Run).map_or(0, |step| step.cost));

    let mut foes: Vec<_> =
        met.into_iter().take(walked + 1).flatten().filter(|_| !health::is_down(&cx.character(id))).collect();
    foes.dedup_by_key(|foe| foe.id);
    let mut chosen = Vec::new();
    while foes.len() + chosen.len() > most.unwrap_or(usize::MAX) && Some(chosen.len()) < most {
        let index = cx.pick(id, "Whom do you strike?", foes.iter().map(|foe| foe.name().into()).collect())?;
        chosen.push(foes.remove(index.unwrap_or(0)));
    }
    chosen.extend(foes);
    chosen
        .iter()
        .take(most.unwrap_or(usize::MAX))
        .map(|foe| cx.reveal_to(&cx.character(id), foe).map(|_| foe.id))
        .collect()
}

/// Height and length both come out of the turn's running. Whoever has a card for the air stays up there to use it.
pub fn jump(cx: &mut Resolution, kit: &Kit, jumper: &Character, act: &Act) -> Step<()> {
    tempo::check(cx, kit, jumper, &[]);
    check_gait(cx, kit, jumper, Gait::Run);
    kit.check(cx, jumper, Forbid::Jumping);
    let (to, grid) = (destination(cx, jumper, act)?, cx.grid(jumper).clone());
    cx.require(!cx.token(jumper)?.locked, || Objection::Locked(jumper.name()));
    let (up, left) = (act.amount.unwrap_or(0), Gait::Run.pace(cx, kit, jumper));
    let (from, steps) = (cx.token(jumper)?.at, straight(cx, jumper, to, Pace::MAX)?);
    let far = steps.last().map_or(0, |step| grid.cost(step.place.centre - from));
    let length = far + grid.pace(Feet(up));
    cx.require(length <= left, || Objection::TooFar(jumper.name(), grid.words(length), grid.words(left)));
    cx.require(length > 0, || "Pick a square to jump to, or a height.");
    cx.proceed(act, || Forecast::saying(format!("{} along, {up} ft up", grid.words(far))))?;

    cx.note(jumper.id, format!("{} jumps {} along and {up} ft up", jumper.name(), grid.words(far)));
    spend(cx, jumper.id, length);
    cx.tally(jumper.id, LEAPT_FAR, grid.feet(far).0 - jumper.pool(LEAPT_FAR));
    cx.tally(jumper.id, LEAPT_UP, -jumper.pool(LEAPT_UP));
    fall::rise(cx, jumper.id, up);
    travel::go(cx, jumper.id, &steps, Way { is_leap: true, ..Way::default() })?;
    let is_aerial = |power: Power| power.only.iter().any(|test| matches!(test, Test::Airborne(_) | Test::Leapt(..)));
    if cx.state().has_turn(&cx.character(jumper.id)) && kit.powers().any(is_aerial) {
        Ok(())
    } else {
        fall::land(cx, jumper.id, true)
    }
}

fn has_handhold(cx: &Resolution, climber: &Character) -> Step<bool> {
    let token = cx.token(climber)?;
    let ground = cx.ground(climber, &token, |_, _| false);
    let rises =
        |at| (ground.is_walled)(Segment(token.at, at)) || fall::footing(cx, climber, at).height != token.elevation.0;
    Ok(cx.is_mapless(climber) || step::compass(token.at, f64::from(token.width + 1) / 2.0).into_iter().any(rises))
}

/// Up or down where they stand. Each foot takes its share of the turn's running.
pub fn climb(cx: &mut Resolution, kit: &Kit, climber: &Character, act: &Act) -> Step<()> {
    let (name, feet, grid) = (climber.name(), act.amount.unwrap_or(5), cx.grid(climber).clone());
    tempo::check(cx, kit, climber, &[]);
    check_gait(cx, kit, climber, Gait::Run);
    kit.check(cx, climber, Forbid::Climbing);
    let speed = stats::speed(cx.catalogue, kit, climber, false).total();
    let (climbing, left) = (stats::climbing(kit, speed, climber.has(MANA)), Gait::Run.pace(cx, kit, climber));
    let most =
        (i64::from(climbing) * i64::from(left) / i64::from(grid.pace(Feet(speed)).max(1))).min(climbing.into()) as i32;
    if climbing == 0 && !kit.forbids(Forbid::Climbing) {
        cx.object(format_args!("{name} can't climb until their mana is charged."));
    }
    cx.require(climbing == 0 || feet.abs() <= most, || format!("{name} can climb {most} ft now."));
    let is_aloft = cx.token(climber)?.elevation.0 > fall::footing(cx, climber, cx.token(climber)?.at).height;
    cx.require(is_aloft || has_handhold(cx, climber)?, || format!("The map has no wall or ledge beside {name}."));
    cx.proceed(act, || Forecast::saying("Uncharges mana"))?;

    cx.note(climber.id, format!("{name} climbs {} ft {}", feet.abs(), if feet < 0 { "down" } else { "up" }));
    cx.end_effect(climber.id, MANA);
    spend(cx, climber.id, grid.pace(Feet(speed * feet.abs() / climbing.max(1))));
    fall::lift(cx, climber.id, feet);
    Ok(())
}
