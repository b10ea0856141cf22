//! Making edits so that they can be taken back. An undo is an edit like any other, on the table as it is now.

use std::sync::Arc;

use crate::encounter::{Resolution, Step, turns};
use crate::refusal::Refusal;
use crate::state::{Change, CharacterChange, Edit, Encounter, Making, MapEdit, Removed, Token};

pub fn make(cx: &mut Resolution, edit: &Edit) -> Step<()> {
    perform(cx, edit, Making::Fresh)
}

/// For something already done, with the edit that takes it back.
pub fn record(cx: &mut Resolution, inverse: Edit) {
    cx.emit(Change::EditMade(cx.by.id, Making::Fresh, Arc::new(inverse)));
}

pub fn step(cx: &mut Resolution, making: Making) -> Step<()> {
    if let Some(retreat) = cx.state().retreats.get(&cx.by.id).filter(|_| making == Making::Undo).cloned() {
        return super::retreat::take_back(cx, &retreat);
    }
    let history = cx.state().histories.get(&cx.by.id).cloned().unwrap_or_default();
    let (edits, verb) = if making == Making::Undo { (&history.undo, "undo") } else { (&history.redo, "redo") };
    perform(cx, edits.last().ok_or_else(|| Refusal::Invalid(format!("You have nothing to {verb}.")))?, making)
}

fn perform(cx: &mut Resolution, edit: &Edit, making: Making) -> Step<()> {
    let inverse = inverse(cx, edit);
    cx.emit(Change::EditMade(cx.by.id, making, Arc::new(inverse)));
    match edit {
        Edit::Map(scene, edit) => cx.emit(Change::MapEdited(*scene, edit.clone())),
        Edit::Fog(scene, covered, revealed) => cx.emit(Change::FogPainted(*scene, covered.clone(), revealed.clone())),
        Edit::SceneDeleted(scene, deleted) => super::scenes::set_deleted(cx, *scene, *deleted)?,
        Edit::Tokens(tokens) => tokens
            .iter()
            .filter(|token| !cx.character(token.id).deleted)
            .collect::<Vec<_>>()
            .into_iter()
            .try_for_each(|token| put_token(cx, token))?,
        Edit::Restore(removed) => removed.iter().for_each(|removed| restore(cx, removed)),
        Edit::Remove(characters) => {
            for &id in characters {
                cx.change(id, CharacterChange::Deleted);
                cx.system.displaced(cx, id);
                turns::leave(cx, id)?;
            }
        }
    }
    Ok(())
}

fn inverse(cx: &Resolution, edit: &Edit) -> Edit {
    let state = cx.state();
    let token = |id| state.token_of(&state.characters[id]).copied();
    match edit {
        Edit::Map(scene, edit) => {
            let layout = &state.scenes[scene].layout;
            let put = || edit.walls.iter().map(|wall| wall.id).chain(edit.marks.iter().map(|mark| mark.id));
            let touched = || put().chain(edit.remove.iter().copied());
            Edit::Map(
                *scene,
                Arc::new(MapEdit {
                    walls: touched().filter_map(|id| layout.walls.get(&id).copied()).collect(),
                    marks: touched().filter_map(|id| layout.marks.get(&id).cloned()).collect(),
                    remove: put()
                        .filter(|id| !layout.walls.contains_key(id) && !layout.marks.contains_key(id))
                        .collect(),
                }),
            )
        }
        Edit::Fog(scene, ..) => {
            Edit::Fog(*scene, state.scenes[scene].layout.covered.clone(), state.scenes[scene].layout.revealed.clone())
        }
        Edit::SceneDeleted(scene, deleted) => Edit::SceneDeleted(*scene, !deleted),
        Edit::Tokens(tokens) => Edit::Tokens(tokens.iter().filter_map(|new| token(&new.id)).collect()),
        Edit::Restore(removed) => Edit::Remove(removed.iter().map(|removed| removed.token.id).collect()),
        Edit::Remove(characters) => {
            let place = |id| {
                let fight = state.encounter_of(&state.characters[id])?;
                fight
                    .order
                    .iter()
                    .enumerate()
                    .find(|(_, other)| other.character == *id)
                    .map(|(index, combatant)| (fight.id, index, combatant.clone()))
            };
            Edit::Restore(
                characters.iter().filter_map(|id| Some(Removed { token: token(id)?, place: place(id) })).collect(),
            )
        }
    }
}

/// Whoever plays the token follows it to another scene.
pub fn put_token(cx: &mut Resolution, token: &Token) -> Step<()> {
    let character = cx.character(token.id);
    let old = cx.token(&character)?;
    if cx.state().scenes[&token.scene].deleted {
        return Ok(());
    }
    cx.emit(Change::TokenPlaced(Token { hidden: token.hidden || old.hidden, ..*token }));
    if !token.hidden {
        cx.reveal(&cx.character(token.id))?;
    }
    if let Some(owner) = character.profile.owner.filter(|_| old.scene != token.scene) {
        cx.emit(Change::MemberSent(owner, token.scene));
    }
    cx.system.displaced(cx, token.id);
    Ok(())
}

fn restore(cx: &mut Resolution, Removed { token, place }: &Removed) {
    if !cx.character(token.id).deleted || cx.state().scenes[&token.scene].deleted {
        return;
    }
    cx.change(token.id, CharacterChange::Restored);
    cx.emit(Change::TokenPlaced(*token));
    if let Some((fight, index, combatant)) =
        place.as_ref().and_then(|(id, index, combatant)| Some((cx.state().encounters.get(id)?, *index, combatant)))
    {
        let mut order = fight.order.clone();
        order.insert(index.min(order.len()), combatant.clone());
        cx.emit(Change::OrderSet(Arc::new(Encounter { id: fight.id, order })));
        cx.system.begin_round(cx, token.id);
    }
}
