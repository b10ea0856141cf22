//! The game's clock, and all that it brings round.

pub mod clock;
pub mod downtime;
pub mod journey;
pub mod span;
pub mod survival;
pub mod tasks;
pub mod weather;
