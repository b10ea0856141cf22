//! The journal, tables, encounters, loot, the library and sound.

use reqwest::Method;
use serde_json::{Value, json};

use crate::harness::*;

fn table_of(title: &str, roll: &str, rows: Value) -> Value {
    json!({ "type": "write", "title": title, "content": { "kind": "table", "roll": roll, "rows": rows } })
}

#[tokio::test]
async fn a_page_reaches_only_its_readers_and_never_with_its_secrets() {
    let table = Table::new().await;
    let [seen, unseen] =
        [table.gm.upload("~/uploads", png()).await.ok(), table.gm.upload("~/uploads", png()).await.ok()]
            .map(|made| id(&made["id"]).to_owned());
    let text =
        format!("The mayor smiles. ![]({seen})\n:::gm\n```\n:::\n```\nHe is a vampire. ![]({unseen})\n:::\nHe waves.");
    let mayor = table.gm.make(page("Mayor", &text)).await;
    let (path, (mut socket, _)) = (format!("~/papers/{}", id(&mayor)), table.ann.socket().await);
    table.ann.get(&path).await.refused(404, "no such");

    let ann = table.ann.view().await["you"].clone();
    table.gm.send(json!({ "type": "show", "paper": mayor, "to": { "members": [ann] } })).await.ok();
    let update = socket.next().await;
    assert!(update["papers"][0]["title"] == "Mayor" && !update.to_string().contains("vampire"));
    assert_eq!(table.ann.get(&path).await.ok()["content"]["text"], format!("The mayor smiles. ![]({seen})\nHe waves."));
    table.ann.download(&format!("~/pictures/{seen}")).await;
    table.ann.get(&format!("~/pictures/{unseen}")).await.refused(404, "no such");
    table.bob.get(&path).await.refused(404, "no such");

    let found = async |client: &Client, words: &str| {
        each(&client.get(&format!("~/search?q={words}")).await.ok()["found"], "title")
    };
    assert_eq!(
        [found(&table.ann, "smiles").await, found(&table.gm, "vampire+mayor").await],
        [json!(["Mayor"]), json!(["Mayor"])]
    );
    assert_eq!([found(&table.ann, "vampire+mayor").await, found(&table.bob, "mayor").await], [json!([]), json!([])]);
    assert!(found(&table.bob, "dory").await.as_array().unwrap().contains(&json!("Dory")));
}

#[tokio::test]
async fn a_players_note_is_their_own_and_a_stale_save_loses_nothing() {
    let table = Table::new().await;
    let note = table.ann.make(page("Plan", "Rob the GM.")).await;
    let path = format!("~/papers/{}", id(&note));
    table.gm.get(&path).await.refused(404, "no such");
    table.gm.get(&format!("{path}?as={}", id(&table.ann.view().await["you"]))).await.refused(404, "no such");

    let edition = table.ann.get(&path).await.ok()["edition"].clone();
    let save = |text| json!({ "type": "write", "paper": note, "edition": edition, "content": { "kind": "page", "text": text } });
    table.ann.send(save("From the phone")).await.ok();
    table.ann.send(save("From the desk")).await.refused(409, "Someone else has saved");
    assert_eq!(table.ann.get(&path).await.ok()["content"]["text"], "From the phone");
}

#[tokio::test]
async fn tables_nest_and_a_loop_is_refused() {
    let table = Table::new().await;
    table.gm.send(table_of("Gems", "", json!([{ "from": 1, "to": 6, "text": "[[3d1]] opals" }]))).await.ok();
    let rows = json!([{ "from": 1, "to": 1, "text": "Dust" }, { "from": 2, "to": 12, "text": "A bag of [[gems]]" }]);
    let roll = |table: Value, is_open| json!({ "type": "roll_table", "table": table, "is_open": is_open });
    let loot = table.gm.make(table_of("Loot", "2d6", rows)).await;
    assert!(texts(&table.gm.send(roll(loot.clone(), false)).await.ok())[0].contains("A bag of 3 opals"));
    assert!(table.ann.log().await.is_empty());
    table.gm.send(roll(loot, true)).await.ok();
    assert!(table.ann.log().await[0].contains("A bag of 3 opals"));

    let endless = table.gm.make(table_of("Again", "", json!([{ "from": 1, "to": 1, "text": "[[Again]]" }]))).await;
    table.gm.send(roll(endless, true)).await.refused(422, "tables deep");
}

#[tokio::test]
async fn an_encounter_is_placed_by_one_command_and_taken_away_by_one_undo() {
    let table = Table::new().await;
    let cast = json!([{ "template": "bandit", "count": 3 }, { "template": "cyclops", "count": 1 }]);
    let ambush = table
        .gm
        .make(json!({ "type": "write", "title": "Ambush", "content": { "kind": "encounter", "cast": cast } }))
        .await;
    table.gm.send(json!({ "type": "place_encounter", "encounter": ambush, "hidden": true })).await.ok();
    assert_eq!(each(&table.gm.view().await["tokens"], "hidden"), json!([true, true, true, true]));
    assert_eq!(table.ann.view().await["tokens"], json!([]));
    table.gm.send(json!({ "type": "undo" })).await.ok();
    assert_eq!(table.gm.view().await["tokens"], json!([]));
}

#[tokio::test]
async fn loot_is_taken_split_bought_and_sold_and_nothing_is_made_or_lost() {
    let table = Table::new().await;
    let hero = table.ann.make(json!({ "type": "take_hero", "template": "hoplite" })).await;
    let other = table.bob.make(json!({ "type": "take_hero", "template": "archer" })).await;
    let coins = async |who| table.gm.sheet(who).await["coins"].as_i64().unwrap();
    let (start, others) = (coins(&hero).await, coins(&other).await);
    let hand = |kind: &str, hoard: &Value, entry: &str, quantity: i32| json!({ "type": kind, "character": hero, "hoard": hoard, "entry": entry, "quantity": quantity });

    let chest = table
        .gm
        .make(json!({ "type": "set_hoard", "coins": 101, "items": [{ "entry": "club", "quantity": 2 }] }))
        .await;
    table.ann.send(hand("take", &chest, "club", 1)).await.refused(404, "no such");
    table.gm.send(json!({ "type": "set_hoard", "hoard": chest, "is_open": true })).await.ok();
    table.bob.send(hand("take", &chest, "club", 1)).await.refused(403, "");
    let (first, second) =
        tokio::join!(table.ann.send(hand("take", &chest, "club", 2)), table.gm.send(hand("take", &chest, "club", 2)));
    assert_eq!([first.status, second.status].iter().filter(|status| status.is_success()).count(), 1);
    table.bob.send(json!({ "type": "split", "hoard": chest })).await.ok();
    assert_eq!([coins(&hero).await - start, coins(&other).await - others], [50, 50]);
    assert_eq!(table.ann.view().await["hoards"][0]["coins"], 1);

    let wares = json!([{ "entry": "club", "quantity": 9, "price": 500 }]);
    let smith =
        table.gm.make(json!({ "type": "set_hoard", "kind": "merchant", "is_open": true, "items": wares })).await;
    table.ann.send(hand("take", &smith, "club", 2)).await.refused(422, "That costs");
    table.ann.send(hand("take", &smith, "club", 1)).await.ok();
    table.ann.send(hand("stow", &smith, "club", 1)).await.ok();
    let stash = table.gm.make(json!({ "type": "set_hoard", "kind": "stash", "is_open": true })).await;
    table.ann.send(hand("stow", &stash, "club", 1)).await.ok();
    assert_eq!(coins(&hero).await, start + 50 - 500 + 250);

    let bandit = table.gm.make(json!({ "type": "add_character", "template": "bandit" })).await;
    table.ann.send(hand("take", &bandit, "club", 1)).await.refused(404, "no such");
    table.gm.send(json!({ "type": "add_condition", "character": bandit, "condition": "dead" })).await.ok();
    table.ann.send(hand("take", &bandit, "club", 1)).await.ok();
    assert_eq!(table.ann.sheet(&hero).await["goods"]["club"], 2);
}

#[tokio::test]
async fn an_invented_item_keeps_its_secret_and_everyone_gets_experience_at_once() {
    let table = Table::new().await;
    let hero = table.ann.make(json!({ "type": "take_hero", "template": "hoplite" })).await;
    let other = table.bob.make(json!({ "type": "take_hero", "template": "archer" })).await;
    let ring = json!({ "type": "invent_item", "name": "Odd ring", "summary": "It is cursed.", "is_secret": true, "character": hero });
    table.gm.send(ring).await.ok();
    let known = async |client: &Client| {
        client.get("~/entries").await.ok().to_string() + &client.get("~/search?q=odd+ring").await.ok().to_string()
    };
    let anns = known(&table.ann).await + &table.ann.sheet(&hero).await.to_string();
    assert!(
        anns.contains("Odd ring") && !anns.contains("It is cursed") && known(&table.gm).await.contains("It is cursed")
    );
    assert!(!table.bob.get("~/entries").await.ok().to_string().contains("Odd ring"));

    let awarded = texts(
        &table
            .gm
            .send(json!({ "type": "direct", "form": "award", "values": { "who": [hero, other], "skill-points": 3 } }))
            .await
            .ok(),
    )
    .join("\n");
    assert!(
        table.gm.view().await["characters"].as_array().unwrap().iter().all(|one| awarded.contains(id(&one["name"]))),
        "{awarded}"
    );
}

#[tokio::test]
async fn things_are_filed_archived_binned_and_copied_to_another_campaign() {
    let table = Table::new().await;
    let picture = table.gm.upload("~/uploads?name=Sea%20serpent&folder=Art", png()).await.ok()["id"].clone();
    let scene = table.gm.upload("~/scenes/import?name=Harbour", png()).await.ok()["id"].clone();
    let bandit = table
        .gm
        .make(json!({ "type": "add_character", "template": "bandit", "name": "Kleon", "picture": picture }))
        .await;
    let ids = json!([scene, bandit]);
    table.gm.send(json!({ "type": "shelve", "ids": ids, "folder": " Act 1 / Sea ", "is_archived": true })).await.ok();
    table.gm.send(json!({ "type": "delete", "ids": [bandit] })).await.ok();
    let things = table.gm.get("~/library").await.ok()["things"].clone();
    let kleon = find(&things, "name", "Kleon");
    assert_eq!(json!([kleon["folder"], kleon["is_archived"], kleon["is_deleted"]]), json!(["Act 1/Sea", false, true]));
    assert_eq!(find(&things, "name", "Harbour")["is_archived"], true);
    assert_eq!(find(&things, "name", "Sea serpent")["folder"], "Art");
    assert_eq!(table.ann.get("~/library").await.ok()["things"], json!([]));
    table.gm.send(json!({ "type": "restore", "ids": [bandit] })).await.ok();

    let next = table.gm.clone().founding().await;
    next.send(json!({ "type": "copy_in", "campaign": table.gm.campaign, "ids": ids })).await.ok();
    let things = next.get("~/library").await.ok()["things"].clone();
    assert_eq!(
        [&find(&things, "name", "Kleon")["kind"], &find(&things, "name", "Harbour")["kind"]],
        ["character", "scene"]
    );
    next.download(&format!("~/pictures/{}", id(&picture))).await;
    let stranger = next.inviting("gm", "Eve").await;
    stranger
        .send(json!({ "type": "copy_in", "campaign": table.gm.campaign, "ids": ids }))
        .await
        .refused(404, "campaign of yours");
}

#[tokio::test]
async fn a_sound_is_fetched_only_while_it_plays_and_starts_at_one_time_for_all() {
    let table = Table::new().await;
    let wave = wave();
    let sound = table.gm.upload("~/uploads?name=Rain.wav", wave.clone()).await.ok()["id"].clone();
    let path = format!("~/sounds/{}", id(&sound));
    table.ann.get(&path).await.refused(404, "no such");
    table.gm.send(json!({ "type": "play_sound", "channel": "ambience", "upload": sound })).await.ok();

    let playing = table.ann.view().await["campaign"]["sounds"].clone();
    assert_eq!((&playing[0]["upload"], &playing), (&sound, &table.bob.view().await["campaign"]["sounds"]));
    let part = table.ann.request(Method::GET, &path).header("range", "bytes=4-11").send().await.unwrap();
    assert_eq!((part.status().as_u16(), &part.bytes().await.unwrap()[..]), (206, &wave[4..12]));
    assert_eq!(table.gm.upload("~/uploads", "<script>").await.status, 422);
}
