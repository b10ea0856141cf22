//! Following an attack only as far as its first blow, for its odds.

use super::{Halt, Resolution, Step};
use crate::ids::CharacterId;

#[derive(Clone, Copy, Debug)]
pub struct Watch {
    target: CharacterId,
    pub is_hit: bool,
    pub is_wounded: bool,
    /// A wound has been decided, so the next die belongs to something else.
    pub(super) is_over: bool,
}

impl Watch {
    pub fn on(target: CharacterId) -> Self {
        Self { target, is_hit: false, is_wounded: false, is_over: false }
    }

    pub(super) fn note_wound(&mut self, victim: CharacterId, damage: i32) {
        if !std::mem::replace(&mut self.is_over, true) && victim == self.target {
            (self.is_hit, self.is_wounded) = (true, damage > 0);
        }
    }
}

impl Resolution<'_> {
    /// Says that an attack has missed, or hit. All that follows from a hit must depend on its `kind` alone.
    pub fn lands(&mut self, kind: Option<i32>) -> Step<()> {
        let Some(watch) = self.watch.as_mut().filter(|watch| !watch.is_hit && !watch.is_over) else { return Ok(()) };
        watch.is_hit = kind.is_some();
        if kind.is_none_or(|kind| self.world.has_followed(kind)) { Err(Halt::Foreseen(None)) } else { Ok(()) }
    }
}
