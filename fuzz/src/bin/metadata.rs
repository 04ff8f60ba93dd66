//! Calls every accessor of the metadata reader on every row.
#![cfg_attr(fuzzing, no_main)]

use cil2jvm_metadata::Module;

cil2jvm_fuzz::target!(read);

fn read(image: &[u8]) {
    if let Ok(module) = Module::parse(image) {
        let _ = module.check();
        cil2jvm_fuzz::walk::errors(&module);
    }
}
