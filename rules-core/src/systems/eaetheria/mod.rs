//! Chronicles of Eaetheria: pools of d10, stamina, and spells built from successes. docs/eaetheria.md lists the rulings.

mod alter;
mod attack;
mod build;
mod casting;
mod check;
mod condition;
mod content;
mod contest;
mod cost;
mod counter;
mod feat;
mod forms;
mod gear;
mod health;
mod hit;
mod improvise;
mod luck;
mod movement;
mod offers;
mod rest;
mod roll;
mod round;
mod scores;
mod shape;
mod sheet;
mod spell;
mod traits;
mod weapon;
mod work;
mod xp;

use std::ops::RangeInclusive;
use std::sync::Arc;

use self::attack::{EVADING, OPPORTUNITY, PROTECTING};
use self::casting::POWERING;
use self::check::{PUSHING, ROLLING};
use self::counter::COUNTERING;
use self::forms::FORMS;
use self::health::{DEAD, UNCONSCIOUS};
use self::hit::{FOLLOWING, SMITING, SPECIAL};
use self::luck::REROLLING;
use self::rest::INTELLIGENT_REST;
use self::roll::{DICE, DIFFICULTY};
use self::scores::{HEALTH, MOST_DOTS, Score};
use self::traits::{Knack, Trait, Traits};
use self::work::{DIVIDING, RESISTING};
use self::xp::EXPERIENCE;
use crate::catalogue::Catalogue;
use crate::effects::Effect;
use crate::encounter::trade::SHOP_OPEN;
use crate::encounter::trade::{Market, Price, Purse};
use crate::encounter::{
    Act, Amount, Appraisal, BodyPart, Build, Built, ConditionShape, Direction, HouseRule, Initiative, Offer, Pool,
    PoolStyle, Resolution, Section, Step, System, Topic, Tree, clock,
};
use crate::geometry::{Pace, Point};
use crate::ids::CharacterId;
use crate::refusal::Refusal;
use crate::state::{Character, Feature, Settings, State};

pub struct Eaetheria;

impl System for Eaetheria {
    fn name(&self) -> &'static str {
        "Chronicles of Eaetheria"
    }

    fn catalogue(&self) -> Catalogue {
        content::catalogue()
    }

    fn house_rules(&self) -> &'static [HouseRule] {
        &[
            HouseRule { id: SHOP_OPEN, label: "A shop is at hand: players buy and sell without asking" },
            HouseRule { id: INTELLIGENT_REST, label: "A short rest rolls Intelligence for mana, not Willpower" },
        ]
    }

    fn condition(&self, catalogue: &Catalogue, id: &str) -> Option<ConditionShape> {
        let found = catalogue.get::<Trait>(id).filter(|found| found.entry.kind == "condition")?;
        Some(ConditionShape {
            entry: id.into(),
            amount: found.stacks.then(|| Amount::new("How many", 1..=10, 1)),
            parts: Vec::new(),
        })
    }

    fn adjustable(&self) -> &'static [&'static str] {
        &[DICE, DIFFICULTY]
    }

    fn topics<'a>(&self, _: &'a Catalogue, _: &Character) -> Vec<Topic<'a>> {
        vec![
            EVADING,
            RESISTING,
            PROTECTING,
            OPPORTUNITY,
            SPECIAL,
            FOLLOWING,
            SMITING,
            COUNTERING,
            DIVIDING,
            POWERING,
            REROLLING,
            ROLLING,
            PUSHING,
        ]
    }

    fn purse(&self) -> Purse {
        <Self as Market>::purse()
    }

    fn price(&self, catalogue: &Catalogue, customer: &Character, id: &str) -> Option<Price> {
        <Self as Market>::price(catalogue, customer, id)
    }

    fn forms(&self) -> &'static [Direction] {
        &FORMS
    }

    fn time(&self, _: &Catalogue, state: &State) -> String {
        clock::words(state)
    }

    fn appraise(&self, catalogue: &Catalogue, _: &Settings, build: &Build) -> Result<(Appraisal, Built), Refusal> {
        build::appraise(catalogue, build)
    }

    fn tree_title(&self) -> Option<&'static str> {
        Some("Perks and spells")
    }

    fn tree(&self, catalogue: &Catalogue, character: &Character) -> Tree {
        xp::tree(catalogue, character)
    }

    fn check_feature(&self, catalogue: &Catalogue, feature: &Feature) -> Result<(), Refusal> {
        xp::check_feature(catalogue, feature)
    }

    fn number_range(&self, catalogue: &Catalogue, name: &str) -> Option<RangeInclusive<i32>> {
        match name {
            EXPERIENCE => Some(0..=1_000_000),
            HEALTH => Some(1..=99),
            _ => catalogue.get::<Score>(name).map(|_| xp::first(name)..=MOST_DOTS),
        }
    }

    fn pools(&self, catalogue: &Catalogue, character: &Character) -> Vec<Pool> {
        scores::pools(&Traits::of(catalogue, character), character)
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
        let traits = Traits::of(catalogue, character);
        offers::ids(catalogue, &traits, character)
            .iter()
            .filter_map(|id| offers::offer(catalogue, &traits, character, id))
            .collect()
    }

    fn offer(&self, catalogue: &Catalogue, character: &Character, id: &str) -> Option<Offer> {
        let traits = Traits::of(catalogue, character);
        offers::ids(catalogue, &traits, character)
            .iter()
            .find(|known| *known == id)
            .and_then(|id| offers::offer(catalogue, &traits, character, id))
    }

    fn is_surefooted(&self, catalogue: &Catalogue, mover: &Character) -> bool {
        let traits = Traits::of(catalogue, mover);
        traits.has(Knack::Surefooted) || (traits.has(Knack::Flight) && gear::bulk(catalogue, mover) < 2)
    }

    fn slips_past(&self, catalogue: &Catalogue, mover: &Character, enemy: &Character) -> bool {
        let traits = Traits::of(catalogue, mover);
        traits.has(Knack::Nimble) && Traits::of(catalogue, enemy).size() > traits.size()
    }

    fn shuns(&self, cx: &Resolution, mover: &Character, place: Point) -> bool {
        movement::is_dreaded(cx, mover, place)
    }

    fn strides(&self, cx: &Resolution, character: &Character) -> Vec<Pace> {
        movement::strides(cx, &Traits::of(cx.catalogue, character), character)
    }

    fn act(&self, cx: &mut Resolution, act: &Act) -> Step<()> {
        offers::take(cx, &cx.character(act.character), act)
    }

    fn initiative(&self, cx: &mut Resolution, characters: &[Arc<Character>]) -> Step<Vec<Initiative>> {
        characters.iter().map(|character| round::initiative(cx, character)).collect()
    }

    fn begin_round(&self, cx: &mut Resolution, character: CharacterId) {
        round::begin_round(cx, character);
    }

    fn begin_turn(&self, cx: &mut Resolution, character: CharacterId) -> Step<bool> {
        round::begin_turn(cx, character)
    }

    fn end_turn(&self, cx: &mut Resolution, character: CharacterId) {
        round::end_turn(cx, character);
    }

    fn leave_encounter(&self, cx: &mut Resolution, character: CharacterId) {
        round::leave(cx, character);
    }

    fn harm(&self, cx: &mut Resolution, character: CharacterId, amount: i32) -> Step<()> {
        health::suffer(cx, character, amount, false, false)
    }

    fn afflict(&self, cx: &mut Resolution, character: CharacterId, effect: Effect) {
        condition::afflict(cx, character, effect);
    }

    fn relieved(&self, cx: &mut Resolution, character: CharacterId, entry: &str) -> Step<()> {
        match entry {
            DEAD | UNCONSCIOUS => health::follow_pool(cx, character),
            _ => condition::ended(cx, character, entry),
        }
        Ok(())
    }

    fn pool_edited(&self, cx: &mut Resolution, character: CharacterId, pool: &Pool) {
        if pool.style == PoolStyle::Health {
            health::follow_pool(cx, character);
        }
    }

    fn displaced(&self, cx: &mut Resolution, character: CharacterId) {
        condition::settle(cx, character);
    }

    fn arrived(&self, cx: &mut Resolution, character: CharacterId) -> Step<()> {
        build::fund(cx, character)
    }

    fn settle(&self, cx: &mut Resolution, character: CharacterId) {
        condition::settle(cx, character);
    }
}
