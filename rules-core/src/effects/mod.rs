//! What changes a character or a roll for a while.

mod modifier;

pub use modifier::{Added, Adjust, Boost, Modifier, Modifiers};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::geometry::Point;
use crate::ids::{CharacterId, Key};
use crate::state::is_default;

/// A condition on a character. There is at most one for each entry and part.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Effect {
    pub entry: Key,
    /// Its strength or what is left of it, as its entry says.
    pub amount: i32,
    /// The part of the body that it is on.
    pub part: Option<Key>,
    /// Who keeps it up.
    pub source: Option<CharacterId>,
    /// A second number, as its entry says: mostly the damage that it does each time.
    #[serde(default, skip_serializing_if = "is_default")]
    pub harm: i32,
    /// The seconds of the game's time after which it ends by itself.
    #[serde(default, skip_serializing_if = "is_default")]
    pub left: Option<i32>,
    /// The beats of a fight after which it ends by itself.
    #[serde(default, skip_serializing_if = "is_default")]
    pub until: Option<Until>,
    /// The spell that it came from.
    #[serde(default, skip_serializing_if = "is_default")]
    pub cause: Option<Key>,
    /// It ends this many seconds after its source stops keeping it up.
    #[serde(default, skip_serializing_if = "is_default")]
    pub kept: Option<i32>,
    /// What it is aimed at.
    #[serde(default, skip_serializing_if = "is_default")]
    pub target: Option<CharacterId>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub at: Option<Point>,
}

/// The last of so many more of its bearer's beats.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Until(pub Beat, pub i32);

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Beat {
    RoundStart,
    TurnStart,
    TurnEnd,
}

impl Effect {
    pub fn new(entry: &str) -> Self {
        Self { entry: entry.into(), ..Self::default() }
    }

    pub fn with_amount(self, amount: i32) -> Self {
        Self { amount, ..self }
    }

    pub fn lasting(self, seconds: i32) -> Self {
        Self { left: Some(seconds), ..self }
    }

    pub fn on(self, part: &str) -> Self {
        Self { part: Some(part.into()), ..self }
    }
}
