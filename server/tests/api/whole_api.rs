//! Who may call what, for the whole API. With `UPDATE_DOCS=1`, the calls become the description's examples.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Value, json};

use crate::harness::*;
use crate::receiver::Receiver;
use crate::tour;

const COMMANDS: &str = "POST /campaigns/{id}/commands";

fn commands(spec: &Value) -> Vec<String> {
    let variants = spec["components"]["schemas"]["Command"]["oneOf"].as_array().unwrap().iter();
    let variants = variants.map(|variant| spec.pointer(&id(&variant["$ref"])[1..]).unwrap());
    variants.map(|variant| id(&variant["properties"]["type"]["enum"][0]).into()).collect()
}

#[tokio::test]
async fn every_route_and_command_lets_in_only_those_that_it_should() {
    let database = Database { private_webhooks: true, ..Database::new().await };
    let mut server = Server::run(database.serve("127.0.0.1:0").env_remove("ASTRAGAL_ADMIN_PASSWORD")).await;
    server.printed.next_line().await.unwrap();
    let link = server.printed.next_line().await.unwrap().unwrap();
    let setup = json!({ "code": link.rsplit('/').next(), "name": "admin", "password": PASSWORD });
    let signed_in = server.stranger().post("/setup", setup.clone()).await.ok();
    let (gm, mut receiver) = (server.stranger().with(&signed_in).founding().await, Receiver::new().await);
    let (spec, url) = (gm.get("/openapi.json").await.ok(), receiver.url());
    let received = tokio::spawn(async move { receiver.next().await.json() });

    let calls = tour::walk(&gm, &url).await;

    let tried: BTreeSet<_> = calls.iter().map(|call| call.name.clone()).chain([COMMANDS.into()]).collect();
    let untried: Vec<_> =
        [tour::routes(&spec), commands(&spec)].concat().into_iter().filter(|name| !tried.contains(name)).collect();
    assert!(untried.is_empty(), "tour.txt needs rows for {untried:?}");
    if std::env::var_os("UPDATE_DOCS").is_some() {
        let worked = calls.into_iter().filter(|call| call.status == 200);
        let mut examples: BTreeMap<_, _> = worked.map(|call| (call.name, (call.request, call.answer))).collect();
        examples.insert("POST /setup".into(), (setup, signed_in));
        examples.insert("webhook".into(), (received.await.unwrap(), Value::Null));
        examples.insert("GET /openapi.json".into(), (Value::Null, json!({ "openapi": spec["openapi"] })));
        let rows = examples.into_iter().map(|(name, (request, answer))| {
            format!("{}: {}", json!(name), json!({ "request": request, "answer": shortened("", answer) }))
        });
        let text = format!("{{\n{}\n}}\n", rows.collect::<Vec<_>>().join(",\n"));
        let text = text.replace(&server.url, "http://127.0.0.1:7420").replace(&url, "https://bot.example/hook");
        std::fs::write("src/api/examples.json", text).unwrap();
    }
}

/// Short enough to read, and with nothing that looks like a live secret.
fn shortened(name: &str, value: Value) -> Value {
    match value {
        Value::Array(items) => items.into_iter().take(2).map(|item| shortened("", item)).collect(),
        Value::Object(fields) => {
            let most = if ["schemas", "suggestions"].contains(&name) { 1 } else { usize::MAX };
            // Some tools follow a `$ref` even inside an example.
            let fields = fields.into_iter().filter(|(_, value)| most > 1 || !value.to_string().contains("$ref"));
            fields.take(most).map(|(name, value)| (name.clone(), shortened(&name, value))).collect()
        }
        Value::String(text) if ["token", "secret", "code", "url"].contains(&name) => {
            format!("{}…", text.rfind(['_', '/']).map_or(&text[..4], |end| &text[..=end])).into()
        }
        Value::String(text) => text.chars().take(400).collect::<String>().into(),
        value => value,
    }
}

#[test]
fn every_route_and_command_is_described_with_an_example() {
    let spec = astragal::openapi();
    let mut lacking = Vec::new();
    for route in tour::routes(&spec) {
        let (method, path) = route.split_once(' ').unwrap();
        let operation = &spec["paths"][path][method.to_lowercase()];
        let bodies =
            [&operation["requestBody"], &operation["responses"]["200"]].map(|body| body["content"].as_object());
        let is_shown = |body: &Value| {
            body["schema"]["format"] == "binary"
                || (body["schema"].is_object() && !(body["example"].is_null() && body["examples"].is_null()))
        };
        let is_whole = operation["summary"].is_string()
            && bodies.into_iter().flatten().flat_map(|body| body.values()).all(is_shown);
        lacking.extend((!is_whole).then_some(route));
    }
    let examples =
        &spec["paths"]["/campaigns/{id}/commands"]["post"]["requestBody"]["content"]["application/json"]["examples"];
    let is_lacking =
        |name: &String| !examples[name]["description"].is_string() || examples[name]["value"]["type"] != **name;
    lacking.extend(commands(&spec).into_iter().filter(is_lacking));
    assert!(lacking.is_empty(), "{lacking:?} need a doc comment, or a run with UPDATE_DOCS=1");
}
