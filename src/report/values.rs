//! Single numbers that prose takes from the results by name.

use super::markdown::{DASH, escape};
use crate::harness::store::Results;
use crate::harness::{audits, record};
use crate::meter::units;

/// One cell of `runs.csv`, or `None` if there is no such column. A limited run's count is marked.
pub fn of_run(
    results: &Results,
    column: &str,
    instance: &str,
    strategy: &str,
    heuristic: &str,
) -> Option<String> {
    let position = record::COLUMNS.iter().position(|name| *name == column)?;
    let mut records = results.records.iter();
    let run = records.find(|it| {
        it.key.subject.label() == instance
            && it.key.strategy == strategy
            && it.key.heuristic == heuristic
    });
    let value = shown(column, run.map(|run| run.values()[position].clone()));
    let is_bound = run.is_some_and(|run| run.status.is_limited())
        && ["expanded", "generated", "evaluated"].contains(&column);
    Some(if is_bound { format!("at least {value}") } else { value })
}

/// One cell of `audit.csv`, or `None` if there is no such column.
pub fn of_audit(
    results: &Results,
    column: &str,
    instance: &str,
    heuristic: &str,
) -> Option<String> {
    let position = audits::COLUMNS.iter().position(|name| *name == column)?;
    let value = results.audits.iter().find(|record| record.subject.label() == instance).and_then(
        |record| {
            let audit =
                record.audit.heuristics.iter().find(|audit| audit.heuristic == heuristic)?;
            Some(record.values(audit)[position].clone())
        },
    );
    Some(shown(column, value))
}

fn shown(column: &str, value: Option<String>) -> String {
    let Some(value) = value.filter(|value| !value.is_empty()) else { return DASH.into() };
    match (value.parse::<u64>(), value.parse::<f64>()) {
        (Ok(bytes), _) if column.ends_with("_bytes") => units::bytes(bytes),
        (Ok(count), _) => units::count(count),
        (_, Ok(seconds)) if column.ends_with("_seconds") => units::seconds(seconds),
        (_, Ok(ratio)) if ["mean_ratio", "rank_correlation"].contains(&column) => {
            format!("{ratio:.2}")
        }
        _ => escape(&value),
    }
}
