//! Updates: what a command touched is projected before and after it, and only what differs is sent.

use std::collections::BTreeSet;
use std::sync::Arc;

use serde::Serialize;
use utoipa::ToSchema;
use uuid::Uuid;

use super::project::Lens;
use super::{CampaignView, CharacterView, EncounterView, PromptView, TurnView, WaitView};
use crate::campaign::{Campaign, Decision, Fact};
use crate::ids::{ActionId, CharacterId, EncounterId, MemberId, SceneId};
use crate::log::LineView;
use crate::state::{Change, CharacterChange, Member, Scene, Seat, Token};

/// Each thing listed replaces the one in the view that has its id, or joins the view. Empty lists are left out.
#[derive(Clone, Debug, Default, PartialEq, Serialize, ToSchema)]
pub struct Update {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub campaign: Option<CampaignView>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub members: Vec<Arc<Seat>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub scenes: Vec<Arc<Scene>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub characters: Vec<CharacterView>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub tokens: Vec<Token>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub encounters: Vec<EncounterView>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub turns: Vec<TurnView>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub waits: Vec<WaitView>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub prompts: Vec<PromptView>,
    /// Whatever has one of these ids leaves the view, from every list.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub removed: BTreeSet<Uuid>,
    /// The characters of yours whose sheet or offers are worth fetching again.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub sheets: Vec<CharacterId>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub lines: Vec<LineView>,
}

/// What one decision touched.
pub struct Touched<'a> {
    before: &'a Campaign,
    after: &'a Campaign,
    decision: &'a Decision,
    members: BTreeSet<MemberId>,
    scenes: BTreeSet<SceneId>,
    characters: BTreeSet<CharacterId>,
    tokens: BTreeSet<CharacterId>,
    orders: BTreeSet<EncounterId>,
    turns: BTreeSet<EncounterId>,
    actions: BTreeSet<ActionId>,
    /// The players whose update may differ from a bystander's.
    concerned: BTreeSet<MemberId>,
}

impl<'a> Touched<'a> {
    pub fn by(decision: &'a Decision, before: &'a Campaign, after: &'a Campaign) -> Self {
        let mut touched = Self {
            before,
            after,
            decision,
            members: BTreeSet::new(),
            scenes: BTreeSet::new(),
            characters: BTreeSet::new(),
            tokens: BTreeSet::new(),
            orders: BTreeSet::new(),
            turns: BTreeSet::new(),
            actions: before.open_actions().keys().chain(after.open_actions().keys()).copied().collect(),
            concerned: BTreeSet::new(),
        };
        for fact in &decision.facts {
            if let Fact::Changed(change) = fact {
                touched.note(change);
            }
        }
        touched.concerned = [before, after].into_iter().flat_map(|campaign| touched.concerned_in(campaign)).collect();
        touched
    }

    fn note(&mut self, change: &Change) {
        match change {
            Change::SettingsChanged(_) => {}
            Change::Seated(seat) => drop(self.members.insert(seat.id)),
            Change::SceneSet(scene) => drop(self.scenes.insert(scene.id)),
            Change::SceneShown(shown) => {
                for scene in self.before.state().shown.into_iter().chain([*shown]) {
                    self.scenes.insert(scene);
                    self.after.state().tokens_on(scene).iter().for_each(|token| self.note_all_of(token.id));
                }
            }
            Change::CharacterMade(character) => self.note_all_of(character.id),
            Change::TokenPlaced(Token { id, .. })
            | Change::TokenHidden(id, _)
            | Change::Character(id, CharacterChange::Described(_) | CharacterChange::Deleted) => self.note_all_of(*id),
            Change::Character(id, _) => drop(self.characters.insert(*id)),
            Change::TokenMoved(id, ..) => drop(self.tokens.insert(*id)),
            Change::TurnBegan(id, _) => drop(self.turns.insert(*id)),
            Change::OrderSet(encounter) => self.note_encounter(encounter.id),
            Change::EncounterEnded(id) => self.note_encounter(*id),
        }
    }

    /// For a change that can alter who knows of a character.
    fn note_all_of(&mut self, id: CharacterId) {
        self.characters.insert(id);
        self.tokens.insert(id);
        if let Some(encounter) = self.after.state().characters[&id].encounter {
            self.note_encounter(encounter);
        }
    }

    fn note_encounter(&mut self, id: EncounterId) {
        self.orders.insert(id);
        self.turns.insert(id);
    }

    fn concerned_in(&self, campaign: &Campaign) -> Vec<MemberId> {
        let state = campaign.state();
        let actions = || campaign.open_actions().values();
        let asked = actions().flat_map(|action| action.unanswered().filter_map(|prompt| prompt.question.character));
        let fighting = self.turns.iter().filter_map(|id| state.encounters.get(id)).flat_map(|fight| fight.characters());
        let engaged = actions().flat_map(|action| &action.engaged).chain(&self.tokens).copied();
        let unseen = fighting.chain(engaged).filter(|id| {
            state.characters.get(id).is_some_and(|one| one.profile.owner.is_some() && !state.is_public(one))
        });
        let characters = self.characters.iter().copied().chain(asked).chain(unseen);
        let owners = characters.filter_map(|id| state.characters.get(&id)?.profile.owner);
        let readers =
            self.decision.lines.iter().flat_map(|line| &line.wordings).flat_map(|(audience, _)| audience.named());
        owners.chain(actions().map(|action| action.origin.by.id)).chain(readers.copied()).collect()
    }

    /// Members with equal audiences get equal updates, so each is serialised once.
    pub fn audience(&self, viewer: Member) -> (bool, Option<MemberId>) {
        (viewer.is_gm(), self.concerned.get(&viewer.id).copied())
    }

    /// None if nothing changed that the viewer may know of, since even an empty message would tell them something.
    pub fn update(&self, viewer: Member) -> Option<Update> {
        let (old, new) = (Lens { campaign: self.before, viewer }, Lens { campaign: self.after, viewer });
        let mut diff = Diff { old, new, removed: BTreeSet::new() };
        let asked = |lens: Lens, id| lens.prompts().any(|(_, prompt)| prompt.id == id);
        diff.removed.extend(old.prompts().filter(|(_, prompt)| !asked(new, prompt.id)).map(|(_, prompt)| prompt.id.0));
        let fresh = new.prompts().filter(|(_, prompt)| !asked(old, prompt.id));
        let is_yours =
            |id: &&CharacterId| self.after.state().known(viewer, **id).is_some_and(|one| viewer.controls(one));
        let update = Update {
            campaign: Some(new.heading()).filter(|heading| *heading != old.heading()),
            members: diff.of(&self.members, |id| id.0, |lens, id| lens.campaign.state().seats.get(&id).cloned()),
            scenes: diff.of(&self.scenes, |id| id.0, Lens::scene),
            characters: diff.of(&self.characters, |id| id.0, Lens::character),
            tokens: diff.of(&self.tokens, |id| id.0, Lens::token),
            encounters: diff.of(&self.orders, |id| id.0, Lens::encounter),
            turns: diff.of(&self.turns, |id| id.0, Lens::turn),
            waits: diff.of(&self.actions, |id| id.0, Lens::wait),
            prompts: fresh.map(|(action, prompt)| PromptView::of(action, prompt)).collect(),
            removed: diff.removed,
            sheets: self.characters.iter().filter(is_yours).copied().collect(),
            lines: self.decision.lines.iter().filter_map(|line| line.read_by(viewer)).collect(),
        };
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
}
