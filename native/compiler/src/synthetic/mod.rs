//! The functions that have no CIL.

mod accessors;
mod entry;
mod equality;
mod invokers;
mod locking;
mod objects;
mod overrides;
mod unsafe_accessors;

use cil2jvm_ir::{Function, Symbol};

pub(crate) use self::accessors::accessor;
pub(crate) use self::overrides::{Incoming, invoke_each};
use crate::build::Builder;
use crate::import::import;
use crate::model::symbols::Body;
use crate::program::Program;

/// The IR of any body but those that depend on what linking finds.
pub(crate) fn generate(program: &Program, symbol: Symbol, body: Body) -> Function {
    let mut builder = Builder::for_symbol(program, symbol);
    let b = &mut builder;
    let outcome = match body {
        Body::Method(method) if let Some(accessor) = unsafe_accessors::declared(program, method) => {
            unsafe_accessors::access(b, method, &accessor)
        }
        Body::Method(method) if locking::is_synchronized(program, method) => locking::call_locked(b, method),
        Body::Method(method) | Body::Locked(method) => import(b, method, None),
        Body::Filter(method, clause) => import(b, method, Some(clause)),
        Body::Allocate(class, shape) => objects::allocate(b, class, shape),
        Body::Construct(shape) => objects::construct(b, shape),
        Body::Statics { owner, lifetime, initialized } => objects::statics(b, owner, lifetime, initialized),
        Body::Copy(shape) => objects::copy(b, shape),
        Body::Cast(ty) => objects::cast(b, ty),
        Body::Dispatch(slot) => overrides::dispatch(b, slot),
        Body::Override(slot, implementation) => overrides::fill(b, slot, implementation),
        Body::LoadLeaf(member) => accessors::leaf(b, member, None),
        Body::StoreLeaf(member) => accessors::leaf(b, member, Some(b.parameter(2))),
        Body::Invoker(member) => invokers::invoker(b, member),
        Body::Callback(method) => crate::bind::callback(b, method),
        Body::Main(method) => entry::main(b, method),
        Body::Export(export) => export.generate(b),
        Body::Specialized(..) | Body::SpecializedCopy(..) | Body::Accessor(..) | Body::Table(_) | Body::Derived(..) => {
            unreachable!("later phases generate these")
        }
    };
    if let Err(problem) = outcome {
        builder.fail(problem);
    }
    builder.function
}
