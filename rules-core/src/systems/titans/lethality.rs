//! The lethality table.

use super::body::Location;

/// From this intensity up, no location has an injury.
pub const GLANCING: i32 = 7;

/// What a row of the table does besides damage.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Harm {
    Death,
    LostLimb,
    BrokenLimb,
    Unconscious,
    Bleeding(i32),
    /// For this many Actions. A round is two.
    Stunned(i32),
    KnockedDown,
    Slowed,
}

#[derive(Clone, Copy, Debug)]
pub struct Injury {
    pub extra_damage: i32,
    /// Only a save on every die turns the worst aside. Otherwise one save does.
    needs_full_save: bool,
    worst: &'static [Harm],
    pub otherwise: &'static [Harm],
}

pub fn injury(location: Location, intensity: i32) -> Injury {
    use Harm::{Bleeding, BrokenLimb, Death, KnockedDown, LostLimb, Slowed, Stunned, Unconscious};
    use Location::{Chest, Head, LeftArm, LeftLeg, RightArm, RightLeg};

    let (extra_damage, worst, otherwise): (i32, &[Harm], &[Harm]) = match (location.column(), intensity) {
        (Head, 1 | 2) => (2, &[Death], &[Unconscious]),
        (Head, 3) => (2, &[Stunned(4)], &[Stunned(2)]),
        (Head, 4) => (2, &[Stunned(3)], &[Stunned(1)]),
        (Head, 5) => (1, &[Stunned(2)], &[Stunned(1)]),
        (Head, 6) => (1, &[Stunned(1)], &[]),
        (Chest, 1) => (2, &[Death], &[Bleeding(3)]),
        (Chest, 2) => (2, &[Death], &[Stunned(8)]),
        (Chest, 3) => (2, &[Unconscious], &[Stunned(3)]),
        (Chest, 4) => (1, &[KnockedDown, Stunned(3)], &[Stunned(2)]),
        (Chest, 5) => (1, &[Stunned(2)], &[]),
        (LeftArm | RightArm | LeftLeg | RightLeg, 1) => (2, &[LostLimb], &[]),
        (LeftArm | RightArm | LeftLeg | RightLeg, 2) => (1, &[BrokenLimb], &[]),
        (LeftArm | RightArm, 3) => (1, &[Stunned(1)], &[]),
        (LeftLeg | RightLeg, 3) => (1, &[Slowed], &[]),
        _ => (0, &[], &[]),
    };
    Injury { extra_damage, needs_full_save: intensity == 1, worst, otherwise }
}

impl Injury {
    /// With no armour, there are no dice and so no saves.
    pub fn harms_after(&self, saves: i32, dice: i32) -> &'static [Harm] {
        let is_turned = saves > 0 && (saves == dice || !self.needs_full_save);
        if is_turned { self.otherwise } else { self.worst }
    }

    /// The worst that it can do, for an attacker who is choosing between two.
    pub fn describe(&self, location: Location) -> String {
        let worst: Vec<_> = self.worst.iter().map(|harm| harm.describe(location)).collect();
        let threat = if worst.is_empty() { String::new() } else { format!(", and unsaved: {}", worst.join(", ")) };
        format!("+{} damage{threat}", self.extra_damage)
    }
}

impl Harm {
    pub fn kills_or_maims(self) -> bool {
        matches!(self, Self::Death | Self::LostLimb | Self::BrokenLimb)
    }

    pub fn describe(self, location: Location) -> String {
        match self {
            Self::Death => "dies".into(),
            Self::LostLimb => format!("loses the {}", location.name()),
            Self::BrokenLimb => format!("breaks the {}", location.name()),
            Self::Unconscious => "falls unconscious".into(),
            Self::Bleeding(trauma) => format!("bleeds for {trauma} a turn"),
            Self::Stunned(actions) => format!("stunned for {}", crate::text::counted(actions, "Action")),
            Self::KnockedDown => "knocked down".into(),
            Self::Slowed => "slowed".into(),
        }
    }
}
