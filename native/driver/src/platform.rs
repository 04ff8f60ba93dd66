//! The platform pack, mapped so that a conversion reads only the pages that it needs.

use std::fs::File;
use std::path::{Path, PathBuf};

use cil2jvm_compiler::{Input, Role};
use cil2jvm_pack::{Assembly, Pack};
use memmap2::Mmap;

use crate::error::{Error, IoContext, Result};

pub struct PackFile {
    path: PathBuf,
    bytes: Mmap,
}

impl PackFile {
    pub fn open(path: &Path) -> Result<PackFile> {
        let map = |file: File| {
            #[expect(unsafe_code, reason = "a pack is replaced by a rename, so the mapped bytes never change")]
            unsafe {
                Mmap::map(&file)
            }
        };
        let bytes = File::open(path).and_then(map).cannot("open the platform pack", path)?;
        Ok(PackFile { path: path.to_owned(), bytes })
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
        Input { name, role, image, pdb: None }
    })
}
