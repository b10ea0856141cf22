//! What a GM has added to the game. It is kept as it was written, and read again into each campaign's catalogue.

use std::sync::Arc;

use imbl::OrdMap;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use utoipa::ToSchema;

use super::is_default;
use crate::ids::Key;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Homebrew {
    /// A freeform campaign's sheet, once it is no longer the first starter.
    pub sheet: Option<Arc<Value>>,
    pub entries: OrdMap<Key, Arc<Brew>>,
}

/// An entry, as it is written.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Brew {
    /// If left out, one is made from the name.
    #[serde(default)]
    pub id: Key,
    pub kind: Key,
    pub name: String,
    #[serde(default)]
    pub summary: String,
    #[serde(default)]
    pub icon: Key,
    /// Players learn only its name, and only once they have it. Enemies are always secret.
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_secret: bool,
    /// It is in the bin. It still works for those who have it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_deleted: bool,
    /// In the shape of its kind's schema.
    #[serde(default)]
    #[schema(required, value_type = HashMap<String, Value>)]
    pub rules: Map<String, Value>,
}
