//! Standing answers to optional questions, so that the table doesn't wait on what a player always says.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Amount, Answer, Question, Resolution, Step, Values};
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
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Topic<'a> {
    pub id: &'a str,
    pub label: &'a str,
    /// Its answer is a secret amount, so `always` takes a standing bid, or else bids by itself.
    pub is_bid: bool,
}

/// The choices that `always` and `never` stand for, in one question.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Optional {
    pub topic: Key,
    pub always: Key,
    pub never: Key,
    pub is_bid: bool,
}

impl<'a> Topic<'a> {
    pub const fn new(id: &'a str, label: &'a str) -> Self {
        Self { id, label, is_bid: false }
    }

    pub const fn bid(id: &'a str, label: &'a str) -> Self {
        Self { id, label, is_bid: true }
    }

    pub fn pool(id: &str) -> String {
        format!("habit:{id}")
    }

    pub fn bid_pool(id: &str) -> String {
        format!("standing-bid:{id}")
    }
}

impl Character {
    pub fn habit(&self, topic: &str) -> Habit {
        [Habit::Ask, Habit::Always, Habit::Never][self.pool(&Topic::pool(topic)).clamp(0, 2) as usize]
    }

    pub fn standing_bid(&self, topic: &str) -> Option<i32> {
        Some(self.pool(&Topic::bid_pool(topic))).filter(|amount| *amount > 0)
    }
}

impl Question {
    pub fn optional(self, topic: Topic, always: &str, never: &str) -> Self {
        let (always, never) = (always.into(), never.into());
        Self { optional: Some(Optional { topic: topic.id.into(), always, never, is_bid: topic.is_bid }), ..self }
    }
}

impl Resolution<'_> {
    /// The answer that needs no asking: a habit's, or for someone unattended, the one suggested.
    pub fn standing_answer(&mut self, question: &Question) -> Step<Option<Answer>> {
        let asked = question.character.map(|id| self.character(id));
        let optional = question.optional.as_ref().zip(asked.as_deref());
        let habit = optional.and_then(|(optional, asked)| match asked.habit(&optional.topic) {
            Habit::Ask => None,
            Habit::Always => Some(&optional.always),
            Habit::Never => Some(&optional.never),
        });
        let is_unattended = self.rehearsal.is_some()
            || (self.unattended && asked.is_some())
            || optional.is_some_and(|(_, asked)| self.is_left_alone(asked));
        let usual = question.suggested.as_ref().or(question.choices.first().map(|first| &first.id));
        let id = habit.or(usual.filter(|_| is_unattended));
        let is_open = |id: &Key| question.choices.iter().find(|choice| choice.id == *id && choice.barred.is_none());
        // With nothing left to bid there is nothing to ask, and a wait would tell the table so.
        let declined =
            optional.filter(|(optional, _)| optional.is_bid && id.is_some()).map(|(optional, _)| &optional.never);
        let Some(choice) = id.and_then(is_open).or(declined.and_then(is_open)) else { return Ok(None) };
        let amount = match (&choice.amount, optional.filter(|(optional, _)| optional.is_bid)) {
            (Some(amount), Some((optional, asked))) => Some(self.bid_for(asked.standing_bid(&optional.topic), amount)?),
            (amount, _) => amount.as_ref().map(|amount| amount.default),
        };
        let values = Values::usual(&question.fields);
        Ok(Some(Answer { amount, values, ..Answer::new(PromptId(uuid::Uuid::nil()), &choice.id) }))
    }

    /// Whether the GM has asked not to be asked for this character.
    pub fn is_left_alone(&self, character: &Character) -> bool {
        self.state().settings.npcs_answer && character.profile.owner.is_none() && !character.profile.hero
    }

    /// The automatic bidder strays up to half from the suggested bid, so that no one can predict it.
    fn bid_for(&mut self, standing: Option<i32>, amount: &Amount) -> Step<i32> {
        let bid = match standing {
            Some(standing) => standing,
            None => (amount.default * (self.die(11)? + 4) + 5) / 10,
        };
        Ok(bid.clamp(amount.min, amount.max))
    }
}
