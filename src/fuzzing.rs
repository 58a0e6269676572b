//! The private readers, for the fuzzer in `fuzz/`. No other build has this module.

use std::path::Path;

use crate::harness::experiment::{Experiment, Selection, Settings};
use crate::harness::store::Results;
use crate::report::{self, Document};

/// Reads an experiment file, and starts nothing that it names.
pub fn experiment(file: &Path) {
    let (flags, settings) = (Selection::default(), Settings::default());
    let _ = Experiment::new(&crate::domains::registry(), &[file.into()], flags, settings);
}

/// Reads a results folder and its `REPORT.md`, and builds the report in memory.
pub fn results(folder: &Path) {
    let text = std::fs::read_to_string(folder.join("REPORT.md")).unwrap_or_default();
    if let (Ok(document), Ok(results)) = (Document::parse("", &text), Results::read(folder)) {
        let _ = report::build(&results, &document, "");
    }
}

/// Reads an XML-RPC call and reply.
pub fn message(xml: &str) {
    let _ = crate::domains::avalam::rpc::messages::read_call(xml);
    let _ = crate::domains::avalam::rpc::messages::read_reply(xml);
}
