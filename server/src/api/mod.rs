//! The REST API, and what every request passes through.

mod accounts;
mod archives;
mod campaigns;
mod description;
mod dice;
mod etag;
mod events;
mod extract;
mod feed;
mod foresight;
mod history;
mod idempotency;
mod invites;
mod library;
mod members;
mod play;
mod problem;
mod resources;
mod routes;
mod scenes;
mod socket;
mod systems;
mod tokens;
mod uploads;
mod webhooks;
mod wire;

use axum::extract::{DefaultBodyLimit, State};
use axum::http::{HeaderValue, header};
use axum::response::IntoResponse;
use axum::routing::{any, get};
use axum::{Router, middleware};
pub use description::openapi;
use extract::Binary;
pub use extract::{Json, Path, Query};
pub use library::Pack;
pub use problem::{Code, Problem};
use tower_http::catch_panic::CatchPanicLayer;
use tower_http::compression::CompressionLayer;
use tower_http::set_header::SetResponseHeaderLayer;

use crate::{App, auth, web};

/// The largest body or socket message.
const MESSAGE_LIMIT: usize = 64 * 1024;

pub fn router(app: App) -> Router {
    let api = Router::from(routes::all())
        .fallback(no_route)
        .method_not_allowed_fallback(async || Problem::new(Code::WrongMethod, "This route doesn't take that method."))
        .layer(DefaultBodyLimit::max(MESSAGE_LIMIT))
        .layer(CatchPanicLayer::custom(|_| Problem::failed().into_response()))
        .layer(middleware::from_fn(etag::tag))
        .layer(middleware::from_fn(auth::same_origin))
        .layer(auth::cors())
        .layer(SetResponseHeaderLayer::overriding(header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff")))
        .layer(SetResponseHeaderLayer::if_not_present(header::CACHE_CONTROL, HeaderValue::from_static("no-store")));
    Router::new()
        .nest("/api/v1", api)
        .route("/api/{*rest}", any(no_route))
        .route(
            "/healthz",
            get(async |State(app): State<App>| app.store.ping().await.map(|()| "ok").map_err(Problem::from)),
        )
        .fallback_service(get(web::file).layer(CompressionLayer::new()))
        .with_state(app)
}

async fn no_route() -> Problem {
    Problem::new(
        Code::NotFound,
        "There is no such route. Each starts with /api/v1, and none ends with a slash. See /reference.",
    )
}
