//! Odds, simulated fights, bots, standing orders and timers.

use reqwest::Method;
use serde_json::{Value, json};

use crate::harness::*;

#[tokio::test]
async fn the_full_chances_are_for_those_who_can_read_both_sheets() {
    let table = Table::new().await;
    let (hero, bandit) = table.face_off().await;
    table.gm.send(json!({ "type": "set_habit", "character": hero, "topic": "defence", "habit": "never" })).await.ok();
    // 1DT3 against a free block of 2DT3. A 1 counts twice, and a tie hits. The attack has one success on 2 faces, and
    // two on 1. Of 144 ways, the block has none in 81, one in 36 and two in 22.
    let expected = (2.0 * (81.0 + 36.0) + (81.0 + 36.0 + 22.0)) / (12.0 * 144.0);
    let chances =
        table.gm.post("~/chances", json!({ "character": bandit, "offer": "attack:club", "target": hero })).await.ok();
    assert!((chances["hit"].as_f64().unwrap() - expected).abs() < 1e-9, "{chances}");
    table
        .ann
        .post("~/chances", json!({ "character": hero, "offer": "attack:dory", "target": bandit }))
        .await
        .refused(403, "");
}

#[tokio::test]
async fn a_simulation_reports_as_it_goes_changes_nothing_and_stops_when_its_caller_hangs_up() {
    let table = Table::new().await;
    table.ann.send(json!({ "type": "take_hero", "template": "hoplite" })).await.ok();
    let cast = json!([{ "template": "bandit", "count": 1 }]);
    let encounter = table
        .gm
        .make(json!({ "type": "write", "title": "One", "content": { "kind": "encounter", "cast": cast } }))
        .await;
    let (before, matchup) = (table.gm.view().await, |fights| json!({ "encounter": encounter, "fights": fights }));
    let run =
        async |fights| table.gm.request(Method::POST, "~/simulations").json(&matchup(fights)).send().await.unwrap();
    table.ann.post("~/simulations", matchup(1)).await.refused(403, "Only the GM");
    table.gm.post("~/simulations", matchup(100_001)).await.refused(422, "The number of fights");

    let first: Value = serde_json::from_slice(&run(100_000).await.chunk().await.unwrap().unwrap()).unwrap();
    assert!(first["fights"].as_u64() < Some(100_000));
    let last: Value = serde_json::from_str(run(200).await.text().await.unwrap().lines().last().unwrap()).unwrap();
    let [low, share, high] = ["low", "share", "high"].map(|part| last["party_wins"][part].as_f64().unwrap());
    assert!(0.5 < low && low < share && share <= high, "a hoplite should beat a bandit: {last}");
    assert_eq!((&last["fights"], each(&last["heroes"], "name")), (&json!(200), json!(["Thaleia"])));
    assert_eq!(table.gm.view().await, before);
}

#[tokio::test]
async fn the_command_line_simulates_with_no_server() {
    let run = async |args: &str| {
        output(tokio::process::Command::new(env!("CARGO_BIN_EXE_astragal")).args(args.split(' '))).await
    };
    let report: Value =
        serde_json::from_str(&run("simulate --party bandit --foes Hoplite:4 --fights 50 --json").await.unwrap())
            .unwrap();
    assert!(report["foes_win"]["share"].as_f64() > Some(0.9), "{report}");
    assert!(run("simulate --party hoplite --foes dragon").await.unwrap_err().contains("This game has: "));
}

#[tokio::test]
async fn a_bot_takes_an_npcs_turn_and_a_standing_order_answers_it() {
    let table = Table::new().await;
    let (hero, bandit) = table.face_off().await;
    table.gm.send(json!({ "type": "change_settings", "confirm_fates": false })).await.ok();
    let order =
        json!({ "type": "set_habit", "character": hero, "topic": "defence", "habit": "always", "choice": "block-1" });
    table.ann.send(order).await.ok();
    table.gm.send(json!({ "type": "set_habit", "character": hero, "topic": "favor", "habit": "never" })).await.ok();
    table.gm.send(json!({ "type": "autoplay", "characters": [bandit], "turns": 1 })).await.ok();
    let has_fallen = |view: &serde_json::Value| find(&view["characters"], "id", hero.clone())["down"] == true;
    table
        .ann
        .view_when(|view| view["turns"][0]["character"] != bandit || view["turns"][0]["round"] == 2 || has_fallen(view))
        .await;
    let log = table.bob.log().await;
    assert!(log.iter().any(|line| line.starts_with("Block 2DT6")), "{log:#?}");
}

#[tokio::test]
async fn a_timer_gives_the_suggested_answer_even_across_a_restart() {
    let mut table = Table::new().await;
    let (hero, bandit) = table.face_off().await;
    table.gm.send(json!({ "type": "change_settings", "prompt_seconds": 5 })).await.ok();
    table.gm.send(json!({ "type": "act", "character": bandit, "offer": "attack:club", "target": hero })).await.ok();
    let prompt = table.ann.view().await["prompts"][0].clone();
    assert!(prompt["deadline"].is_i64());
    table.restart().await;
    table.ann.view_when(|view| view["prompts"][0]["id"] != prompt["id"]).await;
    assert!(table.bob.log().await.iter().any(|line| line.starts_with("Attack")));
}

#[tokio::test]
async fn a_bots_attack_plays_again_with_a_modifier() {
    let table = Table::new().await;
    let (hero, bandit) = table.face_off().await;
    table.gm.send(json!({ "type": "bot_step", "turn": table.gm.view().await["turns"][0]["turn"] })).await.ok();
    let latest = &table.gm.view().await["own"]["latest"];
    assert_eq!([&latest["actor"], &latest["target"]], [&bandit, &hero]);
    let change = json!({ "what": "modifier", "modifier": { "name": "mud", "amount": -1 } });
    let again = table.gm.send(json!({ "type": "replay", "line": latest["line"], "change": change })).await.ok();
    assert_eq!(texts(&again)[0], "The GM plays it again with the same dice, and a modifier");
}
