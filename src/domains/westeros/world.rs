//! A grid as its file gives it, and the actions by name.

use std::fmt;

pub const MOST_CELLS: usize = 1 << 22;
pub const MOST_WALKERS: usize = 1024;
pub const MOST_PIECES: u32 = 1_000_000_000;

/// Row and column, from 0 at the top left.
pub type Cell = (u32, u32);

pub fn are_adjacent(one: Cell, other: Cell) -> bool {
    one.0.abs_diff(other.0) + one.1.abs_diff(other.1) == 1
}

/// The pieces that Jon carries. With no capacity, the stone gives him an endless supply.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Glass(u32);

impl Glass {
    pub const NONE: Self = Self(0);
    pub const ENDLESS: Self = Self(u32::MAX);

    /// At most [`MOST_PIECES`].
    pub fn of(pieces: u32) -> Self {
        Self(pieces)
    }

    pub fn pieces(self) -> Option<u32> {
        (self != Self::ENDLESS).then_some(self.0)
    }

    /// What is left after an attack, if there is a piece for it.
    #[inline(always)]
    pub fn after_attack(self) -> Option<Self> {
        if self == Self::ENDLESS { Some(self) } else { self.0.checked_sub(1).map(Self) }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Up,
    Down,
    Left,
    Right,
    Attack,
}

impl Action {
    pub const MOVES: [Self; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];
    /// In the order of successors. With the attack first, depth-first plans wander less.
    pub const ALL: [Self; 5] = [Self::Attack, Self::Up, Self::Down, Self::Left, Self::Right];

    pub fn name(self) -> &'static str {
        ["up", "down", "left", "right", "attack"][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ground {
    Free,
    Obstacle,
    Stone,
}

#[derive(Clone, Debug)]
pub struct World {
    pub rows: u32,
    pub columns: u32,
    /// In reading order.
    pub ground: Vec<Ground>,
    pub jon: Cell,
    pub glass: Glass,
    pub capacity: Glass,
    /// In reading order.
    pub walkers: Vec<Cell>,
    /// What Prolog plans call the initial situation.
    pub start_name: &'static str,
}

impl World {
    /// Free cells, with Jon empty-handed in a corner and no limit on what he carries.
    pub fn bare(rows: u32, columns: u32) -> Self {
        Self {
            rows,
            columns,
            ground: vec![Ground::Free; rows as usize * columns as usize],
            jon: (0, 0),
            glass: Glass::NONE,
            capacity: Glass::ENDLESS,
            walkers: Vec::new(),
            start_name: "s0",
        }
    }

    #[inline(always)]
    pub fn index(&self, (row, column): Cell) -> usize {
        row as usize * self.columns as usize + column as usize
    }

    pub fn cell(&self, index: usize) -> Cell {
        (index as u32 / self.columns, index as u32 % self.columns)
    }

    pub fn ground_at(&self, cell: Cell) -> Ground {
        self.ground[self.index(cell)]
    }

    pub fn cells_with(&self, ground: Ground) -> impl Iterator<Item = Cell> {
        let indices = (0..self.ground.len()).filter(move |&index| self.ground[index] == ground);
        indices.map(|index| self.cell(index))
    }

    /// Where a move leads, if that is on the grid.
    pub fn step(&self, (row, column): Cell, action: Action) -> Option<Cell> {
        let target = match action {
            Action::Up => (row.checked_sub(1)?, column),
            Action::Down => (row + 1, column),
            Action::Left => (row, column.checked_sub(1)?),
            Action::Right => (row, column + 1),
            Action::Attack => return None,
        };
        (target.0 < self.rows && target.1 < self.columns).then_some(target)
    }

    /// The cells beside `cell` that are no obstacles.
    pub fn open_neighbours(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        let neighbours =
            Action::MOVES.into_iter().filter_map(move |action| self.step(cell, action));
        neighbours.filter(|&neighbour| self.ground_at(neighbour) != Ground::Obstacle)
    }

    /// The rows of the plain format.
    pub fn picture(&self) -> String {
        let mut symbols: Vec<char> =
            self.ground.iter().map(|&it| ['.', '#', 'D'][it as usize]).collect();
        self.walkers.iter().for_each(|&walker| symbols[self.index(walker)] = 'W');
        symbols[self.index(self.jon)] = 'J';
        symbols.chunks(self.columns as usize).flat_map(|row| row.iter().chain(&['\n'])).collect()
    }
}

/// The plain format.
impl fmt::Display for World {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(capacity) = self.capacity.pieces() {
            writeln!(formatter, "capacity {capacity}")?;
        }
        // A piece for each walker is as good as an endless supply.
        match self.glass.pieces().unwrap_or(self.walkers.len() as u32) {
            0 => {}
            pieces => writeln!(formatter, "glass {pieces}")?,
        }
        formatter.write_str(&self.picture())
    }
}
