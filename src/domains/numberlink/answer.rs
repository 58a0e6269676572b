//! The forms of an answer. `paths`, a line for each pair, is the one that runs keep and replay:
//! `states` is quadratic in the cells, and `final` does not show which way a path goes.

use std::fmt;

use super::board::{Board, Direction, Paths};
use crate::catalog::Illegal;
use crate::input::{excerpt, parse_digits};

/// The painting of one cell.
#[derive(Clone, Copy, Debug)]
pub struct Stroke {
    pub pair: usize,
    pub cell: usize,
}

impl Stroke {
    pub fn mark(self) -> u32 {
        self.pair as u32 + 1
    }
}

pub fn action_name(board: &Board, pair: usize, direction: Direction) -> String {
    format!("{} {}", board.pairs[pair].label, direction.name())
}

/// Lines such as `A 0,0 RRDDLL`: a label, one of its endpoints, and the steps to the other.
pub fn write(board: &Board, paths: &Paths) -> String {
    let mut text = String::new();
    for (pair, path) in board.pairs.iter().zip(paths) {
        let (row, column) = board.place(pair.start);
        text += &format!("{} {row},{column} ", pair.label);
        let steps = [&pair.start].into_iter().chain(path).zip(path.iter().chain([&pair.end]));
        text.extend(
            steps.map(|(&from, &to)| board.direction(from, to).map_or('?', Direction::letter)),
        );
        text.push('\n');
    }
    text
}

/// The cells that the lines of `paths` paint, in order. They may still collide.
pub fn read(board: &Board, text: &str) -> Result<Vec<Stroke>, Illegal> {
    let (mut strokes, mut is_given) = (Vec::new(), vec![false; board.pairs.len()]);
    for line in text.lines().map(str::trim).filter(|it| !it.is_empty() && !it.starts_with('#')) {
        let fault = |cause: &str| Illegal::because(format!("{cause} (in `{}`)", excerpt(line)));
        let (label, place, steps) =
            fields(line).ok_or_else(|| fault("expected a path, such as `A 0,0 RRD`"))?;
        let pair = board.pair_of(label).ok_or_else(|| fault("the puzzle has no such label"))?;
        if std::mem::replace(&mut is_given[pair], true) {
            return Err(fault("the label has a path already"));
        }
        let (start, end) = (board.pairs[pair].start, board.pairs[pair].end);
        let ways = [(start, end), (end, start)].into_iter();
        let (mut cell, end) = ({ ways }.find(|&(from, _)| board.place(from) == place))
            .ok_or_else(|| fault("the path does not start on its label"))?;
        for letter in steps.chars().map(|letter| letter.to_ascii_uppercase()) {
            let direction = Direction::ALL.into_iter().find(|it| it.letter() == letter);
            let direction = direction.ok_or_else(|| fault("a step is not one of D, U, L, R"))?;
            cell = board.step(cell, direction).ok_or_else(|| fault("the path leaves the grid"))?;
            strokes.push(Stroke { pair, cell });
        }
        if strokes.pop().is_none_or(|last| last.cell != end) {
            return Err(fault("the path does not end on its other endpoint"));
        }
    }
    Ok(strokes)
}

fn fields(line: &str) -> Option<(char, (usize, usize), &str)> {
    let [label, place, steps] = line.split_whitespace().collect::<Vec<_>>()[..] else {
        return None;
    };
    let (row, column) = place.split_once(',')?;
    Some((label.parse().ok()?, (parse_digits(row)?, parse_digits(column)?), steps))
}

pub fn print_final(board: &Board, strokes: &[Stroke], out: &mut dyn fmt::Write) -> fmt::Result {
    let mut marks = board.cells.clone();
    strokes.iter().for_each(|stroke| marks[stroke.cell] = stroke.mark());
    out.write_str(&board.picture(|cell| marks[cell]))
}

/// Holds one state at a time.
pub fn print_states(board: &Board, strokes: &[Stroke], out: &mut dyn fmt::Write) -> fmt::Result {
    let mut picture = board.picture(|cell| board.cells[cell]);
    out.write_str(&picture)?;
    let is_ascii = picture.is_ascii();
    for stroke in strokes {
        let position = stroke.cell + stroke.cell / board.width;
        let offset = match is_ascii {
            true => position,
            false => picture.char_indices().nth(position).ok_or(fmt::Error)?.0,
        };
        let length = picture[offset..].chars().next().map_or(0, char::len_utf8);
        let label = board.pairs[stroke.pair].label;
        picture.replace_range(offset..offset + length, label.encode_utf8(&mut [0; 4]));
        out.write_char('\n')?;
        out.write_str(&picture)?;
    }
    Ok(())
}
