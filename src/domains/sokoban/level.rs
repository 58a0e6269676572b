//! A level as its file draws it, with no thought for speed.

use std::collections::BTreeSet;

/// (row, column) from the top left. Squares order as they are read.
pub type Square = (usize, usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Down,
    Up,
    Left,
    Right,
}

impl Direction {
    /// In the order of successors.
    pub const ALL: [Self; 4] = [Self::Down, Self::Up, Self::Left, Self::Right];

    #[inline(always)]
    pub fn opposite(self) -> Self {
        Self::ALL[self as usize ^ 1]
    }

    /// Its letter in LURD notation.
    pub fn letter(self, is_push: bool) -> char {
        char::from(if is_push { b"DULR" } else { b"dulr" }[self as usize])
    }

    /// The direction of a LURD letter in either case.
    pub fn of_letter(letter: char) -> Option<Self> {
        Self::ALL.into_iter().find(|it| it.letter(false) == letter.to_ascii_lowercase())
    }

    /// The next square this way. Past the top or the left edge it is one that no level has.
    pub fn from(self, (row, column): Square) -> Square {
        match self {
            Self::Down => (row.wrapping_add(1), column),
            Self::Up => (row.wrapping_sub(1), column),
            Self::Left => (row, column.wrapping_sub(1)),
            Self::Right => (row, column.wrapping_add(1)),
        }
    }
}

/// What a level's cost counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Metric {
    Moves,
    Pushes,
}

impl Metric {
    pub fn name(self) -> &'static str {
        match self {
            Self::Moves => "moves",
            Self::Pushes => "pushes",
        }
    }
}

/// All that can move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    pub player: Square,
    pub boxes: BTreeSet<Square>,
}

#[derive(Clone, Debug)]
pub struct Level {
    /// For each drawn square, whether it is a wall. Rows differ in length.
    pub walls: Vec<Vec<bool>>,
    pub goals: BTreeSet<Square>,
    pub start: Position,
}

impl Level {
    /// `None` off the drawn board.
    pub fn wall_at(&self, (row, column): Square) -> Option<bool> {
        self.walls.get(row)?.get(column).copied()
    }

    /// Takes one step, and tells whether it was a push, or else what forbids it.
    pub fn step(
        &self,
        position: &mut Position,
        direction: Direction,
    ) -> Result<bool, &'static str> {
        let next = direction.from(position.player);
        if self.wall_at(next) != Some(false) {
            return Err("the player walks into a wall");
        }
        let is_push = position.boxes.contains(&next);
        if is_push {
            let beyond = direction.from(next);
            if self.wall_at(beyond) != Some(false) {
                return Err("the box is pushed into a wall");
            }
            if !position.boxes.insert(beyond) {
                return Err("the box is pushed into another box");
            }
            position.boxes.remove(&next);
        }
        position.player = next;
        Ok(is_push)
    }

    /// The squares where the player could walk if the boxes were gone, up to one more than `most`.
    /// The error is a square from which the player would leave the board.
    pub fn interior(&self, most: usize) -> Result<BTreeSet<Square>, Square> {
        let (mut interior, mut open) =
            (BTreeSet::from([self.start.player]), vec![self.start.player]);
        while let Some(square) = open.pop().filter(|_| interior.len() <= most) {
            for next in Direction::ALL.map(|direction| direction.from(square)) {
                if !self.wall_at(next).ok_or(square)? && interior.insert(next) {
                    open.push(next);
                }
            }
        }
        Ok(interior)
    }

    /// `position` in XSB symbols, a row a line.
    pub fn picture(&self, position: &Position) -> String {
        self.rows(position, &self.goals).into_iter().map(|row| row + "\n").collect()
    }

    /// `position` as the course draws it, with no goals.
    pub fn course_picture(&self, position: &Position) -> String {
        self.rows(position, &BTreeSet::new()).join("\n").trim_matches('\n').to_owned() + "\n"
    }

    /// The level that starts at `position`, as a file.
    pub fn xsb(&self, position: &Position) -> String {
        let rows = self.rows(position, &self.goals);
        let mut text = String::new();
        for (number, row) in rows.iter().enumerate() {
            // A line with no wall would end the board, so such a row shares its neighbour's line.
            let shares_line = |next: &String| !row.contains('#') || !next.contains('#');
            text += row;
            text.push(if rows.get(number + 1).is_some_and(shares_line) { '|' } else { '\n' });
        }
        text
    }

    fn rows(&self, position: &Position, goals: &BTreeSet<Square>) -> Vec<String> {
        let symbol = |&is_wall| if is_wall { b'#' } else { b' ' };
        let mut rows: Vec<Vec<u8>> =
            self.walls.iter().map(|row| row.iter().map(symbol).collect()).collect();
        goals.iter().for_each(|&(row, column)| rows[row][column] = b'.');
        let boxes = position.boxes.iter().map(|square| (square, b"$*"));
        for (&(row, column), symbols) in boxes.chain([(&position.player, b"@+")]) {
            rows[row][column] = symbols[usize::from(rows[row][column] == b'.')];
        }
        rows.iter().map(|row| String::from_utf8_lossy(row.trim_ascii_end()).into_owned()).collect()
    }
}
