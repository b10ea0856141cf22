//! Each arcanum, against the chapter's tables. A check is its die + 10, or + 8 while a contact is kept up.

use rules_core::catalogue::Automation;

use super::*;

fn using(offer: &str) -> Fight {
    melee([adept(offer.split(':').next_back().unwrap()), folk("b").knowing("beast")])
}

fn task(index: usize) -> Value {
    json!({ "task": index.to_string() })
}

fn extra(count: i32) -> Value {
    json!({ "extra": count })
}

#[test]
fn bonuses_follow_their_tables() {
    let cases: [(_, _, &[i32], _, _, _); 8] = [
        ("enhance-self", task(0), &[15, 20], "a", "Strength", "d20 +3"),
        ("enhance-self", task(2), &[20, 20], "a", "Dexterity", "d20 +2"),
        ("enhance-self", task(0), &[4, 20], "a", "Strength", "d20 +0"),
        ("enhance-other", task(1), &[5, 20], "b", "Defense", "12"),
        ("enhance-senses", json!({}), &[14, 20], "a", "Notice", "d20 +9"),
        ("heart-reading", json!({}), &[5, 14], "a", "Bluff", "d20 +3"),
        ("beast-reading", json!({}), &[15, 14], "a", "Intimidate", "d20 +4"),
        ("heart-shaping", task(0), &[14, 20], "b", "Toughness", "d20 −2"),
    ];
    for (offer, values, dice, who, row, value) in cases {
        assert_eq!(using(offer).wield(offer, values, dice).value(who, row), value, "{offer}");
    }
}

#[test]
fn a_battle_dance_is_shared_out_and_tires_by_its_bonus() {
    let mut fight = using("battle-dance");
    fight.wield("battle-dance", extra(3), &[15, 6]).expect_log(GM, "Will against fatigue 13");
    fight.gm(and(deed("a", "shift"), json!({ "amount": 2 })));
    assert_eq!((fight.offer("a", "attack:unarmed").note, fight.value("a", "Defense")), ("d20 +3".into(), "14".into()));
    assert_eq!(fight.wield("battle-dance", extra(3), &[15, 20]).value("a", "Defense"), "12");
    (0..10).for_each(|_| assert!(fight.next_round().has("a", "dancing-attack")));
    assert!(!fight.end_turn().has("a", "dancing-attack"));
}

#[test]
fn an_enhanced_friend_tires_afterwards() {
    let mut table = at_ease([adept("enhance-other"), folk("b").friend()]);
    assert_eq!(
        table.wield("enhance-other", task(0), &[5, 20]).dice([10]).pass(1, "minutes").conditions("b"),
        ["Winded"]
    );
}

#[test]
fn conditions_are_applied() {
    let none = || json!({});
    let cases: [(&str, Value, &[i32], &str, &str); 17] = [
        ("beast-trance", none(), &[5, 14], "b", "Entranced"),
        ("gentle-beasts", none(), &[14], "b", "Calmed"),
        ("body-control", task(8), &[5], "a", "Willpower"),
        ("suggestion", none(), &[14, 20], "b", "Suggested"),
        ("pain", none(), &[14, 20, 20], "b", "In pain"),
        ("use-2:earth-shaping", none(), &[1, 14, 20], "b", "Stuck"),
        ("use-4:earth-shaping", none(), &[20, 20], "b", "Quaking"),
        ("use-3:plant-shaping", none(), &[14, 20], "b", "Entangled"),
        ("water-shaping", none(), &[9, 12, 20], "b", "Reeling"),
        ("use-3:fire-shaping", extra(1), &[1], "a", "Glowing 30"),
        ("light-shaping", none(), &[1], "a", "Glowing 20"),
        ("use-3:light-shaping", task(1), &[10, 20], "a", "Blurred 50"),
        ("use-3:light-shaping", task(2), &[15, 20], "a", "Invisible"),
        ("use-2:ward", none(), &[7, 20], "a", "Warding 17"),
        // Cold is half of rank 7. A grasp is 2, or halved 1. A hurled stone is 3 at 20, and 6 with strain.
        ("cold-shaping", none(), &[5, 13, 20], "b", "Wounded"),
        ("sorcerers-grasp", none(), &[14, 12, 20, 20], "b", "Wounded"),
        ("use-2:move-object", task(1), &[10, 9, 11, 20], "b", "Disabled"),
    ];
    for (offer, values, dice, who, condition) in cases {
        let conditions = using(offer).wield(offer, values, dice).conditions(who);
        assert!(conditions.contains(&condition.into()), "{offer}: {conditions:?}");
    }
}

#[test]
fn saves_are_read_as_damage() {
    assert_eq!(using("psychic-blast").wield("psychic-blast", json!({}), &[5, 20, 20]).conditions("b"), ["Staggered"]);
    assert!(using("harm").wield("harm", json!({}), &[9, 8, 20, 20]).has("b", "wounded"));
    assert!(!using("sorcerers-grasp").wield("sorcerers-grasp", json!({}), &[15, 16, 20, 20]).has("b", "hurt"));
    // Combat 2, and 4 harder from afar.
    assert!(
        duel(adept("manipulate-object").using("sword"))
            .wield("use-2:manipulate-object", json!({}), &[1, 13, 17, 20])
            .has("b", "hurt")
    );
}

#[test]
fn these_need_mental_contact() {
    let cases: [(&str, &[i32], &str); 4] = [
        ("bliss", &[14, 20], "reeling"),
        ("calm", &[14], "calmed"),
        ("sleep", &[14, 20], "asleep"),
        ("illusion", &[2, 20], "deceived"),
    ];
    for (offer, dice, condition) in cases {
        let mut fight = using(offer);
        assert_eq!(fight.refusal(fight.wielding(offer, json!({}))), "a isn't in mental contact with b.");
        assert!(fight.touch().next_round().wield(offer, json!({}), dice).has("b", condition), "{offer}");
    }
}

#[test]
fn calm_lingers_a_round_for_each_rank_and_sleep_a_minute() {
    let left = |fight: &Fight, condition| fight.character("b").effect(condition).unwrap().left;
    assert_eq!(
        left(using("calm").touch().wield("calm", json!({}), &[1]).perform("a", "release:calm"), "calmed"),
        Some(42)
    );
    let mut fight = using("sleep");
    assert_eq!(left(fight.touch().wield("sleep", json!({}), &[1, 20]), "asleep"), Some(420));
    assert!(!fight.next_round().act("a", "tend", "b").has("b", "asleep"));
}

#[test]
fn a_second_reading_is_fatiguing_and_better_resisted() {
    let mut table = at_ease([adept("mind-reading mind-probe").hero(), folk("b")]);
    table
        .set_pool("a", "conviction", 0)
        .touch()
        .wield("mind-reading", json!({}), &[2, 11])
        .expect_log(ANN, "b resists");
    table
        .wield("mind-reading", json!({}), &[3, 10, 1])
        .fill("tell", json!({ "answer": "The key is under the mat" }))
        .expect_log(ANN, "under the mat");
    assert!(table.has("a", "winded"));
    table
        .wield("mind-probe", json!({}), &[10, 1, 20])
        .fill("tell", json!({ "answer": "The duke" }))
        .expect_log(ANN, "The duke");
}

#[test]
fn mind_shaping_lifts_what_its_check_meets() {
    for (face, stays) in [(6, true), (7, false)] {
        let mut table = at_ease([adept("suggestion mind-shaping"), folk("b")]);
        table.wield("suggestion", json!({}), &[1, 20]).touch().wield("mind-shaping", json!({}), &[face, 20]);
        assert_eq!(table.has("b", "suggested"), stays);
    }
}

#[test]
fn fire_burns_until_a_reflex_save_and_fanned_allows_none() {
    let mut fight = using("fire-shaping");
    assert!(!fight.wield("fire-shaping", json!({}), &[5, 14, 20, 20]).dice([15]).end_turn().has("b", "burning"));
    let mut fight = using("fire-shaping");
    fight.suffer("b", "burning").wield("use-2:fire-shaping", extra(6), &[6, 20]);
    assert!(fight.dice([19]).end_turn().has("b", "hurt"));
}

#[test]
fn cure_is_a_recovery_check_and_vitality_changes_hands() {
    assert!(!using("cure").damage("b", 15).wield("cure", json!({}), &[1, 20]).has("b", "dying"));
    assert!(!using("cure").damage("b", 5).wield("cure", json!({}), &[1, 20]).has("b", "wounded"));
    let mut fight = using("drain-vitality");
    fight.suffer("a", "winded").wield("drain-vitality", json!({}), &[10, 10, 1, 20]);
    assert_eq!(["a", "b"].map(|who| fight.has(who, "winded")), [false, true]);
}

#[test]
fn minds_are_sensed_ten_times_as_far_for_each_five() {
    let crowd = || melee([adept("sense-minds"), folk("b").knowing("beast"), folk("c").at(12, 5)]);
    crowd().wield("sense-minds", json!({}), &[5]).expect_log(GM, "\nAn animal, about 5 ft east\n");
    crowd().wield("sense-minds", json!({}), &[10]).expect_log(GM, "A person, about 50 ft east");
}

#[test]
fn the_row_is_found_and_the_gm_is_asked() {
    let none = || json!({});
    let cases: [(&str, Value, &[i32], &str); 17] = [
        ("beast-link", none(), &[1, 20], ""),
        ("beast-messenger", none(), &[], ""),
        ("beast-speech", none(), &[], ""),
        ("beast-summoning", extra(8), &[8, 20], ""),
        ("use-2:cold-shaping", extra(2), &[9, 20], ""),
        ("earth-shaping", extra(1), &[5, 20], "Ten minutes for each square"),
        ("flesh-shaping", task(2), &[20, 20, 20], "An exact likeness"),
        ("use-2:light-shaping", extra(2), &[10, 20], ""),
        ("nature-reading", none(), &[1], ""),
        ("object-reading", none(), &[15, 20], "A vision that they can wind back and forth"),
        ("plant-shaping", none(), &[5, 20], ""),
        ("scrying", json!({ "familiarity": "familiar" }), &[10, 20], ""),
        ("second-sight", none(), &[10, 20], "Which talent, and roughly when"),
        ("visions", none(), &[20], "When, who and where"),
        ("use-3:water-shaping", extra(4), &[4, 20], ""),
        ("weather-shaping", none(), &[20], ""),
        ("wind-shaping", task(1), &[10, 20], "It turns, and changes by 2 steps"),
    ];
    for (offer, values, dice, row) in cases {
        let mut table = at_ease([
            adept(offer.split(':').next_back().unwrap()).knowing("psychic-talent visionary-talent").hero(),
            folk("b").knowing("beast"),
        ]);
        assert_eq!(table.wield(offer, values, dice).prompt().question.note, row, "{offer}");
        table.fill("tell", json!({ "answer": "So it is" })).expect_log(ANN, "So it is");
    }
    using("move-object").wield("move-object", task(0), &[15]).expect_log(GM, "It lifts 25 lb, or 250 with strain");
    using("water-shaping")
        .wield("use-2:water-shaping", none(), &[10, 20])
        .expect_log(GM, "Vessels go 40% faster or slower");
}

#[test]
fn all_49_have_rules_and_an_example() {
    let examples = [include_str!("arcana.rs"), include_str!("minds.rs")].concat();
    let words: Vec<_> = examples.split(['"', ' ', ':']).collect();
    let arcana: Vec<_> =
        SystemId::BlueRose.table().catalogue.entries().filter(|entry| entry.kind == "arcanum").collect();
    let lacking: Vec<_> = arcana
        .iter()
        .filter(|entry| entry.automation == Automation::None || !words.contains(&&*entry.id))
        .map(|entry| &entry.id)
        .collect();
    assert_eq!((arcana.len(), lacking), (49, vec![]));
}
