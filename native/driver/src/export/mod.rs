//! Copies a conversion to where the user wants it, replacing only what cil2jvm wrote there before.

mod folder;
mod jar;

use std::fs;
use std::io::Write;
use std::path::Path;

use crate::class_directory::File;
use crate::error::{IoContext, Result};
use crate::icu::Bundle;
use crate::options::Import;
use crate::report::Summary;

pub const DEFAULT_LIST: &str = ".cil2jvm-files";

const NOT_OURS: &str = "cil2jvm did not write what is in this file, and will not replace it; move it away";

/// A place outside the cache.
pub enum Destination<'a> {
    Folder { path: &'a Path, file_list: Option<&'a Path> },
    Jar(&'a Path),
}

impl<'a> Destination<'a> {
    pub fn of(import: &'a Import) -> Option<Self> {
        let folder =
            import.out.as_deref().map(|path| Destination::Folder { path, file_list: import.file_list.as_deref() });
        folder.or(import.jar.as_deref().map(Destination::Jar))
    }

    pub fn path(&self) -> &Path {
        let (Destination::Folder { path, .. } | Destination::Jar(path)) = self;
        path
    }

    /// A jar includes `icu`. Returns whether anything changed.
    pub fn write(&self, mut files: Vec<File>, summary: &Summary, icu: Option<&Bundle>) -> Result<bool> {
        match self {
            Destination::Folder { path, file_list } => {
                let list = &file_list.map_or_else(|| path.join(DEFAULT_LIST), Path::to_owned);
                folder::Folder { root: path, list, is_disposable: file_list.is_some() }.synchronise(files)
            }
            Destination::Jar(path) => {
                files.extend(icu.map(Bundle::code).transpose()?.into_iter().flatten());
                jar::write(path, &files, summary, icu)
            }
        }
    }
}

/// Gives `path` new contents in one rename.
fn replace_file(path: &Path, contents: &[u8]) -> Result<()> {
    let folder = path.parent().unwrap_or(Path::new(""));
    fs::create_dir_all(folder).cannot("create", folder)?;
    let mut builder = tempfile::Builder::new();
    // A temporary file is private by default; this one follows the umask like any output.
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
    let mut staged = builder.tempfile_in(folder).cannot("write", path)?;
    staged.write_all(contents).cannot("write", path)?;
    staged.persist(path).cannot("write", path).map(drop)
}
