//! Shapes drawn on a map: templates, rooms, zones and strokes of the pen.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Point, Segment};

const CIRCLE_SIDES: usize = 48;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Shape {
    pub kind: ShapeKind,
    pub points: Vec<Point>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "kebab-case")]
pub enum ShapeKind {
    /// One point.
    Spot,
    /// Two opposite corners.
    Box,
    /// Its centre, and a point on its edge.
    Circle,
    /// Its tip, and the middle of its far end, which is as wide as the cone is long.
    Cone,
    /// Its two ends. It is one square wide.
    Line,
    /// Any number of points, joined. It has no inside.
    Stroke,
}

impl Shape {
    pub fn new(kind: ShapeKind, points: impl Into<Vec<Point>>) -> Self {
        Self { kind, points: points.into() }
    }

    pub fn anchor(&self) -> Point {
        self.points.first().copied().unwrap_or_default()
    }

    pub fn span(&self) -> Segment {
        Segment(self.anchor(), self.points.last().copied().unwrap_or_default())
    }

    /// Its edge, as a convex polygon.
    pub fn polygon(&self) -> Vec<Point> {
        let Segment(from, to) = self.span();
        let across = (to - from).turned();
        match self.kind {
            ShapeKind::Spot | ShapeKind::Stroke => Vec::new(),
            ShapeKind::Box => vec![from, Point(to.0, from.1), to, Point(from.0, to.1)],
            ShapeKind::Cone => vec![from, to - across * 0.5, to + across * 0.5],
            ShapeKind::Line => {
                [(from, -0.5), (to, -0.5), (to, 0.5), (from, 0.5)].map(|(end, side)| end + across.unit() * side).into()
            }
            ShapeKind::Circle => {
                let angles =
                    (0..CIRCLE_SIDES).map(|side| (side as f64 * std::f64::consts::TAU / CIRCLE_SIDES as f64).sin_cos());
                angles.map(|(y, x)| from + Point(x, y) * across.length()).collect()
            }
        }
    }

    /// Its edge counts as inside.
    pub fn contains(&self, point: Point) -> bool {
        if self.kind == ShapeKind::Circle {
            return (point - self.anchor()).length() <= self.span().length() + 1e-6;
        }
        let polygon = self.polygon();
        let sides = || edges(&polygon).map(|Segment(from, to)| (to - from).cross(point - from));
        sides().any(|side| side.abs() > 1e-9) && (sides().all(|side| side >= -1e-6) || sides().all(|side| side <= 1e-6))
    }
}

pub(super) fn edges(polygon: &[Point]) -> impl Iterator<Item = Segment> + Clone {
    polygon.iter().zip(polygon.iter().cycle().skip(1)).map(|(from, to)| Segment(*from, *to))
}

/// The edge of some shapes taken together: the stretches that have one of them on only one side.
pub fn outline(shapes: &[&Shape]) -> Vec<Segment> {
    let polygons: Vec<_> = shapes.iter().map(|shape| shape.polygon()).collect();
    let boxes: Vec<_> = polygons.iter().map(|polygon| Point::bounds(polygon.iter().copied())).collect();
    let mut outline = Vec::new();
    for (polygon, (low, high)) in polygons.iter().zip(&boxes) {
        let is_near = |index: &usize| {
            boxes[*index].0.0 <= high.0 + 0.1
                && boxes[*index].0.1 <= high.1 + 0.1
                && boxes[*index].1.0 >= low.0 - 0.1
                && boxes[*index].1.1 >= low.1 - 0.1
        };
        let near: Vec<_> = (0..shapes.len()).filter(is_near).collect();
        for edge in edges(polygon) {
            let others = near.iter().flat_map(|index| edges(&polygons[*index]));
            let mut cuts: Vec<_> = others.filter_map(|other| edge.meets(other)).chain([0.0, 1.0]).collect();
            cuts.sort_by(f64::total_cmp);
            // Wide enough to clear the bulge of a circle over its polygon's side.
            let aside = (edge.1 - edge.0).unit().turned() * (edge.length() * 0.02).clamp(0.01, 0.2);
            let is_inside = |point| near.iter().any(|index| shapes[*index].contains(point));
            let stretches = cuts.windows(2).map(|cut| Segment(edge.at(cut[0]).tidy(), edge.at(cut[1]).tidy()));
            outline.extend(stretches.filter(|stretch| {
                stretch.length() > 0.0 && is_inside(stretch.at(0.5) + aside) != is_inside(stretch.at(0.5) - aside)
            }));
        }
    }
    outline
}
