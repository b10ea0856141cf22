//! Attributes and skills.

use serde::Deserialize;

use crate::catalogue::{Automation, Rules};
use crate::ids::Key;
use crate::state::Character;

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Attribute {
    Strength,
    Resilience,
    Finesse,
    Focus,
    Intelligence,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Skill {
    /// Left out for a general skill.
    pub general: Option<Key>,
    pub primary: Option<Attribute>,
    pub secondary: Option<Attribute>,
    /// It can't be used untrained.
    #[serde(default)]
    pub restricted: bool,
    /// It takes Strength and the arms, so a ruined arm hampers it.
    #[serde(default)]
    pub arms: bool,
}

impl Attribute {
    pub const ALL: [Self; 5] = [Self::Strength, Self::Resilience, Self::Finesse, Self::Focus, Self::Intelligence];

    pub fn key(self) -> &'static str {
        match self {
            Self::Strength => "strength",
            Self::Resilience => "resilience",
            Self::Finesse => "finesse",
            Self::Focus => "focus",
            Self::Intelligence => "intelligence",
        }
    }

    pub fn of(self, character: &Character) -> i32 {
        character.number(self.key())
    }
}

impl Skill {
    /// The primary attribute alone, or half of it rounded up and half the secondary rounded down.
    pub fn dice(&self, character: &Character) -> i32 {
        let primary = self.primary.map_or(0, |primary| primary.of(character));
        self.secondary.map_or(primary, |secondary| (primary + 1) / 2 + secondary.of(character) / 2)
    }
}

impl Rules for Skill {
    /// Every skill rolls. What a success achieves is the GM's to say.
    fn automation(&self) -> Automation {
        Automation::Ruled
    }
}
