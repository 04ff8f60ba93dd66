//! `--jar`: the same classes always give the same bytes.

use std::fs;
use std::io::{Cursor, Write};
use std::path::Path;

use rayon::prelude::*;
use zip::result::ZipResult;
use zip::write::SimpleFileOptions;
use zip::{DateTime, ZipArchive, ZipWriter};

use super::{NOT_OURS, replace_file};
use crate::class_directory::{self, File};
use crate::error::{Error, IoContext, Result};
use crate::icu::Bundle;
use crate::report::Summary;

type Library = ZipArchive<Cursor<Vec<u8>>>;

/// The JAR File Specification's limit on a manifest line, in bytes.
const LINE_LIMIT: usize = 72;

/// How many files one thread compresses at a time.
const FILES_PER_PART: usize = 64;

/// Includes the data of `icu`, if that is given. Returns whether the jar changed.
pub fn write(path: &Path, files: &[File], summary: &Summary, icu: Option<&Bundle>) -> Result<bool> {
    if path.symlink_metadata().is_ok() && !is_replaceable(path) {
        return Err(Error::file(path, NOT_OURS));
    }
    class_directory::check_names(files)?;
    let icu =
        icu.map(|icu| open(&icu.original).cannot("read", &icu.original).map(|library| (icu, library))).transpose()?;
    let contents = archive(files, summary, icu).cannot("write", path)?;
    if fs::read(path).is_ok_and(|found| found == contents) {
        return Ok(false);
    }
    // A link to the jar stays a link.
    replace_file(&path.canonicalize().unwrap_or(path.to_owned()), &contents)?;
    Ok(true)
}

/// An empty file, as `mktemp` leaves it, has nothing to lose.
fn is_replaceable(path: &Path) -> bool {
    let is_signed = |mut jar: Library| signature(&mut jar).is_ok_and(|text| jar.comment() == text.as_bytes());
    path.is_file() && (fs::metadata(path).is_ok_and(|file| file.len() == 0) || open(path).is_ok_and(is_signed))
}

/// The archive comment by which we know our own jars. It stops fitting once someone adds to the jar or changes it.
fn signature(jar: &mut Library) -> ZipResult<String> {
    let indices = 0..jar.len();
    let describe = |index| jar.by_index_raw(index).map(|entry| format!("{:08x}{}\n", entry.crc32(), entry.name()));
    let entries: String = indices.map(describe).collect::<ZipResult<_>>()?;
    Ok(format!("Written by cil2jvm, {:016x}", class_directory::checksum(entries.as_bytes())))
}

fn open(path: &Path) -> ZipResult<Library> {
    ZipArchive::new(Cursor::new(fs::read(path)?))
}

fn archive(files: &[File], summary: &Summary, icu: Option<(&Bundle, Library)>) -> ZipResult<Vec<u8>> {
    let mut writer = compress(&[("META-INF/MANIFEST.MF".into(), manifest(summary).into())])?;
    let parts = compress_in_parts(files);
    parts.into_iter().try_for_each(|part| writer.merge_archive(part?))?;
    if let Some((bundle, mut library)) = icu {
        for index in 0..library.len() {
            let entry = library.by_index_raw(index)?;
            if let Some(name) = bundle.data_name(entry.name()) {
                writer.raw_copy_file_rename(entry, name)?;
            }
        }
    }
    let mut unsigned = ZipArchive::new(writer.finish()?)?;
    let comment = signature(&mut unsigned)?;
    // The comment ends the archive, after its length, which is zero so far (APPNOTE 4.3.16).
    let mut bytes = unsigned.into_inner().into_inner();
    bytes.splice(bytes.len() - 2.., (comment.len() as u16).to_le_bytes().into_iter().chain(comment.bytes()));
    Ok(bytes)
}

/// Outside a pool, rayon would start its global one, whose threads would stay in the host for good.
fn compress_in_parts(files: &[File]) -> Vec<ZipResult<Library>> {
    let compress_part = |part| compress(part)?.finish_into_readable();
    match rayon::current_thread_index() {
        Some(_) => files.par_chunks(FILES_PER_PART).map(compress_part).collect(),
        None => files.chunks(FILES_PER_PART).map(compress_part).collect(),
    }
}

fn compress(files: &[File]) -> ZipResult<ZipWriter<Cursor<Vec<u8>>>> {
    let options = SimpleFileOptions::default().last_modified_time(DateTime::default());
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, contents) in files {
        writer.start_file(name, options)?;
        writer.write_all(contents)?;
    }
    Ok(writer)
}

fn manifest(summary: &Summary) -> String {
    let mut text = String::from("Manifest-Version: 1.0\r\n");
    if summary.calls_native_code {
        text += "Enable-Native-Access: ALL-UNNAMED\r\n";
    }
    if let Some(class) = &summary.main_class {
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
        let text = manifest(&Summary { main_class: Some(class.clone()), ..Summary::default() });
        assert!(text.lines().all(|line| line.len() <= LINE_LIMIT));
        assert_eq!(text.replace("\r\n ", ""), format!("Manifest-Version: 1.0\r\nMain-Class: {class}\r\n\r\n"));
    }
}
