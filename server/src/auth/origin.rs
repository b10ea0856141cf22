//! Other sites' pages: they can call with a token that they were given, and never with a cookie or a password.

use std::time::Duration;

use axum::extract::Request;
use axum::http::request::Parts;
use axum::http::{HeaderMap, Method, header};
use axum::middleware::Next;
use axum::response::Response;
use tower_http::cors::{AllowHeaders, AllowMethods, AllowOrigin, CorsLayer};

use super::credential::{header_text, shown};
use crate::api::{Code, Problem};

/// These check no token, so showing one proves nothing.
const DOORS: [&str; 3] = ["/login", "/setup", "/invites/"];

fn own_origin(headers: &HeaderMap) -> Option<&str> {
    let is_ours = |origin: &&str| origin.split_once("://").map(|(_, host)| host) == header_text(headers, header::HOST);
    header_text(headers, header::ORIGIN).filter(is_ours)
}

/// This server as the caller reached it, for the links that it hands out.
pub fn address(headers: &HeaderMap) -> String {
    let host = || format!("http://{}", header_text(headers, header::HOST).unwrap_or("localhost"));
    own_origin(headers).map_or_else(host, String::from)
}

fn is_token_call(request: &Parts) -> bool {
    let asked = header_text(&request.headers, header::ACCESS_CONTROL_REQUEST_HEADERS);
    let will_show = request.method == Method::OPTIONS
        && asked.is_some_and(|names| names.split(',').any(|name| name.trim().eq_ignore_ascii_case("authorization")));
    (will_show || shown(&request.method, &request.uri, &request.headers).is_some())
        && !DOORS.iter().any(|door| request.uri.path().starts_with(door))
}

pub fn cors() -> CorsLayer {
    CorsLayer::new()
        .allow_origin(AllowOrigin::predicate(|_, request| is_token_call(request)))
        .allow_methods(AllowMethods::mirror_request())
        .allow_headers(AllowHeaders::mirror_request())
        .expose_headers([header::ETAG, header::RETRY_AFTER, header::CONTENT_DISPOSITION])
        .max_age(Duration::from_secs(7_200))
}

/// Refuses any other request or socket that another site's page started.
pub async fn same_origin(request: Request, next: Next) -> Result<Response, Problem> {
    let (parts, body) = request.into_parts();
    if parts.headers.contains_key(header::ORIGIN) && own_origin(&parts.headers).is_none() && !is_token_call(&parts) {
        let detail = "This request came from another site's page, with no token. A proxy must pass the Host header on.";
        return Err(Problem::new(Code::OtherSite, detail));
    }
    Ok(next.run(Request::from_parts(parts, body)).await)
}
