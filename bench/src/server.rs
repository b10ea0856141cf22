//! The server under test: its process, its API, and what it has used.

use std::path::Path;
use std::process::Stdio;
use std::time::Duration;

use anyhow::{Context, Result};
use serde_json::{Value, json};
use sysinfo::{Pid, ProcessRefreshKind, RefreshKind, System};
use tempfile::TempDir;
use tokio::io::{AsyncBufReadExt, BufReader};
use tokio::process::{Child, Command};

pub struct Server {
    command: Command,
    process: Child,
    _data: TempDir,
    database_pid: Option<u32>,
    pub http: reqwest::Client,
    pub api: String,
    pub admin: String,
}

pub struct Usage {
    pub server_cpu: Duration,
    pub database_cpu: Duration,
    /// The server's resident bytes.
    pub memory: u64,
}

/// With the address of its API.
async fn spawn(command: &mut Command) -> Result<(Child, String)> {
    let mut process = command.stdout(Stdio::piped()).kill_on_drop(true).spawn()?;
    let greeting = BufReader::new(process.stdout.take().context("no output")?).lines().next_line().await?;
    Ok((process, format!("{}/api/v1", greeting.context("it didn't start")?.rsplit(' ').next().unwrap_or_default())))
}

impl Server {
    pub async fn start(binary: &Path, database_url: Option<&str>, database_pid: Option<u32>) -> Result<Self> {
        let (data, password) = (TempDir::new()?, uuid::Uuid::new_v4().to_string());
        let mut command = Command::new(binary);
        command.args(["serve", "--listen", "127.0.0.1:0", "--data-dir"]).arg(data.path()).envs([
            ("DATABASE_URL", database_url.unwrap_or("")),
            ("ASTRAGAL_ADMIN_PASSWORD", &password),
            ("ASTRAGAL_RATE_LIMITS", "off"),
        ]);
        let (process, api) = spawn(&mut command).await.with_context(|| format!("can't run {}", binary.display()))?;
        let http = reqwest::Client::builder().no_proxy().build()?;
        let mut server = Self { command, process, _data: data, database_pid, http, api, admin: String::new() };
        server.admin = server.post("", "/login", json!({ "name": "admin", "password": password }), "token").await?;
        Ok(server)
    }

    pub async fn restart(&mut self) -> Result<()> {
        self.process.kill().await?;
        (self.process, self.api) = spawn(&mut self.command).await?;
        Ok(())
    }

    /// Gives one field of the answer.
    pub async fn post(&self, token: &str, path: &str, body: Value, field: &str) -> Result<String> {
        let answer: Value =
            self.http.post(format!("{}{path}", self.api)).bearer_auth(token).json(&body).send().await?.json().await?;
        Ok(answer[field].as_str().with_context(|| format!("{path} answered {answer}"))?.into())
    }

    /// A new campaign's id, and the tokens of its GM and its players.
    pub async fn found(&self, players: usize) -> Result<(String, Vec<String>)> {
        let campaign =
            self.post(&self.admin, "/campaigns", json!({ "name": "Load", "system": "titans" }), "id").await?;
        let invites = format!("/campaigns/{campaign}/invites");
        let code = self.post(&self.admin, &invites, json!({ "role": "player" }), "code").await?;
        let mut people = vec![self.admin.clone()];
        for player in 0..players {
            let name = json!({ "name": format!("Player {player}") });
            people.push(self.post("", &format!("/invites/{code}/accept"), name, "token").await?);
        }
        Ok((campaign, people))
    }

    pub async fn command(&self, token: &str, campaign: &str, mut command: Value, field: &str) -> Result<String> {
        command["id"] = json!(uuid::Uuid::new_v4());
        self.post(token, &format!("/campaigns/{campaign}/commands"), command, field).await
    }

    pub fn usage(&self) -> Usage {
        let wanted = ProcessRefreshKind::nothing().with_cpu().with_memory().without_tasks();
        let system = System::new_with_specifics(RefreshKind::nothing().with_processes(wanted));
        let server = self.process.id().and_then(|pid| system.process(Pid::from_u32(pid)));
        let first = self.database_pid.map(Pid::from_u32);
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
}
