//! Distributions, and their arithmetic.

use std::cell::Cell;

use crate::refusal::Refusal;

/// Roughly a third of a second.
const STEP_LIMIT: usize = 600_000_000;
/// What an outcome costs against a plain multiplication, when it has to be stored and sorted.
const SORTING: usize = 300;

/// Values with their chances, in order. The chances may add up to less than 1.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Spread(pub Vec<(f64, f64)>);

/// Refuses a calculation before it takes too long.
#[derive(Default)]
pub struct Effort(Cell<usize>);

pub type Worked<T = Spread> = Result<T, Refusal>;

impl Effort {
    fn spend(&self, steps: usize) -> Worked<()> {
        self.0.set(self.0.get().saturating_add(steps));
        if self.0.get() <= STEP_LIMIT {
            return Ok(());
        }
        Err(Refusal::Invalid(format!(
            "Exact odds for that would pass the limit of {STEP_LIMIT} steps. It can still be rolled."
        )))
    }

    pub fn sort(&self, outcomes: usize) -> Worked<()> {
        self.spend(outcomes.saturating_mul(SORTING))
    }
}

impl FromIterator<(f64, f64)> for Spread {
    fn from_iter<I: IntoIterator<Item = (f64, f64)>>(outcomes: I) -> Self {
        let mut all: Vec<_> = outcomes.into_iter().filter(|(_, chance)| *chance > 0.0).collect();
        all.sort_by(|a, b| a.0.total_cmp(&b.0));
        Self(
            all.chunk_by(|a, b| a.0 == b.0)
                .map(|same| (same[0].0, same.iter().map(|(_, chance)| chance).sum()))
                .collect(),
        )
    }
}

impl Spread {
    pub fn certain(value: f64) -> Self {
        Self(vec![(value, 1.0)])
    }

    pub fn mass(&self) -> f64 {
        self.0.iter().map(|(_, chance)| chance).sum()
    }

    pub fn scaled(&self, factor: f64) -> impl Iterator<Item = (f64, f64)> + use<'_> {
        self.0.iter().map(move |(value, chance)| (*value, chance * factor))
    }

    pub fn map(&self, change: impl Fn(f64) -> f64) -> Self {
        self.0.iter().map(|(value, chance)| (change(*value), *chance)).collect()
    }

    /// Those that pass, and the rest.
    pub fn split(&self, passes: impl Fn(f64) -> bool) -> (Self, Self) {
        let (passing, rest) = self.0.iter().partition(|(value, _)| passes(*value));
        (Self(passing), Self(rest))
    }

    /// Replaces each value with a spread of its own.
    pub fn then(&self, effort: &Effort, mut next: impl FnMut(f64) -> Worked) -> Worked {
        let mut all = Vec::new();
        for (value, chance) in &self.0 {
            let spread = next(*value)?;
            effort.sort(spread.0.len())?;
            all.extend(spread.scaled(*chance));
        }
        Ok(all.into_iter().collect())
    }

    /// The sum of two independent values.
    pub fn plus(&self, other: &Self, effort: &Effort) -> Worked {
        let (Some((low, mine)), Some((other_low, theirs))) = (self.dense(), other.dense()) else {
            return self.then(effort, |value| Ok(other.map(|more| value + more)));
        };
        effort.spend(mine.len() * theirs.len() + (mine.len() + theirs.len()) * 20 + SORTING)?;
        let mut sums = vec![0.0; mine.len() + theirs.len() - 1];
        for (offset, chance) in mine.iter().enumerate() {
            sums[offset..].iter_mut().zip(&theirs).for_each(|(sum, theirs)| *sum += chance * theirs);
        }
        // Smaller chances than this are slow to multiply, and no one will wait to see one.
        let outcomes = sums.into_iter().enumerate().filter(|(_, chance)| *chance > 1e-150);
        Ok(Self(outcomes.map(|(offset, chance)| (low + other_low + offset as f64, chance)).collect()))
    }

    /// The sum of `count` independent values like this.
    pub fn times(&self, count: usize, effort: &Effort) -> Worked {
        if count <= 1 {
            return Ok(if count == 0 { Self::certain(0.0) } else { self.clone() });
        }
        let half = self.times(count / 2, effort)?;
        half.plus(&half, effort)?.plus(&self.times(count % 2, effort)?, effort)
    }

    /// The chance of every whole number from the lowest value up, if the values are whole and close together.
    pub fn dense(&self) -> Option<(f64, Vec<f64>)> {
        let (low, high) = (self.0.first()?.0, self.0.last()?.0);
        (high - low < 8.0 * self.0.len() as f64 && self.0.iter().all(|(value, _)| value.fract() == 0.0)).then(|| {
            let mut chances = vec![0.0; (high - low) as usize + 1];
            self.0.iter().for_each(|(value, chance)| chances[(value - low) as usize] = *chance);
            (low, chances)
        })
    }
}

/// The chance of each count of successes in `tries`.
pub fn binomial(tries: usize, chance: f64) -> Vec<f64> {
    sum_of(tries as i32, &[1.0 - chance, chance])
}

/// The chance of each sum of a few independent values, where `one[n]` is the chance that one is `n`.
///
/// ```
/// assert_eq!(rules_core::dice::sum_of(2, &[0.5, 0.5]), [0.25, 0.5, 0.25]);
/// ```
pub fn sum_of(count: i32, one: &[f64]) -> Vec<f64> {
    let mut chances = vec![0.0; count as usize * (one.len() - 1) + 1];
    let one = Spread(one.iter().enumerate().map(|(value, chance)| (value as f64, *chance)).collect());
    for (value, chance) in one.times(count as usize, &Effort::default()).unwrap_or_default().0 {
        chances[value as usize] = chance;
    }
    chances
}
