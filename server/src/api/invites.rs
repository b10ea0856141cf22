//! Invite links.

use std::net::SocketAddr;
use std::sync::Arc;

use axum::extract::{ConnectInfo, State};
use axum::http::{HeaderMap, header};
use axum::response::IntoResponse;
use rules_core::ids::MemberId;
use rules_core::state::Seat;
use rules_core::{Refusal, Role, text};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use uuid::Uuid;

use super::{Json, Path, Problem};
use crate::App;
use crate::auth::{self, Caller, Seated, Secret};
use crate::store::{Account, Invite, Membership, is_conflict};

const MEMBER_LIMIT: usize = 200;

#[derive(Deserialize, ToSchema)]
pub struct NewInvite {
    role: Role,
}

#[derive(Serialize, ToSchema)]
pub struct InviteLink {
    code: String,
    url: String,
}

#[derive(Deserialize, ToSchema)]
pub struct Newcomer {
    name: String,
}

#[derive(Serialize, ToSchema)]
pub struct Joined {
    token: String,
    campaign: Uuid,
}

/// Make a link that any number of people can join by.
#[utoipa::path(post, path = "/campaigns/{id}/invites", params(("id" = Uuid, Path)), request_body = NewInvite,
    responses((status = OK, description = "The link, which is shown only this once", body = InviteLink)))]
pub async fn add_invite(
    State(app): State<App>,
    seated: Seated,
    headers: HeaderMap,
    Json(new): Json<NewInvite>,
) -> Result<Json<InviteLink>, Problem> {
    if !seated.member().is_gm() {
        return Err(Refusal::GmOnly.into());
    }
    let code = Secret::new();
    app.store.add_invite(&code.hash(), seated.campaign, new.role).await?;
    let text = |name| headers.get(name).and_then(|value| value.to_str().ok());
    let origin = text(header::ORIGIN)
        .map_or_else(|| format!("http://{}", text(header::HOST).unwrap_or("localhost")), String::from);
    Ok(Json(InviteLink { url: format!("{origin}/join/{}", code.reveal()), code: code.reveal().into() }))
}

async fn find(app: &App, from: SocketAddr, code: &str) -> Result<Invite, Problem> {
    app.limits.entry(from.ip())?;
    Ok(app.store.invite(&Secret::presented(code).hash()).await?.ok_or(Refusal::NotFound("invite"))?)
}

/// The campaign that an invite is to, and the role that it gives.
#[utoipa::path(get, path = "/invites/{code}", security(()), params(("code" = String, Path)),
    responses((status = OK, description = "The invite", body = Membership)))]
pub async fn read_invite(
    State(app): State<App>,
    ConnectInfo(from): ConnectInfo<SocketAddr>,
    Path(code): Path<String>,
) -> Result<Json<Invite>, Problem> {
    find(&app, from, &code).await.map(Json)
}

/// Join a campaign. A caller who sends no token becomes a guest; one who is already a member keeps their seat.
#[utoipa::path(post, path = "/invites/{code}/accept", security(()), params(("code" = String, Path)), request_body = Newcomer,
    responses((status = OK, description = "Joined", body = Joined)))]
pub async fn accept_invite(
    State(app): State<App>,
    ConnectInfo(from): ConnectInfo<SocketAddr>,
    Path(code): Path<String>,
    caller: Result<Caller, Problem>,
    headers: HeaderMap,
    Json(newcomer): Json<Newcomer>,
) -> Result<impl IntoResponse, Problem> {
    let invite = find(&app, from, &code).await?;
    let name = text::name("A name", &newcomer.name)?;
    let account = match caller {
        Ok(caller) => caller.account,
        Err(problem) if problem.is_unavailable() => return Err(problem),
        Err(_) => {
            let guest = Account { id: Uuid::new_v4(), name: name.clone(), password_hash: None, is_admin: false };
            app.store.add_account(&guest).await?;
            guest
        }
    };
    seat(&app, &invite, &account, &name).await?;
    let (token, cookie) = auth::sign_in(&app, account.id, &headers).await?;
    Ok((cookie, Json(Joined { token: token.reveal().into(), campaign: invite.id })))
}

/// A second Ann becomes "Ann 2", so that a whisper has one listener.
async fn seat(app: &App, invite: &Invite, account: &Account, wanted: &str) -> Result<(), Problem> {
    while !app.store.memberships(account.id).await?.iter().any(|joined| joined.id == invite.id) {
        let taken: Vec<_> = app.store.member_names(invite.id).await?.iter().map(|name| name.to_lowercase()).collect();
        if taken.len() >= MEMBER_LIMIT {
            return Err(Refusal::Invalid(format!("A campaign holds at most {MEMBER_LIMIT} members.")).into());
        }
        let mut names = [wanted.to_owned()].into_iter().chain((2..).map(|number| format!("{wanted} {number}")));
        let is_free = |name: &String| {
            !taken.contains(&name.to_lowercase()) && (invite.role == Role::Gm || !name.eq_ignore_ascii_case("gm"))
        };
        let seat =
            Seat { id: MemberId(Uuid::new_v4()), role: invite.role, name: names.find(is_free).unwrap_or_default() };
        match app.store.add_member(invite.id, account.id, &seat).await {
            Err(fault) if is_conflict(&fault) => continue,
            added => added?,
        }
        // This only shows them to the table sooner. If it fails, their first request does it.
        let _ = app.rooms.look(invite.id, &Arc::new(seat), None).await;
    }
    Ok(())
}
