//! Listing and making campaigns.

use axum::extract::State;
use rules_core::ids::MemberId;
use rules_core::state::Seat;
use rules_core::{Role, SystemId, text};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use uuid::Uuid;

use super::{Json, Problem};
use crate::App;
use crate::auth::Caller;
use crate::store::Membership;

#[derive(Deserialize, ToSchema)]
pub struct NewCampaign {
    name: String,
    system: SystemId,
}

#[derive(Serialize, ToSchema)]
pub struct Campaigns {
    campaigns: Vec<Membership>,
}

/// The campaigns that the caller is in, newest first.
#[utoipa::path(get, path = "/campaigns", responses((status = OK, description = "The campaigns", body = Campaigns)))]
pub async fn list_campaigns(State(app): State<App>, caller: Caller) -> Result<Json<Campaigns>, Problem> {
    Ok(Json(Campaigns { campaigns: app.store.memberships(caller.account.id).await? }))
}

/// Make a campaign, with the caller as its GM.
#[utoipa::path(post, path = "/campaigns", request_body = NewCampaign, responses((status = OK, description = "The campaign", body = Membership)))]
pub async fn add_campaign(
    State(app): State<App>,
    Caller { account, .. }: Caller,
    Json(new): Json<NewCampaign>,
) -> Result<Json<Membership>, Problem> {
    if account.password_hash.is_none() {
        return Err(Problem::forbidden("A guest can't make a campaign. Ask the server's admin for an account."));
    }
    let (id, name) = (Uuid::new_v4(), text::name("A campaign's name", &new.name)?);
    let gm = Seat { id: MemberId(Uuid::new_v4()), role: Role::Gm, name: account.name };
    app.store.add_campaign(id, &name, new.system, account.id, &gm).await?;
    Ok(Json(Membership { id, name, system: new.system, role: gm.role }))
}
