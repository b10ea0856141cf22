//! Making and changing scenes, and moving people between them.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use uuid::Uuid;

use super::maps::{self, MapChange};
use super::undo;
use crate::encounter::{Resolution, Step};
use crate::geometry::{Bitmap, Blocks, Grid, Point, Segment, Shape};
use crate::ids::{CharacterId, MemberId, SceneId};
use crate::refusal::{Refusal, within};
use crate::state::{
    Change, Character, Edit, Floor, Light, Lighting, MapEdit, Mark, Picture, Purpose, Scene, Stage, Token, Wall,
};
use crate::text;

const SIDES: std::ops::RangeInclusive<f64> = 1.0..=1_000.0;
const AREA_LIMIT: f64 = 100_000.0;
const SCENE_LIMIT: usize = 1_000;

/// What is left out stays, or in a new scene is the usual.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct SceneChange {
    pub scene: Option<SceneId>,
    pub name: Option<String>,
    pub columns: Option<f64>,
    pub rows: Option<f64>,
    pub grid: Option<Grid>,
    pub floor: Option<Floor>,
    pub picture: Option<Picture>,
    pub lighting: Option<Lighting>,
    pub baked: Option<bool>,
    pub objects_block: Option<bool>,
    pub mapless: Option<bool>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(default, deny_unknown_fields)]
pub struct NewScene {
    pub with: SceneChange,
    pub walls: Vec<Wall>,
    pub marks: Vec<Mark>,
}

/// The scene named, or else the sender's own. A player can only name their own.
pub fn stage(cx: &Resolution, id: Option<SceneId>) -> Result<Stage, Refusal> {
    let own = cx.state().stage_of(cx.by).map(|own| own.scene.id);
    cx.state().stage_for(cx.by, id.or(own).ok_or(Refusal::NotFound("scene"))?).cloned()
}

fn changed(old: &Scene, new: &SceneChange) -> Result<Scene, Refusal> {
    let scene = Scene {
        id: old.id,
        name: text::name("A scene's name", new.name.as_ref().unwrap_or(&old.name))?,
        columns: within("A scene's columns", new.columns.unwrap_or(old.columns), SIDES)?,
        rows: within("A scene's rows", new.rows.unwrap_or(old.rows), SIDES)?,
        grid: new.grid.clone().unwrap_or_else(|| old.grid.clone()),
        floor: new.floor.unwrap_or(old.floor),
        picture: new.picture.or(old.picture),
        lighting: new.lighting.unwrap_or(old.lighting),
        baked: new.baked.unwrap_or(old.baked),
        objects_block: new.objects_block.unwrap_or(old.objects_block),
        mapless: new.mapless.unwrap_or(old.mapless),
    };
    within("A scene's area in squares", scene.columns * scene.rows, 1.0..=AREA_LIMIT)?;
    within("A square's length", scene.grid.scale, 0.01..=10_000.0)?;
    text::name("A unit", &scene.grid.unit)?;
    maps::check_point(&scene.grid.offset)?;
    scene
        .picture
        .iter()
        .try_for_each(|picture| within("A picture's side", picture.width.min(picture.height), 1..=1 << 20).map(drop))?;
    Ok(scene)
}

pub fn add(cx: &mut Resolution, new: &NewScene) -> Step<()> {
    within(
        "The number of scenes",
        cx.state().scenes.values().filter(|stage| !stage.deleted).count() + 1,
        1..=SCENE_LIMIT,
    )?;
    let id = SceneId(cx.new_id()?);
    cx.emit(Change::SceneSet(Arc::new(changed(&Scene::new(id, "A new scene"), &new.with)?)));
    cx.emit(Change::MemberSent(cx.by.id, id));
    let contents = maps::checked(
        cx,
        &MapChange { scene: Some(id), walls: new.walls.clone(), marks: new.marks.clone(), remove: Vec::new() },
    )?;
    cx.emit(Change::MapEdited(id, Arc::new(contents)));
    cx.created(id.0);
    Ok(())
}

pub fn edit(cx: &mut Resolution, new: &SceneChange) -> Step<()> {
    let stage = stage(cx, new.scene)?;
    let scene = changed(&stage.scene, new)?;
    if let Some(outside) = stage.tokens.iter().find(|token| token.at.0 >= scene.columns || token.at.1 >= scene.rows) {
        return Err(Refusal::Invalid(format!(
            "{} would be off a map of that size. Move them first.",
            cx.character(outside.id).name()
        ))
        .into());
    }
    set(cx, &stage, scene, 1.0)
}

/// Puts the tokens on the scene's new grid, with their places multiplied by `factor`.
fn set(cx: &mut Resolution, old: &Stage, scene: Scene, factor: f64) -> Step<()> {
    let is_regridded =
        factor != 1.0 || (scene.grid.kind, scene.grid.offset) != (old.scene.grid.kind, old.scene.grid.offset);
    cx.emit(Change::SceneSet(Arc::new(scene)));
    for token in old.tokens.iter().filter(|_| is_regridded) {
        let token = cx.settled(&cx.character(token.id), Token { at: token.at * factor, ..*token }, 0)?;
        cx.emit(Change::TokenPlaced(token));
    }
    Ok(())
}

/// All that is on the map keeps its place on the picture. What was explored is forgotten, since its cells no longer fit.
pub fn align(cx: &mut Resolution, scene: Option<SceneId>, corners: Segment, squares: i32) -> Step<()> {
    let stage = stage(cx, scene)?;
    let (corner, _) = Point::bounds([corners.0, corners.1]);
    let factor = f64::from(within("The number of squares", squares, 1..=1_000)?) / (corners.1.0 - corners.0.0).abs();
    let (size, offset) = (
        (stage.scene.size() * factor).tidy(),
        Point((corner.0 * factor).rem_euclid(1.0), (corner.1 * factor).rem_euclid(1.0)).tidy(),
    );
    let change = SceneChange {
        columns: Some(size.0),
        rows: Some(size.1),
        grid: Some(Grid { offset, ..stage.scene.grid.clone() }),
        ..SceneChange::default()
    };
    let scene = changed(&stage.scene, &change)?;

    let scaled = |point: Point| (point * factor).tidy();
    let mark = |mark: &Arc<Mark>| {
        let light = mark.light.map(|light| Light { bright: light.bright * factor, dim: light.dim * factor, ..light });
        Arc::new(Mark {
            shape: Shape::new(mark.shape.kind, mark.shape.points.iter().copied().map(scaled).collect::<Vec<_>>()),
            light,
            ..Mark::clone(mark)
        })
    };
    let walls = stage
        .layout
        .walls
        .values()
        .map(|wall| Wall { from: scaled(wall.from), to: scaled(wall.to), ..*wall })
        .collect();
    cx.emit(Change::MapEdited(
        scene.id,
        Arc::new(MapEdit { walls, marks: stage.layout.marks.values().map(mark).collect(), remove: Vec::new() }),
    ));
    let covered = if stage.layout.covered.is_empty() { Bitmap::default() } else { Bitmap::whole(size) };
    cx.emit(Change::FogPainted(scene.id, covered, Bitmap::default()));
    cx.emit(Change::MemoriesErased(scene.id));
    set(cx, &stage, scene, factor)
}

pub fn remove(cx: &mut Resolution, scene: SceneId) -> Step<()> {
    stage(cx, Some(scene))?;
    undo::make(cx, &Edit::SceneDeleted(scene, true))
}

/// Its NPCs go with it, and come back with it.
pub fn set_deleted(cx: &mut Resolution, scene: SceneId, deleted: bool) -> Step<()> {
    let state = cx.state();
    let is_there = |member| state.stage_of(member).is_some_and(|stage| stage.scene.id == scene);
    let is_in_play = |token: &Token| {
        state.characters[&token.id].profile.owner.is_some() || state.characters[&token.id].encounter.is_some()
    };
    if deleted
        && (state.shown == Some(scene)
            || state.audience().any(is_there)
            || state.tokens_on(scene).iter().any(is_in_play))
    {
        return Err(Refusal::invalid("That scene is in play. Take the players to another, and end its fights.").into());
    }
    let lookers: Vec<_> = state
        .sent
        .iter()
        .filter(|(_, at)| **at == scene)
        .filter_map(|(member, _)| Some((*member, state.shown?)))
        .collect();
    lookers.into_iter().for_each(|(member, shown)| cx.emit(Change::MemberSent(member, shown)));
    cx.emit(Change::SceneDeleted(scene, deleted));
    Ok(())
}

pub fn view(cx: &mut Resolution, scene: SceneId) -> Step<()> {
    cx.emit(Change::MemberSent(cx.by.id, stage(cx, Some(scene))?.scene.id));
    Ok(())
}

pub fn show(cx: &mut Resolution, scene: SceneId, members: Option<&[MemberId]>, at: Option<Point>) -> Step<()> {
    stage(cx, Some(scene))?;
    if members.unwrap_or_default().iter().any(|member| !cx.state().seats.contains_key(member)) {
        return Err(Refusal::NotFound("member").into());
    }
    let goes = |one: &&Arc<Character>| {
        !one.deleted
            && one.scene != scene
            && one.profile.owner.is_some_and(|owner| members.is_none_or(|members| members.contains(&owner)))
    };
    let at = at.unwrap_or_else(|| gathering_place(cx, scene));
    for traveller in cx.state().characters.values().filter(goes).cloned().collect::<Vec<_>>() {
        carry(cx, &traveller, scene, at)?;
    }
    match members {
        Some(members) => members.iter().for_each(|member| cx.emit(Change::MemberSent(*member, scene))),
        None => cx.emit(Change::SceneShown(scene)),
    }
    Ok(())
}

fn carry(cx: &mut Resolution, traveller: &Character, scene: SceneId, at: Point) -> Step<()> {
    undo::put_token(cx, &cx.settled(traveller, Token { scene, at, ..cx.token(traveller)? }, 0)?)
}

/// Where a hero arrives: by the rest of the party, or in the first room sketched, or left of the middle.
pub fn gathering_place(cx: &Resolution, scene: SceneId) -> Point {
    let stage = &cx.state().scenes[&scene];
    let party = stage.tokens.iter().find(|token| !token.hidden && cx.character(token.id).profile.owner.is_some());
    let room = stage
        .layout
        .shapes(Purpose::Floor)
        .map(|room| Point::bounds(room.polygon()))
        .map(|(low, high)| Segment(low, high).at(0.5));
    let on_the_map =
        |point: &Point| (0.0..stage.scene.columns).contains(&point.0) && (0.0..stage.scene.rows).contains(&point.1);
    let leftmost = room.filter(on_the_map).min_by(|a, b| a.0.total_cmp(&b.0));
    party
        .map(|token| token.at)
        .filter(|_| stage.is_fogged())
        .or(leftmost)
        .unwrap_or(Point(stage.scene.columns * 0.3, stage.scene.rows / 2.0))
}

/// They arrive at the stair that leads back, if there is one.
pub fn take_stairs(cx: &mut Resolution, id: CharacterId, pin: Uuid) -> Step<()> {
    let traveller = cx.character(id);
    let (token, here) = (cx.token(&traveller)?, cx.stage(&traveller));
    let pin = here
        .layout
        .marks
        .get(&pin)
        .filter(|pin| cx.state().shows_mark(cx.by, pin))
        .ok_or(Refusal::NotFound("stair"))?;
    let there = pin
        .leads_to
        .map(|scene| &cx.state().scenes[&scene])
        .filter(|there| !there.deleted)
        .ok_or(Refusal::NotFound("stair"))?;
    let way = Segment(token.at, pin.shape.anchor());
    if !cx.by.is_gm() {
        if !maps::is_at_hand(&token, way.length()) || here.is_blocked(Blocks::Movement, way) {
            return Err(Refusal::Invalid(format!("Move {} next to it first.", traveller.name())).into());
        }
        maps::check_able(cx, &traveller)?;
    }
    let back = there.layout.marks.values().find(|mark| mark.leads_to == Some(token.scene) && mark.id != pin.id);
    let (scene, size) = (there.scene.id, there.scene.size());
    let at =
        back.map(|back| back.shape.anchor()).filter(|at| at.0 >= 0.0 && at.1 >= 0.0 && at.0 < size.0 && at.1 < size.1);
    let at = at.unwrap_or_else(|| gathering_place(cx, scene));
    cx.note(id, format!("{} takes the stairs", traveller.name()));
    carry(cx, &traveller, scene, at)
}
