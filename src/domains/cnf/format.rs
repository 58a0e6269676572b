//! DIMACS, as it is found in the wild.

use crate::input::{InputError, Line, Source, excerpt, parse_digits};
use crate::sat::Cnf;

const MOST_VARIABLES: usize = 20_000_000;

fn statements(source: &Source) -> impl Iterator<Item = Line<'_>> {
    source.content_lines().filter(|line| !line.text.starts_with(['c', 'C']))
}

pub fn resembles(source: &Source) -> bool {
    statements(source).next().is_some_and(|line| header_numbers(line.text).is_some())
}

/// The words after `p cnf`.
fn header_numbers(text: &str) -> Option<Vec<&str>> {
    let mut words = text.split_whitespace();
    let is_header =
        words.next()?.eq_ignore_ascii_case("p") && words.next()?.eq_ignore_ascii_case("cnf");
    is_header.then(|| words.take(3).collect())
}

pub fn read(source: &Source) -> Result<Cnf, InputError> {
    const EXPECTED: &str = "expected the header `p cnf VARIABLES CLAUSES`";
    let mut lines = statements(source);
    let header = lines.next().ok_or_else(|| source.error_at_end(EXPECTED))?;
    let numbers = header_numbers(header.text).unwrap_or_default();
    let numbers: Vec<Option<usize>> = numbers.into_iter().map(parse_digits).collect();
    let [Some(variables), Some(declared)] = numbers[..] else { return Err(header.error(EXPECTED)) };
    if variables > MOST_VARIABLES {
        return Err(header.error(format!("the limit is {MOST_VARIABLES} variables")));
    }
    let (mut formula, mut clause) = (Cnf::with_variables(variables), Vec::new());
    let surplus = |line: Line<'_>| {
        line.error(format!("the header declares {declared} clauses, and this is one more"))
    };
    // SATLIB's files end with `%` and then a `0` that is no clause.
    for line in lines.by_ref().take_while(|line| !line.text.starts_with('%')) {
        for word in line.text.split_whitespace().take_while(|&word| word != "c") {
            let literal = word.parse::<i64>();
            let literal =
                literal.map_err(|_| line.error(format!("`{}` is not a literal", excerpt(word))))?;
            if literal.unsigned_abs() > variables as u64 {
                let cause =
                    format!("the literal {literal} is beyond the header's {variables} variables");
                return Err(line.error(cause));
            }
            if formula.clauses().len() == declared {
                return Err(surplus(line));
            }
            match literal {
                0 => formula.add_clause(clause.drain(..)),
                _ => clause.push(literal as i32),
            }
        }
    }
    if let Some(line) = lines.find(|line| line.text != "0") {
        return Err(line.error("nothing but a `0` may follow the closing `%`"));
    }
    // The original format lets the last clause end with the file.
    if !clause.is_empty() {
        formula.add_clause(clause);
    }
    let found = formula.clauses().len();
    match found == declared {
        true => Ok(formula),
        false => Err(header
            .error(format!("the header declares {declared} clauses, and the file has {found}"))),
    }
}
