//! The chapter's general rules, mental contact, and the arcana that act by themselves.

use super::*;

fn shielded() -> Fighter {
    folk("b").knowing("wild-talent:psychic")
}

#[test]
fn the_chapters_figures_hold_at_level_nine_and_at_a_lower_one() {
    let fight = duel(adept("psychic-blast").with("adept", 9));
    let forecast = |level| fight.forecast(fight.wielding("psychic-blast", json!({ "level": level })));
    assert_eq!(forecast(9), "A standard action · Will save 17 · fatigue save 16 · sorcery");
    assert_eq!(forecast(1), "A standard action · Will save 13 · fatigue save 12 · sorcery");
}

#[test]
fn a_wild_talent_has_the_untrained_uses_with_no_rank() {
    let table = at_ease([folk("a").with("warrior", 6).knowing("wild-talent:psychic")]);
    assert_eq!(
        ["heart-reading", "mind-touch", "visions"].map(|arcanum| table.is_offered("a", &format!("use-1:{arcanum}"))),
        [true, false, false]
    );
    assert_eq!(["Heart Reading", "Save Difficulty"].map(|row| table.value("a", row)), ["d20 +0", "13"]);
}

#[test]
fn fatigue_saves_get_harder_until_a_full_hour_passes_without_one() {
    let mut table = at_ease([adept("enhance-senses")]);
    assert!(!table.wield("enhance-senses", json!({}), &[10, 6]).pass(59, "minutes").has("a", "winded"));
    assert!(table.wield("enhance-senses", json!({}), &[10, 6]).pass(59, "minutes").has("a", "winded"));
    assert_eq!(table.value("a", "Fatigue save"), "15");
    assert_eq!(table.pass(1, "minutes").value("a", "Fatigue save"), "13");
    assert!(
        table
            .forecast(and(table.wielding("enhance-senses", json!({})), json!({ "options": ["take-20"] })))
            .ends_with("fatigue save 33")
    );
}

#[test]
fn familiarity_more_subjects_and_maintaining_make_it_harder() {
    let mut fight = melee([adept("scrying cold-shaping psychic-blast"), folk("b"), folk("c"), folk("d")]);
    let forecast = |fight: &Fight, offer, values| fight.forecast(fight.wielding(offer, values));
    assert_eq!(
        forecast(&fight, "scrying", json!({ "familiarity": "somewhat-familiar" })),
        "d20 +10 · 30% for 25 · fatigue save 13"
    );
    assert_eq!(
        forecast(&fight, "cold-shaping", json!({ "others": ["c", "d"] })),
        "d20 +6 · 60% for 15 · fatigue save 17"
    );
    assert!(
        forecast(&fight, "psychic-blast", json!({ "others": ["c"] }))
            .starts_with("A full round · Will save 13 · fatigue save 15")
    );
    assert_eq!(forecast(fight.touch(), "cold-shaping", json!({})), "d20 +8 · 70% for 15 · fatigue save 15");
}

#[test]
fn a_friend_can_forgo_the_save_before_knowing_what_it_is() {
    let mut table = at_ease([adept("mind-touch").hero(), folk("b").friend().hero()]);
    table.wield("mind-touch", json!({}), &[10]);
    assert!(!table.sent_to(BOB).contains("Mind Touch"));
    assert!(table.play("accept").has("b", "contact"));
}

#[test]
fn damage_tests_concentration_and_a_standard_action_ends_it() {
    let hopeful = || {
        let mut fight = duel(adept("heart-shaping"));
        fight.wield("heart-shaping", json!({ "task": "4" }), &[1, 20]);
        fight
    };
    for (concentration, holds) in [(9, true), (8, false)] {
        assert_eq!(hopeful().end_turn().dice([20, 1, 16, concentration]).swing("").has("b", "hopeful"), holds);
    }
    assert!(!hopeful().next_round().dice([1]).swing("").has("b", "hopeful"));
    assert!(!hopeful().next_round().wield("heart-shaping", json!({}), &[20, 20]).has("b", "hopeful"));
    assert!(!hopeful().suffer("a", "stunned").has("b", "hopeful"));
}

#[test]
fn a_shield_is_rolled_against_or_forced_or_held() {
    let cases: [(&[i32], &str, bool, [bool; 2]); 4] = [
        (&[10, 1, 12], "roll", false, [false; 2]),
        (&[10, 1, 11, 1], "roll", true, [false; 2]),
        (&[10, 1], "force, roll", true, [true, false]),
        (&[10, 1, 12], "force, force", false, [true; 2]),
    ];
    for (dice, script, is_touched, winded) in cases {
        let mut fight = melee([adept("mind-touch"), shielded()]);
        fight.wield("mind-touch", json!({}), dice).play(script);
        assert_eq!(
            (fight.has("a", "contact"), ["a", "b"].map(|who| fight.has(who, "winded"))),
            (is_touched, winded),
            "{script}"
        );
    }
    let mut fight = melee([adept("mind-reading"), folk("b").knowing("psychic-shield")]);
    fight
        .perform("b", "shield")
        .touch()
        .perform("b", "shield")
        .wield("mind-reading", json!({}), &[10, 1])
        .expect_log(GM, "b, Will");
}

#[test]
fn a_subject_who_notices_nothing_is_sent_nothing() {
    let mut table = at_ease([folk("b").hero(), adept("mind-touch mind-reading heart-reading")]);
    let before = table.sent_to(ANN).to_owned();
    table
        .wield("mind-touch", json!({ "stealthy": true }), &[10, 10, 1, 1])
        .wield("mind-reading", json!({}), &[10, 1])
        .wield("heart-reading", json!({}), &[10, 1]);
    assert!(table.has("a", "contact") && table.has("a", "heart-read"));
    assert_eq!(table.sent_to(ANN), before);
}

#[test]
fn talk_along_a_contact_is_private_and_goes_both_ways() {
    let mut table = at_ease([adept("").hero(), folk("b"), folk("c").friend().hero()]);
    let saying = |who, words| and(deed(who, "speak"), json!({ "values": { "words": words } }));
    table.touch().send(ANN, saying("a", "Who sent you?")).unwrap();
    table.gm(saying("b", "The duke")).expect_log(ANN, "b, mind to mind: The duke");
    assert!(!table.sent_to(BOB).contains("duke") && !table.sent_to(BOB).contains("sent you"));
}

#[test]
fn a_subject_has_one_try_to_break_contact_and_what_hangs_on_it() {
    let mut fight = duel(adept("dominate"));
    assert!(fight.touch().next_round().wield("dominate", json!({}), &[1, 20, 20]).has("b", "dominated"));
    assert!(fight.dice([15]).perform("b", "eject").conditions("b").is_empty());
    assert!(!duel(adept("")).touch().dice([14]).perform("b", "eject").is_offered("b", "eject"));
}

#[test]
fn a_death_in_contact_cries_out() {
    assert!(duel(adept("")).touch().damage("b", 15).dice([12]).damage("b", 1).has("a", "reeling"));
}

#[test]
fn a_ward_smothers_a_weaker_arcanum_which_still_tires() {
    for (check, is_keen) in [(9, false), (10, true)] {
        let mut fight = melee([folk("b").with("adept", 4).with("wisdom", 3).knowing("ward"), adept("enhance-senses")]);
        fight
            .dice([10, 20])
            .perform("b", "use-1:ward")
            .end_turn()
            .wield("enhance-senses", json!({}), &[check, 1])
            .play("roll");
        assert_eq!((fight.has("a", "keen-senses"), fight.has("a", "winded")), (is_keen, true));
    }
}

#[test]
fn second_sight_tells_where_then_what_then_who() {
    // 20 ft off is 2 harder.
    for (face, told) in [
        (12, "someone uses an arcanum, about 20 ft east"),
        (17, "someone uses Enhance Senses"),
        (20, "someone uses Enhance Senses"),
    ] {
        at_ease([shielded().hero(), adept("enhance-senses").at(6, 5)])
            .wield("enhance-senses", json!({}), &[face, 10, 20])
            .expect_log(ANN, told);
    }
    at_ease([shielded().hero().with("wisdom", 2), adept("enhance-senses").at(6, 5)])
        .wield("enhance-senses", json!({}), &[20, 10, 20])
        .expect_log(ANN, "a uses Enhance Senses");
    assert!(
        !at_ease([shielded().hero(), adept("enhance-senses").at(6, 5)])
            .wield("enhance-senses", json!({}), &[11, 10, 20])
            .sent_to(ANN)
            .contains("Second Sight")
    );
}

#[test]
fn the_gm_answers_in_private_and_alone_sees_a_visions_row() {
    let mut table = at_ease([adept("visions").hero(), folk("b").friend().hero()]);
    table.wield("visions", json!({ "question": "Is the ford safe?" }), &[1]);
    assert_eq!(table.prompt().question.note, "A hazy vision, which may come true · “Is the ford safe?”");
    table.fill("tell", json!({ "answer": "Red water" })).expect_log(ANN, "Red water");
    assert!(!table.sent_to(ANN).contains("hazy") && !table.sent_to(BOB).contains("Red water"));
}

#[test]
fn a_mind_in_contact_gives_2_to_one_will_save() {
    let mut fight = at_ease([adept("psychic-talent"), folk("b")]);
    fight.touch().act("a", "aid", "b");
    assert_eq!(fight.value("b", "Will"), "d20 +2");
    fight.dice([9]).gm(and(deed("b", "check"), json!({ "with": "will" })));
    assert_eq!(fight.value("b", "Will"), "d20 +0");
}

#[test]
fn a_hero_whose_heart_is_read_is_sent_nothing_while_the_gm_answers() {
    let mut fight = at_ease([adept("psychic-talent heart-reading").hero(), folk("b").hero()]);
    let (before, command) = (fight.sent_to(BOB).to_owned(), fight.wielding("heart-reading", json!({})));
    fight.dice([10, 1]).send(ANN, command).unwrap();
    assert_eq!(fight.view(ANN).waits.len(), 1);
    fight.fill("tell", json!({ "answer": "Envy" })).expect_log(ANN, "Envy");
    assert_eq!(fight.sent_to(BOB), before);
}
