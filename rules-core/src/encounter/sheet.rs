//! A character as a screen shows it, in words that need no rules to draw.

use std::collections::BTreeMap;

use serde::Serialize;
use utoipa::ToSchema;

use super::{Habit, Named};
use crate::effects::Added;
use crate::ids::{CharacterId, Key};
use crate::state::{Character, Item};

#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
pub struct Sheet {
    pub character: CharacterId,
    pub sections: Vec<Section>,
    /// Empty in a game without hit locations.
    pub body: Vec<BodyPart>,
    /// The GM's modifiers, which the next roll uses up.
    pub next_roll: Vec<Added>,
    pub habits: Vec<Standing>,
    /// Whether this member can send the commands that rows name in `edit`, and set pools and conditions.
    pub can_edit: bool,
    /// Their money, in the smallest coin.
    pub coins: i32,
    /// What they could put in a hoard.
    pub goods: BTreeMap<Key, i32>,
    /// What each `@name` comes to in a typed roll.
    pub references: BTreeMap<Key, i32>,
}

/// What a character does about one kind of optional question.
#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
pub struct Standing {
    pub topic: Named,
    pub habit: Habit,
    pub is_bid: bool,
    /// The standing bid. With none, the server bids.
    pub bid: Option<i32>,
    /// The one choice that `always` makes.
    pub choice: Option<Named>,
}

#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
pub struct Section {
    pub title: Key,
    pub rows: Vec<Row>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, ToSchema)]
pub struct Row {
    pub label: String,
    pub value: String,
    pub note: String,
    pub icon: Option<Key>,
    pub edit: Option<Editable>,
    /// The id of the offer that rolls this row, or else what a check names as its `with`.
    pub roll: Option<Key>,
    /// The entry that tells of it.
    pub entry: Option<Key>,
    /// The ids of the offers that act on it. One with a field called `item` takes this row's entry there.
    pub offers: Vec<Key>,
}

/// What a GM changes to change a row.
#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Editable {
    /// By `set_number`.
    Number { name: Key, value: i32 },
    /// By `set_text`.
    Text { name: Key, value: String },
    /// By `set_pool`.
    Pool { pool: Key, value: i32 },
    /// By `set_item`.
    Item { entry: Key, value: i32 },
    /// By `set_feature`.
    Feature { entry: Key, choice: Option<Key>, value: i32 },
}

#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
pub struct BodyPart {
    pub id: Key,
    pub label: String,
    pub armour: i32,
    pub injury: Option<&'static str>,
}

#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
pub struct Pool {
    pub id: Key,
    pub label: Key,
    pub left: i32,
    pub max: i32,
    pub style: PoolStyle,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, ToSchema)]
#[serde(rename_all = "kebab-case")]
pub enum PoolStyle {
    /// The whole table sees a hero's.
    Health,
    /// Spent turn by turn, and empty outside a fight.
    Actions,
    Points,
    /// It starts empty.
    Earned,
}

/// A condition, as it shows on a token.
#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
pub struct Badge {
    pub entry: Key,
    pub part: Option<Key>,
    pub label: String,
    pub icon: Key,
}

impl Pool {
    pub fn of(character: &Character, id: &str, label: &str, max: i32, style: PoolStyle) -> Self {
        Self { id: id.into(), label: label.into(), left: character.pool(id), max, style }
    }
}

impl Row {
    pub fn new(label: impl Into<String>, value: impl ToString) -> Self {
        Self { label: label.into(), value: value.to_string(), ..Self::default() }
    }

    pub fn about(self, entry: &str) -> Self {
        Self { entry: Some(entry.into()), ..self }
    }

    pub fn number(label: impl Into<String>, name: &str, value: i32) -> Self {
        Self { edit: Some(Editable::Number { name: name.into(), value }), ..Self::new(label, value) }
    }

    pub fn item(entry: &crate::catalogue::Entry, item: &Item, equipped: &str, note: String) -> Self {
        let count = (item.quantity != 1).then(|| format!("× {}", item.quantity));
        let state = (item.equipped && item.quantity > 0).then(|| equipped.to_owned());
        Self {
            note,
            icon: Some(entry.icon.clone()),
            entry: Some(entry.id.clone()),
            edit: Some(Editable::Item { entry: item.entry.clone(), value: item.quantity }),
            ..Self::new(&entry.name, count.into_iter().chain(state).collect::<Vec<_>>().join(" "))
        }
    }
}
