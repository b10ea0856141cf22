//! What was seen is saved, once.

use futures_util::future::join_all;
use serde_json::{Value, json};

use crate::harness::*;

#[tokio::test]
async fn killed_in_the_middle_of_an_attack_it_comes_back_to_the_same_prompt_and_the_same_dice() {
    let mut table = Table::new().await;
    let (hero, bandit) = table.face_off().await;
    table.gm.send(json!({ "type": "change_settings", "confirm_rolls": true, "confirm_outcomes": true })).await.ok();
    // A dodge that can't succeed, against an attack that all but can't miss.
    let sure = json!({ "add": [{ "name": "sure", "amount": 20 }, { "name": "sure", "amount": 5, "on": "dice" }] });
    table
        .gm
        .send(json!({ "type": "act", "character": bandit, "offer": "attack:club", "target": hero, "adjust": sure }))
        .await
        .ok();
    let mut answer =
        json!({ "type": "answer", "choice": "dodge-0", "adjust": { "add": [{ "name": "doom", "amount": -20 }] } });

    let mut told = String::new();
    while let Some(prompt) = table.gm.view().await["prompts"].get(0).cloned() {
        let before = (table.gm.view().await, table.ann.view().await, table.ann.log().await);
        table.restart().await;
        assert_eq!((table.gm.view().await, table.ann.view().await, table.ann.log().await), before);

        answer["prompt"] = prompt["id"].clone();
        answer.as_object_mut().unwrap().entry("choice").or_insert(prompt["choices"][0]["id"].clone());
        told = prompt["note"].as_str().unwrap().split([',', ';']).next().unwrap().to_owned();
        table.gm.send(std::mem::replace(&mut answer, json!({ "type": "answer" }))).await.ok();
    }
    // The wound that the GM was shown before the last kill is the one that the table is told of after it.
    assert!(told.contains("Trauma to the"), "{told}");
    let log = table.ann.log().await;
    assert!(log.last().unwrap().contains(&told.replace("0 Trauma", "no Trauma")), "{told} in {log:?}");
}

#[tokio::test]
async fn a_command_sent_again_gets_its_first_answer_even_after_a_restart() {
    let mut table = Table::new().await;
    let (roll, take) = (say("/roll 20d100"), with_id(json!({ "type": "take_hero", "template": "archer" })));
    let first = (table.ann.send(roll.clone()).await.ok(), table.ann.send(take.clone()).await.ok());
    let (mut watching, _) = table.bob.socket().await;

    assert_eq!((table.ann.send(roll.clone()).await.ok(), table.ann.send(take.clone()).await.ok()), first);
    table.gm.send(say("Next")).await.ok();
    assert_eq!(texts(&watching.next().await), ["admin: Next"]);

    table.restart().await;
    assert_eq!((table.ann.send(roll.clone()).await.ok(), table.ann.send(take).await.ok()), first);
    assert_eq!(table.gm.log().await.len(), 3);
    assert_ne!(table.bob.send(roll).await.ok(), first.0, "an id is its sender's own");
}

#[tokio::test]
async fn repeats_in_a_crowd_run_once_and_harm_no_other_campaign() {
    let table = Table::new().await;
    let mut gms = Vec::new();
    for _ in 0..6 {
        gms.push(table.gm.clone().founding().await);
    }
    let rolls: Vec<_> = (0..10).map(|_| say("/roll 10d100")).collect();
    let sends = (0..3).flat_map(|_| rolls.iter().flat_map(|roll| gms.iter().map(|gm| gm.send(roll.clone()))));
    let answers: Vec<_> = join_all(sends).await.into_iter().map(Reply::ok).collect();

    assert!(answers.chunks(60).all(|round| round == &answers[..60]));
    for gm in &gms {
        assert_eq!(gm.log().await.len(), 10);
    }
}

#[tokio::test]
async fn a_second_server_fences_off_the_first() {
    let table = Table::new().await;
    let (mut stale, _) = table.ann.socket().await;
    let second = Server::on(&table.database).await;
    Client { url: second.url.clone(), ..table.bob.clone() }
        .send(json!({ "type": "take_hero", "template": "archer" }))
        .await
        .ok();

    table.ann.send(json!({ "type": "take_hero", "template": "archer" })).await.ok();

    assert_eq!(stale.next().await, Value::Null, "its clients start over");
    assert_eq!(table.ann.log().await, ["Bob plays Lykon", "Ann plays Lykon 2"]);
}

#[tokio::test]
async fn what_cannot_be_saved_is_never_shown() {
    let table = Table::new().await;
    let (mut watching, _) = table.bob.socket().await;
    let take = with_id(json!({ "type": "take_hero", "template": "archer" }));

    table.database.execute("ALTER TABLE events RENAME TO away").await;
    table.ann.send(take.clone()).await.refused(503, "never runs twice");
    assert_eq!(watching.next().await, Value::Null);

    table.database.execute("ALTER TABLE away RENAME TO events").await;
    assert_eq!(table.bob.view().await["characters"], json!([]));
    table.ann.send(take).await.ok();
}

#[tokio::test]
async fn a_snapshot_is_only_a_cache() {
    let mut table = Table::new().await;
    let (hero, bandit) = table.face_off().await;
    table.gm.send(json!({ "type": "act", "character": bandit, "offer": "attack:club", "target": hero })).await.ok();
    let (mut socket, _) = table.bob.socket().await;
    while table.database.execute("UPDATE snapshots SET seq = seq").await == 0 {
        for _ in 0..100 {
            socket.send(say("Hurry up")).await;
            while socket.next().await["type"] != "done" {}
        }
    }
    table.gm.send(json!({ "type": "damage", "character": hero, "amount": 1 })).await.ok();
    let running = table.gm.view().await;

    table.restart().await;
    assert_eq!(table.gm.view().await, running);
    table.database.execute("UPDATE snapshots SET state = substr(state, 2)").await;
    table.restart().await;
    assert_eq!(table.gm.view().await, running);

    let answer = json!({ "type": "answer", "prompt": running["prompts"][0]["id"], "choice": "block-1" });
    assert!(texts(&table.ann.send(answer).await.ok())[0].starts_with("Attack"));
}
