//! One of the user's assemblies, read into memory once.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use cil2jvm_compiler::{Input, Role};
use cil2jvm_metadata::{Module, Table};

use crate::error::{Error, IoContext, Result};

/// Far above any real assembly or PDB.
const SIZE_LIMIT: u64 = 1 << 30;

/// ECMA-335 II.24.2.1. Windows PDBs, which the compiler cannot read, start otherwise.
const PORTABLE_PDB_SIGNATURE: &[u8] = b"BSJB";

pub struct Assembly {
    pub path: PathBuf,
    pub name: String,
    /// The simple names of the assemblies that it refers to.
    pub references: Vec<String>,
    pub image: Vec<u8>,
    pub pdb: Option<Vec<u8>>,
}

/// What a readable, undamaged file turns out to be.
pub enum Candidate {
    Convertible(Assembly),
    /// It holds no IL, for the stated reason. That is an error only if the user named this very file.
    Unsuitable(String),
}

impl Assembly {
    pub fn read(path: &Path) -> Result<Candidate> {
        let image = read_file(path)?;
        let (name, references) = match identify(&image) {
            Ok(Ok(identity)) => identity,
            Ok(Err(reason)) => return Ok(Candidate::Unsuitable(reason.into())),
            Err(native @ cil2jvm_metadata::Error::NativeImage) => return Ok(Candidate::Unsuitable(native.to_string())),
            Err(damage) => return Err(Error::file(path, damage)),
        };
        let pdb_path =
            ["pdb", "PDB"].map(|extension| path.with_extension(extension)).into_iter().find(|pdb| pdb.is_file());
        let pdb = pdb_path.as_deref().map(read_file).transpose()?.filter(|pdb| pdb.starts_with(PORTABLE_PDB_SIGNATURE));
        Ok(Candidate::Convertible(Assembly { path: path.to_owned(), name, references, image, pdb }))
    }

    pub fn as_input(&self, role: Role) -> Input<'_> {
        Input { name: &self.name, role, image: &self.image, pdb: self.pdb.as_deref() }
    }
}

/// An assembly's name and references, or why it has nothing to convert.
type Identity = std::result::Result<(String, Vec<String>), &'static str>;

fn identify(image: &[u8]) -> std::result::Result<Identity, cil2jvm_metadata::Error> {
    let module = Module::parse(image)?;
    let manifest = module.assembly()?;
    if module.is_reference_assembly()? {
        return Ok(Err("a reference assembly, which has no code; pass the implementation (in lib/, not ref/)"));
    }
    if !manifest.culture.is_empty() && module.row_count(Table::MethodDef) == 0 {
        return Ok(Err("a satellite assembly, which has no code; pass the assembly that it belongs to"));
    }
    let references = module.rows(Table::AssemblyRef).map(|row| Ok(module.assembly_ref(row)?.name.to_owned()));
    Ok(Ok((manifest.name.to_owned(), references.collect::<std::result::Result<_, _>>()?)))
}

pub fn read_file(path: &Path) -> Result<Vec<u8>> {
    let metadata = match fs::metadata(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Err(Error::file(path, "no such file")),
        metadata => metadata.cannot("read", path)?,
    };
    // A pipe or a device might never end.
    if !metadata.is_file() {
        return Err(Error::file(path, "not a regular file"));
    }
    if metadata.len() > SIZE_LIMIT {
        return Err(Error::file(path, "larger than the limit of 1 GiB"));
    }
    fs::read(path).cannot("read", path)
}
