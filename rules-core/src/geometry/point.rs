//! Points, segments, and the room that a token takes.

use schemars::JsonSchema;
use std::ops::{Add, Mul, Sub};

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

/// `[x, y]`, in squares from the map's top left corner. On a square grid, the first square's centre is `[0.5, 0.5]`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema, ToSchema)]
#[serde(expecting = "a point, as [x, y]")]
pub struct Point(pub f64, pub f64);

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Segment(pub Point, pub Point);

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Footprint {
    pub centre: Point,
    /// In squares.
    pub width: i32,
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0, self.1 + other.1)
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0, self.1 - other.1)
    }
}

impl Mul<f64> for Point {
    type Output = Self;

    fn mul(self, factor: f64) -> Self {
        Self(self.0 * factor, self.1 * factor)
    }
}

impl Point {
    pub fn dot(self, other: Self) -> f64 {
        self.0 * other.0 + self.1 * other.1
    }

    /// Positive if `other` points to the right of this, on a screen.
    pub fn cross(self, other: Self) -> f64 {
        self.0 * other.1 - self.1 * other.0
    }

    pub fn length(self) -> f64 {
        self.dot(self).sqrt()
    }

    /// One square long, or east if it has no length.
    pub fn unit(self) -> Self {
        if self.length() > 0.0 { self * self.length().recip() } else { Self(1.0, 0.0) }
    }

    /// A quarter turn clockwise.
    pub fn turned(self) -> Self {
        Self(-self.1, self.0)
    }

    /// Without the noise of arithmetic, so that equal places compare equal and print short.
    pub fn tidy(self) -> Self {
        Self((self.0 * 1e4).round() / 1e4 + 0.0, (self.1 * 1e4).round() / 1e4 + 0.0)
    }

    /// The top left and bottom right of some points.
    pub fn bounds(points: impl IntoIterator<Item = Self>) -> (Self, Self) {
        let widest = (Self(f64::MAX, f64::MAX), Self(f64::MIN, f64::MIN));
        points.into_iter().fold(widest, |(low, high), Self(x, y)| {
            (Self(low.0.min(x), low.1.min(y)), Self(high.0.max(x), high.1.max(y)))
        })
    }
}

impl Segment {
    pub fn at(self, along: f64) -> Point {
        self.0 + (self.1 - self.0) * along
    }

    pub fn length(self) -> f64 {
        (self.1 - self.0).length()
    }

    /// How far along it, from 0 to 1, the place nearest to `point` is.
    pub fn along(self, point: Point) -> f64 {
        let way = self.1 - self.0;
        ((point - self.0).dot(way) / way.dot(way).max(f64::MIN_POSITIVE)).clamp(0.0, 1.0)
    }

    pub fn distance(self, point: Point) -> f64 {
        (self.at(self.along(point)) - point).length()
    }

    /// How far along this one it meets `other`. Touching counts, and running side by side doesn't.
    pub fn meets(self, other: Self) -> Option<f64> {
        let (way, other_way, apart) = (self.1 - self.0, other.1 - other.0, other.0 - self.0);
        let (here, there) = (apart.cross(other_way) / way.cross(other_way), apart.cross(way) / way.cross(other_way));
        let on = -1e-9..=1.0 + 1e-9;
        (on.contains(&here) && on.contains(&there)).then_some(here)
    }
}

impl Footprint {
    pub fn at(self, centre: Point) -> Self {
        Self { centre, ..self }
    }

    /// Its centre, and four points toward its corners. It is seen if any of them is.
    pub fn samples(self) -> [Point; 5] {
        let out = f64::from(self.width) / 2.0 - 0.3;
        [Point(0.0, 0.0), Point(-out, -out), Point(out, -out), Point(-out, out), Point(out, out)]
            .map(|offset| self.centre + offset)
    }
}
