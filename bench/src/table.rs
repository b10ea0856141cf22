//! One campaign, with a GM and five players on sockets.

use std::collections::HashMap;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use futures_util::{SinkExt, StreamExt};
use serde::Deserialize;
use serde_json::{Value, json};
use tokio::net::TcpStream;
use tokio::time::{Instant, timeout};
use tokio_tungstenite::tungstenite::client::IntoClientRequest;
use tokio_tungstenite::tungstenite::handshake::client::Request;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::tungstenite::{Message, Utf8Bytes};
use tokio_tungstenite::{MaybeTlsStream, WebSocketStream, connect_async_with_config};
use uuid::Uuid;

use crate::server::Server;

pub const GM: usize = 0;
pub const PLAYERS: usize = 5;
/// Tokens stand in pairs, in rows of this many, far enough apart that no pair can reach another.
const PAIRS_A_ROW: usize = 16;
const SPACING: usize = 6;

pub type Socket = WebSocketStream<MaybeTlsStream<TcpStream>>;

pub struct Table {
    pub campaign: String,
    sockets: Vec<Socket>,
    /// Each is next to its opponent: 0 and 1, 2 and 3… The first five even ones are the players' heroes.
    pub fighters: Vec<Uuid>,
    pub seen: Seen,
    /// From sending each accepted command to the last socket's seeing it.
    pub delays: Vec<Duration>,
    pub refused: usize,
}

/// The little of the GM's view that the script needs.
#[derive(Default)]
pub struct Seen {
    pub turn: Option<Turn>,
    pub prompt: Option<Prompt>,
    pub characters: HashMap<Uuid, Character>,
}

#[derive(Clone, Copy, Deserialize)]
pub struct Turn {
    pub character: Uuid,
    pub turn: Uuid,
}

#[derive(Deserialize)]
pub struct Prompt {
    pub id: Uuid,
    pub character: Option<Uuid>,
    pub choices: Vec<Choice>,
}

#[derive(Deserialize)]
pub struct Choice {
    pub id: String,
    pub barred: Option<String>,
}

#[derive(Deserialize)]
pub struct Character {
    id: Uuid,
    pub conditions: Vec<Value>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Update {
    turns: Vec<Turn>,
    prompts: Vec<Prompt>,
    characters: Vec<Character>,
}

/// Where a fighter stands, `shift` squares down from its first place.
pub fn post(fighter: usize, shift: usize) -> [usize; 2] {
    [fighter / 2 % PAIRS_A_ROW * SPACING + fighter % 2, fighter / 2 / PAIRS_A_ROW * SPACING + shift]
}

/// The socket of whoever plays a fighter.
pub fn player_of(fighter: usize) -> usize {
    if fighter.is_multiple_of(2) && fighter / 2 < PLAYERS { fighter / 2 + 1 } else { GM }
}

impl Table {
    pub async fn seat(server: &Server, tokens: usize) -> Result<Self> {
        let (campaign, people) = server.found(PLAYERS).await?;
        let send = async |by: usize, command, field| server.command(&people[by], &campaign, command, field).await;
        send(GM, json!({ "type": "edit_scene", "columns": 100, "rows": 100 }), "id").await?;
        // Every command is then seen by all six, so there is one update on each socket to wait for.
        send(GM, json!({ "type": "change_settings", "confirm_fates": false }), "id").await?;
        let mut fighters = Vec::new();
        for fighter in 0..tokens / 2 * 2 {
            let template = if fighter.is_multiple_of(2) { "hoplite" } else { "bandit" };
            let kind = if player_of(fighter) == GM { "add_character" } else { "take_hero" };
            let character: Uuid =
                send(player_of(fighter), json!({ "type": kind, "template": template }), "created").await?.parse()?;
            send(GM, json!({ "type": "place", "character": character, "to": post(fighter, 0) }), "id").await?;
            fighters.push(character);
        }

        let mut sockets = Vec::new();
        for token in &people {
            sockets.push(join(server, &campaign, token).await?.0);
        }
        Ok(Self { campaign, sockets, fighters, seen: Seen::default(), delays: Vec::new(), refused: 0 })
    }

    /// Sends a command, and waits until every socket has seen it. Says whether it was accepted.
    pub async fn send(&mut self, by: usize, mut command: Value) -> Result<bool> {
        command["id"] = json!(Uuid::new_v4());
        let (message, sent) = (Message::text(command.to_string()), Instant::now());
        self.sockets[by].send(message).await?;
        let mut gms_update = next(&mut self.sockets[by]).await?;
        if gms_update.starts_with(r#"{"type":"refused""#) {
            self.refused += 1;
            return Ok(false);
        }
        for (seat, socket) in self.sockets.iter_mut().enumerate() {
            let message = next(socket).await.with_context(|| format!("socket {seat} didn't see {command}"))?;
            if !message.starts_with(if seat == by { r#"{"type":"done""# } else { r#"{"type":"update""# }) {
                bail!("socket {seat} got {message} after {command}");
            }
            if seat == GM && by != GM {
                gms_update = message;
            }
        }
        self.delays.push(sent.elapsed());

        let Update { mut turns, mut prompts, characters } = serde_json::from_str(&gms_update)?;
        (self.seen.turn, self.seen.prompt) = (turns.pop().or(self.seen.turn), prompts.pop());
        self.seen.characters.extend(characters.into_iter().map(|character| (character.id, character)));
        Ok(true)
    }
}

/// A socket, and the length of its first message.
pub async fn join(server: &Server, campaign: &str, token: &str) -> Result<(Socket, usize)> {
    let mut request =
        format!("{}/campaigns/{campaign}/socket", server.api.replace("http", "ws")).into_client_request()?;
    request.headers_mut().insert("authorization", format!("Bearer {token}").parse()?);
    let mut socket = connect(request).await?;
    let length = next(&mut socket).await?.len();
    Ok((socket, length))
}

pub async fn connect(request: Request) -> Result<Socket> {
    Ok(connect_async_with_config(request, Some(WebSocketConfig::default().read_buffer_size(8_192)), true).await?.0)
}

/// Pings are passed over.
pub async fn next_data(socket: &mut Socket) -> Result<Message> {
    loop {
        let message = timeout(Duration::from_secs(30), socket.next()).await?.context("the socket closed")??;
        if message.is_text() || message.is_binary() {
            return Ok(message);
        }
    }
}

async fn next(socket: &mut Socket) -> Result<Utf8Bytes> {
    Ok(next_data(socket).await?.into_text()?)
}
