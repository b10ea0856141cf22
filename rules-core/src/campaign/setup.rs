//! The map's size and look, and the campaign's settings.

use std::sync::Arc;

use super::command::SettingsChange;
use crate::encounter::{Resolution, Step};
use crate::geometry::Ground;
use crate::ids::SceneId;
use crate::refusal::{Refusal, within};
use crate::state::{Change, Floor, Scene, Settings};
use crate::text;

const SIDES: std::ops::RangeInclusive<i32> = 4..=100;

pub fn edit_scene(
    cx: &mut Resolution,
    id: SceneId,
    name: Option<&str>,
    (columns, rows): (Option<i32>, Option<i32>),
    floor: Option<Floor>,
) -> Step<()> {
    let old = cx.state().scenes.get(&id).ok_or(Refusal::NotFound("map"))?;
    let name = text::name("A map's name", name.unwrap_or(&old.name))?;
    let columns = within("A map's columns", columns.unwrap_or(old.columns), SIDES)?;
    let rows = within("A map's rows", rows.unwrap_or(old.rows), SIDES)?;
    let ground = Ground { columns, rows, blocked: Vec::new(), crowded: Vec::new() };
    if let Some(outside) = cx.state().tokens_on(id).iter().find(|token| !ground.holds(token.footprint())) {
        let name = cx.character(outside.id).name().to_owned();
        return Err(Refusal::Invalid(format!("{name} would be off a map of that size. Move them first.")).into());
    }
    cx.emit(Change::SceneSet(Arc::new(Scene { id, name, columns, rows, floor: floor.unwrap_or(old.floor) })));
    Ok(())
}

pub fn change_settings(cx: &mut Resolution, new: &SettingsChange) -> Step<()> {
    if new.house_rules.iter().flatten().any(|id| !cx.system.house_rules().iter().any(|rule| *id == rule.id)) {
        return Err(Refusal::NotFound("house rule").into());
    }
    let old = &cx.state().settings;
    cx.emit(Change::SettingsChanged(Arc::new(Settings {
        confirm_outcomes: new.confirm_outcomes.unwrap_or(old.confirm_outcomes),
        confirm_fates: new.confirm_fates.unwrap_or(old.confirm_fates),
        confirm_rolls: new.confirm_rolls.unwrap_or(old.confirm_rolls),
        show_npc_dice: new.show_npc_dice.unwrap_or(old.show_npc_dice),
        show_npc_modifiers: new.show_npc_modifiers.unwrap_or(old.show_npc_modifiers),
        players_adjust: new.players_adjust.unwrap_or(old.players_adjust),
        house_rules: new
            .house_rules
            .as_ref()
            .map_or_else(|| old.house_rules.clone(), |ids| ids.iter().cloned().collect()),
    })));
    Ok(())
}
