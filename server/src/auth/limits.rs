//! Rate limits, set above anything that a real table needs.

use std::hash::Hash;
use std::net::IpAddr;
use std::num::NonZeroU32;

use governor::clock::Clock;
use governor::{DefaultKeyedRateLimiter, Quota};
use uuid::Uuid;

use crate::api::Problem;

/// Past this many callers, those who have gone quiet are forgotten.
const REMEMBERED: usize = 10_000;

pub struct Limits {
    entries: Limit<IpAddr>,
    requests: Limit<Uuid>,
}

struct Limit<K: Hash + Eq + Clone> {
    limiter: Option<DefaultKeyedRateLimiter<K>>,
    wording: String,
}

impl Limits {
    pub fn new(on: bool) -> Self {
        Self {
            entries: Limit::new(on, 1, 60, "tries to sign in or join"),
            requests: Limit::new(on, 100, 1_000, "requests"),
        }
    }

    /// For each try at a password or a code.
    pub fn entry(&self, from: IpAddr) -> Result<(), Problem> {
        self.entries.check(&from)
    }

    /// For each request by a seat, an API token, or an account outside any campaign.
    pub fn request(&self, by: Uuid) -> Result<(), Problem> {
        self.requests.check(&by)
    }
}

impl<K: Hash + Eq + Clone> Limit<K> {
    fn new(on: bool, a_second: u32, at_once: u32, what: &str) -> Self {
        let quota = NonZeroU32::new(a_second)
            .zip(NonZeroU32::new(at_once))
            .map(|(rate, burst)| Quota::per_second(rate).allow_burst(burst));
        let wording =
            format!("Too many {what}: the limit is {at_once} at once, and then {a_second} a second. Wait a moment.");
        Self { limiter: quota.filter(|_| on).map(DefaultKeyedRateLimiter::keyed), wording }
    }

    fn check(&self, key: &K) -> Result<(), Problem> {
        let Some(limiter) = &self.limiter else { return Ok(()) };
        if limiter.len() > REMEMBERED {
            limiter.retain_recent();
        }
        limiter
            .check_key(key)
            .map_err(|until| Problem::too_fast(&self.wording, until.wait_time_from(limiter.clock().now())))
    }
}
