//! The games, and their built-in entries.

use rules_core::SystemId;
use rules_core::catalogue::Entry;
use rules_core::encounter::{ConditionShape, Form, HouseRule};
use serde::Serialize;
use utoipa::ToSchema;

use super::{Json, Path};
use crate::auth::Caller;

#[derive(Serialize, ToSchema)]
pub struct SystemView {
    id: SystemId,
    name: &'static str,
    house_rules: Vec<HouseRule>,
    conditions: Vec<ConditionShape>,
    /// What a modifier can change on any roll.
    adjustable: Vec<&'static str>,
    /// What a GM can do by the command `direct`.
    forms: Vec<Form>,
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
}

/// The games that a campaign can play.
#[utoipa::path(get, path = "/systems", responses((status = OK, description = "The games", body = Systems)))]
pub async fn list_systems(_: Caller) -> Json<Systems> {
    let describe = |id: SystemId| {
        let (system, catalogue) = (id.table().system, id.table().catalogue);
        SystemView {
            id,
            name: system.name(),
            house_rules: system.house_rules().into(),
            conditions: catalogue.entries().filter_map(|entry| system.condition(catalogue, &entry.id)).collect(),
            adjustable: system.adjustable().into(),
            forms: id.table().forms(),
            tree: system.tree_title(),
        }
    };
    Json(Systems { systems: SystemId::ALL.map(describe).into() })
}

/// All of a game's entries.
#[utoipa::path(get, path = "/systems/{system}/entries", params(("system" = SystemId, Path)), responses((status = OK, description = "The entries", body = Entries)))]
pub async fn list_entries(_: Caller, Path(system): Path<SystemId>) -> Json<Entries> {
    Json(Entries { entries: system.table().catalogue.entries().cloned().collect() })
}
