//! What a GM has added to the game. It is kept as it was written, and read again into each campaign's catalogue.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Homebrew {
    /// A freeform campaign's sheet, once it is no longer the first starter.
    pub sheet: Option<Arc<serde_json::Value>>,
}
