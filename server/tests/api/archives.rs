//! Exports, copies, the bin and backups.

use std::io::{Cursor, Read, Write};

use reqwest::Method;
use serde_json::{Value, json};

use crate::harness::*;

/// A campaign with a file, a secret, a note, and a fight that bots have played. Gives the picture's path.
async fn lived_in(table: &Table) -> String {
    let picture = table.gm.upload("~/uploads?name=Seal.png", png()).await.ok()["id"].clone();
    table.gm.send(json!({ "type": "show", "paper": picture, "to": { "everyone": true } })).await.ok();
    table.gm.send(json!({ "type": "add_character", "template": "cyclops", "hidden": true, "at": [15, 9] })).await.ok();
    table.bob.send(json!({ "type": "take_hero", "template": "archer" })).await.ok();
    table.bob.send(say("/w gm I have the seal")).await.ok();
    table.ann.send(page("Suspects", "Bob.")).await.ok();
    table.face_off().await;
    for _ in 0..60 {
        let view = table.gm.view().await;
        table
            .gm
            .send(match &view["prompts"][0]["id"] {
                Value::Null => json!({ "type": "bot_step", "turn": view["turns"][0]["turn"] }),
                prompt => json!({ "type": "time_out", "prompt": prompt }),
            })
            .await;
    }
    assert!(table.gm.log().await.iter().any(|line| line.starts_with("Attack")));
    format!("~/pictures/{}", id(&picture))
}

async fn all_of(client: &Client, picture: &str) -> (Value, Value, Vec<u8>) {
    (client.view().await, client.get("~/log?limit=1000").await.ok(), client.download(picture).await)
}

fn rewritten(archive: &[u8], name: &str, change: impl Fn(String) -> String) -> Vec<u8> {
    let (mut old, mut new) =
        (zip::ZipArchive::new(Cursor::new(archive)).unwrap(), zip::ZipWriter::new(Cursor::new(Vec::new())));
    for index in 0..old.len() {
        let (mut file, mut bytes) = (old.by_index(index).unwrap(), Vec::new());
        file.read_to_end(&mut bytes).unwrap();
        let own = file.name().unwrap().into_owned();
        new.start_file(&own, zip::write::SimpleFileOptions::default()).unwrap();
        new.write_all(&if own == name { change(String::from_utf8(bytes).unwrap()).into() } else { bytes }).unwrap();
    }
    new.finish().unwrap().into_inner()
}

fn backups(database: &Database, kind: &str) -> Vec<std::path::PathBuf> {
    let all = std::fs::read_dir(database.folder.path().join("backups")).into_iter().flatten().flatten();
    all.filter(|file| file.file_name().to_string_lossy().starts_with(kind)).map(|file| file.path()).collect()
}

#[tokio::test]
async fn exported_and_imported_elsewhere_every_member_has_the_same_view_and_log() {
    let table = Table::new().await;
    let picture = lived_in(&table).await;
    table.ann.get("~/export").await.refused(403, "Only the GM");
    let (archive, database) = (table.gm.download("~/export").await, Database::sqlite());

    let server = Server::on(&database).await;
    let mut gm = server.admin().await;
    gm.campaign = id(&gm.upload("/campaigns/import", archive).await.ok()["id"]).into();
    assert_eq!(all_of(&gm, &picture).await, all_of(&table.gm, &picture).await);
    for old in [&table.ann, &table.bob] {
        let link = gm.post(&format!("~/members/{}/link", id(&old.view().await["you"])), json!({})).await.ok();
        assert_eq!(all_of(&gm.following(&link).await, &picture).await, all_of(old, &picture).await);
    }
}

#[tokio::test]
async fn a_damaged_or_newer_archive_is_refused_whole() {
    let table = Table::new().await;
    table.gm.upload("~/uploads", png()).await.ok();
    table.face_off().await;
    let archive = table.gm.download("~/export").await;
    let mut flipped = archive.clone();
    flipped[archive.windows(12).position(|bytes| bytes == b"events.jsonl").unwrap() + 200] ^= 1;
    let without_a_line =
        |text: String| text.lines().enumerate().filter(|(n, _)| *n != 2).map(|(_, line)| format!("{line}\n")).collect();

    for (file, reason) in [
        (archive[..archive.len() / 2].to_vec(), "cut short"),
        (flipped, "is damaged"),
        (rewritten(&archive, "manifest.json", |text| text.replace("\"version\":1", "\"version\":2")), "newer Astragal"),
        (rewritten(&archive, "events.jsonl", without_a_line), "event 3 is damaged"),
        (png(), "not a zip"),
    ] {
        table.gm.upload("/campaigns/import", file).await.refused(422, reason);
    }
    assert_eq!(each(&table.gm.get("/campaigns").await.ok()["campaigns"], "name"), json!(["Atlantis"]));
}

#[tokio::test]
async fn a_copy_goes_its_own_way_and_a_deleted_campaign_waits_in_the_bin() {
    let table = Table::new().await;
    table.face_off().await;
    let made = table.gm.post("~/copy", json!({ "name": "Lemuria" })).await.ok();
    let (copy, log) = (Client { campaign: id(&made["id"]).into(), ..table.gm.clone() }, table.gm.log().await);
    copy.send(say("Only here")).await.ok();
    assert_eq!(copy.log().await[..log.len()], log);
    assert_eq!(copy.view().await["campaign"]["name"], "Lemuria");

    Reply::of(table.ann.request(Method::DELETE, "~")).await.refused(403, "Only the GM");
    Reply::of(table.gm.request(Method::DELETE, "~")).await.ok();
    assert_eq!(table.ann.get("~/view").await.status, 404);
    assert_eq!(find(&table.gm.get("/campaigns").await.ok()["campaigns"], "name", "Atlantis")["is_deleted"], true);
    table.gm.post("~/restore", json!({})).await.ok();
    assert_eq!(table.gm.log().await, log);
}

#[tokio::test]
async fn a_running_server_is_backed_up_and_moved_to_sqlite_and_back() {
    let table = Table::new().await;
    let (picture, folder) = (lived_in(&table).await, tempfile::tempdir().unwrap());
    let file = folder.path().join("all.zip").display().to_string();
    let (sqlite, last) = (Database::sqlite(), Database::new().await);

    for (from, to) in [(&table.database, &sqlite), (&sqlite, &last)] {
        output(&mut from.command(&["backup", &file])).await.unwrap();
        output(&mut to.command(&["restore", &file])).await.unwrap();
    }
    let server = Server::on(&last).await;
    for old in [&table.gm, &table.ann, &table.bob] {
        let moved = Client { url: server.url.clone(), ..old.clone() };
        assert_eq!(all_of(&moved, &picture).await, all_of(old, &picture).await);
    }
    server.admin().await;

    assert!(output(&mut last.command(&["restore", &file])).await.unwrap_err().contains("in use"));
    std::fs::write(&file, &std::fs::read(&file).unwrap()[..2_000]).unwrap();
    assert!(output(&mut Database::sqlite().command(&["restore", &file])).await.unwrap_err().contains("cut short"));
}

#[tokio::test]
async fn backups_run_daily_and_before_a_migration_and_seven_are_kept() {
    let mut table = Table::new().await;
    table.gm.send(say("Keep this")).await.ok();
    let folder = table.database.folder.path().join("backups");
    std::fs::create_dir_all(&folder).unwrap();
    for day in 1..=7 {
        let old = std::fs::File::create(folder.join(format!("daily-2001-01-0{day}-000000.zip"))).unwrap();
        old.set_modified(std::time::UNIX_EPOCH).unwrap();
    }
    table.database.execute("DROP TABLE snapshots; DELETE FROM _sqlx_migrations WHERE version = 2").await;
    table.restart().await;
    table.gm.view_when(|_| backups(&table.database, "daily-2001").len() == 6).await;
    assert_eq!(backups(&table.database, "daily").len(), 7);

    let (earlier, database) = (backups(&table.database, "before-upgrade").remove(0), Database::sqlite());
    output(&mut database.command(&["restore", earlier.to_str().unwrap()])).await.unwrap();
    let server = Server::on(&database).await;
    assert_eq!(Client { url: server.url.clone(), ..table.ann.clone() }.log().await, ["admin: Keep this"]);
}
