//! What a viewer is told of the scene that they are on: its marks, and how it is fogged and drawn.

use std::collections::BTreeSet;
use std::sync::Arc;

use serde::Serialize;
use utoipa::ToSchema;
use uuid::Uuid;

use super::project::Lens;
use crate::geometry::{Bitmap, Chunk};
use crate::ids::CharacterId;
use crate::state::{Mark, Purpose, Vision};

#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
pub struct MarkView {
    #[serde(flatten)]
    pub mark: Arc<Mark>,
    /// It leads to another scene. Only a GM is told which.
    pub is_stair: bool,
    /// For a template, those in sight who are inside it.
    pub caught: Vec<CharacterId>,
}

/// Eight squares by eight, in cells of an eighth of a square. A layer with no cells is left out.
///
/// In a layer, each of the 64 rows lists the columns at which it switches between clear and set, starting clear, and ends
/// with `.`. A number is the character 48 + it, or 49 + it from 44 on. `*` and a number repeat the last row so often.
#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
pub struct ChunkView {
    pub id: Uuid,
    pub x: i32,
    pub y: i32,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub explored: Option<String>,
    /// In sight now.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shown: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bright: Option<String>,
    /// With no picture, the sketched rooms and their walls.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub floor: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ink: Option<String>,
}

impl Lens<'_> {
    pub fn marks(self) -> Vec<MarkView> {
        let (state, viewer) = (self.campaign.state(), self.viewer);
        let marks = state.stage_of(viewer).into_iter().flat_map(|stage| stage.layout.marks.values());
        let view = |mark: &Arc<Mark>| MarkView {
            mark: if viewer.is_gm() || (mark.leads_to.is_none() && mark.patch.is_none()) {
                mark.clone()
            } else {
                Arc::new(Mark { leads_to: None, patch: None, ..Mark::clone(mark) })
            },
            is_stair: mark.leads_to.is_some(),
            caught: if mark.purpose == Purpose::Template { state.caught(viewer, &mark.shape) } else { Vec::new() },
        };
        marks.filter(|mark| state.shows_mark(viewer, mark)).map(view).collect()
    }

    pub(super) fn picture(self) -> Arc<Vision> {
        self.campaign.state().picture(self.viewer).unwrap_or_default()
    }
}

fn layers(vision: &Vision) -> [&Bitmap; 5] {
    [&vision.explored, &vision.shown, &vision.bright, &vision.floor, &vision.ink]
}

/// The chunks of `new` that differ from `old`, and the ids of those that are gone.
pub(super) fn chunks(old: &Vision, new: &Vision) -> (Vec<ChunkView>, Vec<Uuid>) {
    let places: BTreeSet<_> =
        layers(old).into_iter().zip(layers(new)).flat_map(|(old, new)| old.differences(new)).collect();
    let (mut changed, mut gone) = (Vec::new(), Vec::new());
    for (x, y) in places {
        // Its own prefix, since `removed` names things of every kind.
        let id = Uuid::from_fields(0xf09, x as u16, y as u16, &[0; 8]);
        match layers(new).map(|layer| layer.chunk((x, y)).map(Chunk::text)) {
            [None, None, None, None, None] => gone.push(id),
            [explored, shown, bright, floor, ink] => {
                changed.push(ChunkView { id, x, y, explored, shown, bright, floor, ink })
            }
        }
    }
    (changed, gone)
}
