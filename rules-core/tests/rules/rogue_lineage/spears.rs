//! The cards of Pit Fighters, Church Knights, Deep Knights, Dragon Knights and Dragon Slayers.

use serde_json::json;

use super::*;

fn cursed(cards: &str) -> Fighter {
    armed(SPEAR, cards).with("alignment", -120)
}

fn slayer(cards: &str) -> Fighter {
    armed(SPEAR, cards).knowing("wing-soar").with("alignment", 60)
}

#[test]
fn dash_mastery_steps_away_after_a_dodge_of_five() {
    assert_eq!(under_attack(rogue("a").knowing("dash-mastery")).swing("bid 1, dodge 4").value("a", "Dodge Class"), "0");
    let mut fight = under_attack(rogue("a").knowing("dash-mastery"));
    assert_eq!(
        (fight.swing("bid 1, dodge 5, north-east").square("a"), &*fight.value("a", "Dodge Class")),
        ((5, 3), "1")
    );
    assert_eq!(fight.end_turn().value("a", "Dodge Class"), "0");
}

#[test]
fn serpent_strike_adds_six_poison_to_a_stab() {
    assert_eq!(duel(armed(SPEAR, "serpent-strike")).swing("bid 1, stand, serpent-strike, bid 2").hurt("b"), 8);
    assert_eq!(duel(armed(SWORD, "serpent-strike")).swing("bid 1, stand, bid 2").hurt("b"), 2);
}

#[test]
fn triple_strike_is_two_more_stabs() {
    let mut fight = duel(armed(SPEAR, "triple-strike").with("agility", 21));
    assert_eq!(fight.swing("bid 1, stand, triple-strike, bid 2, stand").hurt("b"), 2 + 2 * 7);
}

#[test]
fn the_princes_oath_breaks_above_minus_a_hundred() {
    let mut fight = duel(cursed("princes-blessing"));
    let is_kept = |fight: &Fight| {
        fight.leaf("a", "princes-cure").needs.iter().any(|need| need.label == "The oath kept" && need.is_met)
    };
    assert!(is_kept(fight.set("a", "alignment", -100)));
    assert!(!is_kept(fight.set("a", "alignment", -99).set("a", "alignment", -150)));
}

#[test]
fn impale_leaves_a_chest_wound() {
    let mut fight = duel(cursed("impale"));
    assert_eq!(
        (fight.swing("bid 1, stand, impale, bid 2").has("b", "chest-wound"), fight.spent("a", "strength")),
        (true, 7)
    );
}

#[test]
fn light_piercer_deals_its_bid_at_sixty_feet_with_a_stabbing_weapon() {
    let mut fight = brawl([cursed("light-piercer"), rogue("b").at(14, 5)]);
    assert_eq!(fight.act("a", "use:light-piercer", "b").play("bid 17").hurt("b"), 17);
    assert!(!duel(armed(SWORD, "light-piercer").with("alignment", -120)).is_offered("a", "use:light-piercer"));
}

#[test]
fn princes_cure_fuses_armour_that_takes_up_spare_healing() {
    let mut fight = duel(cursed("deep-sacrifice").using("rogues-armour"));
    fight.give("a", "princes-cure").set_pool("a", "health", 46).set_pool("b", "health", 1).swing("bid 1, stand, bid 1");
    assert!(fight.pool("a", "health") == 50 && fight.row("a", "Deep Knight's Armour").note.ends_with("56 left"));
    assert_eq!(fight.value("a", "Rogue's Armour"), "");
    assert!(
        fight.refusal(deed("a", "stow:deep-knights-helmet")).ends_with("The Deep Knight's Helmet doesn't come off.")
    );
    assert_eq!(
        [fight.set("a", "alignment", -99).value("a", "Deep Sacrifice"), fight.value("a", "Prince's Cure")],
        ["lapsed", ""]
    );
}

#[test]
fn deep_sacrifice_hurts_all_within_fifteen_feet_and_heals_ten() {
    let mut fight = brawl([cursed("deep-sacrifice"), rogue("b").at(5, 5), rogue("c").at(6, 5)]);
    fight.damage("a", 15).perform("a", "use:deep-sacrifice");
    assert_eq!((["a", "b", "c"].map(|who| fight.hurt(who)), fight.is_offered("a", "move")), ([5, 10, 0], false));
}

#[test]
fn leviathan_plunge_heals_one_for_each_hit_and_light_piercer() {
    let mut fight = duel(cursed("leviathan-plunge light-piercer"));
    assert_eq!(fight.damage("a", 5).perform("a", "use:leviathan-plunge").hurt("a"), 6);
    assert_eq!(
        fight.swing("bid 1, stand, bid 1").next_round().act("a", "use:light-piercer", "b").play("bid 1").hurt("a"),
        4
    );
}

#[test]
fn chain_pull_drags_a_far_target_to_the_side_that_is_picked() {
    let mut fight = brawl([cursed("chain-pull"), rogue("b").at(8, 5)]);
    assert_eq!((fight.swing("chain-pull, bid 1, stand, bid 2, 0").square("b"), fight.hurt("b")), ((3, 5), 2));
}

#[test]
fn dragon_roar_uncharges_mana_and_drops_shields_within_thirty_feet() {
    let mut fight = brawl([
        rogue("b").knowing("monk-shield").at(8, 5),
        rogue("a").knowing("dragon-roar").at(2, 5),
        rogue("c").at(9, 5),
    ]);
    fight
        .perform("b", "use:monk-shield")
        .play("secondary")
        .suffer("b", "mana")
        .suffer("b", "mana-shield")
        .suffer("c", "mana");
    assert!(fight.end_turn().perform("a", "use:dragon-roar").conditions("b").is_empty() && fight.has("c", "mana"));
}

#[test]
fn dragon_blood_trades_a_hit_point_a_round_for_its_gifts() {
    let mut fight = duel(armed(SPEAR, "dragon-blood").with("armour-class", 5));
    assert_eq!(fight.perform("a", "use:dragon-blood").swing("bid 1, stand, bid 3").hurt("b"), 5);
    assert_eq!([fight.value("a", "Speed"), fight.value("a", "Dodge Class")], ["35 ft", "1"]);
    assert_eq!(fight.next_round().perform("a", "end:dragon-blood").next_round().hurt("a"), 1);
}

#[test]
fn spear_crusher_goes_through_a_shield_and_pushes() {
    let mut fight = brawl([rogue("b").knowing("monk-shield").at(4, 5), armed(SPEAR, "spear-crusher").at(5, 5)]);
    fight.perform("b", "use:monk-shield").play("reaction").end_turn().swing("spear-crusher, bid 1, bid 2, pass");
    assert_eq!((fight.hurt("b"), fight.square("b"), fight.spent("a", "strength")), (5, (2, 5), 12));
}

#[test]
fn wing_soar_lifts_a_jump_and_glides_down() {
    let mut fight = brawl([slayer(""), rogue("b").at(20, 5)]);
    assert_eq!(
        fight.gm(and(toward("a", "jump", 2, 5), json!({ "amount": 5 }))).perform("a", "use:wing-soar").height("a"),
        35
    );
    assert_eq!(
        (fight.end_turn().play("wing-soar:glide").hurt("a"), fight.height("a"), fight.spent("a", "agility")),
        (0, 0, 2)
    );
    assert_eq!(fight.set("a", "alignment", 24).value("a", "Wing Soar"), "lapsed");
}

#[test]
fn thunder_spear_crash_spares_a_curse_shield() {
    let mut fight = brawl([
        rogue("c").knowing("curse-shield").at(4, 7),
        slayer("thunder-spear-crash").at(2, 5),
        rogue("b").at(6, 5),
    ]);
    fight.suffer("c", "mana").perform("c", "use:curse-shield").play("secondary").end_turn();
    fight
        .gm(and(toward("a", "jump", 4, 5), json!({ "amount": 20 })))
        .perform("a", "use:thunder-spear-crash")
        .play("bid 13");
    assert_eq!(["a", "b", "c"].map(|who| fight.hurt(who)), [0, 13, 0]);
}

#[test]
fn dragon_awakening_stays_up_once_between_long_rests() {
    let mut fight = duel(slayer("dragon-awakening").with("health", 25));
    assert_eq!(fight.damage("a", 30).play("dragon-awakening").pool("a", "health"), 13);
    assert!(fight.next_round().damage("a", 30).has("a", "unconscious"));
}
