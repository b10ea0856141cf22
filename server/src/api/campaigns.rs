//! Listing and making campaigns, and their bin.

use axum::extract::State;
use rules_core::ids::MemberId;
use rules_core::state::Seat;
use rules_core::{Refusal, Role, SystemId, text};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use uuid::Uuid;

use super::{Json, Path, Problem};
use crate::App;
use crate::auth::{Bearer, Caller, Seated};
use crate::store::{ApiToken, Enrolled, Membership};

#[derive(Deserialize, ToSchema)]
pub struct NewCampaign {
    name: String,
    system: SystemId,
}

#[derive(Serialize, ToSchema)]
pub struct Campaigns {
    campaigns: Vec<Membership>,
}

/// The campaigns that the caller is in, newest first. An API token is in one.
#[utoipa::path(get, path = "/campaigns", responses((status = OK, description = "The campaigns", body = Campaigns)))]
pub async fn list_campaigns(State(app): State<App>, bearer: Bearer) -> Result<Json<Campaigns>, Problem> {
    let campaigns = match bearer {
        Bearer::Caller(caller) => app.store.memberships(caller.account.id).await?,
        Bearer::Token(ApiToken { campaign: id, role, .. }) => {
            let (name, system) = app.store.campaign(id).await?;
            vec![Membership { id, name, system, role, is_deleted: false }]
        }
    };
    Ok(Json(Campaigns { campaigns }))
}

/// Make a campaign, with the caller as its GM.
#[utoipa::path(post, path = "/campaigns", request_body = NewCampaign, responses((status = OK, description = "The campaign", body = Membership)))]
pub async fn add_campaign(
    State(app): State<App>,
    caller: Caller,
    Json(new): Json<NewCampaign>,
) -> Result<Json<Membership>, Problem> {
    caller.as_host()?;
    let account = caller.account;
    let (id, name) = (Uuid::new_v4(), text::name("A campaign's name", &new.name)?);
    let gm = Seat { id: MemberId(Uuid::new_v4()), role: Role::Gm, name: account.name, revision: 0 };
    app.store.add_campaign(id, &name, new.system).await?;
    app.store.add_member(id, &Enrolled { seat: gm.clone(), is_removed: false, invite: None }).await?;
    app.store.hold(account.id, id, gm.id, true).await?;
    Ok(Json(Membership { id, name, system: new.system, role: gm.role, is_deleted: false }))
}

/// Put a campaign in the bin. Everyone leaves it, and nothing in it is erased.
#[utoipa::path(delete, path = "/campaigns/{id}", params(("id" = Uuid, Path)), responses((status = OK, description = "In the bin")))]
pub async fn delete_campaign(State(app): State<App>, seated: Seated) -> Result<(), Problem> {
    seated.as_gm_in_person()?;
    app.store.set_deleted(seated.campaign, true).await?;
    app.rooms.dismiss(seated.campaign, &seated.seat).await
}

/// Take a campaign out of the bin.
#[utoipa::path(post, path = "/campaigns/{id}/restore", params(("id" = Uuid, Path)), responses((status = OK, description = "Restored")))]
pub async fn restore_campaign(State(app): State<App>, caller: Caller, Path(id): Path<Uuid>) -> Result<(), Problem> {
    let own = app.store.memberships(caller.account.id).await?;
    own.iter().find(|own| own.id == id && own.role == Role::Gm).ok_or(Refusal::NotFound("campaign"))?;
    Ok(app.store.set_deleted(id, false).await?)
}
