//! Making and revoking API tokens.

use axum::extract::State;
use axum::http::HeaderMap;
use rules_core::ids::MemberId;
use rules_core::refusal::within;
use rules_core::{Refusal, Role, text};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};
use uuid::Uuid;

use super::members::{add_seat, remove_seat};
use super::{Json, Path, Problem};
use crate::App;
use crate::auth::{self, Seated, Secret};
use crate::store::ApiToken;

const DAY: i64 = 24 * 3_600_000;
const USUAL_DAYS: i64 = 90;
const MOST_DAYS: i64 = 3_660;
/// For each member.
const TOKEN_LIMIT: usize = 20;

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Path)]
pub struct TokenPath {
    token: Uuid,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct NewApiToken {
    name: String,
    /// With the maker's own role, or with none, it acts and sees as they do. A GM can give it another role, and it then
    /// gets a seat of its own, under its name.
    role: Option<Role>,
    #[serde(default)]
    is_read_only: bool,
    /// Milliseconds since 1970, at most ten years off. If left out, in 90 days.
    expires_at: Option<i64>,
}

#[derive(Serialize, ToSchema)]
pub struct MadeApiToken {
    #[serde(flatten)]
    about: ApiToken,
    /// To send as `Authorization: Bearer TOKEN`.
    token: String,
    /// For a read-only spectator: a page for a stream or a TV.
    watch_url: Option<String>,
}

#[derive(Serialize, ToSchema)]
pub struct ApiTokens {
    tokens: Vec<ApiToken>,
}

/// Those that the caller may revoke.
async fn minded(app: &App, seated: &Seated) -> Result<Vec<ApiToken>, Problem> {
    let (_, member) = (seated.account()?, seated.member());
    let mut tokens = app.store.api_tokens(seated.campaign).await?;
    tokens.retain(|token| member.is_gm() || token.made_by == member.id);
    Ok(tokens)
}

/// The row goes before the streams, so that one which opens meanwhile finds it gone.
async fn revoke(app: &App, seated: &Seated, token: &ApiToken, keeps_seat: bool) -> Result<(), Problem> {
    if token.member != token.made_by && !keeps_seat {
        remove_seat(app, seated, token.member).await?;
    }
    app.store.remove_api_token(token).await?;
    app.rooms.revoke(seated.campaign, &seated.seat, token.id).await
}

/// Those that a member made, or that sit in their seat.
pub async fn revoke_all_of(app: &App, seated: &Seated, member: MemberId) -> Result<(), Problem> {
    for token in app.store.api_tokens(seated.campaign).await? {
        if [token.member, token.made_by].contains(&member) {
            revoke(app, seated, &token, token.member == member).await?;
        }
    }
    Ok(())
}

/// The caller's API tokens, or for a GM everyone's.
#[utoipa::path(get, path = "/campaigns/{id}/api-tokens", params(("id" = Uuid, Path)), responses((status = OK, description = "The tokens, newest first", body = ApiTokens)))]
pub async fn list_api_tokens(State(app): State<App>, seated: Seated) -> Result<Json<ApiTokens>, Problem> {
    Ok(Json(ApiTokens { tokens: minded(&app, &seated).await? }))
}

/// Make a token for a program. It reaches only this campaign, and can't let anyone else in.
#[utoipa::path(post, path = "/campaigns/{id}/api-tokens", params(("id" = Uuid, Path)), request_body = NewApiToken,
    responses((status = OK, description = "The token, which is shown only this once", body = MadeApiToken)))]
pub async fn add_api_token(
    State(app): State<App>,
    seated: Seated,
    headers: HeaderMap,
    Json(new): Json<NewApiToken>,
) -> Result<Json<MadeApiToken>, Problem> {
    let (campaign, made_by, made_at) = (seated.campaign, seated.seat.id, crate::now());
    let own = minded(&app, &seated).await?.iter().filter(|token| token.made_by == made_by).count();
    within("The number of your tokens", own + 1, 1..=TOKEN_LIMIT)?;
    let (name, role) = (text::name("A token's name", &new.name)?, new.role.unwrap_or(seated.seat.role));
    let expires_at = new.expires_at.unwrap_or(made_at + USUAL_DAYS * DAY);
    if !(made_at + 1..=made_at + MOST_DAYS * DAY).contains(&expires_at) {
        return Err(
            Refusal::invalid("`expires_at` is in milliseconds since 1970, and within the next ten years.").into()
        );
    }
    let member = if role == seated.seat.role {
        made_by
    } else {
        seated.member().as_gm()?;
        add_seat(&app, campaign, role, &name, None).await?.id
    };
    let (secret, id, is_read_only) = (Secret::api_token(), Uuid::new_v4(), new.is_read_only);
    let about =
        ApiToken { id, campaign, name, member, made_by, role, is_read_only, made_at, expires_at, used_at: None };
    app.store.add_api_token(&secret.hash(), &about).await?;
    let watch_url = (is_read_only && role == Role::Spectator)
        .then(|| format!("{}/watch/{campaign}?access_token={}", auth::address(&headers), secret.reveal()));
    Ok(Json(MadeApiToken { about, token: secret.reveal().into(), watch_url }))
}

/// Revoke a token. Its sockets and streams end, and a seat of its own goes with it.
#[utoipa::path(delete, path = "/campaigns/{id}/api-tokens/{token}", params(("id" = Uuid, Path), TokenPath), responses((status = OK, description = "Revoked")))]
pub async fn revoke_api_token(
    State(app): State<App>,
    seated: Seated,
    Path(path): Path<TokenPath>,
) -> Result<(), Problem> {
    let token = minded(&app, &seated).await?.into_iter().find(|token| token.id == path.token);
    revoke(&app, &seated, &token.ok_or(Refusal::NotFound("token"))?, false).await
}
