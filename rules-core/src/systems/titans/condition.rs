//! Conditions, and how they begin and end. Weather, and states such as flying, are entries of the same shape.

use schemars::JsonSchema;
use serde::Deserialize;

use super::actions::{self, ACTIONS, WAITING};
use super::body::Location;
use super::grants::{self, Grants, Quirk};
use super::harm::{self, TRAUMA};
use super::magic::keep::CONTINUING;
use super::manage::{self, Ordeal};
use super::outcome::{self, Cause, Outcome};
use super::time::span::{ROUND, Span};
use super::time::weather::Sky;
use super::vehicle::HITCHED;
use super::{called, gear, swim};
use crate::catalogue::{Automation, Catalogue, Found, Rules};
use crate::effects::Effect;
use crate::encounter::{Amount, ConditionShape, Resolution, Step};
use crate::ids::{CharacterId, Key};
use crate::log::Wording;
use crate::state::{Character, Token};
use crate::text::titled;

pub const ASLEEP: &str = "asleep";
pub const BLEEDING: &str = "bleeding";
pub const DEAD: &str = "dead";
pub const GRAPPLED: &str = "grappled";
pub const INCAPACITATED: &str = "incapacitated";
pub const KNOCKED_DOWN: &str = "knocked-down";
pub const ON_FIRE: &str = "on-fire";
pub const STUNNED: &str = "stunned";
pub const SUFFOCATING: &str = "suffocating";
pub const UNCONSCIOUS: &str = "unconscious";
/// The minutes that a corpse has aged.
pub const DEAD_FOR: &str = "dead-for";

#[derive(Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Condition {
    pub amount: Option<Measure>,
    /// Its amount is the rounds that it lasts.
    pub counts_down: bool,
    pub nature: Nature,
    /// Those immune to this take no harm from it.
    pub element: Option<Key>,
    pub grants: Grants,
    pub limb: Option<Limb>,
    pub onset: Onset,
    pub ordeal: Option<Ordeal>,
    pub lasts: Option<Span>,
    pub ends_with_encounter: bool,
    /// It takes someone out of the fight.
    pub down: bool,
    /// Its source plays them.
    pub puppet: bool,
    pub sky: Option<Sky>,
    pub ruled: Option<String>,
}

#[derive(Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Measure {
    label: String,
    pub default: i32,
}

/// Which cures reach it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Nature {
    #[default]
    Physical,
    Mental,
    /// It ends only with what causes it.
    Other,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Limb {
    Broken,
    Lost,
}

/// What happens on being exposed to it.
#[derive(Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Onset {
    /// A roll against its amount that keeps it off.
    skill: Option<Key>,
    costs: Option<Toll>,
    brings: Option<Key>,
    does: Vec<Outcome>,
}

/// Which of an effect's numbers is the Trauma that it costs.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Toll {
    Amount,
    Harm,
}

impl Rules for Condition {
    fn automation(&self) -> Automation {
        Automation::of(*self != Self::default())
    }

    fn ruled(&self) -> Option<String> {
        self.ruled.clone()
    }
}

impl Limb {
    pub fn word(self) -> &'static str {
        ["broken", "lost"][self as usize]
    }
}

impl Toll {
    pub fn of(self, effect: &Effect) -> i32 {
        (if self == Self::Amount { effect.amount } else { effect.harm }).max(1)
    }
}

pub fn on<'a, 'b>(
    catalogue: &'a Catalogue,
    character: &'b Character,
) -> impl Iterator<Item = (Found<'a, Condition>, &'b Effect)> {
    character.effects.iter().filter_map(|effect| Some((catalogue.get(&effect.entry)?, effect)))
}

pub fn shape(condition: Found<Condition>) -> ConditionShape {
    ConditionShape {
        entry: condition.entry.id.clone(),
        amount: condition.amount.as_ref().map(|measure| Amount::new(&titled(&measure.label), 1..=99, measure.default)),
        parts: condition.limb.iter().flat_map(|_| Location::LIMBS).map(|limb| limb.key().into()).collect(),
    }
}

pub fn label(catalogue: &Catalogue, effect: &Effect) -> String {
    let (name, condition) = (catalogue.name(&effect.entry), catalogue.get::<Condition>(&effect.entry));
    let is_counted = condition.is_none_or(|condition| condition.amount.is_some() && !condition.down);
    match (condition.and_then(|condition| condition.limb), effect.part.as_ref()) {
        (Some(limb), Some(part)) => format!("{} {}", titled(part), limb.word()),
        (None, Some(part)) => format!("{name} {}", catalogue.name(part)),
        _ if is_counted && effect.amount > 1 => format!("{name} {}", effect.amount),
        _ => name.into(),
    }
}

/// A condition at its usual strength.
pub fn usual(catalogue: &Catalogue, id: &str) -> Effect {
    let amount = catalogue.get::<Condition>(id).and_then(|condition| Some(condition.amount.as_ref()?.default));
    Effect::new(id).with_amount(amount.unwrap_or(0))
}

/// Exposes someone to a condition: any roll to keep it off, then the condition, then what it costs at once.
pub fn contract(cx: &mut Resolution, id: CharacterId, effect: Effect) -> Step<()> {
    let victim = cx.character(id);
    let Some(condition) = cx.catalogue.get::<Condition>(&effect.entry).filter(|_| !victim.has(DEAD)) else {
        return Ok(());
    };
    let (name, onset) = (&condition.entry.name, &condition.rules.onset);
    let breathes = effect.entry == SUFFOCATING
        && grants::has(cx.catalogue, &victim, Quirk::BreathesWater)
        && swim::is_in_water(cx, &victim);
    if breathes || grants::is_immune(cx.catalogue, &victim, &effect.entry) {
        cx.tell(Wording::outcome(format!("{} is proof against it: {name}", victim.name())));
        return Ok(());
    }
    if victim.has(&effect.entry) && condition.limb.is_none() {
        afflict(cx, id, effect);
        return Ok(());
    }
    if let Some(skill) = &onset.skill
        && called::resist(cx, id, skill, effect.amount, &format!("against {}", name.to_lowercase()))?
    {
        cx.tell(Wording::outcome(format!("{} throws it off", victim.name())));
        return Ok(());
    }
    let effects = [effect.clone()].into_iter().chain(onset.brings.iter().map(|more| Effect::new(more).with_amount(1)));
    let effects: Vec<_> = effects.collect();
    let tags = effects.iter().map(|effect| label(cx.catalogue, effect)).collect();
    effects.into_iter().for_each(|effect| afflict(cx, id, effect));
    cx.tell(Wording { tags, ..Wording::outcome(victim.name()) });
    if let Some(toll) = onset.costs {
        harm::hurt(cx, id, toll.of(&effect), "", condition.element.as_deref())?;
    }
    outcome::befall(cx, &Cause::default(), &[id], &onset.does)
}

/// Begins a condition, with all that follows from it. Of two of a kind, the larger count stands, and one that lasts
/// for good is not cut short.
pub fn afflict(cx: &mut Resolution, id: CharacterId, mut effect: Effect) {
    let victim = cx.character(id);
    let Some(condition) = cx.catalogue.get::<Condition>(&effect.entry) else { return };
    let old = victim.effects.iter().find(|old| old.entry == effect.entry && old.part == effect.part);
    let amount = old.map_or(effect.amount, |old| old.amount.max(effect.amount));
    if let Some(old) = old.filter(|old| old.kept.is_none() && old.left.is_none() && effect.cause.is_some()) {
        effect = old.clone();
    }
    let usual_length = condition.lasts.map(|lasts| lasts.0).or(condition.counts_down.then_some(amount * ROUND));
    let left = effect.left.or(usual_length.filter(|_| effect.kept.is_none()));
    let limb = Location::LIMBS.into_iter().find(|limb| effect.part.as_deref() == Some(limb.key()));
    cx.begin_effect(id, Effect { amount, left, ..effect });

    match &*condition.entry.id {
        STUNNED => {
            cx.set_pool(id, WAITING, 0);
            if cx.state().has_turn(&victim) && amount < victim.pool(ACTIONS) {
                manage::serve_stun(cx, id);
            }
        }
        UNCONSCIOUS | INCAPACITATED | ASLEEP => cx.begin_effect(id, Effect::new(KNOCKED_DOWN)),
        DEAD => {
            end_where(cx, id, |found| ![DEAD, CONTINUING, HITCHED].contains(&&*found.entry.id) && found.limb.is_none());
            cx.set_pool(id, DEAD_FOR, 0);
        }
        _ => {}
    }
    if [INCAPACITATED, DEAD].contains(&&*condition.entry.id) {
        cx.set_pool(id, TRAUMA, 0);
    }
    if condition.down {
        actions::clear(cx, id);
        loosen_grapples(cx, id);
    }
    if let Some(limb) = limb {
        gear::drop_from(cx, id, limb);
    }
}

pub fn end_where(cx: &mut Resolution, id: CharacterId, ends: impl Fn(&Found<Condition>) -> bool) {
    for (_, effect) in on(cx.catalogue, &cx.character(id)).filter(|(condition, _)| ends(condition)) {
        cx.remove_effect(id, effect);
    }
}

/// Ends each grapple on a character's scene whose holder is down, gone, or no longer beside the one held.
pub fn loosen_grapples(cx: &mut Resolution, near: CharacterId) {
    let state = cx.state();
    let tokens = state.tokens_on(state.characters[&near].scene);
    let is_loose = |held: &&Token| {
        state.characters[&held.id].effect(GRAPPLED).and_then(|grapple| grapple.source).is_some_and(|holder| {
            let holder = &state.characters[&holder];
            cx.table().is_down(holder) || !state.token_of(holder).is_some_and(|token| state.are_touching(token, held))
        })
    };
    for freed in tokens.iter().filter(is_loose).map(|held| held.id).collect::<Vec<_>>() {
        cx.end_effect(freed, GRAPPLED);
    }
}
