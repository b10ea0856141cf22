//! Places, grids, walls, sight and paths. Lengths are in squares of the grid, unless they are [`Feet`].

mod bitmap;
mod facing;
mod feet;
mod grid;
mod ground;
mod point;
mod shape;
mod sight;
mod walls;

pub use bitmap::{Bitmap, CELLS_A_SQUARE, Chunk};
pub use facing::Facing;
pub use feet::Feet;
pub use grid::{Diagonals, Grid, GridKind, Pace};
pub use ground::{Ground, Occupancy, Stride};
pub use point::{Footprint, Point, Segment};
pub use shape::{Shape, ShapeKind, outline};
pub use sight::visible_from;
pub use walls::{Barrier, Barriers, Blocks};
