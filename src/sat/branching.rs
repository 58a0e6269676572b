//! What DPLL assigns next, from a look at the clauses that are not yet satisfied.
//!
//! A clause with a free negative literal comes true if all free variables are made false. The
//! others are *urgent*, and only their variables are branched on. That keeps the search out of the
//! parts of a formula that nothing depends on, where each decision would double the tree.

use super::cnf::Literal;
use super::propagation::Propagator;
use crate::meter::{Meter, Stop};

/// The first looks take in about this many clauses, and later ones ever fewer, so that a large easy
/// formula does not take quadratic time.
const FIRST_WINDOW: usize = 1 << 14;
/// Conflicts show that choosing well matters, so each widens the look by this many clauses.
const WINDOW_STEP: usize = 64;
/// By a clause's free literals, as in the rule of Jeroslow and Wang (1990) with a steeper fall.
const WEIGHTS: [u64; 6] = [0, 0, 125, 25, 5, 1];

pub(super) enum Next<'a> {
    /// No clause is urgent.
    Done,
    /// The opposites of these are in no open clause, so they lose no model.
    Pure(&'a [Literal]),
    Decide(Literal),
}

pub(super) struct Branching {
    /// All clauses, with those that are known to be satisfied first.
    order: Vec<u32>,
    satisfied: usize,
    looks: usize,
    conflicts: usize,
    /// By literal.
    weights: Vec<u64>,
    /// The literals that have a weight.
    seen: Vec<Literal>,
    pure: Vec<Literal>,
}

impl Branching {
    pub fn new(state: &Propagator, meter: &mut Meter) -> Result<Self, Stop> {
        let (mut order, mut seen, mut pure) = (Vec::new(), Vec::new(), Vec::new());
        meter.reserve(&mut order, state.clauses.len())?;
        order.extend(0..state.clauses.len() as u32);
        meter.reserve(&mut seen, 2 * state.variables())?;
        meter.reserve(&mut pure, state.variables())?;
        let weights = meter.filled(0, 2 * state.variables())?;
        Ok(Self { order, satisfied: 0, looks: 0, conflicts: 0, weights, seen, pure })
    }

    /// A mark to give to [`Branching::backtrack`].
    pub fn satisfied(&self) -> usize {
        self.satisfied
    }

    pub fn backtrack(&mut self, satisfied: usize) {
        self.satisfied = satisfied;
        self.conflicts += 1;
    }

    pub fn next(&mut self, state: &Propagator, meter: &mut Meter) -> Result<Next<'_>, Stop> {
        let (urgent_end, saw_all) = self.look(state, meter)?;
        let weight = |literal: Literal| self.weights[literal.index()];
        self.pure.clear();
        self.pure.extend(self.seen.iter().filter(|&&literal| saw_all && weight(!literal) == 0));
        let urgent = &self.order[self.satisfied..urgent_end];
        if !urgent.is_empty() && !self.pure.is_empty() {
            return Ok(Next::Pure(&self.pure));
        }
        let literals = urgent.iter().flat_map(|&clause| state.clauses.get(clause as usize));
        let free = literals.copied().filter(|&literal| state.value(literal).is_none());
        // The product favours a variable that simplifies the formula whichever value it takes.
        let best = free.max_by_key(|&it| (weight(it) + 1).saturating_mul(weight(!it) + 1));
        Ok(match best {
            None => Next::Done,
            Some(it) => Next::Decide(if weight(it) >= weight(!it) { it } else { !it }),
        })
    }

    /// Weighs open clauses, and sorts those that it passes into satisfied, urgent and the rest.
    /// Returns where the urgent ones end, and whether it saw every clause.
    fn look(&mut self, state: &Propagator, meter: &mut Meter) -> Result<(usize, bool), Stop> {
        self.seen.drain(..).for_each(|literal| self.weights[literal.index()] = 0);
        self.looks += 1;
        let window = FIRST_WINDOW / self.looks + WINDOW_STEP * (self.conflicts + 1);
        let start = self.satisfied;
        let (mut urgent_end, mut position, mut end) = (start, start, self.order.len());
        while position < end {
            if position % 1024 == 1023 {
                meter.check()?;
            }
            match self.weigh(state.clauses.get(self.order[position] as usize), state) {
                None => {
                    self.order.swap(position, urgent_end);
                    self.order.swap(urgent_end, self.satisfied);
                    (self.satisfied, urgent_end) = (self.satisfied + 1, urgent_end + 1);
                }
                Some(true) => {
                    if urgent_end == self.satisfied {
                        // Going as far again finds enough urgent clauses to repay a long way here.
                        end = end.min(position + (position - start) + window);
                    }
                    self.order.swap(position, urgent_end);
                    urgent_end += 1;
                }
                Some(false) => {}
            }
            position += 1;
        }
        Ok((urgent_end, end == self.order.len()))
    }

    /// Adds to the weights of the free literals. `None` if it is satisfied, else whether it is urgent.
    #[inline(always)]
    fn weigh(&mut self, clause: &[Literal], state: &Propagator) -> Option<bool> {
        let mut free = 0;
        for &literal in clause {
            match state.value(literal) {
                Some(true) => return None,
                value => free += usize::from(value.is_none()),
            }
        }
        let mut is_urgent = true;
        for &literal in clause.iter().filter(|&&literal| state.value(literal).is_none()) {
            let weight = &mut self.weights[literal.index()];
            if *weight == 0 {
                self.seen.push(literal);
            }
            *weight += WEIGHTS[free.min(WEIGHTS.len() - 1)];
            is_urgent &= literal.is_positive();
        }
        Some(is_urgent)
    }
}
