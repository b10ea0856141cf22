//! Deciding a command: who may send it, running its rule, and suspending or resuming its action.

use std::sync::Arc;

use super::{
    Campaign, Command, Decision, Fact, OpenAction, Origin, Past, Suspension, borrowing, bots,
    deed::Cup,
    dispatch::{resume, run},
    loot::Transfer,
};
use crate::encounter::{Act, Answer, Halt, Prompt, Reply, Resolution, Run, Stretch, tell};
use crate::ids::{ActionId, CharacterId, PromptId};
use crate::log::{Audience, Wording};
use crate::refusal::Refusal;
use crate::state::{Change, Character, CharacterChange, Member, Role};
use crate::world::World;

impl Campaign {
    /// The facts that follow from a command. It changes nothing: [`Campaign::apply`] does.
    pub fn decide(&self, by: Member, command: &Command, world: &mut dyn World) -> Result<Decision, Refusal> {
        self.admit(by, command)?;
        let mut cup = Cup::new(world, self.spare_for(command));
        let mut decision = match command {
            Command::Answer(answer) => self.answer(by, answer, &mut cup)?,
            Command::TimeOut { prompt } => self.time_out(by, *prompt, &mut cup)?,
            Command::Cancel { action } => self.cancel(by, *action, &mut cup)?,
            _ => self.begin(by, command, &mut cup)?,
        };
        decision.lines.iter_mut().for_each(|line| line.is_lasting = command.is_lasting());
        // A bot's step is kept as the act that it came to, so that its modifiers and its target can be changed.
        let chosen = match *command {
            Command::BotStep { turn } => bots::choose(&mut self.resolution(by, &[], &mut cup), turn)?,
            _ => None,
        };
        self.note_deed(by, chosen.map(|(_, act)| Command::Act(act)).as_ref().unwrap_or(command), cup, &mut decision);
        self.note_retreats(by, command, &mut decision);
        Ok(decision)
    }

    /// For the commands that need another campaign, or this one as it was, which the caller has fetched.
    pub fn decide_with(
        &self,
        by: Member,
        command: &Command,
        other: &Past,
        world: &mut dyn World,
    ) -> Result<Decision, Refusal> {
        self.admit(by, command)?;
        match command {
            Command::Rewind { .. } if self.undone.iter().any(|(_, rewound)| *rewound == other.moment + 1) => {
                Ok(self.rewind(by, other, "The GM takes the rewind back", world))
            }
            Command::Rewind { .. } => Ok(self.rewind(by, other, "The GM rewinds the game", world)),
            Command::TakeBack { .. } if self.latest().is_none_or(|deed| deed.before != other.moment) => {
                Err(Refusal::NotLatest)
            }
            Command::TakeBack { .. } => Ok(self.rewind(by, other, "The GM takes it back", world)),
            Command::Replay { change, .. } => self.replay(by, other, change, world),
            Command::CopyIn { ids, .. } => {
                let mut cx = self.resolution(by, &[], world);
                borrowing::copy_in(&mut cx, &other.campaign, other.campaign.system == self.system, ids)?;
                Ok(decision(vec![Fact::Latest(None)], cx.finish()))
            }
            _ => self.decide(by, command, world),
        }
    }

    fn time_out(&self, by: Member, prompt: PromptId, world: &mut dyn World) -> Result<Decision, Refusal> {
        let mut decided = self.answer(by, &self.usual_answer(prompt)?, world)?;
        let asked = self.open.values().flat_map(|action| action.unanswered()).find(|open| open.id == prompt);
        let mut cx = self.resolution(by, &[], world);
        if let Some(asked) = asked.and_then(|prompt| prompt.question.character) {
            tell::aside(
                &mut cx,
                asked,
                format!("Time runs out, so {} gives the usual answer", self.state.characters[&asked].name()),
            );
        }
        decided.lines.splice(0..0, cx.finish().lines);
        Ok(decided)
    }

    /// The checks that come before an action begins, and are not made again when it resumes.
    pub(super) fn admit(&self, by: Member, command: &Command) -> Result<(), Refusal> {
        match command.edited() {
            _ if by.is_gm() || command.is_for_players() => {}
            Some(id) if self.table().system.has_open_sheets(&self.state.settings) => drop(self.controlled(by, id)?),
            _ => return Err(Refusal::GmOnly),
        }
        if matches!(command, Command::SetSheet { .. }) {
            self.design(by)?;
        }
        if by.role == Role::Spectator && !command.is_talk() {
            return Err(Refusal::Spectating);
        }
        if self.state.settings.paused && !by.is_gm() && !command.is_talk() && !command.is_reply() {
            return Err(Refusal::Paused);
        }
        if let Command::Act(Act { adjust, .. }) | Command::Answer(Answer { adjust, .. }) = command {
            adjust.check_size()?;
        }
        let actor = match command {
            Command::Act(act) => {
                let actor = self.controlled(by, act.character)?;
                let seen = |target| self.state.seen(by, target).filter(|token| token.scene == actor.scene);
                act.target.map(|target| seen(target).ok_or(Refusal::NotFound("target"))).transpose()?;
                actor
            }
            Command::EndTurn { turn } => {
                let current = self.state.turns.values().find(|current| current.id == *turn);
                let seen = current.and_then(|turn| self.state.known(by, turn.character)).ok_or(Refusal::TurnOver)?;
                self.controlled(by, seen.id)?
            }
            Command::Take(Transfer { character, .. }) | Command::Stow(Transfer { character, .. }) => {
                self.controlled(by, *character)?
            }
            Command::Assign { character, .. } => return self.controlled(by, *character).map(drop),
            Command::TakeStairs { character, .. } => self.controlled(by, *character)?,
            Command::Say { speaker: Some(character), .. } | Command::SetHabit { character, .. } => {
                return self.controlled(by, *character).map(drop);
            }
            _ => return Ok(()),
        };
        if self.is_busy(by, actor.id) { Err(Refusal::Busy(actor.name().into())) } else { Ok(()) }
    }

    pub(super) fn controlled(&self, by: Member, id: CharacterId) -> Result<&Arc<Character>, Refusal> {
        let character = self.state.known(by, id).ok_or(Refusal::NotFound("character"))?;
        if by.controls(character) { Ok(character) } else { Err(Refusal::NotYours(character.name().into())) }
    }

    /// An action that the viewer can't see keeps only its own actor busy, or the refusal would betray it.
    pub(super) fn is_busy(&self, viewer: Member, character: CharacterId) -> bool {
        let frees = |prompt: &Prompt| prompt.question.leaves_free && prompt.question.character == Some(character);
        let holds = |action: &OpenAction| {
            !action.is_request()
                && !action.unanswered().any(frees)
                && action.involves(character)
                && self.sees_action(viewer, action)
        };
        self.open.values().any(|action| action.engaged.first() == Some(&character) || holds(action))
    }

    pub(super) fn resolution<'a>(
        &'a self,
        by: Member,
        replay: &'a [Stretch],
        world: &'a mut dyn World,
    ) -> Resolution<'a> {
        Resolution::new(self.table(), &self.state, replay, by, world)
    }

    fn begin(&self, by: Member, command: &Command, world: &mut dyn World) -> Result<Decision, Refusal> {
        let mut cx = self.resolution(by, &[], world);
        let result = run(&mut cx, command);
        let mut run = cx.finish();
        let mut facts = Vec::new();
        for id in self.overtaken_by(&run.changes).collect::<Vec<_>>() {
            let ended = self.ended(id, &self.open[&id], "It comes to nothing.", world);
            facts.extend(ended.facts);
            run.lines.splice(0..0, ended.lines);
        }
        match result {
            Ok(()) => {}
            Err(Halt::Suspended(prompts)) => {
                let command = serde_json::to_string(command).map_err(Refusal::invalid)?;
                facts.push(suspended(ActionId(world.id()), Origin { by, command }, prompts, &mut run));
            }
            Err(halt) => return Err(halt.into()),
        }
        Ok(decision(facts, run))
    }

    /// The open actions that can't go on, because someone in them has left the table, their fight or their scene.
    fn overtaken_by(&self, changes: &[Change]) -> impl Iterator<Item = ActionId> {
        let fighters = |id| self.state.encounters.get(id).into_iter().flat_map(|fight| fight.characters());
        let mut gone: Vec<CharacterId> = Vec::new();
        for change in changes.iter().filter(|_| !self.open.is_empty()) {
            match change {
                Change::Character(id, CharacterChange::Deleted) => gone.push(*id),
                Change::TokenPlaced(token) => gone.extend(
                    self.state.characters.get(&token.id).filter(|old| old.scene != token.scene).map(|old| old.id),
                ),
                Change::OrderSet(new) => {
                    gone.extend(fighters(&new.id).filter(|old| !new.characters().any(|id| id == *old)))
                }
                Change::EncounterEnded(id) => gone.extend(fighters(id)),
                Change::SceneDeleted(scene, true) => {
                    gone.extend(self.state.tokens_on(*scene).iter().map(|token| token.id))
                }
                _ => {}
            }
        }
        let fights_on = |id: &CharacterId| {
            let is_in =
                |change: &Change| matches!(change, Change::OrderSet(new) if new.characters().any(|other| other == *id));
            changes.iter().any(|change| matches!(change, Change::EncounterEnded(_))) && changes.iter().any(is_in)
        };
        gone.retain(|id| !fights_on(id));
        self.open.iter().filter(move |(_, action)| gone.iter().any(|id| action.involves(*id))).map(|(id, _)| *id)
    }

    /// The action that `answer` is for, with the answer recorded in it, and what the rules have against that answer.
    pub(super) fn answered(&self, by: Member, answer: &Answer) -> Result<(ActionId, OpenAction, Vec<String>), Refusal> {
        let mut prompts =
            self.open.iter().flat_map(|(id, action)| action.unanswered().map(move |prompt| (id, action, prompt)));
        let (id, action, prompt) = prompts
            .find(|(.., prompt)| prompt.id == answer.prompt && self.may_answer(by, prompt))
            .ok_or(Refusal::PromptClosed)?;
        let reply = Reply { by, answer: answer.clone() };
        let objections = prompt.question.objections(&self.state.settings, &reply)?;
        let mut action = OpenAction::clone(action);
        action.record(&reply);
        Ok((*id, action, objections))
    }

    pub fn may_answer(&self, member: Member, prompt: &Prompt) -> bool {
        member.is_gm() || prompt.question.character.is_some_and(|id| member.controls(&self.state.characters[&id]))
    }

    fn answer(&self, by: Member, answer: &Answer, world: &mut dyn World) -> Result<Decision, Refusal> {
        let (id, action, objections) = self.answered(by, answer)?;
        if !objections.is_empty() && !answer.ask_gm {
            return Err(Refusal::Rules(objections));
        }
        let answered = Fact::Answered(id, Reply { by, answer: answer.clone() });
        if action.unanswered().next().is_some() {
            return Ok(decision(vec![answered], Run::default()));
        }
        let mut cx = self.resolution(action.origin.by, &action.stretches, world);
        let result = resume(&mut cx, &action);
        let mut run = cx.finish();
        Ok(match result {
            Ok(()) => decision(vec![answered, Fact::Finished(id)], run),
            Err(Halt::Suspended(prompts)) => {
                decision(vec![answered, suspended(id, action.origin, prompts, &mut run)], run)
            }
            Err(_) => self.ended(id, &action, "This can't go on, so it ends here. What has happened stands.", world),
        })
    }

    fn cancel(&self, by: Member, id: ActionId, world: &mut dyn World) -> Result<Decision, Refusal> {
        let action = self.open.get(&id).filter(|action| self.sees_action(by, action)).ok_or(Refusal::PromptClosed)?;
        match by.is_gm() {
            true => Ok(self.ended(id, action, "The GM cancels it.", world)),
            false if action.is_request() => Ok(decision(vec![Fact::Finished(id)], Run::default())),
            false => Err(Refusal::GmOnly),
        }
    }

    /// Whether a member may know that an action is waiting.
    pub fn sees_action(&self, member: Member, action: &OpenAction) -> bool {
        let knows_all = || action.engaged.iter().all(|id| self.state.known(member, *id).is_some());
        let is_told = |prompt: &Prompt| {
            !prompt.question.is_private || member.id == action.origin.by.id || self.may_answer(member, prompt)
        };
        member.is_gm()
            || if action.is_request() {
                member.id == action.origin.by.id
            } else {
                action.unanswered().any(is_told) && knows_all()
            }
    }

    fn ended(&self, id: ActionId, action: &OpenAction, why: &str, world: &mut dyn World) -> Decision {
        let mut cx = self.resolution(action.origin.by, &[], world);
        cx.about(&action.engaged);
        match action.is_request() {
            true => cx.write([(Audience::GmsAnd(vec![action.origin.by.id]), Wording::note(why))]),
            false => cx.tell(Wording::note(why)),
        }
        let mut run = cx.finish();
        run.lines.iter_mut().for_each(|line| line.card = action.card);
        decision(vec![Fact::Finished(id)], run)
    }
}

fn suspended(id: ActionId, origin: Origin, prompts: Vec<Prompt>, run: &mut Run) -> Fact {
    let (draws, engaged) = (std::mem::take(&mut run.draws), std::mem::take(&mut run.engaged));
    Fact::Suspended(id, Box::new(Suspension { origin, draws, prompts, engaged, card: run.card }))
}

fn decision(mut facts: Vec<Fact>, run: Run) -> Decision {
    facts.extend(run.changes.into_iter().map(Fact::Changed));
    Decision { facts, lines: run.lines, created: run.created }
}

impl From<Halt> for Refusal {
    fn from(halt: Halt) -> Self {
        match halt {
            Halt::Refused(refusal) => refusal,
            _ => Self::invalid("That can't be done as it was asked."),
        }
    }
}
