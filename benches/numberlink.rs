//! Numberlink: `dfs` on each course puzzle and `sweep` on whole collections, under both rules.
//!
//! `cargo bench --bench numberlink` uses puzzles of our own. With `-- FOLDER` it takes those under
//! `FOLDER/numberlink/`. Each figure is a median of the clock, and includes the replay.

mod common;

use std::path::{Path, PathBuf};
use std::time::Instant;

use common::{Data, LIMITS};
use searchlab::catalog::{Options, Status};
use searchlab::input::Source;

const ROUNDS: usize = 3;

fn measure(strategy: &str, file: &Path, fill: &str) {
    let options = Options::default().with("fill", fill);
    let levels = common::read("numberlink", &Source::from_path(file).unwrap(), &options);
    let (mut expanded, mut peak_bytes) = (0, 0);
    let round = |_| {
        let started = Instant::now();
        expanded = 0;
        for level in &levels {
            let report = level.solve(Some(strategy), None, &LIMITS).unwrap();
            assert_eq!(report.status, Status::Solved, "{}: {}", file.display(), report.detail);
            expanded += report.expanded.unwrap();
            peak_bytes = report.usage.unwrap().peak_bytes.max(peak_bytes);
        }
        started.elapsed().as_secs_f64()
    };
    let seconds = common::median((0..ROUNDS).map(round).collect());
    let (name, count) = (file.file_name().unwrap().display(), levels.len());
    let mebibytes = common::mebibytes(peak_bytes);
    println!(
        "| {name} | {count} | {strategy} | {fill} | {expanded} | {seconds:.4} | {mebibytes:.2} |"
    );
}

fn main() {
    let (course, collections): (Vec<PathBuf>, _) = match common::data() {
        None => return,
        Some(Data::Own) => {
            let shipped = |name| common::shipped("numberlink").join(name);
            (vec![shipped("random-08.in")], ["large-15.txt", "large-30.txt"].map(shipped))
        }
        Some(Data::Public(folder)) => {
            let folder = folder.join("numberlink");
            let entries = folder.join("course").read_dir().unwrap();
            let mut course: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
            course.sort();
            (course, ["janko.txt", "generated_40x20.txt"].map(|name| folder.join(name)))
        }
    };
    println!("| file | puzzles | strategy | fill | expanded | seconds | peak MiB |");
    println!("|---|---|---|---|---|---|---|");
    for fill in ["false", "true"] {
        course.iter().for_each(|file| measure("dfs", file, fill));
        collections.iter().for_each(|file| measure("sweep", file, fill));
    }
}
