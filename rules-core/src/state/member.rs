//! The people at the table.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::Character;
use crate::ids::MemberId;
use crate::refusal::Refusal;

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
    /// A GM is looking through this member's eyes, and is not to read their whispers.
    #[serde(skip)]
    pub borrowed: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct SavedRoll {
    pub name: String,
    /// What is sent to the chat.
    pub text: String,
}

/// A member, as the others know them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Seat {
    pub id: MemberId,
    pub role: Role,
    pub name: String,
    /// How often their role has changed. Word of an earlier one is passed over.
    #[serde(default)]
    pub revision: i32,
}

impl Member {
    pub const fn new(id: MemberId, role: Role) -> Self {
        Self { id, role, borrowed: false }
    }

    pub fn is_gm(self) -> bool {
        self.role == Role::Gm
    }

    pub fn as_gm(self) -> Result<(), Refusal> {
        if self.is_gm() { Ok(()) } else { Err(Refusal::GmOnly) }
    }

    pub fn controls(self, character: &Character) -> bool {
        self.is_gm() || character.profile.owner == Some(self.id)
    }
}

impl Seat {
    pub fn member(&self) -> Member {
        Member::new(self.id, self.role)
    }
}
