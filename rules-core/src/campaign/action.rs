//! An action that waits for answers.

use serde::{Deserialize, Serialize};

use crate::encounter::{Draw, Prompt, Reply, Stretch};
use crate::ids::{CardId, CharacterId};
use crate::state::{Member, State};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Origin {
    pub by: Member,
    /// As JSON text, so that a command whose shape has since changed ends its action, and the campaign still opens.
    pub command: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Suspension {
    pub origin: Origin,
    pub draws: Vec<Draw>,
    pub prompts: Vec<Prompt>,
    pub engaged: Vec<CharacterId>,
    pub card: Option<CardId>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct OpenAction {
    pub origin: Origin,
    pub stretches: Vec<Stretch>,
    /// The questions that the last stretch ended on.
    prompts: Vec<Prompt>,
    pub engaged: Vec<CharacterId>,
    pub card: Option<CardId>,
}

impl OpenAction {
    pub(super) fn after(mut stretches: Vec<Stretch>, first_saw: State, suspension: &Suspension) -> Self {
        let Suspension { origin, draws, prompts, engaged, card } = suspension.clone();
        stretches.push(Stretch { state: first_saw, draws, replies: vec![None; prompts.len()] });
        Self { origin, stretches, prompts, engaged, card }
    }

    pub(super) fn record(&mut self, reply: &Reply) {
        let slots = self.stretches.last_mut().into_iter().flat_map(|stretch| &mut stretch.replies);
        for (_, slot) in self.prompts.iter().zip(slots).filter(|(prompt, _)| prompt.id == reply.answer.prompt) {
            *slot = Some(reply.clone());
        }
    }

    pub fn unanswered(&self) -> impl Iterator<Item = &Prompt> {
        let replies = self.stretches.last().into_iter().flat_map(|stretch| &stretch.replies);
        self.prompts.iter().zip(replies).filter(|(_, reply)| reply.is_none()).map(|(prompt, _)| prompt)
    }

    pub(super) fn without_deadlines(&self) -> Self {
        Self {
            prompts: self.prompts.iter().map(|prompt| Prompt { deadline: None, ..prompt.clone() }).collect(),
            ..self.clone()
        }
    }

    pub fn involves(&self, character: CharacterId) -> bool {
        self.engaged.contains(&character)
            || self.unanswered().any(|prompt| prompt.question.character == Some(character))
    }

    /// Nothing has happened yet: it only waits to hear whether the GM allows it.
    pub fn is_request(&self) -> bool {
        self.stretches.len() == 1 && self.prompts.iter().all(|prompt| prompt.question.is_appeal())
    }
}
