//! Invite links, members' own links, and joining by either.

use std::net::SocketAddr;
use std::sync::Arc;

use axum::extract::{ConnectInfo, State};
use axum::http::HeaderMap;
use axum::response::IntoResponse;
use rules_core::ids::{MemberId, Named};
use rules_core::refusal::within;
use rules_core::state::Seat;
use rules_core::{Refusal, Role, SystemId, text};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};
use uuid::Uuid;

use super::members::add_seat;
use super::{Json, Path, Problem};
use crate::App;
use crate::auth::{self, Caller, Seated, Secret};
use crate::store::{Account, Invitation, Invite};

const CLAIM_LIMIT: usize = 20;

#[derive(Deserialize, ToSchema)]
pub struct NewInvite {
    role: Role,
}

#[derive(Serialize, ToSchema)]
pub struct InviteLink {
    id: Uuid,
    code: String,
    url: String,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Path)]
pub struct InvitePath {
    invite: Uuid,
}

#[derive(Serialize, ToSchema)]
pub struct InviteView {
    /// The campaign's.
    id: Uuid,
    name: String,
    system: SystemId,
    role: Role,
    /// Whose own link this is.
    seat: Option<String>,
    /// The seats that can be claimed with it.
    members: Vec<Named>,
}

#[derive(Deserialize, ToSchema)]
pub struct Newcomer {
    /// Not needed with a member's own link, or with `claim`.
    #[serde(default)]
    name: String,
    /// "I already play here." The seat is the caller's once a GM approves.
    claim: Option<MemberId>,
}

#[derive(Serialize, ToSchema)]
pub struct Joined {
    token: String,
    campaign: Uuid,
}

pub async fn make_link(
    app: &App,
    campaign: Uuid,
    role: Role,
    member: Option<MemberId>,
    headers: &HeaderMap,
) -> Result<InviteLink, Problem> {
    let (code, invite) = (Secret::new(), Invite { id: Uuid::new_v4(), role, member, made_at: crate::now() });
    app.store.add_invite(&code.hash(), campaign, &invite).await?;
    let origin = auth::address(headers);
    Ok(InviteLink { id: invite.id, url: format!("{origin}/join/{}", code.reveal()), code: code.reveal().into() })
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
    seated.as_gm_in_person()?;
    make_link(&app, seated.campaign, new.role, None, &headers).await.map(Json)
}

async fn close(app: &App, seated: &Seated, id: Uuid) -> Result<Invite, Problem> {
    seated.as_gm_in_person()?;
    let invite = app
        .store
        .invites(seated.campaign)
        .await?
        .into_iter()
        .find(|invite| invite.id == id)
        .ok_or(Refusal::NotFound("invite"))?;
    app.store.close_invite(seated.campaign, id).await?;
    Ok(invite)
}

/// Close a link. Those who have joined by it stay.
#[utoipa::path(delete, path = "/campaigns/{id}/invites/{invite}", params(("id" = Uuid, Path), InvitePath), responses((status = OK, description = "Closed")))]
pub async fn close_invite(State(app): State<App>, seated: Seated, Path(path): Path<InvitePath>) -> Result<(), Problem> {
    close(&app, &seated, path.invite).await.map(drop)
}

/// Close a link, and make another in its place.
#[utoipa::path(post, path = "/campaigns/{id}/invites/{invite}/renew", params(("id" = Uuid, Path), InvitePath),
    responses((status = OK, description = "The new link", body = InviteLink)))]
pub async fn renew_invite(
    State(app): State<App>,
    seated: Seated,
    Path(path): Path<InvitePath>,
    headers: HeaderMap,
) -> Result<Json<InviteLink>, Problem> {
    let old = close(&app, &seated, path.invite).await?;
    make_link(&app, seated.campaign, old.role, old.member, &headers).await.map(Json)
}

/// With the seats that are still at its table.
async fn find(app: &App, from: SocketAddr, code: &str) -> Result<(Invitation, Vec<Seat>), Problem> {
    app.limits.entry(from.ip())?;
    let invitation = app.store.invitation(&Secret::presented(code).hash()).await?.ok_or(Refusal::NotFound("invite"))?;
    let members = app.store.members(invitation.campaign).await?;
    Ok((invitation, members.into_iter().filter(|member| !member.is_removed).map(|member| member.seat).collect()))
}

fn can_claim(invite: &Invite, seat: &Seat) -> bool {
    invite.member.is_none() && (seat.role != Role::Gm || invite.role == Role::Gm)
}

/// The campaign that an invite is to, and the role that it gives.
#[utoipa::path(get, path = "/invites/{code}", security(()), params(("code" = String, Path)), responses((status = OK, description = "The invite", body = InviteView)))]
pub async fn read_invite(
    State(app): State<App>,
    ConnectInfo(from): ConnectInfo<SocketAddr>,
    Path(code): Path<String>,
) -> Result<Json<InviteView>, Problem> {
    let (Invitation { invite, campaign, name, system }, seats) = find(&app, from, &code).await?;
    let own = seats.iter().find(|seat| Some(seat.id) == invite.member);
    let members = seats
        .iter()
        .filter(|seat| can_claim(&invite, seat))
        .map(|seat| Named::new(&seat.id.0.to_string(), &seat.name))
        .collect();
    Ok(Json(InviteView {
        id: campaign,
        name,
        system,
        role: own.map_or(invite.role, |own| own.role),
        seat: own.map(|own| own.name.clone()),
        members,
    }))
}

/// Join a campaign. A caller who sends no token becomes a guest; one who is already a member keeps their seat.
#[utoipa::path(post, path = "/invites/{code}/accept", security(()), params(("code" = String, Path)), request_body = Newcomer,
    responses((status = OK, description = "Joined, or with `claim` waiting for a GM", body = Joined)))]
pub async fn accept_invite(
    State(app): State<App>,
    ConnectInfo(from): ConnectInfo<SocketAddr>,
    Path(code): Path<String>,
    caller: Result<Caller, Problem>,
    headers: HeaderMap,
    Json(newcomer): Json<Newcomer>,
) -> Result<impl IntoResponse, Problem> {
    let (Invitation { invite, campaign, .. }, seats) = find(&app, from, &code).await?;
    let is_wanted =
        |seat: &&Seat| Some(seat.id) == invite.member || (Some(seat.id) == newcomer.claim && can_claim(&invite, seat));
    let old = invite
        .member
        .or(newcomer.claim)
        .map(|_| seats.iter().find(is_wanted).ok_or(Refusal::NotFound("member")))
        .transpose()?;
    let name = old.map_or_else(|| text::name("A name", &newcomer.name), |seat| Ok(seat.name.clone()))?;
    let account = match caller {
        Ok(caller) => caller.account,
        Err(problem) if problem.is_unavailable() => return Err(problem),
        Err(_) => {
            let guest = Account { id: Uuid::new_v4(), name: name.clone(), password_hash: None, is_admin: false };
            app.store.add_account(&guest).await?;
            guest
        }
    };
    match old {
        Some(seat) if invite.member.is_some() => app.store.hold(account.id, campaign, seat.id, true).await?,
        Some(seat) => {
            within(
                "The number of people who wait for the GM",
                app.store.claims(campaign).await?.len() + 1,
                1..=CLAIM_LIMIT,
            )?;
            app.store.hold(account.id, campaign, seat.id, false).await?;
            app.rooms.knock(campaign, &Arc::new(seat.clone())).await?;
        }
        None if app.store.memberships(account.id).await?.iter().any(|joined| joined.id == campaign) => {}
        None => {
            let seat = add_seat(&app, campaign, invite.role, &name, Some(invite.id)).await?;
            app.store.hold(account.id, campaign, seat.id, true).await?;
        }
    }
    let (token, cookie) = auth::sign_in(&app, account.id, &headers).await?;
    Ok((cookie, Json(Joined { token: token.reveal().into(), campaign })))
}
