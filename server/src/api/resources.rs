//! The parts of a view, each to read by itself.

use axum::extract::State;
use rules_core::encounter::{Offer, Sheet};
use rules_core::ids::{CharacterId, EncounterId, MemberId, SceneId};
use rules_core::refusal::within;
use rules_core::state::{Scene, Token};
use rules_core::view::{CampaignView, CharacterView, HoardView, PaperView, PromptView, TurnView, WaitView};
use rules_core::{Refusal, Role};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};
use uuid::Uuid;

use super::play::{CharacterPath, campaign};
use super::{Json, Path, Problem, Query};
use crate::auth::Seated;
use crate::{App, off_thread};

const PAGE_LIMIT: usize = 1_000;

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct Cursor {
    /// The last page's `next`.
    #[param(value_type = Option<Uuid>)]
    after: Option<String>,
    /// 100 unless given, and at most 1,000 are sent.
    #[param(value_type = Option<u32>, minimum = 1)]
    limit: Option<String>,
}

/// A page of a list, in the order of their ids.
#[derive(Serialize, ToSchema)]
pub struct Listing<T> {
    items: Vec<T>,
    /// The next call's `after`, or null at the end.
    next: Option<Uuid>,
}

/// A campaign as the caller sees it, and who they are in it.
#[derive(Serialize, ToSchema)]
pub struct CampaignDetail {
    id: Uuid,
    you: MemberId,
    role: Role,
    #[serde(flatten)]
    campaign: CampaignView,
}

#[derive(Serialize, ToSchema)]
pub struct CharacterDetail {
    #[serde(flatten)]
    character: CharacterView,
    /// Null while it is out of the caller's sight.
    token: Option<Token>,
    /// These two are null unless the caller plays it.
    sheet: Option<Sheet>,
    offers: Option<Vec<Offer>>,
}

/// A fight, as far as the caller knows of those in it.
#[derive(Serialize, ToSchema)]
pub struct EncounterDetail {
    #[serde(flatten)]
    turn: TurnView,
    order: Vec<CharacterId>,
    /// What holds it up.
    waits: Vec<WaitView>,
}

/// An empty one counts as none, so that a script can pass on a `next` that it doesn't have yet.
pub fn limit(given: Option<String>) -> Result<usize, Problem> {
    let limit = given.filter(|limit| !limit.is_empty()).map_or(Ok(100), |limit| limit.parse::<usize>());
    let limit = limit.map_err(|_| Problem::malformed("`limit` must be a whole number."))?;
    Ok(within("`limit`", limit.min(PAGE_LIMIT), 1..=PAGE_LIMIT)?)
}

impl Cursor {
    /// What `see` hides is passed over before anything is counted. The ids come in order.
    fn page<T>(self, ids: impl Iterator<Item = Uuid>, see: impl Fn(Uuid) -> Option<T>) -> Listed<T> {
        let after = self.after.filter(|after| !after.is_empty()).map(|after| after.parse::<Uuid>()).transpose();
        let after = after.map_err(|_| Problem::malformed("`after` must be the `next` of an earlier page."))?;
        let mut seen = ids.filter(|id| Some(*id) > after).filter_map(|id| Some((id, see(id)?)));
        let (ids, items): (Vec<_>, _) = seen.by_ref().take(limit(self.limit)?).unzip();
        Ok(Json(Listing { items, next: seen.next().and(ids.last().copied()) }))
    }
}

type Listed<T> = Result<Json<Listing<T>>, Problem>;

/// A campaign's name, game, settings and clock.
#[utoipa::path(get, path = "/campaigns/{id}", params(("id" = Uuid, Path)), responses((status = OK, description = "The campaign", body = CampaignDetail)))]
pub async fn read_campaign(State(app): State<App>, seated: Seated) -> Result<Json<CampaignDetail>, Problem> {
    let viewer = seated.member();
    let campaign = campaign(&app, &seated).await?.lens(viewer).heading();
    Ok(Json(CampaignDetail { id: seated.campaign, you: viewer.id, role: viewer.role, campaign }))
}

/// The characters that the caller knows of.
#[utoipa::path(get, path = "/campaigns/{id}/characters", params(("id" = Uuid, Path), Cursor),
    responses((status = OK, description = "A page of characters", body = Listing<CharacterView>)))]
pub async fn list_characters(
    State(app): State<App>,
    seated: Seated,
    Query(cursor): Query<Cursor>,
) -> Listed<CharacterView> {
    let campaign = campaign(&app, &seated).await?;
    let lens = campaign.lens(seated.member());
    cursor.page(campaign.state().characters.keys().map(|id| id.0), |id| lens.character(CharacterId(id)))
}

/// A character, with its token, its sheet and its offers.
#[utoipa::path(get, path = "/campaigns/{id}/characters/{character}", params(("id" = Uuid, Path), CharacterPath),
    responses((status = OK, description = "The character", body = CharacterDetail)))]
pub async fn read_character(
    State(app): State<App>,
    seated: Seated,
    Path(path): Path<CharacterPath>,
) -> Result<Json<CharacterDetail>, Problem> {
    let (campaign, viewer, id) = (campaign(&app, &seated).await?, seated.member(), CharacterId(path.character));
    off_thread(move || {
        let character = campaign.lens(viewer).character(id).ok_or(Refusal::NotFound("character"))?;
        let (sheet, offers) = (campaign.sheet(viewer, id).ok(), campaign.offers(viewer, id).ok());
        Ok(Json(CharacterDetail { character, token: campaign.lens(viewer).token(id), sheet, offers }))
    })
    .await?
}

/// The tokens that the caller sees. Each has its character's id.
#[utoipa::path(get, path = "/campaigns/{id}/tokens", params(("id" = Uuid, Path), Cursor), responses((status = OK, description = "A page of tokens", body = Listing<Token>)))]
pub async fn list_tokens(State(app): State<App>, seated: Seated, Query(cursor): Query<Cursor>) -> Listed<Token> {
    let campaign = campaign(&app, &seated).await?;
    let lens = campaign.lens(seated.member());
    cursor.page(campaign.state().characters.keys().map(|id| id.0), |id| lens.token(CharacterId(id)))
}

/// A GM's scenes, or the one that anyone else is on.
#[utoipa::path(get, path = "/campaigns/{id}/scenes", params(("id" = Uuid, Path), Cursor), responses((status = OK, description = "A page of scenes", body = Listing<Scene>)))]
pub async fn list_scenes(State(app): State<App>, seated: Seated, Query(cursor): Query<Cursor>) -> Listed<Scene> {
    let campaign = campaign(&app, &seated).await?;
    let lens = campaign.lens(seated.member());
    cursor.page(campaign.state().scenes.keys().map(|id| id.0), |id| lens.scene(SceneId(id)).as_deref().cloned())
}

/// The fights that are going on, each with its order and its turn.
#[utoipa::path(get, path = "/campaigns/{id}/encounters", params(("id" = Uuid, Path), Cursor),
    responses((status = OK, description = "A page of fights", body = Listing<EncounterDetail>)))]
pub async fn list_encounters(
    State(app): State<App>,
    seated: Seated,
    Query(cursor): Query<Cursor>,
) -> Listed<EncounterDetail> {
    let campaign = campaign(&app, &seated).await?;
    let lens = campaign.lens(seated.member());
    cursor.page(campaign.state().encounters.keys().map(|id| id.0), |id| {
        let id = EncounterId(id);
        let waits = lens.waits().filter(|wait| wait.encounter.is_none_or(|held| held == id)).collect();
        Some(EncounterDetail { turn: lens.turn(id)?, order: lens.encounter(id)?.order, waits })
    })
}

/// The open questions that the caller can answer.
#[utoipa::path(get, path = "/campaigns/{id}/prompts", params(("id" = Uuid, Path), Cursor),
    responses((status = OK, description = "A page of prompts", body = Listing<PromptView>)))]
pub async fn list_prompts(State(app): State<App>, seated: Seated, Query(cursor): Query<Cursor>) -> Listed<PromptView> {
    let campaign = campaign(&app, &seated).await?;
    let open: std::collections::BTreeMap<_, _> =
        campaign.lens(seated.member()).questions().map(|prompt| (prompt.id.0, prompt)).collect();
    cursor.page(open.keys().copied(), |id| open.get(&id).cloned())
}

/// The journal: the pages, tables, encounters and uploads that the caller can read, without their content.
#[utoipa::path(get, path = "/campaigns/{id}/papers", params(("id" = Uuid, Path), Cursor), responses((status = OK, description = "A page of papers", body = Listing<PaperView>)))]
pub async fn list_papers(State(app): State<App>, seated: Seated, Query(cursor): Query<Cursor>) -> Listed<PaperView> {
    let campaign = campaign(&app, &seated).await?;
    cursor.page(campaign.state().desk.papers.keys().copied(), |id| campaign.lens(seated.member()).paper(id))
}

/// The chests, merchants and stashes that are open to the caller.
#[utoipa::path(get, path = "/campaigns/{id}/hoards", params(("id" = Uuid, Path), Cursor), responses((status = OK, description = "A page of hoards", body = Listing<HoardView>)))]
pub async fn list_hoards(State(app): State<App>, seated: Seated, Query(cursor): Query<Cursor>) -> Listed<HoardView> {
    let campaign = campaign(&app, &seated).await?;
    cursor.page(campaign.state().hoards.keys().copied(), |id| campaign.lens(seated.member()).hoard(id))
}
