//! Shows a method as CIL, as IR or as JVM code.

use std::time::Instant;

use cil2jvm_ir::Symbol;
use cil2jvm_types::MethodDef;

use crate::api::Listing;
use crate::emit::Emitter;
use crate::model::symbols::{Body, Callable, Slot};
use crate::program::Program;
use crate::{Clock, build_program};

/// Titles and texts.
type Sections = Vec<(String, String)>;

pub(crate) fn list(program: &Program, wanted: &str, listing: Listing) -> Result<String, String> {
    let matches = |method: MethodDef| {
        wanted.ends_with(program.method_row(method).name)
            && program
                .method_name(method)
                .strip_suffix(wanted)
                .is_some_and(|rest| rest.is_empty() || rest.ends_with(['.', '+']))
    };
    let sections = match listing {
        Listing::Cil => list_cil(program, matches),
        Listing::Reasons => list_reasons(program, matches)?,
        Listing::Ir | Listing::Jvm => list_compiled(program, matches, listing)?,
    };
    if sections.is_empty() {
        return Err(format!("no converted method is named {wanted}"));
    }
    Ok(sections.into_iter().map(|(title, text)| format!("// {title}\n{text}")).collect::<Vec<_>>().join("\n"))
}

/// The framework is searched only if the user's assemblies have no such method.
fn list_cil(program: &Program, matches: impl Fn(MethodDef) -> bool) -> Sections {
    let search = |is_own: bool| {
        let assemblies = program.assembly_ids().filter(|&assembly| program.is_kept_whole(assembly) == is_own);
        let methods =
            assemblies.flat_map(|assembly| program.definitions(assembly)).flat_map(|owner| program.methods(owner));
        let list = |method: MethodDef| {
            let source = program.patch(method).unwrap_or(method);
            (
                program.method_name(method),
                program.read(source.assembly, program.module(source.assembly).method_listing(source.row)),
            )
        };
        Some(methods.filter(|&method| matches(method)).map(list).collect::<Vec<_>>()).filter(|found| !found.is_empty())
    };
    search(true).or_else(|| search(false)).unwrap_or_default()
}

fn list_compiled(program: &Program, matches: impl Fn(MethodDef) -> bool, listing: Listing) -> Result<Sections, String> {
    let (linked, _) = build_program(program, &mut Clock { last: Instant::now(), timings: Vec::new() })?;
    let is_wanted = |symbol: Symbol| match program.body(symbol) {
        Some(
            Body::Method(method)
            | Body::Specialized(method, _)
            | Body::Filter(method, _)
            | Body::Override(Slot::Method(method), _),
        ) => matches(method.definition),
        _ => false,
    };
    let emitter = Emitter { program, linked: &linked };
    let mut sections = Vec::new();
    for (&class, contents) in &linked.classes {
        for &symbol in contents.statics.iter().chain(&contents.overrides).filter(|&&symbol| is_wanted(symbol)) {
            let text = if listing == Listing::Ir {
                linked.functions[&symbol].text(program)
            } else {
                emitter.method(symbol, class).listing()
            };
            sections.push((format!("{} in {}", program.describe(symbol), program.class_name(class)), text));
        }
    }
    sections.sort();
    Ok(sections)
}

fn list_reasons(program: &Program, matches: impl Fn(MethodDef) -> bool) -> Result<Sections, String> {
    let reached = crate::reach::reach(program)?;
    let is_wanted = |&symbol: &Symbol| matches!(program.body(symbol), Some(Body::Method(it)) if matches(it.definition));
    let explain = |symbol| {
        let step = |user| match *program.callable(user) {
            Callable::Slot(_) => Some(format!("  through a virtual call of {}\n", program.describe(user))),
            Callable::Body(Body::Method(_)) => Some(format!("  from {}\n", program.describe(user))),
            Callable::Body(Body::Export(_)) => Some("  from the Java-facing API\n".into()),
            _ => None,
        };
        let chain: String = reached.users(symbol).skip(1).filter_map(step).collect();
        (program.describe(symbol), if chain.is_empty() { "  it is always kept\n".into() } else { chain })
    };
    Ok(reached.functions.keys().copied().filter(is_wanted).map(explain).collect())
}
