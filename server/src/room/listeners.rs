//! The sockets in a room, and what passes between them without being stored.

use axum::body::Bytes;
use rules_core::campaign::Signal;
use rules_core::{Campaign, Member, Refusal};
use uuid::Uuid;

use super::{Outbox, ServerMessage};

#[derive(Clone)]
pub struct Listener {
    pub member: Member,
    /// The API token that they came with.
    pub token: Option<Uuid>,
    pub outbox: Outbox,
    /// A person is there: they are listed as online, and told who else is.
    pub is_present: bool,
}

#[derive(Default)]
pub struct Listeners {
    all: Vec<Listener>,
    /// Someone present has come or gone since the last roll call.
    has_changed: bool,
}

impl Listeners {
    pub fn is_empty(&self) -> bool {
        self.all.is_empty()
    }

    pub fn members(&self) -> impl Iterator<Item = Member> {
        self.all.iter().map(|listener| listener.member)
    }

    pub fn add(&mut self, listener: Listener) {
        self.has_changed |= listener.is_present;
        self.all.push(listener);
    }

    /// Each message goes to the listener at a place in [`Self::members`]. One who can't keep up is dropped, and gets
    /// nothing after the first message that they missed.
    pub fn deliver(&mut self, messages: impl IntoIterator<Item = (usize, Bytes)>) {
        let mut slow = Vec::new();
        for (place, text) in messages {
            if !slow.contains(&place) && self.all[place].outbox.try_send(text).is_err() {
                slow.push(place);
            }
        }
        let mut places = 0..;
        self.all.retain(|listener| {
            let stays = !places.next().is_some_and(|place| slow.contains(&place)) && !listener.outbox.is_closed();
            self.has_changed |= !stays && listener.is_present;
            stays
        });
    }

    /// Their sockets close.
    pub fn dismiss(&mut self, goes: impl Fn(&Listener) -> bool) {
        self.has_changed |= self.all.extract_if(.., |listener| goes(listener)).count() > 0;
    }

    pub fn tell(&mut self, message: &ServerMessage, hears: impl Fn(&Listener) -> bool) {
        let text = message.text();
        let places: Vec<_> = self
            .all
            .iter()
            .enumerate()
            .filter(|(_, listener)| hears(listener))
            .map(|(place, _)| (place, text.clone()))
            .collect();
        self.deliver(places);
    }

    pub fn signal(&mut self, campaign: &Campaign, from: Member, signal: Signal) -> Result<(), Refusal> {
        campaign.check_signal(from, &signal)?;
        self.tell(&ServerMessage::Signal { from: from.id, signal: signal.clone() }, |listener| {
            campaign.signal_reaches(from, &signal, listener.member)
        });
        Ok(())
    }

    pub fn call_roll(&mut self) {
        while std::mem::take(&mut self.has_changed) {
            let members =
                self.all.iter().filter(|listener| listener.is_present).map(|listener| listener.member.id).collect();
            self.tell(&ServerMessage::Online { members }, |listener| listener.is_present);
        }
    }
}
