//! Scenes, and the tokens on them.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use uuid::Uuid;

use crate::geometry::{Facing, Feet, Footprint, Grid, Point};
use crate::ids::{CharacterId, SceneId};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Scene {
    pub id: SceneId,
    pub name: String,
    /// In squares. A picture's need not be whole.
    pub columns: f64,
    pub rows: f64,
    pub grid: Grid,
    /// What is drawn where there is no picture.
    pub floor: Floor,
    pub picture: Option<Picture>,
    pub lighting: Lighting,
    /// The picture has its lights painted in, so they are not drawn again.
    pub baked: bool,
    /// Walls of the kind `object` count.
    pub objects_block: bool,
    /// For fights told in words. The rules ask for the range.
    pub mapless: bool,
}

/// It is stretched over the whole scene.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Picture {
    pub id: Uuid,
    pub width: u32,
    pub height: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Floor {
    Stone,
    Sand,
    Grass,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Lighting {
    /// All is seen: no walls and no fog.
    Open,
    /// Only walls limit sight.
    Lit,
    /// Only what a light reaches is seen.
    Dark,
}

/// `#rrggbb`
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema, ToSchema)]
#[schemars(with = "String", inline)]
#[serde(into = "String", try_from = "String")]
#[schema(value_type = String)]
pub struct Colour(pub u32);

/// Both radii are in squares.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Light {
    pub bright: f64,
    pub dim: f64,
    pub colour: Colour,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Aura {
    /// In squares, beyond the token's edge.
    pub radius: f64,
    pub colour: Colour,
}

/// What is false, zero or absent is left out.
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
    #[serde(default, skip_serializing_if = "is_default")]
    pub elevation: Feet,
    #[serde(default, skip_serializing_if = "is_default")]
    pub locked: bool,
    /// It gave itself away by attacking from where it stands, and is seen even in the dark until it moves.
    #[serde(default, skip_serializing_if = "is_default")]
    pub noticed: bool,
    /// How many squares it sees with no light.
    #[serde(default, skip_serializing_if = "is_default")]
    pub dark_sight: f64,
    #[serde(default, skip_serializing_if = "is_default")]
    pub light: Option<Light>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub aura: Option<Aura>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub senses: Senses,
}

/// What the rules give a token, from its character's traits and the spells on it. Lengths are in squares.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Senses {
    pub dark_sight: f32,
    /// How far it senses through walls and darkness.
    pub echo: f32,
    pub sees_invisible: f32,
    pub invisible: bool,
    pub light: Option<Light>,
}

pub fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

impl Scene {
    pub fn new(id: SceneId, name: &str) -> Self {
        Self {
            id,
            name: name.into(),
            columns: 16.0,
            rows: 10.0,
            grid: Grid::default(),
            floor: Floor::Stone,
            picture: None,
            lighting: Lighting::Lit,
            baked: false,
            objects_block: true,
            mapless: false,
        }
    }

    pub fn size(&self) -> Point {
        Point(self.columns, self.rows)
    }
}

impl Token {
    pub fn new(id: CharacterId, scene: SceneId, place: Footprint, facing: Facing) -> Self {
        let (at, width, elevation) = (place.centre, place.width, Feet(0));
        Self {
            id,
            scene,
            at,
            facing,
            width,
            hidden: false,
            elevation,
            locked: false,
            noticed: false,
            dark_sight: 0.0,
            light: None,
            aura: None,
            senses: Senses::default(),
        }
    }

    /// The greater of the light that the GM gave it and the one that the rules did.
    pub fn glow(&self) -> Option<Light> {
        self.light.into_iter().chain(self.senses.light).max_by(|a, b| a.dim.total_cmp(&b.dim))
    }

    pub fn sight_in_the_dark(&self) -> f64 {
        self.dark_sight.max(self.senses.dark_sight.into())
    }

    pub fn detects(&self, invisible: &Self) -> bool {
        self.senses.sees_invisible > 0.0
            && (invisible.at - self.at).length() <= f64::from(self.senses.sees_invisible) + 0.5
    }

    pub fn footprint(&self) -> Footprint {
        Footprint { centre: self.at, width: self.width }
    }
}

impl Default for Colour {
    fn default() -> Self {
        Self(0xd9a441)
    }
}

impl From<Colour> for String {
    fn from(colour: Colour) -> Self {
        format!("#{:06x}", colour.0)
    }
}

impl TryFrom<String> for Colour {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let digits = text.strip_prefix('#').filter(|digits| digits.len() == 6);
        digits.and_then(|digits| u32::from_str_radix(digits, 16).ok()).map(Self).ok_or("a colour is written #rrggbb")
    }
}
