//! Tokens that stand for one seat at one table.

use rules_core::Role;
use rules_core::ids::MemberId;
use rules_core::state::Seat;
use serde::Serialize;
use sqlx::{query, query_as};
use utoipa::ToSchema;
use uuid::Uuid;

use super::{Store, Stored, variant, word};

/// So that a busy bot's reads don't each cost a write.
const USE_PRECISION: i64 = 60_000;

/// An API token, without its secret. Times are milliseconds since 1970.
#[derive(Serialize, ToSchema)]
pub struct ApiToken {
    pub id: Uuid,
    pub campaign: Uuid,
    pub name: String,
    /// The seat that it acts and sees from: its maker's, or one of its own.
    pub member: MemberId,
    pub made_by: MemberId,
    pub role: Role,
    pub is_read_only: bool,
    pub made_at: i64,
    pub expires_at: i64,
    /// To within a minute.
    pub used_at: Option<i64>,
}

#[derive(sqlx::FromRow)]
struct Row {
    id: Uuid,
    campaign: Uuid,
    name: String,
    member: Uuid,
    made_by: Uuid,
    role: String,
    is_read_only: bool,
    made_at: i64,
    expires_at: i64,
    used_at: Option<i64>,
    seat_name: String,
    revision: i64,
}

impl Row {
    fn read(self) -> Stored<(ApiToken, Seat)> {
        let Self { id, campaign, name, is_read_only, made_at, expires_at, used_at, .. } = self;
        let (member, made_by, role) = (MemberId(self.member), MemberId(self.made_by), variant(self.role)?);
        Ok((
            ApiToken { id, campaign, name, member, made_by, role, is_read_only, made_at, expires_at, used_at },
            Seat { id: member, role, name: self.seat_name, revision: self.revision as i32 },
        ))
    }
}

impl Store {
    pub async fn add_api_token(&self, hash: &[u8], token: &ApiToken) -> Stored<()> {
        let sql = "INSERT INTO api_tokens (hash, id, campaign, member, made_by, name, role, is_read_only, made_at, expires_at) \
                   VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10)";
        on_pool!(self, pool => query(sql).bind(hash).bind(token.id).bind(token.campaign).bind(token.member.0).bind(token.made_by.0)
            .bind(&token.name).bind(word(token.role)).bind(token.is_read_only).bind(token.made_at).bind(token.expires_at)
            .execute(pool).await.map(drop))
    }

    /// With its seat. It is found only while that has the role that it was made for, and its maker could make it again.
    pub async fn api_token(&self, hash: &[u8]) -> Stored<Option<(ApiToken, Seat)>> {
        let sql = "SELECT t.*, m.name AS seat_name, m.revision FROM api_tokens t \
                   JOIN campaigns c ON c.id = t.campaign AND NOT c.is_deleted \
                   JOIN members m ON m.campaign = t.campaign AND m.id = t.member AND m.role = t.role AND NOT m.is_removed \
                   JOIN members k ON k.campaign = t.campaign AND k.id = t.made_by AND NOT k.is_removed \
                   WHERE t.hash = $1 AND (k.id = m.id OR k.role = 'gm')";
        let row: Option<Row> = on_pool!(self, pool => query_as(sql).bind(hash).fetch_optional(pool).await)?;
        row.map(Row::read).transpose()
    }

    /// Newest first.
    pub async fn api_tokens(&self, campaign: Uuid) -> Stored<Vec<ApiToken>> {
        let sql = "SELECT t.*, m.name AS seat_name, m.revision FROM api_tokens t \
                   JOIN members m ON m.campaign = t.campaign AND m.id = t.member WHERE t.campaign = $1 ORDER BY t.made_at DESC";
        let rows: Vec<Row> = on_pool!(self, pool => query_as(sql).bind(campaign).fetch_all(pool).await)?;
        rows.into_iter().map(|row| Ok(row.read()?.0)).collect()
    }

    pub async fn note_use(&self, hash: &[u8], token: &ApiToken) -> Stored<()> {
        let now = crate::now();
        if token.used_at.is_some_and(|used| now - used < USE_PRECISION) {
            return Ok(());
        }
        on_pool!(self, pool => query("UPDATE api_tokens SET used_at = $2 WHERE hash = $1").bind(hash).bind(now).execute(pool).await.map(drop))
    }

    pub async fn remove_api_token(&self, token: &ApiToken) -> Stored<()> {
        on_pool!(self, pool => query("DELETE FROM api_tokens WHERE campaign = $1 AND id = $2").bind(token.campaign).bind(token.id)
            .execute(pool).await.map(drop))
    }
}
