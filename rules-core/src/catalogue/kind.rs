//! The kinds of entry that a game has, and reading a GM's own entries as one of them.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::OnceLock;

use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use super::{Catalogue, Entry, Rules};
use crate::ids::{Key, icon};
use crate::refusal::Refusal;
use crate::state::Brew;

type Written = Map<String, Value>;

#[derive(Debug)]
pub struct Kind {
    pub id: Key,
    source: &'static str,
    /// The rules of its built-in entries, as they are written.
    written: OnceLock<BTreeMap<Key, Written>>,
    read: fn(&Written) -> Result<Box<dyn Rules>, serde_json::Error>,
    unfold: fn(Written) -> Written,
    schema: fn() -> Value,
}

/// What the built-in entries put in the fields of one name.
#[derive(Debug, Default)]
pub struct Usage {
    pub words: BTreeSet<String>,
    pub least: f64,
    pub most: f64,
}

impl Kind {
    pub fn of<T: Rules + DeserializeOwned + JsonSchema>(id: &str, source: &'static str) -> Self {
        Self {
            id: id.into(),
            source,
            written: OnceLock::new(),
            read: |rules| Ok(Box::new(T::deserialize(rules)?)),
            unfold: T::unfold,
            schema: || schemars::schema_for!(T).to_value(),
        }
    }

    /// The JSON Schema of its rules.
    pub fn schema(&self) -> Value {
        (self.schema)()
    }

    pub fn written(&self) -> &BTreeMap<Key, Written> {
        self.written.get_or_init(|| {
            let mut all: BTreeMap<Key, Written> = toml::from_str(self.source).unwrap_or_default();
            for rules in all.values_mut() {
                rules.retain(|name, _| !["name", "also_called", "summary", "icon"].contains(&&**name));
                *rules = (self.unfold)(std::mem::take(rules));
            }
            all
        })
    }
}

/// Calls `see` with each word and number, and the name of the field that it is in.
pub fn each_value<'a>(rules: &'a Written, see: &mut impl FnMut(&'a str, &'a Value)) {
    fn walk<'a>(name: &'a str, value: &'a Value, see: &mut impl FnMut(&'a str, &'a Value)) {
        match value {
            Value::Object(fields) => each_value(fields, see),
            Value::Array(items) => items.iter().for_each(|item| walk(name, item, see)),
            _ => see(name, value),
        }
    }
    rules.iter().for_each(|(name, value)| walk(name, value, see));
}

impl Catalogue {
    pub fn kinds(&self) -> impl Iterator<Item = &Kind> {
        self.kinds.iter().map(|kind| &**kind)
    }

    pub fn kind(&self, id: &str) -> Result<&Kind, Refusal> {
        self.kinds().find(|kind| kind.id == id).ok_or_else(|| {
            let all: Vec<_> = self.kinds().map(|kind| &*kind.id).collect();
            Refusal::Invalid(format!("There is no kind of entry called “{id}”. This game has: {}.", all.join(", ")))
        })
    }

    pub fn usage(&self) -> BTreeMap<&str, Usage> {
        let mut all: BTreeMap<&str, Usage> = BTreeMap::new();
        for rules in self.kinds().flat_map(|kind| kind.written().values()) {
            each_value(rules, &mut |name, value| {
                let (usage, number) = (all.entry(name).or_default(), value.as_f64().unwrap_or(0.0));
                usage.words.extend(value.as_str().map(String::from));
                (usage.least, usage.most) = (usage.least.min(number), usage.most.max(number));
            });
        }
        all
    }

    /// A built-in entry, as a GM would write it.
    pub fn as_brew(&self, id: &str) -> Option<Brew> {
        let (entry, rules) = &**self.entries.get(id)?;
        let written = self.kind(&entry.kind).ok()?.written().get(id).cloned();
        let Entry { id, kind, name, summary, icon, is_secret, .. } = entry.clone();
        Some(Brew {
            id,
            kind,
            name,
            summary,
            icon,
            is_secret,
            is_deleted: false,
            rules: written.or_else(|| rules.written())?,
        })
    }

    pub fn put_brew(&mut self, brew: &Brew) -> Result<(), Refusal> {
        let rules = (self.kind(&brew.kind)?.read)(&brew.rules).map_err(|fault| {
            let fault = fault.to_string();
            Refusal::Invalid(match fault.strip_prefix("missing field ") {
                Some(field) => format!("An entry of the kind {} needs its {field}.", brew.kind),
                None => format!("{fault}."),
            })
        })?;
        let picture = if brew.icon.is_empty() { icon("scroll-quill") } else { brew.icon.clone() };
        let is_secret = brew.is_secret || ["enemy", "extra", "vehicle"].contains(&&*brew.kind);
        let entry = Entry::new(&brew.id, &brew.kind, &brew.name, &brew.summary, picture);
        self.put(Entry { is_secret, is_homebrew: true, is_deleted: brew.is_deleted, ..entry }, rules);
        Ok(())
    }
}
