//! The questions that a player can answer once and for all.

use crate::encounter::Topic;

pub const DEFENDING: Topic = Topic { id: "defence", label: "Spend a spare Action on my best defence" };
pub const INTERRUPTING: Topic = Topic { id: "interrupt", label: "Use a Wait Action on an enemy who moves in reach" };
pub const FORESTALLING: Topic = Topic { id: "forestall", label: "While on watch, strike before an enemy acts" };
pub const COUNTERING: Topic = Topic { id: "counter-charge", label: "Counter a charge" };
pub const FOLLOWING_UP: Topic = Topic { id: "follow-up", label: "Take a free second blow" };
pub const CONTINUING_ON: Topic = Topic { id: "continue", label: "Continue my spell" };
pub const PRAYING: Topic = Topic { id: "favor", label: "Spend Favor on a failed roll" };
pub const RETURNING: Topic = Topic { id: "second-life", label: "Spend Favor to come back from death" };
pub const RISKING: Topic = Topic { id: "risk", label: "Reroll successes when concentrating, if that is allowed" };
pub const ROLLING: Topic = Topic { id: "roll", label: "Roll at once when a roll is called for" };
pub const TRAVELLING: Topic = Topic { id: "task", label: "On a journey, take the usual task" };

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
