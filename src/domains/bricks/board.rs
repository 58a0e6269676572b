//! The board as files show it, with the rules in their plainest form. Answers are replayed on it.

use std::collections::HashMap;
use std::fmt;

pub const GOAL: i32 = -1;
pub const EMPTY: i32 = 0;
pub const WALL: i32 = 1;
pub const MASTER: i32 = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Up,
    Down,
    Left,
    Right,
}

impl Direction {
    /// In the order of successors.
    pub const ALL: [Self; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];

    pub fn name(self) -> &'static str {
        ["up", "down", "left", "right"][self as usize]
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    pub width: usize,
    /// Row by row.
    pub cells: Vec<i32>,
    /// Goal cells stay goals while the master covers them.
    is_goal: Vec<bool>,
}

impl Board {
    pub fn new(width: usize, cells: Vec<i32>) -> Self {
        Self { width, is_goal: cells.iter().map(|&cell| cell == GOAL).collect(), cells }
    }

    pub fn height(&self) -> usize {
        self.cells.len() / self.width
    }

    pub fn rows(&self) -> impl Iterator<Item = &[i32]> {
        self.cells.chunks(self.width)
    }

    pub fn is_solved(&self) -> bool {
        !self.cells.contains(&GOAL)
    }

    pub fn cells_of(&self, number: i32) -> impl Iterator<Item = usize> {
        (0..self.cells.len()).filter(move |&index| self.cells[index] == number)
    }

    pub fn neighbour(&self, index: usize, direction: Direction) -> Option<usize> {
        let column = index % self.width;
        match direction {
            Direction::Up => index.checked_sub(self.width),
            Direction::Down => Some(index + self.width).filter(|&below| below < self.cells.len()),
            Direction::Left => (column > 0).then(|| index - 1),
            Direction::Right => (column + 1 < self.width).then_some(index + 1),
        }
    }

    /// Moves a brick by one cell, or names the rule that forbids it.
    pub fn slide(&mut self, number: i32, direction: Direction) -> Result<(), &'static str> {
        let before: Vec<usize> = self.cells_of(number).collect();
        if number < MASTER || before.is_empty() {
            return Err("no brick has that number");
        }
        let enter = |&index: &usize| {
            let next = self.neighbour(index, direction).ok_or("it leaves the board")?;
            match self.cells[next] {
                WALL => Err("a wall is in the way"),
                GOAL if number != MASTER => Err("only the master may enter a goal cell"),
                other if other >= MASTER && other != number => Err("another brick is in the way"),
                _ => Ok(next),
            }
        };
        let after: Vec<usize> = before.iter().map(enter).collect::<Result<_, _>>()?;
        before.into_iter().for_each(|index| self.vacate(index));
        after.into_iter().for_each(|index| self.cells[index] = number);
        Ok(())
    }

    /// The walls and goals alone.
    pub fn without_bricks(&self) -> Self {
        let mut bare = self.clone();
        let covered = (0..self.cells.len()).filter(|&index| self.cells[index] >= MASTER);
        covered.for_each(|index| bare.vacate(index));
        bare
    }

    /// Renumbers all bricks but the master 3, 4, ... in reading order.
    pub fn normalise(&mut self) {
        let mut numbers = HashMap::new();
        for cell in self.cells.iter_mut().filter(|cell| **cell > MASTER) {
            let next = MASTER + 1 + numbers.len() as i32;
            *cell = *numbers.entry(*cell).or_insert(next);
        }
    }

    pub fn normalised(mut self) -> Self {
        self.normalise();
        self
    }

    /// Aligned columns, with `#` for a wall, `*` for a goal and `.` for an empty cell.
    pub fn picture(&self) -> String {
        let digits = self.cells.iter().max().map_or(1, |most| most.to_string().len());
        let symbol = |&cell: &i32| match cell {
            GOAL => "*".repeat(digits),
            WALL => "#".repeat(digits),
            EMPTY => format!("{:>digits$}", "."),
            number => format!("{number:>digits$}"),
        };
        self.rows().map(|row| row.iter().map(symbol).collect::<Vec<_>>().join(" ") + "\n").collect()
    }

    fn vacate(&mut self, index: usize) {
        self.cells[index] = if self.is_goal[index] { GOAL } else { EMPTY };
    }
}

/// The file format.
impl fmt::Display for Board {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(formatter, "{},{},", self.width, self.height())?;
        for row in self.rows() {
            row.iter().try_for_each(|cell| write!(formatter, "{cell},"))?;
            writeln!(formatter)?;
        }
        Ok(())
    }
}
