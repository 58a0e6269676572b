//! XSB and `.sok` files: any number of boards, among notes.

use super::board::{self, Fault, Row, is_floor};
use super::level::Level;
use super::run_length::{self, MOST_CHARACTERS};
use crate::input::{InputError, Line, Source};

const SYMBOLS: &[u8] = b"# -_.$b*B@p+P";
const MOST_ROWS: usize = 100_000;
/// Without it, a small file of many huge boards could fill the memory.
const MOST_CHARACTERS_IN_FILE: usize = 20 * MOST_CHARACTERS;

pub fn resembles(source: &Source) -> bool {
    boards(source.lines().take(5000)).iter().any(|lines| {
        let has =
            |symbols: &str| lines.iter().any(|line| line.text.contains(|it| symbols.contains(it)));
        let rows: usize = lines.iter().map(|line| line.text.split('|').count()).sum();
        // Other domains draw grids with `#` and `.` too, but not under a roof of walls.
        let is_roofed = lines[0].text.contains("###") && !lines[0].text.contains('.');
        rows >= 3 && (has("@$pPbB") || is_roofed && has(".")) || has("@+") && has("$")
    })
}

pub fn read(source: &Source) -> Result<Vec<Result<Level, InputError>>, InputError> {
    let (mut levels, mut characters) = (Vec::new(), 0);
    for (lines, number) in boards(source.lines()).iter().zip(1..) {
        let mut text = Vec::new();
        levels.push(level(lines, &mut text).map_err(|(at, cause)| {
            let line = lines.iter().find(|line| line.number == at).unwrap_or(&lines[0]);
            line.error(format!("level {number}: {cause}"))
        }));
        characters += text.len();
        if characters > MOST_CHARACTERS_IN_FILE {
            return Err(lines[0].error("the boards expand to more than 200 million characters"));
        }
    }
    if levels.is_empty() {
        return Err(source.error_at_end("there is no level: no line is a row of a board"));
    }
    Ok(levels)
}

/// The lines of each board, without trailing whitespace.
fn boards<'a>(lines: impl Iterator<Item = Line<'a>>) -> Vec<Vec<Line<'a>>> {
    let (mut boards, mut board) = (Vec::new(), Vec::new());
    for mut line in lines {
        line.text = line.text.trim_end();
        if is_board_line(line.text) || !board.is_empty() && is_row_without_wall(line.text) {
            board.push(line);
        } else if !board.is_empty() {
            boards.push(std::mem::take(&mut board));
        }
    }
    boards.extend((!board.is_empty()).then_some(board));
    boards
}

fn is_encoding(byte: u8) -> bool {
    byte.is_ascii_digit() || b"()|".contains(&byte)
}

fn is_board_line(text: &str) -> bool {
    let is_number = |rest: &str| !rest.is_empty() && rest.bytes().all(|it| it.is_ascii_digit());
    let is_title = text.trim_start().strip_prefix('#').is_some_and(|it| is_number(it.trim_start()));
    // A row with a tab stays in its board to be refused, rather than cut the board in two.
    let is_tab_in_row = |byte| byte == b'\t' && text.matches('#').nth(1).is_some();
    text.contains('#')
        && !is_title
        && text.bytes().all(|it| SYMBOLS.contains(&it) || is_encoding(it) || is_tab_in_row(it))
}

fn is_row_without_wall(text: &str) -> bool {
    let is_symbol = |byte| is_floor(byte) || b"*B".contains(&byte);
    text.trim_end_matches([')', '|']).bytes().next_back().is_some_and(is_symbol)
        && text.bytes().all(|byte| is_symbol(byte) || is_encoding(byte))
}

/// Expands `lines` into `text`, and reads the level there.
fn level(lines: &[Line<'_>], text: &mut Vec<u8>) -> Result<Level, Fault> {
    let mut spans = Vec::new();
    for line in lines {
        if line.text.contains('\t') {
            return Err((line.number, "a tab has no fixed width; use spaces or hyphens".into()));
        }
        let start = text.len();
        run_length::expand(line.text.bytes(), text).map_err(|cause| (line.number, cause.into()))?;
        spans.push((line.number, start..text.len()));
    }
    let rows = spans.into_iter().flat_map(|(line, span)| {
        let expanded = &text[span];
        let rows = expanded.strip_suffix(b"|").unwrap_or(expanded).split(|&byte| byte == b'|');
        rows.map(move |symbols| Row { line, symbols })
    });
    let rows: Vec<Row<'_>> = rows.take(MOST_ROWS + 1).collect();
    if let Some(row) = rows.get(MOST_ROWS) {
        return Err((row.line, format!("the limit is {MOST_ROWS} rows")));
    }
    board::level(&rows, lines[0].number)
}
