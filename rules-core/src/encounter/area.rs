//! The ground that a spell covers, and whom it catches there.

use schemars::JsonSchema;
use std::sync::Arc;

use serde::Deserialize;

use super::{Choice, Field, Input, Question, Resolution, Step};
use crate::geometry::{Blocks, Feet, Grid, Point, Segment, Shape, ShapeKind};
use crate::ids::{SceneId, icon};
use crate::state::{Change, Character, Colour, MapEdit, Mark, Patch, Purpose, Stage, Token};

const ARC_STEPS: i32 = 12;

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Area {
    shape: Figure,
    size: Feet,
    /// Of a line. One square, if left out.
    width: Option<Feet>,
    /// The radius of an eye in the middle that is spared.
    inner: Option<Feet>,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
enum Figure {
    /// Centred on the aim, with `size` as its radius.
    Circle,
    /// Centred on the aim, with `size` as its side.
    Square,
    /// From the caster toward the aim.
    Line,
    /// Centred on the aim, and facing the caster.
    Wall,
    /// Half a circle of wall about the caster, through the aim, of radius at most `size`.
    Arc,
    Ring,
}

/// An area, put on the map.
pub struct Placed<'a> {
    area: &'a Area,
    pub shape: Shape,
    /// Walls shelter those whom they hide from here.
    origin: Point,
    aim: Point,
}

impl Area {
    /// Its aim gives only a direction.
    pub fn is_from_caster(&self) -> bool {
        matches!(self.shape, Figure::Line | Figure::Arc | Figure::Ring)
    }

    /// About a character, a circle is measured from the edge of their square.
    pub fn place(&self, grid: &Grid, from: Point, aim: Point, is_on_someone: bool) -> Placed<'_> {
        let (size, toward) = (grid.squares(self.size), if aim == from { Point(1.0, 0.0) } else { (aim - from).unit() });
        let bend = |turn: f64| {
            let (radius, steps) =
                ((aim - from).length().clamp(1.0, size.max(1.0)) - 0.5, ARC_STEPS * (turn * 2.0) as i32);
            let at = |step: i32| ((f64::from(step) / f64::from(steps) - 0.5) * turn * std::f64::consts::TAU).sin_cos();
            (0..=steps)
                .map(at)
                .map(|(across, along)| from + (toward * along + toward.turned() * across) * radius.max(0.75))
                .collect()
        };
        let end = from + toward * (size + 0.5);
        let (kind, points): (_, Vec<_>) = match (self.shape, self.width.map(|width| grid.squares(width) / 2.0)) {
            (Figure::Circle, _) => {
                (ShapeKind::Circle, vec![aim, aim + Point(size + if is_on_someone { 0.5 } else { 0.05 }, 0.0)])
            }
            (Figure::Square, _) => {
                (ShapeKind::Box, [-0.5, 0.5].map(|half| aim + Point(1.0, 1.0) * (size * half + 0.01)).into())
            }
            (Figure::Line, None) => (ShapeKind::Line, vec![from, end]),
            (Figure::Line, Some(half)) => {
                let corners = [(from, -half), (end, -half), (end, half), (from, half), (from, -half)];
                (ShapeKind::Stroke, corners.map(|(end, side)| end + toward.turned() * side).into())
            }
            // On the near edge of the square, so that no one stands in it.
            (Figure::Wall, _) => {
                (ShapeKind::Stroke, [-0.5, 0.5].map(|half| aim - toward * 0.5 + toward.turned() * (size * half)).into())
            }
            (Figure::Arc, _) => (ShapeKind::Stroke, bend(0.5)),
            (Figure::Ring, _) => (ShapeKind::Stroke, bend(1.0)),
        };
        let shape = Shape::new(kind, points.into_iter().map(Point::tidy).collect::<Vec<_>>());
        Placed { area: self, shape, origin: if self.is_from_caster() { from } else { aim }, aim }
    }
}

impl Placed<'_> {
    fn holds(&self, grid: &Grid, at: Point) -> bool {
        let is_inside = match (self.area.shape, &self.shape.points[..]) {
            (Figure::Line, [first, second, _, fourth, _]) => [second, fourth].iter().all(|corner| {
                let side = **corner - *first;
                (0.0..=side.dot(side)).contains(&(at - *first).dot(side))
            }),
            _ => self.shape.contains(at),
        };
        is_inside && self.area.inner.is_none_or(|inner| (at - self.aim).length() > grid.squares(inner))
    }

    /// Nearest first. Whoever the GM keeps hidden is not yet in play.
    pub fn caught(&self, cx: &Resolution, caster: &Character) -> Vec<Arc<Character>> {
        let (stage, grid) = (cx.stage(caster), cx.grid(caster));
        let is_open = |token: &&Token| {
            !token.hidden
                && self.holds(grid, token.at)
                && !stage.is_blocked(Blocks::Sight, Segment(self.origin, token.at))
        };
        let mut tokens: Vec<_> = stage.tokens.iter().filter(is_open).collect();
        tokens.sort_by(|a, b| (a.at - self.aim).length().total_cmp(&(b.at - self.aim).length()));
        tokens.iter().map(|token| cx.character(token.id)).collect()
    }
}

impl Resolution<'_> {
    /// Puts a mark on a map, under a new id.
    pub fn lay(&mut self, scene: SceneId, mark: Mark) -> Step<()> {
        let marks = vec![Arc::new(Mark { id: self.new_id()?, ..mark })];
        self.emit(Change::MapEdited(scene, Arc::new(MapEdit { marks, ..MapEdit::default() })));
        Ok(())
    }

    /// A round patch on someone's map.
    pub fn lay_disc(&mut self, on: &Character, centre: Point, radius: Feet, colour: Colour, patch: Patch) -> Step<()> {
        let shape = Shape::new(ShapeKind::Circle, [centre, centre + Point(self.grid(on).squares(radius), 0.0)]);
        self.lay(on.scene, Mark { colour, patch: Some(patch), ..Mark::new(Purpose::Area, shape) })
    }

    /// Takes the spent ones off every map. Gives each, with its scene.
    pub fn remove_patches(&mut self, is_spent: impl Fn(&Patch) -> bool) -> Vec<(SceneId, Arc<Mark>)> {
        let on = |stage: &Stage| {
            stage
                .layout
                .patches()
                .filter(|(_, patch)| is_spent(patch))
                .map(|(mark, _)| (stage.scene.id, mark.clone()))
                .collect::<Vec<_>>()
        };
        let spent: Vec<_> = self.state().scenes.values().flat_map(on).collect();
        for (scene, mark) in &spent {
            self.emit(Change::MapEdited(*scene, Arc::new(MapEdit { remove: vec![mark.id], ..MapEdit::default() })));
        }
        spent
    }

    /// With no map, the GM says whom an area catches.
    pub fn caught_in_words(&mut self, what: &str) -> Step<Vec<Arc<Character>>> {
        let question = Question::to_gm(
            format!("Whom does {what} catch?"),
            vec![Choice::new("these", "Those picked", icon("targeted"))],
        );
        let answer = self.ask(question.asking(Field::new("who", "Caught", Input::Characters).optional()))?;
        let named = answer.values.characters("who").into_iter().filter_map(|id| self.state().characters.get(&id));
        Ok(named.filter(|one| !one.deleted).cloned().collect())
    }
}
