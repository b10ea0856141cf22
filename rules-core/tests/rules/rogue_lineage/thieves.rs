//! The cards of Thieves, Spies, Whisperers, Assassins and Faceless Ones.

use serde_json::json;

use super::*;

#[test]
fn dagger_agility_adds_one_and_five_feet_and_its_betters_double_that() {
    for (more, bonus, speed) in [
        ("", 1, "35 ft"),
        ("buffed-agility", 2, "40 ft"),
        ("improved-agility", 2, "40 ft"),
        ("buffed-agility improved-agility", 2, "40 ft"),
    ] {
        let mut fight = duel(armed(DAGGER, "dagger-agility").knowing(more));
        fight
            .perform("a", "use:dagger-agility")
            .swing(&format!("bid 1, dodge {bonus}, bid 3"))
            .next_round()
            .swing(&format!("bid 1, dodge {}", bonus + 1));
        assert_eq!((fight.hurt("b"), fight.spent("a", "agility"), &*fight.value("a", "Speed")), (3, 6, speed));
        assert_eq!(fight.end_turn().value("a", "Speed"), "30 ft");
    }
}

#[test]
fn dagger_throw_reaches_by_the_weapon_which_is_gone_for_a_turn() {
    for (weapon, way, column) in [(DAGGER, "dagger", 9), (SPEAR, "spear", 7), (SWORD, "sword", 5)] {
        let attack = format!("attack:{weapon}");
        assert!(
            brawl([armed(weapon, "dagger-throw"), rogue("b").at(column + 1, 5)]).offer("a", &attack).targets.is_empty()
        );
        let mut fight = brawl([armed(weapon, "dagger-throw"), rogue("b").at(column, 5)]);
        assert_eq!(fight.swing(&format!("dagger-throw:{way}, bid 1, stand, bid 4")).spent("a", "strength"), 9);
        assert!(fight.has("a", "thrown") && fight.next_round().is_offered("a", &attack));
    }
}

#[test]
fn pickpocket_adds_three_to_sleight_of_hand() {
    for (sleight, words) in [(true, "a succeeds"), (false, "a fails")] {
        let mut fight = duel(rogue("a").knowing("pickpocket"));
        fight
            .direct("bid", json!({ "who": ["a"], "score": "agility", "threshold": 5, "sleight": sleight }))
            .play("bid 2")
            .expect_log(GM, words);
    }
}

#[test]
fn a_hider_is_unseen_until_a_search_beats_their_bid() {
    // A bid of 7 hides at 4, at 7 with a better card, and at 13 when The Shadow keeps still.
    let ways = [
        ("", "dagger-stealth", 4),
        ("buffed-stealth", "dagger-stealth", 7),
        ("improved-stealth", "dagger-stealth", 7),
        ("family-elder:shadow", "family-elder", 13),
    ];
    for (more, offer, hidden) in ways {
        let mut fight = brawl([rogue("a").knowing("dagger-stealth").knowing(more), rogue("b").hero()]);
        let is_seen = |fight: &Fight| fight.view(ANN).tokens.len() == 2;
        assert!(!is_seen(fight.perform("a", &format!("use:{offer}")).play("bid 7")));
        assert!(!is_seen(fight.perform("b", "use:search").play(&format!("bid {hidden}"))));
        assert!(is_seen(fight.perform("b", "use:search").play(&format!("bid {}", hidden + 1))));
    }
}

#[test]
fn stealth_keeps_off_attacks_until_the_next_turn_ends() {
    let mut fight = duel(rogue("a").knowing("dagger-stealth"));
    fight.perform("a", "use:dagger-stealth").play("bid 7").end_turn();
    assert_eq!(fight.refusal(at("b", "attack:unarmed-strikes", "a")), "b doesn't know where a is.");
    fight.end_turn().end_turn().swing("bid 1, dodge 1");
}

#[test]
fn feather_falling_halves_a_fall_rounding_down() {
    assert_eq!(duel(rogue("a").knowing("feather-falling")).hazard("a", "fall", 45).hurt("a"), 3);
}

#[test]
fn silverguard_buys_off_two_while_more_than_two_silver_is_left() {
    let mut fight = duel(rogue("a").knowing("silverguard"));
    fight.set_pool("a", "loot:coins", 6);
    fight.perform("a", "use:silverguard");
    assert_eq!(
        [5, 2, 5].map(|amount| (fight.hazard("a", "fire", amount).hurt("a"), fight.pool("a", "loot:coins"))),
        [(3, 4), (4, 2), (9, 2)]
    );
}

#[test]
fn family_elder_masters_the_rapier_and_gives_one_gift() {
    assert_eq!(
        duel(armed("rapier", "family-elder:soul")).swing("bid:daggers 1, stand, bid:intelligence 10").hurt("b"),
        10
    );
    let mut fight = duel(rogue("a").knowing("family-elder:soul"));
    assert!(fight.refusal(and(deed("a", "climb"), json!({ "amount": 10 }))).starts_with("a can climb 5 ft now."));

    let mut fight = duel(rogue("a").knowing("family-elder:wraith"));
    assert!(!fight.is_offered("a", "use:family-elder"));
    fight
        .gm(json!({ "type": "edit_scene", "lighting": "dark" }))
        .gm(toward("a", "use:family-elder", 14, 5))
        .play("secondary");
    assert_eq!(fight.square("a"), (14, 5));
}

#[test]
fn elegant_slash_is_seven_more_cuts() {
    let mut fight = duel(armed(DAGGER, "elegant-slash").with("agility", 21));
    assert_eq!(fight.swing("bid 1, stand, elegant-slash, bid 2, stand").hurt("b"), 2 + 7 * 3);
}

#[test]
fn double_jump_saves_a_fall() {
    let mut fight = duel(rogue("a").knowing("double-jump"));
    assert_eq!(
        (fight.hazard("a", "fall", 60).play("double-jump").hurt("a"), fight.height("a"), fight.spent("a", "agility")),
        (0, 0, 1)
    );
    assert_eq!(fight.hazard("a", "fall", 60).hurt("a"), 10);
}

#[test]
fn bane_teleports_beside_someone_and_night_lord_halves_its_cost() {
    for (more, cost) in [("", 2), ("night-lord", 1)] {
        let mut fight = brawl([rogue("a").knowing("bane").knowing(more), rogue("b"), rogue("c").at(8, 5)]);
        assert_eq!(
            (fight.act("a", "use:bane", "c").play("").square("a"), fight.spent("a", "willpower")),
            ((7, 5), cost)
        );
    }
}

#[test]
fn lethality_adds_its_bid_and_chain_lethality_passes_it_on() {
    assert_eq!(
        duel(armed(DAGGER, "lethality").with("alignment", -30)).swing("bid 1, stand, lethality 12, bid 2").hurt("b"),
        14
    );
    let mut fight = brawl([
        armed(DAGGER, "lethality chain-lethality").with("alignment", -30),
        rogue("b"),
        rogue("c").at(6, 5),
        rogue("d").at(7, 5),
    ]);
    fight.swing("bid 1, stand, lethality 12, bid 2, 0");
    assert_eq!(["b", "c", "d"].map(|who| fight.hurt(who)), [14, 12, 0]);
}

#[test]
fn ethereal_strike_hits_whatever_the_defences() {
    let mut fight = brawl([
        rogue("b").knowing("monk-shield").with("dodge-class", 50),
        armed(SWORD, "ethereal-strike").with("alignment", -120),
    ]);
    fight.perform("b", "use:monk-shield").play("secondary").end_turn().swing("ethereal-strike, bid 4, pass");
    assert_eq!([fight.hurt("b"), fight.pool("a", "chaotic"), fight.spent("a", "swords")], [5, 80, 0]);
}
