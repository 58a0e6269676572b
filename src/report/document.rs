//! A report as its owner's prose with generated sections between markers.

use crate::input::InputError;

const MARK: &str = "<!-- searchlab:";
const BEGIN: &str = "<!-- searchlab:begin ";
const END: &str = "<!-- searchlab:end -->";

const NEW: &str = "# Search experiment

<!-- Write anywhere outside the markers. A rebuild replaces only the text between them. -->

<!-- searchlab:begin summary --><!-- searchlab:end -->

<!-- searchlab:begin domains --><!-- searchlab:end -->

<!-- searchlab:begin audit --><!-- searchlab:end -->

## Method

<!-- searchlab:begin method --><!-- searchlab:end -->
";

pub struct Document {
    sections: Vec<Section>,
    /// All after the last section, with its end marker.
    tail: String,
}

struct Section {
    /// All since the last section's content, up to and including this one's begin marker.
    before: String,
    words: Vec<String>,
    content: String,
}

impl Document {
    /// The report of an experiment that has none yet.
    pub fn new() -> Self {
        Self::parse("", NEW).expect("the template has intact markers")
    }

    /// Fails unless `text` has markers and all of them pair up.
    pub fn parse(file: &str, text: &str) -> Result<Self, InputError> {
        let fault = |offset: usize, cause: &str| {
            let line = text[..offset].matches('\n').count();
            InputError::in_file(file, cause)
                .at_line(line + 1, text.lines().nth(line).unwrap_or_default())
        };
        let next_mark = |from: usize| text[from..].find(MARK).map(|offset| from + offset);
        let (mut sections, mut copied, mut searched) = (Vec::new(), 0, 0);
        while let Some(begin) = next_mark(searched) {
            let name = text[begin..]
                .strip_prefix(BEGIN)
                .and_then(|rest| rest.lines().next()?.split_once("-->"));
            let (name, _) = name.ok_or_else(|| fault(begin, "this marker begins no section"))?;
            let words =
                shell_words::split(name).map_err(|_| fault(begin, "a quote is never closed"))?;
            let content = begin + BEGIN.len() + name.len() + "-->".len();
            let end = next_mark(content).filter(|&end| text[end..].starts_with(END));
            let end = end.ok_or_else(|| fault(begin, "this section has lost its end marker"))?;
            sections.push(Section {
                before: text[copied..content].into(),
                words,
                content: text[content..end].into(),
            });
            (copied, searched) = (end, end + END.len());
        }
        if sections.is_empty() {
            return Err(InputError::in_file(
                file,
                "it was not written by searchlab, so it will not be replaced",
            ));
        }
        Ok(Self { sections, tail: text[copied..].into() })
    }

    pub fn has_section(&self, words: &[&str]) -> bool {
        self.sections.iter().any(|section| section.words == words)
    }

    /// The text with new content for each section that `content` knows. The others keep theirs.
    pub fn filled(&self, content: impl Fn(&[&str]) -> Option<String>) -> String {
        let mut text = String::new();
        for section in &self.sections {
            let words: Vec<&str> = section.words.iter().map(String::as_str).collect();
            let is_inline = matches!(words.first(), Some(&"run" | &"verdict"));
            text += &section.before;
            text += &match content(&words) {
                None => section.content.clone(),
                Some(new) if is_inline || new.is_empty() => new,
                Some(new) => format!("\n\n{}\n\n", new.trim_end()),
            };
        }
        text + &self.tail
    }
}
