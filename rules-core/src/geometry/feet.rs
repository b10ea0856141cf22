//! Lengths.

use std::fmt;
use std::ops::{Add, Mul, Sub};

use serde::Deserialize;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
pub struct Feet(pub i32);

impl Feet {
    pub const SQUARE: Self = Self(5);

    pub fn of_squares(squares: usize) -> Self {
        Self::SQUARE * squares as i32
    }

    /// To the nearest square.
    ///
    /// ```
    /// assert_eq!(rules_core::geometry::Feet(29).squares(), 6);
    /// ```
    pub fn squares(self) -> i32 {
        (self.0 * 2 + Self::SQUARE.0) / (Self::SQUARE.0 * 2)
    }
}

impl Add for Feet {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl Sub for Feet {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }
}

impl Mul<i32> for Feet {
    type Output = Self;

    fn mul(self, times: i32) -> Self {
        Self(self.0 * times)
    }
}

impl fmt::Display for Feet {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} ft", self.0)
    }
}
