//! The sheet that a GM defines. As JSON, it is also the file that is shared.

use schemars::JsonSchema;
use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::ids::Key;

pub const VERSION: u32 = 1;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Design {
    /// Of this format: 1.
    pub version: u32,
    pub name: String,
    /// A roll. With none, everyone rolls 1d20.
    #[serde(default)]
    pub initiative: String,
    #[serde(default)]
    pub lowest_goes_first: bool,
    /// A formula for the feet that a turn's moves can cover. With none, there is no limit.
    #[serde(default)]
    pub speed: String,
    #[serde(default)]
    #[schema(required)]
    pub fields: Vec<Slot>,
    #[serde(default)]
    #[schema(required)]
    pub buttons: Vec<Button>,
    #[serde(default)]
    #[schema(required)]
    pub conditions: Vec<Affliction>,
    #[serde(default)]
    #[schema(required)]
    pub characters: Vec<ReadyMade>,
}

/// One field of the sheet.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Slot {
    /// `hit-points` is `@hit_points` in a formula. Characters keep their values by it, whatever the label becomes.
    pub id: Key,
    pub label: String,
    pub kind: SlotKind,
    /// The heading that it is under.
    #[serde(default)]
    pub section: String,
    /// What a formula comes to, or how much a pool holds.
    #[serde(default)]
    pub formula: String,
    /// What a number is until someone changes it.
    #[serde(default)]
    pub start: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "kebab-case")]
pub enum SlotKind {
    Number,
    Text,
    Formula,
    /// `@id` is what is left of it, and `@id_max` what it holds.
    Pool,
    /// The pool that damage and healing change. With none left, a character is down.
    Health,
}

/// Each part but its `id` and `label` can be left out.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Button {
    #[schema(required)]
    pub id: Key,
    #[schema(required)]
    pub label: String,
    pub icon: Key,
    pub section: String,
    pub roll: String,
    /// A formula that the roll must reach. `@target_armour` reads a target's sheet.
    pub goal: String,
    /// The roll must come to the goal or less, and modifiers change the goal.
    pub rolls_under: bool,
    /// Rolls for each target, if the goal is met. `@margin` is how much it was met by.
    pub damage: String,
    pub healing: String,
    /// The id of a condition that each target gets, if the goal is met.
    pub condition: Key,
    /// The id of a pool that it takes a point from.
    pub spends: Key,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Affliction {
    #[schema(required)]
    pub id: Key,
    #[schema(required)]
    pub label: String,
    pub icon: Key,
    pub summary: String,
    #[schema(required)]
    pub modifiers: Vec<Shift>,
    /// It ends after so many of its bearer's turns. At 0, it lasts until someone ends it.
    pub rounds: i32,
    /// Its bearer is out of the fight.
    pub fells: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Shift {
    /// The id of a field or a button, or `rolls`, `damage`, `initiative` or `speed`.
    pub on: Key,
    pub by: i32,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(default, deny_unknown_fields)]
pub struct ReadyMade {
    #[schema(required)]
    pub id: Key,
    #[schema(required)]
    pub label: String,
    pub icon: Key,
    pub summary: String,
    /// Players can take it. They aren't told of the others.
    pub is_hero: bool,
    /// By the ids of fields. One that is left out has its `start`.
    #[schema(required)]
    pub numbers: BTreeMap<Key, i32>,
}

impl SlotKind {
    pub fn is_pool(self) -> bool {
        matches!(self, Self::Pool | Self::Health)
    }

    pub fn has_formula(self) -> bool {
        self == Self::Formula || self.is_pool()
    }
}

impl Design {
    /// The ones to start from. A new campaign has the first.
    pub fn starters() -> [Self; 3] {
        [
            include_str!("../../../content/freeform/d20.toml"),
            include_str!("../../../content/freeform/percentile.toml"),
            include_str!("../../../content/freeform/fate.toml"),
        ]
        .map(|source| toml::from_str(source).unwrap_or_else(|fault| panic!("a starter sheet: {fault}")))
    }

    pub fn slot(&self, id: &str) -> Option<&Slot> {
        self.fields.iter().find(|slot| slot.id == id)
    }

    /// The place of the field that `@name` reads, if it has a number.
    pub fn source_of(&self, name: &str) -> Option<usize> {
        let is_named = |slot: &Slot| match slot.kind.is_pool() {
            true => slot.id == name.strip_suffix("-max").unwrap_or(name),
            false => slot.id == name && slot.kind != SlotKind::Text,
        };
        self.fields.iter().position(is_named)
    }

    pub fn health(&self) -> Option<&Slot> {
        self.fields.iter().find(|slot| slot.kind == SlotKind::Health)
    }
}
