//! Casting over rounds, resisting, countermagick, improvising and AlterMagick.

use super::*;

fn acid(values: Value) -> Value {
    casting("acid-splash", values)
}

fn improvising(school: &str, values: Value) -> Value {
    and(
        at("a", "improvise", "b"),
        json!({ "values": and(json!({ "wish": "Whatever it takes", "school": school }), values) }),
    )
}

#[test]
fn successes_add_up_over_the_rounds_that_were_committed() {
    let mut fight = duel(mage("acid-splash"));
    assert_eq!(fight.refusal(acid(json!({ "rounds": 4 }))), "Rounds of casting must be from 1 to 3.");
    fight.faces("hh.... hhh...").gm(acid(json!({ "rounds": 2 }))).end_turn().end_turn();
    assert!(
        fight.send(GM, and(fight.answering("cast"), json!({ "values": { "resistance": 3, "effect": 3 } }))).is_err()
    );
    fight.faces("...").divide(json!({ "resistance": 1, "effect": 4 }));
    assert_eq!((fight.lost("b"), fight.pool("a", "mana"), fight.pool("a", "action")), (4, 6, 0));
}

#[test]
fn a_round_with_no_success_loses_the_spell() {
    duel(mage("acid-splash"))
        .faces("hhh... ......")
        .gm(acid(json!({ "rounds": 2 })))
        .next_round()
        .expect_log(GM, "a's spell fails");
}

#[test]
fn damage_eats_that_rounds_successes() {
    let mut fight = duel(mage("acid-splash"));
    fight.faces("hhh... h.....").gm(acid(json!({ "rounds": 2 }))).damage("a", 2).end_turn().end_turn();
    assert_eq!(fight.prompt().question.title, "Acid Splash: divide 2 successes");
    duel(mage("acid-splash"))
        .faces("hh....")
        .gm(acid(json!({ "rounds": 2 })))
        .damage("a", 2)
        .expect_log(GM, "a's spell is lost");
}

#[test]
fn each_mana_lowers_the_difficulty() {
    let mut fight = duel(mage("spook"));
    fight.faces("6.....").gm(casting("spook", json!({ "mana": 2 })));
    assert_eq!((fight.square("b"), fight.pool("a", "mana")), ((6, 5), 4));
}

#[test]
fn resisting_takes_a_mana_and_the_casters_share_must_beat_it() {
    for (faces, column) in [("hh..", 3), ("h...", 6)] {
        let mut fight = melee([mage("spook"), folk("b").with("charm", 1)]);
        fight.faces("hh.... ...").faces(faces).gm(casting("spook", json!({}))).play("let-be, roll");
        assert_eq!((fight.square("b").0, fight.pool("b", "mana")), (column, 5));
    }
}

#[test]
fn countermagick_is_a_reaction_with_a_sure_success_for_each_mana() {
    let mut fight = melee([mage("acid-splash"), folk("b").with("abjuration", 1)]);
    fight.faces("hhh... h..").gm(acid(json!({})));
    assert_eq!(fight.prompt().question.title, "a is casting Acid Splash (Conjuration)");
    fight.faces("h...").play("abjuration 2").expect_log(GM, "a's spell is countered");
    assert_eq!((fight.pool("b", "mana"), fight.pool("b", "reaction")), (4, 0));
}

#[test]
fn players_who_fail_at_arcana_never_learn_what_is_being_cast() {
    let mut fight = melee([folk("b").hero().with("abjuration", 1), mage("hateful-gaze")]);
    fight.end_turn().faces("h..... ...").gm(casting("hateful-gaze", json!({ "rounds": 2 }))).play("let-be");
    assert!(!fight.sent_to(ANN).to_lowercase().contains("hateful"));
}

#[test]
fn damage_tests_concentration_and_a_second_spell_ends_the_first() {
    let mut fight = duel(mage("guidance true-strike"));
    fight.faces("h.....").gm(casting("guidance", json!({})));
    assert!(fight.faces("h..").damage("a", 1).has("b", "guided"));
    assert!(!fight.next_round().faces("h.....").gm(casting("true-strike", json!({}))).has("b", "guided"));
    assert!(!fight.faces("...").damage("a", 1).has("a", "true-aim"));
}

#[test]
fn an_improvised_spell_takes_a_mana_and_a_ruling_until_it_is_learnt() {
    let mut table = Fight::gathering(
        SystemId::Eaetheria,
        [folk("a").hero().with("necromancy", 1).with("experience", 5), folk("b").friend()],
    );
    table.damage("b", 5).send(ANN, improvising("necromancy", json!({}))).unwrap();
    assert!(table.view(ANN).prompts.is_empty());
    table.faces("hh..").fill("heal", json!({ "title": "Mend" }));
    assert_eq!((table.lost("b"), table.pool("a", "mana")), (3, 5));
    table.send(ANN, deed("a", "keep-spell")).unwrap();
    assert_eq!(table.offer("a", "cast:own-0").label, "Mend");
    table.faces("h...").act("a", "cast:own-0", "b");
    assert_eq!((table.lost("b"), table.pool("a", "mana"), table.character("a").number("experience")), (2, 5, 0));
}

#[test]
fn the_gm_can_say_no_and_it_costs_nothing() {
    let mut fight = duel(mage(""));
    fight.gm(improvising("charm", json!({}))).play("no");
    assert_eq!((fight.pool("a", "mana"), fight.pool("a", "action")), (6, 1));
}

#[test]
fn improvised_spells_ward_strengthen_and_weaken() {
    for (work, row, value) in [
        ("ward", "Resisting damage", "5d10, 8+"),
        ("strengthen", "Might", "5d10, 8+"),
        ("weaken", "Evading", "1d10, 8+"),
    ] {
        let mut fight = duel(mage(""));
        fight
            .gm(improvising("charm", json!({})))
            .faces("hhhh..")
            .reply(work)
            .divide(json!({ "resistance": 1, "duration": 1, "effect": 2 }));
        assert_eq!(fight.value("b", row), value);
    }
}

#[test]
fn a_tied_weave_needs_no_concentration_and_gives_two_mana_back() {
    let mut fight = duel(mage("guidance tie-the-weave"));
    fight.faces("h.....").gm(casting("guidance", json!({ "tie-the-weave": true }))).damage("a", 1);
    assert_eq!((fight.has("b", "guided"), fight.pool("a", "mana")), (true, 3));
    assert_eq!(fight.perform("a", "end:tied").pool("a", "mana"), 5);
}

#[test]
fn a_cautious_spell_spares_friends() {
    let mut fight = melee([mage("cautious-spell"), folk("b"), folk("c").friend(), folk("d")]);
    fight.gm(improvising("evocation", json!({ "cautious-spell": true })));
    fight.faces("hh.... ... ...").fill("harm", json!({ "radius": 10, "resisted": "nothing" }));
    assert_eq!(["a", "b", "c", "d"].map(|who| fight.lost(who)), [0, 2, 0, 2]);
}

#[test]
fn a_spell_can_push_change_its_element_and_strike_twice() {
    let all_in = json!({ "resistance": 0, "effect": 4 });
    let mut fight = duel(mage("acid-splash concuss-spell"));
    assert_eq!(
        fight.faces("hhhh.. ...").gm(acid(json!({ "concuss-spell": true }))).divide(all_in.clone()).square("b"),
        (4, 5)
    );
    let mut fight = against(mage("acid-splash immutable-spell"), folk("b").knowing("baaz"));
    fight.faces("hhhh.. ...").gm(acid(json!({ "immutable-spell": "fire" }))).divide(all_in.clone());
    assert_eq!((fight.lost("b"), fight.pool("a", "mana")), (2, 1));
    let mut fight = melee([mage("acid-splash double-spell"), folk("b"), folk("c")]);
    fight.faces("hhhh.. ... ...").gm(acid(json!({ "double-spell": "c" }))).divide(all_in).play("stand, stand");
    assert_eq!((fight.lost("b"), fight.lost("c"), fight.pool("a", "mana")), (4, 4, 5));
}

#[test]
fn a_spell_can_go_further_last_longer_and_be_harder_to_resist() {
    assert!(
        against(mage("acid-splash extend-distance"), folk("b").at(10, 5)).forecast(acid(json!({}))).ends_with("2 mana")
    );
    assert!(
        against(mage("guidance extend-distance"), folk("b").at(8, 5))
            .forecast(casting("guidance", json!({})))
            .ends_with("1 mana")
    );
    let mut fight = melee([mage("hateful-gaze extend-time stop-resisting"), folk("b")]);
    fight
        .faces("hh....")
        .gm(casting("hateful-gaze", json!({ "extend-time": true, "stop-resisting": 2 })))
        .divide(json!({ "resistance": 1, "duration": 1 }));
    fight.faces("hhh").play("roll");
    assert_eq!((fight.character("b").effect("hateful").unwrap().left, fight.pool("a", "mana")), (Some(1_200), 3));
}

#[test]
fn a_contingent_spell_waits_and_a_quick_one_cuts_in() {
    let mut fight = duel(mage("spook contingent-spell"));
    assert_eq!(fight.faces("h.....").gm(casting("spook", json!({ "contingent-spell": 1 }))).square("b"), (3, 5));
    assert_eq!(fight.act("a", "release", "b").square("b"), (6, 5));
    let mut fight = duel(mage("acid-splash spook quick-spell"));
    fight.faces("h..... h.....").gm(acid(json!({ "rounds": 2 }))).gm(casting("spook", json!({})));
    assert_eq!((fight.square("b"), fight.has("a", "casting"), fight.pool("a", "mana")), ((6, 5), true, 4));
}

#[test]
fn a_powered_spell_rerolls_for_mana() {
    let mut fight = duel(mage("spook powered-spell"));
    fight.faces("1..... h.").gm(casting("spook", json!({ "powered-spell": true }))).play("reroll 2");
    assert_eq!((fight.square("b"), fight.pool("a", "mana")), ((6, 5), 3));
}

#[test]
fn a_hidden_spell_is_neither_seen_nor_countered() {
    let mut fight = melee([folk("b").hero().with("abjuration", 1), mage("acid-splash hide-a-spell")]);
    assert!(fight.end_turn().faces("h.....").gm(acid(json!({ "rounds": 2, "hide-a-spell": true }))).is_settled());
    assert!(!fight.sent_to(ANN).to_lowercase().contains("cast"));
}

#[test]
fn a_spell_is_lost_if_its_target_gets_out_of_range_or_the_fight_ends() {
    let mut fight = duel(mage("spook"));
    fight
        .faces("h..... h.....")
        .gm(casting("spook", json!({ "rounds": 2 })))
        .gm(json!({ "type": "place", "character": "b", "to": [9, 5] }));
    fight.next_round().expect_log(GM, "Spook reaches no one");
    let mut fight = duel(mage("spook"));
    let ending = json!({ "type": "end_encounter", "encounter": fight.view(GM).turns[0].id });
    assert!(!fight.faces("h.....").gm(casting("spook", json!({ "rounds": 2 }))).gm(ending).has("a", "casting"));
}
