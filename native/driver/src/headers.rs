//! A jar of the classes as `javac` sees them. Gradle takes synthetic classes and members for API, and they
//! change with every method body; against this jar, Java is compiled again only when the real API changes.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::io::{Cursor, Write};
use std::path::Path;

use zip::result::{ZipError, ZipResult};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, DateTime, ZipWriter};

use crate::class_directory::File;
use crate::class_file::ClassFile;
use crate::error::{IoContext, Result};

pub fn write(path: &Path, files: &[File]) -> Result<()> {
    fs::write(path, archive(files).cannot("write", path)?).cannot("write", path)
}

fn archive(files: &[File]) -> ZipResult<Vec<u8>> {
    let classes =
        files.iter().filter_map(|(name, bytes)| Some((name.strip_suffix(".class")?, ClassFile::parse(bytes)?)));
    let classes: BTreeMap<_, _> = classes.collect();
    let mut pending: Vec<_> = classes.iter().filter(|(_, class)| !class.is_synthetic()).collect();
    let mut visible = BTreeSet::new();
    while let Some((&name, class)) = pending.pop() {
        if visible.insert(name) {
            let outer = name.rsplit_once('$').map(|(outer, _)| outer.into());
            let needed = class.supertypes().chain(class.types_of_members());
            let needed = needed.filter_map(|name| cesu8::from_java_cesu8(name).ok()).chain(outer);
            pending.extend(needed.filter_map(|name| classes.get_key_value(&*name)));
        }
    }
    let options = SimpleFileOptions::default()
        .last_modified_time(DateTime::default())
        .compression_method(CompressionMethod::Stored);
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    for name in visible {
        writer.start_file(format!("{name}.class"), options)?;
        let header = classes[name].without_synthetic_members();
        writer.write_all(&header.ok_or(ZipError::InvalidArchive("a class file is damaged".into()))?)?;
    }
    Ok(writer.finish()?.into_inner())
}
