//! The time to solve Klotski optimally, and with `-- FOLDER` every level in `FOLDER/bricks`.

mod common;

use std::path::PathBuf;

use common::{Data, LIMITS};
use searchlab::input::Source;

const WAYS: [(&str, Option<&str>); 3] =
    [("bfs", None), ("astar", Some("manhattan")), ("astar", Some("blockers"))];

fn measure(name: &str, files: &[PathBuf], rounds: usize) {
    let sources: Vec<Source> = files.iter().map(|file| Source::from_path(file).unwrap()).collect();
    for (strategy, heuristic) in WAYS {
        // Reading, set-up, search and replay all count.
        let round = || {
            let started = std::time::Instant::now();
            let levels =
                sources.iter().flat_map(|it| common::read("bricks", it, &Default::default()));
            let reports = levels.map(|it| it.solve(Some(strategy), heuristic, &LIMITS).unwrap());
            let expanded: u64 = reports
                .inspect(|report| assert!(report.status.is_definite(), "{}", report.detail))
                .filter_map(|report| report.expanded)
                .sum();
            (started.elapsed().as_secs_f64(), expanded)
        };
        let expanded = round().1;
        let milliseconds = 1e3 * common::median((0..rounds).map(|_| round().0).collect());
        let heuristic = heuristic.unwrap_or("no heuristic");
        println!(
            "{name}, {strategy}, {heuristic}: {milliseconds:.1} ms, {expanded} nodes expanded"
        );
    }
}

fn main() {
    match common::data() {
        Some(Data::Public(folder)) => {
            let folder = folder.join("bricks");
            measure("Klotski", &[folder.join("SBP-bricks-level7.txt")], 21);
            let mut expected = csv::Reader::from_path(folder.join("expected.csv")).unwrap();
            let valid = expected.records().map(Result::unwrap).filter(|row| &row[1] != "invalid");
            let files: Vec<PathBuf> = valid.map(|row| folder.join(&row[0])).collect();
            measure(&format!("all {} levels", files.len()), &files, 3);
        }
        Some(Data::Own) => measure("Klotski", &[common::shipped("bricks/klotski.txt")], 21),
        None => {}
    }
}
