//! The built-in entries.

use super::armour::Armour;
use super::condition::Condition;
use super::item::Goods;
use super::magic::spell::{Realm, Spell};
use super::scenery::Terrain;
use super::skill::Skill;
use super::traits::Trait;
use super::weapon::Weapon;
use crate::catalogue::{Article, Catalogue, Template};

macro_rules! content {
    ($($file:literal),+) => { concat!($(include_str!(concat!("../../../content/titans/", $file, ".toml")), "\n"),+) };
}

const SPELLS: &str = content!(
    "spells/adynamanteia",
    "spells/aenemanteia",
    "spells/aesthesia",
    "spells/dunamanteia",
    "spells/dynamanteia",
    "spells/geomanteia",
    "spells/hydromanteia",
    "spells/hylemanteia",
    "spells/hypnomanteia",
    "spells/necromanteia",
    "spells/photomanteia",
    "spells/prophemanteia",
    "spells/pseudomanteia",
    "spells/pyromanteia",
    "spells/telekinesis",
    "spells/theramanteia",
    "spells/zoomanteia"
);

pub fn catalogue() -> Catalogue {
    Catalogue::default()
        .with::<Article>("rule", content!("rules"))
        .with::<Article>("attribute", content!("attributes"))
        .with::<Skill>("skill", content!("skills"))
        .with::<Trait>("trait", content!("traits"))
        .with::<Trait>("vulnerability", content!("vulnerabilities"))
        .with::<Trait>("people", content!("peoples"))
        .with::<Trait>("expression", content!("expressions"))
        .with::<Trait>("body", content!("bodies"))
        .with::<Realm>("realm", content!("realms"))
        .with::<Spell>("spell", SPELLS)
        .with::<Weapon>("weapon", content!("weapons"))
        .with::<Weapon>("manoeuvre", content!("manoeuvres"))
        .with::<Armour>("armour", content!("armour"))
        .with::<Goods>("item", content!("items"))
        .with::<Condition>("condition", content!("conditions"))
        .with::<Condition>("state", content!("states"))
        .with::<Condition>("weather", content!("weather"))
        .with::<Terrain>("land", content!("land"))
        .with::<Terrain>("ground", content!("ground"))
        .with::<Template>("hero", content!("heroes"))
        .with::<Template>("enemy", content!("enemies"))
        .with::<Template>("extra", content!("extras"))
        .with::<Template>("vehicle", content!("vehicles"))
}
