//! Assemblies that were built for another platform than the one in the pack.

use cil2jvm_metadata::{Table, Token};
use cil2jvm_types::AssemblyId;

use crate::api::Diagnostic;
use crate::program::Program;

/// The assemblies of .NET's Windows desktop framework that have no portable counterpart, and what they are.
const WINDOWS_ONLY: [(&str, &str); 6] = [
    ("PresentationCore", "WPF"),
    ("PresentationFramework", "WPF"),
    ("System.Drawing.Common", "GDI+"),
    ("System.Windows.Forms", "Windows Forms"),
    ("System.Windows.Forms.Primitives", "Windows Forms"),
    ("System.Xaml", "WPF"),
];
const VERSIONING: &str = "System.Runtime.Versioning";

pub(super) fn unsuitable(program: &Program) -> Vec<Diagnostic> {
    let assemblies = program.assembly_ids().filter(|&assembly| program.is_kept_whole(assembly));
    assemblies.flat_map(|it| [newer_target(program, it), windows_only(program, it)]).flatten().collect()
}

fn diagnostic(code: &str, message: String, help: String) -> Diagnostic {
    Diagnostic { code: code.into(), message, chain: Vec::new(), help: Some(help) }
}

fn newer_target(program: &Program, assembly: AssemblyId) -> Option<Diagnostic> {
    let (core, module) = (program.core_library, program.module(assembly));
    let ours = program.read(core, program.module(core).assembly()).version.major;
    let mut references = module.rows(Table::AssemblyRef).map(|row| program.read(assembly, module.assembly_ref(row)));
    let theirs = references.find(|reference| reference.name == "System.Runtime")?.version.major;
    (theirs > ours).then(|| {
        let name = program.assembly_name(assembly);
        diagnostic(
            "newer-target",
            format!("{name} was built for .NET {theirs}, and is converted against .NET {ours}"),
            format!("code that uses what .NET {ours} lacks throws; prefer a build for net{ours}.0 or netstandard2.0"),
        )
    })
}

fn windows_only(program: &Program, assembly: AssemblyId) -> Option<Diagnostic> {
    let (name, module) = (program.assembly_name(assembly), program.module(assembly));
    let references = module.rows(Table::AssemblyRef).map(|row| program.read(assembly, module.assembly_ref(row)).name);
    let desktop = [name].into_iter().chain(references).find_map(|used| WINDOWS_ONLY.iter().find(|it| it.0 == used));
    let platform =
        program.attribute_text(assembly, Token::new(Table::Assembly, 1), VERSIONING, "TargetPlatformAttribute");
    let message = match desktop {
        Some((used, what)) if *used == name => format!("{name} is part of {what}, which exists only on Windows"),
        Some((used, what)) => format!("{name} uses {what} ({used}), which exists only on Windows"),
        None if platform?.to_lowercase().starts_with("windows") => format!("{name} was built for Windows only"),
        None => return None,
    };
    Some(diagnostic("windows-only", message, "code that needs Windows throws; `cil2jvm check` lists it".into()))
}
