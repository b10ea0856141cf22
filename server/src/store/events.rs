//! A campaign's history: one row for each command, and a snapshot to start from.

use futures_util::TryStreamExt;
use rules_core::log::Line;
use rules_core::{Campaign, Fact};
use sqlx::{QueryBuilder, query, query_as};
use uuid::Uuid;

use super::{Store, Stored, from_json};

/// Each size of batch is a statement of its own, so only the common ones are kept prepared.
const LARGEST_PREPARED: usize = 64;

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
    pub(super) async fn append(&self, events: &[&Event]) -> Stored<()> {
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

    /// A campaign as of its last event, that event's number, and the snapshot's.
    pub async fn load(&self, id: Uuid) -> Stored<(Campaign, i64, i64)> {
        let (name, system) = self.campaign(id).await?;
        let snapshot: Option<(i64, String)> = on_pool!(self, pool => query_as("SELECT seq, state FROM snapshots WHERE campaign = $1").bind(id).fetch_optional(pool).await)?;
        // A snapshot is only a cache: one that this build can't read is passed over.
        let snapshot = snapshot.and_then(|(seq, state)| Some((seq, from_json(&state).ok()?)));
        let (snapshot_seq, mut campaign) = snapshot.unwrap_or_else(|| (0, Campaign::new(&name, system)));

        let mut seq = snapshot_seq;
        let sql = "SELECT seq, facts FROM events WHERE campaign = $1 AND seq > $2 ORDER BY seq";
        let mut rows = on_pool!(self, pool => query_as::<_, (i64, String)>(sql).bind(id).bind(seq).fetch(pool));
        while let Some((row_seq, facts)) = rows.try_next().await? {
            from_json::<Vec<Fact>>(&facts)?.iter().for_each(|fact| campaign.apply(fact));
            seq = row_seq;
        }
        Ok((campaign, seq, snapshot_seq))
    }

    pub async fn save_snapshot(&self, campaign: Uuid, seq: i64, state: &str) -> Stored<()> {
        let sql = "INSERT INTO snapshots (campaign, seq, state) VALUES ($1, $2, $3) \
                   ON CONFLICT (campaign) DO UPDATE SET seq = excluded.seq, state = excluded.state WHERE excluded.seq > snapshots.seq";
        on_pool!(self, pool => query(sql).bind(campaign).bind(seq).bind(state).execute(pool).await.map(drop))
    }
}
