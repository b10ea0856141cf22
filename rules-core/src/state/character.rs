//! A character: named numbers, pools, items and effects, to which a system gives meaning.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::effects::{Added, Effect};
use crate::geometry::Point;
use crate::ids::{CharacterId, EncounterId, Key, MemberId, SceneId};

/// Shared among all who were made from one template, until one of them is edited.
pub type Numbers = Arc<BTreeMap<Key, i32>>;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Character {
    pub id: CharacterId,
    pub profile: Profile,
    pub template: Key,
    pub numbers: Numbers,
    /// What is left of each pool.
    pub pools: BTreeMap<Key, i32>,
    pub items: Vec<Item>,
    pub effects: Vec<Effect>,
    /// The GM's modifiers, which the next roll uses up.
    pub next_roll: Vec<Added>,
    /// Where its token is.
    pub scene: SceneId,
    pub encounter: Option<EncounterId>,
    pub deleted: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Profile {
    /// What the table calls it.
    pub name: String,
    /// For the GM alone.
    pub true_name: Option<String>,
    pub icon: Key,
    /// An upload, shown in the icon's place.
    pub picture: Option<uuid::Uuid>,
    /// The table sees its health.
    pub shows_health: bool,
    pub colour: Key,
    /// A player character, whoever holds it now.
    pub hero: bool,
    pub side: Side,
    pub owner: Option<MemberId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Side {
    Party,
    Foes,
}

/// All that a character has of one entry.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Item {
    pub entry: Key,
    pub quantity: i32,
    /// Worn, or in hand.
    pub equipped: bool,
    /// The entry's own count: the Actions of loading done, the durability lost.
    pub tally: i32,
    /// Where those that were thrown came down.
    pub dropped: Vec<Point>,
}

impl Default for Item {
    fn default() -> Self {
        Self { entry: Key::default(), quantity: 1, equipped: false, tally: 0, dropped: Vec::new() }
    }
}

impl Character {
    pub fn name(&self) -> &str {
        &self.profile.name
    }

    pub fn number(&self, name: &str) -> i32 {
        self.numbers.get(name).copied().unwrap_or(0)
    }

    pub fn pool(&self, name: &str) -> i32 {
        self.pools.get(name).copied().unwrap_or(0)
    }

    pub fn item(&self, entry: &str) -> Option<&Item> {
        self.items.iter().find(|item| item.entry == entry)
    }

    pub fn count(&self, entry: &str) -> i32 {
        self.item(entry).map_or(0, |item| item.quantity)
    }

    pub fn equipped(&self) -> impl Iterator<Item = &Item> {
        self.items.iter().filter(|item| item.equipped && item.quantity > 0)
    }

    pub fn effect(&self, entry: &str) -> Option<&Effect> {
        self.effects.iter().find(|effect| effect.entry == entry)
    }

    pub fn has(&self, effect: &str) -> bool {
        self.effect(effect).is_some()
    }

    pub fn opposes(&self, other: &Self) -> bool {
        self.profile.side != other.profile.side
    }
}
