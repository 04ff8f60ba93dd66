//! Turns the files, folders and globs that the user names into a list of files.

use std::fs;
use std::path::{Component, Path, PathBuf};

use globset::GlobBuilder;
use walkdir::WalkDir;

use crate::error::{Error, IoContext, Result};

/// What one of the user's inputs stands for.
#[derive(Debug, PartialEq, Eq)]
pub enum Selection {
    /// One file, which has to be a convertible assembly.
    File(PathBuf),
    /// The sorted `.dll` and `.exe` files of a folder or glob, where native libraries are to be expected.
    Matches(Vec<PathBuf>),
}

pub fn select(input: &Path) -> Result<Selection> {
    if input.is_dir() {
        return Ok(Selection::Matches(images_in(input)?));
    }
    // A path that exists is never a pattern, whatever characters it has.
    let start = input.ancestors().find(|ancestor| ancestor.exists()).unwrap_or(Path::new(""));
    let pattern = input.strip_prefix(start).unwrap_or(input);
    if pattern.to_string_lossy().contains(['*', '?', '[', '{']) {
        Ok(Selection::Matches(images_matching(start, pattern)?))
    } else {
        Ok(Selection::File(input.to_owned()))
    }
}

/// The `.dll` and `.exe` files directly in `folder`, sorted. An empty path is the current folder.
pub fn images_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let listed = or_current(folder);
    let mut images = Vec::new();
    for entry in fs::read_dir(listed).cannot("list", listed)? {
        let path = folder.join(entry.cannot("list", listed)?.file_name());
        if has_image_extension(&path) && path.is_file() {
            images.push(path);
        }
    }
    images.sort();
    Ok(images)
}

fn images_matching(start: &Path, pattern: &Path) -> Result<Vec<PathBuf>> {
    let parts: Vec<_> = pattern.components().map(Component::as_os_str).map(|part| part.to_string_lossy()).collect();
    let text = parts.join("/");
    let glob = GlobBuilder::new(&text).literal_separator(true).case_insensitive(true).build();
    let glob = glob.map_err(|error| Error::file(&start.join(pattern), error.kind()))?.compile_matcher();
    let depth = if text.contains("**") { usize::MAX } else { parts.len() };

    let root = or_current(start);
    let mut images = Vec::new();
    for entry in WalkDir::new(root).min_depth(1).max_depth(depth).sort_by_file_name() {
        let entry = entry.cannot("search", root)?;
        let relative = entry.path().strip_prefix(root).unwrap_or(entry.path());
        if has_image_extension(relative) && glob.is_match(relative) && entry.path().is_file() {
            images.push(start.join(relative));
        }
    }
    Ok(images)
}

fn or_current(folder: &Path) -> &Path {
    if folder.as_os_str().is_empty() { Path::new(".") } else { folder }
}

fn has_image_extension(path: &Path) -> bool {
    path.extension().is_some_and(|found| found.eq_ignore_ascii_case("dll") || found.eq_ignore_ascii_case("exe"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn folders_and_globs_select_sorted_images() {
        let temporary = tempfile::tempdir().unwrap();
        let root = temporary.path().join("libs [x]");
        fs::create_dir_all(root.join("deep")).unwrap();
        for name in ["B.DLL", "A.dll", "A.pdb", "Tool.exe", "deep/C.dll"] {
            fs::write(root.join(name), "").unwrap();
        }
        let matches = |names: &[&str]| Selection::Matches(names.iter().map(|name| root.join(name)).collect());

        assert_eq!(select(&root).unwrap(), matches(&["A.dll", "B.DLL", "Tool.exe"]));
        assert_eq!(select(&root.join("*.dll")).unwrap(), matches(&["A.dll", "B.DLL"]));
        assert_eq!(select(&root.join("A.*")).unwrap(), matches(&["A.dll"]));
        assert_eq!(select(&root.join("**/*.dll")).unwrap(), matches(&["A.dll", "B.DLL", "deep/C.dll"]));
        assert_eq!(select(&root.join("Absent.dll")).unwrap(), Selection::File(root.join("Absent.dll")));
        assert!(select(&root.join("[A.dll")).is_err());
    }
}
