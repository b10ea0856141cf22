//! What passes between members without being stored, and measuring.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Campaign, maps};
use crate::geometry::{Grid, Point, Shape, ShapeKind};
use crate::ids::CharacterId;
use crate::refusal::{Refusal, within};
use crate::state::{Member, Token};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Signal {
    Ping {
        at: Point,
    },
    /// A GM's ping, which also turns everyone's map to it.
    Look {
        at: Point,
    },
    /// A token being dragged. With no `at`, it has been let go.
    Drag {
        character: CharacterId,
        at: Option<Point>,
    },
    /// A ruler's waypoints, or none once it is put away. A GM's reaches only other GMs, since it may point at a secret.
    Ruler {
        points: Vec<Point>,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
pub struct Measurement {
    /// In the scene's unit: along a stroke's points as a token would count it, or from a shape's first point to its second.
    pub length: String,
    /// Those in sight who are inside the shape.
    pub caught: Vec<CharacterId>,
}

impl Campaign {
    pub fn check_signal(&self, from: Member, signal: &Signal) -> Result<(), Refusal> {
        match *signal {
            Signal::Look { .. } if !from.is_gm() => Err(Refusal::GmOnly),
            Signal::Ping { at } | Signal::Look { at } => maps::check_point(&at),
            Signal::Ruler { ref points } => {
                within("A ruler's number of points", points.len(), 0..=100)?;
                points.iter().try_for_each(maps::check_point)
            }
            Signal::Drag { character, at } => {
                self.controlled(from, character).and(at.iter().try_for_each(maps::check_point))
            }
        }
    }

    /// A drag reaches only those who see the token both where it is and where it is held.
    pub fn signal_reaches(&self, from: Member, signal: &Signal, viewer: Member) -> bool {
        let scene = |member| self.state.stage_of(member).map(|stage| stage.scene.id);
        match *signal {
            Signal::Ping { .. } | Signal::Look { .. } => scene(from) == scene(viewer),
            Signal::Ruler { .. } => {
                from.id != viewer.id && scene(from) == scene(viewer) && (viewer.is_gm() || !from.is_gm())
            }
            Signal::Drag { character, at } => {
                let is_seen_there = |token: &Token| {
                    self.state.sees(viewer, &Token { at: at.unwrap_or(token.at), noticed: false, ..*token })
                };
                from.id != viewer.id && self.state.seen(viewer, character).is_some_and(is_seen_there)
            }
        }
    }

    pub fn measure(&self, viewer: Member, shape: &Shape) -> Result<Measurement, Refusal> {
        maps::check_shape(shape)?;
        let grid = &self.state.stage_of(viewer).ok_or(Refusal::NotFound("scene"))?.scene.grid;
        let cells: Vec<_> = shape.points.iter().map(|point| grid.snap(*point, 1).centre).collect();
        let length = match shape.kind {
            ShapeKind::Stroke => {
                grid.paid(cells.windows(2).map(|leg| grid.cost(leg[1] - leg[0])).fold(0, i32::saturating_add), 0).0
            }
            _ => (shape.span().length() * f64::from(Grid::SQUARE)) as i32,
        };
        Ok(Measurement { length: grid.words(length), caught: self.state.caught(viewer, shape) })
    }
}
