//! A load generator. It starts a server, seats tables of 6 sockets at it, plays, and reports what that cost.

mod dungeon;
mod fight;
mod import;
mod pace;
mod peer;
mod process;
mod rest;
mod rules;
mod server;
mod side_by_side;
mod simulation;
mod table;
mod years;

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use clap::{Parser, ValueEnum};
use futures_util::future::try_join_all;
use futures_util::{StreamExt, TryStreamExt, stream};
use tokio::time::Instant;

use crate::server::Server;
use crate::table::Table;

#[derive(Parser)]
struct Options {
    #[arg(long, default_value = "target/release/astragal")]
    server: PathBuf,
    #[arg(long, default_value_t = 200)]
    tables: usize,
    #[arg(long, default_value_t = 50, value_parser = clap::value_parser!(u16).range(10..=500))]
    tokens: u16,
    /// Commands a second at each table. With 0, each goes as soon as all have seen the last.
    #[arg(long, default_value_t = 2.0)]
    pace: f64,
    #[arg(long, default_value_t = 20)]
    seconds: u64,
    #[arg(long, default_value = "fight")]
    play: Play,
    /// Afterwards, time each REST route on one of the tables.
    #[arg(long)]
    rest: bool,
    /// Instead, time sight, moves and joining in a dungeon of 5,000 walls, 200 tokens and 50 lights.
    #[arg(long)]
    dungeon: bool,
    /// Instead, time a sheet, offers and an attack in the rules alone, among 4 and 100 combatants.
    #[arg(long)]
    rules: bool,
    /// Instead, time opening, paging, searching and rewinding a campaign of 10,000 facts, and one of a million.
    #[arg(long)]
    years: bool,
    /// Instead, time 10,000 simulated fights of four against four in each game, while another table plays.
    #[arg(long)]
    simulate: bool,
    /// Instead, play moves at Astragal and at each alternative in turn, so many times.
    #[arg(long, value_name = "ROUNDS")]
    side_by_side: Option<NonZeroUsize>,
    /// Instead, import this map while another table plays.
    #[arg(long)]
    map: Option<PathBuf>,
    /// A PostgreSQL database on this machine to use instead of SQLite. It must be empty.
    #[arg(long, env = "TEST_DATABASE_URL", requires = "database_pid")]
    database_url: Option<String>,
    /// That database's first process, so that its CPU time can be counted.
    #[arg(long, env = "TEST_DATABASE_PID")]
    database_pid: Option<u32>,
}

impl Options {
    fn gap(&self) -> Option<Duration> {
        Duration::try_from_secs_f64(self.pace.recip()).ok()
    }

    fn span(&self) -> Duration {
        Duration::from_secs(self.seconds)
    }

    fn pace_in_words(&self) -> String {
        self.gap().map_or("flat out".into(), |_| format!("{} a second each", self.pace))
    }
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Play {
    /// Everyone is in one fight. Each turn is a move, an attack with its prompts, and ending the turn.
    Fight,
    /// Players move their tokens, outside a fight.
    Moves,
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<()> {
    let options = Options::parse();
    if options.rules {
        return rules::run();
    }
    if let Some(rounds) = options.side_by_side {
        return side_by_side::run(&options, rounds.get()).await;
    }
    let server = Server::start(&options.server, options.database_url.as_deref(), options.database_pid).await?;
    if options.dungeon {
        return dungeon::run(&server).await;
    }
    if options.years {
        return years::run(server).await;
    }
    if options.simulate {
        return simulation::run(&server).await;
    }
    if let Some(map) = &options.map {
        return import::run(&server, map).await;
    }
    let seating = stream::iter(0..options.tables).map(|_| Table::seat(&server, options.tokens.into()));
    let tables: Vec<Table> = seating.buffer_unordered(16).try_collect().await?;
    let mut games = try_join_all(tables.into_iter().map(|table| fight::Game::begin(table, options.play))).await?;

    let (before, start) = (server.usage(), Instant::now());
    let (gap, end) = (options.gap(), start + options.span());
    games = try_join_all(games.into_iter().map(|game| tokio::spawn(game.play(gap, end))))
        .await?
        .into_iter()
        .collect::<Result<_>>()?;
    let (after, elapsed) = (server.usage(), start.elapsed());

    let mut delays: Vec<_> = games.iter().flat_map(|game| &game.table.delays).copied().collect();
    let (commands, refused) = (delays.len(), games.iter().map(|game| game.table.refused).sum::<usize>());
    let each = |cpu: Duration| cpu.as_secs_f64() * 1e6 / commands as f64;
    let (own, database) = (each(after.server_cpu - before.server_cpu), each(after.database_cpu - before.database_cpu));
    let store = if options.database_url.is_some() { "PostgreSQL" } else { "SQLite" };
    let pace = options.pace_in_words();
    println!(
        "{:?} on {store}: {} tables of 6 sockets and {} tokens, {pace}",
        options.play, options.tables, options.tokens
    );
    println!(
        "  commands a second   {:.0} ({commands} in all, and {refused} refused)",
        commands as f64 / elapsed.as_secs_f64()
    );
    println!("  CPU per command     {:.0} µs (server {own:.0}, database {database:.0})", own + database);
    println!("  send to seen        p50 {:.1?}, p99 {:.1?}", percentile(&mut delays, 50), percentile(&mut delays, 99));
    println!("  server memory       {:.0} MB", after.memory as f64 / 1e6);
    if let Some(game) = games.first().filter(|_| options.rest) {
        rest::time_routes(&server, &game.table).await?;
    }
    Ok(())
}

fn percentile(times: &mut [Duration], percent: usize) -> Duration {
    times.sort_unstable();
    times.get(times.len() * percent / 100).copied().unwrap_or_default()
}
