//! Why a command did nothing.

use std::fmt::Display;
use std::ops::RangeInclusive;

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Refusal {
    /// Also the answer for what exists but is hidden.
    #[error("There is no such {0} here.")]
    NotFound(&'static str),
    #[error("Only the GM can do that.")]
    GmOnly,
    #[error("Spectators can watch and chat, but not play.")]
    Spectating,
    #[error("{0} is not yours to play.")]
    NotYours(String),
    #[error("{0}")]
    Invalid(String),
    #[error("{0} is in the middle of something. Wait until it is settled.")]
    Busy(String),
    #[error("The game is paused.")]
    Paused,
    #[error("That turn is already over.")]
    TurnOver,
    #[error("That question is no longer open.")]
    PromptClosed,
    #[error("Play has gone on since. Rewind to the line before it, or put it right by hand.")]
    NotLatest,
    #[error("Someone else has saved “{0}” since you opened it. Copy what you wrote, and open it again.")]
    Outdated(String),
    /// The game's own objections. The GM can allow these: send the command again with `ask_gm`.
    #[error("{}", .0.join(" "))]
    Rules(Vec<String>),
}

impl Refusal {
    pub fn invalid(why: impl Display) -> Self {
        Self::Invalid(why.to_string())
    }

    pub fn can_ask_gm(&self) -> bool {
        matches!(self, Self::Rules(_))
    }
}

/// Passes `value` on if it is in `range`.
pub fn within<T: PartialOrd + Display>(what: &str, value: T, range: RangeInclusive<T>) -> Result<T, Refusal> {
    if range.contains(&value) {
        return Ok(value);
    }
    Err(Refusal::Invalid(format!("{what} must be from {} to {}.", range.start(), range.end())))
}
