//! The cells where the player can ever stand, as a graph, and walks on it.

use super::cells::{Cell, CellSet};
use super::level::{Direction, Level, Square};

pub const MOST_CELLS: usize = 65_000;

const UNREACHED: u16 = u16::MAX;
const BLOCKED: u16 = u16::MAX - 1;

pub struct Floor {
    squares: Vec<Square>,
    neighbours: Vec<[Cell; 4]>,
    /// The cell after the last stands for every wall, so that no look-up needs a test.
    pub wall: Cell,
}

impl Floor {
    pub fn new(level: &Level) -> Self {
        let squares = Vec::from_iter(level.interior(MOST_CELLS).unwrap_or_default());
        let wall = squares.len() as Cell;
        let mut floor = Self { squares, neighbours: Vec::new(), wall };
        let around = |&square| Direction::ALL.map(|it| floor.cell(it.from(square)).unwrap_or(wall));
        floor.neighbours = floor.squares.iter().map(around).chain([[wall; 4]]).collect();
        floor
    }

    /// The length of a table by cell, with the wall.
    #[inline(always)]
    pub fn capacity(&self) -> usize {
        self.neighbours.len()
    }

    pub fn cell(&self, square: Square) -> Option<Cell> {
        self.squares.binary_search(&square).ok().map(|cell| cell as Cell)
    }

    pub fn square(&self, cell: Cell) -> Square {
        self.squares[usize::from(cell)]
    }

    /// Those of `squares` that are on the floor.
    pub fn set<'a, S: CellSet>(&self, squares: impl IntoIterator<Item = &'a Square>) -> S {
        let mut set = S::empty(self.capacity());
        squares.into_iter().filter_map(|&square| self.cell(square)).for_each(|cell| set.add(cell));
        set
    }

    #[inline(always)]
    pub fn around(&self, cell: Cell) -> [Cell; 4] {
        self.neighbours[usize::from(cell)]
    }

    #[inline(always)]
    pub fn next(&self, cell: Cell, direction: Direction) -> Cell {
        self.neighbours[usize::from(cell)][direction as usize]
    }

    /// Breadth-first search from `player`, round `boxes`.
    pub fn reach<S: CellSet>(&self, boxes: &S, player: Cell) -> Reach<S> {
        let mut reach = Reach::<S> { steps: S::numbers(self.capacity(), UNREACHED), first: player };
        let mut queue = S::numbers(self.capacity(), player);
        let (steps, queue) = (reach.steps.as_mut(), queue.as_mut());
        boxes.cells().chain([self.wall]).for_each(|cell| steps[usize::from(cell)] = BLOCKED);
        steps[usize::from(player)] = 0;
        let (mut head, mut tail) = (0, 1);
        while head < tail {
            let cell = queue[head];
            head += 1;
            reach.first = reach.first.min(cell);
            let further = steps[usize::from(cell)] + 1;
            for next in self.around(cell) {
                // Written without a branch, which would be mispredicted half the time.
                let known = steps[usize::from(next)];
                steps[usize::from(next)] = if known == UNREACHED { further } else { known };
                queue[tail] = next;
                tail += usize::from(known == UNREACHED);
            }
        }
        reach
    }

    /// A shortest walk round `boxes`, or no step if there is none.
    pub fn walk<S: CellSet>(&self, boxes: &S, mut from: Cell, to: Cell) -> Vec<Direction> {
        let (back, mut walk) = (self.reach(boxes, to), Vec::new());
        while let Some(closer) = back.steps(from).and_then(|steps| steps.checked_sub(1)) {
            let is_closer = |&it: &Direction| back.steps(self.next(from, it)) == Some(closer);
            let Some(direction) = Direction::ALL.into_iter().find(is_closer) else { break };
            walk.push(direction);
            from = self.next(from, direction);
        }
        walk
    }

    /// Whether the free neighbours of `cell` are joined within the eight cells around it.
    #[inline(always)]
    pub fn has_bypass<S: CellSet>(&self, boxes: &S, cell: Cell) -> bool {
        use Direction::*;
        let is_free = |cell| cell != self.wall && !boxes.has(cell);
        let mut arcs = 0;
        for (side, turn) in [(Up, Right), (Right, Down), (Down, Left), (Left, Up)] {
            let here = self.next(cell, side);
            let goes_on = is_free(self.next(here, turn)) & is_free(self.next(cell, turn));
            arcs += u32::from(is_free(here) & !goes_on);
        }
        arcs <= 1
    }
}

/// Where the player can walk without a push.
pub struct Reach<S: CellSet> {
    steps: S::Numbers,
    /// The first such cell in reading order.
    pub first: Cell,
}

impl<S: CellSet> Reach<S> {
    #[inline(always)]
    pub fn steps(&self, cell: Cell) -> Option<u16> {
        Some(self.steps.as_ref()[usize::from(cell)]).filter(|&steps| steps < BLOCKED)
    }

    #[inline(always)]
    pub fn has(&self, cell: Cell) -> bool {
        self.steps(cell).is_some()
    }

    /// Whether `cell` is empty floor that the player cannot get to.
    #[inline(always)]
    pub fn is_fenced_off(&self, cell: Cell) -> bool {
        self.steps.as_ref()[usize::from(cell)] == UNREACHED
    }
}
