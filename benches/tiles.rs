//! Building the 15-puzzle's pattern databases, and IDA* with them.
//!
//! `cargo bench --bench tiles` solves 20 random boards. With `-- FOLDER` it takes Korf's 100 from
//! `FOLDER/tiles/korf100.txt`.

mod common;

use common::{Data, LIMITS};
use searchlab::input::Source;

fn main() {
    let (name, source) = match common::data() {
        Some(Data::Public(folder)) => {
            ("Korf's 100", Source::from_path(&folder.join("tiles/korf100.txt")).unwrap())
        }
        Some(Data::Own) => {
            let text = common::generate("tiles", 1, 4, &[("count", "20")]);
            ("20 random boards", Source::from_text("generated", &text))
        }
        None => return,
    };
    let boards = common::read_plain("tiles", &source);
    let solve =
        |board: &searchlab::catalog::Instance| board.solve(Some("idastar"), Some("pdb"), &LIMITS);
    let reports: Vec<_> = boards.iter().map(|board| solve(board).unwrap()).collect();
    let set_up = reports[0].set_up.unwrap();
    println!(
        "{}: {:.2} s, {:.0} MiB at the peak",
        reports[0].detail,
        set_up.cpu.unwrap_or(set_up.wall).as_secs_f64(),
        common::mebibytes(set_up.peak_bytes)
    );
    let usages = reports.iter().map(|report| report.usage.unwrap());
    let seconds: f64 = usages.map(|usage| usage.cpu.unwrap_or(usage.wall).as_secs_f64()).sum();
    let generated: u64 = reports.iter().map(|report| report.generated.unwrap()).sum();
    let moves: u64 = reports.iter().map(|report| report.steps.unwrap()).sum();
    println!("{name}, idastar: {seconds:.2} s, {generated} nodes generated, {moves} moves in all");
}
