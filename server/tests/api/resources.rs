//! Lists hold what the view does, a page at a time, and a roll comes back as numbers.

use serde_json::{Value, json};

use crate::harness::*;

async fn whole(client: &Client, list: &str) -> Vec<Value> {
    let (mut all, mut after) = (Vec::new(), String::new());
    loop {
        let page = client.get(&format!("~/{list}?limit=2&after={after}")).await.ok();
        let items = page["items"].as_array().unwrap();
        all.extend(items.clone());
        let Some(next) = page["next"].as_str() else { return all };
        assert_eq!((items.len(), &items[1]["id"]), (2, &page["next"]));
        after = next.into();
    }
}

#[tokio::test]
async fn each_list_is_that_part_of_the_callers_view() {
    let table = Table::new().await;
    let (hero, bandit) = table.face_off().await;
    for is_open in [true, false, true, false, true, false] {
        table.gm.send(json!({ "type": "add_character", "template": "bandit", "hidden": !is_open })).await.ok();
        table.gm.send(json!({ "type": "set_hoard", "is_open": is_open })).await.ok();
        let paper = table.gm.make(page("A page", "")).await;
        table.gm.send(json!({ "type": "show", "paper": paper, "to": { "everyone": is_open } })).await.ok();
    }
    table.gm.send(json!({ "type": "act", "character": bandit, "offer": "attack:club", "target": hero })).await.ok();

    for (client, counts) in
        [(&table.gm, [8, 8, 1, 6, 6, 1]), (&table.ann, [5, 5, 1, 3, 3, 1]), (&table.bob, [5, 5, 1, 3, 3, 0])]
    {
        let view = client.view().await;
        for (list, count) in ["characters", "tokens", "scenes", "papers", "hoards", "prompts"].into_iter().zip(counts) {
            let mut seen = view[list].as_array().unwrap().clone();
            seen.sort_by_key(|thing| id(&thing["id"]).to_owned());
            assert_eq!((seen.len(), &seen), (count, &whole(client, list).await), "{list}");
        }
        let fight = &whole(client, "encounters").await[0];
        assert_eq!(
            [&fight["order"], &fight["character"], &fight["waits"]],
            [&json!([bandit, hero]), &bandit, &view["waits"]]
        );
    }
    let path = format!("~/characters/{}", id(&hero));
    let (own, others) = (table.ann.get(&path).await.ok(), table.bob.get(&path).await.ok());
    assert_eq!(own["sheet"], table.ann.sheet(&hero).await);
    find(&own["offers"], "id", "attack:dory");
    assert_eq!([&others["name"], &others["sheet"], &others["offers"]], [&json!("Thaleia"), &Value::Null, &Value::Null]);
    table.ann.get("~/characters?after=3").await.refused(400, "`next`");
    table.ann.get("~/characters?page=2").await.refused(400, "as `after`");
    Reply::of(table.ann.http.get(format!("{}/api/campaigns", table.ann.url))).await.refused(404, "/api/v1");
}

#[tokio::test]
async fn a_roll_comes_back_with_its_dice_and_its_total() {
    let table = Table::new().await;
    let line = &table.ann.send(say("/roll 3d6 + 10")).await.ok()["lines"][0];
    let faces: i64 = line["dice"].as_array().unwrap().iter().map(|die| die["face"].as_i64().unwrap()).sum();
    assert_eq!((each(&line["dice"], "sides"), &line["total"]), (json!([6, 6, 6]), &json!(faces + 10)));
    let inline = &table.ann.send(say("I hit for [[2d1 + 3]]")).await.ok()["lines"][0]["rolls"][0];
    assert_eq!((each(&inline["dice"], "face"), &inline["total"]), (json!([1, 1]), &json!(5)));
    let blind = &table.ann.send(say("/blindroll 1d6")).await.ok()["lines"][0];
    assert!(blind["total"].is_null() && blind["dice"].is_null());
}

#[tokio::test]
async fn the_log_of_the_past_ends_there() {
    let table = Table::new().await;
    let line = table.gm.send(say("Before")).await.ok()["lines"][0]["id"].clone();
    table.gm.send(say("After")).await.ok();
    assert_eq!(texts(&table.gm.get(&format!("~/log?at={}", id(&line))).await.ok()), ["admin: Before"]);
}
