//! The Toughness save, the damage track, dying and recovery.

use super::fatigue::SPENT;
use super::roll::Roll;
use super::scores::{CONSTITUTION, TOUGHNESS};
use super::{contact, upkeep};
use crate::effects::Effect;
use crate::encounter::{Proposal, Resolution, Step, tell};
use crate::ids::CharacterId;
use crate::log::Wording;
use crate::state::Character;

pub const DEAD: &str = "dead";
pub const DYING: &str = "dying";
pub const DISABLED: &str = "disabled";
pub const UNCONSCIOUS: &str = "unconscious";
pub const STUNNED: &str = "stunned";
/// For failing by 1, 5, 10 and 15. Lethal damage gives both.
pub const GENTLE: [&str; 4] = ["bruised", "dazed", "staggered", UNCONSCIOUS];
pub const LETHAL: [&str; 4] = ["hurt", "wounded", DISABLED, DYING];
/// With death.
pub const STEPS: i32 = 5;
pub const RECOVERY: i32 = 10;

pub fn is_down(character: &Character) -> bool {
    [DEAD, DYING, UNCONSCIOUS, SPENT].iter().any(|condition| character.has(condition))
}

/// Their worst injury, from 1, or 0 for none.
pub fn worst(character: &Character) -> i32 {
    let step =
        |track: [&str; 4]| track.iter().rposition(|injury| character.has(injury)).map_or(0, |index| index as i32 + 1);
    if character.has(DEAD) { STEPS } else { step(GENTLE).max(step(LETHAL)) }
}

/// A Toughness save against 15 and the damage, less 1 for each of that track's two lightest injuries.
pub fn hurt(cx: &mut Resolution, id: CharacterId, damage: i32, is_lethal: bool) -> Step<()> {
    let victim = cx.character(id);
    let injuries: i32 = if is_lethal { LETHAL } else { GENTLE }[..2]
        .iter()
        .filter_map(|injury| victim.effect(injury))
        .map(|injury| injury.amount.max(1))
        .sum();
    let total = Roll::of(cx.catalogue, &victim, TOUGHNESS).with("for injuries", -injuries).roll(cx, 15 + damage)?.total;
    fail_by(cx, id, 15 + damage - total, is_lethal)?;
    upkeep::distract(cx, id, 15 + damage > total)
}

fn step_for(victim: &Character, margin: i32, is_lethal: bool) -> usize {
    let (track, mut step) = (if is_lethal { LETHAL } else { GENTLE }, (margin / 5).min(3) as usize);
    while step > 0 && step < track.len() && victim.has(track[step]) {
        step += 1;
    }
    if is_lethal && victim.has(DYING) { track.len() } else { step.min(track.len() - usize::from(!is_lethal)) }
}

/// Reads a failed save on the track, once the GM has had their say.
pub fn fail_by(cx: &mut Resolution, id: CharacterId, margin: i32, is_lethal: bool) -> Step<()> {
    let victim = cx.character(id);
    if margin <= 0 || victim.has(DEAD) || victim.deleted {
        tell::outcome(cx, &[id], format!("{} is unharmed", victim.name()));
        return Ok(());
    }
    let fate = (is_lethal && step_for(&victim, margin, true) >= 3).then(|| "is dying or dead".into());
    match cx.confirm(Proposal {
        victim: &victim,
        damage: margin,
        unit: "Failed by",
        summary: format!("The save fails by {margin}"),
        fate,
    })? {
        Some(verdict) => suffer(cx, id, verdict.damage, is_lethal && !verdict.spared),
        None => Ok(()),
    }
}

pub fn suffer(cx: &mut Resolution, id: CharacterId, margin: i32, is_lethal: bool) -> Step<()> {
    let victim = cx.character(id);
    if margin <= 0 || victim.has(DEAD) {
        return Ok(());
    }
    let step = step_for(&victim, margin, is_lethal);
    let Some(gentle) = GENTLE.get(step) else { return die(cx, id) };
    upkeep::end_where(cx, id, |found| found.is_fragile);
    for injury in [*gentle].into_iter().chain(is_lethal.then_some(LETHAL[step])) {
        let count = if step == 0 { victim.effect(injury).map_or(0, |old| old.amount) } else { 0 };
        cx.begin_effect(id, Effect::new(injury).with_amount(count + 1));
    }
    if step == 1 {
        upkeep::for_a_round(cx, id, STUNNED);
    }
    let injuries = if is_lethal { format!("{} and {gentle}", LETHAL[step]) } else { (*gentle).into() };
    tell::outcome(cx, &[id], format!("{} is {injuries}", victim.name()));
    Ok(())
}

pub fn die(cx: &mut Resolution, id: CharacterId) -> Step<()> {
    tell::outcome(cx, &[id], format!("{} dies", cx.character(id).name()));
    contact::deathcry(cx, id)?;
    upkeep::afflict(cx, id, Effect::new(DEAD));
    Ok(())
}

/// After a strenuous action.
pub fn strain(cx: &mut Resolution, id: CharacterId) {
    let actor = cx.character(id);
    if actor.has(DISABLED) && !actor.has("willpower") && !actor.has(DYING) {
        upkeep::inflict(cx, id, Effect::new(DYING));
    }
}

/// Each round of dying is a Constitution check: failure is death, and success by 10 is stable.
pub fn linger(cx: &mut Resolution, id: CharacterId) -> Step<()> {
    let victim = cx.character(id);
    if victim.has(DYING) {
        cx.open_card(&[id], Wording::title(&victim, format!("{} is dying", victim.name())))?;
        match Roll::of(cx.catalogue, &victim, CONSTITUTION).roll(cx, RECOVERY)?.total - RECOVERY {
            10.. => stabilise(cx, id),
            0.. => {}
            _ => die(cx, id)?,
        }
    }
    Ok(())
}

pub fn stabilise(cx: &mut Resolution, id: CharacterId) {
    cx.end_effect(id, DYING);
    [DISABLED, UNCONSCIOUS].into_iter().for_each(|injury| cx.begin_effect(id, Effect::new(injury)));
    tell::outcome(cx, &[id], format!("{} is stable", cx.character(id).name()));
}

/// Their injuries, worst first, with the seconds between checks to recover from each.
pub fn injuries(patient: &Character) -> impl Iterator<Item = (&'static str, i32)> {
    let all = [
        (DYING, 6),
        (UNCONSCIOUS, 60),
        (DISABLED, 86_400),
        (GENTLE[2], 60),
        (LETHAL[1], 3_600),
        (GENTLE[1], 60),
        (LETHAL[0], 60),
        (GENTLE[0], 60),
    ];
    all.into_iter().filter(|(injury, _)| patient.has(injury))
}

/// A check that came to `total` clears the worst injury. Says whether it did.
pub fn recover(cx: &mut Resolution, id: CharacterId, total: i32) -> bool {
    let patient = cx.character(id);
    match injuries(&patient).next().filter(|_| total >= RECOVERY) {
        Some((DYING, _)) => stabilise(cx, id),
        Some((injury, _)) => {
            cx.end_effect(id, injury);
            tell::outcome(cx, &[id], format!("{} is no longer {injury}", patient.name()));
        }
        None => tell::outcome(cx, &[id], format!("{} is no better", patient.name())),
    }
    total >= RECOVERY
}

/// Bruises and hurts fade in a minute. Each other injury has a check at its own pace, until the time is used up.
pub fn mend(cx: &mut Resolution, id: CharacterId, seconds: i32) -> Step<()> {
    const MOST_CHECKS: usize = 30;
    let pace = if cx.character(id).has("healing-trance") { 2 } else { 1 };
    [GENTLE[0], LETHAL[0]].into_iter().filter(|_| seconds >= 60).for_each(|injury| cx.end_effect(id, injury));
    for (injury, interval) in injuries(&cx.character(id)).filter(|(injury, _)| *injury != DYING).collect::<Vec<_>>() {
        for _ in (0..i64::from(seconds) * pace / i64::from(interval)).take(MOST_CHECKS) {
            if Roll::of(cx.catalogue, &cx.character(id), CONSTITUTION).total(cx)? >= RECOVERY {
                cx.end_effect(id, injury);
                tell::outcome(cx, &[id], format!("{} is no longer {injury}", cx.character(id).name()));
                break;
            }
        }
    }
    Ok(())
}

/// After the GM has set the track by hand.
pub fn follow_pool(cx: &mut Resolution, id: CharacterId, left: i32) {
    let step = (STEPS - left).clamp(0, STEPS) as usize;
    GENTLE
        .iter()
        .skip(step)
        .chain(LETHAL.iter().skip(step))
        .chain(&[DEAD])
        .for_each(|injury| cx.end_effect(id, injury));
    if worst(&cx.character(id)) < step as i32 {
        upkeep::afflict(cx, id, Effect::new(LETHAL.get(step - 1).unwrap_or(&DEAD)).with_amount(1));
    }
}
