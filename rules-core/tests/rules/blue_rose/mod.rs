//! Blue Rose. Dice are listed in the order that they are rolled: the check, the subject's save, and then fatigue.

mod arcana;
mod base;
mod minds;
mod sorcery;

use rules_core::SystemId;
use serde_json::{Value, json};

pub use crate::fight::*;

/// A warrior of level 1 with 0 in each ability: attack +1, Defense 11, Fortitude +2, and +0 otherwise.
pub fn folk(name: &'static str) -> Fighter {
    fighter(name).with("strength", 0).with("intelligence", 0).with("warrior", 1)
}

/// "a", an adept of level 4 with Wisdom 3: rank 7, checks +10, saves against 15, and Will +7 against fatigue 13.
pub fn adept(arcana: &str) -> Fighter {
    folk("a").with("warrior", 0).with("adept", 4).with("wisdom", 3).knowing(arcana)
}

pub fn melee<const N: usize>(fighters: [Fighter; N]) -> Fight {
    Fight::of(SystemId::BlueRose, fighters)
}

pub fn duel(a: Fighter) -> Fight {
    melee([a, folk("b")])
}

pub fn at_ease<const N: usize>(fighters: [Fighter; N]) -> Fight {
    Fight::gathering(SystemId::BlueRose, fighters)
}

impl Fight {
    /// "a" uses an arcanum, on "b" if it is aimed. `offer` is its id, for its first use.
    pub fn wielding(&self, offer: &str, values: Value) -> Value {
        let offer = if offer.contains(':') { offer.into() } else { format!("use-1:{offer}") };
        let aim = match self.offer("a", &offer).aim {
            rules_core::encounter::Aim::Character => json!({ "target": "b" }),
            rules_core::encounter::Aim::Point => json!({ "to": centre(3, 5) }),
            _ => json!({}),
        };
        and(and(deed("a", &offer), aim), json!({ "values": values }))
    }

    #[track_caller]
    pub fn wield(&mut self, offer: &str, values: Value, dice: &[i32]) -> &mut Self {
        let command = self.wielding(offer, values);
        self.dice(dice.to_vec()).gm(command)
    }

    /// "a" makes contact with "b", who has no shield.
    #[track_caller]
    pub fn touch(&mut self) -> &mut Self {
        self.give("a", "mind-touch").wield("mind-touch", json!({}), &[10, 1])
    }
}
