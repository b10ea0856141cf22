//! Whether a campaign is as quick after years as after a night.

use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use serde_json::{Value, json};

use crate::fight::Game;
use crate::server::Server;
use crate::table::{GM, Table};
use crate::{Play, percentile};

const TRIES: usize = 15;

async fn timed(work: impl Future<Output = Result<impl Sized>>) -> Result<Duration> {
    let start = Instant::now();
    work.await.map(|_| start.elapsed())
}

async fn get(server: &Server, campaign: &str, path: &str) -> Result<Value> {
    let request = server.http.get(format!("{}/campaigns/{campaign}/{path}", server.api)).bearer_auth(&server.admin);
    Ok(request.send().await?.error_for_status()?.json().await?)
}

/// Plays a fight for so many commands, with a line of chat to go back to at each sixteenth of it.
async fn grow(server: &Server, commands: usize) -> Result<String> {
    let mut game = Game::begin(Table::seat(server, 12).await?, Play::Fight).await?;
    for mark in 1..=TRIES + 1 {
        while game.table.delays.len() < commands * mark / (TRIES + 1) {
            game = game.play(None, tokio::time::Instant::now() + Duration::from_millis(20)).await?;
        }
        game.table.send(GM, json!({ "type": "say", "text": format!("Milestone {mark}") })).await?;
    }
    Ok(game.table.campaign)
}

pub async fn run(mut server: Server) -> Result<()> {
    for commands in [2_500, 250_000] {
        let id = grow(&server, commands).await?;
        let marks = get(&server, &id, "log?search=milestone").await?;
        let mut times: [Vec<Duration>; 5] = Default::default();
        for mark in &marks["lines"].as_array().context("no lines")?[..TRIES] {
            let line = mark["id"].as_str().context("no id")?;
            server.restart().await?;
            let rewind = json!({ "type": "rewind", "line": line });
            let each = [
                timed(get(&server, &id, "view")).await?,
                timed(get(&server, &id, &format!("log?before={line}"))).await?,
                timed(get(&server, &id, "search?q=attack")).await?,
                timed(get(&server, &id, "search?q=milestone")).await?,
                timed(server.command(&server.admin, &id, rewind, "id")).await?,
            ];
            times.iter_mut().zip(each).for_each(|(all, time)| all.push(time));
        }
        let ([open, page, common, rare, rewind], memory) =
            (times.map(|mut all| percentile(&mut all, 50)), server.usage().memory);
        println!("A campaign of {commands} commands and {} facts, just after a restart:", facts(&server, &id).await?);
        println!("  open {open:.1?}, a page of the log {page:.1?}, rewind {rewind:.1?}, in {} MB", memory / 1_000_000);
        println!("  search for a common word {common:.1?}, and for a rare one {rare:.1?}");
    }
    Ok(())
}

/// As its archive has them.
async fn facts(server: &Server, campaign: &str) -> Result<usize> {
    let request = server.http.get(format!("{}/campaigns/{campaign}/export", server.api)).bearer_auth(&server.admin);
    let mut archive = zip::ZipArchive::new(std::io::Cursor::new(request.send().await?.bytes().await?))?;
    let events = serde_json::Deserializer::from_reader(std::io::BufReader::new(archive.by_name("events.jsonl")?));
    events.into_iter::<Value>().map(|event| Ok(event?["facts"].as_array().map_or(0, Vec::len))).sum()
}
