//! Rows, cells and numbers as spreadsheets save them.

use crate::Decimal;
use crate::input::{InputError, Source, excerpt};
use crate::search::Millionths;

pub const FROM: [&str; 2] = ["from", "source"];
pub const TO: [&str; 2] = ["to", "target"];
pub const COST: [&str; 2] = ["cost", "weight"];

/// Two sums of this size and an estimate still fit in 64 bits.
pub const MOST_MILLIONTHS: u64 = 4_000_000_000_000_000_000;
pub const TOO_LARGE: &str = "past the limit of 4 × 10¹², so that a path could overflow";

/// A row with content. Its cells are trimmed, and the empty ones at its end are gone.
pub struct Row {
    pub line: usize,
    /// In one allocation, as a graph may have millions of rows.
    cells: Box<str>,
}

/// No text of a [`Source`] holds this.
const BETWEEN_CELLS: char = '\r';

impl Row {
    pub fn cells(&self) -> impl Iterator<Item = &str> + Clone {
        self.cells.split(BETWEEN_CELLS)
    }

    pub fn cell(&self, column: usize) -> &str {
        self.cells().nth(column).unwrap_or_default()
    }

    /// The column that holds one of `words`, in any letter case.
    pub fn column_of(&self, words: &[&str]) -> Option<usize> {
        self.cells().position(|cell| words.iter().any(|word| cell.eq_ignore_ascii_case(word)))
    }

    pub fn filled(&self) -> impl Iterator<Item = &str> {
        self.cells().filter(|cell| !cell.is_empty())
    }

    pub fn is_edge_header(&self) -> bool {
        self.column_of(&FROM).is_some()
            && self.column_of(&TO).is_some()
            && self.column_of(&["goal"]) != Some(0)
    }
}

/// The delimiter under which some row is the header of the edges.
pub fn find_delimiter(source: &Source) -> Option<u8> {
    const ROWS_SEARCHED: usize = 200;
    let has_header = |&delimiter: &u8| {
        rows(source, delimiter)
            .take(ROWS_SEARCHED)
            .any(|row| row.is_ok_and(|row| row.is_edge_header()))
    };
    b",;\t".iter().copied().find(has_header)
}

pub fn rows(source: &Source, delimiter: u8) -> impl Iterator<Item = Result<Row, InputError>> {
    let text = source.text();
    let mut builder = csv::ReaderBuilder::new();
    builder.delimiter(delimiter).has_headers(false).flexible(true).comment(Some(b'#'));
    let mut reader = builder.from_reader(text.as_bytes());
    let (mut record, mut next_line) = (csv::StringRecord::new(), 1);
    std::iter::from_fn(move || {
        loop {
            let start = reader.position().byte() as usize;
            match reader.read_record(&mut record) {
                Ok(true) => {}
                Ok(false) => return None,
                Err(error) => return Some(Err(source.error_at(next_line, error))),
            }
            // The reader's span takes in the blank lines and comments that it passed over.
            let span = text.get(start..reader.position().byte() as usize).unwrap_or_default();
            let passed =
                span.split_inclusive('\n').take_while(|line| line.starts_with(['\n', '#']));
            let (passed_lines, passed_bytes) =
                passed.fold((0, 0), |(lines, bytes), it| (lines + 1, bytes + it.len()));
            let (line, raw) = (next_line + passed_lines, &span[passed_bytes..]);
            next_line += span.matches('\n').count();
            if record.iter().any(|cell| cell.contains('\n')) && raw.matches('"').count() % 2 == 1 {
                return Some(Err(source.error_at(line, "a quote is never closed")));
            }
            let mut joined = String::new();
            for cell in &record {
                joined += tidy(cell);
                joined.push(BETWEEN_CELLS);
            }
            let cells = joined.trim_end_matches(BETWEEN_CELLS);
            // A spreadsheet puts quotes around a comment that holds a delimiter.
            let is_quoted_comment = cells.starts_with('#') && !cells.contains(BETWEEN_CELLS);
            if !(cells.is_empty()
                || is_quoted_comment
                || raw.trim_start_matches(' ').starts_with('#'))
            {
                return Some(Ok(Row { line, cells: cells.into() }));
            }
        }
    })
}

/// CSV takes quotes after a space literally, but whoever typed them did not mean that.
fn tidy(cell: &str) -> &str {
    let trimmed = cell.trim();
    let inside = trimmed.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    inside.filter(|_| cell.starts_with(' ')).unwrap_or(trimmed)
}

/// Reads the numbers of one file, and keeps track of how it spells them.
pub struct Numbers {
    delimiter: u8,
    has_decimal_comma: bool,
    /// The first line with a point before exactly three digits, which could be a thousands mark.
    first_doubtful_point: Option<usize>,
    first_rounded: Option<usize>,
}

impl Numbers {
    pub fn new(delimiter: u8) -> Self {
        Self {
            delimiter,
            has_decimal_comma: false,
            first_doubtful_point: None,
            first_rounded: None,
        }
    }

    pub fn read(&mut self, text: &str, what: &str, line: usize) -> Result<Millionths, String> {
        let shown = || format!("the {what} `{}`", excerpt(text));
        let could_be_thousands = |mark| {
            text.split_once(mark).is_some_and(|(head, tail)| {
                tail.len() == 3 && head.len() <= 3 && !head.starts_with('0')
            })
        };
        if text.is_empty() {
            return Err(format!("the {what} is missing"));
        }
        if self.delimiter != b';' && could_be_thousands(',') {
            return Err(format!(
                "{} is ambiguous: use a decimal point, and no thousands mark",
                shown()
            ));
        }
        let parsed =
            Decimal::parse_rounding(&text.replacen(',', ".", 1).replacen('\u{2212}', "-", 1));
        let (value, was_rounded) = parsed.ok_or_else(|| format!("{} is not a number", shown()))?;
        self.has_decimal_comma |= text.contains(',');
        self.first_doubtful_point =
            self.first_doubtful_point.or(could_be_thousands('.').then_some(line));
        self.first_rounded = self.first_rounded.or(was_rounded.then_some(line));
        match u64::try_from(value.millionths()) {
            _ if value < Decimal::ZERO || (was_rounded && text.starts_with('-')) => {
                Err(format!("{} is negative", shown()))
            }
            Ok(millionths) if millionths <= MOST_MILLIONTHS => Ok(Millionths(millionths)),
            _ => Err(format!("{} is {TOO_LARGE}", shown())),
        }
    }

    /// Warnings about numbers that may not be read as meant, or an error if the spelling as a whole is ambiguous.
    pub fn finish(self, source: &Source) -> Result<Vec<InputError>, InputError> {
        if let Some(line) = self.first_doubtful_point.filter(|_| self.has_decimal_comma) {
            let cause = "the file has decimal commas, so this point may be a thousands mark; leave it out or make it a comma";
            return Err(source.error_at(line, cause));
        }
        // Spreadsheets split by semicolons where a point is the thousands mark.
        let doubtful = self.first_doubtful_point.filter(|_| self.delimiter == b';');
        let warnings = [
            (self.first_rounded, "numbers are rounded to six decimal places"),
            (doubtful, "this point is read as a decimal point, and not as a thousands mark"),
        ];
        Ok(warnings
            .into_iter()
            .filter_map(|(line, cause)| Some(source.error_at(line?, cause)))
            .collect())
    }
}
