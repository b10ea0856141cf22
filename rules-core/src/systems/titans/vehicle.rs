//! Vehicles: their teams, ramming, wrecks and repairs. One is a character with a hull.

use std::sync::Arc;

use super::condition::DEAD;
use super::deed::Plain;
use super::dt::Dt;
use super::harm::{self, TRAUMA};
use super::hero::craft;
use super::mount::{self, BOND, RIDING};
use super::objection::Barred;
use super::outcome::{self, Cause, Outcome};
use super::strike::{Strike, Style};
use super::time::span::{self, DAY};
use super::wound::Hit;
use super::{actions, aid, attack, body, called};
use crate::effects::Effect;
use crate::encounter::{Act, Aim, Objection, Offer, Place, Resolution, Step};
use crate::geometry::Feet;
use crate::ids::{Key, icon};
use crate::log::Wording;
use crate::refusal::Refusal;
use crate::state::Character;

pub const HULL: &str = "hull";
/// Its armour rating.
pub const PLANKING: &str = "planking";
pub const RAM: &str = "ramming";
/// On a beast. Its target is the vehicle.
pub const HITCHED: &str = "hitched";
pub const LAME: &str = "lame";
pub const UNDER_REPAIR: &str = "under-repair";
/// The last day on which it was worked on, from 1.
const REPAIRED_ON: &str = "repaired-on";

fn offer(id: &str, label: &str, icon: Key) -> Offer {
    Offer::new(id, label, icon, Place::Menu)
        .aimed(Aim::Character)
        .within(Feet(15))
        .noted("1 Action")
        .under("Beasts and vehicles")
}

pub const DRIVING: [Plain; 3] = [
    Plain {
        verb: "hitch",
        applies: |_, driver| driver.has(RIDING),
        offer: |_, _| offer("hitch", "Hitch or cut loose", icon("lasso")),
        rule: hitch,
    },
    Plain {
        verb: "ram",
        applies: |_, driver| driver.has(RIDING),
        offer: |_, _| offer("ram", "Ram", icon("siege-ram")).against_a_foe(),
        rule: ram,
    },
    Plain {
        verb: "repair",
        applies: |_, worker| worker.encounter.is_none() && worker.number("carpentry") > 0,
        offer: |_, _| offer("repair", "Repair a vehicle", icon("cartwheel")).noted("Once a day"),
        rule: repair,
    },
];

pub fn is_one(character: &Character) -> bool {
    character.numbers.contains_key(HULL)
}

/// In proportion to its team. It stops while any beast in harness is down.
pub fn speed(cx: &Resolution, vehicle: &Character) -> Feet {
    let (team, full) = (mount::tied_to(cx, vehicle, HITCHED), vehicle.number("beasts"));
    let is_stopped = vehicle.has(UNDER_REPAIR) || team.iter().any(|beast| cx.table().is_down(beast));
    let share = if full == 0 { 1 } else { (team.len() as i32).min(full) };
    Feet(if is_stopped { 0 } else { vehicle.number("speed") * share / full.max(1) })
}

fn driven(cx: &mut Resolution, driver: &Character) -> Step<Arc<Character>> {
    let vehicle = mount::steed(cx, driver).ok_or(Refusal::NotFound("vehicle"))?;
    cx.require(is_one(&vehicle), || Barred::NoVehicle(vehicle.name()));
    Ok(vehicle)
}

fn hitch(cx: &mut Resolution, driver: &Character, act: &Act) -> Step<()> {
    actions::check(cx, driver, 1);
    let (vehicle, beast) = (driven(cx, driver)?, cx.target(act)?);
    let is_tame = mount::is_beast(&beast) && beast.number(BOND) > 0 && !cx.table().is_down(&beast);
    cx.require(beast.has(HITCHED) || is_tame, || Barred::Untamed(beast.name()));
    let distance = cx.distance(&vehicle, &beast)?;
    cx.require(distance <= Feet(10), || Objection::OutOfReach(beast.name(), distance, Feet(10)));
    cx.proceed(act, || actions::forecast(driver, 1))?;

    actions::pay(cx, driver.id, 1);
    match beast.has(HITCHED) {
        true => cx.end_effect(beast.id, HITCHED),
        false => cx.begin_effect(beast.id, Effect { target: Some(vehicle.id), ..Effect::new(HITCHED) }),
    }
    cx.close_card(&[driver.id, beast.id]);
    cx.tell(Wording::note(format!(
        "{} {} {}",
        driver.name(),
        if beast.has(HITCHED) { "cuts loose" } else { "hitches" },
        beast.name()
    )));
    Ok(())
}

/// Only with a vehicle that is pushed from behind. Its armour is the base damage.
fn ram(cx: &mut Resolution, driver: &Character, act: &Act) -> Step<()> {
    let vehicle = driven(cx, driver)?;
    cx.require(vehicle.number("rams") > 0, || Barred::Pulled(vehicle.name()));
    cx.require(speed(cx, &vehicle) > Feet(0), || Barred::NoTeam(vehicle.name()));
    let weapon = cx.catalogue.get(RAM).ok_or(Refusal::NotFound("weapon"))?;
    let (blow, _) = attack::declare(cx, driver, act, Strike { weapon, style: Style::Melee }, Some(("rams", 0)))?;
    let landed = if attack::commit(cx, blow)? { blow.contest(cx)? } else { None };
    landed.map_or(Ok(()), |(hit, _)| blow.land(cx, &Hit { base_damage: vehicle.number(PLANKING), ..hit }))
}

/// In a fight it is on the move, and those aboard must dodge clear or take its armour in Trauma.
pub fn wreck(cx: &mut Resolution, vehicle: &Character) -> Step<()> {
    let aboard =
        mount::tied_to(cx, vehicle, RIDING).into_iter().filter(|rider| is_one(vehicle) && rider.encounter.is_some());
    let aboard: Vec<_> = aboard.map(|rider| rider.id).collect();
    let failed = vec![Outcome::Trauma { amount: vehicle.number(PLANKING), element: None }];
    let leap = Outcome::Resist { skill: "dodge".into(), difficulty: 3, failed };
    if aboard.is_empty() { Ok(()) } else { outcome::befall(cx, &Cause::default(), &aboard, &[leap]) }
}

/// Each success mends a point of hull, and it can't be driven until all are mended.
fn repair(cx: &mut Resolution, worker: &Character, act: &Act) -> Step<()> {
    actions::check(cx, worker, 0);
    craft::check_tools(cx, worker, "carpentry");
    cx.require(worker.count("wood") > 0, || Barred::NoneLeft(worker.name(), "wood".into()));
    let (vehicle, today) = (cx.target(act)?, span::elapsed(cx.state(), DAY) + 1);
    cx.require(is_one(&vehicle) && !vehicle.has(DEAD), || Barred::NoVehicle(vehicle.name()));
    cx.require(vehicle.pool(REPAIRED_ON) < today, || Barred::OnceADay);
    aid::check_beside(cx, worker, &vehicle)?;
    let dt = Dt::of(cx.catalogue, worker, "carpentry").adjusted(&act.adjust);
    cx.proceed(act, || dt.forecast(1))?;

    cx.add_items(worker.id, "wood", -1);
    cx.set_pool(vehicle.id, REPAIRED_ON, today);
    cx.open_card(
        &[worker.id, vehicle.id],
        Wording::title(worker, format!("{} works on {}", worker.name(), vehicle.name())),
    )?;
    let mended = called::attempt(cx, worker.id, dt, "Carpentry", 1)?;
    harm::heal(cx, vehicle.id, mended);
    match cx.character(vehicle.id).pool(TRAUMA) < body::trauma(cx.catalogue, &vehicle) {
        true => cx.begin_effect(vehicle.id, Effect::new(UNDER_REPAIR)),
        false => cx.end_effect(vehicle.id, UNDER_REPAIR),
    }
    Ok(())
}
