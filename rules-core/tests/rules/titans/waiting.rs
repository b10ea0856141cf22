//! Wait Actions.

use serde_json::json;

use crate::fight::*;

/// An archer holds both Actions, and it is the centaur's turn, 30 ft away.
fn held_arrow() -> Fight {
    let mut fight =
        Fight::between(fighter("archer").drawing("warbow").hero(), fighter("centaur").using("xiphos").at(8, 5));
    fight.end_turn();
    fight
}

#[test]
fn what_a_turn_leaves_waits_and_is_spent_before_the_new_rounds_actions() {
    let mut fight = Fight::between(fighter("a").using("xiphos"), fighter("b"));
    fight.end_turn().perform("b", "improvise").end_turn();
    assert_eq!((fight.pool("b", "waiting"), fight.pool("b", "actions")), (1, 2));

    fight.act("a", "attack:xiphos", "b").dice(MISS).dice(MISS).answer("dodge-2");
    assert_eq!((fight.pool("b", "waiting"), fight.pool("b", "actions")), (0, 1));
}

#[test]
fn an_unused_wait_action_is_lost_when_the_next_turn_starts() {
    let mut fight = held_arrow();
    fight.end_turn();
    assert_eq!((fight.pool("archer", "waiting"), fight.pool("archer", "actions")), (0, 2));
}

#[test]
fn only_a_wait_action_can_be_used_on_anothers_turn() {
    let mut fight = Fight::between(fighter("a"), fighter("b"));
    assert_eq!(fight.refusal(at("b", "attack:hands", "a")), "It is not b's turn, and they hold no Wait Action.");
    fight.end_turn().dice(MISS).dice(MISS).strike("a", "attack:hands", "b");
    assert_eq!(fight.pool("a", "waiting"), 1);
}

#[test]
fn a_held_arrow_meets_a_charge_halfway_and_the_charge_goes_on() {
    let mut fight = held_arrow();
    fight.act("centaur", "charge:xiphos", "archer").answer("later").answer("later").answer("later");
    assert_eq!(fight.square("centaur"), (5, 5));

    fight.dice(ONE).dice(GRAZE).answer("shoot:warbow");

    assert_eq!((fight.pool("centaur", "trauma"), fight.square("centaur")), (9, (3, 5)));
    assert_eq!(fight.prompt().question.title, "centaur charges archer");
    fight.dice(MISS).dice(MISS).answer("dodge-1");
    assert_eq!((fight.is_settled(), fight.pool("archer", "waiting")), (true, 0));
}

#[test]
fn an_arrow_that_stuns_breaks_the_charge_where_it_struck() {
    let mut fight = held_arrow();
    fight.act("centaur", "charge:xiphos", "archer").answer("last").dice(ONE).dice([1, 4]).answer("shoot:warbow");
    assert_eq!((fight.is_settled(), fight.square("centaur")), (true, (4, 5)));
    fight.expect_log(ANN, "centaur's charge is broken");
}

#[test]
fn two_wait_actions_can_be_concentrated() {
    let mut fight = held_arrow();
    fight.gm(moving("centaur", 12, 5)).dice([9, 12, 12]).dice([2]).dice(GRAZE).answer("shoot:warbow/concentrated");
    assert_eq!(
        (fight.pool("centaur", "trauma"), fight.square("centaur"), fight.pool("archer", "waiting")),
        (9, (12, 5), 0)
    );
}

#[test]
fn letting_it_go_keeps_the_action() {
    let mut fight = held_arrow();
    fight.gm(moving("centaur", 12, 5)).answer("pass");
    assert_eq!((fight.is_settled(), fight.square("centaur"), fight.pool("archer", "waiting")), (true, (12, 5), 2));
}

#[test]
fn the_mover_defends_against_an_interruption_and_waiters_go_in_initiative_order() {
    let spear = |name, row| fighter(name).using("dory").friend().at(6, row);
    let mut fight = Fight::among([spear("first", 3), spear("second", 7), fighter("runner").at(10, 5)]);
    fight.perform("first", "improvise").end_turn().end_turn().gm(moving("runner", 4, 5));
    assert_eq!((fight.square("runner"), fight.prompt().question.character), ((8, 5), Some(fight.id("first"))));

    fight.answer("attack:dory").dice(ONE).dice(TWO).answer("dodge-1");

    assert_eq!((fight.pool("runner", "actions"), fight.prompt().question.character), (0, Some(fight.id("second"))));
    assert_eq!(fight.answer("pass").square("runner"), (4, 5));
}

#[test]
fn a_friend_who_waits_can_prevent_a_finishing_blow_by_landing_a_hit() {
    for (attack, is_dead) in [(ONE, false), (MISS, true)] {
        let mut fight = Fight::among([
            fighter("friend").using("xiphos").at(4, 5),
            fighter("foe"),
            fighter("fallen").friend().at(2, 5),
        ]);
        fight
            .afflict("fallen", "incapacitated", json!({}))
            .perform("friend", "improvise")
            .end_turn()
            .act("foe", "finish", "fallen");
        fight
            .answer("attack:xiphos")
            .dice(attack)
            .dice(MISS)
            .dice(GRAZE.into_iter().filter(|_| !is_dead))
            .answer("dodge-0");
        assert_eq!(fight.character("fallen").has("dead"), is_dead);
    }
}

#[test]
fn an_archer_beside_a_finishing_blow_is_offered_a_dagger_or_else_fists() {
    for (archer, attack) in [(fighter("a").carrying("makhaira", 1), "attack:makhaira"), (fighter("a"), "attack:hands")]
    {
        let mut fight = Fight::among([archer.using("warbow"), fighter("foe"), fighter("fallen").friend()]);
        fight.afflict("fallen", "incapacitated", json!({})).perform("a", "improvise").end_turn();
        assert_eq!(fight.act("foe", "finish", "fallen").choices(), [attack, "pass"]);
    }
}

#[test]
fn a_charge_made_while_waiting_does_not_bar_the_next_turns() {
    let mut fight = Fight::among([fighter("a"), fighter("b").at(6, 5), fighter("c").at(5, 9)]);
    fight.end_turn().dice(MISS).dice(MISS).strike("a", "charge:hands", "b").end_turn().end_turn();
    assert_eq!(fight.offer("a", "charge:hands").targets, [fight.id("c")]);
}
