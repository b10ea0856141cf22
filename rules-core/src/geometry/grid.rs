//! Grids: where a token comes to rest, how far apart two are, and what a step costs.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Feet, Footprint, Point};
use crate::ids::Key;

/// Between two rows of hexes whose centres are one square apart.
const HEX_PITCH: f64 = 0.866_025_403_784_438_6;

/// A length of movement, in thousandths of a square.
pub type Pace = i32;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Grid {
    #[schema(required)]
    pub kind: GridKind,
    #[schema(required)]
    pub diagonals: Diagonals,
    /// Where the first cell's top left corner is.
    #[schema(required)]
    pub offset: Point,
    /// How many of `unit` a square is.
    #[schema(required)]
    pub scale: f64,
    /// Any word. The rules convert ft, yd, m, km and mi, and take a square of anything else as 5 ft.
    #[schema(required)]
    pub unit: Key,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "kebab-case")]
pub enum GridKind {
    Square,
    /// Points up.
    HexRows,
    /// Flat side up.
    HexColumns,
    None,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Diagonals {
    /// 5, 5.
    Equal,
    /// 5, 10, 5.
    Alternating,
    True,
}

impl Default for Grid {
    fn default() -> Self {
        Self {
            kind: GridKind::Square,
            diagonals: Diagonals::Equal,
            offset: Point(0.0, 0.0),
            scale: 5.0,
            unit: "ft".into(),
        }
    }
}

impl Grid {
    pub const SQUARE: Pace = 1_000;

    /// Metres are the tabletop's: 1.5 m is 5 ft.
    fn feet_a_square(&self) -> f64 {
        let feet = match self.unit.to_lowercase().trim_end_matches('.') {
            "ft" | "feet" | "foot" => 1.0,
            "yd" | "yard" | "yards" => 3.0,
            "m" | "metre" | "metres" | "meter" | "meters" => 10.0 / 3.0,
            "km" => 10_000.0 / 3.0,
            "mi" | "mile" | "miles" => 5_280.0,
            _ => return 5.0,
        };
        feet * self.scale
    }

    pub fn feet(&self, pace: Pace) -> Feet {
        Feet((f64::from(pace) / f64::from(Self::SQUARE) * self.feet_a_square()).round().min(1e9) as i32)
    }

    /// To the nearest square, where there are squares.
    ///
    /// ```
    /// use rules_core::geometry::{Feet, Grid};
    /// assert_eq!(Grid::default().pace(Feet(29)), 6 * Grid::SQUARE);
    /// ```
    pub fn pace(&self, length: Feet) -> Pace {
        let squares = (f64::from(length.0) / self.feet_a_square()).min(10_000.0);
        ((if self.kind == GridKind::None { squares } else { squares.round() }) * f64::from(Self::SQUARE)) as Pace
    }

    /// Not rounded.
    pub fn squares(&self, length: Feet) -> f64 {
        (f64::from(length.0) / self.feet_a_square()).min(1_000.0)
    }

    /// In the scene's own unit: "7.5 m".
    pub fn words(&self, pace: Pace) -> String {
        format!("{} {}", (f64::from(pace) / f64::from(Self::SQUARE) * self.scale * 10.0).round() / 10.0, self.unit)
    }

    /// The steps along the grid's two axes. With no grid, a path still bends at whole squares.
    pub(super) fn axes(&self) -> [Point; 2] {
        match self.kind {
            GridKind::HexRows => [Point(1.0, 0.0), Point(0.5, HEX_PITCH)],
            GridKind::HexColumns => [Point(0.0, 1.0), Point(HEX_PITCH, 0.5)],
            GridKind::Square | GridKind::None => [Point(1.0, 0.0), Point(0.0, 1.0)],
        }
    }

    pub(super) fn is_hex(&self) -> bool {
        matches!(self.kind, GridKind::HexRows | GridKind::HexColumns)
    }

    /// The nearest whole number of steps along each axis.
    pub(super) fn steps(&self, way: Point) -> (i32, i32) {
        let [u, v] = self.axes();
        let (i, j) = (way.cross(v) / u.cross(v), u.cross(way) / u.cross(v));
        let corners = [(0.0, 0.0), (1.0, 0.0), (0.0, 1.0), (1.0, 1.0)].map(|(di, dj)| (i.floor() + di, j.floor() + dj));
        let miss = |(i, j): &(f64, f64)| (u * *i + v * *j - way).length();
        // Of two that are equally near, the later wins, so that a square owns its top left corner.
        let (i, j) = corners.into_iter().rev().min_by(|a, b| miss(a).total_cmp(&miss(b))).unwrap_or_default();
        (i.clamp(-1e4, 1e4) as i32, j.clamp(-1e4, 1e4) as i32)
    }

    pub(super) fn stepped(&self, from: Point, (i, j): (i32, i32)) -> Point {
        let [u, v] = self.axes();
        (from + u * f64::from(i) + v * f64::from(j)).tidy()
    }

    /// Where a token of this width comes to rest, if it is let go at `point`.
    pub fn snap(&self, point: Point, width: i32) -> Footprint {
        let first = match self.kind {
            GridKind::None => return Footprint { centre: point.tidy(), width },
            GridKind::Square => self.offset + Point(0.5, 0.5) * f64::from(width),
            GridKind::HexRows | GridKind::HexColumns => self.offset + Point(0.5, 0.5),
        };
        Footprint { centre: self.stepped(first, self.steps(point - first)), width }
    }

    /// The cost of going straight along `way`. With alternating diagonals each is a square and a half: see [`Self::paid`].
    pub fn cost(&self, way: Point) -> Pace {
        let (long, short) = (way.0.abs().max(way.1.abs()), way.0.abs().min(way.1.abs()));
        let squares = match (self.kind, self.diagonals) {
            (GridKind::Square, Diagonals::Equal) => long,
            (GridKind::Square, Diagonals::Alternating) => long + short / 2.0,
            (GridKind::Square, Diagonals::True) | (GridKind::None, _) => way.length(),
            (GridKind::HexRows | GridKind::HexColumns, _) => {
                let (i, j) = self.steps(way);
                f64::from(i.abs().max(j.abs()).max((i + j).abs()))
            }
        };
        (squares * f64::from(Self::SQUARE)).round().min(1e8) as Pace
    }

    /// What a path's `cost` takes from a mover, and the half diagonal that carries over to their next move.
    pub fn paid(&self, cost: Pace, carried: Pace) -> (Pace, Pace) {
        let is_alternating = self.kind == GridKind::Square && self.diagonals == Diagonals::Alternating;
        let carries = if is_alternating { (cost + carried) % Self::SQUARE } else { 0 };
        (if is_alternating { cost + carried - carries } else { cost }, carries)
    }

    /// From the nearest square of one to the nearest of the other.
    fn gap(&self, a: Footprint, b: Footprint) -> Pace {
        let (way, inner) = (b.centre - a.centre, f64::from(a.width + b.width - 2) / 2.0);
        match self.kind {
            GridKind::Square => {
                self.paid(self.cost(Point((way.0.abs() - inner).max(0.0), (way.1.abs() - inner).max(0.0))), 0).0
            }
            GridKind::None => (self.cost(way) - (inner * f64::from(Self::SQUARE)) as Pace).max(0),
            _ => (self.cost(way) - ((a.width - 1) / 2 + (b.width - 1) / 2) * Self::SQUARE).max(0),
        }
    }

    fn are_within(&self, a: Footprint, b: Footprint, squares: f64) -> bool {
        let (way, reach) = (b.centre - a.centre, f64::from(a.width + b.width) / 2.0 + squares);
        way.0.abs() < reach && way.1.abs() < reach && f64::from(self.gap(a, b)) < squares * f64::from(Self::SQUARE)
    }

    pub fn overlaps(&self, a: Footprint, b: Footprint) -> bool {
        self.are_within(a, b, 0.7)
    }

    /// Next to each other, corners included.
    pub fn touches(&self, a: Footprint, b: Footprint) -> bool {
        self.are_within(a, b, 1.5)
    }

    /// Neighbours are hand to hand, whatever the grid's scale.
    pub fn distance(&self, a: Footprint, b: Footprint, rise: Feet) -> Feet {
        let level = if self.touches(a, b) { Feet::HAND_TO_HAND } else { self.feet(self.gap(a, b)) };
        let is_true = self.kind == GridKind::None || self.diagonals == Diagonals::True;
        match Feet(rise.0.abs()) {
            rise if is_true && rise > Feet::HAND_TO_HAND => {
                Feet(f64::from(level.0).hypot(rise.0.into()).round() as i32)
            }
            rise => level.max(rise),
        }
    }
}
