//! Reading what a campaign holds: its papers, its library, and its homebrew, with packs and CSV.

use std::collections::BTreeMap;

use axum::body::Body;
use axum::extract::State;
use axum::http::header;
use axum::response::IntoResponse;
use rules_core::campaign::{Holding, PaperText};
use rules_core::ids::Key;
use rules_core::state::Brew;
use rules_core::{Command, Refusal, SystemId};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use utoipa::{IntoParams, ToSchema};
use uuid::Uuid;

use super::archives::attachment;
use super::idempotency::Once;
use super::play::campaign;
use super::uploads::receive_text;
use super::{Json, Path, Problem, Query};
use crate::auth::Seated;
use crate::import::csv::{self, CsvPreview, Subject};
use crate::{App, import, off_thread};

const PACK_VERSION: u32 = 1;

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Path)]
pub struct PaperPath {
    paper: Uuid,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Path)]
pub struct EntryPath {
    entry: String,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Path)]
pub struct CsvPath {
    #[param(inline)]
    subject: Subject,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct CsvQuery {
    /// Only say what would happen.
    #[serde(default)]
    preview: bool,
    /// Import the good rows. Otherwise one bad row refuses them all.
    #[serde(default)]
    skip_bad: bool,
    /// For a file of one table, with no column that names it.
    name: Option<String>,
}

#[derive(Serialize, ToSchema)]
pub struct Library {
    things: Vec<Holding>,
}

#[derive(Serialize, ToSchema)]
pub struct Kinds {
    /// For each kind of entry, the JSON Schema of its `rules`.
    #[schema(value_type = HashMap<String, Value>)]
    schemas: BTreeMap<Key, Value>,
    /// For each name of a field, the words that built-in entries put there.
    suggestions: BTreeMap<String, Vec<String>>,
}

#[derive(Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Pack {
    /// Of this format: 1.
    version: u32,
    system: SystemId,
    entries: Vec<Brew>,
}

/// A page, a table or a prepared encounter, without what is kept from the caller.
#[utoipa::path(get, path = "/campaigns/{id}/papers/{paper}", params(("id" = Uuid, Path), PaperPath), responses((status = OK, description = "The paper", body = PaperText)))]
pub async fn read_paper(
    State(app): State<App>,
    seated: Seated,
    Path(path): Path<PaperPath>,
) -> Result<Json<PaperText>, Problem> {
    Ok(Json(campaign(&app, &seated).await?.paper(seated.member(), path.paper)?))
}

/// All that the caller keeps here, with what is in the archive and the bin.
#[utoipa::path(get, path = "/campaigns/{id}/library", params(("id" = Uuid, Path)), responses((status = OK, description = "The library", body = Library)))]
pub async fn library(State(app): State<App>, seated: Seated) -> Result<Json<Library>, Problem> {
    Ok(Json(Library { things: campaign(&app, &seated).await?.library(seated.member()) }))
}

/// What each kind of entry is made of, for `set_entries`.
#[utoipa::path(get, path = "/campaigns/{id}/kinds", params(("id" = Uuid, Path)), responses((status = OK, description = "The kinds", body = Kinds)))]
pub async fn kinds(State(app): State<App>, seated: Seated) -> Result<Json<Kinds>, Problem> {
    let campaign = campaign(&app, &seated).await?;
    off_thread(move || {
        let catalogue = campaign.table().catalogue;
        let is_short = |word: &String| word.len() < 40;
        let usage = catalogue
            .usage()
            .into_iter()
            .map(|(name, usage)| (name.to_owned(), usage.words.into_iter().filter(is_short).collect::<Vec<_>>()));
        let schemas = catalogue.kinds().map(|kind| (kind.id.clone(), kind.schema())).collect();
        Json(Kinds { schemas, suggestions: usage.filter(|(_, words)| !words.is_empty()).collect() })
    })
    .await
}

/// An entry as it is written, for a GM to copy or to edit.
#[utoipa::path(get, path = "/campaigns/{id}/entries/{entry}", params(("id" = Uuid, Path), EntryPath), responses((status = OK, description = "The entry", body = Brew)))]
pub async fn read_entry(
    State(app): State<App>,
    seated: Seated,
    Path(path): Path<EntryPath>,
) -> Result<Json<Brew>, Problem> {
    Ok(Json(campaign(&app, &seated).await?.brew(seated.member(), &path.entry)?))
}

/// All of a campaign's homebrew.
#[utoipa::path(get, path = "/campaigns/{id}/pack", params(("id" = Uuid, Path)), responses((status = OK, description = "The pack", body = Pack)))]
pub async fn export_pack(State(app): State<App>, seated: Seated) -> Result<impl IntoResponse, Problem> {
    seated.member().as_gm()?;
    let campaign = campaign(&app, &seated).await?;
    let entries = campaign
        .state()
        .homebrew
        .entries
        .values()
        .filter(|brew| !brew.is_deleted)
        .map(|brew| Brew::clone(brew))
        .collect();
    Ok((
        [attachment(&campaign.name, "pack.json")],
        Json(Pack { version: PACK_VERSION, system: campaign.system, entries }),
    ))
}

impl Pack {
    pub fn read(file: &[u8], system: SystemId) -> Result<Vec<Brew>, Refusal> {
        let refused = |fault| Refusal::Invalid(format!("That is not a pack of homebrew: {fault}."));
        let text = import::text(file)?;
        if !text.trim_start().starts_with('{') {
            return Err(Refusal::invalid(
                "That is not a pack of homebrew, which is JSON. A CSV file goes under Spreadsheets.",
            ));
        }
        let pack: Value = serde_json::from_str(&text).map_err(refused)?;
        if pack["version"].as_u64().is_some_and(|version| version > PACK_VERSION.into()) {
            return Err(Refusal::invalid("That pack is from a newer Astragal. Upgrade this server to use it."));
        }
        match serde_json::from_value(pack).map_err(refused)? {
            Self { system: own, entries, .. } if own == system => Ok(entries),
            Self { system: own, .. } => {
                Err(Refusal::Invalid(format!("That pack is for {}.", own.table().system.name())))
            }
        }
    }
}

/// Add a pack's entries, in place of any with the same ids: all of them, or none.
#[utoipa::path(post, path = "/campaigns/{id}/pack", params(("id" = Uuid, Path), Once), request_body = Pack, responses((status = OK, description = "Imported")))]
pub async fn import_pack(State(app): State<App>, seated: Seated, once: Once, body: Body) -> Result<(), Problem> {
    let entries = Pack::read(&receive_text(&seated, body).await?, campaign(&app, &seated).await?.system)?;
    app.rooms.command(seated.campaign, &seated.seat, once.id(), Command::SetEntries { entries }, None).await.map(drop)
}

/// The campaign's own NPCs, items or roll tables, as CSV.
#[utoipa::path(get, path = "/campaigns/{id}/csv/{subject}", params(("id" = Uuid, Path), CsvPath), responses((status = OK, description = "The file", body = String, content_type = "text/csv")))]
pub async fn export_csv(
    State(app): State<App>,
    seated: Seated,
    Path(CsvPath { subject }): Path<CsvPath>,
) -> Result<impl IntoResponse, Problem> {
    seated.member().as_gm()?;
    let campaign = campaign(&app, &seated).await?;
    let headers = [
        (header::CONTENT_TYPE, "text/csv; charset=utf-8".into()),
        attachment(&format!("{} {subject:?}", campaign.name), "csv"),
    ];
    Ok((headers, off_thread(move || csv::write(&campaign, subject)).await??))
}

/// Import NPCs, items or roll tables. One with the name of an earlier one takes its place.
#[utoipa::path(post, path = "/campaigns/{id}/csv/{subject}", params(("id" = Uuid, Path), CsvPath, CsvQuery, Once),
    request_body(content = String, content_type = "text/csv"), responses((status = OK, description = "What each row came to", body = CsvPreview)))]
pub async fn import_csv(
    State(app): State<App>,
    seated: Seated,
    Path(CsvPath { subject }): Path<CsvPath>,
    Query(query): Query<CsvQuery>,
    once: Once,
    body: Body,
) -> Result<Json<CsvPreview>, Problem> {
    let (file, campaign) = (receive_text(&seated, body).await?, campaign(&app, &seated).await?);
    let (preview, command) = off_thread(move || csv::read(&campaign, subject, &file, query.name.as_deref())).await??;
    if !query.preview {
        if !query.skip_bad {
            preview.check()?;
        }
        app.rooms.command(seated.campaign, &seated.seat, once.id(), command, None).await?;
    }
    Ok(Json(preview))
}
