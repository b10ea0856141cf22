//! Who sits where: roles, links, claims, removal, passwords, and the pause that anyone can ask for.

use reqwest::Method;
use serde_json::{Value, json};

use crate::harness::*;

async fn seat_of(client: &Client) -> String {
    format!("~/members/{}", id(&client.view().await["you"]))
}

async fn accept(table: &Table, link: &Value, body: Value) -> Reply {
    table.server.stranger().post(&format!("/invites/{}/accept", id(&link["code"])), body).await
}

#[tokio::test]
async fn a_character_is_handed_over_and_roles_change() {
    let table = Table::new().await;
    let hero = table.ann.make(json!({ "type": "take_hero", "template": "hoplite" })).await;
    let handing = json!({ "type": "assign", "character": hero, "owner": table.bob.view().await["you"] });
    table.bob.send(handing.clone()).await.refused(403, "");
    table.ann.send(handing).await.ok();
    assert_eq!(table.bob.sheet(&hero).await["character"], hero);

    let (ann, lurker) =
        (seat_of(&table.ann).await, json!({ "type": "add_character", "template": "cyclops", "hidden": true }));
    let make =
        async |by: &Client, role| Reply::of(by.request(Method::PATCH, &ann).json(&json!({ "role": role }))).await;
    make(&table.ann, "gm").await.refused(403, "Only the GM");
    make(&table.gm, "gm").await.ok();
    table.ann.send(lurker).await.ok();
    let (mut socket, _) = table.ann.socket().await;
    make(&table.gm, "spectator").await.ok();
    while !socket.next().await.is_null() {}
    assert!(!table.ann.view().await.to_string().contains("Cyclops"));
    table.ann.send(json!({ "type": "take_hero", "template": "archer" })).await.refused(403, "Spectators");
}

#[tokio::test]
async fn a_removed_member_is_shut_out_with_the_link_that_they_came_by() {
    let mut table = Table::new().await;
    let link = table.gm.post("~/invites", json!({ "role": "player" })).await.ok();
    let eve = table.ann.clone().with(&accept(&table, &link, json!({ "name": "Eve" })).await.ok());
    let hero = eve.make(json!({ "type": "take_hero", "template": "hoplite" })).await;
    let (seat, (mut socket, _)) = (seat_of(&eve).await, eve.socket().await);
    let own = eve.post(&format!("{seat}/link"), json!({})).await.ok();

    let removal = Reply::of(table.gm.request(Method::DELETE, &seat)).await.ok();
    while !socket.next().await.is_null() {}
    table.restart().await;
    assert_eq!(Client { url: table.gm.url.clone(), ..eve }.get("~/view").await.status, 401);
    for closed in [&link, &own] {
        accept(&table, closed, json!({ "name": "Eve" })).await.refused(404, "no such");
    }
    assert_eq!(find(&table.gm.view().await["characters"], "id", hero)["owner"], Value::Null);

    let renewed = table.gm.post(&format!("~/invites/{}/renew", id(&removal["invite"]["id"])), json!({})).await.ok();
    accept(&table, &removal["invite"], json!({ "name": "Fay" })).await.refused(404, "no such");
    accept(&table, &renewed, json!({ "name": "Fay" })).await.ok();
    Reply::of(table.gm.request(Method::DELETE, &format!("~/invites/{}", id(&renewed["id"])))).await.ok();
    accept(&table, &renewed, json!({ "name": "Gil" })).await.refused(404, "no such");
}

#[tokio::test]
async fn a_seat_is_reached_by_its_own_link_or_by_a_claim_that_the_gm_approves() {
    let table = Table::new().await;
    let (anns, link) = (table.ann.view().await, format!("{}/link", seat_of(&table.ann).await));
    table.bob.post(&link, json!({})).await.refused(403, "Only the GM");
    assert_eq!(table.ann.following(&table.ann.post(&link, json!({})).await.ok()).await.view().await, anns);

    let invite = table.gm.post("~/invites", json!({ "role": "player" })).await.ok();
    accept(&table, &invite, json!({ "claim": table.gm.view().await["you"] })).await.refused(404, "no such");
    for approve in [false, true] {
        let phone = table.ann.clone().with(&accept(&table, &invite, json!({ "claim": anns["you"] })).await.ok());
        assert_eq!(phone.get("~/view").await.status, 404);
        let claim = format!("~/claims/{}", id(&table.gm.get("~/members").await.ok()["claims"][0]["id"]));
        table.bob.post(&claim, json!({ "approve": true })).await.refused(403, "Only the GM");
        table.gm.post(&claim, json!({ "approve": approve })).await.ok();
        assert_eq!(phone.get("~/view").await.body == anns, approve);
    }
}

#[tokio::test]
async fn a_password_is_changed_or_reset_and_other_devices_are_signed_out() {
    let table = Table::new().await;
    let other = table.server.admin().await;
    let login = async |password: &str| {
        table.server.stranger().post("/login", json!({ "name": "admin", "password": password })).await.status
    };
    assert!(
        table.gm.post("/password", json!({ "old": "a guess", "new": "olive branches" })).await.status.is_client_error()
    );
    table.gm.post("/password", json!({ "old": PASSWORD, "new": "olive branches" })).await.ok();
    assert_eq!(
        [
            login(PASSWORD).await,
            other.get("/me").await.status,
            login("olive branches").await,
            table.gm.get("/me").await.status
        ],
        [401, 401, 200, 200]
    );

    let printed = output(&mut table.database.command(&["reset-password", "admin"])).await.unwrap();
    assert_eq!([login(printed.trim().rsplit(' ').next().unwrap()).await, table.gm.get("/me").await.status], [200, 401]);
}

#[tokio::test]
async fn anyone_pauses_the_game_and_no_one_learns_who() {
    let table = Table::new().await;
    let (hero, _) = table.face_off().await;
    let bob = table.bob.view().await["you"].clone();
    table.bob.send(json!({ "type": "pause_please" })).await.ok();
    table
        .ann
        .send(json!({ "type": "act", "character": hero, "offer": "move", "to": [3, 4] }))
        .await
        .refused(409, "paused");

    let mut archive = zip::ZipArchive::new(std::io::Cursor::new(table.gm.download("~/export").await)).unwrap();
    let events = std::io::read_to_string(archive.by_name("events.jsonl").unwrap()).unwrap();
    let last = events.lines().last().unwrap();
    assert!(last.contains("pause") && !last.contains(id(&bob)) && !last.contains("Bob"), "{last}");
}

#[tokio::test]
async fn a_player_who_becomes_a_spectator_leaves_their_hero_to_the_gm() {
    let table = Table::new().await;
    let hero = table.gm.make(json!({ "type": "add_character", "template": "hoplite" })).await;
    let ann = table.ann.view().await["you"].clone();
    let handed = table.gm.send(json!({ "type": "assign", "character": hero, "owner": ann })).await.ok();
    assert_eq!(texts(&handed), ["admin hands Thaleia to Ann"]);
    let demotion =
        table.gm.request(Method::PATCH, &format!("~/members/{}", id(&ann))).json(&json!({ "role": "spectator" }));
    Reply::of(demotion).await.ok();
    assert!(table.ann.view().await["characters"][0]["owner"].is_null());
    table.gm.send(json!({ "type": "rewind", "line": handed["lines"][0]["id"] })).await.ok();
    assert!(table.ann.view().await["characters"][0]["owner"].is_null());
}
