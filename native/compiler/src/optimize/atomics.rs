//! Turns the overlay's atomic operations through a pointer into operations on a constant `VarHandle`, where the pointer
//! is known to name a field of the same width.

use cil2jvm_ir::{Arguments, Op, Scalar, Symbol, Ty, Value};

use crate::build::Builder;
use crate::model::objects::VAR_HANDLE;
use crate::model::runtime::Known;
use crate::model::symbols::{Body, JavaAccess};

pub(super) fn on_known_field(builder: &mut Builder, callee: Symbol, arguments: &[Value]) -> Option<Value> {
    let program = builder.program;
    let (Body::Method(method), &[base, offset, ref operands @ ..]) = (program.body(callee)?, arguments) else {
        return None;
    };
    if method.definition.assembly != program.runtime.overlay
        || program.method_owner(method.definition) != program.known(Known::Atomics)
    {
        return None;
    }
    let operation = match program.method_row(method.definition).name {
        "CompareAndExchange" => "compareAndExchange",
        "GetAndAdd" => "getAndAdd",
        "GetAndSet" => "getAndSet",
        _ => return None,
    };
    let (scalar, operand) = match program.prototype(callee).result? {
        Ty::Int => (Scalar::I32, "I"),
        Ty::Long => (Scalar::I64, "J"),
        _ => (Scalar::Reference, "Ljava/lang/Object;"),
    };
    let (offset, members) = (builder.function.integer(offset)?, &program.object_layout(builder.class_of(base)).members);
    let field = members.iter().find(|placed| i64::from(placed.offset) == offset && placed.scalar == scalar)?;
    let holder = program.field_handle(field.member);
    let handle = builder.emit(Op::GetStatic(holder), &[], Some(program.member_key(holder).ty));
    let descriptor = format!("(Ljava/lang/Object;{}){operand}", operand.repeat(operands.len()));
    let arguments: Arguments = [handle, base].into_iter().chain(operands.iter().copied()).collect();
    Some(builder.call_symbol(program.jdk_member(JavaAccess::Virtual, VAR_HANDLE, operation, &descriptor), &arguments))
}
