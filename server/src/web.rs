//! The embedded web client.

use axum::http::{StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};

const POLICY: &str = "default-src 'self'; img-src 'self' data: blob:; style-src 'self' 'unsafe-inline'; \
                      object-src 'none'; base-uri 'none'; frame-ancestors 'none'";

#[derive(rust_embed::Embed)]
#[folder = "$OUT_DIR/web"]
struct Client;

/// A path with no file extension is one of the client's own pages.
pub async fn file(uri: Uri) -> Response {
    let path = uri.path().trim_start_matches('/');
    let Some(file) = Client::get(if path.contains('.') { path } else { "index.html" }) else {
        return StatusCode::NOT_FOUND.into_response();
    };
    let caching = match path.split_once('/') {
        Some(("assets", _)) => "public, max-age=31536000, immutable",
        Some(("icons", _)) => "public, max-age=604800",
        _ => "no-cache",
    };
    let headers = [
        (header::CONTENT_TYPE, file.metadata.mimetype()),
        (header::CACHE_CONTROL, caching),
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::REFERRER_POLICY, "same-origin"),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    ];
    (headers, file.data).into_response()
}
