//! Changing the campaign's settings.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::encounter::{Resolution, Step};
use crate::ids::Key;
use crate::refusal::{Refusal, within};
use crate::state::{Change, Settings};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct SettingsChange {
    confirm_outcomes: Option<bool>,
    confirm_fates: Option<bool>,
    confirm_rolls: Option<bool>,
    npcs_answer: Option<bool>,
    show_npc_dice: Option<bool>,
    show_npc_modifiers: Option<bool>,
    players_adjust: Option<bool>,
    party_sight: Option<bool>,
    stop_at_first_sight: Option<bool>,
    roll20_habits: Option<bool>,
    prompt_seconds: Option<i32>,
    paused: Option<bool>,
    house_rules: Option<Vec<Key>>,
}

pub fn change(cx: &mut Resolution, new: &SettingsChange) -> Step<()> {
    if new.house_rules.iter().flatten().any(|id| !cx.system.house_rules().iter().any(|rule| *id == rule.id)) {
        return Err(Refusal::NotFound("house rule").into());
    }
    let old = &cx.state().settings;
    cx.emit(Change::SettingsChanged(Arc::new(Settings {
        confirm_outcomes: new.confirm_outcomes.unwrap_or(old.confirm_outcomes),
        confirm_fates: new.confirm_fates.unwrap_or(old.confirm_fates),
        confirm_rolls: new.confirm_rolls.unwrap_or(old.confirm_rolls),
        npcs_answer: new.npcs_answer.unwrap_or(old.npcs_answer),
        show_npc_dice: new.show_npc_dice.unwrap_or(old.show_npc_dice),
        show_npc_modifiers: new.show_npc_modifiers.unwrap_or(old.show_npc_modifiers),
        players_adjust: new.players_adjust.unwrap_or(old.players_adjust),
        party_sight: new.party_sight.unwrap_or(old.party_sight),
        stop_at_first_sight: new.stop_at_first_sight.unwrap_or(old.stop_at_first_sight),
        roll20_habits: new.roll20_habits.unwrap_or(old.roll20_habits),
        prompt_seconds: within(
            "A timer in seconds",
            new.prompt_seconds.unwrap_or(old.prompt_seconds),
            0..=30 * 86_400,
        )?,
        paused: new.paused.unwrap_or(old.paused),
        house_rules: new
            .house_rules
            .as_ref()
            .map_or_else(|| old.house_rules.clone(), |ids| ids.iter().cloned().collect()),
    })));
    Ok(())
}
