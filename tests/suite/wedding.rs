//! Wedding seating, and what local search adds to the results and the report.

use std::fs;
use std::time::Duration;

use searchlab::Limits;

use crate::support::{
    self, Lab, assert_refused, csv_rows, generate, outcome, own, public, read, solve,
};

const EXAMPLE: &str = include_str!("../../instances/wedding/example.in");
const EXAMPLE_ANSWER: &str = "2\n0 2 4\n1 3 5\n3\n2 3 4\n0 1 5\n";

type Tables = Vec<Vec<usize>>;

/// The rules with no tables and no shortcut.
struct Plain {
    likes: Vec<Vec<i64>>,
    seats: usize,
}

impl Plain {
    fn of(text: &str) -> Self {
        let row = |line: &str| line.split(' ').map(|word| word.parse().unwrap()).collect();
        let rows: Vec<Vec<i64>> = text.lines().map(row).collect();
        Self { seats: (rows[0][0] / rows[1][0]) as usize, likes: rows[2..].to_vec() }
    }

    fn value(&self, tables: &Tables) -> i64 {
        let likes = |p: usize, table: &[usize]| -> i64 {
            table.iter().filter(|&&q| q != p).map(|&q| self.likes[p][q]).sum()
        };
        tables.iter().flat_map(|table| table.iter().map(|&p| likes(p, table))).sum()
    }

    fn start(&self) -> Tables {
        let (mut left, mut tables): (Vec<usize>, Tables) =
            ((0..self.likes.len()).collect(), vec![]);
        while !left.is_empty() {
            left.sort();
            let host = left[0];
            left[1..].sort_by_key(|&guest| -self.likes[host][guest]);
            tables.push(left.drain(..self.seats).collect());
        }
        tables.iter_mut().for_each(|table| table.sort());
        tables
    }

    fn ranked_neighbours(&self, tables: &Tables) -> Vec<Tables> {
        let mut neighbours = Vec::new();
        for (a, b) in (0..self.likes.len()).flat_map(|a| (0..a).map(move |b| (a, b))) {
            let mut seats = tables.concat();
            seats.swap(a, b);
            let mut next: Tables = seats.chunks(self.seats).map(<[usize]>::to_vec).collect();
            next.iter_mut().for_each(|table| table.sort());
            neighbours.extend((a / self.seats != b / self.seats).then_some(next));
        }
        neighbours.sort_by_cached_key(|next| (-self.value(next), next.concat()));
        neighbours
    }

    /// The answer and the best step, when `pick` chooses among so many ranked neighbours.
    fn walk(&self, limit: usize, mut pick: impl FnMut(usize) -> usize) -> (String, u64) {
        let mut visited = vec![self.start()];
        while visited.len() <= limit && self.seats < self.likes.len() {
            let mut ranked = self.ranked_neighbours(visited.last().unwrap());
            visited.push(ranked.swap_remove(pick(ranked.len())));
        }
        let best = visited.iter().max_by_key(|tables| self.value(tables)).unwrap();
        let step = visited.iter().position(|tables| self.value(tables) == self.value(best));
        let block = |tables: &Tables| {
            let rows = format!("{tables:?}").replace("], [", "\n").replace(['[', ']', ','], "");
            format!("{}\n{rows}\n", self.value(tables))
        };
        (block(&visited[0]) + &block(best), step.unwrap() as u64)
    }

    fn optimum(&self, seats: &mut Vec<usize>, placed: usize) -> i64 {
        let swapped = |other| {
            seats.swap(placed, other);
            let value = self.optimum(seats, placed + 1);
            seats.swap(placed, other);
            value
        };
        let best = (placed..self.likes.len()).map(swapped).max();
        best.unwrap_or_else(|| self.value(&seats.chunks(self.seats).map(<[_]>::to_vec).collect()))
    }
}

#[test]
fn climbing_follows_the_plain_rules_through_every_tie() {
    let shapes =
        [(1, "1"), (4, "1"), (4, "4"), (6, "3"), (8, "2"), (12, "3"), (12, "4"), (12, "6")];
    for (seed, (guests, tables)) in (0..).zip(shapes.into_iter().cycle().take(64)) {
        let affinity = ["0", "1", "1", "5", "1000000000"][seed as usize % 5];
        let text = generate("wedding", seed, guests, &[("tables", tables), ("affinity", affinity)]);
        let (instance, plain) = (read("wedding", &text), Plain::of(&text));
        let mut random = searchlab::Random::new(1);
        for (strategy, width) in [("maxvalue:limit=15", 1), ("randomized_maxvalue:limit=15", 5)] {
            let report = solve(&instance, strategy);
            let expected =
                plain.walk(15, |count| if width == 1 { 0 } else { random.below(count.min(width)) });
            assert_eq!(
                (report.answer.unwrap(), report.steps.unwrap()),
                expected,
                "{strategy}\n{text}"
            );
        }
    }
}

#[test]
fn annealing_tabu_and_check_agree_with_brute_force() {
    let lab = Lab::new();
    for seed in 0..6 {
        let text = generate("wedding", seed, 8, &[("tables", ["2", "4"][seed as usize % 2])]);
        let best = Plain::of(&text).optimum(&mut (0..8).collect(), 0);
        for strategy in ["annealing:limit=20000", "tabu:limit=500"] {
            let report = solve(&read("wedding", &text), strategy);
            assert_eq!(outcome(&report), best.to_string(), "{strategy}\n{text}");
            lab.write("answer", report.answer.unwrap());
        }
        lab.write("party.in", &text).run("check party.in answer --optimal").exits(0);
    }
}

#[test]
fn the_example_is_solved_drawn_and_checked() {
    let lab = Lab::new();
    lab.write("party.txt", EXAMPLE.replace(' ', " \t").replace('\n', "\r\n\r\n"));
    let ran = lab.run("solve party.txt --strategy maxvalue --visualize").exits(0);
    assert_eq!(ran.says("table 1 ( 0 2 4 ) +8").stdout, EXAMPLE_ANSWER);
    for (answer, code, words) in [
        (EXAMPLE_ANSWER, 0, "legal and optimal: value 3"),
        ("2\n4 2 0\n1 3 5\n", 0, "1 worse than the optimum of 3"),
        ("4\n2 3 4\n0 1 5\n", 1, "it claims 4, but is worth 3"),
        ("3\n2 3 4\n0 1 4\n", 1, "guest 4 is seated twice"),
        ("3\n2 3 4\n0 1 6\n", 1, "no guest `6`"),
        ("3\n2 3 4 5\n0 1\n", 1, "a table seats 3"),
        ("3\n2 3 4\n", 1, "found 2 lines"),
        ("3\n2 3 4\n0 1 5\n3\n2 3 4\n0 1 5\n", 1, "not the greedy one"),
        ("1\n0 2 4\n1 3 5\n3\n2 3 4\n0 1 5\n", 1, "is worth 2"),
    ] {
        lab.write("answer", answer).run("check party.txt answer").exits(code).says(words);
    }
}

#[test]
fn invalid_files_are_refused() {
    assert_refused(
        "wedding",
        &[
            ("0\n1\n", 1, "number of guests"),
            ("99999999999\n1\n", 1, "number of guests"),
            ("2\n-1\n", 2, "number of tables"),
            ("3\n2\n", 2, "do not divide"),
            ("2\n1\n0 1\n", 3, "expected 2 rows"),
            ("1\n1\n0\n0\n", 4, "one more"),
            ("2\n1\n0 1 2\n1 0\n", 3, "found 3"),
            ("2\n1\n0 1\n1\n", 4, "found 1"),
            ("2\n1\n0 1.5\n1 0\n", 3, "not an integer"),
            ("2\n1\n0 2147483648\n1 0\n", 3, "32-bit"),
        ],
    );
    let extreme = read("wedding", "2\n1\n9 -2147483648\n-2147483648 9");
    assert_eq!(outcome(&solve(&extreme, "tabu")), "-4294967296");
}

#[test]
fn a_limit_is_the_budget_of_an_anytime_strategy_and_stops_the_others() {
    let instance = read("wedding", &generate("wedding", 1, 20, &[]));
    let run = |strategy, limits| instance.solve(Some(strategy), None, &limits).unwrap();
    for strategy in ["annealing", "tabu"] {
        let counted = run(strategy, Limits::NONE.with_nodes(777));
        assert_eq!((counted.status.name(), counted.expanded), ("solved", Some(777)));
        let timed = run(strategy, Limits::NONE.with_time(Duration::from_millis(30)));
        assert_eq!(timed.status.name(), "solved");
        assert!(timed.detail.contains("the time limit"), "{}", timed.detail);
    }
    assert_eq!(outcome(&run("maxvalue", Limits::NONE.with_nodes(99))), "node_limit");
    assert_eq!(outcome(&run("tabu", Limits::NONE.with_memory_bytes(100))), "memory_limit");
}

#[test]
fn the_default_time_limit_of_run_is_no_budget() {
    let lab = Lab::new();
    lab.write("party.in", EXAMPLE).run("run party.in --strategy tabu --out out").exits(0);
    assert_eq!(lab.rows("out/runs.csv")[0]["expanded"], "5000");
}

#[test]
fn traces_survive_a_resume_and_the_report_shows_the_spread() {
    let lab = Lab::new();
    let file = own("instances/wedding/guests-040.in");
    let run = |flags: &str| {
        lab.run(&format!("run {file} --strategy randomized_maxvalue {flags}")).exits(0)
    };
    run("--seed 1-3 --out whole");
    run("--seed 1-2 --out parts");
    lab.write("parts/traces.jsonl", lab.text("parts/traces.jsonl") + "{\"format\":1,\"dom");
    run("--seed 1-3 --out parts").says("kept 2 finished runs");
    lab.run("report parts").exits(0);
    for name in ["traces.jsonl", "charts/wedding-trace-1.svg"] {
        assert_eq!(lab.text(&format!("parts/{name}")), lab.text(&format!("whole/{name}")));
    }

    let mut values = Vec::new();
    for (line, row) in lab.text("parts/traces.jsonl").lines().zip(lab.rows("parts/runs.csv")) {
        let trace: serde_json::Value = serde_json::from_str(line).unwrap();
        assert_eq!(trace["points"].as_array().unwrap().len(), 101);
        assert_eq!(
            trace["points"][row["steps"].parse::<usize>().unwrap()][1].to_string(),
            row["cost"]
        );
        values.push(row["cost"].parse::<f64>().unwrap());
    }
    let mean = values.iter().sum::<f64>() / 3.0;
    let spread = (values.iter().map(|value| (value - mean).powi(2)).sum::<f64>() / 2.0).sqrt();
    assert!(spread > 0.0, "the seeds made no difference");
    let report = lab.text("parts/REPORT.md").replace(' ', "");
    assert!(report.contains(&format!("|3|{mean:.1}|{spread:.1}|")), "{report}");
}

#[test]
#[ignore = "needs the public data"]
fn maxvalue_matches_the_references_byte_for_byte() {
    let lab = Lab::new();
    for row in csv_rows(public("wedding/expected.csv")) {
        let file = public(&format!("wedding/{}", row["file"]));
        let sibling = |extension| format!("{}{extension}", file.trim_end_matches("in"));
        let ran = lab.run_words(&["solve", &file, "--strategy", "maxvalue", "--format", "json"]);
        let found = ran.exits(0).json();
        assert_eq!(found["answer"], fs::read_to_string(sibling("out")).unwrap());
        assert_eq!(found["cost"].to_string(), row["maxvalue_100"]);
        if row["file"] == "simple.in" {
            lab.run_words(&["check", &file, &sibling("out"), "--optimal"]).exits(0);
            continue;
        }
        let checked = lab.run_words(&["check", &file, &sibling("best"), "--format", "json"]);
        assert_eq!(checked.exits(0).json()["cost"].to_string(), row["best_known"]);
    }
}

#[test]
#[ignore = "needs the public data"]
fn tabu_comes_close_to_the_best_known() {
    for row in csv_rows(public("wedding/expected.csv")) {
        let text = fs::read_to_string(public(&format!("wedding/{}", row["file"]))).unwrap();
        let report = support::solve(&read("wedding", &text), "tabu:limit=60000");
        let share = report.cost.unwrap().to_f64() / row["best_known"].parse::<f64>().unwrap();
        assert!(share >= if row["file"] == "64_16.in" { 1.0 } else { 0.995 }, "{row:?}: {share}");
    }
}
