//! An adept's light, which goes with them until they send it somewhere.

use crate::effects::Effect;
use crate::encounter::{Act, Forecast, Halt, Resolution, Step};
use crate::geometry::{Blocks, Feet, Segment, Shape, ShapeKind};
use crate::state::{Character, Colour, Light, Mark, Patch, Purpose};

use super::turn::Time;

/// Its amount is the feet that it lights, and its `at` is where it was sent.
pub const GLOWING: &str = "glowing";
const SENT: &str = "light-sent";

fn light(cx: &Resolution, adept: &Character, glow: &Effect) -> Light {
    let radius = cx.grid(adept).squares(Feet(glow.amount));
    Light { bright: radius, dim: radius, colour: Colour(0xfff1d0) }
}

fn withdraw(cx: &mut Resolution, adept: &Character) {
    if cx.drain(adept.id, SENT, 1) > 0 {
        cx.remove_patches(|patch| patch.entry == GLOWING && patch.source == Some(adept.id));
    }
}

/// The light that their token bears. One that was sent off leaves the map when it ends.
pub fn settle(cx: &mut Resolution, adept: &Character) -> Option<Light> {
    let glow = adept.effect(GLOWING);
    if glow.is_none_or(|glow| glow.at.is_none()) {
        withdraw(cx, adept);
    }
    glow.filter(|glow| glow.at.is_none()).map(|glow| light(cx, adept, glow))
}

/// Sent to their own square, it goes with them again.
pub fn send(cx: &mut Resolution, adept: &Character, act: &Act) -> Step<()> {
    Time::Move.check(cx, adept);
    let ((to, glow), from) = (act.to.zip(adept.effect(GLOWING)).ok_or(Halt::Foreseen(None))?, cx.token(adept)?.at);
    let is_seen = cx.state().vision(cx.by).is_none_or(|vision| vision.explored.contains(to));
    cx.require(
        is_seen && !cx.stage(adept).is_blocked(Blocks::Sight, Segment(from, to)),
        || "That place is out of sight.",
    );
    cx.proceed(act, || Forecast::saying(Time::Move.words()))?;
    Time::Move.pay(cx, adept.id);
    withdraw(cx, adept);
    let at = Some(to.tidy()).filter(|to| (*to - from).length() > 0.75);
    cx.begin_effect(adept.id, Effect { at, ..glow.clone() });
    if let Some(at) = at {
        let patch = Some(Patch { entry: GLOWING.into(), source: Some(adept.id), ..Patch::default() });
        let mark = Mark::new(Purpose::Light, Shape::new(ShapeKind::Spot, [at]));
        cx.lay(adept.scene, Mark { light: Some(light(cx, adept, glow)), patch, ..mark })?;
        cx.set_pool(adept.id, SENT, 1);
    }
    Ok(())
}
