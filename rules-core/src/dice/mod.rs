//! Dice: how they show, how typed rolls are read, and their exact odds.

mod expression;
mod notation;
mod odds;
mod roll;
mod spread;
pub mod under;

pub use expression::{DICE_LIMIT, Expression};
pub use notation::Dialect;
use serde::{Deserialize, Serialize};
pub use spread::{binomial, sum_of};
use utoipa::ToSchema;

/// A die as it fell.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Die {
    pub sides: i32,
    pub face: i32,
    pub mark: Mark,
}

/// What a die counted for.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "kebab-case")]
#[schema(as = DieMark)]
pub enum Mark {
    Plain,
    Success,
    Double,
    Miss,
    Fault,
    /// Rerolled, or not kept.
    Dropped,
}

impl Die {
    pub fn plain(sides: i32, face: i32) -> Self {
        Self { sides, face, mark: Mark::Plain }
    }

    /// These faces, with all but one dropped.
    pub fn keeping(sides: i32, faces: &[i32], kept: usize) -> impl Iterator<Item = Self> {
        let dice = faces.iter().map(move |face| Self::plain(sides, *face)).enumerate();
        dice.map(move |(index, die)| if index == kept { die } else { die.dropped() })
    }

    pub fn dropped(self) -> Self {
        Self { mark: Mark::Dropped, ..self }
    }
}

/// Its face, in brackets if it doesn't count.
impl std::fmt::Display for Die {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        if self.mark == Mark::Dropped { write!(f, "({})", self.face) } else { write!(f, "{}", self.face) }
    }
}
