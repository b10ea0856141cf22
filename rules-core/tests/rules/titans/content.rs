//! The entries, as a whole.

use rules_core::SystemId;
use rules_core::catalogue::Template;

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
