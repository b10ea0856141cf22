//! Astragal and the alternatives under the same moves, taking turns, so that a noisy machine slows them all alike.

use std::time::Duration;

use anyhow::{Context, Result, ensure};
use futures_util::future::try_join_all;
use futures_util::{StreamExt, TryStreamExt, stream};
use sqlx::{AssertSqlSafe, Connection, PgConnection, SqliteConnection, query_scalar, raw_sql};
use tokio::process::Command;
use tokio::time::Instant;
use uuid::Uuid;

use crate::fight::Game;
use crate::pace::Pace;
use crate::peer::PeerTable;
use crate::process::{Usage, spawn, usage};
use crate::server::Server;
use crate::table::Table;
use crate::{Options, Play, percentile};

#[derive(Clone, Copy, PartialEq)]
enum Entrant {
    Relay,
    Colyseus,
    RelayOnPostgres,
    OnPostgres,
    OnSqlite,
}

const ENTRANTS: [(Entrant, &str); 5] = [
    (Entrant::Relay, "`ws` relay"),
    (Entrant::Colyseus, "Colyseus"),
    (Entrant::RelayOnPostgres, "`ws` with PostgreSQL"),
    (Entrant::OnPostgres, "Astragal on PostgreSQL"),
    (Entrant::OnSqlite, "Astragal on SQLite"),
];

/// Microseconds of CPU for each move, milliseconds from send to seen at p99, megabytes, and moves a second.
type Figures = [f64; 4];

fn figures(before: Usage, after: Usage, mut delays: Vec<Duration>, elapsed: Duration) -> Figures {
    let cpu = (after.server_cpu + after.database_cpu).saturating_sub(before.server_cpu + before.database_cpu);
    let (moves, p99) = (delays.len() as f64, percentile(&mut delays, 99));
    [cpu.as_secs_f64() * 1e6 / moves, p99.as_secs_f64() * 1e3, after.memory as f64 / 1e6, moves / elapsed.as_secs_f64()]
}

async fn rows(database: &str) -> Result<usize> {
    let sql = "SELECT COUNT(*) FROM events";
    let count: i64 = match database.starts_with("sqlite") {
        true => query_scalar(sql).fetch_one(&mut SqliteConnection::connect(database).await?).await?,
        false => query_scalar(sql).fetch_one(&mut PgConnection::connect(database).await?).await?,
    };
    Ok(count as usize)
}

async fn astragal(options: &Options, database: Option<&str>) -> Result<Figures> {
    let server = Server::start(&options.server, database, options.database_pid.filter(|_| database.is_some())).await?;
    let seating = stream::iter(0..options.tables).map(|_| Table::seat(&server, options.tokens.into()));
    let tables: Vec<Table> = seating.buffer_unordered(16).try_collect().await?;
    let games = try_join_all(tables.into_iter().map(|table| Game::begin(table, Play::Moves))).await?;
    let store = database.map_or_else(|| server.sqlite_url(), String::from);
    let (stored, before, start) = (rows(&store).await?, server.usage(), Instant::now());
    let playing = games.into_iter().map(|game| tokio::spawn(game.play(options.gap(), start + options.span())));
    let games: Vec<Game> = try_join_all(playing).await?.into_iter().collect::<Result<_>>()?;
    let (elapsed, after) = (start.elapsed(), server.usage());
    let delays: Vec<_> = games.iter().flat_map(|game| &game.table.delays).copied().collect();
    ensure!(games.iter().all(|game| game.table.refused == 0), "a move was refused");
    ensure!(rows(&store).await? - stored == delays.len(), "the moves that were stored aren't those that were seen");
    Ok(figures(before, after, delays, elapsed))
}

async fn peer(options: &Options, entrant: Entrant, database: Option<&str>) -> Result<Figures> {
    let script = if entrant == Entrant::Colyseus { "bench/peers/colyseus.js" } else { "bench/peers/relay.js" };
    let mut command = Command::new("node");
    command.arg(script).envs([("DATABASE_URL", database.unwrap_or("")), ("NODE_ENV", "production")]);
    let ((process, url), http) = (spawn(&mut command).await?, reqwest::Client::builder().no_proxy().build()?);
    let seating = stream::iter(0..options.tables).map(async |_| match entrant {
        Entrant::Colyseus => PeerTable::at_colyseus(&http, &url, options.tokens.into()).await,
        _ => PeerTable::at_relay(&url).await,
    });
    let tables: Vec<PeerTable> = seating.buffer_unordered(16).try_collect().await?;
    let used = || usage(&process, options.database_pid.filter(|_| database.is_some()));
    let (before, start) = (used(), Instant::now());
    let playing = tables.into_iter().map(|mut table| {
        let pace = Pace::new(options.gap(), start + options.span());
        tokio::spawn(async move { anyhow::Ok((table.play(pace).await?, table)) })
    });
    let played: Vec<_> = try_join_all(playing).await?.into_iter().collect::<Result<_>>()?;
    let (elapsed, after) = (start.elapsed(), used());
    let delays: Vec<_> = played.iter().flat_map(|(delays, _)| delays).copied().collect();
    if let Some(database) = database {
        ensure!(rows(database).await? == delays.len(), "the moves that were stored aren't those that were seen");
    }
    Ok(figures(before, after, delays, elapsed))
}

/// Each run has a database of its own, which is dropped so that tidying it up isn't charged to the next.
async fn heat(options: &Options, entrant: Entrant) -> Result<Figures> {
    let cluster = options.database_url.as_deref().context("this needs PostgreSQL. Run it by scripts/bench")?;
    let (mut admin, name) = (PgConnection::connect(cluster).await?, format!("heat_{}", Uuid::new_v4().simple()));
    raw_sql(AssertSqlSafe(format!("CREATE DATABASE {name}"))).execute(&mut admin).await?;
    let database = format!("{}/{name}", cluster.rsplit_once('/').context("no database in its address")?.0);
    let figures = match entrant {
        Entrant::OnPostgres => astragal(options, Some(&database)).await?,
        Entrant::OnSqlite => astragal(options, None).await?,
        _ => peer(options, entrant, (entrant == Entrant::RelayOnPostgres).then_some(&database)).await?,
    };
    raw_sql(AssertSqlSafe(format!("DROP DATABASE {name} WITH (FORCE)"))).execute(&mut admin).await?;
    Ok(figures)
}

pub async fn run(options: &Options, rounds: usize) -> Result<()> {
    let mut results = ENTRANTS.map(|_| Vec::new());
    for _ in 0..rounds {
        for ((entrant, name), results) in ENTRANTS.iter().zip(&mut results) {
            results.push(heat(options, *entrant).await.context(*name)?);
        }
    }
    println!(
        "{} tables, {}. The median of {rounds}, with the least and the most.\n",
        options.tables,
        options.pace_in_words()
    );
    println!("| | CPU per move, µs | p99, ms | memory, MB | moves a second |\n|---|---|---|---|---|");
    for ((_, name), results) in ENTRANTS.iter().zip(results) {
        let cell = |column: usize, decimals: usize| {
            let mut all: Vec<f64> = results.iter().map(|figures: &Figures| figures[column]).collect();
            all.sort_by(f64::total_cmp);
            format!("{:.decimals$} ({:.decimals$}–{:.decimals$})", all[rounds / 2], all[0], all[rounds - 1])
        };
        println!("| {name} | {} | {} | {} | {} |", cell(0, 0), cell(1, 1), cell(2, 0), cell(3, 0));
    }
    Ok(())
}
