//! Actions and Wait Actions: two come with each round, and what a turn leaves over waits for the next.

use super::condition::DEAD;
use super::favor::DECLINED;
use super::grants::{self, Forbids, Quirk};
use super::magic::keep::{self, CONTINUING, PREPARING};
use super::mount::COMMANDED;
use super::objection::Barred;
use super::service::ANIMATED;
use super::wait::WATCHING;
use crate::encounter::{Act, Forecast, Objection, Offer, Resolution};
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

/// What they can spend on a defence.
pub fn spendable(character: &Character) -> i32 {
    character.pool(WAITING) + character.pool(ACTIONS)
}

pub fn concentrating(offer: Offer) -> Offer {
    offer.with_option(CONCENTRATED, "Concentrate: 2 Actions, reroll misses")
}

pub fn can_act(cx: &Resolution, character: &Character) -> bool {
    [Forbids::Actions, Forbids::AllButStanding].iter().all(|what| !grants::forbids(cx.catalogue, character, *what))
}

/// Objects if something that they have forbids this.
pub fn check_free(cx: &mut Resolution, character: &Character, what: Forbids) {
    if let Some(cause) = grants::forbidding(cx.catalogue, character, what) {
        cx.object(Objection::Prevented(character.name(), cause));
    }
}

/// As [`check`], for an act that may be concentrated.
pub fn check_act(cx: &mut Resolution, character: &Character, act: &Act) {
    check(cx, character, cost(act));
    if act.has(CONCENTRATED) {
        check_free(cx, character, Forbids::Concentration);
    }
}

/// Objects unless the character is on their feet and can spend `cost`. Outside a fight, nothing costs Actions.
pub fn check(cx: &mut Resolution, character: &Character, cost: i32) {
    check_free(cx, character, Forbids::AllButFleeing);
    check_fleeing(cx, character, cost);
}

/// As [`check`], for what even the terrified can do.
pub fn check_fleeing(cx: &mut Resolution, character: &Character, cost: i32) {
    let forbids = |what| grants::forbids(cx.catalogue, character, what);
    let is_only_prone = forbids(Forbids::AllButStanding) && !forbids(Forbids::Actions);
    cx.require(!is_only_prone, || Barred::Prone(character.name()));
    check_lying(cx, character, cost);
}

pub fn check_lying(cx: &mut Resolution, character: &Character, cost: i32) {
    let name = character.name();
    if let Some(condition) = grants::forbidding(cx.catalogue, character, Forbids::Actions) {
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

/// Any Action but a move breaks a spell that is being continued.
pub fn pay(cx: &mut Resolution, id: CharacterId, cost: i32) {
    pay_to_move(cx, id, cost);
    if cost > 0 {
        keep::discontinue(cx, id);
    }
}

/// Wait Actions go first. Whatever was being prepared is given up.
pub fn pay_to_move(cx: &mut Resolution, id: CharacterId, cost: i32) {
    let from_waiting = cx.drain(id, WAITING, cost);
    cx.drain(id, ACTIONS, cost - from_waiting);
    if cost > 0 {
        cx.set_pool(id, STRIDE, 0);
        cx.end_effect(id, PREPARING);
    }
}

pub fn refresh(cx: &mut Resolution, id: CharacterId) {
    let character = cx.character(id);
    if !character.has(DEAD) {
        let limit = character.effect(ANIMATED).map(|animated| animated.amount);
        let limit = limit.or(grants::has(cx.catalogue, &character, Quirk::OneAction).then_some(1));
        cx.set_pool(id, ACTIONS, limit.unwrap_or(A_ROUND));
    }
    cx.set_pool(id, DECLINED, 0);
}

pub fn begin_turn(cx: &mut Resolution, id: CharacterId) {
    for pool in [WAITING, CHARGED, WATCHING] {
        cx.set_pool(id, pool, 0);
    }
}

/// Turns what is left of a turn into Wait Actions.
pub fn hold(cx: &mut Resolution, id: CharacterId) {
    let character = cx.character(id);
    let is_able = !grants::forbids(cx.catalogue, &character, Forbids::Actions) && !character.has(CONTINUING);
    cx.set_pool(id, WAITING, if is_able { character.pool(ACTIONS) } else { 0 });
    for pool in [ACTIONS, STRIDE, CHARGED] {
        cx.set_pool(id, pool, 0);
    }
}

pub fn clear(cx: &mut Resolution, id: CharacterId) {
    for pool in [ACTIONS, WAITING, STRIDE, CHARGED, WATCHING, DECLINED, COMMANDED] {
        cx.set_pool(id, pool, 0);
    }
}
