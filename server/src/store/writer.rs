//! The one task that commits events, many campaigns' at a time.

use std::time::Duration;

use tokio::sync::{mpsc, oneshot};

use super::{Event, Store, is_conflict};
use crate::webhooks::Bells;

/// With a room's 64 events each, this stays under both databases' limits on a statement's parameters.
const MOST_ROOMS: usize = 60;
/// How long to let a batch grow when other rooms are already waiting, since a commit costs far more than a row.
const GATHERING: Duration = Duration::from_millis(2);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum WriteFault {
    /// One of the sequence numbers or receipts is taken, and nothing was written.
    Conflict,
    /// It may or may not have been written.
    Unknown,
}

struct Job {
    events: Vec<Event>,
    done: oneshot::Sender<Result<(), WriteFault>>,
}

#[derive(Clone)]
pub struct Writer(mpsc::UnboundedSender<Job>);

impl Writer {
    /// Its queue holds at most one job for each open room.
    pub fn spawn(store: Store, bells: Bells) -> Self {
        let ((sender, mut queue), store) = (mpsc::unbounded_channel(), store.for_writing());
        tokio::spawn(async move {
            let mut jobs = Vec::new();
            while queue.recv_many(&mut jobs, MOST_ROOMS).await > 0 {
                let was_shared = jobs.len() > 1;
                commit(&store, &bells, std::mem::take(&mut jobs)).await;
                if (was_shared || !queue.is_empty()) && queue.len() < MOST_ROOMS / 4 {
                    tokio::time::sleep(GATHERING).await;
                }
            }
        });
        Self(sender)
    }

    /// Returns once the events are durable.
    pub async fn write(&self, events: Vec<Event>) -> Result<(), WriteFault> {
        let (done, result) = oneshot::channel();
        self.0.send(Job { events, done }).map_err(|_| WriteFault::Unknown)?;
        result.await.unwrap_or(Err(WriteFault::Unknown))
    }
}

/// A batch that the database refuses is halved until the campaign at fault stands alone.
async fn commit(store: &Store, bells: &Bells, jobs: Vec<Job>) {
    let mut batches = vec![jobs];
    while let Some(mut batch) = batches.pop() {
        let events: Vec<_> = batch.iter().flat_map(|job| &job.events).collect();
        let result = match store.append(&events).await {
            Ok(()) => Ok(()),
            Err(sqlx::Error::Database(_)) if batch.len() > 1 => {
                batches.push(batch.split_off(batch.len() / 2));
                batches.push(batch);
                continue;
            }
            Err(fault) if is_conflict(&fault) => Err(WriteFault::Conflict),
            Err(fault) => {
                tracing::error!("can't write to the database: {fault}");
                Err(WriteFault::Unknown)
            }
        };
        for job in batch {
            job.events
                .iter()
                .find(|event| event.lines.is_some())
                .into_iter()
                .for_each(|event| bells.ring(event.campaign));
            let _ = job.done.send(result);
        }
    }
}
