//! An attack, from its declaration to the last thing that it causes.

use super::arc::{self, Side};
use super::condition::DEAD;
use super::dt::Dt;
use super::objection::Barred;
use super::strike::{Strike, Style};
use super::weapon::Critical;
use super::wound::{self, DAMAGE, Hit};
use super::{actions, defence, gear, movement};
use crate::encounter::{Act, Choice, Forecast, Objection, Question, Resolution, Step};
use crate::geometry::{Feet, Footprint};
use crate::ids::{CharacterId, icon};
use crate::log::Wording;
use crate::refusal::Refusal;
use crate::state::Character;

pub const KNOCKOUT: &str = "knockout";
const CRITICAL_MARGIN: i32 = 2;

/// One swing, shot or throw.
#[derive(Clone, Copy)]
struct Blow<'a> {
    strike: Strike<'a>,
    act: &'a Act,
    target: CharacterId,
    is_successive: bool,
}

/// Says whether it hit.
pub fn attack(cx: &mut Resolution, attacker: &Character, act: &Act, strike: Strike) -> Step<bool> {
    cx.require(attacker.encounter.is_some(), || Objection::NoFight(attacker.name()));
    actions::check(cx, attacker, actions::cost(act));
    strike.check(cx, attacker);
    if strike.style == Style::Charge {
        movement::check_charge(cx, attacker);
    }
    let target = cx.target(act)?;
    if target.id == attacker.id {
        return Err(Refusal::invalid("Pick someone else to attack.").into());
    }
    cx.require(!target.has(DEAD), || Objection::AlreadyDead(target.name()));

    let run_up = if strike.style == Style::Charge {
        movement::run_up(cx, attacker, &target, strike.range(attacker))?
    } else {
        None
    };
    let from = run_up
        .as_ref()
        .and_then(|route| route.steps.last().map(|step| step.place))
        .unwrap_or(cx.token(attacker)?.footprint());
    let distance = cx.distance_from(attacker, from, &target)?;
    let cover = cx.cover(from.centre, &target, cx.token(&target)?.footprint());
    cx.require(cover < 100, || Objection::NoLineOfSight(target.name()));
    match strike.style {
        Style::Melee => cx.require(distance <= strike.range(attacker), || {
            Objection::OutOfReach(target.name(), distance, strike.range(attacker))
        }),
        Style::Charge => cx.require(run_up.is_some(), || Barred::NoRunUp),
        _ => cx.require(distance > Feet::HAND_TO_HAND, || Barred::TooClose(target.name())),
    }
    let blow = Blow { strike, act, target: target.id, is_successive: false };
    let dt = blow.roll(cx, from, arc::side(cx, &target, attacker, from.centre)?)?;
    cx.require(dt.is_possible(), || Barred::Hopeless(dt.formula()));
    cx.proceed(act, || forecast(&dt))?;

    actions::pay(cx, attacker.id, actions::cost(act));
    cx.engage(attacker.id);
    cx.engage(target.id);
    cx.reveal_to(attacker, &target)?;
    let is_charge = run_up.is_some();
    if let Some(route) = run_up {
        cx.set_pool(attacker.id, actions::CHARGED, 1);
        let arrived = movement::travel(cx, attacker.id, &route)? == route.steps.len();
        if !arrived || !blow.can_land(cx)? {
            cx.note(attacker.id, format!("{}'s charge is broken", cx.character(attacker.id).name()));
            return Ok(false);
        }
    }
    if is_charge {
        cx.reveal_to(&cx.character(attacker.id), &target)?;
    }
    blow.deliver(cx)
}

fn forecast(dt: &Dt) -> Forecast {
    let mut forecast = dt.forecast(1);
    forecast.adjustable.push(DAMAGE.into());
    forecast
}

impl Blow<'_> {
    fn roll(self, cx: &Resolution, from: Footprint, side: Side) -> Step<Dt> {
        let (attacker, target) = (cx.character(self.act.character), cx.character(self.target));
        let distance = cx.distance_from(&attacker, from, &target)?;
        let cover = cx.cover(from.centre, &target, cx.token(&target)?.footprint());
        let mut dt = self.strike.roll_at(cx.catalogue, &attacker, &target, distance, (side, cover));
        dt.concentrated = self.act.has(actions::CONCENTRATED) && !self.is_successive;
        if self.is_successive {
            dt.modify("successive", "successive blow", -1);
        }
        Ok(dt.adjusted(&self.act.adjust))
    }

    /// Whether it is still possible, after all that has happened since it was declared.
    fn can_land(self, cx: &mut Resolution) -> Step<bool> {
        let (attacker, target) = (cx.character(self.act.character), cx.character(self.target));
        if !self.strike.style.is_close() {
            return Ok(actions::can_act(cx, &attacker));
        }
        let distance = cx.distance(&attacker, &target)?;
        let check_weapon = |cx: &mut Resolution| {
            self.strike.check(cx, &attacker);
            Ok(())
        };
        let is_armed = cx.trial(check_weapon)?.objections.is_empty();
        Ok(is_armed && actions::can_act(cx, &attacker) && !target.has(DEAD) && distance <= self.strike.range(&attacker))
    }

    fn deliver(self, cx: &mut Resolution) -> Step<bool> {
        let (attacker, target) = (cx.character(self.act.character), cx.character(self.target));
        let (from, to) = (cx.token(&attacker)?, cx.token(&target)?);
        let side = arc::side(cx, &target, &attacker, from.at)?;
        let verb = if self.is_successive { "strikes again at" } else { self.strike.style.words().1 };
        let title = format!("{} {verb} {}", attacker.name(), target.name());
        let held = if cx.state().has_turn(&attacker) || attacker.encounter.is_none() { "" } else { ", Wait Action" };
        cx.open_card(
            &[attacker.id, target.id],
            Wording::title(&attacker, &title).with_detail(self.strike.name() + held),
        )?;
        if !to.hidden || from.hidden {
            cx.face(attacker.id, to.at)?;
        }
        if !from.hidden && arc::is_free_to_turn(cx, &target, &attacker)? {
            cx.face(target.id, from.at)?;
        }
        let base_damage = self.strike.base_damage(cx.catalogue, &attacker);
        gear::use_up(cx, &attacker, self.strike, to.at);

        let was_possible = self.can_land(cx)?;
        let defence = defence::choose(cx, target.id, self.strike, side, &title)?;
        let (attacker, target) = (cx.character(attacker.id), cx.character(target.id));
        if was_possible && !self.can_land(cx)? {
            cx.tell(Wording::outcome("The attack is cut short"));
            return Ok(false);
        }
        let dt = self.roll(cx, from.footprint(), side)?;
        let rolled = dt.roll(cx, &attacker, "Attack")?;
        let parried = defence.as_ref().map(|defence| defence.dt.roll(cx, &target, defence.kind.label())).transpose()?;
        cx.tell_roll(&attacker, &rolled.report);
        parried.iter().for_each(|parried| cx.tell_roll(&target, &parried.report));

        let margin = rolled.successes - parried.map_or(0, |parried| parried.successes);
        if rolled.successes == 0 || margin < 0 {
            let fended = defence
                .filter(|_| rolled.successes > 0)
                .map(|defence| format!("{} {}", target.name(), defence.kind.verb()));
            cx.tell(Wording::outcome(fended.unwrap_or_else(|| format!("{} misses", attacker.name()))));
            return Ok(false);
        }
        let critical = (margin >= CRITICAL_MARGIN).then_some(self.strike.weapon.critical);
        let critical = critical.filter(|critical| !(self.is_successive && *critical == Critical::SuccessiveBlow));
        let knockout = self.act.has(KNOCKOUT);
        self.land(
            cx,
            &Hit {
                attacker: attacker.id,
                target: target.id,
                side,
                base_damage,
                modifiers: dt.modifiers,
                critical,
                knockout,
            },
        )?;
        Ok(true)
    }

    fn land(self, cx: &mut Resolution, hit: &Hit) -> Step<()> {
        if let Some(critical) = hit.critical {
            cx.tell(Wording::note(format!("Critical: {}", critical.name())));
        }
        let trauma = wound::wound(cx, hit)?;
        let is_standing = |cx: &Resolution| !cx.table().is_down(&cx.character(hit.target));
        if let Some(distance) = self
            .strike
            .weapon
            .bowls_over
            .filter(|_| self.strike.style == Style::Charge && trauma > 0 && is_standing(cx))
        {
            wound::bowl_over(cx, hit, trauma, distance)?;
        }
        match hit.critical.filter(|_| is_standing(cx)) {
            Some(Critical::Grapple) => wound::grapple(cx, hit),
            Some(Critical::KnockBack) => wound::knock_back(cx, hit),
            Some(Critical::SuccessiveBlow) => self.follow_up(cx),
            _ => Ok(()),
        }
    }

    fn follow_up(self, cx: &mut Resolution) -> Step<()> {
        let mut act = Act { adjust: Default::default(), ask_gm: false, ..self.act.clone() };
        let again = Blow { strike: Strike { style: Style::Melee, ..self.strike }, is_successive: true, ..self };
        if !again.can_land(cx)? {
            return Ok(());
        }
        let foresee = |cx: &Resolution, act: &Act| -> Step<Forecast> {
            let (attacker, target) = (cx.character(act.character), cx.character(self.target));
            let from = cx.token(&attacker)?;
            Ok(forecast(&Blow { act, ..again }.roll(
                cx,
                from.footprint(),
                arc::side(cx, &target, &attacker, from.at)?,
            )?))
        };
        let choices = vec![
            Choice::new("again", "Strike again", self.strike.weapon.entry.icon.clone()).foreseeing(foresee(cx, &act)?),
            Choice::new("stop", "Hold back", icon("open-palm")),
        ];
        let question = Question::to(act.character, "Successive Blow: strike again, for no Action?", choices);
        let answer = cx.ask(question.openly("to follow up"))?;
        if answer.choice == "again" && again.can_land(cx)? {
            act.adjust = answer.adjust;
            let forecast = foresee(cx, &act)?;
            cx.foresee(|| forecast)?;
            Blow { act: &act, ..again }.deliver(cx)?;
        }
        Ok(())
    }
}
