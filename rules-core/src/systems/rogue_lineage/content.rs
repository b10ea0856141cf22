//! The built-in entries.

use super::ability::Ability;
use crate::catalogue::{Article, Catalogue, Template};

macro_rules! content {
    ($($file:literal),+) => { concat!($(include_str!(concat!("../../../content/rogue-lineage/", $file, ".toml")), "\n"),+) };
}

const CARDS: &str = content!("cards/warriors", "cards/fists", "cards/thieves", "cards/spears", "cards/scholars");

pub fn catalogue() -> Catalogue {
    Catalogue::default()
        .with::<Article>("rule", content!("rules"))
        .with::<Article>("attribute", content!("attributes"))
        .with::<Ability>("race", content!("races"))
        .with::<Ability>("ability", content!("abilities"))
        .with::<Ability>("card", CARDS)
        .with::<Ability>("spell", content!("spells"))
        .with::<Ability>("weapon", content!("weapons"))
        .with::<Ability>("armour", content!("armour"))
        .with::<Ability>("item", content!("items"))
        .with::<Ability>("manoeuvre", content!("manoeuvres"))
        .with::<Ability>("condition", content!("conditions"))
        .with::<Ability>("state", content!("states"))
        .with::<Ability>("ground", content!("ground"))
        .with::<Template>("hero", content!("heroes"))
        .with::<Template>("enemy", content!("enemies"))
        .with::<Template>("extra", content!("extras"))
}
