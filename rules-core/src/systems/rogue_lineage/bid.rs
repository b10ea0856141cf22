//! Bids: asking for one, spending it, and keeping it secret.

use schemars::JsonSchema;
use std::collections::BTreeMap;

use serde::Deserialize;

use super::{health, scores};
use crate::effects::{Adjust, Modifiers};
use crate::encounter::{Amount, Answer, Choice, Forecast, Habit, Question, Resolution, Step, Topic, tell};
use crate::ids::{CharacterId, Key};
use crate::log::{Audience, Wording};
use crate::state::Character;
use crate::text::{counted, listed, titled};

/// What a modifier changes.
pub const BID: &str = "bid";
pub const SHOW_BIDS: &str = "show-bids";
pub const HITTING: Topic = Topic::bid("hit", "Bid to hit");
pub const WOUNDING: Topic = Topic::bid("damage", "Bid for damage");
pub const DODGING: Topic = Topic::bid("dodge", "Dodge");
pub const CONTESTING: Topic = Topic::bid("contest", "Bid in a check, a contest or for a card");

/// The points that a bid can be made with.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Stake {
    /// Any one of these.
    pub from: Vec<Key>,
    /// 1, if left out.
    pub min: Option<i32>,
    pub max: Option<i32>,
}

/// A bid that has been made.
#[derive(Default)]
pub struct Spent {
    pub pool: Key,
    pub points: i32,
    pub modifiers: Modifiers,
}

/// A question whose answer is a bid.
pub struct Bidding<'a> {
    pub stake: &'a Stake,
    pub label: &'a str,
    pub icon: Key,
    /// What the points will be worth.
    pub says: String,
    pub modifiers: Modifiers,
}

fn points(count: i32, pool: &str) -> String {
    counted(count, &format!("{} point", titled(pool)))
}

impl Stake {
    pub fn of(pool: &str) -> Self {
        Self { from: vec![pool.into()], ..Self::default() }
    }

    pub fn least(&self) -> i32 {
        self.min.unwrap_or(1)
    }

    pub fn is_affordable(&self, bidder: &Character) -> bool {
        self.from.iter().any(|pool| bidder.pool(pool) >= self.least())
    }

    /// "Strength or Chaotic bid of up to 15"
    pub fn describe(&self) -> String {
        let pools = self.from.iter().map(|pool| titled(pool)).collect::<Vec<_>>().join(" or ");
        match (self.min, self.max) {
            (Some(min), Some(max)) if min == max => format!("{min} {pools}"),
            (Some(min @ 2..), Some(max)) => format!("{pools} bid of {min} to {max}"),
            (_, Some(max)) => format!("{pools} bid of up to {max}"),
            (_, None) => format!("{pools} bid"),
        }
    }

    /// It suggests a third of what is left.
    fn amount(&self, bidder: &Character, pool: &str) -> Amount {
        let most = bidder.pool(pool).min(self.max.unwrap_or(i32::MAX));
        let least = self.least().min(most);
        Amount::new(&format!("{} points", titled(pool)), least..=most, ((bidder.pool(pool) + 2) / 3).max(least))
    }

    /// The pool that a choice from [`Bidding::choices`] bids from.
    fn pool(&self, choice: &str) -> &Key {
        self.from.iter().find(|pool| choice.ends_with(&***pool)).unwrap_or(&self.from[0])
    }
}

impl<'a> Bidding<'a> {
    pub fn new(stake: &'a Stake, label: &'a str, icon: Key) -> Self {
        Self { stake, label, icon, says: stake.describe(), modifiers: Modifiers::default() }
    }

    fn modifiers(&self, bidder: &Character, adjust: &Adjust) -> Modifiers {
        let mut modifiers = self.modifiers.clone();
        modifiers.add_named("gm", &bidder.next_roll, BID);
        modifiers.adjust(adjust, BID);
        modifiers
    }

    /// One for each pool, the fullest first. With several, each id ends in its pool's.
    pub fn choices(&self, bidder: &Character, id: &str) -> Vec<Choice> {
        let mut pools: Vec<_> = self.stake.from.iter().collect();
        pools.sort_by_key(|pool| -bidder.pool(pool));
        let choice = |pool: &&Key| {
            let (modifiers, adjustable) = (self.modifiers(bidder, &Adjust::default()), vec![BID.into()]);
            let id = if pools.len() > 1 { format!("{id}:{pool}") } else { id.into() };
            Choice {
                amount: Some(self.stake.amount(bidder, pool)),
                variant: (pools.len() > 1).then(|| format!("{} ({})", titled(pool), bidder.pool(pool))),
                forecast: Forecast { modifiers, adjustable, ..Forecast::saying(&self.says) },
                ..Choice::new(&id, self.label, self.icon.clone())
            }
        };
        pools.iter().map(choice).collect()
    }

    /// For a bid that must be made. The habit `never` bids the least.
    pub fn question(&self, bidder: &Character, title: &str, topic: Topic) -> Question {
        let mut choices = self.choices(bidder, BID);
        for amount in
            choices.iter_mut().flat_map(|choice| &mut choice.amount).filter(|_| bidder.habit(topic.id) == Habit::Never)
        {
            (amount.max, amount.default) = (amount.min, amount.min);
        }
        let left = self.stake.from.iter().map(|pool| format!("{} left", points(bidder.pool(pool), pool)));
        let first = choices[0].id.clone();
        Question::to(bidder.id, title, choices).noted(listed(left)).optional(topic, &first, &first).openly("to bid")
    }

    /// Takes the points bid, or as many as are still there.
    pub fn spend(&self, cx: &mut Resolution, id: CharacterId, answer: &Answer) -> Spent {
        let (pool, modifiers) = (self.stake.pool(&answer.choice), self.modifiers(&cx.character(id), &answer.adjust));
        cx.spend_next_roll(id);
        let points = cx.drain(id, pool, answer.amount.unwrap_or(0));
        if points > 0 && self.stake.max != Some(self.stake.least()) {
            scores::practise(cx, id, pool);
        }
        Spent { pool: pool.clone(), points, modifiers }
    }

    pub fn ask(&self, cx: &mut Resolution, id: CharacterId, title: &str, topic: Topic) -> Step<Spent> {
        let answer = cx.ask(self.question(&cx.character(id), title, topic))?;
        Ok(self.spend(cx, id, &answer))
    }
}

impl Spent {
    pub fn total(&self) -> i32 {
        (self.points + self.modifiers.total(BID)).max(0)
    }

    pub fn working(&self) -> String {
        points(self.points, &self.pool) + &self.modifiers.working(BID)
    }

    /// To its bidder and the GM, unless a house rule shows bids.
    pub fn tell(&self, cx: &mut Resolution, id: CharacterId, label: &str, worth: i32) {
        let bidder = cx.character(id);
        let line = tell::figure(&format!("{}, {label}", bidder.name()), worth, self.working());
        cx.about(&[id]);
        if cx.house_rule(SHOW_BIDS) { cx.tell(line) } else { cx.tell_secretly(&bidder, line) }
    }
}

/// Asks all of them at once, and says what each bid came to. Whoever is down bids nothing.
pub fn sealed(cx: &mut Resolution, bidders: &[(CharacterId, &Bidding)], title: &str) -> Step<Vec<i32>> {
    let awake: Vec<_> = bidders.iter().filter(|(id, _)| !health::is_down(&cx.character(*id))).collect();
    let questions: Vec<_> =
        awake.iter().map(|(id, bidding)| bidding.question(&cx.character(*id), title, CONTESTING)).collect();
    let mut totals = BTreeMap::new();
    for ((id, bidding), answer) in awake.into_iter().zip(cx.ask_all(&questions)?) {
        let spent = bidding.spend(cx, *id, &answer);
        spent.tell(cx, *id, BID, spent.total());
        totals.insert(*id, spent.total());
    }
    Ok(bidders.iter().map(|(id, _)| totals.get(id).copied().unwrap_or(0)).collect())
}

/// Tells the GM what was hidden from the bidders: a threshold or a difficulty.
pub fn tell_hidden(cx: &mut Resolution, about: &[CharacterId], line: Wording) {
    cx.about(about);
    if cx.house_rule(SHOW_BIDS) { cx.tell(line) } else { cx.write([(Audience::GMS, line)]) }
}
