//! Simulated fights, and what they do to a table that is playing meanwhile.

use std::time::Duration;

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};
use tokio::time::Instant;

use crate::fight::Game;
use crate::server::Server;
use crate::table::Table;
use crate::{Play, percentile};

const FIGHTS: u32 = 10_000;
/// A game, a hero and a foe. There are four of each.
const CASES: [[&str; 3]; 4] = [
    ["titans", "hoplite", "bandit"],
    ["rogue-lineage", "duellist", "footpad"],
    ["eaetheria", "sellsword", "brigand"],
    ["blue-rose", "guard", "bandit"],
];

async fn play_a_second(game: Game) -> Result<Game> {
    game.play(Some(Duration::from_millis(20)), Instant::now() + Duration::from_secs(1)).await
}

fn delays(game: &mut Game) -> String {
    let mut delays = std::mem::take(&mut game.table.delays);
    format!("p50 {:.1?}, p99 {:.1?}", percentile(&mut delays, 50), percentile(&mut delays, 99))
}

pub async fn run(server: &Server) -> Result<()> {
    let mut game = Game::begin(Table::seat(server, 50).await?, Play::Fight).await?;
    for _ in 0..3 {
        game = play_a_second(game).await?;
    }
    println!("A table by itself: send to seen {}", delays(&mut game));
    for [system, hero, foe] in CASES {
        let id = server.post(&server.admin, "/campaigns", json!({ "name": "Arena", "system": system }), "id").await?;
        let [allies, foes] = [hero, foe].map(|template| json!([{ "template": template, "count": 4 }]));
        let request = server.http.post(format!("{}/campaigns/{id}/simulations", server.api)).bearer_auth(&server.admin);
        let (request, start) =
            (request.json(&json!({ "allies": allies, "foes": foes, "fights": FIGHTS })), Instant::now());
        let running = tokio::spawn(async move { anyhow::Ok((request.send().await?.text().await?, start.elapsed())) });
        while !running.is_finished() {
            game = play_a_second(game).await?;
        }
        let (reports, time) = running.await??;
        let last: Value = serde_json::from_str(reports.lines().last().context("no report")?)?;
        ensure!(last["fights"] == FIGHTS, "the simulation ended with {last}");
        println!("{FIGHTS} fights of {system}: {time:.1?}. Meanwhile, send to seen {}", delays(&mut game));
    }
    Ok(())
}
