//! The inputs of `sourcesJar`: the XML documentation files beside the assemblies.

use std::path::PathBuf;

use cil2jvm_compiler::Documentation;

use crate::assembly::{Assembly, read_file};
use crate::error::{Error, Result};

/// One assembly's documentation, read into memory once.
pub struct DocumentationFile {
    assembly: String,
    path: String,
    text: String,
}

impl DocumentationFile {
    pub fn beside(assembly: &Assembly) -> Result<Option<DocumentationFile>> {
        let candidates = ["xml", "XML", "Xml"].map(|extension| assembly.path.with_extension(extension));
        let Some(path): Option<PathBuf> = candidates.into_iter().find(|path| path.is_file()) else { return Ok(None) };
        let bytes = read_file(&path)?;
        let (text, _, is_malformed) = encoding_rs::UTF_8.decode(&bytes);
        if is_malformed {
            return Err(Error::file(&path, "neither UTF-8 nor UTF-16 with a byte order mark"));
        }
        Ok(Some(DocumentationFile {
            assembly: assembly.name.clone(),
            path: path.display().to_string(),
            text: text.into(),
        }))
    }

    pub fn as_input(&self) -> Documentation<'_> {
        Documentation { assembly: &self.assembly, name: &self.path, text: &self.text }
    }
}
