//! Who gets in, and to what.

use reqwest::Method;
use serde_json::json;

use crate::harness::*;

#[tokio::test]
async fn a_campaign_is_closed_to_all_but_its_members() {
    let table = Table::new().await;
    let outsider = Client {
        campaign: table.gm.campaign.clone(),
        ..table.server.admin().await.founding().await.inviting("gm", "Eve").await
    };
    let nobody = Client { token: None, ..table.gm.clone() };
    let forger = Client { token: Some("0".repeat(32)), ..table.gm.clone() };
    for (client, status, reason) in
        [(nobody, 401, "Sign in"), (forger, 401, "Sign in"), (outsider, 404, "no such campaign")]
    {
        client.get("~/view").await.refused(status, reason);
        client.get("~/log").await.refused(status, reason);
        client.send(say("hello")).await.refused(status, reason);
        client.post("~/invites", json!({ "role": "gm" })).await.refused(status, reason);
        assert!(client.try_socket(None).await.is_err());
    }
    assert!(table.gm.log().await.is_empty());
}

#[tokio::test]
async fn roles_limit_what_members_do() {
    let table = Table::new().await;
    let (hero, bandit) = table.face_off().await;
    let watcher = table.gm.inviting("spectator", "Wat").await;
    let sheet = |character: &serde_json::Value| format!("~/characters/{}/sheet", character.as_str().unwrap());

    table.ann.post("~/invites", json!({ "role": "gm" })).await.refused(403, "Only the GM");
    table.ann.send(json!({ "type": "damage", "character": bandit, "amount": 9 })).await.refused(403, "Only the GM");
    table.ann.post("/campaigns", json!({ "name": "Mine", "system": "titans" })).await.refused(403, "guest");
    table.ann.post("/accounts", json!({ "name": "Ann", "password": PASSWORD })).await.refused(403, "admin");
    table.ann.get(&sheet(&bandit)).await.refused(403, "not yours");
    table.bob.get(&sheet(&hero)).await.refused(403, "not yours");
    table.ann.get(&sheet(&hero)).await.ok();
    watcher.send(json!({ "type": "take_hero", "template": "archer" })).await.refused(403, "Spectators");
    watcher.send(say("Go on!")).await.ok();
}

#[tokio::test]
async fn one_link_seats_a_group_and_tells_namesakes_apart() {
    let table = Table::new().await;
    let invite = table.gm.post("~/invites", json!({ "role": "player" })).await.ok();
    let code = invite["code"].as_str().unwrap();
    assert_eq!(invite["url"], format!("{}/join/{code}", table.server.url));

    let accept = format!("/invites/{code}/accept");
    for client in [table.server.stranger(), table.server.stranger(), table.ann.clone(), table.gm.clone()] {
        client.post(&accept, json!({ "name": "ann" })).await.ok();
    }
    table.server.stranger().post(&accept, json!({ "name": "  " })).await.refused(422, "empty");
    table.server.stranger().post("/invites/guess/accept", json!({ "name": "Eve" })).await.refused(404, "invite");

    let view = table.gm.view().await;
    let mut names: Vec<_> =
        view["members"].as_array().unwrap().iter().map(|member| member["name"].as_str().unwrap()).collect();
    names.sort();
    assert_eq!((names, &view["role"]), (vec!["Ann", "Bob", "admin", "ann 2", "ann 3"], &json!("gm")));
}

#[tokio::test]
async fn passwords_cookies_and_signing_out() {
    let table = Table::new().await;
    let stranger = table.server.stranger();
    table.gm.post("/accounts", json!({ "name": "Gwen", "password": PASSWORD })).await.ok();
    table.gm.post("/accounts", json!({ "name": "GWEN", "password": PASSWORD })).await.refused(409, "already");
    for (name, password) in [("Gwen", "wrong"), ("nobody", PASSWORD), ("Ann", ""), ("a\0", "")] {
        stranger.post("/login", json!({ "name": name, "password": password })).await.refused(401, "don't match");
    }

    let response = stranger
        .request(Method::POST, "/login")
        .json(&json!({ "name": "Gwen", "password": PASSWORD }))
        .send()
        .await
        .unwrap();
    let cookie = response.headers()["set-cookie"].to_str().unwrap();
    assert!(cookie.contains("; HttpOnly; SameSite=Lax"));
    let with_cookie =
        |method, path| Reply::of(stranger.request(method, path).header("cookie", cookie.split(';').next().unwrap()));
    assert_eq!(with_cookie(Method::GET, "/campaigns").await.ok(), json!({ "campaigns": [] }));
    with_cookie(Method::POST, "/logout").await.ok();
    with_cookie(Method::GET, "/campaigns").await.refused(401, "Sign in");
}

#[tokio::test]
async fn guessing_at_invites_meets_a_limit() {
    let database = Database::new().await;
    let server = Server::run(database.serve("127.0.0.1:0").env_remove("ASTRAGAL_RATE_LIMITS")).await;
    let stranger = server.stranger();
    let replies = futures_util::future::join_all((0..150).map(|_| stranger.get("/invites/guess"))).await;
    replies.into_iter().find(|reply| reply.status != 404).unwrap().refused(429, "the limit is 60");
}
