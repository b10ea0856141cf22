//! ETags. Each is a hash of the answer itself, so it changes only when something that the caller may know does.

use axum::body::{Body, HttpBody, to_bytes};
use axum::extract::Request;
use axum::http::{HeaderMap, HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::Response;
use sha2::{Digest, Sha256};

use super::Problem;
use crate::auth::header_text;

/// Whether `If-None-Match` names this tag. A proxy that compresses makes it weak.
pub fn is_held(request: &HeaderMap, tag: &str) -> bool {
    let held = header_text(request, header::IF_NONE_MATCH).unwrap_or_default();
    held.split(',').any(|one| [tag, "*"].contains(&one.trim().trim_start_matches("W/")))
}

/// Streams have none. Nor do files that say how to cache them, since they never change or have a tag of their own.
pub async fn tag(request: Request, next: Next) -> Result<Response, Problem> {
    let mut asked = HeaderMap::new();
    asked.extend(request.headers().get(header::IF_NONE_MATCH).map(|held| (header::IF_NONE_MATCH, held.clone())));
    let (is_read, response) = (request.method().is_safe(), next.run(request).await);
    let is_whole = response.status() == StatusCode::OK && response.body().size_hint().exact().is_some();
    if !is_read || !is_whole || response.headers().contains_key(header::CACHE_CONTROL) {
        return Ok(response);
    }
    let (mut head, body) = response.into_parts();
    let body = to_bytes(body, usize::MAX).await.map_err(anyhow::Error::from)?;
    let tag = format!("\"{}\"", hex::encode(&Sha256::digest(&body)[..16]));
    head.headers.extend(HeaderValue::from_str(&tag).map(|tag| (header::ETAG, tag)));
    if is_held(&asked, &tag) {
        head.status = StatusCode::NOT_MODIFIED;
        return Ok(Response::from_parts(head, Body::empty()));
    }
    Ok(Response::from_parts(head, body.into()))
}
