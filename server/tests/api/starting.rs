//! Starting the server, and failing to.

use serde_json::json;
use tokio::process::Command;

use crate::harness::*;

async fn complaint(command: &mut Command) -> String {
    let output = command.output().await.unwrap();
    let complaint = String::from_utf8(output.stderr).unwrap();
    assert!(!output.status.success() && complaint.lines().count() == 1, "{complaint}");
    complaint
}

#[tokio::test]
async fn a_taken_port_gets_one_clear_line() {
    let database = Database::new().await;
    let server = Server::on(&database).await;
    let address = server.url.trim_start_matches("http://");
    assert!(complaint(&mut database.serve(address)).await.starts_with(&format!("astragal: can't listen on {address}")));
}

#[tokio::test]
async fn an_unreachable_database_gets_one_clear_line_without_its_password() {
    let closed = std::net::TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
    let database = Database::new().await;
    let line = complaint(
        database.serve("127.0.0.1:0").env("DATABASE_URL", format!("postgres://gm:hunter2@{closed}/astragal")),
    )
    .await;
    assert!(
        line.starts_with(&format!("astragal: can't reach PostgreSQL at {closed}")) && !line.contains("hunter2"),
        "{line}"
    );
    assert!(
        complaint(database.serve("127.0.0.1:0").env("DATABASE_URL", "mysql://localhost"))
            .await
            .contains("must look like")
    );
}

#[tokio::test]
async fn the_printed_link_makes_the_admin_once() {
    let database = Database::new().await;
    let mut server = Server::run(database.serve("127.0.0.1:0").env_remove("ASTRAGAL_ADMIN_PASSWORD")).await;
    server.printed.next_line().await.unwrap();
    let link = server.printed.next_line().await.unwrap().unwrap();
    let code = link.strip_prefix(&format!("{}/setup/", server.url)).unwrap();
    let (client, setup) = (
        server.stranger(),
        |code: &str, password: &str| json!({ "code": code, "name": "Daphne", "password": password }),
    );

    client.post("/setup", setup("guess", PASSWORD)).await.refused(403, "link");
    client.post("/setup", setup(code, "short")).await.refused(422, "from 8");
    let admin = client.clone().with(&client.post("/setup", setup(code, PASSWORD)).await.ok());
    client.post("/setup", setup(code, PASSWORD)).await.refused(403, "has been used");

    assert_eq!(admin.get("/me").await.ok(), json!({ "name": "Daphne", "guest": false, "admin": true }));
    client.post("/login", json!({ "name": "daphne", "password": PASSWORD })).await.ok();
}

#[tokio::test]
async fn it_serves_its_health_its_description_and_its_client() {
    let database = Database::new().await;
    let server = Server::on(&database).await;
    let client = server.stranger();
    let fetch = |path: &str| client.http.get(format!("{}{path}", server.url)).send();

    assert_eq!(fetch("/healthz").await.unwrap().status(), 200);
    assert!(fetch("/join/anything").await.unwrap().text().await.unwrap().contains("<title>Astragal</title>"));
    assert_eq!(fetch("/icons/harpy.svg").await.unwrap().headers()["content-type"], "image/svg+xml");

    let description = client.get("/openapi.json").await.ok();
    assert_eq!(description["openapi"], "3.1.0");
    for reference in description.to_string().split("\"$ref\":\"#").skip(1) {
        let pointer = reference.split('"').next().unwrap();
        assert!(description.pointer(pointer).is_some(), "{pointer}");
    }
}
