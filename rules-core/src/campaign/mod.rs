//! A campaign: commands in, facts out.

mod action;
mod borrowing;
mod bots;
mod builder;
mod cast;
mod chances;
mod chat;
mod command;
mod decide;
mod deed;
mod dispatch;
mod due;
mod edits;
mod fights;
mod homebrew;
mod journal;
mod library;
mod loot;
mod maps;
mod offers;
mod retreat;
mod rewind;
mod scenes;
pub mod search;
mod settings;
mod signals;
mod simulation;
mod tables;
mod undo;
mod vetting;

use std::sync::Arc;

pub use action::{OpenAction, Origin, Suspension};
pub use chances::Chances;
pub use command::Command;
pub use deed::{Answered, Deed, Revision};
use imbl::OrdMap;
pub use journal::{Draft, PaperText};
pub use library::Holding;
pub use rewind::Past;
pub use scenes::{NewScene, SceneChange};
use serde::{Deserialize, Serialize};
pub use signals::{Measurement, Signal};
pub use simulation::{Arena, Report, Share, Tally};
pub use tables::{check as check_table, check_dice};
use uuid::Uuid;

use crate::catalogue::Catalogue;
use crate::encounter::Reply;
use crate::ids::{ActionId, MemberId, SceneId};
use crate::log::Line;
use crate::state::{Change, CharacterChange, Memo, Profile, Role, Scene, Seat, State};
use crate::systems::SystemId;
use crate::world::World;

/// A clone is cheap, and shares all that neither copy changes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Campaign {
    pub name: Arc<str>,
    pub system: SystemId,
    state: State,
    open: OrdMap<ActionId, Arc<OpenAction>>,
    latest: Option<Arc<Deed>>,
    /// The moments between each pair have been rewound.
    undone: Arc<[(i64, i64)]>,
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
    Latest(Option<Arc<Deed>>),
    /// All that is now undone.
    Rewound(Arc<[(i64, i64)]>),
    /// As JSON text, so that if its shape has since changed, the action ends and the campaign still opens.
    Reopened(ActionId, String),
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
        Self {
            name: name.into(),
            system,
            state: State::default(),
            open: OrdMap::new(),
            latest: None,
            undone: Arc::default(),
            catalogue: Memo::default(),
        }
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
        if self.state.seats.get(&seat.id).is_none_or(|seated| seated.revision < seat.revision)
            && !self.state.departed.contains_key(&seat.id)
        {
            changes.push(Change::Seated(Arc::new(seat.clone())));
            if seat.role == Role::Spectator && !self.state.seats.contains_key(&seat.id) {
                changes.extend(self.state.memories_for(seat.id));
            } else if seat.role == Role::Spectator {
                changes.extend(self.freed_from(seat.id));
            }
        }
        Decision { facts: changes.into_iter().map(Fact::Changed).collect(), ..Decision::default() }
    }

    /// The facts that take a member's seat away, and leave their characters to the GM.
    pub fn unseat(&self, member: MemberId) -> Decision {
        let changes = self.freed_from(member).chain([Change::Unseated(member)]);
        Decision { facts: changes.map(Fact::Changed).collect(), ..Decision::default() }
    }

    fn freed_from(&self, member: MemberId) -> impl Iterator<Item = Change> {
        let own = self.state.characters.values().filter(move |one| one.profile.owner == Some(member));
        own.map(|one| {
            Change::Character(one.id, CharacterChange::Described(Profile { owner: None, ..one.profile.clone() }))
        })
    }

    pub fn after(&self, decision: &Decision) -> Self {
        let mut next = self.clone();
        decision.facts.iter().for_each(|fact| next.apply(fact));
        next
    }

    pub fn apply(&mut self, fact: &Fact) {
        match fact {
            Fact::Changed(change) => {
                if matches!(change, Change::SheetSet(_) | Change::EntrySet(_)) {
                    self.catalogue = Memo::default();
                }
                self.state.apply(change);
            }
            Fact::Suspended(id, suspension) => {
                let earlier = self.open.remove(id).map(|action| Arc::unwrap_or_clone(action).stretches);
                let action = OpenAction::after(earlier.unwrap_or_default(), self.state.without_desk(), suspension);
                self.open.insert(*id, Arc::new(action));
            }
            Fact::Answered(id, reply) => {
                self.open.get_mut(id).into_iter().for_each(|action| Arc::make_mut(action).record(reply))
            }
            Fact::Latest(deed) => self.latest.clone_from(deed),
            Fact::Rewound(undone) => (self.undone, self.latest) = (undone.clone(), None),
            Fact::Reopened(id, action) => {
                self.open.extend(serde_json::from_str::<Arc<OpenAction>>(action).map(|action| (*id, action)))
            }
            Fact::Finished(id) => drop(self.open.remove(id)),
        }
    }
}
