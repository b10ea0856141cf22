//! The lethality table, size, armour, and the end of Trauma.

use serde_json::json;

use crate::fight::*;

/// A hit with a xiphos, whose base damage is 2.
fn hit(target: Fighter, lethality: [i32; 2], after: &[i32]) -> Fight {
    let mut fight = Fight::between(fighter("a").using("xiphos"), target);
    fight.dice(ONE).dice(MISS).dice(lethality).dice(after.to_vec()).strike("a", "attack:xiphos", "b");
    fight
}

fn armoured() -> Fighter {
    ["helm", "bronze-cuirass", "bronze-arm-greaves", "bronze-leg-greaves"]
        .into_iter()
        .fold(fighter("b"), Fighter::using)
}

const OUT: &str = "Unconscious, Knocked down";

/// Location rolls, intensity, extra damage, and what follows no save, one save and a full save.
const TABLE: &[(&[i32], i32, i32, [&str; 3])] = &[
    (&[1], 1, 2, ["Dead", "Dead", OUT]),
    (&[1], 2, 2, ["Dead", OUT, OUT]),
    (&[1], 3, 2, ["Stunned 4", "Stunned 2", "Stunned 2"]),
    (&[1], 4, 2, ["Stunned 3", "Stunned", "Stunned"]),
    (&[1], 5, 1, ["Stunned 2", "Stunned", "Stunned"]),
    (&[1], 6, 1, ["Stunned", "", ""]),
    (&[2, 3, 4], 1, 2, ["Dead", "Dead", "Bleeding 3"]),
    (&[2, 3, 4], 2, 2, ["Dead", "Stunned 8", "Stunned 8"]),
    (&[2, 3, 4], 3, 2, [OUT, "Stunned 3", "Stunned 3"]),
    (&[2, 3, 4], 4, 1, ["Knocked down, Stunned 3", "Stunned 2", "Stunned 2"]),
    (&[2, 3, 4], 5, 1, ["Stunned 2", "", ""]),
    (&[5, 6], 1, 2, ["Left arm lost", "Left arm lost", ""]),
    (&[7, 8], 1, 2, ["Right arm lost", "Right arm lost", ""]),
    (&[9, 10], 1, 2, ["Left leg lost", "Left leg lost", ""]),
    (&[11, 12], 1, 2, ["Right leg lost", "Right leg lost", ""]),
    (&[5, 6], 2, 1, ["Left arm broken", "", ""]),
    (&[7, 8], 2, 1, ["Right arm broken", "", ""]),
    (&[9, 10], 2, 1, ["Left leg broken", "", ""]),
    (&[11, 12], 2, 1, ["Right leg broken", "", ""]),
    (&[5, 6, 7, 8], 3, 1, ["Stunned", "", ""]),
    (&[9, 10, 11, 12], 3, 1, ["Slowed", "", ""]),
];

#[test]
fn every_cell_of_the_table_with_no_save_one_save_and_a_full_save() {
    for (location, intensity) in (1..=12).flat_map(|location| (1..=12).map(move |intensity| (location, intensity))) {
        let row = TABLE.iter().find(|row| row.0.contains(&location) && row.1 == intensity);
        let (damage, results) = row.map_or((2, [""; 3]), |row| (2 + row.2, row.3));
        for (saves, expected) in [0, 1, damage].into_iter().zip(results) {
            let minutes_out = (expected == OUT).then_some(5);
            let dice: Vec<_> = (0..damage).map(|die| if die < saves { 2 } else { 3 }).chain(minutes_out).collect();
            let fight = hit(armoured(), [location, intensity], &dice);
            let left = if expected == "Dead" { 0 } else { 11 - damage + saves };
            let cell = format!("location {location}, intensity {intensity}, {saves} saves");
            assert_eq!(
                (fight.conditions("b").join(", "), fight.pool("b", "trauma")),
                (expected.into(), left),
                "{cell}"
            );
        }
    }
}

#[test]
fn an_arrow_through_a_gap_in_the_armour_kills() {
    let mut fight =
        Fight::between(fighter("archer").drawing("warbow"), fighter("centaur").using("bronze-cuirass").at(8, 5));
    fight.dice([2, 9, 9]).dice([4, 1]).dice([1, 2, 2, 7]);

    fight.act("archer", "shoot:warbow", "centaur");

    fight.expect_log(
        GM,
        "Armour 4DT2: 1, 2, 2, 7 = 3 saves (Bronze cuirass 2)\ncentaur takes 1 Trauma to the chest [Dead]",
    );
}

#[test]
fn an_arrow_breaks_a_bare_arm() {
    let mut fight = Fight::between(fighter("archer").drawing("warbow"), fighter("harpy").at(8, 5));
    fight.dice(ONE).dice([5, 2]).act("archer", "shoot:warbow", "harpy");
    fight.expect_log(GM, "harpy takes 3 Trauma to the left arm, no armour [Left arm broken]");
}

#[test]
fn armour_saves_have_no_cap_on_their_dice() {
    let mut fight = Fight::between(fighter("a").using("great-sword").with("strength", 5), armoured());
    fight.dice([2, 12, 12, 12]).dice(MISS).dice([1, 3]).dice([1; 7]).strike("a", "attack:great-sword", "b");
    fight.expect_log(GM, "7DT2: 1, 1, 1, 1, 1, 1, 1 = 7 saves");
}

#[test]
fn a_bronze_plate_is_open_at_the_back() {
    let plated = fighter("b").using("bronze-plate").at(5, 5);
    let mut fight = Fight::among([fighter("a").using("xiphos").at(6, 5), plated, fighter("ally").friend().at(4, 5)]);
    fight.dice(ONE).dice(MISS).dice(GRAZE).strike("a", "attack:xiphos", "b").expect_log(GM, "chest, no armour");
}

#[test]
fn size_shifts_the_location_and_reach_takes_some_of_that_back() {
    // A location die of 3 is the chest, and 5 the left arm.
    let cases = [
        ("xiphos", 4, 3, "left arm"),
        ("dory", 4, 3, "chest"),
        ("sarissa", 3, 2, "chest"),
        ("dory", 1, 2, "head"),
        ("xiphos", 1, 1, "head"),
        ("xiphos", 6, 12, "right leg"),
    ];
    for (weapon, size, die, location) in cases {
        let mut fight = Fight::between(fighter("a").using(weapon), fighter("b").with("size", size));
        fight
            .dice(ONE)
            .dice(MISS)
            .dice([die, 12])
            .strike("a", &format!("attack:{weapon}"), "b")
            .expect_log(GM, &format!("to the {location}"));
    }
}

#[test]
fn missiles_ignore_size() {
    let mut fight = Fight::between(fighter("a").drawing("warbow"), fighter("b").with("size", 6).at(8, 5));
    fight.dice(ONE).dice([1, 12]).act("a", "shoot:warbow", "b").expect_log(GM, "to the head");
}

#[test]
fn a_blow_to_a_ruined_limb_moves_on() {
    let limbs = ["right-arm", "left-arm", "right-leg", "left-leg"];
    for (ruined, location) in (1..=4).zip(["left arm", "right leg", "left leg", "head"]) {
        let mut fight = Fight::between(fighter("a").using("xiphos"), fighter("b"));
        for part in &limbs[..ruined] {
            fight.afflict("b", "lost-limb", json!({ "part": part }));
        }
        fight
            .dice(ONE)
            .dice(MISS)
            .dice([7, 12])
            .strike("a", "attack:xiphos", "b")
            .expect_log(GM, &format!("to the {location}"));
    }
}

fn worn_down(target: Fighter, trauma_left: i32) -> Fight {
    let mut fight = Fight::between(fighter("a").using("xiphos"), target);
    fight.set_pool("b", "trauma", trauma_left).dice(ONE).dice(MISS);
    fight
}

#[test]
fn at_no_trauma_an_npc_dies_and_a_hero_is_incapacitated() {
    assert_eq!(worn_down(fighter("b"), 2).dice(GRAZE).strike("a", "attack:xiphos", "b").conditions("b"), ["Dead"]);
    let mut fight = worn_down(fighter("b").hero(), 1);
    fight.dice(GRAZE).strike("a", "attack:xiphos", "b");
    assert_eq!(
        (fight.conditions("b"), fight.pool("b", "trauma")),
        (vec!["Incapacitated".into(), "Knocked down".into()], 0)
    );
}

#[test]
fn by_a_house_rule_only_going_below_nothing_fells() {
    for (left, conditions) in [(2, vec![]), (1, vec!["Dead"])] {
        let mut fight = worn_down(fighter("b"), left);
        fight.settings(json!({ "house_rules": ["stands-at-zero"] })).dice(GRAZE).strike("a", "attack:xiphos", "b");
        assert_eq!(fight.conditions("b"), conditions);
    }
}

#[test]
fn a_knockout_ignores_lethal_blows() {
    let knockout = and(at("a", "attack:xiphos", "b"), json!({ "options": ["knockout"] }));
    assert_eq!(
        worn_down(fighter("b"), 2).dice(GRAZE).gm(knockout.clone()).answer("dodge-0").conditions("b"),
        ["Incapacitated", "Knocked down"]
    );
    assert_eq!(worn_down(fighter("b"), 11).dice([3, 2]).gm(knockout).answer("dodge-0").conditions("b"), ["Stunned 8"]);
}

#[test]
fn a_finishing_blow_takes_an_action_and_no_roll() {
    let mut fight = Fight::between(fighter("a"), fighter("b"));
    assert!(fight.refusal(at("a", "finish", "b")).starts_with("A finishing blow is for the incapacitated"));
    fight.afflict("b", "incapacitated", json!({})).act("a", "finish", "b");
    assert_eq!((fight.conditions("b"), fight.pool("a", "actions")), (vec!["Dead".into()], 1));
}

#[test]
fn bleeding_from_a_knockout_blow_does_not_kill() {
    let mut fight = worn_down(fighter("b"), 6);
    fight.dice([3, 1]).gm(and(at("a", "attack:xiphos", "b"), json!({ "options": ["knockout"] }))).answer("dodge-0");
    assert_eq!(fight.end_turn().conditions("b"), ["Bleeding 3", "Incapacitated", "Knocked down"]);
}
