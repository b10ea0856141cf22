//! Updates: what a command touched is projected before and after it, and only what differs is sent.

use std::collections::BTreeSet;
use std::sync::Arc;

use serde::Serialize;
use utoipa::ToSchema;
use uuid::Uuid;

use super::map::{self, ChunkView, MarkView};
use super::project::Lens;
use super::touched::{Things, Touched};
use super::{
    CampaignView, CharacterView, EncounterView, HoardView, OwnView, PaperView, PromptView, TurnView, WaitView,
};
use crate::campaign::Fact;
use crate::ids::CharacterId;
use crate::log::LineView;
use crate::state::{Change, Door, Member, Scene, Seat, Token};

/// Each thing listed replaces the one in the view that has its id, or joins the view. What is empty is left out.
#[derive(Clone, Debug, Default, PartialEq, Serialize, ToSchema)]
pub struct Update {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub campaign: Option<CampaignView>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub own: Option<OwnView>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub members: Vec<Arc<Seat>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub scenes: Vec<Arc<Scene>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub characters: Vec<CharacterView>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub tokens: Vec<Token>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub marks: Vec<MarkView>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub doors: Vec<Door>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub fog: Vec<ChunkView>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub encounters: Vec<EncounterView>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub turns: Vec<TurnView>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub papers: Vec<PaperView>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub hoards: Vec<HoardView>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub waits: Vec<WaitView>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub prompts: Vec<PromptView>,
    /// Whatever has one of these ids leaves the view, from every list. Apply this before the rest.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub removed: BTreeSet<Uuid>,
    /// The characters of yours whose sheet or offers are worth fetching again.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub sheets: Vec<CharacterId>,
    /// For a GM: the walls of your scene are worth fetching again.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub walls: bool,
    /// The campaign's entries are worth fetching again.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub entries: bool,
    /// Which lines are undone has changed, so the log is worth fetching again.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub rewound: bool,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub lines: Vec<LineView>,
}

impl Touched<'_> {
    /// The latest action is dear to project, and most commands leave it alone.
    fn may_change_own(&self, viewer: Member) -> bool {
        let is_own = |fact: &Fact| {
            matches!(
                fact,
                Fact::Latest(_) | Fact::Rewound(_) | Fact::Changed(Change::EditMade(..) | Change::RollsSaved(..))
            )
        };
        !viewer.is_gm() || self.decision.facts.iter().any(is_own)
    }

    fn has_new_entries(&self, viewer: Member) -> bool {
        match Arc::ptr_eq(&self.before.state().homebrew, &self.after.state().homebrew) {
            true => self.touches_characters() && self.before.secrets_held(viewer) != self.after.secrets_held(viewer),
            false => self.before.entries(viewer) != self.after.entries(viewer),
        }
    }

    /// None if nothing changed that the viewer may know of, since even an empty message would tell them something.
    pub fn update(&self, viewer: Member) -> Option<Update> {
        let (old, new) = (Lens { campaign: self.before, viewer }, Lens { campaign: self.after, viewer });
        let (things, mut diff) = (self.things(viewer), Diff { old, new, removed: BTreeSet::new() });
        let asked = |lens: Lens, id| lens.prompts().any(|(_, prompt)| prompt.id == id);
        diff.removed.extend(old.prompts().filter(|(_, prompt)| !asked(new, prompt.id)).map(|(_, prompt)| prompt.id.0));
        let fresh = new.prompts().filter(|(_, prompt)| !asked(old, prompt.id));
        let is_yours =
            |id: &&CharacterId| self.after.state().known(viewer, **id).is_some_and(|one| viewer.controls(one));

        let mut update = Update {
            campaign: Some(new.heading()).filter(|heading| *heading != old.heading()),
            own: self.may_change_own(viewer).then(|| new.own()).filter(|own| *own != old.own()),
            members: diff.of(&things.members, |id| id.0, |lens, id| lens.campaign.state().seats.get(&id).cloned()),
            scenes: diff.of(&things.scenes, |id| id.0, Lens::scene),
            encounters: diff.of(&things.orders, |id| id.0, Lens::encounter),
            turns: diff.of(&things.turns, |id| id.0, Lens::turn),
            waits: diff.of(&things.actions, |id| id.0, Lens::wait),
            prompts: fresh.map(|(action, prompt)| PromptView::of(action, prompt)).collect(),
            sheets: things.characters.iter().filter(is_yours).copied().collect(),
            lines: self.decision.lines.iter().filter_map(|line| line.read_by(viewer)).collect(),
            entries: self.has_new_entries(viewer),
            rewound: matches!(self.decision.facts.first(), Some(Fact::Rewound(_))),
            papers: diff.of(&things.papers, |id| id, Lens::paper),
            hoards: diff.of(&things.hoards, |id| id, Lens::hoard),
            ..Update::default()
        };
        diff.cast(&things, &mut update);
        if self.moves_sight() {
            diff.map(&mut update);
        }
        update.removed = diff.removed;
        (update != Update::default()).then_some(update)
    }
}

struct Diff<'a> {
    old: Lens<'a>,
    new: Lens<'a>,
    removed: BTreeSet<Uuid>,
}

impl<'a> Diff<'a> {
    fn of<Id: Copy, T: PartialEq>(
        &mut self,
        ids: &BTreeSet<Id>,
        uuid: impl Fn(Id) -> Uuid,
        project: impl Fn(Lens<'a>, Id) -> Option<T>,
    ) -> Vec<T> {
        let mut replaced = Vec::new();
        for &id in ids {
            match (project(self.old, id), project(self.new, id)) {
                (Some(_), None) => drop(self.removed.insert(uuid(id))),
                (old, Some(new)) if old.as_ref() != Some(&new) => replaced.push(new),
                _ => {}
            }
        }
        replaced
    }

    /// Both lists are in order of id.
    fn between<T: Clone + PartialEq>(&mut self, old: &[T], new: &[T], id: impl Fn(&T) -> Uuid) -> Vec<T> {
        let find = |list: &[T], thing: &T| list.binary_search_by_key(&id(thing), &id).ok();
        self.removed.extend(old.iter().filter(|thing| find(new, thing).is_none()).map(&id));
        new.iter().filter(|thing| find(old, thing).is_none_or(|index| old[index] != **thing)).cloned().collect()
    }

    /// A token shares its character's id, so when only the token leaves the view, the character is sent again.
    fn cast(&mut self, things: &Things, update: &mut Update) {
        update.tokens = self.of(&things.tokens, |id| id.0, Lens::token);
        let (lost, kept): (BTreeSet<_>, _) = things.characters.iter().partition(|id| self.removed.contains(&id.0));
        update.characters = self.of(&kept, |id| id.0, Lens::character);
        update.characters.extend(lost.into_iter().filter_map(|id| self.new.character(id)));
    }

    fn map(&mut self, update: &mut Update) {
        let [old, new] = [self.old, self.new].map(|lens| lens.campaign.state().stage_of(lens.viewer));
        let Some((old, new)) = old.zip(new) else { return };
        update.walls = self.new.viewer.is_gm() && !old.layout.has_same_walls(&new.layout);
        update.marks = self.between(&self.old.marks(), &self.new.marks(), |mark| mark.mark.id);
        if !Arc::ptr_eq(&old.layout, &new.layout) || (new.is_fogged() && !self.new.viewer.is_gm()) {
            let (old, new) = (self.old.picture(), self.new.picture());
            let (changed, gone) = map::chunks(&old, &new);
            (update.fog, update.doors) = (changed, self.between(&old.doors, &new.doors, |door| door.id));
            self.removed.extend(gone);
        }
    }
}
