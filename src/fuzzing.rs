//! The private readers, for the fuzzer in `fuzz/`. Test builds have this module too, to keep it compiling.

use std::path::Path;

use crate::harness::experiment::{Experiment, Selection, Settings};
use crate::harness::shards;
use crate::harness::store::{InstanceFacts, REPORT, Results};
use crate::report::Document;

/// Reads an experiment file, and starts nothing that it names.
pub fn experiment(file: &Path) {
    let (flags, settings) = (Selection::default(), Settings::default());
    let _ = Experiment::new(&crate::domains::registry(), &[file.into()], flags, settings);
}

/// Reads every file of a results folder.
pub fn results(folder: &Path) {
    let _ = Document::parse("", &std::fs::read_to_string(folder.join(REPORT)).unwrap_or_default());
    if let Ok(results) = Results::read(folder) {
        let _ = shards::read(folder, &results.meta).map(|it| shards::missing(&it, &results));
        let _ = InstanceFacts::read_all(folder, &results.meta);
        let _ = results.faults();
    }
}

/// Reads an XML-RPC call and reply.
pub fn message(xml: &str) {
    let _ = crate::domains::avalam::rpc::messages::read_call(xml);
    let _ = crate::domains::avalam::rpc::messages::read_reply(xml);
}
