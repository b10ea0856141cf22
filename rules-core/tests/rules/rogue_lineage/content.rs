//! The entries, as a whole.

use rules_core::SystemId;
use rules_core::catalogue::{Automation, Entry};

fn entries(kind: &str) -> Vec<&'static Entry> {
    SystemId::RogueLineage.table().catalogue.entries().filter(|entry| entry.kind == kind).collect()
}

#[test]
fn the_engine_runs_enough_of_the_book() {
    assert_eq!(
        ["card", "spell", "race", "armour", "hero", "enemy"].map(|kind| entries(kind).len()),
        [103, 23, 16, 16, 6, 8]
    );
    let full = |kind| entries(kind).iter().filter(|entry| entry.automation == Automation::Full).count();
    assert!(full("card") >= 98 && full("spell") >= 21, "{} cards and {} spells", full("card"), full("spell"));
}

#[test]
fn each_card_and_spell_has_an_example() {
    let cards = [
        include_str!("warriors.rs"),
        include_str!("fists.rs"),
        include_str!("thieves.rs"),
        include_str!("spears.rs"),
        include_str!("scholars.rs"),
    ];
    for (kind, examples) in [("card", cards.concat()), ("spell", include_str!("spells.rs").into())] {
        let words: Vec<_> = examples.split(['"', ' ', ':']).collect();
        let untested: Vec<_> =
            entries(kind).into_iter().map(|entry| &*entry.id).filter(|id| !words.contains(id)).collect();
        assert!(untested.is_empty(), "{untested:?}");
    }
}
