//! What a request shows to say who sent it, and the cookie that a browser keeps it in.

use axum::extract::Query;
use axum::http::{HeaderMap, Method, Uri, header};
use axum::response::{AppendHeaders, IntoResponseParts};
use axum_extra::extract::CookieJar;
use serde::Deserialize;
use uuid::Uuid;

use super::{Caller, Secret};
use crate::App;
use crate::api::{Code, Problem};

const COOKIE: &str = "astragal";
/// The longest that browsers allow.
const COOKIE_SECONDS: u32 = 400 * 24 * 60 * 60;

pub fn header_text(headers: &HeaderMap, name: impl header::AsHeaderName) -> Option<&str> {
    headers.get(name)?.to_str().ok()
}

pub fn signed_out() -> Problem {
    Problem::new(
        Code::SignedOut,
        "Sign in or open an invite link first. A program sends `Authorization: Bearer TOKEN`.",
    )
}

/// A token that the sender chose to show, unlike a cookie, which a browser adds by itself.
///
/// A page can't add a header to a picture, a socket or an `EventSource`, so a `GET` can have an API token in its address.
pub fn shown(method: &Method, uri: &Uri, headers: &HeaderMap) -> Option<Result<Secret, Problem>> {
    #[derive(Deserialize)]
    struct InAddress {
        access_token: String,
    }

    if let Some(value) = headers.get(header::AUTHORIZATION) {
        let parts = value.to_str().ok().and_then(|value| value.split_once(' '));
        let bearer = parts.filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer"));
        return Some(bearer.map(|(_, token)| Secret::presented(token.trim())).ok_or_else(signed_out));
    }
    let Query(InAddress { access_token }) = Query::try_from_uri(uri).ok()?;
    let token = Some(Secret::presented(&access_token)).filter(|token| token.is_api_token() && method.is_safe());
    Some(
        token
            .ok_or_else(|| Problem::new(Code::SignedOut, "`access_token` takes only an API token, and only on a GET.")),
    )
}

pub fn presented(method: &Method, uri: &Uri, headers: &HeaderMap) -> Result<Secret, Problem> {
    let kept = || CookieJar::from_headers(headers).get(COOKIE).map(|cookie| Secret::presented(cookie.value()));
    shown(method, uri, headers).unwrap_or_else(|| kept().ok_or_else(signed_out))
}

/// A new token for an account, and the cookie that gives it to a browser.
pub async fn sign_in(
    app: &App,
    account: Uuid,
    request: &HeaderMap,
) -> Result<(Secret, impl IntoResponseParts + use<>), Problem> {
    let token = Secret::new();
    app.store.add_token(&token.hash(), account).await?;
    let is_https = header_text(request, header::ORIGIN).is_some_and(|origin| origin.starts_with("https:"));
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
