//! Reading and writing boards: as lists of tiles, or in the form of Burns and Ruml.

use std::collections::HashMap;
use std::fmt;

use super::rules::{Board, MOST_CELLS, Tiles, blank_first, blank_last};
use crate::input::{InputError, Line, Source, excerpt, parse_digits};

const STARTS: &str = "starting positions for each tile";
const GOALS: &str = "goal positions";

type Level = Result<Tiles, InputError>;

pub fn resembles(source: &Source) -> bool {
    let mut lines = source.content_lines();
    let Some(first) = lines.next() else { return false };
    let is_boards = || {
        let first_lines: Vec<_> =
            source.content_lines().take(3).map(|line| numbers(line.text)).collect();
        let length = |position: usize| {
            first_lines.get(position).and_then(|it| it.as_ref().ok()).map(Vec::len)
        };
        match length(0) {
            // Two kinds of separator mean fields, which a board does not have.
            _ if first.text.contains(',') && first.text.contains(';') => false,
            // Every board has the tiles 6, 7 and 8.
            _ if !first_lines.iter().flatten().flatten().any(|&tile| tile > 5) => false,
            Some(9 | 10 | 16 | 17) => true,
            // A first row with no repeated tile, which other boards of numbers seldom have.
            Some(3 | 4) => {
                length(1) == length(0) && first_lines[0].as_ref().is_ok_and(|row| row[0] != row[1])
            }
            _ => false,
        }
    };
    goal_setting(first.text).is_some() || is_positions_form(source) || is_boards()
}

/// `goal_option` beats the file's own goal.
pub fn read(source: &Source, goal_option: Option<&str>) -> Result<Vec<Level>, InputError> {
    if is_positions_form(source) {
        return Ok(vec![read_positions_form(source, goal_option)]);
    }
    let mut lines = source.content_lines().peekable();
    let goal_line = lines.next_if(|line| goal_setting(line.text).is_some());
    let goal_text = goal_option.or(goal_line.and_then(|line| goal_setting(line.text)));
    let mut goals = HashMap::new();
    let mut goal = |cells: u8, board_line: &Line| {
        let parse = || goal_text.map_or(Ok(blank_first(cells)), |text| parse_goal(text, cells));
        let line = goal_line.as_ref().filter(|_| goal_option.is_none()).unwrap_or(board_line);
        goals.entry(cells).or_insert_with(parse).clone().map_err(|cause| line.error(cause))
    };
    let (mut levels, mut ids) = (Vec::new(), HashMap::new());
    while let Some(line) = lines.next() {
        line.admit_level(levels.len())?;
        let mut tiles = numbers(line.text);
        // After a fault in a board of several lines, there is no telling where the next one starts.
        if let side @ (3 | 4) = tokens(line.text).count() {
            let mut all = tiles.map_err(|cause| line.error(cause))?;
            for _ in 1..side {
                let row = lines
                    .next()
                    .ok_or_else(|| line.error(format!("this board needs {side} rows")))?;
                let more = numbers(row.text).map_err(|cause| row.error(cause))?;
                if more.len() != side {
                    return Err(
                        row.error(format!("this row has {} numbers, not {side}", more.len()))
                    );
                }
                all.extend(more);
            }
            tiles = Ok(all);
        }
        let start = tiles.and_then(|tiles| board_of_line(&tiles, line.number, &mut ids));
        levels.push(start.map_err(|cause| line.error(cause)).and_then(|(side, start)| {
            Ok(Tiles::new((side, side), start, goal(side * side, &line)?))
        }));
    }
    Ok(levels)
}

/// The side and the board. `ids` holds the line of each id so far.
fn board_of_line(
    numbers: &[u64],
    line: usize,
    ids: &mut HashMap<u64, usize>,
) -> Result<(u8, Board), String> {
    let side = match numbers.len() {
        9 | 10 => 3,
        16 | 17 => 4,
        5 | 25 | 26 => {
            return Err(format!("a 5x5 board is too large: the limit is {MOST_CELLS} cells"));
        }
        count => {
            return Err(format!(
                "{count} numbers fit no board: a line holds 9 or 16, with an id first 10 or 17, or a row of 3 or 4"
            ));
        }
    };
    let (id, tiles) = numbers.split_at(numbers.len() - usize::from(side * side));
    let read_as = if id.is_empty() { "" } else { " (the first number is read as an id)" };
    let tiles = permutation(tiles, "tile").map_err(|cause| cause + read_as)?;
    if let Some((id, earlier)) = id.first().and_then(|&id| Some((id, ids.insert(id, line)?))) {
        return Err(format!("the id {id} was already used on line {earlier}"));
    }
    Ok((side, Board::from_tiles(&tiles)))
}

fn is_label(line: &Line, label: &str) -> bool {
    line.text
        .trim_end_matches(':')
        .split_whitespace()
        .collect::<Vec<_>>()
        .join(" ")
        .eq_ignore_ascii_case(label)
}

fn is_positions_form(source: &Source) -> bool {
    source.content_lines().take(3).any(|line| is_label(&line, STARTS))
}

/// This form lists the cell of each tile, which is the inverse of a board.
fn read_positions_form(source: &Source, goal_option: Option<&str>) -> Level {
    let mut lines = source.content_lines().peekable();
    let header = lines.next().ok_or_else(|| source.error_at_end("the file is empty"))?;
    let size = match numbers(header.text).map_err(|cause| header.error(cause))?[..] {
        [width, height] if width < 2 || height < 2 => Err("each side must be at least 2".into()),
        [width, height] if width.saturating_mul(height) <= MOST_CELLS as u64 => {
            Ok((width as u8, height as u8))
        }
        [_, _] => Err(format!("the board is too large: the limit is {MOST_CELLS} cells")),
        _ => Err("expected the width and the height".to_owned()),
    };
    let (width, height) = size.map_err(|cause| header.error(cause))?;
    let mut board_under = |label: &str| {
        let missing = format!("expected the line `{label}:`");
        let title = lines.next().ok_or_else(|| source.error_at_end(&missing))?;
        if !is_label(&title, label) {
            return Err(title.error(missing));
        }
        let mut cells = Vec::new();
        while let Some(line) = lines.next_if(|line| !is_label(line, GOALS)) {
            cells.extend(numbers(line.text).map_err(|cause| line.error(cause))?);
        }
        if cells.len() != usize::from(width * height) {
            return Err(title.error(format!(
                "{} positions follow, not {}",
                cells.len(),
                width * height
            )));
        }
        let cells = permutation(&cells, "position").map_err(|cause| title.error(cause))?;
        Ok(Board::from_tiles(&inverse(&cells)))
    };
    let (start, mut goal) = (board_under(STARTS)?, board_under(GOALS)?);
    if let Some(extra) = lines.next() {
        return Err(extra.error("the goal is given twice"));
    }
    if let Some(text) = goal_option {
        goal = parse_goal(text, width * height).map_err(|cause| header.error(cause))?;
    }
    Ok(Tiles::new((width, height), start, goal))
}

fn goal_setting(line: &str) -> Option<&str> {
    let (key, value) = line.split_once([':', '='])?;
    key.trim().eq_ignore_ascii_case("goal").then_some(value.trim())
}

pub fn parse_goal(text: &str, cells: u8) -> Result<Board, String> {
    match text.to_lowercase().replace(['_', ' '], "-").as_str() {
        "blank-first" => return Ok(blank_first(cells)),
        "blank-last" => return Ok(blank_last(cells)),
        _ => {}
    }
    let unknown = |_| {
        format!("the goal `{}` is not blank-first, blank-last or a list of tiles", excerpt(text))
    };
    let tiles = numbers(text).map_err(unknown)?;
    if tiles.len() != usize::from(cells) {
        return Err(format!("the goal has {} cells and the board {cells}", tiles.len()));
    }
    permutation(&tiles, "goal tile").map(|tiles| Board::from_tiles(&tiles))
}

/// Brackets are let through, because boards are often pasted from code.
fn tokens(text: &str) -> impl Iterator<Item = &str> {
    let before_comment = text.split('#').next().unwrap_or_default();
    let is_separator = |symbol: char| symbol.is_whitespace() || ",;[](){}\"".contains(symbol);
    before_comment.split(is_separator).filter(|token| !token.is_empty())
}

fn numbers(text: &str) -> Result<Vec<u64>, String> {
    let number = |token| {
        parse_digits(token)
            .ok_or_else(|| format!("`{}` is not a whole number from 0", excerpt(token)))
    };
    tokens(text).map(number).collect()
}

fn permutation(numbers: &[u64], what: &str) -> Result<Vec<u8>, String> {
    let count = numbers.len() as u64;
    if let Some(stray) = numbers.iter().find(|&&number| number >= count) {
        return Err(format!("{what} {stray} is outside 0 to {}", count - 1));
    }
    let repeated = (0..numbers.len()).find(|&i| numbers[..i].contains(&numbers[i]));
    if let Some((repeated, missing)) = repeated.zip((0..count).find(|it| !numbers.contains(it))) {
        return Err(format!("{what} {} is repeated and {missing} is missing", numbers[repeated]));
    }
    Ok(numbers.iter().map(|&number| number as u8).collect())
}

fn inverse(permutation: &[u8]) -> Vec<u8> {
    let mut inverse = vec![0; permutation.len()];
    permutation
        .iter()
        .zip(0..)
        .for_each(|(&value, position)| inverse[usize::from(value)] = position);
    inverse
}

pub fn line_of(numbers: &[u8]) -> String {
    numbers.iter().map(u8::to_string).collect::<Vec<_>>().join(" ") + "\n"
}

/// Empty for the default goal.
pub fn goal_line(puzzle: &Tiles) -> String {
    match puzzle.goal {
        goal if goal == blank_first(puzzle.cells().end) => String::new(),
        goal => format!("goal: {}", line_of(&puzzle.tiles(goal))),
    }
}

pub fn write(puzzle: &Tiles, start: Board, out: &mut dyn fmt::Write) -> fmt::Result {
    let (width, height) = (puzzle.width, puzzle.height);
    if width == height && width > 2 {
        return write!(out, "{}{}", goal_line(puzzle), line_of(&puzzle.tiles(start)));
    }
    let [start, goal] = [start, puzzle.goal].map(|board| line_of(&inverse(&puzzle.tiles(board))));
    write!(out, "{width} {height}\n{STARTS}:\n{start}{GOALS}:\n{goal}")
}
