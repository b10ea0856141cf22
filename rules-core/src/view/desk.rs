//! What a viewer is told of papers, hoards and the latest action.

use serde::Serialize;
use utoipa::ToSchema;
use uuid::Uuid;

use super::project::Lens;
use crate::campaign::{Answered, Command};
use crate::encounter::Table;
use crate::ids::{CardId, CharacterId, Key, LineId};
use crate::state::{Hoard, HoardKind, Member, Paper, Readers, Shelf};

/// A paper without its content, which `GET /papers/{paper}` has.
#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
pub struct PaperView {
    pub id: Uuid,
    pub title: String,
    /// `page`, `table`, `encounter`, `picture`, `sound` or `save-point`.
    pub kind: &'static str,
    #[serde(flatten)]
    pub shelf: Shelf,
    /// It changes when the content does.
    pub edition: u32,
    /// Whom it is shown to. Only those who can change it are told.
    pub readers: Option<Readers>,
}

#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
pub struct HoardView {
    pub id: Uuid,
    pub name: String,
    pub kind: HoardKind,
    pub is_open: bool,
    /// In the game's smallest coin, as prices are.
    pub coins: i32,
    pub items: Vec<WareView>,
}

#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
pub struct WareView {
    pub entry: Key,
    pub name: String,
    pub icon: Key,
    pub quantity: i32,
    /// A merchant's, for one.
    pub price: Option<i32>,
}

/// The action that a GM can take back, or play again.
#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
pub struct LatestView {
    pub line: LineId,
    pub card: Option<CardId>,
    /// Whose act it was, if it has a modifier to change.
    pub actor: Option<CharacterId>,
    pub target: Option<CharacterId>,
    pub answers: Vec<Answered>,
}

impl PaperView {
    /// A folder's name can be a secret, so only keepers are told it.
    pub fn of(paper: &Paper, viewer: Member) -> Self {
        let is_kept = paper.is_kept_by(viewer);
        Self {
            id: paper.id,
            title: paper.title.clone(),
            kind: paper.content.kind(),
            shelf: if is_kept { paper.shelf.clone() } else { Shelf::default() },
            edition: if is_kept { paper.edition } else { paper.open_edition },
            readers: is_kept.then(|| paper.readers.clone()),
        }
    }
}

impl HoardView {
    pub(super) fn of(table: Table, hoard: &Hoard) -> Self {
        let ware = |(item, price): &(crate::state::Item, Option<i32>)| {
            let entry = table.catalogue.entry(&item.entry)?;
            let price = (hoard.kind == HoardKind::Merchant).then(|| table.price(&entry.id, *price));
            Some(WareView {
                entry: entry.id.clone(),
                name: entry.name.clone(),
                icon: entry.icon.clone(),
                quantity: item.quantity,
                price,
            })
        };
        let Hoard { id, kind, is_open, .. } = *hoard;
        Self {
            id,
            name: hoard.name.clone(),
            kind,
            is_open,
            coins: hoard.stock.coins,
            items: hoard.stock.items.iter().filter_map(ware).collect(),
        }
    }
}

impl Lens<'_> {
    pub fn paper(self, id: Uuid) -> Option<PaperView> {
        self.campaign
            .state()
            .paper(self.viewer, id)
            .filter(|paper| !paper.is_deleted)
            .map(|paper| PaperView::of(paper, self.viewer))
    }

    pub fn hoard(self, id: Uuid) -> Option<HoardView> {
        let hoard = self
            .campaign
            .state()
            .hoards
            .get(&id)
            .filter(|hoard| !hoard.is_deleted && (hoard.is_open || self.viewer.is_gm()))?;
        Some(HoardView::of(self.campaign.table(), hoard))
    }

    pub fn latest(self) -> Option<LatestView> {
        let deed = self.campaign.latest().filter(|_| self.viewer.is_gm())?;
        let act = if let Some(Command::Act(act)) = deed.command() { Some(act) } else { None };
        let (actor, target) = (act.as_ref().map(|act| act.character), act.and_then(|act| act.aimed_at()));
        Some(LatestView { line: deed.line?, card: deed.card, actor, target, answers: deed.answers.clone() })
    }
}
