//! Webhooks, how far each has got, and its latest tries.

use rules_core::log::LineKind;
use serde::{Deserialize, Serialize};
use sqlx::{query, query_as};
use utoipa::ToSchema;
use uuid::Uuid;

use super::{Store, Stored, from_json, to_json};

const DELIVERIES_KEPT: i64 = 100;

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "kebab-case")]
pub enum WebhookFormat {
    /// A `WebhookMessage` for each line.
    Standard,
    /// Lines as text, for a Discord channel's webhook.
    Discord,
}

/// `public` is what is kept from no one who plays. `gm` is all that a GM does, which leaves out whispers between others.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "kebab-case")]
pub enum WebhookAudience {
    #[default]
    Public,
    Gm,
}

/// Which lines a webhook gets, and how.
#[derive(Clone, Serialize, Deserialize, ToSchema)]
pub struct Subscription {
    pub name: String,
    pub format: WebhookFormat,
    pub audience: WebhookAudience,
    /// With none, every kind.
    pub kinds: Vec<LineKind>,
}

/// The next piece to send: so many have been `taken` of event `seq`.
#[derive(Clone, Copy, PartialEq, sqlx::FromRow)]
pub struct Place {
    pub seq: i64,
    pub taken: i64,
}

#[derive(sqlx::FromRow)]
pub struct Webhook {
    pub id: Uuid,
    pub campaign: Uuid,
    pub made_by: Uuid,
    pub made_at: i64,
    pub url: String,
    pub secret: Vec<u8>,
    #[sqlx(try_from = "String")]
    pub subscription: Subscription,
    pub is_on: bool,
    #[sqlx(flatten)]
    pub place: Place,
    pub tries: i64,
    pub failing_since: Option<i64>,
    pub next_try_at: i64,
}

/// One try at sending a message.
#[derive(Serialize, ToSchema, sqlx::FromRow)]
pub struct Delivery {
    /// Milliseconds since 1970.
    pub at: i64,
    /// How the message starts.
    pub summary: String,
    /// The receiver's answer, if there was one.
    pub status: Option<i64>,
    /// Null if it arrived.
    pub fault: Option<String>,
}

impl TryFrom<String> for Subscription {
    type Error = sqlx::Error;

    fn try_from(json: String) -> Stored<Self> {
        from_json(&json)
    }
}

impl Store {
    pub async fn add_webhook(&self, hook: &Webhook) -> Stored<()> {
        let sql = "INSERT INTO webhooks (id, campaign, made_by, made_at, url, secret, subscription, seq, is_on, taken, tries, next_try_at) \
                   VALUES ($1, $2, $3, $4, $5, $6, $7, $8, TRUE, 0, 0, 0)";
        on_pool!(self, pool => query(sql).bind(hook.id).bind(hook.campaign).bind(hook.made_by).bind(hook.made_at).bind(&hook.url)
            .bind(&hook.secret).bind(to_json(&hook.subscription)).bind(hook.place.seq).execute(pool).await.map(drop))
    }

    /// Each one's campaign, and its id.
    pub async fn all_webhooks(&self) -> Stored<Vec<(Uuid, Uuid)>> {
        on_pool!(self, pool => query_as("SELECT campaign, id FROM webhooks").fetch_all(pool).await)
    }

    pub async fn webhooks(&self, campaign: Uuid) -> Stored<Vec<Webhook>> {
        on_pool!(self, pool => query_as("SELECT * FROM webhooks WHERE campaign = $1 ORDER BY made_at").bind(campaign).fetch_all(pool).await)
    }

    pub async fn webhook(&self, campaign: Uuid, id: Uuid) -> Stored<Option<Webhook>> {
        on_pool!(self, pool => query_as("SELECT * FROM webhooks WHERE campaign = $1 AND id = $2").bind(campaign).bind(id).fetch_optional(pool).await)
    }

    /// It is tried again at once, with its failures forgotten.
    pub async fn switch_webhook(&self, id: Uuid, is_on: bool) -> Stored<()> {
        let sql = "UPDATE webhooks SET is_on = $2, failing_since = NULL, next_try_at = 0 WHERE id = $1";
        on_pool!(self, pool => query(sql).bind(id).bind(is_on).execute(pool).await.map(drop))
    }

    /// Only ever forward, so that a try that was under way can't undo a skip.
    pub async fn advance_webhook(&self, id: Uuid, to: Place) -> Stored<()> {
        on_pool!(self, pool => query(ADVANCE).bind(id).bind(to.seq).bind(to.taken).execute(pool).await.map(drop))
    }

    /// Saves the webhook as a try has left it. A GM who switched it off meanwhile has the last word.
    pub async fn record_try(&self, hook: &Webhook, Delivery { at, summary, status, fault }: &Delivery) -> Stored<()> {
        let update =
            "UPDATE webhooks SET is_on = is_on AND $2, tries = $3, failing_since = $4, next_try_at = $5 WHERE id = $1";
        let insert = "INSERT INTO deliveries (webhook, number, at, summary, status, fault) VALUES ($1, $2, $3, $4, $5, $6) ON CONFLICT DO NOTHING";
        on_pool!(self, pool => {
            let mut all = pool.begin().await?;
            let updated = query(update).bind(hook.id).bind(hook.is_on).bind(hook.tries).bind(hook.failing_since).bind(hook.next_try_at);
            if updated.execute(&mut *all).await?.rows_affected() > 0 {
                query(ADVANCE).bind(hook.id).bind(hook.place.seq).bind(hook.place.taken).execute(&mut *all).await?;
                query(insert).bind(hook.id).bind(hook.tries).bind(at).bind(summary).bind(status).bind(fault).execute(&mut *all).await?;
                query("DELETE FROM deliveries WHERE webhook = $1 AND number <= $2").bind(hook.id).bind(hook.tries - DELIVERIES_KEPT)
                    .execute(&mut *all).await?;
            }
            all.commit().await
        })
    }

    /// Newest first.
    pub async fn deliveries(&self, id: Uuid) -> Stored<Vec<Delivery>> {
        on_pool!(self, pool => query_as("SELECT * FROM deliveries WHERE webhook = $1 ORDER BY number DESC").bind(id).fetch_all(pool).await)
    }

    pub async fn remove_webhook(&self, id: Uuid) -> Stored<()> {
        for sql in ["DELETE FROM webhooks WHERE id = $1", "DELETE FROM deliveries WHERE webhook = $1"] {
            on_pool!(self, pool => query(sql).bind(id).execute(pool).await.map(drop))?;
        }
        Ok(())
    }
}

const ADVANCE: &str = "UPDATE webhooks SET seq = $2, taken = $3 WHERE id = $1 AND (seq, taken) < ($2, $3)";
