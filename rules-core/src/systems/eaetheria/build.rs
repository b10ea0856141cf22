//! Making a character from 320 experience.

use std::collections::BTreeMap;
use std::sync::Arc;

use uuid::Uuid;

use super::gear::OUTFITTING;
use super::scores::{ABILITIES, COPPER, HEALTH, Score};
use super::traits::{Knack, Trait, Traits};
use super::xp;
use super::xp::{EXPERIENCE, SPELL_COST};
use crate::catalogue::{Catalogue, Entry};
use crate::encounter::{Amount, Appraisal, Budget, Build, Built, Page, Pick, Picking, Resolution, RollReport, Step};
use crate::ids::{CharacterId, Key, SceneId};
use crate::refusal::{Refusal, within};
use crate::state::{Character, Feature, Item, Profile};

const FIRST_EXPERIENCE: i32 = 320;
const VERSATILE_DOTS: usize = 4;
/// A built hero's starting gold is rolled when they arrive.
const UNFUNDED: &str = "unfunded";

fn sketch(catalogue: &Catalogue, build: &Build) -> Result<Character, Refusal> {
    let mut numbers: BTreeMap<Key, i32> =
        ABILITIES.iter().chain(&[HEALTH]).map(|id| (Key::from(id), xp::first(id))).collect();
    for (id, dots) in &build.numbers {
        let score = catalogue.get::<Score>(id).ok_or(Refusal::NotFound("ability or skill"))?;
        numbers.insert(id.clone(), within(&score.entry.name, *dots, xp::first(id)..=xp::most(catalogue, id))?);
    }
    for (index, feature) in build.features.iter().enumerate() {
        xp::check_feature(catalogue, feature)?;
        if build.features[..index]
            .iter()
            .any(|earlier| (&earlier.entry, &earlier.choice) == (&feature.entry, &feature.choice))
        {
            return Err(Refusal::Invalid(format!("{} is taken twice.", catalogue.name(&feature.entry))));
        }
    }
    if !build.items.is_empty() {
        return Err(Refusal::invalid("Gear is bought once the starting gold is rolled, with the offer `buy`."));
    }
    let blank = Character::new(CharacterId(Uuid::nil()), SceneId(Uuid::nil()), Profile::hero("This hero"));
    let hero = Character { numbers: Arc::new(numbers), features: Arc::new(build.features.clone()), ..blank };
    let items = Traits::of(catalogue, &hero)
        .0
        .iter()
        .flat_map(|held| &held.rules.gear)
        .map(|entry| Item { entry: entry.clone(), ..Item::default() })
        .collect();
    Ok(Character { items, ..hero })
}

fn cost_of(catalogue: &Catalogue, traits: &Traits, id: &str, rank: i32) -> i32 {
    (xp::first(id) + 1..=rank).map(|rank| xp::step(catalogue, traits, id, rank)).sum()
}

pub fn appraise(catalogue: &Catalogue, build: &Build) -> Result<(Appraisal, Built), Refusal> {
    let hero = sketch(catalogue, build)?;
    let traits = Traits::of(catalogue, &hero);
    let is_kind = |id: &str, kind: &str| catalogue.entry(id).is_some_and(|entry| entry.kind == kind);
    let bought =
        hero.features.iter().filter(|feature| is_kind(&feature.entry, "perk") || is_kind(&feature.entry, "spell"));
    let mut spent: i32 = hero
        .numbers
        .iter()
        .map(|(id, dots)| (id, *dots))
        .chain(bought.clone().map(|feature| (&feature.entry, feature.amount)))
        .map(|(id, rank)| cost_of(catalogue, &traits, id, rank))
        .sum();
    let mut firsts: Vec<_> = hero
        .numbers
        .iter()
        .filter(|(id, dots)| **dots > 0 && is_kind(id, "skill"))
        .map(|(id, _)| xp::multiplier(&traits, id))
        .collect();
    firsts.sort_by_key(|cost| -cost);
    firsts.truncate(if traits.has(Knack::Versatile) { VERSATILE_DOTS } else { 0 });
    spent -= firsts.iter().sum::<i32>();

    let picked = |kind: &str| hero.features.iter().filter(|feature| is_kind(&feature.entry, kind)).count();
    let mut objections: Vec<_> = ["race", "background"]
        .into_iter()
        .filter(|kind| picked(kind) != 1)
        .map(|kind| format!("Pick one {kind}."))
        .collect();
    objections.extend(
        (spent > FIRST_EXPERIENCE).then(|| format!("That is {spent} experience, and there is {FIRST_EXPERIENCE}.")),
    );
    objections.extend(bought.filter_map(|feature| xp::unmet(catalogue, &traits, &hero, &feature.entry)));
    let is_unplayable = |feature: &&Feature| {
        is_kind(&feature.entry, "ability")
            || catalogue.get::<Trait>(&feature.entry).is_some_and(|found| found.is_abstract)
    };
    objections.extend(
        hero.features
            .iter()
            .filter(is_unplayable)
            .map(|feature| format!("{} comes only with a race or a kind.", catalogue.name(&feature.entry))),
    );
    let mut budgets = vec![Budget { label: "Experience", spent: spent.into(), of: FIRST_EXPERIENCE.into() }];
    budgets.extend(traits.has(Knack::Versatile).then_some(Budget {
        label: "Free first dots in skills",
        spent: firsts.len() as f64,
        of: VERSATILE_DOTS as f64,
    }));

    let (pages, mut numbers) = (pages(catalogue, &traits, &hero), BTreeMap::clone(&hero.numbers));
    numbers.insert(EXPERIENCE.into(), (FIRST_EXPERIENCE - spent).max(0));
    let built = Built {
        numbers,
        features: hero.features.to_vec(),
        items: hero.items.clone(),
        pools: [(UNFUNDED.into(), 1)].into(),
    };
    Ok((Appraisal { budgets, pages, objections, sheet: Vec::new() }, built))
}

fn pages(catalogue: &Catalogue, traits: &Traits, hero: &Character) -> Vec<Page> {
    let pick = |entry: &Entry, group: &str, note: String, how| Pick {
        id: entry.id.clone(),
        label: entry.name.clone(),
        group: group.into(),
        note,
        how,
    };
    let of = |kind: &'static str| catalogue.entries().filter(move |entry| entry.kind == kind);
    let feature = |entry: &Entry, group: &str| {
        let (most, is_origin) = (xp::most(catalogue, &entry.id), matches!(&*entry.kind, "race" | "background"));
        let amount = (most > 1).then(|| Amount::new("Rank", 1..=most, 1));
        let how = Picking::Feature {
            amount,
            amounts: Vec::new(),
            choices: entry.variants.clone(),
            repeats: !is_origin && !entry.variants.is_empty(),
            alone: is_origin,
        };
        pick(
            entry,
            group,
            if entry.kind == "spell" {
                format!("{SPELL_COST} experience · {}", entry.facts)
            } else {
                entry.facts.clone()
            },
            how,
        )
    };
    let dots = |entry: &Entry| {
        let (id, group) = (&entry.id, catalogue.get::<Score>(&entry.id).map_or("", |score| &score.rules.group));
        let next = xp::step(catalogue, traits, id, hero.number(id) + 1);
        let note = format!("× {} · the next costs {next}", xp::multiplier(traits, id));
        pick(entry, group, note, Picking::Number { min: xp::first(id), max: xp::most(catalogue, id) })
    };
    let grouped = |mut picks: Vec<Pick>, order: &[&str]| {
        picks.sort_by_key(|pick| order.iter().position(|group| *group == pick.group));
        picks
    };
    let reach = |entry: &Entry| {
        feature(
            entry,
            if xp::unmet(catalogue, traits, hero, &entry.id).is_none() { "Within reach" } else { "Needs more" },
        )
    };
    let is_playable = |entry: &&Entry| !catalogue.get::<Trait>(&entry.id).is_some_and(|found| found.is_abstract);
    let page = |title, note, picks| Page { title, note, picks };
    vec![
        page(
            "Race",
            "Its numbers change what each dot costs.",
            of("race").filter(is_playable).map(|entry| feature(entry, "Race")).collect(),
        ),
        page(
            "Background",
            "It makes some dots cheaper, and comes with gear.",
            of("background").map(|entry| feature(entry, "Background")).collect(),
        ),
        page(
            "Abilities",
            "Each dot costs its number times the multiplier.",
            grouped(of("attribute").map(dots).collect(), &["Physical", "Mental", "Social", "Levels"]),
        ),
        page(
            "Skills",
            "A weapon with no skill costs stamina to use, and armour needs one.",
            grouped(of("skill").map(dots).collect(), &["Martial", "Magickal", "Other"]),
        ),
        page(
            "Perks",
            "Those with ranks cost more for each.",
            grouped(of("perk").map(reach).collect(), &["Within reach", "Needs more"]),
        ),
        page(
            "Spells",
            "With a school you can also improvise. Gold is rolled, and spent, once the hero is made.",
            grouped(of("spell").map(reach).collect(), &["Within reach", "Needs more"]),
        ),
    ]
}

/// 3d10 × 10 gold, and the run of the shop until their first fight.
pub fn fund(cx: &mut Resolution, id: CharacterId) -> Step<()> {
    let hero = cx.character(id);
    if hero.pool(UNFUNDED) > 0 {
        let (dice, tens) = cx.roll("3d10")?;
        [(UNFUNDED, 0), (OUTFITTING, 1), (COPPER, tens * 1_000)]
            .into_iter()
            .for_each(|(pool, left)| cx.set_pool(id, pool, left));
        cx.close_card(&[id]);
        cx.tell_roll(
            &hero,
            &RollReport {
                label: "Starting gold".into(),
                formula: "3d10 × 10".into(),
                dice,
                result: format!("{} gold", tens * 10),
                total: Some(tens * 10),
                ..RollReport::default()
            },
        );
    }
    Ok(())
}
