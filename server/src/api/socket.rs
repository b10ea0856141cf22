//! Playing over a websocket: the view, then updates, with commands going the other way.

use std::time::Duration;

use axum::body::Bytes;
use axum::extract::State;
use axum::response::Response;
use serde_json::{Map, Value};
use tokio::time::{Instant, interval_at, timeout};
use uuid::Uuid;

use super::feed::{Feed, Manner, first_message, last_lines};
use super::history::submit;
use super::play::Envelope;
use super::wire::{Heard, Upgrade, Wire};
use super::{MESSAGE_LIMIT, Problem, Query};
use crate::App;
use crate::auth::Seated;
use crate::room::ServerMessage;

const HEARTBEAT: Duration = Duration::from_secs(20);
const MISSED_HEARTBEATS: u32 = 3;

/// Open a websocket. It sends `ServerMessage`s and takes `ClientMessage`s, as JSON text.
#[utoipa::path(get, path = "/campaigns/{id}/socket", params(("id" = Uuid, Path), Manner),
    responses((status = SWITCHING_PROTOCOLS, description = "The view, then updates", body = ServerMessage)))]
pub async fn socket(
    State(app): State<App>,
    seated: Seated,
    Query(manner): Query<Manner>,
    upgrade: Upgrade,
) -> Result<Response, Problem> {
    let (feed, now) = Feed::open(&app, &seated, manner).await?;
    let first = first_message(&seated, &now, last_lines(&app, &seated, &now).await?);
    Ok(upgrade.then(async move |wire| {
        let mut connection = Connection { app, seated, wire, feed };
        connection.serve(first).await;
        connection.feed.updates.close();
        if connection.feed.is_present {
            let _ = Box::pin(connection.note_leaving()).await;
        }
    }))
}

struct Connection {
    app: App,
    seated: Seated,
    wire: Wire,
    feed: Feed,
}

impl Connection {
    /// Any request also makes the room notice who has left.
    async fn note_leaving(&mut self) -> Result<(), Problem> {
        let Seated { campaign, seat, .. } = &self.seated;
        let seq = self.app.rooms.look(*campaign, seat, None).await?.seq;
        Ok(self.app.store.set_left_at(*campaign, seat.id, seq).await?)
    }

    /// What has queued up is neither read nor sent once a token has been revoked, or has expired.
    fn is_welcome(&self) -> bool {
        self.seated.token().is_none() || !(self.feed.updates.is_closed() || self.seated.time_left().is_zero())
    }

    /// Ends with None, when either side is gone.
    async fn serve(&mut self, first: Bytes) -> Option<()> {
        self.send(Some(first), None).await?;
        let (mut heartbeat, mut missed) = (interval_at(Instant::now() + HEARTBEAT, HEARTBEAT), 0);
        while missed < MISSED_HEARTBEATS {
            tokio::select! {
                update = self.feed.updates.recv() => self.send(Some(update?), None).await?,
                heard = self.wire.hear() => {
                    missed = 0;
                    self.is_welcome().then_some(())?;
                    let answer = match heard? {
                        // Boxed, so that a socket doesn't carry room for a database call while it is idle.
                        Heard::Text(text) => Box::pin(self.answer(&text)).await?,
                        Heard::Binary => Some(refused(None, Problem::malformed("Send commands as JSON text."))),
                        Heard::Heartbeat => continue,
                        Heard::TooMuch => return self.send(None, Some(refused(None, Problem::too_large()))).await,
                    };
                    self.send(None, answer).await?;
                }
                _ = heartbeat.tick() => {
                    missed += 1;
                    timeout(HEARTBEAT, self.wire.ping()).await.ok()??;
                }
            }
        }
        None
    }

    /// None if a command's fate is unknown. The connection then ends, and the client sends it again on the next.
    async fn answer(&mut self, text: &str) -> Option<Option<ServerMessage>> {
        let fields = serde_json::from_str::<Map<String, Value>>(text);
        let id = fields.as_ref().ok().and_then(|fields| fields.get("id")?.as_str()?.parse().ok());
        let answered = if text.len() > MESSAGE_LIMIT { Err(Problem::too_large()) } else { self.run(fields).await };
        answered.map_or_else(|problem| (!problem.is_unavailable()).then(|| Some(refused(id, problem))), Some)
    }

    async fn run(&mut self, fields: serde_json::Result<Map<String, Value>>) -> Result<Option<ServerMessage>, Problem> {
        let (fields, Seated { campaign, seat, .. }) = (fields?, &self.seated);
        let kind = fields.get("type").and_then(Value::as_str);
        if kind == Some("ping") {
            return Ok(Some(ServerMessage::Pong));
        }
        self.seated.may_change()?;
        self.app.limits.request(self.seated.limit_key())?;
        if kind == Some("signal") {
            return self.app.rooms.signal(*campaign, seat, serde_json::from_value(fields.into())?).await.map(|()| None);
        }
        let Envelope { id, command } = Envelope::open(fields, None)?;
        Ok(Some(ServerMessage::Done { id, created: submit(&self.app, &self.seated, id, command).await?.created }))
    }

    /// Sends `first`, the updates that have queued up, and `last`, in one write.
    async fn send(&mut self, first: Option<Bytes>, last: Option<ServerMessage>) -> Option<()> {
        self.is_welcome().then_some(())?;
        let queued = (0..self.feed.updates.len()).map_while(|_| self.feed.updates.try_recv().ok());
        let messages = first.into_iter().chain(queued).chain(last.map(|last| last.text()));
        timeout(HEARTBEAT, self.wire.say(messages)).await.ok()?
    }
}

fn refused(id: Option<Uuid>, problem: Problem) -> ServerMessage {
    ServerMessage::Refused { id, problem }
}
