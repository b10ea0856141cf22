//! A character: named numbers, pools, items and effects, to which a system gives meaning.

use schemars::JsonSchema;
use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::is_default;
use crate::effects::{Added, Effect};
use crate::geometry::Point;
use crate::ids::{CharacterId, EncounterId, Key, MemberId, SceneId, icon};

/// Shared among all who were made from one template, until one of them is edited.
pub type Numbers = Arc<BTreeMap<Key, i32>>;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Character {
    pub id: CharacterId,
    pub profile: Profile,
    pub template: Key,
    pub numbers: Numbers,
    #[serde(default)]
    pub features: Arc<Vec<Feature>>,
    /// What has been typed on its sheet.
    #[serde(default, skip_serializing_if = "is_default")]
    pub texts: Arc<BTreeMap<Key, String>>,
    /// Its own body, while it wears another.
    #[serde(default, skip_serializing_if = "is_default")]
    pub true_form: Option<Arc<Body>>,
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

/// A trait, a perk or a card: an entry that is part of who someone is. There is at most one for each entry and choice.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Feature {
    pub entry: Key,
    /// How much of it, as its entry says. 1, if left out.
    #[serde(default = "one")]
    pub amount: i32,
    /// What was picked with it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub choice: Option<Key>,
}

fn one() -> i32 {
    1
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Body {
    pub numbers: Numbers,
    pub features: Arc<Vec<Feature>>,
    pub items: Vec<Item>,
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
    /// Its own player and side, while someone else controls it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub lent: Option<(Option<MemberId>, Side)>,
    /// Its own looks, while it wears another's.
    #[serde(default, skip_serializing_if = "is_default")]
    pub unmasked: Option<Box<Profile>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Side {
    Party,
    Foes,
}

/// All that a character has of one entry.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Item {
    pub entry: Key,
    pub quantity: i32,
    /// Worn, or in hand.
    pub equipped: bool,
    /// The entry's own count: the Actions of loading done, the durability lost.
    pub tally: i32,
    /// Where those that were thrown came down.
    #[schemars(skip)]
    pub dropped: Vec<Point>,
    /// What sets the best of them apart, in the system's words: its quality, its enchantment.
    #[serde(skip_serializing_if = "is_default")]
    pub marks: BTreeMap<Key, i32>,
}

impl Default for Item {
    fn default() -> Self {
        Self {
            entry: Key::default(),
            quantity: 1,
            equipped: false,
            tally: 0,
            dropped: Vec::new(),
            marks: BTreeMap::new(),
        }
    }
}

impl Item {
    /// Adds some from a stack of which `rest` is left. What sets that apart, and its wear, go with the last of it.
    pub fn take_in(&mut self, rest: &Self, count: i32) {
        self.quantity = self.quantity.saturating_add(count);
        if rest.quantity == 0 {
            self.tally = self.tally.max(rest.tally);
            self.marks.extend(rest.marks.clone());
        }
    }

    pub fn mark(&self, name: &str) -> i32 {
        self.marks.get(name).copied().unwrap_or(0)
    }
}

impl Profile {
    pub fn hero(name: &str) -> Self {
        Self {
            name: name.into(),
            true_name: None,
            icon: icon("swordman"),
            picture: None,
            shows_health: true,
            colour: Key::default(),
            hero: true,
            side: Side::Party,
            owner: None,
            lent: None,
            unmasked: None,
        }
    }

    /// With another's name and picture, or with none its own again.
    pub fn looking_like(&self, other: Option<&Self>) -> Self {
        let own = self.unmasked.as_deref().unwrap_or(self);
        let Self { name, icon, picture, colour, .. } = other.unwrap_or(own).clone();
        Self { name, icon, picture, colour, unmasked: other.map(|_| Box::new(own.clone())), ..self.clone() }
    }
}

impl Character {
    /// Whether an entry is anywhere on their sheet.
    pub fn holds(&self, id: &str) -> bool {
        self.item(id).is_some() || self.feature(id).is_some() || self.has(id) || self.number(id) != 0
    }

    pub fn new(id: CharacterId, scene: SceneId, profile: Profile) -> Self {
        Self {
            id,
            profile,
            template: Key::default(),
            numbers: Arc::default(),
            features: Arc::default(),
            texts: Arc::default(),
            true_form: None,
            pools: BTreeMap::new(),
            items: Vec::new(),
            effects: Vec::new(),
            next_roll: Vec::new(),
            scene,
            encounter: None,
            deleted: false,
        }
    }

    /// A blank, for what depends a little on whom it is for.
    pub fn anyone() -> Self {
        Self::new(CharacterId(uuid::Uuid::nil()), SceneId(uuid::Uuid::nil()), Profile::hero("Anyone"))
    }

    pub fn feature(&self, entry: &str) -> Option<&Feature> {
        self.features.iter().find(|feature| feature.entry == entry)
    }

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
