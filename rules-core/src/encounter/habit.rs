//! Standing answers to optional questions, so that the table doesn't wait on what a player always says.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Amount, Answer, Named, Question, Resolution, Step, Values};
use crate::ids::{Key, PromptId};
use crate::state::Character;

/// How many more of their turns a bot takes, and the steps that it has taken in this one.
pub const BOT_TURNS: &str = "bot:turns";
pub const BOT_STEPS: &str = "bot:steps";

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

    pub fn label_text(topic: &str) -> String {
        format!("{}:label", Self::pool(topic))
    }

    pub fn bid_pool(id: &str) -> String {
        format!("standing-bid:{id}")
    }
}

impl Character {
    pub fn habit(&self, topic: &str) -> Habit {
        [Habit::Ask, Habit::Always, Habit::Never][self.pool(&Topic::pool(topic)).clamp(0, 2) as usize]
    }

    /// The one choice that they always make, whenever it is open to them.
    pub fn standing_order(&self, topic: &str) -> Option<Named> {
        let choice = self.texts.get(&*Topic::pool(topic)).filter(|choice| !choice.is_empty())?;
        Some(Named::new(choice, self.texts.get(&*Topic::label_text(topic)).unwrap_or(choice)))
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
        let order = optional.and_then(|(optional, asked)| asked.standing_order(&optional.topic)).map(|order| order.id);
        let habit = optional.and_then(|(optional, asked)| match asked.habit(&optional.topic) {
            Habit::Ask => None,
            Habit::Always => order.as_ref().or(Some(&optional.always)),
            Habit::Never => Some(&optional.never),
        });
        let is_unattended = self.is_quiet()
            || asked.as_ref().is_some_and(|asked| asked.pool(BOT_TURNS) > 0)
            || (self.unattended && asked.is_some())
            || optional.is_some_and(|(_, asked)| self.is_left_alone(asked));
        let usual = question.usual().map(|choice| &choice.id);
        let is_open = |id: &Key| question.choices.iter().find(|choice| choice.id == *id && choice.barred.is_none());
        let id = habit.filter(|id| !is_unattended || is_open(id).is_some()).or(usual.filter(|_| is_unattended));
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
