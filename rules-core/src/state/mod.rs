//! A campaign's state, in words that all systems share. A clone is cheap, and shares all that neither copy changes.

mod change;
mod character;
mod member;
mod order;
mod scene;
mod settings;

use std::sync::Arc;

pub use change::{Change, CharacterChange};
pub use character::{Character, Item, Numbers, Profile, Side};
use imbl::OrdMap;
pub use member::{Member, Role, Seat};
pub use order::{Combatant, Encounter, Turn};
pub use scene::{Floor, Scene, Token};
use serde::{Deserialize, Serialize};
pub use settings::Settings;

use crate::ids::{CharacterId, EncounterId, MemberId, SceneId};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct State {
    pub settings: Arc<Settings>,
    /// The scene that the players are shown.
    pub shown: Option<SceneId>,
    pub seats: OrdMap<MemberId, Arc<Seat>>,
    pub scenes: OrdMap<SceneId, Arc<Scene>>,
    /// Never removed, only flagged, so an id that was once good can always be looked up.
    pub characters: OrdMap<CharacterId, Arc<Character>>,
    /// A scene's tokens lie side by side, since paths and ranges read them all.
    tokens: OrdMap<SceneId, Arc<Vec<Token>>>,
    pub encounters: OrdMap<EncounterId, Arc<Encounter>>,
    pub turns: OrdMap<EncounterId, Turn>,
}

impl State {
    pub fn token_of(&self, character: &Character) -> Option<&Token> {
        self.tokens_on(character.scene?).iter().find(|token| token.id == character.id)
    }

    pub fn tokens_on(&self, scene: SceneId) -> &[Token] {
        self.tokens.get(&scene).map_or(&[], |tokens| tokens)
    }

    pub fn encounter_of(&self, character: &Character) -> Option<&Arc<Encounter>> {
        self.encounters.get(&character.encounter?)
    }

    pub fn has_turn(&self, character: &Character) -> bool {
        character.encounter.and_then(|id| self.turns.get(&id)).is_some_and(|turn| turn.character == character.id)
    }

    /// Whether every member may know of this character.
    pub fn is_public(&self, character: &Character) -> bool {
        self.token_of(character).is_some_and(|token| !token.hidden && Some(token.scene) == self.shown)
    }

    /// The one test of who may know that a character is there.
    pub fn knows(&self, viewer: Member, character: &Character) -> bool {
        !character.deleted && (viewer.controls(character) || self.is_public(character))
    }

    pub fn known(&self, viewer: Member, id: CharacterId) -> Option<&Arc<Character>> {
        self.characters.get(&id).filter(|character| self.knows(viewer, character))
    }

    pub fn member_name(&self, member: MemberId) -> &str {
        self.seats.get(&member).map_or("Someone", |seat| &seat.name)
    }
}
