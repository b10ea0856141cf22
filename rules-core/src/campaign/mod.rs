//! A campaign: commands in, facts out.

mod action;
mod builder;
mod cast;
mod chat;
mod command;
mod decide;
mod dispatch;
mod edits;
mod fights;
mod homebrew;
mod maps;
mod offers;
mod scenes;
mod settings;
mod signals;
mod undo;

use std::sync::Arc;

pub use action::{OpenAction, Origin, Suspension};
pub use command::Command;
use imbl::OrdMap;
pub use scenes::{NewScene, SceneChange};
use serde::{Deserialize, Serialize};
pub use signals::{Measurement, Signal};
use uuid::Uuid;

use crate::catalogue::Catalogue;
use crate::encounter::Reply;
use crate::ids::{ActionId, SceneId};
use crate::log::Line;
use crate::state::{Change, Memo, Scene, Seat, State};
use crate::systems::SystemId;
use crate::world::World;

/// A clone is cheap, and shares all that neither copy changes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Campaign {
    pub name: Arc<str>,
    pub system: SystemId,
    state: State,
    open: OrdMap<ActionId, Arc<OpenAction>>,
    #[serde(skip)]
    catalogue: Memo<Catalogue>,
}

/// What happened. Facts are the stored format: change them with care.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Fact {
    Changed(Change),
    /// Comes before the changes of the stretch that it ends, so that the state that the stretch first saw is at hand.
    Suspended(ActionId, Box<Suspension>),
    Answered(ActionId, Reply),
    Finished(ActionId),
}

/// The answer to a command that was accepted.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Decision {
    pub facts: Vec<Fact>,
    pub lines: Vec<Line>,
    /// The id of what the command made.
    pub created: Option<Uuid>,
}

impl Campaign {
    /// A campaign before its first fact.
    pub fn new(name: &str, system: SystemId) -> Self {
        Self { name: name.into(), system, state: State::default(), open: OrdMap::new(), catalogue: Memo::default() }
    }

    pub fn state(&self) -> &State {
        &self.state
    }

    pub fn open_actions(&self) -> &OrdMap<ActionId, Arc<OpenAction>> {
        &self.open
    }

    /// The facts that give a member their seat, and a new campaign its first map. None, if both are there.
    pub fn seat(&self, seat: &Seat, world: &mut dyn World) -> Decision {
        let mut changes = Vec::new();
        if self.state.shown.is_none() {
            let id = SceneId(world.id());
            let scene = Scene::new(id, "The first map");
            changes.extend([Change::SceneSet(Arc::new(scene)), Change::SceneShown(id)]);
        }
        if self.state.seats.get(&seat.id).is_none_or(|seated| **seated != *seat) {
            changes.push(Change::Seated(Arc::new(seat.clone())));
        }
        Decision { facts: changes.into_iter().map(Fact::Changed).collect(), ..Decision::default() }
    }

    pub fn apply(&mut self, fact: &Fact) {
        match fact {
            Fact::Changed(change) => {
                if matches!(change, Change::SheetSet(_)) {
                    self.catalogue = Memo::default();
                }
                self.state.apply(change);
            }
            Fact::Suspended(id, suspension) => {
                let earlier = self.open.remove(id).map(|action| Arc::unwrap_or_clone(action).stretches);
                let action = OpenAction::after(earlier.unwrap_or_default(), self.state.clone(), suspension);
                self.open.insert(*id, Arc::new(action));
            }
            Fact::Answered(id, reply) => Arc::make_mut(&mut self.open[id]).record(reply),
            Fact::Finished(id) => drop(self.open.remove(id)),
        }
    }
}
