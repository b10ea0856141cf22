//! How much a campaign leaves to the rules, and how much it shows.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::ids::Key;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Settings {
    /// Every wound waits for the GM.
    pub confirm_outcomes: bool,
    /// A hero's death or maiming waits, in private, for the GM.
    pub confirm_fates: bool,
    /// The rolls that the rules call for by themselves wait for their roller, who can then change the modifiers.
    pub confirm_rolls: bool,
    /// The GM's characters bid, defend and use what they can without asking the GM.
    pub npcs_answer: bool,
    pub show_npc_dice: bool,
    pub show_npc_modifiers: bool,
    /// Players add and untick modifiers without asking the GM.
    pub players_adjust: bool,
    /// Each player sees what the whole party sees.
    pub party_sight: bool,
    /// A player's move stops where they first see an enemy.
    pub stop_at_first_sight: bool,
    /// Typed rolls are read as Roll20 reads them.
    pub roll20_habits: bool,
    /// After this long, a player's prompt gets its suggested answer. At 0, it waits for ever.
    pub prompt_seconds: i32,
    /// Players can only talk and answer prompts.
    pub paused: bool,
    /// The system's optional rules that are switched on.
    pub house_rules: BTreeSet<Key>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            confirm_outcomes: false,
            confirm_fates: true,
            confirm_rolls: false,
            npcs_answer: false,
            show_npc_dice: true,
            show_npc_modifiers: false,
            players_adjust: false,
            party_sight: false,
            stop_at_first_sight: false,
            roll20_habits: false,
            prompt_seconds: 0,
            paused: false,
            house_rules: BTreeSet::new(),
        }
    }
}
