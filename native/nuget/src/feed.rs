//! The feeds of one restore: folders, and servers that speak the v3 protocol.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use percent_encoding::{CONTROLS, utf8_percent_encode};
use serde_json::Value;
use sha2::{Digest, Sha256};
use walkdir::WalkDir;

use crate::config::{Config, Source};
use crate::error::{Error, Result};
use crate::files::{self, TEXT_LIMIT};
use crate::http::{self, Access, Client, Network};
use crate::package::{self, Package};
use crate::version::Version;

pub struct Feeds<'a> {
    config: &'a Config,
    /// `None` when offline.
    client: Option<Client<'a>>,
    feeds: Vec<Feed>,
}

struct Feed {
    source: Source,
    shown: String,
    /// The feed itself, or what has been downloaded from its server.
    folder: PathBuf,
    server: Option<Server>,
}

struct Server {
    access: Access,
    /// The `PackageBaseAddress` resource, once the service index has been read.
    base: Option<String>,
}

impl<'a> Feeds<'a> {
    pub fn new(sources: Vec<Source>, config: &'a Config, network: &'a Network<'a>, downloads: &Path) -> Result<Self> {
        let mut feeds: Vec<_> = sources.into_iter().map(|it| Feed::new(it, downloads)).collect::<Result<_>>()?;
        feeds.sort_by_key(|feed| feed.server.is_some());
        Ok(Feeds { config, client: (!network.offline).then(|| Client::new(network, config)), feeds })
    }

    /// Every version that can be had.
    pub fn versions(&mut self, key: &str) -> Result<BTreeSet<Version>> {
        let mut versions = BTreeSet::new();
        for feed in self.feeds.iter_mut().filter(|feed| self.config.may_supply(&feed.source, key)) {
            match self.client.as_ref().filter(|_| feed.server.is_some()) {
                Some(client) => versions.extend(feed.list(key, client, self.config)?),
                None => versions.extend(feed.files(key)?.into_keys()),
            }
        }
        Ok(versions)
    }

    /// Asks a server only if no folder has the package. With `sha512`, no other bytes are taken.
    pub fn fetch(&mut self, key: &str, version: &Version, sha512: Option<&str>) -> Result<Option<Package>> {
        let check = |package: Package| {
            if package.nuspec.key() != key || package.nuspec.version != *version {
                return Err(Error::at(&package.origin, format_args!("holds {package}, not {key} {version}")));
            }
            if sha512.is_some_and(|expected| !expected.eq_ignore_ascii_case(&package.sha512)) {
                let cause = "does not have the hash in the lock file; if the change is meant, delete the lock file";
                return Err(Error::at(&package.origin, format_args!("{package} {cause}")));
            }
            Ok(package)
        };
        let mut feeds: Vec<_> = self.feeds.iter_mut().filter(|it| self.config.may_supply(&it.source, key)).collect();
        let mut failure = None;
        for feed in &feeds {
            match feed.files(key)?.get(version).map(|path| Package::read(path).and_then(check)) {
                Some(Ok(package)) => return Ok(Some(package)),
                // A damaged download is fetched again.
                Some(Err(_)) if feed.server.is_some() && self.client.is_some() => {}
                Some(Err(error)) if sha512.is_none() => return Err(error),
                Some(Err(error)) => failure = failure.or(Some(error)),
                None => {}
            }
        }
        for feed in feeds.iter_mut().filter(|feed| feed.server.is_some()) {
            let Some(client) = &self.client else { break };
            let (name, path) = (format!("{key}.{version}.nupkg"), format!("{key}/{version}/{key}.{version}.nupkg"));
            let Some(bytes) = feed.get(&path, package::SIZE_LIMIT, client, self.config)? else { continue };
            match Package::parse(bytes.clone(), format!("{name} from {}", feed.shown)).and_then(check) {
                Ok(package) => return files::replace(&feed.folder.join(path), &bytes).map(|()| Some(package)),
                Err(error) if sha512.is_none() => return Err(error),
                Err(error) => failure = failure.or(Some(error)),
            }
        }
        failure.map_or(Ok(None), Err)
    }

    /// Says where a package was looked for in vain.
    pub fn searched(&self, key: &str) -> String {
        let feeds = self.feeds.iter().filter(|feed| self.config.may_supply(&feed.source, key));
        let names = feeds.map(|feed| feed.shown.as_str()).collect::<Vec<_>>().join(", ");
        match (names.as_str(), &self.client) {
            ("", _) if self.feeds.is_empty() => "no feed is configured".into(),
            ("", _) => "packageSourceMapping in nuget.config gives it no feed".into(),
            (_, None) => format!("offline, only folders and earlier downloads were searched: {names}"),
            _ => format!("searched {names}"),
        }
    }
}

impl Feed {
    fn new(source: Source, downloads: &Path) -> Result<Feed> {
        if !source.location.contains("://") {
            return Ok(Feed {
                shown: source.location.clone(),
                folder: (&source.location).into(),
                server: None,
                source,
            });
        }
        let home = http::parse(&source.location)?;
        let (shown, folder) =
            (http::shown(&home), downloads.join(hex::encode(&Sha256::digest(&source.location)[..12])));
        let access = Access { home, credentials: None, allows_http: source.allows_http };
        Ok(Feed { source, shown, folder, server: Some(Server { access, base: None }) })
    }

    /// Finds `id.version.nupkg` in the folder itself, in `id.version/` and in `id/version/`.
    fn files(&self, key: &str) -> Result<BTreeMap<Version, PathBuf>> {
        let mut found = BTreeMap::new();
        if !self.folder.is_dir() {
            return if self.server.is_some() { Ok(found) } else { Err(Error::at(&self.shown, "no such feed folder")) };
        }
        let name = |entry: &walkdir::DirEntry| entry.file_name().to_string_lossy().to_lowercase();
        let entries = WalkDir::new(&self.folder).max_depth(3).follow_links(true).sort_by_file_name().into_iter();
        for entry in entries.filter_entry(|entry| entry.depth() != 1 || name(entry).starts_with(key)) {
            let entry = entry.map_err(|error| Error::at(&self.shown, error))?;
            let name = name(&entry);
            let version = name.strip_prefix(key).and_then(|rest| rest.strip_prefix('.')?.strip_suffix(".nupkg"));
            if let Some(version) = version.filter(|it| !it.ends_with(".symbols")).and_then(Version::parse) {
                found.entry(version).or_insert(entry.into_path());
            }
        }
        Ok(found)
    }

    fn list(&mut self, key: &str, client: &Client, config: &Config) -> Result<Vec<Version>> {
        let Some(bytes) = self.get(&format!("{key}/index.json"), TEXT_LIMIT, client, config)? else {
            return Ok(Vec::new());
        };
        let versions = array(&bytes, "versions");
        let versions = versions.ok_or_else(|| Error::at(&self.shown, format!("its list of {key} is not valid")))?;
        Ok(versions.iter().filter_map(|version| Version::parse(version.as_str()?)).collect())
    }

    /// `path` is relative to the server's packages.
    fn get(&mut self, path: &str, limit_in_mib: u64, client: &Client, config: &Config) -> Result<Option<Vec<u8>>> {
        let Some(Server { access, base }) = &mut self.server else { return Ok(None) };
        let base = match base {
            Some(base) => base,
            None => {
                access.credentials = config.credentials(&self.source).map_err(|cause| Error::at(&self.shown, cause))?;
                let index = client.get(&self.source.location, access, TEXT_LIMIT)?;
                let resources = index.and_then(|index| array(&index, "resources")).unwrap_or_default();
                let packages = resources.iter().find(|it| it["@type"].to_string().contains("PackageBaseAddress/3.0.0"));
                let cause = "not a NuGet v3 service index; a feed's address usually ends in /index.json";
                let address = packages.and_then(|it| it["@id"].as_str()).ok_or(Error::at(&self.shown, cause))?;
                base.insert(address.trim_end_matches('/').to_owned())
            }
        };
        client.get(&format!("{base}/{}", utf8_percent_encode(path, CONTROLS)), access, limit_in_mib)
    }
}

fn array(json: &[u8], field: &str) -> Option<Vec<Value>> {
    serde_json::from_str::<Value>(&files::decode(json).ok()?).ok()?.get(field)?.as_array().cloned()
}
