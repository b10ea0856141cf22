//! The games. A new one adds its folder here and under `content/`, and a variant to [`SystemId`].

mod blue_rose;
mod eaetheria;
mod freeform;
mod rogue_lineage;
mod titans;

use std::sync::OnceLock;

pub use freeform::Design;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::catalogue::Catalogue;
use crate::encounter::{System, Table};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "kebab-case")]
pub enum SystemId {
    Titans,
    RogueLineage,
    Eaetheria,
    BlueRose,
    Freeform,
}

impl SystemId {
    pub const ALL: [Self; 5] = [Self::Titans, Self::RogueLineage, Self::Eaetheria, Self::BlueRose, Self::Freeform];

    /// The game with its built-in content, which is read on first use.
    pub fn table(self) -> Table<'static> {
        static CATALOGUES: [OnceLock<Catalogue>; SystemId::ALL.len()] =
            [const { OnceLock::new() }; SystemId::ALL.len()];
        let system: &'static dyn System = match self {
            Self::Titans => &titans::Titans,
            Self::RogueLineage => &rogue_lineage::RogueLineage,
            Self::Eaetheria => &eaetheria::Eaetheria,
            Self::BlueRose => &blue_rose::BlueRose,
            Self::Freeform => &freeform::Freeform,
        };
        Table { system, catalogue: CATALOGUES[self as usize].get_or_init(|| system.catalogue()) }
    }
}
