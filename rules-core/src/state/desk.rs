//! What is prepared and written down: the journal, tables, uploads and folders. No rule reads it, and no rewind changes it.

use std::collections::BTreeSet;
use std::sync::Arc;

use imbl::OrdMap;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use uuid::Uuid;

use super::{Member, Role, State};
use crate::ids::{Key, LineId, MemberId};

const SECRET_FENCE: &str = ":::";

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Desk {
    pub papers: OrdMap<Uuid, Arc<Paper>>,
    /// Where scenes and characters are filed.
    pub shelves: OrdMap<Uuid, Shelf>,
    pub sounds: Vec<Sound>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Paper {
    pub id: Uuid,
    pub title: String,
    pub content: Content,
    /// The player whose note it is. With none, it is the GMs'.
    pub author: Option<MemberId>,
    pub shelf: Shelf,
    pub readers: Readers,
    pub is_deleted: bool,
    /// How often it has been saved, and how often that changed what its readers see.
    pub edition: u32,
    pub open_edition: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(tag = "kind", rename_all = "kebab-case", deny_unknown_fields)]
pub enum Content {
    /// Markdown. From a line `:::gm` to a line `:::`, it is for its keepers alone.
    Page {
        text: String,
    },
    /// With no `roll`, one die as large as the highest `to`.
    Table {
        #[serde(default)]
        roll: String,
        rows: Vec<TableRow>,
    },
    Encounter {
        cast: Vec<Extra>,
    },
    /// An upload. The paper's id is the file's.
    Picture {},
    Sound {},
    SavePoint {
        line: LineId,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct TableRow {
    pub from: i32,
    pub to: i32,
    /// `[[2d6]]` in it is rolled, and so is `[[Another table]]`.
    pub text: String,
}

/// So many of a ready-made character.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Extra {
    pub template: Key,
    pub count: i32,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Shelf {
    /// `/` sets apart the folders of a path.
    pub folder: String,
    pub is_archived: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Readers {
    pub everyone: bool,
    pub members: BTreeSet<MemberId>,
}

/// An upload that plays, and repeats, for everyone.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Sound {
    pub channel: Channel,
    pub upload: Uuid,
    /// When it began, in milliseconds since 1970 by the server's clock.
    pub since: i64,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Channel {
    Music,
    Ambience,
}

impl Paper {
    /// A GM who looks through a player's eyes isn't to read their notes.
    pub fn is_kept_by(&self, member: Member) -> bool {
        self.author.map_or(member.is_gm(), |author| author == member.id && !member.borrowed)
    }

    pub fn is_read_by(&self, member: Member) -> bool {
        let is_named = self.readers.members.contains(&member.id) && (self.author.is_none() || !member.borrowed);
        self.is_kept_by(member) || (!self.is_deleted && (self.readers.everyone || is_named))
    }

    pub fn content_for(&self, member: Member) -> Content {
        if self.is_kept_by(member) { self.content.clone() } else { self.content.open() }
    }
}

impl Content {
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Page { .. } => "page",
            Self::Table { .. } => "table",
            Self::Encounter { .. } => "encounter",
            Self::Picture {} => "picture",
            Self::Sound {} => "sound",
            Self::SavePoint { .. } => "save-point",
        }
    }

    /// Without its secret passages. One that is never closed runs to the end, and any line that holds `:::gm` opens one,
    /// so that a slip hides too much and never too little.
    pub fn open(&self) -> Self {
        let Self::Page { text } = self else { return self.clone() };
        let (mut depth, mut is_code) = (0, false);
        let is_open = |line: &&str| {
            let bare: String = line.chars().filter(|c| !c.is_whitespace()).flat_map(char::to_lowercase).collect();
            is_code ^= depth > 0 && (bare.starts_with("```") || bare.starts_with("~~~"));
            let (opens, closes) = (bare.contains(":::gm"), bare == SECRET_FENCE && depth > 0 && !is_code);
            depth += i32::from(opens) - i32::from(closes);
            depth == 0 && !closes
        };
        Self::Page { text: text.lines().filter(is_open).collect::<Vec<_>>().join("\n") }
    }
}

impl State {
    pub fn paper(&self, member: Member, id: Uuid) -> Option<&Arc<Paper>> {
        self.desk.papers.get(&id).filter(|paper| paper.is_read_by(member))
    }

    /// Whether an upload is playing, has been shown to a member, or is in a GM's page that has.
    pub fn shows_upload(&self, member: Member, upload: Uuid) -> bool {
        let name = upload.to_string();
        let holds = |paper: &Paper| matches!(paper.content_for(member), Content::Page { text } if text.contains(&name));
        let mut shown = self.desk.papers.values().filter(|paper| paper.author.is_none() && paper.is_read_by(member));
        member.role == Role::Gm
            || self.desk.sounds.iter().any(|sound| sound.upload == upload)
            || shown.any(|paper| paper.id == upload || holds(paper))
    }
}
