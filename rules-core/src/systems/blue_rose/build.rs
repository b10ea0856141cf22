//! Making a character of any level.

use std::collections::BTreeMap;
use std::sync::Arc;

use uuid::Uuid;

use super::arcanum::{Arcanum, WILD_TALENT};
use super::corruption::{CORRUPTION, REDEMPTION};
use super::scores;
use super::scores::{ABILITIES, ADEPT, EXPERT, HIGHEST_LEVEL, INTELLIGENCE, ROLES};
use super::traits::{Gear, Score};
use crate::catalogue::{Catalogue, Entry, Found};
use crate::encounter::{Appraisal, Budget, Build, Built, Page, Pick, Picking};
use crate::ids::{CharacterId, SceneId};
use crate::refusal::{Refusal, within};
use crate::state::{Character, Feature, Item, Profile};
use crate::text::titled;

const ABILITY_POINTS: i32 = 6;
const MOST_AT_FIRST: i32 = 5;
/// They are choices that cost no feat.
const FREE: [&str; 2] = ["key-ability", "good-save"];

pub fn check_feature(catalogue: &Catalogue, feature: &Feature) -> Result<(), Refusal> {
    let is_had = |entry: &&Entry| matches!(&*entry.kind, "skill" | "feat" | "arcanum" | "alignment" | "trait");
    let entry = catalogue.entry(&feature.entry).filter(is_had).ok_or(Refusal::NotFound("skill, feat or arcanum"))?;
    within("Its rank", feature.amount, 1..=1)?;
    entry.check_choice(feature.choice.as_ref())
}

pub fn number_range(name: &str) -> Option<std::ops::RangeInclusive<i32>> {
    match name {
        CORRUPTION | REDEMPTION => Some(0..=30),
        _ if ROLES.contains(&name) => Some(0..=HIGHEST_LEVEL),
        _ => ABILITIES.contains(&name).then_some(-5..=10),
    }
}

fn sketch(catalogue: &Catalogue, build: &Build) -> Result<Character, Refusal> {
    let mut numbers = BTreeMap::new();
    for (id, value) in &build.numbers {
        let range = number_range(id)
            .filter(|_| catalogue.get::<Score>(id).is_some())
            .ok_or(Refusal::NotFound("ability or role"))?;
        numbers.insert(id.clone(), within(catalogue.name(id), *value, range)?);
    }
    for (index, feature) in build.features.iter().enumerate() {
        check_feature(catalogue, feature)?;
        if build.features[..index].iter().any(|earlier| earlier.entry == feature.entry) {
            return Err(Refusal::Invalid(format!("{} is taken twice.", catalogue.name(&feature.entry))));
        }
    }
    let mut items: Vec<Item> = Vec::new();
    for (id, quantity) in build.items.iter().filter(|(_, quantity)| **quantity != 0) {
        let gear = catalogue
            .get::<Gear>(id)
            .filter(|gear| gear.entry.kind != "manoeuvre")
            .ok_or(Refusal::NotFound("weapon or armour"))?;
        let is_second =
            items.iter().filter_map(|item| catalogue.get::<Gear>(&item.entry)).any(|other| other.slot() == gear.slot());
        items.push(Item {
            entry: id.clone(),
            quantity: within("How many", *quantity, 1..=20)?,
            equipped: !is_second,
            ..Item::default()
        });
    }
    let blank = Character::new(CharacterId(Uuid::nil()), SceneId(Uuid::nil()), Profile::hero("This hero"));
    Ok(Character { numbers: Arc::new(numbers), features: Arc::new(build.features.clone()), items, ..blank })
}

fn lack(catalogue: &Catalogue, hero: &Character, arcanum: Found<Arcanum>) -> Option<String> {
    let missing = arcanum.needs.iter().find(|id| hero.feature(id).is_none()).map(|id| catalogue.name(id));
    let lack = missing.or((!arcanum.suits(hero, false)).then_some("one of its talents"))?;
    Some(format!("{} needs {lack}.", arcanum.entry.name))
}

fn held<'a>(catalogue: &'a Catalogue, hero: &'a Character, kind: &'a str) -> impl Iterator<Item = &'a Entry> {
    hero.features.iter().filter_map(|feature| catalogue.entry(&feature.entry)).filter(move |entry| entry.kind == kind)
}

pub fn budgets(catalogue: &Catalogue, hero: &Character) -> Vec<Budget> {
    let count = |kind| held(catalogue, hero, kind).filter(|entry| !FREE.contains(&&*entry.id)).count() as i32;
    let (level, skills) = (scores::level(hero), if hero.number(EXPERT) > 0 { 8 } else { 4 });
    let budget = |label, spent: i32, of: i32| Budget { label, spent: spent.into(), of: of.into() };
    vec![
        budget("Ability points", ABILITIES.iter().map(|id| hero.number(id)).sum(), ABILITY_POINTS + level / 6),
        budget("Skills", count("skill"), (skills + hero.number(INTELLIGENCE)).max(1)),
        budget("Feats", count("feat") + (count("arcanum") + 1) / 2, 3 + level),
    ]
}

/// What the rules have against a hero of any level.
pub fn faults(catalogue: &Catalogue, hero: &Character) -> Vec<String> {
    let is_talent = |entry: &Entry| entry.id.ends_with("-talent") && entry.id != WILD_TALENT;
    let faults = [
        (
            ABILITIES.iter().any(|id| hero.number(id) > MOST_AT_FIRST + scores::level(hero) / 6),
            "No ability starts above +5.",
        ),
        (
            hero.number(ADEPT) == 0 && held(catalogue, hero, "feat").any(is_talent),
            "Only an adept has talents. Others take Wild Talent.",
        ),
    ];
    let over = budgets(catalogue, hero).into_iter().filter(|budget| budget.spent > budget.of);
    let over =
        over.map(|budget| format!("{}: {} taken, and there is room for {}.", budget.label, budget.spent, budget.of));
    let lacks = held(catalogue, hero, "arcanum").filter_map(|entry| lack(catalogue, hero, catalogue.get(&entry.id)?));
    faults
        .into_iter()
        .filter(|(applies, _)| *applies)
        .map(|(_, words)| words.to_owned())
        .chain(over)
        .chain(lacks)
        .collect()
}

pub fn appraise(catalogue: &Catalogue, build: &Build) -> Result<(Appraisal, Built), Refusal> {
    let hero = sketch(catalogue, build)?;
    let (levels, budgets) = (ROLES.iter().map(|role| hero.number(role)).sum::<i32>(), budgets(catalogue, &hero));
    let at_first = [
        (levels == 0, "Take a level in a role."),
        (levels > 1, "A new hero is past level 1 only if the GM agrees."),
        (held(catalogue, &hero, "alignment").count() != 1, "Pick one alignment."),
        (held(catalogue, &hero, "trait").count() > 0, "Only the GM gives traits."),
    ];
    let at_first = at_first.into_iter().filter(|(applies, _)| *applies).map(|(_, words)| words.to_owned());
    let objections = at_first.chain(faults(catalogue, &hero)).collect();

    let pick = |entry: &Entry| {
        let (id, kind) = (&entry.id, &*entry.kind);
        let how = match (kind, number_range(id)) {
            (_, Some(range)) => Picking::Number { min: *range.start(), max: *range.end() },
            ("weapon" | "armour", _) => Picking::Item,
            _ => Picking::Feature {
                amount: None,
                amounts: Vec::new(),
                choices: entry.variants.clone(),
                repeats: false,
                alone: kind == "alignment",
            },
        };
        let reach = catalogue.get(id).map(|arcanum| {
            if lack(catalogue, &hero, arcanum).is_none() { "Within reach" } else { "Needs more" }.into()
        });
        Pick {
            id: id.clone(),
            label: entry.name.clone(),
            group: reach.unwrap_or_else(|| match kind {
                "attribute" => "Ability".into(),
                _ if FREE.contains(&&**id) => "Free choices".into(),
                _ => titled(kind),
            }),
            note: entry.facts.clone(),
            how,
        }
    };
    let page = |title, note, kinds: &[&str]| {
        let mut picks: Vec<_> = kinds
            .iter()
            .flat_map(|kind| catalogue.entries().filter(move |entry| entry.kind == *kind))
            .map(pick)
            .collect();
        picks.retain(|pick| pick.id != "good-save" || hero.number(EXPERT) > 0);
        picks.sort_by_key(|pick| (pick.group != "Free choices", pick.group == "Needs more"));
        Page { title, note, picks }
    };
    let pages = vec![
        page("Role", "Levels in the three roles mix freely.", &["role", "alignment"]),
        page("Abilities", "The score is the modifier. One below 0 gives its points back.", &["attribute"]),
        page("Skills", "Each known skill has a rank of your level + 3.", &["skill"]),
        page(
            "Feats",
            "An adept needs a talent for each art. The key ability and an expert's good save are free.",
            &["feat"],
        ),
        page("Arcana", "Two arcana cost one feat.", &["arcanum"]),
        page("Gear", "Take what suits them.", &["weapon", "armour"]),
    ];
    let built = Built {
        numbers: BTreeMap::clone(&hero.numbers),
        features: hero.features.to_vec(),
        items: hero.items.clone(),
        ..Built::default()
    };
    Ok((Appraisal { budgets, pages, objections, sheet: Vec::new() }, built))
}
