//! Who is at the table: their roles, their own links, claims to their seats, and removing them.

use std::sync::Arc;

use axum::extract::State;
use axum::http::HeaderMap;
use rules_core::ids::MemberId;
use rules_core::state::Seat;
use rules_core::{Refusal, Role};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};
use uuid::Uuid;

use super::invites::{InviteLink, make_link};
use super::{Json, Path, Problem, tokens, webhooks};
use crate::App;
use crate::auth::Seated;
use crate::store::{Claim, Enrolled, Invite, is_conflict};

const MEMBER_LIMIT: usize = 200;

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Path)]
pub struct MemberPath {
    member: Uuid,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Path)]
pub struct ClaimPath {
    claim: Uuid,
}

#[derive(Serialize, ToSchema)]
pub struct Members {
    members: Vec<Seat>,
    /// These two are empty for all but a GM.
    claims: Vec<Claim>,
    invites: Vec<Invite>,
}

#[derive(Deserialize, ToSchema)]
pub struct NewRole {
    role: Role,
}

#[derive(Deserialize, ToSchema)]
pub struct ClaimVerdict {
    approve: bool,
}

#[derive(Serialize, ToSchema)]
pub struct Removal {
    /// In place of the invite that they came by, if that was still open.
    invite: Option<InviteLink>,
}

/// A second Ann becomes "Ann 2", so that a whisper has one listener.
pub async fn add_seat(
    app: &App,
    campaign: Uuid,
    role: Role,
    wanted: &str,
    invite: Option<Uuid>,
) -> Result<Seat, Problem> {
    loop {
        let members = app.store.members(campaign).await?;
        if members.iter().filter(|member| !member.is_removed).count() >= MEMBER_LIMIT {
            return Err(Refusal::Invalid(format!("A campaign holds at most {MEMBER_LIMIT} members.")).into());
        }
        let mut names = [wanted.to_owned()].into_iter().chain((2..).map(|number| format!("{wanted} {number}")));
        let is_free = |name: &String| {
            !members.iter().any(|member| member.seat.name.to_lowercase() == name.to_lowercase())
                && (role == Role::Gm || !name.eq_ignore_ascii_case("gm"))
        };
        let seat =
            Seat { id: MemberId(Uuid::new_v4()), role, name: names.find(is_free).unwrap_or_default(), revision: 0 };
        match app.store.add_member(campaign, &Enrolled { seat: seat.clone(), is_removed: false, invite }).await {
            Err(fault) if is_conflict(&fault) => continue,
            added => added?,
        }
        // This only shows them to the table sooner. If it fails, their first request does it.
        let _ = app.rooms.look(campaign, &Arc::new(seat.clone()), None).await;
        return Ok(seat);
    }
}

/// The room comes first, so that if the second step fails, they are shut out already and this can be done again.
pub async fn remove_seat(app: &App, by: &Seated, member: MemberId) -> Result<(), Problem> {
    app.rooms.unseat(by.campaign, &by.seat, member).await?;
    Ok(app.store.remove_member(by.campaign, member).await?)
}

async fn end_integrations(app: &App, by: &Seated, member: MemberId) -> Result<(), Problem> {
    webhooks::remove_all_by(app, by.campaign, member).await?;
    tokens::revoke_all_of(app, by, member).await
}

/// The members, and for a GM the claims that wait and the links that are open.
#[utoipa::path(get, path = "/campaigns/{id}/members", params(("id" = Uuid, Path)), responses((status = OK, description = "The members", body = Members)))]
pub async fn list_members(State(app): State<App>, seated: Seated) -> Result<Json<Members>, Problem> {
    let (store, id) = (&app.store, seated.campaign);
    let members =
        store.members(id).await?.into_iter().filter(|member| !member.is_removed).map(|member| member.seat).collect();
    let (claims, invites) =
        if seated.member().is_gm() { (store.claims(id).await?, store.invites(id).await?) } else { Default::default() };
    Ok(Json(Members { members, claims, invites }))
}

async fn find(app: &App, seated: &Seated, id: Uuid) -> Result<Enrolled, Problem> {
    let members = app.store.members(seated.campaign).await?;
    Ok(members
        .into_iter()
        .find(|member| member.seat.id == MemberId(id) && !member.is_removed)
        .ok_or(Refusal::NotFound("member"))?)
}

/// No GM changes their own seat, so a campaign always has one.
async fn another(app: &App, seated: &Seated, id: Uuid) -> Result<Enrolled, Problem> {
    seated.as_gm_in_person()?;
    if seated.seat.id.0 == id {
        return Err(Refusal::invalid("Only another GM can do that to you.").into());
    }
    find(app, seated, id).await
}

/// Make someone a player, a spectator or another GM. Their API tokens and webhooks end.
#[utoipa::path(patch, path = "/campaigns/{id}/members/{member}", params(("id" = Uuid, Path), MemberPath), request_body = NewRole,
    responses((status = OK, description = "The seat", body = Seat)))]
pub async fn set_role(
    State(app): State<App>,
    seated: Seated,
    Path(path): Path<MemberPath>,
    Json(new): Json<NewRole>,
) -> Result<Json<Seat>, Problem> {
    let member = another(&app, &seated, path.member).await?;
    if new.role != member.seat.role {
        end_integrations(&app, &seated, member.seat.id).await?;
    }
    let seat = app.store.set_role(seated.campaign, member.seat.id, new.role).await?;
    app.rooms.look(seated.campaign, &Arc::new(seat.clone()), None).await?;
    Ok(Json(seat))
}

/// Remove someone. Their sockets close, their links, tokens and webhooks stop working, and their characters go to the GM.
#[utoipa::path(delete, path = "/campaigns/{id}/members/{member}", params(("id" = Uuid, Path), MemberPath),
    responses((status = OK, description = "Removed", body = Removal)))]
pub async fn remove_member(
    State(app): State<App>,
    seated: Seated,
    Path(path): Path<MemberPath>,
    headers: HeaderMap,
) -> Result<Json<Removal>, Problem> {
    let (member, id) = (another(&app, &seated, path.member).await?, seated.campaign);
    let used = app.store.invites(id).await?.into_iter().find(|invite| Some(invite.id) == member.invite);
    end_integrations(&app, &seated, member.seat.id).await?;
    remove_seat(&app, &seated, member.seat.id).await?;
    let invite = match used {
        Some(used) => Some(make_link(&app, id, used.role, None, &headers).await?),
        None => None,
    };
    Ok(Json(Removal { invite }))
}

/// Make a link to a seat, for a second device or a new address: one's own, or for a GM anyone's.
#[utoipa::path(post, path = "/campaigns/{id}/members/{member}/link", params(("id" = Uuid, Path), MemberPath),
    responses((status = OK, description = "The link, which is shown only this once", body = InviteLink)))]
pub async fn add_link(
    State(app): State<App>,
    seated: Seated,
    Path(path): Path<MemberPath>,
    headers: HeaderMap,
) -> Result<Json<InviteLink>, Problem> {
    seated.account()?;
    if seated.seat.id.0 != path.member {
        seated.member().as_gm()?;
    }
    let Enrolled { seat, .. } = find(&app, &seated, path.member).await?;
    make_link(&app, seated.campaign, seat.role, Some(seat.id), &headers).await.map(Json)
}

/// Let someone who says that they already play here have that seat, or turn them away.
#[utoipa::path(post, path = "/campaigns/{id}/claims/{claim}", params(("id" = Uuid, Path), ClaimPath), request_body = ClaimVerdict,
    responses((status = OK, description = "Settled")))]
pub async fn settle_claim(
    State(app): State<App>,
    seated: Seated,
    Path(path): Path<ClaimPath>,
    Json(verdict): Json<ClaimVerdict>,
) -> Result<(), Problem> {
    seated.as_gm_in_person()?;
    if !app.store.settle_claim(seated.campaign, path.claim, verdict.approve).await? {
        return Err(Refusal::NotFound("claim").into());
    }
    app.rooms.knock(seated.campaign, &seated.seat).await
}
