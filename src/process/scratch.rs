//! Temporary folders that Ctrl-C does not leave behind.

use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use tempfile::TempDir;

static IN_USE: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

fn in_use() -> MutexGuard<'static, Vec<PathBuf>> {
    IN_USE.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A new, empty folder that lasts until this is dropped.
#[derive(Debug)]
pub struct Scratch(TempDir);

impl Scratch {
    pub fn new() -> Result<Self, String> {
        let mut in_use = in_use();
        let folder = tempfile::Builder::new().prefix("searchlab-").tempdir();
        let folder = folder.map_err(|error| format!("cannot make a temporary folder: {error}"))?;
        in_use.push(folder.path().to_owned());
        Ok(Self(folder))
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        in_use().retain(|path| path != self.path());
    }
}

/// The list stays locked, so a run whose folder has just vanished never gets to report that.
pub fn remove_all() {
    let in_use = in_use();
    in_use.iter().for_each(|path| drop(std::fs::remove_dir_all(path)));
    std::mem::forget(in_use);
}
