//! The six weapon criticals, which take two successes more than the defence.

use serde_json::json;

use crate::fight::*;

fn critical(weapon: &str, target: Fighter, dice: &[i32]) -> Fight {
    let mut fight = Fight::between(fighter("a").using(weapon), target);
    fight.dice(TWO).dice(MISS).dice(dice.to_vec()).strike("a", &format!("attack:{weapon}"), "b");
    fight
}

#[test]
fn one_success_more_is_no_critical() {
    let mut fight = Fight::between(fighter("a").using("dory"), fighter("b"));
    assert_eq!(fight.dice(TWO).dice(ONE).dice(GRAZE).strike("a", "attack:dory", "b").pool("b", "trauma"), 9);
}

#[test]
fn impaling_doubles_what_the_armour_lets_through() {
    assert_eq!(critical("dory", fighter("b").using("bronze-cuirass"), &[3, 5, 2, 9, 9]).pool("b", "trauma"), 7);
}

#[test]
fn a_lethal_strike_lets_the_attacker_pick_the_intensity() {
    let mut fight = critical("club", fighter("b"), &[5, 9, 2]);
    assert_eq!(fight.prompt().question.character, Some(fight.id("a")));
    assert_eq!(fight.answer("second").conditions("b"), ["Left arm broken"]);
    fight.expect_log(GM, "Lethality: 5, (9), 2 = left arm, +1");
}

#[test]
fn a_precision_strike_lets_the_attacker_pick_the_location() {
    assert_eq!(critical("xiphos", fighter("b"), &[1, 9, 6]).answer("first").conditions("b"), ["Stunned"]);
}

#[test]
fn two_dice_that_come_to_the_same_ask_nothing() {
    assert!(critical("club", fighter("b"), &[5, 9, 10]).is_settled());
}

#[test]
fn knock_back_gives_five_feet_and_fells_whoever_loses_their_balance() {
    // The difficulty is the attacker's Strength of 3, and a tie succeeds.
    let fight = critical("labrys", fighter("b"), &[3, 12, 2, 2, 2]);
    assert_eq!((fight.square("b"), fight.conditions("b")), ((4, 5), vec![]));
    let fight = critical("labrys", fighter("b"), &[3, 12, 2, 2, 9]);
    assert_eq!((fight.square("b"), fight.conditions("b")), ((4, 5), vec!["Knocked down".into()]));
}

#[test]
fn a_larger_target_is_harder_to_knock_down() {
    assert!(critical("labrys", fighter("b").with("size", 4), &[3, 12, 2, 9, 9]).conditions("b").is_empty());
}

#[test]
fn a_successive_blow_is_free_at_minus_one_and_does_not_chain() {
    let mut fight = critical("hands", fighter("b"), &GRAZE);
    assert!(fight.odds_of("again").starts_with("3DT2"));
    fight.answer("again").dice(TWO).dice(MISS).dice(GRAZE).answer("dodge-0");
    assert_eq!((fight.is_settled(), fight.pool("b", "trauma"), fight.pool("a", "actions")), (true, 9, 1));
}

#[test]
fn a_grapple_holds_until_might_matches_the_holders_unarmed() {
    let mut fight = critical("small-fangs", fighter("b"), &GRAZE);
    assert_eq!(fight.conditions("b"), ["Grappled"]);
    assert_eq!(fight.dice(TWO).dice(ONE).end_turn().turn(), (2, "a"));
    assert_eq!(fight.dice(ONE).dice(ONE).end_turn().turn(), (2, "b"));
    assert!(fight.conditions("b").is_empty());
}

#[test]
fn a_grapple_ends_when_the_holder_leaves_or_falls() {
    assert!(critical("small-fangs", fighter("b"), &GRAZE).gm(moving("a", 0, 5)).conditions("b").is_empty());
    assert!(critical("small-fangs", fighter("b"), &GRAZE).afflict("a", "dead", json!({})).conditions("b").is_empty());
}

#[test]
fn horns_do_two_more_on_a_charge_and_bowl_the_target_over() {
    let mut fight = Fight::between(fighter("a").using("horns"), fighter("b").at(6, 5));
    fight.dice(ONE).dice(MISS).dice(GRAZE).dice([1, 1, 9]).strike("a", "charge:horns", "b");
    assert_eq!(
        (fight.pool("b", "trauma"), fight.square("b"), fight.conditions("b")),
        (6, (8, 5), vec!["Knocked down".into()])
    );
}

#[test]
fn hooves_do_one_more_to_the_fallen() {
    let mut fight = Fight::between(fighter("a").using("hooves"), fighter("b"));
    fight.afflict("b", "knocked-down", json!({})).dice(ONE).dice(MISS).dice(GRAZE).strike("a", "attack:hooves", "b");
    assert_eq!(fight.pool("b", "trauma"), 7);
}
