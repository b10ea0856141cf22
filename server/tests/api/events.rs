//! Server-sent events, and picking them up again.

use reqwest::Method;
use serde_json::json;

use crate::harness::*;

#[tokio::test]
async fn a_stream_has_what_a_socket_has() {
    let table = Table::new().await;
    let (mut events, (mut socket, first)) = (table.ann.events(None).await, table.ann.socket().await);
    let (start, view) = events.next().await;
    assert_eq!((start.as_deref(), &view["view"]), (Some("start"), &first["view"]));

    let secret = table.gm.send(say("/gmroll 1d6")).await.ok()["lines"][0]["id"].clone();
    let line = table.bob.send(say("One\nand two")).await.ok()["lines"][0]["id"].clone();
    assert_eq!(events.next().await, (Some(id(&line).into()), socket.next().await));
    table.gm.send(json!({ "type": "edit_scene", "name": "The quay" })).await.ok();
    assert_eq!(events.next().await, (None, socket.next().await));
    let mut present =
        Events(table.bob.request(Method::GET, "~/events?presence=true").send().await.unwrap(), Vec::new());
    let you = present.next().await.1["view"]["you"].clone();
    assert_eq!(present.next().await.1, json!({ "type": "online", "members": [you] }));
    Reply::of(table.ann.request(Method::GET, "~/events").header("last-event-id", id(&secret)))
        .await
        .refused(404, "no such line");
}

#[tokio::test]
async fn it_resumes_after_a_restart_with_every_line_once_and_in_order() {
    let mut table = Table::new().await;
    table.gm.send(say("Seen")).await.ok();
    let (last, _) = table.ann.events(None).await.next().await;
    for number in 0..450 {
        table.gm.send(say(if number % 50 == 49 { "/gmroll 1d6".into() } else { number.to_string() })).await.ok();
    }
    table.restart().await;

    let gm = table.gm.clone();
    let talk = tokio::spawn(async move {
        for number in 450..500 {
            gm.send(say(number)).await.ok();
        }
    });
    let (mut events, mut heard) = (table.ann.events(last.as_deref()).await, Vec::new());
    while heard.last().is_none_or(|line| line != "admin: 499") {
        heard.extend(texts(&events.next().await.1));
    }
    talk.await.unwrap();
    let expected =
        (0..500).filter(|number| *number >= 450 || number % 50 != 49).map(|number| format!("admin: {number}"));
    assert_eq!(heard, expected.collect::<Vec<_>>());
    assert_eq!(texts(&table.ann.events(Some("start")).await.next().await.1)[..2], ["admin: Seen", "admin: 0"]);
}
