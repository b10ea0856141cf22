//! A bad command gets a refusal that says why, and changes nothing.

use reqwest::Method;
use serde_json::{Value, json};

use crate::harness::*;

fn bad_commands(hero: &Value) -> Vec<(String, u16, &'static str)> {
    let command = |fields| with_id(fields).to_string();
    vec![
        ("{".into(), 400, "not the JSON expected"),
        ("[]".into(), 400, "not the JSON expected"),
        ("[".repeat(20_000), 400, "not the JSON expected"),
        (json!({ "type": "say", "text": "hi" }).to_string(), 400, "needs an `id`"),
        (command(json!({ "type": "dance" })), 400, "unknown variant `dance`"),
        (command(json!({ "type": "say" })), 400, "missing field `text`"),
        (command(json!({ "type": "say", "text": "hi", "txet": 1 })), 400, "unknown field `txet`"),
        (command(json!({ "type": "roll" })), 400, "To roll, send"),
        (command(json!({ "type": "damage", "character": hero, "amount": "3" })), 400, "`amount` is not"),
        (command(json!({ "type": "damage", "character": "Thaleia", "amount": 3 })), 400, "`character` is not"),
        (command(json!({ "type": "place", "character": hero, "to": { "x": 1, "y": 2 } })), 400, "as [x, y]"),
        (say("nul \0").to_string(), 422, "control characters"),
        (say("x".repeat(2_001)).to_string(), 422, "at most 2000"),
        (say("x".repeat(70_000)).to_string(), 413, "at most 64 KiB"),
        (command(json!({ "type": "act", "character": hero, "offer": "fly" })), 404, "no such offer"),
        (command(json!({ "type": "act", "character": hero, "offer": "move" })), 422, "needs a `to`"),
        (
            command(json!({ "type": "act", "character": hero, "offer": "move", "to": [1, 1] })),
            409,
            "not Thaleia's turn",
        ),
        (
            command(json!({ "type": "set_pool", "character": hero, "pool": "trauma", "left": 2_000_000_000 })),
            422,
            "from 0 to 9",
        ),
        (
            command(json!({ "type": "set_number", "character": hero, "name": "finesse", "value": -1 })),
            422,
            "from 1 to 10",
        ),
        (
            command(
                json!({ "type": "act", "character": hero, "offer": "check", "with": "finesse", "adjust": { "add": [{ "name": "huge", "amount": i32::MAX }] } }),
            ),
            422,
            "from -20 to 20",
        ),
        (command(json!({ "type": "add_character", "template": "bandit", "at": [1e308, 0] })), 422, "off the map"),
    ]
}

#[tokio::test]
async fn over_rest_and_over_a_socket() {
    let table = Table::new().await;
    let (hero, _) = table.face_off().await;
    let before = (table.gm.view().await, table.gm.log().await);
    let (mut socket, _) = table.gm.socket().await;

    for (text, status, reason) in bad_commands(&hero) {
        Reply::of(table.gm.request(Method::POST, "~/commands").body(text.clone())).await.refused(status, reason);
        socket.send(text).await;
        let problem = socket.next().await["problem"].clone();
        assert!(problem["status"] == status && problem["detail"].as_str().unwrap().contains(reason), "{problem}");
    }

    assert_eq!((table.gm.view().await, table.gm.log().await), before);
    socket.send(json!({ "type": "ping" })).await;
    assert_eq!(socket.next().await, json!({ "type": "pong" }));
}

#[tokio::test]
async fn the_other_routes_fail_as_problems_too() {
    let table = Table::new().await;
    table
        .gm
        .post("/campaigns", json!({ "name": "X", "system": "chess" }))
        .await
        .refused(400, "expected one of `titans`");
    table.gm.get("/campaigns/7/view").await.refused(404, "UUID");
    table.gm.get("/nowhere").await.refused(404, "no such route");
    table.gm.get("/login").await.refused(405, "method");
    table.gm.get("~/socket").await.refused(400, "websocket");
    table.gm.get("~/log?limit=many").await.refused(400, "whole number");
    table.gm.get("~/log?limit=0").await.refused(422, "from 1");
}
