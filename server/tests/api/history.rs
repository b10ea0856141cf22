//! Going back: looking, rewinding, taking back, playing again, and reading what happened.

use serde_json::{Value, json};

use crate::harness::*;

async fn mark(client: &Client, words: &str) -> Value {
    client.send(say(words)).await.ok()["lines"][0]["id"].clone()
}

fn play(view: &Value) -> Value {
    ["characters", "tokens", "encounters", "turns", "prompts", "waits", "doors", "fog"]
        .map(|part| view[part].clone())
        .into()
}

/// The bandit swings at the hoplite, who blocks. Gives the first line of it, and the lines of the dice.
async fn exchange(table: &Table, hero: &Value, bandit: &Value) -> (Value, Vec<String>) {
    table.gm.send(json!({ "type": "change_settings", "confirm_fates": false })).await.ok();
    table.gm.send(json!({ "type": "act", "character": bandit, "offer": "attack:club", "target": hero })).await.ok();
    let prompt = table.ann.view().await["prompts"][0]["id"].clone();
    table.ann.send(json!({ "type": "answer", "prompt": prompt, "choice": "block-1" })).await.ok();
    (table.gm.view().await["own"]["latest"]["line"].clone(), table.gm.log().await)
}

#[tokio::test]
async fn a_rewind_puts_play_back_for_everyone_keeps_talk_and_preparation_and_can_be_taken_back() {
    let mut table = Table::new().await;
    let (hero, bandit) = table.face_off().await;
    table.gm.send(json!({ "type": "act", "character": bandit, "offer": "attack:club", "target": hero })).await.ok();
    let line = mark(&table.gm, "Here").await;
    let point =
        json!({ "type": "write", "title": "Before the blow", "content": { "kind": "save-point", "line": line } });
    let point = table.gm.make(point).await;
    let then = [play(&table.gm.view().await), play(&table.ann.view().await)];

    let prompt = &then[1][4][0]["id"];
    table.ann.send(json!({ "type": "answer", "prompt": prompt, "choice": "block-1" })).await.ok();
    table.gm.send(json!({ "type": "damage", "character": bandit, "amount": 2 })).await.ok();
    table.gm.send(json!({ "type": "add_character", "template": "cyclops", "at": [9, 9] })).await.ok();
    table.ann.send(page("My notes", "Trust no one.")).await.ok();
    table.gm.send(json!({ "type": "add_scene", "with": { "name": "Next week" } })).await.ok();
    table.gm.send(json!({ "type": "view_scene", "scene": table.ann.view().await["campaign"]["scene"] })).await.ok();
    table.bob.send(say("Ouch")).await.ok();
    let now = play(&table.ann.view().await);

    let at = format!("~/view?at={}", id(&line));
    assert_eq!(play(&table.gm.get(&at).await.ok()), then[0]);
    table.ann.get(&at).await.refused(403, "Only a GM");
    table.ann.send(json!({ "type": "rewind", "line": line })).await.refused(403, "Only the GM");
    let saved = table.gm.get(&format!("~/papers/{}", id(&point))).await.ok();
    let rewound = table.gm.send(json!({ "type": "rewind", "line": saved["content"]["line"] })).await.ok();

    table.restart().await;
    let (gms, anns) = (table.gm.view().await, table.ann.view().await);
    assert_eq!([play(&gms), play(&anns)], then);
    assert_eq!(each(&anns["papers"], "title"), json!(["My notes"]));
    find(&gms["scenes"], "name", "Next week");
    let log = table.bob.get("~/log?limit=1000").await.ok()["lines"].clone();
    assert!(find(&log, "text", "Bob: Ouch")["undone"] != true);
    assert!(
        log.as_array().unwrap().iter().any(|line| id(&line["text"]).starts_with("Block") && line["undone"] == true)
    );
    assert!(table.bob.log().await.last().unwrap().starts_with("The GM rewinds"));

    table.gm.send(json!({ "type": "take_back", "line": rewound["lines"][0]["id"] })).await.ok();
    assert_eq!(play(&table.ann.view().await), now);
    assert_eq!(table.bob.log().await.last().unwrap(), "The GM takes the rewind back");
    assert_eq!(find(&table.bob.get("~/log").await.ok()["lines"], "text", "The GM rewinds the game")["undone"], true);
}

#[tokio::test]
async fn only_the_latest_action_can_be_taken_back() {
    let table = Table::new().await;
    let (hero, bandit) = table.face_off().await;
    let before = play(&table.ann.view().await);
    let (line, _) = exchange(&table, &hero, &bandit).await;
    table.bob.send(say("Was that fair?")).await.ok();
    table.gm.send(json!({ "type": "take_back", "line": line })).await.ok();
    assert_eq!(play(&table.ann.view().await), before);
    assert!(table.bob.log().await.last().unwrap().starts_with("The GM takes"));

    let (line, _) = exchange(&table, &hero, &bandit).await;
    table.gm.send(json!({ "type": "damage", "character": bandit, "amount": 1 })).await.ok();
    table.gm.send(json!({ "type": "take_back", "line": line })).await.refused(409, "Play has gone on");
}

#[tokio::test]
async fn an_action_plays_again_with_the_same_dice_and_another_answer() {
    let table = Table::new().await;
    let (hero, bandit) = table.face_off().await;
    let (line, before) = exchange(&table, &hero, &bandit).await;
    let attack = |log: &[String]| log.iter().rfind(|line| line.starts_with("Attack")).unwrap().clone();
    let latest = &table.gm.view().await["own"]["latest"];
    let other = latest["answers"][0]["choices"].as_array().unwrap().last().unwrap()["id"].clone();

    let change = json!({ "what": "answer", "index": 0, "choice": other });
    let again = texts(&table.gm.send(json!({ "type": "replay", "line": line, "change": change })).await.ok());
    assert_eq!(again[0], "The GM plays it again with the same dice, and another answer");
    assert_eq!(attack(&again), attack(&before));
    assert!(!again.iter().any(|line| line.starts_with("Block")), "{again:?}");
}

#[tokio::test]
async fn a_player_undoes_a_move_until_something_is_rolled() {
    let table = Table::new().await;
    let hero = table.ann.make(json!({ "type": "take_hero", "template": "hoplite" })).await;
    table.gm.send(json!({ "type": "place", "character": hero, "to": [4, 4] })).await.ok();
    table.gm.send(json!({ "type": "add_character", "template": "bandit", "at": [12, 4] })).await.ok();
    table.gm.send(json!({ "type": "start_encounter", "surprising": [hero] })).await.ok();
    let (before, step) =
        (play(&table.ann.view().await), json!({ "type": "act", "character": hero, "offer": "move", "to": [6, 4] }));

    table.ann.send(step.clone()).await.ok();
    assert_ne!(play(&table.ann.view().await), before);
    table.ann.send(json!({ "type": "undo" })).await.ok();
    assert_eq!(play(&table.ann.view().await), before);

    table.ann.send(step).await.ok();
    table.bob.send(say("/roll 1d20")).await.ok();
    assert_eq!(table.ann.send(json!({ "type": "undo" })).await.status, 422);
}

#[tokio::test]
async fn a_search_finds_only_what_the_searcher_may_read_in_the_index_and_after_it() {
    let table = Table::new().await;
    table.gm.send(say("The Kraken sleeps")).await.ok();
    table.bob.send(say("/w gm I serve the kraken")).await.ok();
    let (mut socket, _) = table.bob.socket().await;
    while table.database.execute("UPDATE search_progress SET seq = seq WHERE seq > 0").await == 0 {
        for _ in 0..100 {
            socket.send(say("Row, row")).await;
            while socket.next().await["type"] != "done" {}
        }
    }
    table.gm.send(say("The kraken wakes")).await.ok();

    let open = ["admin: The Kraken sleeps", "admin: The kraken wakes"];
    assert_eq!(texts(&table.ann.get("~/search?q=KRAK").await.ok()), open);
    assert_eq!(texts(&table.ann.get("~/log?search=kraken+sleeps").await.ok()), open[..1]);
    assert_eq!(texts(&table.gm.get("~/search?q=kraken").await.ok()).len(), 3);
    assert_eq!(table.ann.get("~/search?q=%22'*+OR+(serve").await.ok()["lines"], json!([]));
}

#[tokio::test]
async fn a_returning_player_reads_what_happened_since_they_left() {
    let table = Table::new().await;
    table.gm.send(say("Good night")).await.ok();
    table.ann.connect("?presence=true", None).await.unwrap().next().await;
    while table.database.execute("UPDATE members SET left_at = left_at WHERE left_at > 0").await == 0 {
        table.gm.view().await;
    }
    table.gm.send(say("Meanwhile")).await.ok();
    assert_eq!(texts(&table.ann.get("~/log?after=left").await.ok()), ["admin: Meanwhile"]);
}

#[tokio::test]
async fn a_recap_has_the_night_and_each_players_dice() {
    let table = Table::new().await;
    table.ann.send(say("We ride at *dawn* | <b>")).await.ok();
    table.bob.send(say("/w gm I stay in bed")).await.ok();
    let rolled = texts(&table.ann.send(say("/roll 4d6")).await.ok()).remove(0);
    let total: f64 = rolled.rsplit(' ').next().unwrap().parse().unwrap();

    let recap = String::from_utf8(table.ann.download("~/recap").await).unwrap();
    assert!(recap.starts_with("# Atlantis, ") && !recap.contains("in bed"), "{recap}");
    assert!(recap.contains(r"- **Ann:** We ride at \*dawn\* \| \<b\>"), "{recap}");
    // A d6 has a variance of 35/12, so the mean of four is within 1.96 × √(35/48) = 1.7 of 3.5.
    assert!(recap.contains(&format!("| Ann | d6 | 4 | {:.1} | 3.5 ± 1.7 |", total / 4.0)), "{recap}");
}
