//! The PDB that lies beside an assembly.

use std::path::{Path, PathBuf};

use cil2jvm_metadata::{Module, Pdb};

use crate::assembly::read_file;
use crate::error::{Error, Result};
use crate::report::Diagnostic;

const WINDOWS_PDB_SIGNATURE: &[u8] = b"Microsoft C/C++ ";

pub struct DebugFile {
    pub path: PathBuf,
    pub bytes: Vec<u8>,
}

impl DebugFile {
    /// One that is sound but of no use gets a warning, and stays out of the conversion and its key.
    pub fn read(assembly: &Path, module: &Module, warnings: &mut Vec<Diagnostic>) -> Result<Option<DebugFile>> {
        let found = ["pdb", "PDB"].map(|extension| assembly.with_extension(extension));
        let Some(path) = found.into_iter().find(|pdb| pdb.is_file()) else { return Ok(None) };
        let bytes = read_file(&path)?;
        let (reason, help) = if bytes.starts_with(WINDOWS_PDB_SIGNATURE) {
            ("it is in the Windows format", "for line numbers, build with <DebugType>portable</DebugType>")
        } else {
            let pdb = Pdb::parse(&bytes).map_err(|error| refuse(&path, &error))?;
            if pdb.matches(module).map_err(|error| Error::file(assembly, error))? {
                return Ok(Some(DebugFile { path, bytes }));
            }
            ("it is stale, from another build than the assembly", "for line numbers, use the PDB of the same build")
        };
        warnings.push(Diagnostic {
            code: "ignored-pdb".into(),
            message: format!("{} is ignored: {reason}", path.display()),
            chain: Vec::new(),
            help: Some(help.into()),
        });
        Ok(None)
    }

    /// Reads all of the PDB that the compiler will use, `beside` or embedded, so that damage is never passed over.
    pub fn check(beside: Option<&DebugFile>, assembly: &Path, module: &Module) -> Result<()> {
        let methods = module.row_count(cil2jvm_metadata::Table::MethodDef);
        let check = |bytes: &[u8]| Pdb::parse(bytes)?.check(methods);
        match beside {
            Some(file) => check(&file.bytes).map_err(|error| refuse(&file.path, &error)),
            None => (module.embedded_pdb().and_then(|embedded| embedded.map_or(Ok(()), |bytes| check(&bytes))))
                .map_err(|error| Error::file(assembly, format_args!("{error}, in its debug information"))),
        }
    }
}

fn refuse(path: &Path, error: &cil2jvm_metadata::Error) -> Error {
    Error::file(path, format_args!("{error}; build the PDB again, or remove it"))
}
