//! The file: the number of guests, the number of tables, and the matrix of affinities.

use std::fmt;
use std::num::IntErrorKind;

use super::party::Party;
use crate::input::{InputError, Line, Source, excerpt, parse_digits};

pub const MOST_GUESTS: usize = 5000;

/// Two lines of one number, and then a row of numbers about as long as the first says.
pub fn resembles(source: &Source) -> bool {
    let mut lines = source.content_lines().map(|line| line.text);
    let mut number = || lines.next()?.parse::<i64>().ok();
    let (Some(guests), Some(_)) = (number(), number()) else { return false };
    let Some(row) = lines.next() else { return false };
    let numbers = row.split_whitespace().filter(|word| word.parse::<f64>().is_ok()).count() as i64;
    numbers.abs_diff(guests) <= 1 || (numbers > 1 && lines.count() as i64 + 1 == numbers)
}

pub fn read(source: &Source) -> Result<Party, InputError> {
    let mut lines = source.content_lines();
    let mut header = |what: &str| {
        let missing = || source.error_at_end(format!("the number of {what} is missing"));
        let line = lines.next().ok_or_else(missing)?;
        let count = parse_digits::<usize>(line.text.strip_prefix('+').unwrap_or(line.text));
        match count.filter(|count| (1..=MOST_GUESTS).contains(count)) {
            Some(count) => Ok((count, line)),
            None => Err(line.error(format!(
                "expected the number of {what}: one whole number from 1 to {MOST_GUESTS}"
            ))),
        }
    };
    let ((guests, _), (tables, line)) = (header("guests")?, header("tables")?);
    if guests % tables != 0 {
        return Err(line.error(format!("{tables} tables do not divide {guests} guests evenly")));
    }
    let mut affinities = Vec::new();
    for rows in 0..guests {
        let short = || source.error_at_end(format!("expected {guests} rows, and found {rows}"));
        read_row(lines.next().ok_or_else(short)?, guests, &mut affinities)?;
    }
    match lines.next() {
        Some(line) => Err(line.error(format!("expected {guests} rows, and this is one more"))),
        None => Ok(Party { guests, tables, affinities }),
    }
}

fn read_row(line: Line<'_>, guests: usize, affinities: &mut Vec<i32>) -> Result<(), InputError> {
    let mut words = line.text.split_whitespace();
    let before = affinities.len();
    for word in words.by_ref().take(guests) {
        affinities.push(word.parse().map_err(|error: std::num::ParseIntError| {
            let fault = match error.kind() {
                IntErrorKind::PosOverflow | IntErrorKind::NegOverflow => "outside the 32-bit range",
                _ => "not an integer",
            };
            line.error(format!("the affinity `{}` is {fault}", excerpt(word)))
        })?);
    }
    match affinities.len() - before + words.count() {
        found if found == guests => Ok(()),
        found => {
            Err(line.error(format!("expected {guests} entries in the row, and found {found}")))
        }
    }
}

pub fn write(party: &Party, out: &mut dyn fmt::Write) -> fmt::Result {
    writeln!(out, "{}\n{}", party.guests, party.tables)?;
    party.affinities.chunks(party.guests).try_for_each(|row| writeln!(out, "{}", spaced(row)))
}

pub fn spaced(numbers: &[impl ToString]) -> String {
    numbers.iter().map(ToString::to_string).collect::<Vec<_>>().join(" ")
}
