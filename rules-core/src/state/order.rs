//! Encounters and their turns.

use serde::{Deserialize, Serialize};

use crate::ids::{CharacterId, EncounterId, TurnId};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Encounter {
    pub id: EncounterId,
    pub order: Vec<Combatant>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Combatant {
    pub character: CharacterId,
    /// The initiative result, by which latecomers are placed. The lowest goes first.
    pub rank: i32,
    /// The last round in which their turn came, so that no change of order gives anyone two.
    pub last_round: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Turn {
    pub id: TurnId,
    pub character: CharacterId,
    pub round: i32,
}

impl Encounter {
    pub fn characters(&self) -> impl Iterator<Item = CharacterId> {
        self.order.iter().map(|combatant| combatant.character)
    }
}
