//! One swing, shot or throw, from the defender's choice to the last thing that it causes.

use super::actions::{self, CONCENTRATED};
use super::arc::{self, Side};
use super::attack::KNOCKOUT;
use super::body::Location;
use super::called::{self, Degree};
use super::condition::{self, DEAD};
use super::defence::{self, Guard};
use super::dt::Dt;
use super::grants::{self, Quirk};
use super::hero::advance;
use super::magic::keep;
use super::strike::{self, Strike, Style};
use super::surprise::UNAWARE;
use super::weapon::Critical;
use super::wound::{self, DAMAGE, Hit};
use super::{favor, gear, habit, light};
use crate::dice::{Die, under};
use crate::effects::Adjust;
use crate::encounter::{Act, Choice, Forecast, Question, Resolution, RollReport, Step};
use crate::geometry::Footprint;
use crate::ids::{CharacterId, icon};
use crate::log::Wording;
use crate::state::Character;

pub const CRITICAL_MARGIN: i32 = 2;
const FRIENDLY_FIRE: i32 = 7;

#[derive(Clone, Copy)]
pub struct Blow<'a> {
    pub strike: Strike<'a>,
    pub act: &'a Act,
    pub target: CharacterId,
    pub occasion: Occasion,
    /// A tactic's verb in the log, and what the GM adds to its target number.
    pub terms: Option<(&'a str, i32)>,
    pub aimed: Option<Location>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Occasion {
    Declared,
    Successive,
    /// With the other weapon, after a parry.
    Riposte,
}

pub fn forecast(dt: &Dt) -> Forecast {
    let mut forecast = dt.forecast(1);
    forecast.adjustable.push(DAMAGE.into());
    forecast
}

impl<'a> Blow<'a> {
    pub fn new(strike: Strike<'a>, act: &'a Act, target: CharacterId) -> Self {
        Self { strike, act, target, occasion: Occasion::Declared, terms: None, aimed: None }
    }

    pub fn roll(self, cx: &Resolution, from: Footprint, side: Side) -> Step<Dt> {
        let (attacker, target) = (cx.character(self.act.character), cx.character(self.target));
        let distance = cx.distance_from(&attacker, from, &target)?;
        let cover = cx.cover(from.centre, &target, cx.token(&target)?.footprint());
        let mut dt = self.strike.roll_at(cx, &attacker, &target, distance, (side, cover));
        let seen = light::visibility(cx, &attacker, from.centre, &target, distance)?;
        dt.modify("light", seen.why, seen.disadvantage);
        dt.modify("tactic", "tactic", self.terms.map_or(0, |(_, modifier)| modifier));
        dt.modify("successive", "successive blow", -i32::from(self.occasion == Occasion::Successive));
        dt.concentrated = self.act.has(CONCENTRATED) && self.occasion == Occasion::Declared;
        Ok(dt.adjusted(&self.act.adjust))
    }

    /// Its roll, from where the attacker now stands.
    pub fn roll_here(self, cx: &Resolution) -> Step<Dt> {
        let (attacker, target) = (cx.character(self.act.character), cx.character(self.target));
        let from = cx.token(&attacker)?;
        self.roll(cx, from.footprint(), arc::side(cx, &target, &attacker, from.at)?)
    }

    /// Whether it is still possible, after all that has happened since it was declared.
    pub fn can_land(self, cx: &mut Resolution) -> Step<bool> {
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

    /// Says whether it hit.
    pub fn deliver(self, cx: &mut Resolution) -> Step<bool> {
        let Some((hit, _)) = self.contest(cx)? else { return Ok(false) };
        cx.lands(Some(hit.critical.is_some().into()))?;
        self.land(cx, &hit)?;
        Ok(true)
    }

    /// The attack against the defence. Gives a hit, and by how many successes it won.
    pub fn contest(self, cx: &mut Resolution) -> Step<Option<(Hit, i32)>> {
        let (attacker, target) = (cx.character(self.act.character), cx.character(self.target));
        let (from, to) = (cx.token(&attacker)?, cx.token(&target)?);
        let (side, threat) = (arc::side(cx, &target, &attacker, from.at)?, self.strike.threat());
        let title = self.announce(cx, &attacker, &target)?;
        let mut hit = Hit::by(attacker.id, target.id, side, self.strike.base_damage(cx.catalogue, &attacker));
        (hit.knockout, hit.aimed) = (self.act.has(KNOCKOUT), self.aimed);
        gear::use_up(cx, &attacker, self.strike, to.at);
        let Some(relief) = self.spot(cx, &attacker, &target)? else { return Ok(None) };
        if defence::turns_aside(cx, from.at, &target, threat.delivery)? {
            return Ok(None);
        }

        let was_possible = self.can_land(cx)?;
        let defence = defence::choose(cx, &[(target.id, side)], &threat, &title)?.remove(0);
        let (attacker, target) = (cx.character(attacker.id), cx.character(target.id));
        if was_possible && !self.can_land(cx)? {
            cx.tell(Wording::outcome("The attack is cut short"));
            return Ok(None);
        }
        let dt = self.roll(cx, from.footprint(), side)?.modified("spotted", "clearly spotted", relief);
        hit.modifiers = dt.modifiers.clone();
        if grants::has(cx.catalogue, &target, Quirk::Exposed) {
            cx.tell(Wording::note(format!("{} is wide open, and the blow can't miss", target.name())));
            cx.end_effect(target.id, UNAWARE);
            keep::struck(cx, target.id);
            return Ok(Some((hit, 1)));
        }

        let rolled = dt.roll(cx, &attacker, "Attack")?;
        let fended = defence.as_ref().map(|defence| defence.dt.roll(cx, &target, defence.guard.label())).transpose()?;
        cx.tell_roll(&attacker, &rolled.report);
        fended.iter().for_each(|fended| cx.tell_roll(&target, &fended.report));
        let against = fended.map_or(0, |fended| fended.successes);
        let successes = favor::second_try(cx, &attacker, &dt, "Attack", rolled.successes, against.max(1))?;
        let against = defence.as_ref().map_or(Ok(0), |defence| defence.second_try(cx, &target, against, successes))?;

        let margin = successes - against;
        if successes == 0 || margin < 0 {
            let guard = defence.filter(|_| successes > 0).map(|defence| defence.guard);
            let words = guard
                .map_or(format!("{} misses", attacker.name()), |guard| format!("{} {}", target.name(), guard.verb()));
            cx.tell(Wording::outcome(words));
            cx.lands(None)?;
            match guard {
                Some(Guard::Parry) if self.occasion != Occasion::Riposte => self.riposte(cx)?,
                None if !self.strike.style.is_close() => go_astray(cx, hit)?,
                _ => {}
            }
            return Ok(None);
        }
        advance::mark_used(cx, attacker.id, &dt);
        keep::struck(cx, target.id);
        let critical = (margin >= CRITICAL_MARGIN).then_some(self.strike.weapon.critical);
        hit.critical =
            critical.filter(|critical| self.occasion == Occasion::Declared || *critical != Critical::SuccessiveBlow);
        Ok(Some((hit, margin)))
    }

    /// Opens the card, and turns both to face each other. Gives its title.
    fn announce(self, cx: &mut Resolution, attacker: &Character, target: &Character) -> Step<String> {
        let (from, to) = (cx.token(attacker)?, cx.token(target)?);
        let verb = match self.occasion {
            Occasion::Declared => self.terms.map_or(self.strike.style.words().1, |(verb, _)| verb),
            Occasion::Successive => "strikes again at",
            Occasion::Riposte => "strikes back at",
        };
        let title = format!("{} {verb} {}", attacker.name(), target.name());
        let is_held =
            !cx.state().has_turn(attacker) && attacker.encounter.is_some() && self.occasion == Occasion::Declared;
        let detail = self.strike.name() + if is_held { ", Wait Action" } else { "" };
        cx.open_card(&[attacker.id, target.id], Wording::title(attacker, &title).with_detail(detail))?;
        if !to.hidden || from.hidden {
            cx.face(attacker.id, to.at)?;
        }
        if !from.hidden && arc::is_free_to_turn(cx, target, attacker) {
            cx.face(target.id, from.at)?;
        }
        Ok(title)
    }

    /// In the dark, someone a few steps off must first be found. Gives what a critical success takes off the disadvantage.
    fn spot(self, cx: &mut Resolution, attacker: &Character, target: &Character) -> Step<Option<i32>> {
        let seen = light::visibility(cx, attacker, cx.token(attacker)?.at, target, cx.distance(attacker, target)?)?;
        if !seen.needs_spotting {
            return Ok(Some(0));
        }
        let (degree, _) = called::test(cx, attacker.id, "sight", 1, "to find them in the dark")?;
        if degree == Degree::Failure {
            cx.tell(Wording::outcome(format!("{} finds only darkness", attacker.name())));
        }
        Ok((degree > Degree::Failure).then_some(if degree == Degree::Critical { -seen.disadvantage } else { 0 }))
    }

    pub fn land(self, cx: &mut Resolution, hit: &Hit) -> Step<()> {
        if let Some(critical) = hit.critical {
            cx.tell(Wording::note(format!("Critical: {}", critical.name())));
        }
        let (trauma, attacker) = (wound::wound(cx, hit)?, cx.character(hit.attacker));
        for (_, infusion) in strike::infusions(cx.catalogue, &attacker).collect::<Vec<_>>() {
            wound::follow(cx, hit, trauma, &infusion.when_hit, &infusion.when_wounded)?;
        }
        let sting = grants::quirk(cx.catalogue, &attacker, Quirk::Venomous).and_then(|venom| venom.choice);
        if trauma > 0 && sting == Some(&self.strike.weapon.entry.id) {
            condition::contract(cx, hit.target, condition::usual(cx.catalogue, "lethal-poison"))?;
        }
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
            Some(Critical::SuccessiveBlow) => {
                let again = Blow {
                    strike: Strike { style: Style::Melee, ..self.strike },
                    occasion: Occasion::Successive,
                    ..self
                };
                again.offer("Successive Blow: strike again, for no Action?", cx)
            }
            _ => Ok(()),
        }
    }

    fn riposte(self, cx: &mut Resolution) -> Step<()> {
        let (defender, act) = (cx.character(self.target), Act::new(self.target, "attack"));
        let Some(weapon) = gear::held(cx.catalogue, &defender).nth(1) else { return Ok(()) };
        let back = Blow::new(Strike { weapon, style: Style::Melee }, &act, self.act.character);
        Blow { occasion: Occasion::Riposte, ..back }.offer("Strike back with the other weapon, for no Action?", cx)
    }

    /// A blow that costs nothing, if its maker wants it.
    fn offer(self, title: &str, cx: &mut Resolution) -> Step<()> {
        let mut act = Act { adjust: Adjust::default(), ask_gm: false, ..self.act.clone() };
        let free = Blow { terms: None, aimed: None, ..self };
        if !free.can_land(cx)? {
            return Ok(());
        }
        let odds = forecast(&Blow { act: &act, ..free }.roll_here(cx)?);
        let choices = vec![
            Choice::new("again", "Strike", self.strike.weapon.entry.icon.clone()).foreseeing(odds),
            Choice::new("stop", "Hold back", icon("open-palm")),
        ];
        let answer = cx.ask(Question::to(act.character, title, choices).openly("to follow up").optional(
            habit::FOLLOWING_UP,
            "again",
            "stop",
        ))?;
        if answer.choice == "again" && free.can_land(cx)? {
            act.adjust = answer.adjust;
            let adjusted = Blow { act: &act, ..free };
            let dt = adjusted.roll_here(cx)?;
            cx.foresee(|| forecast(&dt))?;
            adjusted.deliver(cx)?;
        }
        Ok(())
    }
}

/// A shot into a melee that has no success may hit a friend, who gets no defence.
fn go_astray(cx: &mut Resolution, hit: Hit) -> Step<()> {
    let (attacker, target) = (cx.character(hit.attacker), cx.character(hit.target));
    let mut friends = arc::engaging(cx, &target);
    friends.retain(|friend| friend.id != attacker.id && !friend.opposes(&attacker));
    if friends.is_empty() {
        return Ok(());
    }
    let face = cx.die(under::SIDES)?;
    let result = if face >= FRIENDLY_FIRE { "it hits a friend" } else { "it hits no one" };
    let dice = vec![Die::plain(under::SIDES, face)];
    cx.tell_roll(
        &attacker,
        &RollReport { label: "Friendly fire".into(), dice, result: result.into(), ..RollReport::default() },
    );
    let names = friends.iter().filter(|_| face >= FRIENDLY_FIRE).map(|friend| friend.name().into()).collect();
    let Some(index) = cx.pick(attacker.id, "Which friend is hit?", names)? else { return Ok(()) };
    cx.about(&[attacker.id, friends[index].id]);
    wound::wound(
        cx,
        &Hit { knockout: hit.knockout, ..Hit::by(attacker.id, friends[index].id, Side::Front, hit.base_damage) },
    )
    .map(drop)
}
