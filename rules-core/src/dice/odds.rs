//! The exact odds of a typed roll. Explosions are followed until what is left is below 1e-14 for each die.

use std::collections::BTreeMap;

use super::expression::{Explosion, Expression, Kind, Node, Operator, Rule, Test, dice_count, round_down, score};
use super::spread::{Effort, Spread, Worked, binomial};
use crate::refusal::Refusal;

const NEGLIGIBLE: f64 = 1e-14;

/// A pool: so many independent values of each kind.
type Pool = Vec<(usize, Spread)>;

struct Dice<'a> {
    kind: Kind,
    rules: &'a [Rule],
    faces: Spread,
    effort: &'a Effort,
}

impl Expression {
    /// Each total with its chance, lowest first.
    pub fn odds(&self) -> Worked<Vec<(i64, f64)>> {
        let spread = spread(&self.root, &Effort::default())?.map(round_down);
        Ok(spread.0.into_iter().map(|(value, chance)| (value as i64, chance)).collect())
    }
}

fn spread(node: &Node, effort: &Effort) -> Worked {
    match node {
        Node::Number(number) => Ok(Spread::certain(Operator::Add.apply(*number, 0.0)?)),
        Node::Function(function, inner) => Ok(spread(inner, effort)?.map(|value| function.apply(value))),
        Node::Chain(first, rest) => rest.iter().try_fold(spread(first, effort)?, |left, (operator, right)| {
            let right = spread(right, effort)?;
            match operator {
                Operator::Add => left.plus(&right, effort),
                Operator::Subtract => left.plus(&right.map(|value| -value), effort),
                _ => left.then(effort, |left| {
                    right.0.iter().map(|(right, chance)| Ok((operator.apply(left, *right)?, *chance))).collect()
                }),
            }
        }),
        Node::Dice { count, die, rules } => {
            effort.sort(die.sides() as usize)?;
            let faces = die.faces().map(|face| (face as f64, 1.0 / f64::from(die.sides()))).collect();
            let dice = Dice { kind: *die, rules, faces, effort };
            spread(count, effort)?.then(effort, |count| dice.total(dice_count(count)?))
        }
        Node::Group(members, rules) => {
            let members =
                members.iter().map(|member| Ok((1, spread(member, effort)?.map(round_down)))).collect::<Worked<_>>()?;
            Dice { kind: Kind::Fate, rules, faces: Spread::default(), effort }.pool_total(members, rules)
        }
    }
}

fn ranks(rule: &Rule) -> bool {
    rule.discards(0).is_some()
}

impl Dice<'_> {
    fn total(&self, count: usize) -> Worked {
        self.pool_total(vec![(count, self.faces.clone())], self.rules)
    }

    /// Applies rules to a pool. Once no keep or drop is left, each value can be followed by itself.
    fn pool_total(&self, mut pool: Pool, rules: &[Rule]) -> Worked {
        pool.retain(|(count, _)| *count > 0);
        match rules {
            _ if !rules.iter().any(ranks) => {
                let add = |sum: Spread, (count, values): &(usize, Spread)| {
                    sum.plus(&self.scores(values, rules)?.times(*count, self.effort)?, self.effort)
                };
                pool.iter().try_fold(Spread::certain(0.0), add)
            }
            [first, ..] if ranks(first) => {
                let (ranking, after) = rules.split_at(rules.iter().take_while(|rule| ranks(rule)).count());
                if after.iter().any(ranks) {
                    return Err(Refusal::invalid(
                        "Exact odds need a roll's keeps and drops to be next to each other. It can still be rolled.",
                    ));
                }
                self.ranked(&pool, ranking, after)
            }
            [Rule::Explode(kind, test), rest @ ..] if *kind != Explosion::Compounding => {
                self.exploded(&pool, Vec::new(), 0, (*kind, *test), rest)
            }
            [rule, rest @ ..] => self.pool_total(
                pool.into_iter()
                    .map(|(count, values)| Ok((count, self.changed(&values, rule)?)))
                    .collect::<Worked<_>>()?,
                rest,
            ),
            [] => Ok(Spread::certain(0.0)),
        }
    }

    /// One value after a rule that leaves it one value.
    fn changed(&self, values: &Spread, rule: &Rule) -> Worked {
        Ok(match rule {
            Rule::AtLeast(least) => values.map(|value| value.max(*least)),
            Rule::AtMost(most) => values.map(|value| value.min(*most)),
            Rule::Reroll { until_clear, on } => {
                let is_rerolled = |value| on.iter().any(|test| test.passes(value));
                let ((rerolled, standing), (_, clear)) = (values.split(is_rerolled), self.faces.split(is_rerolled));
                let fresh = if *until_clear { &clear } else { &self.faces };
                standing.scaled(1.0).chain(fresh.scaled(rerolled.mass() / fresh.mass())).collect()
            }
            Rule::Explode(_, test) => {
                self.with_extras(values, Explosion::Compounding, *test, |values| Ok(values.clone()))?
            }
            _ => values.clone(),
        })
    }

    /// What one value adds to the total after `rules`, with whatever dice it adds.
    fn scores(&self, values: &Spread, rules: &[Rule]) -> Worked {
        self.effort.sort(values.0.len() + 1)?;
        match rules {
            [] => Ok(values.map(|value| score(self.kind, self.rules, value))),
            [Rule::Explode(kind, test), rest @ ..] if *kind != Explosion::Compounding => {
                self.with_extras(values, *kind, *test, |values| self.scores(values, rest))
            }
            [rule, rest @ ..] => self.scores(&self.changed(values, rule)?, rest),
        }
    }

    /// The `worth` of a value, plus that of each die that its explosion adds.
    fn with_extras(&self, values: &Spread, kind: Explosion, test: Test, worth: impl Fn(&Spread) -> Worked) -> Worked {
        let ((hot, cold), (again, last)) = (values.split(|value| test.passes(value)), self.extras(kind, test));
        let (again, last) = (worth(&again)?, worth(&last)?);
        let (mut all, mut chain) = (worth(&cold)?.0, worth(&hot)?);
        while chain.mass() > NEGLIGIBLE {
            let ended = chain.plus(&last, self.effort)?;
            self.effort.sort(ended.0.len())?;
            all.extend(ended.0);
            chain = chain.plus(&again, self.effort)?;
        }
        Ok(all.into_iter().collect())
    }

    /// The extra dice that explode again, and those that end a chain.
    fn extras(&self, kind: Explosion, test: Test) -> (Spread, Spread) {
        let (again, last) = self.faces.split(|face| kind != Explosion::Once && test.passes(face));
        let less = if kind == Explosion::Penetrating { 1.0 } else { 0.0 };
        (again.map(|face| face - less), last.map(|face| face - less))
    }

    /// Branches on how many of each kind in `waiting` explode, and then on how long the chains are. Given those counts,
    /// the values are independent again.
    fn exploded(
        &self,
        waiting: &[(usize, Spread)],
        settled: Pool,
        chains: usize,
        explosion: (Explosion, Test),
        rest: &[Rule],
    ) -> Worked {
        let given = |part: &Spread| Spread(part.scaled(1.0 / part.mass()).collect());
        let counts = |chances: Vec<f64>| {
            chances.into_iter().enumerate().map(|(count, chance)| (count as f64, chance)).collect::<Spread>()
        };
        if let [(count, values), later @ ..] = waiting {
            let (hot, cold) = values.split(|value| explosion.1.passes(value));
            return counts(binomial(*count, hot.mass().min(1.0)))
                .split(|hits| hits == 0.0 || !hot.0.is_empty())
                .0
                .then(self.effort, |hits| {
                    let pool =
                        [settled.clone(), vec![(hits as usize, given(&hot)), (count - hits as usize, given(&cold))]]
                            .concat();
                    self.exploded(later, pool, chains + hits as usize, explosion, rest)
                });
        }
        let (again, last) = self.extras(explosion.0, explosion.1);
        let lengths = std::iter::successors(Some(last.mass()), |chance| {
            Some(chance * again.mass()).filter(|chance| *chance > NEGLIGIBLE)
        });
        let longer = counts(lengths.collect()).times(chains, self.effort)?;
        Spread(longer.0.into_iter().filter(|(_, chance)| *chance > NEGLIGIBLE).collect()).then(self.effort, |more| {
            self.pool_total(
                [settled.clone(), vec![(chains, given(&last)), (more as usize, given(&again))]].concat(),
                rest,
            )
        })
    }

    /// Deals out the values in order, starting from the end nearer to those kept, and stops once they are all known.
    fn ranked(&self, pool: &Pool, ranking: &[Rule], after: &[Rule]) -> Worked {
        let size: usize = pool.iter().map(|(count, _)| count).sum();
        let (low, high) = ranking.iter().fold((0, 0), |(low, high), rule| {
            rule.discards(size - low - high).map_or((low, high), |(l, h)| (low + l, high + h))
        });
        let kept = low.min(high)..size - low.max(high);
        let mut deals: Vec<_> = pool
            .iter()
            .enumerate()
            .flat_map(|(kind, (_, values))| values.0.iter().map(move |(value, _)| (*value, kind)))
            .collect();
        deals.sort_by(|a, b| if low > high { b.0.total_cmp(&a.0) } else { a.0.total_cmp(&b.0) });

        // By how many of each kind have been dealt.
        let mut states = BTreeMap::from([(vec![0; pool.len()], Spread::certain(0.0))]);
        let mut finished = Vec::new();
        for (value, kind) in deals {
            self.effort.sort(pool[kind].1.0.len() / 30)?;
            let (undealt, _) = pool[kind].1.split(|other| if low > high { other <= value } else { other >= value });
            let (chance, worth) = (
                undealt.split(|other| other == value).0.mass() / undealt.mass(),
                self.scores(&Spread::certain(value), after)?,
            );
            let mut next: BTreeMap<_, Vec<_>> = BTreeMap::new();
            for (dealt, sums) in &states {
                let (before, left) = (dealt.iter().sum::<usize>(), pool[kind].0 - dealt[kind]);
                self.effort.sort(left * left / 300 + left)?;
                for (more, chance) in binomial(left, chance).into_iter().enumerate().filter(|(_, chance)| *chance > 0.0)
                {
                    let counted = (before + more).min(kept.end).saturating_sub(before.max(kept.start));
                    let (sums, mut dealt) =
                        (sums.plus(&worth.times(counted, self.effort)?, self.effort)?, dealt.clone());
                    dealt[kind] += more;
                    self.effort.sort(sums.0.len() / 4)?;
                    if before + more >= kept.end { &mut finished } else { next.entry(dealt).or_default() }
                        .extend(sums.scaled(chance));
                }
            }
            states = next.into_iter().map(|(dealt, sums)| (dealt, sums.into_iter().collect())).collect();
        }
        Ok(if size == 0 { Spread::certain(0.0) } else { finished.into_iter().collect() })
    }
}
