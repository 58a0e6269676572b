//! Finding the merchant that goes with a level.

use std::path::{Path, PathBuf};

use crate::input::{InputError, Source};

const HINT: &str = "name one with --set merchant=PATH";

/// The file that was `named`; else the merchant with the level's own stem; else the folder's only one.
pub fn find(level: &Source, named: Option<&str>) -> Result<PathBuf, InputError> {
    let folder = level.path().and_then(Path::parent);
    if let Some(named) = named.map(PathBuf::from) {
        // A path in an experiment file starts at a folder around the level.
        let around = folder.into_iter().flat_map(Path::ancestors).map(|folder| folder.join(&named));
        return Ok([named.clone()]
            .into_iter()
            .chain(around)
            .find(|it| it.is_file())
            .unwrap_or(named));
    }
    let (Some(path), Some(folder)) = (level.path(), folder) else {
        return Err(level.error(format!("a level needs a merchant; {HINT}")));
    };
    let entries = Path::new(".").join(folder).read_dir().into_iter().flatten().flatten();
    let mut merchants: Vec<PathBuf> = entries.map(|entry| folder.join(entry.file_name())).collect();
    merchants.retain(|file| is_named_as_merchant(file) && file != path && file.is_file());
    merchants.sort();
    if merchants.iter().any(|file| stem(file) == stem(path)) {
        merchants.retain(|file| stem(file) == stem(path));
    }
    match merchants.as_slice() {
        [only] => Ok(only.clone()),
        [] => Err(level.error(format!("there is no merchant in its folder; {HINT}"))),
        several => {
            let names: Vec<_> = several.iter().take(5).map(|it| it.display().to_string()).collect();
            let names = names.join(", ");
            Err(level.error(format!("its folder has several merchants ({names}); {HINT}")))
        }
    }
}

/// The name up to its last extension, with `.gz` not counting as one.
fn stem(file: &Path) -> String {
    let name = name(file);
    name.rsplit_once('.').map_or(name.as_str(), |(stem, _)| stem).to_owned()
}

fn name(file: &Path) -> String {
    let name = file.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    name.trim_end_matches(".gz").to_owned()
}

fn is_named_as_merchant(file: &Path) -> bool {
    let name = name(file);
    let by_start = name.starts_with("merchant") && !name.ends_with(".level");
    by_start || (name.ends_with(".merchant") && !name.starts_with('.'))
}
