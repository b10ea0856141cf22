//! Traits and vulnerabilities. Peoples, expressions and body plans are entries of the same shape.

use schemars::JsonSchema;
use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use serde::Deserialize;

use super::body::{Location, SIZE};
use super::called;
use super::grants::Grants;
use super::magic::spell::Spell;
use super::mount::BEAST;
use super::outcome::{self, Cause, Outcome};
use super::skill::{Attribute, Basis};
use crate::catalogue::{Automation, Catalogue, Entry, Found, Rules, Template};
use crate::encounter::{Named, Resolution, Step};
use crate::ids::Key;
use crate::log::Wording;
use crate::refusal::{Refusal, within};
use crate::state::{Character, Feature};
use crate::text::{counted, titled};

pub const GIGANTISM: &str = "gigantism";
pub const NATIVE_TONGUE: &str = "native-tongue";
/// The amount of a vulnerability that was taken for its attribute points, not its BDP.
pub const FOR_ATTRIBUTES: i32 = 2;

#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Trait {
    /// In BDP: the first time, each time again, for one spell in place of a realm, for each of its amount, or by amount.
    cost: i32,
    pub cost_again: Option<i32>,
    cost_for_a_spell: Option<i32>,
    cost_each: i32,
    costs: Vec<i32>,
    /// A vulnerability's attribute points, and its BDP.
    pub reward: Option<[i32; 2]>,
    pub amount: Option<Bounds>,
    pub choose: Option<Chosen>,

    /// Levels of skills, or other traits.
    pub needs: BTreeMap<Key, i32>,
    /// The attribute that must be at least its amount.
    pub amount_needs: Option<Key>,
    pub excludes: Vec<Key>,
    pub approval: bool,
    pub withheld: bool,

    pub grants: Grants,
    /// The measure of the body that its amount is.
    pub sets: Option<Key>,
    pub opens_magic: bool,
    pub raises_cap: bool,
    pub caps_attribute: Option<i32>,
    pub caps_languages: Option<i32>,
    pub lacks_limb: bool,
    /// The most Size of the beast that comes with it.
    pub companion: Option<i32>,
    /// It works only while they carry this.
    pub item: Option<Key>,
    /// What happens when the GM says that it comes into play.
    pub trigger: Vec<Outcome>,
    /// Each time that its trigger is resisted, the next is 1 harder.
    pub mounts: bool,
    /// A people's usual traits.
    pub typical: Vec<Key>,
    ruled: Option<String>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Bounds {
    pub label: String,
    pub min: i32,
    pub max: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Chosen {
    Realm,
    SpellOrRealm,
    SkillOrSpell,
    Speciality,
    Language,
    Attribute,
    Limb,
    Location,
    Sting,
    Beast,
}

impl Rules for Trait {
    fn automation(&self) -> Automation {
        let shapes_the_sheet = self.sets.is_some() || self.choose.is_some() || self.caps_languages.is_some();
        Automation::of(shapes_the_sheet || self.grants != Grants::default())
    }

    fn facts(&self) -> String {
        match (self.reward, self.cost_each, &self.costs[..]) {
            (Some([0, points]), ..) => format!("Gives {points} BDP"),
            (Some([attributes, points]), ..) => {
                format!("Gives {points} BDP or {}", counted(attributes, "attribute point"))
            }
            (_, 1.., _) => format!("{} BDP each", self.cost_each),
            (.., [least, .., most]) => format!("{least} or {most} BDP"),
            _ if self.cost > 0 => format!("{} BDP", self.cost),
            _ => String::new(),
        }
    }

    fn ruled(&self) -> Option<String> {
        self.ruled.clone()
    }
}

impl Trait {
    pub fn cost(&self, catalogue: &Catalogue, feature: &Feature, is_first: bool) -> i32 {
        let is_a_spell = feature.choice.as_ref().is_some_and(|choice| catalogue.get::<Spell>(choice).is_some());
        let by_amount = self.amount.as_ref().and_then(|bounds| self.costs.get((feature.amount - bounds.min) as usize));
        let fixed = self.cost_for_a_spell.filter(|_| is_a_spell).or(self.cost_again.filter(|_| !is_first));
        fixed.or(by_amount.copied()).unwrap_or(self.cost) + self.cost_each * feature.amount
    }

    pub fn amounts(&self) -> RangeInclusive<i32> {
        match (&self.amount, self.reward) {
            (Some(bounds), _) => bounds.min..=bounds.max,
            (None, Some([attributes, _])) if attributes > 0 => 1..=FOR_ATTRIBUTES,
            _ => 1..=1,
        }
    }

    pub fn choices(&self, catalogue: &Catalogue) -> Vec<Named> {
        let entries = |wanted: &dyn Fn(&Entry) -> bool| {
            catalogue.entries().filter(|entry| wanted(entry)).map(|entry| Named::new(&entry.id, &entry.name)).collect()
        };
        let words = |keys: &[&str]| keys.iter().map(|key| Named::new(key, titled(key))).collect();
        let is_special = |entry: &Entry| Basis::of(catalogue, &entry.id).is_some_and(|basis| entry.id != basis.general);
        let is_companion = |beast: Found<Template>| {
            beast.numbers.contains_key(BEAST) && beast.numbers.get(SIZE) <= self.companion.as_ref()
        };
        match self.choose {
            None => Vec::new(),
            Some(Chosen::Realm) => entries(&|entry| entry.kind == "realm"),
            Some(Chosen::SpellOrRealm) => entries(&|entry| entry.kind == "realm" || entry.kind == "spell"),
            Some(Chosen::SkillOrSpell) => entries(&is_special),
            Some(Chosen::Speciality) => entries(&|entry| entry.kind == "weapon" || is_special(entry)),
            Some(Chosen::Language) => entries(&|entry| is_language(&entry.id)),
            Some(Chosen::Beast) => entries(&|entry| catalogue.get(&entry.id).is_some_and(is_companion)),
            Some(Chosen::Sting) => entries(&|entry| {
                ["fangs", "claws", "tail"].iter().any(|part| entry.id.ends_with(part)) && entry.kind == "weapon"
            }),
            Some(Chosen::Attribute) => words(&Attribute::ALL.map(Attribute::key)),
            Some(Chosen::Limb) => words(&Location::LIMBS.map(Location::key)),
            Some(Chosen::Location) => words(&Location::ALL.map(Location::key)),
        }
    }
}

pub fn is_language(id: &str) -> bool {
    id.starts_with("language-") || id == "sign-language"
}

pub fn of<'a, 'b>(
    catalogue: &'a Catalogue,
    character: &'b Character,
) -> impl Iterator<Item = (Found<'a, Trait>, &'b Feature)> {
    character.features.iter().filter_map(|feature| Some((catalogue.get(&feature.entry)?, feature)))
}

/// Whether a trait of this sort was taken for this choice.
pub fn chose(catalogue: &Catalogue, character: &Character, choice: &str, sort: impl Fn(&Trait) -> bool) -> bool {
    let taken = character.features.iter().filter(|feature| feature.choice.as_deref() == Some(choice));
    taken.filter_map(|feature| catalogue.get::<Trait>(&feature.entry)).any(|found| sort(&found))
}

/// Refuses what isn't a trait at all, or doesn't have its shape.
pub fn check(catalogue: &Catalogue, feature: &Feature) -> Result<(), Refusal> {
    let found = catalogue.get::<Trait>(&feature.entry).ok_or(Refusal::NotFound("trait"))?;
    let (name, choices) = (&found.entry.name, found.choices(catalogue));
    within(&format!("The amount of {name}"), feature.amount, found.amounts())?;
    match &feature.choice {
        None if choices.is_empty() => Ok(()),
        Some(choice) if choices.iter().any(|known| known.id == *choice) => Ok(()),
        None => Err(Refusal::Invalid(format!("{name} needs a `choice`, such as {}.", choices[0].id))),
        Some(choice) => Err(Refusal::Invalid(format!("{name} can't be taken for “{choice}”."))),
    }
}

/// The GM brings someone face to face with their phobia, vice or possessor.
pub fn trigger(cx: &mut Resolution, one: &Character) -> Step<()> {
    for (found, _) in of(cx.catalogue, one).filter(|(found, _)| !found.trigger.is_empty()) {
        cx.open_card(
            &[one.id],
            Wording::title(one, format!("{} is put to the test", one.name())).with_detail(&found.entry.name),
        )?;
        match &found.rules.trigger[..] {
            [Outcome::Resist { skill, difficulty, failed }] if found.mounts => {
                let (pool, resisted) = ("temptations", one.pool("temptations"));
                let holds = called::resist(cx, one.id, skill, difficulty + resisted, "to stay in control")?;
                cx.set_pool(one.id, pool, if holds { resisted + 1 } else { 0 });
                outcome::befall(cx, &Cause::default(), &[one.id], if holds { &[] } else { failed })?;
            }
            outcomes => outcome::befall(cx, &Cause::default(), &[one.id], outcomes)?,
        }
    }
    Ok(())
}
