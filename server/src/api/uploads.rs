//! Receiving files, and the pictures and sounds that are kept whole.

use std::time::Duration;

use axum::body::{Body, BodyDataStream, Bytes};
use axum::extract::State;
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{IntoResponse, Response};
use futures_util::StreamExt;
use rules_core::{Command, Refusal};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};
use uuid::Uuid;

use super::idempotency::Once;
use super::play::campaign;
use super::{Binary, Code, Json, Path, Problem, Query};
use crate::auth::Seated;
use crate::files::{self, BYTE_LIMIT, Turn};
use crate::{App, import};

/// Room for the largest picture as base64, inside a map file.
const UPLOAD_LIMIT: usize = BYTE_LIMIT / 5 * 7;
const STALL: Duration = Duration::from_secs(30);
/// The most of a sound that one ranged answer holds.
const STRETCH: u64 = 2 << 20;
const FOR_GOOD: (header::HeaderName, &str) = (header::CACHE_CONTROL, "private, max-age=31536000, immutable");

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct Filing {
    name: Option<String>,
    folder: Option<String>,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Path)]
pub struct UploadPath {
    upload: Uuid,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct Size {
    /// Up to 1,920 pixels a side, and not 512.
    #[serde(default)]
    large: bool,
}

#[derive(Serialize, ToSchema)]
pub struct Uploaded {
    id: Uuid,
}

pub fn declared(headers: &HeaderMap) -> u64 {
    headers.get(header::CONTENT_LENGTH).and_then(|length| length.to_str().ok()?.parse().ok()).unwrap_or(0)
}

pub async fn next_chunk(chunks: &mut BodyDataStream) -> Result<Option<Bytes>, Problem> {
    let chunk = tokio::time::timeout(STALL, chunks.next()).await.ok().and_then(|chunk| chunk.transpose().ok());
    chunk.ok_or_else(|| Problem::malformed("The upload was cut off."))
}

/// The whole of a GM's file of text, such as a pack.
pub async fn receive_text(seated: &Seated, body: Body) -> Result<Bytes, Problem> {
    const LIMIT: usize = 4 << 20;
    seated.member().as_gm()?;
    let too_large = |_| Problem::new(Code::TooLarge, format!("That file can be at most {} MB.", LIMIT >> 20));
    axum::body::to_bytes(body, LIMIT).await.map_err(too_large)
}

/// The whole file, from a GM, once there is room for it in memory.
pub async fn receive<'a>(
    app: &'a App,
    seated: &Seated,
    headers: &HeaderMap,
    body: Body,
) -> Result<(Bytes, Turn<'a>), Problem> {
    seated.member().as_gm()?;
    let too_large = || {
        let limits = format!(
            "A picture or a sound can be at most {} MB, and a map file {} MB.",
            BYTE_LIMIT >> 20,
            UPLOAD_LIMIT >> 20
        );
        Problem::new(Code::TooLarge, limits)
    };
    let declared = declared(headers) as usize;
    if declared > UPLOAD_LIMIT {
        return Err(too_large());
    }
    let room = app.files.room_for(if declared == 0 { UPLOAD_LIMIT } else { declared }).await?;
    let (mut file, mut chunks) = (Vec::with_capacity(declared), body.into_data_stream());
    while let Some(chunk) = next_chunk(&mut chunks).await? {
        file.extend_from_slice(&chunk);
        if file.len() > UPLOAD_LIMIT {
            return Err(too_large());
        }
    }
    Ok((file.into(), room))
}

/// Upload a picture, for a token, a prop or a page, or a sound. It joins the library.
#[utoipa::path(post, path = "/campaigns/{id}/uploads", params(("id" = Uuid, Path), Filing, Once),
    request_body(content = inline(Binary), content_type = "application/octet-stream"), responses((status = OK, description = "The upload", body = Uploaded)))]
pub async fn add_upload(
    State(app): State<App>,
    seated: Seated,
    Query(filing): Query<Filing>,
    once: Once,
    headers: HeaderMap,
    body: Body,
) -> Result<Json<Uploaded>, Problem> {
    let (file, _room) = receive(&app, &seated, &headers, body).await?;
    let (is_sound, name) =
        (files::is_sound(&file), filing.name.as_deref().and_then(import::scene_name).unwrap_or("An upload".into()));
    let upload = app.files.add_upload(&app.files.turn().await?, seated.campaign, file).await?;
    let command = Command::AddUpload { upload, name, folder: filing.folder.unwrap_or_default(), is_sound };
    let made = app.rooms.command(seated.campaign, &seated.seat, once.id(), command, None).await;
    let made = made.map(|done| done.created.unwrap_or(upload));
    // A request that has run before keeps its first file.
    if made.as_ref().map_or_else(|problem| !problem.is_unavailable(), |id| *id != upload) {
        app.files.discard(seated.campaign, upload).await;
    }
    Ok(Json(Uploaded { id: made? }))
}

/// The picture of a token, a prop or a page that the caller knows of.
#[utoipa::path(get, path = "/campaigns/{id}/pictures/{upload}", params(("id" = Uuid, Path), UploadPath, Size),
    responses((status = OK, description = "A PNG or a JPEG", body = inline(Binary), content_type = "image/*")))]
pub async fn read_picture(
    State(app): State<App>,
    seated: Seated,
    Path(path): Path<UploadPath>,
    Query(size): Query<Size>,
) -> Result<Response, Problem> {
    if !campaign(&app, &seated).await?.state().shows_picture(seated.member(), path.upload) {
        return Err(Refusal::NotFound("picture").into());
    }
    let picture = app.files.picture(seated.campaign, path.upload, size.large).await?;
    Ok(([FOR_GOOD, (header::CONTENT_TYPE, files::media_type(&picture).unwrap_or("image/png"))], picture)
        .into_response())
}

/// A sound that is playing, or for a GM any. It takes a `Range`.
#[utoipa::path(get, path = "/campaigns/{id}/sounds/{upload}", params(("id" = Uuid, Path), UploadPath),
    responses((status = OK, description = "The sound", body = inline(Binary), content_type = "audio/*"), (status = PARTIAL_CONTENT, description = "Part of it", body = inline(Binary), content_type = "audio/*")))]
pub async fn read_sound(
    State(app): State<App>,
    seated: Seated,
    Path(path): Path<UploadPath>,
    headers: HeaderMap,
) -> Result<Response, Problem> {
    let (files, id, sound) = (&app.files, seated.campaign, path.upload);
    if !campaign(&app, &seated).await?.state().shows_upload(seated.member(), sound) {
        return Err(Refusal::NotFound("sound").into());
    }
    let length = files.sound_length(id, sound).await?;
    let kind = files::media_type(&files.sound(id, sound, 0..length.min(256)).await?).unwrap_or("audio/mpeg");
    let always = [FOR_GOOD, (header::CONTENT_TYPE, kind), (header::ACCEPT_RANGES, "bytes")];
    let asked =
        headers.get(header::RANGE).and_then(|range| http_range_header::parse_range_header(range.to_str().ok()?).ok());
    let Some(range) = asked.and_then(|ranges| ranges.validate(length).ok()?.into_iter().next()) else {
        return Ok((always, files.sound(id, sound, 0..length).await?).into_response());
    };
    let (first, last) = (*range.start(), (*range.end()).min(range.start() + STRETCH - 1));
    let part = [(header::CONTENT_RANGE, format!("bytes {first}-{last}/{length}"))];
    Ok((StatusCode::PARTIAL_CONTENT, always, part, files.sound(id, sound, first..last + 1).await?).into_response())
}
