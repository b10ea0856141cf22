//! Starting a server of any kind, and what it has used.

use std::process::Stdio;
use std::time::Duration;

use anyhow::{Context, Result};
use sysinfo::{Pid, ProcessRefreshKind, RefreshKind, System};
use tokio::io::{AsyncBufReadExt, BufReader};
use tokio::process::{Child, Command};

pub struct Usage {
    pub server_cpu: Duration,
    pub database_cpu: Duration,
    /// The server's resident bytes.
    pub memory: u64,
}

/// With its address, which is the last word of the first line that it prints.
pub async fn spawn(command: &mut Command) -> Result<(Child, String)> {
    let mut process = command.stdout(Stdio::piped()).kill_on_drop(true).spawn()?;
    let greeting = BufReader::new(process.stdout.take().context("no output")?).lines().next_line().await?;
    Ok((process, greeting.context("it didn't start")?.rsplit(' ').next().unwrap_or_default().into()))
}

/// `database` is PostgreSQL's first process.
pub fn usage(server: &Child, database: Option<u32>) -> Usage {
    let wanted = ProcessRefreshKind::nothing().with_cpu().with_memory().without_tasks();
    let system = System::new_with_specifics(RefreshKind::nothing().with_processes(wanted));
    let server = server.id().and_then(|pid| system.process(Pid::from_u32(pid)));
    let first = database.map(Pid::from_u32);
    let database = system
        .processes()
        .values()
        .filter(|process| first.is_some() && [Some(process.pid()), process.parent()].contains(&first));
    Usage {
        server_cpu: Duration::from_millis(server.map_or(0, |server| server.accumulated_cpu_time())),
        database_cpu: Duration::from_millis(database.map(|process| process.accumulated_cpu_time()).sum()),
        memory: server.map_or(0, |server| server.memory()),
    }
}
