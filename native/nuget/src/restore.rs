//! One restore from start to end: choose versions or follow the lock file, fetch, check and unpack.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::path::{Path, PathBuf};

use crate::config::Config;
use crate::error::{Error, Result};
use crate::feed::Feeds;
use crate::graph::{self, Catalog};
use crate::http::Network;
use crate::lock::Lock;
use crate::package::Package;
use crate::requirement::Requirement;
use crate::version::Version;

/// Packages that only stand for the framework.
const PLATFORMS: [&str; 4] =
    ["netstandard.library", "microsoft.netcore.app", "microsoft.netcore.platforms", "microsoft.netcore.targets"];

pub struct Restore<'a> {
    /// `Id@range`.
    pub coordinates: &'a [String],
    /// `.nupkg` files.
    pub files: &'a [PathBuf],
    /// In place of the configured ones.
    pub feeds: &'a [String],
    /// In place of the `nuget.config` files that apply to `base`.
    pub config_file: Option<&'a Path>,
    /// The project's folder.
    pub base: &'a Path,
    pub lock_file: Option<&'a Path>,
    /// Whether a lock file that would have to change is an error.
    pub locked: bool,
    /// Where packages are kept.
    pub store: &'a Path,
    /// Whether the framework has an assembly of this lower-case name, which makes that package needless.
    pub in_framework: &'a dyn Fn(&str) -> bool,
    pub network: Network<'a>,
}

#[derive(Default)]
pub struct Restored {
    /// The assemblies of each file and then each coordinate; for a package without any, those of its dependencies.
    pub requested: Vec<Vec<PathBuf>>,
    /// The assemblies of all packages.
    pub available: Vec<PathBuf>,
    pub warnings: Vec<String>,
}

struct Session<'a> {
    restore: &'a Restore<'a>,
    feeds: Feeds<'a>,
    lock: Option<Lock>,
    /// The versions of the user's files, which no feed is asked for.
    given: BTreeMap<String, Version>,
    packages: BTreeMap<(String, Version), Package>,
    listings: BTreeMap<String, BTreeSet<Version>>,
}

impl Restore<'_> {
    pub fn run(&self) -> Result<Restored> {
        let config = Config::load(self.config_file, self.base)?;
        let sources = config.sources(self.feeds, self.base);
        let mut session = Session {
            restore: self,
            feeds: Feeds::new(sources, &config, &self.network, &self.store.join("downloads"))?,
            lock: self.lock_file.map(Lock::read).transpose()?.flatten(),
            given: BTreeMap::new(),
            packages: BTreeMap::new(),
            listings: BTreeMap::new(),
        };
        let roots = session.roots()?;
        let requested = session.requested(&roots);
        let chosen = match session.lock.as_ref().filter(|lock| lock.requested == requested) {
            Some(_) => session.follow_lock(&roots)?,
            None if self.locked && !requested.is_empty() => {
                let place = self.lock_file.unwrap_or(Path::new("the lock file"));
                return Err(Error::file(place, "is missing or out of date, and `locked` forbids writing it"));
            }
            None => graph::resolve(&roots, &mut session)?,
        };
        let Session { packages, given, lock, .. } = session;
        let packages = packages.into_iter().filter(|((key, version), _)| chosen.get(key) == Some(version));
        let mut packages: BTreeMap<_, _> = packages.map(|((key, _), package)| (key, package)).collect();
        let restored = self.unpack(&roots, &mut packages)?;

        let is_stale = lock.map_or(!requested.is_empty(), |lock| lock.requested != requested);
        if let Some(path) = self.lock_file.filter(|_| is_stale && !self.locked) {
            let fetched = packages.iter().filter(|(key, _)| !given.contains_key(*key)).map(|(_, package)| package);
            Lock::new(requested, fetched).write(path)?;
        }
        Ok(restored)
    }

    fn unpack(&self, roots: &[Requirement], packages: &mut BTreeMap<String, Package>) -> Result<Restored> {
        let mut assemblies = BTreeMap::new();
        for (key, package) in packages.iter_mut() {
            assemblies.insert(key.clone(), package.unpack(&self.store.join("unpacked"))?);
        }
        let offered = |root: &Requirement| {
            let (mut found, mut seen, mut pending) = (Vec::new(), BTreeSet::new(), VecDeque::from([root.key()]));
            while let Some(key) = pending.pop_front() {
                match assemblies.get(&key).filter(|_| seen.insert(key.clone())) {
                    Some(own) if own.is_empty() => pending.extend(self.needs(&packages[&key]).map(Requirement::key)),
                    own => found.extend(own.into_iter().flatten().cloned()),
                }
            }
            if found.is_empty() {
                Err(Error::at(&packages[&root.key()], "has no assembly for .NET 10"))
            } else {
                Ok(found)
            }
        };
        let requested = roots.iter().map(offered).collect::<Result<_>>()?;
        let edges = packages.values().flat_map(|package| self.needs(package).map(move |need| (package, need)));
        let warnings = edges.filter_map(|(package, need)| {
            let used = packages.get(&need.key()).filter(|used| !need.range.contains(&used.nuspec.version))?;
            Some(format!("{package} needs {need}, but a nearer dependency chose {used}"))
        });
        Ok(Restored {
            requested,
            warnings: warnings.collect(),
            available: assemblies.into_values().flatten().collect(),
        })
    }

    fn needs<'p>(&self, package: &'p Package) -> impl Iterator<Item = &'p Requirement> {
        let is_supplied = |key: &str| PLATFORMS.contains(&key) || (self.in_framework)(key);
        package.nuspec.dependencies.iter().filter(move |dependency| !is_supplied(&dependency.key()))
    }
}

impl Session<'_> {
    fn roots(&mut self) -> Result<Vec<Requirement>> {
        let mut roots = Vec::new();
        for path in self.restore.files {
            let package = Package::read(path)?;
            let (key, version) = (package.nuspec.key(), package.nuspec.version.clone());
            roots.push(Requirement::new(&package.nuspec.id, &format!("[{version}]")).map_err(Error::Failed)?);
            self.given.insert(key.clone(), version.clone());
            self.packages.insert((key, version), package);
        }
        for coordinates in self.restore.coordinates {
            roots.push(Requirement::parse(coordinates).map_err(Error::Failed)?);
        }
        let mut seen = BTreeSet::new();
        match roots.iter().find(|root| !seen.insert(root.key())) {
            Some(twice) => Err(Error::Failed(format!("the package {} is named twice; name one version", twice.id))),
            None => Ok(roots),
        }
    }

    /// What the feeds are asked for. The user's own files may change freely, but for their dependencies.
    fn requested(&self, roots: &[Requirement]) -> Vec<String> {
        let all = roots.iter().chain(self.packages.values().flat_map(|package| self.restore.needs(package)));
        let fetched = all.filter(|it| !self.given.contains_key(&it.key()));
        Vec::from_iter(fetched.map(|it| it.to_string().to_lowercase()).collect::<BTreeSet<_>>())
    }

    fn follow_lock(&mut self, roots: &[Requirement]) -> Result<BTreeMap<String, Version>> {
        let mut chosen = BTreeMap::new();
        let mut pending: VecDeque<_> = roots.iter().map(|root| (root.clone(), true)).collect();
        while let Some((requirement, is_root)) = pending.pop_front() {
            let key = requirement.key();
            if chosen.contains_key(&key) {
                continue;
            }
            let version = self.given.get(&key).cloned().or_else(|| Some(self.lock.as_ref()?.find(&key)?.0));
            let version =
                version.filter(|version| !is_root || requirement.range.contains(version)).ok_or_else(|| {
                    let path = self.restore.lock_file.unwrap_or(Path::new(""));
                    Error::file(path, format_args!("has no version for {requirement}; mend or delete it"))
                })?;
            pending.extend(self.dependencies(&key, &version)?.into_iter().map(|dependency| (dependency, false)));
            chosen.insert(key, version);
        }
        Ok(chosen)
    }

    /// Whether a feed has the package. One that the lock file knows must have its hash, even if the lock is stale.
    fn load(&mut self, key: &str, version: &Version) -> Result<bool> {
        if (self.restore.network.cancelled)() {
            return Err(Error::Cancelled);
        }
        let identity = (key.to_owned(), version.clone());
        if !self.packages.contains_key(&identity) {
            let pinned = self.lock.as_ref().and_then(|lock| lock.find(key)).filter(|(pinned, _)| pinned == version);
            let found = self.feeds.fetch(key, version, pinned.map(|(_, sha512)| sha512))?;
            self.packages.extend(found.map(|package| (identity.clone(), package)));
        }
        Ok(self.packages.contains_key(&identity))
    }
}

impl Catalog for Session<'_> {
    fn best(&mut self, requirement: &Requirement, parent: Option<&str>) -> Result<Version> {
        let key = requirement.key();
        if let Some(version) = self.given.get(&key) {
            return Ok(version.clone());
        }
        if !self.listings.contains_key(&key) {
            if let Some(ideal) = requirement.range.ideal()
                && self.load(&key, ideal)?
            {
                return Ok(ideal.clone());
            }
            self.listings.insert(key.clone(), self.feeds.versions(&key)?);
        }
        let versions = &self.listings[&key];
        requirement.range.best(versions.iter()).cloned().ok_or_else(|| {
            let asker = parent.map(|parent| format!(", which {parent} needs")).unwrap_or_default();
            let found = match (versions.first(), versions.last()) {
                (Some(oldest), Some(newest)) => format!("no version from {oldest} to {newest} fits"),
                _ => "no such package".to_owned(),
            };
            Error::Unavailable(format!("{requirement}{asker}: {found}; {}", self.feeds.searched(&key)))
        })
    }

    fn dependencies(&mut self, key: &str, version: &Version) -> Result<Vec<Requirement>> {
        if !self.load(key, version)? {
            return Err(Error::Failed(format!("{key} {version}: no such package; {}", self.feeds.searched(key))));
        }
        Ok(self.restore.needs(&self.packages[&(key.to_owned(), version.clone())]).cloned().collect())
    }
}
