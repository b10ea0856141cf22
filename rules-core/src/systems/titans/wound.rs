//! From a hit to a wound: location, intensity, armour, and the weapon's critical.

use super::arc::Side;
use super::body::{self, Location};
use super::condition::{self, GRAPPLED, KNOCKED_DOWN};
use super::dt::Dt;
use super::grants::{self, Quirk};
use super::harm::{self, Wound};
use super::outcome::{self, Cause, Outcome};
use super::skill::Attribute;
use super::weapon::Critical;
use super::{armour, called, lethality, mount, vehicle};
use crate::dice::{Die, under};
use crate::effects::{Effect, Modifiers};
use crate::encounter::{Choice, Question, Resolution, RollReport, Step};
use crate::geometry::Feet;
use crate::ids::{CharacterId, icon};
use crate::log::Wording;
use crate::text::titled;

pub const DAMAGE: &str = "damage";
pub const LOCATION: &str = "location";

pub struct Hit {
    pub attacker: CharacterId,
    pub target: CharacterId,
    pub side: Side,
    pub base_damage: i32,
    pub modifiers: Modifiers,
    pub critical: Option<Critical>,
    pub knockout: bool,
    /// Where a called shot lands.
    pub aimed: Option<Location>,
}

impl Hit {
    pub fn by(attacker: CharacterId, target: CharacterId, side: Side, base_damage: i32) -> Self {
        Self {
            attacker,
            target,
            side,
            base_damage,
            modifiers: Modifiers::default(),
            critical: None,
            knockout: false,
            aimed: None,
        }
    }
}

/// What a hit brings with it once armour has had its say: one lot always, and the other if any Trauma was taken.
pub fn follow(cx: &mut Resolution, hit: &Hit, trauma: i32, when_hit: &[Outcome], when_wounded: &[Outcome]) -> Step<()> {
    let cause = Cause::by(hit.attacker);
    outcome::befall(cx, &cause, &[hit.target], when_hit)?;
    outcome::befall(cx, &cause, &[hit.target], if trauma > 0 { when_wounded } else { &[] })
}

/// Rolls where a hit lands and how hard, then lets armour absorb it. Says how much Trauma was taken.
pub fn wound(cx: &mut Resolution, hit: &Hit) -> Step<i32> {
    let (location, intensity, dice) = roll_lethality(cx, hit)?;
    let (attacker, target) = (cx.character(hit.attacker), cx.character(hit.target));
    // A vehicle has no vitals.
    let injury = lethality::injury(location, if vehicle::is_one(&target) { under::SIDES } else { intensity });
    let weak_spot = grants::quirk(cx.catalogue, &target, Quirk::WeakSpot)
        .filter(|spot| spot.choice.is_some_and(|part| part == location.key()));
    let extra = injury.extra_damage + if weak_spot.is_some() { 2 } else { 0 };
    let damage = (hit.base_damage + hit.modifiers.total(DAMAGE)).max(0) + extra;

    let size = hit.modifiers.working(LOCATION);
    let size = if size.is_empty() { size } else { format!("; location{size}") };
    let working = format!("damage {}{}{size}", hit.base_damage, hit.modifiers.working(DAMAGE));
    let result = format!("{}, +{}", location.name(), extra);
    let mut rolls =
        vec![(attacker, RollReport { label: "Lethality".into(), dice, working, result, ..RollReport::default() })];

    let (mut saves, mut how) = (0, format!(" to the {}", location.name()));
    match armour::over(cx.catalogue, &target, location, hit.side) {
        Some((name, rating)) if damage > 0 => {
            let save = Dt::save(damage, name, rating);
            let title = format!("Armour save: {damage} damage{how}");
            let rolled = called::for_one(cx, hit.target, save, &title, 1)?.roll(cx, &target, "Armour")?;
            saves = rolled.successes.min(damage);
            rolls.push((target, rolled.report));
        }
        Some(_) => {}
        None => how += ", no armour",
    }
    let doubling = if hit.critical == Some(Critical::Impaling) { 2 } else { 1 };
    if doubling > 1 && damage > saves {
        how += &format!(", doubled from {}", damage - saves);
    }
    let (harms, milder) = (injury.harms_after(saves, damage), injury.otherwise);
    harm::inflict(
        cx,
        hit.target,
        Wound { trauma: (damage - saves) * doubling, how, location, harms, milder, knockout: hit.knockout, rolls },
    )
}

/// One die for location and one for intensity. A critical may roll one of them twice, and the attacker picks.
fn roll_lethality(cx: &mut Resolution, hit: &Hit) -> Step<(Location, i32, Vec<Die>)> {
    let (target, catalogue) = (cx.character(hit.target), cx.catalogue);
    let located = |face| Location::from_roll(catalogue, &target, face + hit.modifiers.total(LOCATION));
    // Faces that come to the same are of one worth, so that exact odds follow only one of them.
    let mut roll = |purpose, twice_for, worth: &dyn Fn(i32) -> i32| {
        let throws = (0..=i32::from(hit.critical == Some(twice_for))).map(|_| cx.dice(purpose, 1, under::SIDES, worth));
        throws.collect::<Step<Vec<_>>>().map(|throws| throws.concat())
    };
    let places = roll(LOCATION, Critical::PrecisionStrike, &|face| located(face) as i32)?;
    let intensities = roll("intensity", Critical::LethalStrike, &|face| face.min(lethality::GLANCING))?;
    let is_lower = body::all_arms(cx.catalogue, &target) > 2 && cx.die(under::SIDES)? % 2 == 0;
    let pick = |index: usize| {
        let (place, intensity) = (index.min(places.len() - 1), index.min(intensities.len() - 1));
        let location = located(places[place]);
        let location = hit.aimed.or(location.lower(cx.catalogue, &target).filter(|_| is_lower)).unwrap_or(location);
        let dice =
            Die::keeping(under::SIDES, &places, place).chain(Die::keeping(under::SIDES, &intensities, intensity));
        (location.or_next_whole(cx.catalogue, &target), intensities[intensity], dice.collect())
    };
    let [first, second] = [pick(0), pick(1)];
    let choice = |id, (location, intensity, _): &(Location, i32, Vec<Die>)| {
        let label = format!("{}, intensity {intensity}", titled(location.key()));
        Choice::new(id, label, icon("targeted")).saying(lethality::injury(*location, *intensity).describe(*location))
    };
    let choices = vec![choice("first", &first), choice("second", &second)];
    let Some(critical) = hit.critical.filter(|_| first.0 != second.0 || choices[0].forecast != choices[1].forecast)
    else {
        return Ok(first);
    };
    let question = Question::to(hit.attacker, format!("{}: pick the wound", critical.name()), choices);
    Ok(if cx.ask(question.openly("to pick the wound"))?.choice == "first" { first } else { second })
}

pub fn grapple(cx: &mut Resolution, hit: &Hit) -> Step<()> {
    let (holder, held) = (cx.character(hit.attacker), cx.character(hit.target));
    if cx.distance(&holder, &held)? <= Feet::HAND_TO_HAND {
        condition::afflict(cx, hit.target, Effect { source: Some(hit.attacker), ..Effect::new(GRAPPLED) });
        cx.tell(Wording { tags: vec!["Grappled".into()], ..Wording::outcome(format!("{} is seized", held.name())) });
    }
    Ok(())
}

/// The target gives 5 ft, and falls unless they keep their balance.
pub fn knock_back(cx: &mut Resolution, hit: &Hit) -> Step<()> {
    let (attacker, target) = (cx.character(hit.attacker), cx.character(hit.target));
    let difficulty =
        (Attribute::Strength.of(&attacker) + mount::size(cx, &attacker) - mount::size(cx, &target)).clamp(1, 5);
    let stands = called::resist(cx, hit.target, "balance", difficulty, "to stay standing")?;
    throw(cx, hit, Feet(5), !stands)
}

/// A charge with horns: the target is thrown back and down, unless they keep their balance.
pub fn bowl_over(cx: &mut Resolution, hit: &Hit, trauma: i32, distance: Feet) -> Step<()> {
    if called::resist(cx, hit.target, "balance", trauma, "to stay standing")? {
        Ok(())
    } else {
        throw(cx, hit, distance, true)
    }
}

pub fn throw(cx: &mut Resolution, hit: &Hit, distance: Feet, falls: bool) -> Step<()> {
    let (from, target) = (cx.token(&cx.character(hit.attacker))?.at, cx.character(hit.target));
    let words = match cx.shove(&target, from, distance)? {
        Feet(0) => format!("{} has no room to give ground", target.name()),
        shoved => format!("{} is knocked back {shoved}", target.name()),
    };
    condition::loosen_grapples(cx, hit.target);
    let mut outcome = Wording::outcome(words);
    if falls {
        condition::afflict(cx, hit.target, Effect::new(KNOCKED_DOWN));
        outcome.tags.push(cx.catalogue.name(KNOCKED_DOWN).into());
    }
    cx.tell(outcome);
    Ok(())
}
