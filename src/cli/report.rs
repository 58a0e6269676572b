//! `report`: tables, charts and the report from stored results.

use std::path::PathBuf;

use clap::Args;

use super::console::{Exit, Failure, Output};
use super::publish;
use crate::harness::store::{Folder, Results};

/// Rebuild the tables, charts and report of a results folder, keeping your prose
#[derive(Args)]
#[command(after_help = "Example:\n  searchlab report my-results")]
pub struct Report {
    /// The results folder
    #[arg(default_value = "results")]
    dir: PathBuf,
}

impl Report {
    pub fn execute(self) -> Result<Exit, Failure> {
        let results = Results::read(&self.dir)?;
        let mut folder = Folder::reopen(&self.dir, results.meta.clone())?;
        publish::write_report(&mut folder, &results)?;
        Output::standard().write(&format!("Wrote {}.\n", folder.location.report().display()))?;
        Ok(Exit::Definite)
    }
}
