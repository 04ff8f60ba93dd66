//! Hands a conversion over: to the `out` folder or the `jar`, with its own ICU4J if need be, and as headers.

use std::fs;
use std::path::Path;

use crate::class_directory::File;
use crate::error::{IoContext, Result};
use crate::export::{DEFAULT_LIST, Destination};
use crate::headers;
use crate::icu::{self, Bundle};
use crate::options::Import;
use crate::report::Summary;

/// Whether the import's output calls a copy of ICU4J of its own.
pub fn bundles_icu(import: &Import, summary: &Summary) -> bool {
    summary.needs_icu && Destination::of(import).is_some() && import.bundle_icu.unwrap_or(import.jar.is_some())
}

/// Returns whether anything changed.
pub fn deliver(
    destination: &Destination,
    import: &Import,
    mut files: Vec<File>,
    summary: &Summary,
    pack: &Path,
) -> Result<bool> {
    let bundle = bundles_icu(import, summary).then(|| Bundle::new(pack, &summary.runtime_package)).transpose()?;
    if let Some(path) = &import.host.headers {
        headers::write(path, &files)?;
    }
    if let Some(bundle) = &bundle {
        bundle.redirect(&mut files)?;
    }
    let changed = destination.write(files, summary, bundle.as_ref())?;
    match *destination {
        Destination::Folder { path, file_list } if !import.host.unpacks_icu => {
            Ok(changed | icu::synchronise(bundle.as_ref(), path, file_list.unwrap_or(&path.join(DEFAULT_LIST)))?)
        }
        _ => Ok(changed),
    }
}

/// Gives `out` the copy of ICU4J that an import with this `runtimePackage` calls.
pub fn unpack_icu(import: &Import, pack: &Path) -> Result<bool> {
    let (Some(package), Some(folder), Some(list)) = (&import.runtime_package, &import.out, &import.file_list) else {
        return Ok(false);
    };
    icu::synchronise(Some(&Bundle::new(pack, package)?), folder, list)
}

/// Takes all that an import with this `fileList` wrote out of `out`.
pub fn withdraw(import: &Import) -> Result<bool> {
    let (Some(folder), Some(list)) = (&import.out, &import.file_list) else { return Ok(false) };
    icu::synchronise(None, folder, list)?;
    Destination::Folder { path: folder, file_list: Some(list) }.write(Vec::new(), &Summary::default(), None)?;
    fs::remove_file(list).cannot("remove", list).map(|()| true)
}
