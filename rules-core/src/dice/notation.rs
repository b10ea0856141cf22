//! Reading a typed roll, in the spellings of Foundry, Roll20, Avrae and rpg-dice-roller.

use std::cell::{Cell, RefCell};

use winnow::ascii::{Caseless, digit1, space0};
use winnow::combinator::{alt, delimited, not, opt, peek, preceded, repeat, separated, terminated};
use winnow::error::ContextError;
use winnow::token::{one_of, take_till, take_while};
use winnow::{Parser, Result as Parsed};

use super::expression::{Explosion, Expression, Function, Kind, Node, Operator, Rule, SIDES_LIMIT, Test};
use crate::refusal::{Refusal, within};
use crate::text;

const LENGTH_LIMIT: usize = 2_000;
const DEPTH_LIMIT: usize = 30;
const RULE_LIMIT: usize = 12;

/// What the same text can depend on.
pub struct Dialect<'a> {
    /// `>` and `<` include their number, `r` rerolls until clear, and `cs` and `cf` only mark.
    pub roll20_habits: bool,
    /// The value of `@name`.
    pub sheet: &'a dyn Fn(&str) -> Option<i32>,
}

struct Reader<'a> {
    dialect: &'a Dialect<'a>,
    depth: Cell<usize>,
    /// The first thing that was well formed but can't be done. It outranks any complaint about spelling.
    fault: RefCell<Option<Refusal>>,
}

impl Expression {
    pub fn parse(typed: &str, dialect: &Dialect) -> Result<Self, Refusal> {
        let typed = text::message("A roll", typed, LENGTH_LIMIT)?;
        let (reader, mut rest) = (Reader { dialect, depth: Cell::new(0), fault: RefCell::new(None) }, typed);
        let root = opt(|input: &mut &str| reader.sum(input)).parse_next(&mut rest).ok().flatten();
        if let Some(fault) = reader.fault.take() {
            return Err(fault);
        }
        let (formula, label) = (typed[..typed.len() - rest.len()].trim(), rest.trim_start());
        let is_label = label.is_empty() || label.starts_with('#') || (rest.starts_with(' ') && starts_words(label));
        let root = root.filter(|_| is_label);
        let root = root.ok_or_else(|| {
            Refusal::Invalid(format!("I can't read the roll at “{label}”. Try 2d6 + 3, 4d6kh3 or 3DT6 # a label."))
        })?;
        Ok(Self { formula: formula.into(), label: label.trim_start_matches('#').trim().into(), root })
    }
}

/// Words, as opposed to an unknown modifier that a space has set apart (`4d6 zz1`).
fn starts_words(label: &str) -> bool {
    let is_technical = |word: &str| word.contains(|c: char| c.is_ascii_digit() || "<>=".contains(c));
    label.starts_with(char::is_alphabetic) && !label.split(' ').next().is_some_and(is_technical)
}

fn spaced<'i, O>(parser: impl Parser<&'i str, O, ContextError>) -> impl Parser<&'i str, O, ContextError> {
    preceded(space0, parser)
}

/// Too large a number saturates, so that the refusal can name the limit.
fn whole(input: &mut &str) -> Parsed<i64> {
    spaced(digit1).map(|digits: &str| digits.parse().unwrap_or(i64::MAX)).parse_next(input)
}

fn minus(input: &mut &str) -> Parsed<char> {
    one_of(['-', '−', '–']).parse_next(input)
}

fn chain(first: Node, rest: Vec<(Operator, Node)>) -> Node {
    if rest.is_empty() { first } else { Node::Chain(Box::new(first), rest) }
}

impl Reader<'_> {
    fn refuse<T>(&self, refusal: Refusal) -> Parsed<T> {
        self.fault.borrow_mut().get_or_insert(refusal);
        Err(ContextError::new())
    }

    fn sum(&self, input: &mut &str) -> Parsed<Node> {
        if self.depth.get() >= DEPTH_LIMIT {
            return self.refuse(Refusal::Invalid(format!("Brackets can nest at most {DEPTH_LIMIT} deep.")));
        }
        self.depth.set(self.depth.get() + 1);
        let sign = spaced(alt(('+'.value(Operator::Add), minus.value(Operator::Subtract))));
        let product = |input: &mut &str| self.product(input);
        let sum = (product, repeat(0.., (sign, product))).map(|(first, rest)| chain(first, rest)).parse_next(input);
        self.depth.set(self.depth.get() - 1);
        sum
    }

    fn product(&self, input: &mut &str) -> Parsed<Node> {
        let times =
            spaced(alt((one_of(['*', '×']).value(Operator::Multiply), one_of(['/', '÷']).value(Operator::Divide))));
        let power = |input: &mut &str| {
            let is_negative = opt(spaced(alt((minus.value(true), '+'.value(false))))).parse_next(input)? == Some(true);
            let term = |input: &mut &str| self.term(input);
            let (base, exponent) = (term, opt((spaced('^').value(Operator::Power), term))).parse_next(input)?;
            let value = chain(base, exponent.into_iter().collect());
            Ok(if is_negative { chain(Node::Number(0.0), vec![(Operator::Subtract, value)]) } else { value })
        };
        (power, repeat(0.., (times, power))).map(|(first, rest)| chain(first, rest)).parse_next(input)
    }

    /// A number, a bracket, a function or a group; then dice, if that was their count; then a `[label]`.
    fn term(&self, input: &mut &str) -> Parsed<Node> {
        let sum = |input: &mut &str| self.sum(input);
        let number = (digit1, opt(('.', digit1))).take().parse_to().map(Node::Number);
        let first = opt(spaced(alt((
            number,
            delimited('(', sum, spaced(')')),
            |input: &mut &str| self.reference(input),
            |input: &mut &str| self.function(input),
            |input: &mut &str| self.group(input),
        ))))
        .parse_next(input)?;
        let node = match (opt(|input: &mut &str| self.die(input)).parse_next(input)?, first) {
            (Some(die), count) => Node::Dice {
                count: Box::new(count.unwrap_or(Node::Number(1.0))),
                die,
                rules: self.rules(input, Some(die))?,
            },
            (None, first) => first.ok_or_else(ContextError::new)?,
        };
        opt(spaced(('[', take_till(0.., ['[', ']']), ']'))).parse_next(input)?;
        Ok(node)
    }

    fn reference(&self, input: &mut &str) -> Parsed<Node> {
        let name = preceded('@', take_while(1.., |c: char| c.is_alphanumeric() || c == '_')).parse_next(input)?;
        match (self.dialect.sheet)(&name.to_lowercase().replace('_', "-")) {
            Some(value) => Ok(Node::Number(value.into())),
            None => self.refuse(Refusal::Invalid(format!("There is no @{name} on the sheet."))),
        }
    }

    fn function(&self, input: &mut &str) -> Parsed<Node> {
        let name = terminated(take_while(3..=5, char::is_alphabetic), spaced('(')).parse_next(input)?.to_lowercase();
        let mut arguments: Vec<_> =
            terminated(separated(1.., |input: &mut &str| self.sum(input), spaced(',')), spaced(')'))
                .parse_next(input)?;
        let first = arguments.remove(0);
        let function = match name.as_str() {
            "min" | "max" => {
                let operator = if name == "min" { Operator::Least } else { Operator::Most };
                return Ok(chain(first, arguments.into_iter().map(|argument| (operator, argument)).collect()));
            }
            _ if !arguments.is_empty() => return Err(ContextError::new()),
            "floor" => Function::Floor,
            "ceil" => Function::Ceil,
            "round" => Function::Round,
            "abs" => Function::Abs,
            _ => return Err(ContextError::new()),
        };
        Ok(Node::Function(function, Box::new(first)))
    }

    fn group(&self, input: &mut &str) -> Parsed<Node> {
        let members = delimited('{', separated(1.., |input: &mut &str| self.sum(input), spaced(',')), spaced('}'))
            .parse_next(input)?;
        Ok(Node::Group(members, self.rules(input, None)?))
    }

    fn die(&self, input: &mut &str) -> Parsed<Kind> {
        let fate = terminated(Caseless("f"), not(Caseless("i"))).value(Kind::Fate);
        let kinds = alt((
            preceded(Caseless("t"), whole).map(Kind::Under),
            whole.map(Kind::Sided),
            '%'.value(Kind::Sided(100)),
            fate,
        ));
        let die = spaced(preceded(Caseless("d"), kinds)).parse_next(input)?;
        let checked = match die {
            Kind::Sided(sides) => within("A die's sides", sides, 1..=SIDES_LIMIT),
            Kind::Under(target) => within("A DT target", target, 1..=11),
            Kind::Fate => Ok(0),
        };
        checked.map(|_| die).or_else(|refusal| self.refuse(refusal))
    }

    /// A group has no `die`. After a space, a word is taken as modifiers only if all of it is, so "2d6 fire" has a label.
    fn rules(&self, input: &mut &str, die: Option<Kind>) -> Parsed<Vec<Rule>> {
        let word = terminated(
            repeat::<_, _, Vec<Rule>, _, _>(1.., |input: &mut &str| self.rule(input, die)),
            peek(not(one_of(char::is_alphabetic))),
        );
        let words: Vec<Vec<Rule>> = repeat(0.., spaced(word)).parse_next(input)?;
        let mut rules: Vec<Rule> = Vec::new();
        for rule in words.into_iter().flatten() {
            match (rules.last_mut(), rule) {
                (Some(Rule::Reroll { until_clear: same, on }), Rule::Reroll { until_clear, on: more })
                    if *same == until_clear =>
                {
                    on.extend(more)
                }
                (_, rule) => rules.push(rule),
            }
        }
        let checked = within("The number of modifiers on a die", rules.len(), 0..=RULE_LIMIT)
            .and_then(|_| rules.iter().try_for_each(|rule| check(rule, die)));
        checked.map(|()| rules).or_else(|refusal| self.refuse(refusal))
    }

    fn rule(&self, input: &mut &str, die: Option<Kind>) -> Parsed<Rule> {
        let roll20 = self.dialect.roll20_habits;
        let faces = die.unwrap_or(Kind::Sided(1)).faces();
        let [lowest, highest] = [faces.start(), faces.end()].map(|face| Test(*face as f64, *face as f64));
        let names = "min max !! !p kh kl dh dl ph pl xo ro rr mi ma cs cf df ! k d x e r f";
        let Some(name) =
            names.split(' ').find(|name| input.get(..name.len()).is_some_and(|start| start.eq_ignore_ascii_case(name)))
        else {
            peek(one_of(['<', '>', '='])).parse_next(input)?;
            return Ok(Rule::Count(self.test(input)?, 1));
        };
        *input = &input[name.len()..];
        let count = |input: &mut &str| opt(whole).map(|count| count.unwrap_or(1) as usize).parse_next(input);
        let test_or = |input: &mut &str, usual| {
            opt(|input: &mut &str| self.test(input)).map(|test| test.unwrap_or(usual)).parse_next(input)
        };
        Ok(match name {
            "k" | "kh" | "kl" => Rule::Keep { highest: name != "kl", count: count(input)? },
            "d" | "dl" | "dh" | "pl" | "ph" => Rule::Drop { highest: name.ends_with('h'), count: count(input)? },
            "!" | "x" | "e" => Rule::Explode(Explosion::Again, test_or(input, highest)?),
            "xo" => Rule::Explode(Explosion::Once, test_or(input, highest)?),
            "!!" => Rule::Explode(Explosion::Compounding, test_or(input, highest)?),
            "!p" => Rule::Explode(Explosion::Penetrating, test_or(input, highest)?),
            "r" | "ro" | "rr" => {
                Rule::Reroll { until_clear: name == "rr" || (name == "r" && roll20), on: vec![test_or(input, lowest)?] }
            }
            "min" | "mi" => Rule::AtLeast(whole(input)?.min(SIDES_LIMIT) as f64),
            "max" | "ma" => Rule::AtMost(whole(input)? as f64),
            "cs" if roll20 => Rule::Highlight(test_or(input, highest)?, true),
            "cf" if roll20 => Rule::Highlight(test_or(input, lowest)?, false),
            "cs" => Rule::Count(test_or(input, highest)?, 1),
            "cf" => Rule::Count(test_or(input, lowest)?, 1),
            _ => Rule::Count(self.test(input)?, -1),
        })
    }

    fn test(&self, input: &mut &str) -> Parsed<Test> {
        let signed = |input: &mut &str| {
            (opt(spaced(minus)), whole).map(|(minus, n)| minus.map_or(n, |_| -n) as f64).parse_next(input)
        };
        let (sign, number) =
            alt(((spaced(alt((">=", "<=", ">", "<", "="))), signed), whole.map(|number| ("=", number as f64))))
                .parse_next(input)?;
        let strictness = if sign.len() == 1 && !self.dialect.roll20_habits { 1.0 } else { 0.0 };
        Ok(match sign {
            "=" => Test(number, number),
            ">" | ">=" => Test(number + strictness, f64::INFINITY),
            _ => Test(f64::NEG_INFINITY, number - strictness),
        })
    }
}

fn check(rule: &Rule, die: Option<Kind>) -> Result<(), Refusal> {
    let tests = match (rule, die) {
        (_, Some(Kind::Under(_))) => return Err(Refusal::invalid("A DT roll takes no modifiers.")),
        (Rule::Explode(..) | Rule::Reroll { .. }, None) => {
            return Err(Refusal::invalid("A group can keep, drop or count, but not explode or reroll."));
        }
        (Rule::Explode(kind, test), _) if *kind != Explosion::Once => std::slice::from_ref(test),
        (Rule::Reroll { on, .. }, _) => on,
        _ => return Ok(()),
    };
    // A face that passes no test is an end of the die, or next to the edge of a test.
    let faces = die.unwrap_or(Kind::Fate).faces();
    let mut candidates =
        tests.iter().flat_map(|test| [test.0 - 1.0, test.1 + 1.0]).chain([*faces.start() as f64, *faces.end() as f64]);
    match candidates.any(|face| faces.contains(&(face as i64)) && !tests.iter().any(|test| test.passes(face))) {
        true => Ok(()),
        false => Err(Refusal::Invalid(format!(
            "Every face would be rolled again, so it would pass the limit of {} dice.",
            super::DICE_LIMIT
        ))),
    }
}
