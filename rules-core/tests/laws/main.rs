//! The design's laws, over seeded games played by bots. `LAW_GAMES` sets how many of each system.

mod bids;
mod bots;
mod brewing;
mod game;
mod gauntlet;
mod legality;
mod odds;
mod ordeal;
mod reach;
mod reloading;
mod rewinding;
mod secrecy;
mod updates;

use rules_core::SystemId;

fn games() -> impl Iterator<Item = (SystemId, u64)> {
    let count = std::env::var("LAW_GAMES").map_or(8, |count| count.parse().unwrap());
    (0..count).flat_map(|seed| SystemId::ALL.map(|system| (system, seed)))
}
