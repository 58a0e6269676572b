//! Splitting a plan into shards, and `shards.json`, which says what a folder's shards should hold.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::plan::Plan;
use super::positions::Shard;
use super::record::{InstanceKey, RunKey};
use super::store::{Folder, Meta, Results};
use crate::input::Source;
use crate::meter::units::counted;

pub const FILE_NAME: &str = "shards.json";

/// One shard's part of a plan.
#[derive(Clone, Serialize, Deserialize)]
pub struct Share {
    /// A hash of the whole plan.
    pub plan: String,
    pub shard: usize,
    pub of: usize,
    /// How many runs the whole plan has.
    plan_runs: usize,
    runs: Vec<RunKey>,
    audits: Vec<InstanceKey>,
}

impl Share {
    /// Cuts `plan` down to `shard`.
    pub fn take(plan: &mut Plan, shard: Shard) -> Self {
        // The order of the paths on the command line must not decide who gets an unreadable file.
        plan.invalid.sort_by(|a, b| a.key.cmp(&b.key));
        let (runs, audits) = keys(plan);
        // Strings and whole numbers always make JSON.
        let digest = Sha256::digest(serde_json::to_vec(&(&runs, audits)).unwrap_or_default());
        let plan_runs = runs.len();
        plan.keep_shard(shard);
        let (runs, audits) = keys(plan);
        let plan = digest[..8].iter().map(|byte| format!("{byte:02x}")).collect();
        Self { plan, shard: shard.number, of: shard.count, plan_runs, runs, audits }
    }

    pub fn is_of_same_split(&self, other: &Self) -> bool {
        (&self.plan, self.of) == (&other.plan, other.of)
    }

    /// Notes this share in `folder`, beside the other shards of its split that were run there.
    pub fn record(self, folder: &mut Folder) -> Result<(), String> {
        let mut shares = read(folder.path(), &folder.meta)?;
        shares.retain(|other| other.is_of_same_split(&self) && other.shard != self.shard);
        shares.push(self);
        folder.write(&[(FILE_NAME.into(), to_bytes(&shares))])
    }
}

fn keys(plan: &Plan) -> (Vec<RunKey>, Vec<InstanceKey>) {
    let runs = plan.jobs.iter().map(|job| job.key.clone());
    (runs.collect(), plan.audits.iter().map(|job| job.target.key.clone()).collect())
}

pub fn to_bytes(shares: &[Share]) -> Vec<u8> {
    let mut bytes = serde_json::to_vec(shares).unwrap_or_default();
    bytes.push(b'\n');
    bytes
}

pub fn read(folder: &Path, meta: &Meta) -> Result<Vec<Share>, String> {
    let path = folder.join(FILE_NAME);
    if !meta.files.contains(FILE_NAME) || !path.exists() {
        return Ok(Vec::new());
    }
    let source = Source::from_stored(&path).map_err(|error| error.to_string())?;
    let shares: Vec<Share> = serde_json::from_str(source.text())
        .map_err(|error| source.error_at(error.line(), &error).to_string())?;
    match shares.iter().find(|it| !(1..=it.of).contains(&it.shard)) {
        Some(it) => {
            Err(source.error(format!("there is no shard {}/{}", it.shard, it.of)).to_string())
        }
        None => Ok(shares),
    }
}

/// A sentence for each part of the plans behind `shares` that `results` lacks.
pub fn missing(shares: &[Share], results: &Results) -> Vec<String> {
    let mut splits: BTreeMap<_, BTreeMap<usize, &Share>> = BTreeMap::new();
    for share in shares {
        splits.entry((&share.plan, share.of)).or_default().insert(share.shard, share);
    }
    let runs: BTreeSet<_> = results.records.iter().map(|record| &record.key).collect();
    let audits: BTreeSet<_> = results.audits.iter().map(|audit| &audit.subject).collect();
    let mut sentences = Vec::new();
    for (&(plan, of), present) in &splits {
        let which = if splits.len() > 1 { format!(" of plan {plan}") } else { String::new() };
        if present.len() < of {
            let absent = (1..=of).filter(|shard| !present.contains_key(shard));
            let names = some_of(absent.map(|shard| format!("{shard}/{of}")), of - present.len());
            let whole = present.values().map(|share| share.plan_runs).max().unwrap_or(0);
            let rest = whole.saturating_sub(present.values().map(|it| it.runs.len()).sum());
            let noun = if of - present.len() > 1 { "shards" } else { "shard" };
            sentences.push(format!("{noun} {names}{which}, with {}", counted(rest, "run")));
        }
        for (shard, share) in present {
            let lost_runs = share.runs.iter().filter(|key| !runs.contains(key)).map(RunKey::label);
            let lost_audits = share.audits.iter().filter(|key| !audits.contains(key));
            let lost: [(Vec<String>, _); 2] = [
                (lost_runs.collect(), "run"),
                (lost_audits.map(InstanceKey::label).collect(), "audit"),
            ];
            for (labels, noun) in lost.into_iter().filter(|(labels, _)| !labels.is_empty()) {
                let count = labels.len();
                let (what, names) = (counted(count, noun), some_of(labels.into_iter(), count));
                sentences.push(format!("{what} of shard {shard}/{of}{which}: {names}"));
            }
        }
    }
    sentences
}

/// The first few of `count` names.
pub fn some_of(names: impl Iterator<Item = String>, count: usize) -> String {
    const MOST: usize = 10;
    let named = names.take(MOST).collect::<Vec<_>>().join("; ");
    if count > MOST { format!("{named} and {} more", count - MOST) } else { named }
}
