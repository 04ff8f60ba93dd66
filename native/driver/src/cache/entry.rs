//! One cached conversion: a class directory and the manifest that vouches for it.

use std::fs::{self, DirEntry, Metadata};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};

use rayon::prelude::*;

use super::manifest::{Folder, Manifest, Unreadable};
use super::usage::{self, Lease};
use crate::class_directory::{self, File, checksum};
use crate::error::{Error, IoContext, Result};
use crate::key::Key;
use crate::report::Summary;

pub const MANIFEST: &str = "manifest.json";
pub const CLASSES: &str = "classes";

/// It is not evicted while this value lives.
pub struct Entry {
    path: PathBuf,
    manifest: Manifest,
    pub(super) lease: Lease,
}

impl Entry {
    /// Fills the new folder `path`, which is to take the place of `destination`.
    pub(super) fn write(path: &Path, destination: &Path, key: Key, manifest: &Manifest, files: &[File]) -> Result<()> {
        let (classes, manifest_path) = (path.join(CLASSES), path.join(MANIFEST));
        [path, &classes].into_iter().try_for_each(|folder| fs::create_dir(folder).cannot("create", folder))?;
        class_directory::write(&classes, files)?;
        let json = manifest.encode(key).cannot("write", &manifest_path)?;
        fs::write(&manifest_path, &json).cannot("write", &manifest_path)?;
        usage::create(path, destination, files.iter().map(|(_, contents)| contents.len()).chain([json.len()]))
    }

    /// Reads the manifest, and none of the files.
    pub(super) fn open(path: PathBuf, key: Key) -> Result<Entry> {
        let lease = Lease::acquire(&path)?;
        let manifest = read_manifest(&path, key).map_err(|cause| Error::file(&path.join(MANIFEST), cause))?;
        Ok(Entry { path, manifest, lease })
    }

    pub(super) fn published(path: PathBuf, manifest: Manifest) -> Result<Entry> {
        Ok(Entry { lease: Lease::acquire(&path)?, path, manifest })
    }

    pub fn class_directory(&self) -> PathBuf {
        self.path.join(CLASSES)
    }

    pub fn summary(&self) -> &Summary {
        &self.manifest.summary
    }

    /// The check that every hit makes: the same files with the same sizes, and the same bytes in any that has been
    /// touched since the manifest was.
    pub fn check(&self) -> Result<()> {
        let manifest_path = self.path.join(MANIFEST);
        let vouched_at = changed_at(&fs::metadata(&manifest_path).cannot("read", &manifest_path)?);
        let has_read = AtomicBool::new(false);
        self.visit(|file, metadata, expected| {
            if changed_at(metadata) > vouched_at {
                has_read.store(true, Ordering::Relaxed);
                read_intact(&file.path(), expected)?;
            }
            Ok(None)
        })?;
        // A cache that has been copied or restored is read in full once, and not on every hit.
        if has_read.into_inner()
            && let Ok(manifest) = usage::open(&manifest_path)
        {
            usage::touch(&manifest);
        }
        Ok(())
    }

    /// Reads every file, and checks every byte. The files are sorted.
    pub fn read(&self) -> Result<Vec<File>> {
        let mut files = self.visit(|file, _, expected| read_intact(&file.path(), expected).map(Some))?;
        files.sort_by(|left, right| left.0.cmp(&right.0));
        Ok(files)
    }

    /// Compares each folder's listing with the manifest, and collects what `read` gives for a file and its checksum.
    fn visit(&self, read: impl Fn(&DirEntry, &Metadata, u64) -> Result<Option<Vec<u8>>> + Sync) -> Result<Vec<File>> {
        let classes = self.class_directory();
        let visit_folder = |(folder, records): (&String, &Folder)| {
            let (path, mut present, mut files) = (classes.join(folder), 0, Vec::new());
            let relative = |name: &str| if folder.is_empty() { name.to_owned() } else { format!("{folder}/{name}") };
            for found in fs::read_dir(&path).cannot("list", &path)? {
                let found = found.cannot("list", &path)?;
                let (name, metadata) = (found.file_name(), found.metadata().cannot("list", &path)?);
                let name = name.to_str().unwrap_or_default();
                match records.get(name) {
                    Some(&(size, expected)) if metadata.is_file() && metadata.len() == size => {
                        files.extend(read(&found, &metadata, expected)?.map(|contents| (relative(name), contents)));
                        present += 1;
                    }
                    Some(_) => return Err(Error::file(&found.path(), Unreadable::Damaged)),
                    None if self.manifest.folders.contains_key(&relative(name)) => {}
                    None => return Err(Error::file(&found.path(), "not a file that was stored")),
                }
            }
            if present != records.len() {
                let missing = records.keys().map(|name| path.join(name)).find(|file| !file.exists());
                return Err(Error::file(&missing.unwrap_or(path), "deleted since it was stored"));
            }
            Ok(files)
        };
        let folders: Vec<_> = self.manifest.folders.par_iter().map(visit_folder).collect::<Result<_>>()?;
        Ok(folders.into_iter().flatten().collect())
    }
}

pub fn read_manifest(entry: &Path, key: Key) -> std::result::Result<Manifest, Unreadable> {
    Manifest::decode(&fs::read(entry.join(MANIFEST)).map_err(|_| Unreadable::Damaged)?, key)
}

fn read_intact(path: &Path, expected: u64) -> Result<Vec<u8>> {
    let contents = fs::read(path).cannot("read", path)?;
    if checksum(&contents) == expected { Ok(contents) } else { Err(Error::file(path, Unreadable::Damaged)) }
}

/// Unlike the modification time, a program cannot set this one back.
#[cfg(unix)]
fn changed_at(metadata: &Metadata) -> (i64, i64) {
    use std::os::unix::fs::MetadataExt;
    (metadata.ctime(), metadata.ctime_nsec())
}

#[cfg(not(unix))]
fn changed_at(metadata: &Metadata) -> Option<std::time::SystemTime> {
    metadata.modified().ok()
}
