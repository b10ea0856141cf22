//! A spreadsheet's cells: finding its separator and its header, and reading its numbers.

use rules_core::Refusal;
use unicode_normalization::UnicodeNormalization;

const ROW_LIMIT: usize = 5_000;
/// How far down the header can be, under titles and notes.
const HEADER_WITHIN: usize = 30;
/// A spreadsheet would run a cell that starts with one of these.
const FORMULA_STARTS: [char; 7] = ['=', '+', '-', '@', '\t', '\r', '\''];

/// A row's cells, by the names of their columns. Empty ones are left out.
pub type Cells = Vec<(String, String)>;

/// With its number, as a spreadsheet shows it.
pub type Row = (u64, Result<Cells, Refusal>);

pub struct Grid {
    pub columns: Vec<String>,
    pub rows: Vec<Row>,
}

/// "One-handed Damage" becomes `one_handed_damage`. Dots, which set apart the parts of a path, stay.
pub fn column(heading: &str) -> String {
    let words = heading.split(|c: char| !c.is_alphanumeric() && c != '.').filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join("_").to_lowercase()
}

fn records(text: &str, separator: u8) -> Vec<(u64, Vec<String>)> {
    let mut reader =
        csv::ReaderBuilder::new().delimiter(separator).has_headers(false).flexible(true).from_reader(text.as_bytes());
    let (mut all, mut wrapped) = (Vec::new(), 0);
    let unescaped = |cell: &str| {
        cell.strip_prefix('\'').filter(|rest| rest.starts_with(FORMULA_STARTS)).unwrap_or(cell).trim().to_owned()
    };
    for record in reader.records().flatten() {
        // The reader passes over empty lines, and counts a record from the first of them.
        let (line, start) = record.position().map_or((0, 0), |start| (start.line(), start.byte() as usize));
        let skipped =
            text[start..].bytes().take_while(|byte| b"\r\n".contains(byte)).filter(|byte| *byte == b'\n').count()
                as u64;
        all.push((
            (line + skipped).saturating_sub(wrapped),
            record.iter().map(|cell| unescaped(cell.trim()).nfc().collect()).collect(),
        ));
        wrapped += record.iter().map(|cell| cell.matches('\n').count() as u64).sum::<u64>();
    }
    all
}

impl Grid {
    /// The header is the widest row that has one of the `keys`, with whichever separator makes it widest. `rename` gives a
    /// column's usual name.
    pub fn read(text: &str, keys: &[&str], rename: impl Fn(&str) -> &str) -> Result<Self, Refusal> {
        let names = |cells: &[String]| cells.iter().map(|cell| rename(&column(cell)).to_owned()).collect::<Vec<_>>();
        let width = |cells: &[String]| {
            if names(cells).iter().any(|name| keys.contains(&&**name)) {
                cells.iter().filter(|cell| !cell.is_empty()).count()
            } else {
                0
            }
        };
        let candidates = [b'|', b'\t', b';', b','].into_iter().filter_map(|separator| {
            let all = records(text, separator);
            let (place, width) = all
                .iter()
                .take(HEADER_WITHIN)
                .map(|(_, cells)| width(cells))
                .enumerate()
                .rev()
                .max_by_key(|(_, width)| *width)?;
            Some((width, place, all)).filter(|_| width > 0)
        });
        let no_header = || Refusal::Invalid(format!("That file has no header row with a column called “{}”.", keys[0]));
        let (_, place, all) = candidates.max_by_key(|(width, ..)| *width).ok_or_else(no_header)?;
        let columns = names(&all[place].1);
        if let Some(twice) =
            columns.iter().enumerate().find(|(index, name)| !name.is_empty() && columns[..*index].contains(name))
        {
            return Err(Refusal::Invalid(format!("Two columns are both “{}”.", twice.1)));
        }
        let is_data = |cells: &[String]| {
            cells.iter().any(|cell| !cell.is_empty() && !cell.starts_with("```")) && names(cells) != columns
        };
        let named = |cells: &[String]| {
            if ["total", "totals", "sum"].contains(&&*column(&cells[0])) {
                return Err(Refusal::invalid("It looks like a row of totals. Remove it, or give it another name."));
            }
            let name = |(index, cell): (usize, &String)| match columns.get(index).filter(|name| !name.is_empty()) {
                Some(name) => Ok((name.clone(), cell.clone())),
                None => Err(Refusal::Invalid(format!(
                    "“{cell}” is in a column with no heading. A cell that holds the separator needs quotes."
                ))),
            };
            cells.iter().enumerate().filter(|(_, cell)| !cell.is_empty()).map(name).collect()
        };
        let rows: Vec<_> = all[place + 1..]
            .iter()
            .filter(|(_, cells)| is_data(cells))
            .map(|(row, cells)| (*row, named(cells)))
            .collect();
        rules_core::refusal::within("The number of rows under the header", rows.len(), 1..=ROW_LIMIT)?;
        Ok(Self { columns, rows })
    }
}

pub fn cell<'a>(cells: &'a Cells, name: &str) -> &'a str {
    cells.iter().find(|(column, _)| column == name).map_or("", |(_, cell)| cell)
}

/// None if it isn't a number at all. A comma or a point sets off the fraction, unless it could as well set off thousands.
pub fn number(cell: &str) -> Option<Result<f64, Refusal>> {
    let plain: String = cell
        .chars()
        .filter(|c| !c.is_whitespace())
        .map(|c| {
            if matches!(c, '−' | '–') {
                '-'
            } else if c == ',' {
                '.'
            } else {
                c
            }
        })
        .collect();
    let value =
        plain.parse::<f64>().ok().filter(|_| plain.ends_with(|c: char| c.is_ascii_digit()) && plain.is_ascii())?;
    let is_ambiguous =
        plain.split_once('.').is_some_and(|(_, fraction)| fraction.len() == 3 && fraction.parse::<u16>().is_ok())
            && value.abs() >= 1.0;
    Some(if is_ambiguous {
        Err(Refusal::Invalid(format!(
            "“{cell}” could be thousands or a fraction. Write it with no separator of thousands."
        )))
    } else {
        Ok(value)
    })
}

pub fn whole(what: &str, cell: &str) -> Result<i32, Refusal> {
    let value = number(cell).transpose()?.filter(|value| value.fract() == 0.0 && value.abs() < 1e9);
    value
        .map(|value| value as i32)
        .ok_or_else(|| Refusal::Invalid(format!("{what} is “{cell}”, which is not a whole number.")))
}

pub fn flag(cell: &str) -> Option<bool> {
    match &*cell.to_lowercase() {
        "true" | "yes" | "y" | "x" => Some(true),
        "false" | "no" | "n" => Some(false),
        _ => None,
    }
}

/// With a byte order mark, or Excel would not read it as UTF-8.
pub fn write((mut columns, rows): (Vec<String>, Vec<Cells>)) -> Result<Vec<u8>, Refusal> {
    for (name, _) in rows.iter().flatten() {
        columns.extend((!columns.contains(name)).then(|| name.clone()));
    }
    let escaped = |cell: &str| {
        if cell.starts_with(FORMULA_STARTS) && cell.parse::<f64>().is_err() {
            format!("'{cell}")
        } else {
            cell.to_owned()
        }
    };
    let mut writer = csv::Writer::from_writer("\u{feff}".as_bytes().to_vec());
    writer.write_record(&columns).map_err(Refusal::invalid)?;
    for row in &rows {
        writer.write_record(columns.iter().map(|name| escaped(cell(row, name)))).map_err(Refusal::invalid)?;
    }
    writer.into_inner().map_err(Refusal::invalid)
}
