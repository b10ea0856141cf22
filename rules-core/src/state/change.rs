//! The facts that change state. They are the stored format, and applying one runs no rules and reads no content.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Character, Encounter, Item, Profile, Scene, Seat, Settings, State, Token, Turn};
use crate::effects::{Added, Effect};
use crate::geometry::{Facing, Point};
use crate::ids::{CharacterId, EncounterId, Key, SceneId};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Change {
    SettingsChanged(Arc<Settings>),
    Seated(Arc<Seat>),
    SceneSet(Arc<Scene>),
    SceneShown(SceneId),
    CharacterMade(Arc<Character>),
    Character(CharacterId, CharacterChange),
    TokenPlaced(Token),
    TokenMoved(CharacterId, Point, Facing),
    TokenHidden(CharacterId, bool),
    OrderSet(Arc<Encounter>),
    TurnBegan(EncounterId, Turn),
    EncounterEnded(EncounterId),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum CharacterChange {
    Described(Profile),
    NumberSet(Key, i32),
    PoolSet(Key, i32),
    /// An item of which none is left, in hand or on the ground, is gone.
    ItemSet(Item),
    EffectBegan(Effect),
    EffectEnded(Key, Option<Key>),
    NextRollSet(Vec<Added>),
    Deleted,
}

impl State {
    pub fn apply(&mut self, change: &Change) {
        match change {
            Change::SettingsChanged(settings) => self.settings = settings.clone(),
            Change::Seated(seat) => drop(self.seats.insert(seat.id, seat.clone())),
            Change::SceneSet(scene) => drop(self.scenes.insert(scene.id, scene.clone())),
            Change::SceneShown(scene) => self.shown = Some(*scene),
            Change::CharacterMade(character) => drop(self.characters.insert(character.id, character.clone())),
            Change::Character(id, change) => {
                if let (CharacterChange::Deleted, Some(scene)) = (change, self.characters[id].scene) {
                    self.tokens_mut(scene).retain(|token| token.id != *id);
                }
                self.character_mut(*id).apply(change);
            }
            Change::TokenPlaced(token) => {
                self.tokens_mut(token.scene).push(*token);
                self.character_mut(token.id).scene = Some(token.scene);
            }
            Change::TokenMoved(id, at, facing) => {
                self.edit_token(*id, |token| (token.at, token.facing) = (*at, *facing))
            }
            Change::TokenHidden(id, hidden) => self.edit_token(*id, |token| token.hidden = *hidden),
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
            self.character_mut(character).encounter = None;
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
        Arc::make_mut(self.tokens.entry(scene).or_default())
    }

    fn edit_token(&mut self, id: CharacterId, edit: impl FnMut(&mut Token)) {
        if let Some(scene) = self.characters[&id].scene {
            self.tokens_mut(scene).iter_mut().filter(|token| token.id == id).for_each(edit);
        }
    }
}

impl Character {
    fn apply(&mut self, change: &CharacterChange) {
        match change {
            CharacterChange::Described(profile) => self.profile = profile.clone(),
            CharacterChange::NumberSet(name, value) => {
                Arc::make_mut(&mut self.numbers).insert(name.clone(), *value);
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
        }
    }
}

fn replace_or_push<T: Clone>(list: &mut Vec<T>, new: &T, is_old: impl Fn(&T) -> bool) {
    match list.iter_mut().find(|old| is_old(old)) {
        Some(old) => *old = new.clone(),
        None => list.push(new.clone()),
    }
}
