//! Sockets and REST are one road.

use serde_json::json;

use crate::harness::*;

#[tokio::test]
async fn a_socket_gets_the_view_then_updates_from_either_road() {
    let table = Table::new().await;
    table.gm.send(say("Welcome")).await.ok();
    let (mut ann, first) = table.ann.socket().await;
    assert_eq!((&first["view"], texts(&first)), (&table.ann.view().await, vec!["admin: Welcome".into()]));

    assert_eq!(texts(&table.bob.send(say("/roll 2d1 + 3")).await.ok()), ["Bob rolls 2d1 + 3: 1, 1 = 5"]);
    assert_eq!(texts(&ann.next().await), ["Bob rolls 2d1 + 3: 1, 1 = 5"]);

    let hello = say("Hello");
    ann.send(&hello).await;
    assert_eq!(texts(&ann.next().await), ["Ann: Hello"]);
    assert_eq!(ann.next().await, json!({ "type": "done", "id": hello["id"], "created": null }));
    assert_eq!(table.bob.log().await.last().unwrap(), "Ann: Hello");
}

#[tokio::test]
async fn a_players_socket_is_silent_while_the_gm_works_unseen() {
    let table = Table::new().await;
    let ((mut gm, _), (mut ann, _)) = (table.gm.socket().await, table.ann.socket().await);
    let lurker =
        table.gm.send(json!({ "type": "add_character", "template": "cyclops", "hidden": true })).await.ok()["created"]
            .clone();
    table.gm.send(json!({ "type": "place", "character": lurker, "to": [3, 3] })).await.ok();
    table.gm.send(json!({ "type": "damage", "character": lurker, "amount": 1 })).await.ok();
    table.bob.send(say("/w gm psst")).await.ok();
    table.gm.send(say("All quiet")).await.ok();

    assert_eq!(gm.next().await["characters"][0]["name"], "Cyclops");
    assert_eq!(texts(&ann.next().await), ["admin: All quiet"]);
}

#[tokio::test]
async fn a_program_attacks_from_the_offers_and_answers_from_the_prompt() {
    let table = Table::new().await;
    let (hero, bandit) = table.face_off().await;
    let offers = table.gm.get(&format!("~/characters/{}/offers", bandit.as_str().unwrap())).await.ok();
    let club = offers["offers"].as_array().unwrap().iter().find(|offer| offer["id"] == "attack:club").unwrap();
    assert_eq!(club["targets"], json!([hero]));

    let attack = json!({ "type": "act", "character": bandit, "offer": club["id"], "target": hero });
    assert_eq!(
        table.gm.post("~/preview", attack.clone()).await.ok()["forecast"]["summary"],
        "1DT3 · 25% for a success"
    );
    table.gm.send(attack).await.ok();

    let (anns, bobs) = (table.ann.view().await, table.bob.view().await);
    assert_eq!(
        (&bobs["prompts"], &bobs["waits"][0]["waiting_for"]),
        (&json!([]), &json!("Thaleia to choose a defence"))
    );
    let answer = json!({ "type": "answer", "prompt": anns["prompts"][0]["id"], "choice": "block-1" });
    table.bob.send(answer.clone()).await.refused(409, "no longer open");
    assert!(texts(&table.ann.send(answer).await.ok())[1].starts_with("Block 2DT6: "));
}

#[tokio::test]
async fn two_people_end_the_same_turn_at_once_and_one_turn_passes() {
    let table = Table::new().await;
    table.face_off().await;
    let end = json!({ "type": "end_turn", "turn": table.gm.view().await["turns"][0]["turn"] });
    let (first, second) = tokio::join!(table.gm.send(end.clone()), table.gm.send(end));
    assert_eq!(first.status.as_u16() + second.status.as_u16(), 200 + 409);
    assert_eq!(table.gm.view().await["turns"][0]["round"], 1);
}

#[tokio::test]
async fn entries_are_served_with_the_books_spellings() {
    let table = Table::new().await;
    let entries = table.ann.get("/systems/titans/entries").await.ok();
    let dory = entries["entries"].as_array().unwrap().iter().find(|entry| entry["id"] == "dory").unwrap();
    assert_eq!((&dory["kind"], &dory["automation"]), (&json!("weapon"), &json!("full")));
    assert!(dory["also_called"].as_array().unwrap().contains(&json!("Dory (Doru) / Spear")));
}
