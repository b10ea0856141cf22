//! Attacks, evasion, damage, and what a turn allows.

use super::*;

#[test]
fn evasion_cancels_successes_and_the_rest_past_one_are_damage() {
    let mut fight = melee([armed("longsword", ""), folk("b").using("light-armour")]);
    // 3 successes less 1 evaded leave 1 extra. With 2 rolled, that is 3 levels, and Endurance and armour stop 1.
    fight.faces("hhh.. h.. hh... h...").swing("roll");
    assert_eq!((fight.lost("b"), fight.pool("b", "stamina"), fight.pool("a", "stamina")), (2, 5, 6));
}

#[test]
fn an_attack_that_is_evaded_whole_misses() {
    melee([armed("longsword", ""), folk("b")]).faces("h.... h..").swing("roll").expect_log(GM, "a misses");
}

#[test]
fn lethal_damage_kills_and_bashing_only_once_it_has_turned_lethal() {
    let frail = || folk("b").with("health", 2);
    assert!(against(armed("longsword", ""), frail()).faces("h.... hh... ...").swing("").has("b", "dead"));
    let mut fight = against(armed("club", ""), frail());
    fight.faces("h.... hhh. ...").swing("");
    assert_eq!(
        (fight.conditions("b"), fight.value("b", "Wounds")),
        (vec!["Unconscious".into()], "1 bashing, 1 lethal".into())
    );
    assert!(fight.faces("h.... h... ...").swing("").has("b", "dead"));
}

#[test]
fn moving_and_attacking_in_one_turn_takes_a_stamina_as_does_one_extra_attack() {
    let mut fight = against(armed("longsword", ""), folk("b").at(5, 5));
    assert_eq!(fight.gm(moving("a", 4, 5)).pool("a", "stamina"), 6);
    assert_eq!(fight.faces(".....").swing("").pool("a", "stamina"), 5);
    assert_eq!(fight.faces(".....").swing("").pool("a", "stamina"), 4);
    assert_eq!(fight.refusal(at("a", "attack:longsword", "b")), "a has used this turn's action.");
}

#[test]
fn speed_is_ten_feet_for_each_dot_of_agility_and_a_second_length_takes_the_action() {
    let mut fight = against(folk("a"), folk("b").at(2, 9));
    assert!(fight.refusal(moving("a", 15, 5)).contains("can cover 60 ft"));
    fight.gm(moving("a", 9, 5));
    assert_eq!((fight.pool("a", "action"), fight.pool("a", "stamina")), (0, 5));
}

#[test]
fn an_untrained_weapon_rolls_agility_alone_for_a_stamina() {
    let fight = duel(armed("longsword", "").with("one-handed-weapon", 0));
    assert!(fight.forecast(at("a", "attack:longsword", "b")).starts_with("3d10, 8+"));
    assert!(fight.forecast(at("a", "attack:longsword", "b")).ends_with("1 stamina"));
}

#[test]
fn the_off_hand_is_quick_and_two_harder_until_rank_five() {
    for (perks, rank, formula) in [("", 2, "5d10, 10+"), ("ambidextrous", 2, "5d10, 8+"), ("", 5, "8d10, 8+")] {
        let mut fight = duel(armed("longsword", perks).using("dagger").with("two-weapon-fighting", rank));
        fight.faces(&".".repeat(3 + rank as usize)).swing("");
        assert_eq!(fight.formula(at("a", "attack:dagger", "b")), formula);
        assert!(fight.forecast(at("a", "attack:dagger", "b")).ends_with("Quick"));
    }
}

#[test]
fn leaving_an_enemys_side_or_shooting_there_offers_them_an_attack() {
    let mut fight = duel(folk("a"));
    fight.gm(moving("a", 0, 5)).faces(".....").play("strike");
    assert_eq!((fight.square("a"), fight.pool("b", "reaction")), ((0, 5), 0));
    assert!(duel(folk("a")).perform("a", "disengage").gm(moving("a", 0, 5)).is_settled());
    let archer = || armed("shortbow", "").carrying("arrow", 2);
    assert_eq!(duel(archer()).faces(".....").swing("let-go").character("a").count("arrow"), 1);
    duel(archer().with("archery", 5)).faces("........").swing("");
}

#[test]
fn a_friend_beside_the_target_can_protect_them() {
    let mut fight = melee([armed("longsword", ""), folk("b"), folk("c").with("protection", 1)]);
    fight.faces("h.... h...").swing("stand, roll").expect_log(GM, "a misses");
    assert_eq!(fight.pool("c", "stamina"), 5);
}

#[test]
fn range_and_cover_come_from_the_map() {
    let archer = || armed("shortbow", "").carrying("arrow", 2);
    assert!(against(archer(), folk("b").at(15, 5)).refusal(at("a", "attack:shortbow", "b")).contains("65 ft away"));
    for (end, formula) in [(5.4, "5d10, 9+"), (5.7, "5d10, 10+")] {
        let mut fight = against(archer(), folk("b").at(8, 5));
        fight.gm(json!({ "type": "edit_map", "walls": [{ "from": [8, 0], "to": [8, end], "kind": "wall" }] }));
        assert_eq!(fight.formula(at("a", "attack:shortbow", "b")), formula);
    }
}

#[test]
fn a_grapple_is_a_contest_and_holds_until_it_is_broken() {
    let mut fight = duel(folk("a"));
    fight.faces("hh... h....").act("a", "grapple", "b").end_turn();
    assert_eq!(
        (fight.pool("a", "stamina"), fight.refusal(moving("b", 6, 5))),
        (5, "b can't do that, because of Grappled.".into())
    );
    assert!(fight.faces("h.... h....").perform("b", "escape").has("b", "grappled"));
    assert!(!fight.next_round().end_turn().faces("h.... .....").perform("b", "escape").has("b", "grappled"));
}

#[test]
fn a_disarmed_weapon_must_be_picked_up() {
    let mut fight = against(folk("a"), folk("b").using("longsword"));
    fight.faces("h.... .....").act("a", "disarm", "b").end_turn();
    assert_eq!(fight.character("b").count("longsword"), 0);
    assert_eq!(fight.perform("b", "pick-up").character("b").count("longsword"), 1);
}

#[test]
fn a_potion_is_quick_and_giving_one_takes_a_stamina() {
    let mut fight = melee([folk("a").carrying("healing-potion-3", 2), folk("b").friend(), folk("c")]);
    fight.damage("b", 5).act("a", "drink:healing-potion-3", "b");
    assert_eq!((fight.lost("b"), ["action", "quick", "stamina"].map(|pool| fight.pool("a", pool))), (2, [1, 0, 5]));
}

#[test]
fn bleeding_is_resisted_each_round_until_first_aid_binds_it() {
    let mut fight = duel(folk("a").carrying("healers-kit", 1));
    fight.suffer("b", "bleeding").suffer("b", "bleeding").faces("h..").end_turn().end_turn();
    assert_eq!(fight.lost("b"), 1);
    assert!(!fight.faces("hhh").act("a", "first-aid", "b").has("b", "bleeding"));
}

#[test]
fn the_blind_attack_at_two_harder_and_the_stunned_lose_an_action() {
    let mut fight = duel(armed("longsword", ""));
    assert_eq!(fight.suffer("a", "blind").formula(at("a", "attack:longsword", "b")), "5d10, 10+");
    assert_eq!(fight.suffer("b", "stunned").end_turn().pool("b", "action"), 0);
}

#[test]
fn a_quarterstaff_is_fought_with_as_two_weapons() {
    let mut fight = duel(armed("quarterstaff", "").with("great-weapon-fighting", 0));
    assert_eq!(fight.faces(".....").swing("").formula(at("a", "attack:quarterstaff", "b")), "5d10, 10+");
}
