//! Each perk with mechanics. AlterMagick is with casting.

use super::*;

fn frail(name: &'static str) -> Fighter {
    folk(name).with("health", 1)
}

#[test]
fn plain_perks_change_a_figure() {
    let cases = [
        ("acrobatic", "Athletics", "3d10, 7+"),
        ("awareness", "Perception", "3d10, 7+"),
        ("nimble-hands", "Thievery", "3d10, 7+"),
        ("nimble-hands", "Performance", "3d10, 7+"),
        ("greater-archery", "Archery", "5d10, 7+"),
        ("greater-two-weapon-fighting", "Two Weapon Fighting", "5d10, 7+"),
        ("greater-great-weapon-fighting", "Great Weapon Fighting", "5d10, 7+"),
        ("greater-sword", "One Handed Weapon", "5d10, 7+"),
        ("greater-thrown-weapon-fighting", "Thrown Weapon Fighting", "5d10, 7+"),
        ("greater-protection", "Protection", "3d10, 7+"),
        ("greater-martial-arts", "Martial Arts", "5d10, 7+"),
        ("fast-movement:2", "Speed", "50 ft"),
        ("unarmored-defense:2", "Resisting damage", "5d10, 8+"),
    ];
    for (perk, row, value) in cases {
        assert_eq!(at_home(folk("a").knowing(perk)).value("a", row), value, "{perk}");
    }
    let home = at_home(folk("a").knowing("fast-movement unarmored-defense:2").using("heavy-armour"));
    assert_eq!(["Speed", "Resisting damage"].map(|row| home.value("a", row)), ["30 ft", "6d10, 8+"]);
}

#[test]
fn perks_change_an_attacks_difficulty() {
    for (perks, formula) in [("blind-fight", "5d10, 9+"), ("feral-perception", "5d10, 8+")] {
        assert_eq!(
            duel(armed("longsword", perks)).suffer("a", "blind").formula(at("a", "attack:longsword", "b")),
            formula
        );
    }
    assert_eq!(duel(folk("a").knowing("blind-fight")).suffer("a", "blind").value("a", "Evading"), "3d10, 9+");
    for (column, formula) in [(5, "5d10, 7+"), (6, "5d10, 8+")] {
        assert_eq!(
            against(armed("javelin", "point-blank"), folk("b").at(column, 5)).formula(at("a", "attack:javelin", "b")),
            formula
        );
    }
    let fight = against(armed("longsword", "greater-sword"), folk("b").knowing("evasive-actions"));
    assert_eq!(fight.formula(at("a", "attack:longsword", "b")), "5d10, 8+");
}

#[test]
fn dodge_and_combat_caster_make_evading_easier() {
    let mut fight = melee([folk("a").knowing("dodge"), folk("b")]);
    fight.act("a", "use:dodge", "b").end_turn().faces("h....").act("b", "attack:unarmed-strike", "a");
    assert!(fight.odds_of("roll").starts_with("3d10, 7+"));
    let mut fight = melee([mage("combat-caster spook"), folk("b")]);
    fight.faces("h.....").gm(casting("spook", json!({ "rounds": 2 }))).end_turn().faces("h....").act(
        "b",
        "attack:unarmed-strike",
        "a",
    );
    assert!(fight.odds_of("roll").starts_with("3d10, 7+"));
}

#[test]
fn danger_sense_and_auras_help_against_spells() {
    let mut fight =
        melee([mage("cause-unease"), folk("b").knowing("danger-sense:2"), folk("c").knowing("aura-of-protection")]);
    fight.faces("hh....").gm(casting("cause-unease", json!({}))).divide(json!({ "resistance": 1, "duration": 1 }));
    assert!(fight.odds_of("roll").starts_with("3d10, 5+"));
    let mut fight = melee([mage("spook"), folk("b"), folk("c").knowing("aura-of-courage")]);
    fight.faces("hh....").gm(casting("spook", json!({}))).expect_log(GM, "b resists");
}

#[test]
fn inspiration_and_jack_of_all_trades_are_spent_on_a_chosen_roll() {
    let mut table = Fight::gathering(
        SystemId::Eaetheria,
        [folk("a").knowing("jack-of-all-trades:2"), folk("b").friend().knowing("bardic-inspiration:2")],
    );
    let boosted = and(checking("nature"), json!({ "adjust": { "spend": ["inspired", "jack-of-all-trades"] } }));
    assert_eq!(table.act("b", "use:bardic-inspiration", "a").formula(boosted.clone()), "5d10, 6+");
    assert_eq!(table.faces("6....").gm(boosted).formula(checking("nature")), "3d10, 8+");
    assert!(!table.has("a", "inspired"));
}

#[test]
fn the_lucky_roll_their_rank_in_dice_again() {
    let mut home = at_home(folk("a").knowing("lucky:2"));
    home.faces("1.. h.").gm(checking("might")).play("lucky").expect_log(ANN, "Success");
    assert!(home.faces("...").gm(checking("might")).is_settled());
}

#[test]
fn potions_are_brewed_up_to_the_rank() {
    let mut home = at_home(folk("a").knowing("potion-brewing:2"));
    home.direct("award", json!({ "who": ["a"], "gold": 25 })).perform("a", "use:potion-brewing");
    assert_eq!((home.character("a").count("healing-potion-2"), home.value("a", "Purse")), (1, "5 gold".into()));
}

#[test]
fn cleave_goes_on_once_and_great_cleave_as_long_as_they_fall() {
    let crowd = |perk| melee([armed("longsword", perk), frail("b"), frail("c").at(3, 6), frail("d").at(4, 4)]);
    let kill = "h.... h.... ...";
    assert!(crowd("cleave").faces(&kill.repeat(2)).swing("stand, 0, stand").has("c", "dead"));
    assert!(crowd("great-cleave").faces(&kill.repeat(3)).swing("stand, 0, stand, 0, stand").has("d", "dead"));
}

#[test]
fn a_deflected_arrow_goes_back() {
    let mut fight =
        melee([armed("shortbow", "").carrying("arrow", 1), folk("b").at(6, 5).knowing("deflection-of-missiles")]);
    fight.faces("h.... h... h.. h.... h... ...").swing("stand, deflect, stand");
    assert_eq!((fight.lost("a"), fight.lost("b")), (1, 0));
}

#[test]
fn the_die_hard_have_one_more_turn() {
    let mut fight = under_attack(folk("a").knowing("die-hard"));
    assert_eq!(fight.damage("a", 20).end_turn().turn(), (1, "a"));
    assert!(fight.end_turn().has("a", "dead"));
}

#[test]
fn the_divine_turn_sense_and_smite() {
    let mut fight = melee([
        armed("longsword", "divine-grace:2 divine-sense divine-smite:2"),
        folk("b").knowing("undead"),
        folk("c"),
    ]);
    fight.perform("a", "use:divine-sense").expect_log(GM, "Undead, 5 ft east");
    fight.perform("a", "use:divine-grace");
    assert_eq!((fight.lost("b"), fight.lost("c")), (2, 0));
    fight.next_round().faces("h.... .....hh ...").swing("stand, smite 2");
    assert_eq!((fight.lost("b"), fight.pool("a", "mana")), (4, 4));
}

#[test]
fn natures_awareness_tells_what_but_not_where() {
    let mut fight = against(folk("a").hero().knowing("natures-awareness"), folk("b").knowing("dragon").at(30, 5));
    fight.perform("a", "use:natures-awareness").expect_log(ANN, "Sensed: Dragon\n");
    assert_eq!(fight.pool("a", "mana"), 5);
}

#[test]
fn a_monk_flurries_charges_their_fists_and_stuns() {
    let mut fight = duel(folk("a").knowing("flurry-of-blows:2"));
    assert_eq!(fight.faces(&".".repeat(15)).swing("").swing("").swing("").pool("a", "stamina"), 6);
    let mut fight = duel(folk("a").knowing("ki-strike:2 stunning-fist"));
    fight.perform("a", "use:ki-strike").faces("h...... ....h ... ......").swing("stun");
    assert_eq!((fight.lost("b"), fight.has("b", "stunned"), fight.pool("a", "mana")), (1, true, 4));
}

#[test]
fn quick_draw_saves_a_stamina_and_a_turn() {
    for (perks, stamina, is_ready) in [("", 5, false), ("quick-draw", 6, true)] {
        let mut fight = duel(folk("a").carrying("dagger", 1).knowing(perks));
        fight.perform("a", "equip:dagger");
        assert_eq!((fight.pool("a", "stamina"), fight.is_offered("a", "attack:dagger")), (stamina, is_ready));
    }
}

#[test]
fn a_rage_lasts_three_rounds_and_the_improved_endurance_and_then_tires() {
    let mut fight = duel(folk("a").knowing("rage"));
    fight.perform("a", "use:rage");
    assert_eq!(
        ["Might", "Resisting damage", "Evading"].map(|row| fight.value("a", row)),
        ["5d10, 8+", "5d10, 8+", "1d10, 8+"]
    );
    assert_eq!(
        (fight.pool("a", "health"), fight.refusal(checking("history"))),
        (22, "a can't do that, because of Raging.".into())
    );
    (0..7).for_each(|_| assert!(fight.next_round().has("a", "raging")));
    assert_eq!((fight.end_turn().conditions("a"), fight.lost("a")), (vec!["Fatigued".into()], 0));
}

#[test]
fn an_unrelenting_rage_needs_a_ten_from_ever_fewer_dice() {
    let mut fight = duel(folk("a").knowing("rage unrelenting-rage"));
    assert_eq!(fight.perform("a", "use:rage").faces("T....").damage("a", 30).pool("a", "health"), 1);
    assert!(fight.faces("hhhh").damage("a", 1).has("a", "dead"));
}

#[test]
fn a_sneak_attack_adds_dice_from_hiding() {
    let mut fight = duel(armed("longsword", "sneak-attack:2"));
    assert_eq!(
        fight.faces("h.. ...").perform("a", "hide").next_round().faces("h.... .....hh ...").swing("").lost("b"),
        2
    );
}

#[test]
fn a_wild_shape_takes_the_damage_and_passes_on_the_rest() {
    let mut fight = duel(mage("wildshape spook"));
    let shaping = |beast| and(deed("a", "use:wildshape"), json!({ "values": { "beast": beast } }));
    assert!(fight.send(GM, shaping("hawk")).is_err());
    fight.gm(shaping("wolf")).next_round();
    assert_eq!(
        (fight.pool("a", "health"), fight.is_offered("a", "attack:bite"), fight.is_offered("a", "cast:spook")),
        (4, true, false)
    );
    assert_eq!((fight.damage("a", 6).lost("a"), fight.is_offered("a", "attack:bite")), (2, false));
}

#[test]
fn woodland_stride_ignores_difficult_ground() {
    for (perks, length) in [("", "20 ft"), ("woodland-stride", "10 ft")] {
        let mut fight = against(folk("a").knowing(perks), folk("b").at(20, 5));
        fight.gm(json!({ "type": "edit_map", "marks": [{ "purpose": "terrain", "shape": { "kind": "box", "points": [[0, 0], [9, 12]] } }] }));
        assert_eq!(fight.formula(moving("a", 4, 5)), length);
    }
}

#[test]
fn spell_focus_eases_one_school() {
    let fight = duel(mage("spell-focus:charm spook acid-splash"));
    assert_eq!(
        ["spook", "acid-splash"].map(|spell| fight.formula(casting(spell, json!({})))),
        ["6d10, 7+", "6d10, 8+"]
    );
}
