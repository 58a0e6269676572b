//! The set-up phase: a heuristic's tables are built once, and then shared by its runs.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;

use super::{RunReport, RunRequest};
use crate::meter::{Limits, Meter, Stop, Usage};

/// The time limit on set-up, wherever runs have one.
pub(crate) const SET_UP_TIME: Duration = Duration::from_secs(300);

/// What a heuristic may use while it builds its tables.
#[derive(Debug)]
#[non_exhaustive]
pub struct SetUp {
    /// Holds the work to the limits on set-up.
    pub meter: Meter,
    /// A few words for the `detail` of every run that uses the tables.
    pub note: String,
    /// Troubles that did not stop the work, for the user to see.
    pub warnings: Vec<String>,
    pub(crate) builds_tables: bool,
}

impl SetUp {
    /// Starts the set-up for runs that have `run_limits`.
    pub(crate) fn start(run_limits: &Limits) -> Self {
        let time = run_limits.time.map(|time| time.max(SET_UP_TIME));
        let meter = Meter::start(&Limits { time, nodes: None, ..*run_limits });
        Self { meter, note: String::new(), warnings: Vec::new(), builds_tables: false }
    }
}

/// Runs strategies on one instance with one heuristic, or none.
pub(crate) trait Solver: Send + Sync {
    fn run(&self, request: &RunRequest<'_>) -> RunReport;
}

/// A solver after its set-up, or the report that every run gets because that failed.
pub(crate) struct Prepared {
    solver: Result<Box<dyn Solver>, Box<RunReport>>,
    usage: Option<Usage>,
    note: String,
    pub warnings: Vec<String>,
}

impl Prepared {
    pub fn by(
        run_limits: &Limits,
        build: impl FnOnce(&mut SetUp) -> Result<Box<dyn Solver>, Stop>,
    ) -> Self {
        let mut set_up = SetUp::start(run_limits);
        let solver = surviving_panic(|| build(&mut set_up)).and_then(|built| built);
        let SetUp { meter, note, warnings, builds_tables } = set_up;
        let solver = solver.map_err(|stop| {
            let mut report = RunReport::stopped(&stop, meter.limits());
            report.detail.insert_str(0, "set-up: ");
            Box::new(report)
        });
        Self { solver, usage: builds_tables.then(|| meter.usage()), note, warnings }
    }

    pub fn run(&self, request: &RunRequest<'_>) -> RunReport {
        let mut report = match &self.solver {
            Ok(solver) => surviving_panic(|| solver.run(request))
                .unwrap_or_else(|stop| RunReport::stopped(&stop, &request.limits)),
            Err(report) => RunReport::clone(report),
        };
        report.add_detail(&self.note);
        RunReport { set_up: self.usage, ..report }
    }
}

/// Turns a panic in `work`, which may be a user's code, into a failure of that work alone.
pub(crate) fn surviving_panic<T>(work: impl FnOnce() -> T) -> Result<T, Stop> {
    catch_unwind(AssertUnwindSafe(work)).map_err(|panic| {
        let message = panic.downcast_ref::<String>().map(String::as_str);
        let message = message.or(panic.downcast_ref::<&str>().copied()).unwrap_or("no message");
        Stop::Failed(format!("panicked: {message}"))
    })
}
