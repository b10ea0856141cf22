//! What can be seen from a point.
//!
//! The view is four quarters, each like a camera's. Across a quarter, the nearness (1 ÷ depth) of a straight wall is a
//! straight line, so the view is the upper edge of some lines. Walls are added to it from near to far, a row of buckets
//! at a time, and only where it still reaches that row. Walls may cross, and the cost follows what is seen.

use uuid::Uuid;

use super::walls::BUCKET;
use super::{Barriers, Blocks, Point};

/// Across a quarter, from −1 to 1: up to `end`, the nearness at `u` is `base + slope * u`.
#[derive(Clone, Copy, PartialEq)]
struct Span {
    end: f64,
    base: f64,
    slope: f64,
}

impl Span {
    fn nearness(self, u: f64) -> f64 {
        self.base + self.slope * u
    }
}

/// The polygon seen from `eye`, as far as the map's edge or a box of this `range`.
pub fn visible_from(walls: &Barriers, eye: Point, range: f64, is_open: &dyn Fn(Uuid) -> bool) -> Vec<Point> {
    // Off any wall that runs through the eye, so that it has a side to look from.
    let eye = Point(eye.0.clamp(1e-3, walls.size.0 - 1e-3) + 1.3e-4, eye.1.clamp(1e-3, walls.size.1 - 1e-3) + 0.7e-4);
    let (mut polygon, mut scratch) = (Vec::new(), Vec::new());
    let edges = [walls.size.0 - eye.0, walls.size.1 - eye.1, eye.0, eye.1];
    for (ahead, edge) in [Point(1.0, 0.0), Point(0.0, 1.0), Point(-1.0, 0.0), Point(0.0, -1.0)].into_iter().zip(edges) {
        let (aside, limit) = (ahead.turned(), edge.min(range));
        let place = |u: f64, depth: f64| eye + (ahead + aside * u) * depth;
        let mut view = vec![Span { end: 1.0, base: limit.recip(), slope: 0.0 }];
        let (mut near, mut far) = (0.0, BUCKET - eye.dot(ahead).rem_euclid(BUCKET));
        while near < limit {
            let open = open_stretches(&view, near, far);
            for &(from, to) in &open {
                let (low, high) = Point::bounds([
                    place(from, near + 1e-9),
                    place(to, near + 1e-9),
                    place(from, far - 1e-9),
                    place(to, far - 1e-9),
                ]);
                for barrier in walls.near(low, high) {
                    let [a, b] = [barrier.segment.0, barrier.segment.1]
                        .map(|end| Point((end - eye).dot(ahead), (end - eye).dot(aside)));
                    if let Some((start, span)) = project(a, b).filter(|_| barrier.stops(Blocks::Sight, eye, is_open)) {
                        cover(&mut view, start, span, &mut scratch);
                    }
                }
            }
            (near, far) = (if open.is_empty() { limit } else { far }, far + BUCKET);
        }
        let mut start = -1.0;
        for span in view {
            polygon.extend([start, span.end].map(|u| place(u, span.nearness(u).recip())));
            start = span.end;
        }
    }
    polygon
}

/// Where the view reaches beyond `near`. Stretches that would share a bucket are joined.
fn open_stretches(view: &[Span], near: f64, far: f64) -> Vec<(f64, f64)> {
    let (mut open, mut start) = (Vec::<(f64, f64)>::new(), -1.0);
    for span in view {
        if span.nearness(start).min(span.nearness(span.end)) * near < 1.0 {
            match open.last_mut().filter(|last| (start - last.1) * far < BUCKET) {
                Some(last) => last.1 = span.end,
                None => open.push((start, span.end)),
            }
        }
        start = span.end;
    }
    open
}

/// A wall between two points (depth, aside), as the stretch of the quarter that it covers.
fn project(a: Point, b: Point) -> Option<(f64, Span)> {
    let (a, b) = if a.cross(b) < 0.0 { (b, a) } else { (a, b) };
    let area = a.cross(b);
    // An end outside the quarter counts only if the wall crosses the quarter's edge on its way there.
    let across = |end: Point, edge: f64| match end.1.abs() <= end.0 {
        true => Some(end.1 / end.0),
        false => (a.cross(Point(1.0, edge)) >= 0.0 && Point(1.0, edge).cross(b) >= 0.0).then_some(edge),
    };
    let (start, end) = (across(a, -1.0)?, across(b, 1.0)?);
    (area > 1e-12 && start < end).then(|| (start, Span { end, base: (b.1 - a.1) / area, slope: (a.0 - b.0) / area }))
}

/// Puts a wall into the view, wherever it is nearer than what is there.
fn cover(view: &mut Vec<Span>, start: f64, wall: Span, scratch: &mut Vec<Span>) {
    let first = view.partition_point(|span| span.end <= start);
    let (mut last, mut from, mut is_seen) = (first, if first == 0 { -1.0 } else { view[first - 1].end }, false);
    scratch.clear();
    let mut put = |span: Span, end: f64| match scratch
        .last_mut()
        .filter(|last| (last.base, last.slope) == (span.base, span.slope))
    {
        Some(last) => last.end = end,
        None => scratch.push(Span { end, ..span }),
    };
    while let Some(&old) = view.get(last).filter(|_| from < wall.end) {
        let (low, high) = (from.max(start), old.end.min(wall.end));
        let [lead, trail] = [low, high].map(|u| wall.nearness(u) - old.nearness(u) * (1.0 + 1e-9));
        let crossing = low + (high - low) * lead / (lead - trail);
        let (begins, ends) = (if lead > 0.0 { low } else { crossing }, if trail > 0.0 { high } else { crossing });
        if (lead > 0.0 || trail > 0.0) && begins < ends {
            is_seen = true;
            if from < begins {
                put(old, begins);
            }
            put(wall, ends);
            from = ends;
        }
        if from < old.end {
            put(old, old.end);
        }
        (last, from) = (last + 1, old.end);
    }
    if is_seen {
        view.splice(first..last, scratch.drain(..));
    }
}
