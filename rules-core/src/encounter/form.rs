//! Forms as data: what an offer, a question or one of the GM's deeds asks for beyond a choice.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Halt, Resolution, Step};
use crate::catalogue::{Catalogue, Entry, Found, Rules};
use crate::geometry::Point;
use crate::ids::{CharacterId, Key, Named};
use crate::refusal::{Refusal, within};
use crate::state::Character;
use crate::text;

const TEXT_LIMIT: usize = 4_000;

/// Something that only a GM does, by the command `direct`.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Form {
    pub id: &'static str,
    pub label: &'static str,
    pub icon: Key,
    pub note: &'static str,
    pub fields: Vec<Field>,
}

/// A form, and the rule that its values go to.
pub type Direction = (fn() -> Form, fn(&mut Resolution, &Values) -> Step<()>);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Field {
    /// Its name in `values`.
    pub id: Key,
    pub label: String,
    pub input: Input,
    /// It can be left out, though it has no default.
    pub optional: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Input {
    Number {
        min: i32,
        max: i32,
        default: i32,
    },
    Flag {
        default: bool,
    },
    Text {
        default: String,
    },
    /// The id of one of these. The first is the default, unless the field is optional.
    Choice {
        options: Vec<Named>,
    },
    /// The id of an entry of one of these kinds.
    Entry {
        kinds: Vec<Key>,
    },
    Character,
    /// A list of ids.
    Characters,
    Point,
    /// A list of places.
    Points {
        most: usize,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(untagged)]
pub enum Value {
    Flag(bool),
    Number(i32),
    Text(String),
    Point(Point),
    Characters(Vec<CharacterId>),
    Points(Vec<Point>),
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Values(BTreeMap<Key, Value>);

impl Field {
    pub fn new(id: &str, label: impl Into<String>, input: Input) -> Self {
        Self { id: id.into(), label: label.into(), input, optional: false }
    }

    pub fn number(id: &str, label: impl Into<String>, range: RangeInclusive<i32>, default: i32) -> Self {
        Self::new(id, label, Input::Number { min: *range.start(), max: *range.end(), default })
    }

    pub fn flag(id: &str, label: &str, default: bool) -> Self {
        Self::new(id, label, Input::Flag { default })
    }

    pub fn text(id: &str, label: &str, default: impl Into<String>) -> Self {
        Self::new(id, label, Input::Text { default: default.into() })
    }

    pub fn choice(id: &str, label: &str, options: impl IntoIterator<Item = Named>) -> Self {
        Self::new(id, label, Input::Choice { options: options.into_iter().collect() })
    }

    /// A choice among ids that serve as their own labels.
    pub fn among(id: &str, label: &str, options: &[&str]) -> Self {
        Self::choice(id, label, options.iter().map(|option| Named::new(option, text::titled(option))))
    }

    pub fn entry(id: &str, label: &str, kinds: &[&str]) -> Self {
        Self::new(id, label, Input::Entry { kinds: kinds.iter().map(Key::from).collect() })
    }

    pub fn optional(self) -> Self {
        Self { optional: true, ..self }
    }

    fn default(&self) -> Option<Value> {
        match &self.input {
            Input::Number { default, .. } => Some(Value::Number(*default)),
            Input::Flag { default } => Some(Value::Flag(*default)),
            Input::Text { default } => Some(Value::Text(default.clone())),
            Input::Choice { options } if !self.optional => Some(Value::Text(options.first()?.id.to_string())),
            _ => None,
        }
    }

    fn check(&self, value: &Value) -> Result<(), Refusal> {
        let is_near = |point: &Point| point.0.abs().max(point.1.abs()) <= 10_000.0;
        let fits = match (&self.input, value) {
            (Input::Number { min, max, .. }, Value::Number(number)) => {
                return within(&self.label, *number, *min..=*max).map(drop);
            }
            (Input::Text { .. }, Value::Text(typed)) => {
                typed.trim().is_empty() || text::message(&self.label, typed, TEXT_LIMIT).map(|_| true)?
            }
            (Input::Choice { options }, Value::Text(id)) => options.iter().any(|option| option.id == **id),
            (Input::Point, Value::Point(point)) => is_near(point),
            (Input::Points { most }, Value::Points(points)) => points.len() <= *most && points.iter().all(is_near),
            (Input::Characters, Value::Characters(ids)) => self.optional || !ids.is_empty(),
            (Input::Flag { .. }, Value::Flag(_)) | (Input::Entry { .. } | Input::Character, Value::Text(_)) => true,
            _ => false,
        };
        if fits { Ok(()) } else { Err(Refusal::Invalid(format!("That is no answer to “{}”.", self.label))) }
    }
}

impl Values {
    pub fn usual(fields: &[Field]) -> Self {
        Self(fields.iter().filter_map(|field| Some((field.id.clone(), field.default()?))).collect())
    }

    /// These, checked, with a default for each that was left out.
    pub fn filling(&self, fields: &[Field]) -> Result<Self, Refusal> {
        let mut filled = Self::usual(fields);
        for (id, value) in &self.0 {
            let field = fields.iter().find(|field| field.id == *id);
            field.ok_or_else(|| Refusal::Invalid(format!("This takes no value called `{id}`.")))?.check(value)?;
            filled.0.insert(id.clone(), value.clone());
        }
        match fields.iter().find(|field| !field.optional && !filled.0.contains_key(&field.id)) {
            Some(missing) => Err(Refusal::Invalid(format!("“{}” needs an answer.", missing.label))),
            None => Ok(filled),
        }
    }

    /// What was picked, to follow a deed's name: " (Staff, how many 2)". Numbers at 0 are left out.
    pub fn in_words(&self, fields: &[Field], catalogue: &Catalogue) -> String {
        let words = |field: &Field| match (&field.input, self.0.get(&field.id)?) {
            (Input::Entry { .. }, Value::Text(id)) => Some(catalogue.entry(id)?.name.clone()),
            (Input::Choice { options }, Value::Text(id)) => {
                Some(options.iter().find(|option| option.id == **id)?.label.clone())
            }
            (_, Value::Number(number)) if *number != 0 => Some(format!("{} {number}", field.label.to_lowercase())),
            _ => None,
        };
        let all: Vec<_> = fields.iter().filter_map(words).collect();
        if all.is_empty() { String::new() } else { format!(" ({})", all.join(", ")) }
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn number(&self, id: &str) -> i32 {
        if let Some(Value::Number(number)) = self.0.get(id) { *number } else { 0 }
    }

    /// The sum of its numbers.
    pub fn total(&self) -> i32 {
        self.0.keys().map(|id| self.number(id)).sum()
    }

    pub fn flag(&self, id: &str) -> bool {
        self.0.get(id) == Some(&Value::Flag(true))
    }

    /// Text, or the id that was chosen. Empty, if it was left out.
    pub fn word(&self, id: &str) -> &str {
        if let Some(Value::Text(text)) = self.0.get(id) { text.trim() } else { "" }
    }

    pub fn points(&self, id: &str) -> &[Point] {
        if let Some(Value::Points(points)) = self.0.get(id) { points } else { &[] }
    }

    pub fn set_characters(&mut self, id: &str, characters: Vec<CharacterId>) {
        self.0.insert(id.into(), Value::Characters(characters));
    }

    /// Each once. They may name no one.
    pub fn characters(&self, id: &str) -> Vec<CharacterId> {
        let Some(Value::Characters(ids)) = self.0.get(id) else { return Vec::new() };
        ids.iter().enumerate().filter(|(index, id)| !ids[..*index].contains(id)).map(|(_, id)| *id).collect()
    }

    pub fn point(&self, id: &str) -> Option<Point> {
        if let Some(Value::Point(point)) = self.0.get(id) { Some(*point) } else { None }
    }
}

impl<'a> Resolution<'a> {
    /// The entry that a value names. Without one, a trial ends here.
    pub fn any_entry_in(&self, values: &Values, id: &str) -> Step<&'a Entry> {
        match values.word(id) {
            "" if self.on_trial => Err(Halt::Foreseen(None)),
            entry => {
                let found = self.catalogue.entry(entry).filter(|_| self.table().is_known(self.state(), self.by, entry));
                Ok(found.ok_or(Refusal::NotFound("entry"))?)
            }
        }
    }

    /// As [`Self::any_entry_in`], for one with rules of this kind.
    pub fn entry_in<T: Rules>(&self, values: &Values, id: &str) -> Step<Found<'a, T>> {
        Ok(self.catalogue.get(&self.any_entry_in(values, id)?.id).ok_or(Refusal::NotFound("entry"))?)
    }

    /// The characters that a value names, each once.
    pub fn characters_in(&self, values: &Values, id: &str) -> Step<Vec<Arc<Character>>> {
        let ids = match values.0.get(id) {
            Some(Value::Text(id)) => vec![CharacterId(id.parse().map_err(|_| Refusal::NotFound("character"))?)],
            _ => values.characters(id),
        };
        let find = |id| self.state().seen(self.by, id).map(|_| self.character(id));
        Ok(ids.into_iter().map(|id| find(id).ok_or(Refusal::NotFound("character"))).collect::<Result<_, _>>()?)
    }
}
