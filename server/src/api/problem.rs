//! Failures, as `application/problem+json`.

use std::time::Duration;

use axum::http::{StatusCode, header};
use axum::response::{AppendHeaders, IntoResponse, Response};
use rules_core::Refusal;
use serde::Serialize;
use utoipa::ToSchema;

/// Why a request failed.
#[derive(Debug, Serialize, ToSchema)]
pub struct Problem {
    status: u16,
    title: &'static str,
    code: Code,
    /// For people.
    pub detail: String,
    /// The seconds to wait before trying again, as in the `Retry-After` header.
    #[serde(skip_serializing_if = "Option::is_none")]
    retry_after: Option<u64>,
}

/// For programs. A code never changes its meaning or its status. `rules` means that the GM can allow it: send the command
/// again, with a new id and `ask_gm`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, ToSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Code {
    Malformed,
    SignedOut,
    WrongPassword,
    Forbidden,
    OtherSite,
    NotFound,
    WrongMethod,
    Rules,
    Busy,
    Paused,
    TooLate,
    NameTaken,
    TooLarge,
    Invalid,
    TooFast,
    Failed,
    Unavailable,
}

impl Code {
    fn status(self) -> StatusCode {
        match self {
            Self::Malformed => StatusCode::BAD_REQUEST,
            Self::SignedOut | Self::WrongPassword => StatusCode::UNAUTHORIZED,
            Self::Forbidden | Self::OtherSite => StatusCode::FORBIDDEN,
            Self::NotFound => StatusCode::NOT_FOUND,
            Self::WrongMethod => StatusCode::METHOD_NOT_ALLOWED,
            Self::Rules | Self::Busy | Self::Paused | Self::TooLate | Self::NameTaken => StatusCode::CONFLICT,
            Self::TooLarge => StatusCode::PAYLOAD_TOO_LARGE,
            Self::Invalid => StatusCode::UNPROCESSABLE_ENTITY,
            Self::TooFast => StatusCode::TOO_MANY_REQUESTS,
            Self::Failed => StatusCode::INTERNAL_SERVER_ERROR,
            Self::Unavailable => StatusCode::SERVICE_UNAVAILABLE,
        }
    }
}

impl Problem {
    pub fn new(code: Code, detail: impl ToString) -> Self {
        Self {
            status: code.status().as_u16(),
            title: code.status().canonical_reason().unwrap_or_default(),
            code,
            detail: detail.to_string(),
            retry_after: (code == Code::Unavailable).then_some(1),
        }
    }

    pub fn too_fast(detail: &str, wait: Duration) -> Self {
        Self { retry_after: Some(wait.as_secs() + 1), ..Self::new(Code::TooFast, detail) }
    }

    pub fn malformed(detail: impl ToString) -> Self {
        Self::new(Code::Malformed, detail)
    }

    pub fn too_large() -> Self {
        Self::new(Code::TooLarge, format!("A request can be at most {} KiB.", super::MESSAGE_LIMIT / 1024))
    }

    pub fn forbidden(detail: &str) -> Self {
        Self::new(Code::Forbidden, detail)
    }

    pub fn failed() -> Self {
        Self::new(Code::Failed, "The server failed at that. Nothing was changed.")
    }

    pub fn unavailable() -> Self {
        let detail =
            "The server can't use its database just now. Send it again: a command with the same id never runs twice.";
        Self::new(Code::Unavailable, detail)
    }

    pub fn is_unavailable(&self) -> bool {
        self.code == Code::Unavailable
    }
}

impl From<Refusal> for Problem {
    fn from(refusal: Refusal) -> Self {
        let code = match refusal {
            Refusal::NotFound(_) => Code::NotFound,
            Refusal::GmOnly | Refusal::Spectating | Refusal::NotYours(_) => Code::Forbidden,
            Refusal::Invalid(_) => Code::Invalid,
            Refusal::Paused => Code::Paused,
            Refusal::Busy(_) => Code::Busy,
            Refusal::TurnOver | Refusal::PromptClosed | Refusal::NotLatest | Refusal::Outdated(_) => Code::TooLate,
            Refusal::Rules(_) => Code::Rules,
        };
        Self::new(code, refusal)
    }
}

impl From<sqlx::Error> for Problem {
    fn from(fault: sqlx::Error) -> Self {
        tracing::error!("database: {fault}");
        Self::unavailable()
    }
}

impl From<anyhow::Error> for Problem {
    fn from(fault: anyhow::Error) -> Self {
        tracing::error!("{fault:#}");
        Self::new(Code::Unavailable, "The server can't use its database or its files just now. Its disk may be full.")
    }
}

impl From<std::io::Error> for Problem {
    fn from(fault: std::io::Error) -> Self {
        anyhow::Error::from(fault).into()
    }
}

impl IntoResponse for Problem {
    fn into_response(self) -> Response {
        let status = self.code.status();
        let waiting = self.retry_after.map(|seconds| (header::RETRY_AFTER, seconds.to_string()));
        let challenge = (status == StatusCode::UNAUTHORIZED).then(|| (header::WWW_AUTHENTICATE, "Bearer".into()));
        let headers = AppendHeaders(waiting.into_iter().chain(challenge));
        (status, headers, [(header::CONTENT_TYPE, "application/problem+json")], axum::Json(self)).into_response()
    }
}
