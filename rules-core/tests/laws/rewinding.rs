//! A rewind to any moment shows every member the play that they saw then, and the game goes on from there.
//! Playing again keeps the dice.

use rules_core::campaign::Past;
use rules_core::{Campaign, Command, Decision, SystemId};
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
    // Walls, settings and homebrew stay as they are, and what is seen depends on them.
    let kept = |campaign: &Campaign| (campaign.state().settings.clone(), campaign.state().homebrew.clone());
    for (system, game) in crate::games().filter(|(_, game)| !crate::bots::is_walled(*game)) {
        let mut campaign = seating(system).0;
        let (mut bots, mut past, mut step) = (Bots::new(&campaign, game), campaign.clone(), 0);
        while let Some(Move { by, command, seed }) = bots.next(&campaign).filter(|_| step < 400) {
            campaign =
                decide(&campaign, by, &command, seed).map_or(campaign.clone(), |decision| after(&campaign, &decision));
            step += 1;
            if step % 40 == 15 {
                past = campaign.clone();
            } else if step % 40 == 0 && kept(&past) == kept(&campaign) {
                let past = Past { campaign: past.clone(), moment: 0 };
                campaign = after(&campaign, &campaign.decide_with(GM, &rewind, &past, &mut Seeded::new(seed)).unwrap());
                for (now, then) in play(&campaign).iter().zip(&play(&past.campaign)) {
                    assert_eq!(now, then, "{system:?} game {game}, step {step}");
                }
            }
        }
    }
}

/// Every die of an action, with each question given its suggested answer.
fn dice_of(campaign: &mut Campaign, mut decision: Decision, seed: u64) -> Vec<Value> {
    let mut dice = Vec::new();
    for step in 1.. {
        *campaign = after(campaign, &decision);
        let read = decision.lines.iter().filter_map(|line| line.wording_for(GM));
        dice.extend(read.flat_map(|wording| &wording.dice).map(|die| json!([die.sides, die.face])));
        let Some(prompt) = campaign.view(GM).prompts.first().map(|prompt| prompt.id) else { break };
        decision = decide(campaign, GM, &Command::TimeOut { prompt }, seed + step).unwrap();
    }
    dice
}

#[test]
fn an_action_played_again_has_the_same_dice() {
    let cases = [
        (SystemId::Titans, "hoplite", "attack:dory", "bandit"),
        (SystemId::Eaetheria, "sellsword", "attack:longsword", "brigand"),
        (SystemId::BlueRose, "guard", "attack:sword", "bandit"),
        (SystemId::Freeform, "knight", "roll:strike", "ogre"),
    ];
    for ((system, hero, offer, foe), seed) in cases.into_iter().flat_map(|case| (1..10).map(move |n| (case, n * 100))) {
        let (mut campaign, command) =
            (seating(system).0, |command| serde_json::from_value::<Command>(command).unwrap());
        let mut send = |json, seed| {
            let decision = decide(&campaign, GM, &command(json), seed).unwrap();
            campaign = after(&campaign, &decision);
            decision.created
        };
        let [hero, foe, twin] = [(hero, 4, 4), (foe, 5, 4), (foe, 5, 5)].map(|(template, x, y)| {
            send(json!({ "type": "add_character", "template": template, "at": [x, y] }), x + y)
        });
        send(json!({ "type": "start_encounter", "surprising": [hero] }), 1);
        let mut act = json!({ "type": "act", "character": hero, "offer": offer, "target": foe });
        if system == SystemId::Freeform {
            (act["target"], act["values"]) = (Value::Null, json!({ "targets": [foe] }));
        }
        let (before, acted) = (campaign.clone(), decide(&campaign, GM, &command(act), seed).unwrap());
        let first = dice_of(&mut campaign, acted, seed);

        let nothing = json!({ "what": "modifier", "modifier": { "name": "hush", "amount": 0 } });
        for (change, seed) in [(json!({ "what": "target", "target": twin }), seed + 30), (nothing, seed + 60)] {
            let past = Past { campaign: before.clone(), moment: campaign.latest().unwrap().before };
            let replay = command(json!({ "type": "replay", "line": uuid::Uuid::nil(), "change": change }));
            let again = campaign.decide_with(GM, &replay, &past, &mut Seeded::new(seed)).unwrap();
            assert!(!first.is_empty() && !again.lines[0].wording_for(GM).unwrap().text().contains("hush"));
            assert_eq!(dice_of(&mut campaign, again, seed), first, "{system:?} {change} {seed}");
        }
    }
}
