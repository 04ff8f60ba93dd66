//! Tells the user what cannot be converted, and how their code gets there.

mod graph;
mod survey;
mod targets;

use cil2jvm_ir::Symbol;
use rayon::prelude::*;
use rustc_hash::FxHashSet;

use self::graph::{Graph, Scope};
pub(crate) use self::survey::survey;
use crate::api::{Diagnostic, Role};
use crate::model::symbols::Callable;
use crate::problem::{Problem, ProblemKind};
use crate::program::Program;
use crate::reach::Reached;

/// The problems that are the user's concern: those in code that a named assembly leads to, short of the framework's
/// own dead ends.
pub(crate) struct Warnings(Vec<(Symbol, Diagnostic)>);

impl Warnings {
    /// Reads the functions as they were imported, while each call is still there.
    pub fn find(program: &Program, reached: &Reached) -> Warnings {
        let problems = problems(program, reached);
        if problems.is_empty() {
            return Warnings(Vec::new());
        }
        let graph = Graph::of(program, reached);
        let warn = |&(symbol, problem): &(Symbol, &Problem)| {
            let mut search = graph.search(symbol, Scope::Near);
            let (user, _) = search.find(|(_, method)| program.role(method.definition.assembly) == Role::Named)?;
            Some((symbol, problem.diagnostic(search.path(user))))
        };
        Warnings(problems.par_iter().filter_map(warn).collect())
    }

    /// Leaves out what the optimiser has found never to run, and says only once that an assembly is missing.
    pub fn into_diagnostics(self, program: &Program, live: &FxHashSet<Symbol>) -> Vec<Diagnostic> {
        let mut absent = FxHashSet::default();
        let is_news = |diagnostic: &Diagnostic| {
            diagnostic.code != ProblemKind::Missing.code() || absent.insert(cause(&diagnostic.message).to_owned())
        };
        let live = self.0.into_iter().filter(|(symbol, _)| live.contains(symbol));
        live.map(|(_, diagnostic)| diagnostic).filter(is_news).chain(targets::unsuitable(program)).collect()
    }
}

fn problems<'p>(program: &'p Program, reached: &Reached) -> Vec<(Symbol, &'p Problem)> {
    let problem = |&symbol: &Symbol| match program.callable(symbol) {
        Callable::Problem(problem) => Some((symbol, &**problem)),
        _ => None,
    };
    reached.reasons.keys().filter_map(problem).collect()
}

/// The message about a missing assembly, without the type that was looked for in it.
fn cause(message: &str) -> &str {
    message.split(", which defines ").next().unwrap_or(message)
}

impl Problem {
    fn diagnostic(&self, chain: Vec<String>) -> Diagnostic {
        let (code, help) = (self.kind.code().into(), self.kind.help().map(Into::into));
        Diagnostic { code, message: self.message.clone(), chain, help }
    }
}
