//! Fuzzes the reader that `READER` names. With no name, it lists them. See `run.sh`.
#![no_main]

#[path = "../tests/suite/readers.rs"]
mod readers;

use std::fs;
use std::path::Path;
use std::sync::OnceLock;

use searchlab::fuzzing;

#[global_allocator]
static ALLOCATOR: searchlab::meter::CountingAllocator = searchlab::meter::CountingAllocator;

const STORED: [&str; 8] = [
    "runs.csv",
    "meta.json",
    "audit.json",
    "audit-log.jsonl",
    "traces.jsonl",
    "instances.jsonl",
    "shards.json",
    "REPORT.md",
];
const CALL: &str = "<methodCall><methodName>play</methodName><params><param><value><struct><member>\
    <name>m</name><value><array><data><value><array><data><value><int>1</int></value><value>\
    <int>-1</int></value></data></array></value></data></array></value></member></struct></value>\
    </param><param><value><int>1</int></value></param><param><value><int>1</int></value></param>\
    <param><value><double>9.5</double></value></param></params></methodCall>";

type Target = Box<dyn Fn(&[u8]) + Send + Sync>;
static TARGET: OnceLock<Target> = OnceLock::new();

libfuzzer_sys::fuzz_target!(init: start(), |input: &[u8]| TARGET.get().unwrap()(input));

/// Chooses the reader, and puts its samples into its corpus.
fn start() {
    let name = std::env::var("READER").unwrap_or_default();
    if name.is_empty() {
        let mut names = readers::names(&searchlab::domains::registry());
        names.extend(STORED.into_iter().chain(["experiment.toml", "xml-rpc"]).map(String::from));
        println!("{}", names.join("\n"));
        std::process::exit(0);
    }
    let here = Path::new(env!("CARGO_MANIFEST_DIR"));
    let (samples, target) = target(&name, &here.join(".."));
    let corpus = here.join("corpus").join(name);
    fs::create_dir_all(&corpus).unwrap();
    for (number, sample) in samples.iter().enumerate() {
        fs::write(corpus.join(format!("sample-{number}")), sample).unwrap();
    }
    let _ = TARGET.set(target);
}

fn target(name: &str, repository: &Path) -> (Vec<Vec<u8>>, Target) {
    if name == "xml-rpc" {
        let read = |input: &[u8]| fuzzing::message(&String::from_utf8_lossy(input));
        return (vec![CALL.into()], Box::new(read));
    }
    if name != "experiment.toml" && !STORED.contains(&name) {
        let mut reader = readers::Reader::new(name, &repository.join("instances"));
        let samples = std::mem::take(&mut reader.samples);
        return (samples, Box::new(move |input| _ = reader.accepts(input)));
    }
    let folder = tempfile::tempdir().unwrap();
    let entries = fs::read_dir(repository.join("tests/data/samples")).unwrap().map(Result::unwrap);
    for entry in entries.filter(|entry| entry.path().is_file()) {
        fs::copy(entry.path(), folder.path().join(entry.file_name())).unwrap();
    }
    let file = folder.path().join(name);
    let samples = vec![fs::read(&file).unwrap()];
    let read = move |input: &[u8]| {
        fs::write(&file, input).unwrap();
        match file.ends_with("experiment.toml") {
            true => fuzzing::experiment(&file),
            false => fuzzing::results(folder.path()),
        }
    };
    (samples, Box::new(read))
}
