//! A campaign as it was at any event: the snapshot before that, and the facts since.

use rules_core::campaign::Past;
use rules_core::{Campaign, Fact};
use sqlx::{query, query_as};
use uuid::Uuid;

use super::{Store, Stored, from_json};

/// So no moment of a campaign, however long, takes more than this many to reach.
pub const EVENTS_A_SNAPSHOT: i64 = 1_000;

async fn blocking<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> Stored<T> {
    tokio::task::spawn_blocking(work).await.map_err(|fault| sqlx::Error::Decode(fault.into()))
}

impl Store {
    /// As of event `last`, or of its latest if that is earlier. Also gives the number of the snapshot before that.
    pub async fn load(&self, id: Uuid, last: i64) -> Stored<(Past, i64)> {
        let (name, system) = self.campaign(id).await?;
        let sql = "SELECT seq, state FROM snapshots WHERE campaign = $1 AND seq <= $2 ORDER BY seq DESC LIMIT 1";
        let row: Option<(i64, Vec<u8>)> =
            on_pool!(self, pool => query_as(sql).bind(id).bind(last).fetch_optional(pool).await)?;
        // A snapshot is only a cache: one that this build can't read is passed over, and made again on the way.
        let read = |(moment, state): (i64, Vec<u8>)| {
            Some(Past { campaign: serde_json::from_slice(&zstd::decode_all(&state[..]).ok()?).ok()?, moment })
        };
        let mut past = blocking(move || row.and_then(read))
            .await?
            .unwrap_or_else(|| Past { campaign: Campaign::new(&name, system), moment: 0 });
        past.campaign.name = name.into();
        let sql = "SELECT seq, facts FROM events WHERE campaign = $1 AND seq > $2 AND seq <= $3 ORDER BY seq";
        loop {
            let start = past.moment;
            let rows: Vec<(i64, String)> = on_pool!(self, pool => query_as(sql).bind(id).bind(start).bind(last.min(start + EVENTS_A_SNAPSHOT)).fetch_all(pool).await)?;
            let apply = move || {
                for (seq, facts) in rows {
                    from_json::<Vec<Fact>>(&facts)?.iter().for_each(|fact| past.campaign.apply(fact));
                    past.moment = seq;
                }
                Stored::Ok(past)
            };
            past = blocking(apply).await??;
            if past.moment < start + EVENTS_A_SNAPSHOT {
                return Ok((past, start));
            }
            self.save_snapshot(id, past.moment, past.campaign.clone()).await?;
        }
    }

    pub async fn save_snapshot(&self, id: Uuid, seq: i64, campaign: Campaign) -> Stored<()> {
        let state = blocking(move || zstd::encode_all(super::to_json(&campaign).as_bytes(), 3)).await??;
        let sql = "INSERT INTO snapshots (campaign, seq, state) VALUES ($1, $2, $3) ON CONFLICT (campaign, seq) DO UPDATE SET state = excluded.state";
        on_pool!(self, pool => query(sql).bind(id).bind(seq).bind(state).execute(pool).await.map(drop))
    }
}
