//! A whole server: every table and every file.

use std::fs::File;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use zip::ZipWriter;

use super::{Format, MANIFEST, open, read_files, rows, start_text, wait, write_files, write_line};
use crate::files::Files;
use crate::store::Store;

fn format() -> Format {
    Format { format: "astragal-backup".into(), version: 1 }
}

#[derive(Serialize, Deserialize)]
struct Manifest {
    #[serde(flatten)]
    format: Format,
    /// The last migration that had run.
    schema: i64,
    made_at: i64,
}

fn name_of(table: &str) -> String {
    format!("tables/{table}.jsonl")
}

/// The file appears only once it is whole, and only its owner can read it. Files come after the tables, so that every
/// one that they name is there.
pub fn back_up(store: &Store, files: &Files, to: &Path) -> Result<()> {
    let schema = wait(store.schema())?;
    ensure!(schema > 0, "there is no Astragal database there. Check --data-dir and DATABASE_URL");
    let folder = to.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let partial =
        tempfile::NamedTempFile::new_in(folder).with_context(|| format!("can't write in {}", folder.display()))?;
    let mut zip = ZipWriter::new(partial.reopen()?);
    start_text(&mut zip, MANIFEST)?;
    write_line(&mut zip, &Manifest { format: format(), schema, made_at: crate::now() })?;
    wait(store.dump(|table, row| match row {
        Some(row) => write_line(&mut zip, &row),
        None => start_text(&mut zip, &name_of(&table.name)),
    }))?;
    write_files(&mut zip, files, "")?;
    zip.finish()?.sync_all()?;
    partial.persist(to).with_context(|| format!("can't write {}", to.display()))?;
    Ok(())
}

/// Into a database that has never been used, so that nothing is ever overwritten.
pub fn restore(store: &Store, files: &Files, from: &Path) -> Result<()> {
    let file = || File::open(from).with_context(|| format!("can't read {}", from.display()));
    let (mut zip, Manifest { schema, .. }) =
        open(file()?, &format(), u64::MAX).context("that backup can't be restored")?;
    ensure!(schema <= Store::latest_schema(), "that backup is from a newer Astragal. Upgrade this one first");
    let found = wait(store.schema())?;
    let is_unused = found == 0 || (found <= schema && !wait(store.has_admin())?);
    ensure!(is_unused, "this database is in use. Restore into a new data folder, or an empty PostgreSQL database");
    wait(store.migrate_to(schema))?;
    for table in wait(store.tables())? {
        zip.by_name(&name_of(&table.name)).with_context(|| format!("that backup has no table {}", table.name))?;
    }
    read_files(&mut zip, files, "")?;

    // A zip's reader borrows it, so each table is unpacked to a file that can be read at the database's pace.
    let mut current: Option<(String, Box<dyn Iterator<Item = _>>)> = None;
    wait(store.fill(|table, most| {
        if current.as_ref().is_none_or(|(name, _)| *name != table.name) {
            let mut unpacked = files.scratch()?;
            std::io::copy(&mut zip.by_name(&name_of(&table.name))?, &mut unpacked)?;
            std::io::Seek::rewind(&mut unpacked)?;
            current = Some((table.name.clone(), Box::new(rows(unpacked))));
        }
        current.iter_mut().flat_map(|(_, rows)| rows.take(most)).collect()
    }))?;
    wait(store.migrate())
}
