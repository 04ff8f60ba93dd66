//! Compiles .NET assemblies into JVM classes: reach (which imports), optimise, link, emit.

mod api;
mod audit;
mod bind;
mod build;
mod emit;
mod export;
mod import;
mod inspect;
mod link;
mod model;
mod optimize;
mod problem;
mod program;
mod reach;
mod synthetic;

use std::time::{Duration, Instant};

pub use api::*;
use cil2jvm_types::{Abort, catch_abort};

use crate::emit::Emitter;
pub use crate::import::alone::import_alone;
use crate::link::Linked;
use crate::program::Program;

/// Converts the request's assemblies, on the current rayon pool.
pub fn compile(request: &Request<'_>, observer: &dyn Observer) -> Result<Output, Error> {
    with_program(request, observer, |program| {
        let mut clock = Clock { last: Instant::now(), timings: Vec::new() };
        let (linked, main_class) = build_program(program, &mut clock)?;
        let (files, mut diagnostics) = Emitter { program, linked: &linked }.emit()?;
        clock.lap("emit");
        diagnostics.extend(linked.diagnostics);
        diagnostics.sort();
        let calls_native_code = program.calls_native_code();
        Ok(Output {
            files,
            main_class,
            runtime_package: program.runtime_package.clone(),
            calls_native_code,
            diagnostics,
            methods: linked.functions.len(),
            timings: clock.timings,
        })
    })
}

/// The files of a sources jar: Java stubs of the API that [`compile`] gives, and a list of what that leaves out.
pub fn stubs(
    request: &Request<'_>,
    documentation: &[Documentation<'_>],
    observer: &dyn Observer,
) -> Result<Vec<(String, Vec<u8>)>, Error> {
    with_program(request, observer, |program| Ok(export::stubs::generate(program, documentation)))?
}

/// Finds what the public methods of the named assemblies, or of one of the `framework`'s, cannot do on the JVM.
pub fn check(request: &Request<'_>, framework: Option<&str>, observer: &dyn Observer) -> Result<Survey, Error> {
    with_program(request, observer, |program| audit::survey(program, framework))
}

/// Lists every method whose `Namespace.Type.Method` name is, or ends with, `method`.
pub fn inspect(request: &Request<'_>, method: &str, listing: Listing) -> Result<String, Error> {
    with_program(request, &Silent, |program| inspect::list(program, method, listing))
}

fn with_program<T>(
    request: &Request,
    observer: &dyn Observer,
    work: impl FnOnce(&Program) -> Result<T, String>,
) -> Result<T, Error> {
    match catch_abort(|| work(&Program::new(request, observer)?)) {
        Ok(result) => result.map_err(Error::Failed),
        Err(Abort::Damaged { assembly, cause } | Abort::Excessive { assembly, cause }) => {
            Err(Error::BadInput { assembly, cause })
        }
        Err(Abort::Cancelled) => Err(Error::Cancelled),
    }
}

/// Everything but the class files, and the name of the main class.
fn build_program(program: &Program, clock: &mut Clock) -> Result<(Linked, Option<String>), String> {
    let mut reached = reach::reach(program)?;
    let warnings = audit::Warnings::find(program, &reached);
    clock.lap("import");
    if program.options.optimize {
        optimize::optimize(program, &mut reached);
        clock.lap("optimise");
    }
    let mut linked = link::link(program, &mut reached);
    linked.diagnostics.extend(warnings.into_diagnostics(program, &linked.problems));
    clock.lap("link");
    let main_class = reached.main.map(|main| linked.references[&main].class.replace('/', "."));
    Ok((linked, main_class))
}

struct Silent;

impl Observer for Silent {}

struct Clock {
    last: Instant,
    timings: Vec<(&'static str, Duration)>,
}

impl Clock {
    fn lap(&mut self, phase: &'static str) {
        self.timings.push((phase, std::mem::replace(&mut self.last, Instant::now()).elapsed()));
    }
}
