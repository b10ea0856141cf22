//! Pools, checks, initiative and rests.

use super::*;

#[test]
fn ones_cancel_successes_as_in_the_books_examples() {
    for (faces, needed, told) in [
        ("8T15", 1, "1 success"),
        ("119.", 1, "Critical failure"),
        ("h1..", 1, "Failure"),
        ("hhhh", 1, "Critical success"),
        ("hhhh", 2, "Success"),
        ("7777", 1, "Failure"),
    ] {
        let mut home = at_home(folk("a").with("stealth", 1));
        home.faces(faces).gm(and(checking("stealth"), json!({ "amount": needed }))).expect_log(ANN, told);
    }
}

#[test]
fn the_odds_count_the_ones() {
    // Two dice net a success unless both miss, or a 1 meets a success: 0.3² + 2 × 0.3 × 0.6.
    let home = at_home(folk("a").with("might", 2));
    assert_eq!(home.forecast(checking("might")), "2d10, 8+ · 45% for 1 success");
}

#[test]
fn the_gm_changes_dice_and_difficulty() {
    let mut home = at_home(folk("a"));
    home.direct("roll", json!({ "who": ["a"], "skill": "might", "dice": 1, "difficulty": -2, "needed": 2 }));
    assert!(home.odds_of("roll").starts_with("4d10, 6+"));
    home.faces("66..").play("roll").expect_log(ANN, "a: Success");
}

#[test]
fn a_prolonged_roll_can_be_pushed_on_and_lost() {
    let prolonged = and(checking("craft"), json!({ "amount": 2, "options": ["prolonged"] }));
    for (faces, script, told) in [
        ("h..... h.....", "stop", "Success"),
        ("h..... h..... hhh...", "push-on", "Critical success"),
        ("h..... h..... ......", "push-on", "Failure"),
        ("h..... ......", "", "Failure"),
    ] {
        let mut home = at_home(folk("a").with("craft", 3));
        home.faces(faces).gm(prolonged.clone()).play(script);
        assert!(home.log(ANN).ends_with(&format!("\n{told}\n")), "{}", home.log(ANN));
    }
}

#[test]
fn a_contest_goes_to_more_successes_or_to_the_first_to_the_goal() {
    let contest = |more| and(json!({ "who": ["a"], "skill": "might", "opponent": "b" }), more);
    let mut table = Fight::gathering(SystemId::Eaetheria, [folk("a").hero(), folk("b")]);
    table.direct("roll", contest(json!({}))).faces("h.. hh.").play("roll").expect_log(ANN, "a: Loses");
    table
        .direct("roll", contest(json!({ "prolonged": true, "needed": 3 })))
        .faces("h.. hh. hh. ...")
        .play("roll")
        .expect_log(ANN, "a: Wins");
}

#[test]
fn a_secret_roll_reaches_only_the_gm() {
    let mut home = at_home(folk("a"));
    home.faces("h..")
        .direct("roll", json!({ "who": ["a"], "skill": "perception", "secret": true }))
        .expect_log(GM, "a: Success");
    assert!(!home.sent_to(ANN).contains("Perception"));
}

#[test]
fn initiative_is_a_d10_and_cunning_less_two_for_a_great_weapon() {
    let master = folk("d").using("greatsword").with("great-weapon-fighting", 5);
    let mut table = Fight::gathering(
        SystemId::Eaetheria,
        [folk("a").using("greatsword"), folk("b").with("cunning", 2), folk("c").knowing("improved-initiative"), master],
    );
    table.faces("5555").gm(json!({ "type": "start_encounter" }));
    assert_eq!(table.order(GM), ["c", "d", "b", "a"]);
}

#[test]
fn a_short_rest_is_rolled_and_a_long_one_is_whole() {
    let mut home = at_home(folk("a").with("arcana", 1).with("intelligence", 5));
    home.set_pool("a", "stamina", 0).set_pool("a", "mana", 0).damage("a", 5);
    let pools = |home: &Fight| ["stamina", "mana", "health"].map(|pool| home.pool("a", pool));
    assert_eq!(pools(home.faces("hh.... h...").direct("rest", json!({ "who": ["a"], "length": "short" }))), [2, 1, 15]);
    home.settings(json!({ "house_rules": ["intelligent-rest"] }));
    assert_eq!(
        pools(home.faces("...... hh....").direct("rest", json!({ "who": ["a"], "length": "short" }))),
        [2, 3, 15]
    );
    assert_eq!(pools(home.direct("rest", json!({ "who": ["a"], "length": "long" }))), [6, 8, 15]);
}

#[test]
fn each_day_heals_a_level_or_two_with_care() {
    let mut table = Fight::gathering(SystemId::Eaetheria, [folk("a"), folk("b")]);
    table
        .damage("a", 9)
        .faces("hh. h..")
        .direct("rest", json!({ "who": ["a"], "length": "days", "days": 2, "carer": "b" }));
    assert_eq!(table.lost("a"), 6);
}

#[test]
fn a_secret_contest_names_its_winner_to_the_gm_alone() {
    let mut table = Fight::gathering(SystemId::Eaetheria, [folk("a").hero().knowing("halfling"), folk("b")]);
    table
        .faces("1.. h..")
        .direct("roll", json!({ "who": ["a"], "skill": "might", "opponent": "b", "secret": true }))
        .expect_log(GM, "a: Loses");
    assert!(table.is_settled() && !table.sent_to(ANN).contains("Might"));
}

#[test]
fn time_out_of_a_fight_stops_bleeding() {
    assert!(at_home(folk("a")).suffer("a", "bleeding").pass(1, "minutes").conditions("a").is_empty());
}
