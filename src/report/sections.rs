//! What each marker of a document is filled with.

use super::contents::Contents;
use super::document::Document;
use super::layout::Layout;
use super::markdown::{escape, headed};
use super::{charts, example, overview, values};

const MISSING: &str = "These results have nothing for this section.";

/// The words of each `scatter` marker, with the name of its chart.
fn scatters(document: &Document) -> impl Iterator<Item = (Vec<&str>, String)> {
    let markers = document.markers().filter(|words| words.first() == Some(&"scatter"));
    markers.zip(1..).map(|(words, number)| (words, format!("scatter-{number}")))
}

/// Draws the charts that exist only because `document` asks for them.
pub fn add_requested(contents: &mut Contents, document: &Document) -> Result<(), String> {
    for (words, name) in scatters(document) {
        if let ["scatter", domain, measure, first, second] = words[..]
            && let Some((comparison, sides, measure)) =
                values::pair(contents, domain, measure, [first, second])
        {
            let chart = charts::scatter(comparison, sides, measure)?;
            contents.exhibits.add_chart(domain, &name, chart);
        }
    }
    Ok(())
}

/// `None` for words that are no marker of ours.
pub fn content(layout: Layout, document: &Document, words: &[&str]) -> Option<String> {
    let Layout { contents, link_prefix } = layout;
    let text = match *words {
        ["summary"] => return Some(overview::summary(contents, link_prefix)),
        ["method"] => overview::method(contents.results),
        ["audit"] => return Some(headed("## Audit of the heuristics", &layout.audit())),
        ["audit", "untitled"] => return Some(layout.audit()),
        ["domains"] => {
            let all = contents.comparisons.iter();
            let unplaced =
                all.filter(|it| !document.markers().any(|words| words == ["domain", it.domain]));
            let sections =
                unplaced.map(|it| format!("## {}\n\n{}", escape(it.domain), layout.domain(it)));
            return Some(sections.collect());
        }
        ["domain", name] => {
            contents.comparison(name).map(|it| layout.domain(it)).unwrap_or_default()
        }
        ["table", name] => contents.exhibits.table("", name),
        ["table", domain, name] => contents.exhibits.table(domain, name),
        ["chart", domain, name] => contents.exhibits.chart(domain, name, link_prefix),
        ["scatter", domain, _, _, _] => {
            let (_, name) = scatters(document).find(|(other, _)| other == words)?;
            contents.exhibits.chart(domain, &name, link_prefix)
        }
        ["witnesses", domain] => layout.witnesses(domain),
        ["example", instance] => {
            let drawn = contents.facts_of(instance).and_then(|facts| {
                example::write(facts, contents.results.meta.less_is_better(&facts.subject.domain))
            });
            drawn.unwrap_or_default()
        }
        _ => return values::of(contents, words),
    };
    Some(if text.is_empty() { MISSING.into() } else { text })
}
