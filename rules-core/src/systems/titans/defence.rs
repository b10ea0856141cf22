//! Block, parry or dodge, for 0, 1 or 2 Actions.

use super::arc::Side;
use super::condition::{self, Forbids};
use super::dt::{Dt, SHIELD_BLOCK};
use super::objection::Barred;
use super::strike::Strike;
use super::weapon::{Adjusted, Parries};
use super::{actions, armour, gear};
use crate::catalogue::Catalogue;
use crate::encounter::{Choice, Objection, Question, Resolution, Step};
use crate::ids::{CharacterId, Key, icon};
use crate::state::Character;
use crate::text::counted;

const LIGHTNING_REACTIONS: &str = "lightning-reactions";

#[derive(Clone, Copy, Debug)]
pub enum Kind {
    Block,
    Parry,
    Dodge,
}

#[derive(Clone)]
pub struct Defence {
    pub kind: Kind,
    pub dt: Dt,
    cost: i32,
    barred: Option<String>,
}

impl Kind {
    pub fn label(self) -> &'static str {
        ["Block", "Parry", "Dodge"][self as usize]
    }

    pub fn verb(self) -> &'static str {
        ["blocks", "parries", "dodges"][self as usize]
    }

    fn icon(self) -> Key {
        match self {
            Self::Block => icon("round-shield"),
            Self::Parry => icon("sword-clash"),
            Self::Dodge => icon("dodging"),
        }
    }
}

/// Asks the defender, before any die is rolled, and takes the Actions. None if they have no defence.
pub fn choose(cx: &mut Resolution, id: CharacterId, against: Strike, side: Side, title: &str) -> Step<Option<Defence>> {
    loop {
        let defences = all(cx.catalogue, &cx.character(id), against, side);
        let choices: Vec<_> = defences.iter().map(|defence| defence.choice(&cx.character(id))).collect();
        // The suggestion never costs someone the whole of their next turn.
        let to_spare = i32::from(cx.character(id).pool(actions::WAITING) > 0 || spendable(&cx.character(id)) > 1);
        let possible =
            defences.iter().zip(&choices).filter(|(defence, _)| defence.barred.is_none() && defence.cost <= to_spare);
        let Some((_, best)) = possible.min_by(|(_, a), (_, b)| a.forecast.odds[0].total_cmp(&b.forecast.odds[0]))
        else {
            return Ok(None);
        };
        let question = Question { suggested: Some(best.id.clone()), ..Question::to(id, title, choices.clone()) };
        let answer = cx.ask(
            question.noted(format!("{}, from the {}", against.name(), side.name())).openly("to choose a defence"),
        )?;

        // Actions and gear may have changed while the question was open. If the choice is gone, it is asked again.
        let still = all(cx.catalogue, &cx.character(id), against, side)
            .into_iter()
            .find(|defence| defence.id() == answer.choice);
        if let Some(defence) = still.filter(|defence| defence.barred.is_none() || answer.ask_gm) {
            let dt = defence.dt.adjusted(&answer.adjust);
            cx.foresee(|| dt.forecast(1))?;
            actions::pay(cx, id, defence.cost);
            return Ok(Some(Defence { dt, ..defence }));
        }
    }
}

fn all(catalogue: &Catalogue, defender: &Character, against: Strike, side: Side) -> Vec<Defence> {
    if condition::forbidding(catalogue, defender, Forbids::Defence).is_some() {
        return Vec::new();
    }
    let kinds = [
        block(catalogue, defender, against, side),
        parry(catalogue, defender, against),
        dodge(catalogue, defender, against),
    ];
    kinds
        .into_iter()
        .flatten()
        .flat_map(|defence| (0..=2).map(move |cost| defence.paying(catalogue, defender, cost)))
        .collect()
}

fn block(catalogue: &Catalogue, defender: &Character, against: Strike, side: Side) -> Option<Defence> {
    let (_, shield) = armour::shield(catalogue, defender)?;
    let barred = if shield.buckler && against.style.is_missile() {
        Some(Barred::BucklerTooSmall)
    } else if shield.buckler && gear::in_hand(catalogue, defender).is_some_and(|weapon| weapon.hands() == 2) {
        Some(Barred::BucklerHandBusy)
    } else {
        (side != Side::Front).then_some(Barred::NotFacing)
    };
    Some(Defence {
        barred: barred.map(|why| why.to_string()),
        ..Defence::new(Kind::Block, Dt::of(catalogue, defender, SHIELD_BLOCK))
    })
}

/// With whichever weapon gives the best chance.
fn parry(catalogue: &Catalogue, defender: &Character, against: Strike) -> Option<Defence> {
    let at_hand = gear::in_hand(catalogue, defender).into_iter().chain(gear::natural_weapons(catalogue, defender));
    let able = at_hand.filter(|weapon| match weapon.parries {
        Parries::Weapons => against.style.is_close(),
        Parries::BareHands => against.weapon.bare_hands,
        Parries::Nothing => false,
    });
    let rolls = able.map(|weapon| {
        let mut dt = Dt::of(catalogue, defender, &weapon.skill);
        dt.modify("weapon", weapon.entry.name.to_lowercase(), weapon.adjustment(Adjusted::Parry, &[]));
        dt
    });
    rolls.min_by(|a, b| a.forecast(1).odds[0].total_cmp(&b.forecast(1).odds[0])).map(|dt| Defence::new(Kind::Parry, dt))
}

fn dodge(catalogue: &Catalogue, defender: &Character, against: Strike) -> Option<Defence> {
    let skill = match against.style.is_missile() {
        true => (defender.number(LIGHTNING_REACTIONS) > 0).then_some(LIGHTNING_REACTIONS)?,
        false => "dodge",
    };
    Some(Defence::new(Kind::Dodge, Dt::of(catalogue, defender, skill)))
}

fn spendable(defender: &Character) -> i32 {
    defender.pool(actions::WAITING) + defender.pool(actions::ACTIONS)
}

impl Defence {
    fn new(kind: Kind, dt: Dt) -> Self {
        Self { kind, dt, cost: 1, barred: None }
    }

    fn paying(&self, catalogue: &Catalogue, defender: &Character, cost: i32) -> Self {
        let mut defence = Self { cost, ..self.clone() };
        defence.dt.concentrated = cost == 2;
        if cost == 0 {
            defence.dt.halve("no-action", "no Action");
            return defence;
        }
        let name = defender.name();
        let hampered = condition::forbidding(catalogue, defender, Forbids::PaidDefence)
            .map(|why| Objection::Prevented(name, why).to_string());
        let short = (spendable(defender) < cost)
            .then(|| if spendable(defender) == 0 { Barred::NoActions(name) } else { Barred::OneActionShort(name) });
        defence.barred = defence.barred.or(hampered).or(short.map(|why| why.to_string()));
        defence
    }

    fn id(&self) -> Key {
        Key::from(&format!("{}-{}", self.kind.label().to_lowercase(), self.cost))
    }

    fn choice(&self, defender: &Character) -> Choice {
        let variant = match self.cost {
            0 => "Free, half skill".into(),
            cost if cost > spendable(defender) => format!("{} ({} left)", counted(cost, "Action"), spendable(defender)),
            1 => "1 Action".into(),
            _ => "2 Actions, reroll".into(),
        };
        let choice = Choice::new(&self.id(), self.kind.label(), self.kind.icon()).foreseeing(self.dt.forecast(1));
        Choice { variant: Some(variant), barred: self.barred.clone(), ..choice }
    }
}
