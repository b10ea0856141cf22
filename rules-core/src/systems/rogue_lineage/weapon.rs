//! Weapons, and what they make of a bid.

use schemars::JsonSchema;
use serde::Deserialize;

use super::ability::Ability;
use super::bid::Stake;
use super::damage::Kind;
use super::kit::Kit;
use crate::catalogue::{Catalogue, Entry, Found};
use crate::ids::Key;
use crate::state::{Character, Item};
use crate::text::{listed, signed};

pub const TOME: &str = "tome";
pub const UNARMED: &str = "unarmed-strikes";
/// The effect of having thrown the weapon that is its part.
pub const THROWN: &str = "thrown";

#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Weapon {
    pub hands: i32,
    pub is_stabbing: bool,
    /// With none, it can't attack.
    pub hit: Option<Arithmetic>,
    pub damage: Arithmetic,
    /// Unless it is the kind of the score that it hits with.
    pub kind: Option<Kind>,
    /// Without this card it deals 1 damage at most.
    pub mastered_by: Option<Key>,
}

#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Arithmetic {
    pub from: Vec<Key>,
    cap: Option<i32>,
    /// With a card that stops the halving.
    trained_cap: Option<i32>,
    halved: bool,
    rounds_up: bool,
    plus: i32,
    floor: i32,
}

/// A weapon in use.
#[derive(Clone, Copy)]
pub struct Armed<'a> {
    pub entry: &'a Entry,
    pub weapon: &'a Weapon,
    pub hit: &'a Arithmetic,
    /// The score that it hit with, once that is known.
    pub skill: Option<&'a str>,
}

impl Weapon {
    pub fn facts(&self) -> String {
        let bids = self.hit.iter().map(|hit| format!("Hit: {} · Damage: {}", hit.describe(), self.damage.describe()));
        listed(bids.chain((self.hands == 2).then(|| "two hands".into())))
    }
}

impl Arithmetic {
    pub fn stake(&self) -> Stake {
        Stake { from: self.from.clone(), min: None, max: self.cap }
    }

    pub fn worth(&self, points: i32) -> i32 {
        let points_left = if self.halved { (points + i32::from(self.rounds_up)) / 2 } else { points };
        if points == 0 { 0 } else { (points_left + self.plus).max(self.floor) }
    }

    /// ", halved, −2, at least 1"
    pub fn steps(&self) -> String {
        let steps = [
            self.halved.then(|| ", halved".into()),
            (self.plus != 0).then(|| format!(", {}", signed(self.plus))),
            (self.floor > 0).then(|| format!(", at least {}", self.floor)),
        ];
        steps.into_iter().flatten().collect()
    }

    pub fn describe(&self) -> String {
        self.stake().describe() + &self.steps()
    }
}

impl<'a> Armed<'a> {
    pub fn find(catalogue: &'a Catalogue, id: &str) -> Option<Self> {
        let Found { entry, rules } = catalogue.get::<Ability>(id)?;
        let weapon = rules.weapon.as_ref()?;
        Some(Self { entry, weapon, hit: weapon.hit.as_ref()?, skill: None })
    }

    pub fn is_any(self, tags: &[Key]) -> bool {
        let hits_with = |tag: &Key| self.skill.map_or(self.hit.from.contains(tag), |skill| tag == skill);
        tags.iter().any(|tag| *tag == self.entry.id || (tag == "stabbing" && self.weapon.is_stabbing) || hits_with(tag))
    }

    pub fn skill(self) -> &'a str {
        self.skill.unwrap_or(&self.hit.from[0])
    }

    pub fn kind(self) -> Kind {
        self.weapon.kind.unwrap_or(match self.skill() {
            "swords" => Kind::Sword,
            "spears" => Kind::Spear,
            "daggers" => Kind::Dagger,
            _ => Kind::Fist,
        })
    }

    /// As this wielder's cards make it.
    pub fn damage(self, kit: &Kit) -> Arithmetic {
        let damage = self.weapon.damage.clone();
        match kit.lists(|grants| &grants.unhalves, &self.entry.id) {
            true => Arithmetic { halved: false, cap: damage.trained_cap.or(damage.cap), ..damage },
            false => damage,
        }
    }
}

/// What is in hand and can attack, and then unarmed strikes.
pub fn wielded<'a>(catalogue: &'a Catalogue, character: &Character) -> impl Iterator<Item = Armed<'a>> {
    let is_here = |item: &&Item| {
        !character.effects.iter().any(|effect| effect.entry == THROWN && effect.part.as_ref() == Some(&item.entry))
    };
    let held = character.equipped().filter(is_here).map(|item| &*item.entry).filter(|id| *id != UNARMED);
    held.chain([UNARMED]).filter_map(|id| Armed::find(catalogue, id))
}
