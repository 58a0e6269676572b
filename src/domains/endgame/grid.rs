//! An instance as the course describes it, and the constants of its rules.

use std::fmt;

/// (row, column), from 0 at the top left.
pub type Cell = (u32, u32);

pub const MOST_DAMAGE: u32 = 99;
pub const COLLECT_DAMAGE: u32 = 3;
pub const KILL_DAMAGE: u32 = 2;
pub const THANOS_DAMAGE: u32 = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Up,
    Down,
    Left,
    Right,
    Collect,
    Kill,
    Snap,
}

impl Action {
    pub const MOVES: [Self; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];
    pub const ALL: [Self; 7] =
        [Self::Up, Self::Down, Self::Left, Self::Right, Self::Collect, Self::Kill, Self::Snap];

    pub fn name(self) -> &'static str {
        ["up", "down", "left", "right", "collect", "kill", "snap"][self as usize]
    }
}

/// Stones and warriors are sorted, so that the order in the file changes nothing.
#[derive(Clone, Debug)]
pub struct Grid {
    pub rows: u32,
    pub columns: u32,
    pub iron_man: Cell,
    pub thanos: Cell,
    pub stones: Vec<Cell>,
    pub warriors: Vec<Cell>,
}

impl Grid {
    pub fn things(&self) -> usize {
        self.stones.len() + self.warriors.len()
    }

    /// Where a move from `cell` ends, if that is on the grid.
    pub fn step(&self, (row, column): Cell, action: Action) -> Option<Cell> {
        match action {
            Action::Up => Some((row.checked_sub(1)?, column)),
            Action::Down => (row + 1 < self.rows).then_some((row + 1, column)),
            Action::Left => Some((row, column.checked_sub(1)?)),
            Action::Right => (column + 1 < self.columns).then_some((row, column + 1)),
            _ => None,
        }
    }

    pub fn neighbours(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        Action::MOVES.into_iter().filter_map(move |action| self.step(cell, action))
    }

    /// The position of `cell` in reading order.
    pub fn index(&self, (row, column): Cell) -> usize {
        (row * self.columns + column) as usize
    }

    pub fn cell(&self, index: usize) -> Cell {
        (index as u32 / self.columns, index as u32 % self.columns)
    }

    pub fn cell_count(&self) -> usize {
        (self.rows * self.columns) as usize
    }

    /// What Thanos deals to whoever ends an action on `cell`.
    pub fn thanos_damage(&self, cell: Cell) -> u32 {
        if distance(cell, self.thanos) <= 1 { THANOS_DAMAGE } else { 0 }
    }
}

pub fn distance(a: Cell, b: Cell) -> u32 {
    a.0.abs_diff(b.0) + a.1.abs_diff(b.1)
}

/// The course's grid string.
impl fmt::Display for Grid {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let field = |cells: &[Cell]| {
            cells
                .iter()
                .map(|(row, column)| format!("{row},{column}"))
                .collect::<Vec<_>>()
                .join(",")
        };
        let fields: [&[Cell]; 5] = [
            &[(self.rows, self.columns)],
            &[self.iron_man],
            &[self.thanos],
            &self.stones,
            &self.warriors,
        ];
        formatter.write_str(&fields.map(field).join(";"))
    }
}
