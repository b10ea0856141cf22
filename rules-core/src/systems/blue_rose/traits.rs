//! Feats, conditions and gear: entries that change a character's figures.

use schemars::JsonSchema;
use serde::Deserialize;

use super::roll::ROLL;
use super::upkeep::CALMED;
use crate::catalogue::{Automation, Catalogue, Found, Rules};
use crate::effects::{Effect, Modifiers};
use crate::encounter::{Objection, Resolution};
use crate::geometry::Feet;
use crate::ids::{Key, Named};
use crate::state::Character;
use crate::text::{listed, signed, titled};

/// A skill, feat, alignment, condition or state.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Trait {
    pub bonuses: Vec<Bonus>,
    /// Its bonuses count once for each of its amount.
    pub scales: bool,
    pub forbids: Vec<Forbid>,
    /// Starting it ends this other one, and it then doesn't start.
    pub dispels: Option<Key>,
    /// One of these goes with it.
    pub choose: Vec<Key>,
    /// A skill's ability.
    pub ability: Option<Key>,
    /// Other rules look for it by its id.
    pub is_sought: bool,
    /// Only the GM and its source's player are told of it.
    pub is_secret: bool,
    /// Damage ends it.
    pub is_fragile: bool,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Bonus {
    /// Rolls with any of these tags, or these abilities themselves.
    pub on: Vec<Key>,
    pub by: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Forbid {
    Acting,
    /// They are helpless, with no Dexterity or combat bonus in their Defense.
    Defending,
    Moving,
    Running,
    /// Their speed is halved.
    Haste,
    Violence,
    SecondAction,
}

impl Rules for Trait {
    fn automation(&self) -> Automation {
        Automation::of(
            self.is_sought || self.ability.is_some() || self.bonuses.len() + self.forbids.len() + self.choose.len() > 0,
        )
    }

    fn variants(&self) -> Vec<Named> {
        self.choose.iter().map(|id| Named::new(id, titled(id))).collect()
    }
}

/// An ability, or levels in a role.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Score {}

impl Rules for Score {
    fn automation(&self) -> Automation {
        Automation::Full
    }

    fn is_level(&self) -> bool {
        true
    }
}

#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Gear {
    pub damage: Option<i32>,
    /// Of a missile weapon. Strength isn't in its attack.
    pub range: Option<Feet>,
    pub is_gentle: bool,
    pub toughness: i32,
    pub defense: i32,
}

impl Gear {
    /// One weapon, one armour and one shield can be in use.
    pub fn slot(&self) -> (bool, bool) {
        (self.damage.is_some(), self.toughness > 0)
    }
}

impl Rules for Gear {
    fn automation(&self) -> Automation {
        Automation::Full
    }

    fn facts(&self) -> String {
        let damage = self
            .damage
            .map(|damage| format!("damage {}{}", signed(damage), if self.is_gentle { ", non-lethal" } else { "" }));
        let guards = [("Toughness", self.toughness), ("Defense", self.defense)]
            .map(|(name, by)| (by > 0).then(|| format!("{name} +{by}")));
        listed([damage, self.range.map(|range| range.to_string())].into_iter().chain(guards).flatten())
    }
}

/// All that they are and all that is on them, each with its amount. Calm suppresses Heart Shaping.
pub fn traits_of<'a, 'b>(
    catalogue: &'a Catalogue,
    character: &'b Character,
) -> impl Iterator<Item = (Found<'a, Trait>, i32)> + use<'a, 'b> {
    let held = character.features.iter().map(|feature| (&feature.entry, feature.amount));
    let is_felt = |effect: &&Effect| effect.cause.as_deref() != Some("heart-shaping") || !character.has(CALMED);
    held.chain(character.effects.iter().filter(is_felt).map(|effect| (&effect.entry, effect.amount)))
        .filter_map(|(id, amount)| Some((catalogue.get(id)?, amount)))
}

pub fn bonuses(catalogue: &Catalogue, character: &Character, tags: &[&str], modifiers: &mut Modifiers) {
    for (found, amount) in traits_of(catalogue, character) {
        let by: i32 = found
            .bonuses
            .iter()
            .filter(|bonus| bonus.on.iter().any(|on| tags.contains(&&**on)))
            .map(|bonus| bonus.by)
            .sum();
        modifiers.add(&found.entry.id, &found.entry.name, by * if found.scales { amount.max(1) } else { 1 }, ROLL);
    }
}

pub fn forbidder<'a>(catalogue: &'a Catalogue, character: &Character, what: Forbid) -> Option<&'a str> {
    traits_of(catalogue, character)
        .find(|(found, _)| found.forbids.contains(&what))
        .map(|(found, _)| &*found.entry.name)
}

pub fn forbids(catalogue: &Catalogue, character: &Character, what: Forbid) -> bool {
    forbidder(catalogue, character, what).is_some()
}

pub fn object_if(cx: &mut Resolution, character: &Character, what: Forbid) {
    if let Some(cause) = forbidder(cx.catalogue, character, what) {
        cx.object(Objection::Because(character.name(), cause));
    }
}

pub fn in_use<'a, 'b>(
    catalogue: &'a Catalogue,
    character: &'b Character,
) -> impl Iterator<Item = Found<'a, Gear>> + use<'a, 'b> {
    character.equipped().filter_map(|item| catalogue.get(&item.entry))
}
