//! AlterMagick: what a caster's perks let them change about a spell, and the mana that it takes.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::gear::ELEMENTS;
use super::spell::{Resisted, Spell, Work};
use super::traits::Traits;
use crate::encounter::{Field, Input, Values};
use crate::geometry::Feet;
use crate::ids::Key;

pub const TIE_COST: i32 = 3;
const TOUCH_EXTENDED: Feet = Feet(30);

#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Alterations {
    pub is_tied: bool,
    pub is_cautious: bool,
    pub concusses: bool,
    /// In tens of minutes.
    pub waits: i32,
    pub is_powered: bool,
    pub is_doubled_in_time: bool,
    /// Added to the difficulty of resisting it.
    pub forces: i32,
    pub is_hidden: bool,
    pub element: Option<Key>,
}

/// Each is named after its perk. With no `spell`, one is being improvised.
pub fn fields(traits: &Traits, spell: Option<&Spell>) -> Vec<Field> {
    let may = |suits: fn(&Spell) -> bool| spell.is_none_or(suits);
    let hurts = may(|spell| matches!(spell.work, Work::Damage | Work::Shout));
    let all = [
        (may(|spell| spell.concentration), Field::flag("tie-the-weave", "Tie the weave (3 mana)", false)),
        (may(|spell| spell.radius > Feet(0)), Field::flag("cautious-spell", "Spare my friends (1 mana)", false)),
        (hurts, Field::flag("concuss-spell", "Push 5 ft (1 mana)", false)),
        (true, Field::number("contingent-spell", "Hold it, in tens of minutes (1 mana each)", 0..=20, 0)),
        (true, Field::flag("powered-spell", "Allow rerolls (1 mana)", false)),
        (may(|spell| spell.seconds > 0), Field::flag("extend-time", "Double its duration (1 mana)", false)),
        (
            may(|spell| spell.resisted_by != Resisted::Nothing),
            Field::number("stop-resisting", "Harder to resist (1 mana each)", 0..=3, 0),
        ),
        (true, Field::flag("hide-a-spell", "Hide the casting (3 mana)", false)),
        (hurts, Field::among("immutable-spell", "Change its damage to (5 mana)", &ELEMENTS).optional()),
        (
            may(|spell| spell.range > Feet(0) && spell.radius == Feet(0)),
            Field::new("double-spell", "A second target (its mana again)", Input::Character).optional(),
        ),
    ];
    all.into_iter().filter(|(suits, field)| *suits && traits.rank_of(&field.id) > 0).map(|(_, field)| field).collect()
}

impl Alterations {
    pub fn read(values: &Values) -> Self {
        Self {
            is_tied: values.flag("tie-the-weave"),
            is_cautious: values.flag("cautious-spell"),
            concusses: values.flag("concuss-spell"),
            waits: values.number("contingent-spell"),
            is_powered: values.flag("powered-spell"),
            is_doubled_in_time: values.flag("extend-time"),
            forces: values.number("stop-resisting"),
            is_hidden: values.flag("hide-a-spell"),
            element: Some(values.word("immutable-spell")).filter(|element| !element.is_empty()).map(Key::from),
        }
    }

    pub fn mana(&self) -> i32 {
        let ones = [self.is_cautious, self.concusses, self.is_powered, self.is_doubled_in_time]
            .into_iter()
            .filter(|is_on| *is_on)
            .count() as i32;
        ones + TIE_COST * i32::from(self.is_tied)
            + 3 * i32::from(self.is_hidden)
            + 5 * i32::from(self.element.is_some())
            + self.waits
            + self.forces
    }
}

/// The mana that Extend Distance takes to get from a spell's range to a distance.
pub fn stretching(range: Feet, distance: Feet) -> i32 {
    let past = |range: Feet| ((distance - range).0.max(0) + 4) / 5;
    if range == Feet::HAND_TO_HAND && distance > range { 1 + past(TOUCH_EXTENDED) } else { past(range) }
}
