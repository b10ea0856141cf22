//! Corruption, Shadow nature and redemption.

use super::*;

fn nature(table: &mut Fight, what: &str) {
    table.direct("nature", json!({ "who": ["a"], "what": what }));
}

#[test]
fn sorcery_risks_a_point_off_constitution_and_wisdom() {
    // Fortitude +1, against 10 and half of rank 7.
    for (face, figures) in [(12, ["d20 +0", "d20 +3"]), (11, ["d20 −1", "d20 +2"])] {
        let mut fight = duel(adept("psychic-blast"));
        fight.wield("psychic-blast", json!({}), &[20, 20, face]);
        assert_eq!(["Constitution", "Wisdom"].map(|row| fight.value("a", row)), figures);
    }
}

#[test]
fn enough_corruption_maddens_or_kills() {
    for (constitution, fate) in [(3, "mad"), (0, "dead")] {
        let mut table = at_ease([folk("a").with("corruption", 5).with("constitution", constitution)]);
        assert!(
            table.dice([1]).direct("nature", json!({ "who": ["a"], "what": "shadow", "act": "major" })).has("a", fate)
        );
    }
}

#[test]
fn the_shadow_is_resisted_by_will_or_for_all_but_its_own_by_conviction() {
    let mut table = at_ease([folk("a").with("corruption", 2)]);
    nature(&mut table, "tempted");
    assert_eq!(table.play("1").pool("a", "conviction"), 2);
    nature(table.give("a", "shadow").dice([13]), "tempted");
    table.expect_log(GM, "a gives in");
    assert_eq!(table.pool("a", "conviction"), 3);
}

#[test]
fn ten_points_forgone_shed_one_unless_it_is_embraced() {
    let mut table = at_ease([folk("a").with("corruption", 2)]);
    for _ in 0..10 {
        nature(&mut table, "light");
        table.play("1");
    }
    assert_eq!(["corruption", "redemption"].map(|name| table.character("a").number(name)), [1, 0]);
    nature(table.give("a", "embraced-corruption").set_pool("a", "conviction", 0), "light");
    assert_eq!((table.is_settled(), table.pool("a", "conviction")), (true, 0));
}

#[test]
fn a_player_words_their_natures() {
    let mut table = at_ease([folk("a").hero()]);
    for light in ["Kind", "Brave"] {
        table
            .send(
                ANN,
                and(deed("a", "natures"), json!({ "values": { "light-nature": light, "shadow-nature": "Vain" } })),
            )
            .unwrap();
        assert_eq!(["Light nature", "Shadow nature"].map(|row| table.row("a", row).note), [light, "Vain"]);
    }
}
