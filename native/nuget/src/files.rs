//! Reads files of bounded size, and replaces files whole.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::Path;

use crate::error::{Error, Result};

/// Of a configuration file, a manifest or a feed's JSON, in MiB.
pub const TEXT_LIMIT: u64 = 16;

pub fn read(path: &Path, limit_in_mib: u64) -> Result<Vec<u8>> {
    match fs::metadata(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Err(Error::file(path, "no such file")),
        Ok(metadata) if !metadata.is_file() => Err(Error::file(path, "not a regular file")),
        Ok(metadata) if metadata.len() > limit_in_mib << 20 => Err(Error::file(path, too_large(limit_in_mib))),
        _ => File::open(path).and_then(|file| read_from(file, limit_in_mib)).map_err(|it| Error::file(path, it)),
    }
}

pub fn read_from(source: impl Read, limit_in_mib: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source.take((limit_in_mib << 20) + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > limit_in_mib << 20 { Err(too_large(limit_in_mib)) } else { Ok(bytes) }
}

pub fn too_large(limit_in_mib: u64) -> io::Error {
    io::Error::new(ErrorKind::FileTooLarge, format!("larger than the limit of {limit_in_mib} MiB"))
}

/// Reads UTF-8, or the encoding that a byte order mark names.
pub fn read_text(path: &Path) -> Result<String> {
    decode(&read(path, TEXT_LIMIT)?).map_err(|cause| Error::file(path, cause))
}

pub fn decode(bytes: &[u8]) -> std::result::Result<String, &'static str> {
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    if is_malformed { Err("not UTF-8 text; save it as UTF-8") } else { Ok(text.into_owned()) }
}

/// Gives `path` new contents in one rename, so that other processes never see a part of them.
pub fn replace(path: &Path, contents: &[u8]) -> Result<()> {
    let write = || {
        let folder = path.parent().unwrap_or(Path::new(""));
        fs::create_dir_all(folder)?;
        let mut builder = tempfile::Builder::new();
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
        let mut staged = builder.tempfile_in(folder)?;
        staged.write_all(contents)?;
        staged.persist(path).map(drop).map_err(io::Error::from)
    };
    write().map_err(|cause| Error::Failed(format!("cannot write {}: {cause}", path.display())))
}
