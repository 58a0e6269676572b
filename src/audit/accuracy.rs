//! How close h is to h*, from the counts of their pairs of values.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

const BINS_PER_AXIS: f64 = 32.0;

/// How many states have these two values.
pub struct Pair {
    pub h_star: f64,
    /// Infinite for a dead end.
    pub h: f64,
    pub is_violation: bool,
    pub states: u64,
}

/// The states that lie near one point of the plane of h* and h.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "StoredBin", into = "StoredBin")]
pub struct Bin {
    /// The mean h* of the states.
    pub h_star: f64,
    /// Their mean h.
    pub h: f64,
    pub states: u64,
    /// Violations never share a bin with other states.
    pub is_violation: bool,
}

/// A list and not an object, because a results folder holds thousands.
type StoredBin = (f64, f64, u64, u8);

impl From<StoredBin> for Bin {
    fn from((h_star, h, states, is_violation): StoredBin) -> Self {
        Self { h_star, h, states, is_violation: is_violation != 0 }
    }
}

impl From<Bin> for StoredBin {
    fn from(bin: Bin) -> Self {
        (bin.h_star, bin.h, bin.states, bin.is_violation.into())
    }
}

/// The mean of h / h* over the states with 0 < h* and a finite h.
pub fn mean_ratio(pairs: &[Pair]) -> Option<f64> {
    let counted = pairs.iter().filter(|pair| pair.h_star > 0.0 && pair.h.is_finite());
    let (sum, states) = counted.fold((0.0, 0.0), |(sum, states), pair| {
        (sum + pair.h / pair.h_star * pair.states as f64, states + pair.states as f64)
    });
    (states > 0.0).then(|| sum / states)
}

/// Spearman's correlation, with tied values sharing their mean rank. `None` if either is constant.
pub fn rank_correlation(pairs: &[Pair]) -> Option<f64> {
    let (xs, ys) = (centred_ranks(pairs, |pair| pair.h_star), centred_ranks(pairs, |pair| pair.h));
    let moment = |first: &[f64], second: &[f64]| -> f64 {
        (0..pairs.len()).map(|i| first[i] * second[i] * pairs[i].states as f64).sum()
    };
    let spread = (moment(&xs, &xs) * moment(&ys, &ys)).sqrt();
    (spread > 0.0).then(|| moment(&xs, &ys) / spread)
}

fn centred_ranks(pairs: &[Pair], value: fn(&Pair) -> f64) -> Vec<f64> {
    let mut order: Vec<usize> = (0..pairs.len()).collect();
    order.sort_by(|&a, &b| value(&pairs[a]).total_cmp(&value(&pairs[b])));
    let total: f64 = pairs.iter().map(|pair| pair.states as f64).sum();
    let (mut ranks, mut below) = (vec![0.0; pairs.len()], 0.0);
    for tie in order.chunk_by(|&a, &b| value(&pairs[a]) == value(&pairs[b])) {
        let states: f64 = tie.iter().map(|&i| pairs[i].states as f64).sum();
        tie.iter().for_each(|&i| ranks[i] = below + (states - total) / 2.0);
        below += states;
    }
    ranks
}

/// At most two bins for each cell of a 32 by 32 grid. Dead ends have no place on it.
pub fn bins(pairs: &[Pair]) -> Vec<Bin> {
    let finite = || pairs.iter().filter(|pair| pair.h.is_finite());
    let top = finite().map(|pair| pair.h.max(pair.h_star)).fold(f64::MIN_POSITIVE, f64::max);
    let cell = |value: f64| (value / top * (BINS_PER_AXIS - 1.0)).round() as u32;
    let mut sums = BTreeMap::new();
    for pair in finite() {
        let key = (cell(pair.h_star), cell(pair.h), pair.is_violation);
        let (h_star, h, states) = sums.entry(key).or_insert((0.0, 0.0, 0));
        *h_star += pair.h_star * pair.states as f64;
        *h += pair.h * pair.states as f64;
        *states += pair.states;
    }
    let bin = |((_, _, is_violation), (h_star, h, states)): ((u32, u32, bool), (f64, f64, u64))| {
        // Five significant digits keep the stored file small.
        let mean = |sum: f64| format!("{:.4e}", sum / states as f64).parse().unwrap_or(top);
        Bin { h_star: mean(h_star), h: mean(h), states, is_violation }
    };
    sums.into_iter().map(bin).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn pairs(values: &[(f64, f64, u64)]) -> Vec<Pair> {
        let pair = |&(h_star, h, states)| Pair { h_star, h, states, is_violation: h > h_star };
        values.iter().map(pair).collect()
    }

    #[test]
    fn ties_share_their_mean_rank() {
        // Ranks 1, 2.5, 2.5, 4 against 1, 3, 3, 3: covariance 3 over sqrt(4.5 * 3).
        let pairs = pairs(&[(0.0, 0.0, 1), (2.0, 1.0, 2), (4.0, 1.0, 1)]);
        assert!((rank_correlation(&pairs).unwrap() - 3.0 / 13.5f64.sqrt()).abs() < 1e-12);
        assert_eq!(mean_ratio(&pairs), Some(1.25 / 3.0));
    }

    #[test]
    fn a_constant_heuristic_has_no_correlation() {
        assert_eq!(rank_correlation(&pairs(&[(1.0, 0.0, 3), (2.0, 0.0, 1)])), None);
    }
}
