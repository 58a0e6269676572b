//! Many short lists in one allocation.

use super::cnf::Literal;
use crate::meter::{Meter, Stop};

pub(super) struct Lists<T> {
    items: Vec<T>,
    /// List `n` runs from `bounds[n]` to `bounds[n + 1]`.
    bounds: Vec<usize>,
}

impl<T: Copy> Lists<T> {
    pub fn new() -> Self {
        Self { items: Vec::new(), bounds: vec![0] }
    }

    pub fn len(&self) -> usize {
        self.bounds.len() - 1
    }

    pub fn push(&mut self, list: &[T], meter: &mut Meter) -> Result<(), Stop> {
        meter.tick()?;
        meter.reserve(&mut self.items, list.len())?;
        self.items.extend_from_slice(list);
        meter.push(&mut self.bounds, self.items.len())
    }

    #[inline(always)]
    pub fn get(&self, position: usize) -> &[T] {
        &self.items[self.bounds[position]..self.bounds[position + 1]]
    }

    #[inline(always)]
    pub fn get_mut(&mut self, position: usize) -> &mut [T] {
        &mut self.items[self.bounds[position]..self.bounds[position + 1]]
    }
}

impl Lists<Literal> {
    /// For each literal of `variables`, the clauses that hold it.
    pub fn occurrences(&self, variables: usize, meter: &mut Meter) -> Result<Lists<u32>, Stop> {
        let mut bounds = meter.filled(0, 2 * variables + 1)?;
        self.items.iter().for_each(|literal| bounds[literal.index()] += 1);
        (1..bounds.len()).for_each(|index| bounds[index] += bounds[index - 1]);
        // Each bound starts at the end of its list, and moves to the start as the list fills.
        let mut items = meter.filled(0, self.items.len())?;
        for clause in (0..self.len()).rev() {
            meter.tick()?;
            for literal in self.get(clause) {
                bounds[literal.index()] -= 1;
                items[bounds[literal.index()]] = clause as u32;
            }
        }
        Ok(Lists { items, bounds })
    }
}
