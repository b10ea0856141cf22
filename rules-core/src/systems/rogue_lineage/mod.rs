//! Rogue Lineage, a game of secret bids. docs/rogue-lineage.md lists the rulings.

mod ability;
mod advance;
mod aim;
mod attack;
mod bid;
mod blow;
mod build;
mod carry;
mod check;
mod condition;
mod conjure;
mod content;
mod cost;
mod damage;
mod deed;
mod fall;
mod forms;
mod gear;
mod grants;
mod health;
mod kit;
mod knack;
mod madness;
mod minion;
mod moment;
mod movement;
mod needs;
mod offers;
mod perform;
mod rest;
mod round;
mod scores;
mod settle;
mod sheet;
mod spell;
mod stats;
mod stealth;
mod step;
mod summon;
mod tempo;
mod travel;
mod usage;
mod weapon;

use std::ops::RangeInclusive;
use std::sync::Arc;

use self::ability::Ability;
use self::advance::CARD_EVERY_LEVEL;
use self::bid::{BID, SHOW_BIDS};
use self::build::SEASONED;
use self::condition::MANA;
use self::forms::FORMS;
use self::kit::Kit;
use self::round::BID_FOR_ORDER;
use self::tempo::Tempo;
use crate::catalogue::{Catalogue, Entry};
use crate::effects::Effect;
use crate::encounter::trade::Purse;
use crate::encounter::{
    Act, Appraisal, BodyPart, Build, Built, ConditionShape, Direction, HouseRule, Initiative, Offer, Pool, PoolStyle,
    Resolution, Section, Step, System, Topic, Tree, clock,
};
use crate::geometry::Pace;
use crate::ids::CharacterId;
use crate::refusal::Refusal;
use crate::state::{Character, Feature, Item, Mark, Settings, State};

pub struct RogueLineage;

impl System for RogueLineage {
    fn name(&self) -> &'static str {
        "Rogue Lineage"
    }

    fn purse(&self) -> Purse {
        damage::SILVER
    }

    fn catalogue(&self) -> Catalogue {
        content::catalogue()
    }

    fn house_rules(&self) -> &'static [HouseRule] {
        &[
            HouseRule { id: SHOW_BIDS, label: "Show bids and hidden difficulties once they are settled" },
            HouseRule { id: BID_FOR_ORDER, label: "Turn order is by a sealed bid of Agility" },
            HouseRule { id: CARD_EVERY_LEVEL, label: "A new card at every level, not every fifth" },
            HouseRule { id: SEASONED, label: "New characters start at level 10" },
        ]
    }

    fn condition(&self, catalogue: &Catalogue, id: &str) -> Option<ConditionShape> {
        let is_given = |entry: &&Entry| entry.kind == "condition" || entry.id == MANA;
        catalogue.entry(id).filter(is_given).map(|_| ConditionShape {
            entry: id.into(),
            amount: None,
            parts: Vec::new(),
        })
    }

    fn adjustable(&self) -> &'static [&'static str] {
        &[BID]
    }

    fn topics<'a>(&self, catalogue: &'a Catalogue, character: &Character) -> Vec<Topic<'a>> {
        offers::topics(&Kit::of(catalogue, character))
    }

    fn is_bound(&self, catalogue: &Catalogue, item: &Item) -> bool {
        catalogue.get::<ability::Ability>(&item.entry).is_some_and(|gear| gear.is_bound)
    }

    fn forms(&self) -> &'static [Direction] {
        &FORMS
    }

    fn time(&self, _: &Catalogue, state: &State) -> String {
        clock::words(state)
    }

    fn area(&self, catalogue: &Catalogue, painted: &Mark) -> Option<Mark> {
        let found = catalogue.get::<Ability>(&painted.patch.as_ref()?.entry)?;
        Some(fall::mark(found.entry, found.ground?, painted.shape.clone()))
    }

    fn appraise(
        &self,
        catalogue: &Catalogue,
        settings: &Settings,
        build: &Build,
    ) -> Result<(Appraisal, Built), Refusal> {
        build::appraise(catalogue, settings, build)
    }

    fn tree_title(&self) -> Option<&'static str> {
        Some("Cards")
    }

    fn tree(&self, catalogue: &Catalogue, character: &Character) -> Tree {
        needs::tree(catalogue, character)
    }

    fn check_feature(&self, catalogue: &Catalogue, feature: &Feature) -> Result<(), Refusal> {
        advance::check_feature(catalogue, feature)
    }

    fn feature_given(&self, cx: &mut Resolution, character: CharacterId, feature: &Feature) {
        advance::outfit(cx, character, feature);
    }

    fn number_range(&self, _: &Catalogue, name: &str) -> Option<RangeInclusive<i32>> {
        scores::range(name)
    }

    fn pools(&self, catalogue: &Catalogue, character: &Character) -> Vec<Pool> {
        scores::pools(&Kit::of(catalogue, character), character)
    }

    fn sheet(&self, catalogue: &Catalogue, character: &Character) -> (Vec<Section>, Vec<BodyPart>) {
        (sheet::sections(catalogue, character), Vec::new())
    }

    fn badge_label(&self, catalogue: &Catalogue, effect: &Effect) -> String {
        condition::label(catalogue, effect)
    }

    fn is_unseen(&self, catalogue: &Catalogue, effect: &Effect) -> bool {
        condition::is_secret(catalogue, effect)
    }

    fn is_down(&self, _: &Catalogue, character: &Character) -> bool {
        health::is_down(character)
    }

    fn offers(&self, catalogue: &Catalogue, character: &Character) -> Vec<Offer> {
        let kit = Kit::of(catalogue, character);
        offers::all(catalogue, &kit, character).into_iter().map(|one| one.offer(catalogue, &kit, character)).collect()
    }

    fn offer(&self, catalogue: &Catalogue, character: &Character, id: &str) -> Option<Offer> {
        let kit = Kit::of(catalogue, character);
        offers::find(catalogue, &kit, character, id).map(|one| one.offer(catalogue, &kit, character))
    }

    fn strides(&self, cx: &Resolution, character: &Character) -> Vec<Pace> {
        vec![movement::left(cx, character)]
    }

    fn act(&self, cx: &mut Resolution, act: &Act) -> Step<()> {
        let actor = cx.character(act.character);
        let kit = Kit::of(cx.catalogue, &actor);
        offers::find(cx.catalogue, &kit, &actor, &act.offer)
            .ok_or(Refusal::NotFound("offer"))?
            .take(cx, &kit, &actor, act)
    }

    fn initiative(&self, cx: &mut Resolution, characters: &[Arc<Character>]) -> Step<Vec<Initiative>> {
        round::initiative(cx, characters)
    }

    fn begin_round(&self, cx: &mut Resolution, character: CharacterId) {
        round::begin_round(cx, character);
    }

    fn join_round(&self, cx: &mut Resolution, character: CharacterId) {
        cx.set_pool(character, Tempo::Reaction.pool(), 1);
    }

    fn begin_turn(&self, cx: &mut Resolution, character: CharacterId) -> Step<bool> {
        round::begin_turn(cx, character)
    }

    fn finish_turn(&self, cx: &mut Resolution, character: CharacterId) -> Step<()> {
        round::finish_turn(cx, character)
    }

    fn end_turn(&self, cx: &mut Resolution, character: CharacterId) {
        round::end_turn(cx, character);
    }

    fn leave_encounter(&self, cx: &mut Resolution, character: CharacterId) {
        round::leave(cx, character);
    }

    fn harm(&self, cx: &mut Resolution, character: CharacterId, amount: i32) -> Step<()> {
        health::harm(cx, character, amount)
    }

    fn afflict(&self, cx: &mut Resolution, character: CharacterId, effect: Effect) {
        condition::afflict(cx, character, effect);
    }

    fn relieved(&self, cx: &mut Resolution, character: CharacterId, entry: &str) -> Step<()> {
        condition::after(cx, character, entry)
    }

    fn pool_edited(&self, cx: &mut Resolution, character: CharacterId, pool: &Pool) {
        if pool.style == PoolStyle::Health {
            health::follow_pool(cx, character);
        }
        health::check_toxicity(cx, character);
    }

    fn arrived(&self, cx: &mut Resolution, character: CharacterId) -> Step<()> {
        fall::alight(cx, character);
        Ok(())
    }

    fn displaced(&self, cx: &mut Resolution, character: CharacterId) {
        fall::alight(cx, character);
        carry::follow(cx, character);
    }

    fn settle(&self, cx: &mut Resolution, character: CharacterId) {
        settle::settle(cx, character);
    }
}
