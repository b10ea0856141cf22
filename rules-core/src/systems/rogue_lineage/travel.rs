//! Walking a path, and what meets the walker on it: chance attacks, barriers, ledges and drops.

use super::condition::MANA;
use super::conjure::THROWN_BACK;
use super::grants::{Forbid, Quirk};
use super::kit::Kit;
use super::moment::{Moment, Occasion};
use super::movement::HURRIED;
use super::{attack, conjure, fall};
use crate::encounter::{Resolution, Step, tell};
use crate::geometry::{Footprint, Stride};
use crate::ids::CharacterId;
use crate::state::{Character, Token};

#[derive(Clone, Copy, Default)]
pub struct Way {
    /// Through enemies and walls.
    pub is_forced: bool,
    /// Over whatever lies below.
    pub is_leap: bool,
    /// No one gets a chance attack.
    pub is_sly: bool,
}

enum Event {
    Chance(CharacterId),
    Barrier,
    /// Ground that is higher than they are.
    Ledge,
    /// These are met on the square, and the others before it.
    Drop,
    Repulsion,
}

fn first_event(
    cx: &Resolution,
    mover: &Character,
    steps: &[Stride],
    way: Way,
    met: &[CharacterId],
) -> Option<(usize, Event)> {
    let (token, kit, grid) = (cx.token(mover).ok()?, Kit::of(cx.catalogue, mover), cx.grid(mover));
    let slips =
        (mover.pool(HURRIED) > 0 && kit.has(Quirk::SlipsHurrying)) || (mover.has(MANA) && kit.has(Quirk::SlipsCharged));
    let is_ready = |watcher: &Character| {
        !way.is_sly && !slips && !met.contains(&watcher.id) && attack::can_chance(cx, watcher, mover)
    };
    let chance = cx.first_left(mover, steps, is_ready);
    let others: Vec<_> = cx.stage(mover).tokens.iter().filter(|other| !other.hidden && other.id != mover.id).collect();
    let mut ground = fall::footing(cx, mover, token.at).height;
    let is_near = |other: &Token, place: Footprint| {
        grid.touches(other.footprint(), place) && (other.elevation - token.elevation).0.abs() <= 5
    };
    for (index, Stride { place, .. }) in steps.iter().enumerate() {
        if let Some((_, watcher)) = chance.filter(|(step, _)| *step == index) {
            return Some((index, Event::Chance(watcher)));
        }
        let next = fall::footing(cx, mover, place.centre).height;
        let repels = |other: &&Token| is_near(other, *place) && conjure::repels(cx, &cx.character(other.id), mover);
        if conjure::bars(cx, mover, place.centre) {
            return Some((index, Event::Barrier));
        } else if next > ground && next > token.elevation.0 {
            return Some((index, Event::Ledge));
        } else if next < ground && !way.is_leap && !kit.has(Quirk::WalksOnAir) {
            return Some((index + 1, Event::Drop));
        } else if others.iter().any(repels) {
            return Some((index + 1, Event::Repulsion));
        }
        ground = next;
    }
    None
}

/// Walks as far as nothing stops them, and says how many steps that was.
pub fn go(cx: &mut Resolution, id: CharacterId, steps: &[Stride], way: Way) -> Step<usize> {
    let (mut done, mut met, mut strikers) = (0, Vec::new(), Vec::new());
    let start = cx.token(&cx.character(id))?.at;
    let (mut at, mut is_wet) = (start, false);
    let last = loop {
        let mover = cx.character(id);
        let (count, event) = first_event(cx, &mover, &steps[done..], way, &met).unzip();
        let stretch = &steps[done..count.map_or(steps.len(), |count| done + count)];
        let (walked, is_there) = cx.walk_up_to(&mover, stretch, way.is_forced)?;
        is_wet |=
            !way.is_leap && stretch[..walked].iter().any(|step| fall::footing(cx, &mover, step.place.centre).is_water);
        (done, at) = (done + walked, stretch[..walked].last().map_or(at, |step| step.place.centre));
        match event.filter(|_| is_there) {
            Some(Event::Chance(watcher)) => {
                met.push(watcher);
                strikers.extend(attack::chance(cx, watcher, id)?.map(|weapon| (watcher, weapon)));
                let mover = cx.character(id);
                if Kit::of(cx.catalogue, &mover).forbids(Forbid::Moving)
                    || !cx.token(&mover).is_ok_and(|token| token.at == at)
                {
                    break None;
                }
            }
            other => break other,
        }
    };
    cx.close_card(&[id]);
    if is_wet {
        fall::soak(cx, id)?;
    }
    if cx.token(&cx.character(id)).is_ok_and(|token| token.at == at) {
        fall::arrive(cx, id, start)?;
    }
    let name = cx.character(id).name().to_owned();
    match last {
        Some(Event::Barrier) => {
            tell::note(cx, &[id], format!("A barrier throws {name} back"));
            fall::fling(cx, id, steps[done].place.centre, THROWN_BACK, THROWN_BACK)?;
        }
        Some(Event::Ledge) => tell::aside(cx, id, format!("{name} must climb or jump to go higher")),
        _ => {}
    }
    conjure::repel_around(cx, id)?;
    for (watcher, weapon) in strikers.into_iter().filter(|_| at != start) {
        Occasion { weapon: Some(weapon), ..Occasion::new(Moment::Chance, format!("{name} gets away")) }
            .with(id)
            .happen(cx, watcher)?;
    }
    Ok(done)
}
