//! Running a program to its end or to a limit, with everything that it starts.
//!
//! A keeper is a [`Deputy`] that does only this. Every descendant of the keeper is the program's,
//! whichever group it joins and whichever parent it loses, and the system adds up their CPU time.

mod watch;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::deputy::Deputy;
use super::system;
pub use watch::serve;

/// The argument that makes this program a keeper.
pub const ROLE: &str = "--internal-keeper";
/// An answer may be this long.
pub const MOST_ANSWER_BYTES: u64 = 64 << 20;

/// How long after the time limit a silent keeper is given up.
const PATIENCE: Duration = Duration::from_secs(30);

/// The places of one run, inside a folder that is the run's alone.
pub struct Site<'a>(pub &'a Path);

impl Site<'_> {
    /// Where the program runs.
    pub fn work(&self) -> PathBuf {
        self.0.join("run")
    }

    pub fn stdout(&self) -> PathBuf {
        self.0.join("stdout")
    }

    pub fn stderr(&self) -> PathBuf {
        self.0.join("stderr")
    }
}

/// What to run. Paths are absolute.
#[derive(Serialize, Deserialize)]
pub struct Order {
    pub words: Vec<OsString>,
    /// The folder of a [`Site`].
    pub site: OsString,
    /// The file that is its standard input.
    pub input: Option<OsString>,
    pub answer: AnswerPlace,
    pub time: Option<Duration>,
    pub memory_bytes: Option<u64>,
}

#[derive(PartialEq, Serialize, Deserialize)]
pub enum AnswerPlace {
    Nowhere,
    StandardOutput,
    File(OsString),
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub enum Ending {
    /// With this code, unless a signal ended it, and the same in words.
    Exited(Option<i32>, String),
    NotStarted(String),
    TimeLimit,
    MemoryLimit,
    AnswerTooLong,
}

#[derive(Serialize, Deserialize)]
pub struct Outcome {
    pub ending: Ending,
    pub wall: Option<Duration>,
    pub cpu: Option<Duration>,
    /// Of the resident sizes, added up over the tree.
    pub peak_bytes: Option<u64>,
}

impl Outcome {
    fn unmeasured(ending: Ending) -> Self {
        Self { ending, wall: None, cpu: None, peak_bytes: None }
    }
}

#[derive(Serialize, Deserialize)]
enum Message {
    Started(u32),
    Ended(Result<Outcome, String>),
}

/// Carries out `order` in a keeper. An error is the machine's fault and not the program's.
pub fn run(order: &Order) -> Result<Outcome, String> {
    let keeper = Deputy::start(ROLE, order)?;
    let patience = order.time.map_or(Duration::MAX, |time| time.saturating_add(PATIENCE));
    let mut program = None;
    while let Ok(message) = keeper.receive(patience) {
        match message {
            Message::Started(id) => program = Some(id),
            Message::Ended(outcome) => return keeper.dismiss().and(outcome),
        }
    }
    program.into_iter().for_each(system::end_group);
    let how = system::describe_exit(keeper.dismiss()?.status);
    Ok(Outcome::unmeasured(Ending::Exited(None, format!("{how} to the process that watched it"))))
}
