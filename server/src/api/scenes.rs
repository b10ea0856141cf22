//! Scenes over REST: importing them, reading their walls, and their pictures.

use axum::body::{Body, Bytes};
use axum::extract::State;
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{IntoResponse, Response};
use rules_core::Command;
use rules_core::campaign::{Measurement, SceneChange};
use rules_core::geometry::{Point, Segment, Shape};
use rules_core::ids::SceneId;
use rules_core::state::{Light, Picture, Purpose, Scene, Wall, WallKind};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};
use uuid::Uuid;

use super::idempotency::Once;
use super::play::campaign;
use super::uploads::receive;
use super::{Binary, Json, Path, Problem, Query, etag};
use crate::auth::{Looking, Seated};
use crate::files::{Mask, Tile};
use crate::{App, import, off_thread};

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct Naming {
    /// For a file that doesn't name its scene.
    name: Option<String>,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Path)]
pub struct ScenePath {
    scene: Uuid,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Path)]
pub struct TilePath {
    scene: Uuid,
    /// 0 is full size, and each level is half the one before. A tile is 512 pixels square.
    level: u32,
    x: u32,
    y: u32,
}

#[derive(Serialize, ToSchema)]
pub struct ImportedScene {
    id: Option<Uuid>,
    /// What was left out or guessed.
    notes: Vec<String>,
    /// The file held no picture. Send one to the scene's `picture`.
    needs_picture: bool,
}

#[derive(Serialize, ToSchema)]
pub struct Plan {
    #[serde(flatten)]
    scene: Scene,
    /// Those with the nil id are the outline of sketched rooms. Both lists are empty for a player.
    walls: Vec<Wall>,
    lights: Vec<PlacedLight>,
}

#[derive(Serialize, ToSchema)]
pub struct PlacedLight {
    id: Uuid,
    at: Point,
    #[serde(flatten)]
    light: Light,
}

/// Stores a map's picture, if there is one, and runs the command that uses it. A refusal takes the picture away again.
/// It runs in a task of its own, so that a caller who leaves can't stop it halfway.
async fn commit_map(
    app: App,
    seated: Seated,
    id: Uuid,
    file: Option<Bytes>,
    command: impl FnOnce(Option<Picture>) -> Command + Send + 'static,
) -> Result<Option<Uuid>, Problem> {
    if let Some(earlier) = app.rooms.earlier(seated.campaign, &seated.seat, id).await? {
        return Ok(earlier.created);
    }
    let work = tokio::spawn(async move {
        let picture = match file {
            Some(file) => Some(app.files.add_map(&app.files.turn().await?, seated.campaign, file).await?),
            None => None,
        };
        let done = app.rooms.command(seated.campaign, &seated.seat, id, command(picture), None).await;
        if let Some(picture) = picture.filter(|_| done.as_ref().is_err_and(|problem| !problem.is_unavailable())) {
            app.files.discard(seated.campaign, picture.id).await;
        }
        Ok(done?.created)
    });
    work.await.map_err(|_| Problem::unavailable())?
}

/// Make a scene from a PNG, JPEG or WebP picture, a Universal VTT file or a Foundry scene.
#[utoipa::path(post, path = "/campaigns/{id}/scenes/import", params(("id" = Uuid, Path), Naming, Once),
    request_body(content = inline(Binary), content_type = "application/octet-stream"), responses((status = OK, description = "The scene", body = ImportedScene)))]
pub async fn import_scene(
    State(app): State<App>,
    seated: Seated,
    Query(naming): Query<Naming>,
    once: Once,
    headers: HeaderMap,
    body: Body,
) -> Result<Json<ImportedScene>, Problem> {
    let (file, _room) = receive(&app, &seated, &headers, body).await?;
    let import::Imported { mut scene, picture, notes } = {
        let _turn = app.files.turn().await?;
        off_thread(move || import::read(file)).await??
    };
    let needs_picture = picture.is_none();
    let command = move |picture: Option<Picture>| {
        let (columns, rows) = picture.map(|picture| import::guess_size(picture.width, picture.height)).unzip();
        let with = scene.with;
        scene.with = SceneChange {
            picture,
            name: with.name.or(naming.name.as_deref().and_then(import::scene_name)),
            columns: with.columns.or(columns),
            rows: with.rows.or(rows),
            ..with
        };
        Command::AddScene(Box::new(scene))
    };
    Ok(Json(ImportedScene {
        id: commit_map(app.clone(), seated, once.id(), picture, command).await?,
        notes,
        needs_picture,
    }))
}

/// Give a scene a picture, which is stretched over it.
#[utoipa::path(post, path = "/campaigns/{id}/scenes/{scene}/picture", params(("id" = Uuid, Path), ScenePath, Once),
    request_body(content = inline(Binary), content_type = "application/octet-stream"), responses((status = OK, description = "Done")))]
pub async fn set_picture(
    State(app): State<App>,
    seated: Seated,
    Path(path): Path<ScenePath>,
    once: Once,
    headers: HeaderMap,
    body: Body,
) -> Result<(), Problem> {
    let (file, _room) = receive(&app, &seated, &headers, body).await?;
    let command = move |picture| {
        Command::EditScene(SceneChange { scene: Some(SceneId(path.scene)), picture, ..SceneChange::default() })
    };
    commit_map(app.clone(), seated, once.id(), Some(file), command).await.map(drop)
}

/// A scene, with its walls and lights if the caller is a GM.
#[utoipa::path(get, path = "/campaigns/{id}/scenes/{scene}", params(("id" = Uuid, Path), ScenePath), responses((status = OK, description = "The scene", body = Plan)))]
pub async fn read_scene(
    State(app): State<App>,
    seated: Seated,
    Path(path): Path<ScenePath>,
) -> Result<Json<Plan>, Problem> {
    let campaign = campaign(&app, &seated).await?;
    let stage = campaign.state().stage_for(seated.member(), SceneId(path.scene))?;
    let mut plan = Plan { scene: Scene::clone(&stage.scene), walls: Vec::new(), lights: Vec::new() };
    if seated.member().is_gm() {
        let outline = stage.layout.outline().into_iter().map(|Segment(from, to)| Wall::new(from, to, WallKind::Wall));
        plan.walls.extend(stage.layout.walls.values().copied().chain(outline));
        let lights = stage.layout.marks.values().filter(|mark| mark.purpose == Purpose::Light);
        plan.lights.extend(
            lights.filter_map(|mark| Some(PlacedLight { id: mark.id, at: mark.shape.anchor(), light: mark.light? })),
        );
    }
    Ok(Json(plan))
}

/// A tile of a scene's picture. A player gets only the pixels that they have explored.
#[utoipa::path(get, path = "/campaigns/{id}/scenes/{scene}/tiles/{level}/{x}/{y}", params(("id" = Uuid, Path), TilePath),
    responses((status = OK, description = "A JPEG", body = inline(Binary), content_type = "image/jpeg")))]
pub async fn read_tile(
    State(app): State<App>,
    seated: Seated,
    Path(path): Path<TilePath>,
    headers: HeaderMap,
) -> Result<Response, Problem> {
    let (campaign, viewer, tile) =
        (campaign(&app, &seated).await?, seated.member(), Tile { level: path.level, x: path.x, y: path.y });
    let mask = off_thread(move || {
        let (state, vision) = (campaign.state(), campaign.state().vision(viewer));
        Mask::of(
            &state.stage_for(viewer, SceneId(path.scene))?.scene,
            tile,
            vision.as_ref().map(|vision| &vision.explored),
        )
    });
    let mask = mask.await??;
    let tag = format!("\"{}\"", mask.hash());
    let caching =
        [(header::ETAG, &*tag), (header::CACHE_CONTROL, "private, no-cache"), (header::CONTENT_TYPE, "image/jpeg")];
    if etag::is_held(&headers, &tag) {
        return Ok((StatusCode::NOT_MODIFIED, caching).into_response());
    }
    Ok((caching, app.files.tile(seated.campaign, mask).await?).into_response())
}

/// How long a shape is on the caller's scene, and whom it catches.
#[utoipa::path(post, path = "/campaigns/{id}/measure", params(("id" = Uuid, Path)), request_body = Shape,
    responses((status = OK, description = "The measurement", body = Measurement)))]
pub async fn measure(
    State(app): State<App>,
    Looking(seated): Looking,
    Json(shape): Json<Shape>,
) -> Result<Json<Measurement>, Problem> {
    Ok(Json(campaign(&app, &seated).await?.measure(seated.member(), &shape)?))
}
