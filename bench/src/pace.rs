//! When a table sends its next command.

use std::time::Duration;

use tokio::time::{Instant, sleep_until};

pub struct Pace {
    /// With none, each goes as soon as all have seen the last.
    gap: Option<Duration>,
    due: Instant,
    end: Instant,
}

impl Pace {
    /// Tables don't keep time with each other.
    pub fn new(gap: Option<Duration>, end: Instant) -> Self {
        Self { gap, due: Instant::now() + gap.unwrap_or_default().mul_f64(rand::random()), end }
    }

    pub fn is_over(&self) -> bool {
        Instant::now() >= self.end
    }

    pub async fn wait(&mut self) {
        if let Some(gap) = self.gap {
            sleep_until(self.due.min(self.end)).await;
            self.due += gap;
        }
    }
}
