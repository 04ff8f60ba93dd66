//! Turns all that an import names into files on disk: expands folders and globs, restores packages, builds projects.

use std::path::{Path, PathBuf};
use std::time::Duration;

use cil2jvm_compiler::Observer;
use cil2jvm_nuget::{Network, Restore, Restored};
use cil2jvm_pack::Pack;
use serde::{Deserialize, Serialize};

use crate::cache::Cache;
use crate::discover::{self, Excludes, Kind};
use crate::error::{Error, Result};
use crate::options::{Import, Settings};
use crate::project;
use crate::report::Diagnostic;

const DEFAULT_TIMEOUT_SECONDS: u64 = 100;
const DEFAULT_RETRIES: u32 = 2;

/// With this, a conversion needs neither the network nor .NET.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
pub struct Gathered {
    /// The files of each input. Some may be native libraries, but not all of one input's.
    pub(crate) inputs: Vec<Vec<PathBuf>>,
    /// The assemblies of every restored package.
    pub(crate) restored: Vec<PathBuf>,
    /// Where the projects' own restores put packages.
    pub(crate) package_folders: Vec<PathBuf>,
    pub(crate) warnings: Vec<Diagnostic>,
}

pub struct Gatherer<'a> {
    pub import: &'a Import,
    pub settings: &'a Settings,
    pub cache: &'a Cache,
    pub pack: &'a Pack<'a>,
    pub observer: &'a dyn Observer,
}

impl Gatherer<'_> {
    pub fn gather(&self) -> Result<Gathered> {
        let excludes = Excludes::new(&self.import.excludes, self.base())?;
        let mut selections: Vec<_> =
            self.import.assemblies.iter().map(|it| discover::select(it)).collect::<Result<_>>()?;
        selections.iter_mut().for_each(|paths| paths.retain(|path| !excludes.matches(path)));

        let packages: Vec<_> =
            selections.iter().flatten().filter(|it| Kind::of(it) == Kind::Package).cloned().collect();
        let Restored { requested, available, warnings } = self.restore(&packages)?;
        let warnings = warnings.into_iter().map(version_warning).collect();
        let mut gathered = Gathered { restored: available, warnings, ..Gathered::default() };
        let mut requested = requested.into_iter();
        for selection in selections {
            let mut files = Vec::new();
            for path in selection {
                match Kind::of(&path) {
                    Kind::Package => files.extend(requested.next().unwrap_or_default()),
                    Kind::Project => {
                        let built = project::build(&path, self.import, self.settings, self.observer)?;
                        files.push(built.assembly);
                        gathered.package_folders.extend(built.package_folder);
                    }
                    Kind::Image | Kind::Other => files.push(path),
                }
            }
            gathered.inputs.push(files);
        }
        gathered.inputs.extend(requested);
        gathered.inputs.iter_mut().for_each(|paths| paths.retain(|path| !excludes.matches(path)));
        gathered.inputs.retain(|paths| !paths.is_empty());
        if gathered.inputs.is_empty() {
            return Err(Error::Failed("`excludes` leaves no assembly to convert".into()));
        }
        Ok(gathered)
    }

    fn base(&self) -> &Path {
        self.import.base.as_deref().unwrap_or(Path::new(""))
    }

    fn restore(&self, files: &[PathBuf]) -> Result<Restored> {
        let (import, settings) = (self.import, self.settings);
        if files.is_empty() && import.nuget.is_empty() {
            return Ok(Restored::default());
        }
        let lock_file = import.lock_file();
        let restore = Restore {
            coordinates: &import.nuget,
            files,
            feeds: &import.feeds,
            config_file: import.nuget_config.as_deref(),
            base: self.base(),
            lock_file: lock_file.as_deref(),
            locked: import.locked,
            store: &self.cache.packages()?,
            in_framework: &|key| self.pack.assemblies().iter().any(|assembly| assembly.name.eq_ignore_ascii_case(key)),
            network: Network {
                offline: settings.offline,
                proxy: settings.proxy.as_deref(),
                no_proxy: &settings.no_proxy,
                timeout: Duration::from_secs(
                    settings.network_timeout.map_or(DEFAULT_TIMEOUT_SECONDS, |it| it.get().into()),
                ),
                retries: settings.retries.unwrap_or(DEFAULT_RETRIES),
                cancelled: &|| self.observer.cancelled(),
            },
        };
        self.observer.progress("restoring packages", 0, 0);
        restore.run().map_err(Error::of_nuget)
    }
}

fn version_warning(message: String) -> Diagnostic {
    let help = Some("name a version that suits both in `nuget`".into());
    Diagnostic { code: "package-version".into(), message, chain: Vec::new(), help }
}
