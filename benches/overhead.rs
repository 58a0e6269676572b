//! What the harness itself costs: the real binary on runs that take next to no time, report included.
//!
//! `cargo bench --bench overhead -- --full` makes 10,000 isolated runs in place of 2,000.

mod common;

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

/// Makes this executable run the command that follows, and print what that used. The system adds up
/// over all children, so each measurement needs a parent of its own.
const MEASURE: &str = "--measure";
/// Each board gets this many runs.
const STRATEGIES: [&str; 5] = ["bfs", "ucs", "greedy", "astar", "idastar"];
const BOARDS_PER_FILE: usize = 1000;

struct Used {
    cpu_seconds: f64,
    wall_seconds: f64,
    peak_bytes: f64,
}

fn main() {
    let words: Vec<String> = std::env::args().skip(1).collect();
    if words.first().is_some_and(|word| word == MEASURE) {
        return measure(&words[1..]);
    }
    if common::data().is_none() {
        return;
    }
    // Tiles need only a move or two from these.
    let trivial = ["1 0 2 3 4 5 6 7 8", "3 1 2 0 4 5 6 7 8", "1 2 0 3 4 5 6 7 8"];
    println!("Overhead of `run`, report included (targets: 0.2 ms, and 5 ms with --isolate)");
    println!("   runs  flags       CPU/run    wall     peak  bytes/run  REPORT.md  charts, tables");
    let isolated = if words.iter().any(|word| word == "--full") { 10_000 } else { 2000 };
    for (runs, flags) in [(10_000, ""), (100_000, ""), (isolated, "--isolate")] {
        let folder = experiment(&trivial, runs);
        let used = run(folder.path(), runs, flags);
        let size = |name: &str| bytes_under(&folder.path().join("out").join(name)) >> 10;
        println!(
            "{runs:>7}  {flags:<9} {:>6.3} ms {:>5.2} s {:>4.0} MiB {:>10.0} {:>6} KiB {:>11} KiB",
            used.cpu_seconds * 1e3 / runs as f64,
            used.wall_seconds,
            common::mebibytes(used.peak_bytes as u64),
            used.peak_bytes / runs as f64,
            size("REPORT.md"),
            size("charts") + size("tables"),
        );
    }

    two_workers(5000, 20_000);
    two_workers(1000, 200_000);
}

/// Small searches, which a node limit keeps small. The machine's own ceiling is the gain from two
/// separate programs side by side.
fn two_workers(runs: usize, node_limit: usize) {
    let boards = ["7 2 4 5 0 6 8 3 1", "3 1 2 6 8 4 0 7 5", "1 4 2 6 5 8 7 3 0"];
    let folders = [(); 2].map(|()| experiment(&boards, runs));
    let seconds = |side: usize, jobs: usize| {
        run(folders[side].path(), runs, &format!("--jobs {jobs} --node-limit {node_limit}"))
            .wall_seconds
    };
    let round = |_| {
        let side_by_side = std::thread::scope(|scope| {
            let other = scope.spawn(|| seconds(1, 1));
            (seconds(0, 1) + other.join().unwrap()) / 2.0
        });
        [seconds(0, 1), seconds(0, 2), side_by_side]
    };
    let rounds: Vec<_> = (0..3).map(round).collect();
    let [one, two, side_by_side] =
        [0, 1, 2].map(|at| common::median(rounds.iter().map(|it| it[at]).collect()));
    println!(
        "{runs} runs of {:.2} ms: two workers are {:.2} times as fast as one (target: 1.8); \
         two separate programs do {:.2} times the work of one",
        one * 1e3 / runs as f64,
        one / two,
        2.0 * one / side_by_side
    );
}

/// A folder with enough of `boards` for so many runs.
fn experiment(boards: &[&str], runs: usize) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    let levels: Vec<&str> = boards.iter().copied().cycle().take(runs / STRATEGIES.len()).collect();
    fs::create_dir(folder.path().join("tiles")).unwrap();
    for (number, levels) in levels.chunks(BOARDS_PER_FILE).enumerate() {
        fs::write(folder.path().join(format!("tiles/{number}.txt")), levels.join("\n")).unwrap();
    }
    folder
}

fn run(folder: &Path, runs: usize, flags: &str) -> Used {
    let _ = fs::remove_dir_all(folder.join("out"));
    let line = format!(
        "run tiles --strategy {} --heuristic manhattan --out out {flags}",
        STRATEGIES.join(",")
    );
    let mut command = Command::new(std::env::current_exe().unwrap());
    command.arg(MEASURE).args(line.split_whitespace()).current_dir(folder);
    let printed =
        String::from_utf8(command.stderr(Stdio::inherit()).output().unwrap().stdout).unwrap();
    let rows = fs::read_to_string(folder.join("out/runs.csv")).unwrap().lines().count() - 1;
    assert_eq!(rows, runs);
    let numbers: Vec<f64> = printed.split_whitespace().map(|it| it.parse().unwrap()).collect();
    Used { cpu_seconds: numbers[0], wall_seconds: numbers[1], peak_bytes: numbers[2] }
}

fn measure(words: &[String]) {
    let started = Instant::now();
    let mut command = Command::new(env!("CARGO_BIN_EXE_searchlab"));
    let output = command.args(words).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let (cpu_seconds, peak_bytes) = used_by_children();
    println!("{cpu_seconds} {} {peak_bytes}", started.elapsed().as_secs_f64());
}

/// CPU seconds and the largest resident size in bytes.
#[cfg(unix)]
fn used_by_children() -> (f64, f64) {
    use nix::sys::resource::{UsageWho, getrusage};
    use nix::sys::time::TimeValLike;
    let usage = getrusage(UsageWho::RUSAGE_CHILDREN).unwrap();
    let microseconds = (usage.user_time() + usage.system_time()).num_microseconds();
    let unit = if cfg!(target_vendor = "apple") { 1.0 } else { 1024.0 };
    (microseconds as f64 / 1e6, usage.max_rss() as f64 * unit)
}

#[cfg(not(unix))]
fn used_by_children() -> (f64, f64) {
    (f64::NAN, f64::NAN)
}

fn bytes_under(path: &Path) -> u64 {
    match fs::read_dir(path) {
        Ok(entries) => entries.map(|entry| bytes_under(&entry.unwrap().path())).sum(),
        Err(_) => fs::metadata(path).map_or(0, |metadata| metadata.len()),
    }
}
