//! What a character's fields come to, with the modifiers of their conditions and gear.

use std::ops::RangeInclusive;

use super::content::{self, Condition, Gear};
use super::design::{Design, Slot, SlotKind};
use crate::catalogue::Catalogue;
use crate::dice::{Dialect, Expression};
use crate::effects::Modifiers;
use crate::encounter::{Pool, PoolStyle};
use crate::refusal::Refusal;
use crate::state::Character;

pub const NUMBERS: RangeInclusive<i32> = -1_000_000..=1_000_000;
pub const ROLL: &str = "roll";
pub const DAMAGE: &str = "damage";
/// What a modifier can be on, beyond fields and buttons.
pub const SHIFTABLE: [&str; 4] = ["rolls", DAMAGE, "initiative", "speed"];
pub const TARGET: &str = "target-";
pub const MARGIN: &str = "margin";

pub struct Figures<'a> {
    pub design: &'a Design,
    catalogue: &'a Catalogue,
    pub character: &'a Character,
    /// For each field: its value, or a pool's size.
    values: Vec<i32>,
}

pub fn bounded(total: i64) -> i32 {
    total.clamp((*NUMBERS.start()).into(), (*NUMBERS.end()).into()) as i32
}

/// For a formula with no dice.
pub fn worked_out(formula: &str, sheet: &dyn Fn(&str) -> Option<i32>) -> Result<i32, Refusal> {
    let expression = Expression::parse(formula, &Dialect { roll20_habits: false, sheet })?;
    Ok(bounded(expression.roll(|_| Err(Refusal::invalid("That can't roll dice.")))?.1))
}

impl<'a> Figures<'a> {
    pub fn of(catalogue: &'a Catalogue, character: &'a Character) -> Self {
        Self::as_far_as(catalogue, character, &content::plan(catalogue).order)
    }

    /// A formula that can't be worked out, such as one that divides by a 0, comes to 0. The sheet says why.
    fn as_far_as(catalogue: &'a Catalogue, character: &'a Character, order: &[usize]) -> Self {
        let mut figures = Self { design: &content::plan(catalogue).design, catalogue, character, values: Vec::new() };
        let shifted = |figures: &Self, slot: &Slot, base: i32| base + figures.modifiers(&[&slot.id], ROLL).total(ROLL);
        figures.values =
            figures.design.fields.iter().map(|slot| shifted(&figures, slot, figures.written(slot))).collect();
        for &place in order {
            let slot = &figures.design.fields[place];
            figures.values[place] = shifted(&figures, slot, figures.work_out(&slot.formula).unwrap_or(0));
        }
        figures
    }

    /// A number as it was typed, before modifiers.
    pub fn written(&self, slot: &Slot) -> i32 {
        self.character.numbers.get(&slot.id).copied().unwrap_or(slot.start)
    }

    pub fn work_out(&self, formula: &str) -> Result<i32, Refusal> {
        worked_out(formula, &|name| self.get(name))
    }

    /// The value of `@name`.
    pub fn get(&self, name: &str) -> Option<i32> {
        let place = self.design.source_of(name)?;
        Some(match self.pool(place) {
            Some(pool) if pool.id == name => pool.left,
            pool => pool.map_or(self.values[place], |pool| pool.max),
        })
    }

    /// One that was added to the sheet after they were made is full.
    fn pool(&self, place: usize) -> Option<Pool> {
        let (slot, max) =
            (Some(&self.design.fields[place]).filter(|slot| slot.kind.is_pool())?, self.values[place].max(0));
        Some(Pool {
            id: slot.id.clone(),
            label: slot.label.as_str().into(),
            left: self.character.pools.get(&slot.id).map_or(max, |left| max.min(*left)),
            max,
            style: if slot.kind == SlotKind::Health { PoolStyle::Health } else { PoolStyle::Points },
        })
    }

    /// Those on any of `names`, as modifiers to `on`.
    pub fn modifiers(&self, names: &[&str], on: &str) -> Modifiers {
        let (catalogue, mut modifiers) = (self.catalogue, Modifiers::default());
        let conditions = self.character.effects.iter().filter_map(|effect| catalogue.get::<Condition>(&effect.entry));
        let gear = self.character.items.iter().filter_map(|item| catalogue.get::<Gear>(&item.entry));
        let sources = conditions.map(|found| (found.entry, &found.rules.modifiers));
        for (entry, shifts) in sources.chain(gear.map(|found| (found.entry, &found.rules.modifiers))) {
            let by = shifts.iter().filter(|shift| names.contains(&&*shift.on)).map(|shift| i64::from(shift.by)).sum();
            modifiers.add(&entry.id, &entry.name, bounded(by), on);
        }
        modifiers
    }

    /// The modifiers on `name`, unless a field of that name has already counted them.
    pub fn apart_from_fields(&self, name: &str, on: &str) -> Modifiers {
        if self.design.slot(name).is_some() { Modifiers::default() } else { self.modifiers(&[name], on) }
    }
}

/// Views ask for everyone's, so no formula is worked out that the pools don't need.
pub fn pools(catalogue: &Catalogue, character: &Character) -> Vec<Pool> {
    let content::Plan { design, order } = content::plan(catalogue);
    let needed = order.iter().rposition(|place| design.fields[*place].kind.is_pool()).map_or(0, |last| last + 1);
    let figures = Figures::as_far_as(catalogue, character, &order[..needed]);
    (0..design.fields.len()).filter_map(|place| figures.pool(place)).collect()
}

pub fn is_down(catalogue: &Catalogue, character: &Character) -> bool {
    let is_spent =
        content::plan(catalogue).design.health().is_some_and(|slot| character.pools.get(&slot.id) == Some(&0));
    is_spent
        || character
            .effects
            .iter()
            .any(|effect| catalogue.get::<Condition>(&effect.entry).is_some_and(|found| found.fells))
}
