//! Every option, defined once for the command line, `cil2jvm.toml` and the plugins' JSON request.

use std::collections::{BTreeMap, HashSet};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use clap::Args;
use serde::{Deserialize, Deserializer};

use crate::error::{Error, Result};

/// What to convert, and how.
#[derive(Args, Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct Import {
    /// Names the import in a batch's report.
    #[arg(skip)]
    pub name: Option<String>,

    /// Files, folders or globs.
    #[arg(skip)]
    pub assemblies: Vec<PathBuf>,

    /// Also look for dependencies in this folder
    #[arg(long = "reference", value_name = "DIR")]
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
}

impl Import {
    /// Makes relative paths start from `base`.
    pub(crate) fn rebase(&mut self, base: &Path) {
        let lists = self.assemblies.iter_mut().chain(&mut self.references);
        let lists = lists.chain(&mut self.bindings).chain(&mut self.replace).chain(&mut self.sources_jar);
        for path in lists.chain(&mut self.out).chain(&mut self.jar).chain(&mut self.file_list) {
            *path = base.join(&path);
        }
    }

    pub(crate) fn validate(&self) -> Result<()> {
        if self.assemblies.is_empty() {
            return Err(Error::Failed("no assemblies are named".into()));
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
