//! Typed rolls: sums of numbers, `2d6`, `4d6kh3` and `3DT6`, with a label after them.

use winnow::ascii::{Caseless, digit1, space0};
use winnow::combinator::{alt, delimited, opt, preceded, repeat};
use winnow::{Parser, Result as Parsed};

use super::{Die, Mark, under};
use crate::refusal::{Refusal, within};

pub const DICE_LIMIT: i64 = 1_000;
const NUMBER_LIMIT: i64 = 1_000_000;

#[derive(Debug)]
pub struct Expression<'a> {
    pub formula: &'a str,
    pub label: &'a str,
    terms: Vec<(i64, Term)>,
}

#[derive(Debug)]
enum Term {
    Number(i64),
    Sum { count: i64, sides: i64, keep: Option<Keep> },
    Under { count: i64, target: i64 },
}

#[derive(Debug)]
struct Keep {
    highest: bool,
    count: i64,
}

impl<'a> Expression<'a> {
    pub fn parse(text: &'a str) -> Result<Self, Refusal> {
        let mut rest = text;
        let terms = terms(&mut rest).ok();
        let (formula, label) = (text[..text.len() - rest.len()].trim(), rest.trim_start());
        let is_label = label.is_empty() || label.starts_with('#') || (rest.starts_with(' ') && starts_words(label));
        let terms = terms.filter(|_| is_label).ok_or_else(|| {
            let place = if label.is_empty() { text } else { label };
            Refusal::Invalid(format!("I can't read the roll at “{place}”. Try 2d6 + 3, 4d6kh3 or 3DT6 # a label."))
        })?;
        within(
            "The number of dice",
            terms.iter().try_fold(0, |dice, (_, term)| term.check().map(|n| dice + n))?,
            0..=DICE_LIMIT,
        )?;
        Ok(Self { formula, label: label.trim_start_matches('#').trim(), terms })
    }

    pub fn counts_successes(&self) -> bool {
        self.terms.iter().any(|(_, term)| matches!(term, Term::Under { .. }))
    }

    /// Every die rolled, and the total.
    pub fn roll<E>(&self, mut die: impl FnMut(i32) -> Result<i32, E>) -> Result<(Vec<Die>, i64), E> {
        let (mut all, mut total) = (Vec::new(), 0);
        for (sign, term) in &self.terms {
            let first = all.len();
            total += sign
                * match *term {
                    Term::Number(number) => number,
                    Term::Under { count, target } => {
                        for _ in 0..count {
                            all.push(under::read(die(under::SIDES)?, target as i32));
                        }
                        under::successes(&all[first..]).into()
                    }
                    Term::Sum { count, sides, ref keep } => {
                        for _ in 0..count {
                            all.push(Die::plain(sides as i32, die(sides as i32)?));
                        }
                        if let Some(keep) = keep {
                            keep.drop_others(&mut all[first..]);
                        }
                        all[first..].iter().filter(|die| die.mark != Mark::Dropped).map(|die| i64::from(die.face)).sum()
                    }
                };
        }
        Ok((all, total))
    }
}

/// Words, as opposed to a modifier or more dice that a space has set apart (`4d6 r1`, `2d6 d8`).
fn starts_words(label: &str) -> bool {
    label.starts_with(char::is_alphabetic)
        && !label.split(' ').next().is_some_and(|word| word.contains(|c: char| c.is_ascii_digit() || "<>=".contains(c)))
}

impl Term {
    /// How many dice it rolls, if it is within the limits.
    fn check(&self) -> Result<i64, Refusal> {
        let count = match *self {
            Self::Number(number) => within("A number in a roll", number, 0..=NUMBER_LIMIT).map(|_| 0)?,
            Self::Sum { count, sides, .. } => within("A die's sides", sides, 1..=NUMBER_LIMIT).map(|_| count)?,
            Self::Under { count, target } => within("A DT target", target, 1..=11).map(|_| count)?,
        };
        within("The number of dice", count, 0..=DICE_LIMIT)
    }
}

impl Keep {
    fn drop_others(&self, dice: &mut [Die]) {
        let mut best_first: Vec<_> = dice.iter_mut().collect();
        best_first.sort_by_key(|die| if self.highest { -die.face } else { die.face });
        for die in best_first.into_iter().skip(self.count as usize) {
            *die = die.dropped();
        }
    }
}

fn terms(input: &mut &str) -> Parsed<Vec<(i64, Term)>> {
    let first = (preceded(space0, opt(sign)).parse_next(input)?.unwrap_or(1), term.parse_next(input)?);
    let mut terms: Vec<_> = repeat(0.., (sign, term)).parse_next(input)?;
    terms.insert(0, first);
    Ok(terms)
}

fn sign(input: &mut &str) -> Parsed<i64> {
    delimited(space0, alt(('+'.value(1), alt(('-', '−', '–')).value(-1))), space0).parse_next(input)
}

fn term(input: &mut &str) -> Parsed<Term> {
    let count = || opt((number, space0)).map(|count| count.map_or(1, |(count, _)| count));
    let keep = (alt((Caseless("kl").value(false), Caseless("kh").value(true), Caseless("k").value(true))), opt(number))
        .map(|(highest, count)| Keep { highest, count: count.unwrap_or(1) });
    alt((
        (count(), Caseless("dt"), space0, number).map(|(count, _, _, target)| Term::Under { count, target }),
        (count(), Caseless("d"), space0, alt((number, '%'.value(100))), opt(keep))
            .map(|(count, _, _, sides, keep)| Term::Sum { count, sides, keep }),
        number.map(Term::Number),
    ))
    .parse_next(input)
}

/// Too large a number saturates, so that the refusal can name the limit.
fn number(input: &mut &str) -> Parsed<i64> {
    digit1.map(|digits: &str| digits.parse().unwrap_or(i64::MAX)).parse_next(input)
}
