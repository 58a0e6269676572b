//! The search problem of one query, and its exact costs.

use std::sync::Arc;

use super::map::{Cell, Map, Step};
use crate::search::{Cost, Problem};

/// `DIAGONAL / STRAIGHT` exceeds √2 by less than 1e-10. So two paths compare as their true lengths
/// do while their diagonal moves differ by fewer than `STRAIGHT`, and ties are exact.
pub const STRAIGHT: u64 = 80_782;
pub const DIAGONAL: u64 = 114_243;

/// On a larger map, clearing an array for each query takes longer than most searches.
const MOST_DENSE_CELLS: usize = 1 << 22;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Length(pub u64);

impl Length {
    #[inline(always)]
    pub fn of(step: Step) -> Self {
        Self(if step.is_diagonal() { DIAGONAL } else { STRAIGHT })
    }
}

impl Cost for Length {
    const ZERO: Self = Self(0);
    const UNITS_PER_ONE: u64 = STRAIGHT;

    #[inline(always)]
    fn units(self) -> u64 {
        self.0
    }

    #[inline(always)]
    fn from_units(units: u64) -> Option<Self> {
        Some(Self(units))
    }
}

#[derive(Clone)]
pub struct Query {
    pub map: Arc<Map>,
    pub start: Cell,
    pub goal: Cell,
}

impl Problem for Query {
    type State = Cell;
    type Action = Step;
    type Cost = Length;

    fn initial_state(&self) -> Cell {
        self.start
    }

    #[inline(always)]
    fn is_goal(&self, cell: &Cell) -> bool {
        *cell == self.goal
    }

    #[inline(always)]
    fn successors(&self, &cell: &Cell, mut visit: impl FnMut(Step, Cell, Length)) {
        let mut legal = self.map.steps(cell);
        while legal != 0 {
            let step = Step::ALL[legal.trailing_zeros() as usize];
            legal &= legal - 1;
            visit(step, cell.after(step), Length::of(step));
        }
    }

    #[inline(always)]
    fn dense_index(&self, &cell: &Cell) -> Option<(usize, usize)> {
        let count = self.map.cell_count();
        (count <= MOST_DENSE_CELLS).then(|| (self.map.index(cell), count))
    }
}
