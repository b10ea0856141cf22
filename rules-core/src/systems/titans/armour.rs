//! Armour and shields, as entries and as worn.

use serde::Deserialize;

use super::arc::Side;
use super::body::Location;
use crate::catalogue::{Automation, Catalogue, Found, Rules};
use crate::state::Character;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Armour {
    pub slots: i32,
    pub cost: i32,
    pub rating: i32,
    pub covers: Vec<Location>,
    #[serde(default)]
    pub open_at_back: bool,
    /// In degrees, for a helmet that narrows the wearer's view.
    pub front_arc: Option<i32>,
    pub shield: Option<Shield>,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Shield {
    pub dice: i32,
    /// Strapped to the wrist: it leaves the hand free, and is too small to stop a missile.
    #[serde(default)]
    pub buckler: bool,
}

impl Rules for Armour {
    fn automation(&self) -> Automation {
        Automation::Full
    }
}

impl Armour {
    pub fn takes_a_hand(&self) -> bool {
        self.shield.is_some_and(|shield| !shield.buckler)
    }
}

pub fn worn<'a>(catalogue: &'a Catalogue, character: &Character) -> impl Iterator<Item = Found<'a, Armour>> {
    character.equipped().filter_map(|item| catalogue.get(&item.entry))
}

pub fn shield<'a>(catalogue: &'a Catalogue, character: &Character) -> Option<(Found<'a, Armour>, Shield)> {
    worn(catalogue, character).find_map(|armour| Some((armour, armour.shield?)))
}

/// What stands between a blow from `side` and this part of the body.
pub fn over<'a>(
    catalogue: &'a Catalogue,
    character: &Character,
    location: Location,
    side: Side,
) -> Option<Found<'a, Armour>> {
    let covers =
        |armour: &Found<Armour>| armour.covers.contains(&location) && !(armour.open_at_back && side == Side::Rear);
    worn(catalogue, character).filter(covers).max_by_key(|armour| armour.rating)
}
