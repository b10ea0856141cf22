//! Titans of Atlantis. docs/titans.md lists the rulings.

mod actions;
mod aid;
mod arc;
mod armour;
mod attack;
mod body;
mod check;
mod condition;
mod deed;
mod defence;
mod dt;
mod gear;
mod harm;
mod lethality;
mod manage;
mod movement;
mod objection;
mod sheet;
mod skill;
mod strike;
mod wait;
mod weapon;
mod wound;

use std::ops::RangeInclusive;

use self::condition::Condition;
use self::deed::Deed;
use self::skill::{Attribute, Skill};
use crate::catalogue::{Catalogue, Template};
use crate::dice::{Die, under};
use crate::effects::Effect;
use crate::encounter::{
    Act, BodyPart, ConditionShape, HouseRule, Initiative, Offer, Pool, PoolStyle, Resolution, RollReport, Section,
    Step, System,
};
use crate::geometry::Pace;
use crate::ids::{CharacterId, Key};
use crate::refusal::Refusal;
use crate::state::Character;

pub struct Titans;

impl System for Titans {
    fn name(&self) -> &'static str {
        "Titans of Atlantis"
    }

    fn catalogue(&self) -> Catalogue {
        Catalogue::default()
            .with::<Skill>("skill", include_str!("../../../content/titans/skills.toml"))
            .with::<weapon::Weapon>("weapon", include_str!("../../../content/titans/weapons.toml"))
            .with::<armour::Armour>("armour", include_str!("../../../content/titans/armour.toml"))
            .with::<gear::Supply>("item", include_str!("../../../content/titans/items.toml"))
            .with::<Condition>("condition", include_str!("../../../content/titans/conditions.toml"))
            .with::<Template>("hero", include_str!("../../../content/titans/heroes.toml"))
            .with::<Template>("enemy", include_str!("../../../content/titans/enemies.toml"))
            .with::<Template>("extra", include_str!("../../../content/titans/extras.toml"))
    }

    fn house_rules(&self) -> &'static [HouseRule] {
        &[
            HouseRule { id: harm::STANDS_AT_ZERO, label: "A character falls only when Trauma would go below 0" },
            HouseRule {
                id: dt::REROLL_SUCCESSES,
                label: "A concentrated roll asks whether to reroll its successes too",
            },
        ]
    }

    fn condition(&self, catalogue: &Catalogue, id: &str) -> Option<ConditionShape> {
        catalogue.get::<Condition>(id).map(condition::shape)
    }

    fn adjustable(&self) -> &'static [&'static str] {
        &[dt::TARGET, dt::DICE]
    }

    fn number_range(&self, catalogue: &Catalogue, name: &str) -> Option<RangeInclusive<i32>> {
        let is_measure =
            [body::SIZE, body::LEGS].contains(&name) || Attribute::ALL.iter().any(|known| known.key() == name);
        if is_measure { Some(1..=10) } else { catalogue.get::<Skill>(name).map(|_| 0..=10) }
    }

    fn pools(&self, character: &Character) -> Vec<Pool> {
        let pool = |id, label, max, style| Pool { id, label, left: character.pool(id), max, style };
        vec![
            pool(harm::TRAUMA, "Trauma", body::trauma(character), PoolStyle::Health),
            pool(actions::ACTIONS, "Actions", actions::A_ROUND, PoolStyle::Actions),
            pool(actions::WAITING, "Wait", actions::A_ROUND, PoolStyle::Actions),
        ]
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

    fn offer_ids(&self, catalogue: &Catalogue, character: &Character) -> Vec<Key> {
        Deed::all(catalogue, character).iter().map(Deed::id).collect()
    }

    fn offer(&self, catalogue: &Catalogue, character: &Character, id: &str) -> Option<Offer> {
        Deed::find(catalogue, character, id).map(|deed| deed.offer(catalogue, character))
    }

    fn strides(&self, cx: &Resolution, character: &Character) -> Vec<Pace> {
        movement::strides(cx, character)
    }

    fn act(&self, cx: &mut Resolution, act: &Act) -> Step<()> {
        let actor = cx.character(act.character);
        Deed::find(cx.catalogue, &actor, &act.offer).ok_or(Refusal::NotFound("offer"))?.perform(cx, &actor, act)
    }

    /// A die for each level of Finesse, keeping the lowest.
    fn initiative(&self, cx: &mut Resolution, character: &Character) -> Step<Initiative> {
        let finesse = Attribute::Finesse.of(character);
        let faces = (0..finesse).map(|_| cx.die(under::SIDES)).collect::<Step<Vec<_>>>()?;
        let (kept, &rank) = faces.iter().enumerate().min_by_key(|(_, face)| **face).unwrap_or((0, &under::SIDES));
        let roll = RollReport {
            dice: Die::keeping(under::SIDES, &faces, kept).collect(),
            result: format!("initiative {rank}"),
            ..RollReport::default()
        };
        Ok(Initiative { rank, roll: Some(roll) })
    }

    fn begin_round(&self, cx: &mut Resolution, character: CharacterId) {
        actions::refresh(cx, character);
    }

    fn begin_turn(&self, cx: &mut Resolution, character: CharacterId) -> Step<bool> {
        actions::begin_turn(cx, character);
        manage::conditions(cx, character)
    }

    fn end_turn(&self, cx: &mut Resolution, character: CharacterId) {
        manage::serve_stun(cx, character);
        actions::hold(cx, character);
    }

    fn leave_encounter(&self, cx: &mut Resolution, character: CharacterId) {
        actions::clear(cx, character);
        condition::end_with_encounter(cx, character);
    }

    fn harm(&self, cx: &mut Resolution, character: CharacterId, amount: i32) -> Step<()> {
        harm::suffer(cx, character, &harm::Wound::plain(amount, ""), amount, false)
    }

    fn afflict(&self, cx: &mut Resolution, character: CharacterId, effect: Effect) {
        condition::afflict(cx, character, effect);
    }

    fn health_edited(&self, cx: &mut Resolution, character: CharacterId) {
        harm::settle(cx, character);
    }

    fn displaced(&self, cx: &mut Resolution, character: CharacterId) {
        condition::loosen_grapples(cx, character);
    }
}
