//! One measure on each instance of a domain.

use super::{MOST_CONFIGURATIONS, words};
use crate::catalog::Status;
use crate::report::comparison::Comparison;
use crate::report::contender::Cell;
use crate::report::measure::Measure;
use crate::report::table::{DASH, Table};

pub const MOST_PARTS: usize = 8;
const INSTANCES_PER_PART: usize = 8;
const MOST_INSTANCES: usize = MOST_PARTS * INSTANCES_PER_PART;

/// In parts that are narrow enough to read.
pub fn by_instance(comparison: &Comparison, measure: Measure) -> Vec<Table> {
    let shown: Vec<usize> = (0..comparison.instances.len().min(MOST_INSTANCES)).collect();
    let parts = shown.chunks(INSTANCES_PER_PART).map(|part| table(comparison, measure, part));
    parts.map(|it| it.noting_cut(comparison.instances.len(), MOST_INSTANCES, "instances")).collect()
}

fn table(comparison: &Comparison, measure: Measure, instances: &[usize]) -> Table {
    let labels = instances.iter().map(|&instance| comparison.instances[instance].key.label());
    let header: Vec<String> =
        ["strategy".into(), "heuristic".into()].into_iter().chain(labels).collect();
    let mut tried: Vec<_> = comparison.contenders.iter().collect();
    tried.retain(|it| instances.iter().any(|instance| it.cells.contains_key(instance)));
    let rows = tried.iter().take(MOST_CONFIGURATIONS).map(|contender| {
        let cells = instances.iter().map(|instance| {
            contender.cells.get(instance).map(|cell| shown(cell, measure)).unwrap_or_default()
        });
        contender.names().into_iter().chain(cells).collect()
    });
    let caption = format!(
        "{} on each instance; of several seeds or repeats, the median.",
        comparison.title(measure)
    );
    let mut table = Table::new(caption, &header, 2, rows);
    for (sign, note) in [
        ('≥', " A value after ≥ is from a run that a limit stopped, and is only a lower bound."),
        ('≈', " A value after ≈ is an estimate."),
    ] {
        if table.rows.iter().flatten().any(|cell| cell.starts_with(sign)) {
            table.caption += note;
        }
    }
    table.noting_cut(tried.len(), MOST_CONFIGURATIONS, "configurations")
}

fn shown(cell: &Cell, measure: Measure) -> String {
    match (cell.status(), cell.median(measure).map(|value| measure.exact(value))) {
        (Status::Solved, Some(value)) if measure == Measure::Cost && cell.is_estimate() => {
            format!("≈ {value}")
        }
        (Status::Solved, value) => value.unwrap_or(DASH.into()),
        (status, Some(value)) if measure != Measure::Cost => {
            format!("{}{value} ({})", if status.is_limited() { "≥ " } else { "" }, words(status))
        }
        (status, _) => words(status),
    }
}
