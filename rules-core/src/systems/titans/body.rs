//! Hit locations, limbs, and the numbers that follow from a body.

use serde::Deserialize;

use super::condition::{self, Limb};
use super::skill::Attribute;
use crate::catalogue::Catalogue;
use crate::geometry::Feet;
use crate::state::Character;

pub const SIZE: &str = "size";
pub const LEGS: &str = "legs";

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Location {
    Head,
    Chest,
    LeftArm,
    RightArm,
    LeftLeg,
    RightLeg,
}

use Location::{Chest, Head, LeftArm, LeftLeg, RightArm, RightLeg};

impl Location {
    pub const ALL: [Self; 6] = [Head, Chest, LeftArm, RightArm, LeftLeg, RightLeg];
    pub const LIMBS: [Self; 4] = [LeftArm, RightArm, LeftLeg, RightLeg];

    pub fn from_roll(roll: i32) -> Self {
        match roll {
            ..=1 => Head,
            2..=4 => Chest,
            5..=6 => LeftArm,
            7..=8 => RightArm,
            9..=10 => LeftLeg,
            11.. => RightLeg,
        }
    }

    pub fn key(self) -> &'static str {
        ["head", "chest", "left-arm", "right-arm", "left-leg", "right-leg"][self as usize]
    }

    pub fn name(self) -> String {
        self.key().replace('-', " ")
    }

    /// A blow to a ruined limb goes to its twin, then to the other pair, and at last to the head.
    pub fn or_next_whole(self, catalogue: &Catalogue, character: &Character) -> Self {
        let in_turn = match self {
            Head | Chest => return self,
            LeftArm => [LeftArm, RightArm, LeftLeg, RightLeg],
            RightArm => [RightArm, LeftArm, RightLeg, LeftLeg],
            LeftLeg => [LeftLeg, RightLeg, LeftArm, RightArm],
            RightLeg => [RightLeg, LeftLeg, RightArm, LeftArm],
        };
        in_turn.into_iter().find(|limb| limb.ruin(catalogue, character).is_none()).unwrap_or(Head)
    }

    pub fn ruin(self, catalogue: &Catalogue, character: &Character) -> Option<Limb> {
        let here = condition::on(catalogue, character).filter(|(_, effect)| effect.part.as_deref() == Some(self.key()));
        here.filter_map(|(condition, _)| condition.limb).max()
    }
}

fn ruined(catalogue: &Catalogue, character: &Character, pair: [Location; 2]) -> i32 {
    pair.iter().filter(|limb| limb.ruin(catalogue, character).is_some()).count() as i32
}

/// Those that can still hold something.
pub fn arms(catalogue: &Catalogue, character: &Character) -> i32 {
    2 - ruined(catalogue, character, [LeftArm, RightArm])
}

pub fn legs(character: &Character) -> i32 {
    character.numbers.get(LEGS).copied().unwrap_or(2)
}

pub fn trauma(character: &Character) -> i32 {
    Attribute::Resilience.of(character) * 2 + 5
}

/// For one Action.
pub fn movement(catalogue: &Catalogue, character: &Character) -> Feet {
    let sound_legs = (legs(character) - ruined(catalogue, character, [LeftLeg, RightLeg])).max(0);
    let is_slowed = condition::on(catalogue, character).any(|(condition, _)| condition.half_speed);
    Feet((Attribute::Finesse.of(character) * 3 + 20) * sound_legs / legs(character) / if is_slowed { 2 } else { 1 })
}

pub fn jump(character: &Character) -> Feet {
    Feet(Attribute::Strength.of(character) * character.number(SIZE) + 3)
}

/// In feet, not rounded.
pub fn vertical_reach(character: &Character) -> f64 {
    f64::from(character.number(SIZE) * 3) + f64::from(Attribute::Strength.of(character)) / 2.0
}
