//! Twelve-sided dice rolled under a target, written `3DT6`: a 1 counts twice, and a 12 never.

use super::{Die, Mark, sum_of};

pub const SIDES: i32 = 12;

pub fn read(face: i32, target: i32) -> Die {
    let mark = match face {
        SIDES => Mark::Fault,
        _ if face > target => Mark::Miss,
        1 => Mark::Double,
        _ => Mark::Success,
    };
    Die { sides: SIDES, face, mark }
}

fn worth(die: &Die) -> i32 {
    match die.mark {
        Mark::Double => 2,
        Mark::Success => 1,
        _ => 0,
    }
}

pub fn successes(dice: &[Die]) -> i32 {
    dice.iter().map(worth).sum()
}

/// The chance of each count of successes, from none up.
pub fn odds(dice: i32, target: i32, reroll_misses: bool) -> Vec<f64> {
    let faces = || (1..=SIDES).map(|face| read(face, target));
    let rerolled = if reroll_misses { faces().filter(|die| die.mark == Mark::Miss).count() } else { 0 };
    let each = 1.0 / f64::from(SIDES);
    let mut one = [0.0; 3];
    for die in faces() {
        let stands = if reroll_misses && die.mark == Mark::Miss { 0.0 } else { each };
        one[worth(&die) as usize] += stands + rerolled as f64 * each * each;
    }
    sum_of(dice, &one)
}
