//! Webhooks. Each has a task that follows its campaign's committed lines, and sends them in order, at least once.

mod courier;
mod dial;
mod discord;
mod message;

use std::collections::HashMap;
use std::sync::{Arc, PoisonError, RwLock};

pub use dial::Dialler;
pub use message::{WebhookMessage, secret_text};
use tokio::sync::watch;
use uuid::Uuid;

use crate::App;

/// One for each campaign that has a webhook, rung when there may be something to send.
#[derive(Clone, Default)]
pub struct Bells(Arc<RwLock<HashMap<Uuid, watch::Sender<()>>>>);

impl Bells {
    pub fn ring(&self, campaign: Uuid) {
        if let Some(bell) = self.0.read().unwrap_or_else(PoisonError::into_inner).get(&campaign) {
            bell.send_replace(());
        }
    }

    fn listen(&self, campaign: Uuid) -> watch::Receiver<()> {
        let mut bells = self.0.write().unwrap_or_else(PoisonError::into_inner);
        bells.entry(campaign).or_default().subscribe()
    }
}

/// Sends for a webhook until it is removed.
pub fn start(app: &App, campaign: Uuid, id: Uuid) {
    tokio::spawn(courier::run(app.clone(), campaign, id, app.bells.listen(campaign)));
}
