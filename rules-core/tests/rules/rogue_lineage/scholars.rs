//! The cards of Scholars, Necromancers and Illusionists.

use serde_json::json;

use super::*;

#[test]
fn cards_that_teach_spells() {
    let cards = [
        ("inferi-and-tenebris", "inferi"),
        ("inferi-and-tenebris", "tenebris"),
        ("reditus-card", "reditus"),
        ("ligans-card", "ligans"),
        ("life-leech-card", "life-leech"),
        ("howler-summoning-card", "howler-summoning"),
        ("furantur-card", "furantur"),
        ("secare-card", "secare-spell"),
        ("custos-card", "custos"),
        ("claritum-card", "claritum"),
        ("observe-card", "observe"),
        ("intermissium-card", "intermissium"),
        ("globus-card", "globus"),
    ];
    for (card, spell) in cards {
        let (mut fight, offer) = (duel(armed("tome", "")), format!("cast:{spell}"));
        assert!(
            !fight.suffer("a", "mana").is_offered("a", &offer) && fight.give("a", card).is_offered("a", &offer),
            "{card}"
        );
    }
}

#[test]
fn scholars_boon_wise_casting_and_the_stone_each_ease_a_spell() {
    for (caster, bid) in [
        (armed("tome", "scholars-boon"), 3),
        (armed("tome", "castellan scholars-boon"), 2),
        (armed("tome", "").using("philosophers-stone"), 2),
    ] {
        for (bid, works) in [(bid, true), (bid - 1, false)] {
            let mut fight = duel(caster.clone().knowing("velo"));
            fight.suffer("a", "mana").perform("a", "cast:velo").dice([4]).play(&format!("action, bid {bid}"));
            assert_eq!(fight.has("a", "velo"), works);
        }
    }
}

#[test]
fn curse_shield_stops_blades_and_curses_but_not_fists() {
    let mut fight = brawl([
        rogue("a").knowing("curse-shield"),
        rogue("b").using("tome").knowing("tenebris"),
        rogue("c").using(SWORD).at(2, 4),
    ]);
    assert!(!fight.is_offered("a", "use:curse-shield"));
    assert!(!fight.suffer("a", "mana").perform("a", "use:curse-shield").play("reaction").has("a", "mana"));
    fight.end_turn().suffer("b", "mana").act("b", "cast:tenebris", "a").dice([1]).play("bid 1");
    fight.end_turn().act("c", "attack:mithril-broadsword", "a").play("bid 1, bid 9, curse-shield");
    assert_eq!([fight.hurt("a"), fight.hurt("c"), fight.hazard("a", "fist", 3).hurt("a")], [0, 2, 3]);
}

#[test]
fn command_monsters_turns_a_shrieker_on_whom_it_names_or_stands_it_down() {
    for (order, hurt) in [("attack", [0, 2]), ("stand-down", [0, 0])] {
        let necromancer = rogue("a").knowing("command-monsters").carrying("bound-shrieker-card", 1);
        let mut fight = brawl([necromancer, rogue("b").at(4, 5), rogue("c").at(7, 5)]);
        fight.perform("a", "use:bound-shrieker-card").play("action").steady_minions();
        fight.gm(and(deed("a", "use:command-monsters"), json!({ "values": { "order": order, "whom": "c" } })));
        fight.end_turn().set_pool("b", "reaction", 0).end_turn().set_pool("c", "reaction", 0).end_turn();
        assert_eq!([fight.hurt("b"), fight.hurt("c")], hurt);
    }
}

#[test]
fn clear_of_mind_keeps_off_insanity() {
    let mut fight = brawl([armed("tome", "intermissium"), rogue("b").knowing("clear-of-mind")]);
    fight.suffer("a", "mana").act("a", "cast:intermissium", "b").dice([1, 1]).play("bid 2, murderous-rage");
    assert!(fight.conditions("b").is_empty());
}

#[test]
fn observe_block_shows_an_observer_nothing() {
    let mut fight = brawl([armed("tome", "observe").hero(), rogue("b").knowing("observe-block")]);
    fight
        .suffer("a", "mana")
        .gm(and(deed("a", "cast:observe"), json!({ "values": { "subject": "B" } })))
        .dice([1, 1])
        .play("bid 2, tell");
    fight.expect_log(ANN, "Something blocks the sight");
}
