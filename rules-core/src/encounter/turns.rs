//! Passing the turn, and leaving a fight.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::{Resolution, Step};
use crate::ids::{CharacterId, EncounterId, TurnId};
use crate::log::{LineKind, Wording};
use crate::state::{Change, Encounter, Turn};

/// Ends the turn, and gives the next to whoever can use it. At most one round begins, so a fight in which no one can
/// act comes to rest on its last combatant. That isn't a hidden body, or the table would learn of it.
pub fn advance(cx: &mut Resolution, id: EncounterId) -> Step<()> {
    let mut began_a_round = false;
    while let Some(encounter) = cx.state().encounters.get(&id).cloned() {
        let current = cx.state().turns.get(&id).copied();
        let mut round = current.map_or(0, |turn| turn.round);
        let mut waiting = encounter.order.iter().filter(|combatant| combatant.last_round < round).peekable();
        let next = waiting.peek().copied();
        let is_idle = |id: CharacterId| {
            let character = cx.character(id);
            cx.table().is_down(&character) && cx.token(&character).is_ok_and(|token| token.hidden)
        };
        if began_a_round && waiting.all(|combatant| is_idle(combatant.character)) {
            break;
        }
        if let Some(turn) = current.filter(|turn| encounter.characters().any(|id| id == turn.character)) {
            cx.system.end_turn(cx, turn.character);
            cx.drain(turn.character, super::BOT_TURNS, 1);
            cx.set_pool(turn.character, super::BOT_STEPS, 0);
        }
        if next.is_none() {
            (began_a_round, round) = (true, round + 1);
            announce(cx, &encounter, Wording::new(LineKind::Heading, format!("Round {round}")));
            encounter.characters().for_each(|character| cx.system.begin_round(cx, character));
        }

        let character = next.unwrap_or(&encounter.order[0]).character;
        let turn = Turn { id: TurnId(cx.new_id()?), character, round };
        cx.emit(Change::TurnBegan(id, turn));
        cx.set_pool(character, super::movement::CARRIED, 0);
        cx.run.engaged = vec![character];
        cx.close_card(&[character]);
        cx.settle();
        let can_act = cx.system.begin_turn(cx, character)?;
        // The GM may have moved the turn on while a question about its start was open.
        if can_act || cx.state().turns.get(&id) != Some(&turn) {
            break;
        }
    }
    Ok(())
}

/// For someone who fell in the middle of their own act.
pub fn pass_if_down(cx: &mut Resolution, id: CharacterId) -> Step<()> {
    let character = cx.character(id);
    let fight = character.encounter.filter(|_| cx.state().has_turn(&character) && cx.table().is_down(&character));
    fight.map_or(Ok(()), |fight| advance(cx, fight))
}

/// Takes someone out of their fight. If it was their turn, it passes on.
pub fn leave(cx: &mut Resolution, character: CharacterId) -> Step<()> {
    let leaver = cx.character(character);
    let Some(encounter) = cx.state().encounter_of(&leaver).cloned() else { return Ok(()) };
    let order: Vec<_> = encounter.order.iter().filter(|other| other.character != character).cloned().collect();
    if order.is_empty() {
        end(cx, &encounter);
        return Ok(());
    }
    let had_turn = cx.state().has_turn(&leaver);
    cx.system.leave_encounter(cx, character);
    cx.set_pool(character, super::BOT_TURNS, 0);
    cx.emit(Change::OrderSet(Arc::new(Encounter { order, ..*encounter })));
    if had_turn { advance(cx, encounter.id) } else { Ok(()) }
}

pub fn end(cx: &mut Resolution, encounter: &Encounter) {
    announce(cx, encounter, Wording::new(LineKind::Heading, "The fight is over"));
    cx.emit(Change::EncounterEnded(encounter.id));
    encounter.characters().for_each(|id| cx.set_pool(id, super::BOT_TURNS, 0));
    // Bystanders can be caught up in a fight too, and have no turn in which to recover.
    let scenes: BTreeSet<_> = encounter.characters().map(|id| cx.character(id).scene).collect();
    let present: Vec<_> =
        scenes.into_iter().flat_map(|scene| cx.state().tokens_on(scene)).map(|token| token.id).collect();
    for character in present {
        if cx.character(character).encounter.is_none() {
            cx.system.leave_encounter(cx, character);
        }
    }
}

/// To the table, if it can see anyone in the fight.
fn announce(cx: &mut Resolution, encounter: &Encounter, wording: Wording) {
    cx.close_card(&[]);
    cx.tell_of_any(&encounter.characters().collect::<Vec<_>>(), wording);
}
