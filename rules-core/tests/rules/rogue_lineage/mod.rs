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

impl Fighter {
    pub fn knowing(self, entries: &str) -> Self {
        entries.split_whitespace().fold(self, |fighter, entry| match entry.split_once(':') {
            Some((entry, choice)) => fighter.feature(json!({ "entry": entry, "choice": choice })),
            None => fighter.born_with(entry),
        })
    }
}

impl Fight {
    /// Answers prompts in turn: "bid 5, dodge 2".
    #[track_caller]
    pub fn reply(&mut self, script: &str) -> &mut Self {
        for answer in script.split(", ").filter(|answer| !answer.is_empty()) {
            let (choice, amount) =
                answer.split_once(' ').map_or((answer, None), |(choice, amount)| (choice, amount.parse::<i32>().ok()));
            let (title, choices) = (self.prompt().question.title, self.choices());
            let sent = self.send(GM, and(self.answering(choice), json!({ "amount": amount })));
            assert!(sent.is_ok(), "“{answer}” to “{title}” {choices:?}: {sent:?}\n{}", self.log(GM));
        }
        self
    }

    /// As [`Self::reply`], and nothing more is asked.
    #[track_caller]
    pub fn play(&mut self, script: &str) -> &mut Self {
        self.reply(script);
        assert!(self.is_settled(), "still asking “{}” {:?}", self.prompt().question.title, self.choices());
        self
    }

    /// Whoever has the turn attacks the other of "a" and "b", with what they hold.
    #[track_caller]
    pub fn swing(&mut self, script: &str) -> &mut Self {
        let (who, whom) = if self.turn().1 == "a" { ("a", "b") } else { ("b", "a") };
        let offers = self.campaign.offers(GM, self.id(who)).unwrap();
        let attack = offers.iter().find(|offer| offer.id.starts_with("attack:")).unwrap();
        self.act(who, &attack.id, whom).play(script)
    }

    #[track_caller]
    pub fn next_round(&mut self) -> &mut Self {
        let round = self.turn().0;
        while self.turn().0 == round {
            self.end_turn();
        }
        self
    }

    #[track_caller]
    pub fn paint(&mut self, ground: &str, from: [i32; 2], to: [i32; 2]) -> &mut Self {
        let mark = json!({ "purpose": "area", "patch": { "entry": ground }, "shape": { "kind": "box", "points": [from, to] } });
        self.gm(json!({ "type": "edit_map", "marks": [mark] }))
    }

    #[track_caller]
    pub fn give(&mut self, who: &str, entry: &str) -> &mut Self {
        self.gm(json!({ "type": "set_feature", "character": who, "feature": { "entry": entry } }))
    }

    #[track_caller]
    pub fn set(&mut self, who: &str, name: &str, value: i32) -> &mut Self {
        self.gm(json!({ "type": "set_number", "character": who, "name": name, "value": value }))
    }

    #[track_caller]
    pub fn suffer(&mut self, who: &str, condition: &str) -> &mut Self {
        self.afflict(who, condition, json!({}))
    }

    #[track_caller]
    pub fn hazard(&mut self, who: &str, kind: &str, amount: i32) -> &mut Self {
        self.direct("hazard", json!({ "who": [who], "kind": kind, "amount": amount }))
    }

    #[track_caller]
    pub fn damage(&mut self, who: &str, amount: i32) -> &mut Self {
        self.gm(json!({ "type": "damage", "character": who, "amount": amount }))
    }

    /// How much of a pool that started at 40 is gone.
    pub fn spent(&self, who: &str, pool: &str) -> i32 {
        40 - self.pool(who, pool)
    }

    pub fn hurt(&self, who: &str) -> i32 {
        self.spent(who, "health")
    }

    pub fn value(&self, who: &str, row: &str) -> String {
        self.row(who, row).value
    }

    pub fn height(&self, who: &str) -> i32 {
        self.campaign.state().token_of(self.character(who)).unwrap().elevation.0
    }

    pub fn has(&self, who: &str, condition: &str) -> bool {
        self.character(who).has(condition)
    }

    pub fn is_offered(&self, who: &str, id: &str) -> bool {
        self.campaign.offers(GM, self.id(who)).unwrap().iter().any(|offer| offer.id == id && offer.barred.is_none())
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

    pub fn leaf(&self, who: &str, card: &str) -> rules_core::encounter::Leaf {
        let branches = self.campaign.tree(GM, self.id(who)).unwrap().branches;
        branches.into_iter().flat_map(|branch| branch.leaves).find(|leaf| leaf.entry == card).unwrap()
    }
}
