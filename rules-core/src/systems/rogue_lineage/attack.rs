//! Declaring an attack: as the Action, as a chance attack, or as a card's extra.

use schemars::JsonSchema;
use serde::Deserialize;

use super::blow::Blow;
use super::deed::{Deed, Taken};
use super::grants::Forbid;
use super::health::DEAD;
use super::kit::Kit;
use super::moment::{Moment, Occasion};
use super::tempo::Tempo;
use super::usage::Power;
use super::weapon::{Armed, THROWN};
use super::{aim, conjure, cost, health, minion, tempo, weapon};
use crate::encounter::{Act, Choice, Forecast, Objection, Question, Resolution, Step, Topic, tell};
use crate::geometry::Feet;
use crate::ids::{CharacterId, Key, icon};
use crate::log::Wording;
use crate::refusal::Refusal;
use crate::state::Character;
use crate::text::titled;

pub const CHANCING: Topic = Topic::new("chance", "Make a chance attack");

/// More attacks that a card gives.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Flurry {
    /// 1, if left out.
    count: Option<i32>,
    /// Unless it is the weapon of the moment.
    weapon: Option<Key>,
    /// In place of the bids.
    hit: Option<Share>,
    damage: Option<Share>,
    does: Vec<Deed>,
}

/// A part of the best of some scores, or with none of the weapon's.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
struct Share {
    of: Vec<Key>,
    over: i32,
    rounds_up: bool,
    plus: i32,
    floor: i32,
}

impl Share {
    fn worth(&self, character: &Character, weapon: Armed) -> i32 {
        let score =
            self.of.iter().map(|score| character.number(score)).max().unwrap_or(character.number(weapon.skill()));
        ((score + if self.rounds_up { self.over - 1 } else { 0 }) / self.over + self.plus).max(self.floor)
    }
}

/// How far a weapon can reach with the best card that its wielder has.
pub fn farthest(kit: &Kit, weapon: Armed) -> Feet {
    let reaches =
        kit.powers().filter(|power| power.reach > Feet(0) && weapon.is_any(&power.with)).map(|power| power.reach);
    Feet::HAND_TO_HAND + reaches.max().unwrap_or_default()
}

fn reaching<'a>(weapon: Armed<'a>, beyond: Feet, title: &str) -> Occasion<'a> {
    Occasion { weapon: Some(weapon), beyond: Some(beyond), ..Occasion::new(Moment::Attack, title) }
}

fn pointless(attacker: &Character, weapon: Armed) -> Option<String> {
    let is_spent = !weapon.hit.stake().is_affordable(attacker);
    is_spent.then(|| format!("{} has no {} points left to bid.", attacker.name(), titled(weapon.skill())))
}

pub fn attack<'a>(
    cx: &mut Resolution<'a>,
    kit: &Kit<'a>,
    attacker: &Character,
    weapon: Armed<'a>,
    act: &Act,
) -> Step<()> {
    cx.require(attacker.encounter.is_some(), || Objection::NoFight(attacker.name()));
    tempo::check(cx, kit, attacker, &[Tempo::Action]);
    kit.check(cx, attacker, Forbid::Attacking);
    pointless(attacker, weapon).into_iter().for_each(|lack| cx.object(lack));
    let target = cx.target(act)?;
    if target.id == attacker.id {
        return Err(Refusal::invalid("Pick someone else to attack.").into());
    }
    let is_paid = |power: &Power| cost::shortfall(kit, attacker, *power, None).is_none();
    let cards = reaching(weapon, Feet(1), "").powers(cx, kit, attacker);
    let extra = cards.into_iter().filter(is_paid).map(|power| power.reach).max().unwrap_or_default();
    let beyond = aim::check_target(cx, kit, attacker, &target, Feet::HAND_TO_HAND + extra)? - Feet::HAND_TO_HAND;
    cx.require(!target.has(DEAD), || Objection::AlreadyDead(target.name()));
    let needs_a_card = if beyond > Feet(0) { ", with a card for the range" } else { "" };
    cx.proceed(act, || Forecast::saying(format!("A sealed {}{needs_a_card}", weapon.hit.describe())))?;

    let mut blow = Blow::with(attacker.id, weapon);
    if beyond > Feet(0) && beyond <= extra {
        cx.close_card(&[attacker.id]);
        blow.riders = reaching(weapon, beyond, &format!("What reaches {}?", target.name()))
            .with(target.id)
            .offer(cx, attacker.id)?;
        if blow.riders.is_empty() {
            tell::aside(cx, attacker.id, format!("With no card, {} can't reach that far", attacker.name()));
            return Ok(());
        }
    }
    cx.drain(attacker.id, Tempo::Action.pool(), 1);
    declare(cx, blow, target.id, "attacks")
}

/// Opens the attack's card, and resolves it.
pub fn declare<'a>(cx: &mut Resolution<'a>, blow: Blow<'a>, target: CharacterId, verb: &str) -> Step<()> {
    let target = cx.character(target);
    let (Ok(to), false) = (cx.token(&target), cx.character(blow.attacker).deleted) else { return Ok(()) };
    cx.reveal_to(&cx.character(blow.attacker), &target)?;
    if !to.hidden {
        cx.face(blow.attacker, to.at)?;
    }
    let attacker = cx.character(blow.attacker);
    let title = Wording::title(&attacker, format!("{} {verb} {}", attacker.name(), target.name()));
    cx.open_card(&[attacker.id, target.id], title.with_detail(blow.name))?;
    if cx.character(attacker.id).has(THROWN)
        && conjure::screens(cx, &attacker, &target)
        && blow.riders.iter().any(|rider| rider.power.reach > Feet(0))
    {
        tell::outcome(cx, &[attacker.id, target.id], "The thrown weapon is turned back".into());
        return Ok(());
    }
    blow.land(cx, &[target.id])
}

pub fn can_chance(cx: &Resolution, watcher: &Character, mover: &Character) -> bool {
    let is_ready = || {
        let kit = Kit::of(cx.catalogue, watcher);
        Tempo::Reaction.is_left(&kit, watcher) && !kit.forbids(Forbid::Attacking) && !kit.forbids(Forbid::Seeing)
    };
    watcher.encounter.is_some()
        && !watcher.deleted
        && minion::is_hostile(watcher, mover)
        && is_ready()
        && cx.perceives(watcher, mover)
}

/// Offers a chance attack on someone who is leaving their reach. Gives the weapon, if one was made.
pub fn chance<'a>(cx: &mut Resolution<'a>, id: CharacterId, mover: CharacterId) -> Step<Option<Armed<'a>>> {
    let (watcher, catalogue) = (cx.character(id), cx.catalogue);
    let choice = |weapon: Armed| Choice {
        barred: pointless(&watcher, weapon),
        ..Choice::new(&weapon.entry.id, &weapon.entry.name, weapon.entry.icon.clone()).saying("Uses the Reaction")
    };
    let mut choices: Vec<_> = weapon::wielded(catalogue, &watcher).map(choice).collect();
    choices.push(Choice::new("let-go", "Let them go", icon("open-palm")).saying("Keeps the Reaction"));
    let best =
        choices.iter().find(|choice| choice.barred.is_none()).map(|choice| choice.id.clone()).unwrap_or_default();
    let question =
        Question::to(id, format!("{} leaves {}'s reach", cx.character(mover).name(), watcher.name()), choices);
    let answer = cx.ask(question.suggesting(&best).optional(CHANCING, &best, "let-go").openly("to react"))?;
    let Some(weapon) = Armed::find(catalogue, &answer.choice) else { return Ok(None) };
    cx.drain(id, Tempo::Reaction.pool(), 1);
    declare(cx, Blow::with(id, weapon), mover, "takes a chance attack on")?;
    Ok(Some(weapon))
}

/// The defender can dodge the first of them. They take only the cards that happen by themselves.
pub fn follow_up<'a>(cx: &mut Resolution<'a>, taken: &Taken<'a>, flurry: &'a Flurry, target: CharacterId) -> Step<()> {
    let Some(weapon) = flurry.weapon.as_ref().and_then(|id| Armed::find(cx.catalogue, id)).or(taken.weapon) else {
        return Ok(());
    };
    let (attacker, count) = (cx.character(taken.user), flurry.count.unwrap_or(1));
    for index in 0..count {
        let victim = cx.character(target);
        // A flurry stops when its victim falls, or it would always kill.
        if victim.deleted
            || victim.has(DEAD)
            || (health::is_down(&victim) && count > 1)
            || health::is_down(&cx.character(taken.user))
        {
            break;
        }
        let which = if count > 1 { format!(", {} of {count}", index + 1) } else { String::new() };
        tell::note(cx, &[taken.user, target], format!("{}{which}", taken.power.name()));
        let fixed = |share: &Option<Share>| share.as_ref().map(|share| share.worth(&attacker, weapon));
        let blow = Blow {
            hit: fixed(&flurry.hit),
            damage: fixed(&flurry.damage),
            is_extra: true,
            can_be_dodged: index == 0,
            ..Blow::with(taken.user, weapon)
        };
        for hit in blow.hits(cx, &[target])? {
            taken.run(cx, &flurry.does, hit)?;
        }
    }
    Ok(())
}
