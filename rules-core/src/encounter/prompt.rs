//! Questions that the rules wait on.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Amount, Field, Forecast, Optional, Values};
use crate::effects::Adjust;
use crate::ids::{CharacterId, Key, PromptId};
use crate::refusal::Refusal;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Prompt {
    pub id: PromptId,
    pub question: Question,
    /// When it gets its usual answer, in milliseconds since 1970.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub deadline: Option<i64>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Question {
    /// Whose player answers. With none, only a GM does.
    pub character: Option<CharacterId>,
    pub title: String,
    pub note: String,
    /// How the table is told of it: "to choose a defence". With none, the table waits for "the GM".
    pub purpose: Option<String>,
    pub choices: Vec<Choice>,
    /// The choice to start from.
    pub suggested: Option<Key>,
    /// What the answer's `values` are.
    #[serde(default)]
    pub fields: Vec<Field>,
    /// Its number fields can add up to this at most.
    #[serde(default)]
    pub budget: Option<i32>,
    /// A habit can answer it.
    #[serde(default)]
    pub optional: Option<Optional>,
    /// Its character can take any of their offers before answering.
    #[serde(default)]
    pub leaves_free: bool,
    /// The rest of the table isn't told that anything waits.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_private: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Choice {
    pub id: Key,
    pub label: String,
    pub icon: Key,
    /// Tells apart the choices that share a label: "1 Action".
    pub variant: Option<String>,
    pub forecast: Forecast,
    pub amount: Option<Amount>,
    /// Why the rules refuse it.
    pub barred: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Answer {
    pub prompt: PromptId,
    /// The id of one of the prompt's choices.
    pub choice: Key,
    pub amount: Option<i32>,
    #[serde(default)]
    pub values: Values,
    #[serde(default)]
    pub adjust: Adjust,
    /// If the rules object, ask the GM to allow it this once. From a GM, this allows it.
    #[serde(default)]
    pub ask_gm: bool,
}

impl Answer {
    pub fn new(prompt: PromptId, choice: &str) -> Self {
        let (values, adjust) = Default::default();
        Self { prompt, choice: choice.into(), amount: None, values, adjust, ask_gm: false }
    }
}

impl Question {
    pub fn to(character: CharacterId, title: impl Into<String>, choices: Vec<Choice>) -> Self {
        Self { character: Some(character), ..Self::to_gm(title, choices) }
    }

    pub fn to_gm(title: impl Into<String>, choices: Vec<Choice>) -> Self {
        Self { title: title.into(), choices, ..Self::default() }
    }

    pub fn noted(self, note: impl Into<String>) -> Self {
        Self { note: note.into(), ..self }
    }

    pub fn asking(mut self, field: Field) -> Self {
        self.fields.push(field);
        self
    }

    pub fn suggesting(self, choice: &str) -> Self {
        Self { suggested: Some(choice.into()), ..self }
    }

    pub fn privately(self) -> Self {
        Self { is_private: true, ..self }
    }

    /// Lets the table know who is being asked, and what for.
    pub fn openly(self, purpose: &str) -> Self {
        Self { purpose: Some(purpose.into()), ..self }
    }

    /// The suggested choice, or else the first, of those that the rules allow.
    pub fn usual(&self) -> Option<&Choice> {
        let open = || self.choices.iter().filter(|choice| choice.barred.is_none());
        open().find(|choice| Some(&choice.id) == self.suggested.as_ref()).or_else(|| open().next())
    }

    /// The choice that `answer` names, if the answer has its shape.
    pub fn chosen(&self, answer: &Answer) -> Result<&Choice, Refusal> {
        let choice =
            self.choices.iter().find(|choice| choice.id == answer.choice).ok_or(Refusal::NotFound("choice"))?;
        Amount::check(choice.amount.as_ref(), answer.amount)?;
        let spent = answer.values.filling(&self.fields)?.total();
        if let Some(budget) = self.budget.filter(|budget| spent > *budget) {
            return Err(Refusal::Invalid(format!(
                "That adds up to {spent}, and there are only {budget} to share out."
            )));
        }
        choice.forecast.check(&answer.adjust)?;
        Ok(choice)
    }
}

impl Choice {
    pub fn new(id: &str, label: impl Into<String>, icon: Key) -> Self {
        Self { id: id.into(), label: label.into(), icon, ..Self::default() }
    }

    pub fn saying(self, summary: impl Into<String>) -> Self {
        self.foreseeing(Forecast::saying(summary))
    }

    pub fn foreseeing(self, forecast: Forecast) -> Self {
        Self { forecast, ..self }
    }
}
