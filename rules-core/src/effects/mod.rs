//! What changes a character or a roll for a while.

mod modifier;

pub use modifier::{Added, Adjust, Modifier, Modifiers};
use serde::{Deserialize, Serialize};

use crate::ids::{CharacterId, Key};

/// A condition on a character. There is at most one for each entry and part.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Effect {
    pub entry: Key,
    /// Its strength or what is left of it, as its entry says.
    pub amount: i32,
    /// The part of the body that it is on.
    pub part: Option<Key>,
    /// Who keeps it up.
    pub source: Option<CharacterId>,
}

impl Effect {
    pub fn new(entry: &str) -> Self {
        Self { entry: entry.into(), amount: 0, part: None, source: None }
    }

    pub fn with_amount(self, amount: i32) -> Self {
        Self { amount, ..self }
    }

    pub fn on(self, part: &str) -> Self {
        Self { part: Some(part.into()), ..self }
    }
}
