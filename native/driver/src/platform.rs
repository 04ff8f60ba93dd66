//! The platform pack, mapped so that a cache hit reads only its index.

use std::fs::File;
use std::io::{Read, Seek};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use cil2jvm_compiler::{Input, Role};
use cil2jvm_pack::{Assembly, Pack};
use memmap2::Mmap;

use crate::error::{Error, IoContext, Result};

pub struct PackFile {
    path: PathBuf,
    file: Mutex<File>,
    bytes: Mmap,
}

impl PackFile {
    pub fn open(path: &Path) -> Result<PackFile> {
        let file = File::open(path).cannot("open the platform pack", path)?;
        #[expect(unsafe_code, reason = "a pack is replaced by a rename, and what is cached is compiled from a copy")]
        let bytes = unsafe { Mmap::map(&file) }.cannot("open the platform pack", path)?;
        Ok(PackFile { path: path.to_owned(), file: Mutex::new(file), bytes })
    }

    /// Runs `work` on a copy that nobody can change under it. Its outcome counts only if the copy has `digest`.
    pub fn with_copy<T: Send>(&self, digest: [u8; 32], work: impl FnOnce(&Pack) -> Result<T> + Send) -> Result<T> {
        let mut bytes = Vec::new();
        let mut file = self.file.lock().unwrap_or_else(PoisonError::into_inner);
        file.rewind().and_then(|()| file.read_to_end(&mut bytes)).cannot("read the platform pack", &self.path)?;
        drop(file);
        let pack = Pack::parse(&bytes).map_err(|error| Error::file(&self.path, error))?;
        if *pack.digest() != digest {
            return Err(Error::file(&self.path, "the platform pack changed during the conversion; try again"));
        }
        let (outcome, verdict) = rayon::join(|| work(&pack), || pack.verify());
        verdict.map_err(|error| Error::file(&self.path, error)).and(outcome)
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Reads the pack's index.
    pub fn parse(&self) -> Result<Pack<'_>> {
        Pack::parse(&self.bytes).map_err(|error| Error::file(&self.path, error))
    }
}

pub fn inputs<'a>(pack: &'a Pack<'_>) -> impl Iterator<Item = Input<'a>> {
    pack.assemblies().iter().map(|&Assembly { name, is_overlay, image }| {
        let role = if is_overlay { Role::Overlay } else { Role::Framework };
        Input::new(name, role, image)
    })
}
