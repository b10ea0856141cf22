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

    pub const COMPASS: [&str; 8] =
        ["East", "South-east", "South", "South-west", "West", "North-west", "North", "North-east"];

    /// The nearest point of the compass.
    pub fn bearing(from: Point, to: Point) -> &'static str {
        Self::COMPASS[((Self::toward(from, to).0 + 22) / 45 % 8) as usize]
    }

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
