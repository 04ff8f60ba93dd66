//! Compiles .NET assemblies into JVM classes.

mod api;

pub use api::*;

/// Converts the request's assemblies, on the current rayon pool.
pub fn compile(_request: &Request<'_>, _observer: &dyn Observer) -> Result<Output, Error> {
    Err(Error::Failed("this build has no code generator".into()))
}

/// Lists every method whose `Namespace.Type.Method` name is, or ends with, `method`.
pub fn inspect(_request: &Request<'_>, _method: &str, _listing: Listing) -> Result<String, Error> {
    Err(Error::Failed("this build has no code generator".into()))
}
