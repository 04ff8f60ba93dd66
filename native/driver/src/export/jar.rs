//! `--jar`: the same classes always give the same bytes.

use std::fs;
use std::io::{Cursor, Write};
use std::path::Path;

use zip::result::ZipResult;
use zip::write::SimpleFileOptions;
use zip::{DateTime, ZipArchive, ZipWriter};

use super::replace_file;
use crate::class_directory::File;
use crate::error::{Error, IoContext, Result};
use crate::icu;

type Library = ZipArchive<Cursor<Vec<u8>>>;

/// The archive comment by which we know our own jars.
const SIGNATURE: &str = "Written by cil2jvm";

/// The JAR File Specification's limit on a manifest line, in bytes.
const LINE_LIMIT: usize = 72;

/// Includes the ICU4J at `icu`, if that is given. Returns whether the jar changed.
pub fn write(path: &Path, files: &[File], main_class: Option<&str>, icu: Option<&Path>) -> Result<bool> {
    if path.exists() && !is_replaceable(path) {
        return Err(Error::file(path, "cil2jvm did not write this file and will not replace it; move it away"));
    }
    let icu = icu.map(|icu| open(icu).cannot("read", icu)).transpose()?;
    let contents = archive(files, main_class, icu).cannot("write", path)?;
    if fs::read(path).is_ok_and(|found| found == contents) {
        return Ok(false);
    }
    replace_file(path, &contents)?;
    Ok(true)
}

/// An empty file, as `mktemp` leaves it, has nothing to lose.
fn is_replaceable(path: &Path) -> bool {
    let is_signed = |file| ZipArchive::new(file).is_ok_and(|archive| archive.comment() == SIGNATURE.as_bytes());
    path.is_file()
        && (fs::metadata(path).is_ok_and(|file| file.len() == 0) || fs::File::open(path).is_ok_and(is_signed))
}

fn open(path: &Path) -> ZipResult<Library> {
    ZipArchive::new(Cursor::new(fs::read(path)?))
}

fn archive(files: &[File], main_class: Option<&str>, icu: Option<Library>) -> ZipResult<Vec<u8>> {
    let options = SimpleFileOptions::default().last_modified_time(DateTime::default());
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    writer.set_comment(SIGNATURE);
    writer.start_file("META-INF/MANIFEST.MF", options)?;
    writer.write_all(manifest(main_class).as_bytes())?;
    for (name, contents) in files {
        writer.start_file(name, options)?;
        writer.write_all(contents)?;
    }
    if let Some(mut library) = icu {
        for index in 0..library.len() {
            let entry = library.by_index_raw(index)?;
            if icu::is_bundled(entry.name()) {
                writer.raw_copy_file(entry)?;
            }
        }
    }
    Ok(writer.finish()?.into_inner())
}

fn manifest(main_class: Option<&str>) -> String {
    let mut text = String::from("Manifest-Version: 1.0\r\n");
    if let Some(class) = main_class {
        let mut line = format!("Main-Class: {}", class.replace('/', "."));
        while line.len() > LINE_LIMIT {
            let rest = line.split_off(line.floor_char_boundary(LINE_LIMIT));
            text += &(line + "\r\n");
            line = format!(" {rest}");
        }
        text += &(line + "\r\n");
    }
    text + "\r\n"
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_main_class_is_folded_between_characters() {
        let class = format!("a{}.Program", "é".repeat(100));
        let text = manifest(Some(&class));
        assert!(text.lines().all(|line| line.len() <= LINE_LIMIT));
        assert_eq!(text.replace("\r\n ", ""), format!("Manifest-Version: 1.0\r\nMain-Class: {class}\r\n\r\n"));
    }
}
