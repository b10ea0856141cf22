//! Actions and Wait Actions: two come with each round, and what a turn leaves over waits for the next.

use super::condition::{self, Forbids};
use super::objection::Barred;
use crate::encounter::{Act, Forecast, Objection, Resolution};
use crate::ids::CharacterId;
use crate::state::Character;
use crate::text::counted;

pub const ACTIONS: &str = "actions";
pub const WAITING: &str = "waiting";
/// What is left of the last move, which can go on for as long as nothing else is done.
pub const STRIDE: &str = "stride";
pub const CHARGED: &str = "charged";
pub const CONCENTRATED: &str = "concentrated";
pub const A_ROUND: i32 = 2;

pub fn cost(act: &Act) -> i32 {
    if act.has(CONCENTRATED) { 2 } else { 1 }
}

pub fn forecast(character: &Character, cost: i32) -> Forecast {
    Forecast::saying(if cost == 0 || character.encounter.is_none() { "Free".into() } else { counted(cost, "Action") })
}

/// What a character can spend on anything but a defence.
pub fn usable(cx: &Resolution, character: &Character) -> i32 {
    character.pool(if cx.state().has_turn(character) { ACTIONS } else { WAITING })
}

pub fn can_act(cx: &Resolution, character: &Character) -> bool {
    [Forbids::Actions, Forbids::AllButStanding]
        .iter()
        .all(|what| condition::forbidding(cx.catalogue, character, *what).is_none())
}

/// Objects unless the character is on their feet and can spend `cost`. Outside a fight, nothing costs Actions.
pub fn check(cx: &mut Resolution, character: &Character, cost: i32) {
    let forbids = |what| condition::forbidding(cx.catalogue, character, what).is_some();
    let is_only_prone = forbids(Forbids::AllButStanding) && !forbids(Forbids::Actions);
    cx.require(!is_only_prone, || Barred::Prone(character.name()));
    check_lying(cx, character, cost);
}

pub fn check_lying(cx: &mut Resolution, character: &Character, cost: i32) {
    let name = character.name();
    if let Some(condition) = condition::forbidding(cx.catalogue, character, Forbids::Actions) {
        return cx.object(Objection::Prevented(name, condition));
    }
    if character.encounter.is_none() {
        return;
    }
    match (usable(cx, character), cx.state().has_turn(character)) {
        (0, false) => cx.object(Barred::NothingHeld(name)),
        (left, _) if left >= cost => {}
        (0, true) => cx.object(Barred::NoActions(name)),
        _ => cx.object(Barred::OneActionShort(name)),
    }
}

/// Wait Actions go first.
pub fn pay(cx: &mut Resolution, id: CharacterId, cost: i32) {
    let from_waiting = cx.drain(id, WAITING, cost);
    cx.drain(id, ACTIONS, cost - from_waiting);
    if cost > 0 {
        cx.set_pool(id, STRIDE, 0);
    }
}

pub fn refresh(cx: &mut Resolution, id: CharacterId) {
    if !cx.character(id).has(condition::DEAD) {
        cx.set_pool(id, ACTIONS, A_ROUND);
    }
}

pub fn begin_turn(cx: &mut Resolution, id: CharacterId) {
    for pool in [WAITING, CHARGED] {
        cx.set_pool(id, pool, 0);
    }
}

/// Turns what is left of a turn into Wait Actions.
pub fn hold(cx: &mut Resolution, id: CharacterId) {
    let character = cx.character(id);
    let is_able = condition::forbidding(cx.catalogue, &character, Forbids::Actions).is_none();
    cx.set_pool(id, WAITING, if is_able { character.pool(ACTIONS) } else { 0 });
    for pool in [ACTIONS, STRIDE, CHARGED] {
        cx.set_pool(id, pool, 0);
    }
}

pub fn clear(cx: &mut Resolution, id: CharacterId) {
    for pool in [ACTIONS, WAITING, STRIDE, CHARGED] {
        cx.set_pool(id, pool, 0);
    }
}
