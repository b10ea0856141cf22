//! A way of attacking with a weapon: whether it is ready, how far it goes, and what it rolls.

use super::arc::Side;
use super::condition::KNOCKED_DOWN;
use super::defence::{Delivery, Threat};
use super::dt::Dt;
use super::grants::{self, Infusion};
use super::mount::{self, RIDING};
use super::objection::Barred;
use super::skill::Attribute;
use super::tactic::IN_COVER;
use super::vehicle::RAM;
use super::weapon::{Adjusted, Circumstance, Weapon};
use super::wound::{DAMAGE, LOCATION};
use super::{armour, body, gear};
use crate::catalogue::{Catalogue, Entry, Found};
use crate::encounter::Resolution;
use crate::geometry::Feet;
use crate::state::Character;

pub const BASH: &str = "shield-bash";
const UNWIELDY_THROW: i32 = -2;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Style {
    Melee,
    Charge,
    Throw,
    Shoot,
    QuickShot,
}

#[derive(Clone, Copy, Debug)]
pub struct Strike<'a> {
    pub weapon: Found<'a, Weapon>,
    pub style: Style,
}

impl Style {
    pub const ALL: [Self; 5] = [Self::Melee, Self::Charge, Self::Throw, Self::Shoot, Self::QuickShot];

    pub fn is_close(self) -> bool {
        matches!(self, Self::Melee | Self::Charge)
    }

    /// Its name in an offer's id, and its verb in the log.
    pub fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Melee => ("attack", "attacks"),
            Self::Charge => ("charge", "charges"),
            Self::Throw => ("throw", "throws at"),
            Self::Shoot => ("shoot", "shoots"),
            Self::QuickShot => ("quick-shot", "snaps a shot at"),
        }
    }
}

impl<'a> Strike<'a> {
    /// Every attack with what is in hand, quick to draw, or part of the body.
    pub fn all(catalogue: &'a Catalogue, character: &Character) -> Vec<Self> {
        let carried = character.items.iter().filter(|item| item.quantity > 0).filter_map(|item| {
            catalogue
                .get::<Weapon>(&item.entry)
                .filter(|weapon| !weapon.is_natural() && (item.equipped || weapon.is_quick_to_draw()))
        });
        let bash = armour::shield(catalogue, character)
            .and_then(|_| catalogue.get(BASH))
            .map(|weapon| Self { weapon, style: Style::Melee });
        carried.chain(gear::natural_weapons(catalogue, character)).flat_map(Self::with).chain(bash).collect()
    }

    pub fn threat(self) -> Threat {
        let delivery = match self.style {
            _ if self.weapon.entry.id == RAM => Delivery::Ram,
            Style::Melee | Style::Charge if self.weapon.bare_hands => Delivery::Fist,
            Style::Melee | Style::Charge => Delivery::Blade,
            Style::Throw => Delivery::Thrown,
            Style::Shoot | Style::QuickShot => Delivery::Missile,
        };
        Threat { name: self.name(), delivery }
    }

    /// Every way of using a weapon.
    pub fn with(weapon: Found<'a, Weapon>) -> impl Iterator<Item = Self> {
        let styles: &[Style] = match &weapon.missile {
            Some(missile) if missile.quick_load.is_some() => &[Style::Shoot, Style::QuickShot],
            Some(_) => &[Style::Shoot],
            None if weapon.is_natural() => &[Style::Melee, Style::Charge],
            None => &[Style::Melee, Style::Charge, Style::Throw],
        };
        styles.iter().map(move |&style| Self { weapon, style })
    }

    pub fn name(self) -> String {
        self.weapon.entry.name.to_lowercase()
    }

    pub fn range(self, attacker: &Character) -> Feet {
        match self.style {
            Style::Throw => Feet(10) * Attribute::Strength.of(attacker),
            _ => self.weapon.range_for(attacker),
        }
    }

    /// Whether it can be used at its full skill from this far.
    pub fn is_effective_at(self, attacker: &Character, distance: Feet) -> bool {
        distance <= self.range(attacker) && (self.style.is_close() || distance > Feet::HAND_TO_HAND)
    }

    /// Objects to whatever keeps the weapon from being used like this now.
    pub fn check(self, cx: &mut Resolution, attacker: &Character) {
        let weapon = self.weapon;
        let item = attacker.item(&weapon.entry.id);
        cx.require(Attribute::Strength.of(attacker) >= weapon.needs_strength, || {
            Barred::TooWeak(self.name(), weapon.needs_strength)
        });
        if weapon.is_natural() {
            return;
        }
        let is_small = gear::is_small_for(attacker, &weapon);
        cx.require(!(is_small && weapon.is_quick_to_draw()), || Barred::TooSmall(self.name()));
        if weapon.is_quick_to_draw() {
            cx.require(body::arms(cx.catalogue, attacker) > 0, || Barred::NoArm(attacker.name()));
        } else if !item.is_some_and(|item| item.equipped) {
            return cx.object(Barred::NotInHand(self.name()));
        }
        let can_grip = is_small
            || weapon.damage.one_handed.is_some()
            || (self.style == Style::Throw && weapon.damage.thrown.is_some());
        cx.require(can_grip || gear::free_hands(cx.catalogue, attacker) >= 2, || Barred::NeedsBothHands(self.name()));
        if let Some(missile) = &weapon.missile {
            let is_loaded = item.is_some_and(|item| item.tally >= missile.load_actions);
            match self.style {
                Style::QuickShot => cx.require(!is_loaded, || Barred::Loaded(self.name())),
                _ => cx.require(is_loaded, || Barred::NotLoaded(self.name())),
            }
            gear::check_ammunition(cx, attacker, missile);
        }
    }

    /// In both hands, if both are free and the weapon gains by it.
    pub fn base_damage(self, catalogue: &Catalogue, attacker: &Character) -> i32 {
        let grips = &self.weapon.damage;
        let thrown = grips.thrown.or(grips.one_handed).filter(|_| self.style == Style::Throw);
        let is_spare =
            || body::arms(catalogue, attacker) - i32::from(armour::shield(catalogue, attacker).is_some()) >= 2;
        let two_handed = grips.two_handed.filter(|_| is_spare() && !gear::is_paired(catalogue, attacker));
        thrown
            .or(grips.natural)
            .or(two_handed)
            .or(grips.one_handed)
            .or(grips.two_handed)
            .map_or(0, |damage| damage.by(attacker))
    }

    /// The attack roll, before anything is known of the target.
    pub fn roll(self, catalogue: &Catalogue, attacker: &Character, distance: Option<Feet>) -> Dt {
        let is_thrown = self.style == Style::Throw;
        let mut dt = gear::roll_with(catalogue, attacker, self.weapon, is_thrown, distance);
        dt.modify("weapon", self.name(), self.weapon.adjustment(Adjusted::Attack, &[]));
        if is_thrown && self.weapon.damage.thrown.is_none() {
            dt.modify("unwieldy", "not made for throwing", UNWIELDY_THROW);
        }
        if !self.style.is_close() && attacker.has(RIDING) {
            dt.modify("mounted", "mounted", -2);
        }
        let quick_load = self.weapon.missile.as_ref().and_then(|missile| missile.quick_load);
        dt.modifiers.add(
            "quick-load",
            "quick load",
            quick_load.filter(|_| self.style == Style::QuickShot).unwrap_or(0),
            DAMAGE,
        );
        dt
    }

    pub fn roll_at(
        self,
        cx: &Resolution,
        attacker: &Character,
        target: &Character,
        distance: Feet,
        (side, cover): (Side, i32),
    ) -> Dt {
        let catalogue = cx.catalogue;
        let mut dt = self.roll(catalogue, attacker, Some(distance));
        if !self.style.is_close() && distance > self.range(attacker) {
            dt.halve("long-range", "long range");
        }
        dt.modify("cover", "cover", -shelter(target, cover, self.style.is_close()));
        dt.modify("flank", format!("from the {}", side.name()), side.advantage());

        let charging = (self.style == Style::Charge).then_some(Circumstance::Charging);
        let now: Vec<_> =
            charging.into_iter().chain(target.has(KNOCKED_DOWN).then_some(Circumstance::TargetKnockedDown)).collect();
        dt.modifiers.add("weapon-damage", self.name(), self.weapon.adjustment(Adjusted::Damage, &now), DAMAGE);
        for (entry, infusion) in infusions(catalogue, attacker) {
            let is_proof =
                infusion.element.as_ref().is_some_and(|element| grants::is_immune(catalogue, target, element));
            dt.modifiers.add(&entry.id, &entry.name, if is_proof { 0 } else { infusion.damage }, DAMAGE);
        }
        if self.style.is_close() {
            let larger_by = mount::size(cx, target) - mount::size(cx, attacker);
            let penalty = if larger_by > 0 { (larger_by - self.weapon.reach).max(0) } else { larger_by };
            dt.modifiers.add("size", "size", penalty, LOCATION);
        }
        dt
    }
}

/// The disadvantage of attacking someone of whom `cover` hundredths are hidden. Taking cover adds a step, against shots.
pub fn shelter(target: &Character, cover: i32, is_close: bool) -> i32 {
    let steps = [25, 50, 90].iter().filter(|hidden| cover >= **hidden).count() as i32;
    (steps + i32::from(!is_close && target.has(IN_COVER))).min(3)
}

pub fn infusions<'a>(catalogue: &'a Catalogue, wielder: &Character) -> impl Iterator<Item = (&'a Entry, &'a Infusion)> {
    grants::of(catalogue, wielder).filter_map(|granted| Some((granted.entry, granted.grants.infusion.as_ref()?)))
}
