//! What each race can do.

use serde_json::json;

use super::*;

fn born(race: &str) -> Fighter {
    rogue("a").knowing(race)
}

#[test]
fn a_haseldan_dodges_better_below_half_and_gets_up_once() {
    let mut fight = duel(born("haseldan"));
    assert_eq!(
        [fight.damage("a", 20).value("a", "Dodge Class"), fight.damage("a", 1).value("a", "Dodge Class")],
        ["0", "3"]
    );
    assert_eq!(
        (fight.damage("a", 30).play("bloodline").pool("a", "health"), &*fight.value("a", "Bloodline")),
        (20, "0 left")
    );
}

#[test]
fn a_rigan_charges_as_a_reaction_or_from_the_flood_and_chills_more() {
    let mut fight = duel(born("rigan gelidus").using("tome"));
    fight
        .perform("a", "use:flood")
        .perform("a", "use:flood:charge")
        .gm(toward("a", "cast:gelidus", 9, 5))
        .dice([1])
        .play("bid 1, bid 1, stand");
    assert!(fight.hurt("b") == 9 && fight.end_turn().perform("a", "use:mana-affinity").has("a", "mana"));
    assert!(!fight.end_turn().is_offered("a", "use:flood"));
}

#[test]
fn a_kasparan_breathes_fire_and_has_scales() {
    let mut fight = duel(born("kasparan"));
    fight.suffer("a", "mana").gm(toward("a", "use:respirare", 9, 5)).play("bid 2, stand");
    assert_eq!((fight.hurt("b"), fight.has("b", "set-on-fire"), fight.spent("a", "willpower")), (1, true, 7));
    assert_eq!(
        (fight.hazard("a", "spear", 4).play("dragon-scales:fortitude").hurt("a"), fight.spent("a", "fortitude")),
        (3, 1)
    );
    let mut fight = duel(born("kasparan").using("rogues-armour"));
    assert!(
        fight.hazard("a", "sword", 4).play("dragon-scales").hurt("a") == 2
            && fight.row("a", "Rogue's Armour").note.ends_with("43 left")
    );
}

#[test]
fn a_gaian_repairs_themselves_and_their_only_armour() {
    let mut fight =
        Fight::gathering(rules_core::SystemId::RogueLineage, [rogue("a").carrying("metal", 1).carrying("monks-gi", 1)]);
    (0..6).fold(fight.give("a", "gaian"), |fight, _| fight.hazard("a", "fire", 3));
    assert_eq!(fight.perform("a", "use:repair").hurt("a"), 4);
    assert!(fight.perform("a", "use:gaian-armour").row("a", "Gaian Armour").note.ends_with("98 left"));
    assert!(fight.refusal(deed("a", "equip:monks-gi")).ends_with("a can wear only Gaian Armour."));
}

#[test]
fn a_scroom_heals_in_the_ground_and_vents_toxicity() {
    let mut fight = duel(born("scroom"));
    fight
        .damage("a", 5)
        .hazard("a", "toxicity", 50)
        .perform("a", "use:decompose")
        .play("secondary")
        .perform("a", "use:detoxify")
        .play("bid 15");
    assert_eq!([fight.hurt("b"), fight.pool("a", "toxicity"), fight.next_round().hurt("a")], [7, 35, 4]);
}

#[test]
fn a_navaran_copies_a_card_that_was_just_used() {
    let mut fight = brawl([rogue("b").knowing("dragon-blood"), born("navaran")]);
    fight.perform("b", "use:dragon-blood").end_turn().perform("a", "use:emulate");
    assert!(
        fight.is_offered("a", "use:dragon-blood")
            && !fight.next_round().next_round().end_turn().is_offered("a", "use:emulate")
    );
}

#[test]
fn a_madrasian_looks_like_another_and_no_player_is_told() {
    let mut fight = brawl([born("madrasian"), rogue("b").hero()]);
    let names = |fight: &Fight| {
        fight
            .view(ANN)
            .characters
            .iter()
            .map(|one| one.name.clone() + &one.conditions.len().to_string())
            .collect::<Vec<_>>()
    };
    assert_eq!(names(fight.act("a", "use:shift", "b")), ["b0", "b0"]);
    assert!(!fight.log(ANN).contains("Shift"));
    assert_eq!(names(fight.perform("a", "end:shift")), ["a0", "b0"]);
    assert_eq!(
        names(fight.next_round().gm(and(deed("a", "use:trinket-shift"), json!({ "values": { "subject": "Urn" } })))),
        ["Urn0", "b0"]
    );
}

#[test]
fn a_dinakeris_rune_breaks_a_leg_without_the_oath() {
    for (more, breaks) in [("", true), ("oathbreaker-oathtaker", false)] {
        assert_eq!(
            duel(born("dinakeri").knowing(more))
                .set_pool("a", "runes", 1)
                .perform("a", "use:berserk-stance")
                .has("a", "broken-leg"),
            breaks
        );
    }
}

#[test]
fn flock_and_dissolve_raise_dodge_class_for_a_while() {
    let mut fight = duel(born("morvid"));
    assert_eq!(
        [
            fight.perform("a", "use:flock").end_turn().value("a", "Dodge Class"),
            fight.end_turn().value("a", "Dodge Class")
        ],
        ["10", "0"]
    );
    let mut fight = duel(born("fischeran"));
    fight.perform("a", "use:dissolve").next_round();
    assert_eq!(
        [fight.value("a", "Dodge Class"), fight.value("a", "Speed"), fight.end_turn().value("a", "Dodge Class")],
        ["20", "0 ft", "0"]
    );
}

#[test]
fn wind_shield_and_awakened_last_five_misses() {
    for (race, ability, cost) in [("fischeran", "wind-shield", 5), ("dzin", "awakened", 20)] {
        let mut fight = duel(born(race));
        fight.perform("a", &format!("use:{ability}"));
        let lasts = [(); 5].map(|()| fight.end_turn().swing("bid 6, stand").end_turn().has("a", ability));
        assert_eq!((lasts, fight.spent("a", "willpower")), ([true, true, true, true, false], cost));
    }
}

#[test]
fn a_vind_turns_a_spell_on_its_caster() {
    let mut fight = brawl([rogue("b").using("tome").knowing("gelidus"), born("vind")]);
    fight.suffer("b", "mana").gm(toward("b", "cast:gelidus", 9, 5)).dice([1]).play("bid 1, tempest-soul:agility");
    assert_eq!(
        ([fight.hurt("a"), fight.hurt("b"), fight.spent("a", "agility")], &*fight.value("a", "Speed")),
        ([0, 8, 10], "40 ft")
    );
}

#[test]
fn a_dzin_senses_a_hider_within_fifteen_feet() {
    for (column, seen) in [(5, 2), (6, 1)] {
        let mut fight = brawl([rogue("b").knowing("dagger-stealth").at(column, 5), rogue("a").hero().at(2, 5)]);
        assert_eq!(
            fight.give("a", "dzin").perform("b", "use:dagger-stealth").play("bid 30").view(ANN).tokens.len(),
            seen
        );
    }
}

#[test]
fn a_construct_resists_cold_drinks_fast_and_galvanises_once() {
    let mut fight = duel(born("construct").carrying("healing-potion", 1));
    assert_eq!(fight.hazard("a", "cold", 13).hurt("a"), 7);
    assert_eq!(
        fight
            .perform("a", "use:healing-potion")
            .play("secondary")
            .damage("a", 40)
            .play("galvanise")
            .pool("a", "health"),
        20
    );
    assert!(fight.next_round().damage("a", 40).play("galvanise").has("a", "dead"));
}

#[test]
fn a_cameo_comes_back_eight_times_and_casts_nothing() {
    let mut fight = duel(born("cameo velo").using("tome"));
    assert!(!fight.suffer("a", "mana").is_offered("a", "cast:velo"));
    assert!((0..8).all(|_| fight.damage("a", 99).hurt("a") == 0) && fight.damage("a", 99).has("a", "unconscious"));
}
