//! Tables, charts and Markdown, as pure functions of stored results.

mod audit_section;
pub mod changes;
mod charts;
mod comparison;
mod document;
mod domain_section;
mod markdown;
mod measure;
mod overview;
#[allow(dead_code, unused_imports)]
pub mod statistics;
mod trace_section;
mod values;

use std::collections::BTreeMap;

use crate::harness::store::Results;
use comparison::Comparison;
pub use document::Document;

const CHARTS: &str = "charts/";
const TABLES: &str = "tables/";

pub struct Report {
    pub markdown: String,
    /// Charts and tables, by their path in the results folder.
    pub files: Vec<(String, Vec<u8>)>,
}

/// Every file that a report may write for `domain`.
pub fn files_of(domain: &str) -> Vec<String> {
    let measures = measure::Measure::ALL.map(|measure| measure.slug());
    let charts = measures
        .into_iter()
        .chain(["cactus", "estimates", "accuracy"])
        .map(|chart| chart_path(domain, chart));
    let traces = trace_section::chart_names().map(|chart| chart_path(domain, &chart));
    charts.chain(traces).chain([table_path(domain)]).collect()
}

/// Whether a file of a results folder is made by the report.
pub fn is_derived(path: &str) -> bool {
    path.starts_with(CHARTS) || path.starts_with(TABLES)
}

fn chart_path(domain: &str, chart: &str) -> String {
    format!("{CHARTS}{}-{chart}.svg", file_stem(domain))
}

fn table_path(domain: &str) -> String {
    format!("{TABLES}{}.md", file_stem(domain))
}

/// A form of `name` that is safe in a path and in a link on every system.
fn file_stem(name: &str) -> String {
    let safe = |byte: u8| match byte {
        b'a'..=b'z' | b'0'..=b'9' | b'-' => char::from(byte).to_string(),
        _ => format!("_{byte:02x}"),
    };
    name.bytes().map(safe).collect()
}

/// The files that a report refers to, and the way from the report to them.
struct Attachments<'a> {
    link_prefix: &'a str,
    files: Vec<(String, Vec<u8>)>,
}

impl Attachments<'_> {
    /// Keeps a file and returns the link to it.
    fn add(&mut self, path: String, content: String) -> String {
        let link = format!("{}{path}", self.link_prefix);
        self.files.push((path, content.into_bytes()));
        link
    }

    /// Keeps a chart, if there was anything to draw, and returns the paragraph that shows it.
    fn chart(
        &mut self,
        domain: &str,
        name: &str,
        description: &str,
        svg: Option<String>,
    ) -> String {
        let description = markdown::escape(description);
        svg.map(|svg| format!("![{description}]({})\n\n", self.add(chart_path(domain, name), svg)))
            .unwrap_or_default()
    }
}

/// Fills the sections of `document`. Links to files start with `link_prefix`.
pub fn build(results: &Results, document: &Document, link_prefix: &str) -> Result<Report, String> {
    let mut attachments = Attachments { link_prefix, files: Vec::new() };
    let comparisons = Comparison::of_each_domain(results);
    let mut domains = BTreeMap::new();
    for comparison in &comparisons {
        domains.insert(comparison.domain, domain_section::write(comparison, &mut attachments)?);
    }
    let audit = audit_section::write(results, &mut attachments)?;
    let markdown = document.filled(|words| match words {
        ["summary"] => Some(overview::summary(results, &comparisons, link_prefix)),
        ["domain", name] => Some(
            domains
                .get(name)
                .cloned()
                .unwrap_or_else(|| "These results have no run of this domain.".into()),
        ),
        ["domains"] => {
            let unplaced =
                domains.iter().filter(|(name, _)| !document.has_section(&["domain", name]));
            Some(
                unplaced
                    .map(|(name, text)| format!("## {}\n\n{text}", markdown::escape(name)))
                    .collect(),
            )
        }
        ["audit"] if audit.is_empty() => Some(String::new()),
        ["audit"] => Some(format!("## Audit of the heuristics\n\n{audit}")),
        ["audit", "untitled"] => Some(audit.clone()),
        ["method"] => Some(overview::method(results)),
        ["run", column, instance, strategy, heuristic @ ..] if heuristic.len() < 2 => {
            values::of_run(results, column, instance, strategy, heuristic.first().unwrap_or(&""))
        }
        ["verdict", column, instance, heuristic] => {
            values::of_audit(results, column, instance, heuristic)
        }
        _ => None,
    });
    Ok(Report { markdown, files: attachments.files })
}
