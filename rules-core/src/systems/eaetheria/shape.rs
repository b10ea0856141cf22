//! WildShape: wearing a beast's body.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::health::{DEAD, LETHAL};
use super::scores;
use super::scores::{ABILITIES, AGILITY, ENDURANCE, HEALTH, MIGHT};
use crate::catalogue::{Catalogue, Found, Template};
use crate::effects::Effect;
use crate::encounter::{Resolution, Step, tell};
use crate::ids::{CharacterId, Named};
use crate::refusal::Refusal;
use crate::state::{Body, Character, CharacterChange, Feature};

pub const SHAPED: &str = "shaped";
/// The pools that their own body takes up again, and where each is kept meanwhile.
const KEPT: [(&str, &str); 2] = [(HEALTH, "own-health"), (LETHAL, "own-lethal")];
const AN_HOUR: i32 = 3_600;

/// Those that walk, from the second rank those that swim, and from the third those that fly.
pub fn beasts(catalogue: &Catalogue, rank: i32) -> Vec<Named> {
    let is = |beast: &Found<Template>, kind: &str| beast.features.iter().any(|feature| feature.entry == kind);
    let is_open = |beast: &Found<Template>| {
        is(beast, "beast") && (rank > 1 || !is(beast, "swimmer")) && (rank > 2 || !is(beast, "flier"))
    };
    catalogue.all::<Template>().filter(is_open).map(|beast| Named::new(&beast.entry.id, &beast.entry.name)).collect()
}

/// They keep their mind and their skills, and take its body, its health and its teeth for an hour.
pub fn take(cx: &mut Resolution, druid: &Character, beast: &str) -> Step<()> {
    let beast = cx.catalogue.get::<Template>(beast).ok_or(Refusal::NotFound("beast"))?;
    let mut numbers = BTreeMap::clone(&druid.numbers);
    for (name, value) in beast.numbers.iter().filter(|(name, _)| !ABILITIES[3..].contains(&&***name)) {
        let is_bodily = [MIGHT, AGILITY, ENDURANCE, HEALTH].contains(&&**name);
        numbers.insert(name.clone(), if is_bodily { *value } else { druid.number(name).max(*value) });
    }
    let is_own = |feature: &&Feature| cx.catalogue.entry(&feature.entry).is_some_and(|entry| entry.kind != "race");
    let features = Arc::new(druid.features.iter().filter(is_own).chain(beast.features.iter()).cloned().collect());
    for (pool, kept) in KEPT.into_iter().filter(|_| druid.true_form.is_none()) {
        cx.set_pool(druid.id, kept, druid.pool(pool));
    }
    cx.change(
        druid.id,
        CharacterChange::Transformed(Some(Arc::new(Body {
            numbers: Arc::new(numbers),
            features,
            items: beast.items.clone(),
        }))),
    );
    cx.begin_effect(druid.id, Effect::new(SHAPED).lasting(AN_HOUR));
    cx.set_pool(druid.id, LETHAL, 0);
    scores::restore(cx, druid.id, HEALTH, i32::MAX);
    tell::outcome(cx, &[druid.id], format!("{} becomes a {}", druid.name(), beast.entry.name.to_lowercase()));
    Ok(())
}

pub fn revert(cx: &mut Resolution, id: CharacterId) {
    let beast = cx.character(id);
    if beast.true_form.is_some() {
        cx.end_effect(id, SHAPED);
        cx.change(id, CharacterChange::Transformed(None));
        KEPT.into_iter().filter(|_| !beast.has(DEAD)).for_each(|(pool, kept)| cx.set_pool(id, pool, beast.pool(kept)));
        tell::note(cx, &[id], format!("{} takes their own shape again", beast.name()));
    }
}
