//! Running many fights on every core, at the lowest priority, so that no table waits for them.

use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::mpsc;
use std::time::{Duration, Instant};

use rules_core::Refusal;
use rules_core::campaign::{Arena, Report, Tally};
use thread_priority::{ThreadPriority, set_current_thread_priority};

use crate::room::RealWorld;

pub const FIGHT_LIMIT: u32 = 100_000;
const BATCH: u32 = 100;
const BETWEEN_REPORTS: Duration = Duration::from_millis(200);
/// It then reports on the fights that it has had time for.
const TIME_LIMIT: Duration = Duration::from_secs(300);

/// `report` is told how it is going, and says whether to go on.
pub fn run(arena: &Arena, fights: u32, mut report: impl FnMut(&Report) -> bool) -> Result<Report, Refusal> {
    let (begun, start) = (AtomicU32::new(0), Instant::now());
    let batch = BATCH.min(fights.div_ceil(50));
    std::thread::scope(|threads| {
        let (results, finished) = mpsc::channel();
        for _ in 0..std::thread::available_parallelism().map_or(1, usize::from) {
            let (results, begun) = (results.clone(), &begun);
            threads.spawn(move || {
                let _ = set_current_thread_priority(ThreadPriority::Min);
                let next = || {
                    Some(fights.saturating_sub(begun.fetch_add(batch, Ordering::Relaxed)).min(batch))
                        .filter(|count| *count > 0)
                };
                std::iter::from_fn(next)
                    .try_for_each(|count| results.send(arena.fight(count, &mut RealWorld::apart())).map_err(drop))
            });
        }
        drop(results);
        let (mut tally, mut reported) = (Tally::default(), start);
        for result in finished {
            tally.add(&result?);
            if reported.elapsed() >= BETWEEN_REPORTS && tally.fights < fights {
                reported = Instant::now();
                if !report(&arena.report(&tally)) || start.elapsed() >= TIME_LIMIT {
                    break;
                }
            }
        }
        Ok(arena.report(&tally))
    })
}
