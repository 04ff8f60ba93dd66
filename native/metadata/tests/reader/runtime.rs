//! Real assemblies pass every check.

use std::fs;

use cil2jvm_metadata::{Module, Table};

use crate::{dotnet, walk};

#[test]
fn the_whole_runtime_reads_without_error() {
    let mut methods = 0;
    for path in dotnet::assemblies(&dotnet::runtime()) {
        let bytes = fs::read(&path).unwrap();
        let module = Module::parse(&bytes).unwrap();
        assert_eq!((module.check(), walk::errors(&module)), (Ok(()), Vec::new()), "{}", path.display());
        assert_eq!(module.assembly().unwrap().name, path.file_stem().unwrap());
        assert_eq!(module.is_reference_assembly(), Ok(false), "{}", path.display());
        methods += module.row_count(Table::MethodDef);
    }
    assert!(methods > 100_000);
}
