//! Checking homebrew. Beyond its shape, it is held to what the built-in entries do with fields of the same names.

use std::collections::{BTreeMap, BTreeSet};

use crate::catalogue::{Catalogue, Template, Usage, each_value};
use crate::encounter::Table;
use crate::ids::Key;
use crate::refusal::{Refusal, within};
use crate::state::{Brew, Homebrew};
use crate::text;

const ENTRY_LIMIT: usize = 5_000;
const RULES_LIMIT: usize = 20_000;

pub fn vet(table: Table, homebrew: &Homebrew, brews: &[Brew]) -> Vec<Result<Brew, Refusal>> {
    let (mut catalogue, usage) = (table.catalogue.clone(), table.catalogue.usage());
    let mut all: BTreeMap<Key, Brew> =
        homebrew.entries.iter().map(|(id, brew)| (id.clone(), Brew::clone(brew))).collect();
    let mut put = |brew: &Brew| {
        let brew = with_id(&catalogue, brew)?;
        within(
            "The number of homebrew entries",
            all.len() + usize::from(!all.contains_key(&brew.id)),
            0..=ENTRY_LIMIT,
        )?;
        check_values(&brew, &usage)?;
        catalogue.put_brew(&brew)?;
        all.insert(brew.id.clone(), brew.clone());
        Ok(brew)
    };
    let shaped: Vec<Result<Brew, Refusal>> = brews.iter().map(&mut put).collect();
    let table = Table { catalogue: &catalogue, ..table };
    let is_reference =
        |usage: &Usage| !usage.words.is_empty() && usage.words.iter().all(|word| catalogue.entry(word).is_some());
    let references: BTreeSet<_> =
        usage.iter().filter(|(_, usage)| is_reference(usage)).map(|(name, _)| *name).collect();
    let check = |brew: Brew| {
        check_references(&brew, &catalogue, &references)?;
        check_loops(&brew, &all)?;
        catalogue.get::<Template>(&brew.id).map_or(Ok(()), |template| check_template(table, template.rules))?;
        catalogue.fault_in(&brew.id).map_or(Ok(brew), |fault| Err(Refusal::Invalid(fault)))
    };
    shaped.into_iter().map(|brew| brew.and_then(check)).collect()
}

fn with_id(catalogue: &Catalogue, brew: &Brew) -> Result<Brew, Refusal> {
    let name = text::name("Its name", &brew.name)?;
    text::optional("Its description", &brew.summary, 4_000)?;
    text::icon(&brew.icon)?;
    let stem = text::slug(&name);
    let mut ids = [stem.clone()].into_iter().chain((2..).map(|number| format!("{stem}-{number}")));
    let id = if brew.id.is_empty() {
        Key::from(&ids.find(|id| catalogue.entry(id).is_none()).unwrap_or_default())
    } else {
        brew.id.clone()
    };
    text::id(&id)?;
    match catalogue.entry(&id) {
        Some(old) if !old.is_homebrew => {
            Err(Refusal::Invalid(format!("The id “{id}” is a built-in entry's. Leave the id out.")))
        }
        Some(old) if old.kind != brew.kind => {
            Err(Refusal::Invalid(format!("“{id}” is of the kind {}, which can't change.", old.kind)))
        }
        _ => Ok(Brew { id, name, ..brew.clone() }),
    }
}

/// Far past any built-in figure, a number is a slip, or would have the rules roll for ever.
fn check_values(brew: &Brew, usage: &BTreeMap<&str, Usage>) -> Result<(), Refusal> {
    within(
        "The length of its rules",
        serde_json::to_string(&brew.rules).map_or(0, |json| json.len()),
        0..=RULES_LIMIT,
    )?;
    let mut checked = Ok(());
    each_value(&brew.rules, &mut |name, value| {
        let room = if ["cost", "price"].contains(&name) { 100_000.0 } else { 1_000.0 };
        let most = usage.get(name).map_or(0.0, |usage| usage.most.max(-usage.least) * 10.0).clamp(room, 100_000_000.0);
        if let Some(number) = value.as_f64() {
            checked = checked.clone().and(within(&format!("`{name}`"), number, -most..=most).map(drop));
        } else if let Some(words) = value.as_str() {
            checked = checked.clone().and(text::optional(&format!("`{name}`"), words, 1_000).map(drop));
        }
    });
    checked
}

fn check_references(brew: &Brew, catalogue: &Catalogue, references: &BTreeSet<&str>) -> Result<(), Refusal> {
    let mut missing = None;
    each_value(&brew.rules, &mut |name, value| {
        let word = value
            .as_str()
            .filter(|word| references.contains(name) && !word.is_empty() && catalogue.entry(word).is_none());
        missing = missing.or(word.map(|word| (name, word)));
    });
    missing.map_or(Ok(()), |(name, word)| {
        Err(Refusal::Invalid(format!("`{name}` names “{word}”, and there is no such entry.")))
    })
}

/// An entry that brought itself about would never end.
fn check_loops(brew: &Brew, all: &BTreeMap<Key, Brew>) -> Result<(), Refusal> {
    let (mut waiting, mut met) = (vec![brew], BTreeSet::new());
    while let Some(next) = waiting.pop() {
        let mut named = Vec::new();
        each_value(&next.rules, &mut |_, value| named.extend(value.as_str().and_then(|word| all.get(word))));
        if named.iter().any(|other| other.id == brew.id) {
            let through = if next.id == brew.id { String::new() } else { format!(", through {}", next.name) };
            return Err(Refusal::Invalid(format!("It refers to itself{through}.")));
        }
        waiting.extend(named.into_iter().filter(|other| met.insert(&other.id)));
    }
    Ok(())
}

fn check_template(Table { system, catalogue }: Table, template: &Template) -> Result<(), Refusal> {
    within("Its width in squares", template.squares.unwrap_or(1), 1..=10)?;
    for (name, value) in template.numbers.iter() {
        let range = system.number_range(catalogue, name);
        let range = range.ok_or_else(|| Refusal::Invalid(format!("No sheet has a number called “{name}”.")))?;
        within(catalogue.name(name), *value, range)?;
    }
    for item in &template.items {
        catalogue
            .entry(&item.entry)
            .ok_or_else(|| Refusal::Invalid(format!("There is no gear called “{}”.", item.entry)))?;
        within("A quantity", item.quantity, 1..=999)?;
    }
    template.features.iter().try_for_each(|feature| system.check_feature(catalogue, feature))
}
