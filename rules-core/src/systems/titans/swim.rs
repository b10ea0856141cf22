//! Deep water.

use super::called::{self, Degree};
use super::condition::{self, DEAD, SUFFOCATING};
use super::grants::{self, Quirk};
use super::mount::RIDING;
use super::{body, scenery, vehicle};
use crate::catalogue::Catalogue;
use crate::encounter::{Resolution, Step};
use crate::geometry::Feet;
use crate::ids::CharacterId;
use crate::log::Wording;
use crate::state::Character;

/// The failed Swimming rolls in a row, and 1 after a partial success.
const FLOUNDERING: &str = "floundering";
const LABOURING: &str = "labouring";

/// Of the water that they are in, if it doesn't bear them.
fn difficulty(cx: &Resolution, swimmer: &Character) -> Option<i32> {
    let token = cx.state().token_of(swimmer).filter(|token| token.elevation <= Feet(0) && !swimmer.has(RIDING))?;
    let here =
        scenery::on(cx, token.scene).filter(|(mark, scenery)| scenery.water > 0 && mark.shape.contains(token.at));
    here.map(|(_, scenery)| scenery.water)
        .max()
        .filter(|water| *water > grants::most(cx.catalogue, swimmer, |grants| grants.treads_water))
}

pub fn is_in_water(cx: &Resolution, swimmer: &Character) -> bool {
    difficulty(cx, swimmer).is_some()
}

pub fn speed(catalogue: &Catalogue, swimmer: &Character) -> Feet {
    let full = grants::scaled(catalogue, swimmer, body::movement(catalogue, swimmer).0, |grants| grants.swim);
    let is_stuck = swimmer.pool(FLOUNDERING) > 0 && swimmer.encounter.is_some();
    Feet(if is_stuck { 0 } else { full / (1 + swimmer.pool(LABOURING)) })
}

/// A partial success halves their speed, a failure stops them, and a second in a row takes them under.
pub fn stay_afloat(cx: &mut Resolution, id: CharacterId) -> Step<()> {
    let swimmer = cx.character(id);
    let is_at_home = grants::most(cx.catalogue, &swimmer, |grants| grants.swim).is_some()
        || swimmer.has(DEAD)
        || vehicle::is_one(&swimmer);
    let degree = match difficulty(cx, &swimmer).filter(|_| !is_at_home) {
        None => Degree::Success,
        Some(_) if grants::has(cx.catalogue, &swimmer, Quirk::Sinks) || cx.table().is_down(&swimmer) => Degree::Failure,
        Some(water) => {
            cx.open_card(
                &[id],
                Wording::title(&swimmer, format!("{} swims", swimmer.name()))
                    .with_detail(format!("difficulty {water}")),
            )?;
            let (degree, _) = called::test(cx, id, "swimming", water, "to stay afloat")?;
            cx.tell(Wording::outcome(["Treading water", "Half speed", "Full speed", "Full speed"][degree as usize]));
            degree
        }
    };
    let failures = if degree == Degree::Failure { swimmer.pool(FLOUNDERING) + 1 } else { 0 };
    cx.set_pool(id, FLOUNDERING, failures);
    cx.set_pool(id, LABOURING, i32::from(degree == Degree::Partial));
    if failures == 2 {
        condition::contract(cx, id, condition::usual(cx.catalogue, SUFFOCATING))?;
    } else if failures == 0 && swimmer.pool(FLOUNDERING) >= 2 {
        cx.end_effect(id, SUFFOCATING);
    }
    Ok(())
}
