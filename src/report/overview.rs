//! The sections that speak of the experiment as a whole.

use super::comparison::Comparison;
use super::markdown::{escape, short_list, table};
use crate::catalog::Status;
use crate::harness::store::{RUNS, Results};
use crate::meter::units::{count, counted};

pub fn summary(results: &Results, comparisons: &[Comparison], link_prefix: &str) -> String {
    let mut text = String::new();
    if !comparisons.is_empty() {
        let runs: usize = comparisons.iter().map(|comparison| comparison.runs.len()).sum();
        let limits = results.meta.configuration.limits();
        text += &format!(
            "{}, each within {limits}. [{RUNS}]({link_prefix}{RUNS}) has a row for each.\n\n",
            counted(runs, "run")
        );
        text += &table(
            &[
                "domain",
                "instances",
                "runs",
                "solved",
                "unsolvable",
                "gave up",
                "at a limit",
                "faulty",
            ],
            1,
            comparisons.iter().map(coverage),
        );
    }
    let faults = results.faults();
    if !faults.is_empty() {
        text += &format!("**{}:**\n\n{}", counted(faults.len(), "fault"), short_list(&faults));
    } else if !comparisons.is_empty() {
        text += "Every solution was replayed, and no run beat one that claims the best cost.\n\n";
    }
    let invalid = results.records.iter().filter(|record| record.status == Status::InvalidInput);
    let errors: Vec<String> = invalid.map(|record| record.detail.clone()).collect();
    if !errors.is_empty() {
        text += &format!(
            "**{} could not be read:**\n\n{}",
            counted(errors.len(), "instance"),
            short_list(&errors)
        );
    }
    text
}

fn coverage(comparison: &Comparison) -> Vec<String> {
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
    [escape(comparison.domain)].into_iter().chain(numbers).collect()
}

pub fn method(results: &Results) -> String {
    let (provenance, configuration) = (&results.meta.provenance, &results.meta.configuration);
    let workers: Vec<String> = provenance.workers.iter().map(usize::to_string).collect();
    let machine = format!(
        "searchlab {} ({} build) on {}, {}, {}; workers: {}; started {}",
        provenance.version,
        provenance.profile,
        configuration.cpu,
        counted(provenance.cores, "core"),
        provenance.os,
        workers.join(", "),
        provenance.started
    );
    format!(
        "- **Machine.** {}. Runs side by side share caches and memory bandwidth, so take times for publication with `--jobs 1`.
- **Limits.** {} for each run. A run at a limit is censored: its counts are lower bounds, and it enters no mean.
- **Expanded** counts the times that a node's successors were generated, over all iterations. The goal test is made when a node \
is chosen, and the goal is not counted. **Generated** counts successors, duplicates included. Ties in f go to the lower h, then to \
the newer node. IDA\\* neither makes nor counts a step back onto its path.
- **CPU time** is that of the run's own thread, and **peak memory** its own peak of live heap. Neither includes reading the \
instance or building a heuristic's tables.
- **Means** are geometric, with floors of 1 node, 1 µs and 1 byte, except that of cost, which is arithmetic. Instances weigh \
equally; seeds and repeats enter by their median. The instances are those that the stronger configurations all solved: a weaker one \
narrows the set only while half of the solved instances remain.
- **At best cost** counts the instances on which no other run found a better cost.",
        escape(&machine),
        configuration.limits()
    )
}
