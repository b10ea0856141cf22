//! Which way a token looks.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::Point;

/// Degrees clockwise from east.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Facing(i32);

impl Facing {
    pub const EAST: Self = Self(0);
    pub const WEST: Self = Self(180);

    pub fn of(degrees: i32) -> Self {
        Self(degrees.rem_euclid(360))
    }

    pub fn toward(from: Point, to: Point) -> Self {
        Self(((to.1 - from.1).atan2(to.0 - from.0).to_degrees().round() as i32).rem_euclid(360))
    }

    /// From 0 to 180.
    pub fn degrees_from(self, other: Self) -> i32 {
        let turn = (self.0 - other.0).rem_euclid(360);
        turn.min(360 - turn)
    }
}
