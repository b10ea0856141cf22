//! The base rules: figures, attacks, the damage track, fatigue, Conviction and the builder.

use rules_core::catalogue::Template;

use super::*;

#[test]
fn roles_give_combat_bonuses_and_saves_and_mix() {
    for (levels, figures) in [
        ([9, 0, 0], ["14", "d20 +3", "d20 +3", "d20 +6"]),
        ([0, 8, 0], ["16", "d20 +2", "d20 +6", "d20 +2"]),
        ([3, 0, 4], ["15", "d20 +5", "d20 +2", "d20 +4"]),
    ] {
        let table = at_ease([folk("a").with("adept", levels[0]).with("expert", levels[1]).with("warrior", levels[2])]);
        assert_eq!(["Defense", "Fortitude", "Reflex", "Will"].map(|row| table.value("a", row)), figures);
    }
}

#[test]
fn a_known_skill_is_level_plus_three_and_ten_can_be_taken_at_leisure() {
    let taking = and(deed("a", "check"), json!({ "with": "notice", "options": ["take-10"] }));
    at_ease([adept("notice")]).gm(taking.clone()).expect_log(GM, "Notice 10 +10: 20");
    assert_eq!(duel(adept("notice")).refusal(taking), "Only an unhurried check can take 10 or 20.");
}

#[test]
fn a_tie_goes_to_the_higher_bonus() {
    let mut table = at_ease([adept(""), folk("b")]);
    table
        .direct("roll", json!({ "who": ["a"], "skill": "wisdom", "opponent": "b" }))
        .dice([7, 10])
        .play("roll")
        .expect_log(GM, "a succeeds");
}

#[test]
fn a_failed_toughness_save_is_read_on_the_track() {
    // A sword is 15 + 3.
    let cases: [(i32, &[&str]); 5] = [
        (18, &[]),
        (17, &["Bruised", "Hurt"]),
        (13, &["Dazed", "Stunned", "Wounded"]),
        (8, &["Disabled", "Staggered"]),
        (3, &["Dying", "Unconscious"]),
    ];
    for (save, injuries) in cases {
        let mut conditions = duel(folk("a").using("sword")).dice([10, save]).swing("").conditions("b");
        conditions.sort();
        assert_eq!(conditions, injuries);
    }
    assert_eq!(duel(folk("a")).dice([10, 14]).swing("").conditions("b"), ["Bruised"]);
    duel(folk("a").using("sword")).dice([9]).swing("").expect_log(GM, "a misses");
}

#[test]
fn a_confirmed_twenty_adds_three_and_a_one_always_misses() {
    assert!(duel(folk("a").using("sword")).dice([20, 10, 20]).swing("").has("b", "hurt"));
    assert!(!duel(folk("a").using("sword")).dice([20, 9, 20]).swing("").has("b", "hurt"));
    duel(folk("a").with("warrior", 20)).dice([1]).swing("").expect_log(GM, "a misses");
}

#[test]
fn injuries_weaken_later_saves_and_a_second_wound_disables() {
    let mut table = at_ease([folk("a").using("mail")]);
    let hazard = |table: &mut Fight, face| {
        table.dice([face]).direct("hazard", json!({ "who": ["a"], "damage": 3 })).pool("a", "health")
    };
    assert_eq!([14, 15, 12, 13].map(|face| hazard(&mut table, face)), [4, 4, 3, 2]);
    assert_eq!(table.value("a", "Will"), "d20 −2");
}

#[test]
fn the_dying_hang_on_stabilise_or_die() {
    for (face, condition) in [(9, "dead"), (10, "dying"), (20, "disabled")] {
        assert!(duel(folk("a")).damage("b", 15).dice([face]).end_turn().has("b", condition));
    }
    assert!(duel(folk("a")).damage("b", 15).damage("b", 1).has("b", "dead"));
    assert!(!duel(folk("a")).damage("b", 15).dice([15]).act("a", "tend", "b").has("b", "dying"));
}

#[test]
fn the_disabled_have_one_action_and_strain_is_deadly() {
    let mut fight = duel(folk("a"));
    assert_eq!(fight.damage("b", 10).end_turn().pool("b", "move"), 0);
    assert!(fight.dice([2]).swing("").has("b", "dying"));
}

#[test]
fn rest_heals_each_injury_at_its_own_pace_and_sheds_fatigue() {
    let mut table = at_ease([folk("a")]);
    table
        .damage("a", 1)
        .damage("a", 5)
        .suffer("a", "exhausted")
        .set_pool("a", "conviction", 0)
        .dice([12])
        .pass(1, "minutes");
    assert_eq!(table.conditions("a"), ["Wounded", "Exhausted"]);
    assert_eq!(table.dice([11, 12]).pass(2, "hours").conditions("a"), ["Winded"]);
    assert_eq!(table.pass(1, "days").pool("a", "conviction"), 1);
}

#[test]
fn a_turn_is_two_moves_or_a_run_and_fatigue_slows_it() {
    for (fatigue, feet) in [("mad", 120), ("winded", 60), ("fatigued", 30)] {
        assert!(
            melee([folk("a"), folk("b").at(2, 9)])
                .suffer("a", fatigue)
                .refusal(moving("a", 39, 5))
                .contains(&format!("can cover {feet} ft"))
        );
    }
    let mut fight = melee([folk("a"), folk("b").at(2, 9)]);
    assert_eq!(fight.gm(moving("a", 5, 5)).gm(moving("a", 8, 5)).pool("a", "standard"), 1);
    assert_eq!(fight.gm(moving("a", 9, 5)).pool("a", "standard"), 0);
}

#[test]
fn extra_effort_adds_two_for_a_level_of_fatigue() {
    let mut fight = duel(folk("a"));
    fight
        .dice([8, 20])
        .gm(and(at("a", "attack:unarmed", "b"), json!({ "adjust": { "spend": ["extra-effort"] } })))
        .expect_log(GM, "a hits");
    assert_eq!(fight.conditions("a"), ["Winded"]);
}

#[test]
fn conviction_is_spent_once_a_round() {
    let mut fight = duel(folk("a").hero().with("warrior", 5));
    fight.dice([2, 10, 20]).swing("reroll").expect_log(ANN, "a hits");
    assert_eq!((fight.pool("a", "conviction"), fight.is_offered("a", "conviction:surge")), (4, false));
    assert_eq!(fight.next_round().dice([2]).swing("keep").perform("a", "conviction:surge").pool("a", "standard"), 1);
    for (condition, spending) in [("stunned", "rally"), ("winded", "second-wind"), ("dying", "recover")] {
        assert!(
            !at_ease([folk("a")])
                .suffer("a", condition)
                .perform("a", &format!("conviction:{spending}"))
                .has("a", condition)
        );
    }
}

#[test]
fn the_builder_counts_points_skills_and_feats() {
    let objections = |numbers: Value, features: &str| {
        let features: Vec<_> = features.split(' ').map(|entry| json!({ "entry": entry })).collect();
        at_ease([])
            .campaign
            .appraise(&serde_json::from_value(json!({ "numbers": numbers, "features": features })).unwrap())
            .unwrap()
            .objections
            .join(" ")
    };
    let psychic = "light psychic-talent mind-touch mind-reading sleep calm bliss ward";
    assert_eq!(objections(json!({ "adept": 1, "wisdom": 5, "charisma": 2, "strength": -1 }), psychic), "");
    assert_eq!(
        objections(json!({ "adept": 1 }), &format!("{psychic} illusion")),
        "Feats: 5 taken, and there is room for 4."
    );
    assert_eq!(
        objections(json!({ "adept": 1, "wisdom": 6 }), "light cure"),
        "No ability starts above +5. Cure needs one of its talents."
    );
    assert_eq!(
        objections(json!({ "warrior": 1 }), "light psychic-talent"),
        "Only an adept has talents. Others take Wild Talent."
    );
}

#[test]
fn the_ready_heroes_are_legal_for_their_level() {
    for hero in SystemId::BlueRose.table().catalogue.all::<Template>().filter(|found| found.entry.kind == "hero") {
        let build = serde_json::from_value(json!({ "numbers": hero.numbers, "features": hero.features })).unwrap();
        assert_eq!(
            at_ease([]).campaign.appraise(&build).unwrap().objections,
            ["A new hero is past level 1 only if the GM agrees."],
            "{}",
            hero.entry.name
        );
    }
}

#[test]
fn a_level_brings_one_feat_or_two_arcana() {
    // At level 1, four feats: the talent, and six arcana.
    let known = "psychic-talent mind-touch mind-reading calm bliss sleep suggestion";
    let mut fight = at_ease([adept(known).with("adept", 1).hero()]);
    let learn = |item: &str| and(deed("a", "learn"), json!({ "values": { "item": item } }));
    assert!(fight.refusal(learn("illusion")).contains("Feats: 5 taken, and there is room for 4"));
    fight.direct("level", json!({ "who": ["a"] })).answer("0").gm(learn("illusion")).gm(learn("mind-probe"));
    assert_eq!(fight.character("a").number("adept"), 2);
    assert!(fight.refusal(learn("keen-arms")).contains("Feats: 6 taken"));
}

#[test]
fn a_light_that_is_sent_off_stays_there_until_it_is_let_go() {
    let mut fight = at_ease([adept("shaping-talent light-shaping")]);
    fight.wield("light-shaping", json!({}), &[10]).gm(and(deed("a", "light"), json!({ "to": centre(9, 5) })));
    let view = fight.view(GM);
    assert_eq!((view.marks[0].mark.light.unwrap().bright, view.tokens[0].glow()), (4.0, None));
    assert!(fight.perform("a", "release:light-shaping").view(GM).marks.is_empty());
}
