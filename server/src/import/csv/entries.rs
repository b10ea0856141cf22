//! Rows as homebrew. An item's other columns are paths into its rules, such as `damage.one_handed`.

use std::collections::BTreeMap;

use rules_core::catalogue::{Catalogue, Entry, Usage};
use rules_core::ids::MemberId;
use rules_core::state::Brew;
use rules_core::text::{listed, slug};
use rules_core::{Campaign, Command, Member, Refusal, Role};
use serde_json::{Map, Value};

use super::grid::{self, Cells, Grid, cell};
use super::{CsvPreview, CsvRow, Subject, npcs};

const COMMON: [&str; 7] = ["name", "kind", "summary", "icon", "secret", "id", "based_on"];
const GM: Member = Member::new(MemberId(uuid::Uuid::nil()), Role::Gm);

fn kinds(subject: Subject) -> &'static [&'static str] {
    if subject == Subject::Npcs { &["enemy", "hero", "extra", "vehicle"] } else { &["item", "weapon", "armour"] }
}

fn usual_name(column: &str) -> &str {
    match column {
        "description" | "notes" => "summary",
        "type" => "kind",
        "copy_of" | "base" => "based_on",
        "items" | "equipment" => "gear",
        "features" => "traits",
        _ => column,
    }
}

/// By its id or any of its names, in any letter case.
pub fn find<'a>(catalogue: &'a Catalogue, typed: &str, suits: impl Fn(&Entry) -> bool) -> Option<&'a Entry> {
    let wanted = slug(typed);
    let is_named = |entry: &&Entry| {
        suits(entry) && [&entry.name].into_iter().chain(&entry.also_called).any(|name| slug(name) == wanted)
    };
    catalogue.entry(&wanted).filter(|entry| suits(entry)).or_else(|| catalogue.entries().find(is_named))
}

pub fn read(campaign: &Campaign, subject: Subject, text: &str) -> Result<(CsvPreview, Command), Refusal> {
    let (Grid { columns, rows }, table) = (Grid::read(text, &["name"], usual_name)?, campaign.table());
    let usage = table.catalogue.usage();
    let schemas: String = table
        .catalogue
        .kinds()
        .filter(|kind| kinds(subject).contains(&&*kind.id))
        .map(|kind| kind.schema().to_string())
        .collect();
    let is_known = |name: &str| match subject {
        _ if name.is_empty() || COMMON.contains(&name) => true,
        Subject::Npcs => npcs::knows(table, name),
        _ => schemas.contains(&format!("\"{}\":", name.split('.').next().unwrap_or(name))),
    };
    let ignored: Vec<_> = columns.into_iter().filter(|name| !is_known(name)).collect();
    let mut brews: Vec<Result<Brew, Refusal>> = Vec::new();
    for (_, cells) in &rows {
        let brew = cells.clone().and_then(|mut cells| {
            cells.retain(|(name, _)| !ignored.contains(name));
            brew(campaign, subject, &cells, &usage)
        });
        let is_twin = |brew: &Brew| {
            brews.iter().flatten().any(|earlier| slug(&earlier.name) == slug(&brew.name) && earlier.id == brew.id)
        };
        brews.push(brew.and_then(|brew| {
            if is_twin(&brew) { Err(Refusal::invalid("An earlier row has the same name.")) } else { Ok(brew) }
        }));
    }
    let mut vetted = campaign.vet(&brews.iter().flatten().cloned().collect::<Vec<_>>()).into_iter();
    let brews: Vec<_> = brews.into_iter().map(|brew| brew.and_then(|brew| vetted.next().unwrap_or(Ok(brew)))).collect();

    let reading = |brew: &Brew| {
        let replaces =
            campaign.state().homebrew.entries.contains_key(&brew.id).then(|| "replaces the one here".to_owned());
        let namesake = find(table.catalogue, &brew.name, |entry| !entry.is_homebrew && entry.kind == brew.kind);
        let replaces = replaces.or(namesake.map(|entry| format!("joins the built-in {}, which stays", entry.name)));
        let rules = flattened(table.catalogue, subject, brew).into_iter();
        let rules =
            rules.filter(|(_, cell)| !["", "{}"].contains(&&**cell)).map(|(name, cell)| format!("{name} {cell}"));
        listed([brew.kind.to_string(), brew.summary.clone()].into_iter().chain(rules).chain(replaces))
    };
    let row = |((row, cells), brew): (&grid::Row, &Result<Brew, Refusal>)| {
        CsvRow::new(
            *row,
            cells.as_ref().map_or("", |cells| cell(cells, "name")),
            brew.as_ref().map(reading).map_err(Refusal::clone),
        )
    };
    let preview = CsvPreview { rows: rows.iter().zip(&brews).map(row).collect(), ignored };
    Ok((preview, Command::SetEntries { entries: brews.into_iter().flatten().collect() }))
}

fn brew(campaign: &Campaign, subject: Subject, cells: &Cells, usage: &BTreeMap<&str, Usage>) -> Result<Brew, Refusal> {
    let (table, given) = (campaign.table(), |name| Some(cell(cells, name)).filter(|cell| !cell.is_empty()));
    let base = |typed| {
        find(table.catalogue, typed, |entry| kinds(subject).contains(&&*entry.kind))
            .ok_or_else(|| Refusal::Invalid(format!("There is no “{typed}” to base it on.")))
    };
    let mut brew = given("based_on").map_or_else(
        || Ok(Brew { kind: kinds(subject)[0].into(), ..Brew::default() }),
        |typed| campaign.brew(GM, &base(typed)?.id),
    )?;
    if let Some(typed) = given("kind") {
        let kind =
            kinds(subject).iter().find(|kind| **kind == slug(typed).replace("armor", "armour").replace("npc", "enemy"));
        brew.kind = kind
            .ok_or_else(|| {
                Refusal::Invalid(format!("Its kind is “{typed}”, and not one of: {}.", kinds(subject).join(", ")))
            })?
            .into();
    }
    brew.name = cell(cells, "name").into();
    let earlier = campaign
        .state()
        .homebrew
        .entries
        .values()
        .find(|old| old.kind == brew.kind && slug(&old.name) == slug(&brew.name));
    brew.id = given("id")
        .map(|id| id.to_lowercase().as_str().into())
        .or(earlier.map(|old| old.id.clone()))
        .unwrap_or_default();
    brew.summary = given("summary").map_or(brew.summary, String::from);
    brew.icon = given("icon").map_or(brew.icon, |icon| slug(icon).as_str().into());
    let secret =
        |typed| grid::flag(typed).ok_or_else(|| Refusal::Invalid(format!("Secret is “{typed}”, and not yes or no.")));
    brew.is_secret = given("secret").map_or(Ok(brew.is_secret), secret)?;
    for (name, cell) in cells.iter().filter(|(name, _)| !COMMON.contains(&&**name)) {
        match subject {
            Subject::Npcs => npcs::set(table, &mut brew.rules, name, cell)?,
            _ => set_path(&mut brew.rules, name, value(table.catalogue, usage, name, cell)?),
        }
    }
    Ok(brew)
}

fn value(catalogue: &Catalogue, usage: &BTreeMap<&str, Usage>, path: &str, cell: &str) -> Result<Value, Refusal> {
    if cell.starts_with(['[', '{', '"']) {
        return serde_json::from_str(cell).map_err(|fault| Refusal::Invalid(format!("{path} is not JSON: {fault}.")));
    }
    if let Some(number) = grid::number(cell).transpose()? {
        return Ok(if number.fract() == 0.0 { (number as i64).into() } else { number.into() });
    }
    // Where built-in entries have only ids and keywords, so does this, in whatever letter case it was typed.
    let usage = usage.get(path.rsplit('.').next().unwrap_or(path));
    let words = usage.map(|usage| &usage.words).filter(|words| !words.is_empty());
    Ok(match (words, grid::flag(cell)) {
        (Some(words), _) if words.contains(cell) => cell.into(),
        (Some(words), _) if words.iter().all(|word| slug(word) == *word) => {
            let named = find(catalogue, cell, |_| !words.contains(&slug(cell)));
            named.map_or(slug(cell), |entry| entry.id.to_string()).into()
        }
        (None, _) if usage.is_some_and(|usage| usage.most > 0.0) => {
            return Err(Refusal::Invalid(format!("{path} is “{cell}”, which is not a number.")));
        }
        (None, Some(flag)) => flag.into(),
        _ => cell.into(),
    })
}

fn set_path(rules: &mut Map<String, Value>, path: &str, value: Value) {
    let Some((first, rest)) = path.split_once('.') else { return drop(rules.insert(path.into(), value)) };
    let mut inner = rules.get(first).and_then(Value::as_object).cloned().unwrap_or_default();
    set_path(&mut inner, rest, value);
    rules.insert(first.into(), inner.into());
}

/// What would read back as something else is written as JSON.
fn flatten(prefix: &str, rules: &Map<String, Value>, cells: &mut Cells) {
    for (name, value) in rules {
        let path = format!("{prefix}{name}");
        let is_plain =
            |text: &str| text.starts_with(char::is_alphabetic) && text == text.trim() && grid::flag(text).is_none();
        match value {
            Value::Object(inner)
                if !inner.is_empty() && inner.keys().all(|key| grid::column(key) == *key && !key.contains('.')) =>
            {
                flatten(&format!("{path}."), inner, cells)
            }
            Value::String(text) if is_plain(text) => cells.push((path, text.clone())),
            _ => cells.push((path, value.to_string())),
        }
    }
}

fn flattened(catalogue: &Catalogue, subject: Subject, brew: &Brew) -> Cells {
    let mut cells = Vec::new();
    if subject == Subject::Npcs {
        npcs::flatten(catalogue, &brew.rules, &mut cells)
    } else {
        flatten("", &brew.rules, &mut cells)
    }
    cells
}

pub fn write(campaign: &Campaign, subject: Subject) -> (Vec<String>, Vec<Cells>) {
    let own = campaign
        .state()
        .homebrew
        .entries
        .values()
        .filter(|brew| !brew.is_deleted && kinds(subject).contains(&&*brew.kind));
    let row = |brew: &std::sync::Arc<Brew>| {
        let common =
            [&*brew.name, &brew.kind, &brew.summary, &brew.icon, if brew.is_secret { "yes" } else { "no" }, &brew.id];
        COMMON
            .map(String::from)
            .into_iter()
            .zip(common.map(String::from))
            .chain(flattened(campaign.table().catalogue, subject, brew))
            .collect()
    };
    (COMMON.map(String::from).into(), own.map(row).collect())
}
