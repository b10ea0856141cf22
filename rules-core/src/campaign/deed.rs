//! The latest action, kept so that the GM can take it back, or play it again with the same dice.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use uuid::Uuid;

use super::{Campaign, Command, Decision, Fact, Origin, Past};
use crate::effects::Added;
use crate::encounter::{Answer, Prompt};
use crate::ids::{ActionId, CardId, CharacterId, Key, LineId, Named};
use crate::refusal::Refusal;
use crate::state::{Change, Member};
use crate::world::World;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Deed {
    /// The moment before it began.
    pub before: i64,
    pub origin: Origin,
    /// While it waits for answers.
    pub action: Option<ActionId>,
    pub line: Option<LineId>,
    pub card: Option<CardId>,
    pub answers: Vec<Answered>,
    pub throws: Vec<Throw>,
    /// Thrown when it was played before, and not yet called for again.
    pub spare: Vec<Throw>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Answered {
    pub title: String,
    pub character: Option<CharacterId>,
    pub choices: Vec<Named>,
    pub answer: Answer,
}

/// The sides of some dice, their purpose if they were thrown together, and their faces.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Throw(i32, Option<Key>, Vec<i32>);

/// The one thing that is different this time.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(tag = "what", rename_all = "snake_case", deny_unknown_fields)]
pub enum Revision {
    Modifier {
        modifier: Added,
    },
    Target {
        target: CharacterId,
    },
    /// `index` is its place in the latest action's `answers`.
    Answer {
        index: usize,
        choice: Key,
        amount: Option<i32>,
    },
}

/// Notes each throw. It can be loaded with earlier ones, which then come up again, roll by roll.
pub(super) struct Cup<'a> {
    pub world: &'a mut dyn World,
    pub loaded: Vec<Throw>,
    pub thrown: Vec<Throw>,
}

impl<'a> Cup<'a> {
    pub fn new(world: &'a mut dyn World, loaded: Vec<Throw>) -> Self {
        Self { world, loaded, thrown: Vec::new() }
    }

    fn throw(
        &mut self,
        purpose: Option<Key>,
        count: i32,
        sides: i32,
        fresh: impl FnOnce(&mut dyn World, i32) -> Vec<i32>,
    ) -> Vec<i32> {
        let earlier = self.loaded.iter().position(|throw| throw.0 == sides && throw.1 == purpose);
        let mut faces = earlier.map(|place| self.loaded.remove(place).2).unwrap_or_default();
        if faces.len() < count as usize {
            faces.extend(fresh(self.world, count - faces.len() as i32));
        }
        self.thrown.push(Throw(sides, purpose, faces.clone()));
        faces.truncate(count as usize);
        faces
    }
}

impl World for Cup<'_> {
    fn die(&mut self, sides: i32) -> i32 {
        self.throw(None, 1, sides, |world, _| vec![world.die(sides)])[0]
    }

    fn dice(&mut self, purpose: &str, count: i32, sides: i32, worth: &dyn Fn(i32) -> i32) -> Vec<i32> {
        self.throw(Some(purpose.into()), count, sides, |world, count| world.dice(purpose, count, sides, worth))
    }

    fn id(&mut self) -> Uuid {
        self.world.id()
    }

    fn line_id(&mut self) -> Uuid {
        self.world.line_id()
    }

    fn now(&self) -> i64 {
        self.world.now()
    }

    fn moment(&self) -> i64 {
        self.world.moment()
    }
}

impl Deed {
    pub fn command(&self) -> Option<Command> {
        serde_json::from_str(&self.origin.command).ok()
    }
}

impl Campaign {
    pub fn latest(&self) -> Option<&Arc<Deed>> {
        self.latest.as_ref().filter(|deed| deed.line.is_some())
    }

    /// The dice that wait for an answer to the latest action.
    pub(super) fn spare_for(&self, command: &Command) -> Vec<Throw> {
        let (Command::Answer(Answer { prompt, .. }) | Command::TimeOut { prompt }) = command else { return Vec::new() };
        let is_asking = |deed: &&Arc<Deed>| {
            deed.action
                .and_then(|id| self.open.get(&id))
                .is_some_and(|open| open.unanswered().any(|one| one.id == *prompt))
        };
        self.latest.as_ref().filter(is_asking).map(|deed| deed.spare.clone()).unwrap_or_default()
    }

    /// An action stays the latest until play goes on without it. Merely passing the turn doesn't count.
    pub(super) fn note_deed(&self, by: Member, command: &Command, cup: Cup, decision: &mut Decision) {
        let (moment, Cup { thrown: throws, loaded: spare, .. }) = (cup.moment(), cup);
        let waiting =
            decision.facts.iter().find_map(|fact| if let Fact::Suspended(id, _) = fact { Some(*id) } else { None });
        let (line, card) =
            (decision.lines.first().map(|line| line.id), decision.lines.iter().find_map(|line| line.card));
        let answered = decision
            .facts
            .iter()
            .find_map(|fact| if let Fact::Answered(id, reply) = fact { Some((*id, reply)) } else { None });
        let is_play = |fact: &Fact| if let Fact::Changed(change) = fact { change.is_play() } else { true };
        let passes_the_turn = decision.facts.iter().any(|fact| matches!(fact, Fact::Changed(Change::TurnBegan(..))));
        let deed = match (command, answered, self.latest.as_deref()) {
            (_, Some((id, reply)), Some(old)) if old.action == Some(id) => {
                let prompt = self.open[&id].unanswered().find(|prompt| prompt.id == reply.answer.prompt);
                let is_over = decision.facts.contains(&Fact::Finished(id));
                Some(Deed {
                    action: (!is_over).then_some(id),
                    line: old.line.or(line),
                    card: old.card.or(card),
                    answers: old
                        .answers
                        .iter()
                        .cloned()
                        .chain(prompt.map(|prompt| Answered::of(prompt, &reply.answer)))
                        .collect(),
                    throws: [old.throws.clone(), throws].concat(),
                    spare,
                    ..old.clone()
                })
            }
            (Command::EndTurn { .. } | Command::BotStep { .. }, ..)
                if passes_the_turn && throws.is_empty() && waiting.is_none() =>
            {
                return;
            }
            _ if command.is_deed() && (line.is_some() || waiting.is_some()) => {
                let origin = Origin { by, command: serde_json::to_string(command).unwrap_or_default() };
                Some(Deed {
                    before: moment - 1,
                    origin,
                    action: waiting,
                    line,
                    card,
                    answers: Vec::new(),
                    throws,
                    spare,
                })
            }
            (.., Some(_))
                if !matches!(command, Command::Say { .. } | Command::Autoplay { .. })
                    && decision.facts.iter().any(is_play) =>
            {
                None
            }
            _ => return,
        };
        decision.facts.push(Fact::Latest(deed.map(Arc::new)));
    }

    /// The rewind and the action are one decision. A question that wasn't asked the first time is left open.
    pub(super) fn replay(
        &self,
        by: Member,
        past: &Past,
        revision: &Revision,
        world: &mut dyn World,
    ) -> Result<Decision, Refusal> {
        let deed = self.latest().filter(|deed| deed.before == past.moment).ok_or(Refusal::NotLatest)?;
        let (mut command, mut answers) = (deed.command().ok_or(Refusal::NotLatest)?, deed.answers.clone());
        let what = match (revision, &mut command) {
            (Revision::Modifier { modifier }, Command::Act(act)) => {
                act.adjust.add.push(modifier.clone());
                "a modifier"
            }
            (Revision::Target { target }, Command::Act(act)) => {
                act.aim_at(*target);
                "another target"
            }
            (Revision::Answer { index, choice, amount }, _) => {
                let old = &mut answers.get_mut(*index).ok_or(Refusal::NotFound("answer"))?.answer;
                *old = Answer { amount: *amount, ..Answer::new(old.prompt, choice) };
                "another answer"
            }
            _ => return Err(Refusal::invalid("Only a character's own act has a modifier or a target to change.")),
        };
        let mut whole = self.rewind(by, past, &format!("The GM plays it again with the same dice, and {what}"), world);
        let (mut campaign, mut cup) = (self.after(&whole), Cup::new(world, [&deed.throws[..], &deed.spare].concat()));
        let mut next = Some(command.allowed());
        while let Some(command) = next {
            let decision = campaign.decide(by, &command, &mut cup)?;
            campaign = campaign.after(&decision);
            whole.facts.extend(decision.facts);
            whole.lines.extend(decision.lines);
            let action = campaign.latest.as_ref().and_then(|deed| campaign.open.get(&deed.action?));
            next = action.into_iter().flat_map(|action| action.unanswered()).find_map(|prompt| {
                let is_again = |old: &Answered| old.character == prompt.question.character && old.fits(prompt);
                let old = answers.remove(answers.iter().position(is_again)?);
                Some(Command::Answer(Answer { prompt: prompt.id, ask_gm: true, ..old.answer }))
            });
        }
        // Taking it back again goes to where it first began.
        whole.facts.push(Fact::Latest(
            campaign.latest.map(|new| Arc::new(Deed { before: deed.before, spare: cup.loaded, ..Deed::clone(&new) })),
        ));
        Ok(whole)
    }
}

impl Answered {
    fn of(prompt: &Prompt, answer: &Answer) -> Self {
        let label = |choice: &crate::encounter::Choice| {
            crate::text::listed([choice.label.clone()].into_iter().chain(choice.variant.clone()))
        };
        let choices = prompt.question.choices.iter().map(|choice| Named::new(&choice.id, label(choice))).collect();
        Self {
            title: prompt.question.title.clone(),
            character: prompt.question.character,
            choices,
            answer: answer.clone(),
        }
    }

    /// The GM is always asked afresh, since an outcome that they confirmed may now be another.
    fn fits(&self, prompt: &Prompt) -> bool {
        self.character.is_some() && prompt.question.chosen(&self.answer).is_ok()
    }
}
