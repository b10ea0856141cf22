//! Knowing what will happen: an attack's exact chances, and simulated fights.

use std::convert::Infallible;

use axum::body::Body;
use axum::extract::State;
use axum::http::header;
use axum::response::IntoResponse;
use rules_core::Refusal;
use rules_core::campaign::{Chances, Report};
use rules_core::encounter::Act;
use rules_core::ids::CharacterId;
use rules_core::refusal::within;
use rules_core::state::{Content, Extra};
use serde::Deserialize;
use tokio::sync::{Semaphore, mpsc};
use utoipa::ToSchema;
use uuid::Uuid;

use super::dice::CALCULATING;
use super::play::campaign;
use super::{Json, Problem};
use crate::auth::Looking;
use crate::room::RealWorld;
use crate::simulation::{self, FIGHT_LIMIT};
use crate::store::to_json;
use crate::{App, off_thread};

/// One at a time, since each takes every idle core.
static SIMULATING: Semaphore = Semaphore::const_new(1);

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Matchup {
    /// A prepared encounter, whose cast joins `foes`.
    encounter: Option<Uuid>,
    #[serde(default)]
    foes: Vec<Extra>,
    /// As they are now. With neither these nor `allies`, the players' heroes.
    #[serde(default)]
    heroes: Vec<CharacterId>,
    #[serde(default)]
    allies: Vec<Extra>,
    /// 2,000 unless given, and at most 100,000.
    fights: Option<u32>,
}

/// The exact chances that an attack hits, wounds, fells and kills. The caller must be able to read both sheets.
#[utoipa::path(post, path = "/campaigns/{id}/chances", params(("id" = Uuid, Path)), request_body = Act, responses((status = OK, description = "The chances", body = Chances)))]
pub async fn chances(
    State(app): State<App>,
    Looking(seated): Looking,
    Json(act): Json<Act>,
) -> Result<Json<Chances>, Problem> {
    let (campaign, turn) = (campaign(&app, &seated).await?, CALCULATING.acquire().await);
    Ok(Json(off_thread(move || (campaign.chances(seated.member(), &act), drop(turn)).0).await??))
}

/// Have bots fight an encounter many times. Each line of the answer is a report on the fights so far. Hang up to cancel.
#[utoipa::path(post, path = "/campaigns/{id}/simulations", params(("id" = Uuid, Path)), request_body = Matchup,
    responses((status = OK, description = "Reports, one to a line", body = Report, content_type = "application/x-ndjson")))]
pub async fn simulate(
    State(app): State<App>,
    Looking(seated): Looking,
    Json(mut matchup): Json<Matchup>,
) -> Result<impl IntoResponse, Problem> {
    let (campaign, by) = (campaign(&app, &seated).await?, seated.member());
    by.as_gm()?;
    let fights = within("The number of fights", matchup.fights.unwrap_or(2_000), 1..=FIGHT_LIMIT)?;
    if let Some(id) = matchup.encounter {
        let Content::Encounter { cast } = campaign.paper(by, id)?.content else {
            return Err(Refusal::NotFound("encounter").into());
        };
        matchup.foes.extend(cast);
    }
    // One fight comes first, so that a refusal is an answer of its own and not the end of a stream.
    let arena = off_thread(move || {
        let arena = campaign.arena(by, &matchup.heroes, &matchup.allies, &matchup.foes, &mut RealWorld::apart())?;
        arena.fight(1, &mut RealWorld::apart()).map(|_| arena)
    });
    let (arena, turn, (reports, mut heard)) = (arena.await??, SIMULATING.acquire().await, mpsc::channel(4));
    tokio::task::spawn_blocking(move || {
        // Someone who doesn't read can't hold up the next simulation: they only miss reports.
        let report = |report: &Report| {
            reports.capacity() < 2 && !reports.is_closed() || reports.try_send(to_json(report) + "\n").is_ok()
        };
        let last = simulation::run(&arena, fights, report)
            .map_or_else(|refusal| to_json(&Problem::from(refusal)), |report| to_json(&report));
        drop((reports.try_send(last + "\n"), turn));
    });
    let lines = futures_util::stream::poll_fn(move |cx| heard.poll_recv(cx).map(|line| line.map(Ok::<_, Infallible>)));
    Ok(([(header::CONTENT_TYPE, "application/x-ndjson")], Body::from_stream(lines)))
}
