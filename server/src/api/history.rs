//! The log, searching, recaps, and fetching what a rewind or a copy needs.

use std::sync::Arc;

use axum::extract::State;
use axum::http::header;
use axum::response::IntoResponse;
use rules_core::campaign::Past;
use rules_core::campaign::search::{self, Finding};
use rules_core::ids::LineId;
use rules_core::log::{LineKind, LineView};
use rules_core::refusal::within;
use rules_core::{Command, Refusal, Role, recap};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};
use uuid::Uuid;

use super::play::{campaign, committed};
use super::{Json, Problem, Query};
use crate::auth::Seated;
use crate::store::{Direction, Reading, Receipt};
use crate::{App, off_thread};

const FOUND_LIMIT: usize = 20;
/// A silence this long ends a game night.
const NIGHT_GAP: i64 = 4 * 3_600_000;
const NIGHT_LINES: usize = 20_000;

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct LogQuery {
    /// Start after the line with this id, or with `left` where the caller's browser last left the table. With neither this nor
    /// `before`, start at the beginning.
    after: Option<String>,
    /// End before the line with this id, or with `end` at the latest line.
    before: Option<String>,
    /// 100 unless given, and at most 1,000 are sent.
    #[param(value_type = Option<u32>, minimum = 1)]
    limit: Option<String>,
    /// Only lines with words that start with each of these. It pages backward.
    search: Option<String>,
}

#[derive(Serialize, ToSchema)]
pub struct LogPage {
    /// Oldest first.
    lines: Vec<LineView>,
    /// The next call's `after` (or `before`), or null if there is no more.
    next: Option<LineId>,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct SearchQuery {
    /// Words, each of which must start a word of what is found.
    q: String,
}

#[derive(Serialize, ToSchema)]
pub struct SearchResults {
    found: Vec<Finding>,
    /// The latest that match, oldest first. The log's `search` has the rest.
    lines: Vec<LineView>,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct RecapQuery {
    /// The night's last line. If left out, the latest.
    until: Option<Uuid>,
}

/// Runs a command, first fetching what it needs from outside its room.
pub async fn submit(app: &App, seated: &Seated, id: Uuid, mut command: Command) -> Result<Receipt, Problem> {
    match Box::pin(fetch(app, seated, &mut command)).await {
        Ok(other) => app.rooms.command(seated.campaign, &seated.seat, id, command, other.map(Arc::new)).await,
        Err(problem) => app.rooms.earlier(seated.campaign, &seated.seat, id).await?.ok_or(problem),
    }
}

async fn fetch(app: &App, seated: &Seated, command: &mut Command) -> Result<Option<Past>, Problem> {
    let line = match *command {
        Command::Rewind { line } | Command::TakeBack { line } | Command::Replay { line, .. } => line,
        Command::CopyIn { campaign, ref ids } => return borrow(app, seated, campaign, ids).await.map(Some),
        _ => return Ok(None),
    };
    seated.member().as_gm()?;
    let (seq, found) =
        app.store.line(seated.campaign, seated.member(), line).await?.ok_or(Refusal::NotFound("line"))?;
    let moment = match command {
        Command::Rewind { .. } => seq,
        Command::TakeBack { .. } if found.wordings.iter().any(|(_, wording)| wording.kind == LineKind::Rewind) => {
            *command = Command::Rewind { line };
            seq - 1
        }
        _ => {
            let now = campaign(app, seated).await?;
            now.latest()
                .map(|deed| deed.before)
                .filter(|before| *before < seq && !found.is_lasting)
                .ok_or(Refusal::NotLatest)?
        }
    };
    Ok(Some(app.store.load(seated.campaign, moment).await?.0))
}

/// The files go first, so that nothing ever names one that isn't there.
async fn borrow(app: &App, seated: &Seated, source: Uuid, ids: &[String]) -> Result<Past, Problem> {
    seated.member().as_gm()?;
    let own = app.store.memberships(seated.account()?).await?;
    own.iter().find(|own| own.id == source && own.role == Role::Gm).ok_or(Refusal::NotFound("campaign of yours"))?;
    let (past, _) = app.store.load(source, i64::MAX).await?;
    for upload in past.campaign.files_of(seated.member(), ids)?.into_iter().filter(|_| source != seated.campaign) {
        app.files.copy(source, seated.campaign, upload).await?;
    }
    Ok(past)
}

/// A page of the lines that the caller may read.
#[utoipa::path(get, path = "/campaigns/{id}/log", params(("id" = Uuid, Path), LogQuery), responses((status = OK, description = "The page", body = LogPage)))]
pub async fn log(
    State(app): State<App>,
    seated: Seated,
    Query(query): Query<LogQuery>,
) -> Result<Json<LogPage>, Problem> {
    let [after, before, search] =
        [query.after, query.before, query.search].map(|given| given.filter(|text| !text.is_empty()));
    let limit = super::resources::limit(query.limit)?;
    let (store, now, search) =
        (&app.store, committed(&app, &seated).await?, search.map(|typed| search::Query::new(&typed)));
    let way = if before.is_some() || search.is_some() { Direction::Earlier } else { Direction::Later };
    let reading = Reading { search: search.as_ref(), ..Reading::new(&seated, &now, way, limit) };
    let page = match (after.as_deref(), before.as_deref()) {
        (Some(_), _) if way == Direction::Earlier => {
            return Err(Problem::malformed("`after` can't go with `before` or `search`."));
        }
        (None, None | Some("end")) => {
            store.log(reading, if way == Direction::Later { 0 } else { now.seq + 1 }, Vec::new()).await?
        }
        (Some("left"), _) => {
            store
                .log(reading, store.left_at(reading.id, reading.reader.id).await?.unwrap_or(now.seq), Vec::new())
                .await?
        }
        (Some(line), _) | (_, Some(line)) => {
            let line = LineId(line.parse().map_err(|_| Refusal::NotFound("line"))?);
            store.log_from(reading, line).await?.ok_or(Refusal::NotFound("line"))?
        }
    };
    let edge = if way == Direction::Later { page.lines.last() } else { page.lines.first() };
    Ok(Json(LogPage { next: edge.filter(|_| page.has_more).map(|line| line.id), lines: page.lines }))
}

/// Search all that the caller may see: the journal, characters, scenes, entries and the log.
#[utoipa::path(get, path = "/campaigns/{id}/search", params(("id" = Uuid, Path), SearchQuery), responses((status = OK, description = "What was found", body = SearchResults)))]
pub async fn search(
    State(app): State<App>,
    seated: Seated,
    Query(typed): Query<SearchQuery>,
) -> Result<Json<SearchResults>, Problem> {
    let (now, reader, query) = (committed(&app, &seated).await?, seated.member(), search::Query::new(&typed.q));
    within("The number of words to search for", query.terms().len(), 1..=8)?;
    let reading = Reading { search: Some(&query), ..Reading::new(&seated, &now, Direction::Earlier, FOUND_LIMIT) };
    let lines = app.store.log(reading, now.seq + 1, Vec::new()).await?.lines;
    Ok(Json(SearchResults {
        found: off_thread(move || now.campaign.search(reader, &query, FOUND_LIMIT)).await?,
        lines,
    }))
}

/// A game night as Markdown, with each player's dice against what was to be expected. It has what the caller may read.
#[utoipa::path(get, path = "/campaigns/{id}/recap", params(("id" = Uuid, Path), RecapQuery), responses((status = OK, description = "The recap", body = String, content_type = "text/markdown")))]
pub async fn recap(
    State(app): State<App>,
    seated: Seated,
    Query(query): Query<RecapQuery>,
) -> Result<impl IntoResponse, Problem> {
    let (now, reader) = (committed(&app, &seated).await?, seated.member());
    let last = match query.until {
        Some(line) => app.store.line(seated.campaign, reader, LineId(line)).await?.ok_or(Refusal::NotFound("line"))?.0,
        None => now.seq,
    };
    let reading = Reading::new(&seated, &now, Direction::Earlier, NIGHT_LINES);
    let lines = app.store.night(reading, last, NIGHT_GAP).await?;
    let began =
        jiff::Timestamp::from_millisecond(lines.first().map_or(crate::now(), |line| line.at)).unwrap_or_default();
    let title = format!("{}, {}", now.campaign.name, began.strftime("%-d %B %Y"));
    let headers =
        [(header::CONTENT_TYPE, "text/markdown; charset=utf-8".into()), super::archives::attachment(&title, "md")];
    Ok((headers, recap::recap(&title, now.campaign.state(), reader, &lines)))
}
