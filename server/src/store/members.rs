//! Seats, the accounts that hold them, and invites.

use rules_core::ids::MemberId;
use rules_core::state::Seat;
use rules_core::{Role, SystemId};
use serde::{Deserialize, Serialize};
use sqlx::{query, query_as, query_scalar};
use utoipa::ToSchema;
use uuid::Uuid;

use super::{Store, Stored, variant, word};

#[derive(Clone, Serialize, Deserialize)]
pub struct Enrolled {
    #[serde(flatten)]
    pub seat: Seat,
    pub is_removed: bool,
    #[serde(skip)]
    pub invite: Option<Uuid>,
}

#[derive(Serialize, ToSchema)]
pub struct Invite {
    pub id: Uuid,
    pub role: Role,
    /// Whose own link it is.
    pub member: Option<MemberId>,
    pub made_at: i64,
}

/// An invite, with the campaign that it is to.
pub struct Invitation {
    pub invite: Invite,
    pub campaign: Uuid,
    pub name: String,
    pub system: SystemId,
}

/// Someone says that a seat is theirs, and waits for a GM.
#[derive(Serialize, ToSchema)]
pub struct Claim {
    pub id: Uuid,
    pub member: MemberId,
}

type SeatRow = (Uuid, String, String, i64);

fn seat((id, name, role, revision): SeatRow) -> Stored<Seat> {
    Ok(Seat { id: MemberId(id), name, role: variant(role)?, revision: revision as i32 })
}

impl Store {
    pub async fn add_member(&self, campaign: Uuid, Enrolled { seat, is_removed, invite }: &Enrolled) -> Stored<()> {
        let sql = "INSERT INTO members (campaign, id, name, role, revision, is_removed, invite) VALUES ($1, $2, $3, $4, $5, $6, $7)";
        on_pool!(self, pool => query(sql).bind(campaign).bind(seat.id.0).bind(&seat.name).bind(word(seat.role))
            .bind(i64::from(seat.revision)).bind(is_removed).bind(invite).execute(pool).await.map(drop))
    }

    /// Those who have been removed too.
    pub async fn members(&self, campaign: Uuid) -> Stored<Vec<Enrolled>> {
        let sql = "SELECT id, name, role, revision, is_removed, invite FROM members WHERE campaign = $1 ORDER BY name";
        let rows: Vec<(Uuid, String, String, i64, bool, Option<Uuid>)> =
            on_pool!(self, pool => query_as(sql).bind(campaign).fetch_all(pool).await)?;
        let read = |(id, name, role, revision, is_removed, invite)| {
            Ok(Enrolled { seat: seat((id, name, role, revision))?, is_removed, invite })
        };
        rows.into_iter().map(read).collect()
    }

    /// An account keeps a seat that it already holds. A mere claim gives way.
    pub async fn hold(&self, account: Uuid, campaign: Uuid, member: MemberId, is_approved: bool) -> Stored<()> {
        let sql = "INSERT INTO holders (account, campaign, member, is_approved) VALUES ($1, $2, $3, $4) ON CONFLICT (account, campaign) \
                   DO UPDATE SET member = excluded.member, is_approved = excluded.is_approved WHERE NOT holders.is_approved";
        on_pool!(self, pool => query(sql).bind(account).bind(campaign).bind(member.0).bind(is_approved).execute(pool).await.map(drop))
    }

    pub async fn claims(&self, campaign: Uuid) -> Stored<Vec<Claim>> {
        let sql = "SELECT account, member FROM holders WHERE campaign = $1 AND NOT is_approved";
        let rows: Vec<(Uuid, Uuid)> = on_pool!(self, pool => query_as(sql).bind(campaign).fetch_all(pool).await)?;
        Ok(rows.into_iter().map(|(id, member)| Claim { id, member: MemberId(member) }).collect())
    }

    /// Says whether there was such a claim.
    pub async fn settle_claim(&self, campaign: Uuid, account: Uuid, is_approved: bool) -> Stored<bool> {
        let sql = match is_approved {
            true => "UPDATE holders SET is_approved = TRUE WHERE campaign = $1 AND account = $2 AND NOT is_approved",
            false => "DELETE FROM holders WHERE campaign = $1 AND account = $2 AND NOT is_approved",
        };
        on_pool!(self, pool => Ok(query(sql).bind(campaign).bind(account).execute(pool).await?.rows_affected() > 0))
    }

    /// None if the token is no one's. Otherwise its account, and that account's seat in this campaign, if it has one.
    pub async fn seat_with_token(&self, hash: &[u8], campaign: Uuid) -> Stored<Option<(Uuid, Option<Seat>)>> {
        let sql = "SELECT t.account, m.id, m.name, m.role, m.revision FROM tokens t \
                   LEFT JOIN campaigns c ON c.id = $2 AND NOT c.is_deleted \
                   LEFT JOIN holders h ON h.account = t.account AND h.campaign = c.id AND h.is_approved \
                   LEFT JOIN members m ON m.campaign = h.campaign AND m.id = h.member WHERE t.hash = $1";
        type Row = (Uuid, Option<Uuid>, Option<String>, Option<String>, Option<i64>);
        let row: Option<Row> =
            on_pool!(self, pool => query_as(sql).bind(hash).bind(campaign).fetch_optional(pool).await)?;
        let read = |(account, id, name, role, revision): Row| {
            Ok((account, (|| Some(seat((id?, name?, role?, revision?))))().transpose()?))
        };
        row.map(read).transpose()
    }

    pub async fn set_role(&self, campaign: Uuid, member: MemberId, role: Role) -> Stored<Seat> {
        let sql = "UPDATE members SET role = $3, revision = revision + 1 WHERE campaign = $1 AND id = $2 RETURNING id, name, role, revision";
        seat(
            on_pool!(self, pool => query_as(sql).bind(campaign).bind(member.0).bind(word(role)).fetch_one(pool).await)?,
        )
    }

    /// Their links and the invite that they came by go too, and so do the tokens of a guest who is in no other campaign.
    pub async fn remove_member(&self, campaign: Uuid, member: MemberId) -> Stored<()> {
        let steps = [
            "UPDATE members SET is_removed = TRUE WHERE campaign = $1 AND id = $2",
            "DELETE FROM invites WHERE campaign = $1 AND (member = $2 OR id = (SELECT invite FROM members WHERE campaign = $1 AND id = $2))",
            "DELETE FROM tokens WHERE account IN (SELECT h.account FROM holders h JOIN accounts a ON a.id = h.account \
             WHERE h.campaign = $1 AND h.member = $2 AND a.login IS NULL \
             AND NOT EXISTS (SELECT 1 FROM holders o WHERE o.account = h.account AND o.campaign <> $1))",
            "DELETE FROM holders WHERE campaign = $1 AND member = $2",
        ];
        on_pool!(self, pool => {
            let mut all = pool.begin().await?;
            for sql in steps {
                query(sql).bind(campaign).bind(member.0).execute(&mut *all).await?;
            }
            all.commit().await
        })
    }

    pub async fn left_at(&self, campaign: Uuid, member: MemberId) -> Stored<Option<i64>> {
        on_pool!(self, pool => query_scalar("SELECT left_at FROM members WHERE campaign = $1 AND id = $2").bind(campaign).bind(member.0).fetch_one(pool).await)
    }

    pub async fn set_left_at(&self, campaign: Uuid, member: MemberId, seq: i64) -> Stored<()> {
        on_pool!(self, pool => query("UPDATE members SET left_at = $3 WHERE campaign = $1 AND id = $2")
            .bind(campaign).bind(member.0).bind(seq).execute(pool).await.map(drop))
    }

    pub async fn add_invite(&self, hash: &[u8], campaign: Uuid, invite: &Invite) -> Stored<()> {
        on_pool!(self, pool => query("INSERT INTO invites (hash, id, campaign, role, member, made_at) VALUES ($1, $2, $3, $4, $5, $6)")
            .bind(hash).bind(invite.id).bind(campaign).bind(word(invite.role)).bind(invite.member.map(|member| member.0))
            .bind(invite.made_at).execute(pool).await.map(drop))
    }

    /// Newest first.
    pub async fn invites(&self, campaign: Uuid) -> Stored<Vec<Invite>> {
        let sql = "SELECT id, role, member, made_at FROM invites WHERE campaign = $1 ORDER BY made_at DESC";
        let rows: Vec<(Uuid, String, Option<Uuid>, i64)> =
            on_pool!(self, pool => query_as(sql).bind(campaign).fetch_all(pool).await)?;
        rows.into_iter()
            .map(|(id, role, member, made_at)| {
                Ok(Invite { id, role: variant(role)?, member: member.map(MemberId), made_at })
            })
            .collect()
    }

    pub async fn close_invite(&self, campaign: Uuid, id: Uuid) -> Stored<()> {
        on_pool!(self, pool => query("DELETE FROM invites WHERE campaign = $1 AND id = $2").bind(campaign).bind(id).execute(pool).await.map(drop))
    }

    pub async fn invitation(&self, hash: &[u8]) -> Stored<Option<Invitation>> {
        let sql = "SELECT i.id, i.role, i.member, i.made_at, c.id, c.name, c.system FROM invites i JOIN campaigns c ON c.id = i.campaign \
                   WHERE i.hash = $1 AND NOT c.is_deleted";
        type Row = (Uuid, String, Option<Uuid>, i64, Uuid, String, String);
        let row: Option<Row> = on_pool!(self, pool => query_as(sql).bind(hash).fetch_optional(pool).await)?;
        let read = |(id, role, member, made_at, campaign, name, system): Row| {
            let invite = Invite { id, role: variant(role)?, member: member.map(MemberId), made_at };
            Ok(Invitation { invite, campaign, name, system: variant(system)? })
        };
        row.map(read).transpose()
    }
}
