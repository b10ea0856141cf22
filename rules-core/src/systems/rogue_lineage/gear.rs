//! Weapons and armour.

use serde::Deserialize;

use super::{ACTION, check_action};
use crate::catalogue::{Automation, Catalogue, Found, Rules};
use crate::encounter::{Act, Amount, Forecast, Resolution, Step};
use crate::geometry::Feet;
use crate::ids::Key;
use crate::state::Character;
use crate::text::titled;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Weapon {
    pub range: Feet,
    #[serde(default)]
    pub weight: i32,
    pub hands: i32,
    pub hit: Bid,
    pub damage: Bid,
}

/// Which points a weapon takes, and what it makes of them.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Bid {
    pub pool: Key,
    #[serde(default)]
    halved: bool,
    #[serde(default)]
    plus: i32,
    #[serde(default)]
    floor: i32,
    pub cap: Option<i32>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Armour {
    pub armour_class: i32,
    /// The durability lost each time that it reduces damage.
    pub wear: i32,
    pub durability: i32,
    pub weight: i32,
    pub bulk: Bulk,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Bulk {
    Light = 1,
    Medium,
    Heavy,
}

impl Rules for Weapon {
    fn automation(&self) -> Automation {
        Automation::Full
    }
}

impl Rules for Armour {
    fn automation(&self) -> Automation {
        Automation::Full
    }
}

impl Bid {
    pub fn amount(&self, bidder: &Character) -> Amount {
        let most = bidder.pool(&self.pool).min(self.cap.unwrap_or(i32::MAX));
        Amount::new(&format!("{} points", titled(&self.pool)), most.min(1)..=most, 1)
    }

    pub fn worth(&self, points: i32) -> i32 {
        if points == 0 { 0 } else { (points / if self.halved { 2 } else { 1 } + self.plus).max(self.floor) }
    }

    /// "Strength bid of up to 5, halved, −2, at least 1"
    pub fn describe(&self) -> String {
        let steps = [
            self.halved.then(|| "halved".into()),
            (self.plus != 0).then(|| crate::text::signed(self.plus)),
            (self.floor > 0).then(|| format!("at least {}", self.floor)),
        ];
        [format!("{} bid{}", titled(&self.pool), self.cap.map(|cap| format!(" of up to {cap}")).unwrap_or_default())]
            .into_iter()
            .chain(steps.into_iter().flatten())
            .collect::<Vec<_>>()
            .join(", ")
    }
}

impl Bulk {
    pub fn slowing(self) -> Feet {
        Feet(5) * self as i32
    }
}

/// What is in hand, and unarmed strikes.
pub fn weapons<'a>(catalogue: &'a Catalogue, character: &Character) -> impl Iterator<Item = Found<'a, Weapon>> {
    let held =
        character.equipped().filter_map(|item| catalogue.get::<Weapon>(&item.entry)).filter(|weapon| weapon.hands > 0);
    held.chain(catalogue.get("unarmed-strikes"))
}

/// The armour worn, with the durability that it has left.
pub fn armour<'a>(catalogue: &'a Catalogue, character: &Character) -> Option<(Found<'a, Armour>, i32)> {
    character
        .equipped()
        .find_map(|item| catalogue.get::<Armour>(&item.entry).map(|armour| (armour, armour.durability - item.tally)))
}

/// Switches weapon or armour. Drawing a weapon into empty hands is free.
pub fn equip(cx: &mut Resolution, character: &Character, act: &Act, entry: &str) -> Step<()> {
    let kind = |id: &str| cx.catalogue.entry(id).map(|entry| &entry.kind);
    let replaced: Vec<_> = character.equipped().filter(|item| kind(&item.entry) == kind(entry)).collect();
    let is_free = replaced.is_empty() && cx.catalogue.get::<Weapon>(entry).is_some();
    if !is_free {
        check_action(cx, character);
    }
    cx.proceed(act, || Forecast::saying(if is_free { "Free" } else { "The Action" }))?;

    cx.drain(character.id, ACTION, i32::from(!is_free));
    replaced.iter().for_each(|old| cx.edit_item(character.id, &old.entry, |item| item.equipped = false));
    cx.edit_item(character.id, entry, |item| item.equipped = true);
    cx.note(character.id, format!("{} equips the {}", character.name(), cx.catalogue.name(entry)));
    Ok(())
}
