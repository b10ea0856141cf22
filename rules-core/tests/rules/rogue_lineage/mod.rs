//! Rogue Lineage. Everyone starts with 40 in each score and 40 hit points, so that losses are easy to read.

mod attacks;
mod bids;
mod conditions;
mod content;
mod fists;
mod heroes;
mod movement;
mod races;
mod scholars;
mod spears;
mod spells;
mod thieves;
mod warriors;

use rules_core::SystemId;
use serde_json::{Value, json};

pub use crate::fight::*;

/// The mithril weapons deal what is bid. A Caestus deals half.
pub const SWORD: &str = "mithril-broadsword";
pub const DAGGER: &str = "mithril-dagger";
pub const SPEAR: &str = "mithril-spear";
pub const CAESTUS: &str = "caestus";

pub fn rogue(name: &'static str) -> Fighter {
    let forties =
        "strength agility fortitude charisma willpower intelligence fists daggers spears swords spellcasting health";
    forties.split(' ').fold(fighter(name).with("speed", 30), |rogue, score| rogue.with(score, 40))
}

/// "a", with a weapon and some cards.
pub fn armed(weapon: &str, cards: &str) -> Fighter {
    rogue("a").using(weapon).knowing(cards)
}

pub fn brawl<const N: usize>(fighters: [Fighter; N]) -> Fight {
    Fight::of(SystemId::RogueLineage, fighters)
}

pub fn duel(a: Fighter) -> Fight {
    brawl([a, rogue("b")])
}

/// "b" has the turn, and a sword, and "a" stands east of them.
pub fn under_attack(a: Fighter) -> Fight {
    brawl([rogue("b").using(SWORD), a])
}

pub fn toward(who: &str, offer: &str, column: i32, row: i32) -> Value {
    and(deed(who, offer), json!({ "to": centre(column, row) }))
}

impl Fight {
    #[track_caller]
    pub fn paint(&mut self, ground: &str, from: [i32; 2], to: [i32; 2]) -> &mut Self {
        let mark = json!({ "purpose": "area", "patch": { "entry": ground }, "shape": { "kind": "box", "points": [from, to] } });
        self.gm(json!({ "type": "edit_map", "marks": [mark] }))
    }

    #[track_caller]
    pub fn hazard(&mut self, who: &str, kind: &str, amount: i32) -> &mut Self {
        self.direct("hazard", json!({ "who": [who], "kind": kind, "amount": amount }))
    }

    /// How much of a pool that started at 40 is gone.
    pub fn spent(&self, who: &str, pool: &str) -> i32 {
        40 - self.pool(who, pool)
    }

    pub fn hurt(&self, who: &str) -> i32 {
        self.spent(who, "health")
    }

    pub fn height(&self, who: &str) -> i32 {
        self.campaign.state().token_of(self.character(who)).unwrap().elevation.0
    }

    /// Summoned creatures bid 2 for everything, so that they roll no dice.
    pub fn steady_minions(&mut self) -> &mut Self {
        for minion in self.minions() {
            for topic in ["hit", "damage", "dodge"] {
                self.gm(
                    json!({ "type": "set_habit", "character": minion, "topic": topic, "habit": "always", "bid": 2 }),
                );
            }
        }
        self
    }

    pub fn minions(&self) -> Vec<rules_core::ids::CharacterId> {
        let all = self.campaign.state().characters.values();
        all.filter(|one| one.has("summoned") && !one.deleted && !one.has("dead")).map(|one| one.id).collect()
    }
}
