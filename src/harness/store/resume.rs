//! Adding to a folder's results: what is kept, what is out of date, and the rows as they come.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::fs::File;
use std::io::Write;

use super::files::{cannot, replace_file};
use super::folder::audit_files;
use super::results::read_audits;
use super::{AUDIT_JSON, Folder, META, Meta, RUNS, Results, TRACES, runs_file, traces_file};
use crate::catalog::{DEFAULT_BUDGET, TIME_BUDGET};
use crate::harness::audits::AuditRecord;
use crate::harness::cells::to_csv;
use crate::harness::plan::Plan;
use crate::harness::record::{InstanceKey, Record};
use crate::meter::units::counted;
use crate::search::Claim;

/// A folder's results while a plan runs.
pub struct Journal {
    folder: Folder,
    records: Vec<Record>,
    audits: BTreeMap<InstanceKey, AuditRecord>,
    /// Open for appending, until a write fails.
    runs: Option<File>,
}

impl Journal {
    /// Archives what `plan` makes out of date, and takes out of `plan` what is done already.
    pub fn resume(
        mut folder: Folder,
        plan: &mut Plan,
        seed: u64,
        tell: &dyn Fn(&str),
    ) -> Result<Self, String> {
        let runs_path = folder.path().join(RUNS);
        let file =
            folder.meta.files.contains(RUNS).then(|| runs_file::read(&runs_path)).transpose();
        let mut file = file
            .map_err(|error| format!("{error}; repair it, or start anew with --fresh"))?
            .unwrap_or_default();
        if file.has_foreign_columns {
            let path = runs_path.display();
            return Err(format!(
                "{path} has columns of your own, which would be lost; use --fresh or --out"
            ));
        }
        let is_planned = |record: &mut Record| {
            plan.jobs.binary_search_by(|job| job.key.cmp(&record.key)).is_ok()
        };
        file.records.pop_if(|last| file.is_last_in_doubt && is_planned(last));
        traces_file::attach(folder.path(), &folder.meta, &mut file.records)?;

        let invalid: HashMap<&str, &Record> =
            plan.invalid.iter().map(|it| (it.key.subject.instance.as_str(), it)).collect();
        let valid: HashSet<&str> = plan.targets.keys().map(|key| key.file_and_level().0).collect();
        let has_changed = |subject: &InstanceKey, hash: &str| match plan.targets.get(subject) {
            Some(target) => target.hash != hash,
            None => [&subject.instance, subject.file_and_level().0].iter().any(|name| {
                invalid.get(name).is_some_and(|now| now.key.subject.options == subject.options)
            }),
        };
        let is_stale = |record: &Record| match (
            record.instance_hash.as_str(),
            invalid.get(record.key.subject.instance.as_str()),
        ) {
            ("", Some(now)) => record != *now,
            ("", None) => valid.contains(record.key.subject.file_and_level().0),
            (hash, _) => {
                has_changed(&record.key.subject, hash)
                    || has_new_heuristic(plan, record)
                    || has_new_budget(plan, record)
            }
        };
        let (stale, mut records): (Vec<_>, Vec<_>) = file.records.into_iter().partition(is_stale);
        let audits = read_audits(folder.path(), &folder.meta)?.into_iter();
        let (stale_audits, audits): (Vec<_>, Vec<_>) =
            audits.partition(|it| has_changed(&it.subject, &it.instance_hash));
        if !stale.is_empty() || !stale_audits.is_empty() {
            let archive = archive_part(&folder, &stale, &stale_audits)?;
            let moved = counted(stale.len() + stale_audits.len(), "result");
            tell(&format!(
                "{moved} whose instance or outside program may have changed moved to {archive}"
            ));
        }

        let done: HashSet<_> = records.iter().map(|record| record.key.clone()).collect();
        records.extend(plan.invalid.iter().filter(|record| !done.contains(&record.key)).cloned());
        let has_runs =
            !records.is_empty() || !plan.jobs.is_empty() || folder.meta.files.contains(RUNS);
        plan.jobs.retain(|job| !done.contains(&job.key));
        let audits: BTreeMap<_, _> =
            audits.into_iter().map(|audit| (audit.subject.clone(), audit)).collect();
        plan.audits.retain(|job| {
            !audits
                .get(&job.target.key)
                .is_some_and(|audit| audit.covers(job, &folder.meta.configuration.limits(), seed))
        });
        plan.targets.values().for_each(|target| folder.meta.describe(&target.instance));

        let mut journal = Self { folder, records, audits, runs: None };
        if has_runs {
            journal.rewrite_runs()?;
            journal.runs = Some(
                File::options()
                    .append(true)
                    .open(&runs_path)
                    .map_err(cannot("open", &runs_path))?,
            );
        }
        Ok(journal)
    }

    /// Appends the row with one write, so that it is whole unless the disk fills.
    pub fn add_run(&mut self, record: Record) -> Result<(), String> {
        // The trace goes first, so that a kill leaves no finished row without its own.
        traces_file::append(&mut self.folder, &record)?;
        let path = self.folder.path().join(RUNS);
        // After a failed write, another would bury a torn row in the middle of the file.
        let mut file =
            self.runs.take().ok_or_else(|| format!("cannot write {}", path.display()))?;
        file.write_all(&to_csv([record.cells()])).map_err(cannot("write", &path))?;
        self.runs = Some(file);
        self.records.push(record);
        Ok(())
    }

    pub fn add_audit(&mut self, mut audit: AuditRecord) {
        if let Some(older) = self.audits.remove(&audit.subject) {
            audit.inherit(older);
        }
        self.audits.insert(audit.subject.clone(), audit);
    }

    /// Sorts the rows and stores the audits.
    pub fn finish(mut self) -> Result<(Folder, Results), String> {
        if self.runs.take().is_some() {
            self.rewrite_runs()?;
        }
        let Self { mut folder, records, audits, .. } = self;
        let audits: Vec<AuditRecord> = audits.into_values().collect();
        if !audits.is_empty() || folder.meta.files.contains(AUDIT_JSON) {
            folder.write(&audit_files(&audits)?)?;
        }
        let meta = folder.meta.clone();
        Ok((folder, Results { meta, records, audits }))
    }

    fn rewrite_runs(&mut self) -> Result<(), String> {
        self.records.sort_by(|a, b| a.key.cmp(&b.key));
        let traces = traces_file::to_bytes(&self.records);
        if !traces.is_empty() || self.folder.meta.files.contains(TRACES) {
            self.folder.write(&[(TRACES.into(), traces)])?;
        }
        self.folder.write(&[(RUNS.into(), runs_file::to_bytes(&self.records))])
    }
}

/// Whether the row is to be run again because its heuristic is an outside one, which may have
/// changed, or has had its claim withdrawn.
fn has_new_heuristic(plan: &Plan, record: &Record) -> bool {
    let job = plan
        .jobs
        .binary_search_by(|job| job.key.cmp(&record.key))
        .map(|position| &plan.jobs[position]);
    let heuristic = job.ok().and_then(|job| job.bench.heuristic.as_ref());
    heuristic.is_some_and(|it| {
        it.is_outside() || (record.claims_optimal() && it.claim == Claim::Inadmissible)
    })
}

/// Whether an anytime strategy made the row on its default budget and is now given the time limit
/// as its budget, or the other way round. The limits of the folder are the same in both cases.
fn has_new_budget(plan: &Plan, record: &Record) -> bool {
    let job = plan.jobs.binary_search_by(|job| job.key.cmp(&record.key));
    job.is_ok_and(|position| {
        let other = if plan.jobs[position].is_time_default { TIME_BUDGET } else { DEFAULT_BUDGET };
        record.detail.contains(other)
    })
}

/// Makes a results folder of its own out of some rows, and returns its path.
fn archive_part(
    folder: &Folder,
    records: &[Record],
    audits: &[AuditRecord],
) -> Result<String, String> {
    let archive = folder.new_archive()?;
    let mut files = vec![(RUNS.to_owned(), runs_file::to_bytes(records))];
    if records.iter().any(|record| !record.trace.is_empty()) {
        files.push((TRACES.into(), traces_file::to_bytes(records)));
    }
    if !audits.is_empty() {
        files.extend(audit_files(audits)?);
    }
    let names: BTreeSet<String> =
        files.iter().map(|(name, _)| name.clone()).chain([META.into()]).collect();
    files.iter().try_for_each(|(name, content)| replace_file(&archive.join(name), content))?;
    Meta { files: names, report_is_beside: false, ..folder.meta.clone() }.write(&archive)?;
    Ok(archive.display().to_string())
}
