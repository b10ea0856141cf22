//! Playing over a websocket: the view, then updates, with commands going the other way.

use std::time::Duration;

use axum::extract::State;
use axum::extract::ws::rejection::WebSocketUpgradeRejection;
use axum::extract::ws::{Message, Utf8Bytes, WebSocket, WebSocketUpgrade};
use axum::response::Response;
use futures_util::SinkExt;
use serde_json::{Map, Value};
use tokio::sync::mpsc;
use tokio::time::{Instant, interval_at, timeout};
use uuid::Uuid;

use super::play::Envelope;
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
/// tungstenite's default is 128 KiB for every socket. A command is a few hundred bytes.
const READ_BUFFER: usize = 1_024;
/// A message between the limit and this is refused by name. A longer one ends the connection unread.
const LONGEST_READ: usize = 16 * MESSAGE_LIMIT;

/// Open a websocket. It sends `ServerMessage`s, and takes the same commands as `POST /campaigns/{id}/commands`.
#[utoipa::path(get, path = "/campaigns/{id}/socket", params(("id" = Uuid, Path)),
    responses((status = SWITCHING_PROTOCOLS, description = "The view, then updates", body = ServerMessage)))]
pub async fn socket(
    State(app): State<App>,
    seated: Seated,
    upgrade: Result<WebSocketUpgrade, WebSocketUpgradeRejection>,
) -> Result<Response, Problem> {
    let upgrade = upgrade.map_err(|_| Problem::malformed("This route is a websocket."))?;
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
    let upgrade = upgrade.read_buffer_size(READ_BUFFER).max_message_size(LONGEST_READ).max_frame_size(LONGEST_READ);
    Ok(upgrade.on_upgrade(async move |socket| {
        Connection { app, seated, socket, updates }.serve(first).await.unwrap_or_default()
    }))
}

struct Connection {
    app: App,
    seated: Seated,
    socket: WebSocket,
    updates: mpsc::Receiver<Utf8Bytes>,
}

impl Connection {
    /// Ends with None, when either side is gone.
    async fn serve(mut self, first: Utf8Bytes) -> Option<()> {
        self.send(Some(first), None).await?;
        let (mut heartbeat, mut missed) = (interval_at(Instant::now() + HEARTBEAT, HEARTBEAT), 0);
        while missed < MISSED_HEARTBEATS {
            tokio::select! {
                update = self.updates.recv() => self.send(Some(update?), None).await?,
                received = self.socket.recv() => {
                    missed = 0;
                    let answer = match received? {
                        Ok(Message::Text(text)) => self.answer(&text).await?,
                        Ok(Message::Binary(_)) => refused(None, Problem::malformed("Send commands as JSON text.")),
                        Ok(_) => continue,
                        Err(_) => return self.send(None, Some(Message::Text(refused(None, Problem::too_large()).text()))).await,
                    };
                    self.send(None, Some(Message::Text(answer.text()))).await?;
                }
                _ = heartbeat.tick() => {
                    missed += 1;
                    self.send(None, Some(Message::Ping(Default::default()))).await?;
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
    async fn send(&mut self, first: Option<Utf8Bytes>, last: Option<Message>) -> Option<()> {
        let queued = self.updates.len();
        let updates = first.into_iter().chain((0..queued).map_while(|_| self.updates.try_recv().ok()));
        let write = async {
            for message in updates.map(Message::Text).chain(last) {
                self.socket.feed(message).await?;
            }
            self.socket.flush().await
        };
        timeout(HEARTBEAT, write).await.ok()?.ok()
    }
}

fn refused(id: Option<Uuid>, problem: Problem) -> ServerMessage {
    ServerMessage::Refused { id, problem }
}
