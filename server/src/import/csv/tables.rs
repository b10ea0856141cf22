//! Rows as the rows of roll tables. One file can hold several tables.

use rules_core::campaign::{Draft, check_dice, check_table};
use rules_core::state::{Content, Paper, TableRow};
use rules_core::{Campaign, Command, Refusal, text};

use super::grid::{self, Cells, Grid, cell};
use super::{CsvPreview, CsvRow};

const COLUMNS: [&str; 7] = ["table", "dice", "from", "to", "result", "range", "weight"];

/// A heading such as `d20` or `2d6` is over the ranges, and names the dice.
fn is_dice(column: &str) -> bool {
    column.split_once('d').is_some_and(|(count, sides)| {
        (count.is_empty() || count.parse::<u32>().is_ok()) && sides.parse::<u32>().is_ok()
    })
}

fn usual_name(column: &str) -> &str {
    match column {
        "text" | "entry" | "outcome" | "description" => "result",
        "roll" => "range",
        "min" => "from",
        "max" => "to",
        _ => column,
    }
}

/// With no numbers of its own, a row follows the one before it.
fn range(cells: &Cells, next: i32) -> Result<(i32, i32), Refusal> {
    let range = cells.iter().find(|(name, _)| name == "range" || is_dice(name)).map_or("", |(_, cell)| cell);
    let (from, to) = match range.char_indices().skip(1).find(|(_, c)| matches!(c, '-' | '–' | '—')) {
        Some((at, dash)) => (range[..at].trim(), range[at + dash.len_utf8()..].trim()),
        None if !range.is_empty() => (range, range),
        None => {
            (cell(cells, "from"), Some(cell(cells, "to")).filter(|to| !to.is_empty()).unwrap_or(cell(cells, "from")))
        }
    };
    if from.is_empty() && !to.is_empty() {
        return Ok((next, grid::whole("Its roll", to)?));
    } else if from.is_empty() {
        let weight = Some(cell(cells, "weight"))
            .filter(|weight| !weight.is_empty())
            .map_or(Ok(1), |weight| grid::whole("Its weight", weight))?;
        rules_core::refusal::within("Its weight", weight, 1..=1_000_000)?;
        return Ok((next, next.saturating_add(weight - 1)));
    }
    // On percentile dice, 00 is 100.
    let read = |typed: &str| if typed == "00" { Ok(100) } else { grid::whole("Its roll", typed) };
    let dated = |fault| {
        Refusal::Invalid(format!("{fault} A spreadsheet turns 1-3 into a date, so use the columns From and To."))
    };
    read(from)
        .and_then(|from| Ok((from, read(to)?)))
        .map_err(|fault| if range.is_empty() || range.ends_with('+') { fault } else { dated(fault) })
}

fn tables(campaign: &Campaign) -> impl Iterator<Item = (&Paper, &String, &Vec<TableRow>)> {
    campaign.state().desk.papers.values().filter(|paper| !paper.is_deleted).filter_map(|paper| match &paper.content {
        Content::Table { roll, rows } => Some((&**paper, roll, rows)),
        _ => None,
    })
}

pub fn read(campaign: &Campaign, text: &str, name: Option<&str>) -> Result<(CsvPreview, Command), Refusal> {
    let Grid { columns, rows } = Grid::read(text, &["result"], usual_name)?;
    let usual_dice = columns.iter().find(|name| is_dice(name)).cloned().unwrap_or_default();
    let mut title = name.and_then(crate::import::scene_name).unwrap_or("A table".into());
    let mut found: Vec<(String, String, Vec<TableRow>)> = Vec::new();
    let mut add = |cells: Cells| {
        // A table's name is often written only on its first row.
        title = Some(cell(&cells, "table"))
            .filter(|own| !own.is_empty())
            .map_or(Ok(title.clone()), |own| text::name("A table's name", own))?;
        let place =
            found.iter().position(|(other, ..)| other.to_lowercase() == title.to_lowercase()).unwrap_or(found.len());
        let (_, mut dice, mut rows) =
            found.get(place).cloned().unwrap_or((String::new(), usual_dice.clone(), Vec::new()));
        dice = Some(cell(&cells, "dice")).filter(|own| !own.is_empty()).map_or(dice, String::from);
        let (from, to) = range(&cells, rows.last().map_or(1, |last| last.to.saturating_add(1)))?;
        rows.push(TableRow { from, to, text: cell(&cells, "result").into() });
        check_table(&dice, &rows)?;
        match found.get_mut(place) {
            Some(table) => (table.1, table.2) = (dice, rows),
            None => found.push((title.clone(), dice, rows)),
        }
        Ok(format!("{title}, {from} to {to}"))
    };
    let row = |(row, cells): (u64, Result<Cells, Refusal>)| {
        CsvRow::new(row, cells.as_ref().map_or("", |cells| cell(cells, "result")), cells.clone().and_then(&mut add))
    };
    let is_ignored = |name: &String| !name.is_empty() && !COLUMNS.contains(&&**name) && !is_dice(name);
    let preview = CsvPreview {
        rows: rows.into_iter().map(row).collect(),
        ignored: columns.into_iter().filter(is_ignored).collect(),
    };
    for (title, dice, rows) in found.iter().filter(|_| preview.check().is_ok()) {
        check_dice(dice, rows)
            .map_err(|fault| Refusal::Invalid(format!("{title}: {fault} Add a column called Dice.")))?;
    }
    let draft = |(title, roll, rows): (String, String, Vec<TableRow>)| Draft {
        paper: tables(campaign)
            .find(|(old, ..)| old.title.to_lowercase() == title.to_lowercase())
            .map(|(old, ..)| old.id),
        title: Some(title),
        content: Some(Content::Table { roll, rows }),
        ..Draft::default()
    };
    Ok((preview, Command::WriteAll { papers: found.into_iter().map(draft).collect() }))
}

pub fn write(campaign: &Campaign) -> (Vec<String>, Vec<Cells>) {
    let mut all: Vec<_> = tables(campaign).collect();
    all.sort_by_key(|(paper, ..)| &paper.title);
    let rows = all.into_iter().flat_map(|(paper, roll, rows)| {
        rows.iter()
            .map(|row| [paper.title.clone(), roll.clone(), row.from.to_string(), row.to.to_string(), row.text.clone()])
    });
    (
        COLUMNS[..5].iter().map(ToString::to_string).collect(),
        rows.map(|row| COLUMNS.map(String::from).into_iter().zip(row).collect()).collect(),
    )
}
