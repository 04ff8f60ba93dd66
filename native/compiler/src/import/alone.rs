//! The importer without the rest of the compiler, which is quick enough to fuzz.

use cil2jvm_ir::Op;
use cil2jvm_types::AssemblyId;
use rustc_hash::FxHashSet;

use crate::api::{Error, Request};
use crate::model::symbols::{Body, Callable};

/// Imports the methods of the first assembly, in every shape that they call each other in, and counts them.
pub fn import_alone(request: &Request<'_>) -> Result<usize, Error> {
    crate::with_program(request, &crate::Silent, |program| {
        let first = AssemblyId(0);
        let methods = program.definitions(first).flat_map(|owner| program.methods(owner));
        let mut pending: Vec<_> = methods.map(|it| program.symbol(Body::Method(program.formal_method(it)))).collect();
        let mut imported = FxHashSet::default();
        while let Some(symbol) = pending.pop() {
            match *program.callable(symbol) {
                Callable::Thunk(target) => pending.push(target),
                Callable::Body(body @ (Body::Method(method) | Body::Locked(method) | Body::Filter(method, _)))
                    if method.definition.assembly == first && imported.insert(symbol) =>
                {
                    let function = crate::synthetic::generate(program, symbol, body);
                    let function = crate::optimize::prepare(program, symbol, function);
                    pending.extend(function.instructions().filter_map(|value| match function.op(value) {
                        Op::Call(callee) => Some(callee),
                        _ => None,
                    }));
                }
                _ => {}
            }
        }
        Ok(imported.len())
    })
}
