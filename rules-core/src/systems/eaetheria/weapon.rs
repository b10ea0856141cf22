//! Weapons, and the skill that each is used with.

use schemars::JsonSchema;
use serde::Deserialize;

use super::gear;
use super::gear::{Gear, Slot, UNARMED};
use super::traits::Traits;
use crate::catalogue::{Catalogue, Entry, Found};
use crate::geometry::Feet;
use crate::ids::Key;
use crate::state::{Character, Item};

#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Weapon {
    pub kind: WeaponKind,
    pub hands: i32,
    /// Dice, and the levels that a critical hit adds.
    pub damage: i32,
    pub critical: i32,
    /// How far it strikes, and how far it is thrown or shot.
    pub reach: Feet,
    pub range: Feet,
    pub ammunition: Option<Key>,
    pub is_bashing: bool,
    /// Unless it follows from its hands.
    pub skill: Option<Key>,
    /// It has an off-hand attack of its own.
    pub is_double: bool,
    /// Its damage, critical and range under water.
    pub submerged: Option<(i32, i32, Feet)>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum WeaponKind {
    Axe,
    Bow,
    Chained,
    Crossbow,
    Blunt,
    Slashing,
    Piercing,
    Unarmed,
    /// It has no specials.
    #[default]
    Plain,
}

/// A weapon as someone holds it.
#[derive(Clone)]
pub struct Wielded<'a> {
    pub entry: &'a Entry,
    pub weapon: &'a Weapon,
    pub item: Item,
    /// Another one-handed weapon is in their other hand, or a shield is.
    is_paired: bool,
    is_shielded: bool,
    is_submerged: bool,
}

impl Weapon {
    pub fn facts(&self) -> String {
        let lengths: Vec<_> = [self.reach, self.range].iter().filter(|feet| feet.0 > 0).map(Feet::to_string).collect();
        let kind = if self.is_bashing { ", bashing" } else { "" };
        format!(
            "{:?}{kind} · damage +{} · critical {} · {}",
            self.kind,
            self.damage,
            self.critical,
            lengths.join(" or ")
        )
    }
}

impl<'a> Wielded<'a> {
    fn submerged(&self) -> Option<(i32, i32, Feet)> {
        self.weapon.submerged.filter(|_| self.is_submerged)
    }

    pub fn damage(&self) -> i32 {
        self.submerged().map_or(self.weapon.damage, |(damage, ..)| damage)
    }

    pub fn critical(&self) -> i32 {
        self.submerged().map_or(self.weapon.critical, |(_, critical, _)| critical)
    }

    pub fn farthest(&self) -> Feet {
        self.submerged().map_or(self.weapon.range, |(.., range)| range).max(self.weapon.reach)
    }

    pub fn is_ranged(&self, distance: Feet) -> bool {
        distance > self.weapon.reach && self.farthest() > self.weapon.reach
    }

    pub fn is_thrown(&self, distance: Feet) -> bool {
        self.is_ranged(distance) && self.weapon.ammunition.is_none()
    }

    pub fn has_off_hand(&self) -> bool {
        self.is_paired || self.weapon.is_double
    }

    pub fn skill(&self, distance: Feet) -> &'a str {
        match &self.weapon.skill {
            _ if self.weapon.ammunition.is_some() => "archery",
            _ if self.is_thrown(distance) => "thrown-weapon-fighting",
            Some(skill) => skill,
            None if self.has_off_hand() => "two-weapon-fighting",
            None if self.weapon.hands == 2 && !self.is_shielded => "great-weapon-fighting",
            None => "one-handed-weapon",
        }
    }

    pub fn is_unarmed(&self) -> bool {
        self.weapon.skill.as_deref() == Some("martial-arts")
    }
}

/// What is in their hands, and then their fists or claws.
pub fn wielded<'a>(catalogue: &'a Catalogue, traits: &Traits, character: &Character) -> Vec<Wielded<'a>> {
    let is_shielded = gear::worn(catalogue, character).any(|(_, armour, _)| armour.slot == Slot::Shield);
    let held: Vec<_> = gear::equipped(catalogue, character)
        .filter(|(gear, item)| gear.weapon.is_some() && item.entry != UNARMED)
        .collect();
    let is_blade =
        |gear: &Found<Gear>| gear.weapon.as_ref().is_some_and(|weapon| weapon.hands == 1 && weapon.reach > Feet(0));
    let blades: i32 = held.iter().filter(|(gear, _)| is_blade(gear)).map(|(_, item)| item.quantity).sum();
    let hands_taken = is_shielded || gear::equipped(catalogue, character).any(|(gear, _)| gear.light > 0);
    let is_paired = blades > 1 && !hands_taken && (held.len() > 1 || character.number("two-weapon-fighting") > 0);
    let bare = traits.grants().find_map(|grants| grants.claws.as_deref()).unwrap_or(UNARMED);
    let bare =
        catalogue.get::<Gear>(bare).filter(|gear| character.item(&gear.entry.id).is_none_or(|item| !item.equipped));
    let all =
        held.iter().map(|(gear, item)| (*gear, Item::clone(item))).chain(bare.map(|gear| (gear, Item::default())));
    let wield = |(gear, item): (Found<'a, Gear>, Item)| {
        let (is_paired, is_submerged) = (is_paired && is_blade(&gear), character.has("underwater"));
        Some(Wielded {
            entry: gear.entry,
            weapon: gear.rules.weapon.as_ref()?,
            item,
            is_paired,
            is_shielded,
            is_submerged,
        })
    };
    all.filter_map(wield).collect()
}
