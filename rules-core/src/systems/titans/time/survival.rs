//! Hunger, thirst, sleep, heat and cold, and the vulnerabilities that go by the clock.

use super::clock::{self, Upkeep};
use super::span::{DAY, HOUR, SHIFT, WEEK};
use super::weather;
use crate::effects::Effect;
use crate::encounter::{Offer, Place, Resolution, Step};
use crate::ids::{CharacterId, icon};
use crate::log::Wording;
use crate::state::Character;
use crate::systems::titans::aid::BANDAGES;
use crate::systems::titans::condition::{self, ASLEEP, DEAD, Limb, UNCONSCIOUS};
use crate::systems::titans::deed::Plain;
use crate::systems::titans::grants::{self, Forbids, Quirk};
use crate::systems::titans::manage::{self, Period};
use crate::systems::titans::objection::Barred;
use crate::systems::titans::{actions, armour, called, harm, item};
use crate::text::counted;

pub const NO_SURVIVAL: &str = "no-survival";
pub const RATIONS: &str = "rations";
pub const RAW_FOOD: &str = "raw-food";
pub const DOUBTFUL_FOOD: &str = "doubtful-food";
pub const WATER: &str = "water";
/// The days that they have gone without, or −1 once they have had today's.
const DAYS_HUNGRY: &str = "days-hungry";
const DAYS_DRY: &str = "days-dry";
/// The seconds of rest since the last dawn, and in this shift.
const SLEPT: &str = "slept";
const RESTED: &str = "rested";
const SLEEP_DEPRIVED: &str = "sleep-deprived";

pub const EAT: Plain = Plain {
    verb: "eat",
    applies: |_, hero| hero.profile.hero && hero.encounter.is_none(),
    offer: |_, hero| {
        let note =
            format!("{} · water for {}", counted(hero.count(RATIONS), "ration"), counted(hero.count(WATER), "day"));
        Offer::new("eat", "Eat and drink", icon("meal"), Place::Menu).noted(note).under("Gear")
    },
    rule: |cx, hero, act| {
        actions::check_lying(cx, hero, 0);
        let has_any = [RATIONS, RAW_FOOD, DOUBTFUL_FOOD, WATER].iter().any(|supply| hero.count(supply) > 0);
        cx.require(has_any, || Barred::NoneLeft(hero.name(), "food or water".into()));
        cx.proceed(act, || actions::forecast(hero, 0))?;
        cx.open_card(&[hero.id], Wording::title(hero, format!("{} has a meal", hero.name())))?;
        dine(cx, hero.id, &Upkeep::default())
    },
};

/// A waterskin holds two days' water.
pub fn water_carried(character: &Character) -> i32 {
    character.count("waterskin") * 2
}

fn is_subject(cx: &Resolution, character: &Character) -> bool {
    character.profile.hero && !character.has(DEAD) && !cx.house_rule(NO_SURVIVAL)
}

/// Today's food and water, if they haven't had it. Raw or doubtful food takes a Poison roll.
fn dine(cx: &mut Resolution, id: CharacterId, upkeep: &Upkeep) -> Step<()> {
    let hero = cx.character(id);
    if upkeep.has_water {
        cx.add_items(id, WATER, (water_carried(&hero) - hero.count(WATER)).max(0));
    }
    if hero.pool(DAYS_DRY) >= 0 && (upkeep.has_water || item::take_supply(cx, id, WATER)) {
        cx.set_pool(id, DAYS_DRY, -1);
        cx.end_effect(id, "thirsty");
    }
    let food = [(RATIONS, 0), (DOUBTFUL_FOOD, 1), (RAW_FOOD, 2)]
        .into_iter()
        .find(|(food, _)| hero.count(food) > 0)
        .filter(|_| !upkeep.has_food);
    if hero.pool(DAYS_HUNGRY) < 0 || (food.is_none() && !upkeep.has_food) {
        return Ok(());
    }
    cx.set_pool(id, DAYS_HUNGRY, -1);
    ["hungry", "starving"].into_iter().for_each(|condition| cx.end_effect(id, condition));
    let Some((food, toxicity)) = food else { return Ok(()) };
    cx.add_items(id, food, -1);
    if toxicity > 0 {
        cx.open_card(
            &[id],
            Wording::title(&hero, format!("{} eats {}", hero.name(), cx.catalogue.name(food).to_lowercase())),
        )?;
        condition::contract(cx, id, Effect::new("poisoned").with_amount(toxicity))?;
    }
    Ok(())
}

/// Some time within a shift.
pub fn bear(cx: &mut Resolution, id: CharacterId, seconds: i32, stretches: i32, upkeep: &Upkeep) -> Step<()> {
    let hero = cx.character(id);
    if upkeep.is_sheltered && stretches > 0 {
        ["hypothermic", "heat-stroke"].into_iter().for_each(|condition| cx.end_effect(id, condition));
    }
    if upkeep.rests(id) && (hero.profile.hero || hero.has("exhausted")) {
        [SLEPT, RESTED].into_iter().for_each(|pool| cx.add_to_pool(id, pool, seconds));
    }
    let chafes = !upkeep.rests(id)
        && grants::has(cx.catalogue, &hero, Quirk::Sores)
        && armour::worn(cx.catalogue, &hero).any(|worn| !worn.covers.is_empty());
    if chafes && is_subject(cx, &hero) && seconds >= HOUR {
        harm::hurt(cx, id, seconds / HOUR, " from sores under armour", None)?;
    }
    Ok(())
}

pub fn end_shift(cx: &mut Resolution, id: CharacterId, upkeep: &Upkeep) -> Step<()> {
    let hero = cx.character(id);
    if hero.pool(RESTED) >= SHIFT && hero.effect("exhausted").is_some_and(|effect| effect.cause.is_none()) {
        cx.end_effect(id, "exhausted");
    }
    cx.set_pool(id, RESTED, 0);
    manage::ordeals(cx, id, Period::Shift)?;
    if !is_subject(cx, &hero) || cx.table().is_down(&hero) {
        return Ok(());
    }
    if let Some((skill, condition)) =
        weather::climate(cx.state()).filter(|(_, condition)| !upkeep.is_sheltered && !hero.has(condition))
    {
        befall(cx, &hero, "is out in the weather", skill, 1, Effect::new(condition))?;
    }
    if !upkeep.rests(id) && grants::has(cx.catalogue, &hero, Quirk::Narcoleptic) {
        befall(cx, &hero, "nods off", "will-power", 1, Effect::new(ASLEEP).lasting(HOUR / 2))?;
    }
    Ok(())
}

fn befall(
    cx: &mut Resolution,
    hero: &Character,
    words: &str,
    skill: &str,
    difficulty: i32,
    effect: Effect,
) -> Step<()> {
    cx.open_card(&[hero.id], Wording::title(hero, format!("{} {words}", hero.name())))?;
    if called::resist(cx, hero.id, skill, difficulty, words)? {
        Ok(())
    } else {
        condition::contract(cx, hero.id, effect)
    }
}

pub fn end_day(cx: &mut Resolution, id: CharacterId, upkeep: &Upkeep) -> Step<()> {
    let (hero, catalogue) = (cx.character(id), cx.catalogue);
    let has = |quirk| grants::has(catalogue, &hero, quirk);
    for (condition, effect) in
        condition::on(catalogue, &hero).filter(|(_, effect)| has(Quirk::Regenerates) && effect.left.is_none())
    {
        match condition.limb {
            Some(Limb::Broken) => clock::expire(cx, id, effect),
            Some(Limb::Lost) => cx.begin_effect(id, effect.clone().lasting(WEEK)),
            None => {}
        }
    }
    if is_subject(cx, &hero) {
        dine(cx, id, upkeep)?;
        go_without(cx, id)?;
        if has(Quirk::Sores) && !upkeep.has_food && !item::take_supply(cx, id, BANDAGES) {
            harm::hurt(cx, id, 2, " from undressed sores", None)?;
        }
        match hero.pool(SLEPT) >= SHIFT || cx.table().is_down(&hero) {
            true => cx.end_effect(id, SLEEP_DEPRIVED),
            false => condition::afflict(cx, id, Effect::new(SLEEP_DEPRIVED).with_amount(1)),
        }
        if hero.pool(SLEPT) > 0 && has(Quirk::Nightmares) && !cx.table().is_down(&hero) {
            befall(cx, &hero, "has a nightmare", "fear-resistance", 2, Effect::new("night-terror").with_amount(1))?;
        }
        if has(Quirk::Insomniac) {
            condition::afflict(cx, id, Effect::new("impaired").lasting(2 * HOUR));
        }
    }
    cx.set_pool(id, SLEPT, 0);
    manage::ordeals(cx, id, Period::Day)
}

/// One roll, against both thirst and hunger. Thirst starts on the first day, and hunger on the third.
fn go_without(cx: &mut Resolution, id: CharacterId) -> Step<()> {
    let hero = cx.character(id);
    let [dry, hungry] = [DAYS_DRY, DAYS_HUNGRY].map(|pool| hero.pool(pool) + 1);
    cx.set_pool(id, DAYS_DRY, dry);
    cx.set_pool(id, DAYS_HUNGRY, hungry);
    let (dry, hungry) =
        if grants::has(cx.catalogue, &hero, Quirk::Fasting) { (dry - 3, hungry - 5) } else { (dry, hungry) };
    if dry < 1 && hungry < 3 {
        return Ok(());
    }
    cx.open_card(&[id], Wording::title(&hero, format!("{} goes without", hero.name())))?;
    if dry > 5 {
        return harm::slay(cx, id);
    }
    let is_able = !grants::forbids(cx.catalogue, &hero, Forbids::Rolls);
    let successes = if is_able {
        called::roll_all(cx, &[id], "hunger-resistance", dry.max(hungry - 2), "to go without")?[0]
    } else {
        0
    };
    let pangs = [
        (dry, "thirsty", 1, " from thirst"),
        (hungry - 2, if hungry > 5 { "starving" } else { "hungry" }, if hungry > 5 { 2 } else { 1 }, " from hunger"),
    ];
    for (_, condition, trauma, how) in pangs.into_iter().filter(|(difficulty, ..)| successes < *difficulty) {
        condition::contract(cx, id, Effect::new(condition))?;
        harm::hurt(cx, id, trauma, how, None)?;
    }
    if dry > 3 {
        condition::contract(cx, id, Effect::new(UNCONSCIOUS).with_amount(1).lasting(DAY))?;
    }
    Ok(())
}
