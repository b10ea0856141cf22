//! Failures, as `application/problem+json`.

use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use rules_core::Refusal;
use serde::Serialize;
use utoipa::ToSchema;

#[derive(Debug, Serialize, ToSchema)]
pub struct Problem {
    status: u16,
    title: &'static str,
    /// For programs. `rules` means that the GM can allow it: send the command again, with a new id and `ask_gm`.
    code: &'static str,
    /// For people.
    pub detail: String,
}

impl Problem {
    pub fn new(status: StatusCode, code: &'static str, detail: impl ToString) -> Self {
        Self {
            status: status.as_u16(),
            title: status.canonical_reason().unwrap_or_default(),
            code,
            detail: detail.to_string(),
        }
    }

    pub fn malformed(detail: impl ToString) -> Self {
        Self::new(StatusCode::BAD_REQUEST, "malformed", detail)
    }

    pub fn too_large() -> Self {
        Self::new(
            StatusCode::PAYLOAD_TOO_LARGE,
            "too-large",
            format!("A request can be at most {} KiB.", super::MESSAGE_LIMIT / 1024),
        )
    }

    pub fn forbidden(detail: &str) -> Self {
        Self::new(StatusCode::FORBIDDEN, "forbidden", detail)
    }

    pub fn unavailable() -> Self {
        let detail =
            "The server can't use its database just now. Send it again: a command with the same id never runs twice.";
        Self::new(StatusCode::SERVICE_UNAVAILABLE, "unavailable", detail)
    }

    pub fn is_unavailable(&self) -> bool {
        self.status == StatusCode::SERVICE_UNAVAILABLE
    }
}

impl From<Refusal> for Problem {
    fn from(refusal: Refusal) -> Self {
        let (status, code) = match refusal {
            Refusal::NotFound(_) => (StatusCode::NOT_FOUND, "not-found"),
            Refusal::GmOnly | Refusal::Spectating | Refusal::NotYours(_) => (StatusCode::FORBIDDEN, "forbidden"),
            Refusal::Invalid(_) => (StatusCode::UNPROCESSABLE_ENTITY, "invalid"),
            Refusal::Paused => (StatusCode::CONFLICT, "paused"),
            Refusal::Busy(_) => (StatusCode::CONFLICT, "busy"),
            Refusal::TurnOver | Refusal::PromptClosed | Refusal::NotLatest | Refusal::Outdated(_) => {
                (StatusCode::CONFLICT, "too-late")
            }
            Refusal::Rules(_) => (StatusCode::CONFLICT, "rules"),
        };
        Self::new(status, code, refusal)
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
        Self::new(
            StatusCode::SERVICE_UNAVAILABLE,
            "unavailable",
            "The server can't use its database or its files just now. Its disk may be full.",
        )
    }
}

impl From<std::io::Error> for Problem {
    fn from(fault: std::io::Error) -> Self {
        anyhow::Error::from(fault).into()
    }
}

impl IntoResponse for Problem {
    fn into_response(self) -> Response {
        let status = StatusCode::from_u16(self.status).unwrap_or(StatusCode::INTERNAL_SERVER_ERROR);
        (status, [(header::CONTENT_TYPE, "application/problem+json")], axum::Json(self)).into_response()
    }
}
