//! Homebrew, packs, house rules and spreadsheets.

use serde_json::{Value, json};

use crate::harness::*;

const NPCS: &str = "Name,Summary,Strength,Combat,Gear\nPirate,\"Rude, and wet\",4,5,Dory\nCabin boy,,1,1,\n";

async fn pack(client: &Client) -> Value {
    client.get("~/pack").await.ok()["entries"].clone()
}

#[tokio::test]
async fn a_copied_weapon_runs_and_travels_in_a_pack() {
    let table = Table::new().await;
    let mut pike = table.gm.get("~/entries/dory").await.ok();
    (pike["id"], pike["name"], pike["rules"]["range"]) = (json!(""), json!("Great pike"), json!(25));
    table.ann.send(json!({ "type": "set_entries", "entries": [pike] })).await.refused(403, "Only the GM");
    table.gm.send(json!({ "type": "set_entries", "entries": [pike] })).await.ok();
    let (file, gm) = (table.gm.download("~/pack").await, table.gm.clone().founding().await);
    gm.upload("~/pack", file.clone()).await.ok();
    let own = pack(&gm).await[0]["id"].clone();

    let mut lancer = gm.get("~/entries/bandit").await.ok();
    (lancer["id"], lancer["name"]) = (json!("lancer-of-ours"), json!("Lancer"));
    lancer["rules"]["items"] = json!([{ "entry": own, "equipped": true }]);
    gm.send(json!({ "type": "set_entries", "entries": [lancer] })).await.ok();
    let lancer = gm.make(json!({ "type": "add_character", "template": "lancer-of-ours", "at": [2, 2] })).await;
    let hero = gm.make(json!({ "type": "add_character", "template": "hoplite", "at": [7, 2] })).await;
    gm.send(json!({ "type": "start_encounter", "surprising": [lancer] })).await.ok();
    let offers = gm.get(&format!("~/characters/{}/offers", id(&lancer))).await.ok();
    assert_eq!(find(&offers["offers"], "id", format!("attack:{}", id(&own)))["targets"], json!([hero]));

    let newer = String::from_utf8(file).unwrap().replace("\"version\":1", "\"version\":2");
    gm.upload("~/pack", newer).await.refused(422, "newer Astragal");
    pike["rules"]["skill"] = json!("juggling");
    gm.send(json!({ "type": "set_entries", "entries": [pike] })).await.refused(422, "juggling");
    assert!(gm.get("~/kinds").await.ok()["schemas"]["weapon"]["properties"]["damage"].is_object());
}

#[tokio::test]
async fn a_house_rule_is_switched_on_by_its_id() {
    let table = Table::new().await;
    let rule = find(&table.gm.get("/systems").await.ok()["systems"], "id", "titans")["house_rules"][0]["id"].clone();
    table.gm.send(json!({ "type": "change_settings", "house_rules": [rule] })).await.ok();
    assert_eq!(table.ann.view().await["campaign"]["settings"]["house_rules"], json!([rule]));
    table.gm.send(json!({ "type": "change_settings", "house_rules": ["free-lunch"] })).await.refused(404, "no such");
}

#[tokio::test]
async fn a_csv_reads_the_same_however_it_was_saved() {
    let table = Table::new().await;
    table.gm.upload("~/csv/npcs", NPCS).await.ok();
    let clean = pack(&table.gm).await;
    let pirate = find(&clean, "name", "Pirate");
    assert_eq!(
        (&pirate["summary"], &pirate["rules"]["numbers"]),
        (&json!("Rude, and wet"), &json!({ "strength": 4, "combat": 5 }))
    );

    let utf16 = [0xfeff].into_iter().chain(NPCS.encode_utf16()).flat_map(u16::to_le_bytes).collect();
    for file in [
        "My crew;;;;\r\n\r\nNAME;summary; STRENGTH ;combat;GEAR\r\n;;;;\r\nPirate;Rude, and wet;4;5,0;DORY\r\n\r\nCabin boy;;1;1;\r\n".into(),
        "\u{feff}Gear\tName\tCombat\tStrength\tDescription\nspear\tPirate\t5\t4\tRude, and wet\n\tCabin boy\t1\t1\n".into(),
        utf16,
        table.gm.download("~/csv/npcs").await,
    ] {
        let gm = table.gm.clone().founding().await;
        gm.upload("~/csv/npcs", file).await.ok();
        assert_eq!(pack(&gm).await, clean);
    }
}

#[tokio::test]
async fn a_preview_names_each_bad_row_and_imports_nothing() {
    let table = Table::new().await;
    let file = "Crew\n\nName,Strength,Gear,Mood\nPirate,4,Dory,Sour\nCook,lots,,\n\nMate,2,Laser,\n";
    let preview = table.gm.upload("~/csv/npcs?preview=true", file).await.ok();
    assert_eq!((each(&preview["rows"], "row"), &preview["ignored"]), (json!([4, 5, 7]), &json!(["mood"])));
    let faults = [
        json!(null),
        json!("strength is “lots”, which is not a whole number."),
        json!("There is no gear called “Laser”. Import the items first."),
    ];
    assert_eq!(each(&preview["rows"], "fault"), json!(faults));
    table.gm.upload("~/csv/npcs", file).await.refused(422, "Nothing was imported. Row 5 (Cook)");
    assert_eq!(pack(&table.gm).await, json!([]));
    table.gm.upload("~/csv/npcs?skip_bad=true", file).await.ok();
    assert_eq!(each(&pack(&table.gm).await, "name"), json!(["Pirate"]));
}

#[tokio::test]
async fn items_and_tables_go_out_as_they_came_in_and_no_cell_is_a_formula() {
    let table = Table::new().await;
    table
        .gm
        .upload("~/csv/items", "name,based on,summary,damage.one_handed\nHarpoon,Dory,=1+1,3\nRope ladder,,,\n")
        .await
        .ok();
    table.gm.upload("~/csv/tables?name=Weather", "d6;Result\n1–3;Sun\n4-5;@Rain\n6;Storm\n").await.ok();
    let (items, tables) = (table.gm.download("~/csv/items").await, table.gm.download("~/csv/tables").await);
    assert!(String::from_utf8_lossy(&items).contains(",'=1+1,"));
    let expected =
        "\u{feff}table,dice,from,to,result\nWeather,d6,1,3,Sun\nWeather,d6,4,5,'@Rain\nWeather,d6,6,6,Storm\n";
    assert_eq!(String::from_utf8_lossy(&tables), expected);

    let gm = table.gm.clone().founding().await;
    gm.upload("~/csv/items", items).await.ok();
    gm.upload("~/csv/tables", tables.clone()).await.ok();
    assert_eq!((pack(&gm).await, gm.download("~/csv/tables").await), (pack(&table.gm).await, tables));
    assert_eq!(
        find(&pack(&gm).await, "name", "Harpoon")["rules"]["damage"],
        json!({ "one_handed": 3, "two_handed": 2 })
    );
}

#[tokio::test]
async fn what_spreadsheets_add_is_passed_over_or_named() {
    let table = Table::new().await;
    let file = "```csv\nName,Cost,Remarks\nCafe\u{301} gong,1.2E+03,Loud\nBell,n/a,\nTotal,1200,\n```\n";
    let preview = table.gm.upload("~/csv/items?skip_bad=true", file).await.ok();
    assert_eq!(preview["rows"][1]["fault"], "cost is “n/a”, which is not a number.");
    assert!(id(&preview["rows"][2]["fault"]).contains("row of totals") && preview["ignored"] == json!(["remarks"]));
    let all = pack(&table.gm).await;
    assert_eq!((each(&all, "name"), &all[0]["rules"]), (json!(["Café gong"]), &json!({ "cost": 1200 })));

    let preview = table.gm.upload("~/csv/tables?name=Sky", "From,To,Result\n,3,Sun\n4,,Rain\n").await.ok();
    assert_eq!(each(&preview["rows"], "reading"), json!(["Sky, 1 to 3", "Sky, 4 to 4"]));
    table
        .gm
        .upload("~/csv/tables?preview=true", "Range,Result\n2-6,Low\n7-12,High\n")
        .await
        .refused(422, "needs its dice");
    let preview = table.gm.upload("~/csv/npcs?preview=true", "Name,STR,Gear\nThug,4,2 Clubs\n").await.ok();
    assert_eq!(preview["rows"][0]["reading"], "enemy · gear 2 × Club · strength 4");
}

#[tokio::test]
async fn a_preview_says_what_a_row_lacks_and_whose_name_it_shares() {
    let table = Table::new().await;
    let file = "Name,Kind,Based on\nSpork,weapon,\nDory,,Dory\n";
    let rows = &table.gm.upload("~/csv/items?preview=true", file).await.ok()["rows"];
    assert!(rows[0].to_string().contains("An entry of the kind weapon needs its `"), "{rows}");
    assert!(rows[1].to_string().contains("joins the built-in Dory, which stays"), "{rows}");
}
