//! Nothing in a results folder is lost, and nothing of the user's is touched.

use std::fs;
use std::process::Stdio;

use crate::endgame::BRIEF;
use crate::support::{Lab, repeatable, wait_until};

fn finished() -> Lab {
    let lab = Lab::new();
    lab.write("grid.txt", BRIEF).run("run grid.txt --strategy AS1,AS2").exits(0);
    lab
}

fn archives(lab: &Lab) -> Vec<String> {
    let entries =
        fs::read_dir(lab.path("results/archive")).unwrap().map(|entry| entry.unwrap().path());
    entries.filter(|path| path.is_dir()).map(|path| path.display().to_string()).collect()
}

#[test]
fn finished_rows_are_kept_and_other_plans_add_to_them() {
    let lab = finished();
    let before = lab.text("results/runs.csv");
    lab.write("grid.txt", format!("\u{FEFF}{BRIEF}\r\n"))
        .run("run grid.txt --strategy AS1,AS2")
        .says("kept 2 finished runs");
    assert_eq!(lab.text("results/runs.csv"), before);
    lab.run("run grid.txt --strategy GR1").exits(0);
    assert!(
        lab.text("results/runs.csv").starts_with(&before)
            && lab.rows("results/runs.csv").len() == 3
    );
}

#[test]
fn other_limits_or_a_changed_instance_move_rows_to_the_archive() {
    let lab = finished();
    let before = lab.text("results/runs.csv");
    lab.run("run grid.txt --strategy AS1 --time-limit 9s").exits(0).says("other limits");
    assert_eq!(fs::read_to_string(format!("{}/runs.csv", archives(&lab)[0])).unwrap(), before);
    lab.write("grid.txt", "2,5;0,0;1,4;;")
        .run("run grid.txt --strategy AS1 --time-limit 9s")
        .exits(0)
        .says("1 result whose");
    assert_eq!(lab.rows("results/runs.csv")[0]["cost"], "10");
    assert_eq!(archives(&lab).len(), 2);
    for archive in archives(&lab) {
        lab.run_words(&["report", &archive]).exits(0);
        assert!(fs::read_to_string(format!("{archive}/REPORT.md")).unwrap().contains("| 56 |"));
    }
}

#[test]
fn a_torn_last_row_is_run_again() {
    let lab = finished();
    let (whole, rows) = (lab.text("results/runs.csv"), repeatable(lab.rows("results/runs.csv")));
    for cut in [1, 6, 45, 100] {
        lab.write("results/runs.csv", &whole[..whole.len() - cut])
            .run("run grid.txt --strategy AS1,AS2")
            .exits(0)
            .says("kept 1");
        assert_eq!(repeatable(lab.rows("results/runs.csv")), rows);
    }
}

#[test]
fn a_killed_experiment_resumes_and_a_running_one_holds_its_folder() {
    let lab = finished();
    let line = "run grid.txt --strategy ucs --repeat 150 --jobs 1 --out long";
    let mut running =
        lab.command(&line.split(' ').collect::<Vec<_>>()).stdout(Stdio::null()).spawn().unwrap();
    wait_until(|| {
        fs::read_to_string(lab.path("long/runs.csv")).is_ok_and(|text| text.lines().count() > 3)
    });
    running.kill().unwrap();
    running.wait().unwrap();
    lab.run(line).exits(0).says("kept");
    let repeats: Vec<u32> =
        lab.rows("long/runs.csv").iter().map(|row| row["repeat"].parse().unwrap()).collect();
    assert_eq!(repeats, (1..=150).collect::<Vec<_>>());

    let endless = "run grid.txt --strategy ucs --repeat 100000 --jobs 1 --out busy";
    let mut running =
        lab.command(&endless.split(' ').collect::<Vec<_>>()).stdout(Stdio::null()).spawn().unwrap();
    wait_until(|| lab.path("busy/runs.csv").exists());
    let second = lab.run("run grid.txt --strategy AS1 --out busy");
    running.kill().unwrap();
    running.wait().unwrap();
    second.exits(2).says("in use");
}

#[test]
fn the_users_own_files_are_never_replaced() {
    for file in
        ["REPORT.md", "results/runs.csv", "results/meta.json", "results/charts/endgame-cost.svg"]
    {
        let lab = Lab::new();
        lab.write("grid.txt", BRIEF)
            .write(file, "mine")
            .run("run grid.txt --strategy AS1")
            .exits(2)
            .says("--out");
        assert_eq!(lab.text(file), "mine");
        assert!(file.ends_with("runs.csv") || !lab.path("results/runs.csv").exists());
    }
    let lab = finished();
    lab.write("results/charts/mine.svg", "mine")
        .run("run grid.txt --strategy AS1 --fresh")
        .exits(0);
    assert_eq!(lab.text("results/charts/mine.svg"), "mine");
}

#[test]
fn a_folder_of_a_newer_format_is_refused_untouched() {
    let lab = finished();
    let newer = lab.text("results/meta.json").replace("\"format\": 1", "\"format\": 2");
    lab.write("results/meta.json", &newer)
        .run("run grid.txt --fresh")
        .exits(2)
        .says("newer version");
    lab.run("report").exits(2).says("newer version");
    assert_eq!(lab.text("results/meta.json"), newer);
}

#[test]
fn an_output_file_never_takes_the_place_of_results_or_of_an_earlier_answer() {
    let lab = finished();
    lab.run("solve grid.txt --output results/runs.csv").exits(2).says("stored results");
    lab.write("out.txt", "earlier").run("solve grid.txt --node-limit 1 --output out.txt").exits(3);
    assert_eq!((lab.text("out.txt").as_str(), lab.rows("results/runs.csv").len()), ("earlier", 2));
}

#[test]
fn a_sample_does_not_replace_an_exhaustive_verdict() {
    let lab = Lab::new();
    lab.write("board.txt", "1 0 2 3 4 5 6 7 8");
    for limit in ["--node-limit 100", "", "--node-limit 100"] {
        lab.run(&format!("audit board.txt --heuristic pair-conflict --out kept {limit}")).exits(0);
    }
    let row = &lab.rows("kept/audit.csv")[0];
    assert_eq!([&row["exhaustive"], &row["violations"]], ["true", "7"]);
}
