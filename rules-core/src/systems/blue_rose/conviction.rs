//! Spending Conviction, and the natures that win it back.

use super::injury::{DEAD, DYING, STUNNED};
use super::roll::Roll;
use super::scores::{CONSTITUTION, CONVICTION};
use super::turn::{STANDARD, Time};
use super::{fatigue, injury, scores};
use crate::encounter::{Act, Field, Forecast, Offer, Place, Resolution, Step};
use crate::ids::{CharacterId, Key, icon};
use crate::log::Wording;
use crate::state::{Character, CharacterChange, Feature};
use crate::text::{self, titled};

const SPENT_POINT: &str = "round:conviction";
/// Features whose choice is the player's own words.
pub const NATURES: [&str; 2] = ["light-nature", "shadow-nature"];
/// Rerolls are offered as they come up.
pub const SPENDINGS: [(&str, &str); 4] = [
    ("surge", "Take an extra action"),
    ("rally", "Shake off a stun"),
    ("second-wind", "Shed a level of fatigue"),
    ("recover", "Recover now"),
];

/// One point a round.
pub fn has_point(character: &Character) -> bool {
    character.pool(CONVICTION) > 0 && character.pool(SPENT_POINT) == 0
}

pub fn spend_point(cx: &mut Resolution, id: CharacterId) {
    cx.drain(id, CONVICTION, 1);
    cx.tally(id, SPENT_POINT, 1);
}

pub fn regain(cx: &mut Resolution, id: CharacterId, points: i32) {
    let room = scores::pools(&cx.character(id))
        .iter()
        .find(|pool| pool.id == CONVICTION)
        .map_or(0, |pool| pool.max - pool.left);
    cx.add_to_pool(id, CONVICTION, points.min(room).max(0));
}

pub fn applies(character: &Character, spending: &str) -> bool {
    let suits = match spending {
        "surge" => character.encounter.is_some(),
        "rally" => character.has(STUNNED),
        "second-wind" => fatigue::level_of(character) > 0,
        _ => injury::injuries(character).next().is_some(),
    };
    suits && !character.has(DEAD)
}

pub fn spend(cx: &mut Resolution, hero: &Character, spending: &str, act: &Act) -> Step<()> {
    let id = hero.id;
    if spending == "surge" {
        Time::Free.check(cx, hero);
        cx.require(hero.pool(STANDARD) == 0, || format!("{} still has their standard action.", hero.name()));
    }
    cx.require(has_point(hero), || format!("{} has no Conviction to spend this round.", hero.name()));
    cx.proceed(act, || Forecast::saying("1 Conviction"))?;

    spend_point(cx, id);
    cx.open_card(&[id], Wording::title(hero, format!("{} spends Conviction", hero.name())))?;
    match spending {
        "surge" => cx.set_pool(id, STANDARD, 1),
        "rally" => cx.end_effect(id, STUNNED),
        "second-wind" => fatigue::tire(cx, id, -1),
        _ if hero.has(DYING) => injury::stabilise(cx, id),
        _ => drop(Roll::of(cx.catalogue, hero, CONSTITUTION).total(cx).map(|total| injury::recover(cx, id, total))?),
    }
    Ok(())
}

pub fn natures_offer(hero: &Character) -> Offer {
    let offer = Offer::new("natures", "Put your natures in words", icon("yin-yang"), Place::Menu).under("Conviction");
    NATURES.iter().fold(offer, |offer, nature| {
        offer.asking(Field::text(nature, &titled(nature), scores::choice(hero, nature).unwrap_or_default()))
    })
}

pub fn describe(cx: &mut Resolution, hero: &Character, act: &Act) -> Step<()> {
    cx.proceed(act, Forecast::default)?;

    for nature in NATURES {
        let new = Feature {
            entry: nature.into(),
            amount: 1,
            choice: text::name("", act.values.word(nature)).ok().as_deref().map(Key::from),
        };
        for feature in hero.feature(nature).map(|old| Feature { amount: 0, ..old.clone() }).into_iter().chain([new]) {
            cx.change(hero.id, CharacterChange::FeatureSet(feature));
        }
    }
    Ok(())
}
