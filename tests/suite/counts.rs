//! The gate on what is exact: node counts and memory for a fixed suite. It says only that something
//! changed; other tests say what is right. To accept a change: `SEARCHLAB_ACCEPT=1 cargo test counts`.

use crate::support::{Lab, Row, csv_rows, own};

const ACCEPTED: &str = "tests/data/counts/accepted.csv";
const EXACT: [&str; 11] = [
    "instance",
    "strategy",
    "heuristic",
    "status",
    "cost",
    "expanded",
    "expanded_before_last_layer",
    "generated",
    "reopened",
    "evaluated",
    "max_frontier",
];

fn exact(row: &Row) -> [&str; 11] {
    EXACT.map(|column| row[column].trim_start_matches("../../../instances/"))
}

fn peak_bytes(row: &Row) -> u64 {
    row["peak_bytes"].parse().unwrap()
}

fn accept(rows: &[Row]) {
    let mut file = csv::Writer::from_path(own(ACCEPTED)).unwrap();
    file.write_record(EXACT.into_iter().chain(["peak_bytes"])).unwrap();
    for row in rows {
        file.write_record(exact(row).into_iter().chain([row["peak_bytes"].as_str()])).unwrap();
    }
}

#[test]
fn counts_and_bytes_per_state_are_the_accepted_ones() {
    let lab = Lab::new();
    lab.run_words(&["run", &own("tests/data/counts/experiment.toml"), "--out", "out"]).exits(0);
    let rows = lab.rows("out/runs.csv");
    if std::env::var_os("SEARCHLAB_ACCEPT").is_some() {
        accept(&rows);
    }
    let accepted = csv_rows(own(ACCEPTED));
    let advice = "if that is meant, run SEARCHLAB_ACCEPT=1 cargo test counts";
    assert_eq!(rows.len(), accepted.len(), "the runs changed; {advice}");
    for (row, accepted) in rows.iter().zip(&accepted) {
        assert_eq!(exact(row), exact(accepted), "a count changed; {advice}");
        // The counts are equal, so this is bytes a state. Compilers lay small things out differently.
        let (now, before) = (peak_bytes(row), peak_bytes(accepted));
        assert!(
            now.abs_diff(before) <= before / 100 + 2048,
            "{:?} takes {now} bytes and took {before}; {advice}",
            &exact(row)[..3]
        );
    }
}
