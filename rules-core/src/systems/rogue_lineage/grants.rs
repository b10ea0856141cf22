//! What an entry does all the time, with nothing to decide.

use schemars::JsonSchema;
use std::collections::BTreeMap;

use serde::Deserialize;

use super::damage::Kind;
use crate::ids::Key;

#[derive(Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Grants {
    /// These four are feet.
    pub speed: i32,
    pub climb: i32,
    pub dash: i32,
    pub sprint: i32,
    pub armour_class: i32,
    pub dodge_class: i32,
    /// Dodge Class below half of the most hit points.
    pub desperate_dodge: i32,
    pub health: i32,
    pub toxicity: i32,
    /// Off every spell's difficulty.
    pub eases: i32,
    pub snap_spells: i32,
    /// On a bid to hit with a sword, spear or dagger, for a point of Agility when the blow lands.
    pub keen: i32,
    /// On a bid for sleight of hand.
    pub sleight: i32,
    /// The feet that it lights, and those within which it senses everyone.
    pub light: i32,
    pub senses: i32,
    /// More damage of a kind, when that kind is dealt.
    pub adds: BTreeMap<Kind, i32>,
    pub adds_to_spells: BTreeMap<Kind, i32>,
    /// More damage, whatever is dealt.
    pub adds_always: BTreeMap<Kind, i32>,
    /// More damage from the first hurt of each round.
    pub frail: BTreeMap<Kind, i32>,
    /// Fire damage to whoever it sets on fire.
    pub ignites: i32,
    pub halves: Vec<Kind>,
    /// Kinds of damage, conditions, spells, or `curse` for every curse spell.
    pub immune: Vec<Key>,
    /// Weapons whose damage is no longer halved.
    pub unhalves: Vec<Key>,
    /// Cards that no longer take a Secondary Action, and those that cost a point less.
    pub frees: Vec<Key>,
    pub discounts: Vec<Key>,
    /// Items that a Secondary Action will do for.
    pub quickens: Vec<Key>,
    /// Cards whose numbers count twice while they are active.
    pub doubles: Vec<Key>,
    pub forbids: Vec<Forbid>,
    pub quirks: Vec<Quirk>,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Forbid {
    Everything,
    Actions,
    SecondaryActions,
    Reactions,
    Moving,
    /// Dashing and sprinting.
    Hurrying,
    Climbing,
    Jumping,
    Carrying,
    Attacking,
    Casting,
    Charging,
    Seeing,
    OtherArmour,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Quirk {
    /// Can hurry with more than their Strength in pounds.
    Porter,
    /// Armour slows them 5 ft less, and not at all when they hurry.
    Plated,
    /// No chance attacks on them once they have hurried, or for the second while their mana is charged.
    SlipsHurrying,
    SlipsCharged,
    /// Climbs 5 ft without mana.
    Scrambles,
    WalksOnAir,
    Unseen,
    /// A bid to hide isn't halved.
    Stealthy,
    Silverguard,
    /// Its immunities can be pierced.
    Shield,
    /// Flings away enemies who are next to them.
    Repels,
    /// Heals when a shrieker from one of their cards does damage.
    Leeches,
    /// Spending a rune breaks a leg, without the Wraith Knights' oath.
    RunesMaim,
    Emulates,
    /// Only its source and the GM are told of it.
    Secret,
}
