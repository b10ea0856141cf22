//! A map's walls, sorted into buckets so that a question reads only those nearby.

use uuid::Uuid;

use super::{Point, Segment};

pub(super) const BUCKET: f64 = 4.0;
/// Ends that miss another wall by less than this are joined to it. Exported doors miss by up to 0.04.
const HAIR: f64 = 0.07;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Blocks {
    Sight,
    Movement,
}

#[derive(Clone, Copy, Debug)]
pub struct Barrier {
    pub segment: Segment,
    pub blocks_sight: bool,
    pub blocks_movement: bool,
    /// It blocks only what starts on its right, as one looks from its first end to its second.
    pub is_one_way: bool,
    /// It blocks only while this door is shut.
    pub door: Option<Uuid>,
}

#[derive(Debug)]
pub struct Barriers {
    pub size: Point,
    columns: i32,
    rows: i32,
    buckets: Vec<Vec<u32>>,
    all: Vec<Barrier>,
}

impl Barrier {
    pub fn solid(segment: Segment) -> Self {
        Self { segment, blocks_sight: true, blocks_movement: true, is_one_way: false, door: None }
    }

    pub(super) fn stops(&self, what: Blocks, from: Point, is_open: &dyn Fn(Uuid) -> bool) -> bool {
        let Segment(a, b) = self.segment;
        (if what == Blocks::Sight { self.blocks_sight } else { self.blocks_movement })
            && (!self.is_one_way || (b - a).cross(from - a) > 0.0)
            && !self.door.is_some_and(is_open)
    }
}

impl Barriers {
    pub fn new(size: Point, barriers: impl IntoIterator<Item = Barrier>) -> Self {
        let (columns, rows) = ((size.0 / BUCKET) as i32 + 1, (size.1 / BUCKET) as i32 + 1);
        let mut index = Self { size, columns, rows, buckets: Vec::new(), all: Vec::new() };
        barriers.into_iter().for_each(|barrier| index.insert(barrier));
        let mut joins = Vec::new();
        for barrier in &index.all {
            for end in [barrier.segment.0, barrier.segment.1] {
                let near = index.near(end - Point(HAIR, HAIR), end + Point(HAIR, HAIR));
                let gaps = near.map(|other| (other, Segment(end, other.segment.at(other.segment.along(end)))));
                joins.extend(gaps.filter(|(_, gap)| (1e-9..HAIR).contains(&gap.length())).take(4).map(
                    |(other, gap)| Barrier {
                        blocks_sight: barrier.blocks_sight && other.blocks_sight,
                        blocks_movement: barrier.blocks_movement && other.blocks_movement,
                        door: barrier.door.filter(|_| barrier.door == other.door),
                        ..Barrier::solid(gap)
                    },
                ));
            }
        }
        joins.into_iter().for_each(|join| index.insert(join));
        // A sliver longer at each end, so that no rounding opens a joint.
        for Barrier { segment, .. } in &mut index.all {
            let sliver = (segment.1 - segment.0).unit() * 1e-6;
            *segment = Segment(segment.0 - sliver, segment.1 + sliver);
        }
        index
    }

    fn insert(&mut self, barrier: Barrier) {
        self.buckets.resize((self.columns * self.rows) as usize, Vec::new());
        let (low, high) = Point::bounds([barrier.segment.0, barrier.segment.1]);
        for (x, y) in self.covering(low - Point(1e-3, 1e-3), high + Point(1e-3, 1e-3)) {
            if barrier.segment.distance(Point(f64::from(x) + 0.5, f64::from(y) + 0.5) * BUCKET) <= BUCKET * 0.71 {
                self.buckets[(y * self.columns + x) as usize].push(self.all.len() as u32);
            }
        }
        self.all.push(barrier);
    }

    fn covering(&self, low: Point, high: Point) -> impl Iterator<Item = (i32, i32)> + use<> {
        let span = |low: f64, high: f64, count: i32| {
            ((low / BUCKET).floor() as i32).max(0)..=((high / BUCKET).floor() as i32).min(count - 1)
        };
        let (across, down) = (span(low.0, high.0, self.columns), span(low.1, high.1, self.rows));
        down.flat_map(move |y| across.clone().map(move |x| (x, y)))
    }

    pub fn is_empty(&self) -> bool {
        self.all.is_empty()
    }

    /// Those that may enter a box. Some come more than once.
    pub(super) fn near(&self, low: Point, high: Point) -> impl Iterator<Item = &Barrier> {
        let buckets = self.covering(low, high).filter_map(|(x, y)| self.buckets.get((y * self.columns + x) as usize));
        buckets.flatten().map(|index| &self.all[*index as usize])
    }

    /// Where `way` is first stopped. Brushing a wall's end is enough, but starting on a wall is not.
    pub fn stop(&self, what: Blocks, way: Segment, is_open: &dyn Fn(Uuid) -> bool) -> Option<f64> {
        let (low, high) = Point::bounds([way.0, way.1]);
        let meetings = self.near(low, high).filter_map(|barrier| {
            way.meets(barrier.segment).filter(|along| *along > 1e-6 && barrier.stops(what, way.0, is_open))
        });
        meetings.min_by(f64::total_cmp)
    }
}
