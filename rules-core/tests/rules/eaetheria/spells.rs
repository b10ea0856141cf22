//! Each of the book's spells.

use super::*;

/// Casts it on "b", who can't resist, with so many successes.
fn cast(spell: &str, successes: usize, b: Fighter) -> Fight {
    let mut fight = against(mage(spell).using("longsword"), b);
    let aimed = fight.offer("a", &format!("cast:{spell}")).within.is_some() || spell == "focused-shout";
    let command = if aimed { casting(spell, json!({})) } else { deed("a", &format!("cast:{spell}")) };
    fight.faces(&format!("{:.<6}", "h".repeat(successes))).gm(command);
    fight
}

#[test]
fn acid_and_poison_deal_their_effect_and_poison_lingers() {
    assert_eq!(
        cast("acid-splash", 4, folk("b")).faces("h..").divide(json!({ "resistance": 1, "effect": 3 })).lost("b"),
        2
    );
    let mut fight = cast("poison-spray", 5, folk("b"));
    assert_eq!(fight.faces("h.. ...").divide(json!({ "resistance": 2, "duration": 1, "effect": 2 })).lost("b"), 2);
    assert_eq!(fight.faces("...").next_round().next_round().lost("b"), 3);
}

#[test]
fn the_gm_tells_what_a_hand_or_a_thought_does() {
    cast("mage-hand", 3, folk("b")).divide(json!({ "duration": 2, "effect": 1 })).expect_log(GM, "for 2 minutes");
    cast("pensive-thoughts", 3, folk("b")).divide(json!({ "duration": 2, "effect": 1 })).expect_log(GM, "for 16 hours");
}

#[test]
fn a_flame_lights_until_it_is_hurled() {
    let mut fight = cast("produce-flame", 3, folk("b"));
    assert!(fight.campaign.state().token_of(fight.character("a")).unwrap().senses.light.is_some());
    assert_eq!(fight.next_round().faces("h..... ...").act("a", "hurl", "b").lost("b"), 3);
    assert!(fight.conditions("a").is_empty());
}

#[test]
fn guidance_and_true_strike_help_one_roll() {
    let mut fight = cast("guidance", 1, folk("b"));
    let check = and(deed("b", "check"), json!({ "with": "nature" }));
    assert_eq!(fight.faces("....").gm(check.clone()).formula(check), "3d10, 8+");
    let mut fight = cast("true-strike", 1, folk("b"));
    assert_eq!(fight.next_round().formula(at("a", "attack:longsword", "b")), "5d10, 7+");
    assert!(!fight.faces(".....").swing("").has("a", "concentrating"));
}

#[test]
fn unease_and_friends_last_a_round_for_each_success() {
    let mut fight = cast("cause-unease", 3, folk("b"));
    fight.divide(json!({ "resistance": 1, "duration": 2 }));
    assert_eq!(fight.next_round().value("b", "Evading"), "3d10, 9+");
    assert_eq!(fight.next_round().value("b", "Evading"), "3d10, 8+");
    assert_eq!(cast("friends", 1, folk("b")).next_round().value("a", "Persuasion"), "3d10, 7+");
}

#[test]
fn a_shout_carries_ten_feet_for_each_success_and_deals_one_level() {
    for (effect, faces, lost) in [(3, "...", 1), (2, "", 0)] {
        assert_eq!(
            cast("focused-shout", 4, folk("b").at(7, 5))
                .faces(faces)
                .divide(json!({ "resistance": 1, "effect": effect }))
                .lost("b"),
            lost
        );
    }
}

#[test]
fn hate_lasts_ten_minutes_for_each_success() {
    let mut fight = cast("hateful-gaze", 3, folk("b"));
    fight.divide(json!({ "resistance": 1, "duration": 2 }));
    assert_eq!(fight.character("b").effect("hateful").unwrap().left, Some(1_200));
}

#[test]
fn a_psychic_attack_drains_mana() {
    let mut fight = melee([mage("psychic-attack"), folk("b")]);
    fight
        .faces("hhhh..")
        .gm(casting("psychic-attack", json!({})))
        .divide(json!({ "resistance": 1, "effect": 3 }))
        .play("stand");
    assert_eq!(fight.pool("b", "mana"), 3);
}

#[test]
fn a_spook_drives_off_and_a_taunt_draws_on() {
    assert_eq!(cast("spook", 1, folk("b")).square("b"), (6, 5));
    let mut fight = melee([mage("taunt"), folk("b").at(8, 5), folk("c").friend().at(3, 6)]);
    fight
        .faces("hh....")
        .gm(casting("taunt", json!({})))
        .divide(json!({ "resistance": 1, "duration": 1 }))
        .play("stand")
        .end_turn();
    assert_eq!(fight.square("b").0, 3);
    assert!(fight.refusal(at("b", "attack:unarmed-strike", "c")).starts_with("b can think only of a."));
}

#[test]
fn a_spark_takes_the_next_lightning_too() {
    let mut fight = melee([mage("levins-spark"), folk("b"), folk("c")]);
    fight
        .faces("hhhh..")
        .gm(casting("levins-spark", json!({})))
        .divide(json!({ "resistance": 1, "duration": 1, "effect": 2 }))
        .play("stand");
    assert_eq!(fight.next_round().lost("b"), 0);
    fight.gm(and(at("a", "improvise", "c"), json!({ "values": { "wish": "A bolt", "school": "evocation" } })));
    fight.faces("hhh... ... ...").fill("harm", json!({ "element": "lightning", "resisted": "nothing" }));
    assert_eq!((fight.lost("c"), fight.lost("b"), fight.has("b", "sparked")), (3, 5, false));
}
