//! Roll tables and prepared encounters.

use uuid::Uuid;

use super::cast::{self, NewCharacter};
use super::{fights, journal, undo};
use crate::dice::{Dialect, Die, Expression};
use crate::encounter::{Resolution, Step};
use crate::geometry::Point;
use crate::log::{Audience, LineKind, Wording};
use crate::refusal::{Refusal, within};
use crate::state::{Content, Edit, Paper, TableRow};
use crate::text;

const DEPTH_LIMIT: usize = 10;
const ROLL_LIMIT: usize = 100;

pub fn check(roll: &str, rows: &[TableRow]) -> Result<(), Refusal> {
    within("A table's number of rows", rows.len(), 1..=1_000)?;
    if !roll.trim().is_empty() {
        Expression::parse(roll, &Dialect { roll20_habits: false, sheet: &|_| None })?;
    }
    for (index, row) in rows.iter().enumerate() {
        text::message("A row's result", &row.text, 1_000)?;
        within("A row's first number", row.from, if roll.trim().is_empty() { 1 } else { -1_000_000 }..=1_000_000)?;
        within("A row's last number", row.to, row.from..=1_000_000)?;
        if let Some(other) = rows[..index].iter().find(|other| other.from <= row.to && row.from <= other.to) {
            return Err(Refusal::Invalid(format!("Two rows are both for a roll of {}.", row.from.max(other.from))));
        }
    }
    Ok(())
}

/// 2 to 12 could be 2d6 or one flat die, so only a table that starts at 1 can leave out its dice.
pub fn check_dice(roll: &str, rows: &[TableRow]) -> Result<(), Refusal> {
    match rows.iter().map(|row| row.from).min() {
        Some(first @ 2..) if roll.trim().is_empty() => {
            Err(Refusal::Invalid(format!("A table that starts at {first} needs its dice, such as 2d6.")))
        }
        _ => Ok(()),
    }
}

#[derive(Default)]
struct Rolling {
    dice: Vec<Die>,
    steps: Vec<String>,
}

impl Rolling {
    fn throw(&mut self, cx: &mut Resolution, name: &str, formula: &str) -> Step<i32> {
        within("The number of rolls that a table leads to", self.steps.len() + 1, 1..=ROLL_LIMIT)?;
        let (dice, total) = cx.roll(formula)?;
        self.dice.extend(dice.into_iter().take(10));
        self.steps.push(format!("{name} {total}"));
        Ok(total)
    }

    fn table(&mut self, cx: &mut Resolution, table: &Paper, depth: usize) -> Step<String> {
        let Content::Table { roll, rows } = &table.content else { return Err(Refusal::NotFound("table").into()) };
        if depth > DEPTH_LIMIT {
            return Err(
                Refusal::Invalid(format!("“{}” leads on more than {DEPTH_LIMIT} tables deep.", table.title)).into()
            );
        }
        let usual = format!("1d{}", rows.iter().map(|row| row.to).max().unwrap_or(1));
        let total = self.throw(cx, &table.title, if roll.trim().is_empty() { &usual } else { roll })?;
        let mut rest = rows.iter().find(|row| (row.from..=row.to).contains(&total)).map_or("Nothing", |row| &row.text);
        let mut words = String::new();
        while let Some((before, (name, after))) =
            rest.split_once("[[").and_then(|(before, inside)| Some((before, inside.split_once("]]")?)))
        {
            let wanted = name.trim().to_lowercase();
            let is_named = |paper: &Paper| {
                paper.content.kind() == "table" && !paper.is_deleted && paper.title.to_lowercase() == wanted
            };
            let result = match cx.state().desk.papers.values().find(|paper| is_named(paper)).cloned() {
                Some(inner) => self.table(cx, &inner, depth + 1)?,
                None if Expression::parse(name, &Dialect { roll20_habits: false, sheet: &|_| None }).is_ok() => {
                    self.throw(cx, name.trim(), name)?.to_string()
                }
                None => {
                    return Err(Refusal::Invalid(format!(
                        "“{}” names “{name}”, which is neither a table nor a roll.",
                        table.title
                    ))
                    .into());
                }
            };
            (words, rest) = (words + before + &result, after);
        }
        Ok(words + rest)
    }
}

pub fn roll(cx: &mut Resolution, id: Uuid, is_open: bool) -> Step<()> {
    let (table, mut rolling) = (journal::own(cx, id)?, Rolling::default());
    let words = rolling.table(cx, &table, 0)?;
    let line =
        Wording { label: table.title, ..Wording::new(LineKind::Speech, words).with_detail(rolling.steps.join(", ")) };
    cx.write([(if is_open { Audience::Everyone } else { Audience::GMS }, line)]);
    Ok(())
}

/// One undo takes them all away again.
pub fn place(cx: &mut Resolution, id: Uuid, at: Option<Point>, hidden: bool, fight: bool) -> Step<()> {
    let Content::Encounter { cast } = journal::own(cx, id)?.content else {
        return Err(Refusal::NotFound("encounter").into());
    };
    let mut placed = Vec::new();
    for extra in cast.iter().flat_map(|extra| std::iter::repeat_n(extra, extra.count as usize)) {
        placed.push(cast::enter(
            cx,
            &NewCharacter { template: extra.template.clone(), at, hidden, ..NewCharacter::default() },
            None,
        )?);
    }
    undo::record(cx, Edit::Remove(placed));
    cx.settle();
    if fight { fights::start(cx, None, &[], true) } else { Ok(()) }
}
