//! Extractors that turn a bearer token or a cookie into an account or a seat.

use std::sync::Arc;

use axum::extract::{FromRequestParts, Request};
use axum::http::request::Parts;
use axum::http::{HeaderMap, Method, StatusCode, header};
use axum::middleware::Next;
use axum::response::{AppendHeaders, IntoResponseParts, Response};
use axum_extra::extract::CookieJar;
use rules_core::ids::{LineId, MemberId};
use rules_core::state::Seat;
use rules_core::{Member, Refusal};
use serde::Deserialize;
use uuid::Uuid;

use super::Secret;
use crate::App;
use crate::api::{Path, Problem, Query};
use crate::store::Account;

const COOKIE: &str = "astragal";
/// The longest that browsers allow.
const COOKIE_SECONDS: u32 = 400 * 24 * 60 * 60;

pub struct Caller {
    pub account: Account,
    pub token: Secret,
}

/// A member of the campaign in the path. To anyone else, the campaign doesn't exist.
pub struct Seated {
    pub campaign: Uuid,
    pub account: Uuid,
    pub seat: Arc<Seat>,
    /// The event as of which a GM is reading.
    pub moment: Option<i64>,
    /// Whom a GM is reading as.
    pub guise: Option<Member>,
}

fn text(headers: &HeaderMap, name: header::HeaderName) -> Option<&str> {
    headers.get(name)?.to_str().ok()
}

fn token(headers: &HeaderMap) -> Result<Secret, Problem> {
    let token = match text(headers, header::AUTHORIZATION) {
        Some(value) => value
            .split_once(' ')
            .filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer"))
            .map(|(_, token)| Secret::presented(token.trim())),
        None => CookieJar::from_headers(headers).get(COOKIE).map(|cookie| Secret::presented(cookie.value())),
    };
    token.ok_or_else(signed_out)
}

fn signed_out() -> Problem {
    Problem::new(
        StatusCode::UNAUTHORIZED,
        "signed-out",
        "Sign in or open an invite link first. A program sends `Authorization: Bearer TOKEN`.",
    )
}

impl FromRequestParts<App> for Caller {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self, Problem> {
        let token = token(&parts.headers)?;
        Ok(Self { account: app.store.account_with_token(&token.hash()).await?.ok_or_else(signed_out)?, token })
    }
}

impl FromRequestParts<App> for Seated {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self, Problem> {
        #[derive(Deserialize)]
        struct InCampaign {
            id: Uuid,
        }

        #[derive(Deserialize)]
        struct Guise {
            r#as: Option<MemberId>,
            at: Option<LineId>,
        }

        let token = token(&parts.headers)?;
        let Path(InCampaign { id }) = Path::from_request_parts(parts, app).await?;
        let (account, seat) = app.store.seat_with_token(&token.hash(), id).await?.ok_or_else(signed_out)?;
        let seat = seat.ok_or(Refusal::NotFound("campaign"))?;
        app.limits.request(seat.id)?;
        let mut seated = Self { campaign: id, account, seat: Arc::new(seat), moment: None, guise: None };
        let Query(Guise { r#as, at }) = Query::from_request_parts(parts, app).await?;
        if (r#as.is_some() || at.is_some()) && (!seated.member().is_gm() || parts.method != Method::GET) {
            return Err(Problem::forbidden("Only a GM can look as someone else, or at the past, and only to read."));
        }
        if let Some(line) = at {
            seated.moment = Some(app.store.line(id, seated.member(), line).await?.ok_or(Refusal::NotFound("line"))?.0);
        }
        if let Some(member) = r#as {
            let seat = app.rooms.look(id, &seated.seat, None).await?.campaign.state().seats.get(&member).cloned();
            seated.guise = Some(Member { borrowed: true, ..seat.ok_or(Refusal::NotFound("member"))?.member() });
        }
        Ok(seated)
    }
}

impl Caller {
    /// Only someone with a password hosts campaigns.
    pub fn as_host(&self) -> Result<(), Problem> {
        let is_guest = self.account.password_hash.is_none();
        if is_guest {
            Err(Problem::forbidden("A guest can't make a campaign. Ask the server's admin for an account."))
        } else {
            Ok(())
        }
    }
}

impl Seated {
    pub fn member(&self) -> Member {
        self.guise.unwrap_or(self.seat.member())
    }
}

/// A new token for an account, and the cookie that gives it to a browser.
pub async fn sign_in(
    app: &App,
    account: Uuid,
    request: &HeaderMap,
) -> Result<(Secret, impl IntoResponseParts + use<>), Problem> {
    let token = Secret::new();
    app.store.add_token(&token.hash(), account).await?;
    let is_https = text(request, header::ORIGIN).is_some_and(|origin| origin.starts_with("https:"));
    let cookie = cookie(token.reveal(), COOKIE_SECONDS, is_https);
    Ok((token, cookie))
}

pub async fn sign_out(app: &App, caller: &Caller) -> Result<impl IntoResponseParts + use<>, Problem> {
    app.store.remove_token(&caller.token.hash()).await?;
    Ok(cookie("", 0, false))
}

fn cookie(value: &str, seconds: u32, is_https: bool) -> impl IntoResponseParts + use<> {
    let secure = if is_https { "; Secure" } else { "" };
    AppendHeaders([(
        header::SET_COOKIE,
        format!("{COOKIE}={value}; Path=/; Max-Age={seconds}; HttpOnly; SameSite=Lax{secure}"),
    )])
}

/// Refuses requests and sockets that another site's page started.
pub async fn same_origin(request: Request, next: Next) -> Result<Response, Problem> {
    let headers = request.headers();
    let is_ours = |origin: &str| origin.split_once("://").map(|(_, host)| host) == text(headers, header::HOST);
    if headers.contains_key(header::ORIGIN) && !text(headers, header::ORIGIN).is_some_and(is_ours) {
        return Err(Problem::new(
            StatusCode::FORBIDDEN,
            "other-site",
            "This request came from another site's page. A proxy must pass the Host header on.",
        ));
    }
    Ok(next.run(request).await)
}
