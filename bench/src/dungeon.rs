//! A dark dungeon of 5,000 walls, 200 tokens and 50 lights, which six players walk through.

use std::hint::black_box;
use std::process::Command;

use anyhow::{Result, ensure};
use futures_util::StreamExt;
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};
use rules_core::geometry::{Barrier, Barriers, Point, Segment, visible_from};
use serde_json::json;
use tokio::time::Instant;

use crate::percentile;
use crate::server::Server;
use crate::table::{GM, join};

/// Rooms a side, and squares to a room's side.
const ROOMS: usize = 15;
const ROOM: usize = 10;
const SIDE: usize = ROOMS * ROOM;
const PLAYERS: usize = 6;
const MOVES: usize = 1_500;

/// Rooms with an archway in the middle of each side, so that sight runs the length of the map, and rubble between.
fn walls(random: &mut StdRng) -> Vec<Segment> {
    let mut walls = Vec::new();
    let mut rubble: Vec<_> = (0..SIDE * SIDE).map(|square| [square % SIDE, square / SIDE]).collect();
    for [line, along] in
        rubble.iter().copied().filter(|[line, along]| line % ROOM == 0 && *line > 0 && !is_aisle(*along))
    {
        let (line, along) = (line as f64, along as f64);
        walls.push(Segment(Point(line, along), Point(line, along + 1.0)));
        walls.push(Segment(Point(along, line), Point(along + 1.0, line)));
    }
    rubble.retain(|[x, y]| !is_aisle(*x) && !is_aisle(*y));
    while walls.len() < 5_000 {
        let [x, y] = rubble.swap_remove(random.random_range(0..rubble.len()));
        let mut end = || Point(x as f64 + random.random_range(0.1..0.9), y as f64 + random.random_range(0.1..0.9));
        walls.push(Segment(end(), end()));
    }
    walls
}

fn is_aisle(along: usize) -> bool {
    (4..6).contains(&(along % ROOM))
}

fn compare_sight(walls: &[Segment], eyes: &[Point]) -> Result<()> {
    let barriers = Barriers::new(Point(SIDE as f64, SIDE as f64), walls.iter().copied().map(Barrier::solid));
    let start = Instant::now();
    for eye in eyes {
        black_box(visible_from(&barriers, *eye, f64::INFINITY, &|_| false));
    }
    println!("  a sight polygon     {:.1?}", start.elapsed() / eyes.len() as u32);
    let file = tempfile::NamedTempFile::new()?;
    let walls: Vec<_> = walls.iter().map(|wall| [wall.0, wall.1]).collect();
    std::fs::write(&file, json!({ "side": SIDE, "walls": walls, "eyes": eyes }).to_string())?;
    run_script(Command::new("node").arg("web/bench/sight.js").arg(file.path()))
}

fn run_script(command: &mut Command) -> Result<()> {
    ensure!(
        command.status()?.success(),
        "A script in web/bench failed. Run scripts/test once, to install what it needs."
    );
    Ok(())
}

pub async fn run(server: &Server) -> Result<()> {
    println!("A dark dungeon of 5,000 walls, 200 tokens and 50 lights, with {PLAYERS} players");
    let mut random = StdRng::seed_from_u64(1);
    let walls = walls(&mut random);
    let mut anywhere = || Point(random.random_range(0..SIDE) as f64 + 0.5, random.random_range(0..SIDE) as f64 + 0.5);
    compare_sight(&walls, &Vec::from_iter((0..200).map(|_| anywhere())))?;

    let (campaign, people) = server.found(PLAYERS).await?;
    let send = async |by: usize, command, field| server.command(&people[by], &campaign, command, field).await;
    let light = json!({ "bright": 4, "dim": 8, "colour": "#ffcf8a" });
    let lamps = (0..50)
        .map(|_| json!({ "purpose": "light", "shape": { "kind": "spot", "points": [anywhere()] }, "light": light }));
    send(GM, json!({ "type": "edit_scene", "columns": SIDE, "rows": SIDE, "lighting": "dark" }), "id").await?;
    send(GM, json!({ "type": "edit_map", "marks": lamps.collect::<Vec<_>>() }), "id").await?;
    for some in walls.chunks(500) {
        let some: Vec<_> = some.iter().map(|wall| json!({ "from": wall.0, "to": wall.1, "kind": "wall" })).collect();
        send(GM, json!({ "type": "edit_map", "walls": some }), "id").await?;
    }
    // The party walks an aisle in two files, and each carries a torch.
    let place = |player: usize, step: usize| {
        let lap = step % 280;
        [lap.min(280 - lap) + player / 2 * 2, 74 + player % 2]
    };
    let mut heroes = Vec::new();
    for player in 0..PLAYERS {
        let hero = send(player + 1, json!({ "type": "take_hero", "template": "hoplite" }), "created").await?;
        send(GM, json!({ "type": "place", "character": hero, "to": place(player, 0) }), "id").await?;
        send(GM, json!({ "type": "edit_tokens", "characters": [hero], "light": light }), "id").await?;
        heroes.push(hero);
    }
    for _ in PLAYERS..200 {
        let Point(x, y) = anywhere();
        let at = Point(x, if (74.0..76.0).contains(&y) { y + 2.0 } else { y });
        send(GM, json!({ "type": "add_character", "template": "bandit", "at": at }), "id").await?;
    }
    for token in &people {
        tokio::spawn(join(server, &campaign, token).await?.0.count());
    }

    let (before, mut delays) = (server.usage(), Vec::new());
    for step in 0..MOVES {
        let (player, sent) = (step % PLAYERS, Instant::now());
        let to = place(player, step / PLAYERS + 1);
        send(player + 1, json!({ "type": "act", "character": heroes[player], "offer": "move", "to": to }), "id")
            .await?;
        delays.push(sent.elapsed());
    }
    let after = server.usage();
    let cpu = after.server_cpu + after.database_cpu - before.server_cpu - before.database_cpu;
    println!("  CPU per move        {:.2?}", cpu / MOVES as u32);
    println!("  send to answer      p50 {:.1?}, p99 {:.1?}", percentile(&mut delays, 50), percentile(&mut delays, 99));
    for (who, token) in [("the GM", &people[GM]), ("a player", &people[1])] {
        println!("  joining             {} KB for {who}", join(server, &campaign, token).await?.1 / 1_000);
        let page = server.api.replace("/api/v1", &format!("/table/{campaign}"));
        run_script(Command::new("node").args(["web/bench/panning.js", &page, who]).env("TOKEN", token))?;
    }
    Ok(())
}
