//! Joining a campaign's updates, for a socket or a stream of events.

use axum::body::Bytes;
use rules_core::Refusal;
use serde::Deserialize;
use tokio::sync::mpsc;
use utoipa::IntoParams;

use super::Problem;
use super::play::committed;
use crate::App;
use crate::auth::Seated;
use crate::room::{Committed, Listener, ServerMessage};
use crate::store::{Direction, Page, Reading};

pub const LINES_AT_A_TIME: usize = 200;
/// How many updates a client may fall behind before it is dropped.
const BACKLOG: usize = 1_024;

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct Manner {
    /// Be listed as online, and be told who else is. A read-only token is neither.
    #[serde(default)]
    presence: bool,
}

pub struct Feed {
    pub is_present: bool,
    pub updates: mpsc::Receiver<Bytes>,
    /// The past sends no updates. Its feed stays open for as long as this is held.
    _unheard: Option<Listener>,
}

impl Feed {
    /// With the campaign as it was just before the first update.
    pub async fn open(app: &App, seated: &Seated, manner: Manner) -> Result<(Self, Committed), Problem> {
        let is_present = manner.presence && seated.may_change().is_ok();
        let ((outbox, updates), token) = (mpsc::channel(BACKLOG), seated.token().map(|token| token.id));
        let listener = Listener { member: seated.member(), token, outbox, is_present };
        let (now, _unheard) = match seated.moment {
            Some(_) => (committed(app, seated).await?, Some(listener)),
            None => (app.rooms.look(seated.campaign, &seated.seat, Some(listener)).await?, None),
        };
        // One that was revoked since it was checked had no listener yet to be dismissed.
        if let Some(id) = token {
            app.store
                .api_tokens(seated.campaign)
                .await?
                .iter()
                .find(|token| token.id == id)
                .ok_or(Refusal::NotFound("token"))?;
        }
        Ok((Self { is_present, updates, _unheard }, now))
    }
}

pub async fn last_lines(app: &App, seated: &Seated, now: &Committed) -> Result<Page, Problem> {
    let reading = Reading::new(seated, now, Direction::Earlier, LINES_AT_A_TIME);
    Ok(app.store.log(reading, now.seq + 1, Vec::new()).await?)
}

pub fn first_message(seated: &Seated, now: &Committed, log: Page) -> Bytes {
    let view = Box::new(now.campaign.view(seated.member()));
    ServerMessage::View { view, lines: log.lines, has_earlier: log.has_more, now: crate::now() }.text()
}
