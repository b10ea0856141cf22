//! Rooms: one task for each open campaign. Commands from sockets and from REST both come in here.

mod listeners;
mod message;
mod task;
mod world;

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use axum::body::Bytes;
pub use listeners::Listener;
pub use message::ServerMessage;
use rules_core::campaign::{Past, Signal};
use rules_core::ids::MemberId;
use rules_core::state::Seat;
use rules_core::{Campaign, Command, Refusal};
use tokio::sync::{mpsc, oneshot};
use uuid::Uuid;
pub use world::{RealWorld, receipt_of_line};

use crate::api::Problem;
use crate::store::{Receipt, Store, Writer};
use crate::webhooks::Bells;

const INBOX: usize = 256;
/// For a request that set out before its sender was removed, or given another role.
const STALE: Refusal = Refusal::NotFound("seat of yours");

/// Where a socket's updates go. The room drops it if it fills up, or when the room closes.
pub type Outbox = mpsc::Sender<Bytes>;

struct Request {
    seat: Arc<Seat>,
    wish: Wish,
}

enum Wish {
    Command(Box<Order>),
    Look { subscribe: Option<Listener>, reply: oneshot::Sender<Option<Committed>> },
    Errand(Errand, oneshot::Sender<()>),
    Signal(Signal, oneshot::Sender<Result<(), Refusal>>),
}

#[derive(Clone, Copy)]
enum Errand {
    Unseat(MemberId),
    /// Tell the GMs that the claims to seats have changed.
    Knock,
    /// Close every socket.
    Dismiss,
    /// Close those of one API token.
    Revoke(Uuid),
}

struct Order {
    receipt: Uuid,
    command: Arc<Command>,
    /// What a rewind goes back to, or the campaign that a copy is from.
    other: Option<Arc<Past>>,
    reply: oneshot::Sender<Verdict>,
}

enum Verdict {
    Done(Receipt),
    Refused(Refusal),
    /// It has run before.
    Repeated,
}

/// A campaign as it stands in the database, and the number of its last event.
pub struct Committed {
    pub campaign: Campaign,
    pub seq: i64,
}

type Registry = Arc<Mutex<HashMap<Uuid, mpsc::Sender<Request>>>>;

pub struct Rooms {
    store: Store,
    writer: Writer,
    open: Registry,
}

impl Rooms {
    pub fn new(store: Store, bells: Bells) -> Self {
        Self { writer: Writer::spawn(store.clone(), bells), store, open: Registry::default() }
    }

    /// Runs a command, and answers once it is committed. Sent again with the same id, it gets its first answer.
    pub async fn command(
        &self,
        campaign: Uuid,
        seat: &Arc<Seat>,
        id: Uuid,
        command: Command,
        other: Option<Arc<Past>>,
    ) -> Result<Receipt, Problem> {
        let (receipt, command) = (world::receipt(seat.id, id), Arc::new(command));
        let wish =
            |reply| Wish::Command(Box::new(Order { receipt, command: command.clone(), other: other.clone(), reply }));
        let refusal = match self.ask(campaign, seat, wish).await? {
            Verdict::Done(receipt) => return Ok(receipt),
            Verdict::Refused(refusal) => refusal.into(),
            Verdict::Repeated => Problem::unavailable(),
        };
        // A command that has run is often no longer legal, so a refusal too may be a repeat.
        self.store.receipt(campaign, receipt).await?.ok_or(refusal)
    }

    /// The answer that a command got, if it has run.
    pub async fn earlier(&self, campaign: Uuid, seat: &Seat, id: Uuid) -> Result<Option<Receipt>, Problem> {
        Ok(self.store.receipt(campaign, world::receipt(seat.id, id)).await?)
    }

    pub async fn unseat(&self, campaign: Uuid, by: &Arc<Seat>, member: MemberId) -> Result<(), Problem> {
        self.ask(campaign, by, |reply| Wish::Errand(Errand::Unseat(member), reply)).await
    }

    pub async fn knock(&self, campaign: Uuid, seat: &Arc<Seat>) -> Result<(), Problem> {
        self.ask(campaign, seat, |reply| Wish::Errand(Errand::Knock, reply)).await
    }

    pub async fn dismiss(&self, campaign: Uuid, by: &Arc<Seat>) -> Result<(), Problem> {
        self.ask(campaign, by, |reply| Wish::Errand(Errand::Dismiss, reply)).await
    }

    pub async fn revoke(&self, campaign: Uuid, by: &Arc<Seat>, token: Uuid) -> Result<(), Problem> {
        self.ask(campaign, by, |reply| Wish::Errand(Errand::Revoke(token), reply)).await
    }

    /// The campaign to read from, outside its room. With a listener, every update after it goes there.
    pub async fn look(
        &self,
        campaign: Uuid,
        seat: &Arc<Seat>,
        subscribe: Option<Listener>,
    ) -> Result<Committed, Problem> {
        Ok(self.ask(campaign, seat, |reply| Wish::Look { subscribe: subscribe.clone(), reply }).await?.ok_or(STALE)?)
    }

    pub async fn signal(&self, campaign: Uuid, seat: &Arc<Seat>, signal: Signal) -> Result<(), Problem> {
        Ok(self.ask(campaign, seat, |reply| Wish::Signal(signal.clone(), reply)).await??)
    }

    /// A room that closes drops what it had queued. Every wish is safe to repeat, so a new room gets a second try.
    async fn ask<T>(
        &self,
        campaign: Uuid,
        seat: &Arc<Seat>,
        wish: impl Fn(oneshot::Sender<T>) -> Wish,
    ) -> Result<T, Problem> {
        for _ in 0..2 {
            let (reply, answer) = oneshot::channel();
            let inbox = self.inbox(campaign);
            let _ = inbox.send(Request { seat: seat.clone(), wish: wish(reply) }).await;
            match answer.await {
                Ok(answer) => return Ok(answer),
                Err(_) => inbox.closed().await,
            }
        }
        Err(Problem::unavailable())
    }

    fn inbox(&self, campaign: Uuid) -> mpsc::Sender<Request> {
        let mut open = self.open.lock().unwrap_or_else(|poisoned| poisoned.into_inner());
        if let Some(inbox) = open.get(&campaign).filter(|inbox| !inbox.is_closed()) {
            return inbox.clone();
        }
        let (inbox, requests) = mpsc::channel(INBOX);
        let (store, writer, registry) = (self.store.clone(), self.writer.clone(), self.open.clone());
        tokio::spawn(async move {
            task::run(campaign, store, writer, requests).await;
            registry.lock().unwrap_or_else(|poisoned| poisoned.into_inner()).retain(|_, inbox| !inbox.is_closed());
        });
        open.insert(campaign, inbox.clone());
        inbox
    }
}
