//! The character sheet.

use super::gear::Gear;
use super::health::{Harm, LETHAL};
use super::roll::Roll;
use super::scores::{ABILITIES, AGILITY, COPPER, HEALTH, MANA, STAMINA};
use super::spell::Known;
use super::traits::{Held, Traits};
use super::xp::EXPERIENCE;
use super::{Eaetheria, check, feat, health, offers, scores, spell, xp};
use crate::catalogue::{Catalogue, Entry, Rules};
use crate::encounter::trade::Market;
use crate::encounter::{Editable, Row, Section};
use crate::ids::Key;
use crate::state::Character;
use crate::text::listed;

pub fn sections(catalogue: &Catalogue, character: &Character) -> Vec<Section> {
    let traits = Traits::of(catalogue, character);
    let ids = offers::ids(catalogue, &traits, character);
    let offers_on = |id: &str| {
        ids.iter()
            .filter(|offer| offer.split_once(':').is_some_and(|(_, named)| named == id))
            .map(Key::from)
            .collect::<Vec<_>>()
    };
    let score = |entry: &Entry| {
        let (id, dots) = (&entry.id, character.number(&entry.id));
        let roll = check::usual(catalogue, character, id);
        let note =
            listed(roll.iter().map(Roll::working).chain([format!("dots cost × {}", xp::multiplier(&traits, id))]));
        let row = Row { note, offers: vec!["learn".into()], ..Row::number(&entry.name, id, dots).about(id) };
        roll.map_or(row.clone(), |roll| Row { value: roll.formula(), roll: Some(id.clone()), ..row })
    };
    let skills = |is_trained: bool| {
        catalogue
            .entries()
            .filter(|entry| entry.kind == "skill" && (character.number(&entry.id) > 0) == is_trained)
            .map(score)
            .collect()
    };
    let held = |kinds: &[&str]| {
        let row = |held: &Held| {
            let (id, left) = (
                &held.entry.id,
                feat::limit(held, character)
                    .map(|(pool, most)| format!("{} left", (most - character.pool(&pool)).max(0))),
            );
            let choice = held
                .entry
                .variants
                .iter()
                .find(|variant| Some(&variant.id) == held.choice.as_ref())
                .map(|variant| variant.label.clone());
            let edit = character.feature(id).map(|_| Editable::Feature {
                entry: id.clone(),
                choice: held.choice.clone(),
                value: held.rank,
            });
            let offers = offers_on(id).into_iter().chain(held.rules.ranks.map(|_| "learn".into())).collect();
            let value = listed(held.rules.ranks.map(|_| format!("rank {}", held.rank)).into_iter().chain(left));
            Row {
                note: choice.unwrap_or_default(),
                icon: Some(held.entry.icon.clone()),
                edit,
                offers,
                ..Row::new(&held.entry.name, value).about(id)
            }
        };
        traits.0.iter().filter(|held| kinds.contains(&&*held.entry.kind)).map(row).collect()
    };
    let spell = |Known { id, icon, spell }: Known| {
        let feature =
            character.features.iter().find(|feature| feature.entry == id || feature.choice == Some(spell.to_key()));
        let edit = feature.map(|feature| Editable::Feature {
            entry: feature.entry.clone(),
            choice: feature.choice.clone(),
            value: 1,
        });
        Row {
            note: Rules::facts(&spell),
            icon: Some(icon),
            edit,
            offers: offers_on(&id),
            ..Row::new(&spell.title, "").about(&id)
        }
    };
    let gear = character.items.iter().filter_map(|item| {
        let gear = catalogue.get::<Gear>(&item.entry)?;
        let note =
            listed(item.marks.keys().map(|material| catalogue.name(material).into()).chain([gear.entry.facts.clone()]));
        let offers = offers_on(&item.entry).into_iter().chain(["give", "sell", "discard"].map(Key::from)).collect();
        Some(Row {
            offers,
            ..Row::item(gear.entry, item, if gear.armour.is_some() { "worn" } else { "in hand" }, note)
        })
    });
    let abilities = ABILITIES.iter().chain(&[HEALTH, MANA, STAMINA]).filter_map(|id| catalogue.entry(id)).map(score);
    vec![
        Section { title: "In a fight".into(), rows: figures(catalogue, &traits, character) },
        Section { title: "Gear".into(), rows: gear.collect() },
        Section { title: "Abilities".into(), rows: abilities.collect() },
        Section { title: "Skills".into(), rows: skills(true) },
        Section { title: "Perks".into(), rows: held(&["perk"]) },
        Section { title: "Spells".into(), rows: spell::known(catalogue, character).into_iter().map(spell).collect() },
        Section { title: "Race and background".into(), rows: held(&["race", "background", "ability"]) },
        Section { title: "Untrained skills".into(), rows: skills(false) },
    ]
}

fn figures(catalogue: &Catalogue, traits: &Traits, character: &Character) -> Vec<Row> {
    let shown = |label: &str, rule: &str, roll: Roll| Row {
        note: roll.working(),
        ..Row::new(label, roll.formula()).about(rule)
    };
    let (speed, working) = scores::speed(catalogue, traits, character);
    let lost = scores::most_health(traits, character) - character.pool(HEALTH);
    let coins = scores::coins(character.pool(COPPER))
        .into_iter()
        .filter(|(count, _)| *count > 0)
        .map(|(count, coin)| format!("{count} {coin}"));
    let mut rows = vec![
        shown("Evading", "evading", Roll::new(catalogue, character, &[AGILITY, "evasion"], &["defence"])),
        shown("Resisting damage", "damage", health::resistance(catalogue, traits, character, &Harm::default())),
        Row { note: working, ..Row::new("Speed", speed).about("moving") },
        Row::new(
            "Carrying",
            format!("{:.0} of {} lb", scores::load(catalogue, character), scores::capacity(character)),
        )
        .about("carrying"),
        Row {
            note: listed(coins),
            offers: ["buy", "pay"].map(Key::from).into(),
            ..Row::new("Purse", <Eaetheria as Market>::sum(character.pool(COPPER))).about("money")
        },
        Row {
            offers: vec!["learn".into()],
            ..Row::number("Experience", EXPERIENCE, character.number(EXPERIENCE)).about("growth")
        },
    ];
    rows.extend((lost > 0 && character.pools.contains_key(HEALTH)).then(|| {
        Row::new("Wounds", format!("{} bashing, {} lethal", lost - character.pool(LETHAL), character.pool(LETHAL)))
            .about("damage")
    }));
    rows
}
