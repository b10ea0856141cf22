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
                       the table, send a command.\n\nA read has an `ETag`, and takes `If-None-Match`. A `GET` can have an API token as `?access_token=`. A failure is a `Problem`."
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

/// Each of an enum's variants as one object, since several generators can't join objects inside a `oneOf`.
fn flat_variants(schemas: &Value, name: &str) -> Vec<Value> {
    let flatten = |variant: &Value| {
        let Some([inner, tag]) = variant["allOf"].as_array().map(Vec::as_slice) else { return variant.clone() };
        let mut flat =
            schemas[inner["$ref"].as_str().and_then(|path| path.rsplit('/').next()).unwrap_or_default()].clone();
        let required = flat["required"].as_array().into_iter().flatten().cloned().chain(["type".into()]).collect();
        (flat["required"], flat["properties"]["type"]) = (required, tag["properties"]["type"].clone());
        flat["description"] = variant["description"].clone();
        flat
    };
    schemas[name]["oneOf"].as_array().into_iter().flatten().map(flatten).collect()
}

/// Gives each command a schema of its own, such as `EndTurnCommand`, so that generators and readers have a name for it.
fn name_commands(spec: &mut Value, examples: &Value) {
    let (schemas, mut requests, mut answers) = (&mut spec["components"]["schemas"], Map::new(), Map::new());
    let (mut names, id) = (Vec::new(), schemas["Envelope"]["allOf"][1]["properties"]["id"].take());
    for mut variant in flat_variants(schemas, "Command") {
        let tag = variant["properties"]["type"]["enum"][0].as_str().expect("a command has a type").to_owned();
        variant["properties"]["id"] = id.clone();
        let (name, example) = (format!("{}Command", rules_core::text::titled(&tag.replace('_', "-"))), &examples[&tag]);
        let name: String = name.split(' ').flat_map(|word| [word[..1].to_uppercase(), word[1..].into()]).collect();
        requests.insert(tag.clone(), json!({ "description": variant["description"], "value": example["request"] }));
        answers.insert(tag, json!({ "value": example["answer"] }));
        variant["examples"] = json!([example["request"]]);
        names.push(named(&name));
        schemas[name] = variant;
    }
    schemas["Command"]["oneOf"] = names.into();
    schemas.as_object_mut().map(|schemas| schemas.remove("Envelope"));
    let operation = &mut spec["paths"][COMMANDS]["post"];
    operation["requestBody"]["content"]["application/json"] =
        json!({ "schema": named("Command"), "examples": requests });
    operation["responses"]["200"]["content"]["application/json"] =
        json!({ "schema": named("Accepted"), "examples": answers });
}

/// What a socket takes and sends, and what a webhook's receiver gets.
fn describe_what_is_pushed(spec: &mut Value, examples: &Value) {
    let schemas = &mut spec["components"]["schemas"];
    schemas["ServerMessage"]["oneOf"] = flat_variants(schemas, "ServerMessage").into();
    let typed = |tag, mut object: Value| {
        object["properties"]["type"] = json!({ "type": "string", "enum": [tag] });
        object["required"].as_array_mut().into_iter().for_each(|required| required.push("type".into()));
        object
    };
    let signals = flat_variants(schemas, "Signal").into_iter().map(|signal| typed("signal", signal));
    let taken: Vec<_> =
        signals.chain([typed("ping", json!({ "type": "object", "required": [] })), named("Command")]).collect();
    spec["components"]["schemas"]["ClientMessage"] = json!({
        "description": "What a socket takes: a command with its `id`, a signal, or a ping.",
        "oneOf": taken,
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

/// Objects are joined by `allOf`, which nothing could satisfy if each forbade the others' fields. And a default that is a
/// whole object says nothing that its fields don't, and stops some generators.
fn open_up(schema: &mut Value) {
    match schema {
        Value::Object(fields) => {
            fields.retain(|name, value| name != "additionalProperties" || *value != false);
            if fields.contains_key("oneOf") {
                fields.retain(|name, value| name != "default" || !value.is_object());
            }
            fields.values_mut().for_each(open_up);
        }
        Value::Array(items) => items.iter_mut().for_each(open_up),
        _ => {}
    }
}
