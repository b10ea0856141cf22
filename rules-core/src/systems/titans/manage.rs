//! The Manage Conditions phase, which starts every turn, and the ordeals that come round in it or by the clock.

use schemars::JsonSchema;
use std::sync::Arc;

use serde::Deserialize;

use super::actions::ACTIONS;
use super::condition::{self, ASLEEP, BLEEDING, Condition, GRAPPLED, INCAPACITATED, ON_FIRE, STUNNED, Toll};
use super::dt::Dt;
use super::grants::{self, Forbids, Quirk};
use super::magic::keep;
use super::outcome::{self, Cause, Outcome};
use super::time::clock;
use super::time::span::{ROUND, SHIFT};
use super::{arc, called, harm, mount, swim, vehicle};
use crate::catalogue::{Entry, Found};
use crate::effects::Effect;
use crate::encounter::{Resolution, Step};
use crate::ids::{CharacterId, Key};
use crate::log::Wording;
use crate::state::Character;
use crate::text::counted;

/// What a condition does each time that it comes round.
#[derive(Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Ordeal {
    pub every: Period,
    /// Follows the sufferer's name in the log.
    #[serde(rename = "as")]
    words: String,
    /// A roll against its amount. With none, it always costs.
    skill: Option<Key>,
    /// A success ends it.
    #[serde(default)]
    ends: bool,
    /// Its amount falls by this before the roll, or rises by it after.
    #[serde(default)]
    step: i32,
    costs: Option<Toll>,
    /// Someone whom it has incapacitated dies instead of rolling.
    #[serde(default)]
    kills: bool,
    #[serde(default)]
    does: Vec<Outcome>,
    odd: Option<Odd>,
}

/// Outside a fight, a turn's ordeals come each stretch.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Period {
    Turn,
    Shift,
    Day,
}

/// Ordeals with rules of their own. They come after the rest, in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
enum Odd {
    Stun,
    Grapple,
    Obey,
    Collapse,
}

/// Says whether the character can then do anything with the turn.
pub fn begin_turn(cx: &mut Resolution, id: CharacterId) -> Step<bool> {
    clock::age(cx, id, ROUND, false);
    ordeals(cx, id, Period::Turn)?;
    swim::stay_afloat(cx, id)?;
    smell_the_neighbours(cx, id)?;
    cx.settle();
    keep::offer_to_continue(cx, id)?;
    let character = cx.character(id);
    let is_able = !grants::forbids(cx.catalogue, &character, Forbids::Actions) && !vehicle::is_one(&character);
    if is_able && character.pool(ACTIONS) == 0 {
        cx.note(id, format!("{} has no Actions left for this turn", character.name()));
    }
    Ok(is_able && character.pool(ACTIONS) > 0)
}

pub fn ordeals(cx: &mut Resolution, id: CharacterId, period: Period) -> Step<()> {
    let sufferer = cx.character(id);
    let all = condition::on(cx.catalogue, &sufferer)
        .filter_map(|(condition, _)| Some((condition, condition.rules.ordeal.as_ref()?)));
    let mut due: Vec<_> = all.filter(|(_, ordeal)| ordeal.every == period).collect();
    due.sort_by_key(|(_, ordeal)| ordeal.odd);
    for (condition, ordeal) in due {
        let character = cx.character(id);
        let Some(effect) = character.effect(&condition.entry.id) else { continue };
        let is_down = cx.table().is_down(&character);
        match ordeal.odd {
            _ if character.has(INCAPACITATED) && ordeal.kills => succumb(cx, &character, condition.entry)?,
            _ if character.has(INCAPACITATED) => {}
            Some(Odd::Stun) if character.encounter.is_none() => cx.end_effect(id, STUNNED),
            Some(Odd::Stun) if is_down => drop(serve_stun(cx, id)),
            Some(Odd::Stun) => shake_off_stun(cx, &character, effect.amount)?,
            Some(Odd::Grapple) if is_down || character.has(STUNNED) => {}
            Some(Odd::Grapple) => break_grapple(cx, &character, effect.source)?,
            _ => undergo(cx, &character, condition, ordeal, effect)?,
        }
    }
    Ok(())
}

fn succumb(cx: &mut Resolution, character: &Character, to: &Entry) -> Step<()> {
    cx.open_card(
        &[character.id],
        Wording::title(character, format!("{} succumbs", character.name())).with_detail(&to.name),
    )?;
    harm::slay(cx, character.id)
}

fn undergo(
    cx: &mut Resolution,
    character: &Character,
    condition: Found<Condition>,
    ordeal: &Ordeal,
    effect: &Effect,
) -> Step<()> {
    let (id, name) = (character.id, character.name());
    let difficulty = effect.amount + ordeal.step.min(0);
    if difficulty < 1 && ordeal.step < 0 {
        clock::expire(cx, id, effect);
        return Ok(());
    }
    if ordeal.step != 0 {
        cx.begin_effect(id, effect.clone().with_amount(effect.amount + ordeal.step));
    }
    let terms = ordeal.skill.as_ref().map(|_| format!("difficulty {}", difficulty.max(1))).unwrap_or_default();
    cx.open_card(&[id], Wording::title(character, format!("{name} {}", ordeal.words)).with_detail(terms))?;
    let against = format!("against being {}", condition.entry.name.to_lowercase());
    if ordeal.skill.as_ref().map_or(Ok(false), |skill| called::resist(cx, id, skill, difficulty, &against))? {
        if ordeal.ends {
            cx.remove_effect(id, effect);
        }
        cx.tell(Wording::outcome(format!("{name} {}", if ordeal.ends { "recovers" } else { "holds out" })));
        return Ok(());
    }
    let is_unburnt = effect.entry == ON_FIRE && grants::has(cx.catalogue, character, Quirk::Unburnt);
    if let Some(toll) = ordeal.costs.filter(|_| !is_unburnt) {
        let how = if effect.entry == BLEEDING { " from bleeding" } else { "" };
        harm::hurt(cx, id, toll.of(effect), how, condition.element.as_deref())?;
    }
    match ordeal.odd {
        Some(Odd::Obey) => {
            let defies = called::resist(cx, id, "will-power", 3, "to defy the charm")?;
            cx.tell(Wording::outcome(format!("{name} {} this turn", if defies { "acts freely" } else { "must obey" })));
        }
        Some(Odd::Collapse) => {
            cx.remove_effect(id, effect);
            condition::contract(cx, id, Effect::new(ASLEEP).lasting(SHIFT))?;
        }
        _ => outcome::befall(cx, &Cause::default(), &[id], &ordeal.does)?,
    }
    Ok(())
}

fn shake_off_stun(cx: &mut Resolution, character: &Character, owed: i32) -> Step<()> {
    let (id, name) = (character.id, character.name());
    cx.open_card(
        &[id],
        Wording::title(character, format!("{name} fights the stun")).with_detail(format!("difficulty {owed}")),
    )?;
    if called::resist(cx, id, "concentration", owed, "to shake off the stun")? {
        cx.end_effect(id, STUNNED);
        cx.tell(Wording::outcome(format!("{name} recovers")));
    } else {
        let lost = serve_stun(cx, id);
        cx.tell(Wording::outcome(format!("{name} loses {}", counted(lost, "Action"))));
    }
    Ok(())
}

/// Gives this turn's Actions to a stun, as far as they go. Says how many that was.
pub fn serve_stun(cx: &mut Resolution, id: CharacterId) -> i32 {
    let Some(stun) = cx.character(id).effect(STUNNED).cloned() else { return 0 };
    let (owed, lost) = (stun.amount, cx.drain(id, ACTIONS, stun.amount));
    if lost == owed {
        cx.end_effect(id, STUNNED);
    } else if lost > 0 {
        cx.begin_effect(id, stun.with_amount(owed - lost));
    }
    lost
}

/// With Might, or with Contortion if that is trained and likelier. A grapple that the GM began takes one success.
fn break_grapple(cx: &mut Resolution, held: &Character, holder: Option<CharacterId>) -> Step<()> {
    let subjects: Vec<_> =
        [held.id].into_iter().chain(holder.filter(|id| cx.perceives(held, &cx.character(*id)))).collect();
    cx.open_card(&subjects, Wording::title(held, format!("{} struggles to break free", held.name())))?;
    let grip = match holder.map(|holder| cx.character(holder)) {
        Some(holder) => {
            let dt = Dt::of(cx.catalogue, &holder, "unarmed");
            called::for_one(cx, holder.id, dt, "Unarmed, to keep hold", 1)?.roll_openly(cx, &holder, "Hold")?
        }
        None => 1,
    };
    let skills = &["might", "contortion"][..if held.number("contortion") > 0 { 2 } else { 1 }];
    let is_free = called::resist(cx, held.id, called::likeliest(cx.catalogue, held, skills), grip, "to break free")?;
    if is_free {
        cx.end_effect(held.id, GRAPPLED);
    }
    cx.tell(Wording::outcome(format!("{} {}", held.name(), if is_free { "breaks free" } else { "is still held" })));
    Ok(())
}

/// Beasts don't mind a stench.
fn smell_the_neighbours(cx: &mut Resolution, id: CharacterId) -> Step<()> {
    let character = cx.character(id);
    let stinks = |other: &Arc<Character>| grants::has(cx.catalogue, other, Quirk::Stinks);
    let stinker = arc::neighbours(cx, &character).into_iter().find(stinks);
    let is_fresh = !character.has("repulsed") && !cx.table().is_down(&character) && !mount::is_beast(&character);
    let Some(stinker) = stinker.filter(|_| is_fresh) else { return Ok(()) };
    cx.open_card(
        &[id, stinker.id],
        Wording::title(&character, format!("{} smells {}", character.name(), stinker.name())),
    )?;
    if !called::resist(cx, id, "pungency-resistance", 1, "against the stench")? {
        condition::contract(cx, id, Effect::new("repulsed").lasting(2 * ROUND))?;
    }
    Ok(())
}
