//! A hero from a blank sheet on: building, trading, crafting and advancing.

pub mod advance;
pub mod build;
pub mod craft;
pub mod picks;
pub mod trade;
