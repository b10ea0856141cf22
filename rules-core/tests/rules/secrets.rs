//! What players are not told.

use rules_core::Refusal;
use serde_json::json;
use uuid::Uuid;

use crate::fight::*;

fn ambush() -> Fight {
    Fight::among([
        fighter("hero").hero().using("xiphos"),
        fighter("lurker").hidden().using("xiphos").at(5, 5),
        fighter("foe").at(9, 9),
    ])
}

#[test]
fn a_hidden_combatant_is_absent_from_the_order_the_targets_and_the_log() {
    let mut fight = ambush();
    assert_eq!(fight.order(ANN), ["hero", "foe"]);
    assert!(
        fight
            .campaign
            .offers(ANN, fight.id("hero"))
            .unwrap()
            .iter()
            .all(|offer| !offer.targets.contains(&fight.id("lurker")))
    );
    fight.end_turn().afflict("lurker", "bleeding", json!({})).gm(moving("lurker", 3, 4)).end_turn();
    assert!(!fight.sent_to(ANN).contains("lurker") && !fight.sent_to(ANN).contains(&fight.id("lurker").0.to_string()));
}

#[test]
fn a_guessed_id_gets_the_same_answer_as_one_that_does_not_exist() {
    let mut fight = ambush();
    for id in [fight.id("lurker").0, Uuid::max()] {
        assert_eq!(
            fight.send(ANN, and(deed("hero", "attack:xiphos"), json!({ "target": id }))),
            Err(Refusal::NotFound("target"))
        );
        assert_eq!(fight.campaign.sheet(ANN, rules_core::ids::CharacterId(id)), Err(Refusal::NotFound("character")));
    }
}

#[test]
fn a_move_that_meets_something_hidden_is_accepted_and_stops_there() {
    let mut fight = ambush();
    fight.send(ANN, moving("hero", 7, 5)).unwrap();
    assert_eq!(fight.square("hero"), (4, 5));
}

#[test]
fn attacking_reveals_the_attacker() {
    let mut fight = ambush();
    fight.end_turn().gm(moving("lurker", 3, 5)).act("lurker", "attack:xiphos", "hero");
    assert_eq!(fight.order(ANN), ["hero", "lurker", "foe"]);
}

#[test]
fn hiding_a_token_takes_it_from_the_players_at_once() {
    let mut fight = ambush();
    fight.gm(json!({ "type": "hide", "character": "foe", "hidden": true }));
    assert!(fight.sent_to(ANN).contains(&format!(r#""removed":["{}"]"#, fight.id("foe").0)));
}

#[test]
fn a_tokens_number_does_not_count_the_hidden_ones() {
    let mut fight = ambush();
    for hidden in [true, false, true, false] {
        fight.gm(json!({ "type": "add_character", "template": "harpy", "hidden": hidden }));
    }
    let names: Vec<_> = fight.view(ANN).characters.into_iter().map(|character| character.name).collect();
    assert_eq!(names, ["hero", "foe", "Harpy", "Harpy 2"]);
}

#[test]
fn an_optional_answerer_shows_as_the_gm_and_a_defender_by_name() {
    let mut fight = Fight::between(fighter("guard").using("xiphos"), fighter("hero").hero());
    fight.end_turn().act("hero", "attack:hands", "guard");
    assert_eq!(fight.view(ANN).waits[0].waiting_for, "guard to choose a defence");
    fight.dice(MISS).dice(MISS).answer("dodge-0").gm(moving("hero", 6, 5));
    assert_eq!(fight.view(ANN).waits[0].waiting_for, "the GM");
}

#[test]
fn settings_choose_how_much_of_an_npcs_roll_shows() {
    let cases = [
        (json!({}), "Athletics: 2, 12, 12 = 1 success\n"),
        (json!({ "show_npc_dice": false }), "Athletics: 1 success\n"),
        (json!({ "show_npc_modifiers": true }), "Athletics 3DT3: 2, 12, 12 = 1 success (Athletics 3)\n"),
    ];
    for (settings, line) in cases {
        ambush()
            .settings(settings)
            .dice(ONE)
            .gm(and(deed("foe", "check"), json!({ "with": "athletics" })))
            .expect_log(ANN, line);
    }
}

#[test]
fn players_see_a_heros_health_but_not_an_npcs() {
    let pools: Vec<_> = ambush().view(BOB).characters.iter().map(|character| character.pools.len()).collect();
    assert_eq!(pools, [1, 0]);
}

#[test]
fn an_unseen_roll_against_a_hero_does_not_hold_them_up() {
    let mut fight = ambush();
    fight.gm(and(at("lurker", "opposed-check", "hero"), json!({ "with": "subterfuge" })));
    assert_eq!(fight.send(ANN, moving("hero", 2, 6)), Ok(()));
    assert!(fight.view(ANN).waits.is_empty());
}
