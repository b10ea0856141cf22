//! The entries, as a whole.

use rules_core::SystemId;
use rules_core::catalogue::{Automation, Entry, Template};

use crate::fight::*;

#[test]
fn the_books_weapons_armour_and_skills_are_all_there() {
    let count = |kind: &str| SystemId::Titans.table().catalogue.entries().filter(|entry| entry.kind == kind).count();
    assert_eq!(["weapon", "armour", "skill", "hero", "enemy"].map(count), [32, 17, 111, 8, 20]);
}

#[test]
fn ready_made_characters_name_only_what_exists() {
    for table in SystemId::ALL.map(SystemId::table) {
        for template in table.catalogue.all::<Template>() {
            for (name, value) in template.numbers.iter() {
                let range = table.system.number_range(table.catalogue, name);
                assert!(range.is_some_and(|range| range.contains(value)), "{}: {name}", template.entry.id);
            }
            assert!(
                template.items.iter().all(|item| table.catalogue.entry(&item.entry).is_some()),
                "{}",
                template.entry.id
            );
        }
    }
}

#[test]
fn base_damage_for_strength_five_and_finesse_one() {
    let by_damage = [
        "club hunting-bow makhaira sling sarissa javelin hilted-xiphos kopis hands",
        "dory triaina warbow xiphos xyston small-fangs small-claws",
        "gastraphetes harpe mace sagaris staff hooves",
        "",
        "giant-club giant-spear great-sword labrys war-hammer large-fangs large-claws giant-hands horns tail",
    ];
    for (damage, weapons) in (1..).zip(by_damage) {
        for weapon in weapons.split_whitespace() {
            let fight =
                Fight::gathering(SystemId::Titans, [fighter("a").with("strength", 5).with("finesse", 1).using(weapon)]);
            let note = fight.row("a", fight.campaign.table().catalogue.name(weapon)).note;
            assert!(note.starts_with(&format!("damage {damage} ")), "{weapon}: {note}");
        }
    }
}

fn entries(kind: &str) -> Vec<&'static Entry> {
    SystemId::Titans.table().catalogue.entries().filter(|entry| entry.kind == kind).collect()
}

#[test]
fn the_engine_runs_enough_of_the_book() {
    assert_eq!(["realm", "spell", "trait", "vulnerability"].map(|kind| entries(kind).len()), [17, 130, 44, 30]);
    for (kind, [least, of]) in [("weapon", [1, 1]), ("armour", [1, 1]), ("condition", [9, 10]), ("spell", [2, 3])] {
        let all = entries(kind);
        let full = all.iter().filter(|entry| entry.automation == Automation::Full).count();
        assert!(full * of >= all.len() * least, "{kind}: {full} of {}", all.len());
    }
    let idle: Vec<_> = entries("spell")
        .into_iter()
        .filter(|spell| spell.automation == Automation::None)
        .map(|spell| &spell.id)
        .collect();
    assert!(idle.is_empty(), "{idle:?}");
}

/// `UPDATE_DOCS=1 cargo test` writes the page again.
#[test]
fn the_docs_list_what_is_left_to_the_gm() {
    let mut page = "# Titans of Atlantis: what is left to the GM\n\nThis page is generated from the content. Every skill rolls, and the GM says what a \
        success achieves.\nFor a spell below, the server runs the preparation, the roll and the duration, and then asks the GM.\n"
        .to_owned();
    for (kind, title) in [
        ("spell", "Spells"),
        ("condition", "Conditions"),
        ("weather", "Weather"),
        ("trait", "Traits"),
        ("vulnerability", "Vulnerabilities"),
        ("item", "Items"),
    ] {
        let all = entries(kind);
        let with = |automation| all.iter().filter(move |entry| entry.automation == automation);
        page +=
            &format!("\n## {title}\n\nThe server runs {} of {} in full.\n", with(Automation::Full).count(), all.len());
        let rows: Vec<_> = with(Automation::Ruled)
            .map(|entry| format!("| {} | {} |\n", entry.name, entry.ruled.as_ref().unwrap()))
            .collect();
        if !rows.is_empty() {
            page += &format!("\n| entry | the GM settles |\n|---|---|\n{}", rows.concat());
        }
        let plain: Vec<_> = with(Automation::None).map(|entry| &*entry.name).collect();
        if !plain.is_empty() {
            page += &format!("\nThese change no roll: {}.\n", plain.join("; "));
        }
    }
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/titans-gm.md");
    if std::env::var_os("UPDATE_DOCS").is_some() {
        std::fs::write(path, &page).unwrap();
    }
    assert_eq!(std::fs::read_to_string(path).unwrap(), page);
}
