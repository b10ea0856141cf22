//! Webhooks, against a receiver of our own.

use std::time::{Duration, Instant};

use axum::Json;
use reqwest::{Method, StatusCode};
use serde_json::{Value, json};
use tokio::net::TcpSocket;

use crate::harness::*;
use crate::receiver::{Post, Receiver};

async fn table() -> Table {
    Table::on(Database { private_webhooks: true, ..Database::new().await }).await
}

fn text(post: &Post) -> String {
    id(&post.json()["data"]["line"]["text"]).into()
}

/// The delivery log, oldest first, once it has so many tries.
async fn tries(gm: &Client, hook: &Value, count: usize) -> Vec<Value> {
    for _ in 0..1_200 {
        let log = gm.get(&format!("~/webhooks/{}/deliveries", id(&hook["id"]))).await.ok();
        match log["deliveries"].as_array().unwrap() {
            log if log.len() >= count => return log.iter().rev().cloned().collect(),
            _ => tokio::time::sleep(Duration::from_millis(50)).await,
        }
    }
    panic!("there were never {count} tries");
}

async fn change(gm: &Client, hook: &Value, change: Value) {
    Reply::of(gm.request(Method::PATCH, &format!("~/webhooks/{}", id(&hook["id"]))).json(&change)).await.ok();
}

#[tokio::test]
async fn each_gets_the_lines_of_its_kinds_and_its_audience_signed() {
    let (table, mut open, mut behind) = (table().await, Receiver::new().await, Receiver::new().await);
    table.gm.send(say("Before there was a webhook")).await.ok();
    let hook = table.gm.post("~/webhooks", json!({ "url": open.url() })).await.ok();
    table.gm.post("~/webhooks", json!({ "url": behind.url(), "audience": "gm", "kinds": ["speech"] })).await.ok();
    for typed in ["/w Bob Between us", "/w gm Psst", "/gmroll 1d6", "/roll 1d1", "Done"] {
        table.ann.send(say(typed)).await.ok();
    }

    let post = open.next().await;
    let checker = standardwebhooks::Webhook::new(id(&hook["secret"])).unwrap();
    checker.verify(post.body.as_bytes(), &post.headers).unwrap();
    assert!(checker.verify(post.body.replace("Ann", "Eve").as_bytes(), &post.headers).is_err());
    let (message, log) = (post.json(), table.bob.get("~/log").await.ok());
    assert_eq!(message["type"], "line.roll");
    assert_eq!(message["data"], json!({ "campaign": table.gm.campaign, "line": find(&log["lines"], "kind", "roll") }));
    drop(post);
    assert_eq!(text(&open.next().await), "Ann: Done");
    assert_eq!(text(&behind.next().await), "Ann to the GM: Psst");
    assert_eq!(text(&behind.next().await), "Ann: Done");
    let listed = table.gm.get("~/webhooks").await.ok().to_string();
    assert!(!listed.contains("/hook") && !listed.contains("whsec_"), "{listed}");
}

#[tokio::test]
async fn what_a_receiver_missed_while_the_server_restarted_still_arrives_in_order() {
    // Bound but not listening, so that it refuses connections and no other test can take its port.
    let (mut table, socket) = (table().await, TcpSocket::new_v4().unwrap());
    socket.bind(([127, 0, 0, 1], 0).into()).unwrap();
    let hook =
        table.gm.post("~/webhooks", json!({ "url": format!("http://{}/", socket.local_addr().unwrap()) })).await.ok();
    for number in 0..30 {
        table.gm.send(say(number)).await.ok();
    }
    assert!(tries(&table.gm, &hook, 1).await[0]["fault"].to_string().contains("refused"));
    table.restart().await;

    let mut receiver = Receiver::on(socket.listen(8).unwrap());
    for number in 0..30 {
        assert_eq!(text(&receiver.next().await), format!("admin: {number}"));
    }
}

#[tokio::test]
async fn a_failure_holds_up_the_rest_a_redirect_is_not_followed_and_gone_switches_it_off() {
    let (table, mut receiver, mut other) = (table().await, Receiver::new().await, Receiver::new().await);
    let hook = table.gm.post("~/webhooks", json!({ "url": receiver.url() })).await.ok();
    for typed in ["One", "Two", "Three"] {
        table.gm.send(say(typed)).await.ok();
    }
    let first = receiver.next().await;
    let message = (first.headers["webhook-id"].clone(), first.body.clone());
    first.answer(StatusCode::INTERNAL_SERVER_ERROR);
    receiver.next().await.answer((StatusCode::TEMPORARY_REDIRECT, [("location", other.url())]));
    let third = receiver.next().await;
    assert_eq!((third.headers["webhook-id"].clone(), third.body.clone()), message);
    drop(third);
    receiver.next().await.answer(StatusCode::GONE);

    let log = json!(tries(&table.gm, &hook, 4).await);
    assert_eq!(each(&log, "status"), json!([500, 307, 200, 410]));
    assert!(log[1]["at"].as_i64().unwrap() - log[0]["at"].as_i64().unwrap() >= 1_000);
    assert!(other.posts.try_recv().is_err());
    assert_eq!(table.gm.get("~/webhooks").await.ok()["webhooks"][0]["is_on"], false);

    change(&table.gm, &hook, json!({ "is_on": true })).await;
    let again = receiver.next().await;
    assert_eq!(text(&again), "admin: Two");
    change(&table.gm, &hook, json!({ "skip_waiting": true })).await;
    drop(again);
    table.gm.send(say("Four")).await.ok();
    assert_eq!(text(&receiver.next().await), "admin: Four");
}

#[tokio::test]
async fn discord_gets_plain_text_within_its_limits() {
    let (table, mut receiver) = (table().await, Receiver::new().await);
    let hook =
        table.gm.post("~/webhooks", json!({ "url": receiver.url() + "?thread_id=7", "format": "discord" })).await.ok();
    table.ann.send(say("@everyone <@&1> [free](x) **hi**")).await.ok();
    let post = receiver.next().await;
    assert_eq!(post.uri, "/hook?thread_id=7&wait=true");
    let content = "Ann: @\u{200b}everyone \\<@\u{200b}&1\\> \\[free\\](x) \\*\\*hi\\*\\*";
    assert_eq!(post.json(), json!({ "content": content, "allowed_mentions": { "parse": [] }, "flags": 4 }));

    let long = "🎲*".repeat(1_000);
    for typed in ["Short", &long, "Last"] {
        table.ann.send(say(typed)).await.ok();
    }
    let refused = Instant::now();
    post.answer((StatusCode::TOO_MANY_REQUESTS, Json(json!({ "retry_after": 1.5 }))));
    let mut contents = Vec::new();
    while contents.last().is_none_or(|last: &String| !last.ends_with("Last")) {
        let (post, pause) = (receiver.next().await, 1_500 + 200 * contents.len() as u64);
        assert!(refused.elapsed() >= Duration::from_millis(pause));
        contents.push(id(&post.json()["content"]).into());
        post.answer([("x-ratelimit-remaining", "0"), ("x-ratelimit-reset-after", "0.2")]);
    }
    assert_eq!(contents[0], format!("{content}\nAnn: Short"));
    assert!(contents.iter().all(|content| content.encode_utf16().count() <= 2_000));
    assert_eq!(contents[1..].concat(), format!("Ann: {}\nAnn: Last", long.replace('*', "\\*")));

    table.ann.send(say("Is anyone there?")).await.ok();
    receiver.next().await.answer(StatusCode::NOT_FOUND);
    let log = tries(&table.gm, &hook, contents.len() + 2).await;
    assert_eq!(log.last().unwrap()["fault"], "It answered 404 Not Found. It is now switched off.");
}

#[tokio::test]
async fn by_default_nothing_private_is_dialled() {
    let (table, mut receiver) = (Table::new().await, Receiver::new().await);
    table.gm.post("~/webhooks", json!({ "url": receiver.url() })).await.refused(422, "private");
    let by_name = receiver.url().replace("127.0.0.1", "localhost");
    let hook = table.gm.post("~/webhooks", json!({ "url": by_name })).await.ok();
    table.gm.send(say("Hello")).await.ok();
    assert!(id(&tries(&table.gm, &hook, 1).await[0]["fault"]).contains("private"));
    assert!(receiver.posts.try_recv().is_err());
}

#[tokio::test]
async fn https_never_falls_back_to_plain_text() {
    let (table, mut receiver) = (table().await, Receiver::new().await);
    let hook = table.gm.post("~/webhooks", json!({ "url": receiver.url().replace("http", "https") })).await.ok();
    table.gm.send(say("Hello")).await.ok();
    assert!(tries(&table.gm, &hook, 1).await[0]["fault"].is_string());
    assert!(receiver.posts.try_recv().is_err());
}

#[tokio::test]
async fn what_every_hero_sees_is_public_even_if_a_player_has_no_hero_to_see_it_with() {
    let (table, mut receiver) = (table().await, Receiver::new().await);
    table
        .gm
        .send(json!({ "type": "edit_map", "walls": [{ "from": [8, -1], "to": [8, 99], "kind": "wall" }] }))
        .await
        .ok();
    let (_, seen) = table.face_off().await;
    let unseen = table.gm.make(json!({ "type": "add_character", "template": "wolf", "at": [12, 4] })).await;
    table.gm.post("~/webhooks", json!({ "url": receiver.url() })).await.ok();
    let harm = async |character: &Value| {
        table.gm.send(json!({ "type": "damage", "character": character, "amount": 1 })).await.ok()
    };
    harm(&unseen).await;
    harm(&seen).await;
    let line = text(&receiver.next().await);
    assert!(line.contains("Bandit") && !table.bob.log().await.contains(&line), "{line}");

    let far = table.bob.make(json!({ "type": "take_hero", "template": "archer" })).await;
    table.gm.send(json!({ "type": "place", "character": far, "to": [14, 4] })).await.ok();
    table.gm.send(say("Apart")).await.ok();
    while text(&receiver.next().await) != "admin: Apart" {}
    harm(&seen).await;
    table.gm.send(say("Done")).await.ok();
    assert_eq!(text(&receiver.next().await), "admin: Done");
}
