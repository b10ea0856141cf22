//! `Idempotency-Key`, which is a command's id by another road.

use axum::extract::FromRequestParts;
use axum::http::request::Parts;
use sha2::{Digest, Sha256};
use utoipa::IntoParams;
use uuid::Uuid;

use super::Problem;
use crate::auth::{self, Secret};

const KEY_LIMIT: usize = 255;

#[derive(IntoParams)]
#[into_params(parameter_in = Header)]
pub struct Once {
    /// Any ASCII that is new for each request. Sent again with the same one, a request that was accepted doesn't run twice.
    #[param(rename = "Idempotency-Key", value_type = Option<String>, nullable = false, min_length = 1, max_length = 255)]
    pub key: Option<Uuid>,
}

impl Once {
    /// For a request that can do without a key.
    pub fn id(&self) -> Uuid {
        self.key.unwrap_or_else(Uuid::new_v4)
    }
}

impl<S: Sync> FromRequestParts<S> for Once {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Problem> {
        let Some(key) = parts.headers.get("idempotency-key") else { return Ok(Self { key: None }) };
        // The IETF's draft puts it in quotes, and most clients don't.
        let key = key.to_str().map(|key| key.trim_matches('"')).ok().filter(|key| (1..=KEY_LIMIT).contains(&key.len()));
        let key = key.ok_or_else(|| {
            Problem::malformed(format!("An Idempotency-Key is 1 to {KEY_LIMIT} characters of ASCII."))
        })?;
        // Two programs in one seat may both count from 1, so each token's keys are its own.
        let token = auth::presented(&parts.method, &parts.uri, &parts.headers).ok().filter(Secret::is_api_token);
        let scoped = Sha256::new().chain_update(token.map(|token| token.hash()).unwrap_or_default()).chain_update(key);
        let hashed = || Uuid::from_slice(&scoped.finalize()[..16]).ok();
        Ok(Self { key: key.parse().ok().or_else(hashed) })
    }
}
