//! What the server sends down a socket.

use std::collections::BTreeSet;

use axum::body::Bytes;
use rules_core::campaign::Signal;
use rules_core::ids::MemberId;
use rules_core::log::LineView;
use rules_core::view::{Update, View};
use serde::Serialize;
use utoipa::ToSchema;
use uuid::Uuid;

use crate::api::Problem;

/// What a socket or a stream of events sends.
#[derive(Serialize, ToSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum ServerMessage {
    /// The first message: all that the member may know, and the end of the log.
    View {
        view: Box<View>,
        lines: Vec<LineView>,
        has_earlier: bool,
        /// The server's clock, in milliseconds since 1970, by which sounds and deadlines go.
        now: i64,
    },
    /// Something has changed that the member may know of.
    Update(Box<Update>),
    /// The command with this id is committed. Its update came first.
    Done { id: Uuid, created: Option<Uuid> },
    /// The id is null if the message had none that could be read.
    Refused { id: Option<Uuid>, problem: Problem },
    /// Someone pings the map, measures, or drags a token.
    Signal { from: MemberId, signal: Signal },
    /// Those with a socket that asked for `presence`. Only such sockets are told.
    Online { members: BTreeSet<MemberId> },
    /// For a GM: the claims to seats have changed.
    Claims,
    /// The answer to `{"type": "ping"}`.
    Pong,
}

impl ServerMessage {
    pub fn text(&self) -> Bytes {
        crate::store::to_json(self).into()
    }
}
