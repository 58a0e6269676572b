//! As much of Prolog's syntax as it takes to find the flat facts in a program.

use crate::input::{InputError, Source};

/// A clause such as `white_walker(0, 1, s0).`
pub struct Fact<'a> {
    pub name: &'a str,
    pub arguments: Vec<&'a str>,
    /// Where it starts in the text.
    pub offset: usize,
}

/// The length of the quoted text or the character code that `text` starts with, if it ends on its
/// line. An apostrophe on its own is no quote.
fn quoted_length(text: &[u8], follows_word: bool) -> Option<usize> {
    match text {
        [b'0', b'\'', b'\\', _, ..] | [b'0', b'\'', b'\'', b'\'', ..] if !follows_word => Some(4),
        [b'0', b'\'', b' '..=b'~', ..] if !follows_word => Some(3),
        [quote @ (b'\'' | b'"'), rest @ ..] => {
            let mut is_escaped = false;
            let end = rest.iter().take_while(|&&byte| byte != b'\n').position(|byte| {
                let closes = byte == quote && !is_escaped;
                is_escaped = *byte == b'\\' && !is_escaped;
                closes
            });
            end.map(|end| end + 2)
        }
        _ => None,
    }
}

fn follows_word(text: &[u8], offset: usize) -> bool {
    text[..offset].last().is_some_and(u8::is_ascii_alphanumeric)
}

/// The text with spaces in place of its comments, so that lines and offsets stay the same.
pub fn without_comments(source: &Source) -> Result<String, InputError> {
    let text = source.text();
    let (mut bytes, mut offset) = (text.as_bytes().to_vec(), 0);
    while offset < bytes.len() {
        let length = match bytes[offset..] {
            [b'%', ..] => text[offset..].find('\n').unwrap_or(text.len() - offset),
            [b'/', b'*', ..] => {
                let unclosed = || source.error_at_offset(offset, "this comment is never closed");
                text[offset + 2..].find("*/").ok_or_else(unclosed)? + 4
            }
            _ => {
                offset +=
                    quoted_length(&bytes[offset..], follows_word(&bytes, offset)).unwrap_or(1);
                continue;
            }
        };
        let comment = bytes[offset..offset + length].iter_mut();
        comment.filter(|byte| **byte != b'\n').for_each(|byte| *byte = b' ');
        offset += length;
    }
    String::from_utf8(bytes).map_err(|error| source.error(error))
}

/// The flat facts of `text`, which is that of `source` without its comments.
pub fn facts<'a>(source: &Source, text: &'a str) -> Result<Vec<Fact<'a>>, InputError> {
    let (bytes, mut facts) = (text.as_bytes(), Vec::new());
    let first_word = |start: usize| text.len() - text[start..].trim_start().len();
    let (mut start, mut offset) = (first_word(0), 0);
    while offset < bytes.len() {
        // The operator `=..` ends no clause.
        let is_end = bytes[offset] == b'.'
            && text[offset + 1..].chars().next().is_none_or(char::is_whitespace)
            && !text[..offset].ends_with("=.");
        if is_end {
            let fact = fact(&text[start..offset], start);
            facts.extend(fact.map_err(|cause| source.error_at_offset(start, cause))?);
            start = first_word(offset + 1);
        }
        offset += quoted_length(&bytes[offset..], follows_word(bytes, offset)).unwrap_or(1);
    }
    if start < text.len() {
        return Err(source.error_at_offset(start, "the last clause does not end with a full stop"));
    }
    Ok(facts)
}

/// `None` for a rule, a directive or a nested term.
fn fact(clause: &str, offset: usize) -> Result<Option<Fact<'_>>, &'static str> {
    let Some((name, rest)) = clause.split_once('(') else { return Ok(None) };
    let name = name.trim_end();
    if !name.chars().all(|symbol| symbol.is_alphanumeric() || symbol == '_') {
        return Ok(None);
    }
    if !clause.contains(['\'', '"']) && clause.matches('(').count() != clause.matches(')').count() {
        return Err("the parentheses of this clause do not match");
    }
    let Some((arguments, rest)) = rest.split_once(')') else { return Ok(None) };
    match rest.trim_start().chars().next() {
        _ if arguments.contains(['(', '[']) => Ok(None),
        None => Ok(Some(Fact {
            name,
            arguments: arguments.split(',').map(str::trim).collect(),
            offset,
        })),
        // Skipping it as a rule would silently lose two facts.
        Some(next) if next.is_alphabetic() || ".,;".contains(next) => {
            Err("a fact must end with a full stop, and then a space or a line end")
        }
        Some(_) => Ok(None),
    }
}
