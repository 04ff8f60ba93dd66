//! `--out`: a folder that may hold other files. A list of what we wrote tells ours from theirs.

use std::collections::BTreeSet;
use std::fs;
use std::io::ErrorKind;
use std::path::Path;

use rayon::prelude::*;

use super::replace_file;
use crate::class_directory::{self, File};
use crate::error::{Error, IoContext, Result};

const LIST_HEADER: &str = "# The files that cil2jvm wrote, and will replace or remove.\n";

/// Files that are right already are not touched, so that their times tell build tools the truth.
/// Returns whether anything changed.
pub fn synchronise(root: &Path, list: &Path, files: Vec<File>) -> Result<bool> {
    let before = read_list(list)?;
    let after: BTreeSet<String> = files.iter().map(|(name, _)| name.clone()).collect();
    let differs = |(name, contents): &File| !fs::read(root.join(name)).is_ok_and(|found| found == *contents);
    let changed: Vec<File> = files.into_par_iter().filter(differs).collect();
    if changed.is_empty() && before == after {
        return Ok(false);
    }

    let mut new_paths = changed.iter().filter(|(name, _)| !before.contains(name)).map(|(name, _)| root.join(name));
    if let Some(path) = new_paths.find(|path| path.symlink_metadata().is_ok()) {
        return Err(Error::file(&path, "cil2jvm did not write this file and will not replace it; move it away"));
    }

    // Listed before they are written, the files stay ours if the process dies half way.
    write_list(list, before.union(&after))?;
    for name in before.difference(&after) {
        remove(root, name)?;
    }
    class_directory::write(root, &changed)?;
    write_list(list, after.iter())?;
    Ok(true)
}

/// Removes a file, and the folders that this leaves empty.
fn remove(root: &Path, name: &str) -> Result<()> {
    let path = root.join(name);
    match fs::remove_file(&path) {
        Err(error) if error.kind() == ErrorKind::NotFound => {}
        removed => removed.cannot("remove", &path)?,
    }
    for folder in path.ancestors().skip(1).take(name.matches('/').count()) {
        if fs::remove_dir(folder).is_err() {
            break;
        }
    }
    Ok(())
}

fn read_list(list: &Path) -> Result<BTreeSet<String>> {
    if !list.exists() {
        return Ok(BTreeSet::new());
    }
    let text = fs::read_to_string(list).cannot("read", list)?;
    match text.strip_prefix(LIST_HEADER) {
        Some(names) if names.lines().all(class_directory::is_contained) => Ok(names.lines().map(Into::into).collect()),
        _ => Err(Error::file(list, "not a list of files that cil2jvm wrote")),
    }
}

fn write_list<'a>(list: &Path, names: impl Iterator<Item = &'a String>) -> Result<()> {
    let text = names.fold(LIST_HEADER.to_owned(), |text, name| text + name + "\n");
    replace_file(list, text.as_bytes())
}
