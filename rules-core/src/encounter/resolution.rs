//! The context that rules run in: a scratch copy of the state, dice, and a way to stop and ask.
//!
//! A question suspends the action. On the answer its function runs again from the top, replaying each finished
//! stretch on the state that the stretch first saw and emitting nothing, and then goes on with today's state.
//! So a rule must read the state again after every question.

use std::collections::BTreeSet;
use std::mem::replace;
use std::sync::Arc;

use uuid::Uuid;

use super::{Draw, Forecast, PoolStyle, Prompt, Stretch, System, Table, Watch};
use crate::catalogue::Catalogue;
use crate::effects::Effect;
use crate::geometry::{Feet, Point};
use crate::ids::{CardId, CharacterId, Key};
use crate::log::Line;
use crate::refusal::Refusal;
use crate::state::{Change, Character, CharacterChange, Item, Member, Stage, State, Token};
use crate::world::World;

pub type Step<T> = Result<T, Halt>;

/// Why a rule stopped early.
#[derive(Debug)]
pub enum Halt {
    Refused(Refusal),
    Suspended(Vec<Prompt>),
    /// A trial got as far as it can without rolling.
    Foreseen(Option<Box<Forecast>>),
    /// The rules no longer run as they did when the tape was made.
    TapeBroken,
}

pub struct Resolution<'a> {
    pub system: &'static dyn System,
    pub catalogue: &'a Catalogue,
    /// Who began the action.
    pub by: Member,
    /// Whom the lines being written are about.
    pub(super) subjects: Vec<CharacterId>,
    pub(super) world: &'a mut dyn World,
    pub(super) run: Run,
    pub(super) objections: Vec<String>,
    pub(super) waived: bool,
    pub(super) on_trial: bool,
    /// The distance to the target, on a scene with no map.
    pub(super) range: Option<Feet>,
    /// No player is asked anything: each question gets its suggested answer.
    pub unattended: bool,
    /// Bots play it all: no one is asked anything, and nothing is written.
    pub is_automatic: bool,
    pub watch: Option<Watch>,
    /// The changes of a rehearsal, while one runs.
    pub(super) rehearsal: Option<Vec<Change>>,
    /// Trials want only the objections, which is much cheaper.
    pub skips_forecasts: bool,
    /// Those whose gear, traits or conditions have changed since the system last looked.
    unsettled: BTreeSet<CharacterId>,
    pub(super) state: State,
    pub(super) today: &'a State,
    /// The stretches still to replay, and how many draws of the first are used.
    pub(super) replay: &'a [Stretch],
    pub(super) drawn: usize,
    pub(super) previewing: bool,
}

/// What a resolution has produced.
#[derive(Default)]
pub struct Run {
    pub changes: Vec<Change>,
    pub lines: Vec<Line>,
    pub draws: Vec<Draw>,
    /// The characters who can do nothing else until the action ends.
    pub engaged: Vec<CharacterId>,
    pub card: Option<CardId>,
    pub created: Option<Uuid>,
}

impl From<Refusal> for Halt {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(refusal)
    }
}

impl<'a> Resolution<'a> {
    pub fn new(
        table: Table<'a>,
        today: &'a State,
        replay: &'a [Stretch],
        by: Member,
        world: &'a mut dyn World,
    ) -> Self {
        Self {
            system: table.system,
            catalogue: table.catalogue,
            by,
            subjects: Vec::new(),
            world,
            run: Run::default(),
            objections: Vec::new(),
            waived: false,
            on_trial: false,
            range: None,
            unattended: false,
            is_automatic: false,
            watch: None,
            rehearsal: None,
            skips_forecasts: false,
            unsettled: BTreeSet::new(),
            state: replay.first().map_or(today, |stretch| &stretch.state).clone(),
            today,
            replay,
            drawn: 0,
            previewing: false,
        }
    }

    pub fn finish(mut self) -> Run {
        if !self.is_replaying() && !self.state.has_same_visions(self.today) {
            self.look_around();
        }
        self.run
    }

    /// For a long run whose facts no one wants.
    pub fn forget_run(&mut self) {
        self.run.changes.clear();
        self.run.draws.clear();
    }

    /// Runs a rule that needs entries which this same command has added.
    pub fn with_catalogue(
        &mut self,
        catalogue: &Catalogue,
        rule: impl FnOnce(&mut Resolution) -> Step<()>,
    ) -> Step<()> {
        let today = self.state.clone();
        let mut inner = Resolution::new(Table { system: self.system, catalogue }, &today, &[], self.by, self.world);
        rule(&mut inner)?;
        inner.settle();
        let Run { changes, lines, created, .. } = inner.run;
        changes.into_iter().for_each(|change| self.emit(change));
        self.unsettled.clear();
        self.run.lines.extend(lines);
        self.run.created = created;
        Ok(())
    }

    pub(super) fn is_quiet(&self) -> bool {
        self.is_automatic || self.rehearsal.is_some()
    }

    pub fn now(&self) -> i64 {
        self.world.now()
    }

    pub fn table(&self) -> Table<'a> {
        Table { system: self.system, catalogue: self.catalogue }
    }

    pub fn state(&self) -> &State {
        &self.state
    }

    pub fn character(&self, id: CharacterId) -> Arc<Character> {
        self.state.characters[&id].clone()
    }

    pub fn stage(&self, character: &Character) -> &Stage {
        &self.state.scenes[&character.scene]
    }

    pub fn token(&self, character: &Character) -> Step<Token> {
        Ok(*self.state.token_of(character).ok_or(Refusal::NotFound("token"))?)
    }

    pub fn house_rule(&self, id: &str) -> bool {
        self.state.settings.house_rules.contains(id)
    }

    pub(super) fn is_replaying(&self) -> bool {
        !self.replay.is_empty()
    }

    pub fn emit(&mut self, change: Change) {
        self.state.apply(&change);
        match &change {
            Change::Character(_, CharacterChange::PoolSet(..) | CharacterChange::NextRollSet(_)) => {}
            Change::Character(id, _) => drop(self.unsettled.insert(*id)),
            Change::CharacterMade(character) => drop(self.unsettled.insert(character.id)),
            Change::SettingsChanged(_) => self.unsettled.extend(self.state.characters.keys()),
            Change::SceneSet(scene) => {
                self.unsettled.extend(self.state.tokens_on(scene.id).iter().map(|token| token.id))
            }
            Change::TokenPlaced(token) => drop(self.unsettled.insert(token.id)),
            _ => {}
        }
        match &mut self.rehearsal {
            Some(changes) => changes.push(change),
            None if self.replay.is_empty() => self.run.changes.push(change),
            None => {}
        }
    }

    /// Lets the system bring up to date all that follows from what has changed.
    pub fn settle(&mut self) {
        while let Some(id) = self.unsettled.pop_first() {
            self.system.settle(self, id);
        }
    }

    /// Runs a rule with no questions and no log, and then takes it back. Gives what it changed, and the state that it left.
    pub fn rehearse(&mut self, rule: impl FnOnce(&mut Self) -> Step<()>) -> Step<(Vec<Change>, State)> {
        let before = self.state.clone();
        self.rehearsal = Some(Vec::new());
        let result = rule(self);
        self.settle();
        let outcome = (self.rehearsal.take().unwrap_or_default(), replace(&mut self.state, before));
        result.map(|()| outcome)
    }

    pub fn set_almanac(&mut self, name: &str, value: i32) {
        if self.state.almanac(name) != value {
            self.emit(Change::AlmanacSet(name.into(), value));
        }
    }

    pub fn is_on_trial(&self) -> bool {
        self.on_trial
    }

    pub fn change(&mut self, character: CharacterId, change: CharacterChange) {
        self.emit(Change::Character(character, change));
    }

    pub fn set_pool(&mut self, character: CharacterId, pool: &str, left: i32) {
        if self.state.characters[&character].pool(pool) != left {
            self.change(character, CharacterChange::PoolSet(pool.into(), left));
        }
    }

    /// As [`Self::set_pool`], where a pool that was never set doesn't count as empty.
    pub fn store_pool(&mut self, character: CharacterId, pool: &str, left: i32) {
        if self.state.characters[&character].pools.get(pool) != Some(&left) {
            self.change(character, CharacterChange::PoolSet(pool.into(), left));
        }
    }

    pub fn add_to_pool(&mut self, character: CharacterId, pool: &str, amount: i32) {
        self.set_pool(character, pool, self.state.characters[&character].pool(pool).saturating_add(amount));
    }

    /// Takes up to `amount` from a pool, and says how much that was.
    pub fn drain(&mut self, character: CharacterId, pool: &str, amount: i32) -> i32 {
        let left = self.state.characters[&character].pool(pool);
        self.set_pool(character, pool, (left - amount).max(0));
        amount.min(left)
    }

    /// Counts something toward a turn or a round, if they are in a fight.
    pub fn tally(&mut self, character: CharacterId, pool: &str, amount: i32) {
        if self.state.characters[&character].encounter.is_some() {
            self.add_to_pool(character, pool, amount);
        }
    }

    /// Empties the pools whose names start with `prefix`.
    pub fn clear_pools(&mut self, character: CharacterId, prefix: &str) {
        for pool in self.character(character).pools.keys().filter(|pool| pool.starts_with(prefix)) {
            self.set_pool(character, pool, 0);
        }
    }

    /// One of something that they hold comes down at a place.
    pub fn let_fall(&mut self, character: CharacterId, entry: &str, at: Point) {
        self.edit_item(character, entry, |item| {
            (item.quantity, item.equipped) = (item.quantity - 1, item.equipped && item.quantity > 1);
            item.dropped.push(at);
        });
    }

    /// What was spent of a pool stays spent when its size changes, but that alone fells no one.
    pub fn resize_pools(&mut self, before: &Character) {
        for (old, new) in self.table().pools(before).iter().zip(self.table().pools(&self.character(before.id))) {
            let left = match old.style {
                PoolStyle::Health if old.left > 0 => (old.left + new.max - old.max).max(1),
                PoolStyle::Points => (old.left + new.max - old.max).max(0),
                _ => old.left,
            };
            self.set_pool(before.id, &new.id, left);
        }
    }

    pub fn edit_item(&mut self, character: CharacterId, entry: &str, edit: impl FnOnce(&mut Item)) {
        let old = self.state.characters[&character].item(entry);
        let mut item = old.cloned().unwrap_or_else(|| Item { entry: entry.into(), quantity: 0, ..Item::default() });
        edit(&mut item);
        if item.quantity == 0 && item.dropped.is_empty() {
            item.marks.clear();
        }
        if old != Some(&item) {
            self.change(character, CharacterChange::ItemSet(item));
        }
    }

    /// Gives some of an entry, or with less than none takes it.
    pub fn add_items(&mut self, character: CharacterId, entry: &str, quantity: i32) {
        self.edit_item(character, entry, |item| item.quantity = (item.quantity + quantity).max(0));
    }

    pub fn remove_effect(&mut self, character: CharacterId, effect: &Effect) {
        self.change(character, CharacterChange::EffectEnded(effect.entry.clone(), effect.part.clone()));
    }

    pub fn begin_effect(&mut self, character: CharacterId, effect: Effect) {
        self.change(character, CharacterChange::EffectBegan(effect));
    }

    pub fn end_effect(&mut self, character: CharacterId, entry: &str) {
        if let Some(effect) = self.state.characters[&character].effect(entry) {
            self.change(character, CharacterChange::EffectEnded(Key::from(entry), effect.part.clone()));
        }
    }

    /// Uses up the GM's modifiers to a character's next roll.
    pub fn spend_next_roll(&mut self, character: CharacterId) {
        if !self.state.characters[&character].next_roll.is_empty() {
            self.change(character, CharacterChange::NextRollSet(Vec::new()));
        }
    }

    pub fn engage(&mut self, character: CharacterId) {
        if !self.run.engaged.contains(&character) {
            self.run.engaged.push(character);
        }
    }

    /// They are no party to it after all, so it doesn't hold them up, or show that it concerns them.
    pub fn disengage(&mut self, character: CharacterId) {
        self.run.engaged.retain(|id| *id != character);
    }

    pub fn created(&mut self, id: Uuid) {
        self.run.created = Some(id);
    }
}
