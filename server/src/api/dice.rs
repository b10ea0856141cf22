//! Exact odds.

use std::collections::HashMap;

use rules_core::dice::{Dialect, Expression};
use serde::{Deserialize, Serialize};
use tokio::sync::Semaphore;
use utoipa::ToSchema;

use super::{Json, Problem};
use crate::auth::Bearer;
use crate::off_thread;

/// One calculation at a time, so that odds never take more than a core from the tables.
pub static CALCULATING: Semaphore = Semaphore::const_new(1);

#[derive(Deserialize, ToSchema)]
pub struct OddsQuery {
    expression: String,
    #[serde(default)]
    roll20_habits: bool,
    /// The value of each `@name`.
    #[serde(default)]
    sheet: HashMap<String, i32>,
}

#[derive(Serialize, ToSchema)]
pub struct Odds {
    /// Lowest first. A chance below 1e-150 may be left out, and so is the last 1e-14 of an exploding die's.
    outcomes: Vec<Outcome>,
    /// How the modifiers were read.
    reading: String,
}

#[derive(Serialize, ToSchema)]
pub struct Outcome {
    value: i64,
    probability: f64,
}

/// The chance of each total of a roll.
#[utoipa::path(post, path = "/dice/odds", request_body = OddsQuery, responses((status = OK, description = "The odds", body = Odds)))]
pub async fn odds(_: Bearer, Json(query): Json<OddsQuery>) -> Result<Json<Odds>, Problem> {
    let expression = Expression::parse(
        &query.expression,
        &Dialect { roll20_habits: query.roll20_habits, sheet: &|name| query.sheet.get(name).copied() },
    )?;
    let (reading, turn) = (expression.reading(), CALCULATING.acquire().await);
    let outcomes = off_thread(move || (expression.odds(), drop(turn)).0).await??;
    Ok(Json(Odds {
        outcomes: outcomes.into_iter().map(|(value, probability)| Outcome { value, probability }).collect(),
        reading,
    }))
}
