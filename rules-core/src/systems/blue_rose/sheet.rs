//! The character sheet.

use super::arcanum::{Adept, Arcanum};
use super::conviction::NATURES;
use super::corruption::{CORRUPTION, REDEMPTION};
use super::roll::{ROLL, Roll};
use super::scores::{ABILITIES, ROLES, SAVES};
use super::{arcanum, fatigue, offers, scores};
use crate::catalogue::{Catalogue, Entry, Found};
use crate::effects::Modifiers;
use crate::encounter::{Editable, Row, Section};
use crate::ids::Key;
use crate::state::{Character, Feature, Item};
use crate::text::{counted, titled};

pub fn sections(catalogue: &Catalogue, character: &Character) -> Vec<Section> {
    let (ids, adept) = (offers::ids(catalogue, character), Adept::of(catalogue, character));
    let offers_on = |id: &str| {
        ids.iter()
            .filter(|offer| offer.split_once(':').is_some_and(|(_, named)| named == id))
            .map(Key::from)
            .collect::<Vec<_>>()
    };
    let working = |modifiers: &Modifiers| modifiers.working(ROLL).trim_start_matches([' ', '+']).to_owned();
    let rolled = |row: Row, id: &str| {
        let roll = Roll::of(catalogue, character, id);
        Row { value: roll.formula(), note: working(&roll.modifiers), roll: Some(id.into()), ..row.about(id) }
    };
    let held = |entry: &Entry, value: String| {
        let feature = character.feature(&entry.id);
        let edit = feature.map(|feature| Editable::Feature {
            entry: entry.id.clone(),
            choice: feature.choice.clone(),
            value: 1,
        });
        Row {
            icon: Some(entry.icon.clone()),
            edit,
            offers: offers_on(&entry.id),
            ..Row::new(&entry.name, value).about(&entry.id)
        }
    };
    let number = |id: &str| Row::number(titled(id), id, character.number(id)).about(id);
    let defense = scores::defense(catalogue, character);
    let mut figures = vec![
        Row {
            note: format!("10{}", defense.working(ROLL)),
            ..Row::new("Defense", 10 + defense.total(ROLL)).about("attacking")
        },
        Row::new("Speed", scores::speed(catalogue, character)).about("turns"),
    ];
    figures.extend(SAVES.map(|save| rolled(Row::new(titled(save), ""), save)));
    let arcanum = |found: Found<Arcanum>| Row {
        note: found.entry.facts.clone(),
        ..held(found.entry, adept.check(&found.entry.id).formula())
    };
    let mut arcana: Vec<_> =
        catalogue.all::<Arcanum>().filter(|found| arcanum::can_use(character, *found)).map(arcanum).collect();
    if !arcana.is_empty() {
        let tiring = 10 + (adept.level + 3) / 2 + fatigue::count(character);
        let note = format!("{} in the last hour", counted(fatigue::count(character), "fatiguing use"));
        arcana.splice(
            0..0,
            [
                Row::new("Save Difficulty", adept.save_difficulty()).about("arcana"),
                Row { note, ..Row::new("Fatigue save", tiring).about("fatigue") },
            ],
        );
    }
    let feat = |feature: &Feature, kinds: &[&str]| {
        let entry = catalogue.entry(&feature.entry).filter(|entry| kinds.contains(&&*entry.kind))?;
        Some(held(entry, feature.choice.as_deref().map(titled).unwrap_or_default()))
    };
    let nature = |id: &str| Row {
        note: scores::choice(character, id).unwrap_or_default().into(),
        offers: vec!["natures".into()],
        ..Row::new(titled(id), "")
    };
    let gear = |item: &Item| {
        catalogue.entry(&item.entry).map(|entry| Row {
            offers: offers_on(&item.entry),
            ..Row::item(entry, item, "in use", entry.facts.clone())
        })
    };
    let skills = catalogue
        .entries()
        .filter(|entry| entry.kind == "skill")
        .map(|entry| rolled(Row { icon: None, ..held(entry, String::new()) }, &entry.id));
    vec![
        Section { title: "In a fight".into(), rows: figures },
        Section { title: "Arcana".into(), rows: arcana },
        Section { title: "Gear".into(), rows: character.items.iter().filter_map(gear).collect() },
        Section { title: "Abilities".into(), rows: ABILITIES.map(|id| rolled(number(id), id)).into() },
        Section { title: "Skills".into(), rows: skills.collect() },
        Section {
            title: "Feats".into(),
            rows: character.features.iter().filter_map(|held| feat(held, &["feat", "trait"])).collect(),
        },
        Section { title: "Levels".into(), rows: ROLES.map(number).into() },
        Section {
            title: "Light and Shadow".into(),
            rows: character
                .features
                .iter()
                .filter_map(|held| feat(held, &["alignment"]))
                .chain(NATURES.map(nature))
                .chain([CORRUPTION, REDEMPTION].map(number))
                .collect(),
        },
    ]
}
