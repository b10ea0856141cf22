//! Modifiers know their source, so that every total can show its parts.

use std::fmt::Write;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::ids::Key;
use crate::refusal::{Refusal, within};
use crate::text;

const ADDED_LIMIT: usize = 10;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Modifier {
    /// What to name in `omit` to leave it out.
    pub id: Key,
    pub name: String,
    pub amount: i32,
    /// What it changes, in the system's words: `target`, `dice`, `damage`, `bid`.
    pub on: Key,
    pub omitted: bool,
}

/// The table's own changes to a roll.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Adjust {
    pub add: Vec<Added>,
    /// Ids of computed modifiers to leave out.
    pub omit: Vec<Key>,
    /// Ids of the forecast's `boosts`, one for each point spent. These need no one's leave.
    pub spend: Vec<Key>,
}

/// Something of their own that a roller can spend on a roll.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Boost {
    pub id: Key,
    pub label: String,
    /// The points that there are, for all of the boosts together.
    pub most: i32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Added {
    pub name: String,
    pub amount: i32,
    /// One of the forecast's `adjustable`; the first, if left out.
    pub on: Option<Key>,
}

/// All the modifiers on one roll.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Modifiers(Vec<Modifier>);

impl Adjust {
    pub fn is_empty(&self) -> bool {
        self.add.is_empty() && self.omit.is_empty() && self.spend.is_empty()
    }

    /// Rules add these up before they know what a roll can take, so this comes first.
    pub fn check_size(&self) -> Result<(), Refusal> {
        within("The number of added modifiers", self.add.len(), 0..=ADDED_LIMIT)?;
        self.add.iter().try_for_each(|added| {
            text::name("A modifier's name", &added.name)?;
            within("A modifier", added.amount, -20..=20).map(drop)
        })
    }

    /// Refuses what would have no effect on a roll with these modifiers, so that nothing is ignored in silence.
    pub fn check(&self, computed: &Modifiers, adjustable: &[Key], boosts: &[Boost]) -> Result<(), Refusal> {
        self.check_size()?;
        let can_spend =
            |id: &Key| boosts.iter().any(|boost| boost.id == *id && boost.most as usize >= self.spend.len());
        if !self.spend.iter().all(can_spend) {
            return Err(Refusal::invalid("There aren't that many points to spend on this roll."));
        }
        if let Some(id) = self.omit.iter().find(|id| !computed.0.iter().any(|modifier| modifier.id == **id)) {
            return Err(Refusal::Invalid(format!("This roll has no modifier “{id}” to leave out.")));
        }
        for added in &self.add {
            if adjustable.is_empty() {
                return Err(Refusal::invalid("Nothing is rolled here, so there is nothing to modify."));
            }
            if added.on.as_ref().is_some_and(|on| !adjustable.contains(on)) {
                return Err(Refusal::Invalid(format!("A modifier here can change: {}.", adjustable.join(", "))));
            }
        }
        Ok(())
    }
}

impl Modifiers {
    pub fn add(&mut self, id: &str, name: impl Into<String>, amount: i32, on: &str) {
        if amount != 0 {
            self.0.push(Modifier { id: id.into(), name: name.into(), amount, on: on.into(), omitted: false });
        }
    }

    /// Adds named modifiers, with ids that start with `prefix`. `usually` is what one changes unless it says.
    pub fn add_named(&mut self, prefix: &str, added: &[Added], usually: &str) {
        for (index, Added { name, amount, on }) in added.iter().enumerate() {
            self.add(&format!("{prefix}-{index}"), name.trim(), *amount, on.as_deref().unwrap_or(usually));
        }
    }

    pub fn adjust(&mut self, adjust: &Adjust, usually: &str) {
        for modifier in &mut self.0 {
            modifier.omitted |= adjust.omit.contains(&modifier.id);
        }
        self.add_named("added", &adjust.add, usually);
    }

    pub fn total(&self, on: &str) -> i32 {
        self.0.iter().filter(|modifier| modifier.on == on && !modifier.omitted).map(|modifier| modifier.amount).sum()
    }

    /// The modifiers to `on`, to follow a base in the log: " + 1 flank − 2 Slowed".
    pub fn working(&self, on: &str) -> String {
        self.0.iter().filter(|modifier| modifier.on == on).fold(String::new(), |mut words, modifier| {
            let Modifier { name, amount, omitted, .. } = modifier;
            let _ = match omitted {
                true => write!(words, " ({name} left out)"),
                false => write!(words, " {} {} {name}", if *amount < 0 { '−' } else { '+' }, amount.abs()),
            };
            words
        })
    }

    pub fn iter(&self) -> impl Iterator<Item = &Modifier> {
        self.0.iter()
    }
}
