//! The cards of Martial Artists, Monks, Dragon Sages, Akuma and Oni.

use serde_json::json;

use super::*;

fn monk(cards: &str) -> Fighter {
    armed(CAESTUS, cards)
}

#[test]
fn wide_stance_takes_fifteen_feet_off_a_fling() {
    for (answer, column) in [("wide-stance", 4), ("pass", 7)] {
        let mut fight = brawl([rogue("b").using("tome").knowing("globus"), monk("wide-stance")]);
        assert_eq!(
            fight
                .suffer("b", "mana")
                .perform("b", "cast:globus")
                .dice([1])
                .play(&format!("bid 1, {answer}"))
                .square("a"),
            (column, 5)
        );
    }
}

#[test]
fn bell_crusher_wears_armour_five_more() {
    let mut fight = brawl([monk("bell-crusher"), rogue("b").using("rogues-armour")]);
    assert!(fight.swing("bid 1, stand, bid 2").row("b", "Rogue's Armour").note.ends_with("39 left"));
}

#[test]
fn intimidating_shout_drains_the_pool_that_is_picked() {
    let mut fight = duel(monk("intimidating-shout"));
    fight.swing("bid 1, stand, bid 2, intimidating-shout:willpower");
    assert_eq!([fight.spent("b", "willpower"), fight.spent("b", "fortitude")], [3, 0]);
}

#[test]
fn monastic_stance_sets_fists_and_pillars_burning() {
    let mut fight = duel(monk("monastic-stance"));
    assert!(
        fight
            .perform("a", "use:monastic-stance")
            .next_round()
            .swing("bid 1, stand, monastic-stance, bid 2")
            .has("b", "set-on-fire")
    );
    let mut fight = duel(armed("tome", "monastic-stance snap-viribus"));
    fight
        .perform("a", "use:monastic-stance")
        .suffer("a", "mana")
        .gm(toward("a", "cast:snap-viribus", 3, 4))
        .dice([1])
        .play("bid 1")
        .next_round();
    assert_eq!([fight.hurt("a"), fight.hurt("b")], [0, 1]);
}

#[test]
fn chi_blocker_stuns() {
    assert!(duel(monk("chi-blocker")).swing("bid 1, stand, chi-blocker, bid 2").has("b", "stunned"));
}

#[test]
fn trained_combat_and_worm_squirm_end_the_halving_and_raise_the_cap() {
    for card in ["trained-combat", "worm-squirm"] {
        assert_eq!(duel(monk(card)).swing("bid 1, stand, bid 12").hurt("b"), 12);
        assert_eq!(duel(rogue("a").knowing(card)).swing("bid 1, stand, bid 7").hurt("b"), 5);
    }
}

#[test]
fn spin_kick_and_leg_breaker_are_paid_for_before_the_bid() {
    for (card, pool, injury) in [("spin-kick", "willpower", "broken-ribs"), ("leg-breaker", "strength", "broken-leg")] {
        assert!(duel(monk(card)).swing(&format!("{card}, bid 1, stand, bid 2")).has("b", injury));
        let mut fight = duel(monk(card));
        assert_eq!(
            (fight.swing(&format!("{card}, bid 1, dodge 1")).has("b", injury), fight.spent("a", pool)),
            (false, 10)
        );
    }
}

#[test]
fn iron_body_keeps_bones_whole_and_breaks_the_kickers() {
    let mut fight = brawl([monk("leg-breaker"), rogue("b").knowing("iron-body")]);
    fight.swing("leg-breaker, bid 1, stand, bid 2, iron-body, iron-body");
    assert_eq!([fight.has("a", "broken-leg"), fight.has("b", "broken-leg")], [true, false]);
    assert_eq!([fight.spent("b", "fortitude"), fight.spent("b", "strength")], [15, 5]);
}

#[test]
fn monk_shield_stops_blows_and_flings_the_attacker() {
    let mut fight = brawl([monk("monk-shield").at(2, 5), rogue("b").using(SWORD)]);
    assert!(!fight.perform("a", "use:monk-shield").play("reaction").is_offered("a", "attack:caestus"));
    fight.end_turn().swing("bid 1, bid 9, monk-shield");
    assert_eq!((fight.hurt("a"), fight.square("b"), fight.hurt("b")), (0, (5, 5), 2));
    assert_eq!(fight.hazard("a", "fire", 4).hurt("a"), 4);
}

#[test]
fn dragon_static_needs_the_stance() {
    let mut fight = duel(monk("monastic-stance dragon-static"));
    fight
        .swing("bid 1, stand, bid 2")
        .perform("a", "use:monastic-stance")
        .next_round()
        .swing("bid 1, stand, dragon-static, bid 2");
    assert_eq!((fight.hurt("b"), fight.conditions("b")), (3, vec!["Stunned".into()]));
}

#[test]
fn lightning_dash_and_shadow_step_draw_no_chance_attacks() {
    for card in ["lightning-dash", "shadow-step"] {
        assert!(!duel(monk(card)).gm(moving("a", 0, 5)).is_settled());
        assert!(duel(monk(card)).suffer("a", "mana").gm(moving("a", 0, 5)).is_settled());
        assert!(duel(monk(card)).gm(toward("a", "dash", 0, 5)).is_settled());
    }
    for (before, after) in [(20, 15), (7, 1), (2, 2)] {
        let mut fight = duel(monk("shadow-step").with("alignment", before));
        assert_eq!(fight.gm(toward("a", "dash", 0, 5)).character("a").number("alignment"), after);
    }
}

#[test]
fn lightning_elbow_hits_all_in_a_sprints_path() {
    let mut fight =
        brawl([monk("lightning-elbow lightning-dash"), rogue("b"), rogue("c").at(9, 5), rogue("d").at(9, 7)]);
    fight.gm(toward("a", "use:lightning-elbow", 20, 5)).play("bid 2, stand, stand, bid 11");
    assert_eq!((fight.square("a"), ["b", "c", "d"].map(|who| fight.hurt(who))), ((14, 5), [11, 11, 0]));
    assert_eq!([fight.spent("a", "strength"), fight.spent("a", "willpower")], [8, 11]);
}

#[test]
fn lightning_drop_lands_unhurt_among_them() {
    let mut fight = brawl([monk("lightning-drop"), rogue("b").at(5, 5), rogue("c").at(6, 5)]);
    fight
        .gm(and(toward("a", "jump", 2, 5), json!({ "amount": 25 })))
        .perform("a", "use:lightning-drop")
        .play("bid:fortitude 9");
    assert_eq!(
        (["a", "b", "c"].map(|who| fight.hurt(who)), fight.height("a"), &*fight.value("a", "Speed")),
        ([0, 5, 0], 0, "0 ft")
    );
}

#[test]
fn rising_dragon_strikes_three_in_passing_and_misogi_one_of_them_again() {
    let mut fight = brawl([monk("rising-dragon misogi"), rogue("b"), rogue("c"), rogue("d"), rogue("e")]);
    for who in ["b", "c", "d", "e"] {
        fight.set_pool(who, "reaction", 0);
    }
    fight.gm(toward("a", "use:rising-dragon", 8, 5)).play("0, 1, 1, bid 1, bid 6");
    assert_eq!((fight.square("a"), ["b", "c", "d", "e"].map(|who| fight.hurt(who))), ((8, 5), [3, 0, 3, 3]));
    assert_eq!(
        fight.end_turn().refusal(at("a", "use:misogi", "c")),
        "The target must be someone just struck in passing."
    );
    assert_eq!(fight.act("a", "use:misogi", "b").play("bid 1, bid 4").hurt("b"), 5);
}

#[test]
fn demon_step_slips_away_and_can_stop_one_hurt() {
    let mut fight = duel(monk("demon-step"));
    fight
        .gm(toward("a", "dash", 0, 5))
        .play("demon-step")
        .hazard("a", "fire", 30)
        .play("demon-step")
        .hazard("a", "fire", 2);
    assert_eq!([fight.hurt("a"), fight.spent("a", "fortitude")], [2, 3]);
}

#[test]
fn demon_flip_and_needles_eye_follow_a_chance_attack() {
    for (card, weapon, pool, hurt) in
        [("demon-flip", CAESTUS, "strength", 4), ("needles-eye", DAGGER, "intelligence", 8)]
    {
        let mut fight = brawl([rogue("b").at(5, 5), armed(weapon, card).at(6, 5)]);
        fight.gm(moving("b", 2, 5)).play(&format!("{weapon}, bid 1, stand, bid 4, {card}, bid 1, stand, bid 4"));
        assert_eq!((fight.hurt("b"), fight.square("a").0, fight.spent("a", pool) % 8), (hurt, 4, 3));
    }
}

#[test]
fn axe_kick_hurts_all_within_ten_feet_but_only_before_moving() {
    let mut fight = brawl([monk("axe-kick"), rogue("b"), rogue("c").friend(), rogue("d")]);
    fight.perform("a", "use:axe-kick").play("bid 8");
    assert_eq!(
        (["b", "c", "d"].map(|who| fight.hurt(who)), fight.is_offered("a", "move"), fight.spent("a", "willpower")),
        ([8, 8, 0], false, 3)
    );
    assert!(!fight.next_round().gm(moving("a", 2, 4)).is_offered("a", "use:axe-kick"));
}
