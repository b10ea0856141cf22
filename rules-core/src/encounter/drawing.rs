//! What a rule draws on: dice, ids and answers, fresh or from the tape.

use std::mem::take;

use uuid::Uuid;

use super::{Draw, Halt, Prompt, Question, Reply, Resolution, Step};
use crate::dice::{Dialect, Die, Expression};
use crate::ids::PromptId;
use crate::world::World;

impl Resolution<'_> {
    pub fn die(&mut self, sides: i32) -> Step<i32> {
        if self.watch.is_some_and(|watch| watch.is_over) {
            return Err(Halt::Foreseen(None));
        }
        match self.draw(|world| Draw::Die(sides, world.die(sides)))? {
            Draw::Die(taped, face) if taped == sides => Ok(face),
            _ => Err(Halt::TapeBroken),
        }
    }

    /// Rolls dice as they are typed: "2d4 - 1".
    pub fn roll(&mut self, formula: &str) -> Step<(Vec<Die>, i32)> {
        let dialect = Dialect { roll20_habits: self.state.settings.roll20_habits, sheet: &|_| None };
        let (dice, total) = self.throw(&Expression::parse(formula, &dialect)?)?;
        Ok((dice, total.clamp(-1_000_000, 1_000_000) as i32))
    }

    pub fn throw(&mut self, expression: &Expression) -> Step<(Vec<Die>, i64)> {
        let is_reckoned = self.watch.is_some_and(|watch| !watch.is_over) && !self.on_trial;
        match is_reckoned.then(|| self.world.total(&|| expression.odds().ok())).flatten() {
            Some(total) => Ok((Vec::new(), total)),
            None => expression.roll(|sides| self.die(sides)),
        }
    }

    /// The faces of dice whose result is the sum of what each is `worth`.
    pub fn dice(&mut self, purpose: &str, count: i32, sides: i32, worth: impl Fn(i32) -> i32) -> Step<Vec<i32>> {
        if count <= 0 || !self.is_drawing() {
            return (0..count).map(|_| self.die(sides)).collect();
        }
        let faces = self.world.dice(purpose, count, sides, &worth);
        self.run.draws.extend(faces.iter().map(|face| Draw::Die(sides, *face)));
        Ok(faces)
    }

    fn is_drawing(&self) -> bool {
        !self.on_trial && !self.is_replaying() && !self.watch.is_some_and(|watch| watch.is_over)
    }

    pub fn new_id(&mut self) -> Step<Uuid> {
        match self.draw(|world| Draw::Id(world.id()))? {
            Draw::Id(id) => Ok(id),
            Draw::Die(..) => Err(Halt::TapeBroken),
        }
    }

    fn draw(&mut self, fresh: impl FnOnce(&mut dyn World) -> Draw) -> Step<Draw> {
        if self.on_trial {
            return Err(Halt::Foreseen(None));
        }
        if let Some(stretch) = self.replay.first() {
            self.drawn += 1;
            return stretch.draws.get(self.drawn - 1).copied().ok_or(Halt::TapeBroken);
        }
        let draw = fresh(self.world);
        self.run.draws.push(draw);
        Ok(draw)
    }

    /// Stops for the answers, or takes them from the tape.
    pub(super) fn suspend(&mut self, questions: &[Question]) -> Step<Vec<Reply>> {
        if self.on_trial {
            return Err(Halt::Foreseen(None));
        }
        self.settle();
        let Some((stretch, later)) = self.replay.split_first() else {
            let (seconds, now) = (i64::from(self.state.settings.prompt_seconds), self.world.now());
            let is_timed = |question: &Question| {
                seconds > 0 && question.character.is_some_and(|id| self.state.characters[&id].profile.owner.is_some())
            };
            let prompt = |question: &Question| Prompt {
                id: PromptId(self.world.id()),
                question: question.clone(),
                deadline: is_timed(question).then_some(now + seconds * 1_000),
            };
            return Err(Halt::Suspended(questions.iter().map(prompt).collect()));
        };
        let replies: Vec<Reply> = stretch.replies.iter().flatten().cloned().collect();
        if take(&mut self.drawn) != stretch.draws.len() || replies.len() != questions.len() {
            return Err(Halt::TapeBroken);
        }
        self.replay = later;
        self.state = later.first().map_or(self.today, |next| &next.state).clone();
        self.on_trial = self.previewing && later.is_empty();
        Ok(replies)
    }
}
