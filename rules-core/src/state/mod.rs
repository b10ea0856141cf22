//! A campaign's state, in words that all systems share. A clone is cheap, and shares all that neither copy changes.

mod change;
mod character;
mod desk;
mod history;
mod hoard;
mod homebrew;
mod map;
mod member;
mod memo;
mod order;
mod scene;
mod settings;
mod stage;
mod vision;

use std::sync::Arc;

pub use change::{Change, CharacterChange};
pub use character::{Body, Character, Feature, Item, Numbers, Profile, Side};
pub use desk::{Channel, Content, Desk, Extra, Paper, Readers, Shelf, Sound, TableRow};
pub use history::{Edit, History, Making, Removed, Retreat};
pub use hoard::{Hoard, HoardKind, Stock};
pub use homebrew::{Brew, Homebrew};
use imbl::OrdMap;
pub use map::{Door, DoorState, MapEdit, Mark, Patch, Purpose, Wall, WallKind};
pub use member::{Member, Role, SavedRoll, Seat};
pub use order::{Combatant, Encounter, Turn};
pub use scene::{Aura, Colour, Floor, Light, Lighting, Picture, Scene, Senses, Token, is_default};
use serde::{Deserialize, Serialize};
pub use settings::Settings;
pub use stage::{Brightness, Stage};
pub use vision::Vision;

pub use self::memo::Memo;
use self::memo::Recent;
use crate::ids::{CharacterId, EncounterId, Key, MemberId, SceneId};

type Visions = Recent<(MemberId, Role), Vision, { usize::MAX }>;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct State {
    pub settings: Arc<Settings>,
    pub homebrew: Arc<Homebrew>,
    /// Seconds of the game's own time since the campaign began.
    pub clock: i64,
    /// What the system keeps for the campaign as a whole, such as the weather.
    pub almanac: OrdMap<Key, i32>,
    /// The scene that the table is on.
    pub shown: Option<SceneId>,
    /// The members who are on another.
    pub sent: OrdMap<MemberId, SceneId>,
    pub seats: OrdMap<MemberId, Arc<Seat>>,
    /// The names of those who have been removed.
    pub departed: OrdMap<MemberId, Key>,
    pub desk: Arc<Desk>,
    pub hoards: OrdMap<uuid::Uuid, Arc<Hoard>>,
    pub retreats: OrdMap<MemberId, Arc<Retreat>>,
    pub saved_rolls: OrdMap<MemberId, Arc<Vec<SavedRoll>>>,
    pub histories: OrdMap<MemberId, Arc<History>>,
    /// Scenes and characters are never removed, only flagged, so an id that was once good can always be looked up.
    pub scenes: OrdMap<SceneId, Stage>,
    pub characters: OrdMap<CharacterId, Arc<Character>>,
    pub encounters: OrdMap<EncounterId, Arc<Encounter>>,
    pub turns: OrdMap<EncounterId, Turn>,
    #[serde(skip)]
    visions: Memo<Visions>,
}

impl State {
    pub fn token_of(&self, character: &Character) -> Option<&Token> {
        self.tokens_on(character.scene).iter().find(|token| token.id == character.id)
    }

    pub fn tokens_on(&self, scene: SceneId) -> &[Token] {
        self.scenes.get(&scene).map_or(&[], |stage| &stage.tokens)
    }

    /// Next to each other. With no map, anyone can be.
    pub fn are_touching(&self, a: &Token, b: &Token) -> bool {
        let scene = &self.scenes[&a.scene].scene;
        a.scene == b.scene && (scene.mapless || scene.grid.touches(a.footprint(), b.footprint()))
    }

    pub fn encounter_of(&self, character: &Character) -> Option<&Arc<Encounter>> {
        self.encounters.get(&character.encounter?)
    }

    pub fn has_turn(&self, character: &Character) -> bool {
        character.encounter.and_then(|id| self.turns.get(&id)).is_some_and(|turn| turn.character == character.id)
    }

    /// All that a rule can read.
    pub fn without_desk(&self) -> Self {
        Self { desk: Arc::default(), ..self.clone() }
    }

    pub fn almanac(&self, name: &str) -> i32 {
        self.almanac.get(name).copied().unwrap_or(0)
    }

    pub fn member_name(&self, member: MemberId) -> &str {
        self.seats
            .get(&member)
            .map(|seat| &*seat.name)
            .or(self.departed.get(&member).map(|name| &**name))
            .unwrap_or("Someone")
    }
}
