//! Reads every document, sequence point and local variable of a portable PDB.
#![cfg_attr(fuzzing, no_main)]

use cil2jvm_metadata::Pdb;

/// More than any seed has, so that methods which the PDB lacks are asked for too.
const METHODS: u32 = 200;

cil2jvm_fuzz::target!(read);

fn read(bytes: &[u8]) {
    if let Ok(pdb) = Pdb::parse(bytes) {
        let _ = pdb.check(METHODS);
        cil2jvm_fuzz::walk::pdb_errors(&pdb, 0..METHODS);
    }
}
