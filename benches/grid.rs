//! A* with the octile distance on grid maps.
//!
//! `cargo bench --bench grid` uses a generated map. With `-- FOLDER` it takes every tenth query of
//! `FOLDER/grid/brc202d.map.scen`, and then all queries of each scenario there.

mod common;

use common::{Data, LIMITS};
use searchlab::catalog::Instance;
use searchlab::input::Source;

fn measure(name: &str, queries: &[Instance], rounds: usize) {
    let round = || {
        queries.iter().fold((0.0, 0), |(seconds, expanded), query| {
            let report = query.solve(Some("astar"), Some("octile"), &LIMITS).unwrap();
            assert!(report.status.is_definite(), "{name}: {}", report.detail);
            (
                seconds + report.usage.unwrap().wall.as_secs_f64(),
                expanded + report.expanded.unwrap(),
            )
        })
    };
    let rounds: Vec<(f64, u64)> = (0..rounds).map(|_| round()).collect();
    let seconds = common::median(rounds.iter().map(|round| round.0).collect());
    let (count, millions) = (queries.len(), rounds[0].1 as f64 / 1e6);
    let rate = millions / seconds;
    println!(
        "{name}: {count} queries, {seconds:.3} s, {millions:.2} M expansions, {rate:.2} M a second"
    );
}

fn main() {
    match common::data() {
        Some(Data::Public(folder)) => {
            let all = common::read_file("grid", &folder.join("grid/brc202d.map.scen"));
            measure("every tenth of brc202d", &all.into_iter().step_by(10).collect::<Vec<_>>(), 5);
            let pattern =
                format!("{}/grid/*.scen", glob::Pattern::escape(&folder.to_string_lossy()));
            for file in glob::glob(&pattern).unwrap().map(Result::unwrap) {
                let name = file.file_name().unwrap().to_string_lossy();
                measure(&name, &common::read_file("grid", &file), 1);
            }
        }
        Some(Data::Own) => {
            let text = common::generate("grid", 1, 512, &[("queries", "50")]);
            let source = Source::from_text("generated", &text);
            measure("512 by 512", &common::read("grid", &source, &Default::default()), 5);
        }
        None => {}
    }
}
