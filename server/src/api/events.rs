//! Server-sent events: what a socket sends, one way, picked up where it was dropped.
//!
//! An event's id is that of the last line that it has brought, since a count would betray what is hidden.

use std::convert::Infallible;

use axum::extract::State;
use axum::http::HeaderMap;
use axum::response::IntoResponse;
use axum::response::sse::{Event, KeepAlive, Sse};
use futures_util::{StreamExt, stream};
use rules_core::Refusal;
use rules_core::ids::LineId;
use rules_core::view::Update;
use serde::Deserialize;
use tokio::time::timeout;
use uuid::Uuid;

use super::feed::{Feed, LINES_AT_A_TIME, Manner, first_message, last_lines};
use super::{Problem, Query};
use crate::App;
use crate::auth::{Seated, header_text};
use crate::room::{Committed, ServerMessage};
use crate::store::{Direction, Page, Reading};

/// The id of a stream that began before there was any line.
const START: &str = "start";

struct Listening {
    app: App,
    seated: Seated,
    feed: Feed,
    /// Missed lines are still to send: those after this one, as far as the view that was sent.
    behind: Option<(LineId, Committed)>,
}

/// Follow a campaign as server-sent events.
///
/// Each event is named after the `type` of the `ServerMessage` that is its data: a `view` first, then `update`s. With
/// `Last-Event-ID`, the view is fresh, and its `lines` and those of the updates are every line since, each once.
#[utoipa::path(get, path = "/campaigns/{id}/events",
    params(("id" = Uuid, Path), Manner, ("Last-Event-ID" = Option<String>, Header, nullable = false, description = "The last event's id, or any line's, or `start` for the whole log")),
    responses((status = OK, description = "The view, then updates", body = ServerMessage, content_type = "text/event-stream")))]
pub async fn events(
    State(app): State<App>,
    seated: Seated,
    Query(manner): Query<Manner>,
    headers: HeaderMap,
) -> Result<impl IntoResponse, Problem> {
    let (feed, now) = Feed::open(&app, &seated, manner).await?;
    let last = header_text(&headers, "last-event-id").filter(|id| !id.is_empty());
    let mut log = match last {
        None => last_lines(&app, &seated, &now).await?,
        Some(START) => lines_after(&app, &seated, &now, None).await?,
        Some(id) => {
            let line = LineId(id.parse::<Uuid>().map_err(|_| Refusal::NotFound("line"))?);
            lines_after(&app, &seated, &now, Some(line)).await?
        }
    };
    let behind = log.lines.last().filter(|_| last.is_some() && log.has_more).map(|line| line.id);
    log.has_more = last.map_or(log.has_more, |id| id != START);
    let first = event(&first_message(&seated, &now, log), Some(last.unwrap_or(START)));
    let listening = Listening { app, seated, feed, behind: behind.map(|line| (line, now)) };
    let rest = stream::unfold(listening, async |mut listening| Some((listening.next().await?, listening)));
    let events = stream::iter(first).chain(rest).map(Ok::<_, Infallible>);
    // The header keeps nginx from holding events back.
    Ok(([("x-accel-buffering", "no")], Sse::new(events).keep_alive(KeepAlive::new())))
}

async fn lines_after(app: &App, seated: &Seated, now: &Committed, line: Option<LineId>) -> Result<Page, Problem> {
    let reading = Reading::new(seated, now, Direction::Later, LINES_AT_A_TIME);
    match line {
        Some(line) => Ok(app.store.log_from(reading, line).await?.ok_or(Refusal::NotFound("line"))?),
        None => Ok(app.store.log(reading, 0, Vec::new()).await?),
    }
}

impl Listening {
    /// None ends the stream.
    async fn next(&mut self) -> Option<Event> {
        let time_left = self.seated.time_left();
        if time_left.is_zero() || self.feed.updates.is_closed() {
            return None;
        }
        let Some((line, now)) = self.behind.take() else {
            return event(&timeout(time_left, self.feed.updates.recv()).await.ok()??, None);
        };
        let Page { lines, has_more } = lines_after(&self.app, &self.seated, &now, Some(line)).await.ok()?;
        self.behind = lines.last().filter(|_| has_more).map(|line| (line.id, now));
        event(&ServerMessage::Update(Box::new(Update { lines, ..Update::default() })).text(), None)
    }
}

/// A room serialises a message once for all who get it, so its name and its id are read back out of it.
fn event(message: &[u8], usual_id: Option<&str>) -> Option<Event> {
    #[derive(Deserialize)]
    struct Outline<'a> {
        r#type: &'a str,
        #[serde(default, borrow)]
        lines: Vec<Line<'a>>,
    }

    #[derive(Deserialize)]
    struct Line<'a> {
        id: &'a str,
    }

    let text = std::str::from_utf8(message).ok()?;
    let outline: Outline = serde_json::from_str(text).ok()?;
    let id = outline.lines.last().map(|line| line.id).or(usual_id);
    Some(id.into_iter().fold(Event::default().event(outline.r#type), Event::id).data(text))
}
