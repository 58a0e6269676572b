//! Markdown in which users' text stays text.

/// Shown where there is no value.
pub const DASH: &str = "–";

/// `text` with nothing in it that could be read as markup, a marker or a table's border.
pub fn escape(text: &str) -> String {
    let mut escaped = String::new();
    let symbols: Vec<char> = text.chars().collect();
    for (position, &symbol) in symbols.iter().enumerate() {
        let is_word = |offset| {
            position
                .checked_add_signed(offset)
                .and_then(|at| symbols.get(at))
                .is_some_and(|it| it.is_alphanumeric())
        };
        match symbol {
            '<' => escaped += "&lt;",
            '>' => escaped += "&gt;",
            '&' => escaped += "&amp;",
            '_' if is_word(-1) && is_word(1) => escaped.push('_'),
            '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '~' | '$' => escaped.extend(['\\', symbol]),
            '#' | '-' | '+' if position == 0 => escaped.extend(['\\', symbol]),
            _ if symbol.is_control() => escaped.push(' '),
            _ => escaped.push(symbol),
        }
    }
    escaped
}

/// A block that shows `text` as it is, whatever fences or markers it holds.
pub fn code_block(text: &str) -> String {
    let longest_run = text.split(|symbol| symbol != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat((longest_run + 1).max(3));
    format!("{fence}text\n{}\n{fence}\n\n", text.trim_end().replace("<!--", "<! --"))
}

/// A table of cells that are already escaped. All but the first `text_columns` align right.
pub fn table(
    header: &[impl AsRef<str>],
    text_columns: usize,
    rows: impl IntoIterator<Item = Vec<String>>,
) -> String {
    let line = |cells: Vec<&str>| format!("| {} |\n", cells.join(" | "));
    let rule = (0..header.len()).map(|column| if column < text_columns { "---" } else { "---:" });
    let body: String =
        rows.into_iter().map(|row| line(row.iter().map(String::as_str).collect())).collect();
    line(header.iter().map(AsRef::as_ref).collect()) + &line(rule.collect()) + &body + "\n"
}

/// A list of at most 20 items, which says how many more there are.
pub fn short_list(items: &[String]) -> String {
    const MOST: usize = 20;
    let mut list: String =
        items.iter().take(MOST).map(|item| format!("- {}\n", escape(item))).collect();
    if items.len() > MOST {
        list += &format!("- and {} more\n", items.len() - MOST);
    }
    list + "\n"
}
