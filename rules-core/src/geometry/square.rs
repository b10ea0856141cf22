//! Points on a map, and the squares of the grid that lies over it.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::Feet;

/// `[x, y]`, in squares from the map's top left corner. The first square's centre is `[0.5, 0.5]`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Point(pub f64, pub f64);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Square {
    pub x: i32,
    pub y: i32,
}

/// The squares that a token covers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Footprint {
    pub corner: Square,
    pub width: i32,
}

impl Square {
    pub fn plus(self, x: i32, y: i32) -> Self {
        Self { x: self.x + x, y: self.y + y }
    }

    /// The squares after this one on the straight way to `end`.
    pub fn line_to(self, end: Self) -> impl Iterator<Item = Self> + Clone {
        let (dx, dy) = (end.x - self.x, end.y - self.y);
        let steps = dx.abs().max(dy.abs());
        let along = move |whole: i32, step: i32| (f64::from(whole * step) / f64::from(steps)).round() as i32;
        (1..=steps).map(move |step| self.plus(along(dx, step), along(dy, step)))
    }
}

impl Footprint {
    /// The footprint on the grid whose centre is nearest to `centre`.
    pub fn around(centre: Point, width: i32) -> Self {
        // Far outside any map, and small enough that no arithmetic on it overflows.
        let edge = |middle: f64| (middle - f64::from(width - 1) / 2.0).floor().clamp(-10_000.0, 10_000.0) as i32;
        Self { corner: Square { x: edge(centre.0), y: edge(centre.1) }, width }
    }

    pub fn centre(self) -> Point {
        let half = f64::from(self.width) / 2.0;
        Point(f64::from(self.corner.x) + half, f64::from(self.corner.y) + half)
    }

    pub fn at(self, corner: Square) -> Self {
        Self { corner, ..self }
    }

    /// Between the nearest squares, diagonals counting as one. Neighbours are 5 ft apart.
    pub fn distance(self, other: Self) -> Feet {
        let gap = |mine: i32, theirs: i32| (theirs - mine - self.width + 1).max(mine - theirs - other.width + 1);
        Feet::SQUARE * gap(self.corner.x, other.corner.x).max(gap(self.corner.y, other.corner.y)).max(0)
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.distance(other) == Feet(0)
    }

    pub fn touches(self, other: Self) -> bool {
        self.distance(other) <= Feet::SQUARE
    }
}
