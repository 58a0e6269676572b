//! `gradebook.csv`: a row for each outside solver, and a column for each of its tasks.

use std::collections::{BTreeMap, BTreeSet};

use super::verdict::{OPTIMAL, UNDECIDED};
use crate::catalog::Status;
use crate::harness::cells::{guard, to_csv};
use crate::harness::record::{InstanceKey, Record};
use crate::harness::store::Results;

const COLUMNS: [&str; 7] =
    ["solver", "submission", "tasks", "correct", "optimal", "undecided", "failed"];

/// From best to worst.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Grade {
    Optimal,
    Correct,
    Undecided,
    Failed,
}

/// An instance, and the value of `{strategy}`.
type Task<'a> = (&'a InstanceKey, &'a str);

/// The file's content, if any outside solver has a row.
pub fn of(results: &Results) -> Option<Vec<u8>> {
    let mut books: BTreeMap<[&str; 2], BTreeMap<Task<'_>, (Grade, &Record)>> = BTreeMap::new();
    for record in &results.records {
        let Some(domain) = results.meta.domains.get(&record.key.subject.domain) else { continue };
        let Some(solver) = domain.solvers.get(&record.key.strategy) else { continue };
        let graded = (grade(record, !domain.cost_unit.is_empty()), record);
        let book = books.entry([&solver.entry, &solver.submission]).or_default();
        let worst = book.entry((&record.key.subject, &solver.strategy)).or_insert(graded);
        if graded.0 > worst.0 {
            *worst = graded;
        }
    }
    let tasks: BTreeSet<&Task<'_>> = books.values().flat_map(BTreeMap::keys).collect();
    let titles = tasks.iter().map(|(instance, strategy)| match *strategy {
        "" => guard(&instance.label()),
        _ => guard(&format!("{} with {strategy}", instance.label())),
    });
    let mut rows: Vec<Vec<String>> =
        vec![COLUMNS.map(String::from).into_iter().chain(titles).collect()];
    for (names, book) in &books {
        let count = |grades: &[Grade]| book.values().filter(|it| grades.contains(&it.0)).count();
        let counts = [
            book.len(),
            count(&[Grade::Optimal, Grade::Correct]),
            count(&[Grade::Optimal]),
            count(&[Grade::Undecided]),
            count(&[Grade::Failed]),
        ];
        let cells =
            tasks.iter().map(|task| book.get(task).map(|it| reason(it.1)).unwrap_or_default());
        rows.push(
            names
                .map(guard)
                .into_iter()
                .chain(counts.map(|it| it.to_string()))
                .chain(cells)
                .collect(),
        );
    }
    (!books.is_empty()).then(|| to_csv(rows))
}

fn grade(record: &Record, has_costs: bool) -> Grade {
    match record.status {
        Status::Solved if has_costs && !record.detail.starts_with(OPTIMAL) => Grade::Correct,
        Status::Solved | Status::Unsolvable => Grade::Optimal,
        _ if record.detail.starts_with(UNDECIDED) => Grade::Undecided,
        _ => Grade::Failed,
    }
}

fn reason(record: &Record) -> String {
    let Record { status, detail, .. } = record;
    if status.is_limited() { format!("{status}: {detail}") } else { guard(detail) }
}
