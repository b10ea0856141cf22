//! The games, their built-in entries, and those of a campaign.

use axum::extract::State;
use rules_core::SystemId;
use rules_core::catalogue::Entry;
use rules_core::encounter::trade::Purse;
use rules_core::encounter::{ConditionShape, Form, HouseRule};
use rules_core::systems::Design;
use serde::Serialize;
use utoipa::ToSchema;

use super::play::campaign;
use super::{Json, Path, Problem};
use crate::App;
use crate::auth::{Bearer, Seated};

#[derive(Serialize, ToSchema)]
pub struct SystemView {
    id: SystemId,
    name: &'static str,
    house_rules: Vec<HouseRule>,
    /// What a modifier can change on any roll.
    adjustable: Vec<&'static str>,
    /// What a GM can do by the command `direct`.
    forms: Vec<Form>,
    purse: Purse,
    /// What its tree of things to learn is called, if it has one.
    tree: Option<&'static str>,
}

#[derive(Serialize, ToSchema)]
pub struct Systems {
    systems: Vec<SystemView>,
}

#[derive(Serialize, ToSchema)]
pub struct Entries {
    entries: Vec<Entry>,
    /// What `add_condition` takes for each condition.
    conditions: Vec<ConditionShape>,
}

/// The games that a campaign can play.
#[utoipa::path(get, path = "/systems", responses((status = OK, description = "The games", body = Systems)))]
pub async fn list_systems(_: Bearer) -> Json<Systems> {
    let describe = |id: SystemId| {
        let system = id.table().system;
        SystemView {
            id,
            name: system.name(),
            house_rules: system.house_rules().into(),
            adjustable: system.adjustable().into(),
            forms: id.table().forms(),
            purse: system.purse(),
            tree: system.tree_title(),
        }
    };
    Json(Systems { systems: SystemId::ALL.map(describe).into() })
}

/// All of a game's entries.
#[utoipa::path(get, path = "/systems/{system}/entries", params(("system" = SystemId, Path)), responses((status = OK, description = "The entries", body = Entries)))]
pub async fn list_entries(_: Bearer, Path(system): Path<SystemId>) -> Json<Entries> {
    Json(Entries {
        entries: system.table().catalogue.entries().cloned().collect(),
        conditions: system.table().conditions(),
    })
}

/// The entries of a campaign that the caller may know of: its game's, and its own.
#[utoipa::path(get, path = "/campaigns/{id}/entries", params(("id" = Uuid, Path)), responses((status = OK, description = "The entries", body = Entries)))]
pub async fn campaign_entries(State(app): State<App>, seated: Seated) -> Result<Json<Entries>, Problem> {
    let campaign = campaign(&app, &seated).await?;
    let entries: Vec<_> = campaign.entries(seated.member());
    let mut conditions = campaign.table().conditions();
    conditions.retain(|shape| entries.iter().any(|entry| entry.id == shape.entry));
    Ok(Json(Entries { entries, conditions }))
}

#[derive(Serialize, ToSchema)]
pub struct Starters {
    sheets: Vec<Design>,
}

/// The freeform sheets to start from.
#[utoipa::path(get, path = "/systems/freeform/sheets", responses((status = OK, description = "The sheets", body = Starters)))]
pub async fn list_starters(_: Bearer) -> Json<Starters> {
    Json(Starters { sheets: Design::starters().into() })
}

/// A freeform campaign's sheet, for its GM. The command `set_sheet` takes it, here or in another campaign.
#[utoipa::path(get, path = "/campaigns/{id}/sheet", params(("id" = Uuid, Path)), responses((status = OK, description = "The sheet", body = Design)))]
pub async fn read_design(State(app): State<App>, seated: Seated) -> Result<Json<Design>, Problem> {
    Ok(Json(campaign(&app, &seated).await?.design(seated.member())?.clone()))
}

/// Check a sheet, and get it back with all that it left out filled in. Nothing changes.
#[utoipa::path(post, path = "/systems/freeform/sheets/check", request_body = Design, responses((status = OK, description = "The sheet", body = Design)))]
pub async fn check_design(_: Bearer, Json(sheet): Json<Design>) -> Result<Json<Design>, Problem> {
    sheet.clone().catalogue()?;
    Ok(Json(sheet))
}
