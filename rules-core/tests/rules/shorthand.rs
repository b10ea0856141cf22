//! Short ways to write what examples often do.

use serde_json::{Value, json};

use crate::fight::*;

impl Fighter {
    pub fn knowing(self, entries: &str) -> Self {
        entries.split_whitespace().fold(self, |fighter, entry| match entry.split_once(':') {
            Some((entry, rank)) if rank.parse::<i32>().is_ok() => {
                fighter.feature(json!({ "entry": entry, "amount": rank.parse::<i32>().ok() }))
            }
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
    pub fn damage(&mut self, who: &str, amount: i32) -> &mut Self {
        self.gm(json!({ "type": "damage", "character": who, "amount": amount }))
    }

    pub fn value(&self, who: &str, row: &str) -> String {
        self.row(who, row).value
    }

    pub fn has(&self, who: &str, condition: &str) -> bool {
        self.character(who).has(condition)
    }

    pub fn is_offered(&self, who: &str, id: &str) -> bool {
        self.campaign.offers(GM, self.id(who)).unwrap().iter().any(|offer| offer.id == id && offer.barred.is_none())
    }

    pub fn leaf(&self, who: &str, card: &str) -> rules_core::encounter::Leaf {
        let branches = self.campaign.tree(GM, self.id(who)).unwrap().branches;
        branches.into_iter().flat_map(|branch| branch.leaves).find(|leaf| leaf.entry == card).unwrap()
    }

    #[track_caller]
    pub fn fill(&mut self, choice: &str, values: Value) -> &mut Self {
        self.gm(and(self.answering(choice), json!({ "values": values })))
    }
}
