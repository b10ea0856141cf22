//! The campaign's own catalogue: the game's entries, and what its GM has added.

use std::sync::Arc;

use serde::Deserialize;

use super::{Campaign, cast, vetting};
use crate::catalogue::Entry;
use crate::encounter::{Resolution, Step, Table};
use crate::ids::{CharacterId, Key, icon};
use crate::log::{Audience, Wording};
use crate::refusal::Refusal;
use crate::state::{Brew, Change, Member};
use crate::systems::{Design, SystemId};

impl Campaign {
    /// An entry that this build can no longer read is left out, and stays stored.
    pub fn table(&self) -> Table<'_> {
        let (built_in, homebrew) = (self.system.table(), &*self.state.homebrew);
        if homebrew.sheet.is_none() && homebrew.entries.is_empty() {
            return built_in;
        }
        let catalogue = self.catalogue.get(|| {
            let designed =
                homebrew.sheet.as_deref().and_then(|sheet| Design::deserialize(sheet).ok()?.catalogue().ok());
            let mut catalogue = designed.unwrap_or_else(|| built_in.catalogue.clone());
            homebrew.entries.values().for_each(|brew| drop(catalogue.put_brew(brew)));
            catalogue
        });
        Table { catalogue, ..built_in }
    }

    /// Those that a member may know of. Of a secret one that they have, that is the name.
    pub fn entries(&self, viewer: Member) -> Vec<Entry> {
        let open = self.table().catalogue.entries().filter(|entry| viewer.is_gm() || !entry.is_secret);
        open.cloned().chain(self.secrets_held(viewer)).collect()
    }

    pub(crate) fn secrets_held(&self, viewer: Member) -> Vec<Entry> {
        let (table, ids) = (self.table(), self.state.homebrew.entries.keys());
        let held = ids.filter(|id| table.is_veiled(viewer, id) && table.is_known(&self.state, viewer, id));
        let found = held.filter_map(|id| table.catalogue.entry(id));
        found.map(|entry| Entry::new(&entry.id, &entry.kind, &entry.name, "", entry.icon.clone())).collect()
    }

    /// Any entry as it is written, to copy or to edit.
    pub fn brew(&self, viewer: Member, id: &str) -> Result<Brew, Refusal> {
        viewer.as_gm()?;
        let own = self.state.homebrew.entries.get(id).map(|brew| Brew::clone(brew));
        own.or_else(|| self.table().catalogue.as_brew(id)).ok_or(Refusal::NotFound("entry"))
    }

    pub fn design(&self, viewer: Member) -> Result<&Design, Refusal> {
        viewer.as_gm()?;
        match self.system {
            SystemId::Freeform => Ok(Design::in_use(self.table().catalogue)),
            _ => Err(Refusal::invalid("Only a freeform campaign has a sheet to design.")),
        }
    }

    /// Each of them with its id, or why it can't be used. They can refer to each other.
    pub fn vet(&self, brews: &[Brew]) -> Vec<Result<Brew, Refusal>> {
        vetting::vet(self.table(), &self.state.homebrew, brews)
    }
}

/// Characters keep the values of fields that are gone, so a field that comes back loses nothing.
pub fn set_sheet(cx: &mut Resolution, sheet: &Design) -> Step<()> {
    let catalogue = sheet.clone().catalogue()?;
    if let Some(clash) = cx.state().homebrew.entries.keys().find_map(|id| catalogue.entry(id)) {
        return Err(Refusal::Invalid(format!("{}: a homebrew entry has the id “{}”.", clash.name, clash.id)).into());
    }
    cx.emit(Change::SheetSet(Arc::new(serde_json::to_value(sheet).map_err(Refusal::invalid)?)));
    cx.write([(Audience::GMS, Wording::note(format!("The sheet is now “{}”", sheet.name.trim())))]);
    Ok(())
}

/// All of them, or none. Gives their ids.
pub fn set_entries(cx: &mut Resolution, brews: &[Brew]) -> Step<Vec<Key>> {
    let vetted = vetting::vet(cx.table(), &cx.state().homebrew, brews).into_iter().zip(brews);
    let named = |(vetted, brew): (Result<Brew, Refusal>, &Brew)| {
        vetted
            .map_err(|fault| Refusal::Invalid(format!("{}: {fault}", brew.name.trim()).trim_start_matches(": ").into()))
    };
    let vetted: Vec<_> = vetted.map(named).collect::<Result<_, _>>()?;
    let ids = vetted.iter().map(|brew| brew.id.clone()).collect();
    vetted.into_iter().for_each(|brew| cx.emit(Change::EntrySet(Arc::new(brew))));
    Ok(ids)
}

/// An item that is only a name and some words, made and handed over at once.
pub fn invent(cx: &mut Resolution, name: &str, summary: &str, is_secret: bool, taker: Option<CharacterId>) -> Step<()> {
    let brew = Brew {
        kind: "item".into(),
        name: name.into(),
        summary: summary.into(),
        icon: icon("swap-bag"),
        is_secret,
        ..Brew::default()
    };
    let id = set_entries(cx, &[brew])?.remove(0);
    if let Some(taker) = taker.map(|taker| cast::named(cx, taker)).transpose()? {
        cx.add_items(taker.id, &id, 1);
        cx.note(taker.id, format!("{} is given {}", taker.name(), name.trim()));
    }
    Ok(())
}
