//! Lengths of the game's time, in seconds.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::state::State;
use crate::text::counted;

pub const ACTION: i32 = 5;
pub const ROUND: i32 = 10;
pub const MINUTE: i32 = 60;
pub const STRETCH: i32 = 600;
pub const HOUR: i32 = 3_600;
pub const SHIFT: i32 = 6 * HOUR;
pub const DAY: i32 = 4 * SHIFT;
pub const WEEK: i32 = 7 * DAY;

const UNITS: [(&str, i32); 10] = [
    ("year", 365 * DAY),
    ("month", 30 * DAY),
    ("week", WEEK),
    ("day", DAY),
    ("shift", SHIFT),
    ("hour", HOUR),
    ("stretch", STRETCH),
    ("minute", MINUTE),
    ("round", ROUND),
    ("second", 1),
];

/// Written as "5 rounds" or "1 day".
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(try_from = "String")]
#[schemars(with = "String", description = "Such as 3 rounds, 10 minutes or 1 hour.")]
pub struct Span(pub i32);

impl TryFrom<String> for Span {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let read = |(count, unit): (&str, &str)| {
            let (_, seconds) = UNITS.iter().find(|(name, _)| unit.starts_with(name))?;
            count.parse::<i32>().ok()?.checked_mul(*seconds)
        };
        text.split_once(' ').and_then(read).map(Self).ok_or(format!("“{text}” is no length of time"))
    }
}

impl std::fmt::Display for Span {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let is_plain = |(name, seconds): &&(&str, i32)| self.0 % seconds == 0 && !matches!(*name, "shift" | "stretch");
        let (name, seconds) = UNITS.iter().find(is_plain).unwrap_or(&UNITS[9]);
        f.write_str(&counted(self.0 / seconds, name))
    }
}

/// How many whole periods have passed since the campaign began.
pub fn elapsed(state: &State, period: i32) -> i32 {
    (state.clock / i64::from(period)) as i32
}

/// 0 is the morning, and 3 the night.
pub fn shift_of_day(state: &State) -> i32 {
    elapsed(state, SHIFT) % 4
}
