//! Every option, defined once for the command line, `cil2jvm.toml` and the plugins' JSON request.

use std::collections::{BTreeMap, HashSet};
use std::num::{NonZeroU32, NonZeroUsize};
use std::path::{Path, PathBuf};

use clap::Args;
use serde::{Deserialize, Deserializer};

use crate::discover::Kind;
use crate::error::{Error, Result};
use crate::gather::Gathered;

/// What to convert, and how.
#[derive(Args, Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct Import {
    /// Names the import in a batch's report.
    #[arg(skip)]
    pub name: Option<String>,

    /// Files, folders, globs, packages or projects.
    #[arg(skip)]
    pub assemblies: Vec<PathBuf>,

    /// Leave out the inputs that match this glob
    #[arg(long = "exclude", alias = "excludes", value_name = "GLOB")]
    pub excludes: Vec<String>,

    /// Convert this NuGet package, such as Newtonsoft.Json@13.0.3
    #[arg(long, value_name = "ID@VERSION")]
    pub nuget: Vec<String>,

    /// Take packages from this feed, and not from those in nuget.config
    #[arg(long = "feed", alias = "feeds", value_name = "URL|DIR|NAME")]
    pub feeds: Vec<String>,

    /// Read only this nuget.config
    #[arg(long, value_name = "FILE")]
    pub nuget_config: Option<PathBuf>,

    /// Record the packages' versions and hashes in this file, and keep to them
    #[arg(long, value_name = "FILE")]
    pub lock_file: Option<PathBuf>,

    /// Fail if the lock file would have to change
    #[arg(long)]
    pub locked: bool,

    /// Build projects in this configuration [default: Release]
    #[arg(long, value_name = "NAME")]
    pub project_configuration: Option<String>,

    /// Also look for dependencies in this folder
    #[arg(long = "reference", alias = "references", value_name = "DIR")]
    pub references: Vec<PathBuf>,

    /// Apply the patches, replacements and exception mappings that this assembly declares
    #[arg(long, value_name = "FILE")]
    pub bindings: Vec<PathBuf>,

    /// Use this assembly in place of the one that has its name
    #[arg(long, value_name = "FILE")]
    pub replace: Vec<PathBuf>,

    /// The Java package of framework and dependency types [default: <first assembly>.dotnet]
    #[arg(long, value_name = "PACKAGE")]
    pub runtime_package: Option<String>,

    /// Put this package before those of the inputs
    #[arg(long, value_name = "PACKAGE")]
    pub package_prefix: Option<String>,

    /// Give a namespace, and those in it, this package
    #[arg(long, alias = "package", value_name = "NAMESPACE=PACKAGE", value_delimiter = ',', value_parser = mapping)]
    #[serde(deserialize_with = "mappings")]
    pub packages: Vec<(String, String)>,

    /// Treat every culture as the invariant one [default: as in APP.runtimeconfig.json, else false]
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    pub invariant_globalization: Option<bool>,

    /// Keep a framework type or member for reflection: Namespace.Type, Namespace.Type.Member or Namespace.*
    #[arg(long, value_name = "PATTERN")]
    pub keep: Vec<String>,

    /// Convert only as much of the dependencies as the named assemblies lead to
    #[arg(long)]
    pub trim: bool,

    /// Give the output a copy of ICU4J of its own, if it needs one [default: true for a jar]
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    pub bundle_icu: Option<bool>,

    /// Treat warnings as errors
    #[arg(long)]
    pub strict: bool,

    /// Write the classes into this folder
    #[arg(long, value_name = "DIR", conflicts_with = "jar")]
    pub out: Option<PathBuf>,

    /// Write the classes into this jar
    #[arg(long, value_name = "FILE")]
    pub jar: Option<PathBuf>,

    /// Write Java stubs of the API, with Javadoc, into this jar
    #[arg(long, value_name = "FILE")]
    pub sources_jar: Option<PathBuf>,

    /// Where to list the files written into --out [default: <DIR>/.cil2jvm-files]
    #[arg(long, value_name = "FILE", requires = "out")]
    pub file_list: Option<PathBuf>,

    /// Turns the optimiser off, to test it against its absence.
    #[arg(long, hide = true)]
    pub no_optimize: bool,

    /// Compiles the generics of the inputs and their dependencies in the universal shape only, to test it.
    #[arg(long, hide = true)]
    pub no_specialize: bool,

    /// Runs the IR verifier between passes.
    #[arg(long, hide = true)]
    pub verify_ir: bool,

    /// The folder of `cil2jvm.toml` or of the build's project.
    #[arg(skip)]
    #[serde(skip)]
    pub base: Option<PathBuf>,

    #[arg(skip)]
    #[serde(skip)]
    pub host: Host,
}

/// What a build tool adds to the user's options.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct Host {
    /// The inputs, if an earlier step has found them.
    pub gathered: Option<Gathered>,
    /// Where to write a jar to compile against.
    pub headers: Option<PathBuf>,
    /// Whether a later step unpacks the bundled ICU4J.
    pub unpacks_icu: bool,
}

/// Where and with what resources conversions run. None of it changes the output.
#[derive(Args, Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct Settings {
    /// Where conversions are kept [default: $CIL2JVM_CACHE_DIR, else the user's cache folder]
    #[arg(long, global = true, value_name = "DIR")]
    pub cache_dir: Option<PathBuf>,

    /// How many threads convert [default: one for each core]
    #[arg(long, global = true, value_name = "COUNT")]
    pub threads: Option<NonZeroUsize>,

    /// Use only folder feeds and the packages that have been downloaded before
    #[arg(long, global = true)]
    pub offline: bool,

    /// Reach feeds through this proxy [default: as in nuget.config, else $https_proxy]
    #[arg(long, global = true, value_name = "URL")]
    pub proxy: Option<String>,

    /// Reach this host without the proxy
    #[arg(long, global = true, value_name = "HOST")]
    pub no_proxy: Vec<String>,

    /// How long a feed may be silent [default: 100]
    #[arg(long, global = true, value_name = "SECONDS")]
    pub network_timeout: Option<NonZeroU32>,

    /// How often a failed request is made again [default: 2]
    #[arg(long, global = true, value_name = "COUNT")]
    pub retries: Option<u32>,

    /// The dotnet that builds projects [default: the one in $DOTNET_ROOT, else on PATH]
    #[arg(long, global = true, value_name = "FILE")]
    pub dotnet_executable: Option<PathBuf>,
}

impl Settings {
    /// Makes relative paths start from `base`.
    pub fn rebase(&mut self, base: &Path) {
        for path in self.cache_dir.iter_mut().chain(&mut self.dotnet_executable) {
            *path = base.join(&path);
        }
    }

    /// Takes from `fallback` whatever is not set here.
    pub fn or(self, fallback: Settings) -> Settings {
        Settings {
            cache_dir: self.cache_dir.or(fallback.cache_dir),
            threads: self.threads.or(fallback.threads),
            offline: self.offline || fallback.offline,
            proxy: self.proxy.or(fallback.proxy),
            no_proxy: [self.no_proxy, fallback.no_proxy].concat(),
            network_timeout: self.network_timeout.or(fallback.network_timeout),
            retries: self.retries.or(fallback.retries),
            dotnet_executable: self.dotnet_executable.or(fallback.dotnet_executable),
        }
    }
}

impl Import {
    /// Makes relative paths start from `base`.
    pub fn rebase(&mut self, base: &Path) {
        self.base = Some(base.to_owned());
        let lists = self.assemblies.iter_mut().chain(&mut self.references);
        let lists = lists.chain(&mut self.bindings).chain(&mut self.replace).chain(&mut self.sources_jar);
        let lists = lists.chain(&mut self.nuget_config).chain(&mut self.lock_file);
        for path in lists.chain(&mut self.out).chain(&mut self.jar).chain(&mut self.file_list) {
            *path = base.join(&path);
        }
    }

    /// The one that is named, else one in the project's folder. A command by itself has none.
    pub(crate) fn lock_file(&self) -> Option<PathBuf> {
        let suffix = self.name.as_ref().map_or(String::new(), |name| format!("-{name}"));
        let suffix = suffix.replace(|it: char| !it.is_alphanumeric() && !matches!(it, '-' | '.'), "_");
        self.lock_file.clone().or_else(|| Some(self.base.as_ref()?.join(format!("cil2jvm{suffix}.lock"))))
    }

    pub(crate) fn has_packages(&self) -> bool {
        !self.nuget.is_empty() || self.assemblies.iter().any(|input| Kind::of(input) == Kind::Package)
    }

    pub(crate) fn validate(&self) -> Result<()> {
        if self.assemblies.is_empty() && self.nuget.is_empty() {
            return Err(Error::Failed("no assemblies are named".into()));
        }
        if self.name.as_deref() == Some("") {
            return Err(Error::Failed("`name` is empty".into()));
        }
        if self.locked && self.lock_file().is_none() {
            return Err(Error::Failed("`locked` needs a `lockFile`".into()));
        }
        if self.bundle_icu == Some(true) && self.out.is_none() && self.jar.is_none() {
            return Err(Error::Failed("`bundleIcu` needs `out` or `jar`".into()));
        }
        if self.out.is_some() && self.jar.is_some() {
            return Err(Error::Failed("`out` and `jar` cannot be used together".into()));
        }
        if self.jar.is_some() && self.jar == self.sources_jar {
            return Err(Error::Failed("`jar` and `sourcesJar` name the same file".into()));
        }
        let mut namespaces = HashSet::new();
        if let Some((twice, _)) = self.packages.iter().find(|(it, _)| !namespaces.insert(it.to_lowercase())) {
            return Err(Error::Failed(format!("`packages` has the namespace {twice} twice")));
        }
        match &self.runtime_package {
            Some(package) if !package.split('.').all(is_identifier) => {
                Err(Error::Failed(format!("the runtime package `{package}` is not a Java package name")))
            }
            _ => Ok(()),
        }
    }
}

fn mapping(text: &str) -> std::result::Result<(String, String), &'static str> {
    text.split_once('=').map(|(namespace, package)| (namespace.into(), package.into())).ok_or("it has no `=`")
}

fn mappings<'de, D: Deserializer<'de>>(table: D) -> std::result::Result<Vec<(String, String)>, D::Error> {
    BTreeMap::deserialize(table).map(Vec::from_iter)
}

fn is_identifier(text: &str) -> bool {
    text.starts_with(|first: char| !first.is_numeric())
        && text.chars().all(|character| character.is_alphanumeric() || matches!(character, '_' | '$'))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_runtime_package_is_dotted_identifiers() {
        let accepts = |package: &str| {
            let runtime_package = Some(package.to_owned());
            Import { assemblies: vec!["A.dll".into()], runtime_package, ..Import::default() }.validate().is_ok()
        };
        assert!(accepts("acme.net10._private"));
        for package in ["", "acme.", "acme..net", "acme/net", "acme.10", "../acme"] {
            assert!(!accepts(package), "{package}");
        }
    }
}
