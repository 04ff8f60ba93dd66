//! Turns the files, folders and globs that the user names into a list of files.

use std::fs;
use std::path::{self, Component, Path, PathBuf};

use globset::{GlobBuilder, GlobMatcher};
use walkdir::WalkDir;

use crate::error::{Error, IoContext, Result};

/// What a file's extension says that it is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Image,
    Package,
    Project,
    Other,
}

impl Kind {
    pub fn of(path: &Path) -> Kind {
        match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("dll" | "exe") => Kind::Image,
            Some("nupkg") => Kind::Package,
            Some("csproj" | "fsproj" | "vbproj") => Kind::Project,
            _ => Kind::Other,
        }
    }
}

/// The files that one input stands for: at least one, and sorted. A folder stands for its `.dll` and `.exe` files,
/// and so does a glob, unless it ends in the extension of a package or a project.
pub fn select(input: &Path) -> Result<Vec<PathBuf>> {
    let (start, pattern) = split(input);
    let files = if input.is_dir() {
        images_in(input)?
    } else if pattern.to_string_lossy().contains(['*', '?', '[', '{']) {
        files_matching(start, pattern)?
    } else {
        vec![input.to_owned()]
    };
    match Kind::of(pattern) {
        _ if !files.is_empty() => Ok(files),
        Kind::Package | Kind::Project => Err(Error::file(input, "no such file is found there")),
        _ => Err(Error::file(input, "no .dll or .exe file is found there")),
    }
}

/// A path that exists is never a pattern, whatever characters it has.
fn split(input: &Path) -> (&Path, &Path) {
    let start = input.ancestors().find(|ancestor| ancestor.exists()).unwrap_or(Path::new(""));
    (start, input.strip_prefix(start).unwrap_or(input))
}

/// Globs, each with the folder that it starts in, or none if it applies at any depth.
pub struct Excludes(Vec<(Option<PathBuf>, GlobMatcher)>);

impl Excludes {
    pub fn new(patterns: &[String], base: &Path) -> Result<Excludes> {
        let compile = |text: &String| {
            let pattern = Path::new(text);
            if pattern.components().count() <= 1 || pattern.starts_with("**") {
                return Ok((None, matcher(&Path::new("**").join(pattern), pattern)?));
            }
            let whole = base.join(pattern);
            let (start, rest) = split(&whole);
            let rest = if rest.as_os_str().is_empty() { Path::new("**") } else { rest };
            Ok((Some(resolved(or_current(start))), matcher(rest, pattern)?))
        };
        patterns.iter().map(compile).collect::<Result<_>>().map(Excludes)
    }

    pub fn matches(&self, path: &Path) -> bool {
        self.0.iter().any(|(start, glob)| match start {
            None => glob.is_match(path),
            Some(start) => resolved(path).strip_prefix(start).is_ok_and(|rest| glob.is_match(rest)),
        })
    }
}

/// Absolute, and without `..`.
fn resolved(path: &Path) -> PathBuf {
    let mut resolved = PathBuf::new();
    for part in path::absolute(path).unwrap_or_default().components() {
        if part != Component::ParentDir || !resolved.pop() {
            resolved.push(part);
        }
    }
    resolved
}

/// The `.dll` and `.exe` files directly in `folder`, sorted. An empty path is the current folder.
pub fn images_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let listed = or_current(folder);
    let mut images = Vec::new();
    for entry in fs::read_dir(listed).cannot("list", listed)? {
        let path = folder.join(entry.cannot("list", listed)?.file_name());
        if Kind::of(&path) == Kind::Image && path.is_file() {
            images.push(path);
        }
    }
    images.sort();
    Ok(images)
}

fn matcher(pattern: &Path, shown: &Path) -> Result<GlobMatcher> {
    let parts: Vec<_> = pattern.components().map(Component::as_os_str).map(|part| part.to_string_lossy()).collect();
    let glob = GlobBuilder::new(&parts.join("/")).literal_separator(true).case_insensitive(true).build();
    Ok(glob.map_err(|error| Error::file(shown, error.kind()))?.compile_matcher())
}

fn files_matching(start: &Path, pattern: &Path) -> Result<Vec<PathBuf>> {
    let glob = matcher(pattern, &start.join(pattern))?;
    let depth = if pattern.to_string_lossy().contains("**") { usize::MAX } else { pattern.components().count() };
    let kind = Some(Kind::of(pattern)).filter(|&kind| kind != Kind::Other).unwrap_or(Kind::Image);

    let root = or_current(start);
    let mut files = Vec::new();
    for entry in WalkDir::new(root).min_depth(1).max_depth(depth).sort_by_file_name() {
        let entry = entry.cannot("search", root)?;
        let relative = entry.path().strip_prefix(root).unwrap_or(entry.path());
        if Kind::of(relative) == kind && glob.is_match(relative) && entry.path().is_file() {
            files.push(start.join(relative));
        }
    }
    Ok(files)
}

fn or_current(folder: &Path) -> &Path {
    if folder.as_os_str().is_empty() { Path::new(".") } else { folder }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn folders_and_globs_select_sorted_images() {
        let temporary = tempfile::tempdir().unwrap();
        let root = temporary.path().join("libs [x]");
        fs::create_dir_all(root.join("deep")).unwrap();
        for name in ["B.DLL", "A.dll", "A.pdb", "Tool.exe", "deep/C.dll", "P.1.nupkg"] {
            fs::write(root.join(name), "").unwrap();
        }
        let matches = |names: &[&str]| names.iter().map(|name| root.join(name)).collect::<Vec<_>>();

        assert_eq!(select(&root).unwrap(), matches(&["A.dll", "B.DLL", "Tool.exe"]));
        assert_eq!(select(&root.join("*.dll")).unwrap(), matches(&["A.dll", "B.DLL"]));
        assert_eq!(select(&root.join("A.*")).unwrap(), matches(&["A.dll"]));
        assert_eq!(select(&root.join("**/*.dll")).unwrap(), matches(&["A.dll", "B.DLL", "deep/C.dll"]));
        assert_eq!(select(&root.join("Absent.dll")).unwrap(), matches(&["Absent.dll"]));
        assert_eq!(select(&root.join("*.nupkg")).unwrap(), matches(&["P.1.nupkg"]));
        assert!(select(&root.join("[A.dll")).is_err());

        let all = select(&root.join("deep/../**/*")).unwrap();
        let cases = [
            ("b.*", "B.DLL"),
            ("deep/*", "C.dll"),
            ("./deep", "C.dll"),
            ("**/deep/**/C*", "C.dll"),
            ("./A.dll", "A.dll"),
        ];
        for (pattern, expected) in cases {
            let excludes = Excludes::new(&[pattern.into()], &root).unwrap();
            let excluded: Vec<_> =
                all.iter().filter(|it| excludes.matches(it)).filter_map(|it| it.file_name()).collect();
            assert_eq!(excluded, [expected], "{pattern}");
        }
    }
}
