//! A websocket that stays small.
//!
//! tungstenite's write buffer grows to the longest frame that it has sent, and never shrinks. So long messages go out in
//! fragments, which axum's own wrapper has no way to send.

use axum::body::Bytes;
use axum::extract::FromRequestParts;
use axum::http::request::Parts;
use axum::http::{HeaderName, StatusCode, header};
use axum::response::{IntoResponse, Response};
use futures_util::{SinkExt, StreamExt};
use hyper::upgrade::{OnUpgrade, Upgraded};
use hyper_util::rt::TokioIo;
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::handshake::derive_accept_key;
use tokio_tungstenite::tungstenite::protocol::frame::Frame;
use tokio_tungstenite::tungstenite::protocol::frame::coding::{Data, OpCode};
use tokio_tungstenite::tungstenite::protocol::{Role, WebSocketConfig};
use tokio_tungstenite::tungstenite::{Error, Message, Utf8Bytes};

use super::{MESSAGE_LIMIT, Problem};

const FRAGMENT: usize = 4_000;
/// The default is 128 KiB for every socket. A command is a few hundred bytes.
const READ_BUFFER: usize = 512;
/// A message between the limit and this is refused by name. A longer one ends the connection unread.
const LONGEST_READ: usize = 16 * MESSAGE_LIMIT;

/// A request to open a websocket.
pub struct Upgrade {
    accept: String,
    upgrade: OnUpgrade,
}

pub struct Wire(WebSocketStream<TokioIo<Upgraded>>);

pub enum Heard {
    Text(Utf8Bytes),
    Binary,
    Heartbeat,
    TooMuch,
}

impl<S: Sync> FromRequestParts<S> for Upgrade {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Problem> {
        let says = |name: HeaderName, word: &[u8]| {
            parts.headers.get(name).is_some_and(|said| said.as_bytes().eq_ignore_ascii_case(word))
        };
        let is_websocket = says(header::UPGRADE, b"websocket") && says(header::SEC_WEBSOCKET_VERSION, b"13");
        match (parts.headers.get(header::SEC_WEBSOCKET_KEY), parts.extensions.remove()) {
            (Some(key), Some(upgrade)) if is_websocket => {
                Ok(Self { accept: derive_accept_key(key.as_bytes()), upgrade })
            }
            _ => Err(Problem::malformed("This route is a websocket.")),
        }
    }
}

impl Upgrade {
    /// Accepts, and runs `serve` in a task of its own.
    pub fn then<Served: Future + Send>(self, serve: impl FnOnce(Wire) -> Served + Send + 'static) -> Response {
        let config = WebSocketConfig::default()
            .read_buffer_size(READ_BUFFER)
            .write_buffer_size(FRAGMENT)
            .max_message_size(Some(LONGEST_READ))
            .max_frame_size(Some(LONGEST_READ));
        tokio::spawn(async move {
            if let Ok(stream) = self.upgrade.await {
                serve(Wire(WebSocketStream::from_raw_socket(TokioIo::new(stream), Role::Server, Some(config)).await))
                    .await;
            }
        });
        let headers = [
            (header::CONNECTION, "upgrade"),
            (header::UPGRADE, "websocket"),
            (header::SEC_WEBSOCKET_ACCEPT, &self.accept),
        ];
        (StatusCode::SWITCHING_PROTOCOLS, headers).into_response()
    }
}

/// Each gives None once the other end is gone.
impl Wire {
    pub async fn hear(&mut self) -> Option<Heard> {
        match self.0.next().await? {
            Ok(Message::Text(text)) => Some(Heard::Text(text)),
            Ok(Message::Binary(_)) => Some(Heard::Binary),
            Ok(_) => Some(Heard::Heartbeat),
            Err(Error::Capacity(_)) => Some(Heard::TooMuch),
            Err(_) => None,
        }
    }

    /// Text messages. Short ones share a write.
    pub async fn say(&mut self, messages: impl Iterator<Item = Bytes>) -> Option<()> {
        for mut rest in messages {
            let mut kind = Data::Text;
            while !rest.is_empty() {
                let fragment = rest.split_to(rest.len().min(FRAGMENT));
                self.0
                    .feed(Message::Frame(Frame::message(fragment, OpCode::Data(kind), rest.is_empty())))
                    .await
                    .ok()?;
                kind = Data::Continue;
            }
        }
        self.0.flush().await.ok()
    }

    pub async fn ping(&mut self) -> Option<()> {
        self.0.send(Message::Ping(Bytes::new())).await.ok()
    }
}
