//! How fast `super` visits positions, and how long its exact endgames take.

mod common;

use std::time::Duration;

use searchlab::catalog::{Options, RunReport};
use searchlab::input::Source;

const ENDGAMES: u64 = 200;

fn after_random_moves(moves: usize, seed: u64, time: Duration) -> RunReport {
    let source = Source::from_text("position", &common::generate("avalam", seed, moves, &[]));
    let position = common::read("avalam", &source, &Options::default()).remove(0);
    position.solve(Some("super"), None, &common::LIMITS.with_time(time)).unwrap()
}

fn main() {
    if common::data().is_none() {
        return;
    }
    for moves in [0, 9, 16, 21] {
        let report = after_random_moves(moves, 1, Duration::from_secs(1));
        let rate = report.generated.unwrap() as f64
            / report.usage.unwrap().cpu.unwrap().as_secs_f64()
            / 1e6;
        println!(
            "super after {moves} moves: {rate:.1} M positions a second, depth {}",
            report.steps.unwrap()
        );
    }
    for moves in [25, 26] {
        let reports: Vec<_> = (0..ENDGAMES)
            .map(|seed| after_random_moves(moves, seed, Duration::from_secs(30)))
            .collect();
        let seconds: Vec<f64> =
            reports.iter().map(|report| report.usage.unwrap().cpu.unwrap().as_secs_f64()).collect();
        let (exact, longest) = (
            reports.iter().filter(|report| report.claims_optimal).count(),
            seconds.iter().copied().fold(0.0, f64::max),
        );
        println!(
            "super after {moves} moves: {exact} of {ENDGAMES} exact, median {:.3} s, longest {longest:.3} s",
            common::median(seconds)
        );
    }
}
