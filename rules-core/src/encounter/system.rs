//! What a game supplies.

use serde::Serialize;
use utoipa::ToSchema;

use super::{Act, Amount, Badge, BodyPart, Offer, Pool, Resolution, RollReport, Section, Step};
use crate::catalogue::Catalogue;
use crate::effects::Effect;
use crate::geometry::Pace;
use crate::ids::{CharacterId, Key};
use crate::state::Character;

pub trait System: Sync {
    fn name(&self) -> &'static str;
    fn catalogue(&self) -> Catalogue;
    fn house_rules(&self) -> &'static [HouseRule];
    fn condition(&self, catalogue: &Catalogue, id: &str) -> Option<ConditionShape>;
    /// What a modifier can change on any roll, the usual thing first.
    fn adjustable(&self) -> &'static [&'static str];

    /// The values that one of a sheet's numbers can take, if there is such a number.
    fn number_range(&self, catalogue: &Catalogue, name: &str) -> Option<std::ops::RangeInclusive<i32>>;
    fn pools(&self, character: &Character) -> Vec<Pool>;
    fn sheet(&self, catalogue: &Catalogue, character: &Character) -> (Vec<Section>, Vec<BodyPart>);
    fn badge_label(&self, catalogue: &Catalogue, effect: &Effect) -> String;
    /// Out of the fight.
    fn is_down(&self, catalogue: &Catalogue, character: &Character) -> bool;

    fn offer_ids(&self, catalogue: &Catalogue, character: &Character) -> Vec<Key>;
    /// An offer's shape. Whether it is legal is found by trying [`System::act`].
    fn offer(&self, catalogue: &Catalogue, character: &Character, id: &str) -> Option<Offer>;
    /// How far a move can go for 0, 1, 2… Actions.
    fn strides(&self, cx: &Resolution, character: &Character) -> Vec<Pace>;
    fn act(&self, cx: &mut Resolution, act: &Act) -> Step<()>;

    fn initiative(&self, cx: &mut Resolution, character: &Character) -> Step<Initiative>;
    fn begin_round(&self, cx: &mut Resolution, character: CharacterId);
    /// Whether they can do anything with the turn.
    fn begin_turn(&self, cx: &mut Resolution, character: CharacterId) -> Step<bool>;
    fn end_turn(&self, cx: &mut Resolution, character: CharacterId);
    fn leave_encounter(&self, cx: &mut Resolution, character: CharacterId);

    /// Damage from the GM's hand, which nothing reduces.
    fn harm(&self, cx: &mut Resolution, character: CharacterId, amount: i32) -> Step<()>;
    /// A condition from the GM's hand.
    fn afflict(&self, cx: &mut Resolution, character: CharacterId, effect: Effect);
    /// After the GM has set someone's health, which may fell or raise them.
    fn health_edited(&self, cx: &mut Resolution, character: CharacterId);
    /// After the GM has moved or removed someone.
    fn displaced(&self, _cx: &mut Resolution, _character: CharacterId) {}
}

/// A game, with the campaign's own entries.
#[derive(Clone, Copy)]
pub struct Table<'a> {
    pub system: &'static dyn System,
    pub catalogue: &'a Catalogue,
}

pub struct Initiative {
    /// The lowest goes first.
    pub rank: i32,
    pub roll: Option<RollReport>,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct HouseRule {
    pub id: &'static str,
    pub label: &'static str,
}

/// What a GM says to start a condition.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct ConditionShape {
    pub entry: Key,
    pub amount: Option<Amount>,
    /// It goes on one of these parts of the body, if there are any.
    pub parts: Vec<Key>,
}

impl Table<'_> {
    pub fn badge(self, effect: &Effect) -> Badge {
        Badge {
            entry: effect.entry.clone(),
            part: effect.part.clone(),
            label: self.system.badge_label(self.catalogue, effect),
            icon: self.catalogue.entry(&effect.entry).map(|entry| entry.icon.clone()).unwrap_or_default(),
        }
    }

    pub fn is_down(self, character: &Character) -> bool {
        self.system.is_down(self.catalogue, character)
    }
}
