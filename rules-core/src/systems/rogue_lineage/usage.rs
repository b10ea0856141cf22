//! One way of using an entry: when it applies, what it costs, whom it reaches and what it does.

use schemars::JsonSchema;
use std::collections::BTreeMap;
use std::ops::Deref;

use serde::Deserialize;

use super::aim::{Aiming, Whom};
use super::bid::Stake;
use super::condition::MANA;
use super::damage::Doses;
use super::deed::Deed;
use super::grants::Forbid;
use super::kit::{Held, Kit};
use super::knack::WITNESSED;
use super::moment::Moment;
use super::movement::{LEAPT_FAR, LEAPT_UP, MOVED};
use super::scores::{ALIGNMENT, TOXICITY};
use super::tempo::Tempo;
use super::{fall, gear, scores, step, summon};
use crate::encounter::{Area, Resolution, Topic};
use crate::geometry::Feet;
use crate::ids::Key;
use crate::state::{Brightness, Character, Token};

#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Use {
    /// These two tell it from the entry's other uses.
    pub id: Option<Key>,
    pub label: Option<String>,
    /// With none, it is an offer.
    pub when: Vec<Moment>,
    /// Weapons: by id, by the score that they hit with, or `stabbing`.
    pub with: Vec<Key>,
    /// What the moment is about: a kind of damage, a condition, a card, or `curse`.
    pub against: Vec<Key>,
    pub only: Vec<Test>,
    /// The least that the moment's own bid must have been.
    pub least_bid: i32,

    /// It can be done outside their turn.
    pub anytime: bool,
    /// Any one of these.
    pub takes: Vec<Tempo>,
    pub also_takes: Option<Tempo>,
    /// Points or items. `weapon` stands for the points that the weapon hit with.
    pub pays: BTreeMap<Key, i32>,
    pub bid: Option<Stake>,
    pub limit: Option<Limit>,
    /// It costs nothing, but not everyone would want it.
    pub asks: bool,

    pub aim: Aiming,
    pub range: Feet,
    pub area: Option<Area>,
    pub whom: Whom,
    /// The most that it can be used on.
    pub most: Option<usize>,
    /// Those under this effect are left alone.
    pub spares: Option<Key>,
    /// The points that each target bids against its `bid`.
    pub opposed: Option<Key>,
    /// Its `bid` is an attack, which each target can dodge.
    pub attacks: bool,
    /// It is one attack on them all, with the weapon that it needs or with this one.
    pub strikes: bool,
    pub manoeuvre: Option<Key>,
    /// It casts this spell, with no Tome and no difficulty.
    pub casts: Option<Key>,

    /// These change the attack, the hurt or the spell of its moment.
    pub reach: Feet,
    pub sure: bool,
    pub pierces: bool,
    pub extra: Doses,
    pub ignores_armour: bool,
    /// With its bid. It leaves `leaves` at least.
    pub reduces: i32,
    pub leaves: i32,
    pub negates: bool,
    pub reflects: bool,

    /// For its user; for each target; and for its user if it is opposed and loses.
    pub gains: Vec<Deed>,
    pub does: Vec<Deed>,
    pub fails: Vec<Deed>,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Limit {
    Turn,
    Round,
    /// So many times, of which a long rest gives one back.
    Rest(i32),
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Test {
    Alignment(i32, i32),
    Under(Key),
    NotUnder(Key),
    Holds(Key),
    OwnTurn,
    /// Not in a fight.
    AtLeisure,
    Unmoved,
    /// So much more Toxicity would not kill them.
    Tolerates(i32),
    /// There is a free place next to them.
    Room,
    /// At least so many feet up.
    Airborne(i32),
    /// This turn, at least so many feet up, forward, and in all.
    Leapt(i32, i32, i32),
    InDarkness,
    Armoured(bool),
    CanCast,
    CanCharge,
    /// They have a living shrieker from a card.
    Shrieker,
    /// They have seen a card used, this round or last.
    Witness,
}

/// A use, with the entry that it belongs to.
#[derive(Clone, Copy)]
pub struct Power<'a> {
    pub held: Held<'a>,
    pub usage: &'a Use,
}

impl Deref for Power<'_> {
    type Target = Use;

    fn deref(&self) -> &Use {
        self.usage
    }
}

impl<'a> Power<'a> {
    pub fn key(self) -> Key {
        self.usage
            .id
            .as_ref()
            .map_or_else(|| self.held.entry.id.clone(), |id| Key::from(&format!("{}:{id}", self.held.entry.id)))
    }

    pub fn name(self) -> &'a str {
        self.usage.label.as_ref().unwrap_or(&self.held.entry.name)
    }

    pub fn topic(self) -> Topic<'a> {
        Topic {
            id: &self.held.entry.id,
            label: &self.held.entry.name,
            is_bid: self.bid.is_some() && self.opposed.is_none(),
        }
    }
}

impl Use {
    /// It happens by itself at its moment.
    pub fn is_automatic(&self) -> bool {
        let is_free = self.takes.is_empty() && self.pays.is_empty() && self.bid.is_none();
        !self.when.is_empty() && is_free && !self.asks
    }

    /// What it costs, in words.
    pub fn price(&self, takes: &[Tempo]) -> String {
        let takes: Vec<_> = takes.iter().map(|tempo| tempo.name()).collect();
        let tempo = [takes.join(" or ")].into_iter().chain(self.also_takes.map(|tempo| tempo.name().into()));
        let points = self.pays.iter().map(|(pool, points)| format!("{points} {}", scores::label(pool)));
        let bid = self.bid.iter().map(Stake::describe);
        let parts: Vec<_> = tempo.chain(points).chain(bid).filter(|part| !part.is_empty()).collect();
        parts.join(", ")
    }

    pub fn facts(&self) -> String {
        let moments: Vec<_> = self.when.iter().map(|moment| moment.words()).collect();
        match self.price(&self.takes) {
            price if price.is_empty() || moments.is_empty() => price,
            price => format!("{}: {price}", moments.join(" or ")),
        }
    }
}

impl Test {
    /// What is missing, if it fails.
    pub fn fails(&self, cx: &Resolution, kit: &Kit, who: &Character) -> Option<String> {
        let unless = |holds: bool, words: &dyn Fn() -> String| (!holds).then(|| format!("{} {}.", who.name(), words()));
        let (name, [up, far]) = (|id| cx.catalogue.name(id), [LEAPT_UP, LEAPT_FAR].map(|pool| who.pool(pool)));
        match self {
            Self::Alignment(least, most) => {
                unless((*least..=*most).contains(&who.number(ALIGNMENT)), &|| "has the wrong alignment".into())
            }
            Self::Under(id) => unless(who.has(id), &|| format!("needs {} first", name(id))),
            Self::NotUnder(id) => unless(!who.has(id), &|| format!("already has {}", name(id))),
            Self::Holds(id) => unless(kit.holds(id), &|| format!("needs {}", name(id))),
            Self::OwnTurn => {
                unless(who.encounter.is_none() || cx.state().has_turn(who), &|| "must wait for their turn".into())
            }
            Self::AtLeisure => unless(who.encounter.is_none(), &|| "has no time for that in a fight".into()),
            Self::Room => unless(step::has_room(cx, who), &|| "has no room beside them".into()),
            Self::Unmoved => unless(who.pool(MOVED) == 0, &|| "has already moved this turn".into()),
            Self::Tolerates(more) => {
                let is_safe = who.pool(TOXICITY) + more < scores::most_toxicity(&Kit::of(cx.catalogue, who));
                unless(is_safe, &|| format!("would die of {more} more Toxicity"))
            }
            Self::Airborne(feet) => {
                unless(fall::height(who) >= *feet, &|| format!("must be {feet} ft or more in the air"))
            }
            Self::Leapt(least_up, least_far, in_all) => {
                unless(up >= *least_up && far >= *least_far && up + far >= *in_all, &|| match (least_up, least_far) {
                    (0, 0) => format!("must first jump {in_all} ft"),
                    _ => format!("must first jump {least_up} ft up and {least_far} ft forward"),
                })
            }
            Self::InDarkness => {
                let is_dark = |token: Token| cx.stage(who).brightness(token.at) == Brightness::Dark;
                unless(cx.token(who).is_ok_and(is_dark), &|| "is not standing in darkness".into())
            }
            Self::Armoured(worn) => {
                unless(gear::worn(cx.catalogue, who).is_some() == *worn, &|| "has the wrong armour".into())
            }
            Self::CanCast => unless(!kit.forbids(Forbid::Casting), &|| "can't cast spells".into()),
            Self::CanCharge => {
                unless(!kit.forbids(Forbid::Charging) && !who.has(MANA), &|| "can't charge any more mana now".into())
            }
            Self::Shrieker => {
                unless(summon::bound(cx, who.id).next().is_some(), &|| "has no shrieker from a card".into())
            }
            Self::Witness => unless(who.has(WITNESSED), &|| "has seen no card used this round or last".into()),
        }
    }
}
