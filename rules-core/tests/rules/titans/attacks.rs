//! Attacks and defences.

use serde_json::json;

use crate::fight::*;

fn duel() -> Fight {
    Fight::between(fighter("a").using("xiphos"), fighter("b").using("xiphos").using("aspis"))
}

fn shot_at(target: Fighter) -> Fight {
    Fight::between(fighter("archer").drawing("warbow"), target.at(8, 5))
}

#[test]
fn the_defender_chooses_before_any_die_is_rolled() {
    let mut fight = duel();
    fight.act("a", "attack:xiphos", "b");
    assert_eq!(
        fight.choices(),
        ["block-0", "block-1", "block-2", "parry-0", "parry-1", "parry-2", "dodge-0", "dodge-1", "dodge-2"]
    );
    assert_eq!(["parry-0", "parry-1", "block-1"].map(|id| fight.odds_of(id)[..4].to_owned()), ["3DT2", "3DT3", "2DT3"]);
}

#[test]
fn an_attack_hits_on_a_tie_but_needs_a_success() {
    assert_eq!(duel().dice(ONE).dice(ONE).dice(GRAZE).strike("a", "attack:xiphos", "b").pool("b", "trauma"), 9);
    duel().dice(MISS).dice(MISS).strike("a", "attack:xiphos", "b").expect_log(GM, "a misses");
    duel().dice(ONE).dice(TWO).strike("a", "attack:xiphos", "b").expect_log(GM, "b dodges");
}

#[test]
fn a_defence_paid_before_ones_turn_leaves_fewer_actions_for_it() {
    let mut fight = duel();
    fight.act("a", "attack:xiphos", "b").dice(MISS).dice(MISS).answer("parry-1");
    fight.act("a", "attack:xiphos", "b");
    assert!(!fight.choices().contains(&"parry-2".into()));
    fight.dice(MISS).dice(MISS).answer("parry-0").end_turn();
    assert_eq!((fight.turn(), fight.pool("b", "actions")), ((1, "b"), 1));
}

#[test]
fn two_actions_concentrate_an_attack_or_a_defence() {
    let mut fight = duel();
    fight.gm(and(at("a", "attack:xiphos", "b"), json!({ "options": ["concentrated"] })));
    fight.dice([9, 12, 12]).dice([2]).dice([9, 9, 12]).dice([3, 3]).answer("parry-2").expect_log(GM, "b parries");
    assert_eq!((fight.pool("a", "actions"), fight.pool("b", "actions")), (0, 0));
    assert_eq!(
        fight.refusal(at("a", "attack:xiphos", "b")),
        "a has no Actions left. They can still defend, at half skill."
    );
}

#[test]
fn a_spear_reaches_ten_feet_parries_badly_and_does_more_in_two_hands() {
    let spear = || fighter("a").using("dory");
    assert_eq!(
        Fight::between(spear(), fighter("b").at(4, 5))
            .dice(ONE)
            .dice(MISS)
            .dice(GRAZE)
            .strike("a", "attack:dory", "b")
            .pool("b", "trauma"),
        9
    );
    assert_eq!(
        Fight::between(spear().using("aspis"), fighter("b"))
            .dice(ONE)
            .dice(MISS)
            .dice(GRAZE)
            .strike("a", "attack:dory", "b")
            .pool("b", "trauma"),
        10
    );
    assert_eq!(
        Fight::between(spear(), fighter("b").at(5, 5)).refusal(at("a", "attack:dory", "b")),
        "b is 15 ft away, and this reaches 10 ft. Move closer."
    );
    assert!(
        Fight::between(fighter("b").using("club"), spear())
            .act("b", "attack:club", "a")
            .odds_of("parry-1")
            .starts_with("3DT1")
    );
}

#[test]
fn bare_hands_parry_only_bare_hands() {
    for (weapon, can_parry) in [("hands", true), ("xiphos", false), ("small-claws", false)] {
        let mut fight = Fight::between(fighter("a").using(weapon), fighter("b"));
        assert_eq!(
            fight.act("a", &format!("attack:{weapon}"), "b").choices().contains(&"parry-1".into()),
            can_parry,
            "{weapon}"
        );
    }
}

#[test]
fn a_giant_weapon_needs_strength() {
    assert_eq!(
        Fight::between(fighter("a").using("giant-club"), fighter("b")).refusal(at("a", "attack:giant-club", "b")),
        "The giant club needs Strength 4."
    );
}

#[test]
fn an_arrow_is_only_blocked_or_dodged_with_lightning_reactions() {
    let defences = |target: Fighter| shot_at(target).act("archer", "shoot:warbow", "b").choices();
    assert_eq!(defences(fighter("b").using("xiphos").using("aspis")), ["block-0", "block-1", "block-2"]);
    assert_eq!(defences(fighter("b").with("lightning-reactions", 1)), ["dodge-0", "dodge-1", "dodge-2"]);
}

#[test]
fn undefended_one_success_hits_and_a_buckler_is_no_defence() {
    let mut fight = shot_at(fighter("b").using("xiphos").using("buckler"));
    fight.dice(ONE).dice(GRAZE).act("archer", "shoot:warbow", "b");
    assert_eq!((fight.pool("b", "trauma"), fight.character("archer").count("arrows")), (9, 9));
}

#[test]
fn a_bow_takes_an_action_to_load() {
    let mut fight = shot_at(fighter("b"));
    fight.dice(MISS).act("archer", "shoot:warbow", "b");
    assert_eq!(fight.refusal(at("archer", "shoot:warbow", "b")), "The warbow is not loaded. Load it first.");
    assert_eq!(fight.perform("archer", "load:warbow").pool("archer", "actions"), 0);
}

#[test]
fn a_gastraphetes_takes_two_rounds_to_load() {
    let mut fight = Fight::between(fighter("a").using("gastraphetes").carrying("arrows", 1), fighter("b").at(8, 5));
    fight
        .perform("a", "load:gastraphetes")
        .perform("a", "load:gastraphetes")
        .end_turn()
        .end_turn()
        .perform("a", "load:gastraphetes");
    assert!(fight.offer("a", "shoot:gastraphetes").barred.is_some());
    fight.perform("a", "load:gastraphetes").end_turn().end_turn().dice(ONE).dice(GRAZE).act(
        "a",
        "shoot:gastraphetes",
        "b",
    );
    assert_eq!(fight.pool("b", "trauma"), 8);
    assert_eq!(fight.refusal(deed("a", "load:gastraphetes")), "a has no arrows left.");
}

#[test]
fn a_hunting_bow_quick_loads_for_one_less_damage() {
    let mut fight = Fight::between(fighter("a").using("hunting-bow").carrying("arrows", 1), fighter("b").at(8, 5));
    fight.dice(ONE).dice([9, 3]).act("a", "quick-shot:hunting-bow", "b");
    assert_eq!((fight.pool("b", "trauma"), fight.pool("a", "actions")), (10, 1));
}

#[test]
fn missiles_halve_their_target_beyond_range_and_are_useless_up_close() {
    let warbow_at =
        |column| Fight::between(fighter("a").drawing("warbow").with("missile", 2), fighter("b").at(column, 5));
    assert!(warbow_at(28).forecast(at("a", "shoot:warbow", "b")).starts_with("3DT5"), "130 ft");
    assert!(warbow_at(29).forecast(at("a", "shoot:warbow", "b")).starts_with("3DT3"));
    assert!(warbow_at(3).refusal(at("a", "shoot:warbow", "b")).starts_with("b is too close"));
}

#[test]
fn a_javelin_is_thrown_dodged_by_anyone_and_picked_up_where_it_fell() {
    let mut fight = Fight::between(fighter("a").using("javelin"), fighter("b").using("xiphos").at(8, 5));
    assert_eq!(fight.act("a", "throw:javelin", "b").choices(), ["dodge-0", "dodge-1", "dodge-2"]);
    fight.dice(ONE).dice(MISS).dice(GRAZE).answer("dodge-0");
    assert_eq!((fight.pool("b", "trauma"), fight.character("a").count("javelin")), (8, 0));
    assert_eq!(fight.refusal(deed("a", "pick-up:javelin")), "The javelin lies out of reach. Move next to it.");
    fight.gm(json!({ "type": "place", "character": "a", "to": centre(7, 5) })).perform("a", "pick-up:javelin");
    assert_eq!(fight.row("a", "Javelin").value, "in hand");
}

#[test]
fn anything_else_is_thrown_at_minus_two() {
    let fight = Fight::between(fighter("a").using("sagaris"), fighter("b").at(8, 5));
    assert!(fight.forecast(at("a", "throw:sagaris", "b")).starts_with("3DT1"));
}

#[test]
fn readying_a_two_handed_weapon_puts_away_sword_and_shield() {
    let mut fight = Fight::between(fighter("a").using("xiphos").using("aspis").carrying("labrys", 1), fighter("b"));
    fight.perform("a", "ready:labrys");
    assert_eq!(["Xiphos", "Aspis", "Labrys"].map(|item| fight.row("a", item).value), ["", "", "in hand"]);
    assert_eq!(fight.pool("a", "actions"), 1);
}

#[test]
fn someone_engaged_is_easier_to_hit_from_the_flank_or_rear_and_cannot_block_there() {
    for (square, roll, can_block) in [((4, 4), "3DT3", true), ((5, 4), "3DT4", false), ((6, 5), "3DT5", false)] {
        let attacker = fighter("a").using("xiphos").at(square.0, square.1);
        let mut fight =
            Fight::among([attacker, fighter("b").using("aspis").at(5, 5), fighter("ally").friend().at(4, 5)]);
        assert!(fight.forecast(at("a", "attack:xiphos", "b")).starts_with(roll), "{square:?}");
        assert_eq!(fight.act("a", "attack:xiphos", "b").choices().contains(&"block-1".into()), can_block);
    }
}

#[test]
fn someone_who_is_not_engaged_turns_to_face_an_attack() {
    let mut fight = Fight::between(fighter("a").using("xiphos").at(6, 5), fighter("b").using("aspis").at(5, 5));
    assert!(fight.forecast(at("a", "attack:xiphos", "b")).starts_with("3DT3"));
    assert!(fight.act("a", "attack:xiphos", "b").choices().contains(&"block-1".into()));
}

#[test]
fn a_barbute_narrows_the_front() {
    let fight = Fight::among([
        fighter("a").at(4, 4),
        fighter("b").using("barbute").at(5, 5),
        fighter("ally").friend().at(4, 5),
    ]);
    assert!(fight.forecast(at("a", "attack:hands", "b")).starts_with("3DT4"));
}

#[test]
fn a_spear_beside_a_buckler_is_used_in_one_hand() {
    let fight = Fight::between(fighter("a").using("dory").using("buckler"), fighter("b"));
    assert!(fight.offer("a", "attack:dory").note.ends_with("damage 1"));
}

#[test]
fn an_attack_is_cut_short_if_the_attacker_is_stunned_while_the_defender_decides() {
    let mut fight = duel();
    fight.gm(and(at("a", "attack:xiphos", "b"), json!({ "ask_gm": true }))).afflict(
        "a",
        "stunned",
        json!({ "amount": 4 }),
    );
    fight.answer("dodge-0").expect_log(GM, "The attack is cut short");
}

#[test]
fn the_suggested_defence_leaves_an_action_for_the_defenders_turn() {
    for (actions, suggested) in [(2, "parry-1"), (1, "parry-0")] {
        let prompt = duel().set_pool("b", "actions", actions).act("a", "attack:xiphos", "b").prompt();
        assert_eq!(prompt.question.suggested, Some(suggested.into()));
    }
}
