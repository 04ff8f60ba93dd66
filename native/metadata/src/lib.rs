//! A lazy, zero-copy reader of .NET assemblies (ECMA-335).
//!
//! [`Module::parse`] reads only the headers. Rows, signatures and bodies are decoded when asked for, so damage is
//! reported by the accessor that meets it. No input causes a panic, and allocation is bounded by the input's size.
//! Rows are numbered from 1. Section numbers such as II.22 refer to the sixth edition of ECMA-335.

mod attribute;
mod body;
mod cell;
mod check;
mod constant;
mod cursor;
mod error;
pub mod flags;
mod host;
mod image;
mod instruction;
pub mod limits;
mod listing;
mod lookup;
mod module;
mod names;
mod opcode;
mod pdb;
mod resources;
mod rows;
mod schema;
mod signature;
mod tables;
mod token;

pub use attribute::{Argument, ArgumentKind, AttributeArguments, NamedArgument};
pub use body::{Body, Clause, ClauseKind};
pub use cell::Cell;
pub use constant::Constant;
pub use error::Error;
pub use instruction::{BinaryOp, Condition, Instruction, Op, ValueKind};
pub use lookup::{Accessor, AccessorKind, ClassLayout, CustomAttribute, GenericParam, ImplMap, MethodImpl};
pub use module::Module;
pub use pdb::{LocalVariable, Pdb, SequencePoint, SourceSpan};
pub use resources::Resources;
pub use rows::{
    Assembly, AssemblyRef, Event, ExportedType, Field, ManifestResource, MemberRef, MethodDef, MethodSpec, ModuleRef,
    Param, Property, StandAloneSig, TypeDef, TypeRef, TypeSpec, Version,
};
pub use signature::{CallingConvention, MethodSig, Primitive, TypeSig};
pub use token::{Table, Token};
