//! Conditions, and all that follows from a character's gear, traits and conditions.

use super::alter::TIE_COST;
use super::casting::{CASTING, CONCENTRATING, TIED};
use super::feat::RAGING;
use super::health::{DEAD, DYING_HARD};
use super::scores::{HEALTH, MANA};
use super::shape::SHAPED;
use super::traits::{Forbid, Grants, Knack, Trait, Traits};
use super::{feat, gear, health, roll, scores, shape};
use crate::catalogue::Catalogue;
use crate::effects::Effect;
use crate::encounter::{Pool, Resolution, tell};
use crate::geometry::Feet;
use crate::ids::CharacterId;
use crate::log::Wording;
use crate::state::{Character, Colour, Light, Senses, Token};

pub const ASLEEP: &str = "asleep";
pub const AFRAID: &str = "afraid";
pub const BLEEDING: &str = "bleeding";
pub const GRAPPLED: &str = "grappled";
pub const HIDING: &str = "hiding";
pub const HUNKERED: &str = "hunkered";
pub const INVISIBLE: &str = "invisible";
pub const PRONE: &str = "prone";
pub const SLOWED: &str = "slowed";
pub const STUNNED: &str = "stunned";
pub const TAUNTED: &str = "taunted";
pub const WITHDRAWN: &str = "withdrawn";
const MOST_STACKS: i32 = 99;

pub fn label(catalogue: &Catalogue, effect: &Effect) -> String {
    let stacks = catalogue.get::<Trait>(&effect.entry).is_some_and(|found| found.stacks) && effect.amount > 1;
    let name = catalogue.name(&effect.entry);
    if stacks { format!("{name} {}", effect.amount) } else { name.into() }
}

/// Starts a condition, unless they are immune to it.
pub fn inflict(cx: &mut Resolution, id: CharacterId, effect: Effect) {
    let victim = cx.character(id);
    let is_brave = effect.entry == AFRAID && roll::has_aura(cx, &victim, Knack::AuraOfCourage);
    if is_brave || Traits::of(cx.catalogue, &victim).is_immune(&effect.entry) {
        return tell::note(
            cx,
            &[id],
            format!("{} can't be {}", victim.name(), cx.catalogue.name(&effect.entry).to_lowercase()),
        );
    }
    let is_news =
        !victim.has(&effect.entry) || cx.catalogue.get::<Trait>(&effect.entry).is_some_and(|found| found.is_wound);
    let entry = effect.entry.clone();
    afflict(cx, id, effect);
    if let Some(effect) = cx.character(id).effect(&entry).filter(|effect| is_news && !is_secret(cx.catalogue, effect)) {
        cx.about(&[id]);
        cx.tell(Wording { tags: vec![label(cx.catalogue, effect)], ..Wording::note(victim.name()) });
    }
}

/// As the GM does, with no word and no immunity.
pub fn afflict(cx: &mut Resolution, id: CharacterId, mut effect: Effect) {
    let victim = cx.character(id);
    if effect.entry == DEAD {
        shape::revert(cx, id);
        victim.effects.iter().for_each(|effect| cx.remove_effect(id, effect));
        cx.set_pool(id, HEALTH, 0);
    } else if victim.has(DEAD) {
        return;
    }
    if cx.catalogue.get::<Trait>(&effect.entry).is_some_and(|found| found.is_wound) {
        effect.amount =
            (effect.amount.max(1) + victim.effect(&effect.entry).map_or(0, |old| old.amount)).min(MOST_STACKS);
    }
    cx.begin_effect(id, effect);
}

pub fn is_secret(catalogue: &Catalogue, effect: &Effect) -> bool {
    let is_hidden_spell = effect.entry == CASTING && effect.harm > 0;
    is_hidden_spell || catalogue.get::<Trait>(&effect.entry).is_some_and(|found| found.is_secret)
}

pub fn end_where(cx: &mut Resolution, id: CharacterId, ends: impl Fn(&Trait) -> bool) {
    for effect in &cx.character(id).effects {
        if cx.catalogue.get::<Trait>(&effect.entry).is_some_and(|found| ends(found.rules)) {
            expire(cx, id, effect);
        }
    }
}

/// Ends an effect, with what its ending brings.
pub fn expire(cx: &mut Resolution, id: CharacterId, effect: &Effect) {
    cx.remove_effect(id, effect);
    ended(cx, id, &effect.entry);
}

pub fn ended(cx: &mut Resolution, id: CharacterId, entry: &str) {
    match entry {
        RAGING => {
            cx.drain(id, HEALTH, (cx.character(id).pool(HEALTH) - 1).clamp(0, 2));
            if cx.character(id).encounter.is_some() {
                inflict(cx, id, Effect::new("fatigued"));
            }
        }
        TIED => drop(scores::restore(cx, id, MANA, TIE_COST - 1)),
        DYING_HARD => health::follow_pool(cx, id),
        SHAPED => shape::revert(cx, id),
        _ => {}
    }
}

/// Attacking or casting gives away someone who hides or is invisible.
pub fn unveil(cx: &mut Resolution, id: CharacterId) {
    [HIDING, INVISIBLE].into_iter().for_each(|veil| cx.end_effect(id, veil));
    cx.settle();
}

pub fn settle(cx: &mut Resolution, id: CharacterId) {
    let character = cx.character(id);
    let depends = |other: &Character| other.id == id || other.effects.iter().any(|effect| effect.source == Some(id));
    let present = cx.state().tokens_on(character.scene).iter().map(|token| cx.character(token.id));
    for other in present.filter(|other| depends(other)).collect::<Vec<_>>() {
        loosen(cx, &other);
    }
    feat::dispel_darkness(cx, &cx.character(id));
    let character = cx.character(id);
    if character.deleted {
        return;
    }
    let traits = Traits::of(cx.catalogue, &character);
    for Pool { id: pool, left, max, .. } in scores::pools(&traits, &character) {
        cx.set_pool(id, &pool, left.min(max.max(0)));
    }
    let squares = |feet: i32| cx.grid(&character).squares(Feet(feet));
    let most = |number: fn(&Grants) -> i32| traits.grants().map(number).max().unwrap_or(0);
    let glow = squares(
        gear::equipped(cx.catalogue, &character)
            .map(|(gear, _)| gear.light)
            .fold(most(|grants| grants.light), i32::max),
    );
    let senses = Senses {
        dark_sight: squares(most(|grants| grants.dark_sight)) as f32,
        sees_invisible: if traits.forbids(Forbid::Seeing) { 0.0 } else { squares(most(|grants| grants.senses)) as f32 },
        invisible: traits.has(Knack::Unseen),
        light: (glow > 0.0).then_some(Light { bright: glow, dim: glow * 2.0, colour: Colour(0xffc37a) }),
        ..Senses::default()
    };
    cx.set_senses(&character, senses);
}

/// Ends what they, or its source, can no longer keep up.
fn loosen(cx: &mut Resolution, character: &Character) {
    for effect in &character.effects {
        let source = effect.source.map(|id| cx.character(id));
        let is_let_go = |holder: &Character| {
            let is_touching = cx
                .token(holder)
                .and_then(|one| Ok(cx.state().are_touching(&one, &cx.token(character)?)))
                .unwrap_or(false);
            health::is_down(holder) || !is_touching
        };
        let is_kept = |caster: &Character| {
            !caster.deleted
                && [CONCENTRATING, TIED]
                    .iter()
                    .any(|hold| caster.effect(hold).is_some_and(|hold| hold.cause == effect.cause))
        };
        let ends = match &*effect.entry {
            GRAPPLED => source.is_some_and(|holder| is_let_go(&holder)),
            CASTING | CONCENTRATING | RAGING | SHAPED | HIDING | HUNKERED | WITHDRAWN => health::is_down(character),
            _ => effect.kept.is_some() && source.is_some_and(|caster| !is_kept(&caster)),
        };
        if ends {
            expire(cx, character.id, effect);
        }
    }
    let character = cx.character(character.id);
    if let Some(hold) = character.effect(CONCENTRATING).or(character.effect(TIED)) {
        let upholds = |token: &Token| {
            cx.character(token.id).effects.iter().any(|effect| {
                effect.kept.is_some() && effect.source == Some(character.id) && effect.cause == hold.cause
            })
        };
        if !cx.state().tokens_on(character.scene).iter().any(upholds) {
            expire(cx, character.id, hold);
        }
    }
}
