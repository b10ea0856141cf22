//! What a game supplies.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Serialize;
use utoipa::ToSchema;

use super::trade::{Price, Purse};
use super::{
    Act, Amount, Appraisal, Badge, BodyPart, Build, Built, Direction, Editable, Form, Offer, Pool, PoolStyle,
    Resolution, RollReport, Row, Section, Step, Topic, Tree,
};
use crate::catalogue::Catalogue;
use crate::dice::Die;
use crate::effects::Effect;
use crate::geometry::{Pace, Point};
use crate::ids::{CharacterId, Key};
use crate::refusal::Refusal;
use crate::state::{Character, Feature, Hoard, HoardKind, Item, Mark, Member, Settings, State, Stock};
use crate::text::titled;

pub trait System: Sync {
    fn name(&self) -> &'static str;
    fn catalogue(&self) -> Catalogue;
    fn house_rules(&self) -> &'static [HouseRule];
    fn condition(&self, catalogue: &Catalogue, id: &str) -> Option<ConditionShape>;
    /// What a modifier can change on any roll, the usual thing first.
    fn adjustable(&self) -> &'static [&'static str];

    /// The optional questions, which a habit can answer.
    fn topics<'a>(&self, catalogue: &'a Catalogue, character: &Character) -> Vec<Topic<'a>>;
    /// What the GM can do by `direct`.
    fn forms(&self) -> &'static [Direction];
    /// The game's time and weather, in words.
    fn time(&self, _catalogue: &Catalogue, _state: &State) -> String {
        String::new()
    }
    fn purse(&self) -> Purse {
        Purse::PLAIN
    }
    fn price(&self, _catalogue: &Catalogue, _customer: &Character, _id: &str) -> Option<Price> {
        None
    }
    /// Whether it can't be taken from its owner.
    fn is_bound(&self, _catalogue: &Catalogue, _item: &Item) -> bool {
        false
    }
    /// Whether the rules limit how much a turn holds. If not, a bot attacks once.
    fn counts_actions(&self) -> bool {
        true
    }
    /// An area that a GM paints, with all that follows from its entry.
    fn area(&self, _catalogue: &Catalogue, _painted: &Mark) -> Option<Mark> {
        None
    }

    fn appraise(
        &self,
        catalogue: &Catalogue,
        settings: &Settings,
        build: &Build,
    ) -> Result<(Appraisal, Built), Refusal>;
    /// What its tree of things to learn is called, if it has one.
    fn tree_title(&self) -> Option<&'static str> {
        None
    }
    fn tree(&self, _catalogue: &Catalogue, _character: &Character) -> Tree {
        Tree::default()
    }
    fn check_feature(&self, _catalogue: &Catalogue, _feature: &Feature) -> Result<(), Refusal> {
        Err(Refusal::NotFound("trait"))
    }
    /// After the GM has given someone a feature.
    fn feature_given(&self, _cx: &mut Resolution, _character: CharacterId, _feature: &Feature) {}
    /// The values that one of a sheet's numbers can take, if there is such a number.
    fn number_range(&self, catalogue: &Catalogue, name: &str) -> Option<std::ops::RangeInclusive<i32>>;
    /// Whether a sheet has a field of text by this name.
    fn has_text(&self, _catalogue: &Catalogue, _name: &str) -> bool {
        false
    }
    /// Whether players change their own numbers, pools and conditions.
    fn has_open_sheets(&self, _settings: &Settings) -> bool {
        false
    }
    /// The value of `@name` in a typed roll.
    fn figure(&self, catalogue: &Catalogue, character: &Character, name: &str) -> Option<i32> {
        self.number_range(catalogue, name).map(|_| character.number(name))
    }
    /// Those that they have a value for.
    fn references(&self, _catalogue: &Catalogue, character: &Character) -> BTreeMap<Key, i32> {
        BTreeMap::clone(&character.numbers)
    }
    /// After their player has typed a roll for all to see.
    fn rolled(&self, _cx: &mut Resolution, _character: CharacterId, _total: i64) {}
    fn pools(&self, catalogue: &Catalogue, character: &Character) -> Vec<Pool>;
    fn sheet(&self, catalogue: &Catalogue, character: &Character) -> (Vec<Section>, Vec<BodyPart>);
    /// Empty, for mere bookkeeping, which no one is shown.
    fn badge_label(&self, catalogue: &Catalogue, effect: &Effect) -> String;
    /// Whether only the GM and its source's player are told of an effect.
    fn is_unseen(&self, _catalogue: &Catalogue, _effect: &Effect) -> bool {
        false
    }
    /// Out of the fight.
    fn is_down(&self, catalogue: &Catalogue, character: &Character) -> bool;

    fn offers(&self, catalogue: &Catalogue, character: &Character) -> Vec<Offer>;
    /// An offer's shape. Whether it is legal is found by trying [`System::act`].
    fn offer(&self, catalogue: &Catalogue, character: &Character, id: &str) -> Option<Offer>;
    /// Whether the difficult ground that a GM marks costs them nothing more.
    fn is_surefooted(&self, _catalogue: &Catalogue, _mover: &Character) -> bool {
        false
    }
    /// Whether they can pass through an enemy's square.
    fn slips_past(&self, _catalogue: &Catalogue, _mover: &Character, _enemy: &Character) -> bool {
        false
    }
    /// Whether something keeps them from ending a move at a place that they could walk to.
    fn shuns(&self, _cx: &Resolution, _mover: &Character, _place: Point) -> bool {
        false
    }
    /// How far a move can go for 0, 1, 2… Actions.
    fn strides(&self, cx: &Resolution, character: &Character) -> Vec<Pace>;
    fn act(&self, cx: &mut Resolution, act: &Act) -> Step<()>;

    /// One for each of them.
    fn initiative(&self, cx: &mut Resolution, characters: &[Arc<Character>]) -> Step<Vec<Initiative>>;
    fn begin_round(&self, cx: &mut Resolution, character: CharacterId);
    /// For a latecomer, in the middle of a round.
    fn join_round(&self, cx: &mut Resolution, character: CharacterId) {
        self.begin_round(cx, character);
    }
    /// Whether they can do anything with the turn.
    fn begin_turn(&self, cx: &mut Resolution, character: CharacterId) -> Step<bool>;
    /// Before [`System::end_turn`], when a turn is ended on purpose. This one can ask questions.
    fn finish_turn(&self, _cx: &mut Resolution, _character: CharacterId) -> Step<()> {
        Ok(())
    }
    fn end_turn(&self, cx: &mut Resolution, character: CharacterId);
    fn leave_encounter(&self, cx: &mut Resolution, character: CharacterId);

    /// Damage from the GM's hand, which nothing reduces.
    fn harm(&self, cx: &mut Resolution, character: CharacterId, amount: i32) -> Step<()>;
    /// A condition from the GM's hand.
    fn afflict(&self, cx: &mut Resolution, character: CharacterId, effect: Effect);
    /// After the GM has ended a condition.
    fn relieved(&self, _cx: &mut Resolution, _character: CharacterId, _entry: &str) -> Step<()> {
        Ok(())
    }
    /// After the GM has set one of someone's pools, which may fell or raise them.
    fn pool_edited(&self, cx: &mut Resolution, character: CharacterId, pool: &Pool);
    /// After the GM has moved or removed someone.
    fn displaced(&self, _cx: &mut Resolution, _character: CharacterId) {}
    /// After someone is first put on the table.
    fn arrived(&self, _cx: &mut Resolution, _character: CharacterId) -> Step<()> {
        Ok(())
    }
    /// After someone's gear, traits or conditions have changed. With nothing out of date, it must change nothing.
    fn settle(&self, _cx: &mut Resolution, _character: CharacterId) {}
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

impl Initiative {
    pub fn highest_first(die: Die, total: i32, working: String) -> Self {
        let roll = RollReport {
            dice: vec![die],
            working,
            result: format!("initiative {total}"),
            total: Some(total),
            ..RollReport::default()
        };
        Self { rank: -total, roll: Some(roll) }
    }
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

    /// A player knows of a secret entry once a character of theirs has it. What is no entry is no secret.
    pub fn is_known(self, state: &State, viewer: Member, id: &str) -> bool {
        let has_it = |one: &Arc<Character>| !one.deleted && viewer.controls(one) && one.holds(id);
        !self.is_veiled(viewer, id) || state.characters.values().any(has_it)
    }

    /// The viewer is told no more of it than its name.
    pub fn is_veiled(self, viewer: Member, id: &str) -> bool {
        !viewer.is_gm() && self.catalogue.entry(id).is_some_and(|entry| entry.is_secret)
    }

    /// Their coins, in a game whose own sheet has no place for money.
    pub fn plain_purse(self, character: &Character) -> Option<Pool> {
        let purse = Some(self.system.purse()).filter(|purse| purse.pool == Purse::PLAIN.pool)?;
        Some(Pool::of(character, purse.pool, &titled(purse.coin), Purse::LIMIT, PoolStyle::Points))
    }

    pub fn sheet(self, character: &Character) -> (Vec<Section>, Vec<BodyPart>) {
        let (mut sections, body) = self.system.sheet(self.catalogue, character);
        if let Some(Pool { id, label, left, .. }) = self.plain_purse(character).filter(|purse| purse.left > 0) {
            let row = Row { edit: Some(Editable::Pool { pool: id, value: left }), ..Row::new(&*label, left) };
            sections.push(Section { title: "Money".into(), rows: vec![row] });
        }
        (sections, body)
    }

    pub fn conditions(self) -> Vec<ConditionShape> {
        self.catalogue.entries().filter_map(|entry| self.system.condition(self.catalogue, &entry.id)).collect()
    }

    pub fn is_loose(self, item: &Item) -> bool {
        item.quantity > 0
            && self.catalogue.entry(&item.entry).is_some_and(|entry| entry.is_gear())
            && !self.system.is_bound(self.catalogue, item)
    }

    /// What a merchant asks for one, rounded up. It is the same for every customer, so a list of prices holds for all.
    pub fn price(self, entry: &str, own: Option<i32>) -> i32 {
        let usual = |price: Price| (price.buying + price.bundle - 1) / price.bundle.max(1);
        own.or_else(|| self.system.price(self.catalogue, &Character::anyone(), entry).map(usual)).unwrap_or(0)
    }

    /// What can be taken from someone once the fight is over: an NPC who is down, or a hero who is dead.
    pub fn body(self, one: &Character) -> Option<Hoard> {
        let is_body = one.encounter.is_none() && if one.profile.hero { one.has("dead") } else { self.is_down(one) };
        let items = is_body
            .then(|| one.items.iter().filter(|item| self.is_loose(item)).map(|item| (item.clone(), None)).collect())?;
        let (name, stock) = (one.name().into(), Stock { items, coins: one.pool(self.system.purse().pool) });
        let hoard = Hoard {
            id: one.id.0,
            name,
            kind: HoardKind::Body,
            is_open: true,
            is_deleted: false,
            stock,
            stocked: Default::default(),
        };
        Some(hoard).filter(|hoard| hoard.stock != Stock::default())
    }

    pub fn forms(self) -> Vec<Form> {
        self.system.forms().iter().map(|(form, _)| form()).collect()
    }

    pub fn pools(self, character: &Character) -> Vec<Pool> {
        self.system.pools(self.catalogue, character)
    }

    pub fn is_down(self, character: &Character) -> bool {
        self.system.is_down(self.catalogue, character)
    }
}
