//! ICU4J, which the overlay calls for everything that depends on a culture. It lies beside the platform pack.

use std::path::{Path, PathBuf};

use memchr::memmem::Finder;

use crate::class_directory::File;
use crate::error::{Error, Result};

const FILE_NAME: &str = "icu4j.jar";
const PACKAGE: &str = "com/ibm/icu/";

/// `scripts/setup` adds it to the jar.
const LICENCE: &str = "META-INF/LICENSE-icu4j.txt";

/// Whether a class has one of ICU4J's in its constant pool.
pub fn is_needed(files: &[File]) -> bool {
    let package = Finder::new(PACKAGE);
    files.iter().any(|(name, contents)| name.ends_with(".class") && package.find(contents).is_some())
}

pub fn locate(pack: &Path) -> Result<PathBuf> {
    let path = pack.with_file_name(FILE_NAME);
    let path = std::path::absolute(&path).unwrap_or(path);
    if !path.is_file() {
        let cause = "no such file; keep it beside the platform pack, or convert with --invariant-globalization";
        return Err(Error::file(&path, cause));
    }
    Ok(path)
}

/// Whether an entry of ICU4J's jar belongs in another jar that includes it.
pub fn is_bundled(entry: &str) -> bool {
    entry == LICENCE || entry.starts_with(PACKAGE) && !entry.ends_with('/')
}
