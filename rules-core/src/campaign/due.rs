//! What the server does unasked: a bot's next step, and answering a prompt whose time has run out.

use super::{Campaign, Command, bots};
use crate::encounter::{Answer, Values};
use crate::ids::PromptId;
use crate::refusal::Refusal;

/// Long enough for the table to follow what a bot does.
const BOT_PAUSE: i64 = 700;

impl Campaign {
    /// The next command for the server to send as the GM, and when. `last` is when the campaign last changed.
    pub fn due(&self, last: i64) -> Option<(i64, Command)> {
        if self.state.settings.paused {
            return None;
        }
        let prompts = self
            .open
            .values()
            .flat_map(|action| action.unanswered())
            .filter(|_| self.state.settings.prompt_seconds > 0);
        let timers = prompts.filter_map(|prompt| Some((prompt.deadline?, Command::TimeOut { prompt: prompt.id })));
        let is_ready = |id| {
            let actor = &self.state.characters[&id];
            let is_held_up =
                |other: &crate::ids::CharacterId| self.state.characters[other].encounter == actor.encounter;
            actor.pool(bots::TURNS) > 0 && !self.open.values().any(|action| action.engaged.iter().any(is_held_up))
        };
        let turns = self.state.turns.values().filter(|turn| is_ready(turn.character));
        timers
            .chain(turns.map(|turn| (last + BOT_PAUSE, Command::BotStep { turn: turn.id })))
            .min_by_key(|(when, _)| *when)
    }

    pub(super) fn usual_answer(&self, id: PromptId) -> Result<Answer, Refusal> {
        let mut prompts = self.open.values().flat_map(|action| action.unanswered());
        let question = &prompts.find(|prompt| prompt.id == id).ok_or(Refusal::PromptClosed)?.question;
        let choice = question.usual().ok_or(Refusal::PromptClosed)?;
        Ok(Answer { values: Values::usual(&question.fields), ..Answer::new(id, &choice.id) })
    }
}
