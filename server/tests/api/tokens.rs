//! API tokens: whose seat they take, and how they end.

use reqwest::Method;
use serde_json::{Value, json};

use crate::harness::*;

async fn revoke(by: &Client, token: &Value) -> Reply {
    Reply::of(by.request(Method::DELETE, &format!("~/api-tokens/{}", id(&token["id"])))).await
}

#[tokio::test]
async fn a_players_token_acts_and_sees_as_they_do_and_only_here() {
    let table = Table::new().await;
    table.face_off().await;
    table.gm.send(json!({ "type": "add_character", "template": "bandit", "hidden": true })).await.ok();
    table.gm.send(say("/w Bob A secret")).await.ok();
    let (bot, made) = table.ann.program(json!({ "name": "Ann's bot" })).await;
    assert_eq!(made["expires_at"].as_i64().unwrap() - made["made_at"].as_i64().unwrap(), 90 * 86_400_000);

    assert_eq!(texts(&bot.send(say("Hello")).await.ok()), ["Ann: Hello"]);
    assert_eq!((bot.view().await, bot.log().await), (table.ann.view().await, table.ann.log().await));
    assert_eq!(each(&bot.get("/campaigns").await.ok()["campaigns"], "id"), json!([bot.campaign]));
    table.ann.post("~/api-tokens", json!({ "name": "Spy", "role": "gm" })).await.refused(403, "Only the GM");

    let listed = table.ann.get("~/api-tokens").await.ok();
    assert!(listed["tokens"][0]["used_at"].is_i64() && !listed.to_string().contains(id(&made["token"])));
    assert_eq!(table.bob.get("~/api-tokens").await.ok()["tokens"], json!([]));
    revoke(&table.bob, &made).await.refused(404, "no such token");

    let (helper, _) = table.gm.program(json!({ "name": "Helper" })).await;
    let elsewhere = table.gm.clone().founding().await.campaign;
    helper.get(&format!("/campaigns/{elsewhere}/view")).await.refused(404, "no such campaign");
    helper.send(json!({ "type": "copy_in", "campaign": elsewhere, "ids": [] })).await.refused(403, "takes a sign-in");
}

#[tokio::test]
async fn revoking_ends_a_tokens_streams_and_no_others() {
    let table = Table::new().await;
    let (bot, made) = table.ann.program(json!({ "name": "Bot" })).await;
    let ((mut socket, _), mut events, (mut own, _)) =
        (bot.socket().await, bot.events(None).await, table.ann.socket().await);
    assert_eq!(events.next().await.1["type"], "view");

    revoke(&table.gm, &made).await.ok();
    table.gm.send(say("Gone")).await.ok();
    assert_eq!((socket.next().await, events.next().await.1), (Value::Null, Value::Null));
    assert_eq!(texts(&own.next().await), ["admin: Gone"]);
    bot.get("~/view").await.refused(401, "revoked");
}

#[tokio::test]
async fn a_token_expires_even_while_it_listens() {
    let table = Table::new().await;
    let now = table.gm.program(json!({ "name": "Clock" })).await.1["made_at"].as_i64().unwrap();
    table
        .gm
        .post("~/api-tokens", json!({ "name": "Stale", "expires_at": now / 1_000 }))
        .await
        .refused(422, "milliseconds");
    let (bot, _) = table.gm.program(json!({ "name": "Brief", "expires_at": now + 5_000 })).await;
    let ((mut socket, _), mut events) = (bot.socket().await, bot.events(None).await);

    assert_eq!([events.next().await.1["type"].clone(), events.next().await.1], [json!("view"), Value::Null]);
    table.gm.send(say("Too late")).await.ok();
    assert_eq!(socket.next().await, Value::Null);
    bot.get("~/view").await.refused(401, "expired");
}

#[tokio::test]
async fn a_watching_link_has_a_spectators_seat_and_changes_nothing() {
    let table = Table::new().await;
    table.gm.send(json!({ "type": "edit_scene", "lighting": "lit" })).await.ok();
    let wall = json!({ "from": [8, -1], "to": [8, 99], "kind": "wall" });
    table.gm.send(json!({ "type": "edit_map", "walls": [wall] })).await.ok();
    let hero = table.ann.make(json!({ "type": "take_hero", "template": "hoplite" })).await;
    for to in [[2, 2], [12, 2]] {
        table.gm.send(json!({ "type": "place", "character": hero, "to": to })).await.ok();
    }
    let (tv, made) = table.gm.program(json!({ "name": "TV", "role": "spectator", "is_read_only": true })).await;
    let query = format!("?access_token={}", id(&made["token"]));
    assert_eq!(made["watch_url"], format!("{}/watch/{}{query}", tv.url, tv.campaign));

    let page = Client { token: None, ..tv.clone() };
    let seen = page.get(&format!("~/view{query}")).await.ok();
    assert_eq!((&seen["role"], &seen["fog"]), (&json!("spectator"), &table.ann.view().await["fog"]));
    page.post(&format!("~/commands{query}"), say("Boo")).await.refused(401, "only on a GET");
    page.get(&format!("~/view?access_token={}", table.gm.token.as_ref().unwrap()))
        .await
        .refused(401, "only an API token");
    let mut socket = page.connect(&query, None).await.unwrap();
    socket.next().await;
    socket.send(say("Boo")).await;
    assert_eq!(socket.next().await["problem"]["detail"], "This token is read-only.");

    find(&table.ann.view().await["members"], "name", "TV");
    revoke(&table.gm, &made).await.ok();
    assert_eq!(table.ann.view().await["members"].as_array().unwrap().len(), 3);
}

#[tokio::test]
async fn what_a_member_set_up_ends_with_their_role_or_their_seat() {
    let table = Table::new().await;
    let member = async |client: &Client| format!("~/members/{}", id(&client.view().await["you"]));
    let (bot, _) = table.ann.program(json!({ "name": "Bot" })).await;
    Reply::of(table.gm.request(Method::PATCH, &member(&table.ann).await).json(&json!({ "role": "gm" }))).await.ok();
    bot.get("~/view").await.refused(401, "revoked");

    let (extra, _) = table.ann.program(json!({ "name": "Extra", "role": "player" })).await;
    table
        .ann
        .post("~/webhooks", json!({ "url": table.server.url.replace("127.0.0.1", "localhost"), "audience": "gm" }))
        .await
        .ok();
    let (mut socket, _) = extra.socket().await;
    Reply::of(table.gm.request(Method::DELETE, &member(&table.ann).await)).await.ok();
    assert_eq!(socket.next().await, Value::Null);
    extra.get("~/view").await.refused(401, "revoked");
    assert_eq!(table.gm.get("~/webhooks").await.ok()["webhooks"], json!([]));
    assert_eq!(each(&table.gm.get("~/members").await.ok()["members"], "role").as_array().unwrap().len(), 2);
}
