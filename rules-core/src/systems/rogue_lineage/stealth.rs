//! Hiding by a bid, and searching by one.

use std::sync::Arc;

use super::condition::Lasts;
use super::deed::Taken;
use super::grants::Quirk;
use super::kit::Kit;
use crate::effects::Effect;
use crate::encounter::{Resolution, Step, tell};
use crate::geometry::Feet;
use crate::ids::CharacterId;
use crate::state::{Change, Character, Token};

const SEARCH: Feet = Feet(120);

/// The effect's amount is the most that a searcher can bid and still not see them.
pub fn hide(cx: &mut Resolution, taken: &Taken, is_still: bool) {
    let hider = cx.character(taken.user);
    let concealment = match Kit::of(cx.catalogue, &hider).has(Quirk::Stealthy) {
        _ if is_still => taken.points * 2 - 1,
        true => taken.points,
        false => (taken.points + 1) / 2,
    };
    let until = Lasts::NextTurn.until(cx, hider.id);
    cx.begin_effect(hider.id, Effect { until, ..Effect::new("dagger-stealth").with_amount(concealment) });
    if let Some(token) = cx.token(&hider).ok().filter(|token| token.noticed) {
        cx.emit(Change::TokenPlaced(Token { noticed: false, ..token }));
    }
}

/// Whoever is found is pointed out to all. Finding no one reads the same whether or not someone is there.
pub fn search(cx: &mut Resolution, id: CharacterId, bid: i32) -> Step<()> {
    let searcher = cx.character(id);
    let is_found = |other: &Arc<Character>| {
        other.id != id && other.effect("dagger-stealth").is_some_and(|effect| bid > effect.amount)
    };
    let found: Vec<_> =
        cx.near(&searcher, cx.token(&searcher)?.footprint(), SEARCH, false).into_iter().filter(is_found).collect();
    for hider in &found {
        cx.end_effect(hider.id, "dagger-stealth");
        cx.settle();
        tell::outcome(cx, &[id, hider.id], format!("{} finds {}", searcher.name(), hider.name()));
    }
    if found.is_empty() {
        tell::outcome(cx, &[id], format!("{} finds no one", searcher.name()));
    }
    Ok(())
}
