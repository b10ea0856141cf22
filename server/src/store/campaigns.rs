//! Campaigns, their members and their invites.

use rules_core::ids::MemberId;
use rules_core::state::Seat;
use rules_core::{Role, SystemId};
use serde::Serialize;
use sqlx::{query, query_as, query_scalar};
use utoipa::ToSchema;
use uuid::Uuid;

use super::{Store, Stored, variant, word};

const ADD_MEMBER: &str = "INSERT INTO members (id, account, campaign, name, role) VALUES ($1, $2, $3, $4, $5)";

/// A campaign, and the caller's role in it.
#[derive(Serialize, ToSchema)]
pub struct Membership {
    pub id: Uuid,
    pub name: String,
    pub system: SystemId,
    pub role: Role,
}

/// A campaign, and the role that an invite gives in it.
pub type Invite = Membership;

type MembershipRow = (Uuid, String, String, String);

fn membership((id, name, system, role): MembershipRow) -> Stored<Membership> {
    Ok(Membership { id, name, system: variant(system)?, role: variant(role)? })
}

impl Store {
    pub async fn add_campaign(&self, id: Uuid, name: &str, system: SystemId, account: Uuid, gm: &Seat) -> Stored<()> {
        on_pool!(self, pool => {
            let mut both = pool.begin().await?;
            query("INSERT INTO campaigns (id, name, system, made_at) VALUES ($1, $2, $3, $4)")
                .bind(id).bind(name).bind(word(system)).bind(crate::now()).execute(&mut *both).await?;
            query(ADD_MEMBER).bind(gm.id.0).bind(account).bind(id).bind(&gm.name).bind(word(gm.role)).execute(&mut *both).await?;
            both.commit().await
        })
    }

    pub(super) async fn campaign(&self, id: Uuid) -> Stored<(String, SystemId)> {
        let (name, system) = on_pool!(self, pool => query_as("SELECT name, system FROM campaigns WHERE id = $1").bind(id).fetch_one(pool).await)?;
        Ok((name, variant(system)?))
    }

    /// Newest first.
    pub async fn memberships(&self, account: Uuid) -> Stored<Vec<Membership>> {
        let sql = "SELECT c.id, c.name, c.system, m.role FROM members m JOIN campaigns c ON c.id = m.campaign \
                   WHERE m.account = $1 ORDER BY c.made_at DESC";
        on_pool!(self, pool => query_as(sql).bind(account).fetch_all(pool).await)?.into_iter().map(membership).collect()
    }

    pub async fn add_member(&self, campaign: Uuid, account: Uuid, seat: &Seat) -> Stored<()> {
        on_pool!(self, pool => query(ADD_MEMBER)
            .bind(seat.id.0).bind(account).bind(campaign).bind(&seat.name).bind(word(seat.role)).execute(pool).await.map(drop))
    }

    pub async fn member_names(&self, campaign: Uuid) -> Stored<Vec<String>> {
        on_pool!(self, pool => query_scalar("SELECT name FROM members WHERE campaign = $1").bind(campaign).fetch_all(pool).await)
    }

    /// None if the token is no one's, and no seat if its owner is not in this campaign.
    pub async fn seat_with_token(&self, hash: &[u8], campaign: Uuid) -> Stored<Option<Option<Seat>>> {
        let sql = "SELECT m.id, m.name, m.role FROM tokens t LEFT JOIN members m ON m.account = t.account AND m.campaign = $2 \
                   WHERE t.hash = $1";
        let row: Option<(Option<Uuid>, Option<String>, Option<String>)> =
            on_pool!(self, pool => query_as(sql).bind(hash).bind(campaign).fetch_optional(pool).await)?;
        Ok(match row {
            Some((Some(id), Some(name), Some(role))) => {
                Some(Some(Seat { id: MemberId(id), name, role: variant(role)? }))
            }
            stranger => stranger.map(|_| None),
        })
    }

    pub async fn add_invite(&self, hash: &[u8], campaign: Uuid, role: Role) -> Stored<()> {
        on_pool!(self, pool => query("INSERT INTO invites (hash, campaign, role, made_at) VALUES ($1, $2, $3, $4)")
            .bind(hash).bind(campaign).bind(word(role)).bind(crate::now()).execute(pool).await.map(drop))
    }

    pub async fn invite(&self, hash: &[u8]) -> Stored<Option<Invite>> {
        let sql = "SELECT c.id, c.name, c.system, i.role FROM invites i JOIN campaigns c ON c.id = i.campaign WHERE i.hash = $1";
        on_pool!(self, pool => query_as(sql).bind(hash).fetch_optional(pool).await)?.map(membership).transpose()
    }
}
