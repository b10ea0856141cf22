//! Titans of Atlantis. docs/titans.md lists the rulings.

mod actions;
mod aid;
mod arc;
mod armour;
mod attack;
mod blow;
mod body;
mod called;
mod check;
mod condition;
mod content;
mod deed;
mod defence;
mod dt;
mod favor;
mod flight;
mod forms;
mod gear;
mod grants;
mod habit;
mod harm;
mod hero;
mod item;
mod lethality;
mod light;
mod magic;
mod manage;
mod mount;
mod movement;
mod objection;
mod outcome;
mod request;
mod scenery;
mod service;
mod settle;
mod sheet;
mod skill;
mod strike;
mod surprise;
mod swim;
mod tactic;
mod time;
mod traits;
mod vehicle;
mod wait;
mod weapon;
mod wound;

use std::ops::RangeInclusive;
use std::sync::Arc;

use self::actions::{A_ROUND, ACTIONS, WAITING};
use self::arc::NO_FACING;
use self::body::{LEGS, SIZE};
use self::condition::Condition;
use self::deed::Deed;
use self::favor::{FAVOR, MOST_FAVOR};
use self::forms::FORMS;
use self::gear::NO_AMMUNITION;
use self::habit::TOPICS;
use self::harm::TRAUMA;
use self::hero::build;
use self::item::NO_ENCUMBRANCE;
use self::magic::spell;
use self::mount::{BEAST, BOND, FAMILIAR};
use self::scenery::Terrain;
use self::skill::{Attribute, Basis};
use self::time::clock;
use self::time::survival::NO_SURVIVAL;
use self::vehicle::{HULL, PLANKING};
use crate::catalogue::Catalogue;
use crate::dice::{Die, under};
use crate::effects::Effect;
use crate::encounter::trade::SHOP_OPEN;
use crate::encounter::trade::{Market, Price, Purse};
use crate::encounter::{
    Act, Appraisal, BodyPart, Build, Built, ConditionShape, Direction, HouseRule, Initiative, Offer, Pool, PoolStyle,
    Resolution, RollReport, Section, Step, System, Topic,
};
use crate::geometry::{Grid, Pace};
use crate::ids::CharacterId;
use crate::refusal::Refusal;
use crate::state::{Character, Feature, Item, Mark, Settings, State};

pub struct Titans;

impl System for Titans {
    fn name(&self) -> &'static str {
        "Titans of Atlantis"
    }

    fn catalogue(&self) -> Catalogue {
        content::catalogue()
    }

    fn house_rules(&self) -> &'static [HouseRule] {
        &[
            HouseRule { id: harm::STANDS_AT_ZERO, label: "A character falls only when Trauma would go below 0" },
            HouseRule {
                id: dt::REROLL_SUCCESSES,
                label: "A concentrated roll asks whether to reroll its successes too",
            },
            HouseRule { id: SHOP_OPEN, label: "A shop is at hand: players buy and sell without asking" },
            HouseRule { id: NO_SURVIVAL, label: "No hunger, thirst, heat, cold or lack of sleep" },
            HouseRule { id: NO_ENCUMBRANCE, label: "No encumbrance" },
            HouseRule { id: NO_AMMUNITION, label: "Arrows aren't counted" },
            HouseRule { id: NO_FACING, label: "No facing: every attack is from the front" },
        ]
    }

    fn condition(&self, catalogue: &Catalogue, id: &str) -> Option<ConditionShape> {
        catalogue.get::<Condition>(id).filter(|found| found.entry.kind != "state").map(condition::shape)
    }

    fn adjustable(&self) -> &'static [&'static str] {
        &[dt::TARGET, dt::DICE]
    }

    fn topics<'a>(&self, _: &'a Catalogue, _: &Character) -> Vec<Topic<'a>> {
        TOPICS.into()
    }

    fn purse(&self) -> Purse {
        <Self as Market>::purse()
    }

    fn price(&self, catalogue: &Catalogue, customer: &Character, id: &str) -> Option<Price> {
        <Self as Market>::price(catalogue, customer, id)
    }

    fn is_bound(&self, catalogue: &Catalogue, item: &Item) -> bool {
        hero::trade::is_bound(catalogue, item)
    }

    fn forms(&self) -> &'static [Direction] {
        &FORMS
    }

    fn time(&self, catalogue: &Catalogue, state: &State) -> String {
        clock::words(catalogue, state)
    }

    fn area(&self, catalogue: &Catalogue, painted: &Mark) -> Option<Mark> {
        let terrain = catalogue.get::<Terrain>(&painted.patch.as_ref()?.entry)?;
        Some(terrain.scenery.mark(terrain.entry, &Grid::default(), painted.shape.clone()))
    }

    fn appraise(&self, catalogue: &Catalogue, _: &Settings, build: &Build) -> Result<(Appraisal, Built), Refusal> {
        build::appraise(catalogue, build)
    }

    fn check_feature(&self, catalogue: &Catalogue, feature: &Feature) -> Result<(), Refusal> {
        traits::check(catalogue, feature)
    }

    fn number_range(&self, catalogue: &Catalogue, name: &str) -> Option<RangeInclusive<i32>> {
        match name {
            SIZE | LEGS => Some(1..=10),
            BEAST | BOND | "rams" => Some(0..=FAMILIAR),
            HULL | PLANKING | "speed" | "passengers" | "capacity" | "beasts" => Some(0..=1_000),
            _ if Attribute::named(name).is_some() => Some(1..=10),
            _ => Basis::of(catalogue, name).map(|_| 0..=10),
        }
    }

    fn pools(&self, catalogue: &Catalogue, character: &Character) -> Vec<Pool> {
        let pool = |id, label, max, style| Pool::of(character, id, label, max, style);
        let mut pools = vec![
            pool(
                TRAUMA,
                if vehicle::is_one(character) { "Hull" } else { "Trauma" },
                body::trauma(catalogue, character),
                PoolStyle::Health,
            ),
            pool(ACTIONS, "Actions", A_ROUND, PoolStyle::Actions),
            pool(WAITING, "Wait", A_ROUND, PoolStyle::Actions),
        ];
        pools.extend(character.profile.hero.then(|| pool(FAVOR, "Favor", MOST_FAVOR, PoolStyle::Earned)));
        pools
    }

    fn sheet(&self, catalogue: &Catalogue, character: &Character) -> (Vec<Section>, Vec<BodyPart>) {
        (sheet::sections(catalogue, character), sheet::body_chart(catalogue, character))
    }

    fn badge_label(&self, catalogue: &Catalogue, effect: &Effect) -> String {
        condition::label(catalogue, effect)
    }

    fn is_down(&self, catalogue: &Catalogue, character: &Character) -> bool {
        condition::on(catalogue, character).any(|(condition, _)| condition.down)
    }

    fn is_unseen(&self, catalogue: &Catalogue, effect: &Effect) -> bool {
        spell::is_unseen(catalogue, effect)
    }

    fn offers(&self, catalogue: &Catalogue, character: &Character) -> Vec<Offer> {
        Deed::all(catalogue, character).into_iter().map(|deed| deed.offer(catalogue, character)).collect()
    }

    fn offer(&self, catalogue: &Catalogue, character: &Character, id: &str) -> Option<Offer> {
        Deed::find(catalogue, character, id).map(|deed| deed.offer(catalogue, character))
    }

    fn strides(&self, cx: &Resolution, character: &Character) -> Vec<Pace> {
        movement::strides(cx, character, false)
    }

    fn act(&self, cx: &mut Resolution, act: &Act) -> Step<()> {
        let actor = cx.character(act.character);
        Deed::find(cx.catalogue, &actor, &act.offer).ok_or(Refusal::NotFound("offer"))?.perform(cx, &actor, act)
    }

    /// A die for each level of Finesse, keeping the lowest.
    fn initiative(&self, cx: &mut Resolution, characters: &[Arc<Character>]) -> Step<Vec<Initiative>> {
        let roll = |character: &Arc<Character>| {
            let finesse = Attribute::Finesse.of(character)
                + grants::sum(cx.catalogue, character, |grants| grants.initiative_dice);
            let faces = (0..finesse).map(|_| cx.die(under::SIDES)).collect::<Step<Vec<_>>>()?;
            let (kept, &rank) = faces.iter().enumerate().min_by_key(|(_, face)| **face).unwrap_or((0, &under::SIDES));
            let roll = RollReport {
                dice: Die::keeping(under::SIDES, &faces, kept).collect(),
                result: format!("initiative {rank}"),
                total: Some(rank),
                ..RollReport::default()
            };
            Ok(Initiative { rank, roll: Some(roll) })
        };
        characters.iter().map(roll).collect()
    }

    fn begin_round(&self, cx: &mut Resolution, character: CharacterId) {
        actions::refresh(cx, character);
    }

    fn begin_turn(&self, cx: &mut Resolution, character: CharacterId) -> Step<bool> {
        actions::begin_turn(cx, character);
        manage::begin_turn(cx, character)
    }

    fn end_turn(&self, cx: &mut Resolution, character: CharacterId) {
        manage::serve_stun(cx, character);
        actions::hold(cx, character);
    }

    fn leave_encounter(&self, cx: &mut Resolution, character: CharacterId) {
        actions::clear(cx, character);
        condition::end_where(cx, character, |found| found.ends_with_encounter);
    }

    fn harm(&self, cx: &mut Resolution, character: CharacterId, amount: i32) -> Step<()> {
        harm::suffer(cx, character, &harm::Wound::plain(amount, ""), amount, false)
    }

    fn afflict(&self, cx: &mut Resolution, character: CharacterId, effect: Effect) {
        condition::afflict(cx, character, effect);
    }

    fn pool_edited(&self, cx: &mut Resolution, character: CharacterId, pool: &Pool) {
        if pool.style == PoolStyle::Health {
            harm::settle(cx, character);
        }
    }

    fn displaced(&self, cx: &mut Resolution, character: CharacterId) {
        mount::follow(cx, character);
        condition::loosen_grapples(cx, character);
    }

    fn arrived(&self, cx: &mut Resolution, character: CharacterId) -> Step<()> {
        mount::bring_companions(cx, character)
    }

    fn settle(&self, cx: &mut Resolution, character: CharacterId) {
        settle::settle(cx, character);
    }
}
