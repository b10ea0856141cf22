//! The spells: what each does, and its backfire.

use serde_json::{Value, json};

use super::*;

/// "a" knows the spell and has charged mana. "b" stands next to them, and "c" and "d" farther east.
fn coven(spell: &str) -> Fight {
    let mut fight = brawl([armed("tome", spell), rogue("b"), rogue("c").at(5, 5), rogue("d").at(9, 5)]);
    fight.suffer("a", "mana");
    fight
}

impl Fight {
    /// The hidden dice all come up 1, and 2 is bid.
    #[track_caller]
    fn cast(&mut self, command: Value, dice: usize, then: &str) -> &mut Self {
        self.gm(command).dice(vec![1; dice]).reply("bid 2").play(then)
    }

    fn hurts(&self) -> [i32; 4] {
        ["a", "b", "c", "d"].map(|who| self.hurt(who))
    }
}

#[test]
fn a_difficulty_of_four_works_on_four_and_backfires_on_three_and_only_the_gm_sees_it() {
    for (bid, words) in [(4, "Tenebris takes effect"), (3, "Tenebris backfires")] {
        let mut fight = brawl([armed("tome", "tenebris").hero(), rogue("b").hero()]);
        fight
            .suffer("a", "mana")
            .act("a", "cast:tenebris", "b")
            .dice([4])
            .reply(&format!("bid {bid}"))
            .expect_log(BOB, words);
        fight.expect_log(GM, "Difficulty: 4 = 4");
        assert!(!fight.log(ANN).contains("Difficulty") && !fight.log(BOB).contains("Spellcasting"));
        assert_eq!((fight.spent("a", "spellcasting"), fight.has("a", "mana")), (bid, false));
    }
}

#[test]
fn casting_needs_charged_mana_and_a_tome() {
    let mut fight = duel(rogue("a").knowing("velo"));
    assert_eq!(
        fight.refusal(deed("a", "cast:velo")),
        "a must charge their mana first. a needs a Tome in hand to cast."
    );
}

#[test]
fn each_backfire() {
    // The hardest roll, the damage, and the condition.
    let backfires = [
        ("ignis", &[6][..], 0, "set-on-fire"),
        ("viribus", &[8], 6, ""),
        ("velo", &[4], 0, ""),
        ("sagitta-sol", &[6], 2, ""),
        ("gelidus", &[6], 8, ""),
        ("snap-ignis", &[8], 0, "set-on-fire"),
        ("snap-viribus", &[4], 6, ""),
        ("snap-velo", &[4], 0, "blinded"),
        ("snap-sagitta-sol", &[8], 2, ""),
        ("snap-gelidus", &[6], 8, ""),
        ("tenebris", &[4], 7, "curse-tagged"),
        ("inferi", &[4], 10, ""),
        ("reditus", &[4], 0, ""),
        ("ligans", &[4], 0, ""),
        ("life-leech", &[4], 0, ""),
        ("furantur", &[4], 0, ""),
        ("secare-spell", &[8], 0, ""),
        ("custos", &[6], 2, ""),
        ("claritum", &[6], 0, ""),
        ("observe", &[4, 4], 0, ""),
        ("intermissium", &[4, 4], 0, "murderous-rage"),
        ("globus", &[4], 5, ""),
    ];
    for (spell, dice, damage, condition) in backfires {
        let (mut fight, id) = (coven(spell), format!("cast:{spell}"));
        let aim = match fight.damage("b", if spell == "inferi" { 40 } else { 1 }).offer("a", &id).aim {
            rules_core::encounter::Aim::Character => json!({ "target": "b" }),
            rules_core::encounter::Aim::Point => json!({ "to": centre(2, 4) }),
            _ if spell == "viribus" => json!({ "values": { "places": [centre(4, 5)] } }),
            _ => json!({}),
        };
        fight.gm(and(deed("a", &id), aim)).reply(if ["velo", "custos"].contains(&spell) { "action" } else { "" });
        let hardest = dice.iter().sum::<i32>() - i32::from(["inferi", "reditus"].contains(&spell));
        assert_eq!(fight.prompt().question.choices[0].amount.as_ref().unwrap().default, hardest, "{spell}");
        fight.dice(dice.to_vec()).reply(&format!("bid {}", hardest - 1)).play(if spell == "intermissium" {
            "murderous-rage"
        } else {
            ""
        });
        let conditions: Vec<_> = fight.character("a").effects.iter().map(|effect| &*effect.entry).collect();
        assert_eq!((fight.hurt("a"), &*conditions.concat()), (damage, condition), "{spell}");
        assert_eq!(fight.character("a").count("tome"), i32::from(spell != "snap-sagitta-sol"));
    }
}

#[test]
fn ignis_and_gelidus_attack_along_fifteen_feet() {
    let mut fight = coven("ignis");
    fight.cast(toward("a", "cast:ignis", 9, 5), 1, "bid 3, stand, stand");
    assert_eq!(["a", "b", "c", "d"].map(|who| fight.has(who, "set-on-fire")), [false, true, true, false]);
    assert_eq!(
        coven("gelidus").cast(toward("a", "cast:gelidus", 9, 5), 1, "bid 3, dodge 2, dodge 3").hurts(),
        [0, 0, 8, 0]
    );
}

#[test]
fn viribus_raises_five_pillars_for_five_rounds() {
    let pillars = |places: &[(i32, i32)]| {
        and(
            deed("a", "cast:viribus"),
            json!({ "values": { "places": places.iter().map(|(x, y)| centre(*x, *y)).collect::<Vec<_>>() } }),
        )
    };
    let mut fight = coven("viribus");
    assert!(fight.refusal(pillars(&[(0, 5), (4, 5)])).contains("one square of 20 ft"));
    fight.cast(pillars(&[(3, 5), (5, 5), (3, 4), (3, 6), (6, 7)]), 1, "bid 3, stand, dodge 3");
    assert_eq!((fight.hurts(), fight.height("b"), fight.view(ANN).marks.len()), ([0, 6, 0, 0], 10, 5));
    assert_eq!(fight.gm(moving("a", 3, 4)).square("a"), (2, 5));
    for _ in 0..4 {
        fight.next_round();
    }
    assert_eq!((fight.height("b"), fight.next_round().height("b"), fight.view(ANN).marks.len()), (10, 0, 0));
}

#[test]
fn velo_lights_fifteen_feet_until_it_is_put_out() {
    let light =
        |fight: &Fight| fight.campaign.state().token_of(fight.character("a")).unwrap().glow().map(|light| light.bright);
    let mut fight = coven("velo");
    assert_eq!(light(fight.perform("a", "cast:velo").dice([1]).play("action, bid 1")), Some(3.0));
    assert_eq!(light(fight.perform("a", "end:velo")), None);
}

#[test]
fn sagitta_sol_shoots_the_nearest_enemy_five_times_and_there_are_three_at_most() {
    let mut fight = coven("sagitta-sol");
    fight.cast(toward("a", "cast:sagitta-sol", 2, 4), 1, "");
    for _ in 0..7 {
        fight.next_round();
    }
    assert_eq!(fight.hurts(), [0, 5, 0, 0]);
    for row in 0..4 {
        fight.next_round().suffer("a", "mana").cast(toward("a", "cast:sagitta-sol", 1, 4 + row % 3), 1, "");
    }
    assert_eq!(fight.view(GM).marks.len(), 3);
}

#[test]
fn snap_ignis_deals_its_bid_to_hit_within_ten_feet() {
    let mut fight = coven("snap-ignis");
    assert_eq!(fight.cast(toward("a", "cast:snap-ignis", 7, 5), 1, "bid 9, stand, stand").hurts(), [0, 0, 9, 9]);
    assert!(fight.has("d", "set-on-fire"));
}

#[test]
fn snap_viribus_needs_no_bid_to_hit() {
    let mut fight = coven("snap-viribus");
    assert_eq!(
        (fight.cast(toward("a", "cast:snap-viribus", 9, 5), 1, "").hurts(), fight.height("d")),
        ([0, 0, 0, 6], 10)
    );
}

#[test]
fn snap_velo_blinds_until_their_next_turn_ends() {
    let mut fight = coven("snap-velo");
    fight.cast(deed("a", "cast:snap-velo"), 1, "").gm(moving("a", 0, 5)).play("");
    assert_eq!(
        [fight.has("b", "blinded"), fight.has("c", "blinded"), fight.end_turn().end_turn().has("b", "blinded")],
        [true, false, false]
    );
}

#[test]
fn snap_sagitta_sol_disarms() {
    let mut fight = brawl([armed("tome", "snap-sagitta-sol"), rogue("b").using(SWORD).at(4, 5)]);
    assert_eq!(
        fight.suffer("a", "mana").cast(at("a", "cast:snap-sagitta-sol", "b"), 1, "").character("b").count(SWORD),
        0
    );
}

#[test]
fn snap_gelidus_walks_on_air_until_it_is_ended() {
    let mut fight = brawl([armed("tome", "snap-gelidus"), rogue("b").at(30, 5)]);
    fight
        .paint("drop-30", [3, 0], [20, 10])
        .suffer("a", "mana")
        .cast(deed("a", "cast:snap-gelidus"), 1, "")
        .gm(moving("a", 10, 5));
    assert_eq!((fight.next_round().hurt("a"), fight.height("a"), fight.is_offered("a", "dash")), (3, 0, false));
    assert_eq!(fight.gm(moving("a", 11, 5)).perform("a", "end:snap-gelidus").hurt("a"), 3 + 4);
}

#[test]
fn tenebris_curses_at_a_touch() {
    let mut fight = coven("tenebris");
    assert_eq!(fight.cast(at("a", "cast:tenebris", "b"), 1, "bid 1, stand").hurts(), [0, 7, 0, 0]);
    assert_eq!((fight.has("b", "curse-tagged"), fight.spent("a", "spellcasting")), (true, 3));
}

#[test]
fn inferi_raises_a_shrieker_that_turns_on_its_maker_and_reditus_makes_it_a_card() {
    let mut fight = brawl([armed("tome", "inferi reditus"), rogue("b"), rogue("c").at(30, 5)]);
    fight.suffer("a", "mana").damage("b", 40).cast(at("a", "cast:inferi", "b"), 1, "").steady_minions();
    assert_eq!((fight.has("b", "dead"), fight.end_turn().end_turn().play("stand").hurt("a")), (true, 2));
    fight.suffer("a", "mana").cast(deed("a", "cast:reditus"), 1, "");
    assert_eq!((fight.minions().len(), fight.character("a").count("bound-shrieker-card")), (0, 1));
}

fn with_a_shrieker(spell: &str) -> Fight {
    let mut fight = brawl([armed("tome", spell).carrying("bound-shrieker-card", 1), rogue("b").at(4, 5)]);
    fight.perform("a", "use:bound-shrieker-card").play("action").steady_minions().suffer("a", "mana");
    fight.cast(deed("a", &format!("cast:{spell}")), 1, "");
    fight
}

#[test]
fn ligans_spends_a_shrieker_in_place_of_a_hurt() {
    let mut fight = with_a_shrieker("ligans");
    assert_eq!((fight.hazard("a", "fire", 30).play("ligans").hurt("a"), fight.minions().len()), (0, 0));
}

#[test]
fn life_leech_heals_one_when_a_shrieker_does_damage() {
    let mut fight = with_a_shrieker("life-leech");
    fight.damage("a", 5).end_turn().end_turn().play("stand");
    assert_eq!([fight.hurt("a"), fight.hurt("b")], [4, 2]);
}

#[test]
fn a_howler_fights_for_its_summoner_or_after_a_backfire_against_them() {
    for (roll, victim) in [(2, "b"), (3, "a")] {
        let mut fight = brawl([armed("tome", "howler-summoning"), rogue("b").at(8, 5)]);
        fight
            .suffer("a", "mana")
            .perform("a", "cast:howler-summoning")
            .dice([roll])
            .play("bid 2")
            .steady_minions()
            .end_turn()
            .end_turn()
            .play("stand");
        assert_eq!((fight.hurt(victim), fight.hurt("a") + fight.hurt("b")), (2, 2));
        match victim {
            "b" => fight.perform("a", "end:howler-summoning"),
            _ => fight.suffer("a", "dead"),
        };
        assert!(fight.minions().is_empty());
    }
}

#[test]
fn furantur_drains_three_a_round_while_its_target_is_up() {
    let mut fight = coven("furantur");
    fight
        .damage("a", 10)
        .set_pool("c", "health", 6)
        .cast(deed("a", "cast:furantur"), 1, "")
        .act("a", "use:furantur:mark", "c")
        .play("reaction");
    assert!(!fight.next_round().is_offered("a", "use:charge-mana"));
    assert_eq!((fight.next_round().next_round().hurt("a"), fight.conditions("c")), (4, vec!["Unconscious".into()]));
}

#[test]
fn secare_is_in_hand_until_it_is_dismissed() {
    let mut fight = coven("secare-spell");
    assert!(
        fight
            .set("a", "alignment", -9)
            .cast(deed("a", "cast:secare-spell"), 1, "")
            .swing("bid 1, stand, bid 5")
            .has("b", "curse-tagged")
    );
    assert_eq!(fight.next_round().perform("a", "end:secare-spell").character("a").count("secare"), 0);
}

#[test]
fn custos_flings_an_enemy_who_enters_it_and_lets_friends_by() {
    let mut fight = brawl([armed("tome", "custos"), rogue("c").friend().at(2, 6), rogue("b").at(6, 7)]);
    fight.suffer("a", "mana").gm(toward("a", "cast:custos", 3, 5)).dice([1]).play("reaction, bid 1");
    assert_eq!(fight.end_turn().gm(moving("c", 4, 4)).square("c"), (4, 4));
    assert_eq!((fight.end_turn().gm(moving("b", 2, 7)).square("b"), fight.hurt("b")), ((8, 7), 2));
}

#[test]
fn intermissium_maddens_and_claritum_cures() {
    let mut fight = coven("intermissium claritum");
    assert!(fight.cast(at("a", "cast:intermissium", "b"), 2, "suicidal-urges").has("b", "suicidal-urges"));
    assert!(
        fight.next_round().suffer("a", "mana").cast(at("a", "cast:claritum", "b"), 1, "").conditions("b").is_empty()
    );
}

#[test]
fn observe_tells_only_its_caster_and_once_between_long_rests() {
    let (mut fight, observing) = (
        brawl([armed("tome", "observe").hero(), rogue("b").hero()]),
        and(deed("a", "cast:observe"), json!({ "values": { "subject": "B" } })),
    );
    fight.suffer("a", "mana").cast(observing.clone(), 2, "tell").expect_log(ANN, "The first map, with a in sight");
    assert!(!fight.log(BOB).contains("in sight"));
    assert_eq!(
        fight.next_round().suffer("a", "mana").refusal(observing),
        "a needs a long rest before observing B again."
    );
}

#[test]
fn globus_flings_enemies_who_come_near() {
    let mut fight = brawl([armed("tome", "globus"), rogue("b")]);
    assert_eq!(
        (fight.suffer("a", "mana").cast(deed("a", "cast:globus"), 1, "").square("b"), fight.is_offered("a", "sprint")),
        ((7, 5), false)
    );
    assert_eq!(fight.end_turn().gm(moving("b", 3, 5)).square("b"), (7, 5));
}

#[test]
fn lannis_amulet_turns_one_curse_a_round_and_ice_essence_teaches_gelidus() {
    let mut fight = brawl([armed("tome", "").carrying("ice-essence", 1), rogue("b").using("lannis-amulet")]);
    fight.perform("a", "use:ice-essence").next_round().suffer("a", "mana").cast(
        toward("a", "cast:gelidus", 9, 5),
        1,
        "",
    );
    assert_eq!(fight.hurt("b"), 0);
    assert_eq!(
        fight
            .set_pool("a", "action", 1)
            .suffer("a", "mana")
            .cast(toward("a", "cast:gelidus", 9, 5), 1, "bid 1, stand")
            .hurt("b"),
        8
    );
}

#[test]
fn with_no_map_the_gm_says_whom_an_area_catches() {
    let mut fight = coven("gelidus");
    fight.gm(json!({ "type": "edit_scene", "mapless": true })).perform("a", "cast:gelidus");
    fight
        .gm(and(fight.answering("these"), json!({ "values": { "who": ["d"] } })))
        .dice([1])
        .play("bid 1, bid 1, stand");
    assert_eq!(fight.hurts(), [0, 0, 0, 8]);
}
