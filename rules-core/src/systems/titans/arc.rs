//! Front, flank and rear.

use super::armour;
use super::condition::{self, Forbids};
use crate::encounter::{Resolution, Step};
use crate::geometry::{Facing, Point};
use crate::state::{Character, Token};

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
    if cx.is_mapless(target) || is_free_to_turn(cx, target, attacker)? {
        return Ok(Side::Front);
    }
    let token = cx.token(target)?;
    let front = armour::worn(cx.catalogue, target).filter_map(|armour| armour.front_arc).min().unwrap_or(FRONT_ARC);
    Ok(match token.facing.degrees_from(Facing::toward(token.at, from)) {
        off if off < front / 2 => Side::Front,
        off if off > 180 - REAR_ARC / 2 => Side::Rear,
        _ => Side::Flank,
    })
}

/// Someone whom no other enemy engages turns to meet an attack. Hidden enemies engage no one.
pub fn is_free_to_turn(cx: &Resolution, target: &Character, attacker: &Character) -> Step<bool> {
    let token = cx.token(target)?;
    let is_near = |other: &&Token| {
        !other.hidden
            && other.id != attacker.id
            && cx.state().are_touching(other, &token)
            && cx.state().sees(cx.by, other)
    };
    let mut neighbours = cx.state().tokens_on(token.scene).iter().filter(is_near).map(|other| cx.character(other.id));
    let is_engaged = neighbours.any(|other| other.opposes(target) && !cx.table().is_down(&other));
    Ok(!is_engaged && condition::forbidding(cx.catalogue, target, Forbids::Defence).is_none())
}
