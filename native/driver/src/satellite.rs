//! Satellite assemblies, which lie where .NET looks for them: `de/Acme.resources.dll` beside `Acme.dll`.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use cil2jvm_metadata::Module;

use crate::assembly::{self, Assembly};
use crate::error::{Error, IoContext, Result};

/// The satellites of each of `owners` in turn, sorted by culture.
pub fn read_all<'a>(owners: impl Iterator<Item = &'a Assembly>) -> Result<Vec<Assembly>> {
    let mut listings = HashMap::new();
    let mut satellites = Vec::new();
    for owner in owners {
        let home = owner.path.parent().filter(|home| *home != Path::new("")).unwrap_or(Path::new("."));
        if !listings.contains_key(home) {
            listings.insert(home, folders_in(home)?);
        }
        let file = owner.path.with_extension("resources.dll");
        let paths = listings[home].iter().map(|folder| folder.join(file.file_name().unwrap_or_default()));
        let found = paths.filter(|path| path.is_file()).map(|path| read(path, owner));
        let mut own: Vec<_> = found.filter_map(Result::transpose).collect::<Result<_>>()?;
        own.sort_by(|left, right| left.name.cmp(&right.name));
        own.dedup_by(|left, right| left.name == right.name);
        satellites.extend(own);
    }
    Ok(satellites)
}

fn folders_in(home: &Path) -> Result<Vec<PathBuf>> {
    let entries = fs::read_dir(home).cannot("list", home)?;
    let mut folders: Vec<_> = entries.flatten().map(|entry| entry.path()).filter(|path| path.is_dir()).collect();
    folders.sort();
    Ok(folders)
}

/// `None` if it belongs to another assembly, or to another culture than its folder's.
fn read(path: PathBuf, owner: &Assembly) -> Result<Option<Assembly>> {
    let image = assembly::read_file(&path)?;
    let manifest = Module::parse(&image).and_then(|module| module.assembly()).map_err(|it| Error::file(&path, it))?;
    let (name, culture) = (format!("{}.resources", owner.name), manifest.culture.to_ascii_lowercase());
    let is_in_place = path.parent().and_then(Path::file_name).is_some_and(|it| it.eq_ignore_ascii_case(&culture));
    let belongs = is_in_place && manifest.name.eq_ignore_ascii_case(&name);
    Ok(belongs.then(|| Assembly::without_code(path, format!("{culture}/{name}"), image)))
}
