//! Names for things. What is made in play gets a random id, so that no id tells of another.

use schemars::JsonSchema;
use std::borrow::Borrow;
use std::fmt;
use std::ops::Deref;

use serde::{Deserialize, Serialize};
use smol_str::SmolStr;
use utoipa::ToSchema;
use uuid::Uuid;

macro_rules! ids {
    ($($name:ident),*) => {$(
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, ToSchema)]
        pub struct $name(pub Uuid);
    )*};
}

ids!(ActionId, CardId, CharacterId, EncounterId, LineId, MemberId, PromptId, SceneId, TurnId);

/// A word that content or a system chose: an entry's id, a pool, a skill.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema, ToSchema)]
#[schema(value_type = String)]
#[schemars(with = "String", inline, description = "")]
pub struct Key(SmolStr);

impl<T: AsRef<str> + ?Sized> From<&T> for Key {
    fn from(word: &T) -> Self {
        Self(SmolStr::new(word))
    }
}

impl Deref for Key {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl Borrow<str> for Key {
    fn borrow(&self) -> &str {
        self
    }
}

impl PartialEq<str> for Key {
    fn eq(&self, other: &str) -> bool {
        self.0 == other
    }
}

impl PartialEq<&str> for Key {
    fn eq(&self, other: &&str) -> bool {
        self.0 == *other
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A key, with what people call it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Named {
    pub id: Key,
    pub label: String,
}

impl Named {
    pub fn new(id: &str, label: impl Into<String>) -> Self {
        Self { id: id.into(), label: label.into() }
    }
}

/// A picture from game-icons.net. The web build ships each one that it finds named in this call or
/// in content, and fails on a name that doesn't exist.
pub fn icon(name: &'static str) -> Key {
    Key(SmolStr::new_static(name))
}
