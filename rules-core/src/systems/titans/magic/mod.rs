//! Spells, from their entries to their ends.

pub mod cast;
pub mod casting;
pub mod charm;
pub mod keep;
pub mod opposition;
pub mod spell;
pub mod works;
