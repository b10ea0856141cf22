//! Levels of fatigue, and the save that a fatiguing arcanum calls for.

use super::roll::{Roll, SeenBy};
use super::scores::WILL;
use super::upkeep;
use crate::effects::Effect;
use crate::encounter::{Resolution, Step, tell};
use crate::ids::CharacterId;
use crate::state::Character;

/// Unconscious from fatigue.
pub const SPENT: &str = "spent";
pub const LEVELS: [&str; 4] = ["winded", "fatigued", "exhausted", SPENT];
/// Its amount counts fatiguing uses, until a full hour passes without one.
pub const STRAIN: &str = "strain";
pub const AN_HOUR: i32 = 3_600;

pub fn level_of(character: &Character) -> i32 {
    LEVELS.iter().rposition(|level| character.has(level)).map_or(0, |index| index as i32 + 1)
}

/// With fewer than none, they recover.
pub fn tire(cx: &mut Resolution, id: CharacterId, levels: i32) {
    let before = level_of(&cx.character(id));
    let after = (before + levels).clamp(0, LEVELS.len() as i32);
    if after != before {
        LEVELS.into_iter().for_each(|level| cx.end_effect(id, level));
        match usize::try_from(after - 1) {
            Ok(index) => upkeep::inflict(cx, id, Effect::new(LEVELS[index])),
            Err(_) => tell::note(cx, &[id], format!("{} has their breath back", cx.character(id).name())),
        }
    }
}

pub fn count(adept: &Character) -> i32 {
    adept.effect(STRAIN).map_or(0, |strain| strain.amount)
}

pub fn save(cx: &mut Resolution, id: CharacterId, difficulty: i32) -> Step<()> {
    let adept = cx.character(id);
    cx.begin_effect(
        id,
        Effect { source: Some(id), ..Effect::new(STRAIN).with_amount(count(&adept) + 1).lasting(AN_HOUR) },
    );
    let roll = Roll::of(cx.catalogue, &adept, WILL)
        .seen_by(SeenBy::Roller)
        .again(&format!("Will against fatigue {difficulty}"));
    if !roll.meets(cx, difficulty)? {
        tire(cx, id, 1);
    }
    Ok(())
}
