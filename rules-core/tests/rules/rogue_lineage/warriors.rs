//! The cards of Warriors, Sigil Knights, Warlords, Abyss Walkers, Lords and Wraith Knights.

use serde_json::json;

use super::*;

fn knight(cards: &str) -> Fighter {
    armed(SWORD, cards).knowing("sigil-knight-oath").with("alignment", 40)
}

#[test]
fn warriors_training_gives_back_a_point_of_a_missed_bid_of_two() {
    assert_eq!(
        [1, 2].map(|bid| duel(armed(SWORD, "warriors-training"))
            .swing(&format!("bid {bid}, dodge 2"))
            .spent("a", "swords")),
        [1, 1]
    );
}

#[test]
fn mercenary_carry_hurries_under_twenty_pounds_more() {
    assert_eq!(
        [60, 61]
            .map(|load| duel(rogue("a").knowing("mercenary-carry").carrying("metal", load)).is_offered("a", "dash")),
        [true, false]
    );
}

#[test]
fn plate_training_and_plate_mastery_ease_armour() {
    for card in ["plate-training", "plate-mastery"] {
        let fight = duel(rogue("a").knowing(card).using("knight-lords-armour"));
        assert_eq!([fight.value("a", "Speed"), fight.value("a", "Dash and sprint")], ["20 ft", "15 ft, 60 ft"]);
    }
}

#[test]
fn pommel_strike_concusses_for_the_secondary_action() {
    let mut fight = duel(armed(SWORD, "pommel-strike"));
    assert_eq!(
        (fight.swing("bid 1, stand, pommel-strike, bid 1").has("b", "concussion"), fight.pool("a", "secondary")),
        (true, 0)
    );
    assert!(!duel(armed(SPEAR, "pommel-strike")).swing("bid 1, stand, bid 1").has("b", "concussion"));
}

#[test]
fn action_surge_cuts_again_with_half_scores() {
    // Half of 21 Swords is 10, which a Dodge of 10 stops. Half of 27 Strength is 13.
    for (dodge, hurt) in [(9, 2 + 13), (10, 2)] {
        let mut fight = duel(armed(SWORD, "action-surge").with("swords", 21).with("strength", 27).with("agility", 25));
        fight.swing(&format!("bid 1, stand, action-surge, bid 2, dodge {dodge}"));
        assert_eq!((fight.hurt("b"), fight.pool("a", "agility"), fight.pool("a", "swords")), (hurt, 20, 20));
    }
}

#[test]
fn the_sigil_knight_oath_lapses_with_chaos_or_when_it_is_broken() {
    let mut fight = duel(knight("ice-charge"));
    assert_eq!(fight.set("a", "alignment", -1).value("a", "Ice Charge"), "");
    assert_eq!(fight.set("a", "alignment", -2).swing("bid 1, stand, bid 1").value("a", "Ice Charge"), "lapsed");
    fight
        .set("a", "alignment", 30)
        .direct("story", json!({ "who": ["a"], "card": "sigil-knight-oath", "state": "-1" }));
    assert_eq!(fight.value("a", "Ice Charge"), "lapsed");
}

#[test]
fn flame_charge_burns_for_orderly_points_or_below_two_for_willpower() {
    for (alignment, orderly, willpower) in [(40, 35, 0), (1, 0, 5)] {
        let mut fight = duel(knight("flame-charge").with("alignment", alignment));
        assert!(fight.swing("bid 1, stand, flame-charge, bid 1").has("b", "set-on-fire"));
        assert_eq!((fight.pool("a", "orderly"), fight.spent("a", "willpower")), (orderly, willpower));
    }
}

#[test]
fn ice_charge_slows_until_the_next_round_ends() {
    let mut fight = duel(knight("ice-charge"));
    assert_eq!(fight.swing("bid 1, stand, ice-charge, bid 1").next_round().value("b", "Speed"), "25 ft");
    assert_eq!((&*fight.next_round().value("b", "Speed"), fight.spent("a", "willpower")), ("30 ft", 5));
}

#[test]
fn thunder_charge_freezes_them_on_a_tie_and_roots_its_user_on_a_loss() {
    let mut fight = duel(knight("thunder-charge"));
    fight.swing("bid 1, stand, thunder-charge, bid 1, bid 4, bid 4").end_turn();
    assert_eq!(["move", "dash", "attack:unarmed-strikes"].map(|offer| fight.is_offered("b", offer)), [false; 3]);
    assert_eq!(fight.end_turn().value("b", "Speed"), "30 ft");
    assert_eq!(
        fight.swing("bid 1, stand, thunder-charge, bid 1, bid 4, bid 5").next_round().value("a", "Speed"),
        "0 ft"
    );
    assert_eq!(fight.end_turn().value("a", "Speed"), "30 ft");
}

#[test]
fn cards_that_come_with_gear() {
    let gifts = [
        ("sigil-knight-commander-promotion", "errant-armour"),
        ("ardors-corruption", "abyssal-greatsword"),
        ("oathbreaker-oathtaker", "wraith-knights-sword"),
        ("princes-blessing", "sanctum-spear"),
        ("princes-blessing", "church-knights-helmet"),
        ("princes-blessing", "church-knights-armour"),
    ];
    for (card, gear) in gifts {
        assert_eq!(duel(rogue("a")).give("a", card).character("a").count(gear), 1, "{card}");
    }
    assert_eq!(duel(knight("hyperbody")).give("a", "oathbreaker-oathtaker").value("a", "Hyperbody"), "lapsed");
}

#[test]
fn charge_mastery_puts_several_charges_on_one_blow() {
    let mut fight = duel(knight("charge-mastery flame-charge ice-charge"));
    fight.swing("bid 1, stand, flame-charge, ice-charge, bid 1");
    assert_eq!(
        (fight.conditions("b"), fight.pool("a", "secondary")),
        (vec!["Set on Fire".into(), "Ice Charge".into()], 1)
    );
}

#[test]
fn hyperbody_speeds_and_heals_allies_in_range_until_its_bearer_falls() {
    let mut fight =
        brawl([knight("hyperbody"), rogue("b"), rogue("c").friend().at(26, 5), rogue("d").friend().at(27, 5)]);
    for who in ["a", "b", "c", "d"] {
        fight.damage(who, 5);
    }
    fight.perform("a", "use:hyperbody").next_round();
    assert_eq!(
        ["a", "b", "c", "d"].map(|who| (fight.hurt(who), fight.value(who, "Speed") == "40 ft")),
        [(4, true), (5, false), (4, true), (5, false)]
    );
    assert_eq!(fight.damage("a", 40).value("c", "Speed"), "30 ft");
}

#[test]
fn flame_charged_blow_adds_its_bid_and_reaches_thirty_feet() {
    assert_eq!(duel(knight("flame-charged-blow")).swing("bid 1, stand, flame-charged-blow 20, bid 2").hurt("b"), 22);
    assert_eq!(
        brawl([knight("flame-charged-blow"), rogue("b").at(8, 5)])
            .swing("flame-charged-blow 5, bid 1, stand, bid 2")
            .hurt("b"),
        7
    );
    let mut fight = brawl([knight("flame-charged-blow"), rogue("b").at(9, 5)]);
    assert_eq!(
        fight.refusal(at("a", "attack:mithril-broadsword", "b")),
        "b is 35 ft away, and this reaches 30 ft. Move closer."
    );
}

#[test]
fn ice_charged_blow_adds_half_its_bid_past_armour() {
    let mut fight = brawl([knight("ice-charged-blow"), rogue("b").with("armour-class", 9)]);
    assert_eq!(
        (fight.swing("bid 1, stand, ice-charged-blow 13, bid 2").hurt("b"), fight.spent("a", "intelligence")),
        (6, 13)
    );
}

#[test]
fn thunder_charged_blow_dashes_through_and_strikes_one() {
    let mut fight = brawl([knight("thunder-charged-blow"), rogue("b"), rogue("c")]);
    fight
        .set_pool("b", "reaction", 0)
        .gm(toward("a", "use:thunder-charged-blow", 9, 5))
        .play("1, bid 7, bid 1, stand, bid 2");
    assert_eq!(
        (fight.square("a"), fight.hurt("b"), fight.hurt("c"), fight.pool("a", "action") + fight.pool("a", "secondary")),
        ((5, 5), 0, 9, 0)
    );
}

#[test]
fn greatsword_training_ends_the_halving() {
    assert_eq!(duel(armed("greatsword", "greatsword-training")).swing("bid 1, stand, bid 19").hurt("b"), 19);
}

#[test]
fn shoulder_bash_follows_even_a_miss() {
    let mut fight = duel(armed(SWORD, "shoulder-bash"));
    fight.swing("bid 1, dodge 1, shoulder-bash, bid 2, bid 7");
    assert_eq!((fight.hurt("b"), fight.has("b", "broken-ribs"), fight.spent("a", "fists")), (4, true, 2));
}

#[test]
fn wrathful_leap_strikes_all_around_after_a_high_long_jump() {
    let mut fight = brawl([
        armed("abyssal-greatsword", "wrathful-leap"),
        rogue("b").at(7, 5),
        rogue("c").at(5, 7),
        rogue("d").at(8, 5),
    ]);
    assert!(!fight.is_offered("a", "use:wrathful-leap"));
    fight
        .gm(and(toward("a", "jump", 5, 5), json!({ "amount": 15 })))
        .perform("a", "use:wrathful-leap")
        .play("bid 3, stand, dodge 3, bid:strength 9");
    assert_eq!(
        ["a", "b", "c", "d"].map(|who| (fight.hurt(who), fight.has(who, "curse-tagged"))),
        [(1, false), (9, true), (0, false), (0, false)]
    );
    assert_eq!([fight.spent("a", "strength"), fight.spent("a", "agility")], [14, 5]);
}

#[test]
fn abyssal_scream_curses_the_enemies_who_lose_and_are_not_spared() {
    let mut fight =
        brawl([rogue("a").knowing("abyssal-scream"), rogue("b"), rogue("c"), rogue("d"), rogue("e").friend()]);
    fight
        .gm(and(deed("a", "use:abyssal-scream"), json!({ "values": { "spared": ["d"] } })))
        .play("bid 5, bid 5, bid 6");
    assert_eq!(["b", "c", "d", "e"].map(|who| fight.has(who, "curse-tagged")), [true, false, false, false]);
}

#[test]
fn lords_stance_training_adds_one_to_blades_only() {
    assert_eq!(
        [SPEAR, CAESTUS]
            .map(|weapon| duel(armed(weapon, "lords-stance-training")).swing("bid 1, stand, bid 4").hurt("b")),
        [5, 2]
    );
}

#[test]
fn counter_takes_off_two_and_its_bid_but_leaves_one() {
    for (answer, hurt) in
        [("counter:charisma 0", 7), ("counter:fortitude 4", 3), ("counter:agility 10", 1), ("pass", 9)]
    {
        assert_eq!(
            under_attack(rogue("a").knowing("counter")).swing(&format!("bid 1, stand, bid 9, {answer}")).hurt("a"),
            hurt
        );
    }
}

#[test]
fn disarming_strike_drops_a_weapon_that_is_not_soul_bound() {
    let mut fight = brawl([armed(SPEAR, "disarming-strike"), rogue("b").using(SWORD)]);
    assert_eq!(
        (fight.swing("bid 1, dodge 1, disarming-strike").character("b").count(SWORD), fight.spent("a", "spears")),
        (0, 6)
    );
    assert!(
        fight
            .end_turn()
            .perform("b", "pick-up:mithril-broadsword")
            .play("secondary")
            .is_offered("b", "attack:mithril-broadsword")
    );
    let mut fight = brawl([armed(SPEAR, "disarming-strike"), rogue("b").using("sanctum-spear")]);
    assert_eq!(fight.swing("bid 1, dodge 1, disarming-strike").character("b").equipped().count(), 1);
}

#[test]
fn soul_rip_kills_the_helpless_for_a_rune_and_six_alignment() {
    let mut fight = duel(rogue("a").knowing("soul-rip").with("alignment", -155));
    assert!(!fight.act("a", "use:soul-rip", "b").play("secondary, refuse").has("b", "dead"));
    assert!(fight.damage("b", 40).act("a", "use:soul-rip", "b").has("b", "dead"));
    assert_eq!((fight.pool("a", "runes"), fight.character("a").number("alignment")), (1, -161));
}

#[test]
fn berserk_stance_adds_four_until_the_round_after_next_ends() {
    let mut fight = duel(armed(SWORD, "berserk-stance"));
    assert_eq!(
        fight.set_pool("a", "runes", 1).perform("a", "use:berserk-stance").swing("bid 1, stand, bid 2").hurt("b"),
        6
    );
    assert_eq!(
        [fight.next_round().next_round().value("a", "Speed"), fight.next_round().value("a", "Speed")],
        ["35 ft", "30 ft"]
    );
}

#[test]
fn rune_casting_takes_ten_off_a_spell() {
    let mut fight = duel(armed("tome", "rune-casting secare-spell"));
    fight
        .set_pool("a", "runes", 2)
        .suffer("a", "mana")
        .perform("a", "cast:secare-spell")
        .dice([8])
        .play("rune-casting, bid 0");
    assert_eq!((fight.has("a", "secare-spell"), fight.pool("a", "runes")), (true, 1));
}

#[test]
fn dark_flame_charge_burns_for_chaotic_points() {
    let mut fight = duel(armed(SWORD, "dark-flame-charge").with("alignment", -160));
    assert_eq!(
        (
            fight.swing("bid 1, stand, dark-flame-charge, bid 1").has("b", "set-on-chaotic-fire"),
            fight.pool("a", "chaotic")
        ),
        (true, 95)
    );
}

#[test]
fn dark_flame_burst_reaches_far_and_stains_the_orderly() {
    for (before, after) in [(30, 20), (4, -1), (-5, -5)] {
        let mut fight = brawl([armed(SWORD, "dark-flame-burst").with("alignment", before), rogue("b").at(8, 5)]);
        fight.swing("dark-flame-burst, bid 1, stand, bid 2");
        assert_eq!(
            (fight.hurt("b"), fight.has("b", "set-on-chaotic-fire"), fight.spent("a", "willpower")),
            (7, true, 10)
        );
        assert_eq!(fight.character("a").number("alignment"), after);
    }
}
