//! The people at the table.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::Character;
use crate::ids::MemberId;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Role {
    Gm,
    Player,
    Spectator,
}

/// Who is acting or looking.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Member {
    pub id: MemberId,
    pub role: Role,
}

/// A member, as the others know them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Seat {
    pub id: MemberId,
    pub role: Role,
    pub name: String,
}

impl Member {
    pub fn is_gm(self) -> bool {
        self.role == Role::Gm
    }

    pub fn controls(self, character: &Character) -> bool {
        self.is_gm() || character.profile.owner == Some(self.id)
    }
}

impl Seat {
    pub fn member(&self) -> Member {
        Member { id: self.id, role: self.role }
    }
}
