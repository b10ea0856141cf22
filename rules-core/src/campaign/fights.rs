//! The commands that start, order and end fights.

use std::sync::Arc;

use super::cast::named;
use crate::encounter::{Resolution, Step, initiative, turns};
use crate::ids::{CharacterId, EncounterId, TurnId};
use crate::refusal::Refusal;
use crate::state::{Change, Character, Encounter};

pub fn start(
    cx: &mut Resolution,
    chosen: Option<&[CharacterId]>,
    surprising: &[CharacterId],
    groups: bool,
) -> Step<()> {
    let scene = super::scenes::stage(cx, None)?.scene.id;
    for id in chosen.unwrap_or_default().iter().chain(surprising) {
        unengaged(&*named(cx, *id)?)?;
    }
    let is_ready = |character: &Character| character.encounter.is_none() && !cx.table().is_down(character);
    let present = cx
        .state()
        .tokens_on(scene)
        .iter()
        .map(|token| token.id)
        .filter(|id| chosen.map_or_else(|| is_ready(&cx.character(*id)), |chosen| chosen.contains(id)));
    let mut all: Vec<_> = present.collect();
    for id in chosen.unwrap_or_default().iter().chain(surprising) {
        all.extend((!all.contains(id)).then_some(id));
    }
    if all.is_empty() {
        return Err(Refusal::invalid("There is no one to start a fight with. Put someone on the map first.").into());
    }
    if surprising.iter().enumerate().any(|(index, id)| surprising[..index].contains(id)) {
        return Err(Refusal::invalid("Someone is named twice in `surprising`.").into());
    }
    initiative::start(cx, &all, surprising, groups)
}

fn unengaged(character: &Character) -> Result<(), Refusal> {
    character
        .encounter
        .map_or(Ok(()), |_| Err(Refusal::Invalid(format!("{} is already in a fight.", character.name()))))
}

fn encounter(cx: &Resolution, id: EncounterId) -> Result<Arc<Encounter>, Refusal> {
    cx.state().encounters.get(&id).cloned().ok_or(Refusal::NotFound("fight"))
}

fn fight_of(cx: &Resolution, id: CharacterId) -> Result<Arc<Encounter>, Refusal> {
    let character = named(cx, id)?;
    let fight = cx.state().encounter_of(&character).cloned();
    fight.ok_or_else(|| Refusal::Invalid(format!("{} is not in a fight.", character.name())))
}

pub fn join(cx: &mut Resolution, id: EncounterId, character: CharacterId) -> Step<()> {
    unengaged(&*named(cx, character)?)?;
    initiative::join(cx, &*encounter(cx, id)?, character)
}

pub fn leave(cx: &mut Resolution, character: CharacterId) -> Step<()> {
    fight_of(cx, character)?;
    cx.note(character, format!("{} leaves the fight", cx.character(character).name()));
    turns::leave(cx, character)
}

pub fn reorder(cx: &mut Resolution, character: CharacterId, before: Option<CharacterId>) -> Step<()> {
    let fight = fight_of(cx, character)?;
    let (moved, mut order): (Vec<_>, Vec<_>) =
        fight.order.iter().cloned().partition(|other| other.character == character);
    let place = match before {
        Some(before) => {
            order.iter().position(|other| other.character == before).ok_or(Refusal::NotFound("combatant"))?
        }
        None => order.len(),
    };
    order.splice(place..place, moved);
    cx.emit(Change::OrderSet(Arc::new(Encounter { order, ..*fight })));
    Ok(())
}

pub fn merge(cx: &mut Resolution, into: EncounterId, from: EncounterId) -> Step<()> {
    if into == from {
        return Err(Refusal::invalid("Name two different fights.").into());
    }
    initiative::merge(cx, &*encounter(cx, into)?, &*encounter(cx, from)?);
    Ok(())
}

pub fn end_turn(cx: &mut Resolution, turn: TurnId) -> Step<()> {
    let (&id, &ending) = cx.state().turns.iter().find(|(_, current)| current.id == turn).ok_or(Refusal::TurnOver)?;
    cx.engage(ending.character);
    cx.system.finish_turn(cx, ending.character)?;
    if cx.state().turns.get(&id) == Some(&ending) { turns::advance(cx, id) } else { Ok(()) }
}

pub fn end(cx: &mut Resolution, id: EncounterId) -> Step<()> {
    turns::end(cx, &*encounter(cx, id)?);
    Ok(())
}
