//! Casting, resisting, continuing, and what spells do to the map.

use rules_core::SystemId;
use serde_json::{Value, json};

use crate::fight::*;

/// 3DT5 at every spell of the realm.
fn caster(realm: &str) -> Fighter {
    fighter("Atreus").hero().with(realm, 5)
}

fn casting(spell: &str, level: i32, more: Value) -> Value {
    and(and(deed("Atreus", &format!("cast:{spell}")), json!({ "values": { "level": level.to_string() } })), more)
}

fn on(target: &str) -> Value {
    json!({ "target": target })
}

fn firewall() -> Fight {
    let mut fight = Fight::between(caster("pyromanteia"), fighter("centaur").at(8, 5));
    fight.dice([1, 9, 10]).gm(casting("firewall", 2, json!({ "to": centre(5, 5) })));
    fight
}

#[test]
fn atreus_raises_a_firewall_and_continues_it() {
    let mut fight = firewall();
    assert_eq!((fight.pool("Atreus", "actions"), fight.conditions("Atreus")), (0, vec!["Continuing Firewall".into()]));
    assert_eq!(fight.view(ANN).tokens.len(), 1, "the wall hides the centaur");

    fight.end_turn().gm(moving("centaur", 4, 5));
    assert_eq!(fight.conditions("centaur"), ["On fire"]);
    fight.end_turn().dice([4, 5, 8]).answer("continue");
    let backward = |column| and(moving("Atreus", column, 5), json!({ "options": ["backpedal"] }));
    assert!(fight.refusal(backward(0)).contains("can cover 5 ft"), "a quarter of 29 ft is one square");
    fight.gm(backward(1)).end_turn();
    assert_eq!((fight.pool("centaur", "trauma"), fight.view(GM).marks.len()), (10, 1));

    fight.perform("centaur", "douse");
    assert_eq!(fight.conditions("centaur"), ["Knocked down"]);
    fight.end_turn().dice(MISS).answer("continue");
    assert_eq!((fight.view(GM).marks.len(), fight.pool("Atreus", "trauma")), (0, 11));
}

#[test]
fn a_defence_ends_a_continued_spell_and_so_does_a_hit() {
    let attacked = |choice: &str, dice: Vec<i32>| {
        let mut fight = firewall();
        fight.end_turn().gm(json!({ "type": "place", "character": "centaur", "to": centre(3, 5) }));
        fight.act("centaur", "attack:hands", "Atreus").dice(dice).answer(choice);
        fight.view(GM).marks.len()
    };
    assert_eq!(attacked("none", MISS.into()), 1);
    assert_eq!(attacked("none", [&ONE[..], &GRAZE].concat()), 0);
    assert_eq!(attacked("dodge-0", [MISS, MISS].concat()), 0);
}

#[test]
fn a_spell_whose_caster_dies_ends_once() {
    let mut fight = firewall();
    fight.afflict("Atreus", "dead", json!({})).end_turn().end_turn();
    assert_eq!((fight.log(GM).matches("Firewall ends").count(), fight.view(GM).marks.len()), (1, 0));
}

#[test]
fn a_failure_costs_the_cast_level_and_hurry_costs_the_target() {
    let mut fight = Fight::between(caster("pyromanteia").born_with("chaotic-power"), fighter("b").at(8, 5));
    let hurried =
        and(casting("firewall", 3, json!({ "to": centre(5, 5) })), json!({ "values": { "level": "3", "hurry": 2 } }));
    assert!(fight.forecast(hurried.clone()).starts_with("3DT3"));
    fight.dice(TWO).gm(hurried);
    assert_eq!((fight.pool("Atreus", "trauma"), fight.pool("Atreus", "actions")), (11 - 3 * 2, 1));
}

#[test]
fn preparing_spans_turns_and_leaves_the_caster_open() {
    let wall = casting("firewall", 3, json!({ "to": centre(8, 5) }));
    let mut fight = Fight::between(caster("pyromanteia"), fighter("b"));
    fight.gm(wall.clone()).end_turn().end_turn().dice([2, 2, 2]).gm(wall.clone());
    assert_eq!((fight.pool("Atreus", "actions"), fight.view(GM).marks.len()), (1, 1));

    let mut fight = Fight::between(caster("pyromanteia"), fighter("b"));
    fight.gm(wall).end_turn().dice(GRAZE).act("b", "attack:hands", "Atreus");
    assert_eq!((fight.pool("Atreus", "trauma"), fight.conditions("Atreus").len()), (10, 0));
}

#[test]
fn a_tie_with_a_directed_spell_goes_to_the_hero() {
    let sleeps = |caster: Fighter, target: Fighter| {
        let mut fight = Fight::between(caster, target);
        fight.dice(ONE).dice(ONE).gm(casting("hold", 1, on("b")));
        !fight.conditions("b").is_empty()
    };
    assert!(sleeps(caster("hypnomanteia"), fighter("b")));
    assert!(!sleeps(fighter("Atreus").with("hypnomanteia", 5), fighter("b").hero()));
    assert!(sleeps(fighter("Atreus").with("hypnomanteia", 5), fighter("b")));
}

#[test]
fn the_willing_reroll_their_successes_and_a_surge_raises_the_level() {
    let mut table = Fight::gathering(SystemId::Titans, [caster("theramanteia"), fighter("b").friend()]);
    table.set_pool("b", "trauma", 1).dice(ONE).dice([2, 2, 12, 12, 12]).gm(casting("heal", 1, on("b")));
    assert_eq!(table.pool("b", "trauma"), 2);
    table.dice([2, 2, 2]).dice(MISS).gm(casting("heal", 1, on("b")));
    assert_eq!(table.pool("b", "trauma"), 4);
}

#[test]
fn all_whom_a_fireball_catches_answer_at_once() {
    let foes = [fighter("b").using("aspis").at(8, 5), fighter("c").using("aspis").at(8, 6), fighter("d").at(8, 8)];
    let [b, c, d] = foes;
    let mut fight = Fight::among([caster("pyromanteia"), b, c, d]);
    fight.gm(and(casting("fireball", 3, on("b")), json!({ "values": { "level": "3", "hurry": 1 } })));
    assert_eq!(fight.view(GM).prompts.len(), 2);
    fight.answer("block-0").dice([2, 2, 2]).dice([12, 12]).dice([1, 1]).dice(GRAZE).answer("block-1");
    assert_eq!(["b", "c", "d"].map(|name| fight.pool(name, "trauma")), [9, 11, 11]);
    assert_eq!(fight.conditions("b"), ["On fire"]);
}

#[test]
fn a_failed_ritual_waits_a_day() {
    let mut table = Fight::gathering(SystemId::Titans, [caster("aenemanteia")]);
    let ritual = casting("weather-prediction", 1, json!({}));
    table.dice(MISS).gm(ritual.clone()).pass(23, "hours");
    assert_eq!(table.refusal(ritual.clone()), "That ritual failed less than a day ago.");
    // A ritual is concentrated, so the 9 is rolled again. Then come the next two shifts' weather.
    table.pass(1, "hours").dice([9, 12, 12, 2]).dice([12, 12]).gm(ritual);
    table.expect_log(ANN, "Fair weather · Cloudy");
    table.pass(2, "shifts");
    assert!(table.view(ANN).campaign.time.ends_with("Cloudy"));
}

#[test]
fn an_expression_can_be_taken_away() {
    let mut fight = Fight::between(caster("pyromanteia").born_with("incantations"), fighter("b"));
    fight.afflict("Atreus", "mute", json!({}));
    assert_eq!(fight.refusal(casting("fireball", 1, on("b"))), "Atreus can't cast without their voice.");
}

#[test]
fn invisibility_and_darkness_hide_until_they_end() {
    for (realm, spell, aim) in
        [("pseudomanteia", "invisibility", on("Atreus")), ("photomanteia", "darkness", json!({}))]
    {
        let mut table =
            Fight::gathering(SystemId::Titans, [fighter("a").hero(), fighter("Atreus").with(realm, 5).at(12, 5)]);
        let is_directed = table.campaign.table().catalogue.entry(spell).unwrap().facts.contains("directed");
        table.dice(ONE).dice(MISS.into_iter().filter(|_| is_directed)).gm(casting(spell, 1, aim));
        assert_eq!(table.view(ANN).tokens.len(), 1, "{spell}");
        table.perform("Atreus", "let-go");
        assert_eq!(table.view(ANN).tokens.len(), 2, "{spell}");
    }
}

#[test]
fn an_earthwall_stops_sight_and_leaves_rubble() {
    let mut table = Fight::gathering(SystemId::Titans, [caster("geomanteia"), fighter("b").at(6, 5)]);
    table.dice(ONE).gm(casting("earthwall", 1, json!({ "to": centre(5, 5) })));
    assert_eq!(table.view(ANN).tokens.len(), 1);
    table.perform("Atreus", "let-go");
    assert_eq!((table.view(GM).marks[0].mark.text.as_str(), table.view(ANN).tokens.len()), ("Rubble", 2));
}

#[test]
fn an_enchanted_item_casts_with_no_roll_until_it_is_spent() {
    let mut fight = Fight::between(fighter("a").hero(), fighter("b").at(8, 5));
    fight.direct("special-item", json!({ "who": "a", "item": "staff", "spell": "fireball", "level": 2, "uses": 1 }));
    fight.dice(GRAZE).act("a", "invoke:staff", "b");
    assert_eq!(fight.pool("b", "trauma"), 8);
    assert!(fight.send(GM, at("a", "invoke:staff", "b")).is_err());
}

#[test]
fn a_change_of_shape_keeps_wounds_and_what_was_picked_up() {
    let mut table = Fight::gathering(SystemId::Titans, [caster("zoomanteia").using("staff")]);
    // A mouse has 7 Trauma, so it has room for only 6 of these 8 wounds.
    table.set_pool("Atreus", "trauma", 3).dice(ONE).dice(MISS).gm(casting("transform", 1, json!({})));
    assert_eq!((table.pool("Atreus", "trauma"), table.character("Atreus").count("staff")), (1, 0));
    table.gm(json!({ "type": "set_item", "character": "Atreus", "entry": "rope", "quantity": 1 })).pass(1, "stretches");
    assert_eq!(
        (table.pool("Atreus", "trauma"), ["staff", "rope"].map(|item| table.character("Atreus").count(item))),
        (3, [1, 1])
    );
}

#[test]
fn someone_controlled_is_played_by_the_caster_but_still_resists() {
    let mut fight = Fight::between(caster("hypnomanteia").with("charm", 3), fighter("b"));
    fight
        .dice([1, 1, 12])
        .dice(MISS)
        .gm(and(casting("charm", 4, on("b")), json!({ "values": { "level": "4", "hurry": 2 } })));
    assert_eq!(fight.character("b").profile.owner, Some(ANN.id));
    fight.end_turn().end_turn().dice([1, 1, 12]).dice([1, 1, 1]).answer("continue");
    assert_eq!((fight.character("b").profile.owner, fight.conditions("b").len()), (None, 0));
}

#[test]
fn a_trance_takes_its_time_and_a_resurrection_has_its_limit() {
    let mut table = Fight::gathering(SystemId::Titans, [caster("theramanteia"), fighter("b").friend()]);
    table.afflict("b", "dead", json!({})).pass(5, "hours");
    assert!(table.refusal(casting("resurrect", 1, on("b"))).contains("more lately dead"));
    table.dice(TWO).gm(casting("resurrect", 2, on("b")));
    assert_eq!((table.pool("b", "trauma"), table.view(ANN).campaign.time.as_str()), (11, "Day 1, day, 12:00"));
}

#[test]
fn an_icewall_outlasts_its_spell_until_it_melts() {
    let mut table = Fight::gathering(SystemId::Titans, [caster("hydromanteia")]);
    table.dice(ONE).gm(casting("icewall", 1, json!({ "to": centre(5, 5) }))).perform("Atreus", "let-go");
    assert_eq!([table.view(GM).marks.len(), table.pass(1, "shifts").view(GM).marks.len()], [1, 0]);
}

#[test]
fn a_daily_item_comes_back_and_is_not_overwritten() {
    let mut table = Fight::gathering(SystemId::Titans, [fighter("a").hero()]);
    let staff = json!({ "who": "a", "item": "staff", "spell": "darkness", "uses": 1, "daily": true });
    table.direct("special-item", staff.clone()).perform("a", "invoke:staff").perform("a", "let-go");
    assert_eq!(table.refusal(deed("a", "invoke:staff")), "That can be done only once a day.");
    table.pass(1, "days").perform("a", "invoke:staff");
    assert!(
        table
            .refusal(json!({ "type": "direct", "form": "special-item", "values": staff }))
            .contains("only one enchanted")
    );
}

#[test]
fn favor_helps_a_spell_too() {
    let mut table = Fight::gathering(SystemId::Titans, [caster("theramanteia"), fighter("b").friend()]);
    let heal = casting("heal", 3, on("b"));
    table.set_pool("Atreus", "favor", 2);
    assert!(table.forecast(and(heal.clone(), json!({ "adjust": { "spend": ["target"] } }))).starts_with("3DT7"));
    assert!(table.forecast(heal.clone()).ends_with("for 3 or more · 3 Trauma if it fails"));
    table.dice(TWO).gm(heal);
    assert_eq!(table.prompt().question.note, "Atreus's Heal fell short of 3 successes · 2 Favor left");
    table.dice([2, 2, 2]).dice(MISS).answer("reroll");
    assert_eq!(table.pool("Atreus", "trauma"), 11);
}
