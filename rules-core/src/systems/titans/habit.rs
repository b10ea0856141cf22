//! The questions that a player can answer once and for all.

use crate::encounter::Topic;

pub const DEFENDING: Topic = Topic::new("defence", "Spend a spare Action on my best defence");
pub const INTERRUPTING: Topic = Topic::new("interrupt", "Use a Wait Action on an enemy who moves in reach");
pub const FORESTALLING: Topic = Topic::new("forestall", "While on watch, strike before an enemy acts");
pub const COUNTERING: Topic = Topic::new("counter-charge", "Counter a charge");
pub const FOLLOWING_UP: Topic = Topic::new("follow-up", "Take a free second blow");
pub const CONTINUING_ON: Topic = Topic::new("continue", "Continue my spell");
pub const PRAYING: Topic = Topic::new("favor", "Spend Favor on a failed roll");
pub const RETURNING: Topic = Topic::new("second-life", "Spend Favor to come back from death");
pub const RISKING: Topic = Topic::new("risk", "Reroll successes when concentrating, if that is allowed");
pub const ROLLING: Topic = Topic::new("roll", "Roll at once when a roll is called for");
pub const TRAVELLING: Topic = Topic::new("task", "On a journey, take the usual task");

pub const TOPICS: [Topic; 11] = [
    DEFENDING,
    INTERRUPTING,
    FORESTALLING,
    COUNTERING,
    FOLLOWING_UP,
    CONTINUING_ON,
    PRAYING,
    RETURNING,
    RISKING,
    ROLLING,
    TRAVELLING,
];
