//! One cached conversion: a class directory and the manifest that vouches for it.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::class_directory::{self, File};
use crate::error::{Error, IoContext, Result};
use crate::key::Key;
use crate::report::Summary;

const FORMAT: u32 = 1;
const MANIFEST: &str = "manifest.json";
const CLASSES: &str = "classes";

pub struct Entry {
    path: PathBuf,
    manifest: Manifest,
}

#[derive(Deserialize, Serialize)]
struct Manifest {
    format: u32,
    key: String,
    summary: Summary,
    files: Vec<FileRecord>,
}

#[derive(Deserialize, Serialize)]
struct FileRecord {
    name: String,
    size: u64,
    sha256: String,
}

impl Entry {
    pub fn write(path: PathBuf, key: Key, summary: Summary, files: &[File]) -> Result<Entry> {
        class_directory::write(&path.join(CLASSES), files)?;
        let record = |(name, contents): &File| FileRecord {
            name: name.clone(),
            size: contents.len() as u64,
            sha256: sha256(contents),
        };
        let files = files.par_iter().map(record).collect();
        let manifest = Manifest { format: FORMAT, key: key.to_string(), summary, files };
        let manifest_path = path.join(MANIFEST);
        let json = serde_json::to_vec(&manifest).cannot("write", &manifest_path)?;
        fs::write(&manifest_path, json).cannot("write", &manifest_path)?;
        Ok(Entry { path, manifest })
    }

    /// Reads the manifest, and none of the files.
    pub fn open(path: PathBuf, key: Key) -> Result<Entry> {
        let manifest_path = path.join(MANIFEST);
        let json = fs::read(&manifest_path).cannot("read", &manifest_path)?;
        let manifest: Manifest = serde_json::from_slice(&json).map_err(|error| Error::file(&manifest_path, error))?;
        let contained = manifest.files.iter().all(|file| class_directory::is_contained(&file.name));
        if manifest.format != FORMAT || manifest.key != key.to_string() || !contained {
            return Err(Error::file(&manifest_path, "not the manifest of this entry"));
        }
        Ok(Entry { path, manifest })
    }

    pub fn move_to(self, path: PathBuf) -> Result<Entry> {
        fs::rename(&self.path, &path).cannot("publish", &path)?;
        Ok(Entry { path, ..self })
    }

    pub fn class_directory(&self) -> PathBuf {
        self.path.join(CLASSES)
    }

    pub fn summary(&self) -> &Summary {
        &self.manifest.summary
    }

    /// The quick check that every hit makes.
    pub fn check_sizes(&self) -> Result<()> {
        let classes = self.class_directory();
        self.manifest.files.iter().try_for_each(|file| {
            let path = classes.join(&file.name);
            let size = fs::metadata(&path).cannot("read", &path)?.len();
            if size == file.size { Ok(()) } else { Err(Error::file(&path, "not the size that was stored")) }
        })
    }

    /// Reads every file, and checks every byte.
    pub fn read(&self) -> Result<Vec<File>> {
        let classes = self.class_directory();
        let read = |file: &FileRecord| {
            let path = classes.join(&file.name);
            let contents = fs::read(&path).cannot("read", &path)?;
            if sha256(&contents) != file.sha256 {
                return Err(Error::file(&path, "changed since it was stored"));
            }
            Ok((file.name.clone(), contents))
        };
        self.manifest.files.iter().map(read).collect()
    }

    /// Records the use in the manifest's modification time. A read-only cache still gives hits.
    pub fn mark_used(&self) {
        if let Ok(manifest) = fs::File::options().append(true).open(self.path.join(MANIFEST)) {
            let _ = manifest.set_modified(SystemTime::now());
        }
    }

    pub fn last_used(path: &Path) -> Option<SystemTime> {
        fs::metadata(path.join(MANIFEST)).and_then(|metadata| metadata.modified()).ok()
    }
}

fn sha256(contents: &[u8]) -> String {
    hex::encode(Sha256::digest(contents))
}
