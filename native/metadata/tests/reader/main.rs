mod damage;
mod definitions;
mod dotnet;
mod oracle;
mod runtime;
mod sample;
mod walk;

use std::fs;
use std::sync::OnceLock;

use cil2jvm_metadata::{Module, Table};

struct Compiled {
    folder: tempfile::TempDir,
    image: Vec<u8>,
}

fn compile_sample(options: &[&str]) -> Compiled {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join("Sample.dll");
    let options = [&["-target:library"], options].concat();
    dotnet::compile(&dotnet::fixture("Sample.cs"), &dotnet::assemblies(&dotnet::runtime()), &options, &out);
    Compiled { image: fs::read(out).unwrap(), folder }
}

/// `Sample.cs`, optimised and with an embedded PDB.
fn sample() -> &'static [u8] {
    static IMAGE: OnceLock<Vec<u8>> = OnceLock::new();
    IMAGE.get_or_init(|| compile_sample(&["-optimize", "-debug:embedded"]).image)
}

fn string_resources<'a>(module: &Module<'a>) -> &'a [u8] {
    let mut resources = module.rows(Table::ManifestResource).map(|row| module.manifest_resource(row).unwrap());
    let strings = resources.find(|resource| resource.name.ends_with(".resources")).unwrap();
    module.resource_bytes(&strings).unwrap().unwrap()
}
