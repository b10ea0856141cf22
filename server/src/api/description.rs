//! The OpenAPI description: what the routes and types say of themselves, with what they share said here once.

use std::sync::LazyLock;

use axum::http::header;
use axum::response::IntoResponse;
use serde_json::{Map, Value, json};

use super::Problem;
use crate::room::ServerMessage;
use crate::webhooks::WebhookMessage;

/// Real requests and their answers, which the test of who may call what records.
const EXAMPLES: &str = include_str!("examples.json");
const COMMANDS: &str = "/campaigns/{id}/commands";

#[derive(utoipa::OpenApi)]
#[openapi(
    info(
        title = "Astragal",
        description = "A virtual tabletop that runs the rules. Make a token under **Integrations** at your table, and send it as \
                       `Authorization: Bearer TOKEN`. Every answer holds only what that seat may know. To change anything at \
                       the table, send a command.\n\nA read has an `ETag`, and takes `If-None-Match`. A failure is a `Problem`."
    ),
    servers((url = "/api/v1")),
    components(schemas(Problem, ServerMessage, WebhookMessage))
)]
pub struct Description;

/// This description.
#[utoipa::path(get, path = "/openapi.json", security(()), responses((status = OK, description = "OpenAPI 3.1", body = Object)))]
pub async fn description() -> impl IntoResponse {
    static TEXT: LazyLock<String> = LazyLock::new(|| openapi().to_string());
    ([(header::CONTENT_TYPE, "application/json")], TEXT.as_str())
}

fn named(schema: &str) -> Value {
    json!({ "$ref": format!("#/components/schemas/{schema}") })
}

fn fields(object: &mut Value) -> impl Iterator<Item = (&String, &mut Value)> {
    object.as_object_mut().into_iter().flatten()
}

pub fn openapi() -> Value {
    let mut spec = json!(super::routes::all().into_openapi());
    let examples: Value = serde_json::from_str(EXAMPLES).expect("the examples are JSON");
    spec["security"] = json!([{ "token": [] }]);
    spec["components"]["securitySchemes"] = json!({ "token": { "type": "http", "scheme": "bearer" } });
    let problem = json!({ "schema": named("Problem"), "example": Problem::from(rules_core::Refusal::GmOnly) });
    spec["components"]["responses"]["Problem"] =
        json!({ "description": "Why not", "content": { "application/problem+json": problem } });
    for (path, operations) in fields(&mut spec["paths"]) {
        for (method, operation) in fields(operations) {
            complete(path, method, operation, &examples[format!("{} {path}", method.to_uppercase())]);
        }
    }
    name_commands(&mut spec, &examples);
    describe_what_is_pushed(&mut spec, &examples);
    open_up(&mut spec["components"]["schemas"]);
    spec
}

fn complete(path: &str, method: &str, operation: &mut Value, example: &Value) {
    operation["responses"]["default"] = json!({ "$ref": "#/components/responses/Problem" });
    for (place, example) in
        [("/requestBody/content", &example["request"]), ("/responses/200/content", &example["answer"])]
    {
        for (_, content) in operation.pointer_mut(place).filter(|_| !example.is_null()).into_iter().flat_map(fields) {
            content["example"] = example.clone();
        }
    }
    if method == "get" && operation["responses"]["200"].is_object() {
        operation["responses"]["304"] = json!({ "description": "The same as the `ETag` in `If-None-Match`" });
    }
    let Some(parameters) = operation.get_mut("parameters").and_then(Value::as_array_mut) else { return };
    for parameter in parameters.iter_mut().filter(|parameter| parameter["name"] == "id") {
        parameter["description"] = "The campaign".into();
    }
    if method == "get" && path.starts_with("/campaigns/{id}") {
        let guises =
            [("as", "For a GM: read as this member does"), ("at", "For a GM: read as of this line of the log")];
        parameters.extend(guises.map(|(name, description)| {
            json!({ "name": name, "in": "query", "description": description, "schema": { "type": "string", "format": "uuid" } })
        }));
    }
}

/// Gives each command a schema of its own, such as `EndTurnCommand`, so that generators and readers have a name for it.
fn name_commands(spec: &mut Value, examples: &Value) {
    let (schemas, mut requests, mut answers) = (&mut spec["components"]["schemas"], Map::new(), Map::new());
    let variants = std::mem::take(&mut schemas["Command"]["oneOf"]);
    let mut names = Vec::new();
    for mut variant in variants.as_array().into_iter().flatten().cloned() {
        let tag = ["", "/allOf/1"].iter().find_map(|place| variant.pointer(&format!("{place}/properties/type/enum/0")));
        let tag = tag.and_then(Value::as_str).expect("a command has a type").to_owned();
        let (name, example) = (format!("{}Command", rules_core::text::titled(&tag.replace('_', "-"))), &examples[&tag]);
        let name: String = name.split(' ').flat_map(|word| [word[..1].to_uppercase(), word[1..].into()]).collect();
        requests.insert(tag.clone(), json!({ "description": variant["description"], "value": example["request"] }));
        answers.insert(tag, json!({ "value": example["answer"] }));
        variant["examples"] = json!([example["request"]]);
        names.push(named(&name));
        schemas[name] = variant;
    }
    schemas["Command"]["oneOf"] = names.into();
    let operation = &mut spec["paths"][COMMANDS]["post"];
    operation["requestBody"]["content"]["application/json"] =
        json!({ "schema": named("Envelope"), "examples": requests });
    operation["responses"]["200"]["content"]["application/json"] =
        json!({ "schema": named("Accepted"), "examples": answers });
}

/// What a socket takes and sends, and what a webhook's receiver gets.
fn describe_what_is_pushed(spec: &mut Value, examples: &Value) {
    let typed = |tag| json!({ "type": "object", "required": ["type"], "properties": { "type": { "enum": [tag] } } });
    spec["components"]["schemas"]["ClientMessage"] = json!({
        "description": "What a socket takes: a command with its `id`, a signal, or a ping.",
        "oneOf": [named("Envelope"), { "allOf": [typed("signal"), named("Signal")] }, typed("ping")],
        "examples": [examples["say"]["request"], { "type": "signal", "kind": "ping", "at": [4, 4] }, { "type": "ping" }],
    });
    let socket = &examples["GET /campaigns/{id}/socket"]["answer"];
    spec["components"]["schemas"]["ServerMessage"]["examples"] = json!([socket, { "type": "update", "lines": examples["say"]["answer"]["lines"] }, { "type": "done", "id": examples["say"]["request"]["id"] }]);
    let header = |name, description| json!({ "name": name, "in": "header", "required": true, "description": description, "schema": { "type": "string" } });
    spec["webhooks"]["line"]["post"] = json!({
        "operationId": "receive_line",
        "tags": ["Integrations"],
        "summary": "A line of the log, in order and at least once, as Standard Webhooks says.",
        "security": [{}],
        "parameters": [
            header("webhook-id", "The same on every try"),
            header("webhook-timestamp", "Of this try, in seconds since 1970"),
            header("webhook-signature", "`v1,` and the HMAC-SHA256 of `ID.TIMESTAMP.BODY`, in base64"),
        ],
        "requestBody": { "content": { "application/json": { "schema": named("WebhookMessage"), "example": examples["webhook"]["request"] } } },
        "responses": { "2XX": { "description": "It has arrived" }, "410": { "description": "Switch this webhook off" } },
    });
}

/// A command is several objects joined by `allOf`, which nothing could satisfy if each forbade the others' fields.
fn open_up(schema: &mut Value) {
    match schema {
        Value::Object(fields) => {
            fields.retain(|name, value| name != "additionalProperties" || *value != false);
            fields.values_mut().for_each(open_up);
        }
        Value::Array(items) => items.iter_mut().for_each(open_up),
        _ => {}
    }
}
