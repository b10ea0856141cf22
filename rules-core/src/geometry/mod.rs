//! Places, distances, facing and paths on a map.

mod facing;
mod feet;
mod ground;
mod square;

pub use facing::Facing;
pub use feet::Feet;
pub use ground::Ground;
pub use square::{Footprint, Point, Square};
