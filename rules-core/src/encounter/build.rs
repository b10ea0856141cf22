//! Making a character from nothing. The browser draws a builder from these, and knows none of its rules.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Amount, Named, Section};
use crate::ids::Key;
use crate::state::{Feature, Item};

/// All that a player has chosen so far.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Build {
    pub name: String,
    pub icon: Option<Key>,
    /// Levels, by the id of an attribute, skill, realm or spell. One that is left out is at its least.
    pub numbers: BTreeMap<Key, i32>,
    pub features: Vec<Feature>,
    /// How many of each are bought, in bundles where they come in bundles.
    pub items: BTreeMap<Key, i32>,
}

/// What a build comes to, and what can be chosen next.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Appraisal {
    pub budgets: Vec<Budget>,
    pub pages: Vec<Page>,
    /// Why the rules refuse it. The GM can allow these.
    pub objections: Vec<String>,
    pub sheet: Vec<Section>,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Budget {
    pub label: &'static str,
    pub spent: f64,
    pub of: f64,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Page {
    pub title: &'static str,
    pub note: &'static str,
    pub picks: Vec<Pick>,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Pick {
    /// An entry's id, or an attribute's.
    pub id: Key,
    pub label: String,
    pub group: String,
    /// What it costs, or comes to.
    pub note: String,
    pub how: Picking,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Picking {
    Number {
        min: i32,
        max: i32,
    },
    Item,
    Feature {
        amount: Option<Amount>,
        /// Names for its amounts, from 1, if they aren't mere numbers.
        amounts: Vec<String>,
        /// One of these goes with it. It can be taken again for another, if it `repeats`.
        choices: Vec<Named>,
        repeats: bool,
        /// Taking it drops any other of its group.
        alone: bool,
    },
}

/// The parts of a new character that a build decides.
#[derive(Default)]
pub struct Built {
    pub numbers: BTreeMap<Key, i32>,
    pub features: Vec<Feature>,
    pub items: Vec<Item>,
    pub pools: BTreeMap<Key, i32>,
}
