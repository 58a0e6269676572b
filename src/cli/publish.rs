//! Opening a results folder for a plan, and writing its report.

use std::fs;

use super::console;
use crate::harness::plan::Plan;
use crate::harness::solvers::gradebook;
use crate::harness::store::{self, Configuration, Folder, Location, Results};
use crate::report::{self, Document};

/// Opens the folder, unless a file that `plan` leads to would replace one of the user's.
pub fn open(
    location: Location,
    configuration: Configuration,
    plan: &Plan,
    is_fresh: bool,
) -> Result<Folder, String> {
    let mut domains: Vec<&str> = plan.targets.keys().map(|key| key.domain.as_str()).collect();
    domains.dedup();
    let mut outputs: Vec<String> = domains.into_iter().flat_map(report::files_of).collect();
    if !plan.jobs.is_empty() || !plan.invalid.is_empty() {
        outputs.extend([store::RUNS.into(), store::TRACES.into()]);
    }
    outputs.push(store::INSTANCES.into());
    if !plan.solvers.is_empty() {
        outputs.push(store::GRADEBOOK.into());
    }
    if !plan.audits.is_empty() {
        outputs.extend([store::AUDIT_CSV, store::AUDIT_JSON, store::AUDIT_LOG].map(String::from));
    }
    open_for(location, configuration, &outputs, is_fresh)
}

/// Opens the folder, unless its report or one of `outputs` would replace a file of the user's.
pub fn open_for(
    location: Location,
    configuration: Configuration,
    outputs: &[String],
    is_fresh: bool,
) -> Result<Folder, String> {
    read_document(&location)?;
    Folder::open(location, configuration, (outputs, is_fresh), &|message| console::tell(message))
}

/// Fails as [`open_for`] would, and changes nothing.
pub fn require_free(location: &Location, outputs: &[String]) -> Result<(), String> {
    read_document(location)?;
    let meta = store::Meta::read(&location.folder).map_err(|error| error.to_string())?;
    store::require_ours(&location.folder, meta.as_ref(), outputs.iter().map(String::as_str))
}

/// Writes the charts, the tables, the gradebook and the generated parts of `REPORT.md`.
pub fn write_report(folder: &mut Folder, results: &Results) -> Result<(), String> {
    // Read again, as its owner may have written in it while the experiment ran.
    let document = read_document(&folder.location)?;
    let report = report::build(results, &document, &folder.location.link_prefix())?;
    folder.write(&report.files)?;
    match gradebook::of(results) {
        Some(table) => folder.write(&[(store::GRADEBOOK.into(), table)])?,
        None => folder.remove(|file| file == store::GRADEBOOK)?,
    }
    folder.remove(|file| {
        report::is_derived(file) && !report.files.iter().any(|(name, _)| name == file)
    })?;
    store::replace_file(&folder.location.report(), report.markdown.as_bytes())
}

fn read_document(location: &Location) -> Result<Document, String> {
    let path = location.report();
    if path.symlink_metadata().is_err() {
        return Ok(Document::new());
    }
    let name = path.display().to_string();
    let text = fs::read_to_string(&path).map_err(|error| format!("cannot read {name}: {error}"));
    let document =
        text.and_then(|text| Document::parse(&name, &text).map_err(|error| error.to_string()));
    document
        .map_err(|cause| format!("{cause}; repair or move it, or choose another folder with --out"))
}
