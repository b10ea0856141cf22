//! What a member can ask for.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use uuid::Uuid;

use super::cast::{Description, NewCharacter, TokenChange};
use super::deed::Revision;
use super::journal::Draft;
use super::loot::{HoardChange, Transfer};
use super::maps::{FogTool, MapChange};
use super::scenes::{NewScene, SceneChange};
use super::settings::SettingsChange;
use crate::effects::Added;
use crate::encounter::{Act, Answer, Build, Habit, Values};
use crate::geometry::{Point, Shape};
use crate::ids::{ActionId, CharacterId, EncounterId, Key, LineId, MemberId, PromptId, SceneId, TurnId};
use crate::state::{Brew, Channel, DoorState, Feature, Readers, SavedRoll};
use crate::systems::Design;

/// Those up to `redo` are for everyone; the rest are the GM's. Where `scene` can be left out, it is the sender's own.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(tag = "type", rename_all = "snake_case", deny_unknown_fields)]
pub enum Command {
    /// Chat and typed rolls, as oneself or as a character that one plays.
    Say { text: String, speaker: Option<CharacterId> },
    /// Replace one's saved rolls.
    SaveRolls { rolls: Vec<SavedRoll> },
    /// Take a ready-made hero: an entry of the kind `hero`.
    TakeHero { template: Key, name: Option<String> },
    /// Make a hero. `POST /campaigns/{id}/builder` says what a build comes to.
    BuildCharacter {
        build: Build,
        /// If the rules object, ask the GM to allow it. From a GM, this allows it.
        #[serde(default)]
        ask_gm: bool,
    },
    /// Give a standing answer to one of the topics on a character's sheet.
    SetHabit {
        character: CharacterId,
        topic: Key,
        habit: Habit,
        /// The standing bid, where the topic is a bid. If left out, the server bids.
        bid: Option<i32>,
        /// The id of the one choice that `always` is to make, such as `block-1`. When that isn't open, they are asked.
        choice: Option<Key>,
        /// What the sheet calls that choice.
        label: Option<String>,
    },
    /// Do what one of a character's offers says.
    Act(Act),
    /// Answer a prompt.
    Answer(Answer),
    /// End the turn with this id.
    EndTurn { turn: TurnId },
    /// Drop an action that waits; what it has done so far stands. A player can withdraw their own request to the GM.
    Cancel { action: ActionId },
    /// Open, shut or lock a door. A player needs a token next to it, and can't lock or unlock.
    Door { door: Uuid, state: DoorState, scene: Option<SceneId> },
    /// Go where a pin next to the character leads.
    TakeStairs { character: CharacterId, pin: Uuid },
    /// Put and remove walls and marks. A player can only draw, write, pin and lay templates.
    EditMap(MapChange),
    /// Give a character to a player. A player can hand over their own, and a GM with no `owner` takes one back.
    Assign { character: CharacterId, owner: Option<MemberId> },
    /// Pause the game. No one is told who asked.
    PausePlease {},
    /// Make or change a paper. A player's are pages, which only they read until they show them.
    Write(Draft),
    /// Set who can read a page or a picture.
    Show { paper: Uuid, to: Readers },
    /// Put things from `GET /library` in a folder, or in or out of the archive.
    Shelve { ids: Vec<String>, folder: Option<String>, is_archived: Option<bool> },
    /// Put things from `GET /library` in the bin.
    Delete { ids: Vec<String> },
    /// Take things out of the bin.
    Restore { ids: Vec<String> },
    /// Take or buy something from a hoard or a body.
    Take(Transfer),
    /// Put something in a hoard, or sell it to a merchant.
    Stow(Transfer),
    /// Share a hoard's coins among the party.
    Split { hoard: Uuid },
    /// Take back one's own last move, if nothing has been rolled or revealed since, or else one's last edit.
    Undo {},
    /// Do again the edit that one last undid.
    Redo {},

    /// Put a ready-made character on a map.
    AddCharacter(NewCharacter),
    /// Make another of each, with the same sheet and no wounds.
    Copy { characters: Vec<CharacterId> },
    /// Change a character's name, picture or side.
    Describe(Description),
    /// Put a character in the bin.
    RemoveCharacter { character: CharacterId },
    /// Put several in the bin, as one edit, which one undo takes back.
    RemoveCharacters { characters: BTreeSet<CharacterId> },
    /// Put a token somewhere, whatever the rules say.
    Place { character: CharacterId, to: Point, scene: Option<SceneId> },
    /// Hide a token from the players, or show it.
    Hide { character: CharacterId, hidden: bool },
    /// Turn, size, light, lock or shift some tokens.
    EditTokens(TokenChange),
    /// Change a number on a sheet.
    SetNumber { character: CharacterId, name: Key, value: i32 },
    /// Change what is written in a field of text.
    SetText { character: CharacterId, name: Key, text: String },
    /// Give a trait, or with an `amount` of 0 take it away.
    SetFeature { character: CharacterId, feature: Feature },
    /// Change what is left of a pool.
    SetPool { character: CharacterId, pool: Key, left: i32 },
    /// Give or take gear.
    SetItem { character: CharacterId, entry: Key, quantity: i32 },
    /// Deal damage that nothing reduces.
    Damage { character: CharacterId, amount: i32 },
    /// Put a condition on a character. `GET /entries` says what each takes.
    AddCondition {
        character: CharacterId,
        condition: Key,
        amount: Option<i32>,
        part: Option<Key>,
        /// It ends by itself after this much of the game's time.
        seconds: Option<i32>,
    },
    /// End a condition.
    RemoveCondition { character: CharacterId, condition: Key, part: Option<Key> },
    /// Set the modifiers that a character's next roll takes.
    ModifyNextRoll { character: CharacterId, modifiers: Vec<Added> },

    /// Do one of the things in the system's `forms`: ask for a roll, pass time, travel.
    Direct {
        form: Key,
        #[serde(default)]
        values: Values,
    },

    /// Roll initiative.
    StartEncounter {
        /// If left out, everyone on the sender's scene who isn't down or already fighting.
        characters: Option<Vec<CharacterId>>,
        /// These go first, in this order, without rolling.
        #[serde(default)]
        surprising: Vec<CharacterId>,
        /// NPCs with the same numbers share one roll, unless this is false.
        groups: Option<bool>,
    },
    /// Bring someone into a fight, rolling their initiative.
    JoinEncounter { encounter: EncounterId, character: CharacterId },
    /// Take someone out of their fight.
    LeaveEncounter { character: CharacterId },
    /// Move someone in the turn order: before another, or with no `before` to the end.
    Reorder { character: CharacterId, before: Option<CharacterId> },
    /// Make one fight of two.
    MergeEncounters { into: EncounterId, from: EncounterId },
    /// End a fight.
    EndEncounter { encounter: EncounterId },

    /// Make a scene, which only the sender then sees.
    AddScene(Box<NewScene>),
    /// Change a scene's name, size, grid or lighting.
    EditScene(SceneChange),
    /// Put a scene in the bin.
    RemoveScene { scene: SceneId },
    /// Look at a scene, without the players.
    ViewScene { scene: SceneId },
    /// Take some members, or everyone, to a scene, with their characters.
    ShowScene { scene: SceneId, members: Option<Vec<MemberId>>, at: Option<Point> },
    /// Fit the grid to the picture: the box between two of its grid's corners is so many `squares` across.
    AlignGrid { scene: Option<SceneId>, from: Point, to: Point, squares: i32 },
    /// Cover or reveal a shape, or with none the whole scene.
    PaintFog { scene: Option<SceneId>, tool: FogTool, shape: Option<Shape> },
    /// Change the campaign's settings. What is left out stays.
    ChangeSettings(SettingsChange),
    /// Put play back as it was just after this line. Chat, the journal and what has been prepared stay.
    Rewind { line: LineId },
    /// Take back the latest action, or a rewind, by one of its lines.
    TakeBack { line: LineId },
    /// Play the latest action again, with the same dice and one thing changed.
    Replay { line: LineId, change: Revision },
    /// Add homebrew, or replace the entries with the same ids.
    SetEntries { entries: Vec<Brew> },
    /// Make an item from a name, and hand it to someone.
    InventItem {
        name: String,
        #[serde(default)]
        summary: String,
        /// Players see only its name.
        #[serde(default)]
        is_secret: bool,
        character: Option<CharacterId>,
    },
    /// Make or change a chest, a merchant or a stash.
    SetHoard(HoardChange),
    /// Roll on a table in the journal.
    RollTable {
        table: Uuid,
        /// The players see the result too.
        #[serde(default)]
        is_open: bool,
    },
    /// Put a prepared encounter on the sender's scene.
    PlaceEncounter {
        encounter: Uuid,
        at: Option<Point>,
        #[serde(default)]
        hidden: bool,
        /// Roll initiative for everyone there.
        #[serde(default)]
        fight: bool,
    },
    /// Play an uploaded sound for everyone, or with none stop it.
    PlaySound { channel: Channel, upload: Option<Uuid> },
    /// List a file that has been stored. `POST /uploads` sends this by itself.
    AddUpload {
        upload: Uuid,
        name: String,
        #[serde(default)]
        folder: String,
        is_sound: bool,
    },
    /// Save several new papers, all or none.
    WriteAll { papers: Vec<Draft> },
    /// Copy things from the library of another campaign that the sender is a GM of.
    CopyIn { campaign: Uuid, ids: Vec<String> },
    /// Let bots take so many of these characters' turns, and answer for them meanwhile. 0 stops them.
    Autoplay { characters: Vec<CharacterId>, turns: i32 },
    /// Have a bot take one step of this turn. The server sends these for `autoplay`.
    BotStep { turn: TurnId },
    /// Give a prompt its suggested answer. The server sends this when a timer runs out.
    TimeOut { prompt: PromptId },
    /// Define a freeform campaign's sheet.
    SetSheet { sheet: Box<Design> },
}

impl Command {
    /// What anyone can send at any time, spectators included.
    pub fn is_talk(&self) -> bool {
        matches!(
            self,
            Self::Say { .. } | Self::SaveRolls { .. } | Self::PausePlease {} | Self::Write(_) | Self::Show { .. }
        ) || matches!(self, Self::Shelve { .. } | Self::Delete { .. } | Self::Restore { .. })
    }

    /// Whether its lines stand, whatever is rewound.
    pub fn is_lasting(&self) -> bool {
        matches!(
            self,
            Self::Say { .. }
                | Self::PausePlease {}
                | Self::Show { .. }
                | Self::RollTable { .. }
                | Self::SetSheet { .. }
        )
    }

    /// Whether it can be the latest action, which the GM can take back.
    pub fn is_deed(&self) -> bool {
        matches!(
            self,
            Self::Act(_) | Self::BotStep { .. } | Self::EndTurn { .. } | Self::Direct { .. } | Self::Damage { .. }
        ) || matches!(
            self,
            Self::StartEncounter { .. }
                | Self::EndEncounter { .. }
                | Self::Take(_)
                | Self::Stow(_)
                | Self::Split { .. }
        )
    }

    /// With the GM's leave.
    pub fn allowed(self) -> Self {
        if let Self::Act(act) = self { Self::Act(Act { ask_gm: true, ..act }) } else { self }
    }

    /// What settles something already begun, and so goes on during a pause.
    pub fn is_reply(&self) -> bool {
        matches!(self, Self::Answer(_) | Self::Cancel { .. } | Self::SetHabit { .. })
    }

    /// The character whose sheet it changes, if it is of a kind that players can send where sheets are open.
    pub fn edited(&self) -> Option<CharacterId> {
        match self {
            Self::SetNumber { character, .. }
            | Self::SetText { character, .. }
            | Self::SetPool { character, .. }
            | Self::AddCondition { character, .. }
            | Self::RemoveCondition { character, .. } => Some(*character),
            _ => None,
        }
    }

    pub fn is_for_players(&self) -> bool {
        let is_play = matches!(
            self,
            Self::TakeHero { .. }
                | Self::BuildCharacter { .. }
                | Self::Act(_)
                | Self::EndTurn { .. }
                | Self::Door { .. }
                | Self::TakeStairs { .. }
                | Self::Assign { .. }
                | Self::Take(_)
                | Self::Stow(_)
                | Self::Split { .. }
        );
        is_play || self.is_talk() || self.is_reply() || matches!(self, Self::EditMap(_) | Self::Undo {} | Self::Redo {})
    }
}
