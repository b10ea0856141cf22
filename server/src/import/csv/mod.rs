//! NPCs, items and roll tables, to and from CSV as spreadsheets save it.

mod entries;
mod grid;
mod npcs;
mod tables;

use rules_core::{Campaign, Command, Refusal};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

const FAULTS_NAMED: usize = 10;

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, ToSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Subject {
    Npcs,
    Items,
    Tables,
}

#[derive(Serialize, ToSchema)]
pub struct CsvPreview {
    rows: Vec<CsvRow>,
    /// The columns that mean nothing here, and were passed over.
    ignored: Vec<String>,
}

#[derive(Serialize, ToSchema)]
pub struct CsvRow {
    /// As a spreadsheet numbers it.
    row: u64,
    name: String,
    /// What it was read as.
    reading: String,
    fault: Option<String>,
}

impl CsvRow {
    fn new(row: u64, name: &str, read: Result<String, Refusal>) -> Self {
        Self {
            row,
            name: name.into(),
            fault: read.as_ref().err().map(Refusal::to_string),
            reading: read.unwrap_or_default(),
        }
    }
}

impl CsvPreview {
    pub fn check(&self) -> Result<(), Refusal> {
        let faults: Vec<_> = self
            .rows
            .iter()
            .filter_map(|row| Some(format!("Row {} ({}): {}", row.row, row.name, row.fault.as_ref()?)))
            .collect();
        let more = if faults.len() > FAULTS_NAMED {
            format!(" There are {} more.", faults.len() - FAULTS_NAMED)
        } else {
            String::new()
        };
        match faults.len() {
            0 => Ok(()),
            count => Err(Refusal::Invalid(format!(
                "Nothing was imported. {}{more}",
                faults[..count.min(FAULTS_NAMED)].join(" ")
            ))),
        }
    }
}

/// What each row comes to, and the command that imports the good ones.
pub fn read(
    campaign: &Campaign,
    subject: Subject,
    file: &[u8],
    name: Option<&str>,
) -> Result<(CsvPreview, Command), Refusal> {
    let text = super::text(file)?;
    if subject == Subject::Tables {
        tables::read(campaign, &text, name)
    } else {
        entries::read(campaign, subject, &text)
    }
}

pub fn write(campaign: &Campaign, subject: Subject) -> Result<Vec<u8>, Refusal> {
    grid::write(if subject == Subject::Tables { tables::write(campaign) } else { entries::write(campaign, subject) })
}
