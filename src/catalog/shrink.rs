//! Edits that make an instance's text simpler, whatever its format.
//!
//! Most results are not valid instances. The domain's reader sorts those out.

use std::collections::BTreeMap;
use std::ops::Range;

/// A measure that every useful edit lowers, so that shrinking ends.
pub fn size(text: &str) -> (usize, usize, u128) {
    let symbols = text.chars().filter(|&symbol| !is_background(symbol)).count();
    let sum = numbers(text).into_iter().filter_map(|span| text[span].parse::<u64>().ok());
    (text.len(), symbols, sum.map(u128::from).sum())
}

/// The edits of `text`, the boldest first.
pub fn edits(text: &str) -> impl Iterator<Item = String> {
    without_lines(text)
        .chain(without_columns(text))
        .chain(without_numbers(text))
        .chain(with_lower_numbers(text))
        .chain(without_symbols(text))
}

fn is_background(symbol: char) -> bool {
    matches!(symbol, '.' | ' ' | '0')
}

fn spliced(text: &str, span: Range<usize>, with: &str) -> String {
    format!("{}{with}{}", &text[..span.start], &text[span.end..])
}

fn without_lines(text: &str) -> impl Iterator<Item = String> {
    let count = text.lines().count();
    let lengths = std::iter::successors(Some(count / 2), |&length| Some(length / 2));
    let runs = lengths
        .take_while(|&length| length > 0)
        .flat_map(move |length| (0..count).step_by(length).map(move |first| first..first + length));
    // A thing that is named in several lines, such as a graph's node, goes with all of them.
    let mut words: Vec<&str> = words_of(text).collect();
    words.sort_unstable();
    words.dedup();
    let by_word = words
        .into_iter()
        .map(|word| kept_lines(text, |_, line| !words_of(line).any(|it| it == word)));
    runs.map(|run| kept_lines(text, |number, _| !run.contains(&number))).chain(by_word)
}

fn words_of(text: &str) -> impl Iterator<Item = &str> {
    let words = text.split(|symbol: char| !symbol.is_alphanumeric());
    words.filter(|word| word.starts_with(char::is_alphabetic))
}

fn kept_lines(text: &str, keeps: impl Fn(usize, &str) -> bool) -> String {
    let lines = text.lines().enumerate().filter(|&(number, line)| keeps(number, line));
    lines.flat_map(|(_, line)| [line, "\n"]).collect()
}

/// For boards drawn with one symbol a cell: only lines as long as the last one lose the column.
fn without_columns(text: &str) -> impl Iterator<Item = String> {
    let width = text.lines().last().filter(|_| text.is_ascii()).map_or(0, str::len);
    (0..width).map(move |column| {
        let cut = |line: &str| match line.len() == width {
            true => spliced(line, column..column + 1, "") + "\n",
            false => format!("{line}\n"),
        };
        text.lines().map(cut).collect()
    })
}

fn numbers(text: &str) -> Vec<Range<usize>> {
    let mut spans: Vec<Range<usize>> = Vec::new();
    for (offset, _) in text.bytes().enumerate().filter(|(_, byte)| byte.is_ascii_digit()) {
        match spans.last_mut() {
            Some(span) if span.end == offset => span.end += 1,
            _ => spans.push(offset..offset + 1),
        }
    }
    spans
}

/// Drops a pair of numbers, or one, with the separator after it, before it, or neither.
fn without_numbers(text: &str) -> impl Iterator<Item = String> {
    let spans = numbers(text);
    let pairs: Vec<_> = spans.windows(2).map(|pair| pair[0].start..pair[1].end).collect();
    let widened = pairs.into_iter().chain(spans).flat_map(|Range { start, end }| {
        [start..end + 1, start.saturating_sub(1)..end, start..end]
    });
    let on_one_line =
        |span: &Range<usize>| text.get(span.clone()).is_some_and(|cut| !cut.contains('\n'));
    widened.filter(on_one_line).map(|span| spliced(text, span, ""))
}

fn with_lower_numbers(text: &str) -> impl Iterator<Item = String> {
    numbers(text).into_iter().flat_map(move |span| {
        let value: u64 = text[span.clone()].parse().unwrap_or(0);
        let mut lower = vec![0, value / 2, value.saturating_sub(1)];
        lower.dedup();
        lower.retain(|&lower| lower < value);
        lower.into_iter().map(move |lower| spliced(text, span.clone(), &lower.to_string()))
    })
}

/// Paints over all uses of a symbol, and then over single ones, with the commonest background.
fn without_symbols(text: &str) -> impl Iterator<Item = String> {
    let background =
        [".", " "].into_iter().max_by_key(|it| text.matches(it).count()).unwrap_or(".");
    let mut uses: BTreeMap<char, Vec<usize>> = BTreeMap::new();
    for (offset, symbol) in text.char_indices().filter(|&(_, it)| !is_background(it) && it != '\n')
    {
        uses.entry(symbol).or_default().push(offset);
    }
    uses.into_iter().flat_map(move |(symbol, offsets)| {
        let single = move |offset| spliced(text, offset..offset + symbol.len_utf8(), background);
        std::iter::once(text.replace(symbol, background)).chain(offsets.into_iter().map(single))
    })
}
