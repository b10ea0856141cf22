//! Height: ledges and drops, being in the air, being flung, and falling.

use schemars::JsonSchema;
use serde::Deserialize;

use super::ability::Ability;
use super::damage::{Harm, Kind, Part};
use super::deed::Taken;
use super::grants::Quirk;
use super::kit::Kit;
use super::moment::{Moment, Occasion};
use super::movement::LEAPT_UP;
use super::{carry, damage};
use crate::catalogue::Entry;
use crate::effects::Effect;
use crate::encounter::{Resolution, Step, tell};
use crate::geometry::{Feet, Point, Shape};
use crate::ids::CharacterId;
use crate::state::{Change, Character, Colour, Mark, Patch, Purpose, Token};

/// Its amount is how far above their footing they are.
pub const AIRBORNE: &str = "airborne";
/// Their next landing does no harm.
const FEATHERED: &str = "feathered";
const SAFE_FALL: i32 = 10;
const FEET_A_POINT: i32 = 5;

/// A kind of ground.
#[derive(Clone, Copy, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Footing {
    pub colour: Colour,
    /// In feet, above the rest of the map or below it.
    pub height: i32,
    pub is_water: bool,
}

pub fn mark(entry: &Entry, footing: Footing, shape: Shape) -> Mark {
    let patch = Patch { entry: entry.id.clone(), difficult: footing.is_water, ..Patch::default() };
    let (text, icon) = (entry.name.clone(), Some(entry.icon.clone()));
    Mark { text, icon, colour: footing.colour, patch: Some(patch), ..Mark::new(Purpose::Area, shape) }
}

pub fn grounds<'a>(cx: &'a Resolution, on: &Character) -> impl Iterator<Item = (&'a Shape, Footing)> + use<'a> {
    let (catalogue, patches) = (cx.catalogue, cx.stage(on).layout.patches().filter(|(mark, _)| !mark.gm_only));
    patches.filter_map(move |(mark, patch)| Some((&mark.shape, catalogue.get::<Ability>(&patch.entry)?.ground?)))
}

/// The ground at a place on someone's map.
pub fn footing(cx: &Resolution, on: &Character, at: Point) -> Footing {
    let here = grounds(cx, on).filter(|(shape, _)| shape.contains(at)).map(|(_, footing)| footing);
    here.fold(Footing::default(), |all, one| Footing {
        height: all.height + one.height,
        is_water: all.is_water || one.is_water,
        ..all
    })
}

pub fn height(character: &Character) -> i32 {
    character.effect(AIRBORNE).map_or(0, |effect| effect.amount)
}

pub fn lift(cx: &mut Resolution, id: CharacterId, feet: i32) {
    if let Some(token) = cx.token(&cx.character(id)).ok().filter(|_| feet != 0) {
        cx.emit(Change::TokenPlaced(Token { elevation: token.elevation + Feet(feet), ..token }));
    }
}

fn hang(cx: &mut Resolution, id: CharacterId, height: i32) {
    match height {
        1.. => cx.begin_effect(id, Effect::new(AIRBORNE).with_amount(height)),
        _ => cx.end_effect(id, AIRBORNE),
    }
}

/// Into the air, by their own effort.
pub fn rise(cx: &mut Resolution, id: CharacterId, feet: i32) {
    lift(cx, id, feet);
    hang(cx, id, height(&cx.character(id)) + feet);
    cx.tally(id, LEAPT_UP, feet);
}

/// Someone whom the GM puts on a pillar or into a drop stands on the ground there.
pub fn alight(cx: &mut Resolution, id: CharacterId) {
    let character = cx.character(id);
    if let Some(token) = cx.token(&character).ok().filter(|_| height(&character) == 0) {
        let gap = footing(cx, &character, token.at).height - token.elevation.0;
        let was_standing =
            grounds(cx, &character).map(|(_, ground)| ground.height).chain([0]).any(|feet| feet == token.elevation.0);
        lift(cx, id, if was_standing { gap } else { 0 });
    }
}

/// With no fall at all.
pub fn set_down(cx: &mut Resolution, id: CharacterId) {
    lift(cx, id, -height(&cx.character(id)));
    hang(cx, id, 0);
    cx.end_effect(id, FEATHERED);
}

/// A fall deals 1 for each 5 ft beyond 10, and none into water.
pub fn land(cx: &mut Resolution, id: CharacterId, hurts: bool) -> Step<()> {
    let faller = cx.character(id);
    let (Ok(token), feet @ 1..) = (cx.token(&faller), height(&faller)) else { return Ok(()) };
    if Kit::of(cx.catalogue, &faller).has(Quirk::WalksOnAir) {
        return Ok(());
    }
    let is_wet = footing(cx, &faller, token.at).is_water;
    let damage = if hurts && !is_wet { (feet - SAFE_FALL) / FEET_A_POINT } else { 0 };
    if damage > 0 && !faller.has(FEATHERED) {
        Occasion::new(Moment::Falling, format!("{} is about to fall {feet} ft", faller.name())).offer(cx, id)?;
    }
    let is_feathered = cx.character(id).has(FEATHERED);
    set_down(cx, id);
    if damage > 0 && !is_feathered {
        tell::note(cx, &[id], format!("{} falls {feet} ft", faller.name()));
        damage::hurt(cx, id, Harm::new(vec![Part::new(Kind::Fall, damage, "")]))?;
    }
    if is_wet { soak(cx, id) } else { Ok(()) }
}

pub fn soak(cx: &mut Resolution, id: CharacterId) -> Step<()> {
    if Kit::of(cx.catalogue, &cx.character(id)).has(Quirk::WalksOnAir) {
        return Ok(());
    }
    Occasion::new(Moment::Soaked, "").offer(cx, id).map(drop)
}

/// After a move from `from`. Over other ground, their height is measured from that, and if they had none they fall.
pub fn arrive(cx: &mut Resolution, id: CharacterId, from: Point) -> Step<()> {
    let mover = cx.character(id);
    let Ok(token) = cx.token(&mover) else { return Ok(()) };
    carry::follow(cx, id);
    let (before, here) = (footing(cx, &mover, from), footing(cx, &mover, token.at));
    if before.height != here.height {
        lift(cx, id, (here.height - token.elevation.0).max(0));
        hang(cx, id, token.elevation.0 - here.height);
    }
    match height(&mover) > 0 {
        true => Ok(()),
        false if here.is_water => land(cx, id, true).and_then(|()| soak(cx, id)),
        false => land(cx, id, true),
    }
}

/// Away from a point and up, and then down again.
pub fn fling(cx: &mut Resolution, id: CharacterId, from: Point, away: i32, up: i32) -> Step<()> {
    let braced = brace(cx, id)?;
    let (victim, away, up) = (cx.character(id), (away - braced).max(0), (up - braced).max(0));
    let Ok(token) = cx.token(&victim) else { return Ok(()) };
    let flown = if away > 0 { cx.shove(&victim, from, Feet(away))? } else { Feet(0) };
    let how = if up > 0 { format!("is flung {flown} back and {up} ft up") } else { format!("is pushed {flown}") };
    tell::note(cx, &[id], format!("{} {how}", victim.name()));
    lift(cx, id, up);
    hang(cx, id, height(&victim) + up);
    arrive(cx, id, token.at)?;
    land(cx, id, true)
}

/// The feet that their cards take off a push or a pull.
pub fn brace(cx: &mut Resolution, id: CharacterId) -> Step<i32> {
    let occasion = Occasion::new(Moment::Flung, format!("{} is about to be moved", cx.character(id).name()));
    Ok(occasion.offer(cx, id)?.iter().map(|taken| taken.power.reduces).sum())
}

/// Away from a use's user, or for the user away from where they aimed.
pub fn fling_by(cx: &mut Resolution, taken: &Taken, id: CharacterId, away: i32, up: i32) -> Step<()> {
    let Ok(user) = cx.token(&cx.character(taken.user)) else { return Ok(()) };
    fling(cx, id, taken.places.first().copied().filter(|_| id == taken.user).unwrap_or(user.at), away, up)
}
