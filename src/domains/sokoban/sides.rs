//! What one box can do while everything else stands still.
//!
//! A box on a cut cell splits the floor, and where it can go depends on the player's side of it.
//! One depth-first search finds the sides of every cell (Hopcroft and Tarjan, 1973).

use super::cells::Cell;
use super::floor::Floor;
use super::level::Direction;

/// The distance to a place that a box cannot be pushed to.
pub const NEVER: u16 = u16::MAX;

/// A box's cell and the player's side of it, as an index below four times the floor's capacity.
pub type Stance = usize;

#[derive(Clone, Copy, Default)]
struct Visit {
    /// The cell's number in the search, from 1, or 0 if it was not visited.
    order: u16,
    /// The highest number in its subtree.
    last: u16,
    /// The lowest number that its subtree has an edge to.
    low: u16,
    /// The direction of its parent.
    up: u8,
    /// A bit for the direction of each child whose subtree hangs on this cell alone.
    cut_off: u8,
}

#[derive(Default)]
pub struct Sides {
    visits: Vec<Visit>,
    path: Vec<(Cell, u8)>,
    root: Cell,
}

impl Sides {
    /// Surveys the cells that can be reached from `root` round those that are blocked.
    pub fn survey(&mut self, floor: &Floor, root: Cell, is_blocked: impl Fn(Cell) -> bool) {
        self.root = root;
        let Self { visits, path, .. } = self;
        visits.clear();
        visits.resize(floor.capacity(), Visit::default());
        let mut count = 1;
        visits[usize::from(root)] = Visit { order: 1, low: 1, ..Visit::default() };
        path.push((root, 0));
        'descend: while let Some((cell, tried)) = path.pop() {
            let here = usize::from(cell);
            for direction in tried..4 {
                let next = floor.around(cell)[usize::from(direction)];
                let order = visits[usize::from(next)].order;
                if order != 0 {
                    visits[here].low = visits[here].low.min(order);
                } else if next != floor.wall && !is_blocked(next) {
                    count += 1;
                    visits[usize::from(next)] =
                        Visit { order: count, low: count, up: direction ^ 1, ..Visit::default() };
                    path.extend([(cell, direction + 1), (next, 0)]);
                    continue 'descend;
                }
            }
            visits[here].last = count;
            if let Some(&(parent, _)) = path.last() {
                let Visit { low, up, .. } = visits[here];
                let parent = &mut visits[usize::from(parent)];
                parent.low = parent.low.min(low);
                parent.cut_off |= u8::from(low >= parent.order) << (up ^ 1);
            }
        }
    }

    #[inline(always)]
    pub fn has(&self, cell: Cell) -> bool {
        self.visits[usize::from(cell)].order != 0
    }

    /// Into how many areas a box on `cell` splits the surveyed cells.
    pub fn count(&self, cell: Cell) -> u32 {
        self.visits[usize::from(cell)].cut_off.count_ones() + u32::from(cell != self.root)
    }

    /// The stance of a box on `cell` with the player on another surveyed cell.
    #[inline(always)]
    pub fn stance(&self, floor: &Floor, cell: Cell, player: Cell) -> Stance {
        let Visit { up, mut cut_off, .. } = self.visits[usize::from(cell)];
        while cut_off != 0 {
            let direction = cut_off.trailing_zeros() as usize;
            let child = self.visits[usize::from(floor.around(cell)[direction])];
            if (child.order..=child.last).contains(&self.visits[usize::from(player)].order) {
                return usize::from(cell) * 4 + direction;
            }
            cut_off &= cut_off - 1;
        }
        usize::from(cell) * 4 + usize::from(up)
    }

    /// The pushes that are possible in `stance`, each with the stance that it leads to.
    #[inline(always)]
    pub fn pushes<'a>(
        &'a self,
        floor: &'a Floor,
        stance: Stance,
    ) -> impl Iterator<Item = (Direction, Stance)> {
        let cell = cell_of(stance);
        Direction::ALL.into_iter().filter_map(move |direction| {
            let (behind, ahead) =
                (floor.next(cell, direction.opposite()), floor.next(cell, direction));
            (self.has(behind) && self.has(ahead) && self.stance(floor, cell, behind) == stance)
                .then(|| (direction, self.stance(floor, ahead, cell)))
        })
    }

    /// For each stance, the fewest pushes that bring the box to one of `targets`. They are found
    /// by pulling it back from there.
    pub fn distances(&self, floor: &Floor, targets: impl IntoIterator<Item = Cell>) -> Vec<u16> {
        let mut distances = vec![NEVER; floor.capacity() * 4];
        let mut queue = Vec::new();
        for target in targets.into_iter().filter(|&target| self.has(target)) {
            let stances = usize::from(target) * 4..usize::from(target) * 4 + 4;
            distances[stances.clone()].fill(0);
            queue.extend(stances);
        }
        let mut head = 0;
        while let Some(&stance) = queue.get(head) {
            head += 1;
            let cell = cell_of(stance);
            for direction in Direction::ALL {
                let before = floor.next(cell, direction);
                let player = floor.next(before, direction);
                if self.has(before)
                    && self.has(player)
                    && self.stance(floor, cell, before) == stance
                {
                    let earlier = self.stance(floor, before, player);
                    if distances[earlier] == NEVER {
                        // Capping a distance keeps it a consistent lower bound.
                        distances[earlier] = (distances[stance] + 1).min(NEVER - 1);
                        queue.push(earlier);
                    }
                }
            }
        }
        distances
    }
}

#[inline(always)]
pub fn cell_of(stance: Stance) -> Cell {
    (stance / 4) as Cell
}
