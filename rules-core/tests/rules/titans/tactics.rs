//! The rest of combat: tactics, surprise, counters, the ground, beasts and vehicles, and Favor.

use rules_core::SystemId;
use serde_json::{Value, json};

use crate::fight::*;

fn checking(who: &str, skill: &str, more: Value) -> Value {
    and(and(deed(who, "check"), json!({ "with": skill })), more)
}

fn paint(fight: &mut Fight, entry: &str, from: [i32; 2], to: [i32; 2]) {
    let area =
        json!({ "purpose": "area", "patch": { "entry": entry }, "shape": { "kind": "box", "points": [from, to] } });
    fight.gm(json!({ "type": "edit_map", "marks": [area] }));
}

#[test]
fn telephus_trips_a_guard() {
    let guard = fighter("guard")
        .using("aspis")
        .with("shield-block", 1)
        .with("finesse", 1)
        .with("athletics", 1)
        .with("balance", 1);
    let mut fight = Fight::between(fighter("Telephus").with("unarmed", 3), guard);
    assert!(fight.forecast(at("Telephus", "trip", "guard")).starts_with("3DT5"));
    fight.act("Telephus", "trip", "guard").dice([1, 3, 6]).dice([2, 4]).dice([4]).answer("block-1");
    assert_eq!((fight.conditions("guard"), fight.pool("guard", "trauma")), (vec!["Knocked down".into()], 11));
}

#[test]
fn a_called_shot_is_on_the_gms_terms() {
    let mut fight = Fight::between(fighter("a").hero().with("unarmed", 3), fighter("b"));
    fight.send(ANN, and(at("a", "called-shot", "b"), json!({ "values": { "location": "left-leg" } }))).unwrap();
    fight.gm(and(fight.answering("terms"), json!({ "values": { "modifier": -1 } })));
    assert!(fight.odds_of("go").starts_with("3DT5"));
    fight.answer("go").dice(ONE).dice(MISS).dice([1, 2]).answer("dodge-0");
    assert_eq!(fight.conditions("b"), ["Left leg broken"]);
}

#[test]
fn what_comes_when_wounded_follows_the_broken_arm() {
    let mut fight =
        Fight::between(fighter("Artimus").drawing("warbow").carrying("venom-vial", 1), fighter("harpy").at(8, 5));
    fight.perform("Artimus", "use:venom-vial").dice(ONE).dice([5, 2]).act("Artimus", "shoot:warbow", "harpy");
    assert_eq!(
        (fight.pool("harpy", "trauma"), fight.conditions("harpy")),
        (8, vec!["Left arm broken".into(), "Lethal poison 3".into()])
    );
}

#[test]
fn a_stray_shot_hits_a_friend_on_seven_or_more() {
    for (face, trauma) in [(6, 11), (7, 9)] {
        let mut fight =
            Fight::among([fighter("a").drawing("warbow"), fighter("b").at(8, 5), fighter("friend").friend().at(8, 6)]);
        fight.dice(MISS).dice([face]).dice(GRAZE.into_iter().filter(|_| face == 7)).act("a", "shoot:warbow", "b");
        assert_eq!(fight.pool("friend", "trauma"), trauma);
    }
}

#[test]
fn a_spear_meets_a_charge_with_an_action_of_the_coming_turn() {
    let mut fight = Fight::between(fighter("a"), fighter("b").using("dory").at(7, 5));
    fight.act("a", "charge:hands", "b").answer("attack:dory").dice(ONE).dice(MISS).dice([3, 4]).answer("dodge-0");
    fight.expect_log(GM, "a's charge is broken");
    assert_eq!((fight.pool("b", "actions"), fight.pool("b", "waiting")), (1, 0));
}

#[test]
fn someone_on_watch_strikes_before_an_attack() {
    let mut fight = Fight::between(fighter("a"), fighter("b"));
    fight.perform("a", "watch").end_turn().act("b", "attack:hands", "a");
    assert_eq!(fight.prompt().question.title, "b is about to attack");
    fight.answer("attack:hands").dice(ONE).dice(MISS).dice([3, 4]).answer("dodge-0");
    fight.expect_log(GM, "b's attack is cut short");
}

#[test]
fn leaving_an_enemy_starts_with_a_backpedal() {
    let fight = Fight::between(fighter("a").at(10, 5), fighter("b").at(11, 5));
    assert_eq!(
        [7, 6, 1].map(|column| fight.forecast(moving("a", column, 5))),
        ["15 ft · 1 Action", "20 ft · 2 Actions", "45 ft · 2 Actions"]
    );
}

#[test]
fn a_parry_with_two_weapons_earns_a_blow() {
    let mut fight = Fight::between(fighter("a").using("club"), fighter("b").using("xiphos").using("kopis"));
    fight.act("a", "attack:club", "b").dice(ONE).dice(TWO).answer("parry-1");
    fight.answer("again").dice(ONE).dice(MISS).dice(GRAZE).answer("dodge-0");
    assert_eq!((fight.pool("a", "trauma"), fight.pool("b", "actions")), (8, 1));
}

#[test]
fn a_sneak_goes_first_and_cannot_miss() {
    let mut table = Fight::gathering(SystemId::Titans, [fighter("a").hero(), fighter("b").with("awareness", 3)]);
    table.act("a", "sneak-attack", "b").dice(ONE).dice(ONE).dice([1, 1, 1]).answer("roll");
    assert_eq!(table.turn(), (1, "a"));
    table.dice(GRAZE).act("a", "attack:hands", "b");
    assert_eq!((table.pool("b", "trauma"), table.conditions("b").len()), (10, 0));
}

#[test]
fn whoever_spots_an_ambush_goes_first_and_otherwise_the_ambushers() {
    for (awareness, first) in [(ONE, "a"), (MISS, "b")] {
        let mut table = Fight::gathering(
            SystemId::Titans,
            [fighter("a").hero().with("awareness", 3), fighter("b").hidden().at(9, 5)],
        );
        table
            .dice(ONE)
            .dice(awareness)
            .dice([1, 1, 1])
            .direct("ambush", json!({ "ambushers": ["b"], "victims": ["a"] }));
        assert_eq!(table.turn(), (1, first));
    }
}

#[test]
fn darkness_costs_two_and_hides_the_distant() {
    let mut fight = Fight::among([fighter("a").drawing("warbow"), fighter("b"), fighter("c").at(8, 5)]);
    fight.gm(json!({ "type": "edit_scene", "lighting": "dark" }));
    assert!(fight.forecast(at("a", "attack:hands", "b")).starts_with("3DT1"));
    assert!(fight.refusal(at("a", "shoot:warbow", "c")).contains("can't be made out"));
    fight.gm(json!({ "type": "set_feature", "character": "a", "feature": { "entry": "darksight" } }));
    assert!(fight.forecast(at("a", "shoot:warbow", "c")).starts_with("3DT3"));
}

#[test]
fn a_wounded_flier_falls_for_a_trauma_each_ten_feet() {
    let mut fight = Fight::between(fighter("a").born_with("wings"), fighter("b").at(20, 5));
    fight.gm(and(deed("a", "fly"), json!({ "amount": 35 })));
    assert_eq!(fight.forecast(moving("a", 14, 5)), "60 ft · 1 Action");
    fight.dice(MISS).gm(json!({ "type": "damage", "character": "a", "amount": 1 }));
    assert_eq!((fight.pool("a", "trauma"), fight.conditions("a")), (11 - 1 - 3, vec!["Knocked down".into()]));

    let mut table = Fight::gathering(SystemId::Titans, [fighter("a").born_with("wings")]);
    table.perform("a", "fly").direct("hazard", json!({ "who": ["a"], "kind": "fall", "amount": 29 }));
    assert_eq!(table.pool("a", "trauma"), 9);
}

#[test]
fn each_foot_of_a_long_jump_is_a_difficulty() {
    let mut fight = Fight::between(fighter("a"), fighter("b").at(20, 5));
    let jumping = |column| and(deed("a", "jump"), json!({ "to": centre(column, 5) }));
    assert!(fight.refusal(jumping(5)).contains("can cover 14 ft"));
    fight.dice(MISS).gm(jumping(4));
    assert_eq!(fight.square("a"), (3, 5));
}

#[test]
fn two_failures_in_deep_water_take_a_swimmer_under() {
    let mut fight = Fight::between(fighter("a").at(20, 5), fighter("b"));
    paint(&mut fight, "fast-water", [0, 0], [9, 9]);
    fight.dice(TWO).end_turn();
    assert_eq!(fight.forecast(moving("b", 7, 5)), "20 ft · 2 Actions");
    fight.end_turn().dice(ONE).end_turn();
    assert!(fight.refusal(moving("b", 4, 5)).contains("tread water"));
    fight.end_turn().dice(ONE).end_turn();
    assert_eq!(fight.conditions("b"), ["Suffocating"]);
}

#[test]
fn slippery_ground_stops_whoever_falls_on_it() {
    let mut fight = Fight::between(fighter("a"), fighter("b").at(20, 5));
    paint(&mut fight, "slippery-ground", [4, 0], [6, 10]);
    fight.dice(MISS).gm(moving("a", 7, 5));
    assert_eq!((fight.square("a").0, fight.conditions("a")), (4, vec!["Knocked down".into()]));
}

#[test]
fn a_rider_moves_with_the_mount_and_shoots_worse() {
    let horse = fighter("horse")
        .friend()
        .born_with("quadruped")
        .with("beast", 1)
        .with("bond", 1)
        .with("finesse", 5)
        .with("size", 3);
    let mut fight = Fight::among([fighter("a").drawing("warbow"), horse, fighter("b").at(20, 5)]);
    fight.act("a", "mount", "horse");
    assert!(fight.forecast(at("a", "shoot:warbow", "b")).starts_with("3DT1"));
    fight.gm(moving("a", 10, 5));
    assert_eq!([fight.square("a"), fight.square("horse")], [(10, 5); 2]);
    fight.afflict("horse", "dead", json!({}));
    assert!(fight.conditions("a").is_empty());
}

#[test]
fn a_chariot_stops_for_a_dead_horse_and_goes_on_at_half_speed() {
    let horse = |name, row| fighter(name).friend().with("beast", 1).with("bond", 1).at(4, row);
    let chariot = fighter("chariot").friend().with("hull", 3).with("planking", 3).with("speed", 60).with("beasts", 2);
    let mut table =
        Fight::gathering(SystemId::Titans, [fighter("Telephus"), chariot, horse("bay", 4), horse("grey", 6)]);
    table.act("Telephus", "mount", "chariot").act("Telephus", "hitch", "bay").act("Telephus", "hitch", "grey");
    table.gm(json!({ "type": "start_encounter", "characters": [table.id("Telephus")], "surprising": [table.id("Telephus")] }));
    assert_eq!(table.forecast(moving("Telephus", 15, 5)), "60 ft · 1 Action");
    table.afflict("bay", "dead", json!({}));
    assert!(table.refusal(moving("Telephus", 9, 5)).contains("can't move"));
    table.act("Telephus", "hitch", "bay");
    assert!(table.refusal(moving("Telephus", 10, 5)).contains("can cover 30 ft"));
    table.gm(moving("Telephus", 9, 5));
    assert_eq!(["chariot", "grey", "bay"].map(|name| table.square(name)), [(9, 5), (10, 6), (4, 4)]);

    table.dice(TWO).gm(json!({ "type": "damage", "character": "chariot", "amount": 4 }));
    assert_eq!(table.pool("Telephus", "trauma"), 8);
}

#[test]
fn favor_buys_a_die_two_points_or_a_second_roll() {
    let mut table = Fight::gathering(SystemId::Titans, [fighter("a").hero()]);
    table.direct("award", json!({ "who": ["a"], "favor": 5 }));
    let boosted = checking("a", "athletics", json!({ "adjust": { "spend": ["dice", "target"] } }));
    assert!(table.forecast(boosted.clone()).starts_with("4DT5"));
    table.dice([12; 4]).send(ANN, boosted).unwrap();
    table.dice([5, 12, 12, 12]).answer("reroll");
    table.expect_log(ANN, "Partial success");
    assert_eq!(table.pool("a", "favor"), 0);
}

#[test]
fn favor_gives_one_second_life() {
    let mut fight = Fight::between(fighter("a").hero(), fighter("b"));
    fight.settings(json!({ "confirm_fates": false })).set_pool("a", "favor", 3).set_pool("a", "trauma", 0);
    fight.gm(json!({ "type": "set_habit", "character": "a", "topic": "second-life", "habit": "always" }));
    fight.end_turn().act("b", "finish", "a");
    assert_eq!((fight.pool("a", "trauma"), fight.conditions("a")), (1, vec!["Favored".into()]));
    fight.set_pool("a", "trauma", 0).act("b", "finish", "a");
    assert_eq!(fight.conditions("a"), ["Dead"]);
}

#[test]
fn a_habit_answers_without_a_prompt() {
    let mut fight = Fight::between(fighter("a"), fighter("b"));
    fight.gm(json!({ "type": "set_habit", "character": "b", "topic": "defence", "habit": "never" }));
    fight.dice(MISS).dice(MISS).act("a", "attack:hands", "b");
    assert_eq!((fight.is_settled(), fight.pool("b", "actions")), (true, 2));
}

#[test]
fn a_failed_check_waits_for_the_next_shift() {
    let mut table = Fight::gathering(SystemId::Titans, [fighter("a").hero()]);
    let climbing = |what: &str| checking("a", "climbing", json!({ "values": { "purpose": what } }));
    table.dice(MISS).gm(climbing("the cliff"));
    assert!(table.refusal(climbing("The cliff")).contains("has failed at that"));
    table.dice(MISS).gm(climbing("a tree")).pass(1, "shifts").dice(ONE).gm(climbing("the cliff"));
}

#[test]
fn the_gm_asks_everyone_at_once_or_rolls_in_secret() {
    let mut table = Fight::gathering(SystemId::Titans, [fighter("a").hero(), fighter("b").hero().friend()]);
    table.dice(ONE).dice(MISS).direct("roll", json!({ "who": ["a", "b"], "skill": "sneak", "secret": true }));
    table.expect_log(GM, "b: Failure");
    assert!(!table.sent_to(ANN).contains("Sneak"));

    table.direct("roll", json!({ "who": ["a", "b"], "skill": "might", "difficulty": 2 }));
    assert_eq!([ANN, BOB].map(|player| table.view(player).prompts.len()), [1, 1]);
    table.answer("roll").dice([1, 2, 12]).dice(ONE).answer("roll");
    table.expect_log(BOB, "a: Success\nb: Failure");
}

#[test]
fn the_books_examples_of_taming_and_performing() {
    let telephus = fighter("a").with("finesse", 4).with("focus", 4).with("animal-mastery", 3).with("taming", 2);
    let mut table = Fight::gathering(SystemId::Titans, [telephus, fighter("b").with("art", 3).with("performance", 2)]);
    let advantage = json!({ "amount": 2, "adjust": { "add": [{ "name": "advantage", "amount": 1 }] } });
    table.dice([2, 6, 9, 12]).gm(checking("a", "taming", advantage.clone())).dice([1, 4, 6]).gm(checking(
        "b",
        "performance",
        advantage,
    ));
    table.expect_log(GM, "Partial success");
    table.expect_log(GM, "Critical success");
}

#[test]
fn in_a_crowd_the_farther_targets_are_listed_on_request() {
    let crowd =
        ["a", "b", "c", "d", "e", "f", "g", "h", "i", "j", "k", "l"].map(|name| fighter(name).drawing("warbow"));
    let fight = Fight::among(crowd);
    let shot = |aimed| {
        let offers = fight.campaign.offers_aiming(GM, fight.id("a"), aimed).unwrap();
        offers
            .into_iter()
            .find(|offer| offer.id == "shoot:warbow")
            .map(|offer| (offer.targets.len(), offer.has_untried))
    };
    // Neither the archer nor the one next to them can be shot.
    assert_eq!([shot(""), shot("shoot:warbow")], [Some((4, true)), Some((10, false))]);
}
