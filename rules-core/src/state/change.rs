//! The facts that change state. They are the stored format, and applying one runs no rules and reads no content.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::memo::Memo;
use super::stage::{Layout, Memory};
use super::{
    Body, Brew, Character, Door, Edit, Encounter, Feature, Hoard, Item, Making, MapEdit, Paper, Profile, Retreat,
    SavedRoll, Scene, Seat, Settings, Shelf, Sound, Stage, State, Token, Turn,
};
use crate::effects::{Added, Effect};
use crate::geometry::{Bitmap, Facing, Point};
use crate::ids::{CharacterId, EncounterId, Key, MemberId, SceneId};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Change {
    SettingsChanged(Arc<Settings>),
    SheetSet(Arc<serde_json::Value>),
    EntrySet(Arc<Brew>),
    PaperSet(Arc<Paper>),
    /// A scene or a character.
    Shelved(uuid::Uuid, Shelf),
    SoundsSet(Vec<Sound>),
    HoardSet(Arc<Hoard>),
    RetreatSet(MemberId, Option<Arc<Retreat>>),
    Unseated(MemberId),
    ClockSet(i64),
    AlmanacSet(Key, i32),
    Seated(Arc<Seat>),
    RollsSaved(MemberId, Arc<Vec<SavedRoll>>),
    /// With the edit that takes it back.
    EditMade(MemberId, Making, Arc<Edit>),
    SceneSet(Arc<Scene>),
    SceneDeleted(SceneId, bool),
    /// To everyone.
    SceneShown(SceneId),
    MemberSent(MemberId, SceneId),
    MapEdited(SceneId, Arc<MapEdit>),
    /// What is covered, and what is revealed.
    FogPainted(SceneId, Bitmap, Bitmap),
    MemoriesErased(SceneId),
    Explored(SceneId, MemberId, Bitmap),
    DoorsSeen(SceneId, MemberId, Vec<Door>),
    CharacterMade(Arc<Character>),
    Character(CharacterId, CharacterChange),
    /// In place of the character's old token, on whatever scene that was.
    TokenPlaced(Token),
    TokenMoved(CharacterId, Point, Facing),
    OrderSet(Arc<Encounter>),
    TurnBegan(EncounterId, Turn),
    EncounterEnded(EncounterId),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum CharacterChange {
    Described(Profile),
    NumberSet(Key, i32),
    TextSet(Key, String),
    /// One whose amount is 0 is gone.
    FeatureSet(Feature),
    /// Into another body, or with none back to its own.
    Transformed(Option<Arc<Body>>),
    PoolSet(Key, i32),
    /// An item of which none is left, in hand or on the ground, is gone.
    ItemSet(Item),
    EffectBegan(Effect),
    EffectEnded(Key, Option<Key>),
    NextRollSet(Vec<Added>),
    Deleted,
    Restored,
}

impl Change {
    /// Whether a rewind would undo it.
    pub fn is_play(&self) -> bool {
        match self {
            Self::MapEdited(_, edit) => edit.walls.iter().any(|wall| wall.door().is_some()),
            Self::SettingsChanged(_)
            | Self::SheetSet(_)
            | Self::EntrySet(_)
            | Self::SceneSet(_)
            | Self::SceneDeleted(..) => false,
            Self::PaperSet(_) | Self::Shelved(..) | Self::SoundsSet(_) | Self::RetreatSet(..) | Self::EditMade(..) => {
                false
            }
            Self::Seated(_) | Self::Unseated(_) | Self::RollsSaved(..) | Self::MemberSent(..) => false,
            _ => true,
        }
    }

    /// Whether a member's move can no longer be taken back after it.
    fn overtakes(&self, member: MemberId, mover: &Character) -> bool {
        match self {
            Self::Character(id, _) | Self::TokenMoved(id, ..) | Self::TokenPlaced(Token { id, .. }) => *id == mover.id,
            Self::TurnBegan(id, _) | Self::EncounterEnded(id) => mover.encounter == Some(*id),
            Self::OrderSet(fight) => mover.encounter.is_none() && fight.characters().any(|id| id == mover.id),
            Self::Explored(_, id, _) | Self::DoorsSeen(_, id, _) | Self::EditMade(id, ..) | Self::Unseated(id) => {
                *id == member
            }
            _ => false,
        }
    }

    /// Whether it can alter what someone sees. Doors that are remembered were already in sight.
    fn moves_sight(&self) -> bool {
        match self {
            Self::Character(_, change) => matches!(change, CharacterChange::Described(_) | CharacterChange::Deleted),
            Self::RollsSaved(..) | Self::EditMade(..) | Self::DoorsSeen(..) => false,
            Self::ClockSet(_) | Self::AlmanacSet(..) | Self::RetreatSet(..) | Self::HoardSet(_) => false,
            Self::PaperSet(_) | Self::Shelved(..) | Self::SoundsSet(_) => false,
            Self::OrderSet(_) | Self::TurnBegan(..) | Self::EncounterEnded(_) => false,
            _ => true,
        }
    }
}

impl State {
    pub fn apply(&mut self, change: &Change) {
        if change.moves_sight() {
            self.visions = Memo::default();
        }
        while let Some(member) = self
            .retreats
            .iter()
            .find(|(id, retreat)| change.overtakes(**id, &self.characters[&retreat.character]))
            .map(|(id, _)| *id)
        {
            self.retreats.remove(&member);
        }
        match change {
            Change::SceneShown(scene) => self.scenes[scene].visits += 1,
            Change::MemberSent(member, scene) if self.seats.get(member).is_some_and(|seat| !seat.member().is_gm()) => {
                self.scenes[scene].visits += 1
            }
            _ => {}
        }
        match change {
            Change::EntrySet(brew) => {
                drop(Arc::make_mut(&mut self.homebrew).entries.insert(brew.id.clone(), brew.clone()))
            }
            Change::PaperSet(paper) => drop(Arc::make_mut(&mut self.desk).papers.insert(paper.id, paper.clone())),
            Change::Shelved(id, shelf) => drop(Arc::make_mut(&mut self.desk).shelves.insert(*id, shelf.clone())),
            Change::SoundsSet(sounds) => Arc::make_mut(&mut self.desk).sounds.clone_from(sounds),
            Change::HoardSet(hoard) => drop(self.hoards.insert(hoard.id, hoard.clone())),
            Change::RetreatSet(member, Some(retreat)) => drop(self.retreats.insert(*member, retreat.clone())),
            Change::RetreatSet(member, None) => drop(self.retreats.remove(member)),
            Change::Unseated(member) => {
                let name = self.seats.remove(member).map(|seat| Key::from(&seat.name));
                self.departed.entry(*member).or_insert(name.unwrap_or_default());
                self.sent.remove(member);
            }
            Change::SettingsChanged(settings) => self.settings = settings.clone(),
            Change::SheetSet(sheet) => Arc::make_mut(&mut self.homebrew).sheet = Some(sheet.clone()),
            Change::ClockSet(clock) => self.clock = *clock,
            Change::AlmanacSet(name, 0) => drop(self.almanac.remove(name)),
            Change::AlmanacSet(name, value) => drop(self.almanac.insert(name.clone(), *value)),
            Change::Seated(seat) => drop(self.seats.insert(seat.id, seat.clone())),
            Change::RollsSaved(member, rolls) => drop(self.saved_rolls.insert(*member, rolls.clone())),
            Change::EditMade(member, making, inverse) => {
                Arc::make_mut(self.histories.entry(*member).or_default()).record(*making, inverse)
            }
            Change::SceneSet(scene) => {
                self.scenes.entry(scene.id).or_insert_with(|| Stage::new(scene.clone())).scene = scene.clone();
                self.layout_mut(scene.id).forget();
            }
            Change::SceneDeleted(scene, deleted) => self.scenes[scene].deleted = *deleted,
            Change::SceneShown(scene) => (self.shown, self.sent) = (Some(*scene), Default::default()),
            Change::MemberSent(member, scene) if self.shown == Some(*scene) => drop(self.sent.remove(member)),
            Change::MemberSent(member, scene) => drop(self.sent.insert(*member, *scene)),
            Change::MapEdited(scene, edit) => self.layout_mut(*scene).edit(edit),
            Change::FogPainted(scene, covered, revealed) => self.layout_mut(*scene).paint_fog(covered, revealed),
            Change::MemoriesErased(scene) => self.scenes[scene].memories.clear(),
            Change::Explored(scene, member, ground) => self.memory_mut(*scene, *member).explored.add(ground),
            Change::DoorsSeen(scene, member, doors) => self.memory_mut(*scene, *member).doors.clone_from(doors),
            Change::CharacterMade(character) => drop(self.characters.insert(character.id, character.clone())),
            Change::Character(id, change) => {
                if let CharacterChange::Deleted = change {
                    self.lift_token(*id);
                }
                self.character_mut(*id).apply(change);
            }
            Change::TokenPlaced(token) => {
                if self.characters[&token.id].scene != token.scene {
                    self.lift_token(token.id);
                    self.character_mut(token.id).scene = token.scene;
                }
                replace_or_push(self.tokens_mut(token.scene), token, |old| old.id == token.id);
            }
            Change::TokenMoved(id, at, facing) => {
                for token in self.tokens_mut(self.characters[id].scene).iter_mut().filter(|token| token.id == *id) {
                    (token.noticed, token.at, token.facing) = (token.noticed && token.at == *at, *at, *facing);
                }
            }
            Change::OrderSet(encounter) => self.set_order(encounter.id, Some(encounter)),
            Change::TurnBegan(id, turn) => {
                self.turns.insert(*id, *turn);
                let order = &mut Arc::make_mut(&mut self.encounters[id]).order;
                if let Some(combatant) = order.iter_mut().find(|combatant| combatant.character == turn.character) {
                    combatant.last_round = turn.round;
                }
            }
            Change::EncounterEnded(id) => {
                self.set_order(*id, None);
                self.turns.remove(id);
            }
        }
    }

    fn set_order(&mut self, id: EncounterId, order: Option<&Arc<Encounter>>) {
        for character in self.encounters.remove(&id).iter().flat_map(|old| old.characters()) {
            self.character_mut(character).encounter.take_if(|current| *current == id);
        }
        if let Some(order) = order {
            for character in order.characters() {
                self.character_mut(character).encounter = Some(id);
            }
            self.encounters.insert(id, order.clone());
        }
    }

    fn character_mut(&mut self, id: CharacterId) -> &mut Character {
        Arc::make_mut(&mut self.characters[&id])
    }

    fn tokens_mut(&mut self, scene: SceneId) -> &mut Vec<Token> {
        Arc::make_mut(&mut self.scenes[&scene].tokens)
    }

    fn lift_token(&mut self, id: CharacterId) {
        self.tokens_mut(self.characters[&id].scene).retain(|token| token.id != id);
    }

    fn layout_mut(&mut self, scene: SceneId) -> &mut Layout {
        Arc::make_mut(&mut self.scenes[&scene].layout)
    }

    fn memory_mut(&mut self, scene: SceneId, member: MemberId) -> &mut Memory {
        Arc::make_mut(self.scenes[&scene].memories.entry(member).or_default())
    }
}

impl Character {
    fn apply(&mut self, change: &CharacterChange) {
        match change {
            CharacterChange::Described(profile) => self.profile = profile.clone(),
            CharacterChange::NumberSet(name, value) => {
                Arc::make_mut(&mut self.numbers).insert(name.clone(), *value);
            }
            CharacterChange::TextSet(name, text) => {
                drop(Arc::make_mut(&mut self.texts).insert(name.clone(), text.clone()))
            }
            CharacterChange::FeatureSet(feature) => {
                let features = Arc::make_mut(&mut self.features);
                replace_or_push(features, feature, |old| old.entry == feature.entry && old.choice == feature.choice);
                features.retain(|feature| feature.amount != 0);
            }
            CharacterChange::Transformed(body) => {
                let own = self.true_form.take().unwrap_or_else(|| {
                    let (numbers, features) = (self.numbers.clone(), self.features.clone());
                    Arc::new(Body { numbers, features, items: self.items.clone() })
                });
                let Body { numbers, features, items } = Body::clone(body.as_ref().unwrap_or(&own));
                (self.numbers, self.features, self.items) = (numbers, features, items);
                self.true_form = body.as_ref().map(|_| own);
            }
            CharacterChange::PoolSet(name, value) => drop(self.pools.insert(name.clone(), *value)),
            CharacterChange::ItemSet(item) => {
                replace_or_push(&mut self.items, item, |old| old.entry == item.entry);
                self.items.retain(|item| item.quantity > 0 || !item.dropped.is_empty());
            }
            CharacterChange::EffectBegan(effect) => {
                replace_or_push(&mut self.effects, effect, |old| old.entry == effect.entry && old.part == effect.part);
            }
            CharacterChange::EffectEnded(entry, part) => {
                self.effects.retain(|old| old.entry != *entry || old.part != *part)
            }
            CharacterChange::NextRollSet(modifiers) => self.next_roll = modifiers.clone(),
            CharacterChange::Deleted => self.deleted = true,
            CharacterChange::Restored => self.deleted = false,
        }
    }
}

fn replace_or_push<T: Clone>(list: &mut Vec<T>, new: &T, is_old: impl Fn(&T) -> bool) {
    match list.iter_mut().find(|old| is_old(old)) {
        Some(old) => *old = new.clone(),
        None => list.push(new.clone()),
    }
}
