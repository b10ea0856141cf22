//! Chests, merchants and the party's stash.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use uuid::Uuid;

use super::Item;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Hoard {
    pub id: Uuid,
    pub name: String,
    pub kind: HoardKind,
    /// Players see it, and can help themselves.
    pub is_open: bool,
    pub is_deleted: bool,
    pub stock: Stock,
    /// What the GM last put in it, and how often they have. A rewind undoes the looting, and not the stocking.
    pub stocked: (u32, Stock),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "kebab-case")]
pub enum HoardKind {
    Chest,
    Merchant,
    Stash,
    /// A character who is down. There is no making one.
    Body,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Stock {
    /// Each with a merchant's own price for one.
    pub items: Vec<(Item, Option<i32>)>,
    /// In the game's smallest coin.
    pub coins: i32,
}
