//! Criterion benchmarks of the main strategies on each domain, in nodes expanded a second.

mod common;

use std::time::Duration;

use criterion::{Criterion, SamplingMode, Throughput, criterion_group, criterion_main};

/// A file under `instances/`, in the folder of its domain, and what to run on its first level:
/// a strategy, and after a space its heuristic.
const CASES: &[(&str, &[&str])] = &[
    ("endgame/random-07.txt", &["bfs", "dfs", "ids", "ucs", "greedy stones", "astar exposure"]),
    ("maze3d/cube-20.txt", &["ucs", "astar octile3d", "beam octile3d"]),
    ("tiles/eight-farthest.txt", &["bfs", "dls:depth=31", "wastar misplaced"]),
    (
        "tiles/fifteen-hard.txt",
        &["astar manhattan", "idastar manhattan", "idastar linear-conflict", "idastar pdb"],
    ),
    ("sokoban/random-06.xsb", &["ucs", "astar nearest-goal", "astar matching"]),
    ("sokoban/random-10.xsb", &["features"]),
    ("avalam/after-26.csv", &["minimax:depth=4", "alphabeta:depth=6", "super", "mcts"]),
    ("graph/towns-2000.csv", &["ucs", "astar crow"]),
    ("bricks/klotski.txt", &["bfs", "astar blockers"]),
    ("grid/walls-256.scen", &["bfs", "ucs", "astar octile"]),
    ("wedding/guests-120.in", &["maxvalue", "annealing:limit=1000000", "tabu:limit=1000"]),
    ("rpg/pairs-140.level", &["dpll", "cdcl"]),
    ("cnf/random-175.cnf", &["dpll", "walksat", "cdcl"]),
    ("numberlink/random-08.in", &["dfs", "astar detour"]),
    ("numberlink/large-30.txt", &["sweep"]),
    ("westeros/random-10.txt", &["ucs", "astar cover", "query"]),
];

fn domains(criterion: &mut Criterion) {
    for (file, configurations) in CASES {
        let domain = file.split('/').next().unwrap();
        let instance = common::read_file(domain, &common::shipped(file)).remove(0);
        let mut group = criterion.benchmark_group(*file);
        group.sampling_mode(SamplingMode::Flat);
        for configuration in *configurations {
            let mut words = configuration.split(' ');
            let (strategy, heuristic) = (words.next(), words.next());
            // It runs until a limit stops it.
            let nodes = if strategy == Some("mcts") { 20_000 } else { 1 << 40 };
            let run =
                || instance.solve(strategy, heuristic, &common::LIMITS.with_nodes(nodes)).unwrap();
            let report = run();
            let is_whole = !report.status.is_fault() && !report.status.is_limited();
            assert!(is_whole, "{file}, {configuration}: {}", report.detail);
            group.throughput(Throughput::Elements(report.expanded.unwrap()));
            // The run's own clock leaves out set-up and replay.
            group.bench_function(*configuration, |bencher| {
                bencher.iter_custom(|rounds| (0..rounds).map(|_| run().usage.unwrap().wall).sum());
            });
        }
        group.finish();
    }
}

criterion_group! {
    name = benches;
    config = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(300))
        .measurement_time(Duration::from_millis(1200));
    targets = domains
}
criterion_main!(benches);
