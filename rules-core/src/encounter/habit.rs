//! Standing answers to optional questions, so that the table doesn't wait on what a player always says.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Answer, Question, Resolution};
use crate::ids::{Key, PromptId};
use crate::state::Character;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Habit {
    Ask,
    Always,
    Never,
}

/// A kind of optional question.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, ToSchema)]
pub struct Topic {
    pub id: &'static str,
    pub label: &'static str,
}

/// The choices that `always` and `never` stand for, in one question.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Optional {
    pub topic: Key,
    pub always: Key,
    pub never: Key,
}

impl Topic {
    pub fn pool(id: &str) -> String {
        format!("habit:{id}")
    }
}

impl Character {
    pub fn habit(&self, topic: &str) -> Habit {
        [Habit::Ask, Habit::Always, Habit::Never][self.pool(&Topic::pool(topic)).clamp(0, 2) as usize]
    }
}

impl Question {
    pub fn optional(self, topic: Topic, always: &str, never: &str) -> Self {
        Self { optional: Some(Optional { topic: topic.id.into(), always: always.into(), never: never.into() }), ..self }
    }
}

impl Resolution<'_> {
    /// The answer that needs no asking: a habit's, or while the rules run unattended, the one suggested.
    pub(super) fn standing_answer(&self, question: &Question) -> Option<Answer> {
        let habit = question.optional.as_ref().zip(question.character).and_then(|(optional, id)| {
            match self.state().characters[&id].habit(&optional.topic) {
                Habit::Ask => None,
                Habit::Always => Some(&optional.always),
                Habit::Never => Some(&optional.never),
            }
        });
        let is_unattended = self.rehearsal.is_some() || (self.unattended && question.character.is_some());
        let usual = question.suggested.as_ref().or(question.choices.first().map(|first| &first.id));
        let id = habit.or(usual.filter(|_| is_unattended))?;
        let choice = question.choices.iter().find(|choice| choice.id == *id && choice.barred.is_none())?;
        Some(Answer {
            amount: choice.amount.as_ref().map(|amount| amount.default),
            values: super::Values::usual(&question.fields),
            ..Answer::new(PromptId(uuid::Uuid::nil()), id)
        })
    }
}
