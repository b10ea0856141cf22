//! Playing over a websocket: the view, then updates, with commands going the other way.

use std::time::Duration;

use axum::body::Bytes;
use axum::extract::State;
use axum::response::Response;
use serde_json::{Map, Value};
use tokio::sync::mpsc;
use tokio::time::{Instant, interval_at, timeout};
use uuid::Uuid;

use super::play::Envelope;
use super::wire::{Heard, Upgrade, Wire};
use super::{MESSAGE_LIMIT, Problem};
use crate::App;
use crate::auth::Seated;
use crate::room::ServerMessage;
use crate::store::Direction;

const FIRST_LINES: usize = 200;
/// How many updates a client may fall behind before it is dropped.
const BACKLOG: usize = 1_024;
const HEARTBEAT: Duration = Duration::from_secs(20);
const MISSED_HEARTBEATS: u32 = 3;

/// Open a websocket. It sends `ServerMessage`s, and takes the same commands as `POST /campaigns/{id}/commands`.
#[utoipa::path(get, path = "/campaigns/{id}/socket", params(("id" = Uuid, Path)),
    responses((status = SWITCHING_PROTOCOLS, description = "The view, then updates", body = ServerMessage)))]
pub async fn socket(State(app): State<App>, seated: Seated, upgrade: Upgrade) -> Result<Response, Problem> {
    let (outbox, updates) = mpsc::channel(BACKLOG);
    let now = app.rooms.look(seated.campaign, &seated.seat, Some(outbox)).await?;
    let log = app
        .store
        .log(seated.campaign, seated.member(), now.seq + 1, Direction::Earlier, FIRST_LINES, Vec::new())
        .await?;
    let first = ServerMessage::View {
        view: Box::new(now.campaign.view(seated.member())),
        lines: log.lines,
        has_earlier: log.has_more,
    }
    .text();
    Ok(upgrade.then(async move |wire| Connection { app, seated, wire, updates }.serve(first).await))
}

struct Connection {
    app: App,
    seated: Seated,
    wire: Wire,
    updates: mpsc::Receiver<Bytes>,
}

impl Connection {
    /// Ends with None, when either side is gone.
    async fn serve(mut self, first: Bytes) -> Option<()> {
        self.send(Some(first), None).await?;
        let (mut heartbeat, mut missed) = (interval_at(Instant::now() + HEARTBEAT, HEARTBEAT), 0);
        while missed < MISSED_HEARTBEATS {
            tokio::select! {
                update = self.updates.recv() => self.send(Some(update?), None).await?,
                heard = self.wire.hear() => {
                    missed = 0;
                    let answer = match heard? {
                        // Boxed, so that a socket doesn't carry room for a database call while it is idle.
                        Heard::Text(text) => Box::pin(self.answer(&text)).await?,
                        Heard::Binary => refused(None, Problem::malformed("Send commands as JSON text.")),
                        Heard::Heartbeat => continue,
                        Heard::TooMuch => return self.send(None, Some(refused(None, Problem::too_large()))).await,
                    };
                    self.send(None, Some(answer)).await?;
                }
                _ = heartbeat.tick() => {
                    missed += 1;
                    timeout(HEARTBEAT, self.wire.ping()).await.ok()??;
                }
            }
        }
        None
    }

    /// None if the command's fate is unknown. The connection then ends, and the client sends it again on the next.
    async fn answer(&mut self, text: &str) -> Option<ServerMessage> {
        let fields = match serde_json::from_str::<Map<String, Value>>(text) {
            Ok(fields) if fields.get("type").is_some_and(|kind| kind == "ping") => return Some(ServerMessage::Pong),
            Ok(fields) => fields,
            Err(_) if text.len() > MESSAGE_LIMIT => return Some(refused(None, Problem::too_large())),
            Err(fault) => return Some(refused(None, fault.into())),
        };
        let (id, command) = match Envelope::open(fields) {
            Ok(Envelope { id, .. }) if text.len() > MESSAGE_LIMIT => {
                return Some(refused(Some(id), Problem::too_large()));
            }
            Ok(Envelope { id, command }) => (id, command),
            Err((id, problem)) => return Some(refused(id, problem)),
        };
        if let Err(problem) = self.app.limits.request(self.seated.seat.id) {
            return Some(refused(Some(id), problem));
        }
        match self.app.rooms.command(self.seated.campaign, &self.seated.seat, id, command).await {
            Ok(receipt) => Some(ServerMessage::Done { id, created: receipt.created }),
            Err(problem) => (!problem.is_unavailable()).then(|| refused(Some(id), problem)),
        }
    }

    /// Sends `first`, the updates that have queued up, and `last`, in one write.
    async fn send(&mut self, first: Option<Bytes>, last: Option<ServerMessage>) -> Option<()> {
        let queued = (0..self.updates.len()).map_while(|_| self.updates.try_recv().ok());
        let messages = first.into_iter().chain(queued).chain(last.map(|last| last.text()));
        timeout(HEARTBEAT, self.wire.say(messages)).await.ok()?
    }
}

fn refused(id: Option<Uuid>, problem: Problem) -> ServerMessage {
    ServerMessage::Refused { id, problem }
}
