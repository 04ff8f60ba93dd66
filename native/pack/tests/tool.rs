//! Runs the tool on the real runtime.

#[path = "../../metadata/tests/reader/dotnet.rs"]
mod dotnet;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use cil2jvm_metadata::flags::{access, method};
use cil2jvm_metadata::{Cell, Module, Table, TypeSig};
use cil2jvm_pack::Pack;

/// The error message, if the tool fails.
fn tool(subcommand: &str, options: &[(&str, &Path)]) -> Result<(), String> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_cil2jvm-pack"));
    command.arg(subcommand);
    for (option, path) in options {
        command.arg(option).arg(path);
    }
    let output = command.output().unwrap();
    if output.status.success() { Ok(()) } else { Err(String::from_utf8(output.stderr).unwrap()) }
}

fn build(runtime: &Path, overlay: &Path) -> Result<Vec<u8>, String> {
    let folder = tempfile::tempdir().unwrap();
    let (notice, out) = (folder.path().join("notice"), folder.path().join("platform.pack"));
    fs::write(&notice, "the notice").unwrap();
    let outcome =
        tool("build", &[("--runtime", runtime), ("--overlay", overlay), ("--notice", &notice), ("--out", &out)]);
    assert_eq!(out.exists(), outcome.is_ok());
    outcome.map(|()| fs::read(out).unwrap())
}

fn any_library() -> PathBuf {
    dotnet::sdk().join("NuGet.Versioning.dll")
}

fn data<'a>(module: &Module<'a>, field: u32) -> Option<&'a [u8]> {
    module.field_rva(field)?;
    let size = match TypeSig::parse_field(module.field(field).unwrap().signature).unwrap() {
        TypeSig::Primitive(primitive) => primitive.size(),
        TypeSig::ValueType(token) => module.class_layout(token.row()).unwrap().size,
        other => panic!("{other:?}"),
    };
    module.field_data(field, size as usize).unwrap()
}

fn metadata_without_addresses(module: &Module) -> Vec<u8> {
    let mut metadata = module.metadata().to_vec();
    let fields = module.rows(Table::Field).filter(|&row| module.field_rva(row).is_some());
    for cell in module.rows(Table::MethodDef).map(Cell::MethodRva).chain(fields.map(Cell::FieldRva)) {
        metadata[module.cell_range(cell).unwrap()].fill(0);
    }
    metadata
}

fn assert_same_contents(original: &Module, stripped: &Module) {
    assert!(metadata_without_addresses(original) == metadata_without_addresses(stripped), "{original:?}");
    assert!(original.resource_area() == stripped.resource_area(), "{original:?}");
    for row in original.rows(Table::MethodDef) {
        let [before, after] = [original, stripped].map(|module| {
            let rva = module.method_def(row).unwrap().rva;
            (rva != 0).then(|| module.method_body(rva).unwrap())
        });
        assert_eq!(before, after, "{original:?}");
    }
    for row in original.rows(Table::Field) {
        assert_eq!(data(original, row), data(stripped, row), "{original:?}");
    }
}

#[test]
fn a_pack_holds_the_whole_runtime_without_native_code() {
    let bytes = build(&dotnet::runtime(), &any_library()).unwrap();
    assert!(bytes == build(&dotnet::runtime(), &any_library()).unwrap());
    assert!(bytes.len() < 25 << 20);
    let pack = Pack::parse(&bytes).unwrap();
    assert_eq!((pack.notice(), pack.verify()), ("the notice", Ok(())));
    let (overlays, framework): (Vec<_>, Vec<_>) =
        pack.assemblies().iter().copied().partition(|assembly| assembly.is_overlay);
    assert_eq!(overlays.iter().map(|overlay| overlay.name).collect::<Vec<_>>(), ["NuGet.Versioning"]);
    assert_eq!(framework.len(), dotnet::assemblies(&dotnet::runtime()).len());
    for assembly in framework {
        let original = fs::read(dotnet::runtime().join(format!("{}.dll", assembly.name))).unwrap();
        assert_same_contents(&Module::parse(&original).unwrap(), &Module::parse(assembly.image).unwrap());
    }
}

#[test]
fn roslyn_compiles_against_the_opened_core_library() {
    let folder = tempfile::tempdir().unwrap();
    tool("open", &[("--runtime", &dotnet::runtime()), ("--out", folder.path())]).unwrap();
    assert_eq!(dotnet::assemblies(folder.path()).len(), dotnet::assemblies(&dotnet::runtime()).len());
    let references = [folder.path().join("System.Private.CoreLib.dll")];
    dotnet::compile(
        &dotnet::fixture("Insider.cs"),
        &references,
        &["-target:library"],
        &folder.path().join("Insider.dll"),
    );
}

#[test]
fn only_overridable_members_and_event_fields_stay_closed() {
    let bytes = fs::read(dotnet::core_library()).unwrap();
    let bytes = cil2jvm_pack::open(&Module::parse(&bytes).unwrap()).unwrap();
    let module = Module::parse(&bytes).unwrap();
    for method in module.rows(Table::MethodDef).map(|row| module.method_def(row).unwrap()) {
        let is_explicit_implementation = method.name.starts_with("System.");
        match method.flags & access::MASK {
            access::PUBLIC => assert!(!is_explicit_implementation, "{}", method.name),
            access::FAMILY => assert!(method.flags & method::VIRTUAL != 0, "{}", method.name),
            _ => assert!(method.name.contains('.') || method.flags & method::VIRTUAL != 0, "{}", method.name),
        }
    }
    for row in module.rows(Table::Field) {
        let field = module.field(row).unwrap();
        let mut events = module.events(module.field_owner(row).unwrap()).unwrap();
        let backs_event = events.any(|event| module.event(event).unwrap().name == field.name);
        assert_eq!(field.flags & access::MASK != access::PUBLIC, backs_event, "{}", field.name);
    }
}

#[test]
fn bad_input_is_named() {
    let folder = tempfile::tempdir().unwrap();
    let message = |path: &Path, cause| Some(format!("error: {}: {cause}\n", path.display()));
    assert_eq!(
        build(folder.path(), &any_library()).err(),
        message(folder.path(), "not a .NET runtime: it has no System.Private.CoreLib.dll")
    );
    let text = dotnet::fixture("Insider.cs");
    assert_eq!(build(&dotnet::runtime(), &text).err(), message(&text, "not a .NET assembly: it is not a PE file"));
    assert_eq!(
        tool("open", &[("--runtime", folder.path()), ("--out", folder.path())]).err(),
        message(folder.path(), "the copies would overwrite the runtime; choose another --out")
    );
}
