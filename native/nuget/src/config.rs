//! `nuget.config`: the feeds, their credentials, which packages each may supply, and the proxy.

use std::env;
use std::fs;
use std::path::{self, Path, PathBuf};

use roxmltree::{Document, Node};

use crate::error::{Error, Result};
use crate::files;

/// The feed that NuGet itself starts with.
const PUBLIC_FEED: (&str, &str) = ("nuget.org", "https://api.nuget.org/v3/index.json");

#[derive(Clone)]
pub struct Source {
    pub name: String,
    /// An address, or a folder.
    pub location: String,
    pub allows_http: bool,
}

/// The sections that matter, merged from every file. A later entry replaces an earlier one of its name.
#[derive(Default)]
pub struct Config {
    sources: Section<Source>,
    disabled: Section<bool>,
    credentials: Section<Section<String>>,
    patterns: Section<Vec<String>>,
    settings: Section<String>,
}

#[derive(Default)]
struct Section<T>(Vec<(String, T)>);

impl Default for Source {
    fn default() -> Self {
        Source { name: PUBLIC_FEED.0.into(), location: PUBLIC_FEED.1.into(), allows_http: false }
    }
}

impl Config {
    /// Reads `only`, or else the user's file and then those on the way from the root to `folder`.
    pub fn load(only: Option<&Path>, folder: &Path) -> Result<Config> {
        let mut config = Config::default();
        if let Some(path) = only {
            return config.merge(path).map(|()| config);
        }
        let user = user_folder().and_then(|folder| file_in(&folder));
        if user.is_none() {
            config.sources.0.push((PUBLIC_FEED.0.into(), Source::default()));
        }
        let folder = fs::canonicalize(folder.join(".")).map_err(|error| Error::file(folder, error))?;
        let nearest_first: Vec<_> = folder.ancestors().filter_map(file_in).chain(user).collect();
        nearest_first.iter().rev().try_for_each(|path| config.merge(path))?;
        Ok(config)
    }

    fn merge(&mut self, path: &Path) -> Result<()> {
        let text = files::read_text(path)?;
        // The parser's own message may quote a part of a password.
        let document = Document::parse(&text)
            .map_err(|error| Error::file(path, format_args!("not valid XML at line {}", error.pos().row)))?;
        if !is(document.root_element(), "configuration") {
            return Err(Error::file(path, "its root element is not <configuration>"));
        }
        let folder = path.parent().unwrap_or(Path::new(""));
        for section in document.root_element().children() {
            match section.tag_name().name().to_ascii_lowercase().as_str() {
                "packagesources" => self.sources.merge(section, |entry| Source {
                    name: name_of(entry),
                    location: locate(&value_of(entry), folder),
                    allows_http: is_true(attribute(entry, "allowInsecureConnections")),
                }),
                "disabledpackagesources" => self.disabled.merge(section, |entry| is_true(attribute(entry, "value"))),
                "packagesourcecredentials" => self.credentials.merge(section, |source| {
                    let mut fields = Section::default();
                    fields.merge(source, value_of);
                    fields
                }),
                "packagesourcemapping" => self.patterns.merge(section, |source| {
                    let patterns = source.children().filter_map(|package| attribute(package, "pattern"));
                    patterns.map(|pattern| pattern.trim().to_lowercase()).collect()
                }),
                "config" => self.settings.merge(section, value_of),
                _ => {}
            }
        }
        Ok(())
    }

    /// The enabled sources, or else those in `chosen`: names of sources, addresses, or folders below `base`.
    pub fn sources(&self, chosen: &[String], base: &Path) -> Vec<Source> {
        let all = self.sources.0.iter().map(|(_, source)| source);
        if chosen.is_empty() {
            return all.filter(|source| self.disabled.get(&source.name) != Some(&true)).cloned().collect();
        }
        let choose = |text: &String| {
            let location = locate(text, base);
            let known = self.sources.get(text).or_else(|| all.clone().find(|source| source.location == location));
            known.cloned().unwrap_or(Source { name: text.clone(), location, allows_http: false })
        };
        chosen.iter().map(choose).collect()
    }

    /// Package source mapping: of the patterns that match, an exact id wins, and then the longest prefix.
    pub fn may_supply(&self, source: &Source, key: &str) -> bool {
        let strength = |pattern: &String| match pattern.strip_suffix('*') {
            Some(prefix) => key.starts_with(prefix).then_some(prefix.len()),
            None => (key == pattern).then_some(usize::MAX),
        };
        let strongest = self.patterns.0.iter().flat_map(|(_, patterns)| patterns).filter_map(strength).max();
        let own = self.patterns.get(&source.name).into_iter().flatten().filter_map(strength).max();
        self.patterns.0.is_empty() || own.is_some() && own == strongest
    }

    /// The user name and password, from `NuGetPackageSourceCredentials_<name>` or else the files.
    pub fn credentials(&self, source: &Source) -> std::result::Result<Option<(String, String)>, &'static str> {
        if let Some(text) = variable(&format!("NuGetPackageSourceCredentials_{}", source.name)) {
            let parts = text.split_once(";Password=").and_then(|(user, rest)| {
                let password = rest.split_once(";ValidAuthenticationTypes=").map_or(rest, |(password, _)| password);
                Some((user.trim_start().strip_prefix("Username=")?.to_owned(), password.to_owned()))
            });
            return parts.map(Some).ok_or("its NuGetPackageSourceCredentials variable is not Username=…;Password=…");
        }
        let Some(fields) = self.credentials.get(&source.name) else { return Ok(None) };
        let password = fields.get("ClearTextPassword").ok_or(
            "its credentials have no ClearTextPassword; an encrypted Password cannot be read, so use %VARIABLE% there",
        )?;
        Ok(Some((fields.get("Username").cloned().unwrap_or_default(), password.clone())))
    }

    pub fn setting(&self, key: &str) -> Option<&str> {
        self.settings.get(key).map(String::as_str).filter(|value| !value.is_empty())
    }
}

impl<T> Section<T> {
    fn get(&self, name: &str) -> Option<&T> {
        self.0.iter().find(|(found, _)| found.eq_ignore_ascii_case(name)).map(|(_, value)| value)
    }

    fn merge(&mut self, section: Node, read: impl Fn(Node) -> T) {
        for entry in section.children().filter(Node::is_element) {
            let name = name_of(entry);
            self.0.retain(|(found, _)| !is(entry, "clear") && !found.eq_ignore_ascii_case(&name));
            if !is(entry, "clear") && !is(entry, "remove") {
                self.0.push((name, read(entry)));
            }
        }
    }
}

/// Where `dotnet restore` puts packages, unless a project says otherwise.
pub fn global_packages_folder() -> Option<PathBuf> {
    variable("NUGET_PACKAGES").map(PathBuf::from).or_else(|| Some(dirs::home_dir()?.join(".nuget/packages")))
}

fn user_folder() -> Option<PathBuf> {
    if cfg!(windows) { Some(dirs::config_dir()?.join("NuGet")) } else { Some(dirs::home_dir()?.join(".nuget/NuGet")) }
}

fn file_in(folder: &Path) -> Option<PathBuf> {
    let paths = fs::read_dir(folder).ok()?.flatten().filter(|it| it.file_name().eq_ignore_ascii_case("nuget.config"));
    paths.map(|entry| entry.path()).filter(|path| path.is_file()).max()
}

/// Makes a folder absolute. Configuration files are shared with Windows, so either slash separates.
fn locate(text: &str, base: &Path) -> String {
    let text = text.trim();
    let folder = match text.strip_prefix("file://") {
        Some(path) => {
            let path = if cfg!(windows) { path.trim_start_matches('/') } else { path };
            percent_encoding::percent_decode_str(path).decode_utf8_lossy().into_owned()
        }
        None if text.contains("://") => return text.to_owned(),
        None => text.replace('\\', "/"),
    };
    let folder = base.join(folder);
    path::absolute(&folder).unwrap_or(folder).display().to_string()
}

fn is(node: Node, name: &str) -> bool {
    node.tag_name().name().eq_ignore_ascii_case(name)
}

fn is_true(text: Option<&str>) -> bool {
    text.is_some_and(|text| text.trim().eq_ignore_ascii_case("true"))
}

fn attribute<'a>(node: Node<'a, '_>, name: &str) -> Option<&'a str> {
    node.attributes().find(|it| it.name().eq_ignore_ascii_case(name)).map(|it| it.value())
}

/// Credentials are in an element with the source's name, in which a space is `_x0020_`.
fn name_of(entry: Node) -> String {
    if let Some(key) = attribute(entry, "key") {
        return key.to_owned();
    }
    let mut parts = entry.tag_name().name().split("_x");
    let start = parts.next().unwrap_or_default().to_owned();
    parts.fold(start, |name, part| {
        let escape = part.split_once('_').filter(|(code, _)| code.len() == 4);
        let decoded =
            escape.and_then(|(code, rest)| Some((char::from_u32(u32::from_str_radix(code, 16).ok()?)?, rest)));
        decoded.map_or_else(|| format!("{name}_x{part}"), |(character, rest)| format!("{name}{character}{rest}"))
    })
}

/// Replaces each `%NAME%` that is set in the environment.
fn value_of(entry: Node) -> String {
    let (mut expanded, mut rest) = (String::new(), attribute(entry, "value").unwrap_or(""));
    while let Some((before, after)) = rest.split_once('%') {
        let found = after.split_once('%').and_then(|(name, after)| Some((variable(name)?, after)));
        let (value, after) = found.unwrap_or(("%".to_owned(), after));
        expanded = expanded + before + &value;
        rest = after;
    }
    expanded + rest
}

pub fn variable(name: &str) -> Option<String> {
    env::var(name).ok().filter(|value| !value.is_empty())
}
