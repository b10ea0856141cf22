//! Hit locations, limbs, and the numbers that follow from a body.

use schemars::JsonSchema;
use serde::Deserialize;

use super::condition::{Condition, Limb};
use super::skill::Attribute;
use super::vehicle::HULL;
use super::{grants, traits};
use crate::catalogue::Catalogue;
use crate::dice::under;
use crate::geometry::Feet;
use crate::state::Character;

pub const SIZE: &str = "size";
pub const LEGS: &str = "legs";
/// Its amount is added to Size.
pub const RESIZED: &str = "resized";

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Location {
    Head,
    Chest,
    LeftArm,
    RightArm,
    LeftLeg,
    RightLeg,
    Mane,
    Coils,
    LeftWing,
    RightWing,
    LeftForeleg,
    RightForeleg,
    LowerLeftArm,
    LowerRightArm,
}

use Location::*;

impl Location {
    /// Of a person.
    pub const ALL: [Self; 6] = [Head, Chest, LeftArm, RightArm, LeftLeg, RightLeg];
    pub const LIMBS: [Self; 4] = [LeftArm, RightArm, LeftLeg, RightLeg];
    pub const WINGS: [Self; 2] = [LeftWing, RightWing];

    pub fn from_roll(catalogue: &Catalogue, character: &Character, roll: i32) -> Self {
        let roll = roll.clamp(1, under::SIDES);
        let odd = grants::of(catalogue, character)
            .flat_map(|granted| &granted.grants.locations)
            .find(|(face, _)| *face == roll);
        odd.map_or(Self::ALL[[0, 1, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5][roll as usize - 1]], |(_, location)| *location)
    }

    /// The parts that this body has.
    pub fn of(catalogue: &Catalogue, character: &Character) -> Vec<Self> {
        let mut parts: Vec<_> = (1..=under::SIDES).map(|roll| Self::from_roll(catalogue, character, roll)).collect();
        parts.extend(
            [LowerLeftArm, LowerRightArm].into_iter().take((all_arms(catalogue, character) - 2).max(0) as usize),
        );
        parts.sort_by_key(|part| *part as usize);
        parts.dedup();
        parts
    }

    /// The part of a person that it is read as, on the lethality table.
    pub fn column(self) -> Self {
        match self {
            Mane | Coils => Chest,
            LeftWing | LowerLeftArm => LeftArm,
            RightWing | LowerRightArm => RightArm,
            LeftForeleg => LeftLeg,
            RightForeleg => RightLeg,
            _ => self,
        }
    }

    /// The second arm on the same side, for someone who has it.
    pub fn lower(self, catalogue: &Catalogue, character: &Character) -> Option<Self> {
        match (self, all_arms(catalogue, character)) {
            (LeftArm, 3..) => Some(LowerLeftArm),
            (RightArm, 4..) => Some(LowerRightArm),
            _ => None,
        }
    }

    pub fn key(self) -> &'static str {
        [
            "head",
            "chest",
            "left-arm",
            "right-arm",
            "left-leg",
            "right-leg",
            "mane",
            "coils",
            "left-wing",
            "right-wing",
            "left-foreleg",
            "right-foreleg",
            "lower-left-arm",
            "lower-right-arm",
        ][self as usize]
    }

    pub fn name(self) -> String {
        self.key().replace('-', " ")
    }

    /// A blow to a ruined limb goes to its twin, then to the other pair, and at last to the head.
    pub fn or_next_whole(self, catalogue: &Catalogue, character: &Character) -> Self {
        if self.ruin(catalogue, character).is_none() {
            return self;
        }
        let is_arm = |part: Self| matches!(part.column(), LeftArm | RightArm);
        let is_left = |part: Self| matches!(part.column(), LeftArm | LeftLeg);
        let limbs = Self::of(catalogue, character).into_iter().filter(|part| Self::LIMBS.contains(&part.column()));
        let whole = limbs.filter(|limb| limb.ruin(catalogue, character).is_none());
        whole.min_by_key(|limb| (is_arm(*limb) != is_arm(self), is_left(*limb) != is_left(self))).unwrap_or(Head)
    }

    pub fn ruin(self, catalogue: &Catalogue, character: &Character) -> Option<Limb> {
        let here = character.effects.iter().filter(|effect| effect.part.as_deref() == Some(self.key()));
        let from_birth =
            traits::chose(catalogue, character, self.key(), |found| found.lacks_limb).then_some(Limb::Lost);
        here.filter_map(|effect| catalogue.get::<Condition>(&effect.entry)?.limb).chain(from_birth).max()
    }
}

pub fn ruined(catalogue: &Catalogue, character: &Character, limbs: &[Location]) -> i32 {
    limbs.iter().filter(|limb| limb.ruin(catalogue, character).is_some()).count() as i32
}

/// Size, or a count of arms, legs or eyes: the sheet's own number, unless a trait makes it more.
pub fn measure(catalogue: &Catalogue, character: &Character, key: &str) -> i32 {
    let by_traits = traits::of(catalogue, character).filter(|(found, _)| found.sets.as_deref() == Some(key));
    by_traits.map(|(_, feature)| feature.amount).fold(character.numbers.get(key).copied().unwrap_or(2), i32::max)
}

pub fn size(catalogue: &Catalogue, character: &Character) -> i32 {
    let resized = character.effect(RESIZED).map_or(0, |effect| effect.amount);
    (measure(catalogue, character, SIZE) + grants::sum(catalogue, character, |grants| grants.size) + resized).max(1)
}

pub fn all_arms(catalogue: &Catalogue, character: &Character) -> i32 {
    measure(catalogue, character, "arms") + grants::sum(catalogue, character, |grants| grants.arms)
}

/// Those that can still hold something.
pub fn arms(catalogue: &Catalogue, character: &Character) -> i32 {
    (all_arms(catalogue, character) - ruined(catalogue, character, &[LeftArm, RightArm, LowerLeftArm, LowerRightArm]))
        .max(0)
}

pub fn legs(catalogue: &Catalogue, character: &Character) -> i32 {
    (measure(catalogue, character, LEGS) + grants::sum(catalogue, character, |grants| grants.legs)).max(1)
}

/// A vehicle is wrecked only when damage passes its hull.
pub fn trauma(catalogue: &Catalogue, character: &Character) -> i32 {
    let own = character.numbers.get(HULL).map_or(Attribute::Resilience.of(character) * 2 + 5, |hull| hull + 1);
    grants::scaled(catalogue, character, own, |grants| grants.trauma).max(1)
}

/// On foot, for one Action.
pub fn movement(catalogue: &Catalogue, character: &Character) -> Feet {
    let legs = legs(catalogue, character);
    let sound = (legs - ruined(catalogue, character, &[LeftLeg, RightLeg, LeftForeleg, RightForeleg])).max(0);
    let full =
        Attribute::Finesse.of(character) * 3 + 20 + grants::sum(catalogue, character, |grants| grants.movement.0);
    Feet(grants::scaled(catalogue, character, full * sound / legs, |grants| grants.speed))
}

pub fn jump(catalogue: &Catalogue, character: &Character) -> Feet {
    let own = Attribute::Strength.of(character) * size(catalogue, character) + 3;
    Feet(grants::scaled(catalogue, character, own, |grants| grants.leap))
}

/// In feet, not rounded.
pub fn vertical_reach(catalogue: &Catalogue, character: &Character) -> f64 {
    f64::from(size(catalogue, character) * 3) + f64::from(Attribute::Strength.of(character)) / 2.0
}
