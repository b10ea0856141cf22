//! What is built or drawn on a scene: walls and marks.

use schemars::JsonSchema;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use uuid::Uuid;

use super::scene::is_default;
use super::{Colour, Light};
use crate::geometry::{Point, Segment, Shape};
use crate::ids::{CharacterId, Key, MemberId, SceneId};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Wall {
    /// Left out for a new one.
    #[serde(default)]
    pub id: Uuid,
    pub from: Point,
    pub to: Point,
    pub kind: WallKind,
    /// Of a door. Shut, if left out.
    #[serde(default, skip_serializing_if = "is_default")]
    pub state: DoorState,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema, ToSchema)]
#[serde(rename_all = "kebab-case")]
pub enum WallKind {
    Wall,
    Door,
    /// While it is shut, players can't tell it from a wall.
    SecretDoor,
    /// Stops movement, but not sight.
    Window,
    /// Stops sight, but not movement.
    Curtain,
    /// Stops sight and movement only from its right, as one looks from `from` to `to`.
    OneWay,
    /// A pillar, a tree or furniture. A scene can switch them all off.
    Object,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "kebab-case")]
pub enum DoorState {
    #[default]
    Shut,
    Open,
    Locked,
}

/// A door as someone last saw it. Only a GM is told that one is locked or secret.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Door {
    pub id: Uuid,
    pub from: Point,
    pub to: Point,
    pub state: DoorState,
    pub secret: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Mark {
    /// Left out for a new one.
    #[serde(default)]
    pub id: Uuid,
    pub purpose: Purpose,
    pub shape: Shape,
    /// Who made it. The server sets this.
    #[serde(default)]
    pub by: Option<MemberId>,
    /// It is on the GM's layer.
    #[serde(default, skip_serializing_if = "is_default")]
    pub gm_only: bool,
    #[serde(default)]
    pub colour: Colour,
    #[serde(default, skip_serializing_if = "is_default")]
    pub text: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub icon: Option<Key>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub picture: Option<Uuid>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub light: Option<Light>,
    /// For a pin that is a stair.
    #[serde(default, skip_serializing_if = "is_default")]
    pub leads_to: Option<SceneId>,
    /// For an area. Only a GM is told of it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub patch: Option<Patch>,
}

/// What an area is, in the rules. A GM names only its `entry`, and the server fills in the rest.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Patch {
    pub entry: Key,
    pub level: i32,
    /// Whose spell keeps it there.
    pub source: Option<CharacterId>,
    /// Its stroke is a wall of this kind, which has taken this much damage.
    pub wall: Option<WallKind>,
    pub damage: i32,
    /// Nothing inside is seen from more squares away than this.
    pub visibility: Option<f64>,
    pub difficult: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Purpose {
    Drawing,
    Text,
    /// Shows whom it catches.
    Template,
    /// A note, or with `leads_to` a stair.
    Pin,
    /// An icon or a picture, in a box.
    Prop,
    Light,
    /// No light or sight reaches inside it.
    Darkness,
    /// Difficult ground.
    Terrain,
    /// Never shown to players. It stops their move, and tells the GM.
    Zone,
    /// A sketched room or corridor. The outline of them all is wall.
    Floor,
    /// A kind of land or water, or what a spell has put on the map.
    Area,
}

/// Walls and marks to put, in place of any with the same ids, and the ids of those to remove.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct MapEdit {
    pub walls: Vec<Wall>,
    pub marks: Vec<Arc<Mark>>,
    pub remove: Vec<Uuid>,
}

impl Wall {
    pub fn new(from: Point, to: Point, kind: WallKind) -> Self {
        Self { id: Uuid::nil(), from: from.tidy(), to: to.tidy(), kind, state: DoorState::Shut }
    }

    pub fn segment(&self) -> Segment {
        Segment(self.from, self.to)
    }

    pub fn door(&self) -> Option<Door> {
        let secret = self.kind == WallKind::SecretDoor;
        (secret || self.kind == WallKind::Door).then_some(Door {
            id: self.id,
            from: self.from,
            to: self.to,
            state: self.state,
            secret,
        })
    }
}

impl Door {
    pub fn middle(&self) -> Point {
        Segment(self.from, self.to).at(0.5)
    }

    /// What someone in front of it can tell.
    pub fn as_seen(self) -> Option<Self> {
        let state = if self.state == DoorState::Open { DoorState::Open } else { DoorState::Shut };
        (!self.secret || state == DoorState::Open).then_some(Self {
            id: self.id,
            from: self.from,
            to: self.to,
            state,
            secret: false,
        })
    }
}

impl Mark {
    pub fn new(purpose: Purpose, shape: Shape) -> Self {
        let (id, colour, text) = (Uuid::nil(), Colour::default(), String::new());
        Self {
            id,
            purpose,
            shape,
            by: None,
            gm_only: false,
            colour,
            text,
            icon: None,
            picture: None,
            light: None,
            leads_to: None,
            patch: None,
        }
    }
}

impl Purpose {
    /// Whether players can make one.
    pub fn is_open(self) -> bool {
        matches!(self, Self::Drawing | Self::Text | Self::Template | Self::Pin)
    }
}
