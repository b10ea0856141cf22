//! The server under test: its process, its API, and what it has used.

use std::path::Path;

use anyhow::{Context, Result};
use serde_json::{Value, json};
use tempfile::TempDir;
use tokio::process::{Child, Command};

use crate::process::{Usage, spawn, usage};

pub struct Server {
    command: Command,
    process: Child,
    data: TempDir,
    database_pid: Option<u32>,
    pub http: reqwest::Client,
    pub api: String,
    pub admin: String,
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
        let (process, url) = spawn(&mut command).await.with_context(|| format!("can't run {}", binary.display()))?;
        let (http, api) = (reqwest::Client::builder().no_proxy().build()?, format!("{url}/api/v1"));
        let mut server = Self { command, process, data, database_pid, http, api, admin: String::new() };
        server.admin = server.post("", "/login", json!({ "name": "admin", "password": password }), "token").await?;
        Ok(server)
    }

    pub async fn restart(&mut self) -> Result<()> {
        self.process.kill().await?;
        let (process, url) = spawn(&mut self.command).await?;
        (self.process, self.api) = (process, format!("{url}/api/v1"));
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
        usage(&self.process, self.database_pid)
    }

    pub fn sqlite_url(&self) -> String {
        format!("sqlite://{}", self.data.path().join("astragal.sqlite").display())
    }
}
