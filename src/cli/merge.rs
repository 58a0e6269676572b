//! `merge`: one results folder out of several.

use std::collections::BTreeSet;
use std::path::PathBuf;

use clap::Args;

use super::console::{self, Exit, Failure, Output};
use super::publish;
use super::run::announce_faults;
use crate::harness::merge::{self, Merger};
use crate::harness::record::RunKey;
use crate::harness::shards::some_of;
use crate::harness::store::{self, InstanceFacts, Location};
use crate::meter::units::counted;
use crate::report;

/// Join the results folders of shards, say what is missing or doubled, and write the report
///
/// Folders from another build or with other limits are refused. If runs are missing, the rest are
/// merged and the exit code is 1.
#[derive(Args)]
#[command(after_help = "Example:\n  searchlab merge shard-1 shard-2 shard-3 --out all")]
pub struct Merge {
    /// The results folders. Of a run that is in several, the first one's row is kept
    #[arg(required = true, value_name = "DIR")]
    folders: Vec<PathBuf>,
    /// The folder for the joined results and their report
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Move what that folder holds to its archive first
    #[arg(long)]
    fresh: bool,
    #[command(flatten)]
    export: publish::ExportFlag,
}

impl Merge {
    pub fn execute(self) -> Result<Exit, Failure> {
        let is_out = |input: &&PathBuf| same_file::is_same_file(input, &self.out).unwrap_or(false);
        if let Some(input) = self.folders.iter().find(is_out) {
            let cause = "is an input of this command, so it will not be overwritten";
            return Err(
                format!("{} {cause}; choose another folder with --out", input.display()).into()
            );
        }
        let mut merger = Merger::of(&self.folders[0], &self.folders[1..])?;
        let is_fresh = self.fresh || merger.keep_rest_of(&self.out)?;
        let sources = self.folders.iter().chain((!self.fresh).then_some(&self.out));
        let instances = InstanceFacts::of_folders(sources.map(PathBuf::as_path))?;
        let exports = self.export.exports();
        let mut outputs = report::files_of(merger.domains(), &exports);
        outputs.extend(merge::outputs().map(String::from));
        outputs.extend(merger.has_solvers().then(|| store::GRADEBOOK.into()));
        let (location, configuration) = (Location::new(Some(&self.out)), merger.configuration());
        let mut folder = publish::open_for(location, configuration.clone(), &outputs, is_fresh)?;

        if merger.machines().len() > 1 {
            let machines = merger.machines().join("; ");
            console::warn(format!("the machines differ, so times cannot be compared: {machines}"));
        }
        if !merger.doubled.is_empty() {
            console::warn(format!("doubled, and kept once: {}", named(&merger.doubled)));
        }
        let mut problems = Vec::new();
        if !merger.conflicting.is_empty() {
            problems
                .push(format!("fault: doubled with other results: {}", named(&merger.conflicting)));
        }
        let (results, missing) = merger.store(&mut folder)?;
        InstanceFacts::write_all(&mut folder, instances)?;
        publish::export_report(&mut folder, &results, &exports)?;
        problems.extend(missing.iter().map(|part| format!("missing: {part}")));
        problems.iter().for_each(console::tell);
        let faults = results.faults();
        announce_faults(&faults);

        console::unless_closed(Output::standard().write(&format!(
            "Merged {} and {} from {}.\nWrote {} and {}.\n",
            counted(results.records.len(), "run"),
            counted(results.audits.len(), "audit"),
            counted(self.folders.len(), "folder"),
            folder.path().join(store::RUNS).display(),
            folder.location.report().display()
        )))?;
        Ok(if problems.is_empty() && faults.is_empty() {
            Exit::Definite
        } else {
            Exit::CheckFailed
        })
    }
}

fn named(runs: &BTreeSet<RunKey>) -> String {
    let names = some_of(runs.iter().map(RunKey::label), runs.len());
    format!("{} ({names})", counted(runs.len(), "run"))
}
