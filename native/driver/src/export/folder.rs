//! `--out`: a folder that may hold other files. A list of what we wrote tells ours from theirs.

use std::collections::{BTreeMap, HashSet};
use std::fs;
use std::io::ErrorKind;
use std::path::Path;

use rayon::prelude::*;

use super::{NOT_OURS, replace_file};
use crate::class_directory::{self, File, checksum};
use crate::error::{Error, IoContext, Result};

const LIST_HEADER: &str = "# The files that cil2jvm wrote, and will replace or remove.";

/// In place of a checksum, for a file that was being written and may hold anything.
const UNFINISHED: &str = "-";

/// The checksum of each file, by name.
type List = BTreeMap<String, Option<u64>>;

pub struct Folder<'a> {
    pub root: &'a Path,
    pub list: &'a Path,
    /// In a build tool's folder, other steps may rewrite classes, and nothing is kept by hand.
    pub is_disposable: bool,
}

impl Folder<'_> {
    /// Files that are right already are not touched, so that their times tell build tools the truth.
    /// Returns whether anything changed.
    pub fn synchronise(&self, files: Vec<File>) -> Result<bool> {
        class_directory::check_names(&files)?;
        fs::create_dir_all(self.root).cannot("create", self.root)?;
        // Writers take turns, where the system can lock a folder.
        let _turn = fs::File::open(self.root).and_then(|folder| folder.lock().map(|()| folder));

        let before = read_list(self.list)?;
        let after: List = files.par_iter().map(|(name, contents)| (name.clone(), Some(checksum(contents)))).collect();
        let differs = |(name, contents): &File| self.read(name).is_none_or(|found| found != *contents);
        let changed: Vec<File> = files.into_par_iter().filter(differs).collect();
        if changed.is_empty() && before == after {
            return Ok(false);
        }
        let is_stale = |name: &&String| !after.contains_key(*name) && self.is_as_written(name, &before);
        let stale: Vec<_> = before.keys().filter(is_stale).collect();
        self.refuse_others_files(&changed, &stale, &before)?;

        // Listed before they are written, the files stay ours if the process dies half way.
        let mut during = before.clone();
        during.extend(after.clone());
        during.extend(changed.iter().map(|(name, _)| (name.clone(), None)));
        write_list(self.list, &during)?;
        stale.into_iter().try_for_each(|name| self.remove_with_folders(name))?;
        // Writing into an old file would also change whatever is linked to it.
        changed.par_iter().filter(|(name, _)| before.contains_key(name)).try_for_each(|(name, _)| self.remove(name))?;
        class_directory::write(self.root, &changed)?;
        write_list(self.list, &after)?;
        Ok(true)
    }

    fn read(&self, name: &str) -> Option<Vec<u8>> {
        let path = self.root.join(name);
        path.is_file().then(|| fs::read(path).ok())?
    }

    fn is_as_written(&self, name: &str, list: &List) -> bool {
        match list.get(name) {
            Some(&Some(written)) if !self.is_disposable => self.read(name).is_none_or(|it| checksum(&it) == written),
            listed => listed.is_some(),
        }
    }

    /// Comes before any change, so that a refusal leaves the folder as it was.
    fn refuse_others_files(&self, changed: &[File], stale: &[&String], before: &List) -> Result<()> {
        // On a disk that ignores case, a stale file can answer to a new one's name.
        let leaving: HashSet<_> = stale.iter().map(|name| name.to_lowercase()).collect();
        let stays =
            |name: &str| self.root.join(name).symlink_metadata().is_ok() && !leaving.contains(&name.to_lowercase());
        let mut folders = class_directory::folders(changed).into_iter();
        if let Some(name) = folders.find(|name| !self.root.join(name).is_dir() && stays(name)) {
            return Err(Error::file(&self.root.join(name), NOT_OURS));
        }
        let is_cut_short = |(name, contents): &File| self.read(name).is_some_and(|found| contents.starts_with(&found));
        let is_ours =
            |file: &File| before.contains_key(&file.0) && (self.is_as_written(&file.0, before) || is_cut_short(file));
        match changed.par_iter().find_first(|file| stays(&file.0) && !is_ours(file)) {
            Some((name, _)) => Err(Error::file(&self.root.join(name), NOT_OURS)),
            None => Ok(()),
        }
    }

    fn remove(&self, name: &str) -> Result<()> {
        let path = self.root.join(name);
        match fs::remove_file(&path) {
            Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => Ok(()),
            removed => removed.cannot("remove", &path),
        }
    }

    /// Removes a file, and the folders that this leaves empty.
    fn remove_with_folders(&self, name: &str) -> Result<()> {
        self.remove(name)?;
        let path = self.root.join(name);
        let _ = path.ancestors().skip(1).take(name.matches('/').count()).try_for_each(fs::remove_dir);
        Ok(())
    }
}

fn read_list(list: &Path) -> Result<List> {
    let text = match fs::read_to_string(list) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(List::new()),
        text => text.cannot("read", list)?,
    };
    let parse = |line: &str| {
        let (written, name) = line.split_once(' ').filter(|(_, name)| class_directory::is_contained(name))?;
        let written = if written == UNFINISHED { None } else { Some(u64::from_str_radix(written, 16).ok()?) };
        Some((name.to_owned(), written))
    };
    let mut lines = text.lines();
    let names = lines.next().filter(|&first| first == LIST_HEADER).and_then(|_| lines.map(parse).collect());
    names.ok_or_else(|| Error::file(list, "not a list of files that cil2jvm wrote"))
}

fn write_list(path: &Path, list: &List) -> Result<()> {
    let line = |(name, written): (&String, &Option<u64>)| match written {
        Some(written) => format!("{written:016x} {name}\n"),
        None => format!("{UNFINISHED} {name}\n"),
    };
    replace_file(path, format!("{LIST_HEADER}\n{}", list.iter().map(line).collect::<String>()).as_bytes())
}
