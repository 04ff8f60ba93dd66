//! Writes the files of a class directory, and keeps their names inside it.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use rayon::prelude::*;

use crate::error::{Error, IoContext, Result};

/// A relative path with `/` separators, and the file's contents.
pub type File = (String, Vec<u8>);

/// Whether `name`, joined to a folder, names a file below that folder on every platform.
pub fn is_contained(name: &str) -> bool {
    !name.contains(|character: char| character.is_control() || matches!(character, '\\' | ':'))
        && name.split('/').all(|part| !matches!(part, "" | "." | ".."))
}

/// Writes `files` below `root`, on the current rayon pool.
pub fn write(root: &Path, files: &[File]) -> Result<()> {
    if let Some((name, _)) = files.iter().find(|(name, _)| !is_contained(name)) {
        return Err(Error::Failed(format!("{name:?} cannot be the name of a file in a class directory")));
    }
    let folders: BTreeSet<_> = files.iter().filter_map(|(name, _)| Path::new(name).parent()).collect();
    for folder in folders {
        let folder = root.join(folder);
        fs::create_dir_all(&folder).cannot("create", &folder)?;
    }
    files.par_iter().try_for_each(|(name, contents)| {
        let path = root.join(name);
        fs::write(&path, contents).cannot("write", &path)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_name_leaves_the_directory() {
        let temporary = tempfile::tempdir().unwrap();
        let root = temporary.path().join("classes");
        for name in ["", "../A.class", "a/../../A.class", "a//A.class", "..\\A.class", "C:A.class", "a\nb"] {
            assert!(write(&root, &[(name.to_owned(), Vec::new())]).is_err(), "{name}");
        }
        assert!(!is_contained("/A.class"));
        assert_eq!(fs::read_dir(temporary.path()).unwrap().count(), 0);
    }
}
