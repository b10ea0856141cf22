//! Ready-made heroes, creatures and vehicles.

use schemars::JsonSchema;
use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Automation, Found, Rules};
use crate::ids::{CharacterId, Key, SceneId};
use crate::state::{Character, Feature, Item, Numbers, Profile, Side};

const ENEMY_COLOUR: &str = "#e0625a";

#[derive(Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Template {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub colour: Option<Key>,
    /// The width of its token.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub squares: Option<i32>,
    #[serde(default)]
    pub numbers: Numbers,
    #[serde(default)]
    pub features: Arc<Vec<Feature>>,
    #[serde(default)]
    pub items: Vec<Item>,
    /// Those that don't start full, such as money.
    #[serde(default)]
    pub pools: BTreeMap<Key, i32>,
}

impl Rules for Template {
    fn automation(&self) -> Automation {
        Automation::Full
    }

    fn written(&self) -> Option<serde_json::Map<String, serde_json::Value>> {
        super::as_written(self)
    }

    fn facts(&self) -> String {
        "Ours, not the book's".into()
    }
}

impl Found<'_, Template> {
    pub fn character(self, id: CharacterId, scene: SceneId) -> Character {
        let hero = self.entry.kind == "hero";
        let profile = Profile {
            icon: self.entry.icon.clone(),
            colour: self.colour.clone().unwrap_or_else(|| ENEMY_COLOUR.into()),
            hero,
            shows_health: hero,
            side: if hero { Side::Party } else { Side::Foes },
            ..Profile::hero(if self.entry.kind == "extra" { "Stranger" } else { &self.entry.name })
        };
        Character {
            template: self.entry.id.clone(),
            numbers: self.numbers.clone(),
            features: self.features.clone(),
            pools: self.pools.clone(),
            items: self.items.clone(),
            ..Character::new(id, scene, profile)
        }
    }
}
