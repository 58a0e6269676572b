//! Running the binary in a scratch folder, and reading what it wrote.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

use searchlab::Limits;
use searchlab::catalog::{Instance, Options, RunReport};
use searchlab::input::Source;
use serde_json::Value;

pub type Row = BTreeMap<String, String>;

/// A file of the repository.
pub fn own(name: &str) -> String {
    format!("{}/{name}", env!("CARGO_MANIFEST_DIR"))
}

/// A file of the public data, whose folder `SEARCHLAB_PUBLIC` names.
pub fn public(name: &str) -> String {
    let folder = std::env::var("SEARCHLAB_PUBLIC")
        .expect("set SEARCHLAB_PUBLIC to the folder of public data");
    let path = Path::new(&folder).join(name);
    path.canonicalize()
        .unwrap_or_else(|error| panic!("{}: {error}", path.display()))
        .display()
        .to_string()
}

pub fn csv_rows(path: impl AsRef<Path>) -> Vec<Row> {
    let rows: Vec<Row> =
        csv::Reader::from_path(path).unwrap().deserialize().map(Result::unwrap).collect();
    assert!(!rows.is_empty());
    rows
}

pub fn options(pairs: &[(&str, &str)]) -> Options {
    pairs.iter().fold(Options::default(), |all, (key, value)| all.with(key, value))
}

/// The first instance in `text`, or the error that reading it gives.
pub fn try_read(domain: &str, text: &str) -> Result<Instance, String> {
    let levels = searchlab::domains::registry().read(
        domain,
        &Source::from_text("test", text),
        &Options::default(),
    );
    levels.and_then(|mut levels| levels.remove(0)).map_err(|error| error.to_string())
}

pub fn read(domain: &str, text: &str) -> Instance {
    try_read(domain, text).unwrap()
}

pub fn generate(domain: &str, seed: u64, size: usize, pairs: &[(&str, &str)]) -> String {
    searchlab::domains::registry().generate(domain, seed, Some(size), &options(pairs)).unwrap()
}

/// Runs a strategy, with its heuristic after a space, under a generous node limit.
pub fn solve(instance: &Instance, configuration: &str) -> RunReport {
    let mut words = configuration.split(' ');
    instance.solve(words.next(), words.next(), &Limits::NONE.with_nodes(20_000_000)).unwrap()
}

/// The cost as printed, or else the status.
pub fn outcome(report: &RunReport) -> String {
    report.cost.map_or_else(|| report.status.to_string(), |cost| cost.to_string())
}

/// Each text must be refused at that line, with those words in the message.
pub fn assert_refused(domain: &str, cases: &[(&str, usize, &str)]) {
    for (text, line, cause) in cases {
        let error = try_read(domain, text).expect_err(text);
        assert!(
            error.contains(&format!("test, line {line}:")) && error.contains(cause),
            "{text:?} gave: {error}"
        );
    }
}

/// Holds `solve` to an `expected.csv` with the columns file, status, optimal_cost and min_steps.
pub fn assert_expected(domain: &str, folder: &str, cheapest: &[&str], shortest: &[&str]) {
    let lab = Lab::new();
    for expected in csv_rows(format!("{folder}/expected.csv")) {
        let file = format!("{folder}/{}", expected["file"]);
        let claims = cheapest.iter().map(|it| (it, "cost", "optimal_cost"));
        for (strategy, field, column) in
            claims.chain(shortest.iter().map(|it| (it, "steps", "min_steps")))
        {
            let ran = lab.run_words(&[
                "solve",
                &file,
                "--domain",
                domain,
                "--strategy",
                strategy,
                "--format",
                "json",
            ]);
            let row = ran.exits(if expected["status"] == "invalid" { 2 } else { 0 }).json();
            assert_eq!(
                row["status"].as_str().unwrap().trim_end_matches("_input"),
                expected["status"],
                "{file} {strategy}"
            );
            assert_eq!(
                row[field].to_string().replace("null", ""),
                expected[column],
                "{file} {strategy}"
            );
        }
    }
}

/// An empty folder to run the binary in.
pub struct Lab(tempfile::TempDir);

impl Lab {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> &Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
        self
    }

    /// Copies a file of the repository here.
    pub fn copy(&self, from: &str, to: &str) -> &Self {
        self.write(to, fs::read(own(from)).unwrap())
    }

    pub fn text(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn rows(&self, name: &str) -> Vec<Row> {
        csv_rows(self.path(name))
    }

    pub fn command(&self, words: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_searchlab"));
        // No test may touch the user's own cache.
        command.args(words).current_dir(self.0.path()).env("SEARCHLAB_CACHE", self.path(".cache"));
        command.stdin(Stdio::null());
        command
    }

    /// Runs the binary with `line` split into words as a shell would.
    pub fn run(&self, line: &str) -> Ran {
        self.run_words(
            &shell_words::split(line).unwrap().iter().map(String::as_str).collect::<Vec<_>>(),
        )
    }

    /// Starts the binary with `line` split at spaces, and does not wait for it.
    pub fn start(&self, line: &str) -> Child {
        let mut command = self.command(&line.split_whitespace().collect::<Vec<_>>());
        command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap()
    }

    pub fn run_words(&self, words: &[&str]) -> Ran {
        Ran::of(&mut self.command(words))
    }
}

#[derive(Debug)]
pub struct Ran {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Ran {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self {
            code: output.status.code(),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        }
    }

    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, Some(code), "{self:#?}");
        self
    }

    /// Asserts that standard output or standard error holds `text`.
    #[track_caller]
    pub fn says(self, text: &str) -> Self {
        assert!(
            self.stdout.contains(text) || self.stderr.contains(text),
            "no {text:?} in {self:#?}"
        );
        self
    }

    pub fn json_lines(&self) -> Vec<Value> {
        self.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap()
    }
}

/// Polls for something that another process will do, and fails if it never happens.
#[track_caller]
pub fn wait_until(has_happened: impl Fn() -> bool) {
    for _ in 0..6000 {
        if has_happened() {
            return;
        }
        std::thread::sleep(std::time::Duration::from_millis(5));
    }
    panic!("it never happened");
}

/// The rows without the columns that differ from run to run.
pub fn repeatable(mut rows: Vec<Row>) -> Vec<Row> {
    for row in &mut rows {
        row.retain(|column, _| !column.ends_with("_seconds") && !column.ends_with("_bytes"));
    }
    rows
}
