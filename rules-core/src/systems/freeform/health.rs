//! Damage and healing, and sending a roll's total to targets as either.

use super::{content, figures};
use crate::catalogue::Catalogue;
use crate::encounter::TARGETS;
use crate::encounter::{Act, Field, Forecast, Input, Offer, Place, Pool, PoolStyle, Proposal, Resolution, Step, tell};
use crate::ids::{CharacterId, icon};
use crate::log::Wording;
use crate::refusal::Refusal;
use crate::state::Character;

/// The total of their last roll, while it can still be applied.
const LAST_ROLL: &str = "roll:last";

pub fn remember(cx: &mut Resolution, id: CharacterId, total: i32) {
    cx.set_pool(id, LAST_ROLL, total.max(0));
}

pub fn offers(catalogue: &Catalogue, character: &Character) -> Vec<Offer> {
    let total = character.pool(LAST_ROLL);
    if total == 0 || content::plan(catalogue).design.health().is_none() {
        return Vec::new();
    }
    let all = [
        ("damage", format!("Deal {total}"), icon("bleeding-wound")),
        ("half", format!("Deal {}, half", total / 2), icon("half-heart")),
        ("heal", format!("Heal {total}"), icon("healing")),
    ];
    let offer =
        |(id, label, picture)| Offer::new(id, label, picture, Place::Bar).noted("Your last roll, to your targets");
    all.map(|parts| offer(parts).asking(Field::new(TARGETS, "Targets", Input::Characters))).into()
}

pub fn apply(cx: &mut Resolution, actor: &Character, act: &Act) -> Step<()> {
    let (targets, total) = (cx.characters_in(&act.values, TARGETS)?, actor.pool(LAST_ROLL));
    let (harm, what) = match &*act.offer {
        "damage" => (total, "damage"),
        "half" => (total / 2, "half damage"),
        _ => (-total, "healing"),
    };
    cx.proceed(act, || Forecast::saying(format!("{} each", harm.abs())))?;
    targets
        .iter()
        .filter(|target| target.id != actor.id)
        .try_for_each(|target| cx.reveal_to(actor, target).map(drop))?;
    let actor = cx.character(actor.id);
    cx.open_card(&[actor.id], Wording::title(&actor, format!("{} applies a roll of {total} as {what}", actor.name())))?;
    targets.iter().try_for_each(|target| change(cx, target.id, harm))
}

fn health(cx: &Resolution, id: CharacterId) -> Result<Pool, Refusal> {
    let pool = figures::pools(cx.catalogue, &cx.character(id)).into_iter().find(|pool| pool.style == PoolStyle::Health);
    pool.ok_or_else(|| Refusal::invalid("This sheet has no field that is health. Add one under Sheet design."))
}

/// Damage waits for the GM, if the campaign says so. Less than none heals.
pub fn change(cx: &mut Resolution, id: CharacterId, harm: i32) -> Step<()> {
    let victim = cx.character(id);
    if harm <= 0 {
        return suffer(cx, id, harm);
    }
    let proposal =
        Proposal { victim: &victim, damage: harm, unit: "Damage", summary: format!("{harm} damage"), fate: None };
    cx.confirm(proposal)?.map_or(Ok(()), |verdict| suffer(cx, id, verdict.damage))
}

/// The log has the amount that was rolled, since what was lost or regained could tell of an NPC's health.
pub fn suffer(cx: &mut Resolution, id: CharacterId, harm: i32) -> Step<()> {
    let (pool, victim) = (health(cx, id)?, cx.character(id));
    let left = (pool.left - harm).clamp(0, pool.max);
    cx.store_pool(id, &pool.id, left);
    let words = match harm {
        ..0 => format!("{} is healed for {}", victim.name(), -harm),
        _ => format!(
            "{} takes {harm} damage{}",
            victim.name(),
            if left == 0 && pool.left > 0 { ", and is down" } else { "" }
        ),
    };
    tell::outcome(cx, &[id], words);
    Ok(())
}
