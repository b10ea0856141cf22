//! Races, backgrounds, perks and conditions: entries that change what a character can do.

use schemars::JsonSchema;
use std::collections::BTreeMap;

use serde::Deserialize;

use crate::catalogue::{Automation, Catalogue, Entry, Found, Rules};
use crate::encounter::{Objection, Resolution};
use crate::ids::{Key, Named};
use crate::state::Character;
use crate::text::{listed, signed, titled};

#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Trait {
    pub grants: Grants,
    /// The Rust that runs it, if it is odd.
    pub knack: Option<Knack>,
    /// The abilities that come with it.
    pub has: Vec<Key>,
    /// Added to what each new dot costs.
    pub multipliers: BTreeMap<Key, i32>,
    /// Its choice is one skill from each of these lists, joined by `+`. Each then costs 1 less, or for a perk has its bonus.
    pub choose: Vec<Vec<Key>>,
    pub gear: Vec<Key>,
    /// 0 is tiny, and 2 medium.
    pub size: Option<i32>,
    /// Only its kinds can be played.
    pub is_abstract: bool,
    /// In experience, times the new rank if it has `ranks`.
    pub cost: i32,
    pub ranks: Option<i32>,
    /// The least rank of each ability, skill or perk.
    pub needs: BTreeMap<Key, i32>,
    pub is_altermagick: bool,
    /// Of a condition: its amounts add up; healing or first aid ends it; it ends with the fight; only its bearer is told of it.
    pub stacks: bool,
    pub is_wound: bool,
    pub is_passing: bool,
    pub is_secret: bool,
    pub ruled: Option<String>,
}

#[derive(Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Grants {
    /// These, the speed and the initiative count once for each rank.
    pub rolls: Vec<Bonus>,
    pub speed: i32,
    pub initiative: i32,
    pub health: i32,
    /// Dice to resist damage.
    pub resistance: i32,
    /// Levels off damage of an element, and the elements that are halved.
    pub wards: BTreeMap<Key, i32>,
    pub halves: Vec<Key>,
    /// Conditions and elements.
    pub immune: Vec<Key>,
    /// The feet that it sees in the dark, senses the invisible, and lights.
    pub dark_sight: i32,
    pub senses: i32,
    pub light: i32,
    /// What it strikes with, in place of fists.
    pub claws: Option<Key>,
    pub forbids: Vec<Forbid>,
}

#[derive(Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Bonus {
    /// Any of these tags, or with none every roll. `chosen` is the skill that was picked with it.
    pub on: Vec<Key>,
    /// And this one too.
    pub and: Option<Key>,
    pub dice: i32,
    pub difficulty: i32,
    pub successes: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Forbid {
    Everything,
    Moving,
    Attacking,
    Casting,
    Seeing,
    Evading,
    /// Checks of Agility, Intelligence or the social abilities.
    Finesse,
    Armour,
    NaturalHealing,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Knack {
    // Perks.
    Ambidextrous,
    AuraOfProtection,
    AuraOfCourage,
    Inspiration,
    BlindFight,
    Brewing,
    Cleave,
    CombatCaster,
    DangerSense,
    Deflection,
    DieHard,
    TurnUndead,
    DivineSense,
    Smite,
    Dodge,
    Evasive,
    GreatCleave,
    JackOfAllTrades,
    FastMovement,
    FeralPerception,
    Flurry,
    KiStrike,
    Lucky,
    NaturesAwareness,
    PointBlank,
    QuickDraw,
    Rage,
    SneakAttack,
    StunningFist,
    Unarmoured,
    Unrelenting,
    WildShape,
    Surefooted,
    AlterMagick,
    // Races.
    Versatile,
    Steady,
    HalflingLuck,
    Nimble,
    Relentless,
    Savage,
    Charge,
    Expertise,
    Rebuke,
    Darkness,
    Flight,
    Vanish,
    Escape,
    Shell,
    Feline,
    // Conditions and kinds of creature, which other rules look for.
    Unseen,
    Marker,
}

impl Rules for Trait {
    fn automation(&self) -> Automation {
        let lists = self.has.len() + self.multipliers.len() + self.gear.len();
        Automation::of(lists > 0 || self.knack.is_some() || self.grants != Grants::default())
    }

    fn facts(&self) -> String {
        let cost = (self.cost > 0)
            .then(|| format!("{} experience{}", self.cost, if self.ranks.is_some() { " × the new rank" } else { "" }));
        let multipliers = self.multipliers.iter().map(|(id, by)| format!("{} {}", titled(id), signed(*by)));
        let needs: Vec<_> = self.needs.iter().map(|(id, rank)| format!("{} {rank}", titled(id))).collect();
        listed(
            cost.into_iter()
                .chain(multipliers)
                .chain((!needs.is_empty()).then(|| format!("needs {}", needs.join(", ")))),
        )
    }

    fn variants(&self) -> Vec<Named> {
        let extend = |all: Vec<Named>, list: &Vec<Key>| {
            let join = |before: &Named, id: &Key| match before.id.is_empty() {
                true => Named::new(id, titled(id)),
                false => Named::new(&format!("{}+{id}", before.id), format!("{} and {}", before.label, titled(id))),
            };
            all.iter().flat_map(|before| list.iter().map(move |id| join(before, id))).collect()
        };
        if self.choose.is_empty() { Vec::new() } else { self.choose.iter().fold(vec![Named::new("", "")], extend) }
    }

    fn ruled(&self) -> Option<String> {
        self.ruled.clone()
    }
}

#[derive(Clone)]
pub struct Held<'a> {
    pub entry: &'a Entry,
    pub rules: &'a Trait,
    pub rank: i32,
    pub choice: Option<Key>,
}

/// All that a character is, and all that is on them.
pub struct Traits<'a>(pub Vec<Held<'a>>);

impl<'a> Traits<'a> {
    pub fn of(catalogue: &'a Catalogue, character: &Character) -> Self {
        let find = |id: &str, rank, choice: Option<&Key>| {
            catalogue.get::<Trait>(id).map(|Found { entry, rules }| Held {
                entry,
                rules,
                rank,
                choice: choice.cloned(),
            })
        };
        let mut all = Vec::with_capacity(16);
        let features = character.features.iter();
        all.extend(features.filter_map(|feature| find(&feature.entry, feature.amount, feature.choice.as_ref())));
        let mut next = 0;
        while let Some(rules) = all.get(next).map(|held| held.rules) {
            for id in &rules.has {
                if !all.iter().any(|held| held.entry.id == *id) {
                    all.extend(find(id, 1, None));
                }
            }
            next += 1;
        }
        for effect in &character.effects {
            let stacked =
                |held: Held<'a>| Held { rank: if held.rules.stacks { effect.amount.max(1) } else { 1 }, ..held };
            all.extend(find(&effect.entry, 1, None).map(stacked));
        }
        Self(all)
    }

    pub fn rank_of(&self, id: &str) -> i32 {
        self.0.iter().find(|held| held.entry.id == id).map_or(0, |held| held.rank)
    }

    pub fn rank(&self, knack: Knack) -> i32 {
        self.0.iter().find(|held| held.rules.knack == Some(knack)).map_or(0, |held| held.rank)
    }

    pub fn has(&self, knack: Knack) -> bool {
        self.rank(knack) > 0
    }

    pub fn grants(&self) -> impl Iterator<Item = &'a Grants> + '_ {
        self.0.iter().map(|held| &held.rules.grants)
    }

    pub fn sum(&self, number: fn(&Grants) -> i32) -> i32 {
        self.0.iter().map(|held| number(&held.rules.grants) * held.rank).sum()
    }

    pub fn is_immune(&self, to: &str) -> bool {
        self.grants().any(|grants| grants.immune.iter().any(|id| id == to))
    }

    pub fn size(&self) -> i32 {
        self.0.iter().rev().find_map(|held| held.rules.size).unwrap_or(2)
    }

    pub fn forbidder(&self, what: Forbid) -> Option<&'a str> {
        let is_total =
            |forbid: &Forbid| *forbid == Forbid::Everything && !matches!(what, Forbid::Armour | Forbid::NaturalHealing);
        let bars = |held: &&Held| held.rules.grants.forbids.iter().any(|forbid| *forbid == what || is_total(forbid));
        self.0.iter().find(bars).map(|held| &*held.entry.name)
    }

    pub fn forbids(&self, what: Forbid) -> bool {
        self.forbidder(what).is_some()
    }

    /// Objects, if something keeps them from it.
    pub fn check(&self, cx: &mut Resolution, character: &Character, what: Forbid) {
        if let Some(cause) =
            self.forbidder(what).filter(|_| what == Forbid::Everything || !self.forbids(Forbid::Everything))
        {
            cx.object(Objection::Because(character.name(), cause));
        }
    }
}
