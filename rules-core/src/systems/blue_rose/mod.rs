//! Blue Rose: its arcana, on a d20 base. docs/blue-rose.md lists the rulings, and says which base rules are ours.

mod arcanum;
mod attack;
mod build;
mod check;
mod contact;
mod content;
mod conviction;
mod corruption;
mod fatigue;
mod forms;
mod growth;
mod guard;
mod injury;
mod light;
mod offers;
mod roll;
mod scores;
mod sheet;
mod traits;
mod turn;
mod upkeep;
mod wield;
mod work;

use std::ops::RangeInclusive;
use std::sync::Arc;

use self::check::ROLLING;
use self::forms::FORMS;
use self::guard::FORCING;
use self::roll::{REROLLING, ROLL};
use self::scores::HEALTH;
use self::traits::Trait;
use self::wield::ACCEPTING;
use crate::catalogue::Catalogue;
use crate::effects::Effect;
use crate::encounter::{
    Act, Amount, Appraisal, BodyPart, Build, Built, ConditionShape, Direction, HouseRule, Initiative, Offer, Pool,
    PoolStyle, Resolution, Section, Step, System, Topic, clock,
};
use crate::geometry::Pace;
use crate::ids::CharacterId;
use crate::refusal::Refusal;
use crate::state::{Character, Feature, Settings, State};

pub struct BlueRose;

impl System for BlueRose {
    fn name(&self) -> &'static str {
        "Blue Rose"
    }

    fn catalogue(&self) -> Catalogue {
        content::catalogue()
    }

    fn house_rules(&self) -> &'static [HouseRule] {
        &[]
    }

    fn condition(&self, catalogue: &Catalogue, id: &str) -> Option<ConditionShape> {
        let found = catalogue.get::<Trait>(id).filter(|found| found.entry.kind == "condition")?;
        Some(ConditionShape {
            entry: id.into(),
            amount: found.scales.then(|| Amount::new("How many", 1..=20, 1)),
            parts: Vec::new(),
        })
    }

    fn adjustable(&self) -> &'static [&'static str] {
        &[ROLL]
    }

    fn topics<'a>(&self, _: &'a Catalogue, _: &Character) -> Vec<Topic<'a>> {
        vec![REROLLING, ACCEPTING, FORCING, ROLLING]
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

    fn check_feature(&self, catalogue: &Catalogue, feature: &Feature) -> Result<(), Refusal> {
        build::check_feature(catalogue, feature)
    }

    fn number_range(&self, _: &Catalogue, name: &str) -> Option<RangeInclusive<i32>> {
        build::number_range(name)
    }

    fn pools(&self, _: &Catalogue, character: &Character) -> Vec<Pool> {
        scores::pools(character)
    }

    fn sheet(&self, catalogue: &Catalogue, character: &Character) -> (Vec<Section>, Vec<BodyPart>) {
        (sheet::sections(catalogue, character), Vec::new())
    }

    fn badge_label(&self, catalogue: &Catalogue, effect: &Effect) -> String {
        upkeep::label(catalogue, effect)
    }

    fn is_unseen(&self, catalogue: &Catalogue, effect: &Effect) -> bool {
        upkeep::is_secret(catalogue, effect)
    }

    fn is_down(&self, _: &Catalogue, character: &Character) -> bool {
        injury::is_down(character)
    }

    fn offers(&self, catalogue: &Catalogue, character: &Character) -> Vec<Offer> {
        offers::ids(catalogue, character).iter().filter_map(|id| offers::offer(catalogue, character, id)).collect()
    }

    fn offer(&self, catalogue: &Catalogue, character: &Character, id: &str) -> Option<Offer> {
        offers::ids(catalogue, character)
            .iter()
            .find(|known| *known == id)
            .and_then(|id| offers::offer(catalogue, character, id))
    }

    fn strides(&self, cx: &Resolution, character: &Character) -> Vec<Pace> {
        turn::strides(cx, character)
    }

    fn act(&self, cx: &mut Resolution, act: &Act) -> Step<()> {
        offers::take(cx, &cx.character(act.character), act)
    }

    fn initiative(&self, cx: &mut Resolution, characters: &[Arc<Character>]) -> Step<Vec<Initiative>> {
        characters.iter().map(|character| turn::initiative(cx, character)).collect()
    }

    fn begin_round(&self, cx: &mut Resolution, character: CharacterId) {
        cx.clear_pools(character, "round:");
    }

    fn begin_turn(&self, cx: &mut Resolution, character: CharacterId) -> Step<bool> {
        turn::begin(cx, character)
    }

    fn end_turn(&self, cx: &mut Resolution, character: CharacterId) {
        turn::end(cx, character);
    }

    fn leave_encounter(&self, cx: &mut Resolution, character: CharacterId) {
        cx.clear_pools(character, "round:");
        turn::end(cx, character);
    }

    fn harm(&self, cx: &mut Resolution, character: CharacterId, amount: i32) -> Step<()> {
        injury::suffer(cx, character, amount, true)
    }

    fn afflict(&self, cx: &mut Resolution, character: CharacterId, effect: Effect) {
        upkeep::afflict(cx, character, effect);
    }

    fn pool_edited(&self, cx: &mut Resolution, character: CharacterId, pool: &Pool) {
        if pool.style == PoolStyle::Health {
            injury::follow_pool(cx, character, cx.character(character).pool(HEALTH));
        }
    }

    fn displaced(&self, cx: &mut Resolution, character: CharacterId) {
        upkeep::settle(cx, character);
    }

    fn settle(&self, cx: &mut Resolution, character: CharacterId) {
        upkeep::settle(cx, character);
    }
}
