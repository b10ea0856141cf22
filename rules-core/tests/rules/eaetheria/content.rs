//! The entries, as a whole.

use rules_core::SystemId;
use rules_core::catalogue::{Automation, Entry};

fn entries(kind: &str) -> Vec<&'static Entry> {
    SystemId::Eaetheria.table().catalogue.entries().filter(|entry| entry.kind == kind).collect()
}

#[test]
fn the_engine_runs_enough_of_the_book() {
    let kinds = ["skill", "race", "background", "perk", "spell", "weapon", "armour", "material", "hero", "enemy"];
    assert_eq!(kinds.map(|kind| entries(kind).len()), [39, 16, 17, 58, 15, 45, 10, 9, 6, 8]);
    let full = |kind| entries(kind).iter().filter(|entry| entry.automation == Automation::Full).count();
    assert_eq!((full("weapon"), full("armour")), (45, 10));
    assert!(full("perk") * 5 >= 58 * 4, "{} perks", full("perk"));
}

#[test]
fn each_perk_with_mechanics_and_each_spell_has_an_example() {
    let examples = [
        include_str!("perks.rs"),
        include_str!("casting.rs"),
        include_str!("spells.rs"),
        include_str!("attacks.rs"),
        include_str!("rolls.rs"),
    ]
    .concat();
    let words: Vec<_> = examples.split(['"', ' ', ':']).collect();
    let all = entries("perk").into_iter().chain(entries("spell")).filter(|entry| entry.automation != Automation::None);
    let untested: Vec<_> = all.map(|entry| &*entry.id).filter(|id| !words.contains(id)).collect();
    assert!(untested.is_empty(), "{untested:?}");
}
