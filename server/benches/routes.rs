//! Times every route and command on a small campaign and on a very large one, as each caller who may use it.

#![allow(dead_code, reason = "the tests use the rest of their harness")]

#[path = "../tests/api/harness.rs"]
mod harness;
#[path = "../tests/api/receiver.rs"]
mod receiver;
#[path = "../tests/api/tour.rs"]
mod tour;

use std::collections::BTreeMap;
use std::time::Duration;

use futures_util::{StreamExt, stream};
use harness::{Client, Database, Server, page, say};
use serde_json::{Value, json};

const RUNS: usize = 5;

async fn send_all(gm: &Client, commands: impl Iterator<Item = Value>) {
    stream::iter(commands).for_each_concurrent(32, async |command| drop(gm.send(command).await.ok())).await;
}

/// 100 scenes, 2,000 characters, 3,000 pages, 500 homebrew items, 200 hoards, 30 members and 100,000 lines.
async fn fill(gm: &Client) {
    for number in 0..30 {
        gm.inviting("player", &format!("Player {number}")).await;
    }
    for number in 0..100 {
        let scene = gm.make(json!({ "type": "add_scene", "with": { "name": format!("Scene {number}") } })).await;
        let templates = ["bandit", "wolf"].into_iter().cycle().take(20);
        send_all(
            gm,
            templates.map(|template| json!({ "type": "add_character", "template": template, "scene": scene })),
        )
        .await;
    }
    let text = "The mayor of the harbour town keeps a ledger that no one may read. ".repeat(30);
    send_all(gm, (0..3_000).map(|number| page(&format!("Page {number}"), &text))).await;
    let entries: Vec<_> =
        (0..500).map(|number| json!({ "kind": "item", "name": format!("Relic {number}"), "rules": {} })).collect();
    gm.send(json!({ "type": "set_entries", "entries": entries })).await.ok();
    send_all(gm, (0..200).map(|_| json!({ "type": "set_hoard", "items": [{ "entry": "club", "quantity": 2 }] }))).await;
    send_all(gm, (0..100_000).map(|number| say(if number % 2 == 0 { "/roll 2d6" } else { "On we go." }))).await;
}

/// For each route and command, the median of its slowest caller.
async fn times(is_large: bool) -> BTreeMap<String, (Duration, &'static str)> {
    let database = Database { private_webhooks: true, ..Database::new().await };
    let (server, receiver) = (Server::on(&database).await, receiver::Receiver::new().await.url());
    let gm = server.admin().await.founding().await;
    if is_large {
        fill(&gm).await;
    }
    let mut all: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for _ in 0..RUNS {
        let gm = Client { campaign: gm.campaign.clone(), ..server.admin().await };
        for call in tour::walk(&gm, &receiver).await.into_iter().filter(|call| call.status == 200) {
            all.entry((call.name, call.caller)).or_default().push(call.time);
        }
    }
    let mut slowest = BTreeMap::new();
    for ((name, caller), mut times) in all {
        times.sort();
        let known = slowest.entry(name).or_insert((Duration::ZERO, caller));
        *known = (times[(times.len() - 1) / 2], caller).max(*known);
    }
    slowest
}

#[tokio::main]
async fn main() {
    let (small, mut large) = (times(false).await, Vec::from_iter(times(true).await));
    large.sort_by_key(|(_, time)| std::cmp::Reverse(*time));
    println!("{:>10} {:>10}", "small", "large");
    for (name, (time, caller)) in large {
        println!("{:>10.1?} {time:>10.1?}  {name}, as {caller}", small[&name].0);
    }
}
