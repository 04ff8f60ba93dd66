//! Compares the reader with .NET's own.

use std::fmt::Write;
use std::fs;
use std::path::Path;

use cil2jvm_metadata::{Module, Pdb, Resources, SourceSpan, Table};

use crate::dotnet;

fn ask(question: &str, file: &Path) -> String {
    let folder = tempfile::tempdir().unwrap();
    let oracle = folder.path().join("Oracle.dll");
    dotnet::compile(&dotnet::fixture("Oracle.cs"), &dotnet::assemblies(&dotnet::runtime()), &[], &oracle);
    dotnet::run(&oracle, [Path::new(question), file])
}

fn code_summary(module: &Module, row: u32) -> String {
    let method = module.method_def(row).unwrap();
    let mut line = format!("{} {}", module.method_owner(row).unwrap(), method.name);
    if method.rva == 0 {
        return line;
    }
    let body = module.method_body(method.rva).unwrap();
    let listing = module.method_listing(row).unwrap();
    let mnemonics = listing.lines().filter_map(|line| line.strip_prefix("  IL_")?.split(' ').nth(1));
    for (mnemonic, instruction) in mnemonics.zip(body.instructions().unwrap()) {
        write!(line, " {mnemonic}").unwrap();
        instruction.op.targets().iter().for_each(|target| write!(line, ">{target}").unwrap());
    }
    for clause in body.clauses {
        let (protected, handler) = (clause.protected, clause.handler);
        write!(line, " {}+{}/{}+{}", protected.start, protected.len(), handler.start, handler.len()).unwrap();
    }
    line
}

#[test]
fn code_decodes_as_in_dotnet() {
    for path in [dotnet::core_library(), dotnet::sdk().join("FSharp/FSharp.Core.dll")] {
        let bytes = fs::read(&path).unwrap();
        let module = Module::parse(&bytes).unwrap();
        let expected = ask("code", &path);
        assert_eq!(expected.lines().count(), module.rows(Table::MethodDef).len());
        for (row, line) in module.rows(Table::MethodDef).zip(expected.lines()) {
            assert_eq!(code_summary(&module, row), line);
        }
    }
}

#[test]
fn a_pdb_reads_as_in_dotnet() {
    let sample = crate::compile_sample(&["-debug:portable"]);
    let module = Module::parse(&sample.image).unwrap();
    let path = sample.folder.path().join("Sample.pdb");
    let bytes = fs::read(&path).unwrap();
    let pdb = Pdb::parse(&bytes).unwrap();
    let mut actual = String::new();
    for method in module.rows(Table::MethodDef) {
        for point in pdb.sequence_points(method).unwrap() {
            let span =
                point.span.map_or("hidden".into(), |SourceSpan { start_line, start_column, end_line, end_column }| {
                    format!("{start_line}:{start_column}-{end_line}:{end_column}")
                });
            writeln!(actual, "{} {} {span}", point.offset, pdb.document(point.document).unwrap()).unwrap();
        }
        for local in pdb.local_variables(method).unwrap() {
            writeln!(actual, "{} {} {:?}", local.slot, local.name, local.scope).unwrap();
        }
    }
    assert!(["Other.cs 7:", "hidden", " doubled "].iter().all(|part| actual.contains(part)), "{actual}");
    assert_eq!(actual, ask("pdb", &path));
    assert_eq!(pdb.matches(&module), Ok(true));
    assert_eq!(pdb.matches(&Module::parse(crate::sample()).unwrap()), Ok(false));
    assert_eq!(module.embedded_pdb(), Ok(None));
}

#[test]
fn resource_strings_read_as_in_dotnet() {
    let bytes = fs::read(dotnet::core_library()).unwrap();
    let blob = crate::string_resources(&Module::parse(&bytes).unwrap());
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, blob).unwrap();
    let resources = Resources::parse(blob).unwrap();
    let expected = ask("resources", file.path());
    assert!(expected.lines().count() > 1000);
    for (name, hex) in expected.lines().map(|line| line.split_once(' ').unwrap()) {
        let value = resources.string(name).unwrap().unwrap();
        assert_eq!(value.bytes().map(|byte| format!("{byte:02X}")).collect::<String>(), hex, "{name}");
    }
    assert_eq!(resources.string("No_Such_Name"), Ok(None));
}
