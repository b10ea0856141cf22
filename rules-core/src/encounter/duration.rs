//! Ending what lasts for some turns, rounds or seconds.

use super::Resolution;
use crate::effects::{Beat, Effect, Until};
use crate::ids::CharacterId;

impl Resolution<'_> {
    /// Counts one of a character's beats. Gives the effects that have run out, for the system to end.
    pub fn count_beat(&mut self, id: CharacterId, beat: Beat) -> Vec<Effect> {
        self.count_down(id, |effect| {
            let Until(_, left) = effect.until.as_mut().filter(|until| until.0 == beat)?;
            *left -= 1;
            Some(*left)
        })
    }

    /// As [`Self::count_beat`], for what lasts a time.
    pub fn count_seconds(&mut self, id: CharacterId, seconds: i32) -> Vec<Effect> {
        self.count_down(id, |effect| {
            effect.left = Some(effect.left?.saturating_sub(seconds));
            effect.left
        })
    }

    fn count_down(&mut self, id: CharacterId, count: impl Fn(&mut Effect) -> Option<i32>) -> Vec<Effect> {
        let mut spent = Vec::new();
        for mut effect in self.character(id).effects.iter().cloned() {
            match count(&mut effect) {
                Some(1..) => self.begin_effect(id, effect),
                Some(_) => spent.push(effect),
                None => {}
            }
        }
        spent
    }

    /// The end of someone's next turn, which is not the one that they are in.
    pub fn end_of_next_turn(&self, id: CharacterId) -> Until {
        Until(Beat::TurnEnd, 1 + i32::from(self.state().has_turn(&self.character(id))))
    }
}
