//! Astragal's rules. Pure and synchronous: dice, time and ids come in through [`World`].
//!
//! Imports point one way, down this list: [`campaign`], [`view`], [`systems`], [`encounter`], then
//! [`state`], [`log`] and [`catalogue`], then [`effects`], [`geometry`] and [`dice`].

pub mod campaign;
pub mod catalogue;
pub mod dice;
pub mod effects;
pub mod encounter;
pub mod geometry;
pub mod ids;
pub mod log;
pub mod recap;
pub mod refusal;
pub mod state;
pub mod systems;
pub mod text;
pub mod view;
pub mod world;

pub use campaign::{Campaign, Command, Decision, Fact};
pub use refusal::Refusal;
pub use state::{Member, Role};
pub use systems::SystemId;
pub use world::World;
