//! The built-in entries.

use schemars::JsonSchema;
use serde::Deserialize;

use super::gear::Gear;
use super::scores::Score;
use super::spell::Spell;
use super::traits::Trait;
use crate::catalogue::{Article, Automation, Catalogue, Rules, Template};

macro_rules! content {
    ($file:literal) => {
        include_str!(concat!("../../../content/eaetheria/", $file, ".toml"))
    };
}

/// What a weapon or armour is made of. The rules look for each by its id, among an item's marks.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Material {
    #[serde(default)]
    has_rules: bool,
}

impl Rules for Material {
    fn automation(&self) -> Automation {
        Automation::of(self.has_rules)
    }
}

pub fn catalogue() -> Catalogue {
    Catalogue::default()
        .with::<Article>("rule", content!("rules"))
        .with::<Score>("attribute", content!("attributes"))
        .with::<Score>("skill", content!("skills"))
        .with::<Trait>("race", content!("races"))
        .with::<Trait>("ability", content!("abilities"))
        .with::<Trait>("background", content!("backgrounds"))
        .with::<Trait>("perk", content!("perks"))
        .with::<Trait>("condition", content!("conditions"))
        .with::<Trait>("state", content!("states"))
        .with::<Spell>("spell", content!("spells"))
        .with::<Gear>("weapon", content!("weapons"))
        .with::<Gear>("manoeuvre", content!("natural-weapons"))
        .with::<Gear>("armour", content!("armour"))
        .with::<Gear>("item", content!("items"))
        .with::<Material>("material", content!("materials"))
        .with::<Template>("hero", content!("heroes"))
        .with::<Template>("enemy", content!("enemies"))
        .with::<Template>("extra", content!("extras"))
}
