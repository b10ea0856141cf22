//! Each member's own edits, to undo and redo.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Change, Combatant, MapEdit, Token};
use crate::geometry::Bitmap;
use crate::ids::{CharacterId, EncounterId, SceneId};

const KEPT: usize = 30;

/// Something to do to the table. Doing it yields the edit that takes it back.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Edit {
    Map(SceneId, Arc<MapEdit>),
    Tokens(Vec<Token>),
    /// What is covered, and what is revealed.
    Fog(SceneId, Bitmap, Bitmap),
    Remove(Vec<CharacterId>),
    Restore(Vec<Removed>),
    SceneDeleted(SceneId, bool),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Removed {
    pub token: Token,
    /// The fight that it was in, and where in the order.
    pub place: Option<(EncounterId, usize, Combatant)>,
}

/// What takes back a player's last move.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Retreat {
    pub character: CharacterId,
    pub changes: Vec<Change>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct History {
    pub undo: Vec<Arc<Edit>>,
    pub redo: Vec<Arc<Edit>>,
}

/// How an edit came to be made.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Making {
    Fresh,
    Undo,
    Redo,
}

impl History {
    pub(super) fn record(&mut self, making: Making, inverse: &Arc<Edit>) {
        match making {
            Making::Fresh => self.redo.clear(),
            Making::Undo => drop(self.undo.pop()),
            Making::Redo => drop(self.redo.pop()),
        }
        if making == Making::Undo { &mut self.redo } else { &mut self.undo }.push(inverse.clone());
        if self.undo.len() > KEPT {
            self.undo.remove(0);
        }
    }
}
