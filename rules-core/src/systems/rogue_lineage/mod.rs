//! Rogue Lineage: moving, and attacks settled by sealed bids. docs/rogue-lineage.md lists the rulings.

mod attack;
mod gear;
mod health;
mod movement;
mod sheet;

use std::ops::RangeInclusive;

use self::gear::{Armour, Weapon};
use self::health::{Condition, DEAD, HEALTH};
use crate::catalogue::{Catalogue, Template};
use crate::effects::Effect;
use crate::encounter::{
    Act, Aim, BodyPart, ConditionShape, HouseRule, Initiative, Objection, Offer, Place, Pool, Resolution, Section,
    Step, System, Topic,
};
use crate::geometry::Pace;
use crate::ids::{CharacterId, Key, icon};
use crate::refusal::Refusal;
use crate::state::Character;

const ACTION: &str = "action";
const REACTION: &str = "reaction";
const AGILITY: &str = "agility";

pub struct RogueLineage;

impl System for RogueLineage {
    fn name(&self) -> &'static str {
        "Rogue Lineage"
    }

    fn catalogue(&self) -> Catalogue {
        Catalogue::default()
            .with::<Weapon>("weapon", include_str!("../../../content/rogue-lineage/weapons.toml"))
            .with::<Armour>("armour", include_str!("../../../content/rogue-lineage/armour.toml"))
            .with::<Condition>("condition", include_str!("../../../content/rogue-lineage/conditions.toml"))
            .with::<Template>("hero", include_str!("../../../content/rogue-lineage/heroes.toml"))
            .with::<Template>("enemy", include_str!("../../../content/rogue-lineage/enemies.toml"))
            .with::<Template>("extra", include_str!("../../../content/rogue-lineage/extras.toml"))
    }

    fn house_rules(&self) -> &'static [HouseRule] {
        &[HouseRule { id: attack::SHOW_BIDS, label: "Show both bids once an attack is settled" }]
    }

    fn condition(&self, catalogue: &Catalogue, id: &str) -> Option<ConditionShape> {
        catalogue.get::<Condition>(id).map(|_| ConditionShape { entry: id.into(), amount: None, parts: Vec::new() })
    }

    fn topics(&self) -> &'static [Topic] {
        &[attack::DODGING]
    }

    fn adjustable(&self) -> &'static [&'static str] {
        &[attack::BID]
    }

    fn number_range(&self, _: &Catalogue, name: &str) -> Option<RangeInclusive<i32>> {
        let is_known = sheet::SCORES.iter().chain(&sheet::STATS).any(|(id, _)| *id == name);
        is_known.then_some(i32::from(name == HEALTH)..=999)
    }

    fn pools(&self, _: &Catalogue, character: &Character) -> Vec<Pool> {
        sheet::pools(character)
    }

    fn sheet(&self, catalogue: &Catalogue, character: &Character) -> (Vec<Section>, Vec<BodyPart>) {
        (sheet::sections(catalogue, character), Vec::new())
    }

    fn badge_label(&self, catalogue: &Catalogue, effect: &Effect) -> String {
        catalogue.name(&effect.entry).into()
    }

    fn is_down(&self, _: &Catalogue, character: &Character) -> bool {
        health::down_with(character).is_some()
    }

    fn offers(&self, catalogue: &Catalogue, character: &Character) -> Vec<Offer> {
        offer_ids(catalogue, character).iter().filter_map(|id| self.offer(catalogue, character, id)).collect()
    }

    fn offer(&self, catalogue: &Catalogue, character: &Character, id: &str) -> Option<Offer> {
        offer_ids(catalogue, character).iter().find(|offered| *offered == id)?;
        Some(match id.split_once(':') {
            None => Offer::new(id, "Move", icon("boot-prints"), Place::Bar)
                .aimed(Aim::Path)
                .noted(format!("{} a turn", movement::speed(catalogue, character))),
            Some(("attack", weapon)) => {
                let weapon = catalogue.get::<Weapon>(weapon)?;
                Offer::new(id, &weapon.entry.name, weapon.entry.icon.clone(), Place::Bar)
                    .against_a_foe()
                    .noted(format!("Bids {}", weapon.hit.pool))
            }
            Some((_, entry)) => Offer::new(
                id,
                format!("Equip {}", catalogue.name(entry)),
                catalogue.entry(entry)?.icon.clone(),
                Place::Menu,
            ),
        })
    }

    fn strides(&self, cx: &Resolution, character: &Character) -> Vec<Pace> {
        vec![movement::left(cx, character)]
    }

    fn act(&self, cx: &mut Resolution, act: &Act) -> Step<()> {
        let actor = cx.character(act.character);
        if let Some(condition) = health::down_with(&actor) {
            cx.object(Objection::Prevented(actor.name(), condition.into()));
        } else if actor.encounter.is_some() && !cx.state().has_turn(&actor) {
            cx.object(Objection::NotTheirTurn(actor.name()));
        }
        match act.offer.split_once(':') {
            None => movement::run(cx, &actor, act),
            Some(("attack", weapon)) => {
                attack::attack(cx, &actor, act, cx.catalogue.get(weapon).ok_or(Refusal::NotFound("weapon"))?)
            }
            Some((_, entry)) => gear::equip(cx, &actor, act, entry),
        }
    }

    /// The highest Agility goes first.
    fn initiative(&self, _: &mut Resolution, character: &Character) -> Step<Initiative> {
        Ok(Initiative { rank: -character.number(AGILITY), roll: None })
    }

    fn begin_round(&self, cx: &mut Resolution, character: CharacterId) {
        cx.set_pool(character, REACTION, 1);
    }

    fn begin_turn(&self, cx: &mut Resolution, character: CharacterId) -> Step<bool> {
        cx.set_pool(character, ACTION, 1);
        Ok(health::down_with(&cx.character(character)).is_none())
    }

    fn end_turn(&self, cx: &mut Resolution, character: CharacterId) {
        cx.set_pool(character, ACTION, 0);
        cx.set_pool(character, movement::RUN, 0);
    }

    fn leave_encounter(&self, cx: &mut Resolution, character: CharacterId) {
        self.end_turn(cx, character);
        cx.set_pool(character, REACTION, 0);
    }

    fn harm(&self, cx: &mut Resolution, character: CharacterId, amount: i32) -> Step<()> {
        health::suffer(cx, character, amount, false);
        Ok(())
    }

    fn afflict(&self, cx: &mut Resolution, character: CharacterId, effect: Effect) {
        if effect.entry == DEAD {
            return health::kill(cx, character);
        }
        cx.begin_effect(character, effect);
    }

    fn health_edited(&self, cx: &mut Resolution, character: CharacterId) {
        health::settle(cx, character);
    }
}

fn check_action(cx: &mut Resolution, actor: &Character) {
    let is_spent = cx.state().has_turn(actor) && actor.pool(ACTION) == 0;
    cx.require(!is_spent, || format!("{} has used this turn's Action.", actor.name()));
}

fn offer_ids(catalogue: &Catalogue, character: &Character) -> Vec<Key> {
    let attacks = gear::weapons(catalogue, character).map(|weapon| Key::from(&format!("attack:{}", weapon.entry.id)));
    let stowed =
        character.items.iter().filter(|item| !item.equipped).map(|item| Key::from(&format!("equip:{}", item.entry)));
    ["move".into()].into_iter().chain(attacks).chain(stowed).collect()
}
