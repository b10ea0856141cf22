//! Playing over REST: commands, and reading what the caller may see.

use axum::extract::State;
use rules_core::campaign::Signal;
use rules_core::encounter::{Appraisal, Build, Offer, Preview, Sheet, Tree};
use rules_core::ids::CharacterId;
use rules_core::log::LineView;
use rules_core::view::View;
use rules_core::{Campaign, Command};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use utoipa::{IntoParams, ToSchema};
use uuid::Uuid;

use super::idempotency::Once;
use super::{Json, Path, Problem, Query};
use crate::App;
use crate::auth::{Looking, Seated};
use crate::room::Committed;

/// A command, with an id that its sender made up.
#[derive(ToSchema)]
pub struct Envelope {
    /// Sent again with the same id, an accepted command gets its first answer and doesn't run twice. It can be left out
    /// only if there is an `Idempotency-Key`, or for a preview.
    #[schema(required = false)]
    pub id: Uuid,
    #[serde(flatten)]
    pub command: Command,
}

/// A command that is committed.
#[derive(Serialize, ToSchema)]
pub struct Accepted {
    id: Uuid,
    /// The id of what the command made, such as a character, a scene or a page.
    created: Option<Uuid>,
    /// Those that it wrote and the sender may read, with their dice.
    lines: Vec<LineView>,
}

#[derive(Serialize, ToSchema)]
pub struct Offers {
    offers: Vec<Offer>,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct OffersQuery {
    /// The id of an offer to try on everyone in sight, and not only on the nearest.
    aim: Option<String>,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Path)]
pub struct CharacterPath {
    pub character: Uuid,
}

impl Envelope {
    pub fn open(mut fields: Map<String, Value>, key: Option<Uuid>) -> Result<Self, Problem> {
        let id = fields.remove("id").map_or(key, |id| id.as_str().and_then(|id| id.parse().ok()));
        let id = id.ok_or_else(|| {
            Problem::malformed("A command needs an `id`, a UUID that you make up, or an Idempotency-Key.")
        })?;
        if key.is_some_and(|key| key != id) {
            return Err(Problem::malformed("The `id` and the Idempotency-Key differ. Send only one."));
        }
        Ok(Self { id, command: read_command(&fields)? })
    }
}

/// serde doesn't say where in a tagged enum a fault is, so the field is found by leaving each out in turn.
fn read_command(fields: &Map<String, Value>) -> Result<Command, Problem> {
    const MOST_FIELDS: usize = 16;
    let fault = match Command::deserialize(fields) {
        Ok(command) => return Ok(command),
        Err(fault) => fault.to_string(),
    };
    let is_at_fault = |name: &&String| {
        let mut others = fields.clone();
        others.remove(*name);
        Command::deserialize(&others).map_or_else(|other| other.to_string() != fault, |_| true)
    };
    let field = fields
        .keys()
        .filter(|name| *name != "type" && !fault.starts_with("missing"))
        .take(MOST_FIELDS)
        .find(is_at_fault);
    Err(Problem::malformed(match field {
        Some(name) => format!("`{name}` is not the JSON expected: {fault}."),
        None if fields.get("type").is_some_and(|kind| kind == "roll") => {
            r#"To roll, send {"type": "say", "text": "/roll 2d6"}."#.into()
        }
        None => format!("That is not the JSON expected: {fault}."),
    }))
}

pub async fn campaign(app: &App, seated: &Seated) -> Result<Campaign, Problem> {
    Ok(committed(app, seated).await?.campaign)
}

/// As it is now, or at the line that a GM is looking at.
pub async fn committed(app: &App, seated: &Seated) -> Result<Committed, Problem> {
    match seated.moment {
        Some(seq) => Ok(Committed { campaign: app.store.load(seated.campaign, seq).await?.0.campaign, seq }),
        None => app.rooms.look(seated.campaign, &seated.seat, None).await,
    }
}

/// Run a command. The answer comes once it is committed.
#[utoipa::path(post, path = "/campaigns/{id}/commands", params(("id" = Uuid, Path), Once), request_body = Envelope,
    responses((status = OK, description = "Committed", body = Accepted)))]
pub async fn command(
    State(app): State<App>,
    seated: Seated,
    once: Once,
    Json(fields): Json<Map<String, Value>>,
) -> Result<Json<Accepted>, Problem> {
    let Envelope { id, command } = Envelope::open(fields, once.key)?;
    let receipt = super::history::submit(&app, &seated, id, command).await?;
    let lines = receipt.lines.iter().filter_map(|line| line.read_by(seated.member())).collect();
    Ok(Json(Accepted { id, created: receipt.created, lines }))
}

/// What an `act` or an `answer` would roll, and what the rules have against it. Nothing changes.
#[utoipa::path(post, path = "/campaigns/{id}/preview", params(("id" = Uuid, Path)), request_body = Command,
    responses((status = OK, description = "The preview", body = Preview)))]
pub async fn preview(
    State(app): State<App>,
    Looking(seated): Looking,
    Json(mut fields): Json<Map<String, Value>>,
) -> Result<Json<Preview>, Problem> {
    fields.remove("id");
    Ok(Json(campaign(&app, &seated).await?.preview(seated.member(), &read_command(&fields)?)?))
}

/// What a new character's choices come to, and what else can be chosen. Nothing changes.
#[utoipa::path(post, path = "/campaigns/{id}/builder", params(("id" = Uuid, Path)), request_body = Build,
    responses((status = OK, description = "The appraisal", body = Appraisal)))]
pub async fn builder(
    State(app): State<App>,
    Looking(seated): Looking,
    Json(build): Json<Build>,
) -> Result<Json<Appraisal>, Problem> {
    Ok(Json(campaign(&app, &seated).await?.appraise(&build)?))
}

/// Ping the map, or show a drag. Nothing is stored.
#[utoipa::path(post, path = "/campaigns/{id}/signals", params(("id" = Uuid, Path)), request_body = Signal, responses((status = OK, description = "Sent")))]
pub async fn signal(State(app): State<App>, seated: Seated, Json(signal): Json<Signal>) -> Result<(), Problem> {
    app.rooms.signal(seated.campaign, &seated.seat, signal).await
}

/// All that the caller may see.
#[utoipa::path(get, path = "/campaigns/{id}/view", params(("id" = Uuid, Path)), responses((status = OK, description = "The view", body = View)))]
pub async fn view(State(app): State<App>, seated: Seated) -> Result<Json<View>, Problem> {
    Ok(Json(campaign(&app, &seated).await?.view(seated.member())))
}

/// The sheet of a character that the caller plays.
#[utoipa::path(get, path = "/campaigns/{id}/characters/{character}/sheet", params(("id" = Uuid, Path), CharacterPath),
    responses((status = OK, description = "The sheet", body = Sheet)))]
pub async fn sheet(
    State(app): State<App>,
    seated: Seated,
    Path(path): Path<CharacterPath>,
) -> Result<Json<Sheet>, Problem> {
    Ok(Json(campaign(&app, &seated).await?.sheet(seated.member(), CharacterId(path.character))?))
}

/// What a character that the caller plays could learn, and what each thing needs.
#[utoipa::path(get, path = "/campaigns/{id}/characters/{character}/tree", params(("id" = Uuid, Path), CharacterPath),
    responses((status = OK, description = "The tree", body = Tree)))]
pub async fn tree(
    State(app): State<App>,
    seated: Seated,
    Path(path): Path<CharacterPath>,
) -> Result<Json<Tree>, Problem> {
    Ok(Json(campaign(&app, &seated).await?.tree(seated.member(), CharacterId(path.character))?))
}

/// What a character that the caller plays can do now, and why not the rest.
#[utoipa::path(get, path = "/campaigns/{id}/characters/{character}/offers", params(("id" = Uuid, Path), CharacterPath, OffersQuery),
    responses((status = OK, description = "The offers", body = Offers)))]
pub async fn offers(
    State(app): State<App>,
    seated: Seated,
    Path(path): Path<CharacterPath>,
    Query(query): Query<OffersQuery>,
) -> Result<Json<Offers>, Problem> {
    let (campaign, aim) = (campaign(&app, &seated).await?, query.aim.unwrap_or_default());
    let list = move || campaign.offers_aiming(seated.member(), CharacterId(path.character), &aim);
    Ok(Json(Offers { offers: crate::off_thread(list).await?? }))
}
