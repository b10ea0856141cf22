//! Weapons' specials, armour, materials and money.

use super::*;

fn made_of(fight: &mut Fight, who: &str, item: &str, material: &str) {
    fight.direct("material", json!({ "who": who, "item": item, "material": material, "element": "fire" }));
}

#[test]
fn each_kind_of_weapon_has_its_passive_success() {
    let far = |column| folk("b").at(column, 5);
    let cases = [
        ("handaxe", folk("b"), "bleeding", "..... ...", 1),
        ("handaxe", folk("b"), "", ".....", 0),
        ("shortbow", far(8), "", ".... ...", 1),
        ("shortbow", far(7), "", "....", 0),
        ("light-crossbow", far(5), "", ".... ...", 1),
        ("light-crossbow", far(6), "", "....", 0),
        ("light-mace", folk("b"), "prone", ".... ...", 1),
        ("light-mace", folk("b").using("medium-armour"), "", ".... .....", 1),
        ("light-mace", folk("b").knowing("rigid"), "", ".... ...", 1),
        ("rapier", folk("b"), "slowed", ".... ...", 1),
        ("rapier", folk("b"), "", "....", 0),
    ];
    for (weapon, target, condition, faces, lost) in cases {
        let mut fight = against(armed(weapon, "").carrying("arrow", 1).carrying("bolt", 1), target);
        if !condition.is_empty() {
            fight.suffer("b", condition);
        }
        assert_eq!(fight.faces("h....").faces(faces).swing("").lost("b"), lost, "{weapon} {condition}");
    }
}

#[test]
fn a_blade_gains_on_last_rounds_target_and_a_fist_on_whom_it_holds() {
    let mut fight = duel(armed("longsword", ""));
    assert_eq!(fight.faces(".....").swing("").next_round().faces("h.... ..... ...").swing("").lost("b"), 1);
    let mut fight = duel(folk("a"));
    assert_eq!(
        fight.faces("h.... .....").act("a", "grapple", "b").next_round().faces("h.... ... ...").swing("").lost("b"),
        1
    );
}

#[test]
fn a_chain_swings_past_a_shield_and_can_rip_it_away() {
    let mut fight = against(armed("flail", ""), folk("b").using("medium-shield"));
    assert_eq!(fight.faces("hhhh. .... ...").swing("special").character("b").count("medium-shield"), 0);
}

#[test]
fn a_critical_adds_the_weapons_levels_and_for_a_stamina_its_special() {
    // Three extra successes, and the weapon's own figure for a critical.
    let cases = [
        ("handaxe", 5, 5, "Bleeding"),
        ("rapier", 4, 6, "Slowed"),
        ("longsword", 5, 5, "Hampered"),
        ("unarmed-strike", 3, 4, "Grappled"),
    ];
    for (weapon, dice, lost, condition) in cases {
        let mut fight = duel(if weapon == "unarmed-strike" { folk("a") } else { armed(weapon, "") });
        fight.faces("hhhh.").faces(&".".repeat(dice + 3)).swing("special");
        assert_eq!(
            (fight.lost("b"), fight.conditions("b"), fight.pool("a", "stamina")),
            (lost, vec![condition.into()], 5)
        );
    }
    let mut fight = duel(armed("light-mace", ""));
    fight.faces("hhhh. .... ...").swing("special, 0");
    assert_eq!((fight.square("b"), fight.has("b", "prone")), ((4, 5), true));
    let mut fight = against(armed("shortbow", "").carrying("arrow", 1), folk("b").at(6, 5));
    assert_eq!(fight.faces("hhhh. .... ...").swing("special").value("b", "Speed"), "20 ft");
    let mut fight = against(armed("light-crossbow", "").carrying("bolt", 2), folk("b").at(6, 5));
    assert_eq!(fight.faces("hhhh. .... ... .....").swing("special").character("a").count("bolt"), 0);
}

#[test]
fn armour_adds_dice_and_hampers() {
    let home = at_home(folk("a").using("full-plate").using("medium-shield").with("shield", 2));
    assert_eq!(
        ["Resisting damage", "Evading", "Perception"].map(|row| home.value("a", row)),
        ["13d10, 8+", "2d10, 10+", "3d10, 10+"]
    );
}

#[test]
fn gear_needs_its_might_and_armour_its_skill() {
    let mut home = at_home(folk("a").carrying("greatsword", 1).carrying("medium-armour", 1));
    assert_eq!(home.refusal(deed("a", "equip:greatsword")), "The Greatsword needs Might 6.");
    assert!(home.refusal(deed("a", "equip:medium-armour")).ends_with("needs Might 4 and Medium Armor 1."));
}

#[test]
fn mithril_is_light_and_adamantine_hard() {
    let mut fight = against(armed("longsword", ""), folk("b").using("medium-armour"));
    made_of(&mut fight, "a", "longsword", "mithril");
    made_of(&mut fight, "b", "medium-armour", "mithril");
    assert_eq!(
        (fight.formula(at("a", "attack:longsword", "b")), fight.value("b", "Evading")),
        ("6d10, 8+".into(), "3d10, 8+".into())
    );
    made_of(&mut fight, "a", "longsword", "adamantine");
    made_of(&mut fight, "b", "medium-armour", "adamantine");
    // No critical, so 3 extra successes alone, against Endurance with no armour.
    assert_eq!(fight.faces("hhhh. ..... ...").swing("").lost("b"), 3);
}

#[test]
fn a_dragons_bone_burns_its_hide_wards_and_silk_stops_nothing() {
    let mut fight = against(armed("longsword", ""), folk("b").using("light-armour"));
    made_of(&mut fight, "a", "longsword", "dragonhide");
    made_of(&mut fight, "b", "light-armour", "dragonhide");
    assert_eq!(fight.faces("h.... ..... ......").swing("").lost("b"), 2);
    made_of(&mut fight, "b", "light-armour", "silk");
    assert_eq!(fight.value("b", "Resisting damage"), "3d10, 8+");
}

#[test]
fn cold_iron_is_the_bane_of_the_fey() {
    let mut fight = against(armed("longsword", "").using("light-armour"), folk("b").knowing("fey"));
    made_of(&mut fight, "a", "longsword", "cold-iron");
    made_of(&mut fight, "a", "light-armour", "cold-iron");
    assert_eq!(fight.faces("7.... ..... ...").swing("").lost("b"), 1);
    assert_eq!(fight.end_turn().formula(at("b", "attack:unarmed-strike", "a")), "5d10, 9+");
}

#[test]
fn gear_sells_for_half_and_too_much_of_it_slows() {
    let mut home = at_home(folk("a").with("might", 1));
    let trade =
        |verb, quantity| and(deed("a", verb), json!({ "values": { "item": "longsword", "quantity": quantity } }));
    home.direct("award", json!({ "who": ["a"], "gold": 200 })).gm(trade("buy", 13));
    assert_eq!((home.value("a", "Purse"), home.value("a", "Speed")), ("5 gold".into(), "5 ft".into()));
    assert_eq!(home.faces("h..").perform("a", "hide").value("a", "Speed"), "5 ft");
    assert_eq!(home.gm(trade("sell", 1)).row("a", "Purse").note, "1 pp · 2 gp · 5 sp");
}
