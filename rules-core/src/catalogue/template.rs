//! Ready-made heroes and enemies.

use serde::Deserialize;

use super::{Automation, Rules};
use crate::ids::Key;
use crate::state::{Item, Numbers};

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Template {
    pub colour: Option<Key>,
    /// The width of its token.
    pub squares: Option<i32>,
    pub numbers: Numbers,
    #[serde(default)]
    pub items: Vec<Item>,
}

impl Rules for Template {
    fn automation(&self) -> Automation {
        Automation::Full
    }
}
