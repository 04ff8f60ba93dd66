//! What a debug build tells the class writer, as calls that emit no call.

use std::ops::Range;

use cil2jvm_classfile::{JType, Name};
use cil2jvm_metadata::Table;
use cil2jvm_types::AssemblyId;

use crate::program::Program;

/// In the `DebuggingModes` of `DebuggableAttribute`, whose value follows a prolog of two bytes.
const DISABLE_OPTIMIZATIONS: (usize, u8) = (3, 1);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Mark {
    /// A statement starts at this IL offset. It gets an instruction, so that a breakpoint can be set on it.
    Statement(u32),
    /// The argument is the variable's new value.
    Assignment(Watched),
}

/// A JVM local that only the debugger reads.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Watched {
    pub name: Name,
    pub ty: JType,
    /// In IL offsets.
    pub scope: Range<u32>,
}

impl Program<'_> {
    /// Whether the assembly was compiled for debugging, and has its PDB.
    pub fn is_debug_build(&self, assembly: AssemblyId) -> bool {
        self.is_kept_whole(assembly)
            && *self.caches.debug_builds.get(assembly, || {
                let manifest = cil2jvm_metadata::Token::new(Table::Assembly, 1);
                let attribute =
                    self.module(assembly).find_attribute(manifest, "System.Diagnostics", "DebuggableAttribute");
                let (index, mask) = DISABLE_OPTIMIZATIONS;
                let modes = attribute.ok().flatten().and_then(|attribute| attribute.blob.get(index).copied());
                modes.is_some_and(|modes| modes & mask != 0) && self.pdb(assembly).is_some()
            })
    }
}
