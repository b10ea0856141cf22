//! What things cost in experience, and buying them in play.

use super::scores::{ABILITIES, FIRST_HEALTH, HEALTH, MOST_DOTS};
use super::spell::Spell;
use super::traits::{Held, Trait, Traits};
use crate::catalogue::{Catalogue, Entry};
use crate::encounter::{Act, Branch, Field, Forecast, Leaf, Nearness, Need, Offer, Place, Resolution, Step, Tree};
use crate::ids::{CharacterId, Named, icon};
use crate::refusal::{Refusal, within};
use crate::state::{Character, CharacterChange, Feature};
use crate::text::titled;

/// What they have left to spend.
pub const EXPERIENCE: &str = "experience";
pub const SPELL_COST: i32 = 5;
const KINDS: [&str; 4] = ["attribute", "skill", "perk", "spell"];

/// What each dot of an ability or a skill is multiplied by, after race and background.
pub fn multiplier(traits: &Traits, id: &str) -> i32 {
    let change = |held: &Held| {
        let is_chosen = held.entry.kind == "background"
            && held.choice.iter().any(|choice| choice.split('+').any(|skill| skill == id));
        held.rules.multipliers.get(id).copied().unwrap_or(0) - i32::from(is_chosen)
    };
    (if ABILITIES.contains(&id) || id == HEALTH { 10 } else { 8 }) + traits.0.iter().map(change).sum::<i32>()
}

/// The dots that a new character has for nothing.
pub fn first(id: &str) -> i32 {
    if id == HEALTH { FIRST_HEALTH } else { ABILITIES.contains(&id).into() }
}

/// What they have of anything that can be bought.
pub fn rank(catalogue: &Catalogue, traits: &Traits, character: &Character, id: &str) -> i32 {
    match catalogue.entry(id).map(|entry| &*entry.kind) {
        Some("spell") => character.feature(id).is_some().into(),
        Some("perk") => traits.rank_of(id),
        _ => character.number(id),
    }
}

/// What it costs to reach this rank from the one before.
pub fn step(catalogue: &Catalogue, traits: &Traits, id: &str, rank: i32) -> i32 {
    match catalogue.get::<Trait>(id) {
        Some(perk) => perk.cost * if perk.ranks.is_some() { rank } else { 1 },
        None if catalogue.get::<Spell>(id).is_some() => SPELL_COST,
        None => rank * multiplier(traits, id),
    }
}

pub fn most(catalogue: &Catalogue, id: &str) -> i32 {
    match catalogue.get::<Trait>(id) {
        Some(perk) => perk.ranks.unwrap_or(1),
        None if catalogue.get::<Spell>(id).is_some() => 1,
        None => {
            if id == HEALTH {
                3 * MOST_DOTS
            } else {
                MOST_DOTS
            }
        }
    }
}

pub fn needs(catalogue: &Catalogue, traits: &Traits, character: &Character, id: &str) -> Vec<Need> {
    let of_perk =
        catalogue.get::<Trait>(id).into_iter().flat_map(|perk| &perk.rules.needs).map(|(id, least)| (id, *least));
    let all = of_perk.chain(catalogue.get::<Spell>(id).map(|spell| (&spell.rules.school, 1)));
    all.map(|(id, least)| Need {
        label: format!("{} {least}", catalogue.name(id)),
        is_met: rank(catalogue, traits, character, id) >= least,
    })
    .collect()
}

pub fn unmet(catalogue: &Catalogue, traits: &Traits, character: &Character, id: &str) -> Option<String> {
    let lacking: Vec<_> = needs(catalogue, traits, character, id)
        .into_iter()
        .filter(|need| !need.is_met)
        .map(|need| need.label)
        .collect();
    (!lacking.is_empty()).then(|| format!("{} needs {}.", catalogue.name(id), lacking.join(" and ")))
}

pub fn check_spending(cx: &mut Resolution, buyer: &Character, cost: i32) {
    cx.require(
        buyer.encounter.is_none() && buyer.true_form.is_none(),
        || "That can't be done in a fight, or in another shape.",
    );
    cx.require(buyer.number(EXPERIENCE) >= cost, || {
        format!("That costs {cost} experience, and {} has {}.", buyer.name(), buyer.number(EXPERIENCE))
    });
}

pub fn spend(cx: &mut Resolution, id: CharacterId, cost: i32) {
    cx.change(id, CharacterChange::NumberSet(EXPERIENCE.into(), (cx.character(id).number(EXPERIENCE) - cost).max(0)));
}

pub fn offer(buyer: &Character) -> Offer {
    let offer = Offer::new("learn", "Spend experience", icon("upgrade"), Place::Menu).under("Growth");
    offer.asking(Field::entry("item", "What to learn", &KINDS)).noted(format!("{} to spend", buyer.number(EXPERIENCE)))
}

/// The next dot or rank of something.
pub fn learn(cx: &mut Resolution, traits: &Traits, buyer: &Character, act: &Act) -> Step<()> {
    let (catalogue, entry) =
        (cx.catalogue, Some(cx.any_entry_in(&act.values, "item")?).filter(|entry| KINDS.contains(&&*entry.kind)));
    let entry = entry.ok_or(Refusal::NotFound("entry"))?;
    let is_taken = |variant: &Named| {
        buyer.features.iter().any(|feature| feature.entry == entry.id && feature.choice.as_ref() == Some(&variant.id))
    };
    let variants: Vec<_> = entry.variants.iter().filter(|variant| !is_taken(variant)).collect();
    let next = if variants.is_empty() { rank(catalogue, traits, buyer, &entry.id) + 1 } else { 1 };
    if next > most(catalogue, &entry.id) {
        return Err(Refusal::Invalid(format!("{} can go no higher in {}.", buyer.name(), entry.name)).into());
    }
    let cost = step(catalogue, traits, &entry.id, next);
    check_spending(cx, buyer, cost);
    unmet(catalogue, traits, buyer, &entry.id).into_iter().for_each(|lack| cx.object(lack));
    cx.proceed(act, || Forecast::saying(format!("{} {next}, for {cost} experience", entry.name)))?;

    let choice = cx
        .pick(buyer.id, &entry.name, variants.iter().map(|variant| variant.label.clone()).collect())?
        .map(|index| variants[index].id.clone());
    let before = cx.character(buyer.id);
    spend(cx, buyer.id, cost);
    cx.change(
        buyer.id,
        match entry.is_level {
            true => CharacterChange::NumberSet(entry.id.clone(), next),
            false => CharacterChange::FeatureSet(Feature { entry: entry.id.clone(), amount: next, choice }),
        },
    );
    cx.resize_pools(&before);
    cx.note(buyer.id, format!("{} spends {cost} experience on {} {next}", buyer.name(), entry.name));
    Ok(())
}

/// Perks, AlterMagick and each school's spells.
pub fn tree(catalogue: &Catalogue, character: &Character) -> Tree {
    let (traits, mut branches) = (Traits::of(catalogue, character), Vec::<Branch>::new());
    for entry in
        ["perk", "spell"].into_iter().flat_map(|kind| catalogue.entries().filter(move |entry| entry.kind == kind))
    {
        let needs = needs(catalogue, &traits, character, &entry.id);
        let nearness = match needs.iter().filter(|need| !need.is_met).count() {
            _ if rank(catalogue, &traits, character, &entry.id) > 0 => Nearness::Held,
            0 => Nearness::Open,
            1 => Nearness::Near,
            _ => Nearness::Far,
        };
        let title = match catalogue.get::<Spell>(&entry.id) {
            Some(spell) => format!("{} spells", titled(&spell.school)),
            None => if catalogue.get::<Trait>(&entry.id).is_some_and(|perk| perk.is_altermagick) {
                "AlterMagick"
            } else {
                "Perks"
            }
            .into(),
        };
        let leaf = Leaf { entry: entry.id.clone(), nearness, needs };
        match branches.iter_mut().find(|branch| branch.title == title) {
            Some(branch) => branch.leaves.push(leaf),
            None => branches.push(Branch { title, parent: None, leaves: vec![leaf] }),
        }
    }
    Tree { note: format!("{} experience to spend", character.number(EXPERIENCE)), branches }
}

pub fn check_feature(catalogue: &Catalogue, feature: &Feature) -> Result<(), Refusal> {
    let is_had = |entry: &&Entry| matches!(&*entry.kind, "race" | "background" | "perk" | "spell" | "ability");
    let entry =
        catalogue.entry(&feature.entry).filter(is_had).ok_or(Refusal::NotFound("race, background, perk or spell"))?;
    within("Its rank", feature.amount, 1..=most(catalogue, &entry.id))?;
    entry.check_choice(feature.choice.as_ref())
}
