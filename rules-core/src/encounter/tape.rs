//! What a suspended action remembers, so that its function can run again up to where it stopped.

use serde::{Deserialize, Serialize};
use uuid::Uuid;

use super::Answer;
use crate::state::{Member, State};

/// The part of an action between two questions.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Stretch {
    /// What it first saw.
    pub state: State,
    pub draws: Vec<Draw>,
    /// One for each question that it ended on.
    pub replies: Vec<Option<Reply>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Draw {
    /// Its sides, and the face that came up.
    Die(i32, i32),
    Id(Uuid),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Reply {
    pub by: Member,
    pub answer: Answer,
}
