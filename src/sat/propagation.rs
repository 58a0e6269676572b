//! Unit propagation with two watched literals (Moskewicz and others, 2001).

use super::Cnf;
use super::cnf::Literal;
use super::lists::Lists;
use crate::meter::{Meter, Stop};

#[derive(Clone, Copy)]
struct Watch {
    clause: u32,
    /// Another literal of the clause. While it is true, the clause need not be looked at.
    blocker: Literal,
}

/// A partial assignment, and the clauses that force it further.
pub(super) struct Propagator {
    /// Those of two literals or more, with none repeated. The first two of each are watched.
    pub clauses: Lists<Literal>,
    watches: Vec<Vec<Watch>>,
    /// By literal.
    values: Vec<Option<bool>>,
    /// The true literals, in the order of their assignment.
    trail: Vec<Literal>,
    propagated: usize,
}

impl Propagator {
    /// Assigns all that `formula` forces. `None` if that ends in a contradiction.
    pub fn new(formula: &Cnf, meter: &mut Meter) -> Result<Option<Self>, Stop> {
        let variables = formula.used_variables();
        let mut this = Self {
            clauses: Lists::new(),
            watches: meter.filled(Vec::new(), 2 * variables)?,
            values: meter.filled(None, 2 * variables)?,
            trail: Vec::new(),
            propagated: 0,
        };
        meter.reserve(&mut this.trail, variables)?;
        let mut literals = Vec::new();
        for clause in formula.clauses() {
            literals.clear();
            literals.extend(clause.iter().map(|&literal| Literal::of(literal)));
            literals.sort_unstable();
            literals.dedup();
            match literals[..] {
                _ if literals.windows(2).any(|pair| pair[0] == !pair[1]) => {}
                [] => return Ok(None),
                [unit] => match this.value(unit) {
                    None => this.assign(unit),
                    Some(true) => {}
                    Some(false) => return Ok(None),
                },
                [first, second, ..] => {
                    let clause = this.clauses.len() as u32;
                    this.clauses.push(&literals, meter)?;
                    for (watched, blocker) in [(first, second), (second, first)] {
                        meter
                            .push(&mut this.watches[watched.index()], Watch { clause, blocker })?;
                    }
                }
            }
        }
        Ok(this.propagate(meter)?.then_some(this))
    }

    pub fn variables(&self) -> usize {
        self.values.len() / 2
    }

    #[inline(always)]
    pub fn value(&self, literal: Literal) -> Option<bool> {
        self.values[literal.index()]
    }

    /// How many variables have a value.
    pub fn assigned(&self) -> usize {
        self.trail.len()
    }

    /// Makes a free literal true.
    #[inline(always)]
    pub fn assign(&mut self, literal: Literal) {
        self.values[literal.index()] = Some(true);
        self.values[(!literal).index()] = Some(false);
        self.trail.push(literal);
    }

    /// Frees all but the first `kept` assignments. The watches need no repair.
    pub fn undo(&mut self, kept: usize) {
        for literal in self.trail.drain(kept..) {
            self.values[literal.index()] = None;
            self.values[(!literal).index()] = None;
        }
        self.propagated = kept;
    }

    /// The assignment, with the free variables false.
    pub fn model(&self) -> Vec<bool> {
        self.values.iter().step_by(2).map(|&value| value == Some(true)).collect()
    }

    /// Assigns the last literal of each clause whose others are false. False at a conflict.
    pub fn propagate(&mut self, meter: &mut Meter) -> Result<bool, Stop> {
        while let Some(&literal) = self.trail.get(self.propagated) {
            meter.tick()?;
            self.propagated += 1;
            meter.counters.generated += 1;
            let mut watches = std::mem::take(&mut self.watches[(!literal).index()]);
            let is_consistent = self.visit(!literal, &mut watches, meter)?;
            self.watches[(!literal).index()] = watches;
            if !is_consistent {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Finds each clause that watches `falsified` another literal to watch, or else propagates it.
    #[inline(always)]
    fn visit(
        &mut self,
        falsified: Literal,
        watches: &mut Vec<Watch>,
        meter: &mut Meter,
    ) -> Result<bool, Stop> {
        for position in (0..watches.len()).rev() {
            let Watch { clause, blocker } = watches[position];
            if self.value(blocker) == Some(true) {
                continue;
            }
            let (literals, values) = (self.clauses.get_mut(clause as usize), &self.values);
            if literals[0] == falsified {
                literals.swap(0, 1);
            }
            let other = literals[0];
            let can_be_true = |&at: &usize| values[literals[at].index()] != Some(false);
            if values[other.index()] == Some(true) {
                watches[position].blocker = other;
            } else if let Some(at) = (2..literals.len()).find(can_be_true) {
                literals.swap(1, at);
                watches.swap_remove(position);
                let watch = Watch { clause, blocker: other };
                meter.push(&mut self.watches[literals[1].index()], watch)?;
            } else if values[other.index()].is_none() {
                self.assign(other);
            } else {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
