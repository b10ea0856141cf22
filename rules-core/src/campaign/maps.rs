//! Editing a map: walls, marks, doors and painted fog.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use uuid::Uuid;

use super::{scenes, undo};
use crate::encounter::{Resolution, Step};
use crate::geometry::{Bitmap, Point, Segment, Shape, ShapeKind};
use crate::ids::SceneId;
use crate::refusal::{Refusal, within};
use crate::state::{Change, Character, DoorState, Edit, Light, MapEdit, Mark, Purpose, Stage, Token, Wall, WallKind};
use crate::text;

const WALL_LIMIT: usize = 30_000;
const MARK_LIMIT: usize = 2_000;
const PLAYERS_MARK_LIMIT: usize = 200;
const POINT_LIMIT: usize = 1_000;

/// Each wall or mark with an `id` replaces that one, and each without is new.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(default, deny_unknown_fields)]
pub struct MapChange {
    pub scene: Option<SceneId>,
    pub walls: Vec<Wall>,
    pub marks: Vec<Mark>,
    pub remove: Vec<Uuid>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "kebab-case")]
pub enum FogTool {
    /// Nothing there is seen, until it is revealed.
    Cover,
    /// Uncovers it, and shows it to everyone as explored.
    Reveal,
    /// Players forget all that they have explored.
    Reset,
}

pub fn check_point(point: &Point) -> Result<(), Refusal> {
    [point.0, point.1]
        .into_iter()
        .try_for_each(|along| within("A place on the map", along, -10_000.0..=10_000.0).map(drop))
}

pub fn check_shape(shape: &Shape) -> Result<(), Refusal> {
    let counts = match shape.kind {
        ShapeKind::Spot => 1..=1,
        ShapeKind::Stroke => 1..=POINT_LIMIT,
        _ => 2..=2,
    };
    within("This shape's number of points", shape.points.len(), counts)?;
    shape.points.iter().try_for_each(check_point)
}

pub fn check_radius(radius: f64) -> Result<(), Refusal> {
    within("A radius in squares", radius, 0.0..=1_000.0).map(drop)
}

pub fn check_light(light: &Light) -> Result<(), Refusal> {
    check_radius(light.bright).and(check_radius(light.dim))
}

pub fn edit(cx: &mut Resolution, change: &MapChange) -> Step<()> {
    let edit = checked(cx, change)?;
    undo::make(cx, &Edit::Map(scenes::stage(cx, change.scene)?.scene.id, Arc::new(edit)))
}

/// A player is told that what isn't theirs doesn't exist, since it may be hidden from them.
pub fn checked(cx: &mut Resolution, change: &MapChange) -> Step<MapEdit> {
    let (stage, by) = (scenes::stage(cx, change.scene)?, cx.by);
    let layout = &stage.layout;
    let is_plain = |mark: &Mark| {
        mark.purpose.is_open()
            && !mark.gm_only
            && mark.leads_to.is_none()
            && mark.picture.is_none()
            && mark.light.is_none()
            && mark.patch.is_none()
    };
    let is_open_to_players = change.walls.is_empty() && change.marks.iter().all(is_plain);
    if !by.is_gm() && !is_open_to_players {
        return Err(Refusal::GmOnly.into());
    }
    let has_mark =
        |id: &Uuid| layout.marks.get(id).is_some_and(|mark| by.is_gm() || (mark.by == Some(by.id) && is_plain(mark)));
    let has_wall = |id: &Uuid| by.is_gm() && layout.walls.contains_key(id);
    let are_known = change.walls.iter().all(|wall| wall.id.is_nil() || has_wall(&wall.id))
        && change.marks.iter().all(|mark| mark.id.is_nil() || has_mark(&mark.id));
    if !are_known || !change.remove.iter().all(|id| has_mark(id) || has_wall(id)) {
        return Err(Refusal::NotFound("wall or mark of yours").into());
    }
    // Only what adds is counted, since players' marks and split walls can take a scene past a limit.
    let new_walls = change.walls.iter().filter(|wall| wall.id.is_nil()).count();
    if new_walls > 0 {
        within("A scene's number of walls", layout.walls.len() + new_walls, 0..=WALL_LIMIT)?;
    }
    let new_marks = change.marks.iter().filter(|mark| mark.id.is_nil()).count();
    if new_marks > 0 {
        let (marks, limit) =
            (layout.marks.keys().filter(|id| has_mark(id)), if by.is_gm() { MARK_LIMIT } else { PLAYERS_MARK_LIMIT });
        within("The number of your marks on a scene", marks.count() + new_marks, 0..=limit)?;
    }

    let mut edit = MapEdit { remove: change.remove.clone(), ..MapEdit::default() };
    for wall in &change.walls {
        [wall.from, wall.to].iter().try_for_each(check_point)?;
        if wall.from.tidy() == wall.to.tidy() {
            return Err(Refusal::invalid("A wall needs two different ends.").into());
        }
        edit.walls.push(Wall { from: wall.from.tidy(), to: wall.to.tidy(), ..*wall });
    }
    if let [opening] = edit.walls[..] {
        make_room(&stage, opening, &mut edit);
    }
    for mark in &change.marks {
        check_mark(cx, mark)?;
        let mark = match layout.marks.get(&mark.id).filter(|old| old.patch == mark.patch) {
            None if mark.patch.is_some() || mark.purpose == Purpose::Area => {
                &cx.system.area(cx.catalogue, mark).ok_or(Refusal::NotFound("kind of area"))?
            }
            _ => mark,
        };
        let id = if mark.id.is_nil() { cx.new_id()? } else { mark.id };
        let shape = Shape::new(mark.shape.kind, mark.shape.points.iter().map(|point| point.tidy()).collect::<Vec<_>>());
        edit.marks.push(Arc::new(Mark {
            id,
            shape,
            by: layout.marks.get(&id).map_or(Some(by.id), |old| old.by),
            ..mark.clone()
        }));
    }
    for wall in edit.walls.iter_mut().filter(|wall| wall.id.is_nil()) {
        wall.id = cx.new_id()?;
    }
    edit.marks
        .first()
        .map(|mark| mark.id)
        .or(edit.walls.first().map(|wall| wall.id))
        .into_iter()
        .for_each(|id| cx.created(id));
    Ok(edit)
}

fn check_mark(cx: &Resolution, mark: &Mark) -> Result<(), Refusal> {
    check_shape(&mark.shape)?;
    mark.light.iter().try_for_each(check_light)?;
    mark.icon.iter().try_for_each(|icon| text::icon(icon).map(drop))?;
    mark.leads_to.iter().try_for_each(|scene| scenes::stage(cx, Some(*scene)).map(drop))?;
    if !mark.text.is_empty() || mark.purpose == Purpose::Text {
        text::message("A note", &mark.text, 2_000)?;
    }
    let needs_area = matches!(
        mark.purpose,
        Purpose::Template | Purpose::Darkness | Purpose::Terrain | Purpose::Zone | Purpose::Floor | Purpose::Prop
    );
    match mark.purpose {
        Purpose::Light if mark.light.is_none() => Err(Refusal::invalid("A light needs its `light`.")),
        _ if needs_area && (mark.shape.polygon().is_empty() || mark.shape.span().length() == 0.0) => {
            Err(Refusal::invalid("That needs a box, a circle, a cone or a line."))
        }
        _ => Ok(()),
    }
}

/// A door or window drawn along a wall takes that stretch of it.
fn make_room(stage: &Stage, opening: Wall, edit: &mut MapEdit) {
    let is_new_opening = opening.id.is_nil() && opening.kind != WallKind::Wall;
    for wall in stage.layout.walls.values().filter(|wall| is_new_opening && wall.kind == WallKind::Wall) {
        let (line, way) = (wall.segment(), (wall.to - wall.from).unit());
        let [a, b] = [opening.from, opening.to].map(|end| line.along(end));
        if a != b && [opening.from, opening.to].iter().all(|end| way.cross(*end - wall.from).abs() < 0.05) {
            edit.remove.push(wall.id);
            let rest = [Segment(wall.from, line.at(a.min(b))), Segment(line.at(a.max(b)), wall.to)];
            edit.walls.extend(
                rest.iter().filter(|rest| rest.length() > 0.001).map(|rest| Wall::new(rest.0, rest.1, WallKind::Wall)),
            );
        }
    }
}

/// Whether something this far from a token's centre is next to it.
pub fn is_at_hand(token: &Token, distance: f64) -> bool {
    distance <= f64::from(token.width) / 2.0 + 1.0
}

pub fn check_able(cx: &Resolution, character: &Character) -> Result<(), Refusal> {
    match character.name() {
        name if cx.table().is_down(character) => Err(Refusal::Invalid(format!("{name} is down."))),
        name if character.encounter.is_some() && !cx.state().has_turn(character) => {
            Err(Refusal::Invalid(format!("It is not {name}'s turn.")))
        }
        _ => Ok(()),
    }
}

pub fn door(cx: &mut Resolution, scene: Option<SceneId>, id: Uuid, state: DoorState) -> Step<()> {
    let stage = scenes::stage(cx, scene)?;
    let is_known =
        cx.by.is_gm() || cx.state().picture(cx.by).is_some_and(|seen| seen.doors.iter().any(|door| door.id == id));
    let door = stage.layout.walls.get(&id).filter(|wall| is_known && wall.door().is_some());
    if !cx.by.is_gm() {
        // Distance comes first, so that trying a remembered door from afar tells nothing of what became of it.
        let remembered = cx
            .state()
            .picture(cx.by)
            .and_then(|seen| seen.doors.iter().find(|door| door.id == id).copied())
            .ok_or(Refusal::NotFound("door"))?;
        let is_near = |token: &&Token| {
            is_at_hand(token, Segment(remembered.from, remembered.to).distance(token.at))
                && cx.by.controls(&cx.character(token.id))
        };
        let mut hands = stage.tokens.iter().filter(is_near).map(|token| check_able(cx, &cx.character(token.id)));
        hands
            .clone()
            .find(Result::is_ok)
            .or_else(|| hands.next())
            .unwrap_or_else(|| Err(Refusal::invalid("Move next to the door first.")))?;
        match (door.map(|door| door.state), state) {
            (_, DoorState::Locked) => return Err(Refusal::GmOnly.into()),
            (Some(DoorState::Locked), _) => return Err(Refusal::invalid("It is locked.").into()),
            _ => {}
        }
    }
    let walls = vec![Wall { state, ..*door.ok_or(Refusal::NotFound("door"))? }];
    cx.emit(Change::MapEdited(stage.scene.id, Arc::new(MapEdit { walls, ..MapEdit::default() })));
    Ok(())
}

pub fn paint_fog(cx: &mut Resolution, scene: Option<SceneId>, tool: FogTool, shape: Option<&Shape>) -> Step<()> {
    let stage = scenes::stage(cx, scene)?;
    shape.into_iter().try_for_each(check_shape)?;
    let (id, layout) = (stage.scene.id, &stage.layout);
    let area = shape.map_or_else(|| stage.whole().clone(), |shape| Bitmap::of(&shape.polygon(), stage.scene.size()));
    match tool {
        FogTool::Cover => undo::make(cx, &Edit::Fog(id, layout.covered.with(&area), layout.revealed.without(&area))),
        FogTool::Reveal => undo::make(cx, &Edit::Fog(id, layout.covered.without(&area), layout.revealed.with(&area))),
        FogTool::Reset if shape.is_some() => {
            Err(Refusal::invalid("Fog is reset for the whole scene, so it takes no shape.").into())
        }
        FogTool::Reset => {
            cx.emit(Change::FogPainted(id, layout.covered.clone(), Bitmap::default()));
            cx.emit(Change::MemoriesErased(id));
            Ok(())
        }
    }
}
