//! Writes Java 17 class files.
//!
//! A [`Code`] is a symbolic method body that needs no constant pool, so bodies can be built in parallel before their
//! class is known. [`Class::write`] takes each body through four steps, a module each:
//!
//! 1. `body` drops unreachable code and needless jumps;
//! 2. `layout` assigns offsets and widens the branches that do not reach;
//! 3. `flow` computes the stack map frames and limits, simulating instructions with `state`;
//! 4. `encode` writes the `Code` attribute.
//!
//! The writer knows no class hierarchy. A local has the type that its last [`Code::store`] declared, and is unusable
//! after a merge of unequal types. Unequal references on the operand stack merge to `java/lang/Object`. Whether one
//! class is assignable to another is left to the JVM's verifier.

pub mod access;
mod annotation;
mod attribute;
mod body;
mod class;
mod code;
mod encode;
mod error;
mod flow;
mod instruction;
mod layout;
mod listing;
mod opcode;
mod pool;
mod stack_map;
mod state;
mod types;

pub use annotation::{PathStep, TypeAnnotation, TypeTarget};
pub use class::{Class, Field, InnerClass, Method};
pub use code::Code;
pub use error::{Error, ErrorKind};
pub use instruction::{BootstrapArgument, Label};
pub use opcode::{Invoke, Jump, Op};
pub use types::{Constant, Descriptor, FieldRef, JType, MethodRef, Name};
