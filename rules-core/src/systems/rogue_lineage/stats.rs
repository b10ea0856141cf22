//! Numbers that follow from scores, gear and cards: speed, Armour Class, Dodge Class and load.

use super::ability::Ability;
use super::gear;
use super::grants::{Forbid, Grants, Quirk};
use super::health::HEALTH;
use super::kit::Kit;
use super::scores::STRENGTH;
use crate::catalogue::Catalogue;
use crate::effects::Modifiers;
use crate::state::{Character, Item};

pub const CARRYING: &str = "carrying";
/// Past their Strength by this many pounds, no one can move.
const OVERLOAD: i32 = 20;
const STEP: i32 = 5;

/// A base, and all that changes it.
pub struct Figure {
    pub base: i32,
    pub modifiers: Modifiers,
}

impl Figure {
    fn new(kit: &Kit, base: i32, number: fn(&Grants) -> i32) -> Self {
        let mut figure = Self { base, modifiers: Modifiers::default() };
        kit.parts(number).for_each(|(entry, amount)| figure.add(&entry.name, amount));
        figure
    }

    fn add(&mut self, name: &str, amount: i32) {
        self.modifiers.add("", name, amount, "");
    }

    pub fn total(&self) -> i32 {
        (self.base + self.modifiers.total("")).max(0)
    }

    pub fn working(&self) -> String {
        format!("{}{}", self.base, self.modifiers.working(""))
    }
}

pub fn most_health(kit: &Kit, character: &Character) -> i32 {
    character.number(HEALTH) + kit.sum(|grants| grants.health)
}

pub fn armour_class(catalogue: &Catalogue, kit: &Kit, character: &Character) -> Figure {
    let mut figure = Figure::new(kit, character.number("armour-class"), |grants| grants.armour_class);
    if let Some(worn) = gear::worn(catalogue, character).filter(|worn| worn.left > 0) {
        figure.add(&worn.entry.name, worn.armour.class);
    }
    figure
}

pub fn dodge_class(kit: &Kit, character: &Character) -> Figure {
    let mut figure = Figure::new(kit, character.number("dodge-class"), |grants| grants.dodge_class);
    if character.pool(HEALTH) < most_health(kit, character) / 2 {
        kit.parts(|grants| grants.desperate_dodge).for_each(|(entry, amount)| figure.add(&entry.name, amount));
    }
    figure
}

/// In pounds. Someone who is carried counts as half the carrier's Strength.
pub fn load(catalogue: &Catalogue, character: &Character) -> i32 {
    let weight = |item: &Item| catalogue.get::<Ability>(&item.entry).map_or(0, |found| found.weight * item.quantity);
    character.items.iter().map(weight).sum::<i32>()
        + i32::from(character.has(CARRYING)) * (character.number(STRENGTH) / 2)
}

pub fn is_too_laden_to_hurry(catalogue: &Catalogue, kit: &Kit, character: &Character) -> bool {
    load(catalogue, character) > character.number(STRENGTH) + if kit.has(Quirk::Porter) { OVERLOAD } else { 0 }
}

pub fn speed(catalogue: &Catalogue, kit: &Kit, character: &Character, is_hurrying: bool) -> Figure {
    let mut figure = Figure::new(kit, character.number("speed"), |grants| grants.speed);
    if let Some(worn) = gear::worn(catalogue, character) {
        let relief = if !kit.has(Quirk::Plated) {
            0
        } else if is_hurrying {
            i32::MAX
        } else {
            STEP
        };
        figure.add("for armour", -(worn.armour.bulk as i32 * STEP - relief).max(0));
    }
    let is_overloaded = load(catalogue, character) > character.number(STRENGTH) + OVERLOAD;
    if let Some(cause) = kit.forbidder(Forbid::Moving).or(is_overloaded.then_some("for the load")) {
        figure.add(cause, -figure.total());
    }
    figure
}

/// Half, rounded up to a multiple of 5 ft.
pub fn swimming(speed: i32) -> i32 {
    (speed + 2 * STEP - 1) / (2 * STEP) * STEP
}

pub fn climbing(kit: &Kit, speed: i32, is_charged: bool) -> i32 {
    match swimming(speed) + kit.sum(|grants| grants.climb) {
        _ if speed == 0 || kit.forbids(Forbid::Climbing) => 0,
        climb if is_charged => climb,
        climb if kit.has(Quirk::Scrambles) => climb.min(STEP),
        _ => 0,
    }
}
