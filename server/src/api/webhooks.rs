//! Making and minding webhooks.

use axum::extract::State;
use rules_core::ids::MemberId;
use rules_core::log::LineKind;
use rules_core::refusal::within;
use rules_core::{Refusal, text};
use serde::{Deserialize, Serialize};
use url::Url;
use utoipa::{IntoParams, ToSchema};
use uuid::Uuid;

use super::{Json, Path, Problem};
use crate::auth::Seated;
use crate::store::{Delivery, Place, Subscription, Webhook, WebhookAudience, WebhookFormat};
use crate::{App, webhooks};

const WEBHOOK_LIMIT: usize = 10;

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Path)]
pub struct WebhookPath {
    webhook: Uuid,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct NewWebhook {
    url: String,
    /// To tell it from others. If left out, its host.
    name: Option<String>,
    /// If left out, `discord` for an address of Discord's, and otherwise `standard`.
    format: Option<WebhookFormat>,
    #[serde(default)]
    audience: WebhookAudience,
    /// With none, every kind.
    #[serde(default)]
    kinds: Vec<LineKind>,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct WebhookChange {
    /// One that is off keeps its place, and sends what it missed once it is on.
    is_on: Option<bool>,
    /// Drop all that waits to be sent.
    #[serde(default)]
    skip_waiting: bool,
}

/// Times are milliseconds since 1970.
#[derive(Serialize, ToSchema)]
pub struct WebhookView {
    id: Uuid,
    /// Only the host, since the rest of an address is often a secret.
    host: String,
    #[serde(flatten)]
    subscription: Subscription,
    is_on: bool,
    made_at: i64,
    /// These two are null while messages arrive.
    failing_since: Option<i64>,
    next_try_at: Option<i64>,
}

#[derive(Serialize, ToSchema)]
pub struct MadeWebhook {
    #[serde(flatten)]
    webhook: WebhookView,
    /// To check signatures with.
    secret: String,
}

#[derive(Serialize, ToSchema)]
pub struct Webhooks {
    webhooks: Vec<WebhookView>,
}

#[derive(Serialize, ToSchema)]
pub struct Deliveries {
    deliveries: Vec<Delivery>,
}

impl From<&Webhook> for WebhookView {
    fn from(hook: &Webhook) -> Self {
        let Webhook { id, is_on, made_at, failing_since, next_try_at, .. } = *hook;
        let host = Url::parse(&hook.url).ok().and_then(|url| url.host_str().map(String::from)).unwrap_or_default();
        let next_try_at = failing_since.filter(|_| is_on).map(|_| next_try_at);
        Self { id, host, subscription: hook.subscription.clone(), is_on, made_at, failing_since, next_try_at }
    }
}

async fn find(app: &App, seated: &Seated, path: WebhookPath) -> Result<Webhook, Problem> {
    seated.as_gm_in_person()?;
    Ok(app.store.webhook(seated.campaign, path.webhook).await?.ok_or(Refusal::NotFound("webhook"))?)
}

async fn end_of_log(app: &App, seated: &Seated) -> Result<Place, Problem> {
    Ok(Place { seq: app.rooms.look(seated.campaign, &seated.seat, None).await?.seq + 1, taken: 0 })
}

/// A webhook reads for the GM who made it, so it goes when they do.
pub async fn remove_all_by(app: &App, campaign: Uuid, maker: MemberId) -> Result<(), Problem> {
    for hook in app.store.webhooks(campaign).await?.iter().filter(|hook| hook.made_by == maker.0) {
        app.store.remove_webhook(hook.id).await?;
    }
    Ok(())
}

/// A campaign's webhooks.
#[utoipa::path(get, path = "/campaigns/{id}/webhooks", params(("id" = Uuid, Path)), responses((status = OK, description = "The webhooks, oldest first", body = Webhooks)))]
pub async fn list_webhooks(State(app): State<App>, seated: Seated) -> Result<Json<Webhooks>, Problem> {
    seated.as_gm_in_person()?;
    Ok(Json(Webhooks { webhooks: app.store.webhooks(seated.campaign).await?.iter().map(Into::into).collect() }))
}

/// Have the log's lines sent to an address, from now on.
#[utoipa::path(post, path = "/campaigns/{id}/webhooks", params(("id" = Uuid, Path)), request_body = NewWebhook,
    responses((status = OK, description = "The webhook, with its secret, which is shown only this once", body = MadeWebhook)))]
pub async fn add_webhook(
    State(app): State<App>,
    seated: Seated,
    Json(mut new): Json<NewWebhook>,
) -> Result<Json<MadeWebhook>, Problem> {
    seated.as_gm_in_person()?;
    within("The number of webhooks", app.store.webhooks(seated.campaign).await?.len() + 1, 1..=WEBHOOK_LIMIT)?;
    let url = app.dialler.read_url(new.url.trim())?;
    let is_discord = url.domain().is_some_and(|host| {
        [".discord.com", ".discordapp.com"].iter().any(|ending| format!(".{host}").ends_with(ending))
    });
    let format = new.format.unwrap_or(if is_discord { WebhookFormat::Discord } else { WebhookFormat::Standard });
    let name = new.name.map_or(Ok(url.host_str().unwrap_or_default().into()), |name| text::name("Its name", &name))?;
    new.kinds.sort_by_key(|kind| *kind as u8);
    new.kinds.dedup();
    let hook = Webhook {
        id: Uuid::new_v4(),
        campaign: seated.campaign,
        made_by: seated.seat.id.0,
        made_at: crate::now(),
        url: url.into(),
        secret: rand::random::<[u8; 32]>().into(),
        subscription: Subscription { name, format, audience: new.audience, kinds: new.kinds },
        is_on: true,
        place: end_of_log(&app, &seated).await?,
        tries: 0,
        failing_since: None,
        next_try_at: 0,
    };
    let made = MadeWebhook { webhook: (&hook).into(), secret: webhooks::secret_text(&hook.secret) };
    // In a task of its own, so that a caller who hangs up can't leave a webhook with nothing to send for it.
    let add = async move { app.store.add_webhook(&hook).await.map(|()| webhooks::start(&app, hook.campaign, hook.id)) };
    tokio::spawn(add).await.map_err(|_| Problem::unavailable())??;
    Ok(Json(made))
}

/// Switch a webhook off or on. One that is on is tried again at once.
#[utoipa::path(patch, path = "/campaigns/{id}/webhooks/{webhook}", params(("id" = Uuid, Path), WebhookPath), request_body = WebhookChange,
    responses((status = OK, description = "Changed")))]
pub async fn change_webhook(
    State(app): State<App>,
    seated: Seated,
    Path(path): Path<WebhookPath>,
    Json(change): Json<WebhookChange>,
) -> Result<(), Problem> {
    let hook = find(&app, &seated, path).await?;
    if change.skip_waiting {
        app.store.advance_webhook(hook.id, end_of_log(&app, &seated).await?).await?;
    }
    app.store.switch_webhook(hook.id, change.is_on.unwrap_or(hook.is_on)).await?;
    app.bells.ring(seated.campaign);
    Ok(())
}

/// Remove a webhook, with all that waits to be sent to it.
#[utoipa::path(delete, path = "/campaigns/{id}/webhooks/{webhook}", params(("id" = Uuid, Path), WebhookPath), responses((status = OK, description = "Removed")))]
pub async fn remove_webhook(
    State(app): State<App>,
    seated: Seated,
    Path(path): Path<WebhookPath>,
) -> Result<(), Problem> {
    Ok(app.store.remove_webhook(find(&app, &seated, path).await?.id).await?)
}

/// A webhook's last 100 tries.
#[utoipa::path(get, path = "/campaigns/{id}/webhooks/{webhook}/deliveries", params(("id" = Uuid, Path), WebhookPath),
    responses((status = OK, description = "The tries, newest first", body = Deliveries)))]
pub async fn list_deliveries(
    State(app): State<App>,
    seated: Seated,
    Path(path): Path<WebhookPath>,
) -> Result<Json<Deliveries>, Problem> {
    Ok(Json(Deliveries { deliveries: app.store.deliveries(find(&app, &seated, path).await?.id).await? }))
}
