//! What the benchmarks share.
#![allow(dead_code, reason = "each benchmark uses only some of this")]

use std::path::{Path, PathBuf};
use std::time::Duration;

use searchlab::Limits;
use searchlab::catalog::{Instance, Options};
use searchlab::input::Source;
use searchlab::meter::CountingAllocator;

#[global_allocator]
static ALLOCATOR: CountingAllocator = CountingAllocator;

/// All three limits are on, as in a real experiment, but none is near.
pub const LIMITS: Limits =
    Limits::NONE.with_time(Duration::from_secs(600)).with_memory_bytes(8 << 30).with_nodes(1 << 40);

/// The data that a benchmark was asked to use.
pub enum Data {
    Own,
    /// A folder with a subfolder of public files for each domain.
    Public(PathBuf),
}

/// What followed `--`, without the flags that cargo adds.
pub fn arguments() -> impl Iterator<Item = String> {
    std::env::args().skip(1).filter(|argument| !argument.starts_with('-'))
}

/// `None` if the argument is no folder, and so is a filter meant for the criterion benchmarks.
pub fn data() -> Option<Data> {
    match arguments().next() {
        None => Some(Data::Own),
        Some(folder) if Path::new(&folder).is_dir() => Some(Data::Public(folder.into())),
        Some(other) => {
            eprintln!("skipped: `{other}` is not a folder of public data");
            None
        }
    }
}

pub fn read(domain: &str, source: &Source, options: &Options) -> Vec<Instance> {
    let levels = searchlab::domains::registry().read(domain, source, options).unwrap();
    levels.into_iter().map(Result::unwrap).collect()
}

pub fn read_plain(domain: &str, source: &Source) -> Vec<Instance> {
    read(domain, source, &Options::default())
}

pub fn read_file(domain: &str, path: &Path) -> Vec<Instance> {
    read_plain(domain, &Source::from_path(path).unwrap())
}

/// A file under `instances/`.
pub fn shipped(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("instances").join(name)
}

pub fn generate(domain: &str, seed: u64, size: usize, options: &[(&str, &str)]) -> String {
    let options = options.iter().fold(Options::default(), |all, (key, value)| all.with(key, value));
    searchlab::domains::registry().generate(domain, seed, Some(size), &options).unwrap()
}

pub fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

pub fn mebibytes(bytes: u64) -> f64 {
    bytes as f64 / f64::from(1 << 20)
}
