//! Bots that fight: they walk up to the nearest foe and attack with what is in hand. The rules judge all that they try.

use std::sync::Arc;

use super::cast::named;
use super::{dispatch, fights};
use crate::encounter::{Act, Aim, Offer, Place, Resolution, Step, Values};
pub use crate::encounter::{BOT_STEPS as STEPS, BOT_TURNS as TURNS};
use crate::geometry::{Footprint, Grid, Point};
use crate::ids::{CharacterId, TurnId};
use crate::refusal::{Refusal, within};
use crate::state::Character;

/// The most that one does in a turn, in case something costs nothing.
pub const MOST_STEPS: i32 = 6;
const MOST_TURNS: i32 = 20;
const NEAREST: usize = 3;
/// The verbs that get someone ready to attack.
const READYING: [&str; 3] = ["stand-up", "load", "escape"];

/// The offers of a character's that a bot would take, with their usual values.
pub struct Repertoire {
    attacks: Vec<Act>,
    readying: Vec<Act>,
}

impl Repertoire {
    pub fn of(cx: &Resolution, actor: &Character) -> Self {
        let mut offers = cx.system.offers(cx.catalogue, actor);
        offers.sort_by_key(|offer| offer.place != Place::Bar);
        let act = |offer: &Offer| {
            let target = (offer.aim == Aim::Character).then_some(actor.id);
            Act { target, values: Values::usual(&offer.fields), ..Act::new(actor.id, &offer.id) }
        };
        let is_attack = |offer: &&Offer| {
            offer.hostile && offer.place != Place::Menu && offer.id != "finish" && !offer.id.starts_with("charge")
        };
        let is_readying = |offer: &&Offer| READYING.contains(&offer.id.split(':').next().unwrap_or_default());
        Self {
            attacks: offers.iter().filter(is_attack).map(act).collect(),
            readying: offers.iter().filter(is_readying).map(act).collect(),
        }
    }
}

#[derive(PartialEq)]
pub enum Did {
    Attack,
    Other,
    Nothing,
}

/// Those still standing in its fight, nearest first.
pub fn foes(cx: &Resolution, actor: &Character) -> Vec<(Arc<Character>, Footprint)> {
    let Ok(own) = cx.token(actor) else { return Vec::new() };
    let present = cx
        .state()
        .tokens_on(actor.scene)
        .iter()
        .filter(|token| !token.hidden)
        .map(|token| (&cx.state().characters[&token.id], token));
    let is_foe =
        |other: &Character| other.opposes(actor) && other.encounter == actor.encounter && !cx.table().is_down(other);
    let mut foes: Vec<_> =
        present.filter(|(other, _)| is_foe(other)).map(|(other, token)| (other.clone(), token.footprint())).collect();
    foes.sort_by(|a, b| (a.1.centre - own.at).length().total_cmp(&(b.1.centre - own.at).length()));
    foes
}

/// Offers acts to `attempt`, best first, until it says that one was allowed.
pub fn step(
    cx: &mut Resolution,
    actor: &Character,
    repertoire: &Repertoire,
    attempt: &mut impl FnMut(&mut Resolution, &Act) -> Step<bool>,
) -> Step<Did> {
    let foes = foes(cx, actor);
    let Some((_, nearest)) = foes.first() else { return Ok(Did::Nothing) };
    for attack in &repertoire.attacks {
        let mut act = attack.clone();
        for (foe, _) in foes.iter().filter(|(foe, _)| cx.perceives(actor, foe)).take(NEAREST).collect::<Vec<_>>() {
            act.aim_at(foe.id);
            if attempt(cx, &act)? {
                return Ok(Did::Attack);
            }
        }
    }
    for act in &repertoire.readying {
        if attempt(cx, act)? {
            return Ok(Did::Other);
        }
    }
    let own = cx.token(actor)?.footprint();
    if cx.is_mapless(actor) || cx.grid(actor).touches(own, *nearest) {
        return Ok(Did::Nothing);
    }
    let strides = cx.system.strides(cx, actor);
    let Some(stride) = strides
        .iter()
        .copied()
        .find(|stride| *stride >= Grid::SQUARE)
        .or(strides.is_empty().then_some(6 * Grid::SQUARE))
    else {
        return Ok(Did::Nothing);
    };
    let moving = |to: Point| Act { to: Some(to), ..Act::new(actor.id, "move") };
    // Straight at them is mostly right, and much cheaper than a search.
    let straight = {
        let ground = cx.ground(actor, &cx.token(actor)?, |other, _| !other.hidden);
        let steps = ground.straight(own, nearest.centre);
        steps
            .iter()
            .rev()
            .find(|step| cx.price(actor, step.cost) <= stride && ground.can_stand(step.place))
            .map(|step| step.place.centre)
    };
    let has_moved = straight.map_or(Ok(false), |to| attempt(cx, &moving(to)))?
        || cx
            .steps_toward(actor, *nearest, stride)
            .last()
            .map_or(Ok(false), |end| attempt(cx, &moving(end.place.centre)))?;
    Ok(if has_moved { Did::Other } else { Did::Nothing })
}

/// Hands characters to the bots for so many of their turns, or with none takes them back.
pub fn autoplay(cx: &mut Resolution, characters: &[CharacterId], turns: i32) -> Step<()> {
    within("The number of turns", turns, 0..=MOST_TURNS)?;
    for id in characters {
        if named(cx, *id)?.encounter.is_none() && turns > 0 {
            return Err(Refusal::Invalid(format!("{} is not in a fight.", cx.character(*id).name())).into());
        }
        cx.set_pool(*id, TURNS, turns);
    }
    Ok(())
}

fn actor_of(cx: &Resolution, turn: TurnId) -> Step<Arc<Character>> {
    Ok(cx.character(cx.state().turns.values().find(|current| current.id == turn).ok_or(Refusal::TurnOver)?.character))
}

/// What a bot would do next in this turn. Nothing changes.
pub fn choose(cx: &mut Resolution, turn: TurnId) -> Step<Option<(Did, Act)>> {
    let (actor, mut chosen) = (actor_of(cx, turn)?, None);
    if actor.pool(STEPS) >= MOST_STEPS {
        return Ok(None);
    }
    let mut attempt = |cx: &mut Resolution, act: &Act| {
        chosen =
            cx.trial(|cx| cx.system.act(cx, act)).is_ok_and(|tried| tried.objections.is_empty()).then(|| act.clone());
        Ok(chosen.is_some())
    };
    let did = step(cx, &actor, &Repertoire::of(cx, &actor), &mut attempt)?;
    Ok(chosen.map(|act| (did, act)))
}

/// One act, or the end of the turn. With no foe left, the bot stops and leaves the turn to the GM.
pub fn take_step(cx: &mut Resolution, turn: TurnId) -> Step<()> {
    let actor = actor_of(cx, turn)?;
    if foes(cx, &actor).is_empty() {
        cx.set_pool(actor.id, TURNS, 0);
        return Ok(());
    }
    let Some((did, act)) = choose(cx, turn)? else { return fights::end_turn(cx, turn) };
    cx.add_to_pool(actor.id, STEPS, if did == Did::Attack && !cx.system.counts_actions() { MOST_STEPS } else { 1 });
    dispatch::act(cx, &act)
}
