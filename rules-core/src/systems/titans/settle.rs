//! All that follows from a character's gear, traits and conditions, brought up to date after they change.

use super::condition::DEAD;
use super::grants::{self, Grants, Quirk};
use super::harm::TRAUMA;
use super::item::{self, NO_ENCUMBRANCE};
use super::magic::keep;
use super::{body, flight, mount, service};
use crate::effects::Effect;
use crate::encounter::Resolution;
use crate::geometry::Feet;
use crate::ids::CharacterId;
use crate::state::{Character, Light, Senses};

/// The cause of a condition that comes from what is carried, and not from the GM's hand.
const LOAD: &str = "load";

pub fn settle(cx: &mut Resolution, id: CharacterId) {
    keep::settle(cx, id);
    mount::settle(cx, id);
    if cx.character(id).deleted {
        return;
    }
    service::settle(cx, id);
    flight::settle(cx, id);
    let character = cx.character(id);
    cx.set_pool(id, TRAUMA, character.pool(TRAUMA).min(body::trauma(cx.catalogue, &character)));
    weigh(cx, &character);
    sense(cx, &character);
}

fn weigh(cx: &mut Resolution, character: &Character) {
    let (load, capacity) = (item::load(cx.catalogue, character), item::capacity(character));
    let counts = !cx.house_rule(NO_ENCUMBRANCE) && !character.has(DEAD);
    for (condition, holds) in
        [("encumbered", load > capacity && load <= capacity * 2), ("overburdened", load > capacity * 2)]
    {
        match character.effect(condition) {
            None if holds && counts => {
                cx.begin_effect(character.id, Effect { cause: Some(LOAD.into()), ..Effect::new(condition) })
            }
            Some(effect) if !(holds && counts) && effect.cause.is_some() => cx.remove_effect(character.id, effect),
            _ => {}
        }
    }
}

fn sense(cx: &mut Resolution, character: &Character) {
    let catalogue = cx.catalogue;
    let squares = |feet| cx.grid(character).squares(feet);
    let reach = |sense: fn(&Grants) -> Feet| squares(grants::most(catalogue, character, sense)) as f32;
    let glow = grants::of(catalogue, character)
        .filter_map(|granted| granted.light)
        .max_by_key(|glow| glow.dim.max(glow.bright));
    let senses = Senses {
        dark_sight: reach(|grants| grants.dark_sight),
        echo: reach(|grants| grants.echo),
        sees_invisible: reach(|grants| grants.sees_invisible),
        invisible: grants::has(catalogue, character, Quirk::Invisible),
        light: glow.map(|glow| Light {
            bright: squares(glow.bright),
            dim: squares(glow.dim.max(glow.bright)),
            colour: glow.colour,
        }),
    };
    cx.set_senses(character, senses);
}
