//! Attributes and skills.

use schemars::JsonSchema;
use std::collections::BTreeMap;

use serde::Deserialize;

use super::magic::spell::{Realm, Spell};
use crate::catalogue::{Automation, Catalogue, Rules};
use crate::ids::Key;
use crate::state::Character;
use crate::text::{listed, titled};

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Attribute {
    Strength,
    Resilience,
    Finesse,
    Focus,
    Intelligence,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Skill {
    /// Left out for a general skill.
    pub general: Option<Key>,
    pub primary: Option<Attribute>,
    pub secondary: Option<Attribute>,
    /// It can't be used untrained.
    #[serde(default)]
    pub restricted: bool,
    /// It can't be learned in play.
    #[serde(default)]
    pub birthright: bool,
    /// Any one of these skills, spells or traits, at this level, is needed to learn it.
    #[serde(default)]
    pub needs: BTreeMap<Key, i32>,
    /// The skill whose level it can't pass.
    pub at_most: Option<Key>,
    /// It takes Strength and the arms, so a ruined arm hampers it.
    #[serde(default)]
    pub arms: bool,
}

/// What a skill, a realm or a spell is rolled with.
#[derive(Clone, Copy)]
pub struct Basis<'a> {
    /// Its general skill or realm, which may be itself.
    pub general: &'a str,
    pub primary: Option<Attribute>,
    pub secondary: Option<Attribute>,
    pub arms: bool,
    /// A level costs this many points, times that level.
    pub rate: i32,
}

impl Attribute {
    pub const ALL: [Self; 5] = [Self::Strength, Self::Resilience, Self::Finesse, Self::Focus, Self::Intelligence];

    pub fn key(self) -> &'static str {
        ["strength", "resilience", "finesse", "focus", "intelligence"][self as usize]
    }

    pub fn named(key: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|attribute| attribute.key() == key)
    }

    pub fn of(self, character: &Character) -> i32 {
        character.number(self.key())
    }
}

impl<'a> Basis<'a> {
    pub fn of(catalogue: &'a Catalogue, id: &str) -> Option<Self> {
        let (entry, rules) = catalogue.find(id)?;
        if let Some(&Skill { ref general, primary, secondary, arms, .. }) = rules.downcast_ref() {
            let rate = if general.is_some() { 1 } else { 3 };
            return Some(Self { general: general.as_ref().unwrap_or(&entry.id), primary, secondary, arms, rate });
        }
        let (general, rate) = match rules.downcast_ref::<Spell>() {
            Some(spell) => (&spell.realm, 2),
            None => rules.is::<Realm>().then_some((&entry.id, 3))?,
        };
        Some(Self {
            general,
            primary: Some(Attribute::Intelligence),
            secondary: Some(Attribute::Focus),
            arms: false,
            rate,
        })
    }

    /// The primary attribute alone, or half of it rounded up and half the secondary rounded down.
    pub fn dice(self, character: &Character) -> i32 {
        let primary = self.primary.map_or(0, |primary| primary.of(character));
        self.secondary.map_or(primary, |secondary| (primary + 1) / 2 + secondary.of(character) / 2)
    }
}

impl Rules for Skill {
    fn is_level(&self) -> bool {
        true
    }

    /// Every skill rolls. What a success achieves is the GM's to say.
    fn automation(&self) -> Automation {
        Automation::Ruled
    }

    fn facts(&self) -> String {
        let attributes: Vec<_> = self.primary.iter().chain(&self.secondary).map(|one| titled(one.key())).collect();
        let marks = [(self.restricted, "restricted"), (self.birthright, "birthright")];
        let marks = marks.into_iter().filter(|(is_so, _)| *is_so).map(|(_, word)| word.to_owned());
        listed(self.general.iter().map(|general| titled(general)).chain([attributes.join(" and ")]).chain(marks))
    }
}
