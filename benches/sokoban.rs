//! How many Sokoban levels are solved within a time limit each.
//!
//! `cargo bench --bench sokoban` uses levels of our own. With `-- FOLDER` it takes the course
//! pairs, Microban, Boxoban and XSokoban from `FOLDER/sokoban`, and needs up to a quarter of an hour.

mod common;

use std::path::PathBuf;
use std::time::Duration;

use common::Data;
use searchlab::Limits;
use searchlab::catalog::{Options, Status};
use searchlab::input::Source;

const LIMITS: Limits = Limits::NONE.with_time(Duration::from_secs(10)).with_memory_bytes(1 << 30);

fn measure(name: &str, files: &[PathBuf], cost: &str, strategy: &str) {
    let options = Options::default().with("cost", cost);
    let read =
        |file: &PathBuf| common::read("sokoban", &Source::from_path(file).unwrap(), &options);
    let levels: Vec<_> = files.iter().flat_map(read).collect();
    let (mut seconds, mut peak_bytes) = (Vec::new(), 0);
    for level in &levels {
        let report = level.solve(Some(strategy), None, &LIMITS).unwrap();
        assert!(report.status != Status::WrongAnswer, "{name}: {}", report.detail);
        if let Some(usage) = report.usage.filter(|_| report.status.is_definite()) {
            seconds.push(usage.wall.as_secs_f64());
            peak_bytes = peak_bytes.max(usage.peak_bytes);
        }
    }
    println!(
        "{name:10} {cost:7} {strategy:9} {:6} {:6} {:7} {:9.3} {:9.3} {:8.1}",
        levels.len(),
        seconds.iter().filter(|&&seconds| seconds <= 1.0).count(),
        seconds.len(),
        seconds.iter().sum::<f64>(),
        seconds.iter().copied().fold(0.0, f64::max),
        common::mebibytes(peak_bytes),
    );
}

fn main() {
    let Some(data) = common::data() else { return };
    println!("set        cost    strategy  levels in 1 s in 10 s   total s slowest s peak MiB");
    match data {
        Data::Own => {
            let names = ["small", "random-04", "random-06", "random-08", "random-10"];
            let files = names.map(|name| common::shipped(&format!("sokoban/{name}.xsb")));
            measure("own", &files[..4], "moves", "astar");
            measure("own", &files, "pushes", "astar");
            measure("own", &files, "pushes", "features");
        }
        Data::Public(folder) => {
            let file = |name| [folder.join("sokoban").join(name)];
            let course = file("course")[0].read_dir().unwrap().map(|entry| entry.unwrap().path());
            let pairs: Vec<_> =
                course.filter(|it| it.extension().is_some_and(|it| it == "init")).collect();
            measure("course", &pairs, "moves", "astar");
            measure("Boxoban", &file("boxoban_hard_000.txt"), "pushes", "astar");
            measure("Microban", &file("microban1.xsb"), "pushes", "astar");
            measure("XSokoban", &file("xsokoban.xsb"), "pushes", "features");
        }
    }
}
