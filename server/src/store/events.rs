//! A campaign's history: one row for each command.

use rules_core::log::Line;
use sqlx::{QueryBuilder, query_as};
use uuid::Uuid;

use super::{Store, Stored, from_json};

/// Each size of batch is a statement of its own, so only the common ones are kept prepared.
const LARGEST_PREPARED: usize = 64;

#[derive(sqlx::FromRow)]
pub struct Event {
    pub campaign: Uuid,
    pub seq: i64,
    pub receipt: Uuid,
    pub member: Option<Uuid>,
    pub at: i64,
    pub facts: String,
    pub lines: Option<String>,
    pub created: Option<Uuid>,
}

/// What a committed command answered.
pub struct Receipt {
    pub seq: i64,
    pub lines: Vec<Line>,
    pub created: Option<Uuid>,
}

impl Store {
    /// All of them or none, in one statement.
    pub async fn append(&self, events: &[&Event]) -> Stored<()> {
        on_pool!(self, pool => QueryBuilder::new("INSERT INTO events (campaign, seq, receipt, member, at, facts, lines, created) ")
            .push_values(events, |mut row, event| {
                row.push_bind(event.campaign).push_bind(event.seq).push_bind(event.receipt).push_bind(event.member)
                    .push_bind(event.at).push_bind(&event.facts).push_bind(&event.lines).push_bind(event.created);
            })
            .build().persistent(events.len() <= LARGEST_PREPARED).execute(pool).await.map(drop))
    }

    pub async fn receipt(&self, campaign: Uuid, receipt: Uuid) -> Stored<Option<Receipt>> {
        let sql = "SELECT seq, lines, created FROM events WHERE campaign = $1 AND receipt = $2";
        let row: Option<(i64, Option<String>, Option<Uuid>)> =
            on_pool!(self, pool => query_as(sql).bind(campaign).bind(receipt).fetch_optional(pool).await)?;
        row.map(|(seq, lines, created)| {
            Ok(Receipt { seq, lines: from_json(lines.as_deref().unwrap_or("[]"))?, created })
        })
        .transpose()
    }

    /// Those after one event, up to another.
    pub async fn events(&self, campaign: Uuid, after: i64, last: i64) -> Stored<Vec<Event>> {
        let sql = "SELECT * FROM events WHERE campaign = $1 AND seq > $2 AND seq <= $3 ORDER BY seq";
        on_pool!(self, pool => query_as(sql).bind(campaign).bind(after).bind(last).fetch_all(pool).await)
    }
}
