//! A rewind to any moment shows every member the play that they saw then, and the game goes on from there.

use rules_core::campaign::Past;
use rules_core::{Campaign, Command};
use serde_json::{Value, json};

use crate::bots::{Bots, Move};
use crate::game::{GM, MEMBERS, Seeded, after, decide, seating};

fn play(campaign: &Campaign) -> Vec<Value> {
    let parts = ["characters", "tokens", "encounters", "turns", "waits", "prompts"];
    let sorted = |part: &Value| {
        let mut all = part.as_array().unwrap().clone();
        all.sort_by_key(|one| one["id"].to_string());
        Value::from(all)
    };
    MEMBERS
        .map(|member| json!(campaign.view(member)))
        .iter()
        .flat_map(|view| parts.map(|part| sorted(&view[part])))
        .collect()
}

#[test]
fn a_rewind_shows_everyone_what_they_saw_then() {
    let rewind: Command = serde_json::from_value(json!({ "type": "rewind", "line": uuid::Uuid::nil() })).unwrap();
    // Walls and settings stay as they are, and so in a walled game may what is in sight.
    for (system, game) in crate::games().filter(|(_, game)| !crate::bots::is_walled(*game)) {
        let mut campaign = seating(system).0;
        let (mut bots, mut past, mut step) = (Bots::new(&campaign, game), campaign.clone(), 0);
        while let Some(Move { by, command, seed }) = bots.next(&campaign).filter(|_| step < 400) {
            campaign =
                decide(&campaign, by, &command, seed).map_or(campaign.clone(), |decision| after(&campaign, &decision));
            step += 1;
            if step % 40 == 15 {
                past = campaign.clone();
            } else if step % 40 == 0 && past.state().settings == campaign.state().settings {
                let past = Past { campaign: past.clone(), moment: 0 };
                campaign = after(&campaign, &campaign.decide_with(GM, &rewind, &past, &mut Seeded::new(seed)).unwrap());
                for (now, then) in play(&campaign).iter().zip(&play(&past.campaign)) {
                    assert_eq!(now, then, "{system:?} game {game}, step {step}");
                }
            }
        }
    }
}
