//! One of the user's assemblies, read into memory once.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use cil2jvm_compiler::{Input, Role};
use cil2jvm_metadata::{Module, Table, Version};

use crate::debug_file::DebugFile;
use crate::error::{Error, IoContext, Result};
use crate::report::Diagnostic;

/// Far above any real assembly or PDB.
const SIZE_LIMIT: u64 = 1 << 30;
const REFERENCE_LIMIT: u32 = 10_000;

pub struct Assembly {
    pub path: PathBuf,
    pub name: String,
    pub version: Version,
    /// The simple names of the assemblies that it refers to.
    pub references: Vec<String>,
    /// The version of each of those that it was built against.
    pub reference_versions: Vec<Version>,
    pub image: Vec<u8>,
    pub pdb: Option<DebugFile>,
    /// About the files, and so never cached with the classes.
    pub warnings: Vec<Diagnostic>,
}

/// What a readable, undamaged file turns out to be.
pub enum Candidate {
    Convertible(Assembly),
    /// It holds no IL, for the stated reason. That is an error only if the user named this very file.
    Unsuitable(String),
}

impl Assembly {
    pub fn read(path: &Path) -> Result<Candidate> {
        use cil2jvm_metadata::Error::{AppHost, Bundle, NativeImage};
        let (image, damaged) = (read_file(path)?, |error| Error::file(path, error));
        let module = match Module::parse(&image) {
            Err(native @ (NativeImage | AppHost | Bundle)) => return Ok(Candidate::Unsuitable(native.to_string())),
            module => module.map_err(damaged)?,
        };
        if let Some(reason) = why_codeless(&module).map_err(damaged)? {
            return Ok(Candidate::Unsuitable(reason.into()));
        }
        let manifest = module.assembly().map_err(damaged)?;
        if module.row_count(Table::AssemblyRef) > REFERENCE_LIMIT {
            return Err(Error::file(
                path,
                format_args!("more than the limit of {REFERENCE_LIMIT} assembly references"),
            ));
        }
        let references = module.rows(Table::AssemblyRef).map(|row| module.assembly_ref(row).map_err(damaged));
        let (references, reference_versions) =
            references.map(|found| found.map(|it| (it.name.to_owned(), it.version))).collect::<Result<_>>()?;
        let (name, version, mut warnings) = (manifest.name.to_owned(), manifest.version, Vec::new());
        let (pdb, path) = (DebugFile::read(path, &module, &mut warnings)?, path.to_owned());
        Ok(Candidate::Convertible(Assembly {
            path,
            name,
            version,
            references,
            reference_versions,
            image,
            pdb,
            warnings,
        }))
    }

    /// A satellite, which has only resources.
    pub fn without_code(path: PathBuf, name: String, image: Vec<u8>) -> Assembly {
        let (references, reference_versions, warnings) = Default::default();
        Assembly { path, name, version: Version::default(), references, reference_versions, image, pdb: None, warnings }
    }

    pub fn as_input(&self, role: Role) -> Input<'_> {
        Input { pdb: self.pdb.as_ref().map(|pdb| &pdb.bytes[..]), ..Input::new(&self.name, role, &self.image) }
    }

    /// Too slow for a cache hit, which has no need of it.
    pub fn check_debug_information(&self) -> Result<()> {
        let module = Module::parse(&self.image).map_err(|error| Error::file(&self.path, error))?;
        DebugFile::check(self.pdb.as_ref(), &self.path, &module)
    }
}

fn why_codeless(module: &Module) -> std::result::Result<Option<&'static str>, cil2jvm_metadata::Error> {
    Ok(if !module.assembly()?.culture.is_empty() && module.row_count(Table::MethodDef) == 0 {
        Some("a satellite assembly, which has no code; pass the assembly that it belongs to")
    } else if module.is_reference_assembly()? {
        Some("a reference assembly, which has no code; pass the implementation (in lib/, not ref/)")
    } else {
        None
    })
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
