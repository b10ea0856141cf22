//! The odd ones: cards, spells and racial abilities that share their workings with no other.

use std::sync::Arc;

use super::condition::Lasts;
use super::cost::SINCE_REST;
use super::damage::{Harm, Kind, Part};
use super::deed::Taken;
use super::grants::Quirk;
use super::health::DEAD;
use super::kit::{EMULATED, Kit};
use super::usage::Power;
use super::{damage, health};
use crate::effects::Effect;
use crate::encounter::{Choice, Field, Question, Resolution, Step, Values, tell};
use crate::geometry::Feet;
use crate::ids::{CharacterId, icon};
use crate::state::{Character, CharacterChange, Profile};
use crate::text;

pub const SUBJECT: &str = "subject";
/// Its part is a card that they have seen used.
pub const WITNESSED: &str = "witnessed";
const OBSERVE: &str = "observe";
const SIGHT: Feet = Feet(120);

pub fn note(cx: &mut Resolution, user: CharacterId, state: &str, other: CharacterId) {
    let effect =
        Effect { source: Some(user), target: Some(other), until: Lasts::ToTurn.until(cx, user), ..Effect::new(state) };
    cx.begin_effect(user, effect.on(&other.0.to_string()));
}

pub fn chain<'a>(cx: &mut Resolution<'a>, taken: &Taken<'a>, first: CharacterId, within: Feet) -> Step<()> {
    let user = cx.character(taken.user);
    let Ok(token) = cx.token(&cx.character(first)) else { return Ok(()) };
    let mut near = cx.near(&user, token.footprint(), within, false);
    near.retain(|other| ![user.id, first].contains(&other.id) && !other.has(DEAD) && cx.perceives(&user, other));
    let names = near.iter().map(|other| other.name().to_owned()).chain(["No one".into()]).collect();
    let Some(second) = cx.pick(user.id, "To whom does it leap?", names)?.and_then(|index| near.get(index)) else {
        return Ok(());
    };
    let parts = vec![Part::new(Kind::Chaotic, taken.points, taken.power.name())];
    damage::hurt(cx, second.id, Harm { source: Some(user.id), ..Harm::new(parts) })
}

/// Those who can copy a card remember having seen this one.
pub fn witness(cx: &mut Resolution, id: CharacterId, power: Power) {
    let (user, card) = (cx.character(id), power.held.entry);
    let Some(token) = cx.token(&user).ok().filter(|_| card.kind == "card") else { return };
    let variant = user.feature(&card.id).and_then(|feature| feature.choice.clone());
    let is_watching = |other: &Arc<Character>| {
        other.id != id
            && !health::is_down(other)
            && Kit::of(cx.catalogue, other).has(Quirk::Emulates)
            && cx.perceives(other, &user)
    };
    let mimics: Vec<_> =
        cx.stage(&user).tokens.iter().map(|token| cx.character(token.id)).filter(is_watching).collect();
    for mimic in mimics
        .iter()
        .filter(|mimic| cx.token(mimic).is_ok_and(|eye| cx.cover(eye.at, &user, token.footprint()) < 100))
        .cloned()
        .collect::<Vec<_>>()
    {
        let until = Lasts::NextRound.until(cx, mimic.id);
        cx.begin_effect(
            mimic.id,
            Effect { source: Some(mimic.id), cause: variant.clone(), until, ..Effect::new(WITNESSED).on(&card.id) },
        );
    }
}

pub fn emulate(cx: &mut Resolution, id: CharacterId) -> Step<()> {
    let mimic = cx.character(id);
    let seen: Vec<_> = mimic.effects.iter().filter(|effect| effect.entry == WITNESSED).collect();
    let name = |effect: &&Effect| cx.catalogue.name(effect.part.as_deref().unwrap_or_default()).to_owned();
    let names: Vec<_> = seen.iter().map(name).collect();
    if let Some(index) = cx.pick(id, "Which card?", names.clone())? {
        cx.end_effect(id, EMULATED);
        cx.begin_effect(id, Effect { entry: EMULATED.into(), until: None, ..seen[index].clone() });
        tell::outcome(cx, &[id], format!("{} now has {}", mimic.name(), names[index]));
    }
    Ok(())
}

/// They take the name and picture of their target, or of a thing.
pub fn shift(cx: &mut Resolution, taken: &Taken) {
    let own = cx.character(taken.user).profile.clone();
    let name = text::name("", taken.values.word(SUBJECT)).unwrap_or("Barrel".into());
    let thing = Profile { icon: icon("barrel"), colour: "#9aa5b0".into(), ..Profile::hero(&name) };
    let looks = taken.other.map_or(thing, |other| cx.character(other).profile.clone());
    cx.change(taken.user, CharacterChange::Described(own.looking_like(Some(&looks))));
}

fn observed_pool(name: &str) -> String {
    format!("{SINCE_REST}observed:{}", name.to_lowercase())
}

pub fn check_unobserved(cx: &mut Resolution, caster: &Character, values: &Values) {
    let name = values.word(SUBJECT);
    cx.require(caster.pool(&observed_pool(name)) == 0, || {
        format!("{} needs a long rest before observing {name} again.", caster.name())
    });
}

/// If the name is a character's, the GM is told where they are and whom they see. What the caster sees is the GM's to say.
pub fn observe(cx: &mut Resolution, taken: &Taken) -> Step<()> {
    let (caster, name) = (cx.character(taken.user), taken.values.word(SUBJECT));
    let is_named = |one: &&Arc<Character>| {
        !one.deleted
            && [Some(&one.profile.name), one.profile.true_name.as_ref()]
                .into_iter()
                .flatten()
                .any(|known| known.eq_ignore_ascii_case(name))
    };
    let subject = cx.state().characters.values().find(is_named).cloned();
    let sight = match subject.as_ref().and_then(|subject| Some((subject, cx.token(subject).ok()?))) {
        Some((subject, _)) if Kit::of(cx.catalogue, subject).lists(|grants| &grants.immune, OBSERVE) => {
            "Something blocks the sight.".into()
        }
        Some((subject, token)) => {
            let seen = cx.near(subject, token.footprint(), SIGHT, false);
            let names: Vec<_> = seen.iter().filter(|other| other.id != subject.id).map(|other| other.name()).collect();
            format!(
                "{}, with {} in sight.",
                cx.stage(subject).scene.name,
                if names.is_empty() { "no one".into() } else { names.join(", ") }
            )
        }
        None => String::new(),
    };
    if !name.is_empty() {
        cx.set_pool(caster.id, &observed_pool(name), 1);
    }
    let question = Question::to_gm(
        format!("What does {} see through the eyes of {name}?", caster.name()),
        vec![Choice::new("tell", "Tell them", icon("all-seeing-eye"))],
    );
    let answer = cx.ask(question.asking(Field::text("sight", "For one second", sight)))?;
    tell::aside(cx, caster.id, format!("Through other eyes: {}", answer.values.word("sight")));
    Ok(())
}
