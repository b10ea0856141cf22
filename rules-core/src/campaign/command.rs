//! What a member can ask for.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::effects::Added;
use crate::encounter::{Act, Answer};
use crate::geometry::Point;
use crate::ids::{ActionId, CharacterId, EncounterId, Key, MemberId, SceneId, TurnId};
use crate::state::{Floor, Side};

/// The first six are for everyone; the rest are the GM's.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(tag = "type", rename_all = "snake_case", deny_unknown_fields)]
pub enum Command {
    /// Chat. `/roll`, `/gmroll`, `/w NAME` and `/me` are understood.
    Say {
        text: String,
    },
    /// Take a ready-made hero: an entry of the kind `hero`.
    TakeHero {
        template: Key,
        name: Option<String>,
    },
    /// Do what one of a character's offers says.
    Act(Act),
    /// Answer a prompt.
    Answer(Answer),
    /// End the turn with this id.
    EndTurn {
        turn: TurnId,
    },
    /// Drop an action that waits; what it has done so far stands. A player can withdraw their own request to the GM.
    Cancel {
        action: ActionId,
    },

    /// Put a ready-made hero or enemy on the map, at or near `at`.
    AddCharacter {
        template: Key,
        name: Option<String>,
        at: Option<Point>,
        #[serde(default)]
        hidden: bool,
    },
    /// Change a character's name or side.
    Describe {
        character: CharacterId,
        name: Option<String>,
        side: Option<Side>,
    },
    /// Give a character to a player, or with no `owner` take it back.
    Assign {
        character: CharacterId,
        owner: Option<MemberId>,
    },
    RemoveCharacter {
        character: CharacterId,
    },
    /// Put a token somewhere, whatever the rules say.
    Place {
        character: CharacterId,
        to: Point,
    },
    Hide {
        character: CharacterId,
        hidden: bool,
    },
    /// Change a number on a sheet.
    SetNumber {
        character: CharacterId,
        name: Key,
        value: i32,
    },
    /// Change what is left of a pool.
    SetPool {
        character: CharacterId,
        pool: Key,
        left: i32,
    },
    /// Give or take gear.
    SetItem {
        character: CharacterId,
        entry: Key,
        quantity: i32,
    },
    /// Deal damage that nothing reduces.
    Damage {
        character: CharacterId,
        amount: i32,
    },
    AddCondition {
        character: CharacterId,
        condition: Key,
        amount: Option<i32>,
        part: Option<Key>,
    },
    RemoveCondition {
        character: CharacterId,
        condition: Key,
        part: Option<Key>,
    },
    /// Set the modifiers that a character's next roll takes.
    ModifyNextRoll {
        character: CharacterId,
        modifiers: Vec<Added>,
    },

    /// Roll initiative.
    StartEncounter {
        /// If left out, everyone on the map who isn't down.
        characters: Option<Vec<CharacterId>>,
        /// These go first, in this order, without rolling.
        #[serde(default)]
        surprising: Vec<CharacterId>,
        /// NPCs with the same numbers share one roll, unless this is false.
        groups: Option<bool>,
    },
    JoinEncounter {
        encounter: EncounterId,
        character: CharacterId,
    },
    LeaveEncounter {
        character: CharacterId,
    },
    /// Move someone in the turn order: before another, or with no `before` to the end.
    Reorder {
        character: CharacterId,
        before: Option<CharacterId>,
    },
    EndEncounter {
        encounter: EncounterId,
    },

    /// Change a map. What is left out stays.
    EditScene {
        scene: SceneId,
        name: Option<String>,
        columns: Option<i32>,
        rows: Option<i32>,
        floor: Option<Floor>,
    },
    /// Change the campaign's settings. What is left out stays.
    ChangeSettings(SettingsChange),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct SettingsChange {
    pub confirm_outcomes: Option<bool>,
    pub confirm_fates: Option<bool>,
    pub confirm_rolls: Option<bool>,
    pub show_npc_dice: Option<bool>,
    pub show_npc_modifiers: Option<bool>,
    pub players_adjust: Option<bool>,
    pub house_rules: Option<Vec<Key>>,
}

impl Command {
    pub fn is_for_players(&self) -> bool {
        matches!(
            self,
            Self::Say { .. }
                | Self::TakeHero { .. }
                | Self::Act(_)
                | Self::Answer(_)
                | Self::EndTurn { .. }
                | Self::Cancel { .. }
        )
    }
}
