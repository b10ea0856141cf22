//! A server to start and kill, and clients for it.

use std::process::Stdio;
use std::time::Duration;

use futures_util::{SinkExt, StreamExt};
use reqwest::{Method, StatusCode};
use serde_json::{Value, json};
use sqlx::{AssertSqlSafe, Connection, PgConnection, SqliteConnection};
use tempfile::TempDir;
use tokio::io::{AsyncBufReadExt, BufReader, Lines};
use tokio::net::TcpStream;
use tokio::process::{Child, ChildStdout, Command};
use tokio_tungstenite::tungstenite::client::IntoClientRequest;
use tokio_tungstenite::tungstenite::{Error as SocketError, Message};
use tokio_tungstenite::{MaybeTlsStream, WebSocketStream};
use uuid::Uuid;

pub const PASSWORD: &str = "knucklebones";

pub struct Database {
    pub folder: TempDir,
    pub url: Option<String>,
    pub private_webhooks: bool,
}

impl Database {
    pub async fn new() -> Self {
        let mut url = None;
        if let Ok(cluster) = std::env::var("TEST_DATABASE_URL") {
            let name = format!("test_{}", Uuid::new_v4().simple());
            let mut connection = PgConnection::connect(&cluster).await.unwrap();
            sqlx::raw_sql(AssertSqlSafe(format!("CREATE DATABASE {name}"))).execute(&mut connection).await.unwrap();
            url = Some(format!("{}/{name}", cluster.rsplit_once('/').unwrap().0));
        }
        Self { folder: TempDir::new().unwrap(), url, private_webhooks: false }
    }

    /// Runs SQL behind the server's back, and says how many rows it touched.
    pub async fn execute(&self, sql: &'static str) -> u64 {
        match &self.url {
            Some(url) => sqlx::raw_sql(sql)
                .execute(&mut PgConnection::connect(url).await.unwrap())
                .await
                .unwrap()
                .rows_affected(),
            None => {
                let file = format!("sqlite://{}/astragal.sqlite", self.folder.path().display());
                sqlx::raw_sql(sql)
                    .execute(&mut SqliteConnection::connect(&file).await.unwrap())
                    .await
                    .unwrap()
                    .rows_affected()
            }
        }
    }

    pub fn sqlite() -> Self {
        Self { folder: TempDir::new().unwrap(), url: None, private_webhooks: false }
    }

    pub fn command(&self, args: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_astragal"));
        command.args(args).arg("--data-dir").arg(self.folder.path()).kill_on_drop(true);
        command.env("DATABASE_URL", self.url.as_deref().unwrap_or(""));
        command
    }

    pub fn serve(&self, address: &str) -> Command {
        let mut command = self.command(&["serve", "--listen", address]);
        command.env("ASTRAGAL_ADMIN_PASSWORD", PASSWORD).env("ASTRAGAL_RATE_LIMITS", "off");
        command.env("ASTRAGAL_PRIVATE_WEBHOOKS", if self.private_webhooks { "on" } else { "off" });
        command
    }
}

pub struct Server {
    process: Child,
    pub printed: Lines<BufReader<ChildStdout>>,
    pub url: String,
}

impl Server {
    pub async fn on(database: &Database) -> Self {
        Self::run(&mut database.serve("127.0.0.1:0")).await
    }

    pub async fn run(command: &mut Command) -> Self {
        let mut process = command.stdout(Stdio::piped()).spawn().unwrap();
        let mut printed = BufReader::new(process.stdout.take().unwrap()).lines();
        let url = printed.next_line().await.unwrap().unwrap().rsplit(' ').next().unwrap().to_owned();
        Self { process, printed, url }
    }

    pub fn stranger(&self) -> Client {
        Client {
            http: reqwest::Client::builder().no_proxy().build().unwrap(),
            url: self.url.clone(),
            token: None,
            campaign: String::new(),
        }
    }

    pub async fn admin(&self) -> Client {
        let signed_in = self.stranger().post("/login", json!({ "name": "admin", "password": PASSWORD })).await.ok();
        self.stranger().with(&signed_in)
    }
}

/// A campaign with a GM and two players.
pub struct Table {
    pub server: Server,
    pub database: Database,
    pub gm: Client,
    pub ann: Client,
    pub bob: Client,
}

impl Table {
    pub async fn new() -> Self {
        Self::on(Database::new().await).await
    }

    pub async fn on(database: Database) -> Self {
        let server = Server::on(&database).await;
        let gm = server.admin().await.founding().await;
        gm.view().await;
        let (ann, bob) = (gm.inviting("player", "Ann").await, gm.inviting("player", "Bob").await);
        Self { server, database, gm, ann, bob }
    }

    /// `kill -9`, and a new process on the same database.
    pub async fn restart(&mut self) {
        self.server.process.kill().await.unwrap();
        self.server = Server::on(&self.database).await;
        for client in [&mut self.gm, &mut self.ann, &mut self.bob] {
            client.url = self.server.url.clone();
        }
    }

    /// Ann's hoplite, and a bandit next to her whose turn it is.
    pub async fn face_off(&self) -> (Value, Value) {
        let hero = self.ann.send(json!({ "type": "take_hero", "template": "hoplite" })).await.ok()["created"].clone();
        self.gm.send(json!({ "type": "place", "character": hero, "to": [4, 4] })).await.ok();
        let bandit =
            self.gm.send(json!({ "type": "add_character", "template": "bandit", "at": [5, 4] })).await.ok()["created"]
                .clone();
        self.gm.send(json!({ "type": "start_encounter", "surprising": [bandit] })).await.ok();
        (hero, bandit)
    }
}

#[derive(Clone)]
pub struct Client {
    pub http: reqwest::Client,
    pub url: String,
    pub token: Option<String>,
    pub campaign: String,
}

#[derive(Debug, PartialEq)]
pub struct Reply {
    pub status: StatusCode,
    pub body: Value,
}

impl Reply {
    pub async fn of(request: reqwest::RequestBuilder) -> Self {
        let response = request.send().await.unwrap();
        let status = response.status();
        assert!(status.is_success() || response.headers()["content-type"] == "application/problem+json");
        Self { status, body: response.json().await.unwrap_or_default() }
    }

    #[track_caller]
    pub fn ok(self) -> Value {
        assert_eq!(self.status, 200, "{}", self.body);
        self.body
    }

    #[track_caller]
    pub fn refused(self, status: u16, reason: &str) {
        assert!(self.status == status && self.body["detail"].as_str().unwrap().contains(reason), "{self:?}");
    }
}

impl Client {
    pub fn with(self, signed_in: &Value) -> Self {
        Self { token: signed_in["token"].as_str().map(String::from), ..self }
    }

    /// `~` in a path stands for the client's campaign.
    pub fn request(&self, method: Method, path: &str) -> reqwest::RequestBuilder {
        let request = self.http.request(
            method,
            format!("{}/api/v1{}", self.url, path.replace('~', &format!("/campaigns/{}", self.campaign))),
        );
        self.token.iter().fold(request, |request, token| request.bearer_auth(token))
    }

    pub async fn get(&self, path: &str) -> Reply {
        Reply::of(self.request(Method::GET, path)).await
    }

    pub async fn post(&self, path: &str, body: Value) -> Reply {
        Reply::of(self.request(Method::POST, path).json(&body)).await
    }

    pub async fn founding(self) -> Self {
        let campaign = self.post("/campaigns", json!({ "name": "Atlantis", "system": "titans" })).await.ok();
        Self { campaign: campaign["id"].as_str().unwrap().into(), ..self }
    }

    pub async fn inviting(&self, role: &str, name: &str) -> Self {
        let invite = self.post("~/invites", json!({ "role": role })).await.ok();
        let guest = Self { token: None, ..self.clone() };
        let joined = guest
            .post(&format!("/invites/{}/accept", invite["code"].as_str().unwrap()), json!({ "name": name }))
            .await
            .ok();
        guest.with(&joined)
    }

    pub async fn send(&self, command: Value) -> Reply {
        self.post("~/commands", with_id(command)).await
    }

    /// Gives the id of what a command made.
    pub async fn make(&self, command: Value) -> Value {
        self.send(command).await.ok()["created"].clone()
    }

    pub async fn upload(&self, path: &str, file: impl Into<Vec<u8>>) -> Reply {
        Reply::of(self.request(Method::POST, path).body(file.into())).await
    }

    pub async fn download(&self, path: &str) -> Vec<u8> {
        let response = self.request(Method::GET, path).send().await.unwrap();
        assert_eq!(response.status(), 200, "{path}");
        response.bytes().await.unwrap().into()
    }

    pub async fn sheet(&self, character: &Value) -> Value {
        self.get(&format!("~/characters/{}/sheet", id(character))).await.ok()
    }

    /// For what the server does by itself.
    pub async fn view_when(&self, is_ready: impl Fn(&Value) -> bool) -> Value {
        for _ in 0..400 {
            match self.view().await {
                view if is_ready(&view) => return view,
                _ => tokio::time::sleep(Duration::from_millis(50)).await,
            }
        }
        panic!("it never came: {:#?}", self.log().await);
    }

    /// The caller at the seat that a member's own link leads to.
    pub async fn following(&self, link: &Value) -> Self {
        let guest = Self { token: None, ..self.clone() };
        let joined = guest.post(&format!("/invites/{}/accept", id(&link["code"])), json!({})).await.ok();
        guest.with(&joined)
    }

    /// A program with a new API token, and the token as it was made.
    pub async fn program(&self, token: Value) -> (Self, Value) {
        let made = self.post("~/api-tokens", token).await.ok();
        (self.clone().with(&made), made)
    }

    pub async fn events(&self, last_id: Option<&str>) -> Events {
        let request = last_id
            .iter()
            .fold(self.request(Method::GET, "~/events"), |request, id| request.header("last-event-id", *id));
        Events(request.send().await.unwrap().error_for_status().unwrap(), Vec::new())
    }

    pub async fn view(&self) -> Value {
        self.get("~/view").await.ok()
    }

    pub async fn log(&self) -> Vec<String> {
        texts(&self.get("~/log?limit=1000").await.ok())
    }

    pub async fn try_socket(&self, origin: Option<&str>) -> Result<Socket, SocketError> {
        self.connect("", origin).await
    }

    pub async fn connect(&self, query: &str, origin: Option<&str>) -> Result<Socket, SocketError> {
        let mut request =
            format!("{}/api/v1/campaigns/{}/socket{query}", self.url.replace("http", "ws"), self.campaign)
                .into_client_request()?;
        request.headers_mut().extend(
            self.token.iter().map(|token| (reqwest::header::AUTHORIZATION, format!("Bearer {token}").parse().unwrap())),
        );
        request.headers_mut().extend(origin.map(|origin| (reqwest::header::ORIGIN, origin.parse().unwrap())));
        Ok(Socket(tokio_tungstenite::connect_async(request).await?.0))
    }

    /// A socket, and its first message.
    pub async fn socket(&self) -> (Socket, Value) {
        let mut socket = self.try_socket(None).await.unwrap();
        let first = socket.next().await;
        (socket, first)
    }
}

pub struct Socket(pub WebSocketStream<MaybeTlsStream<TcpStream>>);

impl Socket {
    pub async fn send(&mut self, text: impl ToString) {
        self.0.send(Message::text(text.to_string())).await.unwrap();
    }

    /// Null once it has closed.
    pub async fn next(&mut self) -> Value {
        loop {
            match tokio::time::timeout(Duration::from_secs(60), self.0.next()).await.expect("the socket is silent") {
                Some(Ok(Message::Text(text))) => return serde_json::from_str(&text).unwrap(),
                Some(Ok(_)) => {}
                _ => return Value::Null,
            }
        }
    }
}

pub struct Events(pub reqwest::Response, pub Vec<u8>);

impl Events {
    /// An event's id, if it has one, and its data. Null once the stream has ended.
    pub async fn next(&mut self) -> (Option<String>, Value) {
        loop {
            let Some(end) = self.1.windows(2).position(|pair| pair == b"\n\n") else {
                match tokio::time::timeout(Duration::from_secs(60), self.0.chunk()).await.expect("the stream is silent")
                {
                    Ok(Some(chunk)) => self.1.extend(chunk),
                    _ => return (None, Value::Null),
                }
                continue;
            };
            let event = String::from_utf8(self.1.drain(..end + 2).collect()).unwrap();
            let field = |name| event.lines().find_map(|line| line.strip_prefix(name));
            if let Some(data) = field("data: ").map(|data| serde_json::from_str::<Value>(data).unwrap()) {
                assert_eq!(field("event: "), data["type"].as_str());
                return (field("id: ").map(String::from), data);
            }
        }
    }
}

pub fn with_id(mut command: Value) -> Value {
    command.as_object_mut().unwrap().entry("id").or_insert(json!(Uuid::new_v4()));
    command
}

pub fn say(text: impl ToString) -> Value {
    with_id(json!({ "type": "say", "text": text.to_string() }))
}

pub fn texts(page: &Value) -> Vec<String> {
    page["lines"].as_array().unwrap().iter().map(|line| line["text"].as_str().unwrap().into()).collect()
}

pub fn id(value: &Value) -> &str {
    value.as_str().unwrap_or_else(|| panic!("{value} is not an id"))
}

/// One field of each item of a list.
pub fn each(list: &Value, field: &str) -> Value {
    list.as_array().unwrap().iter().map(|item| item[field].clone()).collect()
}

#[track_caller]
pub fn find<'a>(list: &'a Value, field: &str, wanted: impl Into<Value>) -> &'a Value {
    let wanted = wanted.into();
    list.as_array()
        .unwrap()
        .iter()
        .find(|item| item[field] == wanted)
        .unwrap_or_else(|| panic!("no {wanted} in {list}"))
}

pub fn page(title: &str, text: &str) -> Value {
    json!({ "type": "write", "title": title, "content": { "kind": "page", "text": text } })
}

pub fn png() -> Vec<u8> {
    let mut file = std::io::Cursor::new(Vec::new());
    image::RgbImage::from_pixel(40, 30, image::Rgb([200, 0, 0])).write_to(&mut file, image::ImageFormat::Png).unwrap();
    file.into_inner()
}

pub fn wave() -> Vec<u8> {
    [&b"RIFF\x24\x08\0\0WAVEfmt "[..], &[7; 2_000]].concat()
}

/// What it printed, or why it failed.
pub async fn output(command: &mut Command) -> Result<String, String> {
    let done = command.output().await.unwrap();
    let [printed, fault] = [done.stdout, done.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    if done.status.success() { Ok(printed) } else { Err(fault) }
}
