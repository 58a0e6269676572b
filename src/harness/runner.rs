//! Running jobs in parallel.

use rayon::prelude::*;

use super::plan::Job;
use super::record::Record;
use crate::Random;
use crate::catalog::RunRequest;
use crate::meter::{Limits, machine};

/// The cores, or fewer if their memory limits would add up to over three quarters of the machine's.
pub fn default_workers(limits: &Limits) -> usize {
    let affordable =
        limits.memory_bytes.map_or(u64::MAX, |each| machine::total_memory_bytes() / 4 * 3 / each);
    machine::cores().min(usize::try_from(affordable).unwrap_or(usize::MAX)).max(1)
}

/// Does `work` for every item, and stops early at the first error.
///
/// The order is shuffled, the same way every time, so that a slow spell of the machine does not
/// fall on one strategy. Workers take one item at a time, as a few may take most of the time.
pub fn for_each<T: Send>(
    mut items: Vec<T>,
    workers: usize,
    work: impl Fn(T) -> Result<(), String> + Send + Sync,
) -> Result<(), String> {
    Random::new(0).shuffle(&mut items);
    let pool = rayon::ThreadPoolBuilder::new().num_threads(workers.min(items.len()).max(1)).build();
    let pool = pool.map_err(|error| format!("cannot start the workers: {error}"))?;
    pool.install(|| items.into_iter().par_bridge().try_for_each(work))
}

/// Runs one job on this thread, after the set-up of its heuristic if it is the first to need that.
pub fn run(job: Job, limits: &Limits, warn: &dyn Fn(&str)) -> Record {
    let (bench, target) = (&job.bench, &job.bench.target);
    let prepared = bench.prepared.get_or_init(|| {
        let prepared = target.instance.prepare(bench.heuristic.as_ref(), limits);
        prepared.warnings.iter().for_each(|warning| warn(warning));
        prepared
    });
    let report = prepared.run(&RunRequest {
        seed: job.key.seed.unwrap_or(1),
        is_time_default: job.is_time_default,
        ..RunRequest::new(&job.strategy, *limits)
    });
    Record::new(job.key, target.hash.clone(), &report)
}
