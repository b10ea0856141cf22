//! What to send next, signed as Standard Webhooks says.

use axum::body::Body;
use axum::http::{Request, header};
use base64::prelude::{BASE64_STANDARD, Engine};
use hmac::{Hmac, Mac};
use rules_core::ids::MemberId;
use rules_core::log::{Line, LineView};
use rules_core::{Member, Role};
use serde::Serialize;
use sha2::Sha256;
use url::Url;
use utoipa::ToSchema;
use uuid::Uuid;

use super::discord;
use crate::store::{Place, Webhook, WebhookAudience, WebhookFormat, to_json, word};

const SUMMARY: usize = 120;
/// Discord may block a request whose agent doesn't start like this.
const AGENT: &str = concat!("DiscordBot (Astragal, ", env!("CARGO_PKG_VERSION"), ")");

/// The body of a webhook in the standard format.
#[derive(Serialize, ToSchema)]
pub struct WebhookMessage<'a> {
    /// `line.` and the line's kind, such as `line.roll`.
    r#type: String,
    /// When the line was written, in ISO 8601.
    timestamp: String,
    #[schema(inline)]
    data: Data<'a>,
}

#[derive(Serialize, ToSchema)]
struct Data<'a> {
    campaign: Uuid,
    line: &'a LineView,
}

pub struct Message {
    /// The same on every try.
    id: String,
    pub summary: String,
    text: String,
    /// Where the webhook is once this has arrived.
    pub then: Place,
}

pub fn secret_text(secret: &[u8]) -> String {
    format!("whsec_{}", BASE64_STANDARD.encode(secret))
}

/// What one event holds for a webhook, each piece as a message of its own.
fn pieces(hook: &Webhook, seq: i64, lines: &[Line]) -> Vec<Message> {
    let wanted = &hook.subscription;
    let read = lines.iter().filter_map(|line| match wanted.audience {
        WebhookAudience::Public => line.read_in_public(),
        WebhookAudience::Gm => line.read_by(Member::new(MemberId(Uuid::nil()), Role::Gm)),
    });
    let mut pieces = Vec::new();
    for line in read.filter(|line| wanted.kinds.is_empty() || wanted.kinds.contains(&line.wording.kind)) {
        let texts = match wanted.format {
            WebhookFormat::Discord => discord::pieces(&line),
            WebhookFormat::Standard => vec![to_json(&WebhookMessage {
                r#type: format!("line.{}", word(line.wording.kind)),
                timestamp: jiff::Timestamp::from_millisecond(line.at).unwrap_or_default().to_string(),
                data: Data { campaign: hook.campaign, line: &line },
            })],
        };
        for (part, text) in texts.into_iter().enumerate() {
            let (id, then) =
                (format!("msg_{}_{part}", line.id.0.simple()), Place { seq, taken: pieces.len() as i64 + 1 });
            pieces.push(Message { id, summary: line.text.chars().take(SUMMARY).collect(), text, then });
        }
    }
    pieces.last_mut().into_iter().for_each(|last| last.then = Place { seq: seq + 1, taken: 0 });
    pieces
}

impl Message {
    /// The first that hasn't been sent of these events. For Discord, which takes few messages, all that fit go together.
    pub fn next(hook: &Webhook, events: &[(i64, Vec<Line>)]) -> Option<Self> {
        let taken = |seq| if seq == hook.place.seq { hook.place.taken as usize } else { 0 };
        let mut waiting =
            events.iter().flat_map(|(seq, lines)| pieces(hook, *seq, lines).into_iter().skip(taken(*seq)));
        let mut message = waiting.next()?;
        if hook.subscription.format == WebhookFormat::Discord {
            let mut used = discord::length(&message.text);
            for piece in waiting {
                used += 1 + discord::length(&piece.text);
                if used > discord::LIMIT {
                    break;
                }
                (message.text, message.then) = (format!("{}\n{}", message.text, piece.text), piece.then);
            }
            message.text = discord::body(&message.text);
        }
        Some(message)
    }

    pub fn request(&self, hook: &Webhook, now: i64) -> anyhow::Result<Request<Body>> {
        let (mut url, seconds, mut agent) = (Url::parse(&hook.url)?, now / 1_000, "Astragal");
        if hook.subscription.format == WebhookFormat::Discord {
            // Without it, Discord doesn't say when it fails to save a message.
            url.query_pairs_mut().append_pair("wait", "true");
            agent = AGENT;
        }
        let signed =
            Hmac::<Sha256>::new_from_slice(&hook.secret)?.chain_update(format!("{}.{seconds}.{}", self.id, self.text));
        Ok(Request::post(url.as_str())
            .header(header::CONTENT_TYPE, "application/json")
            .header(header::USER_AGENT, agent)
            .header("webhook-id", &self.id)
            .header("webhook-timestamp", seconds)
            .header("webhook-signature", format!("v1,{}", BASE64_STANDARD.encode(signed.finalize().into_bytes())))
            .body(self.text.clone().into())?)
    }
}
