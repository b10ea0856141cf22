//! What each race can do.

use super::*;

#[test]
fn races_change_speed_and_rolls() {
    let cases = [
        ("elf", "Speed", "40 ft"),
        ("elf", "Perception", "3d10, 7+"),
        ("half-elf", "Investigation", "3d10, 7+"),
        ("dwarf", "Speed", "20 ft"),
        ("gnome", "Speed", "20 ft"),
        ("half-orc", "Intimidation", "3d10, 7+"),
        ("pixie", "Speed", "30 ft"),
        ("pixie", "Athletics", "3d10, 10+"),
        ("tortle", "Resisting damage", "6d10, 8+"),
        ("tortle", "Survival", "3d10, 7+"),
        ("tabaxi", "Stealth", "3d10, 7+"),
    ];
    for (race, row, value) in cases {
        assert_eq!(at_home(folk("a").knowing(race)).value("a", row), value, "{race}");
    }
}

#[test]
fn some_bonuses_count_only_for_what_a_roll_is_about() {
    let cases = [
        ("dwarf", "stonework", "3d10, 7+"),
        ("dwarf", "footing", "7d10, 8+"),
        ("dwarf", "poison", "3d10, 7+"),
        ("halfling", "fear", "3d10, 7+"),
        ("elf", "against-charm", "4d10, 8+"),
        ("pixie", "against-charm", "3d10, 7+"),
    ];
    for (race, matter, formula) in cases {
        assert_eq!(
            at_home(folk("a").knowing(race))
                .formula(and(checking("willpower"), json!({ "values": { "matter": matter } }))),
            formula
        );
    }
    let illusion = and(checking("willpower"), json!({ "values": { "matter": "against-illusion" } }));
    at_home(folk("a").knowing("gnome")).faces("...").gm(illusion).expect_log(ANN, "1 success");
}

#[test]
fn ancestry_blunts_an_element() {
    for (race, element, lost) in [
        ("baaz", "fire", 2),
        ("bozak", "lightning", 2),
        ("tiefling", "fire", 3),
        ("baaz", "cold", 5),
        ("forged", "poison", 0),
    ] {
        let mut home = at_home(folk("a").knowing(race));
        home.faces(if lost > 0 { "..." } else { "" })
            .direct("hazard", json!({ "who": ["a"], "levels": 5, "element": element }));
        assert_eq!(home.lost("a"), lost, "{race}");
    }
    let mut home = at_home(folk("a").knowing("forged"));
    assert_eq!(home.damage("a", 2).direct("rest", json!({ "who": ["a"], "length": "days" })).lost("a"), 2);
}

#[test]
fn a_halfling_rolls_one_botch_a_day_again_and_slips_past_the_tall() {
    let mut home = at_home(folk("a").knowing("halfling"));
    home.faces("1..").gm(checking("might")).faces("h..").play("halfling-luck").expect_log(ANN, "Success");
    assert!(home.faces("1..").gm(checking("might")).is_settled());
    let through = and(deed("a", "move"), json!({ "via": [centre(3, 5)], "to": centre(4, 5) }));
    assert!(duel(folk("a").knowing("halfling")).forecast(through).starts_with("10 ft"));
}

#[test]
fn a_half_orc_gets_up_once_and_crits_harder() {
    let mut home = at_home(folk("a").knowing("half-orc"));
    assert_eq!(home.damage("a", 25).pool("a", "health"), 2);
    assert!(home.damage("a", 2).has("a", "dead"));
    assert_eq!(duel(armed("longsword", "half-orc")).faces("hhhh. .....h ...").swing("no").lost("b"), 6);
}

#[test]
fn a_baaz_charges_and_a_bozak_rerolls_beside_a_friend() {
    let mut fight = against(folk("a").knowing("baaz").with("intimidation", 2), folk("b").at(6, 5));
    assert!(fight.gm(moving("a", 4, 5)).faces("h..").act("a", "use:intimidating-charge", "b").has("b", "afraid"));
    assert_eq!(fight.end_turn().refusal(moving("b", 5, 5)), "b is too afraid to go that way.");
    let mut fight = melee([armed("longsword", "bozak"), folk("b"), folk("c").friend()]);
    assert_eq!(fight.faces("h.... ..... h ...").swing("stand").lost("b"), 1);
}

#[test]
fn a_tiefling_burns_and_darkens_once_a_day() {
    let mut fight = against(armed("longsword", "tiefling"), folk("b").using("longsword"));
    assert_eq!(fight.faces("hh.... ...").act("a", "use:hellish-rebuke", "b").lost("b"), 2);
    assert!(!fight.next_round().is_offered("a", "use:hellish-rebuke"));
    fight.act("a", "use:infernal-night", "b").end_turn();
    assert_eq!(fight.formula(at("b", "attack:longsword", "a")), "5d10, 10+");
}

#[test]
fn a_pixie_vanishes_and_a_goblin_hides_quickly() {
    let mut fight = duel(folk("a").knowing("pixie"));
    assert!(fight.perform("a", "use:pixie-invisibility").has("a", "invisible"));
    assert!(!fight.faces(".....").next_round().swing("").has("a", "invisible"));
    let mut fight = duel(folk("a").knowing("goblin-race"));
    fight.faces("h.. ...").perform("a", "hide");
    assert_eq!((fight.has("a", "hiding"), fight.pool("a", "action")), (true, 1));
}

#[test]
fn a_tortle_withdraws_and_a_tabaxi_sprints_and_claws() {
    assert_eq!(
        duel(folk("a").knowing("tortle")).perform("a", "use:shell-defence").value("a", "Resisting damage"),
        "9d10, 8+"
    );
    let mut fight = duel(folk("a").knowing("tabaxi"));
    assert_eq!(fight.perform("a", "use:feline-agility").value("a", "Speed"), "80 ft");
    fight.faces("h.... h... ...").swing("").expect_log(GM, "takes 1 lethal damage");
}
