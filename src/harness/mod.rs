//! Experiments: which instances, which runs, running them in parallel, and keeping the results.

pub mod audits;
pub mod built_in;
pub mod cells;
mod choices;
mod discover;
pub mod examples;
pub mod experiment;
mod experiment_file;
pub mod faults;
pub mod isolate;
mod keys;
pub mod load;
pub mod merge;
pub mod plan;
pub mod positions;
pub mod record;
pub mod runner;
pub mod shards;
pub mod slurm;
pub mod solvers;
pub mod store;
