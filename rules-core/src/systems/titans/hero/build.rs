//! Making a character: what a build costs, and what the rules have against it.

use std::sync::Arc;

use uuid::Uuid;

use super::advance::{ATTRIBUTE_POINTS, SKILL_POINTS};
use super::picks;
use super::trade::{self, TENTHS};
use crate::catalogue::{Catalogue, Found};
use crate::encounter::{Appraisal, Budget, Build, Built};
use crate::ids::{CharacterId, Key, SceneId};
use crate::refusal::{Refusal, within};
use crate::state::{Character, Feature, Item, Profile};
use crate::systems::titans::armour::{self, Armour};
use crate::systems::titans::body::SIZE;
use crate::systems::titans::item::{self, MADE_FOR};
use crate::systems::titans::magic::spell::{Realm, Spell};
use crate::systems::titans::skill::{Attribute, Basis, Skill};
use crate::systems::titans::time::survival::{self, WATER};
use crate::systems::titans::traits::{self, FOR_ATTRIBUTES, NATIVE_TONGUE, Trait};
use crate::systems::titans::weapon::Weapon;
use crate::systems::titans::{gear, sheet};

const ATTRIBUTE_BUDGET: i32 = 10;
const BDP_BUDGET: i32 = 150;
const STARTING_ORIKI: i32 = 25;
/// A spare attribute point is this many BDP, and a spare BDP this many oriki.
const EXCHANGE: i32 = 10;
pub const STARTING_CAP: i32 = 3;
pub const HIGHEST_LEVEL: i32 = 5;
const KEPT: [&str; 2] = [ATTRIBUTE_POINTS, SKILL_POINTS];

/// The level that something has before any point is spent on it.
pub fn least(catalogue: &Catalogue, features: &[Feature], id: &str) -> i32 {
    let is_native =
        features.iter().any(|feature| feature.entry == NATIVE_TONGUE && feature.choice.as_deref() == Some(id));
    let is_general = catalogue.get::<Skill>(id).is_some_and(|skill| skill.general.is_none());
    if is_native { STARTING_CAP } else { i32::from(is_general || Attribute::named(id).is_some()) }
}

/// In attribute points for an attribute, and otherwise in BDP or skill points.
pub fn price(catalogue: &Catalogue, id: &str, from: i32, to: i32) -> i32 {
    (from + 1..=to).sum::<i32>() * Basis::of(catalogue, id).map_or(1, |basis| basis.rate)
}

pub fn appraise(catalogue: &Catalogue, build: &Build) -> Result<(Appraisal, Built), Refusal> {
    check_shape(catalogue, build)?;
    let mut hero = draft(catalogue, build);
    let spent = |on_attributes: bool| -> i32 {
        let bought =
            hero.numbers.iter().filter(|(id, _)| *id != SIZE && Attribute::named(id).is_some() == on_attributes);
        bought.map(|(id, level)| price(catalogue, id, least(catalogue, &build.features, id), *level)).sum()
    };
    let kept = |pool: &str| build.numbers.get(pool).copied().unwrap_or(0);
    let (mut attribute_points, mut points, mut on_traits) = (ATTRIBUTE_BUDGET, BDP_BUDGET, 0);
    for (index, (found, feature)) in traits::of(catalogue, &hero).enumerate() {
        on_traits += found.cost(
            catalogue,
            feature,
            !build.features[..index].iter().any(|earlier| earlier.entry == feature.entry),
        );
        match found.reward {
            Some([reward, _]) if feature.amount == FOR_ATTRIBUTES => attribute_points += reward,
            Some([_, reward]) => points += reward,
            None => {}
        }
    }
    let on_attributes = spent(true) + kept(ATTRIBUTE_POINTS);
    points += (attribute_points - on_attributes).max(0) * EXCHANGE;
    let on_the_rest = spent(false) + on_traits + kept(SKILL_POINTS);
    let purse = (STARTING_ORIKI + (points - on_the_rest).max(0) * EXCHANGE) * 10;
    let bill = outfit(catalogue, &mut hero, build)?;

    let budget = |label, spent: i32, of: i32, unit: f64| Budget {
        label,
        spent: f64::from(spent) / unit,
        of: f64::from(of) / unit,
    };
    let mut budgets = vec![
        budget("Attribute points", on_attributes, attribute_points, 1.0),
        budget("BDP", on_the_rest, points, 1.0),
        budget("Oriki", bill, purse, 10.0),
    ];
    let overspent = budgets.iter().filter(|budget| budget.spent > budget.of);
    let mut objections: Vec<_> = overspent
        .map(|Budget { label, spent, of }| format!("{label}: that spends {spent}, and there are {of}."))
        .collect();
    objections.extend(against_levels(catalogue, &hero).chain(against_traits(catalogue, &hero)));
    budgets.push(budget("Slots", item::load(catalogue, &hero), item::capacity(&hero), 1.0));

    hero.pools = KEPT
        .map(|pool| (pool.into(), kept(pool)))
        .into_iter()
        .chain([(TENTHS.into(), (purse - bill).max(0))])
        .collect();
    let appraisal = Appraisal {
        budgets,
        pages: picks::pages(catalogue, &hero),
        objections,
        sheet: sheet::sections(catalogue, &hero),
    };
    let Character { numbers, items, pools, .. } = hero;
    Ok((appraisal, Built { numbers: Arc::unwrap_or_clone(numbers), features: build.features.clone(), items, pools }))
}

/// Refuses what not even a GM can allow.
fn check_shape(catalogue: &Catalogue, build: &Build) -> Result<(), Refusal> {
    within("The number of traits", build.features.len(), 0..=60)?;
    for (index, feature) in build.features.iter().enumerate() {
        traits::check(catalogue, feature)?;
        if build.features[..index]
            .iter()
            .any(|earlier| earlier.entry == feature.entry && earlier.choice == feature.choice)
        {
            return Err(Refusal::Invalid(format!("{} is there twice.", catalogue.name(&feature.entry))));
        }
    }
    for (id, level) in &build.numbers {
        let is_kept = KEPT.contains(&&**id);
        if !is_kept && Attribute::named(id).is_none() && Basis::of(catalogue, id).is_none() {
            return Err(Refusal::Invalid(format!("There is no attribute, skill, realm or spell “{id}”.")));
        }
        within(catalogue.name(id), *level, 0..=if is_kept { BDP_BUDGET } else { HIGHEST_LEVEL })?;
    }
    build.items.iter().try_for_each(|(id, count)| within(catalogue.name(id), *count, 0..=99).map(drop))
}

fn draft(catalogue: &Catalogue, build: &Build) -> Character {
    let all = catalogue.all::<Skill>().map(|skill| &*skill.entry.id).chain(Attribute::ALL.map(Attribute::key));
    let chosen = build.numbers.keys().map(|id| &**id).filter(|id| !KEPT.contains(id));
    let level = |id: &str| {
        (Key::from(id), build.numbers.get(id).copied().unwrap_or(0).max(least(catalogue, &build.features, id)))
    };
    let numbers = all.chain(chosen).map(level).filter(|(_, level)| *level > 0).chain([(SIZE.into(), 2)]);
    let blank = Character::new(CharacterId(Uuid::nil()), SceneId(Uuid::nil()), Profile::hero(&build.name));
    Character { numbers: Arc::new(numbers.collect()), features: Arc::new(build.features.clone()), ..blank }
}

/// Puts on all that can be worn or held at once, the dearest first. Gives the bill, in tenths.
fn outfit(catalogue: &Catalogue, hero: &mut Character, build: &Build) -> Result<i32, Refusal> {
    let mut bought = Vec::new();
    for (id, count) in build.items.iter().filter(|(_, count)| **count > 0) {
        bought.push((
            trade::offered(catalogue, hero, id).ok_or_else(|| Refusal::Invalid(format!("No shop sells “{id}”.")))?,
            id,
            *count,
        ));
    }
    bought.sort_by_key(|(ware, id, _)| (catalogue.get::<Weapon>(id).is_none(), -ware.tenths));
    for (ware, id, count) in &bought {
        let has_hands = |hands| {
            gear::free_hands(catalogue, hero)
                - gear::in_hand(catalogue, hero).map_or(0, |held| gear::hands_for(hero, &held))
                >= hands
        };
        let is_clear = |new: Found<Armour>| {
            !armour::worn(catalogue, hero).any(|worn| {
                worn.shield.and(new.shield).is_some() || worn.covers.iter().any(|part| new.covers.contains(part))
            })
        };
        let equipped = match (catalogue.get::<Weapon>(id), catalogue.get::<Armour>(id)) {
            (Some(weapon), _) => gear::in_hand(catalogue, hero).is_none() && has_hands(gear::hands_for(hero, &weapon)),
            (_, Some(armour)) => is_clear(armour) && has_hands(armour.takes_a_hand().into()),
            _ => false,
        };
        let marks = Some((MADE_FOR.into(), ware.made_for)).into_iter().filter(|(_, size)| *size > 0).collect();
        hero.items.push(Item {
            entry: (*id).clone(),
            quantity: count * ware.bundle,
            equipped,
            marks,
            ..Item::default()
        });
    }
    let heirloom = traits::of(catalogue, hero)
        .find_map(|(found, _)| found.item.clone())
        .map(|entry| Item { entry, ..Item::default() });
    let water = Item { entry: WATER.into(), quantity: survival::water_carried(hero), ..Item::default() };
    hero.items.extend(heirloom.into_iter().chain(Some(water).filter(|water| water.quantity > 0)));
    Ok(bought.iter().map(|(ware, _, count)| ware.tenths * count).sum())
}

fn against_levels<'a>(catalogue: &'a Catalogue, hero: &'a Character) -> impl Iterator<Item = String> + 'a {
    hero.numbers.iter().filter(|(id, _)| *id != SIZE).filter_map(|(id, &level)| {
        let cap = STARTING_CAP + i32::from(traits::chose(catalogue, hero, id, |found| found.raises_cap));
        let too_high = (level > cap && Attribute::named(id).is_none())
            .then(|| format!("{} can start at level {cap} at most.", catalogue.name(id)));
        too_high.or_else(|| against_level(catalogue, hero, id, level))
    })
}

/// Why they can't have this level, when they are made or later.
pub fn against_level(catalogue: &Catalogue, hero: &Character, id: &str, level: i32) -> Option<String> {
    let name = catalogue.name(id);
    let is_opened = |id: &str| traits::chose(catalogue, hero, id, |found| found.opens_magic);
    let is_foreign = traits::is_language(id) && least(catalogue, &hero.features, id) == 0;
    let caps = traits::of(catalogue, hero).filter_map(|(found, feature)| {
        let cap = found
            .caps_attribute
            .filter(|_| feature.choice.as_deref() == Some(id))
            .or(found.caps_languages.filter(|_| is_foreign))?;
        (level > cap).then(|| format!("{} keeps {name} at level {cap} or less.", found.entry.name))
    });
    let of_skill = catalogue.get::<Skill>(id).and_then(|skill| {
        let needs: Vec<_> = skill
            .needs
            .iter()
            .map(|(need, level)| requirement(catalogue, hero, need, *level))
            .collect::<Option<_>>()
            .unwrap_or_default();
        let above = skill.at_most.as_ref().filter(|other| level > hero.number(other));
        let above = above.map(|other| format!("{name} can't be higher than {}.", catalogue.name(other)));
        (!needs.is_empty()).then(|| format!("{name} needs {}.", needs.join(" or "))).or(above)
    });
    let of_realm = catalogue
        .get::<Realm>(id)
        .filter(|_| !is_opened(id))
        .map(|_| format!("{name} needs the trait Ichor, taken for that realm."));
    let of_spell = catalogue.get::<Spell>(id).filter(|spell| hero.number(&spell.realm) == 0 && !is_opened(id));
    let of_spell = of_spell.map(|spell| format!("{name} needs a level in {}.", catalogue.name(&spell.realm)));
    caps.chain(of_skill).chain(of_realm).chain(of_spell).next()
}

/// A level or a trait, in words, if they lack it.
fn requirement(catalogue: &Catalogue, hero: &Character, id: &str, level: i32) -> Option<String> {
    let words = || {
        if catalogue.get::<Trait>(id).is_some() {
            catalogue.name(id).into()
        } else {
            format!("{} {level}", catalogue.name(id))
        }
    };
    (hero.number(id) < level && hero.feature(id).is_none()).then(words)
}

fn against_traits(catalogue: &Catalogue, hero: &Character) -> Vec<String> {
    let mut all = Vec::new();
    for (found, feature) in traits::of(catalogue, hero) {
        let name = &found.entry.name;
        let needs = found
            .needs
            .iter()
            .map(|(id, level)| (id, *level))
            .chain(found.amount_needs.iter().map(|id| (id, feature.amount)));
        all.extend(
            needs
                .filter_map(|(id, level)| requirement(catalogue, hero, id, level))
                .map(|need| format!("{name} needs {need}.")),
        );
        all.extend(
            found
                .excludes
                .iter()
                .filter(|id| hero.feature(id).is_some())
                .map(|id| format!("{name} doesn't go with {}.", catalogue.name(id))),
        );
        all.extend(found.approval.then(|| format!("{name} needs the GM's approval.")));
        let is_withheld = found.withheld || (found.entry.kind == "body" && feature.entry != NATIVE_TONGUE);
        all.extend(is_withheld.then(|| format!("{name} can't be chosen.")));
        let times = hero.features.iter().filter(|other| other.entry == feature.entry).count();
        all.extend(
            (times > 1 && !found.opens_magic && found.reward.is_none())
                .then(|| format!("{name} can be taken only once.")),
        );
    }
    let count = |kind: &str| traits::of(catalogue, hero).filter(|(found, _)| found.entry.kind == kind).count();
    all.extend(
        ["vulnerability", "people", "expression"]
            .into_iter()
            .filter(|kind| count(kind) > 1)
            .map(|kind| format!("A character has only one {kind}.")),
    );
    all.extend(
        (hero.feature("ichor").is_some() && count("expression") == 0).then(|| "A caster needs an expression.".into()),
    );
    all.extend(hero.feature(NATIVE_TONGUE).is_none().then(|| "Pick a native tongue. It costs nothing.".into()));
    all.dedup();
    all
}
