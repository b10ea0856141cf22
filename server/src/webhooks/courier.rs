//! One webhook's task: send the next message, and decide from the answer when to send again.

use std::time::Duration;

use anyhow::anyhow;
use axum::body::{Body, to_bytes};
use axum::http::{StatusCode, header};
use serde_json::Value;
use tokio::sync::watch;
use tokio::time::timeout;
use uuid::Uuid;

use super::message::Message;
use crate::auth::header_text;
use crate::store::{Delivery, Place, Stored, Webhook, WebhookFormat};
use crate::{App, now};

const PATIENCE: Duration = Duration::from_secs(15);
const EVENTS_AT_A_TIME: i64 = 20;
const ANSWER_LIMIT: usize = 16 * 1024;
/// These are in milliseconds.
const SECOND: i64 = 1_000;
const HOUR: i64 = 3_600 * SECOND;
const GIVES_UP_AFTER: i64 = 72 * HOUR;
/// A commit whose answer was lost rings no bell, so an idle webhook still looks now and then.
const IDLE: i64 = 300 * SECOND;

struct Answer {
    status: StatusCode,
    /// How long the receiver asks to be left alone.
    pause: Option<i64>,
}

pub async fn run(app: App, campaign: Uuid, id: Uuid, mut bell: watch::Receiver<()>) {
    loop {
        bell.mark_unchanged();
        let rest = match app.store.webhook(campaign, id).await {
            Ok(Some(hook)) => step(&app, hook).await,
            Ok(None) => return,
            Err(fault) => Err(fault),
        };
        let rest = rest.inspect_err(|fault| tracing::warn!("webhook {id}: {fault}")).unwrap_or(5 * SECOND);
        if rest > 0 {
            let _ = timeout(Duration::from_millis(rest as u64), bell.changed()).await;
        }
    }
}

/// Says how long to rest.
async fn step(app: &App, mut hook: Webhook) -> Stored<i64> {
    if !hook.is_on || hook.next_try_at > now() {
        return Ok(if hook.is_on { hook.next_try_at - now() } else { IDLE });
    }
    let events = app.store.lines_from(hook.campaign, hook.place.seq, EVENTS_AT_A_TIME).await?;
    let Some((last, _)) = events.last() else { return Ok(IDLE) };
    let Some(message) = Message::next(&hook, &events) else {
        return app.store.advance_webhook(hook.id, Place { seq: last + 1, taken: 0 }).await.map(|()| 0);
    };
    let (at, answer) = (now(), timeout(PATIENCE, send(app, &hook, &message)).await);
    let answer = answer.unwrap_or_else(|_| Err(anyhow!("No answer in {} seconds", PATIENCE.as_secs())));
    let fault = settle(&mut hook, &answer, message.then);
    let status = answer.ok().map(|answer| answer.status.as_u16().into());
    app.store.record_try(&hook, &Delivery { at, summary: message.summary, status, fault }).await.map(|()| 0)
}

/// Nothing of the answer's body is kept, so a webhook can't be used to read from anywhere.
async fn send(app: &App, hook: &Webhook, message: &Message) -> anyhow::Result<Answer> {
    let (head, body) = app.dialler.client.request(message.request(hook, now())?).await?.into_parts();
    let body = to_bytes(Body::new(body), ANSWER_LIMIT).await.unwrap_or_default();
    let seconds = |name: &str| header_text(&head.headers, name)?.trim().parse::<f64>().ok();
    let pause = if head.status.is_success() {
        seconds("x-ratelimit-reset-after").filter(|_| seconds("x-ratelimit-remaining") == Some(0.0))
    } else {
        let exact = serde_json::from_slice::<Value>(&body).ok().and_then(|body| body["retry_after"].as_f64());
        exact.or(seconds(header::RETRY_AFTER.as_str()))
    };
    Ok(Answer {
        status: head.status,
        pause: pause.map(|seconds| ((seconds * 1e3).ceil() as i64).clamp(100, 24 * HOUR)),
    })
}

/// Gives why the message didn't arrive. Each wait is about as long as the failing has lasted, which doubles it.
fn settle(hook: &mut Webhook, answer: &anyhow::Result<Answer>, then: Place) -> Option<String> {
    let (now, pause) = (now(), answer.as_ref().ok().and_then(|answer| answer.pause));
    hook.tries += 1;
    let fault = match answer {
        Ok(Answer { status, .. }) if status.is_success() => {
            (hook.place, hook.failing_since, hook.next_try_at) = (then, None, now + pause.unwrap_or(0));
            return None;
        }
        Ok(Answer { status, .. }) if status.is_redirection() => "It redirects, which is never followed".into(),
        Ok(Answer { status, .. }) => format!("It answered {status}"),
        Err(fault) => fault.root_cause().to_string(),
    };
    let failing = now - *hook.failing_since.get_or_insert(now);
    let backing_off = failing.clamp(SECOND, HOUR);
    let backing_off = rand::random_range(backing_off..=backing_off * 11 / 10);
    let status = answer.as_ref().map_or(0, |answer| answer.status.as_u16());
    hook.next_try_at =
        now + pause.map_or(backing_off, |pause| if status == 429 { pause } else { pause.max(backing_off) });
    // Discord bans an address that keeps calling a webhook which is gone.
    let is_gone =
        status == 410 || (hook.subscription.format == WebhookFormat::Discord && matches!(status, 401 | 403 | 404));
    hook.is_on = !is_gone && failing < GIVES_UP_AFTER;
    Some(format!("{fault}.{}", if hook.is_on { "" } else { " It is now switched off." }))
}
