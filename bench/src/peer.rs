//! A table of 6 sockets at one of the servers in `bench/peers`.

use std::time::Duration;

use anyhow::{Context, Result, ensure};
use futures_util::SinkExt;
use serde_json::{Value, json};
use tokio::time::Instant;
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::tungstenite::client::IntoClientRequest;
use uuid::Uuid;

use crate::pace::Pace;
use crate::table::{PLAYERS, Socket, connect, next_data, player_of, post};

/// The first bytes of Colyseus's messages.
const JOIN: u8 = 10;
const DATA: u8 = 13;
const STATE: u8 = 14;
const PATCH: u8 = 15;

pub struct PeerTable {
    sockets: Vec<Socket>,
    is_colyseus: bool,
}

impl PeerTable {
    pub async fn at_relay(url: &str) -> Result<Self> {
        let (address, mut sockets) = (format!("{}/{}", url.replace("http", "ws"), Uuid::new_v4()), Vec::new());
        for _ in 0..=PLAYERS {
            let mut socket = connect(address.as_str().into_client_request()?).await?;
            next_data(&mut socket).await?;
            sockets.push(socket);
        }
        Ok(Self { sockets, is_colyseus: false })
    }

    pub async fn at_colyseus(http: &reqwest::Client, url: &str, tokens: usize) -> Result<Self> {
        let (mut way, mut sockets) = ("create/table".to_owned(), Vec::new());
        for _ in 0..=PLAYERS {
            let asking = http.post(format!("{url}/matchmake/{way}")).json(&json!({ "tokens": tokens }));
            let seat: Value = asking.send().await?.json().await?;
            let field = |name| seat[name].as_str().with_context(|| format!("Colyseus answered {seat}"));
            let (room, process, session) = (field("roomId")?, field("processId")?, field("sessionId")?);
            let address = format!("{}/{process}/{room}?sessionId={session}", url.replace("http", "ws"));
            let mut socket = connect(address.into_client_request()?).await?;
            ensure!(next_data(&mut socket).await?.into_data()[0] == JOIN, "Colyseus didn't seat us");
            socket.send(Message::binary(vec![JOIN])).await?;
            ensure!(next_data(&mut socket).await?.into_data()[0] == STATE, "Colyseus sent no state");
            way = format!("joinById/{room}");
            sockets.push(socket);
        }
        Ok(Self { sockets, is_colyseus: true })
    }

    /// The same moves as `Play::Moves`. Gives the time from sending each to the last socket's seeing it.
    pub async fn play(&mut self, mut pace: Pace) -> Result<Vec<Duration>> {
        let (mut delays, mut moves) = (Vec::new(), [0; PLAYERS * 2]);
        loop {
            pace.wait().await;
            if pace.is_over() {
                return Ok(delays);
            }
            let (fighter, id) = (rand::random_range(0..PLAYERS) * 2, Uuid::new_v4().to_string());
            moves[fighter] += 1;
            let [x, y] = post(fighter, moves[fighter] % 2);
            let message = match self.is_colyseus {
                // In MessagePack: "move", then an array of three small numbers.
                true => {
                    Message::binary([&[DATA, 0xa4][..], b"move", &[0x93, fighter as u8, x as u8, y as u8]].concat())
                }
                false => Message::text(json!({ "id": id, "type": "move", "token": fighter, "to": [x, y] }).to_string()),
            };
            let sent = Instant::now();
            self.sockets[player_of(fighter)].send(message).await?;
            for socket in &mut self.sockets {
                let seen = next_data(socket).await?;
                let is_it = if self.is_colyseus { seen.into_data()[0] == PATCH } else { seen.to_text()?.contains(&id) };
                ensure!(is_it, "a socket saw something other than the move");
            }
            delays.push(sent.elapsed());
        }
    }
}
