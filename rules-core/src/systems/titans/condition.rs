//! Conditions: what they forbid, and how they begin and end.

use serde::Deserialize;

use super::body::Location;
use super::{actions, gear, harm, manage};
use crate::catalogue::{Automation, Catalogue, Found, Rules};
use crate::effects::Effect;
use crate::encounter::{Amount, ConditionShape, Resolution};
use crate::ids::{CharacterId, Key};
use crate::state::{Character, CharacterChange};
use crate::text::titled;

pub const BLEEDING: &str = "bleeding";
pub const DEAD: &str = "dead";
pub const GRAPPLED: &str = "grappled";
pub const INCAPACITATED: &str = "incapacitated";
pub const KNOCKED_DOWN: &str = "knocked-down";
pub const STUNNED: &str = "stunned";
pub const UNCONSCIOUS: &str = "unconscious";

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Condition {
    pub amount: Option<Measure>,
    pub forbids: Vec<Forbids>,
    pub disadvantage: Option<Disadvantage>,
    pub half_speed: bool,
    pub limb: Option<Limb>,
    pub each_turn: Option<EachTurn>,
    pub ends_with_encounter: bool,
    /// It takes someone out of the fight.
    pub down: bool,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Measure {
    label: String,
    default: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Forbids {
    Actions,
    AllButStanding,
    Defence,
    PaidDefence,
    Rolls,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Disadvantage {
    amount: i32,
    /// General skills.
    skills: Vec<Key>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Limb {
    Broken,
    Lost,
}

/// What a condition does in the Manage Conditions phase, in the order that it is done.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum EachTurn {
    CountDown,
    Bleed,
    ShakeOffStun,
    BreakGrapple,
}

impl Rules for Condition {
    fn automation(&self) -> Automation {
        Automation::Full
    }
}

impl Limb {
    pub fn word(self) -> &'static str {
        ["broken", "lost"][self as usize]
    }
}

pub fn on<'a, 'b>(
    catalogue: &'a Catalogue,
    character: &'b Character,
) -> impl Iterator<Item = (Found<'a, Condition>, &'b Effect)> {
    character.effects.iter().filter_map(|effect| Some((catalogue.get(&effect.entry)?, effect)))
}

/// The gravest condition that forbids this, in words: "knocked down".
pub fn forbidding(catalogue: &Catalogue, character: &Character, what: Forbids) -> Option<String> {
    let all =
        on(catalogue, character).map(|(condition, _)| condition).filter(|condition| condition.forbids.contains(&what));
    all.max_by_key(|condition| condition.down).map(|condition| condition.entry.name.to_lowercase())
}

/// Id, name and amount of each disadvantage to a general skill.
pub fn disadvantages<'a>(
    catalogue: &'a Catalogue,
    character: &Character,
    skill: &str,
) -> impl Iterator<Item = (&'a str, &'a str, i32)> {
    on(catalogue, character).filter_map(move |(condition, _)| {
        let disadvantage =
            condition.disadvantage.as_ref().filter(|found| found.skills.iter().any(|hampered| hampered == skill))?;
        Some((&*condition.entry.id, &*condition.entry.name, disadvantage.amount))
    })
}

pub fn shape(condition: Found<Condition>) -> ConditionShape {
    ConditionShape {
        entry: condition.entry.id.clone(),
        amount: condition.amount.as_ref().map(|measure| Amount::new(&titled(&measure.label), 1..=99, measure.default)),
        parts: condition.limb.iter().flat_map(|_| Location::LIMBS).map(|limb| limb.key().into()).collect(),
    }
}

pub fn label(catalogue: &Catalogue, effect: &Effect) -> String {
    let name = catalogue.name(&effect.entry);
    match (catalogue.get::<Condition>(&effect.entry).map(|condition| (condition.limb, condition.down)), &effect.part) {
        (Some((Some(limb), _)), Some(part)) => format!("{} {}", titled(part), limb.word()),
        (Some((_, false)), _) if effect.amount > 1 => format!("{name} {}", effect.amount),
        _ => name.into(),
    }
}

/// Begins a condition, with all that follows from it. Of two of a kind, the larger count stands.
pub fn afflict(cx: &mut Resolution, id: CharacterId, effect: Effect) {
    let victim = cx.character(id);
    let Some(condition) = cx.catalogue.get::<Condition>(&effect.entry) else { return };
    let amount = victim.effect(&effect.entry).map_or(effect.amount, |old| old.amount.max(effect.amount));
    let limb = Location::LIMBS.into_iter().find(|limb| effect.part.as_deref() == Some(limb.key()));
    cx.begin_effect(id, effect.with_amount(amount));

    match &*condition.entry.id {
        STUNNED => {
            cx.set_pool(id, actions::WAITING, 0);
            if cx.state().has_turn(&victim) && amount < victim.pool(actions::ACTIONS) {
                manage::serve_stun(cx, id);
            }
        }
        UNCONSCIOUS | INCAPACITATED => cx.begin_effect(id, Effect::new(KNOCKED_DOWN)),
        DEAD => end_where(cx, id, |found| found.entry.id != DEAD && found.limb.is_none()),
        _ => {}
    }
    if [INCAPACITATED, DEAD].contains(&&*condition.entry.id) {
        cx.set_pool(id, harm::TRAUMA, 0);
    }
    if condition.down {
        actions::clear(cx, id);
        loosen_grapples(cx, id);
    }
    if let Some(limb) = limb {
        gear::drop_from(cx, id, limb);
    }
}

pub fn end_with_encounter(cx: &mut Resolution, id: CharacterId) {
    end_where(cx, id, |condition| condition.ends_with_encounter);
}

fn end_where(cx: &mut Resolution, id: CharacterId, ends: impl Fn(&Found<Condition>) -> bool) {
    for (_, effect) in on(cx.catalogue, &cx.character(id)).filter(|(condition, _)| ends(condition)) {
        cx.change(id, CharacterChange::EffectEnded(effect.entry.clone(), effect.part.clone()));
    }
}

/// Ends each grapple on a character's scene whose holder is down, gone, or no longer beside the one held.
pub fn loosen_grapples(cx: &mut Resolution, near: CharacterId) {
    let state = cx.state();
    let tokens = state.tokens_on(state.characters[&near].scene);
    let is_loose = |held: &&crate::state::Token| {
        state.characters[&held.id].effect(GRAPPLED).and_then(|grapple| grapple.source).is_some_and(|holder| {
            let holder = &state.characters[&holder];
            cx.table().is_down(holder) || !state.token_of(holder).is_some_and(|token| state.are_touching(token, held))
        })
    };
    for freed in tokens.iter().filter(is_loose).map(|held| held.id).collect::<Vec<_>>() {
        cx.end_effect(freed, GRAPPLED);
    }
}
