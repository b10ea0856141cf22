//! Scenes, and the tokens on them.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::geometry::{Facing, Footprint, Point};
use crate::ids::{CharacterId, SceneId};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Scene {
    pub id: SceneId,
    pub name: String,
    pub columns: i32,
    pub rows: i32,
    pub floor: Floor,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Floor {
    Stone,
    Sand,
    Grass,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Token {
    /// The character that it stands for.
    pub id: CharacterId,
    pub scene: SceneId,
    /// Its centre.
    pub at: Point,
    pub facing: Facing,
    /// In squares.
    pub width: i32,
    pub hidden: bool,
}

impl Token {
    pub fn footprint(&self) -> Footprint {
        Footprint::around(self.at, self.width)
    }
}
