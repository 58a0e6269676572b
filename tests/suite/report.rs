use std::fs;

use crate::endgame::BRIEF;
use crate::support::{Lab, own};

fn finished() -> Lab {
    let lab = Lab::new();
    lab.write("grid.txt", BRIEF).run("run grid.txt --strategy ucs,astar --heuristic no-warriors,stones-plus-5 --node-limit 40000 --audit").exits(0);
    lab
}

#[test]
fn a_rebuild_gives_the_same_bytes_and_keeps_the_prose() {
    let lab = finished();
    let (report, chart) = (lab.text("REPORT.md"), lab.text("results/charts/endgame-time.svg"));
    let values = |cost: &str, violations: &str| {
        format!(
            "\r\nWe found <!-- searchlab:begin run cost grid.txt ucs -->{cost}<!-- searchlab:end --> and \
             <!-- searchlab:begin verdict violations grid.txt stones-plus-5 -->{violations}<!-- searchlab:end -->."
        )
    };
    fs::remove_dir_all(lab.path("results/charts")).unwrap();
    fs::remove_file(lab.path("grid.txt")).unwrap();
    lab.write(
        "REPORT.md",
        format!("Mine.\n{}{}", report.replace("| ucs |", "| edited |"), values("", "old")),
    )
    .run("report")
    .exits(0);
    assert_eq!(lab.text("REPORT.md"), format!("Mine.\n{report}{}", values("56", "24")));
    assert_eq!(lab.text("results/charts/endgame-time.svg"), chart);
    assert!(report.contains("h = 5, but this plan costs 0: snap") && !report.contains("tiles"));
}

#[test]
fn a_report_with_a_lost_marker_is_left_alone() {
    let lab = finished();
    let broken = lab.text("REPORT.md").replacen("<!-- searchlab:end -->", "my words", 1);
    lab.write("REPORT.md", &broken).run("report").exits(2).says("lost its end marker");
    assert_eq!(lab.text("REPORT.md"), broken);
}

#[test]
fn a_limited_run_is_shown_as_such_and_enters_no_mean() {
    let lab = Lab::new();
    lab.write("grid.txt", BRIEF)
        .run("run grid.txt --strategy ucs,astar --heuristic no-warriors --node-limit 5000")
        .exits(0);
    assert!(lab.text("REPORT.md").contains("| ucs |  | 0/1 | 1 node limit | 0 | – | – | – | – |"));
    assert!(lab.text("results/tables/endgame.md").contains("≥ 5,000 (node limit)"));
    assert!(lab.text("results/charts/endgame-expanded.svg").contains("at a limit"));
    lab.run("run grid.txt --node-limit 0").exits(0);
    assert!(
        lab.text("REPORT.md").contains("No instance was solved")
            && !lab.path("results/charts/endgame-cost.svg").exists()
    );
}

#[test]
fn the_means_are_those_of_the_rows() {
    let lab = Lab::new();
    lab.run(&format!("run {} --strategy bfs", own("instances/tiles/eight.txt"))).exits(0);
    let rows = lab.rows("results/runs.csv");
    let product: f64 = rows.iter().map(|row| row["expanded"].parse::<f64>().unwrap()).product();
    let line = lab
        .text("REPORT.md")
        .lines()
        .find(|line| line.starts_with("| bfs"))
        .unwrap()
        .replace(',', "");
    assert!(
        line.starts_with(&format!("| bfs |  | 3/3 |  | 3 | {} |", product.cbrt().round())),
        "{line}"
    );
}

#[test]
fn names_stay_text_everywhere() {
    let lab = Lab::new();
    let name = "=<b>|*x*<!-- searchlab:end -->";
    lab.write(
        "@map.csv",
        format!("start,```\ngoal,{name}\nfrom,to\n```,{name}\nnode,{name}\n```,5\n{name},0"),
    );
    lab.run("run @map.csv --strategy astar --audit").exits(1);
    assert_eq!(lab.rows("results/runs.csv")[0]["heuristic"], format!("'{name}"));
    assert_eq!(lab.rows("results/audit.csv")[0]["instance"], "'@map.csv");
    let report = lab.text("REPORT.md");
    assert!(
        report.contains("| astar | =&lt;b&gt;\\|\\*x\\*&lt;!--") && report.contains("````text")
    );
    assert!(lab.text("results/charts/graph-expanded.svg").contains("=&lt;b&gt;"));
    lab.run("run @map.csv --strategy astar --audit").exits(1).says("kept 2");
    assert_eq!(lab.text("REPORT.md"), report);
}

#[test]
fn a_csv_that_went_through_a_spreadsheet_still_reports() {
    let lab = finished();
    let (report, table) = (lab.text("REPORT.md"), lab.text("results/runs.csv"));
    let european = table.replace(',', ";").replace(";0.", ";0,").replace('\n', "\r\n");
    lab.write("results/runs.csv", format!("\u{FEFF}{}", european.trim_end()))
        .run("report")
        .exits(0);
    assert_eq!(lab.text("REPORT.md"), report);
    let expanded = &lab.write("results/runs.csv", &table).rows("results/runs.csv")[2]["expanded"];
    lab.write("results/runs.csv", table.replace(expanded, "3.4E+04"))
        .run("report")
        .exits(2)
        .says("column expanded");
}

#[test]
fn the_committed_report_is_that_of_the_committed_results() {
    let lab = Lab::new();
    for file in [
        "REPORT.md",
        "results/meta.json",
        "results/runs.csv",
        "results/audit.json",
        "results/traces.jsonl",
    ] {
        lab.copy(file, file);
    }
    let report = lab.text("REPORT.md");
    lab.run("report").exits(0);
    assert_eq!(lab.text("REPORT.md"), report);
    assert!(!report.contains("-->–<!--"), "the prose names a value that the results lack");
}
