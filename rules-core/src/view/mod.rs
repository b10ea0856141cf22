//! What each member may know. Views are built by adding, never by deleting from the whole.

mod desk;
mod map;
mod project;
mod touched;
mod update;

use std::sync::Arc;

pub use desk::{HoardView, LatestView, PaperView};
pub use map::{ChunkView, MarkView};
pub use project::Lens;
use serde::Serialize;
pub use touched::Touched;
pub use update::Update;
use utoipa::ToSchema;

use crate::encounter::{Badge, Pool, Question};
use crate::ids::{ActionId, CardId, CharacterId, EncounterId, Key, MemberId, PromptId, SceneId, TurnId};
use crate::state::{Door, Role, SavedRoll, Scene, Seat, Settings, Side, Sound, Token};
use crate::systems::SystemId;

/// All that one member may know.
#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
pub struct View {
    pub you: MemberId,
    pub role: Role,
    pub campaign: CampaignView,
    pub own: OwnView,
    pub members: Vec<Arc<Seat>>,
    pub scenes: Vec<Arc<Scene>>,
    pub characters: Vec<CharacterView>,
    pub tokens: Vec<Token>,
    /// These three are of the member's own scene.
    pub marks: Vec<MarkView>,
    pub doors: Vec<Door>,
    pub fog: Vec<ChunkView>,
    pub encounters: Vec<EncounterView>,
    pub turns: Vec<TurnView>,
    pub papers: Vec<PaperView>,
    pub hoards: Vec<HoardView>,
    /// Whom the table waits for.
    pub waits: Vec<WaitView>,
    /// The questions that this member can answer.
    pub prompts: Vec<PromptView>,
}

#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
pub struct CampaignView {
    #[schema(value_type = String)]
    pub name: Arc<str>,
    pub system: SystemId,
    /// The scene that this member is on.
    pub scene: Option<SceneId>,
    /// The scene has fog, so what `fog` doesn't list as explored is unknown.
    pub fogged: bool,
    /// The scene is sketched, so what `fog` doesn't list as floor is solid.
    pub sketched: bool,
    /// For a GM, the scene that each member is on.
    pub whereabouts: Vec<Whereabouts>,
    pub settings: Arc<Settings>,
    /// Seconds of the game's own time, and the same in words, with the weather.
    pub clock: i64,
    pub time: String,
    pub sounds: Vec<Sound>,
}

#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
pub struct Whereabouts {
    pub member: MemberId,
    pub scene: SceneId,
}

#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
pub struct OwnView {
    pub saved_rolls: Arc<Vec<SavedRoll>>,
    pub can_undo: bool,
    pub can_redo: bool,
    /// For a GM.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub latest: Option<LatestView>,
}

#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
pub struct CharacterView {
    pub id: CharacterId,
    pub name: String,
    /// For a GM.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub true_name: Option<String>,
    pub icon: Key,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub picture: Option<uuid::Uuid>,
    pub shows_health: bool,
    pub colour: Key,
    pub hero: bool,
    pub side: Side,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub owner: Option<MemberId>,
    /// The ready-made hero that it began as.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub template: Option<Key>,
    /// Out of the fight.
    pub down: bool,
    pub conditions: Vec<Badge>,
    /// All of them for whoever plays it, and health for the others if it `shows_health`.
    pub pools: Vec<Pool>,
    /// What can be taken from their body.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub loot: Option<HoardView>,
    /// For a GM: how many more of their turns a bot takes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bot_turns: Option<i32>,
}

#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
pub struct EncounterView {
    pub id: EncounterId,
    pub order: Vec<CharacterId>,
}

#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
pub struct TurnView {
    /// The encounter's id.
    pub id: EncounterId,
    pub round: i32,
    /// Null, as `turn` is, while the turn belongs to someone unseen.
    pub character: Option<CharacterId>,
    /// What `end_turn` names.
    pub turn: Option<TurnId>,
    /// Of those who are seen and have yet to act this round, or else of all, the first.
    pub next: Option<CharacterId>,
}

#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
pub struct WaitView {
    /// What `cancel` names.
    pub id: ActionId,
    pub card: Option<CardId>,
    /// The fight that it holds up.
    pub encounter: Option<EncounterId>,
    /// "Telephus to choose a defence", or "the GM".
    pub waiting_for: String,
    pub can_cancel: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
pub struct PromptView {
    pub id: PromptId,
    pub action: ActionId,
    /// When it gets its suggested answer, in milliseconds since 1970.
    pub deadline: Option<i64>,
    #[serde(flatten)]
    pub question: Question,
}
