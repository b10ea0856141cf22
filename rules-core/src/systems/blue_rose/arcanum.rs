//! An arcanum as data: its uses, and what an adept brings to them.

use schemars::JsonSchema;
use serde::Deserialize;

use super::roll::Roll;
use super::scores;
use super::scores::{ADEPT, WISDOM};
use super::turn::Time;
use crate::catalogue::{Automation, Catalogue, Found, Rules};
use crate::ids::Key;
use crate::state::{Character, Feature};
use crate::text::{listed, titled};

pub const WILD_TALENT: &str = "wild-talent";
pub const FAMILIARITIES: [&str; 6] =
    ["present", "very-familiar", "familiar", "somewhat-familiar", "casually-familiar", "slightly-familiar"];

#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Arcanum {
    /// Any one of these. With none, any talent.
    pub talents: Vec<Key>,
    pub needs: Vec<Key>,
    pub untrained: bool,
    pub sorcery: bool,
    pub uses: Vec<Use>,
    pub ruled: Option<String>,
}

#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Use {
    /// Where an arcanum has several.
    pub label: Option<String>,
    pub time: Time,
    pub tiring: Tiring,
    pub reach: Range,
    /// Its range for each adept level, if it isn't sight.
    pub feet_a_level: Option<i32>,
    /// Feats that this use needs, all of them.
    pub needs: Vec<Key>,
    pub beasts: bool,
    /// It catches all within so many feet, and so many more for each adept level, of its place or its adept.
    pub radius: (i32, i32),
    /// The ground there becomes difficult.
    pub mires: bool,
    /// It has a check against this, or with a table one that picks the row.
    pub difficulty: Option<i32>,
    pub table: Vec<Outcome>,
    pub tasks: Vec<Task>,
    pub extra: Option<Extra>,
    /// Its check is against the subject's Will save.
    pub opposed: bool,
    pub attack: bool,
    pub save: Option<Key>,
    /// Added to the subject's save for each earlier try in the scene. `once` allows no second try.
    pub hardens: i32,
    pub once: bool,
    /// Its subject never notices, and its adept doesn't see the check.
    pub covert: bool,
    pub blind: bool,
    pub work: Work,
    pub condition: Option<Key>,
    pub on_self: bool,
    pub keeps: Keeping,
    /// The seconds that it can be kept up for.
    pub at_most: Option<i32>,
    /// In seconds, and so many more for each rank. A maintained one lasts this long after it is let go.
    pub lasts: (i32, i32),
    /// What the GM is asked, in private.
    pub asks: Option<String>,
}

/// A row of a table, which a result of `at` or more reaches.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Outcome {
    pub at: i32,
    #[serde(default)]
    pub amount: i32,
    pub says: Option<String>,
}

/// One of the things that a use can be turned to.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Task {
    pub label: String,
    /// Added to the use's.
    pub difficulty: i32,
    /// They share the amount equally.
    pub conditions: Vec<Key>,
    pub amount: i32,
    /// It takes this long, so not in a fight.
    pub seconds: i32,
    pub tiring: bool,
}

/// A number that the adept picks.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Extra {
    pub label: String,
    pub most: i32,
    /// What each adds to the Difficulty.
    pub each: i32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Tiring {
    #[default]
    Never,
    Always,
    OnRetry,
    /// Only with some of its extra.
    Stretched,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Range {
    #[default]
    Own,
    Touch,
    Sight,
    Contact,
    TouchOrContact,
    SightOrContact,
    /// Someone anywhere, and something that has no token. Both are by familiarity.
    Familiar,
    Afar,
    Place,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Keeping {
    #[default]
    No,
    Maintenance,
    Concentration,
}

/// The Rust that runs it, beyond its condition and its question.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Work {
    #[default]
    Plain,
    Dance,
    Freeze,
    Ignite,
    Fan,
    Light,
    Cure,
    Drain,
    Harm,
    Blast,
    Grasp,
    Hurl,
    Wield,
    Touch,
    Unshape,
    SenseMinds,
    Ward,
}

impl Rules for Arcanum {
    fn automation(&self) -> Automation {
        Automation::Full
    }

    fn facts(&self) -> String {
        let talents: Vec<_> = self.talents.iter().map(|talent| titled(talent)).collect();
        let any = |has: fn(&Use) -> bool| self.uses.iter().any(has);
        let tags = [
            (self.untrained, "untrained"),
            (any(|one| one.tiring == Tiring::Always), "fatiguing"),
            (any(|one| one.keeps == Keeping::Maintenance), "maintenance"),
            (any(|one| one.keeps == Keeping::Concentration), "concentration"),
            (self.sorcery, "sorcery"),
        ];
        let talents = if talents.is_empty() { "Any talent".into() } else { talents.join(" or ") };
        listed([talents].into_iter().chain(tags.into_iter().filter(|(applies, _)| *applies).map(|(_, tag)| tag.into())))
    }

    fn ruled(&self) -> Option<String> {
        self.ruled.clone()
    }
}

impl Arcanum {
    /// Whether they hold one of its talents as a feat, or with `is_wild` as a Wild Talent.
    pub fn suits(&self, character: &Character, is_wild: bool) -> bool {
        let talent = |feature: &'_ Feature| match is_wild {
            true => feature.choice.as_deref().filter(|_| feature.entry == WILD_TALENT).map(Key::from),
            false => feature.entry.strip_suffix("-talent").filter(|_| feature.entry != WILD_TALENT).map(Key::from),
        };
        character
            .features
            .iter()
            .filter_map(talent)
            .any(|talent| self.talents.is_empty() || self.talents.contains(&talent))
    }
}

pub fn can_use(character: &Character, arcanum: Found<Arcanum>) -> bool {
    character.feature(&arcanum.entry.id).is_some()
        || (arcanum.untrained && (arcanum.suits(character, false) || arcanum.suits(character, true)))
}

#[derive(Clone, Copy)]
pub struct Adept<'a> {
    catalogue: &'a Catalogue,
    character: &'a Character,
    /// As they choose to use it. A Wild Talent counts all of their levels.
    pub level: i32,
}

impl<'a> Adept<'a> {
    pub fn of(catalogue: &'a Catalogue, character: &'a Character) -> Self {
        let level = if character.feature(WILD_TALENT).is_some() {
            scores::level(character)
        } else {
            character.number(ADEPT).max(1)
        };
        Self { catalogue, character, level }
    }

    pub fn at_level(self, level: i32) -> Self {
        Self { level, ..self }
    }

    pub fn rank(self, arcanum: &str) -> i32 {
        self.character.feature(arcanum).map_or(0, |_| self.level + 3)
    }

    fn key(self) -> &'a str {
        scores::choice(self.character, "key-ability").unwrap_or(WISDOM)
    }

    pub fn save_difficulty(self) -> i32 {
        10 + self.level / 2 + scores::ability(self.catalogue, self.character, self.key())
    }

    pub fn check(self, arcanum: &str) -> Roll {
        Roll::new(
            self.catalogue,
            self.character,
            self.catalogue.name(arcanum),
            (self.key(), self.rank(arcanum)),
            &["check"],
        )
    }

    /// Their check, if they can use it at all.
    pub fn passive(self, arcanum: &str) -> Option<Roll> {
        self.catalogue.get(arcanum).filter(|found| can_use(self.character, *found)).map(|_| self.check(arcanum))
    }
}
