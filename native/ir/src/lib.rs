//! The typed SSA form that lies between CIL and JVM bytecode, and the passes that need nothing else.
//!
//! Values are what the JVM has: four kinds of number, and references. Structs and pointers have been taken apart
//! before they get here. Classes, fields, callees and strings are opaque handles that the compiler gives meaning to.

mod arithmetic;
mod dead_code;
mod flow;
mod forwarding;
mod frame;
mod function;
mod null_checks;
mod op;
mod redundancy;
mod scalar_replacement;
mod simplify;
mod sink;
mod split;
mod ssa;
mod tail_calls;
mod text;
mod verifier;

pub use arithmetic::evaluate;
pub use cil2jvm_types::Scalar;
pub use dead_code::remove_dead_code;
pub use flow::{Dominators, Flow};
pub use forwarding::forward_fields;
pub use frame::{Frame, FrameClasses};
pub use function::{Arguments, Block, BlockData, Function, Instruction, Terminator, Value, Var};
pub use null_checks::remove_null_checks;
pub use op::{Binary, Class, Comparison, Condition, Const, Conversion, Member, Op, Symbol, Text, Ty};
pub use redundancy::remove_redundancy;
pub use scalar_replacement::replace_scalars;
pub use simplify::simplify;
pub use sink::sink_allocations;
pub use split::{Split, split};
pub use ssa::promote_variables;
pub use tail_calls::{TailCall, find_tail_calls, loop_tail_recursion};
pub use text::{Names, Numbered};
pub use verifier::{has_operands_of_right_kinds, verify};
