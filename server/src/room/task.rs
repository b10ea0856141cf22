//! A room's task: decide what has queued up, commit it, and only then tell anyone.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::time::Duration;

use axum::body::Bytes;
use rules_core::campaign::Past;
use rules_core::state::Seat;
use rules_core::view::Touched;
use rules_core::{Campaign, Command, Decision, Member, Refusal};
use tokio::sync::{mpsc, oneshot};
use uuid::Uuid;

use super::listeners::Listeners;
use super::world::RealWorld;
use super::{Committed, Errand, Order, Request, STALE, ServerMessage, Verdict, Wish};
use crate::store::{EVENTS_A_SNAPSHOT, Event, Receipt, Store, WriteFault, Writer, to_json};

const BATCH: usize = 32;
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
    /// When it last changed, and the event at which the server last sent a command of its own.
    changed_at: i64,
    prompted: i64,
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

fn is_seated(campaign: &Campaign, member: Member) -> bool {
    campaign.state().seats.get(&member.id).is_some_and(|seat| seat.role == member.role)
}

impl Room {
    /// Loading appends an empty event, which makes the next write of any earlier owner conflict.
    async fn load(id: Uuid, store: Store, writer: Writer) -> Result<Self, Closed> {
        let (Past { campaign, moment: seq }, snapshot_seq) = store.load(id, i64::MAX).await?;
        let room = Self {
            id,
            store,
            writer,
            campaign,
            seq: seq + 1,
            snapshot_seq,
            listeners: Listeners::default(),
            changed_at: crate::now(),
            prompted: 0,
        };
        let fence = room.event(room.seq, None, &RealWorld::apart(), &Decision::default());
        room.writer
            .write(vec![fence])
            .await
            .map_err(|fault| if fault == WriteFault::Conflict { Closed::Overtaken } else { Closed::Unsure })?;
        Ok(room)
    }

    async fn serve(mut self, mut inbox: mpsc::Receiver<Request>) -> Result<(), Closed> {
        let mut requests = Vec::new();
        loop {
            // A command of the server's own that was refused isn't sent again until something changes.
            let due = self.campaign.due(self.changed_at).filter(|_| self.prompted != self.seq);
            let patience = due
                .as_ref()
                .map_or(IDLE, |(when, _)| IDLE.min(Duration::from_millis((when - crate::now()).max(0) as u64)));
            let heard = tokio::time::timeout(patience, inbox.recv_many(&mut requests, BATCH)).await;
            let is_idle = heard.is_err() && patience == IDLE;
            if is_idle || self.seq - self.snapshot_seq >= EVENTS_A_SNAPSHOT {
                self.snapshot();
            }
            if heard == Ok(0) || (is_idle && due.is_none() && self.listeners.is_empty()) {
                return Ok(());
            }
            requests
                .extend(due.filter(|(when, _)| *when <= crate::now()).and_then(|(_, command)| self.as_the_gm(command)));
            let draft = self.commit(&requests).await?;
            self.publish(draft, &mut requests);
        }
    }

    fn as_the_gm(&mut self, command: Command) -> Option<Request> {
        self.prompted = self.seq;
        let seat = self.campaign.state().seats.values().find(|seat| seat.member().is_gm())?.clone();
        let order = Order {
            receipt: RealWorld::apart().receipt,
            command: Arc::new(command),
            other: None,
            reply: oneshot::channel().0,
        };
        Some(Request { seat, wish: Wish::Command(Box::new(order)) })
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
            if let Wish::Errand(Errand::Unseat(member), _) = wish {
                let decision = draft.campaign.unseat(*member);
                self.record(&mut draft, Some(seat.member()), &RealWorld::apart(), &decision);
            }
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
        let mut world = RealWorld { receipt: Uuid::nil(), now: 0, moment: 0 };
        let decision = draft.campaign.seat(seat, &mut world);
        if !decision.facts.is_empty() {
            self.record(draft, Some(seat.member()), &RealWorld::apart(), &decision);
        }
    }

    /// Homebrew can ask the rules for the impossible. That fails the one command, and the table plays on.
    fn decide(&self, draft: &mut Draft, by: Member, order: &Order) -> Verdict {
        let mut world = RealWorld { receipt: order.receipt, now: crate::now(), moment: draft.seq + 1 };
        let run = || {
            let decision = match &order.other {
                _ if !is_seated(&draft.campaign, by) => return Err(STALE),
                Some(other) => draft.campaign.decide_with(by, &order.command, other, &mut world)?,
                None => draft.campaign.decide(by, &order.command, &mut world)?,
            };
            self.record(draft, Some(by).filter(|_| *order.command != Command::PausePlease {}), &world, &decision);
            Ok(Receipt { seq: draft.seq, lines: decision.lines, created: decision.created })
        };
        let failed = |_| {
            Err(Refusal::invalid(
                "The rules failed at that, and nothing was changed. If it uses homebrew, check that entry's numbers.",
            ))
        };
        catch_unwind(AssertUnwindSafe(run)).unwrap_or_else(failed).map_or_else(Verdict::Refused, Verdict::Done)
    }

    /// The draft changes only at the end, once nothing can fail.
    fn record(&self, draft: &mut Draft, by: Option<Member>, world: &RealWorld, decision: &Decision) {
        let (after, mut updates) = (draft.campaign.after(decision), Vec::new());
        let touched = Touched::by(decision, &draft.campaign, &after);
        let mut serialised: Vec<(_, Option<Bytes>)> = Vec::new();
        for (place, member) in self.listeners.members().enumerate().filter(|(_, member)| is_seated(&after, *member)) {
            let audience = touched.audience(member);
            let index = serialised.iter().position(|(done, _)| *done == audience).unwrap_or_else(|| {
                serialised.push((
                    audience,
                    touched.update(member).map(|update| ServerMessage::Update(Box::new(update)).text()),
                ));
                serialised.len() - 1
            });
            updates.extend(serialised[index].1.clone().map(|text| (place, text)));
        }
        (draft.campaign, draft.seq) = (after, draft.seq + 1);
        draft.events.push(self.event(draft.seq, by, world, decision));
        draft.updates.extend(updates);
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
        if draft.seq != self.seq {
            self.changed_at = crate::now();
        }
        let has_same_seats = self.campaign.state().seats.ptr_eq(&draft.campaign.state().seats);
        (self.campaign, self.seq) = (draft.campaign, draft.seq);
        self.listeners.deliver(draft.updates);
        self.listeners.dismiss(|listener| !has_same_seats && !is_seated(&self.campaign, listener.member));
        let mut verdicts = draft.verdicts.into_iter();
        for Request { seat, wish } in requests.drain(..) {
            match wish {
                Wish::Command(order) => drop(verdicts.next().map(|verdict| order.reply.send(verdict))),
                Wish::Errand(errand, reply) => {
                    match errand {
                        Errand::Knock => {
                            self.listeners.tell(&ServerMessage::Claims, |listener| listener.member.is_gm())
                        }
                        Errand::Dismiss => self.listeners.dismiss(|_| true),
                        Errand::Revoke(token) => self.listeners.dismiss(|listener| listener.token == Some(token)),
                        Errand::Unseat(_) => {}
                    }
                    let _ = reply.send(());
                }
                Wish::Look { reply, .. } if !is_seated(&self.campaign, seat.member()) => drop(reply.send(None)),
                Wish::Look { subscribe, reply } => {
                    subscribe.into_iter().for_each(|listener| self.listeners.add(listener));
                    let _ = reply.send(Some(Committed { campaign: self.campaign.clone(), seq: self.seq }));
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
            if let Err(fault) = store.save_snapshot(id, seq, campaign).await.and(store.index(id).await) {
                tracing::warn!("can't save a snapshot or the index of campaign {id}: {fault}");
            }
        });
    }
}
