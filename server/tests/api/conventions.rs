//! What programs expect of any API: ETags, idempotency keys, rate limits and CORS.

use reqwest::Method;
use serde_json::json;

use crate::harness::*;

const ELSEWHERE: &str = "http://elsewhere.test";

#[tokio::test]
async fn an_etag_changes_only_with_what_its_reader_may_know() {
    let table = Table::new().await;
    for path in ["~/view", "~/log?before=end", "~/characters"] {
        let read = |tag: String| table.ann.request(Method::GET, path).header("if-none-match", tag).send();
        let tag = read(String::new()).await.unwrap().headers()["etag"].to_str().unwrap().to_owned();
        let bandit = table.gm.make(json!({ "type": "add_character", "template": "bandit", "hidden": true })).await;
        table.gm.send(say("/gmroll 1d6")).await.ok();
        let same = read(format!("\"other\", W/{tag}")).await.unwrap();
        assert_eq!((same.status().as_u16(), same.text().await.unwrap()), (304, String::new()), "{path}");

        table.gm.send(json!({ "type": "hide", "character": bandit, "hidden": false })).await.ok();
        table.gm.send(say("Look out")).await.ok();
        assert_eq!(read(tag).await.unwrap().status(), 200, "{path}");
    }
}

#[tokio::test]
async fn an_idempotency_key_runs_a_command_or_an_upload_once() {
    let mut table = Table::new().await;
    let roll = json!({ "type": "say", "text": "/roll 20d20" });
    let send = async |gm: &Client, path: &str, key: &str, body: Vec<u8>| {
        Reply::of(gm.request(Method::POST, path).header("idempotency-key", key).body(body)).await
    };
    let requests = [("~/commands", roll.to_string().into()), ("~/uploads", png()), ("~/scenes/import", png())];
    let mut first = Vec::new();
    for (path, body) in &requests {
        first.push(send(&table.gm, path, path, body.clone()).await.ok());
    }
    table.restart().await;
    for ((path, body), first) in requests.into_iter().zip(first) {
        assert_eq!(send(&table.gm, path, &format!("\"{path}\""), body).await.ok(), first);
    }
    let view = table.gm.view().await;
    assert_eq!([&view["papers"], &view["scenes"]].map(|list| list.as_array().unwrap().len()), [1, 2]);

    for name in ["One", "Two"] {
        let ((bot, _), words) =
            (table.gm.program(json!({ "name": name })).await, json!({ "type": "say", "text": name }));
        assert_eq!(
            texts(&send(&bot, "~/commands", "1", words.to_string().into()).await.ok()),
            [format!("admin: {name}")]
        );
    }

    let command = say("Once");
    table.gm.send(command.clone()).await.ok();
    assert_eq!(
        texts(&send(&table.gm, "~/commands", id(&command["id"]), roll.to_string().into()).await.ok()),
        ["admin: Once"]
    );
    send(&table.gm, "~/commands", "another", command.to_string().into()).await.refused(400, "differ");
    send(&table.gm, "~/commands", &"k".repeat(256), roll.to_string().into()).await.refused(400, "1 to 255");
}

#[tokio::test]
async fn a_runaway_bot_is_told_how_long_to_wait_and_its_player_plays_on() {
    let database = Database::new().await;
    let server = Server::run(database.serve("127.0.0.1:0").env_remove("ASTRAGAL_RATE_LIMITS")).await;
    let gm = server.admin().await.founding().await;
    let (bot, _) = gm.program(json!({ "name": "Runaway" })).await;
    let (mut socket, _) = bot.socket().await;
    for _ in 0..20_000 {
        socket.send(json!({ "type": "nothing" })).await;
        if socket.next().await["problem"]["code"] == "too-fast" {
            break;
        }
    }
    let burst = (0..200).map(|_| bot.request(Method::GET, "~").send());
    let answers = futures_util::future::try_join_all(burst).await.unwrap();
    let refused = answers.into_iter().find(|answer| answer.status() == 429).unwrap();
    assert_eq!(refused.headers()["retry-after"], "1");
    assert_eq!(refused.json::<serde_json::Value>().await.unwrap()["code"], "too-fast");
    gm.send(say("Still here")).await.ok();
}

#[tokio::test]
async fn another_sites_page_can_call_with_a_token_and_with_nothing_else() {
    let table = Table::new().await;
    let (nobody, (bot, made)) =
        (Client { token: None, ..table.gm.clone() }, table.gm.program(json!({ "name": "Page" })).await);
    let from_elsewhere = |client: &Client, method, path: &str| client.request(method, path).header("origin", ELSEWHERE);
    let may_read = |answer: &reqwest::Response| {
        assert!(!answer.headers().contains_key("access-control-allow-credentials"));
        answer.headers().get("access-control-allow-origin").is_some_and(|origin| origin == ELSEWHERE)
    };
    for (path, names, is_allowed) in [
        ("~/commands", "authorization,idempotency-key", true),
        ("~/commands", "content-type", false),
        ("/login", "authorization", false),
    ] {
        let asking = from_elsewhere(&nobody, Method::OPTIONS, path).header("access-control-request-method", "POST");
        assert_eq!(may_read(&asking.header("access-control-request-headers", names).send().await.unwrap()), is_allowed);
    }
    let answer = from_elsewhere(&bot, Method::POST, "~/commands").json(&say("Hello")).send().await.unwrap();
    assert!(answer.status() == 200 && may_read(&answer));
    assert!(nobody.connect(&format!("?access_token={}", id(&made["token"])), Some(ELSEWHERE)).await.is_ok());
    let invite =
        Reply::of(from_elsewhere(&table.gm, Method::POST, "~/invites").json(&json!({ "role": "player" }))).await.ok();
    assert!(id(&invite["url"]).starts_with(&table.server.url));

    let with_cookie = |path| {
        from_elsewhere(&nobody, Method::GET, path)
            .header("cookie", format!("astragal={}", table.gm.token.as_ref().unwrap()))
    };
    for path in ["~/view", "~/socket"] {
        Reply::of(with_cookie(path)).await.refused(403, "another site");
    }
    Reply::of(with_cookie("~/view?access_token=")).await.refused(401, "only an API token");
    Reply::of(with_cookie("~/view").header("authorization", "Basic x")).await.refused(401, "Sign in");
    let login = json!({ "name": "admin", "password": PASSWORD });
    Reply::of(from_elsewhere(&bot, Method::POST, "/login").json(&login)).await.refused(403, "another site");
}
