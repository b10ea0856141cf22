//! A room's task: decide what has queued up, commit it, and only then tell anyone.

use std::sync::Arc;
use std::time::Duration;

use axum::body::Bytes;
use rules_core::state::Seat;
use rules_core::view::Touched;
use rules_core::{Campaign, Decision, Member};
use tokio::sync::mpsc;
use uuid::Uuid;

use super::listeners::Listeners;
use super::world::RealWorld;
use super::{Committed, Order, Request, ServerMessage, Verdict, Wish};
use crate::store::{Event, Receipt, Store, WriteFault, Writer, to_json};

const BATCH: usize = 32;
const EVENTS_A_SNAPSHOT: i64 = 1_000;
const IDLE: Duration = Duration::from_secs(300);

struct Room {
    id: Uuid,
    store: Store,
    writer: Writer,
    /// Always what the database holds.
    campaign: Campaign,
    seq: i64,
    snapshot_seq: i64,
    listeners: Listeners,
}

/// What a batch of requests comes to, held back until its events are committed.
struct Draft {
    campaign: Campaign,
    seq: i64,
    events: Vec<Event>,
    /// Each with its listener's place in the list.
    updates: Vec<(usize, Bytes)>,
    /// One for each command, in order.
    verdicts: Vec<Verdict>,
}

/// The room can no longer trust its memory. Its clients start over with a new one.
#[derive(Debug, thiserror::Error)]
enum Closed {
    #[error("another writer has added to its history")]
    Overtaken,
    #[error("its last write may not have been saved")]
    Unsure,
    #[error(transparent)]
    Store(#[from] sqlx::Error),
}

pub async fn run(id: Uuid, store: Store, writer: Writer, inbox: mpsc::Receiver<Request>) {
    if let Err(why) = async { Room::load(id, store, writer).await?.serve(inbox).await }.await {
        tracing::warn!("campaign {id} will be loaded again: {why}");
    }
}

impl Room {
    /// Loading appends an empty event, which makes the next write of any earlier owner conflict.
    async fn load(id: Uuid, store: Store, writer: Writer) -> Result<Self, Closed> {
        let (campaign, seq, snapshot_seq) = store.load(id).await?;
        let room = Self { id, store, writer, campaign, seq: seq + 1, snapshot_seq, listeners: Listeners::default() };
        let fence =
            room.event(room.seq, None, &RealWorld { receipt: Uuid::new_v4(), now: crate::now() }, &Decision::default());
        room.writer
            .write(vec![fence])
            .await
            .map_err(|fault| if fault == WriteFault::Conflict { Closed::Overtaken } else { Closed::Unsure })?;
        Ok(room)
    }

    async fn serve(mut self, mut inbox: mpsc::Receiver<Request>) -> Result<(), Closed> {
        let mut requests = Vec::new();
        loop {
            let is_idle = tokio::time::timeout(IDLE, inbox.recv_many(&mut requests, BATCH)).await.is_err();
            if is_idle || self.seq - self.snapshot_seq >= EVENTS_A_SNAPSHOT {
                self.snapshot();
            }
            if requests.is_empty() && (!is_idle || self.listeners.is_empty()) {
                return Ok(());
            }
            let draft = self.commit(&requests).await?;
            self.publish(draft, &mut requests);
        }
    }

    /// The database's unique receipt is what catches a repeated command, so a room needs no memory of them. The batch
    /// is then decided again without the repeats: no one has seen its dice.
    async fn commit(&self, requests: &[Request]) -> Result<Draft, Closed> {
        let mut repeats = Vec::new();
        loop {
            let mut draft = self.draft(requests, &repeats);
            let events = std::mem::take(&mut draft.events);
            let receipts: Vec<_> = events.iter().map(|event| event.receipt).collect();
            match if events.is_empty() { Ok(()) } else { self.writer.write(events).await } {
                Ok(()) => return Ok(draft),
                Err(WriteFault::Unknown) => return Err(Closed::Unsure),
                Err(WriteFault::Conflict) => {}
            }
            let known = repeats.len();
            for receipt in receipts {
                match self.store.receipt(self.id, receipt).await? {
                    Some(earlier) if earlier.seq > self.seq => return Err(Closed::Overtaken),
                    earlier => repeats.extend(earlier.map(|_| receipt)),
                }
            }
            if repeats.len() == known {
                return Err(Closed::Overtaken);
            }
        }
    }

    fn draft(&self, requests: &[Request], repeats: &[Uuid]) -> Draft {
        let mut draft = Draft {
            campaign: self.campaign.clone(),
            seq: self.seq,
            events: Vec::new(),
            updates: Vec::new(),
            verdicts: Vec::new(),
        };
        for Request { seat, wish } in requests {
            self.seat(&mut draft, seat);
            if let Wish::Command(order) = wish {
                let is_repeat =
                    repeats.contains(&order.receipt) || draft.events.iter().any(|event| event.receipt == order.receipt);
                let verdict = if is_repeat { Verdict::Repeated } else { self.decide(&mut draft, seat.member(), order) };
                draft.verdicts.push(verdict);
            }
        }
        draft
    }

    /// The members table says who belongs. The campaign learns of each member at their first request.
    fn seat(&self, draft: &mut Draft, seat: &Arc<Seat>) {
        let mut world = RealWorld { receipt: Uuid::nil(), now: 0 };
        let decision = draft.campaign.seat(seat, &mut world);
        if !decision.facts.is_empty() {
            self.record(draft, seat.member(), &RealWorld { receipt: Uuid::new_v4(), now: crate::now() }, &decision);
        }
    }

    fn decide(&self, draft: &mut Draft, by: Member, order: &Order) -> Verdict {
        let mut world = RealWorld { receipt: order.receipt, now: crate::now() };
        match draft.campaign.decide(by, &order.command, &mut world) {
            Ok(decision) => {
                self.record(draft, by, &world, &decision);
                Verdict::Done(Receipt { seq: draft.seq, lines: decision.lines, created: decision.created })
            }
            Err(refusal) => Verdict::Refused(refusal),
        }
    }

    fn record(&self, draft: &mut Draft, by: Member, world: &RealWorld, decision: &Decision) {
        let before = draft.campaign.clone();
        decision.facts.iter().for_each(|fact| draft.campaign.apply(fact));
        draft.seq += 1;
        draft.events.push(self.event(draft.seq, Some(by), world, decision));

        let touched = Touched::by(decision, &before, &draft.campaign);
        let mut serialised: Vec<(_, Option<Bytes>)> = Vec::new();
        for (place, member) in self.listeners.members().enumerate() {
            let audience = touched.audience(member);
            let index = serialised.iter().position(|(done, _)| *done == audience).unwrap_or_else(|| {
                serialised.push((
                    audience,
                    touched.update(member).map(|update| ServerMessage::Update(Box::new(update)).text()),
                ));
                serialised.len() - 1
            });
            draft.updates.extend(serialised[index].1.clone().map(|text| (place, text)));
        }
    }

    fn event(&self, seq: i64, by: Option<Member>, world: &RealWorld, decision: &Decision) -> Event {
        Event {
            campaign: self.id,
            seq,
            receipt: world.receipt,
            member: by.map(|by| by.id.0),
            at: world.now,
            facts: to_json(&decision.facts),
            lines: (!decision.lines.is_empty()).then(|| to_json(&decision.lines)),
            created: decision.created,
        }
    }

    fn publish(&mut self, draft: Draft, requests: &mut Vec<Request>) {
        (self.campaign, self.seq) = (draft.campaign, draft.seq);
        self.listeners.deliver(draft.updates);
        let mut verdicts = draft.verdicts.into_iter();
        for Request { seat, wish } in requests.drain(..) {
            match wish {
                Wish::Command(order) => drop(verdicts.next().map(|verdict| order.reply.send(verdict))),
                Wish::Look { subscribe, reply } => {
                    subscribe.into_iter().for_each(|listener| self.listeners.add(listener));
                    let _ = reply.send(Committed { campaign: self.campaign.clone(), seq: self.seq });
                }
                Wish::Signal(signal, reply) => {
                    drop(reply.send(self.listeners.signal(&self.campaign, seat.member(), signal)))
                }
            }
        }
        self.listeners.call_roll();
    }

    fn snapshot(&mut self) {
        if std::mem::replace(&mut self.snapshot_seq, self.seq) == self.seq {
            return;
        }
        let (id, seq, campaign, store) = (self.id, self.seq, self.campaign.clone(), self.store.clone());
        tokio::spawn(async move {
            if let Err(fault) = store.save_snapshot(id, seq, &to_json(&campaign)).await {
                tracing::warn!("can't save a snapshot of campaign {id}: {fault}");
            }
        });
    }
}
