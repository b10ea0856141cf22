//! What darkness, dim light and fog do to an attack.

use super::grants::{self, Grants, Quirk};
use super::scenery;
use crate::encounter::{Resolution, Step};
use crate::geometry::{Feet, Point};
use crate::state::{Brightness, Character};

const SHORT_RANGE: Feet = Feet(10);
const BLINDED: i32 = -4;

#[derive(Default)]
pub struct Visibility {
    pub disadvantage: i32,
    pub why: &'static str,
    /// It first takes a Sight roll to find them.
    pub needs_spotting: bool,
    pub is_out_of_sight: bool,
}

pub fn visibility(
    cx: &Resolution,
    looker: &Character,
    from: Point,
    target: &Character,
    distance: Feet,
) -> Step<Visibility> {
    let (catalogue, at) = (cx.catalogue, cx.token(target)?.at);
    let hampered = |disadvantage, why| Visibility { disadvantage, why, ..Visibility::default() };
    let reaches = |sense: fn(&Grants) -> Feet| distance <= grants::most(catalogue, looker, sense);
    if cx.is_mapless(looker) || reaches(|grants| grants.echo) {
        return Ok(Visibility::default());
    }
    let (mut brightness, mut seen) = (cx.stage(looker).brightness(at), Visibility::default());
    let is_dazzled = brightness == Brightness::Bright && grants::has(catalogue, looker, Quirk::DayBlind);
    if is_dazzled || (brightness != Brightness::Bright && grants::has(catalogue, looker, Quirk::NightBlind)) {
        return Ok(hampered(BLINDED, "blind in this light"));
    }
    if brightness != Brightness::Bright && cx.grid(looker).squares(distance) <= cx.token(looker)?.sight_in_the_dark() {
        brightness = Brightness::Bright;
    }
    for (_, scenery) in
        scenery::on(cx, looker.scene).filter(|(mark, _)| mark.shape.contains(at) || mark.shape.contains(from))
    {
        if scenery.visibility == Some(Feet(0)) {
            brightness = Brightness::Dark;
        } else if distance > scenery.hampers_beyond && -scenery.hampers < seen.disadvantage {
            seen = Visibility {
                is_out_of_sight: scenery.visibility.is_some_and(|reach| distance > reach),
                ..hampered(-scenery.hampers, "fog")
            };
        }
    }
    Ok(match brightness {
        Brightness::Dark => Visibility {
            needs_spotting: distance > Feet::HAND_TO_HAND,
            is_out_of_sight: distance > SHORT_RANGE,
            ..hampered(-2, "darkness")
        },
        Brightness::Dim
            if distance > SHORT_RANGE && seen.disadvantage == 0 && !reaches(|grants| grants.clear_sight) =>
        {
            hampered(-1, "dim light")
        }
        _ => seen,
    })
}

/// Whether someone has to feel their way where they stand.
pub fn is_groping(cx: &Resolution, mover: &Character) -> Step<bool> {
    Ok(visibility(cx, mover, cx.token(mover)?.at, mover, SHORT_RANGE)?.needs_spotting)
}
