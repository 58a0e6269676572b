//! XSB and `.sok` files: any number of boards, among notes.

use super::board::{self, Fault, Row, is_floor};
use super::level::Level;
use super::run_length::{self, MOST_CHARACTERS};
use crate::input::{InputError, Line, Source};

const SYMBOLS: &[u8] = b"# -_.$b*B@p+P";
const MOST_ROWS: usize = 100_000;
/// How many characters the expansion of all boards may add to a file.
const MOST_GROWTH: usize = 2 * MOST_CHARACTERS;

pub fn resembles(source: &Source) -> bool {
    boards(source.lines().take(5000)).any(|lines| {
        let has =
            |symbols: &str| lines.iter().any(|line| line.text.contains(|it| symbols.contains(it)));
        let rows: usize = lines.iter().map(|line| line.text.split('|').count()).sum();
        // Other domains draw grids with `#` and `.` too, but not under a roof of walls.
        let is_roofed = lines[0].text.contains("###") && !lines[0].text.contains('.');
        rows >= 3 && (has("@$pPbB") || is_roofed && has(".")) || has("@+") && has("$")
    })
}

pub fn read(source: &Source) -> Result<Vec<Result<Level, InputError>>, InputError> {
    require_bounded(source)?;
    let numbered = |(lines, number): (Vec<Line<'_>>, usize)| {
        level(&lines).map_err(|(at, cause)| {
            let line = lines.iter().find(|line| line.number == at).unwrap_or(&lines[0]);
            line.error(format!("level {number}: {cause}"))
        })
    };
    let levels: Vec<_> = boards(source.lines()).zip(1..).map(numbered).collect();
    if levels.is_empty() {
        return Err(source.error_at_end("there is no level: no line is a row of a board"));
    }
    Ok(levels)
}

/// Goes before any level is built, so that a small file of many huge boards is refused at once.
fn require_bounded(source: &Source) -> Result<(), InputError> {
    let (mut characters, mut text) = (0, Vec::new());
    for (earlier, lines) in boards(source.lines()).enumerate() {
        lines[0].admit_level(earlier)?;
        text.clear();
        // A fault in the encoding is told with its own level.
        let _ = lines.iter().try_for_each(|line| run_length::expand(line.text.bytes(), &mut text));
        characters += text.len();
        if characters > source.text().len() + MOST_GROWTH {
            let cause = "run-length encoding may add at most 20 million characters to a file";
            return Err(lines[0].error(cause));
        }
    }
    Ok(())
}

/// The lines of each board, without trailing whitespace.
fn boards<'a>(lines: impl Iterator<Item = Line<'a>>) -> impl Iterator<Item = Vec<Line<'a>>> {
    let mut lines = lines.map(|mut line| {
        line.text = line.text.trim_end();
        line
    });
    std::iter::from_fn(move || {
        let mut board = vec![lines.find(|line| is_board_line(line.text))?];
        let is_row = |line: &Line<'_>| is_board_line(line.text) || is_row_without_wall(line.text);
        let mut rows = lines.by_ref().take_while(is_row);
        // One row too many is enough to refuse the board by.
        board.extend(rows.by_ref().take(MOST_ROWS));
        if board.len() > MOST_ROWS {
            rows.for_each(drop);
        }
        Some(board)
    })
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

fn level(lines: &[Line<'_>]) -> Result<Level, Fault> {
    let (mut text, mut spans) = (Vec::new(), Vec::new());
    for line in lines {
        if line.text.contains('\t') {
            return Err((line.number, "a tab has no fixed width; use spaces or hyphens".into()));
        }
        let start = text.len();
        run_length::expand(line.text.bytes(), &mut text)
            .map_err(|cause| (line.number, cause.into()))?;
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
