//! Paths as results name them.

use std::path::{Component, Path, PathBuf};

/// `path` from the root, with no `.` or `..` in it. Links are not followed.
pub(crate) fn absolute(path: &Path) -> PathBuf {
    let full = std::path::absolute(Path::new(".").join(path)).unwrap_or_else(|_| path.to_owned());
    let mut clean = PathBuf::new();
    for component in full.components() {
        match component {
            Component::ParentDir => drop(clean.pop()),
            other => clean.push(other),
        }
    }
    clean
}

/// The way from `folder` to `path`, with `/` on every system.
pub(crate) fn relative_name(path: &Path, folder: &Path) -> String {
    let path = absolute(path);
    let relative = pathdiff::diff_paths(&path, absolute(folder)).unwrap_or(path);
    relative.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}
