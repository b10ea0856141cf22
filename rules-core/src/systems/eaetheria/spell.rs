//! Spells: the book's, and those that a caster has made their own.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::round::ROUND_SECONDS;
use super::traits::Trait;
use crate::catalogue::{Automation, Catalogue, Found, Rules};
use crate::geometry::Feet;
use crate::ids::Key;
use crate::state::{Character, Feature};
use crate::text::{counted, listed, titled};

/// A feature of this entry is a spell that was improvised and then learnt. Its choice is the [`Spell`], as JSON.
pub const OWN_SPELL: &str = "own-spell";

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Spell {
    /// Of one that has no entry.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub title: String,
    pub school: Key,
    /// 0 is the caster alone.
    pub range: Feet,
    /// Its range is this for each success of effect.
    pub grows: bool,
    /// It catches all within this of its target.
    pub radius: Feet,
    pub work: Work,
    pub element: Key,
    /// The condition that it gives.
    pub condition: Key,
    pub resisted_by: Resisted,
    /// For each success of duration. With neither this nor concentration, it is instant.
    pub seconds: i32,
    pub concentration: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ruled: Option<String>,
}

/// What its successes of effect buy.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Work {
    /// A level each.
    Damage,
    Heal,
    /// A point of mana each.
    Drain,
    /// 5 ft each.
    Push,
    /// Its condition on the target, as strong as they are many. The second puts it on the caster, aimed at the target.
    Condition,
    OwnCondition,
    /// One level, however many.
    Shout,
    Spook,
    Taunt,
    /// The GM tells what comes of them.
    #[default]
    Story,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Resisted {
    #[default]
    Nothing,
    Evasion,
    Endurance,
    Willpower,
}

/// A spell that someone knows.
#[derive(Clone)]
pub struct Known {
    /// Its entry's id, or for their own its place among their features.
    pub id: Key,
    pub icon: Key,
    pub spell: Spell,
}

impl Rules for Spell {
    fn automation(&self) -> Automation {
        Automation::Full
    }

    fn facts(&self) -> String {
        let range = match self.range {
            Feet(0) => "self".into(),
            range => format!("{range}{}", if self.grows { " for each success" } else { "" }),
        };
        let lasts = match self.seconds {
            _ if self.concentration => "concentration".into(),
            0 => "instant".into(),
            seconds => format!("{} for each success", span(seconds)),
        };
        let resisted = (self.resisted_by != Resisted::Nothing).then(|| format!("resisted by {:?}", self.resisted_by));
        listed([titled(&self.school), range, lasts].into_iter().chain(resisted))
    }

    fn ruled(&self) -> Option<String> {
        self.ruled.clone()
    }
}

pub fn span(seconds: i32) -> String {
    let (unit, length) = [("hour", 3_600), ("minute", 60)]
        .into_iter()
        .find(|(_, length)| seconds % length == 0)
        .unwrap_or(("round", ROUND_SECONDS));
    counted(seconds / length, unit)
}

impl Spell {
    pub fn to_key(&self) -> Key {
        Key::from(&serde_json::to_string(self).unwrap_or_default())
    }

    pub fn from_key(key: &str) -> Option<Self> {
        serde_json::from_str(key).ok()
    }

    pub fn is_hostile(&self) -> bool {
        self.resisted_by != Resisted::Nothing || matches!(self.work, Work::Damage | Work::Drain)
    }

    /// Whether successes of effect change anything.
    pub fn has_effect(&self, catalogue: &Catalogue) -> bool {
        let scales = catalogue.get::<Trait>(&self.condition).is_some_and(|found| found.stacks);
        matches!(self.work, Work::Damage | Work::Heal | Work::Drain | Work::Push | Work::Shout | Work::Story) || scales
    }
}

pub fn known(catalogue: &Catalogue, caster: &Character) -> Vec<Known> {
    let read = |(index, feature): (usize, &Feature)| match catalogue.get::<Spell>(&feature.entry) {
        Some(Found { entry, rules }) => Some(Known {
            id: entry.id.clone(),
            icon: entry.icon.clone(),
            spell: Spell { title: entry.name.clone(), ..rules.clone() },
        }),
        None => {
            let spell = Spell::from_key(feature.choice.as_ref().filter(|_| feature.entry == OWN_SPELL)?)?;
            Some(Known {
                id: Key::from(&format!("own-{index}")),
                icon: catalogue.entry(&spell.school)?.icon.clone(),
                spell,
            })
        }
    };
    caster.features.iter().enumerate().filter_map(read).collect()
}
