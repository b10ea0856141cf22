//! Block, parry or dodge, for 0, 1 or 2 Actions.

use super::actions::{self, WAITING};
use super::arc::Side;
use super::dt::{Case, Dt, SHIELD_BLOCK};
use super::grants::{self, Forbids};
use super::hero::advance;
use super::item::QUALITY;
use super::magic::keep::{self, CONTINUING};
use super::magic::{cast, spell};
use super::objection::Barred;
use super::weapon::{Adjusted, Parries};
use super::{armour, favor, gear, habit, scenery, vehicle};
use crate::catalogue::Catalogue;
use crate::encounter::{Choice, Objection, Question, Resolution, Step};
use crate::geometry::{Point, Segment};
use crate::ids::{CharacterId, Key, icon};
use crate::log::Wording;
use crate::state::Character;
use crate::text::counted;

const LIGHTNING_REACTIONS: &str = "lightning-reactions";
const HALT_PROJECTILE: &str = "halt-projectile";
/// The choice of a caster who would rather keep their spell.
const ENDURE: &str = "none";

pub struct Threat {
    pub name: String,
    pub delivery: Delivery,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Delivery {
    Fist,
    Blade,
    Ram,
    Thrown,
    Missile,
    Spell,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Guard {
    Block,
    Parry,
    Dodge,
    /// A shield of magic.
    Ward,
    /// The spell Halt Projectile.
    Halt,
}

#[derive(Clone)]
pub struct Defence {
    pub guard: Guard,
    pub dt: Dt,
    cost: i32,
    barred: Option<String>,
}

impl Delivery {
    fn is_shot(self) -> bool {
        matches!(self, Self::Missile | Self::Spell)
    }

    fn flies(self) -> bool {
        self.is_shot() || self == Self::Thrown
    }
}

impl Guard {
    pub fn label(self) -> &'static str {
        ["Block", "Parry", "Dodge", "Ward", "Halt"][self as usize]
    }

    pub fn verb(self) -> &'static str {
        ["blocks", "parries", "dodges", "wards it off", "halts it"][self as usize]
    }

    fn icon(self) -> Key {
        [icon("round-shield"), icon("sword-clash"), icon("dodging"), icon("magic-shield"), icon("arrows-shield")]
            [self as usize]
            .clone()
    }
}

/// Whether a ward on the target, or a wind on the way, stops something that flies. It tells the table if so.
pub fn turns_aside(cx: &mut Resolution, from: Point, target: &Character, delivery: Delivery) -> Step<bool> {
    let way = Segment(from, cx.token(target)?.at);
    let is_warded =
        grants::most(cx.catalogue, target, |grants| grants.wards) > i32::from(delivery != Delivery::Missile);
    let is_blown = delivery != Delivery::Spell
        && scenery::on(cx, target.scene).any(|(mark, scenery)| scenery.deflects && scenery::meets(&mark.shape, way));
    let is_stopped = delivery.flies() && (is_warded || is_blown);
    if is_stopped {
        cx.tell(Wording::outcome(format!("It is turned aside from {}", target.name())));
    }
    Ok(is_stopped)
}

/// Asks all the defenders at once, before any die is rolled, and takes their Actions. None for one who makes no defence.
pub fn choose(
    cx: &mut Resolution,
    defenders: &[(CharacterId, Side)],
    threat: &Threat,
    title: &str,
) -> Step<Vec<Option<Defence>>> {
    let mut chosen = vec![None; defenders.len()];
    let mut open: Vec<_> = (0..defenders.len()).collect();
    while !open.is_empty() {
        let ask = |index: usize| {
            Some((index, question(cx, &cx.character(defenders[index].0), defenders[index].1, threat, title)?))
        };
        let (asked, questions): (Vec<_>, Vec<_>) = open.drain(..).filter_map(ask).unzip();
        for (index, answer) in
            asked.into_iter().zip(cx.ask_all(&questions)?).filter(|(_, answer)| answer.choice != ENDURE)
        {
            // Actions and gear may have changed while the question was open. If the choice is gone, it is asked again.
            let (id, side) = defenders[index];
            let still = all(cx.catalogue, &cx.character(id), threat.delivery, side)
                .into_iter()
                .find(|defence| defence.id() == answer.choice);
            let Some(defence) = still.filter(|defence| defence.barred.is_none() || answer.ask_gm) else {
                open.push(index);
                continue;
            };
            let dt = defence.dt.adjusted(&answer.adjust);
            cx.foresee(|| dt.forecast(1))?;
            actions::pay(cx, id, defence.cost);
            if defence.guard != Guard::Ward {
                keep::discontinue(cx, id);
            }
            chosen[index] = Some(Defence { dt, ..defence });
        }
    }
    Ok(chosen)
}

fn question(cx: &Resolution, defender: &Character, side: Side, threat: &Threat, title: &str) -> Option<Question> {
    let defences = all(cx.catalogue, defender, threat.delivery, side);
    let best = |most: i32| {
        let possible = defences.iter().rev().filter(|defence| defence.barred.is_none() && defence.cost <= most);
        possible.max_by(|a, b| a.dt.chance(1).total_cmp(&b.dt.chance(1))).map(Defence::id)
    };
    // The suggestion never costs someone the whole of their next turn.
    let suggested = best(i32::from(defender.pool(WAITING) > 0 || actions::spendable(defender) > 1))?;
    let mut choices: Vec<_> = defences.iter().map(|defence| defence.choice(defender)).collect();
    let is_casting = defender.has(CONTINUING);
    choices.extend(
        is_casting
            .then(|| Choice::new(ENDURE, "No defence", icon("meditation")).saying("The spell holds, if they miss")),
    );
    let free = best(0).filter(|_| !is_casting).unwrap_or(ENDURE.into());
    let question =
        Question::to(defender.id, title, choices).noted(format!("{}, from the {}", threat.name, side.name()));
    Some(question.suggesting(&suggested).openly("to choose a defence").optional(habit::DEFENDING, &suggested, &free))
}

fn all(catalogue: &Catalogue, defender: &Character, against: Delivery, side: Side) -> Vec<Defence> {
    if grants::forbids(catalogue, defender, Forbids::Defence) || vehicle::is_one(defender) {
        return Vec::new();
    }
    let can_halt = against.flies()
        && spell::is_known(catalogue, defender, HALT_PROJECTILE)
        && cast::hindrance(catalogue, defender).is_none();
    let guards = [
        block(catalogue, defender, against, side),
        parry(catalogue, defender, against),
        dodge(catalogue, defender, against),
        can_halt.then(|| Defence::new(Guard::Halt, Dt::of(catalogue, defender, HALT_PROJECTILE))),
    ];
    let dice = grants::most(catalogue, defender, |grants| grants.shield);
    let ward = (dice > 0 && against != Delivery::Ram).then(|| Defence {
        cost: 0,
        ..Defence::new(Guard::Ward, Dt::of(catalogue, defender, SHIELD_BLOCK).with_dice(dice))
    });
    let paid = guards
        .into_iter()
        .flatten()
        .flat_map(|defence| (0..=2).map(move |cost| defence.paying(catalogue, defender, cost)));
    ward.into_iter().chain(paid).collect()
}

fn block(catalogue: &Catalogue, defender: &Character, against: Delivery, side: Side) -> Option<Defence> {
    let (found, shield) = armour::shield(catalogue, defender).filter(|_| against != Delivery::Ram)?;
    let barred = if shield.buckler && against.is_shot() {
        Some(Barred::BucklerTooSmall)
    } else if shield.buckler && gear::in_hand(catalogue, defender).is_some_and(|weapon| weapon.hands() == 2) {
        Some(Barred::BucklerHandBusy)
    } else {
        (side != Side::Front).then_some(Barred::NotFacing)
    };
    let quality = defender.item(&found.entry.id).map_or(0, |item| item.mark(QUALITY));
    let dt = Dt::in_case(catalogue, defender, SHIELD_BLOCK, Case { tags: &[&found.entry.id], distance: None })
        .modified(QUALITY, "quality", quality);
    Some(Defence { barred: barred.map(|why| why.to_string()), ..Defence::new(Guard::Block, dt) })
}

/// With whichever weapon gives the best chance.
fn parry(catalogue: &Catalogue, defender: &Character, against: Delivery) -> Option<Defence> {
    let at_hand = gear::held(catalogue, defender).chain(gear::natural_weapons(catalogue, defender));
    let able = at_hand.filter(|weapon| match weapon.parries {
        Parries::Weapons => matches!(against, Delivery::Fist | Delivery::Blade),
        Parries::BareHands => against == Delivery::Fist,
        Parries::Nothing => false,
    });
    let rolls = able.map(|weapon| {
        let dt = gear::roll_with(catalogue, defender, weapon, false, None);
        dt.modified("weapon", weapon.entry.name.to_lowercase(), weapon.adjustment(Adjusted::Parry, &[]))
    });
    rolls.min_by(|a, b| b.chance(1).total_cmp(&a.chance(1))).map(|dt| Defence::new(Guard::Parry, dt))
}

fn dodge(catalogue: &Catalogue, defender: &Character, against: Delivery) -> Option<Defence> {
    let skill = if against.is_shot() {
        (defender.number(LIGHTNING_REACTIONS) > 0).then_some(LIGHTNING_REACTIONS)?
    } else {
        "dodge"
    };
    Some(Defence::new(Guard::Dodge, Dt::of(catalogue, defender, skill)))
}

impl Defence {
    fn new(guard: Guard, dt: Dt) -> Self {
        Self { guard, dt, cost: 1, barred: None }
    }

    /// Its successes, after any Favor spent because it `rolled` too few to beat the attack's.
    pub fn second_try(&self, cx: &mut Resolution, defender: &Character, rolled: i32, attack: i32) -> Step<i32> {
        let successes = if attack > 0 {
            favor::second_try(cx, defender, &self.dt, self.guard.label(), rolled, attack + 1)?
        } else {
            rolled
        };
        if successes > attack {
            advance::mark_used(cx, defender.id, &self.dt);
        }
        Ok(successes)
    }

    fn paying(&self, catalogue: &Catalogue, defender: &Character, cost: i32) -> Self {
        let mut defence = Self { cost, ..self.clone() };
        defence.dt.concentrated = cost == 2;
        if cost == 0 {
            defence.dt.halve("no-action", "no Action");
            return defence;
        }
        let (name, left) = (defender.name(), actions::spendable(defender));
        let forbidding = |what| grants::forbidding(catalogue, defender, what);
        let hampered =
            forbidding(Forbids::PaidDefence).or_else(|| forbidding(Forbids::Concentration).filter(|_| cost == 2));
        let short =
            (left < cost).then_some(if left == 0 { Barred::NoActions(name) } else { Barred::OneActionShort(name) });
        defence.barred = defence
            .barred
            .or(hampered.map(|why| Objection::Prevented(name, why).to_string()))
            .or(short.map(|why| why.to_string()));
        defence
    }

    fn id(&self) -> Key {
        Key::from(&format!("{}-{}", self.guard.label().to_lowercase(), self.cost))
    }

    fn choice(&self, defender: &Character) -> Choice {
        let left = actions::spendable(defender);
        let variant = match self.cost {
            0 if self.guard == Guard::Ward => "Free".into(),
            0 => "Free, half skill".into(),
            cost if cost > left => format!("{} ({left} left)", counted(cost, "Action")),
            1 => "1 Action".into(),
            _ => "2 Actions, reroll".into(),
        };
        let choice = Choice::new(&self.id(), self.guard.label(), self.guard.icon()).foreseeing(self.dt.forecast(1));
        Choice { variant: Some(variant), barred: self.barred.clone(), ..choice }
    }
}
