//! The lock file: what was asked for, and the version and hash of every package that this gave.

use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};
use crate::files;
use crate::package::Package;
use crate::requirement;
use crate::version::Version;

const FORMAT: i64 = 1;
const HEADER: &str = "# Written by cil2jvm. Keep it under version control; delete it to choose versions afresh.\n";

#[derive(Deserialize, Serialize)]
pub struct Lock {
    version: i64,
    /// Sorted, and in lower case.
    pub requested: Vec<String>,
    #[serde(default, rename = "package")]
    packages: Vec<Pin>,
}

#[derive(Deserialize, Serialize)]
struct Pin {
    id: String,
    version: String,
    sha512: String,
}

impl Lock {
    pub fn new<'a>(requested: Vec<String>, packages: impl Iterator<Item = &'a Package>) -> Lock {
        let pin = |Package { nuspec, sha512, .. }: &Package| Pin {
            id: nuspec.id.clone(),
            version: nuspec.version.to_string(),
            sha512: sha512.clone(),
        };
        Lock { version: FORMAT, requested, packages: packages.map(pin).collect() }
    }

    pub fn read(path: &Path) -> Result<Option<Lock>> {
        if !path.exists() {
            return Ok(None);
        }
        let text = files::read_text(path)?;
        let invalid = |cause: &str| {
            Error::file(path, format_args!("not a valid lock file; mend or delete it: {}", cause.trim_end()))
        };
        let table: toml::Table = toml::from_str(&text).map_err(|error| invalid(&error.to_string()))?;
        if let Some(newer) = table.get("version").and_then(toml::Value::as_integer).filter(|&it| it > FORMAT) {
            return Err(Error::file(path, format_args!("a lock file of version {newer} needs a newer cil2jvm")));
        }
        let lock: Lock = toml::from_str(&text).map_err(|error| invalid(&error.to_string()))?;
        for Pin { id, version, .. } in &lock.packages {
            requirement::check_id(id).map_err(|cause| invalid(&cause))?;
            Version::parse(version).ok_or_else(|| invalid(&format!("`{version}` is not a version")))?;
        }
        Ok(Some(lock))
    }

    pub fn write(&self, path: &Path) -> Result<()> {
        let text = toml::to_string_pretty(self).map_err(|error| Error::file(path, error))?;
        files::replace(path, (HEADER.to_owned() + &text).as_bytes())
    }

    /// The version and hash of a package.
    pub fn find(&self, key: &str) -> Option<(Version, &str)> {
        let pin = self.packages.iter().find(|pin| pin.id.to_lowercase() == key)?;
        Some((Version::parse(&pin.version)?, &pin.sha512))
    }
}
