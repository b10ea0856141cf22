//! All that the rules need from outside.

use uuid::Uuid;

pub trait World {
    /// A fair roll, from 1 to `sides`.
    fn die(&mut self, sides: i32) -> i32;

    fn id(&mut self) -> Uuid;

    /// An id for a line of the log. A store can make these findable.
    fn line_id(&mut self) -> Uuid {
        self.id()
    }

    /// Milliseconds since 1970.
    fn now(&self) -> i64;
}
