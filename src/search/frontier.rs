//! The orders in which the general search loop takes its open nodes.

use std::ops::Range;

use super::Cost;
use super::cost::overflow;
use super::queue::{Priority, PriorityQueue};
use super::table::Id;
use super::tree::Readmit;
use crate::Decimal;
use crate::meter::{Meter, Stop};

/// The nodes that wait for expansion.
pub trait Frontier<C> {
    /// Whether a waiting node is dropped once a cheaper path to its state is found.
    const DROPS_REPLACED: bool;

    fn readmit(&self) -> Readmit;

    fn len(&self) -> usize;

    fn push(&mut self, node: Id, g: C, h: C, meter: &mut Meter) -> Result<(), Stop>;

    /// The next node and its h.
    fn pop(&mut self, meter: &mut Meter) -> Option<(Id, C)>;

    /// The expansions made before f first reached `cost`, if the order is that of A*.
    fn expanded_before(&self, _cost: C) -> Option<u64> {
        None
    }
}

/// First in, first out. The tree numbers nodes as they are added, so the queue is a range of ids.
#[derive(Default)]
pub struct Fifo(Range<Id>);

impl<C: Cost> Frontier<C> for Fifo {
    // The old node may be shallower than the cheaper one, and breadth-first search wants that.
    const DROPS_REPLACED: bool = false;

    fn readmit(&self) -> Readmit {
        Readmit::Never
    }

    fn len(&self) -> usize {
        self.0.len()
    }

    #[inline(always)]
    fn push(&mut self, node: Id, _: C, _: C, _: &mut Meter) -> Result<(), Stop> {
        self.0.end = node + 1;
        Ok(())
    }

    #[inline(always)]
    fn pop(&mut self, _: &mut Meter) -> Option<(Id, C)> {
        self.0.next().map(|node| (node, C::ZERO))
    }
}

/// Least f first, where f = `g_weight` × g + `h_weight` × h.
pub struct BestFirst {
    queue: PriorityQueue,
    g_weight: u64,
    h_weight: u64,
    highest_f: u64,
    expanded_before_highest_f: u64,
}

impl BestFirst {
    pub fn by_g_plus_h() -> Self {
        Self::weighted(1, 1)
    }

    pub fn by_h() -> Self {
        Self::weighted(0, 1)
    }

    /// The weight becomes a fraction in lowest terms, which keeps f exact and small.
    pub fn by_weighted_h(weight: Decimal) -> Result<Self, Stop> {
        let numerator = u64::try_from(weight.millionths())
            .map_err(|_| Stop::Failed(format!("the weight {weight} is out of range")))?;
        let (mut divisor, mut rest) = (1_000_000, numerator);
        while rest != 0 {
            (divisor, rest) = (rest, divisor % rest);
        }
        Ok(Self::weighted(1_000_000 / divisor, numerator / divisor))
    }

    fn weighted(g_weight: u64, h_weight: u64) -> Self {
        let queue = PriorityQueue::default();
        Self { queue, g_weight, h_weight, highest_f: 0, expanded_before_highest_f: 0 }
    }

    fn is_greedy(&self) -> bool {
        self.g_weight == 0
    }
}

impl<C: Cost> Frontier<C> for BestFirst {
    const DROPS_REPLACED: bool = true;

    fn readmit(&self) -> Readmit {
        if self.is_greedy() { Readmit::IfCheaperAndOpen } else { Readmit::IfCheaper }
    }

    fn len(&self) -> usize {
        self.queue.len()
    }

    #[inline(always)]
    fn push(&mut self, node: Id, g: C, h: C, meter: &mut Meter) -> Result<(), Stop> {
        let (g, h) = (g.units(), h.units());
        let f =
            u128::from(g) * u128::from(self.g_weight) + u128::from(h) * u128::from(self.h_weight);
        let f = u64::try_from(f).map_err(|_| overflow())?;
        self.queue.push(
            Priority { first: f, second: if self.is_greedy() { g } else { h } },
            node,
            meter,
        )
    }

    #[inline(always)]
    fn pop(&mut self, meter: &mut Meter) -> Option<(Id, C)> {
        let (Priority { first: f, second }, node) = self.queue.pop(meter)?;
        if f > self.highest_f {
            self.highest_f = f;
            self.expanded_before_highest_f = meter.counters.expanded;
        }
        let h = C::from_units(if self.is_greedy() { f } else { second });
        Some((node, h.expect("h was pushed as a cost")))
    }

    fn expanded_before(&self, cost: C) -> Option<u64> {
        let is_astar = (self.g_weight, self.h_weight) == (1, 1);
        (is_astar && self.highest_f == cost.units()).then_some(self.expanded_before_highest_f)
    }
}
