//! Exact distributions.

/// The distribution of a sum of `count` independent values, where `one[n]` is the chance that one is `n`.
///
/// ```
/// assert_eq!(rules_core::dice::odds::sum_of(2, &[0.5, 0.5]), [0.25, 0.5, 0.25]);
/// ```
pub fn sum_of(count: i32, one: &[f64]) -> Vec<f64> {
    (0..count).fold(vec![1.0], |so_far, _| {
        let mut next = vec![0.0; so_far.len() + one.len() - 1];
        for (sum, reached) in so_far.iter().enumerate() {
            for (value, chance) in one.iter().enumerate() {
                next[sum + value] += reached * chance;
            }
        }
        next
    })
}
