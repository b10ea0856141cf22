//! Experience, levels, investment points and new cards.

use super::ability::Ability;
use super::{gear, kit, needs, scores};
use crate::catalogue::{Catalogue, Found};
use crate::encounter::{Act, Forecast, Resolution, Step, tell};
use crate::ids::{CharacterId, Key};
use crate::refusal::{Refusal, within};
use crate::state::{Character, CharacterChange, Feature};
use crate::text::{counted, titled};

pub const LEVEL: &str = "level";
pub const EXPERIENCE: &str = "experience";
pub const INVESTMENT: &str = "investment";
/// Cards that they have earned and not yet taken.
pub const PICKS: &str = "picks";
pub const MOST_EXPERIENCE: i32 = 9_999_999;
pub const CARD_EVERY_LEVEL: &str = "card-every-level";
pub const POINTS_A_LEVEL: i32 = 5;
pub const LEVELS_A_CARD: i32 = 5;
const HIGHEST_LEVEL: i32 = 60;

pub fn level(character: &Character) -> i32 {
    character.number(LEVEL).max(1)
}

/// The total that it takes to leave a level.
pub fn to_leave(level: i32) -> i32 {
    50 * level * (level + 5)
}

fn check_at_leisure(cx: &mut Resolution, character: &Character) {
    cx.require(character.encounter.is_none(), || "That can wait until the fight is over.");
}

pub fn level_up(cx: &mut Resolution, hero: &Character, act: &Act) -> Step<()> {
    let (name, level, id) = (hero.name(), level(hero), hero.id);
    check_at_leisure(cx, hero);
    cx.require(level < HIGHEST_LEVEL, || format!("No one in Gaia goes past level {HIGHEST_LEVEL}."));
    cx.require(hero.number(EXPERIENCE) >= to_leave(level), || {
        format!("{name} needs {} experience in all.", to_leave(level))
    });
    cx.require(hero.number(INVESTMENT) == 0, || format!("{name} must spend their investment points first."));
    cx.proceed(act, || Forecast::saying(format!("Level {}", level + 1)))?;

    let has_card = (level + 1) % LEVELS_A_CARD == 0 || cx.house_rule(CARD_EVERY_LEVEL);
    scores::set(cx, id, LEVEL, level + 1);
    scores::set(cx, id, INVESTMENT, hero.number(INVESTMENT) + POINTS_A_LEVEL);
    scores::set(cx, id, PICKS, hero.number(PICKS) + i32::from(has_card));
    cx.note(id, format!("{name} reaches level {}{}", level + 1, if has_card { ", and earns a card" } else { "" }));
    Ok(())
}

pub fn invest(cx: &mut Resolution, hero: &Character, act: &Act) -> Step<()> {
    let (score, points) = (act.values.word("score"), act.values.number("points"));
    check_at_leisure(cx, hero);
    cx.require(points <= hero.number(INVESTMENT), || {
        format!("{} has {}.", hero.name(), counted(hero.number(INVESTMENT), "investment point"))
    });
    cx.proceed(act, || Forecast::saying(format!("{} {}", titled(score), hero.number(score) + points)))?;

    scores::set(cx, hero.id, INVESTMENT, hero.number(INVESTMENT) - points);
    scores::set(cx, hero.id, score, hero.number(score) + points);
    cx.set_pool(hero.id, &scores::practice_pool(score), 0);
    cx.close_card(&[hero.id]);
    tell::aside(cx, hero.id, format!("{}'s {} rises to {}", hero.name(), titled(score), hero.number(score) + points));
    Ok(())
}

pub fn learn(cx: &mut Resolution, hero: &Character, act: &Act) -> Step<()> {
    check_at_leisure(cx, hero);
    cx.require(hero.number(PICKS) > 0, || {
        format!("{} has no card pick. One comes with every fifth level.", hero.name())
    });
    let (card, owned) = (cx.entry_in::<Ability>(&act.values, "item")?, kit::owned(cx.catalogue, hero));
    if card.entry.kind != "card" || hero.feature(&card.entry.id).is_some() {
        return Err(Refusal::Invalid(format!("{} is not a card that {} lacks.", card.entry.name, hero.name())).into());
    }
    let unmet = needs::unmet(needs::of(cx.catalogue, hero, &owned, card));
    cx.require(unmet.is_empty(), || format!("{} needs: {}.", card.entry.name, unmet.join("; ")));
    cx.proceed(act, || Forecast::saying(&card.entry.summary))?;

    let index =
        cx.pick(hero.id, &card.entry.name, card.variants.values().map(|variant| variant.title.clone()).collect())?;
    let choice = index.and_then(|index| card.variants.keys().nth(index)).cloned();
    scores::set(cx, hero.id, PICKS, cx.character(hero.id).number(PICKS) - 1);
    cx.close_card(&[hero.id]);
    gain(cx, hero.id, &Feature { entry: card.entry.id.clone(), amount: 1, choice });
    Ok(())
}

pub fn gain(cx: &mut Resolution, id: CharacterId, feature: &Feature) {
    cx.change(id, CharacterChange::FeatureSet(feature.clone()));
    tell::note(cx, &[id], format!("{} gains {}", cx.character(id).name(), cx.catalogue.name(&feature.entry)));
    outfit(cx, id, feature);
}

/// Gives the gear that comes with a feature, and lets a race or a variant take the place of the last.
pub fn outfit(cx: &mut Resolution, id: CharacterId, feature: &Feature) {
    let is_race = |id: &str| cx.catalogue.entry(id).is_some_and(|entry| entry.kind == "race");
    let is_rival = |old: &&Feature| {
        *old != feature && (old.entry == feature.entry || (is_race(&old.entry) && is_race(&feature.entry)))
    };
    for old in cx.character(id).features.iter().filter(is_rival).cloned().collect::<Vec<_>>() {
        cx.change(id, CharacterChange::FeatureSet(Feature { amount: 0, ..old }));
    }
    let gifts = cx.catalogue.get::<Ability>(&feature.entry).into_iter().flat_map(|found| &found.rules.gives);
    gifts.for_each(|gift| gear::bestow(cx, id, gift));
}

pub fn change_race(cx: &mut Resolution, id: CharacterId, race: &Key) {
    gain(cx, id, &Feature { entry: race.clone(), amount: 1, choice: None });
}

pub fn check_feature(catalogue: &Catalogue, feature: &Feature) -> Result<(), Refusal> {
    let is_had = |found: &Found<Ability>| matches!(&*found.entry.kind, "race" | "card" | "spell" | "ability");
    let found =
        catalogue.get::<Ability>(&feature.entry).filter(is_had).ok_or(Refusal::NotFound("race, card or spell"))?;
    within("Its amount", feature.amount, 1..=1)?;
    found.entry.check_choice(feature.choice.as_ref())
}
