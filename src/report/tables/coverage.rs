//! How the runs of each domain ended.

use crate::catalog::Status;
use crate::meter::Limits;
use crate::meter::units::{count, counted};
use crate::report::comparison::Comparison;
use crate::report::table::Table;

pub fn coverage(comparisons: &[Comparison], limits: &Limits) -> Table {
    let runs: usize = comparisons.iter().map(|comparison| comparison.runs.len()).sum();
    Table::new(
        format!("{}, each within {limits}.", counted(runs, "run")),
        &["domain", "instances", "runs", "solved", "unsolvable", "gave up", "at a limit", "faulty"],
        1,
        comparisons.iter().map(row),
    )
}

fn row(comparison: &Comparison) -> Vec<String> {
    let kinds: [fn(Status) -> bool; 6] = [
        |_| true,
        |status| status == Status::Solved,
        |status| status == Status::Unsolvable,
        |status| status == Status::GaveUp,
        Status::is_limited,
        Status::is_fault,
    ];
    let counts =
        kinds.map(|is_kind| comparison.runs.iter().filter(|run| is_kind(run.status)).count());
    let numbers =
        [comparison.instances.len()].into_iter().chain(counts).map(|number| count(number as u64));
    [comparison.domain.to_owned()].into_iter().chain(numbers).collect()
}
