//! Walks `tour.txt`: every route and every command, as every kind of caller.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use reqwest::Method;
use serde_json::{Value, json};
use tokio_tungstenite::tungstenite::Error as SocketError;
use uuid::Uuid;

use crate::harness::*;

pub const CALLERS: [&str; 7] = ["nobody", "stranger", "spectator", "player", "read-only token", "token", "GM"];

pub struct Call {
    /// "GET /campaigns/{id}/log", or a command's type.
    pub name: String,
    pub caller: &'static str,
    pub status: u16,
    pub request: Value,
    pub answer: Value,
    #[allow(dead_code, reason = "the benchmark of routes reads it")]
    pub time: Duration,
}

struct Tour {
    callers: Vec<Client>,
    kept: HashMap<String, String>,
    archive: Vec<u8>,
}

/// Each route's method and path, as the description spells them.
pub fn routes(spec: &Value) -> Vec<String> {
    let paths = spec["paths"].as_object().unwrap().iter();
    paths
        .flat_map(|(path, methods)| {
            methods.as_object().unwrap().keys().map(move |method| format!("{} {path}", method.to_uppercase()))
        })
        .collect()
}

fn route_of(routes: &[String], method: &str, path: &str) -> String {
    let asked = format!("{method} {}", path.split('?').next().unwrap().replace('~', "/campaigns/id"));
    let fits = |route: &&String| {
        route.split('/').count() == asked.split('/').count()
            && route.split('/').zip(asked.split('/')).all(|(part, asked)| part == asked || part.starts_with('{'))
    };
    routes.iter().filter(fits).min_by_key(|route| route.matches('{').count()).expect(&asked).clone()
}

/// Panics if anyone gets what their row's level doesn't give them, or if a row works for no one.
pub async fn walk(gm: &Client, receiver: &str) -> Vec<Call> {
    let routes = routes(&gm.get("/openapi.json").await.ok());
    let kept = [("receiver".into(), receiver.into()), ("run".into(), Uuid::new_v4().to_string())].into();
    let mut tour = Tour { callers: Vec::new(), kept, archive: Vec::new() };
    let (mut levels, mut calls) = (HashMap::from([("-", vec!["-", "-", "-", "-", "-", "-", "."])]), Vec::new());
    tour.gather(gm.clone()).await;
    let script = std::fs::read_to_string("tests/api/tour.txt").unwrap();
    for row in script.lines().filter(|row| !row.is_empty() && !row.starts_with('#')) {
        let (level, rest) = row.split_once(' ').unwrap();
        if level == "level" {
            let mut words = rest.split_whitespace();
            levels.insert(words.next().unwrap(), words.collect());
            continue;
        } else if level == "campaign" {
            let made = gm.post("/campaigns", json!({ "name": "Another", "system": rest })).await.ok();
            tour.gather(Client { campaign: id(&made["id"]).into(), ..gm.clone() }).await;
            continue;
        }
        let (call, keeping) = rest.trim().split_once(" -> ").unwrap_or((rest.trim(), ""));
        let call = tour.filled(&if call.starts_with('{') { format!("POST ~/commands {call}") } else { call.into() });
        let mut parts = call.splitn(3, ' ').chain([""]);
        let [method, path, body] = [(); 3].map(|()| parts.next().unwrap());
        let (first, mut last_answer) = (calls.len(), None);
        for (place, expected) in levels[level].iter().enumerate().filter(|(_, expected)| **expected != "-") {
            // A refusal doesn't wait for a large file, which would end in a broken pipe.
            let body = if body == "@archive" && *expected != "." { "" } else { body };
            let mut made = tour.call(place, method, path, body).await;
            let Call { status, caller, answer, .. } = &made;
            // A second try at the same thing may come too late, but that is never for want of leave.
            let is_through = *status == 200
                || (method != "GET"
                    && [404, 409, 422].contains(status)
                    && !answer["detail"].to_string().contains("campaign"));
            assert!(
                if *expected == "." { is_through } else { status.to_string() == *expected },
                "{row}\n{caller} got {status}: {answer}"
            );
            last_answer = (*status == 200).then(|| answer.clone()).or(last_answer);
            made.name =
                if path == "~/commands" { id(&made.request["type"]).into() } else { route_of(&routes, method, path) };
            calls.push(made);
        }
        assert!(last_answer.is_some() || level == "spent", "{row}\nworks for no one: {}", calls.last().unwrap().answer);
        for (name, pointer) in keeping.split_whitespace().map(|kept| kept.split_once('=').unwrap()) {
            let value =
                last_answer.as_ref().unwrap().pointer(pointer).unwrap_or_else(|| panic!("{row}\n{last_answer:?}"));
            tour.kept.insert(name.into(), value.as_str().map_or_else(|| value.to_string(), String::from));
        }
        calls.truncate(if level == "-" { first } else { calls.len() });
    }
    calls
}

impl Tour {
    async fn gather(&mut self, gm: Client) {
        let account = json!({ "name": Uuid::new_v4(), "password": PASSWORD });
        gm.post("/accounts", account.clone()).await.ok();
        let (nobody, player) = (Client { token: None, ..gm.clone() }, gm.inviting("player", "Ann").await);
        for (name, member) in [("player", &player), ("extra", &gm.inviting("player", "Bob").await)] {
            self.kept.insert(name.into(), id(&member.get("~").await.ok()["you"]).into());
        }
        self.callers = vec![
            nobody.clone(),
            nobody.clone().with(&nobody.post("/login", account).await.ok()),
            gm.inviting("spectator", "Wat").await,
            player,
            gm.program(json!({ "name": "Reader", "is_read_only": true })).await.0,
            gm.program(json!({ "name": "Helper" })).await.0,
            gm,
        ];
    }

    fn filled(&self, call: &str) -> String {
        let mut pieces = call.split('$');
        let start = pieces.next().unwrap().to_owned();
        pieces.fold(start, |done, piece| {
            let (name, rest) =
                piece.split_at(piece.find(|letter: char| !letter.is_alphabetic()).unwrap_or(piece.len()));
            done + &self.kept[name] + rest
        })
    }

    async fn call(&mut self, place: usize, method: &str, path: &str, body: &str) -> Call {
        let client = &self.callers[place];
        let request = match serde_json::from_str(body) {
            Ok(command) if path.ends_with("/commands") => with_id(command),
            Ok(request) => request,
            Err(_) if body.is_empty() => Value::Null,
            Err(_) => body.replace("\\n", "\n").into(),
        };
        let bytes = match request.as_str() {
            Some("@picture") => png(),
            Some("@sound") => wave(),
            Some("@archive") => self.archive.clone(),
            Some(text) => text.into(),
            None if request.is_null() => Vec::new(),
            None => request.to_string().into(),
        };
        let start = Instant::now();
        let done = |status, answer| {
            let request = if body.starts_with('@') { Value::Null } else { request };
            Call { name: String::new(), caller: CALLERS[place], status, request, answer, time: start.elapsed() }
        };
        if path == "~/socket" {
            return match client.try_socket(None).await {
                Ok(mut socket) => done(200, socket.next().await),
                Err(SocketError::Http(refusal)) => done(refusal.status().as_u16(), Value::Null),
                Err(fault) => panic!("{fault}"),
            };
        }
        let response =
            client.request(Method::from_bytes(method.as_bytes()).unwrap(), path).body(bytes).send().await.unwrap();
        let kind = response.headers().get("content-type").map_or("", |kind| kind.to_str().unwrap()).to_owned();
        let status = response.status().as_u16();
        assert_eq!(kind == "application/problem+json", status != 200, "{method} {path}");
        if kind == "text/event-stream" {
            return done(status, Events(response, Vec::new()).next().await.1);
        }
        let (bytes, call) = (response.bytes().await.unwrap(), done(status, Value::Null));
        let answer = if kind.contains("json") {
            serde_json::from_slice(bytes.trim_ascii().rsplit(|byte| *byte == b'\n').next().unwrap()).unwrap()
        } else if kind.starts_with("text/") {
            String::from_utf8_lossy(&bytes).into()
        } else {
            Value::Null
        };
        if kind == "application/zip" {
            self.archive = bytes.into();
        }
        Call { answer, ..call }
    }
}
