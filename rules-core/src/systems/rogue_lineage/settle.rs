//! All that follows from a character's gear, cards and conditions, brought up to date after they change.

use super::ability::Ability;
use super::grants::{Grants, Quirk};
use super::health::HEALTH;
use super::kit::Kit;
use super::scores::ALIGNMENT;
use super::{carry, conjure, health, kit, needs, stats, summon};
use crate::effects::Effect;
use crate::encounter::Resolution;
use crate::geometry::Feet;
use crate::ids::{CharacterId, Key};
use crate::state::{Character, CharacterChange, Colour, Light, Senses};

const SECARE: &str = "secare";
const SECARE_SPELL: &str = "secare-spell";
const SHIFTS: [&str; 2] = ["shift", "trinket-shift"];

pub fn settle(cx: &mut Resolution, id: CharacterId) {
    conjure::settle(cx, &cx.character(id));
    let character = cx.character(id);
    let depends =
        |other: &Character| other.effects.iter().any(|effect| effect.source == Some(id) || effect.target == Some(id));
    let dependants = cx.state().tokens_on(character.scene).iter().filter(|token| token.id != id);
    for other in dependants
        .map(|token| cx.character(token.id))
        .filter(|other| depends(other))
        .chain([character.clone()])
        .collect::<Vec<_>>()
    {
        loosen(cx, &other);
    }
    let character = cx.character(id);
    if character.deleted {
        return;
    }
    if character.count(SECARE) > 0
        && !character.has(SECARE_SPELL)
        && kit::owned(cx.catalogue, &character).iter().any(|held| held.entry.id == SECARE_SPELL)
    {
        cx.edit_item(id, SECARE, |item| item.quantity = 0);
    }
    if character.profile.unmasked.is_some() && !SHIFTS.iter().any(|shift| character.has(shift)) {
        cx.change(id, CharacterChange::Described(character.profile.looking_like(None)));
    }
    for item in character.equipped() {
        let gear = cx.catalogue.get::<Ability>(&item.entry);
        if gear.and_then(|gear| gear.least_alignment).is_some_and(|least| character.number(ALIGNMENT) < least) {
            cx.edit_item(id, &item.entry, |item| item.equipped = false);
        }
    }
    let character = cx.character(id);
    let kit = Kit::of(cx.catalogue, &character);
    cx.set_pool(id, HEALTH, character.pool(HEALTH).min(stats::most_health(&kit, &character)));
    for held in
        kit.held().filter(|held| held.ability.keeps_oath_below.is_some_and(|most| character.number(ALIGNMENT) > most))
    {
        cx.set_pool(id, &needs::story_pool(&held.entry.id), -1);
    }
    health::check_toxicity(cx, id);
    sense(cx, &kit, &character);
}

/// Ends what its source no longer keeps up.
fn loosen(cx: &mut Resolution, character: &Character) {
    carry::settle(cx, character);
    summon::settle(cx, character);
    for effect in character.effects.iter().filter(|effect| effect.until.is_some() && effect.part.is_none()) {
        let is_dropped =
            |(source, cause): (CharacterId, &Key)| !cx.character(source).has(cause) || cx.character(source).deleted;
        if effect.source.zip(effect.cause.as_ref()).is_some_and(is_dropped) {
            cx.remove_effect(character.id, effect);
        }
    }
    let is_upheld = |effect: &&Effect| {
        cx.catalogue.get::<Ability>(&effect.entry).is_some_and(|found| found.while_on().needs_waking)
    };
    for effect in character.effects.iter().filter(|_| health::is_down(character)).filter(is_upheld).collect::<Vec<_>>()
    {
        cx.remove_effect(character.id, effect);
    }
}

fn sense(cx: &mut Resolution, kit: &Kit, character: &Character) {
    let squares = |number: fn(&Grants) -> i32| cx.grid(character).squares(Feet(kit.sum(number)));
    let (glow, pulse) = (squares(|grants| grants.light), squares(|grants| grants.senses) as f32);
    let light = (glow > 0.0).then_some(Light { bright: glow, dim: glow, colour: Colour(0xfff4d6) });
    let senses =
        Senses { echo: pulse, sees_invisible: pulse, invisible: kit.has(Quirk::Unseen), light, ..Senses::default() };
    cx.set_senses(character, senses);
}
