//! Java source for the API, with Javadoc and without code, for IDEs to show.

mod identifiers;
mod javadoc;
mod omissions;
mod runtime;
mod source;

use std::collections::BTreeSet;

use cil2jvm_types::AssemblyId;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use self::javadoc::Comments;
use self::source::Stub;
use crate::api::{Documentation, Error};
use crate::program::Program;

/// Lists the members that Java does not get.
const OMISSIONS: &str = "left-out.txt";

type File = (String, Vec<u8>);

/// The files of the sources jar, sorted by path.
pub(crate) fn generate(program: &Program, documentation: &[Documentation]) -> Result<Vec<File>, Error> {
    let mut comments = FxHashMap::<AssemblyId, Comments>::default();
    for file in documentation {
        let refuse = |cause| Error::BadInput { assembly: file.name.into(), cause };
        let parsed = Comments::parse(file.text).map_err(refuse)?;
        comments.extend(program.find_assembly(file.assembly).map(|assembly| (assembly, parsed)));
    }
    let outermost: BTreeSet<_> = program.exported_types().map(|definition| program.nesting(definition)[0]).collect();
    let write = |&definition| {
        program.check_cancelled();
        let name = program.class_name(program.public_class(definition));
        source_file(name, &Stub::of(program, &comments, definition))
    };
    let mut files: Vec<_> = outermost.par_iter().map(write).collect();
    if !files.is_empty() {
        files.extend(runtime::stubs(program).iter().map(|(name, declaration)| source_file(name, declaration)));
    }
    files.push((OMISSIONS.into(), omissions::list(program).into()));
    files.sort();
    Ok(files)
}

/// The file is ASCII, and so reads the same in any encoding.
fn source_file(class: &str, declaration: &str) -> File {
    let package = class.rsplit_once('/').map(|(folder, _)| format!("package {};\n\n", folder.replace('/', ".")));
    let mut bytes = Vec::new();
    for unit in package.unwrap_or_default().encode_utf16().chain(declaration.encode_utf16()) {
        match u8::try_from(unit).ok().filter(u8::is_ascii) {
            Some(byte) => bytes.push(byte),
            None => bytes.extend(format!("\\u{unit:04x}").bytes()),
        }
    }
    (format!("{class}.java"), bytes)
}
