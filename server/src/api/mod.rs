//! The routes, and the OpenAPI description that is made from them.

mod accounts;
mod archives;
mod campaigns;
mod dice;
mod extract;
mod foresight;
mod history;
mod invites;
mod library;
mod members;
mod play;
mod problem;
mod scenes;
mod socket;
mod systems;
mod uploads;
mod wire;

use axum::extract::{DefaultBodyLimit, State};
use axum::http::{HeaderValue, StatusCode, header};
use axum::routing::get;
use axum::{Router, middleware};
pub use extract::{Json, Path, Query};
pub use library::Pack;
pub use problem::Problem;
use serde_json::{Value, json};
use tower_http::compression::CompressionLayer;
use tower_http::set_header::SetResponseHeaderLayer;
use utoipa::OpenApi;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use crate::room::ServerMessage;
use crate::{App, auth, web};

/// The largest body or socket message.
const MESSAGE_LIMIT: usize = 64 * 1024;

#[derive(OpenApi)]
#[openapi(
    info(title = "Astragal", description = "A virtual tabletop that runs the rules."),
    servers((url = "/api/v1")),
    components(schemas(Problem, ServerMessage))
)]
struct Description;

fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::with_openapi(Description::openapi())
        .routes(routes!(description))
        .routes(routes!(accounts::setup))
        .routes(routes!(accounts::login))
        .routes(routes!(accounts::logout))
        .routes(routes!(accounts::me))
        .routes(routes!(accounts::add_account))
        .routes(routes!(campaigns::list_campaigns, campaigns::add_campaign))
        .routes(routes!(invites::add_invite))
        .routes(routes!(invites::read_invite))
        .routes(routes!(invites::accept_invite))
        .routes(routes!(play::command))
        .routes(routes!(play::preview))
        .routes(routes!(play::builder))
        .routes(routes!(play::view))
        .routes(routes!(play::sheet))
        .routes(routes!(play::tree))
        .routes(routes!(play::offers))
        .routes(routes!(play::signal))
        .routes(routes!(socket::socket))
        .routes(routes!(scenes::import_scene))
        .routes(routes!(scenes::read_scene))
        .routes(routes!(scenes::set_picture))
        .routes(routes!(scenes::read_tile))
        .routes(routes!(uploads::add_upload))
        .routes(routes!(uploads::read_picture))
        .routes(routes!(scenes::measure))
        .routes(routes!(uploads::read_sound))
        .routes(routes!(accounts::change_password))
        .routes(routes!(campaigns::delete_campaign))
        .routes(routes!(campaigns::restore_campaign))
        .routes(routes!(archives::export))
        .routes(routes!(archives::import))
        .routes(routes!(archives::copy))
        .routes(routes!(invites::close_invite))
        .routes(routes!(invites::renew_invite))
        .routes(routes!(members::list_members))
        .routes(routes!(members::set_role, members::remove_member))
        .routes(routes!(members::add_link))
        .routes(routes!(members::settle_claim))
        .routes(routes!(history::log))
        .routes(routes!(history::search))
        .routes(routes!(history::recap))
        .routes(routes!(library::read_paper))
        .routes(routes!(library::library))
        .routes(routes!(library::kinds))
        .routes(routes!(library::read_entry))
        .routes(routes!(library::export_pack, library::import_pack))
        .routes(routes!(library::export_csv, library::import_csv))
        .routes(routes!(foresight::chances))
        .routes(routes!(foresight::simulate))
        .routes(routes!(dice::odds))
        .routes(routes!(systems::list_systems))
        .routes(routes!(systems::list_entries))
        .routes(routes!(systems::campaign_entries))
        .routes(routes!(systems::list_starters))
        .routes(routes!(systems::check_design))
        .routes(routes!(systems::read_design))
}

pub fn router(app: App) -> Router {
    let api = Router::from(routes())
        .fallback(async || {
            Problem::new(
                StatusCode::NOT_FOUND,
                "not-found",
                "There is no such route. They are listed at /api/v1/openapi.json.",
            )
        })
        .method_not_allowed_fallback(async || {
            Problem::new(StatusCode::METHOD_NOT_ALLOWED, "wrong-method", "This route doesn't take that method.")
        })
        .layer(DefaultBodyLimit::max(MESSAGE_LIMIT))
        .layer(middleware::from_fn(auth::same_origin))
        .layer(SetResponseHeaderLayer::overriding(header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff")))
        .layer(SetResponseHeaderLayer::if_not_present(header::CACHE_CONTROL, HeaderValue::from_static("no-store")));
    Router::new()
        .nest("/api/v1", api)
        .route(
            "/healthz",
            get(async |State(app): State<App>| app.store.ping().await.map(|()| "ok").map_err(Problem::from)),
        )
        .fallback_service(get(web::file).layer(CompressionLayer::new()))
        .with_state(app)
}

/// This description.
#[utoipa::path(get, path = "/openapi.json", security(()), responses((status = OK, description = "OpenAPI 3.1", body = Object)))]
async fn description() -> Json<Value> {
    Json(openapi())
}

/// The generated description, with what every route shares said here once.
pub fn openapi() -> Value {
    let mut spec = json!(routes().into_openapi());
    spec["security"] = json!([{ "token": [] }]);
    spec["components"]["securitySchemes"] = json!({ "token": { "type": "http", "scheme": "bearer" } });
    let problem = json!({
        "description": "Why not",
        "content": { "application/problem+json": { "schema": { "$ref": "#/components/schemas/Problem" } } }
    });
    let paths = spec["paths"].as_object_mut().into_iter().flat_map(|paths| paths.values_mut());
    for operation in paths.filter_map(Value::as_object_mut).flat_map(|path| path.values_mut()) {
        operation["responses"]["default"] = problem.clone();
    }
    open_up(&mut spec["components"]["schemas"]);
    spec
}

/// A command is several objects joined by `allOf`, which nothing could satisfy if each forbade the others' fields.
fn open_up(schema: &mut Value) {
    match schema {
        Value::Object(fields) => {
            fields.retain(|name, value| name != "additionalProperties" || *value != false);
            fields.values_mut().for_each(open_up);
        }
        Value::Array(items) => items.iter_mut().for_each(open_up),
        _ => {}
    }
}
