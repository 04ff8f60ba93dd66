//! The options `replace` and `bindings`. Their assemblies are ordinary inputs to the compiler and the cache key.

use std::collections::HashSet;
use std::path::PathBuf;

use crate::assembly::{Assembly, Candidate};
use crate::error::{Error, Result};
use crate::resolve::{add_once, fold};

/// Assemblies that each stand in for the one of their name.
pub struct Replacements {
    unused: Vec<Assembly>,
    /// The names and files of those that do not stand in for a named assembly.
    added: Vec<(String, PathBuf)>,
}

impl Replacements {
    pub fn read(files: &[PathBuf]) -> Result<Replacements> {
        let mut unused = Vec::new();
        for file in files {
            match Assembly::read(file)? {
                Candidate::Convertible(assembly) => add_once(&mut unused, assembly)?,
                Candidate::Unsuitable(reason) => return Err(Error::file(file, reason)),
            }
        }
        Ok(Replacements { unused, added: Vec::new() })
    }

    pub fn iter(&self) -> impl Iterator<Item = &Assembly> {
        self.unused.iter()
    }

    pub fn substitute(&mut self, named: &mut [Assembly]) {
        for assembly in named {
            if let Some(found) = self.unused.iter().position(|it| fold(&it.name) == fold(&assembly.name)) {
                *assembly = self.unused.remove(found);
            }
        }
    }

    /// The dependencies that need no search: the other replacements, and the bindings that are not named too.
    pub fn added_to(&mut self, named: &[Assembly], bindings: Vec<Assembly>) -> Result<Vec<Assembly>> {
        let mut added = std::mem::take(&mut self.unused);
        self.added = added.iter().map(|assembly| (assembly.name.clone(), assembly.path.clone())).collect();
        for assembly in bindings {
            match named.iter().find(|it| fold(&it.name) == fold(&assembly.name)) {
                None => add_once(&mut added, assembly)?,
                Some(same) if same.image == assembly.image => {}
                Some(other) => {
                    let cause = format_args!("these bindings have the name of {}", other.path.display());
                    return Err(Error::file(&assembly.path, cause));
                }
            }
        }
        Ok(added)
    }

    /// Fails if a replacement stands in for nothing, as it does when it was built under another name.
    pub fn check_targets<'a>(
        &self,
        assemblies: impl Iterator<Item = &'a Assembly>,
        framework: &HashSet<String>,
    ) -> Result<()> {
        let wanted: HashSet<_> = assemblies.flat_map(|assembly| &assembly.references).map(|name| fold(name)).collect();
        match self.added.iter().find(|(name, _)| !wanted.contains(&fold(name)) && !framework.contains(&fold(name))) {
            Some((name, path)) => Err(Error::file(
                path,
                format_args!("it replaces nothing, since no input is named {name} or refers to that assembly"),
            )),
            None => Ok(()),
        }
    }
}
