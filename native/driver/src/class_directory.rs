//! Writes the files of a class directory, and keeps their names inside it.

use std::collections::BTreeSet;
use std::fs;
use std::io::Write;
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

pub fn check_names(files: &[File]) -> Result<()> {
    match files.iter().find(|(name, _)| !is_contained(name)) {
        Some((name, _)) => Err(Error::Failed(format!("{name:?} cannot be the name of a file in a class directory"))),
        None => Ok(()),
    }
}

/// Notices accidents. Whoever could forge a file could rewrite its checksum too, so a slower hash would add nothing.
pub fn checksum(contents: &[u8]) -> u64 {
    xxhash_rust::xxh3::xxh3_64(contents)
}

/// Every folder that leads to a file, each before those within it. The first is the root, whose name is empty.
pub fn folders(files: &[File]) -> BTreeSet<&str> {
    let mut folders = BTreeSet::from([""]);
    for (name, _) in files {
        let ancestors = name.rmatch_indices('/').map(|(slash, _)| &name[..slash]);
        ancestors.take_while(|&folder| folders.insert(folder)).for_each(drop);
    }
    folders
}

/// Adds `files` to the folder `root`, on the current rayon pool. None of them may exist, even as a link.
pub fn write(root: &Path, files: &[File]) -> Result<()> {
    check_names(files)?;
    for folder in folders(files).into_iter().skip(1).map(|folder| root.join(folder)) {
        match fs::create_dir(&folder) {
            Err(_) if folder.is_dir() => {}
            created => created.cannot("create", &folder)?,
        }
    }
    files.par_iter().try_for_each(|(name, contents)| {
        let path = root.join(name);
        fs::File::create_new(&path).and_then(|mut file| file.write_all(contents)).cannot("write", &path)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_name_leaves_the_directory() {
        let temporary = tempfile::tempdir().unwrap();
        let root = temporary.path().join("classes");
        fs::create_dir(&root).unwrap();
        for name in ["", "../A.class", "a/../../A.class", "a//A.class", "..\\A.class", "C:A.class", "a\nb"] {
            assert!(write(&root, &[(name.to_owned(), Vec::new())]).is_err(), "{name}");
        }
        assert!(!is_contained("/A.class"));
        assert_eq!(fs::read_dir(temporary.path()).unwrap().count(), 1);
        assert_eq!(fs::read_dir(root).unwrap().count(), 0);
    }
}
