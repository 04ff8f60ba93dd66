//! One `.nupkg`: its manifest, its hash, and the assemblies that fit .NET 10.

use std::collections::BTreeSet;
use std::fmt::{self, Display};
use std::fs;
use std::io::Cursor;
use std::path::{Path, PathBuf};

use percent_encoding::percent_decode_str;
use sha2::{Digest, Sha512};
use zip::ZipArchive;

use crate::error::{Error, Result};
use crate::files::{self, TEXT_LIMIT};
use crate::framework::{self, RUNTIMES};
use crate::nuspec::Nuspec;

/// In MiB. The public feed takes no package over 250 MB.
pub const SIZE_LIMIT: u64 = 256;

/// Of the files that are taken from one package, in MiB.
const UNPACKED_LIMIT: u64 = 1024;

pub struct Package {
    pub nuspec: Nuspec,
    pub sha512: String,
    /// The file or address that it came from.
    pub origin: String,
    archive: ZipArchive<Cursor<Vec<u8>>>,
    /// Each entry's decoded name, by index.
    names: Vec<String>,
}

impl Package {
    pub fn read(path: &Path) -> Result<Package> {
        Package::parse(files::read(path, SIZE_LIMIT)?, path.display().to_string())
    }

    pub fn parse(bytes: Vec<u8>, origin: String) -> Result<Package> {
        let invalid = |cause: &dyn Display| Error::at(&origin, format_args!("not a valid package: {cause}"));
        let sha512 = hex::encode(Sha512::digest(&bytes));
        let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(|error| invalid(&error))?;
        let names: Vec<_> = (0..archive.len())
            .map(|index| archive.name_for_index(index).unwrap_or_default())
            .map(|name| percent_decode_str(name).decode_utf8_lossy().replace('\\', "/"))
            .collect();
        let index = names.iter().position(|name| !name.contains('/') && has_extension(name, &["nuspec"]));
        let index = index.ok_or_else(|| invalid(&"it has no .nuspec"))?;
        let mut read_nuspec = || {
            let entry = archive.by_index(index).map_err(|error| error.to_string())?;
            Nuspec::parse(&files::decode(&files::read_from(entry, TEXT_LIMIT).map_err(|error| error.to_string())?)?)
        };
        let nuspec = read_nuspec().map_err(|cause| invalid(&format_args!("{}: {cause}", names[index])))?;
        Ok(Package { nuspec, sha512, origin, archive, names })
    }

    /// Writes the nearest framework's files into a folder of `store`, unless they are there intact, and returns the
    /// assemblies among them.
    pub fn unpack(&mut self, store: &Path) -> Result<Vec<PathBuf>> {
        let Some(folder) = self.nearest_folder()? else { return Ok(Vec::new()) };
        let root = store.join(format!("{}.{}-{:.32}", self.nuspec.key(), self.nuspec.version, self.sha512));
        let (mut assemblies, mut size) = (Vec::new(), 0u64);
        for (index, name) in self.names.iter().enumerate() {
            let relative = strip_folder(name, &folder).filter(|it| has_extension(it, &["dll", "exe", "pdb", "xml"]));
            let Some(relative) = relative else { continue };
            let refuse = |cause: &dyn Display| Error::at(&self.origin, format_args!("{name:?}: {cause}"));
            if !is_contained(relative) {
                return Err(refuse(&"this name would lead out of the package's folder"));
            }
            let entry = self.archive.by_index(index).map_err(|error| refuse(&error))?;
            size = size.saturating_add(entry.size());
            if size > UNPACKED_LIMIT << 20 {
                return Err(refuse(&format_args!("unpacked, the package is {}", files::too_large(UNPACKED_LIMIT))));
            }
            let path = root.join(relative);
            let (length, checksum) = (entry.size(), entry.crc32());
            if !fs::read(&path).is_ok_and(|found| found.len() as u64 == length && crc32fast::hash(&found) == checksum) {
                let contents = files::read_from(entry, length.div_ceil(1 << 20)).ok();
                let contents = contents.filter(|contents| contents.len() as u64 == length);
                files::replace(&path, &contents.ok_or_else(|| refuse(&"the entry is damaged"))?)?;
            }
            if !relative.contains('/') && has_extension(relative, &["dll", "exe"]) {
                assemblies.push(path);
            }
        }
        assemblies.sort();
        Ok(assemblies)
    }

    /// A runtime's own assets take the place of those in `lib`. A package with neither only bundles others.
    fn nearest_folder(&self) -> Result<Option<String>> {
        let parents = RUNTIMES.map(|runtime| format!("runtimes/{runtime}/lib")).into_iter().chain(["lib".to_owned()]);
        for parent in parents {
            if let Some(nearest) = framework::nearest_name(self.frameworks_in(&parent).into_iter()) {
                return Ok(Some(format!("{parent}/{nearest}")));
            }
        }
        if self.files_in("lib").any(|name| !name.contains('/') && has_extension(name, &["dll", "exe"])) {
            return Ok(Some("lib".to_owned()));
        }
        let others = Vec::from_iter(self.frameworks_in("lib")).join(", ");
        if others.is_empty() {
            return Ok(None);
        }
        Err(Error::at(self, format_args!("nothing in it fits .NET 10; it is built for {others}")))
    }

    /// `_._` marks a framework that is supported and needs no assembly.
    fn frameworks_in(&self, parent: &str) -> BTreeSet<&str> {
        let files = self.files_in(parent).filter_map(|name| name.split_once('/'));
        let assets = files.filter(|(_, file)| *file == "_._" || has_extension(file, &["dll", "exe"]));
        assets.map(|(framework, _)| framework).collect()
    }

    fn files_in(&self, folder: &str) -> impl Iterator<Item = &str> {
        self.names.iter().filter_map(move |name| strip_folder(name, folder))
    }
}

impl Display for Package {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} {}", self.nuspec.id, self.nuspec.version)
    }
}

fn strip_folder<'a>(name: &'a str, folder: &str) -> Option<&'a str> {
    let (start, rest) = name.split_at_checked(folder.len())?;
    rest.strip_prefix('/').filter(|_| start.eq_ignore_ascii_case(folder))
}

fn has_extension(name: &str, extensions: &[&str]) -> bool {
    name.rsplit_once('.').is_some_and(|(_, found)| extensions.iter().any(|it| found.eq_ignore_ascii_case(it)))
}

/// Whether `name`, joined to a folder, stays below it on every platform. Windows drops a part's last dots and spaces.
fn is_contained(name: &str) -> bool {
    !name.contains(|it: char| it.is_control() || it == ':')
        && name.split('/').all(|part| !part.trim_end_matches(['.', ' ']).is_empty())
}
