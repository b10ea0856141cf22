//! Exporting, importing and copying whole campaigns.

use std::fs::File;
use std::io::Seek;

use axum::body::Body;
use axum::extract::State;
use axum::http::{HeaderMap, header};
use axum::response::{IntoResponse, Response};
use rules_core::text;
use serde::{Deserialize, Serialize};
use tokio::io::AsyncWriteExt;
use tokio::sync::Semaphore;
use tokio_util::io::ReaderStream;
use utoipa::ToSchema;
use uuid::Uuid;

use super::{Binary, Code, Json, Problem, uploads};
use crate::auth::{Caller, Seated};
use crate::{App, archive, off_thread};

const ARCHIVE_LIMIT: u64 = 8 << 30;
/// One at a time, so that archives never take more than a core from the tables.
static ARCHIVING: Semaphore = Semaphore::const_new(1);

#[derive(Serialize, ToSchema)]
pub struct Made {
    id: Uuid,
}

#[derive(Deserialize, ToSchema)]
pub struct CopyName {
    name: String,
}

async fn archiving<T: Send + 'static>(
    work: impl FnOnce() -> Result<T, Problem> + Send + 'static,
) -> Result<T, Problem> {
    let turn = ARCHIVING.acquire().await;
    off_thread(move || (work(), drop(turn)).0).await?
}

/// With the campaign's name.
async fn pack(app: &App, seated: &Seated) -> Result<(File, String), Problem> {
    seated.as_gm_in_person()?;
    let (now, app, id, by) =
        (app.rooms.look(seated.campaign, &seated.seat, None).await?, app.clone(), seated.campaign, seated.seat.id);
    let name = now.campaign.name.to_string();
    archiving(move || {
        let mut file = archive::export(&app, id, by, now.seq, app.files.scratch()?)?;
        file.rewind()?;
        Ok((file, name))
    })
    .await
}

/// A name of only plain letters, so that nothing that someone typed reaches a header.
pub fn attachment(name: &str, extension: &str) -> (header::HeaderName, String) {
    let stem: String = text::slug(name).chars().filter(char::is_ascii).collect();
    (
        header::CONTENT_DISPOSITION,
        format!(
            "attachment; filename=\"{}.{extension}\"",
            if stem.trim_matches('-').is_empty() { "campaign" } else { &stem }
        ),
    )
}

/// The whole campaign, with its history and its files. It holds every whisper and note, so it takes a sign-in.
#[utoipa::path(get, path = "/campaigns/{id}/export", params(("id" = Uuid, Path)), responses((status = OK, description = "The archive", body = inline(Binary), content_type = "application/zip")))]
pub async fn export(State(app): State<App>, seated: Seated) -> Result<Response, Problem> {
    let (file, name) = pack(&app, &seated).await?;
    let headers = [
        (header::CONTENT_TYPE, "application/zip".into()),
        (header::CONTENT_LENGTH, file.metadata()?.len().to_string()),
        attachment(&name, "astragal.zip"),
    ];
    Ok((headers, Body::from_stream(ReaderStream::with_capacity(tokio::fs::File::from_std(file), 1 << 16)))
        .into_response())
}

/// Make a campaign from an archive. The caller takes the seat of the GM who exported it.
#[utoipa::path(post, path = "/campaigns/import", request_body(content = inline(Binary), content_type = "application/octet-stream"),
    responses((status = OK, description = "The new campaign", body = Made)))]
pub async fn import(
    State(app): State<App>,
    caller: Caller,
    headers: HeaderMap,
    body: Body,
) -> Result<Json<Made>, Problem> {
    caller.as_host()?;
    let too_large = || Problem::new(Code::TooLarge, format!("An archive can be at most {} GB.", ARCHIVE_LIMIT >> 30));
    let (mut file, mut chunks, mut size) =
        (tokio::fs::File::from_std(app.files.scratch()?), body.into_data_stream(), 0);
    while size.max(uploads::declared(&headers)) <= ARCHIVE_LIMIT {
        let Some(chunk) = uploads::next_chunk(&mut chunks).await? else {
            file.flush().await?;
            let file = file.into_std().await;
            return archiving(move || Ok(Json(Made { id: archive::import(&app, caller.account.id, None, file)? })))
                .await;
        };
        size += chunk.len() as u64;
        file.write_all(&chunk).await?;
    }
    Err(too_large())
}

/// Make a copy of a campaign. Its players have seats there, which they can be given links to.
#[utoipa::path(post, path = "/campaigns/{id}/copy", params(("id" = Uuid, Path)), request_body = CopyName, responses((status = OK, description = "The copy", body = Made)))]
pub async fn copy(
    State(app): State<App>,
    caller: Caller,
    seated: Seated,
    Json(new): Json<CopyName>,
) -> Result<Json<Made>, Problem> {
    caller.as_host()?;
    let (name, (file, _)) = (text::name("A campaign's name", &new.name)?, pack(&app, &seated).await?);
    archiving(move || Ok(Json(Made { id: archive::import(&app, caller.account.id, Some(&name), file)? }))).await
}
