//! A scene with all that is on it, and the geometry that follows from its walls and lights.

use std::sync::Arc;

use imbl::OrdMap;
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use super::memo::{Memo, Recent};
use super::{Door, DoorState, Light, Lighting, MapEdit, Mark, Patch, Purpose, Scene, Token, Wall, WallKind};
use crate::geometry::{Barrier, Barriers, Bitmap, Blocks, Point, Segment, Shape, ShapeKind, outline, visible_from};
use crate::ids::MemberId;

/// With no light at all, a token still makes out its own square.
const GROPING: f64 = 0.75;
/// How far a drawn wall reaches to each side of its line.
const INK: f64 = 0.125;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Stage {
    pub scene: Arc<Scene>,
    pub layout: Arc<Layout>,
    /// They lie side by side, since paths and ranges read them all.
    pub tokens: Arc<Vec<Token>>,
    pub memories: OrdMap<MemberId, Arc<Memory>>,
    pub deleted: bool,
    /// How often players have been taken here.
    pub visits: u32,
}

/// What one member has explored.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Memory {
    pub explored: Bitmap,
    pub doors: Vec<Door>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Layout {
    pub walls: OrdMap<Uuid, Wall>,
    pub marks: OrdMap<Uuid, Arc<Mark>>,
    /// Fog that the GM painted, which nothing sees into.
    pub covered: Bitmap,
    /// What the GM showed to everyone.
    pub revealed: Bitmap,
    #[serde(skip)]
    barriers: Memo<Barriers>,
    /// What follows from doors and lights too.
    #[serde(skip)]
    derived: Memo<Derived>,
}

#[derive(Default)]
struct Derived {
    doors: Memo<Vec<Door>>,
    lamps: Memo<Lamps>,
    sketch: Memo<Sketch>,
    whole: Memo<Bitmap>,
    views: Recent<(Point, f64), Bitmap, 48>,
    /// Each player mostly asks with the same torches.
    torchlit: Recent<Vec<Torch>, Lamps, 1>,
    /// A move asks for each player's twice: once to decide it, and once to tell of it.
    sightings: Recent<(Vec<Eye>, Vec<Torch>), Sighting, 12>,
}

type Torch = (Point, Light);
/// Where it is, and how far it sees in the dark and through walls.
type Eye = (Point, f64, f64);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Brightness {
    Dark,
    Dim,
    Bright,
}

/// What some eyes see now.
#[derive(Default)]
pub struct Sighting {
    pub sight: Bitmap,
    pub shown: Bitmap,
    pub bright: Bitmap,
}

#[derive(Clone, Default)]
pub struct Lamps {
    /// Bright or dim.
    pub lit: Bitmap,
    pub bright: Bitmap,
    pub darkness: Bitmap,
    /// Each bank of fog, with how far one sees in it.
    pub murk: Vec<(Bitmap, f64)>,
}

/// How a scene with no picture is drawn.
#[derive(Default)]
pub struct Sketch {
    pub floor: Bitmap,
    pub ink: Bitmap,
}

impl Layout {
    pub(super) fn edit(&mut self, edit: &MapEdit) {
        let old_marks =
            edit.remove.iter().chain(edit.marks.iter().map(|mark| &mark.id)).filter_map(|id| self.marks.get(id));
        let marks: Vec<_> = old_marks.chain(&edit.marks).collect();
        let is_wall =
            |mark: &&Arc<Mark>| mark.purpose == Purpose::Floor || mark.patch.iter().any(|patch| patch.wall.is_some());
        let is_only_a_door =
            |wall: &Wall| self.walls.get(&wall.id).is_some_and(|old| Wall { state: wall.state, ..*old } == *wall);
        if marks.iter().any(is_wall)
            || !edit.walls.iter().all(is_only_a_door)
            || edit.remove.iter().any(|id| self.walls.contains_key(id))
        {
            self.forget();
        } else if !edit.walls.is_empty()
            || marks.iter().any(|mark| matches!(mark.purpose, Purpose::Light | Purpose::Darkness | Purpose::Area))
        {
            self.derived = Memo::default();
        }
        for id in &edit.remove {
            self.walls.remove(id);
            self.marks.remove(id);
        }
        self.walls.extend(edit.walls.iter().map(|wall| (wall.id, *wall)));
        self.marks.extend(edit.marks.iter().map(|mark| (mark.id, mark.clone())));
    }

    pub(super) fn paint_fog(&mut self, covered: &Bitmap, revealed: &Bitmap) {
        (self.covered, self.revealed, self.derived) = (covered.clone(), revealed.clone(), Memo::default());
    }

    pub(super) fn forget(&mut self) {
        (self.barriers, self.derived) = Default::default();
    }

    pub fn has_same_walls(&self, other: &Self) -> bool {
        self.barriers.is(&other.barriers)
    }

    pub fn shapes(&self, purpose: Purpose) -> impl Iterator<Item = &Shape> {
        self.marks.values().filter(move |mark| mark.purpose == purpose).map(|mark| &mark.shape)
    }

    pub fn patches(&self) -> impl Iterator<Item = (&Arc<Mark>, &Patch)> {
        self.marks.values().filter_map(|mark| Some((mark, mark.patch.as_ref()?)))
    }

    /// Those that spells have raised.
    fn conjured_walls(&self) -> impl Iterator<Item = Wall> {
        let walls = self.patches().filter_map(|(mark, patch)| Some((&mark.shape.points, patch.wall?)));
        walls.flat_map(|(points, kind)| points.windows(2).map(move |ends| Wall::new(ends[0], ends[1], kind)))
    }

    /// The walls around the sketched rooms.
    pub fn outline(&self) -> Vec<Segment> {
        outline(&self.shapes(Purpose::Floor).collect::<Vec<_>>())
    }
}

impl Stage {
    pub fn new(scene: Arc<Scene>) -> Self {
        Self {
            scene,
            layout: Arc::default(),
            tokens: Arc::default(),
            memories: OrdMap::new(),
            deleted: false,
            visits: 0,
        }
    }

    fn derived(&self) -> &Derived {
        self.layout.derived.get(Derived::default)
    }

    fn is_walled(&self) -> bool {
        self.scene.lighting != Lighting::Open && !self.scene.mapless
    }

    pub fn barriers(&self) -> &Barriers {
        self.layout.barriers.get(|| {
            let built = self
                .layout
                .walls
                .values()
                .copied()
                .chain(self.layout.conjured_walls())
                .filter(|wall| wall.kind != WallKind::Object || self.scene.objects_block)
                .map(|wall| Barrier {
                    segment: wall.segment(),
                    blocks_sight: wall.kind != WallKind::Window,
                    blocks_movement: wall.kind != WallKind::Curtain,
                    is_one_way: wall.kind == WallKind::OneWay,
                    door: wall.door().map(|door| door.id),
                });
            let all = built.chain(self.layout.outline().into_iter().map(Barrier::solid));
            Barriers::new(self.scene.size(), all.filter(|_| self.is_walled()))
        })
    }

    /// Whether anything can keep part of it from a player's sight.
    pub fn is_fogged(&self) -> bool {
        let is_obscured = || {
            !self.barriers().is_empty()
                || !self.layout.covered.is_empty()
                || !self.lamps().darkness.is_empty()
                || !self.lamps().murk.is_empty()
        };
        self.is_walled() && (self.scene.lighting == Lighting::Dark || is_obscured())
    }

    pub fn doors(&self) -> &[Door] {
        self.derived()
            .doors
            .get(|| self.layout.walls.values().filter(|_| self.is_walled()).filter_map(Wall::door).collect())
    }

    pub fn is_open(&self, door: Uuid) -> bool {
        self.layout.walls.get(&door).is_some_and(|door| door.state == DoorState::Open)
    }

    pub fn is_blocked(&self, what: Blocks, way: Segment) -> bool {
        !self.barriers().is_empty() && self.barriers().stop(what, way, &|door| self.is_open(door)).is_some()
    }

    pub fn whole(&self) -> &Bitmap {
        self.derived().whole.get(|| Bitmap::whole(self.scene.size()))
    }

    pub fn disc(&self, centre: Point, radius: f64) -> Bitmap {
        Bitmap::of(&Shape::new(ShapeKind::Circle, [centre, centre + Point(radius, 0.0)]).polygon(), self.scene.size())
    }

    fn cast(&self, eye: Point, range: f64) -> Bitmap {
        Bitmap::of(&visible_from(self.barriers(), eye, range, &|door| self.is_open(door)), self.scene.size())
    }

    /// All that no wall hides from a point.
    fn in_view_of(&self, eye: Point, range: f64) -> Arc<Bitmap> {
        self.derived().views.get((eye, range), |_| self.cast(eye, range))
    }

    pub fn sighting(&self, eyes: Vec<Eye>, torches: Vec<Torch>) -> Arc<Sighting> {
        self.derived().sightings.get((eyes, torches), |(eyes, torches)| {
            let (lamps, is_dark) = (self.lamps_with(torches.clone()), self.scene.lighting == Lighting::Dark);
            let mut sight = Bitmap::default();
            for &(eye, dark_sight, echo) in eyes {
                let view = self.in_view_of(eye, f64::MAX);
                let mut lit = match is_dark {
                    true => view.within(&lamps.lit).with(&self.disc(eye, dark_sight).within(&view)),
                    false => Bitmap::clone(&view),
                };
                for (murk, reach) in &lamps.murk {
                    let near = self.disc(eye, *reach);
                    lit = if murk.contains(eye) { lit.within(&near) } else { lit.without(&murk.without(&near)) };
                }
                sight.add(&lit.without(&lamps.darkness));
                sight.add(&self.disc(eye, echo));
                sight.add(&self.disc(eye, GROPING).within(&view));
            }
            let sight = sight.without(&self.layout.covered);
            let shown = sight.grown().without(&self.layout.covered);
            // Grown from what is in sight, or a light behind a wall would show on its near face.
            let bright = if is_dark { shown.within(&sight.within(&lamps.bright).grown()) } else { shown.clone() };
            Sighting { sight, shown, bright }
        })
    }

    /// The lights that are part of the map.
    pub fn lamps(&self) -> &Lamps {
        self.derived().lamps.get(|| {
            let mut lamps = Lamps::default();
            for mark in self.layout.marks.values().filter(|mark| !mark.gm_only) {
                match (mark.purpose, mark.light) {
                    (Purpose::Darkness, _) => lamps.darkness.fill(&mark.shape.polygon(), self.scene.size()),
                    (Purpose::Area, _) => {
                        let reach = mark.patch.as_ref().and_then(|patch| patch.visibility);
                        lamps
                            .murk
                            .extend(reach.map(|reach| (Bitmap::of(&mark.shape.polygon(), self.scene.size()), reach)));
                    }
                    (Purpose::Light, Some(light)) if self.scene.lighting == Lighting::Dark => {
                        let at = mark.shape.anchor();
                        self.shine(&mut lamps, at, light, &self.cast(at, light.dim.max(light.bright)));
                    }
                    _ => {}
                }
            }
            lamps
        })
    }

    /// The map's lights, and these carried ones.
    fn lamps_with(&self, torches: Vec<Torch>) -> Arc<Lamps> {
        self.derived().torchlit.get(torches, |torches| {
            let mut lamps = self.lamps().clone();
            for &(at, light) in torches {
                self.shine(&mut lamps, at, light, &self.in_view_of(at, light.dim.max(light.bright)));
            }
            lamps
        })
    }

    /// By the map's lights, and those of the tokens that aren't hidden.
    pub fn brightness(&self, at: Point) -> Brightness {
        if !self.is_walled() || (self.scene.lighting != Lighting::Dark && self.lamps().darkness.is_empty()) {
            return Brightness::Bright;
        }
        let bearers = self.tokens.iter().filter(|token| !token.hidden && self.scene.lighting == Lighting::Dark);
        match self.lamps_with(bearers.filter_map(|token| Some((token.at, token.glow()?))).collect()) {
            lamps if lamps.darkness.contains(at) => Brightness::Dark,
            lamps if self.scene.lighting != Lighting::Dark || lamps.bright.contains(at) => Brightness::Bright,
            lamps if lamps.lit.contains(at) => Brightness::Dim,
            _ => Brightness::Dark,
        }
    }

    fn shine(&self, lamps: &mut Lamps, at: Point, light: Light, reached: &Bitmap) {
        lamps.lit.add(&self.disc(at, light.dim.max(light.bright)).within(reached));
        lamps.bright.add(&self.disc(at, light.bright).within(reached));
    }

    pub fn sketch(&self) -> &Sketch {
        self.derived().sketch.get(|| {
            let (mut sketch, size) = (Sketch::default(), self.scene.size());
            if self.scene.picture.is_some() || self.scene.mapless {
                return sketch;
            }
            self.layout.shapes(Purpose::Floor).for_each(|shape| sketch.floor.fill(&shape.polygon(), size));
            let looks_solid = |wall: &&Wall| match wall.kind {
                WallKind::Door | WallKind::Window => false,
                WallKind::SecretDoor => wall.state != DoorState::Open,
                _ => true,
            };
            for Segment(from, to) in
                self.layout.walls.values().filter(looks_solid).map(Wall::segment).chain(self.layout.outline())
            {
                let along = (to - from).unit() * INK;
                let across = along.turned();
                sketch.ink.fill(
                    &[from - along - across, to + along - across, to + along + across, from - along + across],
                    size,
                );
            }
            sketch
        })
    }
}
