//! Zip files that hold one campaign, or a whole server. docs/archives.md gives their formats.
//!
//! All of it blocks, so it runs off the rooms' threads.

mod backup;
mod campaign;
mod schedule;

use std::fs::File;
use std::io::{BufRead, BufReader, Read, Write};

use anyhow::{Context, Result, anyhow, bail, ensure};
pub use backup::{back_up, restore};
pub use campaign::{export, import};
pub use schedule::{back_up_daily, back_up_into_folder};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use tokio::runtime::Handle;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

use crate::files::Files;

const MANIFEST: &str = "manifest.json";
const FILES: &str = "files/";
/// The most that one row or one file can come to, unpacked.
const PIECE_LIMIT: u64 = 256 << 20;

type Zip = ZipArchive<File>;

/// What every manifest starts with.
#[derive(Serialize, Deserialize)]
struct Format {
    format: String,
    version: u32,
}

fn wait<T>(work: impl Future<Output = T>) -> T {
    Handle::current().block_on(work)
}

fn start_text(zip: &mut ZipWriter<File>, name: &str) -> Result<()> {
    Ok(zip.start_file(name, SimpleFileOptions::default().compression_level(Some(2)).large_file(true))?)
}

fn write_line(zip: &mut ZipWriter<File>, value: &impl Serialize) -> Result<()> {
    Ok(zip.write_all((serde_json::to_string(value)? + "\n").as_bytes())?)
}

/// Pictures and sounds are already compressed.
fn write_files(zip: &mut ZipWriter<File>, files: &Files, folder: &str) -> Result<()> {
    for path in wait(files.list(folder))? {
        // A refused upload may be taken away meanwhile.
        if let Some(bytes) = wait(files.get(&format!("{folder}/{path}")))? {
            zip.start_file(
                format!("{FILES}{path}"),
                SimpleFileOptions::default().compression_method(CompressionMethod::Stored),
            )?;
            zip.write_all(&bytes)?;
        }
    }
    Ok(())
}

fn read_files(zip: &mut Zip, files: &Files, folder: &str) -> Result<()> {
    for index in 0..zip.len() {
        let mut file = zip.by_index(index)?;
        if let Some(path) = file.name()?.strip_prefix(FILES).filter(|_| file.is_file()).map(String::from) {
            let mut bytes = Vec::new();
            file.read_to_end(&mut bytes)?;
            wait(files.put(&format!("{folder}/{path}"), bytes.into()))?;
        }
    }
    Ok(())
}

/// Reads its manifest, and then all of it against its checksums, so that nothing is taken from a damaged one.
fn open<Manifest: DeserializeOwned>(file: File, expected: &Format, most_bytes: u64) -> Result<(Zip, Manifest)> {
    let mut zip = ZipArchive::new(file).map_err(|_| anyhow!("it is not a zip file, or has been cut short"))?;
    let mut manifest = Vec::new();
    zip.by_name(MANIFEST)
        .map_err(|_| anyhow!("it has no {MANIFEST}"))?
        .take(1 << 20)
        .read_to_end(&mut manifest)
        .context("its manifest is damaged")?;
    let Format { format, version } = serde_json::from_slice(&manifest).context("its manifest is damaged")?;
    ensure!(format == expected.format, "it is an {format}, and not an {}", expected.format);
    ensure!(version <= expected.version, "it is from a newer Astragal (format {version}). Upgrade this server first");
    let mut room = most_bytes;
    for index in 0..zip.len() {
        let file = zip.by_index(index).context("it is damaged")?;
        let name = file.name()?.into_owned();
        let is_plain = |part: &str| {
            !part.starts_with('.') && part.bytes().all(|c| c.is_ascii_alphanumeric() || b"-._".contains(&c))
        };
        ensure!(name.split('/').all(is_plain), "it holds a file called {name:?}, which Astragal never writes");
        let most = if name.starts_with(FILES) { room.min(PIECE_LIMIT) } else { room };
        match std::io::copy(&mut file.take(most.saturating_add(1)), &mut std::io::sink()) {
            Ok(size) if size <= most => room -= size,
            Ok(_) => bail!(
                "unpacked, it passes the limit of {} MB for a file, or {} GB in all",
                PIECE_LIMIT >> 20,
                most_bytes >> 30
            ),
            Err(fault) => bail!("{name} is damaged: {fault}"),
        }
    }
    Ok((zip, serde_json::from_slice(&manifest).context("its manifest is damaged")?))
}

/// One value from each line.
fn rows<T: DeserializeOwned>(file: impl Read) -> impl Iterator<Item = Result<T>> {
    let (mut file, mut line) = (BufReader::new(file), Vec::new());
    std::iter::from_fn(move || {
        line.clear();
        match file.by_ref().take(PIECE_LIMIT).read_until(b'\n', &mut line) {
            Ok(0) => None,
            read => Some(read.map_err(Into::into).and_then(|_| Ok(serde_json::from_slice(&line)?))),
        }
    })
}
