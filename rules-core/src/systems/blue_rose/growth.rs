//! Gaining a level, and taking what it brings.

use super::build;
use super::scores::{self, ABILITIES, HIGHEST_LEVEL, ROLES};
use crate::catalogue::Catalogue;
use crate::encounter::{Act, Field, Forecast, Form, Input, Offer, Place, Resolution, Step, Values};
use crate::ids::icon;
use crate::refusal::Refusal;
use crate::state::{Character, CharacterChange, Feature};
use crate::text::titled;

pub fn form() -> Form {
    let note = "Each picks a role. They then have a feat to take, or two arcana, and at levels 6, 12 and 18 a point of ability.";
    Form {
        id: "level",
        label: "Gain a level",
        icon: icon("upgrade"),
        note,
        fields: vec![Field::new("who", "Who", Input::Characters)],
    }
}

pub fn gain_level(cx: &mut Resolution, values: &Values) -> Step<()> {
    let heroes = cx.characters_in(values, "who")?;
    if let Some(hero) = heroes.iter().find(|hero| scores::level(hero) >= HIGHEST_LEVEL) {
        return Err(Refusal::Invalid(format!("{} is already at level {HIGHEST_LEVEL}.", hero.name())).into());
    }
    for hero in heroes {
        let usual = (0..ROLES.len()).max_by_key(|place| hero.number(ROLES[*place])).unwrap_or(0);
        let role = ROLES
            [cx.pick_from(usual, hero.id, "You gain a level. In which role?", ROLES.map(titled).into())?.unwrap_or(0)];
        let before = cx.character(hero.id);
        cx.change(hero.id, CharacterChange::NumberSet(role.into(), before.number(role) + 1));
        cx.resize_pools(&before);
        cx.note(hero.id, format!("{} gains a level as {role}", before.name()));
    }
    Ok(())
}

/// Half a feat is left while they have an odd number of arcana.
pub fn has_room(catalogue: &Catalogue, hero: &Character) -> bool {
    let arcana =
        hero.features.iter().filter(|held| catalogue.entry(&held.entry).is_some_and(|entry| entry.kind == "arcanum"));
    hero.profile.hero
        && (arcana.count() % 2 == 1 || build::budgets(catalogue, hero).iter().any(|budget| budget.spent < budget.of))
}

pub fn offer() -> Offer {
    Offer::new("learn", "Take what a level brings", icon("upgrade"), Place::BarIfPossible).asking(Field::entry(
        "item",
        "A feat, an arcanum, a skill or +1 to an ability",
        &["feat", "arcanum", "skill", "attribute"],
    ))
}

/// It must leave the builder with nothing new to object to.
pub fn learn(cx: &mut Resolution, hero: &Character, act: &Act) -> Step<()> {
    cx.require(hero.encounter.is_none(), || "That can wait until the fight is over.");
    let entry = cx.any_entry_in(&act.values, "item")?;
    let (id, mut grown) = (&entry.id, hero.clone());
    let mut feature =
        Feature { entry: id.clone(), amount: 1, choice: entry.variants.first().map(|first| first.id.clone()) };
    if ABILITIES.contains(&&**id) {
        std::sync::Arc::make_mut(&mut grown.numbers).insert(id.clone(), hero.number(id) + 1);
    } else if !matches!(&*entry.kind, "feat" | "arcanum" | "skill") || hero.feature(id).is_some() {
        return Err(
            Refusal::Invalid(format!("{} isn't something new for {} to learn.", entry.name, hero.name())).into()
        );
    } else {
        std::sync::Arc::make_mut(&mut grown.features).push(feature.clone());
    }
    let old = build::faults(cx.catalogue, hero);
    build::faults(cx.catalogue, &grown).iter().filter(|fault| !old.contains(fault)).for_each(|fault| cx.object(fault));
    cx.proceed(act, || Forecast::saying(&entry.name))?;

    let labels = entry.variants.iter().map(|variant| variant.label.clone()).collect();
    feature.choice = cx.pick(hero.id, &entry.name, labels)?.map(|index| entry.variants[index].id.clone());
    let change = match ABILITIES.contains(&&**id) {
        true => CharacterChange::NumberSet(id.clone(), cx.character(hero.id).number(id) + 1),
        false => CharacterChange::FeatureSet(feature),
    };
    cx.change(hero.id, change);
    cx.note(hero.id, format!("{} gains {}", hero.name(), entry.name));
    Ok(())
}
