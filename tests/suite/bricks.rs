//! Sliding bricks, against a search over plain boards and the recorded answers.

use std::collections::{HashSet, VecDeque};
use std::fs;

use searchlab::catalog::Answer;
use searchlab::input::Source;

use crate::audit::assert_hunted;
use crate::support::*;

const EXAMPLE: &str = "5,4,\n1,-1,-1,1,1,\n1,0,3,4,1,\n1,0,2,2,1,\n1,1,1,1,1,\n";
const MOVES: &str = "(2,left)\n(4,down)\n(3,right)\n(2,up)\n(2,up)\n";
const FINAL_BOARD: &str = "5,4,\n1,2,2,1,1,\n1,0,0,3,1,\n1,0,0,4,1,\n1,1,1,1,1,\n";

/// Breadth-first search over the places of numbered bricks, with no normalisation.
fn brute_force(text: &str) -> String {
    let mut cells = Vec::new();
    for (row, line) in (0i32..).zip(text.lines().skip(1)) {
        let numbers = line.split_terminator(',').map(|field| field.parse::<i32>().unwrap());
        cells.extend((0i32..).zip(numbers).map(|(column, number)| ((row, column), number)));
    }
    let ground = |place| cells.iter().find(|cell| cell.0 == place).map_or(1, |cell| cell.1);
    let start: Vec<_> = cells.iter().copied().filter(|cell| cell.1 > 1).collect();
    let numbers: HashSet<i32> = start.iter().map(|cell| cell.1).collect();
    let (mut seen, mut queue) = (HashSet::from([start.clone()]), VecDeque::from([(start, 0)]));
    while let Some((bricks, moves)) = queue.pop_front() {
        if cells.iter().all(|&(place, number)| number != -1 || bricks.contains(&(place, 2))) {
            return moves.to_string();
        }
        for &number in &numbers {
            for (down, right) in [(1, 0), (-1, 0), (0, 1), (0, -1)] {
                let mut next = bricks.clone();
                let is_legal = next.iter_mut().filter(|cell| cell.1 == number).all(|(place, _)| {
                    *place = (place.0 + down, place.1 + right);
                    let is_taken = bricks.iter().any(|it| it.0 == *place && it.1 != number);
                    !is_taken && ground(*place) != 1 && (ground(*place) != -1 || number == 2)
                });
                if is_legal && seen.insert(next.clone()) {
                    queue.push_back((next, moves + 1));
                }
            }
        }
    }
    "unsolvable".into()
}

#[test]
fn optimal_strategies_agree_with_brute_force() {
    let mut levels: Vec<String> =
        (0..30).map(|seed| generate("bricks", seed, 2 + seed as usize % 2, &[])).collect();
    assert!(levels.iter().all(|text| brute_force(text) != "unsolvable"));
    levels.extend(
        [
            "4,4\n2,2,0,0\n0,2,3,0\n0,3,3,4\n0,0,0,-1",
            "5,3\n3,3,3,0,-1\n3,2,3,0,0\n0,0,0,0,0",
            "3,3\n2,3,0\n0,4,4\n0,0,-1",
            "4,1\n2,3,-1,0",
            "3,1\n2,-1,-1",
            "2,1\n2,0",
        ]
        .map(String::from),
    );
    // Too wide for a packed state.
    let (left, right) = ("0,".repeat(20), "0,".repeat(9));
    levels.push(format!("33,2\n{left}2,2,7,0,{right}\n{left}0,1,0,-1,{right}"));
    for text in levels {
        let (instance, expected) = (read("bricks", &text), brute_force(&text));
        for way in ["bfs", "ids", "astar manhattan", "astar blockers", "astar mismatch-repaired"] {
            assert_eq!(outcome(&solve(&instance, way)), expected, "{way} on\n{text}");
        }
    }
}

#[test]
fn klotski_has_its_known_length_and_states() {
    let (lab, file) = (Lab::new(), own("instances/bricks/klotski.txt"));
    lab.run(&format!("solve {file}")).exits(0).says("117 steps");
    lab.run(&format!("audit {file} --heuristic blockers")).exits(0).says("all 26,919 states");
}

#[test]
fn answers_and_pictures_keep_the_files_numbers() {
    let lab = Lab::new();
    lab.write("level.txt", EXAMPLE).write("gaps.txt", EXAMPLE.replace("3,4", "9,7"));
    assert_eq!(lab.run("solve level.txt").exits(0).stdout, format!("{MOVES}{FINAL_BOARD}"));
    let ran = lab.run("solve gaps.txt --visualize").says("# 2 2 # #\n# . . 9 #\n# . . 7 #");
    assert!(ran.stdout.starts_with("(2,left)\n(7,down)\n(9,right)\n"));
    lab.run("solve gaps.txt --set numbers=renumbered").exits(0).says(MOVES);
    assert_eq!(lab.write("shut.txt", "4,1,\n2,3,-1,0,").run("solve shut.txt").stdout, "FAIL\n");
}

#[test]
fn the_checker_replays_moves_and_compares_the_final_board() {
    let instance = read("bricks", EXAMPLE);
    let replay = |text: &str| instance.replay(&Source::from_text("answer", text));
    let swapped = FINAL_BOARD.replace("0,3", "0,8").replace("0,4", "0,3");
    for text in [
        MOVES.to_owned(),
        MOVES.replace('(', "[").replace(")\n", "] ").replace(',', ", ").to_uppercase(),
        format!("{MOVES}\n{swapped}\n1,234\n16 nodes, 0.5 s"),
        format!("{MOVES}nodes: 16\n{}", &FINAL_BOARD[5..]),
    ] {
        assert!(matches!(replay(&text), Ok(Answer::Solution { steps: 5, .. })), "{text}");
    }
    assert_eq!(replay("FAIL\n30 nodes"), Ok(Answer::NoSolution));
    for (text, fault) in [
        ("(3,up)", "step 1: `(3,up)` is illegal: only the master"),
        ("(2,left)\n(2,left)", "step 2: `(2,left)` is illegal: a wall"),
        ("(2,up)", "another brick"),
        ("(1,up)", "no brick has that number"),
        ("(2,lfet)", "step 1:"),
        ("(2,left)", "does not cover the goal"),
        ("(2,left)\noops\n(4,down)", "line 2"),
        (&format!("{MOVES}(3,left)"), "step 6: `(3,left)` is illegal: the puzzle is already"),
        (&format!("{MOVES}{EXAMPLE}"), "final board"),
        (&format!("{MOVES}{}", FINAL_BOARD.replace("0,4", "0,3")), "final board"),
        (&format!("{MOVES}5,4,\n1,2,2,1,1,"), "final board"),
    ] {
        let illegal = replay(text).unwrap_err().to_string();
        assert!(illegal.contains(fault), "{text}: {illegal}");
    }
}

#[test]
fn the_renumbered_reading_is_a_separate_mode() {
    let lab = Lab::new();
    // Once brick 4 has gone up, it is the first in reading order.
    lab.write("level.txt", "3,2\n0,0,3\n2,4,-1");
    lab.write("answer.txt", "(4,up)\n(3,left)\n(2,right)\n(2,right)");
    lab.run("check level.txt answer.txt").exits(1).says("step 2").says("numbers=renumbered");
    lab.run("check level.txt answer.txt --set numbers=renumbered").exits(0).says("1 worse");
    lab.run("check level.txt answer.txt --set numbers=other").exits(2);
}

#[test]
fn goal_states_are_built_loaded_and_mended() {
    let lab = Lab::new();
    lab.write("level.txt", EXAMPLE);
    let solve =
        |file| lab.run(&format!("solve {file} --heuristic mismatch --format json")).exits(0);
    let built = solve("level.txt").json();
    assert_eq!(built["detail"], "set-up: 15 goal states built");
    let loaded = solve("level.txt").says("15 goal states loaded").json();
    assert_eq!(loaded["expanded"], built["expanded"]);
    let stored = fs::read_dir(lab.path(".cache")).unwrap().next().unwrap().unwrap().path();
    fs::write(stored, "damaged").unwrap();
    solve("level.txt").says("15 goal states built anew");
    solve("level.txt").says("loaded");
    lab.write("level.txt", EXAMPLE.replace("3,4", "3,0"));
    solve("level.txt").says("6 goal states built");

    let mut command = lab.command(&["solve", "level.txt", "--heuristic", "mismatch-repaired"]);
    command.env("SEARCHLAB_CACHE", lab.path("level.txt"));
    Ran::of(&mut command).exits(0).says("warning: cannot write to the cache");
    Ran::of(command.env_remove("SEARCHLAB_CACHE").env("XDG_CACHE_HOME", lab.path("xdg"))).exits(0);
    assert_eq!(fs::read_dir(lab.path("xdg/searchlab")).unwrap().count(), 1);
}

#[test]
fn too_many_goal_states_end_the_run_as_gave_up() {
    let level = format!("40,1\n-1,2,3,4,5,6,7,8,9,10,{}", "0,".repeat(30));
    let report = solve(&read("bricks", &level), "astar mismatch");
    assert_eq!(outcome(&report), "gave_up");
    assert!(report.detail.contains("more than 1000000 goal states"), "{}", report.detail);
}

#[test]
fn the_audit_and_the_hunt_refute_mismatch() {
    let lab = Lab::new();
    lab.write("level.txt", EXAMPLE).run("audit level.txt").exits(0).says("on 13 of 30 states");
    assert_hunted("bricks", "mismatch", 16);
}

#[test]
fn untidy_levels_are_read() {
    let untidy =
        "\u{feff} 5 , 4\r\n\r\n1, -1, -1, 1, 1\r\n1,0,2147483647,\t4,1, \r\n1,0,2,2,1\r\n1,1,1,1,1";
    let lab = Lab::new();
    lab.write("level.txt", untidy).run("solve level.txt").exits(0).says("(2147483647,right)");
}

#[test]
fn bad_levels_name_the_line() {
    assert_refused(
        "bricks",
        &[
            ("", 1, "width,height"),
            ("0,1,\n2,", 1, "two positive integers"),
            ("2,1,1,\n2,0,", 1, "two positive integers"),
            ("9999999,9999999,\n2,", 1, "too large"),
            ("2,2,\n2,0,", 2, "expected 2 rows, found 1"),
            ("2,1,\n2,0,\n0,0,", 3, "one row too many"),
            ("1,2,\n2,0,", 2, "expected 1 cells, found 2 (the header gives the width first)"),
            ("3,1,\n2,,0,", 2, "empty"),
            ("2,1,\n2,0.5,", 2, "`0.5`"),
            ("2,1,\n2,-2,", 2, "`-2`"),
            ("2,1,\n2,2147483648,", 2, "`2147483648`"),
            ("2,1,\n3,-1,", 2, "no master"),
            ("2,2,\n3,2,\n0,3,", 3, "brick 3 is not connected"),
        ],
    );
}

#[test]
#[ignore = "needs the public data"]
fn public_levels_have_their_recorded_lengths_and_states() {
    assert_expected("bricks", &public("bricks"), &["AS1", "AS2"], &["bfs"]);
    let lab = Lab::new();
    for row in csv_rows(public("bricks/expected.csv")).iter().filter(|it| it["status"] != "invalid")
    {
        let file = public(&format!("bricks/{}", row["file"]));
        let flags = "--heuristic blockers --node-limit 4000000 --time-limit 600s --format json";
        let audit = lab.run(&format!("audit {file} {flags}")).exits(0).json();
        assert_eq!(audit["states"].to_string(), row["reachable_states"], "{file}");
        assert_eq!(audit["consistent"], true, "{file}");
    }
}

#[test]
#[ignore = "needs the public data"]
fn published_answers_and_known_audits_hold() {
    let lab = Lab::new();
    for level in ["SBP-level1", "SBP-bricks-level7"] {
        let check = |kind, numbers| {
            let answer = public(&format!("bricks/answers/{level}.{kind}.out"));
            let file = public(&format!("bricks/{level}.txt"));
            lab.run(&format!("check {file} {answer} --optimal --set numbers={numbers}"))
        };
        check("own-numbers", "file").exits(0);
        check("renumbered", "renumbered").exits(0);
        check("renumbered", "file").exits(1);
    }
    for (level, violations) in [("SBP-level0", "13 of 30"), ("SBP-level1", "35 of 147")] {
        let file = public(&format!("bricks/{level}.txt"));
        lab.run(&format!("audit {file}")).exits(0).says(&format!("on {violations} states"));
    }
}
