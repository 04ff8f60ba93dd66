//! Imports every method of an assembly, against the pack in `CIL2JVM_PACK`, and verifies the IR.
#![cfg_attr(fuzzing, no_main)]

use std::sync::LazyLock;
use std::{env, fs};

use cil2jvm_compiler::{Input, Options, Request, Role};
use cil2jvm_metadata::Module;
use cil2jvm_pack::Pack;

static PACK: LazyLock<Vec<u8>> =
    LazyLock::new(|| env::var_os("CIL2JVM_PACK").and_then(|path| fs::read(path).ok()).expect("CIL2JVM_PACK is a file"));

cil2jvm_fuzz::target!(import);

fn import(image: &[u8]) {
    if Module::parse(image).and_then(|module| module.check()).is_err() {
        return;
    }
    let pack = Pack::parse(&PACK).expect("CIL2JVM_PACK is a pack");
    let platform = pack.assemblies().iter().map(|assembly| {
        Input::new(assembly.name, if assembly.is_overlay { Role::Overlay } else { Role::Framework }, assembly.image)
    });
    let inputs = [Input::new("App", Role::Named, image)].into_iter().chain(platform).collect();
    let _ =
        cil2jvm_compiler::import_alone(&Request { inputs, options: Options { verify: true, ..Options::default() } });
}
