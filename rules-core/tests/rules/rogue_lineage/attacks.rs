//! Attacks, weapons and armour.

use serde_json::json;

use super::*;

#[test]
fn a_hit_needs_the_bid_to_beat_dodge_class_and_dodge_by_one() {
    for (script, hurt) in [("bid 6, dodge 3, bid 4", 4), ("bid 6, dodge 4", 0)] {
        let mut fight = brawl([armed(SWORD, ""), rogue("b").with("dodge-class", 2)]);
        assert_eq!(
            (fight.swing(script).hurt("b"), fight.spent("a", "swords"), fight.pool("b", "reaction")),
            (hurt, 6, 0)
        );
    }
}

#[test]
fn every_weapon_has_the_books_caps_and_arithmetic() {
    // The cap to hit, or 40 for none; the cap for damage; and what that cap deals.
    let weapons = [
        ("unarmed-strikes", 6, 5, 1),
        ("caestus", 9, 10, 5),
        ("secare", 10, 5, 5),
        ("bronze-broadsword", 5, 7, 5),
        ("steel-broadsword", 7, 9, 8),
        (SWORD, 9, 11, 11),
        ("greatsword", 7, 20, 10),
        ("abyssal-greatsword", 8, 25, 25),
        ("wraith-knights-sword", 10, 20, 20),
        ("rapier", 40, 10, 1),
        ("bronze-dagger", 40, 8, 6),
        ("steel-dagger", 40, 9, 8),
        (DAGGER, 40, 10, 10),
        ("bronze-spear", 40, 10, 8),
        ("steel-spear", 40, 12, 11),
        (SPEAR, 40, 14, 14),
        ("sanctum-spear", 40, 15, 15),
        ("fairfrozen-spear", 40, 15, 17),
        ("solans-sword", 10, 20, 20),
    ];
    for (weapon, to_hit, for_damage, dealt) in weapons {
        let mut fight = duel(armed(weapon, "").with("alignment", if weapon == "solans-sword" { 240 } else { -40 }));
        let most = |fight: &Fight| {
            (fight.choices()[0].clone(), fight.prompt().question.choices[0].amount.as_ref().unwrap().max)
        };
        let (choice, cap) = most(fight.act("a", &format!("attack:{weapon}"), "b"));
        let (second, damage_cap) = most(fight.reply(&format!("{choice} 3, stand")));
        assert_eq!(
            (cap, damage_cap, fight.play(&format!("{second} {damage_cap}")).hurt("b")),
            (to_hit, for_damage, dealt),
            "{weapon}"
        );
        assert_eq!(fight.has("b", "curse-tagged"), weapon == "secare");
    }
}

#[test]
fn damage_is_the_weapons_arithmetic_then_armour_class_then_durability() {
    for (weapon, points, hurt, durability) in [
        ("steel-broadsword", 6, 4, 44),
        ("steel-broadsword", 1, 0, 44),
        ("greatsword", 9, 3, 44),
        ("greatsword", 1, 0, 45),
    ] {
        let mut fight = brawl([armed(weapon, ""), rogue("b").using("rogues-armour")]);
        assert_eq!(fight.swing(&format!("bid 1, stand, bid {points}")).hurt("b"), hurt, "{weapon} {points}");
        assert!(fight.row("b", "Rogue's Armour").note.ends_with(&format!("{durability} left")));
    }
}

#[test]
fn armour_at_no_durability_stops_nothing_until_a_blacksmith_mends_it() {
    let mut fight = duel(rogue("a").using("assassins-armour"));
    for _ in 0..25 {
        fight.hazard("a", "fire", 1);
    }
    assert_eq!((fight.hurt("a"), fight.hazard("a", "fire", 1).hurt("a")), (0, 1));
    assert_eq!(fight.direct("award", json!({ "who": ["a"], "repair": true })).value("a", "Armour Class"), "1");
}

#[test]
fn every_armour_has_the_books_class_and_slows_as_its_weight_says() {
    let all = [
        ("gaian-armour", 2, 25),
        ("assassins-armour", 1, 30),
        ("rogues-armour", 1, 25),
        ("brawlers-outfit", 1, 20),
        ("rangers-outfit", 1, 25),
        ("knight-lords-armour", 3, 15),
        ("wraith-knights-armour", 2, 20),
        ("master-necromancers-armour", 1, 25),
        ("deep-knights-armour", 3, 15),
        ("onis-outfit", 1, 25),
        ("errant-armour", 3, 15),
        ("monks-gi", 0, 25),
        ("dragon-sages-outfit", 1, 25),
    ];
    for (armour, class, speed) in all {
        let fight = duel(rogue("a").using(armour));
        assert_eq!(
            [fight.value("a", "Armour Class"), fight.value("a", "Speed")],
            [class.to_string(), format!("{speed} ft")],
            "{armour}"
        );
    }
    for (helmet, health) in [("wraith-knights-helmet", 60), ("deep-knights-helmet", 50), ("sigil-helmet", 50)] {
        assert_eq!(duel(rogue("a").with("alignment", 10).using(helmet)).pool("a", "health"), health);
    }
}

#[test]
fn armour_with_more_to_it() {
    assert_eq!(duel(armed(CAESTUS, "").using("onis-outfit")).swing("bid 1, stand, bid 4").hurt("b"), 4);
    assert_eq!(duel(rogue("a").using("rangers-outfit")).value("a", "Dash and sprint"), "17 ft, 60 ft");
    assert_eq!(duel(rogue("a").using("monks-gi")).set_pool("a", "charisma", 5).next_round().pool("a", "charisma"), 6);
    assert_eq!(duel(rogue("a").using("dragon-sages-outfit")).damage("a", 5).next_round().hurt("a"), 4);
    let mut fight = brawl([armed("secare", "").with("alignment", -9), rogue("b").using("master-necromancers-armour")]);
    assert!(!fight.swing("bid 1, stand, bid 3").has("b", "curse-tagged"));
    let mut fight = duel(rogue("a").with("alignment", 10).using("sigil-helmet"));
    assert_eq!(fight.set("a", "alignment", 9).pool("a", "health"), 40);
}

#[test]
fn drawing_a_weapon_is_free_and_switching_takes_an_action_of_either_kind() {
    let mut fight = duel(rogue("a").carrying(DAGGER, 1).carrying(SWORD, 1).carrying(SPEAR, 1));
    assert_eq!(fight.perform("a", "equip:mithril-dagger").pool("a", "secondary"), 1);
    fight.perform("a", "equip:mithril-broadsword").play("secondary");
    assert_eq!(fight.character("a").equipped().count(), 2);
    fight.perform("a", "equip:mithril-spear");
    assert_eq!((fight.character("a").equipped().count(), fight.pool("a", "action")), (1, 0));
}

#[test]
fn only_one_artefact_is_worn_and_class_armour_needs_its_class() {
    let gear = rogue("a").using("lannis-amulet").carrying("philosophers-stone", 1).carrying("errant-armour", 1);
    let mut fight = Fight::gathering(rules_core::SystemId::RogueLineage, [gear]);
    assert_eq!(fight.perform("a", "equip:philosophers-stone").character("a").equipped().count(), 1);
    assert_eq!(
        fight.refusal(deed("a", "equip:errant-armour")),
        "The Errant Armour is only for those with Sigil Knight Commander Promotion."
    );
}

#[test]
fn no_hit_points_is_unconscious_and_more_damage_kills() {
    let mut fight = duel(armed(SWORD, ""));
    assert_eq!(fight.damage("b", 50).conditions("b"), ["Unconscious"]);
    assert_eq!(fight.swing("bid 1, bid 1").conditions("b"), ["Dead"]);
}

#[test]
fn a_phoenix_down_raises_the_dead_of_the_past_hour() {
    for (minutes, works) in [(60, true), (61, false)] {
        let mut fight =
            Fight::gathering(rules_core::SystemId::RogueLineage, [rogue("a").using("phoenix-down"), rogue("b")]);
        fight.suffer("b", "broken-leg").suffer("b", "dead").pass(minutes, "minutes");
        assert_eq!(fight.send(GM, at("a", "use:phoenix-down", "b")).is_ok(), works);
        assert_eq!(
            (fight.pool("b", "health"), fight.conditions("b").is_empty(), fight.character("a").count("phoenix-down")),
            (works.into(), works, (!works).into())
        );
    }
}

#[test]
fn the_white_kings_amulet_takes_four_lives() {
    let victims = [("b", 3, 5), ("c", 3, 4), ("d", 2, 4), ("e", 1, 5)].map(|(name, x, y)| rogue(name).at(x, y));
    let [b, c, d, e] = victims;
    let mut fight = brawl([rogue("a").knowing("rigan").using("white-kings-amulet"), b, c, d, e]);
    fight.damage("b", 40).damage("c", 40).damage("d", 40).perform("a", "use:white-kings-amulet").play("refuse");
    assert!(!fight.has("b", "dead"));
    fight.next_round().perform("a", "use:white-kings-amulet").play("agree");
    assert!(["b", "c", "d", "e"].iter().all(|victim| fight.has(victim, "dead")));
    assert_eq!(fight.character("a").features.iter().map(|race| &*race.entry).collect::<Vec<_>>(), ["cameo"]);
}

#[test]
fn moving_a_sleeper_does_not_wake_them() {
    let mut fight = duel(rogue("a"));
    fight.suffer("b", "unconscious").gm(json!({ "type": "place", "character": "b", "to": [9, 9] }));
    assert_eq!(fight.conditions("b"), ["Unconscious"]);
}
