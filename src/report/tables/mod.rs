//! The tables of a report. One with no rows is left out.

mod audit;
mod coverage;
mod instances;
mod overall;
mod paired;
mod seeds;
mod strategies;
mod tournament;

pub use audit::{audit, specimens};
pub use coverage::coverage;
pub use instances::{MOST_PARTS, by_instance};
pub use overall::overall;
pub use paired::paired;
pub use seeds::seeds;
pub use strategies::{measures_of_all, strategies, strategies_of_all};
pub use tournament::tournament;

use super::comparison::Comparison;
use crate::catalog::Status;
use crate::meter::units::counted;

/// More rows than these are for the CSV file, not for reading.
const MOST_CONFIGURATIONS: usize = 120;

fn words(status: Status) -> String {
    status.name().replace('_', " ")
}

/// Says which instances the means of a table are over.
fn means_note(comparison: &Comparison) -> String {
    match comparison.common.len() {
        0 => "No instance was solved, so there are no means.".into(),
        count => format!(
            "Means are over the same {} (n = {count}); a configuration that did not solve them all has dashes.",
            counted(count, "instance")
        ),
    }
}
