//! Help for the domains' unit tests.

use crate::catalog::Options;
use crate::input::Source;

/// The generated instances of the seeds `0..count`.
pub fn generated(domain: &str, size: usize, count: u64, options: &[(&str, &str)]) -> Vec<Source> {
    let options = options.iter().fold(Options::default(), |all, (key, value)| all.with(key, value));
    let generate = |seed| super::registry().generate(domain, seed, Some(size), &options).unwrap();
    (0..count).map(|seed| Source::from_text(&format!("seed {seed}"), &generate(seed))).collect()
}
