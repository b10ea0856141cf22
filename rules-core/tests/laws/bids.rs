//! Law 3, over bids: bid otherwise, and if the action ends the same, no other player receives a different byte.

use rules_core::encounter::{Answer, PoolStyle};
use rules_core::state::Character;
use rules_core::view::Touched;
use rules_core::{Campaign, Command, SystemId};
use serde_json::json;

use crate::bots::{Bots, Move};
use crate::game::{GM, MEMBERS, after, decide, seating};

/// How an action ended, leaving out what was spent on it. Damage shows its own bid, so its lines count.
fn outcome(campaign: &Campaign, log: &str) -> String {
    let of = |one: &Character| {
        let pools = campaign.table().pools(one).into_iter().filter(|pool| pool.style != PoolStyle::Points);
        let effects: Vec<_> = one.effects.iter().map(|effect| &effect.entry).collect();
        format!("{:?}", (pools.collect::<Vec<_>>(), effects, &one.items, campaign.state().token_of(one)))
    };
    let results = [
        "hits",
        "misses",
        "damage",
        "Damage",
        "succeeds",
        "fails",
        "resists",
        "backfires",
        "takes effect",
        "finds",
        "step away",
    ];
    let lines = log.lines().filter(|line| results.iter().any(|word| line.contains(word)));
    campaign.state().characters.values().map(|one| of(one)).chain(lines.map(String::from)).collect()
}

/// Gives this answer, and the last legal choice, at its least, to all that follows. Says what each member received.
fn play_out(mut campaign: Campaign, mut answer: Answer, seed: u64) -> (String, [String; 5]) {
    let (mut log, mut received) = (String::new(), MEMBERS.map(|_| String::new()));
    let action = campaign.view(GM).prompts.iter().find(|prompt| prompt.id == answer.prompt).unwrap().action;
    for step in 0.. {
        let decision = decide(&campaign, GM, &Command::Answer(answer), seed + step).unwrap();
        let next = after(&campaign, &decision);
        for (member, bytes) in MEMBERS.iter().zip(&mut received) {
            bytes.extend(
                Touched::by(&decision, &campaign, &next).update(*member).map(|update| json!(update).to_string()),
            );
        }
        log.extend(decision.lines.iter().filter_map(|line| line.read_by(GM)).map(|line| line.text + "\n"));
        campaign = next;
        let Some(prompt) = campaign.view(GM).prompts.into_iter().find(|prompt| prompt.action == action) else { break };
        let choice = prompt.question.choices.iter().rfind(|choice| choice.barred.is_none()).unwrap();
        answer =
            Answer { amount: choice.amount.as_ref().map(|amount| amount.min), ..Answer::new(prompt.id, &choice.id) };
    }
    (outcome(&campaign, &log), received)
}

#[test]
fn another_bid_with_the_same_outcome_changes_no_byte_for_anyone_else() {
    let mut compared = 0;
    for (system, game) in crate::games().filter(|(system, _)| *system == SystemId::RogueLineage) {
        let (mut campaign, _) = seating(system);
        let mut bots = Bots::new(&campaign, game);
        while let Some(Move { by, command, seed }) = bots.next(&campaign) {
            let is_secret = !campaign.state().settings.house_rules.contains("show-bids");
            for prompt in
                campaign.view(GM).prompts.iter().filter(|_| is_secret && matches!(command, Command::Answer(_)))
            {
                let (choice, bidder) = (&prompt.question.choices[0], prompt.question.character);
                let (Some(amount), Some(bidder), None) = (&choice.amount, bidder, &choice.barred) else { continue };
                let [lower, higher] = [amount.default, amount.max].map(|bid| {
                    play_out(
                        campaign.clone(),
                        Answer { amount: Some(bid), ..Answer::new(prompt.id, &choice.id) },
                        seed / 2,
                    )
                });
                let owner = campaign.state().characters[&bidder].profile.owner;
                for (index, member) in
                    MEMBERS.iter().enumerate().skip(1).filter(|_| lower.0 == higher.0 && amount.default < amount.max)
                {
                    assert!(
                        Some(member.id) == owner || lower.1[index] == higher.1[index],
                        "game {game}: {}\n{}\n{}",
                        prompt.question.title,
                        lower.1[index],
                        higher.1[index]
                    );
                    compared += 1;
                }
            }
            campaign =
                decide(&campaign, by, &command, seed).map_or(campaign.clone(), |decision| after(&campaign, &decision));
        }
    }
    assert!(compared > 200, "only {compared} comparisons");
}
