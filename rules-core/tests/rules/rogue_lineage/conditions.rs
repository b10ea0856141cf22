//! The eleven conditions, and rests.

use rules_core::SystemId;
use serde_json::json;

use super::*;

#[test]
fn fire_burns_each_round_until_a_dodge_a_dash_or_water() {
    let burning = || {
        let mut fight = brawl([armed(SWORD, "").at(2, 5), rogue("b").at(3, 5)]);
        assert_eq!(fight.suffer("a", "set-on-fire").suffer("b", "set-on-fire").next_round().hurt("a"), 3);
        fight.set_pool("b", "reaction", 1);
        fight
    };
    assert!(!burning().swing("bid 1, dodge 1").has("b", "set-on-fire"));
    assert!(!burning().gm(toward("a", "dash", 2, 4)).has("a", "set-on-fire"));
    assert!(!burning().paint("water", [2, 4], [3, 5]).gm(moving("a", 2, 4)).has("a", "set-on-fire"));
    assert!(burning().gm(moving("a", 2, 4)).has("a", "set-on-fire"));
}

#[test]
fn orderly_fire_burns_the_chaotic_more_and_once_more_as_it_ends() {
    for (alignment, each) in [(-1, 3), (-2, 4), (-60, 4), (-61, 5)] {
        let mut fight = duel(rogue("a").with("alignment", alignment));
        assert_eq!(fight.suffer("a", "set-on-orderly-fire").next_round().hurt("a"), each);
        assert_eq!(
            fight
                .gm(json!({ "type": "remove_condition", "character": "a", "condition": "set-on-orderly-fire" }))
                .hurt("a"),
            each + 3
        );
    }
}

#[test]
fn chaotic_fire_stops_mana_and_ends_with_the_next_round() {
    let mut fight = duel(rogue("a"));
    assert!(!fight.suffer("a", "set-on-chaotic-fire").is_offered("a", "use:charge-mana"));
    assert_eq!([fight.next_round().hurt("a"), fight.next_round().hurt("a"), fight.next_round().hurt("a")], [2, 5, 5]);
}

#[test]
fn a_curse_tag_and_a_chest_wound_each_add_to_a_rounds_first_hurt() {
    let mut fight = duel(rogue("a").with("armour-class", 3).with("dodge-class", 1));
    fight.suffer("a", "curse-tagged").suffer("a", "chest-wound");
    assert_eq!([fight.value("a", "Armour Class"), fight.value("a", "Dodge Class")], ["1", "0"]);
    assert_eq!([fight.hazard("a", "cold", 5).hurt("a"), fight.hazard("a", "cold", 5).hurt("a")], [6, 10]);
    assert_eq!(fight.next_round().hazard("a", "cold", 5).hurt("a"), 16);
}

#[test]
fn broken_bones() {
    let mut fight = duel(rogue("a").with("armour-class", 2).with("dodge-class", 2));
    fight
        .paint("earthen-pillar", [1, 5], [2, 6])
        .suffer("a", "broken-ribs")
        .suffer("a", "broken-leg")
        .suffer("a", "mana");
    assert_eq!(["Armour Class", "Dodge Class", "Speed"].map(|row| fight.value("a", row)), ["1", "1", "25 ft"]);
    assert_eq!(
        ["dash", "sprint", "climb", "carry"].map(|offer| fight.is_offered("a", offer)),
        [false, false, true, true]
    );
    fight.suffer("a", "dislocated-arm");
    assert_eq!(["climb", "carry"].map(|offer| fight.is_offered("a", offer)), [false, false]);
}

#[test]
fn a_stun_ends_for_a_point_of_fortitude_or_a_turn_spent_still() {
    let mut fight = duel(armed(SWORD, ""));
    assert!(!fight.suffer("a", "stunned").suffer("b", "stunned").is_offered("a", "dash"));
    assert!(fight.swing("bid 1, bid 1").end_turn().has("a", "stunned"));
    assert!(!fight.end_turn().has("b", "stunned"));
    assert_eq!((fight.perform("a", "use:stunned").has("a", "stunned"), fight.spent("a", "fortitude")), (false, 1));
}

#[test]
fn a_murderous_rage_allows_nothing_but_murder_until_it_is_resisted() {
    let mut fight = brawl([armed(SWORD, ""), rogue("b"), rogue("c").friend().at(2, 4)]);
    fight.suffer("a", "murderous-rage").damage("c", 40);
    assert_eq!(fight.offer("a", "attack:mithril-broadsword").targets, [fight.id("c")]);
    assert_eq!(fight.refusal(deed("a", "use:charge-mana")), "a can think only of killing c, unless they resist.");
    assert_eq!(fight.perform("a", "use:murderous-rage").swing("bid 1, dodge 1").spent("a", "willpower"), 10);
}

#[test]
fn suicidal_urges_walk_five_feet_a_turn_toward_a_drop() {
    let mut fight = brawl([rogue("b").at(20, 5), rogue("a").at(2, 5)]);
    fight.paint("drop-30", [4, 0], [8, 10]).suffer("a", "suicidal-urges").end_turn().play("pass");
    assert_eq!((fight.square("a").0, fight.is_offered("a", "move")), (3, false));
    assert_eq!((fight.end_turn().end_turn().play("pass").hurt("a"), fight.height("a")), (4, -30));

    let mut fight = brawl([rogue("b").at(20, 5), rogue("a").at(2, 5)]);
    fight.paint("drop-30", [4, 0], [8, 10]).suffer("a", "suicidal-urges").end_turn().play("suicidal-urges");
    assert_eq!((fight.end_turn().end_turn().play("").square("a"), fight.spent("a", "willpower")), ((2, 5), 10));
}

#[test]
fn toxicity_kills_at_its_most() {
    let mut fight = duel(rogue("a").carrying("healing-potion", 1));
    assert_eq!(fight.damage("a", 9).hazard("a", "toxicity", 69).perform("a", "use:healing-potion").hurt("a"), 4);
    assert!(!fight.has("a", "dead") && fight.hazard("a", "toxicity", 1).has("a", "dead"));
}

#[test]
fn a_short_rest_gives_back_half_and_a_long_one_all_with_health_or_a_cure() {
    let mut fight = Fight::gathering(SystemId::RogueLineage, [rogue("a").with("alignment", -130), rogue("b")]);
    fight
        .set_pool("a", "swords", 35)
        .set_pool("a", "chaotic", 0)
        .damage("a", 7)
        .damage("b", 7)
        .suffer("a", "broken-leg");
    fight.direct("rest", json!({ "who": ["a", "b"] }));
    assert_eq!([fight.pool("a", "swords"), fight.pool("a", "chaotic"), fight.hurt("a")], [38, 50, 7]);
    fight.direct("rest", json!({ "who": ["a", "b"], "length": "long" })).play("broken-leg");
    assert_eq!(
        [fight.pool("a", "swords"), fight.pool("a", "chaotic"), fight.hurt("a"), fight.hurt("b")],
        [40, 100, 7, 0]
    );
    assert!(fight.conditions("a").is_empty());
}

#[test]
fn a_potion_that_would_kill_is_not_drunk_by_accident() {
    let mut fight = duel(rogue("a").carrying("healing-potion", 1));
    assert_eq!(
        fight.hazard("a", "toxicity", 70).refusal(deed("a", "use:healing-potion")),
        "a would die of 30 more Toxicity."
    );
}
