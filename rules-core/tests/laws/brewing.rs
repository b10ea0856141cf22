//! Whatever a game has, a GM can copy. Whatever numbers they then type, it is refused or it runs.

use rules_core::state::Brew;
use rules_core::{Campaign, Command, SystemId};
use serde_json::{Value, json};

use crate::game::{GM, MEMBERS, after, decide, seating};

fn with_numbers(value: &mut Value, number: i32) {
    match value {
        Value::Number(_) => *value = number.into(),
        Value::Array(all) => all.iter_mut().for_each(|value| with_numbers(value, number)),
        Value::Object(all) => all.values_mut().for_each(|value| with_numbers(value, number)),
        _ => {}
    }
}

/// Entries that the rules make for themselves are of no kind that can be written.
fn copies(campaign: &Campaign) -> Vec<Brew> {
    let catalogue = campaign.table().catalogue;
    let written = catalogue.entries().filter(|entry| catalogue.kinds().any(|kind| kind.id == entry.kind));
    let copy = |id: &str| Brew { id: format!("our-{id}").as_str().into(), ..campaign.brew(GM, id).expect(id) };
    written.map(|entry| copy(&entry.id)).collect()
}

#[test]
fn every_entry_can_be_copied() {
    let mut faults = Vec::new();
    for campaign in SystemId::ALL.map(|system| seating(system).0) {
        let copies = copies(&campaign);
        let vetted = campaign.vet(&copies).into_iter().zip(&copies);
        faults.extend(
            vetted.filter_map(|(vetted, copy)| Some(format!("{:?} {}: {}", campaign.system, copy.id, vetted.err()?))),
        );
    }
    assert!(faults.is_empty(), "{} of them:\n{}", faults.len(), faults.join("\n"));
}

#[test]
fn wild_numbers_are_refused_or_run() {
    for (system, number) in
        SystemId::ALL.into_iter().flat_map(|system| [0, -1, 999, i32::MAX].map(|number| (system, number)))
    {
        let mut campaign = seating(system).0;
        let mut copies = copies(&campaign);
        copies.iter_mut().flat_map(|brew| brew.rules.values_mut()).for_each(|value| with_numbers(value, number));
        let entries: Vec<_> = campaign.vet(&copies).into_iter().flatten().collect();
        campaign =
            after(&campaign, &decide(&campaign, GM, &Command::SetEntries { entries: entries.clone() }, 0).unwrap());
        let hero = campaign.table().catalogue.entries().find(|entry| entry.kind == "hero").unwrap().id.clone();
        let send = |campaign: &_, command| decide(campaign, GM, &serde_json::from_value(command).unwrap(), 0);
        let added = send(&campaign, json!({ "type": "add_character", "template": hero })).unwrap();
        let (character, campaign) = (rules_core::ids::CharacterId(added.created.unwrap()), after(&campaign, &added));

        for Brew { id, .. } in &entries {
            let uses = [
                json!({ "type": "set_item", "character": character, "entry": id, "quantity": 1 }),
                json!({ "type": "set_feature", "character": character, "feature": { "entry": id } }),
                json!({ "type": "add_condition", "character": character, "condition": id }),
                json!({ "type": "add_character", "template": id }),
            ];
            for decision in uses.into_iter().filter_map(|command| send(&campaign, command).ok()) {
                let (used, who) =
                    (after(&campaign, &decision), decision.created.map_or(character, rules_core::ids::CharacterId));
                assert!(used.sheet(GM, who).is_ok() && used.offers(GM, who).is_ok(), "{system:?} {id} with {number}");
                assert!(!used.view(GM).characters.is_empty());
            }
        }
    }
}

#[test]
fn a_player_is_told_nothing_of_secret_entries_that_they_do_not_have() {
    for system in SystemId::ALL {
        let (mut campaign, ann) = (seating(system).0, MEMBERS[1]);
        let hero = campaign.table().catalogue.entries().find(|entry| entry.kind == "hero").unwrap().id.clone();
        let taken = decide(&campaign, ann, &Command::TakeHero { template: hero, name: None }, 1).unwrap();
        let hero = rules_core::ids::CharacterId(taken.created.unwrap());
        campaign = after(&campaign, &taken);
        let hide = |brew: Brew| Brew { name: format!("Zzz{}", brew.kind), is_secret: true, ..brew };
        // Everyone has every general skill.
        let entries = copies(&campaign).into_iter().filter(|brew| brew.kind != "skill").map(hide).collect();
        campaign = after(&campaign, &decide(&campaign, GM, &Command::SetEntries { entries }, 2).unwrap());

        let told = json!({
            "view": campaign.view(ann), "entries": campaign.entries(ann), "sheet": campaign.sheet(ann, hero).ok(),
            "offers": campaign.offers(ann, hero).ok(), "tree": campaign.tree(ann, hero).ok(),
            "builder": campaign.appraise(&serde_json::from_str("{}").unwrap()).ok(),
        });
        for (part, text) in told.as_object().unwrap().iter().map(|(part, told)| (part, told.to_string())) {
            let leak = text.find("Zzz").or(text.find("\"our-")).map(|at| &text[at.saturating_sub(150)..at + 30]);
            assert_eq!(leak, None, "{system:?} {part}");
        }
    }
}
