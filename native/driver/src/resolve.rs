//! Finds the assemblies of an import: the named ones, and all that they refer to.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use cil2jvm_compiler::{Input, Role};
use cil2jvm_pack::Pack;

use crate::assembly::{Assembly, Candidate};
use crate::deps_file::Listed;
use crate::discover;
use crate::error::{Error, Result};
use crate::gather::Gathered;
use crate::options::Import;
use crate::replacements::Replacements;
use crate::{satellite, versions};

pub struct Assemblies {
    /// In the user's order, and never empty.
    named: Vec<Assembly>,
    /// Sorted by name.
    dependencies: Vec<Assembly>,
    satellites: Vec<Assembly>,
}

impl Assemblies {
    pub fn resolve(import: &Import, gathered: &Gathered, pack: &Pack<'_>) -> Result<Assemblies> {
        let framework: HashSet<String> = pack.assemblies().iter().map(|assembly| fold(assembly.name)).collect();
        let mut named = Vec::new();
        for paths in &gathered.inputs {
            for assembly in read_selection(paths, &framework)? {
                add_once(&mut named, assembly)?;
            }
        }
        let mut bindings = Vec::new();
        for input in &import.bindings {
            for assembly in read_selection(&discover::select(input)?, &framework)? {
                add_once(&mut bindings, assembly)?;
            }
        }
        let mut replacements = Replacements::read(&import.replace)?;
        let search_path =
            SearchPath::index(named.iter().chain(&bindings).chain(replacements.iter()), import, gathered)?;
        replacements.substitute(&mut named);
        let added = replacements.added_to(&named, bindings)?;
        let dependencies = read_dependencies(&named, added, &search_path, framework.clone())?;
        replacements.check_targets(named.iter().chain(&dependencies), &framework)?;
        let satellites = satellite::read_all(named.iter().chain(&dependencies))?;
        Ok(Assemblies { named, dependencies, satellites })
    }

    pub fn first(&self) -> &Assembly {
        &self.named[0]
    }

    pub fn named(&self) -> impl Iterator<Item = &Assembly> {
        self.named.iter()
    }

    /// All but the satellites.
    pub fn with_code(&self) -> impl Iterator<Item = &Assembly> + Clone {
        self.named.iter().chain(&self.dependencies)
    }

    pub fn find(&self, name: &str) -> Option<&Assembly> {
        self.named.iter().chain(&self.dependencies).chain(&self.satellites).find(|assembly| assembly.name == name)
    }

    pub fn inputs(&self) -> impl Iterator<Item = Input<'_>> {
        let named = self.named.iter().map(|assembly| assembly.as_input(Role::Named));
        let dependencies = self.dependencies.iter().map(|assembly| assembly.as_input(Role::Dependency));
        named.chain(dependencies).chain(self.satellites.iter().map(|assembly| assembly.as_input(Role::Satellite)))
    }
}

/// .NET compares assembly names without regard to case.
pub(crate) fn fold(name: &str) -> String {
    name.to_lowercase()
}

/// Reads what one input stands for, which is at least one assembly.
fn read_selection(paths: &[PathBuf], framework: &HashSet<String>) -> Result<Vec<Assembly>> {
    let read = |path: &Path| -> Result<Candidate> {
        Ok(match Assembly::read(path)? {
            Candidate::Convertible(Assembly { name, .. }) if framework.contains(&fold(&name)) => Candidate::Unsuitable(
                format!("{name} is part of .NET, which cil2jvm supplies; pass an assembly that uses it"),
            ),
            candidate => candidate,
        })
    };
    let (mut assemblies, mut first_refusal) = (Vec::new(), None);
    for path in paths {
        match read(path)? {
            Candidate::Convertible(assembly) => assemblies.push(assembly),
            Candidate::Unsuitable(reason) => first_refusal = first_refusal.or(Some(Error::file(path, reason))),
        }
    }
    first_refusal.filter(|_| assemblies.is_empty()).map_or(Ok(assemblies), Err)
}

pub(crate) fn add_once(named: &mut Vec<Assembly>, assembly: Assembly) -> Result<()> {
    match named.iter().find(|earlier| fold(&earlier.name) == fold(&assembly.name)) {
        None => named.push(assembly),
        Some(earlier) if earlier.image == assembly.image => {}
        Some(earlier) => {
            let cause =
                format!("a second assembly named {}, after {}; pass only one", earlier.name, earlier.path.display());
            return Err(Error::file(&assembly.path, cause));
        }
    }
    Ok(())
}

/// A reference that is not found is left out: the compiler reports it if, and where, it is needed.
fn read_dependencies(
    named: &[Assembly],
    mut dependencies: Vec<Assembly>,
    search: &SearchPath,
    mut settled: HashSet<String>,
) -> Result<Vec<Assembly>> {
    let known = named.iter().chain(&dependencies);
    settled.extend(known.clone().map(|assembly| fold(&assembly.name)));
    let mut wanted: Vec<String> = known.flat_map(|assembly| assembly.references.clone()).collect();
    while let Some(name) = wanted.pop() {
        if settled.insert(fold(&name))
            && let Some(assembly) = search.read(&name)?
        {
            wanted.extend(assembly.references.clone());
            dependencies.push(assembly);
        }
    }
    dependencies.sort_by(|left, right| left.name.cmp(&right.name));
    Ok(dependencies)
}

/// Candidate files by folded stem, the preferred ones first. A name from metadata never becomes a path.
struct SearchPath(HashMap<String, Vec<PathBuf>>);

impl SearchPath {
    /// In order: restored packages, listed assets of our runtime, the folders of `owners`, the reference folders, and
    /// listed assets in package folders.
    fn index<'a>(owners: impl Iterator<Item = &'a Assembly>, import: &Import, gathered: &Gathered) -> Result<Self> {
        let package_folders = gathered.package_folders.iter().chain(&import.references).cloned();
        let package_folders: Vec<_> = package_folders.chain(cil2jvm_nuget::global_packages_folder()).collect();
        let (mut listed, mut folders) = (Listed::default(), Vec::new());
        for owner in owners {
            listed.add(&owner.path, &package_folders)?;
            folders.extend(owner.path.parent());
        }
        folders.extend(import.references.iter().map(PathBuf::as_path));
        let mut seen = HashSet::new();
        folders.retain(|&folder| seen.insert(folder));
        let in_folders: Vec<_> = folders.into_iter().map(discover::images_in).collect::<Result<_>>()?;

        let (mut files, mut seen) = (HashMap::<_, Vec<_>>::new(), HashSet::new());
        let paths = gathered.restored.iter().chain(&listed.specific).chain(in_folders.iter().flatten());
        for path in paths.chain(&listed.portable).filter(|&path| seen.insert(path)) {
            files.entry(fold(&path.file_stem().unwrap_or_default().to_string_lossy())).or_default().push(path.clone());
        }
        Ok(SearchPath(files))
    }

    fn read(&self, name: &str) -> Result<Option<Assembly>> {
        let name = fold(name);
        let mut paths = self.0.get(&name).into_iter().flatten();
        while let Some(path) = paths.next() {
            if let Candidate::Convertible(mut assembly) = Assembly::read(path)?
                && fold(&assembly.name) == name
            {
                // What is not used cannot fail the import.
                for later in paths.flat_map(|path| Assembly::read(path)) {
                    if let Candidate::Convertible(other) = later
                        && fold(&other.name) == name
                    {
                        assembly.warnings.extend(versions::passed_over(&assembly, &other));
                    }
                }
                return Ok(Some(assembly));
            }
        }
        Ok(None)
    }
}
