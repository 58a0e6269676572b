//! The answers of several levels in one text: a line for each, or a section under `# level N`.

use std::collections::HashMap;

use crate::input::{InputError, Source, parse_digits};
use crate::meter::units::counted;

/// The line that goes before the answer of `level`.
pub fn heading(level: usize) -> String {
    format!("# level {level}\n")
}

fn level_in_heading(line: &str) -> Option<usize> {
    let (word, number) = line.trim().strip_prefix('#')?.trim().split_once(char::is_whitespace)?;
    parse_digits(number.trim()).filter(|_| word.eq_ignore_ascii_case("level"))
}

/// One answer for each of `levels`. A level that has no section gets an empty answer.
pub fn split(answer: Source, levels: &[usize]) -> Result<Vec<Source>, InputError> {
    let part = |text: &str| Source::from_text(answer.name(), text);
    if answer.lines().any(|line| level_in_heading(line.text).is_some()) {
        let sections = sections(&answer)?;
        return Ok(levels.iter().map(|level| part(sections.get(level).unwrap_or(&""))).collect());
    }
    if levels.len() == 1 {
        return Ok(vec![answer]);
    }
    let lines: Vec<Source> = answer.content_lines().map(|line| part(line.text)).collect();
    // An empty line can be the answer to a level that is solved at the start.
    if lines.len() < levels.len() && answer.lines().count() == levels.len() {
        return Ok(answer.lines().map(|line| part(line.text)).collect());
    }
    if lines.len() != levels.len() {
        return Err(answer.error(format!(
            "it has {} for {} levels; put `# level N` before each answer, or choose the levels \
             with --level",
            counted(lines.len(), "line"),
            levels.len(),
        )));
    }
    Ok(lines)
}

fn sections(answer: &Source) -> Result<HashMap<usize, &str>, InputError> {
    let (text, mut sections) = (answer.text(), HashMap::new());
    let (mut open, mut offset) = (None, 0);
    for line in answer.lines() {
        offset = text.len().min(offset + line.text.len() + 1);
        if let Some(level) = level_in_heading(line.text) {
            if sections.insert(level, "").is_some() {
                return Err(line.error(format!("level {level} has an answer already")));
            }
            open = Some((level, offset));
        } else if let Some((level, start)) = open {
            sections.insert(level, &text[start..offset]);
        } else if !line.text.trim().is_empty() && !line.text.trim().starts_with('#') {
            return Err(line.error("this comes before the first `# level N`"));
        }
    }
    Ok(sections)
}
