//! The index of the log's words, which is the one place where the two databases differ.
//!
//! It is a cache that follows the events, a snapshot's worth at a time. It knows nothing of audiences: it only says
//! which events are worth reading, and the later ones are read without it.

use std::collections::BTreeSet;

use rules_core::campaign::search::{Query, words};
use sqlx::{QueryBuilder, query, query_as, query_scalar, raw_sql};
use uuid::Uuid;

use super::log::ROWS_AT_A_TIME;
use super::{Store, Stored};

const BATCH: i64 = 500;
const LONGEST_WORD: usize = 40;

fn clipped(word: &str) -> String {
    word.chars().take(LONGEST_WORD).collect()
}

impl Store {
    /// On SQLite, a row's id is its campaign's row in `search_progress`, times 2³², plus its event's number.
    pub(super) async fn prepare_search(&self) -> Stored<()> {
        let progress = "CREATE TABLE IF NOT EXISTS search_progress (campaign UUID PRIMARY KEY, seq BIGINT NOT NULL)";
        match self {
            Self::Postgres(pool) => {
                let index = "CREATE TABLE IF NOT EXISTS search (campaign UUID, seq BIGINT, words TSVECTOR, PRIMARY KEY (campaign, seq)); \
                             CREATE INDEX IF NOT EXISTS search_words ON search USING GIN (words)";
                raw_sql(progress).execute(pool).await.and(raw_sql(index).execute(pool).await).map(drop)
            }
            Self::Sqlite(pool) => {
                let all = "CREATE TABLE IF NOT EXISTS search_progress (number INTEGER PRIMARY KEY, campaign UUID UNIQUE, seq BIGINT NOT NULL); \
                           CREATE VIRTUAL TABLE IF NOT EXISTS search USING fts5 (words, content = '', detail = none, tokenize = ascii)";
                raw_sql(all).execute(pool).await.map(drop)
            }
        }
    }

    /// The last event that is in the index.
    pub(super) async fn indexed(&self, campaign: Uuid) -> Stored<i64> {
        let sql = "SELECT seq FROM search_progress WHERE campaign = $1";
        Ok(on_pool!(self, pool => query_scalar(sql).bind(campaign).fetch_optional(pool).await)?.unwrap_or(0))
    }

    /// Catches up. Of two that try at once, one gives way.
    pub async fn index(&self, campaign: Uuid) -> Stored<()> {
        let begin = "INSERT INTO search_progress (campaign, seq) VALUES ($1, 0) ON CONFLICT DO NOTHING";
        let claim = "UPDATE search_progress SET seq = $3 WHERE campaign = $1 AND seq = $2";
        on_pool!(self, pool => query(begin).bind(campaign).execute(pool).await.map(drop))?;
        loop {
            let from = self.indexed(campaign).await?;
            let mut rows = Vec::new();
            for (seq, lines) in self.lines_from(campaign, from + 1, BATCH).await? {
                let texts: Vec<_> =
                    lines.iter().flat_map(|line| &line.wordings).map(|(_, wording)| wording.text()).collect();
                let all: BTreeSet<_> = texts.iter().flat_map(|text| words(text)).map(|word| clipped(&word)).collect();
                rows.push((seq, Vec::from_iter(all).join(" ")));
            }
            let Some(last) = rows.last().map(|(seq, _)| *seq) else { return Ok(()) };
            match self {
                Self::Postgres(pool) => {
                    let (mut both, (seqs, words)) =
                        (pool.begin().await?, rows.into_iter().unzip::<_, _, Vec<_>, Vec<_>>());
                    if query(claim).bind(campaign).bind(from).bind(last).execute(&mut *both).await?.rows_affected() == 0
                    {
                        return Ok(());
                    }
                    let sql = "INSERT INTO search SELECT $1, seq, array_to_tsvector(string_to_array(words, ' ')) FROM UNNEST($2, $3) AS new (seq, words)";
                    query(sql).bind(campaign).bind(seqs).bind(words).execute(&mut *both).await?;
                    both.commit().await?;
                }
                Self::Sqlite(pool) => {
                    let mut both = pool.begin().await?;
                    if query(claim).bind(campaign).bind(from).bind(last).execute(&mut *both).await?.rows_affected() == 0
                    {
                        return Ok(());
                    }
                    let base: i64 = query_scalar(BASE).bind(campaign).fetch_one(&mut *both).await?;
                    let mut insert = QueryBuilder::new("INSERT INTO search (rowid, words) ");
                    insert.push_values(rows, |mut row, (seq, words)| {
                        row.push_bind(base + seq).push_bind(words);
                    });
                    insert.build().persistent(false).execute(&mut *both).await?;
                    both.commit().await?;
                }
            }
        }
    }

    /// The latest events before `seq` that have all the terms, in any of their lines' wordings.
    pub(super) async fn rows_matching(&self, campaign: Uuid, search: &Query, seq: i64) -> Stored<Vec<(i64, String)>> {
        // A term is only letters and digits, so it can't be taken for an operator.
        let terms = |each: fn(String) -> String, and| {
            search.terms().iter().map(|term| each(clipped(term))).collect::<Vec<_>>().join(and)
        };
        match self {
            _ if search.terms().is_empty() => Ok(Vec::new()),
            Self::Postgres(pool) => {
                let sql = "SELECT e.seq, e.lines FROM (SELECT seq FROM search WHERE campaign = $1 AND seq < $2 AND words @@ $3::tsquery \
                           ORDER BY seq DESC LIMIT $4) s JOIN events e ON e.campaign = $1 AND e.seq = s.seq ORDER BY e.seq DESC";
                // Planned afresh each time, since a common word wants another plan than a rare one.
                let found = query_as(sql)
                    .persistent(false)
                    .bind(campaign)
                    .bind(seq)
                    .bind(terms(|term| format!("'{term}':*"), " & "));
                found.bind(ROWS_AT_A_TIME).fetch_all(pool).await
            }
            Self::Sqlite(pool) => {
                let Some(base): Option<i64> = query_scalar(BASE).bind(campaign).fetch_optional(pool).await? else {
                    return Ok(Vec::new());
                };
                let sql = "SELECT e.seq, e.lines FROM (SELECT rowid - $2 AS seq FROM search WHERE search MATCH $4 AND rowid > $2 AND rowid < $3 \
                           ORDER BY rowid DESC LIMIT $5) s CROSS JOIN events e ON e.campaign = $1 AND e.seq = s.seq ORDER BY s.seq DESC";
                let found = query_as(sql)
                    .bind(campaign)
                    .bind(base)
                    .bind(base + seq)
                    .bind(terms(|term| format!("\"{term}\"*"), " AND "));
                found.bind(ROWS_AT_A_TIME).fetch_all(pool).await
            }
        }
    }
}

const BASE: &str = "SELECT number << 32 FROM search_progress WHERE campaign = $1";
