//! The campaign's own catalogue: the game's entries, and what its GM has added.

use std::sync::Arc;

use serde::Deserialize;

use super::Campaign;
use crate::catalogue::Entry;
use crate::encounter::{Resolution, Step, Table};
use crate::log::Wording;
use crate::refusal::Refusal;
use crate::state::{Change, Homebrew, Member};
use crate::systems::{Design, SystemId};

impl Campaign {
    pub fn table(&self) -> Table<'_> {
        let (built_in, homebrew) = (self.system.table(), &*self.state.homebrew);
        if *homebrew == Homebrew::default() {
            return built_in;
        }
        let catalogue = self.catalogue.get(|| {
            let designed =
                homebrew.sheet.as_deref().and_then(|sheet| Design::deserialize(sheet).ok()?.catalogue().ok());
            designed.unwrap_or_else(|| built_in.catalogue.clone())
        });
        Table { catalogue, ..built_in }
    }

    /// Those that a member may know of.
    pub fn entries(&self, viewer: Member) -> impl Iterator<Item = &Entry> {
        self.table().catalogue.entries().filter(move |entry| viewer.is_gm() || !entry.is_secret)
    }

    pub fn design(&self, viewer: Member) -> Result<&Design, Refusal> {
        match self.system {
            _ if !viewer.is_gm() => Err(Refusal::GmOnly),
            SystemId::Freeform => Ok(Design::in_use(self.table().catalogue)),
            _ => Err(Refusal::invalid("Only a freeform campaign has a sheet to design.")),
        }
    }
}

/// Characters keep the values of fields that are gone, so a field that comes back loses nothing.
pub fn set_sheet(cx: &mut Resolution, sheet: &Design) -> Step<()> {
    sheet.clone().catalogue()?;
    cx.emit(Change::SheetSet(Arc::new(serde_json::to_value(sheet).map_err(Refusal::invalid)?)));
    cx.write([(crate::log::Audience::GMS, Wording::note(format!("The sheet is now “{}”", sheet.name.trim())))]);
    Ok(())
}
