//! Rolling a typed roll. Modifiers apply from left to right.

use super::expression::{
    DICE_LIMIT, Explosion, Expression, Kind, Node, Operator, Rule, Test, dice_count, round_down, score,
};
use super::{Die, Mark, under};
use crate::refusal::Refusal;

/// Rerolls and explosions can add as many dice again as the limit.
const THROW_LIMIT: usize = 2 * DICE_LIMIT as usize;

struct Roller<'a, E> {
    die: &'a mut dyn FnMut(i32) -> Result<i32, E>,
    asked: usize,
    thrown: usize,
    shown: Vec<Die>,
}

#[derive(Clone, Copy)]
struct Slot {
    value: f64,
    is_kept: bool,
}

impl Expression {
    /// Every die rolled, and the total, rounded down. `die` rolls one of so many sides.
    pub fn roll<E: From<Refusal>>(&self, mut die: impl FnMut(i32) -> Result<i32, E>) -> Result<(Vec<Die>, i64), E> {
        let mut roller = Roller { die: &mut die, asked: 0, thrown: 0, shown: Vec::new() };
        let total = roller.value(&self.root)?;
        Ok((roller.shown, round_down(total) as i64))
    }
}

impl<E: From<Refusal>> Roller<'_, E> {
    fn value(&mut self, node: &Node) -> Result<f64, E> {
        match node {
            Node::Number(number) => Ok(Operator::Add.apply(*number, 0.0)?),
            Node::Function(function, inner) => Ok(function.apply(self.value(inner)?)),
            Node::Chain(first, rest) => {
                let first = self.value(first)?;
                rest.iter().try_fold(first, |left, (operator, right)| Ok(operator.apply(left, self.value(right)?)?))
            }
            Node::Dice { count, die, rules } => {
                let count = dice_count(self.value(count)?)?;
                self.asked = dice_count((self.asked + count) as f64)?;
                let mut pool = (0..count).map(|_| self.throw(*die)).collect::<Result<Vec<_>, E>>()?;
                rules.iter().try_for_each(|rule| self.apply(rule, *die, &mut pool))?;
                self.shown.extend(pool.iter().map(|slot| shown(*die, rules, *slot)));
                Ok(total(*die, rules, &pool))
            }
            Node::Group(members, rules) => {
                let (mut pool, mut starts) = (Vec::new(), vec![self.shown.len()]);
                for member in members {
                    pool.push(Slot { value: round_down(self.value(member)?), is_kept: true });
                    starts.push(self.shown.len());
                }
                rules.iter().try_for_each(|rule| self.apply(rule, Kind::Fate, &mut pool))?;
                for (_, dice) in pool.iter().zip(starts.windows(2)).filter(|(slot, _)| !slot.is_kept) {
                    self.shown[dice[0]..dice[1]].iter_mut().for_each(|die| *die = die.dropped());
                }
                Ok(total(Kind::Fate, rules, &pool))
            }
        }
    }

    fn throw(&mut self, die: Kind) -> Result<Slot, E> {
        self.thrown += 1;
        if self.thrown > THROW_LIMIT {
            return Err(Refusal::Invalid(format!(
                "With its rerolls and explosions, that passes the limit of {THROW_LIMIT} dice."
            ))
            .into());
        }
        Ok(Slot { value: (i64::from((self.die)(die.sides())?) - 1 + die.faces().start()) as f64, is_kept: true })
    }

    fn apply(&mut self, rule: &Rule, die: Kind, pool: &mut Vec<Slot>) -> Result<(), E> {
        let mut kept: Vec<usize> = (0..pool.len()).filter(|index| pool[*index].is_kept).collect();
        if let Some((low, high)) = rule.discards(kept.len()) {
            kept.sort_by(|a, b| pool[*a].value.total_cmp(&pool[*b].value));
            kept[..low].iter().chain(&kept[kept.len() - high..]).for_each(|index| pool[*index].is_kept = false);
            return Ok(());
        }
        for mut index in kept {
            match rule {
                Rule::AtLeast(least) => pool[index].value = pool[index].value.max(*least),
                Rule::AtMost(most) => pool[index].value = pool[index].value.min(*most),
                Rule::Explode(kind, test) => self.explode(*kind, *test, die, pool, index)?,
                Rule::Reroll { until_clear, on } => {
                    while on.iter().any(|test| test.passes(pool[index].value)) {
                        pool[index].is_kept = false;
                        index = pool.len();
                        pool.push(self.throw(die)?);
                        if !until_clear {
                            break;
                        }
                    }
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn explode(&mut self, kind: Explosion, test: Test, die: Kind, pool: &mut Vec<Slot>, index: usize) -> Result<(), E> {
        let mut last = pool[index].value;
        while test.passes(last) {
            let extra = self.throw(die)?;
            last = if kind == Explosion::Once { f64::NAN } else { extra.value };
            match kind {
                Explosion::Compounding => pool[index].value += extra.value,
                Explosion::Penetrating => pool.push(Slot { value: extra.value - 1.0, ..extra }),
                Explosion::Again | Explosion::Once => pool.push(extra),
            }
        }
        Ok(())
    }
}

fn total(die: Kind, rules: &[Rule], pool: &[Slot]) -> f64 {
    pool.iter().filter(|slot| slot.is_kept).map(|slot| score(die, rules, slot.value)).sum()
}

fn shown(die: Kind, rules: &[Rule], slot: Slot) -> Die {
    if let Kind::Under(target) = die {
        return under::read(slot.value as i32, target as i32);
    }
    let marks = rules.iter().filter_map(|rule| match *rule {
        Rule::Count(test, worth) if test.passes(slot.value) => {
            Some(if worth > 0 { Mark::Success } else { Mark::Fault })
        }
        Rule::Highlight(test, is_good) if test.passes(slot.value) => {
            Some(if is_good { Mark::Double } else { Mark::Fault })
        }
        _ => None,
    });
    let mark = if slot.is_kept { marks.into_iter().next().unwrap_or(Mark::Plain) } else { Mark::Dropped };
    Die { sides: die.sides(), face: slot.value as i32, mark }
}
