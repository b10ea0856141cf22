//! The built-in entries.

use super::arcanum::Arcanum;
use super::traits::{Gear, Score, Trait};
use crate::catalogue::{Article, Catalogue, Template};

macro_rules! content {
    ($file:literal) => {
        include_str!(concat!("../../../content/blue-rose/", $file, ".toml"))
    };
}

pub fn catalogue() -> Catalogue {
    Catalogue::default()
        .with::<Article>("rule", content!("rules"))
        .with::<Article>("save", content!("saves"))
        .with::<Score>("attribute", content!("attributes"))
        .with::<Score>("role", content!("roles"))
        .with::<Trait>("alignment", content!("alignments"))
        .with::<Trait>("skill", content!("skills"))
        .with::<Trait>("feat", content!("feats"))
        .with::<Trait>("trait", content!("traits"))
        .with::<Trait>("condition", content!("conditions"))
        .with::<Trait>("state", content!("states"))
        .with::<Arcanum>("arcanum", content!("arcana"))
        .with::<Gear>("weapon", content!("weapons"))
        .with::<Gear>("manoeuvre", content!("natural-weapons"))
        .with::<Gear>("armour", content!("armour"))
        .with::<Gear>("item", "")
        .with::<Template>("hero", content!("heroes"))
        .with::<Template>("enemy", content!("enemies"))
        .with::<Template>("extra", content!("extras"))
}
