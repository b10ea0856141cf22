//! What a turn allows: an action or a move, both for a stamina, and a quick action. Outside a fight no one counts.

use super::scores::{MANA, STAMINA};
use super::traits::{Forbid, Traits};
use crate::catalogue::Catalogue;
use crate::encounter::{Forecast, Objection, Resolution};
use crate::ids::CharacterId;
use crate::state::Character;

pub const ACTION: &str = "action";
pub const QUICK: &str = "quick";
pub const REACTION: &str = "reaction";
/// Pools whose names start with these are emptied with each turn, fight, short rest and long rest.
pub const THIS_TURN: &str = "turn:";
pub const THIS_FIGHT: &str = "fight:";
pub const SINCE_BREATHER: &str = "rest:";
pub const TODAY: &str = "day:";
pub const MOVED: &str = "turn:moved";

#[derive(Clone, Default)]
pub struct Cost {
    pub action: bool,
    pub quick: bool,
    pub stamina: i32,
    pub mana: i32,
}

pub fn today(id: &str) -> String {
    format!("{TODAY}{id}")
}

impl Cost {
    /// After a move, it takes a stamina too.
    pub fn action(actor: &Character) -> Self {
        Self { action: true, stamina: (actor.pool(MOVED) > 0).into(), ..Self::default() }
    }

    pub fn quick() -> Self {
        Self { quick: true, ..Self::default() }
    }

    pub fn and_stamina(self, more: i32) -> Self {
        Self { stamina: self.stamina + more, ..self }
    }

    pub fn and_mana(self, more: i32) -> Self {
        Self { mana: self.mana + more, ..self }
    }

    pub fn words(&self) -> String {
        let points = [(self.stamina, STAMINA), (self.mana, MANA)]
            .map(|(points, pool)| (points > 0).then(|| format!("{points} {pool}")));
        let parts: Vec<_> = [self.action.then(|| "The action".into()), self.quick.then(|| "Quick".into())]
            .into_iter()
            .chain(points)
            .flatten()
            .collect();
        if parts.is_empty() { "Free".into() } else { parts.join(", ") }
    }

    /// A forecast, with this after its odds.
    pub fn on(&self, forecast: Forecast) -> Forecast {
        Forecast { summary: format!("{} · {}", forecast.summary, self.words()), ..forecast }
    }

    pub fn check(&self, cx: &mut Resolution, traits: &Traits, actor: &Character) {
        let (name, is_fighting) = (actor.name(), actor.encounter.is_some());
        if traits.forbids(Forbid::Everything) {
            return traits.check(cx, actor, Forbid::Everything);
        } else if is_fighting && !cx.state().has_turn(actor) {
            return cx.object(Objection::NotTheirTurn(name));
        }
        cx.require(!is_fighting || !self.action || actor.pool(ACTION) > 0, || {
            format!("{name} has used this turn's action.")
        });
        cx.require(!is_fighting || !self.quick || actor.pool(QUICK) > 0, || {
            format!("{name} has used this turn's quick action.")
        });
        cx.require(!is_fighting || actor.pool(STAMINA) >= self.stamina, || {
            format!("{name} needs {} stamina for that.", self.stamina)
        });
        cx.require(actor.pool(MANA) >= self.mana, || format!("{name} needs {} mana for that.", self.mana));
    }

    pub fn pay(&self, cx: &mut Resolution, id: CharacterId) {
        let is_fighting = i32::from(cx.character(id).encounter.is_some());
        for (pool, amount) in [
            (ACTION, self.action.into()),
            (QUICK, self.quick.into()),
            (STAMINA, self.stamina * is_fighting),
            (MANA, self.mana),
        ] {
            cx.drain(id, pool, amount);
        }
    }
}

pub fn can_react(catalogue: &Catalogue, character: &Character) -> bool {
    let is_ready = character.encounter.is_none() || character.pool(REACTION) > 0;
    is_ready && !character.deleted && !Traits::of(catalogue, character).forbids(Forbid::Everything)
}
