//! Front, flank and rear.

use std::sync::Arc;

use super::grants::{self, Forbids, Grants};
use super::{armour, body};
use crate::encounter::{Resolution, Step};
use crate::geometry::{Facing, Feet, Footprint, Point};
use crate::state::{Character, Token};

pub const NO_FACING: &str = "no-facing";
const FRONT_ARC: i32 = 180;
const REAR_ARC: i32 = 90;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Side {
    Front,
    Flank,
    Rear,
}

impl Side {
    pub fn name(self) -> &'static str {
        ["front", "flank", "rear"][self as usize]
    }

    pub fn advantage(self) -> i32 {
        self as i32
    }
}

/// The side of `target` that an attack from a point comes at. The edge of an arc is flank.
pub fn side(cx: &Resolution, target: &Character, attacker: &Character, from: Point) -> Step<Side> {
    if cx.is_mapless(target) || cx.house_rule(NO_FACING) || is_free_to_turn(cx, target, attacker) {
        return Ok(Side::Front);
    }
    let token = cx.token(target)?;
    let front = armour::worn(cx.catalogue, target).filter_map(|armour| armour.front_arc).min().unwrap_or(FRONT_ARC);
    let side = match token.facing.degrees_from(Facing::toward(token.at, from)) {
        off if off < front / 2 => return Ok(Side::Front),
        off if off > 180 - REAR_ARC / 2 => Side::Rear,
        _ => Side::Flank,
    };
    let distance = cx.distance_from(attacker, Footprint { centre: from, width: 1 }, target)?;
    let sense = |grants: &Grants| {
        if side == Side::Rear { grants.senses_rear } else { grants.senses_flank.max(grants.senses_rear) }
    };
    let is_watched = body::measure(cx.catalogue, target, "eyes") >= 2 + side.advantage();
    Ok(if is_watched || distance <= grants::most(cx.catalogue, target, sense) { Side::Front } else { side })
}

/// Those next to someone, and not hidden. With no map, no one is.
pub fn neighbours(cx: &Resolution, character: &Character) -> Vec<Arc<Character>> {
    let state = cx.state();
    let Some(token) = state.token_of(character).filter(|_| !cx.is_mapless(character)) else { return Vec::new() };
    let is_near = |other: &&Token| {
        let is_level = (other.elevation - token.elevation).0.abs() <= Feet::HAND_TO_HAND.0;
        !other.hidden && other.id != token.id && is_level && state.are_touching(other, token)
    };
    state.tokens_on(token.scene).iter().filter(is_near).map(|other| cx.character(other.id)).collect()
}

/// The enemies next to someone, as far as the acting member knows. Hidden enemies engage no one.
pub fn engaging(cx: &Resolution, character: &Character) -> Vec<Arc<Character>> {
    let mut others = neighbours(cx, character);
    others.retain(|other| {
        other.opposes(character) && !cx.table().is_down(other) && cx.state().seen(cx.by, other.id).is_some()
    });
    others
}

/// Someone whom no other enemy engages turns to meet an attack.
pub fn is_free_to_turn(cx: &Resolution, target: &Character, attacker: &Character) -> bool {
    engaging(cx, target).iter().all(|other| other.id == attacker.id)
        && !grants::forbids(cx.catalogue, target, Forbids::Defence)
}
