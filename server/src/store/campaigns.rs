//! Campaigns, and who is in which.

use rules_core::{Role, SystemId};
use serde::Serialize;
use sqlx::{AssertSqlSafe, query, query_as, query_scalar};
use utoipa::ToSchema;
use uuid::Uuid;

use super::{Store, Stored, variant, word};

/// A campaign, and the caller's role in it.
#[derive(Serialize, ToSchema)]
pub struct Membership {
    pub id: Uuid,
    pub name: String,
    pub system: SystemId,
    pub role: Role,
    /// It is in the bin. Only its GMs are told of it.
    pub is_deleted: bool,
}

impl Store {
    /// No one can reach it until someone holds a seat in it.
    pub async fn add_campaign(&self, id: Uuid, name: &str, system: SystemId) -> Stored<()> {
        on_pool!(self, pool => query("INSERT INTO campaigns (id, name, system, made_at, is_deleted) VALUES ($1, $2, $3, $4, FALSE)")
            .bind(id).bind(name).bind(word(system)).bind(crate::now()).execute(pool).await.map(drop))
    }

    pub async fn campaign(&self, id: Uuid) -> Stored<(String, SystemId)> {
        let (name, system) = on_pool!(self, pool => query_as("SELECT name, system FROM campaigns WHERE id = $1").bind(id).fetch_one(pool).await)?;
        Ok((name, variant(system)?))
    }

    pub async fn has_campaigns(&self) -> Stored<bool> {
        on_pool!(self, pool => query_scalar("SELECT EXISTS (SELECT 1 FROM campaigns)").fetch_one(pool).await)
    }

    /// Newest first.
    pub async fn memberships(&self, account: Uuid) -> Stored<Vec<Membership>> {
        let sql = "SELECT c.id, c.name, c.system, m.role, c.is_deleted FROM holders h JOIN campaigns c ON c.id = h.campaign \
                   JOIN members m ON m.campaign = h.campaign AND m.id = h.member \
                   WHERE h.account = $1 AND h.is_approved AND (m.role = 'gm' OR NOT c.is_deleted) ORDER BY c.made_at DESC";
        let rows: Vec<(Uuid, String, String, String, bool)> =
            on_pool!(self, pool => query_as(sql).bind(account).fetch_all(pool).await)?;
        let read = |(id, name, system, role, is_deleted)| {
            Ok(Membership { id, name, system: variant(system)?, role: variant(role)?, is_deleted })
        };
        rows.into_iter().map(read).collect()
    }

    pub async fn set_deleted(&self, id: Uuid, is_deleted: bool) -> Stored<()> {
        on_pool!(self, pool => query("UPDATE campaigns SET is_deleted = $2 WHERE id = $1").bind(id).bind(is_deleted).execute(pool).await.map(drop))
    }

    /// What an import that failed had written.
    pub async fn purge(&self, id: Uuid) -> Stored<()> {
        for (table, key) in
            [("events", "campaign"), ("snapshots", "campaign"), ("members", "campaign"), ("campaigns", "id")]
        {
            on_pool!(self, pool => query(AssertSqlSafe(format!("DELETE FROM {table} WHERE {key} = $1"))).bind(id).execute(pool).await.map(drop))?;
        }
        Ok(())
    }
}
