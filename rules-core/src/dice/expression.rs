//! A typed roll, once it has been read.

use crate::refusal::{Refusal, within};

pub const DICE_LIMIT: i64 = 10_000;
pub const SIDES_LIMIT: i64 = 1_000_000;
const TOTAL_LIMIT: f64 = 1e15;

#[derive(Debug)]
pub struct Expression {
    pub formula: String,
    pub label: String,
    pub(super) root: Node,
}

#[derive(Debug)]
pub(super) enum Node {
    Number(f64),
    Dice {
        count: Box<Node>,
        die: Kind,
        rules: Vec<Rule>,
    },
    Group(Vec<Node>, Vec<Rule>),
    /// Worked from left to right.
    Chain(Box<Node>, Vec<(Operator, Node)>),
    Function(Function, Box<Node>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Kind {
    Sided(i64),
    Fate,
    /// A d12 under this target.
    Under(i64),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Power,
    Least,
    Most,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Function {
    Floor,
    Ceil,
    Round,
    Abs,
}

/// The values from the first to the second.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Test(pub f64, pub f64);

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Rule {
    Keep {
        highest: bool,
        count: usize,
    },
    Drop {
        highest: bool,
        count: usize,
    },
    Explode(Explosion, Test),
    Reroll {
        until_clear: bool,
        on: Vec<Test>,
    },
    AtLeast(f64),
    AtMost(f64),
    /// Each die that passes adds this to a count, which takes the sum's place.
    Count(Test, i32),
    /// Only marks the dice that pass, as good or bad.
    Highlight(Test, bool),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Explosion {
    Again,
    Once,
    Compounding,
    Penetrating,
}

impl Kind {
    pub fn faces(self) -> std::ops::RangeInclusive<i64> {
        match self {
            Self::Sided(sides) => 1..=sides,
            Self::Fate => -1..=1,
            Self::Under(_) => 1..=super::under::SIDES.into(),
        }
    }

    pub fn sides(self) -> i32 {
        (self.faces().end() - self.faces().start() + 1) as i32
    }
}

impl Test {
    pub fn passes(self, value: f64) -> bool {
        self.0 <= value && value <= self.1
    }

    fn words(self) -> String {
        match (self.0.is_finite(), self.1.is_finite()) {
            (true, true) => format!("{}s", self.0),
            (true, false) => format!("{} or more", self.0),
            _ => format!("{} or less", self.1),
        }
    }
}

impl Operator {
    pub fn apply(self, left: f64, right: f64) -> Result<f64, Refusal> {
        let result = match self {
            Self::Add => left + right,
            Self::Subtract => left - right,
            Self::Multiply => left * right,
            Self::Divide if right == 0.0 => return Err(Refusal::invalid("That divides by zero.")),
            Self::Divide => left / right,
            Self::Power => left.powf(right),
            Self::Least => left.min(right),
            Self::Most => left.max(right),
        };
        if result.abs() <= TOTAL_LIMIT {
            return Ok(result);
        }
        Err(Refusal::Invalid(format!("That number is too large. The limit is {TOTAL_LIMIT:e}, and {DICE_LIMIT} dice.")))
    }
}

impl Function {
    pub fn apply(self, value: f64) -> f64 {
        match self {
            Self::Floor => round_down(value),
            Self::Ceil => -round_down(-value),
            Self::Round => round_down(value + 0.5),
            Self::Abs => value.abs(),
        }
    }
}

/// Forgives the error of a division, so that 1 / 49 * 49 is 1.
pub(super) fn round_down(value: f64) -> f64 {
    (value + 1e-9).floor() + 0.0
}

pub(super) fn dice_count(count: f64) -> Result<usize, Refusal> {
    Ok(within("The number of dice", round_down(count) as i64, 0..=DICE_LIMIT)? as usize)
}

/// What a die or a group's member adds to the total.
pub(super) fn score(die: Kind, rules: &[Rule], value: f64) -> f64 {
    if let Kind::Under(target) = die {
        return super::under::successes(&[super::under::read(value as i32, target as i32)]).into();
    }
    let counts =
        rules.iter().filter_map(|rule| if let Rule::Count(test, worth) = rule { Some((test, worth)) } else { None });
    counts
        .map(|(test, worth)| if test.passes(value) { f64::from(*worth) } else { 0.0 })
        .reduce(|a, b| a + b)
        .unwrap_or(value)
}

impl Rule {
    /// For a keep or a drop among `count`, how many go from the bottom and how many from the top.
    pub fn discards(&self, count: usize) -> Option<(usize, usize)> {
        let (gone, from_top) = match *self {
            Self::Keep { highest, count: kept } => (count.saturating_sub(kept), !highest),
            Self::Drop { highest, count: dropped } => (dropped.min(count), highest),
            _ => return None,
        };
        Some(if from_top { (0, gone) } else { (gone, 0) })
    }

    fn words(&self) -> String {
        let end = |highest: bool| if highest { "highest" } else { "lowest" };
        match self {
            Self::Keep { highest, count } => format!("keeping the {} {count}", end(*highest)),
            Self::Drop { highest, count } => format!("dropping the {} {count}", end(*highest)),
            Self::Explode(Explosion::Again, test) => format!("exploding on {}", test.words()),
            Self::Explode(Explosion::Once, test) => format!("exploding once on {}", test.words()),
            Self::Explode(Explosion::Compounding, test) => format!("compounding on {}", test.words()),
            Self::Explode(Explosion::Penetrating, test) => format!("penetrating on {}", test.words()),
            Self::Reroll { until_clear, on } => {
                let faces: Vec<_> = on.iter().map(|test| test.words()).collect();
                format!("rerolling {} {}", faces.join(" and "), if *until_clear { "until clear" } else { "once" })
            }
            Self::AtLeast(least) => format!("each at least {least}"),
            Self::AtMost(most) => format!("each at most {most}"),
            Self::Count(test, 1) => format!("counting {}", test.words()),
            Self::Count(test, _) => format!("less one for {}", test.words()),
            Self::Highlight(test, _) => format!("marking {}", test.words()),
        }
    }
}

impl Expression {
    /// How its modifiers were read: "rerolling 1s once, keeping the highest 3".
    pub fn reading(&self) -> String {
        let mut words = Vec::new();
        self.root.visit(&mut |node| {
            if let Node::Dice { rules, .. } | Node::Group(_, rules) = node {
                words.extend(rules.iter().map(Rule::words));
            }
        });
        words.join(", ")
    }

    pub fn has_dice(&self) -> bool {
        let mut has_dice = false;
        self.root.visit(&mut |node| has_dice |= matches!(node, Node::Dice { .. }));
        has_dice
    }

    pub fn counts_successes(&self) -> bool {
        match &self.root {
            Node::Dice { die: Kind::Under(_), .. } => true,
            Node::Dice { rules, .. } => rules.iter().any(|rule| matches!(rule, Rule::Count(Test(_, f64::INFINITY), 1))),
            _ => false,
        }
    }
}

impl Node {
    fn visit(&self, see: &mut impl FnMut(&Self)) {
        match self {
            Self::Number(_) => {}
            Self::Dice { count: inner, .. } | Self::Function(_, inner) => inner.visit(see),
            Self::Group(members, _) => members.iter().for_each(|member| member.visit(see)),
            Self::Chain(first, rest) => {
                [&**first].into_iter().chain(rest.iter().map(|(_, node)| node)).for_each(|node| node.visit(see))
            }
        }
        see(self);
    }
}
