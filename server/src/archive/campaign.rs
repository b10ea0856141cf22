//! One campaign, with its history and its files.

use std::collections::BTreeSet;
use std::fs::File;
use std::panic::{AssertUnwindSafe, catch_unwind};

use anyhow::{Context, Result, anyhow, ensure};
use rules_core::ids::MemberId;
use rules_core::log::Line;
use rules_core::{Campaign, Fact, Refusal, SystemId, text};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use uuid::Uuid;
use zip::ZipWriter;

use super::{Format, MANIFEST, Zip, open, read_files, rows, start_text, wait, write_files, write_line};
use crate::App;
use crate::api::Problem;
use crate::store::{Enrolled, Event};

const EVENTS: &str = "events.jsonl";
const BATCH: usize = 500;
const UNPACKED_LIMIT: u64 = 32 << 30;

fn format() -> Format {
    Format { format: "astragal-campaign".into(), version: 1 }
}

#[derive(Serialize, Deserialize)]
struct Manifest {
    #[serde(flatten)]
    format: Format,
    name: String,
    system: SystemId,
    events: i64,
    /// Whoever imports it takes this seat.
    exported_by: MemberId,
    members: Vec<Enrolled>,
}

#[derive(Serialize, Deserialize)]
struct Row {
    seq: i64,
    receipt: Uuid,
    member: Option<Uuid>,
    at: i64,
    facts: Box<RawValue>,
    lines: Option<Box<RawValue>>,
    created: Option<Uuid>,
}

/// As far as event `last`.
pub fn export(app: &App, id: Uuid, exported_by: MemberId, last: i64, file: File) -> Result<File> {
    let ((name, system), mut zip) = (wait(app.store.campaign(id))?, ZipWriter::new(file));
    start_text(&mut zip, MANIFEST)?;
    write_line(
        &mut zip,
        &Manifest { format: format(), name, system, events: last, exported_by, members: wait(app.store.members(id))? },
    )?;
    start_text(&mut zip, EVENTS)?;
    for after in (0..last).step_by(BATCH) {
        for Event { seq, receipt, member, at, facts, lines, created, .. } in
            wait(app.store.events(id, after, last.min(after + BATCH as i64)))?
        {
            let (facts, lines) = (RawValue::from_string(facts)?, lines.map(RawValue::from_string).transpose()?);
            write_line(&mut zip, &Row { seq, receipt, member, at, facts, lines, created })?;
        }
    }
    write_files(&mut zip, &app.files, &id.to_string())?;
    Ok(zip.finish()?)
}

/// Plays the whole history through before anything is stored.
fn check(file: File) -> Result<(Zip, Manifest)> {
    let (mut zip, manifest) = open::<Manifest>(file, &format(), UNPACKED_LIMIT)?;
    let (mut campaign, mut count) = (Campaign::new(&text::name("Its name", &manifest.name)?, manifest.system), 0);
    for row in rows::<Row>(zip.by_name(EVENTS).with_context(|| format!("it has no {EVENTS}"))?) {
        count += 1;
        let apply = || {
            let row = row?;
            ensure!(row.seq == count, "it is missing");
            row.lines.map(|lines| serde_json::from_str::<Vec<Line>>(lines.get())).transpose()?;
            let facts: Vec<Fact> = serde_json::from_str(row.facts.get())?;
            catch_unwind(AssertUnwindSafe(|| facts.iter().for_each(|fact| campaign.apply(fact))))
                .map_err(|_| anyhow!("it doesn't follow from those before it"))
        };
        apply().with_context(|| format!("event {count} is damaged"))?;
    }
    ensure!(count == manifest.events, "it should have {} events, and has {count}", manifest.events);
    let (mut ids, mut names) = (BTreeSet::new(), BTreeSet::new());
    for Enrolled { seat, .. } in &manifest.members {
        text::message("A member's name", &seat.name, 100)?;
        ensure!(ids.insert(seat.id) && names.insert(&seat.name), "it has {} twice", seat.name);
    }
    let exporter = manifest
        .members
        .iter()
        .find(|one| one.seat.id == manifest.exported_by && one.seat.member().is_gm() && !one.is_removed);
    let exporter = exporter.context("it names no GM")?.seat.member();
    catch_unwind(AssertUnwindSafe(|| campaign.view(exporter)))
        .map_err(|_| anyhow!("its history doesn't come to a whole campaign"))?;
    Ok((zip, manifest))
}

/// Gives the new campaign's id. No one can reach it until all of it is there.
pub fn import(app: &App, account: Uuid, name: Option<&str>, file: File) -> Result<Uuid, Problem> {
    let refused = |fault| Refusal::Invalid(format!("That archive can't be imported: {fault:#}. Nothing was changed."));
    let ((mut zip, manifest), id) = (check(file).map_err(refused)?, Uuid::new_v4());
    let name = text::name("A campaign's name", name.unwrap_or(&manifest.name))?;
    if let Err(fault) = store(app, id, &name, &mut zip, &manifest)
        .and_then(|()| Ok(wait(app.store.hold(account, id, manifest.exported_by, true))?))
    {
        let _ = wait(app.store.purge(id));
        wait(app.files.discard_folder(&id.to_string()));
        return Err(fault.into());
    }
    Ok(id)
}

fn store(app: &App, id: Uuid, name: &str, zip: &mut Zip, manifest: &Manifest) -> Result<()> {
    wait(app.store.add_campaign(id, name, manifest.system))?;
    manifest.members.iter().try_for_each(|member| wait(app.store.add_member(id, member)))?;
    read_files(zip, &app.files, &id.to_string())?;
    let event = |Row { seq, receipt, member, at, facts, lines, created }| Event {
        campaign: id,
        seq,
        receipt,
        member,
        at,
        facts: facts.get().into(),
        lines: lines.map(|lines| lines.get().into()),
        created,
    };
    let mut events = rows(zip.by_name(EVENTS)?).map(|row| row.map(event));
    while let batch @ [_, ..] = &events.by_ref().take(BATCH).collect::<Result<Vec<_>>>()?[..] {
        wait(app.store.append(&batch.iter().collect::<Vec<_>>()))?;
    }
    wait(app.store.load(id, i64::MAX))?;
    Ok(wait(app.store.index(id))?)
}
