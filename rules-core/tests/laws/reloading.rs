//! Law 2: a campaign reloaded at any point, mid-prompt too, equals the one that kept running.

use rules_core::{Campaign, Decision, Fact};

use crate::bots::{Bots, Move};
use crate::game::{after, decide, seating};

fn through_json<T: serde::Serialize + serde::de::DeserializeOwned>(value: &T) -> T {
    serde_json::from_str(&serde_json::to_string(value).unwrap()).unwrap()
}

fn replay(campaign: &mut Campaign, decision: &Decision) {
    through_json::<Vec<Fact>>(&decision.facts).iter().for_each(|fact| campaign.apply(fact));
}

#[test]
fn a_reloaded_campaign_is_the_one_that_kept_running() {
    let mut reloads_mid_prompt = 0;
    for (system, game) in crate::games() {
        let (mut running, seated) = seating(system);
        let mut from_facts = Campaign::new("Bots", system);
        seated.iter().for_each(|decision| replay(&mut from_facts, decision));
        let mut bots = Bots::new(&running, game);
        while let Some(Move { by, command, seed }) = bots.next(&running) {
            let from_snapshot = through_json(&running);
            reloads_mid_prompt += usize::from(!running.open_actions().is_empty());
            assert!(from_snapshot == running && from_facts == running, "{system:?} game {game}, before {command:?}");

            let decided = decide(&running, by, &command, seed);
            assert_eq!(decide(&from_snapshot, by, &command, seed), decided);
            if let Ok(decision) = decided {
                assert_eq!(through_json(&decision.lines), decision.lines);
                replay(&mut from_facts, &decision);
                running = after(&running, &decision);
            }
        }
    }
    assert!(reloads_mid_prompt > 100, "only {reloads_mid_prompt} reloads were in the middle of a prompt");
}
