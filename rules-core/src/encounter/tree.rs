//! What a character can grow into, as branches that open from one another.

use serde::Serialize;
use utoipa::ToSchema;

use crate::ids::Key;

#[derive(Clone, Debug, Default, PartialEq, Serialize, ToSchema)]
pub struct Tree {
    /// What there is to spend on it, in words.
    pub note: String,
    /// Each comes after its parent.
    pub branches: Vec<Branch>,
}

#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
pub struct Branch {
    pub title: String,
    /// The title of the branch that it opens from.
    pub parent: Option<String>,
    pub leaves: Vec<Leaf>,
}

#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
pub struct Leaf {
    /// The offer `learn` takes this as its `item`.
    pub entry: Key,
    pub nearness: Nearness,
    pub needs: Vec<Need>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, ToSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Nearness {
    Held,
    /// Held, but it can't be used now.
    Lapsed,
    /// All that it needs is met, other than the GM's tick.
    Open,
    /// What it grows from is held.
    Near,
    Far,
}

#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
pub struct Need {
    pub label: String,
    pub is_met: bool,
}
