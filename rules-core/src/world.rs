//! All that the rules need from outside.

use uuid::Uuid;

pub trait World {
    /// A fair roll, from 1 to `sides`.
    fn die(&mut self, sides: i32) -> i32;
    /// Dice whose result is the sum of what each face is `worth`. Odds branch on that sum, and not on every face. An
    /// action that is played again gets the same dice for the same `purpose`.
    fn dice(&mut self, _purpose: &str, count: i32, sides: i32, _worth: &dyn Fn(i32) -> i32) -> Vec<i32> {
        (0..count).map(|_| self.die(sides)).collect()
    }
    /// While odds are worked out, one of a roll's totals, in place of its dice.
    fn total(&mut self, _odds: &dyn Fn() -> Option<Vec<(i64, f64)>>) -> Option<i64> {
        None
    }
    /// While odds are worked out, whether a hit of this kind has been followed to its end before.
    fn has_followed(&mut self, _kind: i32) -> bool {
        false
    }
    fn id(&mut self) -> Uuid;
    /// An id for a line of the log. A store can make these findable.
    fn line_id(&mut self) -> Uuid {
        self.id()
    }
    /// Milliseconds since 1970.
    fn now(&self) -> i64;
    /// The place in the campaign's history that this decision will have.
    fn moment(&self) -> i64 {
        0
    }
}
