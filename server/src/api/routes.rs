//! Every route, under the heading that the reference shows it by.

use utoipa::OpenApi;
use utoipa::openapi::tag::TagBuilder;
use utoipa_axum::router::{OpenApiRouter, UtoipaMethodRouter};
use utoipa_axum::routes;

use super::{
    accounts, archives, campaigns, description, dice, events, foresight, history, invites, library, members, play,
    resources, scenes, socket, systems, tokens, uploads, webhooks,
};
use crate::App;

pub fn all() -> OpenApiRouter<App> {
    let mut all = OpenApiRouter::with_openapi(description::Description::openapi());
    let mut add = |heading: &str, about: &str, routes: Vec<UtoipaMethodRouter<App>>| {
        let tag = TagBuilder::new().name(heading).description(Some(about)).build();
        all.get_openapi_mut().tags.get_or_insert_default().push(tag);
        for mut route in routes {
            let methods = route
                .1
                .paths
                .values_mut()
                .flat_map(|path| [&mut path.get, &mut path.post, &mut path.patch, &mut path.delete]);
            methods.flatten().for_each(|operation| operation.tags = Some(vec![heading.into()]));
            all = std::mem::take(&mut all).routes(route);
        }
    };
    add(
        "Playing",
        "Commands, and what to know before sending one",
        vec![
            routes!(play::command),
            routes!(play::preview),
            routes!(play::builder),
            routes!(foresight::chances),
            routes!(scenes::measure),
            routes!(play::signal),
            routes!(dice::odds),
        ],
    );
    add(
        "Reading",
        "What the caller may see, whole or in parts",
        vec![
            routes!(play::view),
            routes!(resources::list_characters),
            routes!(resources::read_character),
            routes!(play::sheet),
            routes!(play::offers),
            routes!(play::tree),
            routes!(resources::list_tokens),
            routes!(resources::list_encounters),
            routes!(resources::list_prompts),
            routes!(resources::list_hoards),
            routes!(history::log),
            routes!(history::search),
            routes!(history::recap),
        ],
    );
    add("Live", "Updates as they are committed", vec![routes!(events::events), routes!(socket::socket)]);
    add(
        "Scenes",
        "Maps, and the files that a table uses",
        vec![
            routes!(resources::list_scenes),
            routes!(scenes::read_scene),
            routes!(scenes::import_scene),
            routes!(scenes::set_picture),
            routes!(scenes::read_tile),
            routes!(uploads::add_upload),
            routes!(uploads::read_picture),
            routes!(uploads::read_sound),
        ],
    );
    add(
        "Preparing",
        "The journal, homebrew and simulated fights",
        vec![
            routes!(resources::list_papers),
            routes!(library::read_paper),
            routes!(library::library),
            routes!(systems::campaign_entries),
            routes!(library::read_entry),
            routes!(library::kinds),
            routes!(library::export_pack, library::import_pack),
            routes!(library::export_csv, library::import_csv),
            routes!(systems::read_design),
            routes!(foresight::simulate),
        ],
    );
    add(
        "Campaigns",
        "Making, moving and binning them",
        vec![
            routes!(campaigns::list_campaigns, campaigns::add_campaign),
            routes!(resources::read_campaign, campaigns::delete_campaign),
            routes!(campaigns::restore_campaign),
            routes!(archives::export),
            routes!(archives::import),
            routes!(archives::copy),
        ],
    );
    add(
        "Members",
        "Seats and invites. An API token can only list the members.",
        vec![
            routes!(members::list_members),
            routes!(members::set_role, members::remove_member),
            routes!(members::add_link),
            routes!(members::settle_claim),
            routes!(invites::add_invite),
            routes!(invites::close_invite),
            routes!(invites::renew_invite),
            routes!(invites::read_invite),
            routes!(invites::accept_invite),
        ],
    );
    add(
        "Integrations",
        "API tokens and webhooks. These take a sign-in.",
        vec![
            routes!(tokens::list_api_tokens, tokens::add_api_token),
            routes!(tokens::revoke_api_token),
            routes!(webhooks::list_webhooks, webhooks::add_webhook),
            routes!(webhooks::change_webhook, webhooks::remove_webhook),
            routes!(webhooks::list_deliveries),
        ],
    );
    add(
        "Accounts",
        "Signing in",
        vec![
            routes!(accounts::setup),
            routes!(accounts::login),
            routes!(accounts::logout),
            routes!(accounts::me),
            routes!(accounts::add_account),
            routes!(accounts::change_password),
        ],
    );
    add(
        "Games",
        "What is built in",
        vec![
            routes!(systems::list_systems),
            routes!(systems::list_entries),
            routes!(systems::list_starters),
            routes!(systems::check_design),
            routes!(description::description),
        ],
    );
    all
}
