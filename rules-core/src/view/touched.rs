//! Which things a decision touched, and whose updates can differ.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::sync::Arc;

use crate::campaign::{Campaign, Decision, Fact};
use crate::ids::{ActionId, CharacterId, EncounterId, MemberId, SceneId};
use crate::state::{Change, CharacterChange, Member, Senses, Stage, State, Token};

pub struct Touched<'a> {
    pub(super) before: &'a Campaign,
    pub(super) after: &'a Campaign,
    pub(super) decision: &'a Decision,
    things: Things,
    /// Fog, marks or a split party may give every member a view of their own.
    is_personal: bool,
    /// Otherwise, the members whose update may differ from a bystander's.
    concerned: BTreeSet<MemberId>,
}

#[derive(Clone, Default)]
pub(super) struct Things {
    pub members: BTreeSet<MemberId>,
    pub scenes: BTreeSet<SceneId>,
    pub characters: BTreeSet<CharacterId>,
    pub tokens: BTreeSet<CharacterId>,
    pub orders: BTreeSet<EncounterId>,
    pub turns: BTreeSet<EncounterId>,
    pub actions: BTreeSet<ActionId>,
    pub papers: BTreeSet<uuid::Uuid>,
    pub hoards: BTreeSet<uuid::Uuid>,
}

impl Things {
    fn note(&mut self, change: &Change, after: &State) {
        match change {
            Change::Seated(seat) => drop(self.members.insert(seat.id)),
            Change::Unseated(member) => drop(self.members.insert(*member)),
            Change::PaperSet(paper) => drop(self.papers.insert(paper.id)),
            Change::HoardSet(hoard) => drop(self.hoards.insert(hoard.id)),
            // Once is enough, however many entries come at a time.
            Change::SheetSet(_) | Change::EntrySet(_)
                if self.characters.len() < after.characters.len() || self.hoards.len() < after.hoards.len() =>
            {
                self.characters.extend(after.characters.keys());
                self.hoards.extend(after.hoards.keys());
            }
            Change::SettingsChanged(_) => self
                .characters
                .extend(after.characters.values().filter(|one| one.profile.owner.is_some()).map(|one| one.id)),
            Change::SceneSet(scene) => drop(self.scenes.insert(scene.id)),
            Change::SceneDeleted(scene, _) => {
                self.scenes.insert(*scene);
                after.tokens_on(*scene).iter().for_each(|token| self.note_all_of(token.id, after));
            }
            Change::CharacterMade(character) => self.note_all_of(character.id, after),
            Change::TokenPlaced(Token { id, .. })
            | Change::Character(id, CharacterChange::Described(_) | CharacterChange::Deleted) => {
                self.note_all_of(*id, after)
            }
            Change::Character(id, _) => drop(self.characters.insert(*id)),
            Change::TokenMoved(id, ..) => drop(self.tokens.insert(*id)),
            Change::TurnBegan(id, _) => drop(self.turns.insert(*id)),
            Change::OrderSet(encounter) => self.note_encounter(encounter.id),
            Change::EncounterEnded(id) => self.note_encounter(*id),
            _ => {}
        }
    }

    /// For a change that can alter who knows of a character.
    fn note_all_of(&mut self, id: CharacterId, after: &State) {
        self.characters.insert(id);
        self.tokens.insert(id);
        if let Some(encounter) = after.characters[&id].encounter {
            self.note_encounter(encounter);
        }
    }

    fn note_encounter(&mut self, id: EncounterId) {
        self.orders.insert(id);
        self.turns.insert(id);
    }
}

impl<'a> Touched<'a> {
    pub fn by(decision: &'a Decision, before: &'a Campaign, after: &'a Campaign) -> Self {
        let actions = before.open_actions().keys().chain(after.open_actions().keys()).copied().collect();
        let (mut things, mut concerned) = (Things { actions, ..Things::default() }, BTreeSet::new());
        for fact in &decision.facts {
            match fact {
                Fact::Changed(Change::RollsSaved(member, _) | Change::EditMade(member, ..)) => {
                    concerned.insert(*member);
                }
                Fact::Changed(change) => things.note(change, after.state()),
                _ => {}
            }
        }
        let [was, is] = [before, after].map(|campaign| &campaign.state().retreats);
        concerned
            .extend(was.keys().filter(|id| !is.contains_key(*id)).chain(is.keys().filter(|id| !was.contains_key(*id))));
        let fighting = [before, after].map(|campaign| {
            let fights = things.orders.iter().filter_map(|id| campaign.state().encounters.get(id));
            fights.flat_map(|fight| fight.characters()).collect::<BTreeSet<_>>()
        });
        things.characters.extend(fighting[0].symmetric_difference(&fighting[1]));
        let is_plain = |stage: &Stage| {
            !stage.is_fogged()
                && stage.layout.marks.is_empty()
                && stage.tokens.iter().all(|token| token.senses == Senses::default())
        };
        let is_shared =
            |state: &State| state.sent.is_empty() && state.shown.is_none_or(|id| is_plain(&state.scenes[&id]));
        let is_personal = !is_shared(before.state())
            || !is_shared(after.state())
            || before.state().shown != after.state().shown
            || !things.papers.is_empty()
            || !Arc::ptr_eq(&before.state().homebrew, &after.state().homebrew);
        let mut touched = Self { before, after, decision, things, is_personal, concerned };
        for campaign in [before, after].into_iter().filter(|_| !is_personal) {
            let members = touched.concerned_in(campaign);
            touched.concerned.extend(members);
        }
        touched
    }

    pub(super) fn touches_characters(&self) -> bool {
        !self.things.characters.is_empty()
    }

    pub(super) fn moves_sight(&self) -> bool {
        !self.before.state().has_same_visions(self.after.state())
    }

    /// With whoever came into or went out of this viewer's sight.
    pub(super) fn things(&self, viewer: Member) -> Cow<'_, Things> {
        if !self.is_personal || !self.moves_sight() || viewer.is_gm() {
            return Cow::Borrowed(&self.things);
        }
        let (mut things, states) = (self.things.clone(), [self.before.state(), self.after.state()]);
        let [was, is] = states.map(|state| {
            let (stage, vision) = (state.stage_of(viewer), state.vision(viewer));
            things.scenes.extend(stage.map(|stage| stage.scene.id));
            let tokens = stage.into_iter().flat_map(|stage| stage.tokens.iter());
            tokens
                .filter(|token| state.spots(viewer, vision.as_deref(), token))
                .map(|token| token.id)
                .collect::<BTreeSet<_>>()
        });
        was.symmetric_difference(&is).for_each(|id| things.note_all_of(*id, states[1]));
        Cow::Owned(things)
    }

    fn concerned_in(&self, campaign: &Campaign) -> Vec<MemberId> {
        let (state, things) = (campaign.state(), &self.things);
        let actions = || campaign.open_actions().values();
        let asked = actions().flat_map(|action| action.unanswered().filter_map(|prompt| prompt.question.character));
        let fighting =
            things.turns.iter().filter_map(|id| state.encounters.get(id)).flat_map(|fight| fight.characters());
        let engaged = actions().flat_map(|action| &action.engaged).chain(&things.tokens).copied();
        let is_unusual = |id: &CharacterId| {
            let owned = state.characters.get(id).filter(|one| one.profile.owner.is_some());
            owned.is_some_and(|one| {
                state.token_of(one).is_none_or(|token| {
                    token.hidden || token.locked || token.dark_sight > 0.0 || Some(token.scene) != state.shown
                })
            })
        };
        let characters =
            things.characters.iter().copied().chain(asked).chain(fighting.chain(engaged).filter(is_unusual));
        let changed = things.characters.iter().filter_map(|id| state.characters.get(id));
        let characters = characters.chain(changed.flat_map(|one| &one.effects).filter_map(|effect| effect.source));
        let owners = characters.filter_map(|id| state.characters.get(&id)?.profile.owner);
        let readers =
            self.decision.lines.iter().flat_map(|line| &line.wordings).flat_map(|(audience, _)| audience.named());
        owners.chain(actions().map(|action| action.origin.by.id)).chain(readers.copied()).collect()
    }

    /// Members with equal audiences get equal updates, so each is serialised once.
    pub fn audience(&self, viewer: Member) -> (bool, Option<Member>) {
        (viewer.is_gm(), Some(viewer).filter(|viewer| self.is_personal || self.concerned.contains(&viewer.id)))
    }
}
