//! The CLR's type system over a set of assemblies: names, generics, dispatch and value layout.
//!
//! Everything is computed on demand, from any thread. Handles are numbered in the order of discovery, which differs
//! between runs, so nothing that reaches the output may depend on their numbers.

mod abort;
mod definitions;
mod dispatch;
mod hierarchy;
mod intern;
mod layout;
mod members;
mod names;
mod overlay;
mod shape;
mod tokens;
mod types;
mod world;

pub use abort::{Abort, catch_abort};
pub use cil2jvm_metadata::Primitive;
pub use definitions::{Category, FieldDef, MethodDef, TypeDef, TypeInfo};
pub use intern::{Interner, Memo};
pub use layout::{Form, Layout, Leaf, Scalar, Storage, without_overlaps};
pub use members::{Field, Method, Signature};
pub use overlay::ATTRIBUTE_NAMESPACE;
pub use tokens::{Callee, Generics};
pub use types::{Kind, Path, Type, TypeList};
pub use world::{AssemblyId, Core, Source, World};
