//! A campaign's entries: weapons, armour, skills, conditions and ready-made characters.

mod kind;
mod template;

use schemars::JsonSchema;
use std::any::Any;
use std::collections::BTreeMap;
use std::fmt::Debug;
use std::ops::Deref;
use std::sync::Arc;

pub use kind::{Kind, Usage, each_value};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
pub use template::Template;
use utoipa::ToSchema;

use crate::ids::{Key, Named};
use crate::refusal::Refusal;

/// What the rules know of one kind of entry.
pub trait Rules: Any + Debug + Send + Sync {
    fn automation(&self) -> Automation;

    /// Its numbers, in a line.
    fn facts(&self) -> String {
        String::new()
    }

    /// What the GM settles of it.
    fn ruled(&self) -> Option<String> {
        None
    }

    fn is_level(&self) -> bool {
        false
    }

    fn variants(&self) -> Vec<Named> {
        Vec::new()
    }

    /// What is wrong with it, beyond its shape.
    fn fault(&self, _catalogue: &Catalogue) -> Option<String> {
        None
    }

    /// How it would be written, if it wasn't read from content.
    fn written(&self) -> Option<Map<String, Value>> {
        None
    }

    /// Spells out any shorthand that content uses and the schema lacks.
    fn unfold(written: Map<String, Value>) -> Map<String, Value>
    where
        Self: Sized,
    {
        written
    }
}

pub fn as_written(rules: &impl Serialize) -> Option<Map<String, Value>> {
    serde_json::to_value(rules).ok()?.as_object().cloned()
}

/// How much of an entry the server runs.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, ToSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Automation {
    Full,
    /// The GM settles part of it.
    Ruled,
    /// The book gives it no mechanics.
    None,
}

/// What every entry has.
#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
pub struct Entry {
    pub id: Key,
    pub kind: Key,
    pub name: String,
    pub also_called: Vec<String>,
    pub summary: String,
    pub icon: Key,
    pub automation: Automation,
    /// Its numbers, in a line.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub facts: String,
    /// What the GM settles of it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ruled: Option<String>,
    /// A character has it at a level, which `set_number` sets.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub is_level: bool,
    /// One of these is its `choice`, as a feature.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub variants: Vec<Named>,
    /// Players aren't told of it.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub is_secret: bool,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub is_homebrew: bool,
    /// It is in the bin, so it is found only by its id.
    #[serde(skip)]
    pub is_deleted: bool,
}

/// An entry with its rules, to which it dereferences.
#[derive(Debug)]
pub struct Found<'a, T> {
    pub entry: &'a Entry,
    pub rules: &'a T,
}

type Held = Arc<(Entry, Box<dyn Rules>)>;

#[derive(Clone, Debug, Default)]
pub struct Catalogue {
    entries: BTreeMap<Key, Held>,
    /// The same again, since a fight spends much of its time looking entries up.
    by_id: rustc_hash::FxHashMap<Key, Held>,
    kinds: Vec<Arc<Kind>>,
}

impl Entry {
    pub fn new(id: &str, kind: &str, name: &str, summary: &str, icon: Key) -> Self {
        Self {
            id: id.into(),
            kind: kind.into(),
            name: name.trim().into(),
            also_called: Vec::new(),
            summary: summary.trim().into(),
            icon,
            automation: Automation::None,
            facts: String::new(),
            ruled: None,
            is_level: false,
            variants: Vec::new(),
            is_secret: false,
            is_homebrew: false,
            is_deleted: false,
        }
    }

    /// A new hero can be made with it.
    pub fn is_open(&self) -> bool {
        !self.is_secret && !self.is_deleted
    }

    pub fn is_gear(&self) -> bool {
        matches!(&*self.kind, "weapon" | "armour" | "item")
    }

    pub fn check_choice(&self, choice: Option<&Key>) -> Result<(), Refusal> {
        match choice {
            Some(choice) if !self.variants.iter().any(|variant| variant.id == *choice) => {
                Err(Refusal::NotFound("variant"))
            }
            None if !self.variants.is_empty() => {
                let ids: Vec<_> = self.variants.iter().map(|variant| &*variant.id).collect();
                Err(Refusal::Invalid(format!("{} needs a choice: {}.", self.name, ids.join(", "))))
            }
            _ => Ok(()),
        }
    }
}

impl Automation {
    pub fn of(has_mechanics: bool) -> Self {
        if has_mechanics { Self::Full } else { Self::None }
    }
}

/// A rule of the game, told in our own words for whoever looks it up.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Article {}

impl Rules for Article {
    fn automation(&self) -> Automation {
        Automation::None
    }
}

impl Catalogue {
    /// Adds a file of built-in content. A fault in one is a fault in the build, so it panics.
    pub fn with<T: Rules + DeserializeOwned + JsonSchema>(mut self, kind: &str, source: &'static str) -> Self {
        #[derive(Deserialize)]
        struct Written {
            name: String,
            #[serde(default)]
            also_called: Vec<String>,
            summary: String,
            #[serde(default)]
            icon: Key,
            #[serde(flatten)]
            rules: toml::Table,
        }

        self.kinds.push(Arc::new(Kind::of::<T>(kind, source)));
        let written: BTreeMap<Key, Written> = toml::from_str(source).unwrap_or_else(|fault| panic!("{kind}: {fault}"));
        for (id, Written { name, also_called, summary, icon, rules }) in written {
            let rules: T = rules.try_into().unwrap_or_else(|fault| panic!("{kind} {id}: {fault}"));
            assert!(self.entry(&id).is_none(), "two entries are {id}");
            self.put(Entry { also_called, ..Entry::new(&id, kind, &name, &summary, icon) }, Box::new(rules));
        }
        self
    }

    /// Adds an entry, with all that follows from its rules.
    pub fn put(&mut self, entry: Entry, rules: Box<dyn Rules>) {
        let (facts, ruled, is_level, variants) = (rules.facts(), rules.ruled(), rules.is_level(), rules.variants());
        let automation = if ruled.is_some() { Automation::Ruled } else { rules.automation() };
        let entry = Entry { automation, facts, ruled, is_level, variants, ..entry };
        let held = Arc::new((entry, rules));
        self.by_id.insert(held.0.id.clone(), held.clone());
        self.entries.insert(held.0.id.clone(), held);
    }

    pub fn entry(&self, id: &str) -> Option<&Entry> {
        self.by_id.get(id).map(|held| &held.0)
    }

    pub fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.entries.values().map(|held| &held.0).filter(|entry| !entry.is_deleted)
    }

    pub fn fault_in(&self, id: &str) -> Option<String> {
        self.by_id.get(id)?.1.fault(self)
    }

    pub fn name<'a>(&'a self, id: &'a str) -> &'a str {
        self.entry(id).map_or(id, |entry| &entry.name)
    }

    /// An entry with its rules, of whatever kind they are.
    pub fn find(&self, id: &str) -> Option<(&Entry, &dyn Any)> {
        self.by_id.get(id).map(|held| (&held.0, held.1.as_ref() as &dyn Any))
    }

    pub fn get<T: Rules>(&self, id: &str) -> Option<Found<'_, T>> {
        let (entry, rules) = self.find(id)?;
        Some(Found { entry, rules: rules.downcast_ref()? })
    }

    pub fn all<T: Rules>(&self) -> impl Iterator<Item = Found<'_, T>> {
        let all = self.entries.values().map(|held| &**held);
        all.filter_map(|(entry, rules)| Some(Found { entry, rules: (rules.as_ref() as &dyn Any).downcast_ref()? }))
    }
}

impl<T> Clone for Found<'_, T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Found<'_, T> {}

impl<T> Deref for Found<'_, T> {
    type Target = T;

    fn deref(&self) -> &T {
        self.rules
    }
}
