use std::collections::HashMap;

use searchlab::input::Source;

use crate::support::{
    Lab, assert_expected, assert_refused, generate, outcome, public, read, solve,
};

const BRIEF: &str = "A*\n100 200 100\n0 0 0\n3 3 0\n4\n0 0 0 7\n1 1 0 7 10\n2 2 0 7 10\n3 3 0 10\n";
const BRIEF_ANSWER: &str = "42\n4\n0 0 0 0\n1 1 0 14\n2 2 0 14\n3 3 0 14\n";

/// Bellman-Ford over the file's lines, with the moves spelled as the course spells them.
fn brute_force(text: &str, [straight, diagonal]: [i64; 2]) -> Option<i64> {
    let moves: Vec<&str> =
        "X+ X- Y+ Y- Z+ Z- X+Y+ X+Y- X-Y+ X-Y- X+Z+ X+Z- X-Z+ X-Z- Y+Z+ Y+Z- Y-Z+ Y-Z-"
            .split(' ')
            .collect();
    let lines: Vec<Vec<i64>> = text
        .lines()
        .skip(1)
        .map(|line| line.split(' ').map(|it| it.parse().unwrap()).collect())
        .collect();
    let mut costs = HashMap::from([(lines[1].clone(), 0)]);
    for line in lines[4..].iter().cycle().take(lines.len() * lines.len()) {
        let Some(&cost) = costs.get(&line[..3]) else { continue };
        for name in line[3..].iter().map(|&code| moves[code as usize - 1]) {
            let mut to = line[..3].to_vec();
            for part in name.as_bytes().chunks(2) {
                to[usize::from(part[0] - b'X')] += if part[1] == b'+' { 1 } else { -1 };
            }
            let known = costs.entry(to).or_insert(i64::MAX);
            *known = (*known).min(cost + if name.len() == 2 { straight } else { diagonal });
        }
    }
    costs.get(&lines[2]).copied()
}

#[test]
fn strategies_agree_with_brute_force() {
    let mut unsolvable = 0;
    for seed in 0..30 {
        // Dropping lines leaves one-way moves, dead ends and mazes with no way out.
        let whole = generate("maze3d", seed, 4, &[("open", "18")]);
        let kept = whole
            .lines()
            .enumerate()
            .filter(|(number, _)| *number < 6 || !(number + seed as usize).is_multiple_of(4));
        let text: String = kept.flat_map(|(_, line)| [line, "\n"]).collect();
        let (maze, least) = (read("maze3d", &text), brute_force(&text, [10, 14]));
        unsolvable += usize::from(least.is_none());
        for optimal in
            ["ucs", "astar octile3d", "astar euclid", "astar chebyshev", "idastar octile3d"]
        {
            assert_eq!(
                outcome(&solve(&maze, optimal)),
                least.map_or("unsolvable".into(), |it| it.to_string()),
                "{text}{optimal}"
            );
        }
        for shortest in ["bfs", "ids"] {
            assert_eq!(
                solve(&maze, shortest).steps.map(|it| it as i64),
                brute_force(&text, [1, 1])
            );
        }
    }
    assert!((1..25).contains(&unsolvable));
}

#[test]
fn the_courses_whole_job_is_one_command() {
    let lab = Lab::new();
    assert_eq!(
        lab.write("input.txt", BRIEF)
            .run("solve input.txt --output output.txt")
            .exits(0)
            .says("astar")
            .stdout,
        ""
    );
    assert_eq!(lab.text("output.txt"), BRIEF_ANSWER);
    lab.run("check input.txt output.txt --optimal").exits(0);
    lab.write("input.txt", BRIEF.replace("A*", "bfs"))
        .run("solve input.txt --strategy ucs")
        .says("3\n4\n0 0 0 0\n1 1 0 1\n");
    assert_eq!(
        lab.write("input.txt", "UCS\n2 2 2\n0 0 0\n1 1 1\n0")
            .run("solve input.txt")
            .exits(0)
            .stdout,
        "FAIL\n"
    );
    assert_eq!(
        lab.write("input.txt", "UCS\n2 2 2\n1 0 1\n1 0 1\n0").run("solve input.txt").stdout,
        "0\n1\n1 0 1 0\n"
    );
}

#[test]
fn oddities_are_put_right_with_a_warning() {
    let maze = read("maze3d", "UCS\n3 1 1\n0 0 0\n2 0 0\n9\n0 0 0 2\n0 0 0 1\n1 0 0 1 1");
    assert_eq!(outcome(&solve(&maze, "ucs")), "20");
    let warnings: Vec<_> = maze
        .warnings()
        .iter()
        .map(|it| (it.line.unwrap(), it.cause.split(',').next().unwrap()))
        .collect();
    assert_eq!(
        warnings,
        [(5, "the count says 9"), (7, "a point is listed twice"), (6, "a move leaves the box")]
    );
}

#[test]
fn estimates_survive_the_largest_box() {
    let maze = read(
        "maze3d",
        "A*\n4294967295 4294967295 4294967295\n0 0 0\n4294967294 4294967294 0\n1\n0 0 0 7",
    );
    for (heuristic, h) in [
        ("octile3d", 14 * 4_294_967_294u64),
        ("euclid", 14 * 4_294_967_294),
        ("manhattan10", 20 * 4_294_967_294),
    ] {
        assert_eq!(solve(&maze, &format!("astar {heuristic}")).initial_h, Some(h.into()));
    }
}

#[test]
fn the_checker_finds_each_kind_of_fault() {
    for (right, wrong, step, cause) in [
        ("1 1 0 14", "1 1 0 10", Some(1), "costs 14, not 10"),
        ("2 2 0 14", "2 1 0 10", Some(2), "no move to 2 1 0"),
        ("3 3 0 14\n", "", None, "not at the exit"),
        ("\n4\n", "\n3\n", None, "count says 3"),
        ("0 0 0 0", "0 0 0 14", None, "entrance at cost 0"),
        ("42\n4", "42 4", None, "line 1"),
    ] {
        let illegal = read("maze3d", BRIEF)
            .replay(&Source::from_text("out", &BRIEF_ANSWER.replace(right, wrong)))
            .unwrap_err();
        assert!(illegal.step == step && illegal.reason.contains(cause), "{illegal}");
    }
}

#[test]
fn bad_mazes_name_the_line() {
    assert_refused(
        "maze3d",
        &[
            ("DFS\n1 1 1\n0 0 0\n0 0 0\n0", 1, "BFS, UCS or A*"),
            ("BFS\n1 1 1\n0 0 0\n0 0 0", 4, "ends before"),
            ("BFS\n1 0 1\n0 0 0\n0 0 0\n0", 2, "dimension is 0"),
            ("BFS\n100 200 100 00 0\n3 3 0\n0", 2, "needs 3 numbers"),
            ("BFS\n4294967296 1 1", 2, "`4294967296`"),
            ("BFS\n1 1 1\n0 0 0\n0 1 0\n0", 4, "the exit is outside"),
            ("BFS\n1 1 1\n0 0 0\n0 0 0\n1\n\n0 0", 7, "three coordinates"),
            ("BFS\n1 1 1\n0 0 0\n0 0 0\n1\n0 0 0 19", 6, "code 19"),
            ("BFS\n1 1 1\n0 0 0\n0 0 0\n1\n0 0 0 +1", 6, "`+1`"),
        ],
    );
}

#[test]
#[ignore = "needs the public data"]
fn public_mazes_have_their_recorded_answers() {
    assert_expected("maze3d", &public("maze3d"), &["ucs", "AS1", "AS2"], &["bfs", "ids"]);
    let lab = Lab::new();
    for answer in
        std::fs::read_dir(public("maze3d/answers")).unwrap().map(|entry| entry.unwrap().path())
    {
        let maze = public(&format!("maze3d/{}.txt", answer.file_stem().unwrap().display()));
        lab.run(&format!("check {maze} {} --optimal", answer.display())).exits(0);
    }
    for (heuristic, cost) in [("euclid10", 1206), ("manhattan10", 78)] {
        let trap = public(&format!("maze3d/trap-{heuristic}.txt"));
        assert_eq!(
            lab.run(&format!(
                "solve {trap} --strategy astar --heuristic {heuristic} --format json"
            ))
            .json()["cost"],
            cost
        );
    }
}
