//! Bids: what they are against, who learns them, and standing bids.

use rules_core::{Member, SystemId};
use serde_json::json;

use super::*;

fn heroes() -> Fight {
    brawl([armed(SWORD, "warriors-training sigil-knight-oath ice-charge").hero(), rogue("b").hero()])
}

#[test]
fn a_climb_that_needs_ten_succeeds_on_fifteen_and_costs_fifteen() {
    for (bid, words) in [(15, "a succeeds"), (10, "a succeeds"), (9, "a fails")] {
        let mut fight = heroes();
        fight.direct("bid", json!({ "who": ["a"], "score": "agility", "threshold": 10 })).play(&format!("bid {bid}"));
        fight.expect_log(BOB, words);
        assert_eq!(fight.spent("a", "agility"), bid);
        assert!(!fight.log(ANN).contains("To meet") && !fight.log(BOB).contains("Agility points"));
    }
}

#[test]
fn a_hidden_roll_is_told_to_the_gm_only_once_all_have_bid() {
    let mut fight = heroes();
    fight
        .dice([3, 4])
        .direct("bid", json!({ "who": ["a", "b"], "score": "willpower", "against": "roll", "roll": "2d6" }))
        .reply("bid 7");
    assert!(
        !fight.log(GM).contains("To meet")
            && !fight.log(GM).contains("7 Willpower")
            && fight.spent("a", "willpower") == 0
    );
    fight.play("bid 6").expect_log(WATCHER, "a succeeds\nb fails");
    fight.expect_log(GM, "To meet: 3, 4 = 7");
}

#[test]
fn among_many_the_highest_bid_wins_and_the_first_named_wins_a_tie() {
    let mut fight = brawl([rogue("a"), rogue("b"), rogue("c")]);
    fight
        .direct("bid", json!({ "who": ["c", "b", "a"], "score": "charisma", "against": "each-other" }))
        .play("bid 3, bid 8, bid 8");
    fight.expect_log(ANN, "c fails\nb succeeds\na fails");
}

#[test]
fn a_players_own_attempt_is_sealed_against_the_gms_threshold() {
    let mut fight = heroes();
    fight.send(ANN, and(deed("a", "check"), json!({ "with": "charisma" }))).unwrap();
    assert!(!fight.reply("bid 6").log(GM).contains("6 Charisma"));
    fight.play("set 6").expect_log(ANN, "a succeeds");
}

#[test]
fn a_different_bid_with_the_same_outcome_sends_the_others_the_same_bytes() {
    let played = |willpower, bid, dodge| {
        let mut fight = heroes();
        fight
            .direct("bid", json!({ "who": ["a"], "score": "willpower", "threshold": 1 }))
            .play(&format!("bid {willpower}"));
        fight.swing(&format!("bid {bid}, dodge {dodge}, pass, bid 4"));
        fight
    };
    // The second can no longer pay for Ice Charge, and is asked about it all the same.
    let (usual, higher_bids, higher_dodge) = (played(1, 5, 1), played(39, 7, 1), played(1, 5, 4));
    assert_eq!(usual.sent_to(BOB), higher_bids.sent_to(BOB));
    assert_eq!(usual.sent_to(ANN), higher_dodge.sent_to(ANN));
    assert_eq!(higher_bids.sent_to(WATCHER), higher_dodge.sent_to(WATCHER));
    assert_ne!(usual.sent_to(GM), higher_bids.sent_to(GM));
}

#[test]
fn by_a_house_rule_bids_show_afterwards() {
    let mut fight = heroes();
    fight.settings(json!({ "house_rules": ["show-bids"] })).act("a", "attack:mithril-broadsword", "b").reply("bid 2");
    assert!(!fight.log(BOB).contains("to hit"));
    fight.play("dodge 2").expect_log(BOB, "a, to hit: 2");
}

fn habit(fight: &mut Fight, by: Member, who: &str, topic: &str, habit: &str, bid: Option<i32>) {
    fight
        .send(by, json!({ "type": "set_habit", "character": who, "topic": topic, "habit": habit, "bid": bid }))
        .unwrap();
}

#[test]
fn standing_bids_and_cards_that_use_themselves_need_no_prompt() {
    let mut fight = heroes();
    habit(&mut fight, ANN, "a", "hit", "always", Some(50));
    habit(&mut fight, ANN, "a", "damage", "always", Some(3));
    habit(&mut fight, ANN, "a", "ice-charge", "always", None);
    habit(&mut fight, BOB, "b", "dodge", "always", Some(2));
    fight.swing("");
    assert_eq!(
        [fight.spent("a", "swords"), fight.spent("b", "agility"), fight.hurt("b"), fight.spent("a", "willpower")],
        [9, 2, 3, 5]
    );
    habit(&mut fight, ANN, "a", "ice-charge", "never", None);
    assert_eq!(fight.next_round().set_pool("b", "agility", 0).swing("").spent("a", "willpower"), 5);
}

#[test]
fn ten_npcs_bid_by_themselves_and_not_all_alike() {
    let names = ["b", "c", "d", "e", "f", "g", "h", "i", "j", "k"];
    let [b, c, d, e, f, g, h, i, j, k] = names.map(|name| rogue(name).with("willpower", 30));
    let mut fight = brawl([rogue("a").hero().knowing("abyssal-scream"), b, c, d, e, f, g, h, i, j, k]);
    fight.settings(json!({ "npcs_answer": true })).dice(1..=10).perform("a", "use:abyssal-scream");
    assert_eq!(fight.view(GM).prompts.len(), 1);
    // A third of 30 is 10, and the die takes that from a half to one and a half times.
    fight.play("bid 9");
    assert_eq!(names.map(|name| 30 - fight.pool(name, "willpower")), [5, 6, 7, 8, 9, 10, 11, 12, 13, 14]);
    assert_eq!(names.iter().filter(|name| fight.has(name, "curse-tagged")).count(), 5);
}

#[test]
fn turn_order_is_by_agility_or_by_a_sealed_bid_of_it() {
    let gather =
        || Fight::gathering(SystemId::RogueLineage, [rogue("a").hero(), rogue("b").hero().with("agility", 41)]);
    assert_eq!(gather().gm(json!({ "type": "start_encounter" })).order(GM), ["b", "a"]);
    let mut fight = gather();
    fight.settings(json!({ "house_rules": ["bid-for-order"] })).gm(json!({ "type": "start_encounter" })).dice([1, 999]);
    fight.play("bid 3, bid 2");
    assert_eq!((fight.order(GM), fight.spent("a", "agility")), (vec!["a", "b"], 3));
    assert!(!fight.log(BOB).contains("3 Agility"));
}
