//! Armour and shields, as entries and as worn.

use schemars::JsonSchema;
use serde::Deserialize;

use super::arc::Side;
use super::body::{self, Location};
use super::grants;
use super::item::{MADE_FOR, QUALITY};
use super::vehicle::PLANKING;
use crate::catalogue::{Automation, Catalogue, Found, Rules};
use crate::state::Character;
use crate::text::{counted, listed};

#[derive(Debug, Deserialize, JsonSchema)]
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

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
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

    fn facts(&self) -> String {
        let covers: Vec<_> = self.covers.iter().map(|part| part.name()).collect();
        let rating = (!covers.is_empty()).then(|| format!("rating {} on {}", self.rating, covers.join(", ")));
        let block = self.shield.map(|shield| format!("blocks with {}DT", shield.dice));
        listed(block.into_iter().chain(rating).chain([counted(self.slots, "slot"), format!("{} oriki", self.cost)]))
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

/// A shield is a die smaller for each Size that its bearer has over the one that it was made for, and larger, up to 3, for the short.
pub fn shield_dice(catalogue: &Catalogue, character: &Character) -> i32 {
    shield(catalogue, character).map_or(0, |(found, shield)| {
        let made_for = character.item(&found.entry.id).map_or(0, |item| item.mark(MADE_FOR));
        (shield.dice + made_for.max(2) - body::size(catalogue, character)).clamp(0, shield.dice.max(3))
    })
}

/// The name and rating of the best that stands between a blow from `side` and this part of the body.
pub fn over<'a>(
    catalogue: &'a Catalogue,
    character: &Character,
    location: Location,
    side: Side,
) -> Option<(&'a str, i32)> {
    let covers =
        |armour: &Found<Armour>| armour.covers.contains(&location) && !(armour.open_at_back && side == Side::Rear);
    let quality = |id: &str| character.item(id).map_or(0, |item| item.mark(QUALITY));
    let pieces = worn(catalogue, character)
        .filter(covers)
        .map(|armour| (&*armour.entry.name, armour.rating + quality(&armour.entry.id)));
    let hides = grants::of(catalogue, character).filter_map(|granted| {
        let hide =
            granted.grants.armour.as_ref().filter(|hide| hide.covers.is_empty() || hide.covers.contains(&location))?;
        Some((
            &*granted.entry.name,
            hide.rating.unwrap_or(granted.amount) + hide.rating_per_size * body::size(catalogue, character),
        ))
    });
    let planking = character.numbers.get(PLANKING).map(|rating| ("Planking", *rating));
    pieces.chain(hides).chain(planking).filter(|(_, rating)| *rating > 0).max_by_key(|(_, rating)| *rating)
}
