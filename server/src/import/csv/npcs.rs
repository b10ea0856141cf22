//! An NPC's own columns: each number on its sheet, and lists of its gear and its traits.

use rules_core::Refusal;
use rules_core::catalogue::Catalogue;
use rules_core::encounter::Table;
use rules_core::state::{Feature, Item};
use rules_core::text::slug;
use serde_json::{Map, Value, json};

use super::entries::find;
use super::grid::{self, Cells};

/// These can go by their first three letters.
const SHORT: [&str; 6] = ["strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma"];
const OWN: [&str; 5] = ["gear", "traits", "squares", "colour", "pools"];

/// The id of the number that a column is for.
fn number(table: Table, column: &str) -> Option<String> {
    let is_number = |id: &str| table.system.number_range(table.catalogue, id).is_some();
    Some(slug(column))
        .filter(|id| is_number(id))
        .or_else(|| Some(find(table.catalogue, column, |entry| is_number(&entry.id))?.id.to_string()))
        .or_else(|| SHORT.into_iter().find(|id| id[..3] == *column && is_number(id)).map(String::from))
}

pub fn knows(table: Table, column: &str) -> bool {
    OWN.contains(&column) || number(table, column).is_some()
}

/// Each part of "Dory, 10 × Arrows; Bandage x2", with its count.
fn counted(list: &str) -> impl Iterator<Item = (&str, i32)> {
    list.split([';', ',', '\n']).map(str::trim).filter(|part| !part.is_empty()).map(|part| {
        let count = |word: &str| word.trim_matches(['x', 'X', '×']).parse().ok();
        let leading = part
            .split_once(' ')
            .and_then(|(first, rest)| Some((rest.strip_prefix("x ").unwrap_or(rest), count(first)?)));
        let trailing = || {
            part.rsplit_once(' ').and_then(|(rest, last)| Some((rest.strip_suffix(" x").unwrap_or(rest), count(last)?)))
        };
        leading.or_else(trailing).map_or((part, 1), |(name, count)| (name.trim_matches([' ', '×']), count))
    })
}

/// The first weapon is in hand, and all armour is worn.
fn gear(catalogue: &Catalogue, list: &str) -> Result<Vec<Item>, Refusal> {
    let (mut items, mut is_armed) = (Vec::new(), false);
    for (name, quantity) in counted(list) {
        let called = |name| find(catalogue, name, |entry| entry.is_gear() || entry.kind == "manoeuvre");
        let entry = called(name).or_else(|| called(name.strip_suffix(['s', 'S'])?));
        let entry = entry
            .ok_or_else(|| Refusal::Invalid(format!("There is no gear called “{name}”. Import the items first.")))?;
        let equipped = entry.kind == "armour" || (entry.kind != "item" && !std::mem::replace(&mut is_armed, true));
        items.push(Item { entry: entry.id.clone(), quantity, equipped, ..Item::default() });
    }
    Ok(items)
}

/// A choice goes in brackets: "Wild Talent (Psychic)".
fn traits(catalogue: &Catalogue, list: &str) -> Result<Vec<Feature>, Refusal> {
    let read = |(part, amount): (&str, i32)| {
        let (name, choice) =
            part.split_once('(').map_or((part, None), |(name, choice)| (name.trim(), Some(slug(choice))));
        let entry = find(catalogue, name, |entry| !entry.is_gear())
            .ok_or_else(|| Refusal::Invalid(format!("There is no trait called “{name}”.")))?;
        Ok(Feature { entry: entry.id.clone(), amount, choice: choice.as_deref().map(Into::into) })
    };
    counted(list).map(read).collect()
}

pub fn set(table: Table, rules: &mut Map<String, Value>, column: &str, cell: &str) -> Result<(), Refusal> {
    let as_json = || {
        serde_json::from_str::<Value>(cell).map_err(|fault| Refusal::Invalid(format!("{column} is not JSON: {fault}.")))
    };
    let (name, value) = match column {
        "gear" => ("items", if cell.starts_with('[') { as_json()? } else { json!(gear(table.catalogue, cell)?) }),
        "traits" => {
            ("features", if cell.starts_with('[') { as_json()? } else { json!(traits(table.catalogue, cell)?) })
        }
        "pools" => (column, as_json()?),
        "squares" => (column, grid::whole(column, cell)?.into()),
        "colour" => (column, cell.to_lowercase().into()),
        _ => {
            let Some(id) = number(table, column) else { return Ok(()) };
            let mut numbers = rules.get("numbers").cloned().unwrap_or(json!({}));
            numbers[id] = grid::whole(column, cell)?.into();
            ("numbers", numbers)
        }
    };
    rules.insert(name.into(), value);
    Ok(())
}

/// A list that wouldn't read back the same is written as JSON.
pub fn flatten(catalogue: &Catalogue, rules: &Map<String, Value>, cells: &mut Cells) {
    let part = |entry: &str, choice: String, count: i32| {
        format!("{}{}{choice}", if count == 1 { String::new() } else { format!("{count} × ") }, catalogue.name(entry))
    };
    for (name, value) in rules {
        match &**name {
            "numbers" => {
                cells.extend(value.as_object().into_iter().flatten().map(|(id, value)| (id.clone(), value.to_string())))
            }
            "items" => {
                let items: Vec<Item> = serde_json::from_value(value.clone()).unwrap_or_default();
                let list = items
                    .iter()
                    .map(|item| part(&item.entry, String::new(), item.quantity))
                    .collect::<Vec<_>>()
                    .join("; ");
                cells.push(("gear".into(), if gear(catalogue, &list) == Ok(items) { list } else { value.to_string() }));
            }
            "features" => {
                let features: Vec<Feature> = serde_json::from_value(value.clone()).unwrap_or_default();
                let choice = |feature: &Feature| {
                    feature.choice.as_ref().map(|choice| format!(" ({choice})")).unwrap_or_default()
                };
                let list = features
                    .iter()
                    .map(|feature| part(&feature.entry, choice(feature), feature.amount))
                    .collect::<Vec<_>>()
                    .join("; ");
                cells.push((
                    "traits".into(),
                    if traits(catalogue, &list) == Ok(features) { list } else { value.to_string() },
                ));
            }
            _ => cells.push((name.clone(), value.as_str().map_or_else(|| value.to_string(), String::from))),
        }
    }
}
