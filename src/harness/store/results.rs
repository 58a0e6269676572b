//! Everything that a results folder holds, in memory.

use std::path::Path;

use super::{AUDIT_JSON, Meta, RUNS, runs_file, traces_file};
use crate::harness::audits::AuditRecord;
use crate::harness::faults;
use crate::harness::record::Record;
use crate::input::Source;

pub struct Results {
    pub meta: Meta,
    /// Sorted by key.
    pub records: Vec<Record>,
    /// Sorted by instance.
    pub audits: Vec<AuditRecord>,
}

impl Results {
    pub fn read(folder: &Path) -> Result<Self, String> {
        let meta = Meta::read(folder).map_err(|error| error.to_string())?;
        let meta = meta.ok_or_else(|| {
            format!("{} is no results folder: it has no meta.json", folder.display())
        })?;
        if meta.files.contains(RUNS) && !folder.join(RUNS).exists() {
            return Err(format!("{} is missing", folder.join(RUNS).display()));
        }
        let runs = meta.files.contains(RUNS).then(|| runs_file::read(&folder.join(RUNS)));
        let mut records =
            runs.transpose().map_err(|error| error.to_string())?.unwrap_or_default().records;
        records.sort_by(|a, b| a.key.cmp(&b.key));
        traces_file::attach(folder, &meta, &mut records)?;
        Ok(Self { audits: read_audits(folder, &meta)?, meta, records })
    }

    /// Everything that went wrong, a sentence each.
    pub fn faults(&self) -> Vec<String> {
        let mut found = faults::find(&self.records.iter().collect::<Vec<_>>(), |domain| {
            self.meta.less_is_better(domain)
        });
        found.extend(self.audits.iter().flat_map(AuditRecord::faults));
        found
    }
}

pub(super) fn read_audits(folder: &Path, meta: &Meta) -> Result<Vec<AuditRecord>, String> {
    let path = folder.join(AUDIT_JSON);
    if !meta.files.contains(AUDIT_JSON) || !path.exists() {
        return Ok(Vec::new());
    }
    let source = Source::from_path(&path).map_err(|error| error.to_string())?;
    serde_json::from_str(source.text())
        .map_err(|error| source.error_at(error.line(), &error).to_string())
}
