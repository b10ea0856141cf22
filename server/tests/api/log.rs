//! Paging the log.

use serde_json::Value;

use crate::harness::*;

/// Follows `next` from a first query to the end.
async fn pages(client: &Client, first: &str, way: &str) -> Vec<Vec<String>> {
    let (mut pages, mut from) = (Vec::new(), first.to_owned());
    loop {
        let page = client.get(&format!("~/log?limit=2&{way}={from}")).await.ok();
        pages.push(texts(&page));
        let Value::String(next) = &page["next"] else { return pages };
        from = next.clone();
    }
}

#[tokio::test]
async fn it_is_filtered_before_it_is_paged_in_both_directions() {
    let table = Table::new().await;
    for number in 1..=4 {
        table.bob.send(say(number)).await.ok();
        // More than are read from the database at a time.
        for _ in 0..if number == 2 { 120 } else { 1 } {
            table.bob.send(say("/w gm psst")).await.ok();
        }
    }
    assert_eq!(pages(&table.ann, "", "after").await, [["Bob: 1", "Bob: 2"], ["Bob: 3", "Bob: 4"]]);
    assert_eq!(pages(&table.ann, "end", "before").await, [["Bob: 3", "Bob: 4"], ["Bob: 1", "Bob: 2"]]);
    assert_eq!(table.gm.log().await.len(), 127);
}

#[tokio::test]
async fn a_page_can_end_in_the_middle_of_a_commands_lines() {
    let table = Table::new().await;
    table.face_off().await;
    let whole = table.ann.log().await;
    assert_eq!(pages(&table.ann, "", "after").await.concat(), whole);
    assert_eq!(pages(&table.ann, "end", "before").await.into_iter().rev().collect::<Vec<_>>().concat(), whole);
}

#[tokio::test]
async fn a_line_that_one_cannot_read_is_no_cursor() {
    let table = Table::new().await;
    let whisper = table.bob.send(say("/w gm psst")).await.ok()["lines"][0]["id"].clone();
    let unknown = table.ann.get(&format!("~/log?after={}", uuid::Uuid::new_v4())).await;
    assert_eq!(table.ann.get(&format!("~/log?after={}", whisper.as_str().unwrap())).await, unknown);
    unknown.refused(404, "no such line");
}
