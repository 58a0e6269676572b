//! The time to read, encode, solve and check a level, for each complete solver and encoding.
//!
//! `cargo bench --bench rpg` uses levels of our own. With `-- FOLDER` it takes those in `FOLDER/rpg`.

mod common;

use std::path::PathBuf;
use std::time::Instant;

use common::{Data, LIMITS};
use searchlab::catalog::Options;
use searchlab::input::Source;

fn main() {
    let quests: Vec<[PathBuf; 2]> = match common::data() {
        None => return,
        Some(Data::Own) => ["pairs-140", "triples-060"]
            .map(|name| {
                ["merchant", "level"].map(|it| common::shipped(&format!("rpg/{name}.{it}")))
            })
            .into(),
        Some(Data::Public(folder)) => {
            let mut rows = csv::Reader::from_path(folder.join("rpg/expected.csv")).unwrap();
            let quest = |row: csv::StringRecord| [0, 1].map(|it| folder.join("rpg").join(&row[it]));
            rows.records().map(Result::unwrap).map(quest).collect()
        }
    };
    println!("{:20} {:8} {:>9} {:>9}", "level", "encoding", "dpll ms", "cdcl ms");
    for [merchant, level] in quests {
        for encoding in ["full", "compact"] {
            let options = Options::default().with("encoding", encoding);
            let options = options.with("merchant", &merchant.to_string_lossy());
            let time = |strategy| {
                let started = Instant::now();
                let instance =
                    common::read("rpg", &Source::from_path(&level).unwrap(), &options).remove(0);
                assert!(
                    instance.solve(Some(strategy), None, &LIMITS).unwrap().status.is_definite()
                );
                started.elapsed().as_secs_f64() * 1e3
            };
            let [dpll, cdcl] =
                ["dpll", "cdcl"].map(|it| common::median((0..5).map(|_| time(it)).collect()));
            let name = level.file_name().unwrap().to_string_lossy();
            println!("{name:20} {encoding:8} {dpll:9.1} {cdcl:9.1}");
        }
    }
}
