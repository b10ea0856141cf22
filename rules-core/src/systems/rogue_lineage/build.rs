//! Making a character. The book has no rules for it, so these are rulings.

use std::collections::BTreeMap;
use std::sync::Arc;

use uuid::Uuid;

use super::ability::Ability;
use super::advance::{CARD_EVERY_LEVEL, EXPERIENCE, INVESTMENT, LEVEL, LEVELS_A_CARD, PICKS, POINTS_A_LEVEL};
use super::gear::Bulk;
use super::grants::Forbid;
use super::kit::{Held, Kit};
use super::scores::{ALIGNMENT, MOST_SCORE, SCORES, STATS, STRENGTH};
use super::weapon::{TOME, UNARMED};
use super::{advance, gear, kit, needs, scores, stats};
use crate::catalogue::{Catalogue, Found};
use crate::encounter::{Appraisal, Budget, Build, Built, Page, Pick, Picking};
use crate::ids::{CharacterId, Key, Named, SceneId};
use crate::refusal::{Refusal, within};
use crate::state::{Character, Item, Profile, Settings};
use crate::text::{listed, titled};

pub const SEASONED: &str = "seasoned";
const FIRST_SCORE: i32 = 10;
const SEASONED_LEVEL: i32 = 10;
const STANDARD_SPELLS: i32 = 2;
const SNAP_SPELLS: i32 = 1;

/// The gear that a new character picks from: none that is rare, bound or for one class.
fn is_common(gear: &Found<Ability>) -> bool {
    matches!(&*gear.entry.kind, "weapon" | "armour")
        && !gear.is_rare
        && !gear.is_bound
        && gear.only_for.is_none()
        && gear.entry.id != UNARMED
}

fn sketch(catalogue: &Catalogue, build: &Build, level: i32) -> Result<Character, Refusal> {
    let mut numbers: BTreeMap<Key, i32> = STATS.iter().map(|(id, _, usual)| (Key::from(id), *usual)).collect();
    numbers.extend(SCORES.map(|(id, _)| (Key::from(id), FIRST_SCORE)));
    for (name, value) in &build.numbers {
        if !scores::is_score(name) {
            return Err(Refusal::NotFound("score"));
        }
        numbers.insert(name.clone(), within(&titled(name), *value, FIRST_SCORE..=MOST_SCORE)?);
    }
    let mut hero = Character::new(CharacterId(Uuid::nil()), SceneId(Uuid::nil()), Profile::hero("This hero"));
    let (leanings, features): (Vec<_>, Vec<_>) =
        build.features.iter().cloned().partition(|feature| feature.entry == ALIGNMENT);
    let leaning = leanings
        .first()
        .and_then(|feature| feature.choice.as_deref())
        .map_or(Ok(0), |choice| choice.parse().map_err(|_| Refusal::NotFound("alignment")))?;
    numbers
        .extend([(ALIGNMENT.into(), within("A new character's alignment", leaning, -1..=1)?), (LEVEL.into(), level)]);
    numbers.insert(EXPERIENCE.into(), advance::to_leave(level - 1));
    for (index, feature) in features.iter().enumerate() {
        advance::check_feature(catalogue, feature)?;
        if features[..index].iter().any(|earlier| earlier.entry == feature.entry) {
            return Err(Refusal::Invalid(format!("{} is taken twice.", catalogue.name(&feature.entry))));
        }
    }
    hero.features = Arc::new(features);
    let owned = kit::owned(catalogue, &hero);
    for (score, more) in owned.iter().flat_map(|held| &held.ability.scores) {
        *numbers.entry(score.clone()).or_default() += more;
    }
    let gifts = owned.iter().flat_map(|held| &held.ability.gives).map(|entry| (entry, &1));
    let (mut hands, mut worn) = (2, Vec::new());
    for (entry, quantity) in gifts.chain(build.items.iter().filter(|(_, quantity)| **quantity != 0)) {
        let gear = catalogue
            .get::<Ability>(entry)
            .filter(|gear| matches!(&*gear.entry.kind, "weapon" | "armour" | "item"))
            .ok_or(Refusal::NotFound("gear"))?;
        let slot = gear.armour.as_ref().map(|armour| armour.bulk == Bulk::Helmet);
        let needed = gear.weapon.as_ref().map(|weapon| weapon.hands);
        let equipped = slot.is_some_and(|slot| !worn.contains(&slot)) || needed.is_some_and(|needed| needed <= hands);
        (hands, worn) = (hands - needed.filter(|_| equipped).unwrap_or(0), worn.into_iter().chain(slot).collect());
        if hero.item(entry).is_none() {
            hero.items.push(Item {
                entry: entry.clone(),
                quantity: within("A quantity", *quantity, 1..=999)?,
                equipped,
                ..Item::default()
            });
        }
    }
    Ok(Character { numbers: Arc::new(numbers), ..hero })
}

pub fn appraise(catalogue: &Catalogue, settings: &Settings, build: &Build) -> Result<(Appraisal, Built), Refusal> {
    let level = if settings.house_rules.contains(SEASONED) { SEASONED_LEVEL } else { 1 };
    let hero = sketch(catalogue, build, level)?;
    let (kit, owned) = (Kit::of(catalogue, &hero), kit::owned(catalogue, &hero));
    let picked = |kind: &'static str| {
        hero.features
            .iter()
            .filter_map(|feature| catalogue.get::<Ability>(&feature.entry))
            .filter(move |found| found.entry.kind == kind)
    };
    let spells = |is_snap| {
        picked("spell").filter(|found| found.spell.as_ref().is_some_and(|spell| spell.is_snap == is_snap)).count()
            as i32
    };
    let gear: Vec<_> = build
        .items
        .iter()
        .filter(|(_, count)| **count > 0)
        .filter_map(|(id, count)| Some((catalogue.get::<Ability>(id)?, *count)))
        .collect();
    let count = |kind: &str| gear.iter().filter(|(found, _)| found.entry.kind == kind).map(|(_, count)| count).sum();
    let is_caster = i32::from(hero.count(TOME) > 0);
    let earned = if settings.house_rules.contains(CARD_EVERY_LEVEL) { level - 1 } else { level / LEVELS_A_CARD };
    let invested = build.numbers.values().map(|value| value - FIRST_SCORE).sum();
    let limits = [
        ("Investment points", invested, (level - 1) * POINTS_A_LEVEL),
        ("Cards", picked("card").count() as i32, 1 + earned),
        ("Weapons", count("weapon"), 2),
        ("Armour", count("armour"), 1),
        ("Standard spells", spells(false), is_caster * STANDARD_SPELLS),
        ("Snap spells", spells(true), is_caster * (SNAP_SPELLS + kit.sum(|grants| grants.snap_spells))),
    ];

    let mut objections = Vec::from_iter((picked("race").count() != 1).then(|| "Pick one race.".to_owned()));
    let overspent = limits.iter().filter(|(_, spent, of)| spent > of);
    objections.extend(overspent.map(|(label, spent, of)| match of {
        0 if label.ends_with("spells") => "Spells need a Tome: take one under Gear.".into(),
        _ => format!("{label}: {spent} taken, and there is room for {of}."),
    }));
    objections.dedup();
    for card in picked("card") {
        let unmet = needs::unmet(needs::of(catalogue, &hero, &owned, card));
        objections.extend((!unmet.is_empty()).then(|| format!("{} needs: {}.", card.entry.name, unmet.join("; "))));
    }
    let is_locked = |found: &Found<Ability>| {
        found.is_rare
            || found.entry.kind == "ability"
            || found.spell.as_ref().is_some_and(|spell| spell.is_class_locked)
    };
    let rare = ["race", "spell", "ability"]
        .into_iter()
        .flat_map(picked)
        .filter(is_locked)
        .chain(gear.iter().map(|(found, _)| *found).filter(|found| !is_common(found)));
    objections.extend(rare.map(|found| format!("A new character has {} only if the GM agrees.", found.entry.name)));
    objections.extend(gear.iter().filter_map(|(found, _)| gear::unfit(catalogue, &hero, *found)));
    objections.extend((is_caster > 0 && kit.forbids(Forbid::Casting)).then(|| "This race can't cast spells.".into()));

    let load = ("Pounds carried, before slowing", stats::load(catalogue, &hero), hero.number(STRENGTH));
    let shown = limits.into_iter().filter(|(_, spent, of)| spent + of > 0).chain([load]);
    let budgets = shown.map(|(label, spent, of)| Budget { label, spent: spent.into(), of: of.into() }).collect();
    let pages = pages(catalogue, &hero, &owned, level);
    let mut numbers = BTreeMap::clone(&hero.numbers);
    numbers.extend(
        [(INVESTMENT, limits[0]), (PICKS, limits[1])].map(|(name, (_, spent, of))| (name.into(), (of - spent).max(0))),
    );
    let built = Built { numbers, features: hero.features.to_vec(), items: hero.items, pools: BTreeMap::new() };
    Ok((Appraisal { budgets, pages, objections, sheet: Vec::new() }, built))
}

fn pages(catalogue: &Catalogue, hero: &Character, owned: &[Held], level: i32) -> Vec<Page> {
    let pick = |id: &str, label: &str, group: &str, note: String, how| Pick {
        id: id.into(),
        label: label.into(),
        group: group.into(),
        note,
        how,
    };
    let choosing =
        |choices, alone| Picking::Feature { amount: None, amounts: Vec::new(), choices, repeats: false, alone };
    let feature = |found: Found<Ability>, group: &str, note: String| {
        pick(
            &found.entry.id,
            &found.entry.name,
            group,
            note,
            choosing(found.entry.variants.clone(), found.entry.kind == "race"),
        )
    };
    let of = |kind: &'static str| catalogue.all::<Ability>().filter(move |found| found.entry.kind == kind);
    let races =
        of("race").map(|race| feature(race, "Race", listed(race.has.iter().map(|id| catalogue.name(id).into()))));
    let leanings = [-1, 1].map(|leaning| Named::new(&leaning.to_string(), scores::standing(leaning))).into();
    let leaning =
        pick(ALIGNMENT, "A leaning", "Alignment", "True Neutral, with none".into(), choosing(leanings, false));
    let most = FIRST_SCORE + (level - 1) * POINTS_A_LEVEL;
    let scores = SCORES.map(|(id, label)| {
        pick(
            id,
            label,
            "Scores",
            format!("{} in all", hero.number(id)),
            Picking::Number { min: FIRST_SCORE, max: most },
        )
    });
    let mut cards: Vec<_> = of("card")
        .filter(|card| {
            hero.feature(&card.entry.id).is_some() || !owned.iter().any(|held| held.entry.id == card.entry.id)
        })
        .map(|card| match needs::unmet(needs::of(catalogue, hero, owned, card)) {
            unmet if unmet.is_empty() => feature(card, "Within reach", card.class.clone()),
            unmet => {
                feature(card, "Later, or if the GM agrees", format!("{} · needs {}", card.class, unmet.join("; ")))
            }
        })
        .collect();
    cards.sort_by_key(|card| (card.group != "Within reach", card.note.len()));
    let wares = ["weapon", "armour"].into_iter().flat_map(of).filter(is_common);
    let wares = wares.map(|gear| {
        pick(
            &gear.entry.id,
            &gear.entry.name,
            if gear.weapon.is_some() { "Weapons" } else { "Armour" },
            gear.entry.facts.clone(),
            Picking::Item,
        )
    });
    let mut spells: Vec<_> = of("spell")
        .filter_map(|found| {
            found.rules.spell.as_ref().filter(|spell| !spell.is_class_locked).map(|spell| (found, spell))
        })
        .map(|(found, spell)| {
            feature(found, if spell.is_snap { "Snap spells" } else { "Standard spells" }, found.entry.facts.clone())
        })
        .collect();
    spells.sort_by_key(|spell| spell.group == "Snap spells");

    let page = |title, note, picks| Page { title, note, picks };
    let mut pages = vec![
        page("Race", "Pick one. Its abilities come with it.", races.chain([leaning]).collect()),
        page("Scores", "Each starts at 10, and is also a pool of points to bid.", scores.into()),
        page("Cards", "A pick that you don't use now is kept for later.", cards),
        page("Gear", "Up to two weapons and one armour. A Tome makes you a caster.", wares.collect()),
        page("Spells", "A caster knows two standard spells and one snap spell.", spells),
    ];
    pages.retain(|page| level > 1 || page.title != "Scores");
    pages
}
