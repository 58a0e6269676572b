//! The time for 100 steps of `maxvalue`, and the values that annealing and tabu search reach.
//!
//! `cargo bench --bench wedding` uses a party of our own and half a second for each search. With
//! `-- FOLDER` it takes those in `FOLDER/wedding`, and 10 s.

mod common;

use std::path::PathBuf;
use std::time::Duration;

use common::{Data, LIMITS};
use searchlab::Limits;

fn main() {
    let (parties, milliseconds): (Vec<(PathBuf, String)>, u64) = match common::data() {
        None => return,
        Some(Data::Own) => (vec![(common::shipped("wedding/guests-120.in"), "-".into())], 500),
        Some(Data::Public(folder)) => {
            let mut rows = csv::Reader::from_path(folder.join("wedding/expected.csv")).unwrap();
            let party =
                |row: csv::StringRecord| (folder.join("wedding").join(&row[0]), row[2].into());
            (rows.records().map(Result::unwrap).map(party).collect(), 10_000)
        }
    };
    let budget = Limits::NONE.with_time(Duration::from_millis(milliseconds));
    println!(
        "{:14} {:>12} {:>10} {:>10} {:>10}",
        "party", "maxvalue ms", "annealing", "tabu", "best known"
    );
    for (file, best_known) in parties {
        let instance = common::read_file("wedding", &file).remove(0);
        let run = |strategy, limits| instance.solve(Some(strategy), None, limits).unwrap();
        let times = (0..11).map(|_| run("maxvalue", &LIMITS).usage.unwrap().wall.as_secs_f64());
        let time = common::median(times.collect()) * 1e3;
        let [annealing, tabu] =
            ["annealing", "tabu"].map(|it| run(it, &budget).cost.unwrap().to_string());
        let name = file.file_name().unwrap().to_string_lossy();
        println!("{name:14} {time:12.2} {annealing:>10} {tabu:>10} {best_known:>10}");
    }
}
