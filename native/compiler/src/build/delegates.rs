//! Delegates and function pointers: each method that one is bound to gets a class.

use cil2jvm_ir::{Op, Ty, Value};
use cil2jvm_types::{Method, Type};

use super::{Builder, Operand};
use crate::model::classes::{ClassKey, Closure};
use crate::model::runtime::{Helper, KnownField};
use crate::model::symbols::Slot;
use crate::model::values::Abi;
use crate::problem::{Outcome, invalid};

impl Builder<'_, '_> {
    pub(super) fn new_delegate(&mut self, ty: Type, operands: Vec<Operand>) -> Outcome<Operand> {
        let program = self.program;
        let Ok([target, function]) = <[_; 2]>::try_from(operands) else {
            return invalid("a delegate's constructor takes two arguments");
        };
        let (method, is_virtual, target) = match function {
            Operand::Function { method, is_virtual } => (method, is_virtual, self.reference(target)?),
            Operand::StaticVirtual { method, prototype } if self.is_null(&target) => (method, true, prototype),
            pointer => return self.delegate_to_pointer(ty, target, pointer),
        };
        if !program.is_static(method.definition) {
            self.helper(Helper::CheckTarget, &[target]);
        }
        let handle = self.type_handle(ty)?;
        // Compilers name another delegate's `Invoke` without `ldvirtftn`, but here it is a slot.
        let is_virtual = is_virtual
            || program.method_row(method.definition).name == "Invoke"
                && program.category(program.owner(method)) == Some(cil2jvm_types::Category::Delegate);
        let closure = Closure { delegate: Some(program.shape(ty)), target: method, is_virtual };
        let delegate = self.new_closure(closure, handle, KnownField::Context)?;
        self.set_field(delegate, program.known_field(KnownField::Target), target);
        Ok(Operand::Value(delegate))
    }

    /// The method is not known here, so the closure's target is the delegate's own constructor and its context is the callee.
    fn delegate_to_pointer(&mut self, ty: Type, target: Operand, pointer: Operand) -> Outcome<Operand> {
        let (program, shape) = (self.program, self.program.shape(ty));
        let Some(&constructor) = program.definition(ty).and_then(|it| program.methods_named(it, ".ctor").first())
        else {
            return invalid("a delegate has no constructor");
        };
        let closure =
            Closure { delegate: Some(shape), target: program.member(shape, constructor, &[]), is_virtual: false };
        let (target, callee, handle) = (self.reference(target)?, self.pointer(pointer)?.base, self.type_handle(ty)?);
        let delegate = self.new_closure(closure, handle, KnownField::Context)?;
        self.set_field(delegate, program.known_field(KnownField::Target), target);
        self.set_field(delegate, program.known_field(KnownField::Context), callee);
        Ok(Operand::Value(delegate))
    }

    /// `constrained. ldftn`.
    pub fn static_virtual_function(&mut self, ty: Type, method: Method) -> Outcome<Operand> {
        if let Some(method) = self.resolve_static(ty, method) {
            return Ok(Operand::Function { method, is_virtual: false });
        }
        let handle = self.type_handle(ty)?;
        Ok(Operand::StaticVirtual { method, prototype: self.helper(Helper::Prototype, &[handle]) })
    }

    pub(super) fn function_pointer(
        &mut self,
        method: Method,
        is_virtual: bool,
        prototype: Option<Value>,
    ) -> Outcome<Operand> {
        if self.program.is_for_native_callers(method) {
            return self.native_entry(method);
        }
        let untyped = self.null();
        let closure = Closure { delegate: None, target: method, is_virtual };
        let callee = self.new_closure(closure, untyped, KnownField::PointerContext)?;
        if let Some(prototype) = prototype {
            self.set_field(callee, self.program.known_field(KnownField::Receiver), prototype);
        }
        let base = self.helper(Helper::Intern, &[callee]);
        Ok(Operand::Pointer(self.start_of(base), None))
    }

    /// `closure.target` is still exact here; its context is stored in the object.
    fn new_closure(&mut self, closure: Closure, handle: Value, context_field: KnownField) -> Outcome<Value> {
        let program = self.program;
        let class =
            program.class(ClassKey::Closure(Closure { target: program.method_shape(closure.target), ..closure }));
        let object = self.emit(Op::New(class), &[handle], Some(Ty::Ref(class)));
        if let Some(context) = program.abi(closure.target).context {
            let context = self.type_handle(context)?;
            self.set_field(object, program.known_field(context_field), context);
        }
        Ok(object)
    }

    /// `calli`.
    pub fn call_pointer(
        &mut self,
        callee: Operand,
        parameters: &[Type],
        result: Option<Type>,
        mut operands: Vec<Operand>,
    ) -> Outcome<Operand> {
        let program = self.program;

        let signature = program.pointer_signature(result, parameters);
        let to = program.pointer_abi(signature);
        let from = Abi { parameters: [&to.parameters[..1], parameters].concat(), result, context: None };
        operands.insert(0, Operand::Value(self.pointer(callee)?.base));
        self.pass(Slot::Pointer(signature), (&from, &to), operands, None)
    }
}
