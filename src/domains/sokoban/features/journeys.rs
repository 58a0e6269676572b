//! Journeys: one box pushed any distance while the others stand still.

use crate::domains::sokoban::cells::{Cell, CellSet};
use crate::domains::sokoban::layout::Layout;
use crate::domains::sokoban::rules::State;
use crate::domains::sokoban::sides::{Sides, Stance, cell_of};

/// Where a journey ends.
#[derive(Clone, Copy)]
pub struct Arrival {
    pub cell: Cell,
    pub player: Cell,
    stance: Stance,
    /// The position of the arrival one push earlier.
    previous: usize,
}

#[derive(Default)]
pub struct Journeys {
    /// Of the floor with every box but the travelling one.
    pub sides: Sides,
    /// The start, and then every arrival in order of pushes.
    arrivals: Vec<Arrival>,
    is_seen: Vec<bool>,
}

impl Journeys {
    /// Finds every journey of the box on `from` that avoids dead cells.
    pub fn explore<S: CellSet>(&mut self, layout: &Layout<S>, state: &State<S>, from: Cell) {
        let (floor, player) = (&layout.floor, state.player);
        self.sides.survey(floor, from, |cell| state.boxes.has(cell));
        self.is_seen.resize(floor.capacity() * 4, false);
        self.arrivals.drain(..).for_each(|arrival| self.is_seen[arrival.stance] = false);
        let stance = self.sides.stance(floor, from, player);
        self.is_seen[stance] = true;
        self.arrivals.push(Arrival { cell: from, player, stance, previous: 0 });
        let mut previous = 0;
        while let Some(&Arrival { cell: player, stance, .. }) = self.arrivals.get(previous) {
            for (direction, stance) in self.sides.pushes(floor, stance) {
                if layout.is_live(player, direction)
                    && !std::mem::replace(&mut self.is_seen[stance], true)
                {
                    self.arrivals.push(Arrival { cell: cell_of(stance), player, stance, previous });
                }
            }
            previous += 1;
        }
    }

    pub fn arrivals(&self) -> &[Arrival] {
        &self.arrivals[1..]
    }

    /// The arrival after each push of the journey that ends with the box and the player so.
    pub fn route(&self, cell: Cell, player: Cell) -> Vec<Arrival> {
        let last = self.arrivals().iter().find(|it| (it.cell, it.player) == (cell, player));
        let earlier = |it: &Arrival| (it.previous != 0).then(|| self.arrivals[it.previous]);
        let mut route: Vec<_> = std::iter::successors(last.copied(), earlier).collect();
        route.reverse();
        route
    }
}
