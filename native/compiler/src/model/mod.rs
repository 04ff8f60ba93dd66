//! How the CLR is represented on the JVM. Every such decision is made here; `docs/architecture.md` gives the reasons.

pub(crate) mod bindings;
pub(crate) mod classes;
pub(crate) mod debugging;
pub(crate) mod derived;
pub(crate) mod names;
pub(crate) mod namesakes;
pub(crate) mod objects;
pub(crate) mod packages;
pub(crate) mod reflected;
pub(crate) mod runtime;
mod satellites;
pub(crate) mod symbols;
pub(crate) mod values;
