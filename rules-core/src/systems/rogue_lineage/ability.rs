//! The one shape of entry that a character can have: a card, a race, a spell, a condition or a piece of gear.

use schemars::JsonSchema;
use std::collections::BTreeMap;

use serde::Deserialize;

use super::condition::Lasts;
use super::fall::Footing;
use super::gear::Armour;
use super::grants::Grants;
use super::needs::Needs;
use super::spell::Spell;
use super::tempo::Tempo;
use super::usage::Use;
use super::weapon::Weapon;
use crate::catalogue::{Automation, Rules};
use crate::ids::{Key, Named};
use crate::text::listed;

#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Ability {
    pub grants: Grants,
    pub uses: Vec<Use>,
    /// What it does to someone on whom it has been activated.
    pub active: Option<Box<Ability>>,
    /// Of something active: what its bearer can end it with. With an empty list that is free.
    pub dismiss: Option<Vec<Tempo>>,
    /// Of something active: it ends after this many attacks have missed.
    pub misses: Option<i32>,
    /// Of something active: it ends when its bearer falls.
    pub needs_waking: bool,
    /// One of these is chosen with it, and each has a `title`.
    pub variants: BTreeMap<Key, Ability>,
    pub title: String,
    /// The cards, abilities and spells that come with it.
    pub has: Vec<Key>,
    /// The gear that comes with it.
    pub gives: Vec<Key>,
    /// What a race adds to a new character's scores.
    pub scores: BTreeMap<Key, i32>,
    /// A new character has it only if the GM agrees.
    pub is_rare: bool,

    pub class: String,
    pub needs: Needs,
    pub lapses: Option<Lapse>,
    /// Its oath is broken once alignment rises above this.
    pub keeps_oath_below: Option<i32>,
    pub stains: Option<Stain>,

    pub weight: i32,
    pub weapon: Option<Weapon>,
    pub armour: Option<Armour>,
    pub is_artefact: bool,
    /// It can't be dropped or given away, nor if it is armour taken off.
    pub is_bound: bool,
    /// The race, or the first card of the class, that its user needs.
    pub only_for: Option<Key>,
    pub least_alignment: Option<i32>,

    pub spell: Option<Spell>,
    pub is_insanity: bool,
    /// How long a condition lasts, if it ends by itself.
    pub lasts: Lasts,
    pub ground: Option<Footing>,
    pub ruled: Option<String>,
}

/// Cards that stop working when an oath is broken or alignment strays.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Lapse {
    pub classes: Vec<String>,
    /// The least and most alignment at which they work. With none, they never do.
    pub alignment: Option<(i32, i32)>,
    #[serde(default)]
    pub keeps_itself: bool,
}

/// Using it lowers an alignment of `from` or more, and one that falls below that lands on `to`.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Stain {
    pub from: i32,
    pub by: i32,
    pub to: i32,
}

impl Ability {
    pub fn is_equipment(&self) -> bool {
        self.weapon.is_some() || self.armour.is_some() || self.is_artefact
    }

    /// What someone under its effect has.
    pub fn while_on(&self) -> &Self {
        self.active.as_deref().unwrap_or(self)
    }
}

impl Rules for Ability {
    fn automation(&self) -> Automation {
        let lists = self.uses.len() + self.variants.len() + self.has.len() + self.gives.len();
        let parts = self.is_equipment() || self.lapses.is_some() || self.ground.is_some();
        Automation::of(lists > 0 || parts || self.grants != Grants::default())
    }

    fn facts(&self) -> String {
        let gear = [
            self.weapon.as_ref().map(Weapon::facts),
            self.armour.as_ref().map(Armour::facts),
            self.spell.as_ref().map(|spell| format!("Difficulty {}", spell.difficulty)),
            (self.weight > 0).then(|| format!("{} lb", self.weight)),
        ];
        let uses = self.uses.iter().map(Use::facts).filter(|_| !self.is_equipment());
        let mut facts: Vec<_> =
            [self.class.clone()].into_iter().chain(gear.into_iter().flatten()).chain(uses).collect();
        facts.dedup();
        listed(facts)
    }

    fn variants(&self) -> Vec<Named> {
        self.variants.iter().map(|(id, variant)| Named::new(id, &variant.title)).collect()
    }

    fn ruled(&self) -> Option<String> {
        self.ruled.clone()
    }
}
