//! Direct, virtual and constrained calls, and constructors.

use cil2jvm_ir::{Arguments, Op, Scalar, Terminator, Value};
use cil2jvm_metadata::flags::method::{ABSTRACT, FINAL, VIRTUAL};
use cil2jvm_types::{ATTRIBUTE_NAMESPACE, Category, Method, Type};

use super::{Builder, Operand, Pointer};
use crate::model::runtime::{Helper, Known};
use crate::model::symbols::{Body, Callable, Slot};
use crate::model::values::{Abi, Repr};
use crate::problem::{Outcome, ProblemKind, invalid};
use crate::program::Program;

impl Program<'_> {
    /// The instantiations of the method's interface, or its class, through which a `ty` may be called with it.
    pub fn call_candidates(&self, ty: Type, method: Method) -> Vec<Method> {
        let owner = self.owner(method);
        let (definition, arguments) = (self.definition(owner), self.parts(owner));
        let matches = |&candidate: &Type| {
            self.definition(candidate) == definition
                && self.parts(candidate).iter().zip(arguments).all(|(&a, &b)| self.may_share_shape(a, b))
        };
        let member = |candidate| self.member(candidate, method.definition, self.generics(method).method);
        match self.is_interface(owner) {
            true => [ty].iter().chain(self.all_interfaces(ty)).copied().filter(matches).map(member).collect(),
            false => self.ancestors(ty).filter(matches).map(member).collect(),
        }
    }

    /// What the method resolves to on exactly `ty`, if that does not depend on run-time arguments.
    fn resolve_exactly(&self, ty: Type, method: Method) -> Option<Method> {
        let candidates = self.call_candidates(ty, method);
        let chosen = match candidates[..] {
            [only] => only,
            _ => *candidates.iter().find(|&&candidate| candidate == method)?,
        };
        self.resolve_virtual(ty, chosen).filter(|found| !self.has_flag(found.definition, ABSTRACT))
    }

    /// Whether `callvirt` can do anything but call the method itself.
    pub fn is_overridable(&self, method: Method) -> bool {
        let info = self.info(self.method_owner(method.definition));
        let is_final =
            self.has_flag(method.definition, FINAL) || info.is_sealed() && info.category != Category::Delegate;
        self.has_flag(method.definition, VIRTUAL) && !is_final
    }
}

impl Builder<'_, '_> {
    /// Passes operands that have the types of `from` to code that knows them as `to`.
    pub fn pass(
        &mut self,
        callee: impl Into<Callable>,
        (from, to): (&Abi, &Abi),
        operands: Vec<Operand>,
        context: Option<Value>,
    ) -> Outcome<Operand> {
        if operands.len() != to.parameters.len() {
            return invalid("a method is called with the wrong number of arguments");
        }
        let mut arguments = Arguments::new();
        for (operand, (&from, &to)) in operands.into_iter().zip(from.parameters.iter().zip(&to.parameters)) {
            arguments.extend(self.adapt(operand, from, to)?);
        }
        arguments.extend(context.filter(|_| to.context.is_some()));
        let result = self.call_symbol(callee, &arguments);
        let (Some(wanted), Some(given)) = (from.result, to.result) else { return Ok(Operand::Void) };
        let result = self.unpack(given, result);
        let values = self.adapt(result, given, wanted)?;
        Ok(self.operand(wanted, &values))
    }

    fn pass_exactly(
        &mut self,
        callee: impl Into<Callable>,
        abis: (&Abi, &Abi),
        operands: Vec<Operand>,
    ) -> Outcome<Operand> {
        let context = abis.0.context.map(|context| self.type_handle(context)).transpose()?;
        self.pass(callee, abis, operands, context)
    }

    pub fn return_operand(&mut self, ty: Option<Type>, operand: Operand) -> Outcome<()> {
        let values = ty.map(|ty| self.values(operand, ty)).transpose()?;
        let result = ty.zip(values).and_then(|(ty, values)| self.pack(ty, &values));
        self.terminate(Terminator::Return(result));
        Ok(())
    }

    /// `call`.
    pub fn call(&mut self, method: Method, operands: Vec<Operand>) -> Outcome<Operand> {
        match self.expand(method, &operands)? {
            Some(result) => Ok(result),
            None => self.call_body(method, operands),
        }
    }

    pub(super) fn call_body(&mut self, method: Method, mut operands: Vec<Operand>) -> Outcome<Operand> {
        let program = self.program;
        let owner = program.owner(method);
        if let Some(reason) = program.items(method.arguments).iter().find_map(|&ty| program.missing_part(ty)) {
            return Err(ProblemKind::Missing.because(reason));
        }
        if program.method_row(method.definition).name == ".ctor"
            && (owner == program.core().object || program.is_java_type(owner))
        {
            return Ok(Operand::Void);
        }
        if program.is_java_type(owner) && !program.is_kept_whole(method.definition.assembly) {
            return self.call_java(method, &program.abi(method), operands);
        }
        if program.takes_receiver_by_value(method) && program.method_row(method.definition).name == ".ctor" {
            let at = self.pointer(operands.remove(0))?;
            let value = self.call(self.factory(method)?, operands)?;
            return self.store(program.owner(method), at, value).map(|()| Operand::Void);
        }
        let definition = method.definition;
        if operands.is_empty()
            && program.is_overlay(definition.assembly)
            && program.has_attribute(definition.assembly, definition.token(), ATTRIBUTE_NAMESPACE, "ConstantAttribute")
        {
            let field = program.constant_field(method);
            return Ok(Operand::Value(self.emit(Op::GetStatic(field), &[], Some(program.member_key(field).ty))));
        }
        if program.takes_receiver_by_value(method) {
            let at = self.pointer(operands[0].clone())?;
            operands[0] = self.load(owner, at)?;
        }
        let shape = program.method_shape(method);
        self.pass_exactly(Body::Method(shape), (&program.abi(method), &program.abi(shape)), operands)
    }

    fn call_java(&mut self, method: Method, abi: &Abi, operands: Vec<Operand>) -> Outcome<Operand> {
        let program = self.program;
        let mut arguments = Arguments::new();
        for (operand, &ty) in operands.into_iter().zip(&abi.parameters) {
            let value = self.values(operand, ty)?[0];
            let is_byte = matches!(program.repr(ty), Repr::Number(Scalar::U8));
            arguments.push(if is_byte { self.convert(value, Scalar::I8) } else { value });
        }
        let result = self.call_symbol(program.java_member(method), &arguments);
        Ok(match abi.result.map(|ty| program.repr(ty)) {
            None => Operand::Void,
            Some(Repr::Number(Scalar::U8)) => Operand::Value(self.convert(result, Scalar::U8)),
            Some(_) => Operand::Value(result),
        })
    }

    /// `callvirt`.
    pub fn call_virtual(&mut self, method: Method, mut operands: Vec<Operand>) -> Outcome<Operand> {
        let program = self.program;
        if let Some(result) = self.expand(method, &operands)? {
            return Ok(result);
        }
        if let Operand::Boxed(ty, inner) = &operands[0]
            && program.is_overridable(method)
            && program.nullable_underlying(*ty).is_none()
            && let Some(found) = program.resolve_exactly(*ty, method).filter(|&found| program.owner(found) == *ty)
        {
            operands[0] = Operand::Pointer(self.spill(*ty, (**inner).clone())?, Some(*ty));
            return self.call_resolved(method, found, operands);
        }
        if program.is_value_type(program.owner(method)) {
            return self.call_body(method, operands);
        }
        let receiver = self.reference(operands[0].clone())?;
        operands[0] = Operand::Value(receiver);
        if program.is_java_type(program.owner(method)) && !program.is_plain_method(method.definition) {
            return self.call_body(method, operands);
        }
        if !program.is_overridable(method) {
            self.null_check(receiver);
            return self.call_body(method, operands);
        }
        self.call_slot(program.slot_of(method), operands)
    }

    fn call_slot(&mut self, slot: Method, operands: Vec<Operand>) -> Outcome<Operand> {
        let shape = self.program.method_shape(slot);
        let abis = (&self.program.slot_abi(slot), &self.program.slot_abi(shape));
        self.pass_exactly(self.slot_callee(shape), abis, operands)
    }

    /// Java's `String` cannot be given the interfaces of .NET's, so their calls go through a test.
    pub fn slot_callee(&self, shape: Method) -> Callable {
        let program = self.program;
        let reaches_string = program.is_interface(program.owner(shape))
            && !program.call_candidates(program.core().string, shape).is_empty();
        if reaches_string { Body::Dispatch(shape).into() } else { Slot::Method(shape).into() }
    }

    /// Calls `found` in place of `declared`, which may know the parameters less exactly.
    fn call_resolved(&mut self, declared: Method, found: Method, operands: Vec<Operand>) -> Outcome<Operand> {
        let program = self.program;
        let (from, to) = (program.signature(declared), program.signature(found));
        let receivers = operands.len() - from.parameters.len();
        let mut adapted = operands[..receivers].to_vec();
        for (operand, (&from, &to)) in
            operands.into_iter().skip(receivers).zip(from.parameters.iter().zip(&to.parameters))
        {
            adapted.push(self.retype(operand, from, to)?);
        }
        let result = self.call(found, adapted)?;
        to.result.zip(from.result).map_or(Ok(Operand::Void), |(given, wanted)| self.retype(result, given, wanted))
    }

    pub fn retype(&mut self, operand: Operand, from: Type, to: Type) -> Outcome<Operand> {
        if from == to {
            return Ok(operand);
        }
        let values = self.adapt(operand, from, to)?;
        Ok(self.operand(to, &values))
    }

    /// The implementation of a static virtual method, unless it depends on run-time arguments.
    pub fn resolve_static(&self, ty: Type, method: Method) -> Option<Method> {
        self.program.definition(ty).and_then(|_| self.program.resolve_exactly(ty, method))
    }

    /// `constrained.` with `call` or `callvirt` (III.2.1).
    pub fn call_constrained(&mut self, ty: Type, method: Method, mut operands: Vec<Operand>) -> Outcome<Operand> {
        let program = self.program;
        if program.is_static(method.definition) {
            if let Some(found) = self.resolve_static(ty, method) {
                return self.call_resolved(method, found, operands);
            }
            let handle = self.type_handle(ty)?;
            operands.insert(0, Operand::Value(self.helper(Helper::Prototype, &[handle])));
            return self.call_slot(method, operands);
        }
        let at = self.pointer(operands[0].clone())?;
        if program.is_reference(ty) {
            operands[0] = self.load(ty, at)?;
            return self.call_virtual(method, operands);
        }
        let found =
            program.definition(ty).and_then(|_| program.resolve_exactly(self.dispatch_type(ty, method), method));
        match found {
            Some(found) if program.is_value_type(program.owner(found)) => self.call_resolved(method, found, operands),
            None if program.is_overridable(method) => self.call_on_copy(ty, at, method, operands),
            _ => {
                let value = self.load(ty, at)?;
                operands[0] = self.boxed(ty, value)?;
                self.call_virtual(method, operands)
            }
        }
    }

    /// An enum hashes as its underlying type does, and so needs no box for that.
    fn dispatch_type(&self, ty: Type, method: Method) -> Type {
        let program = self.program;
        match program.primitive(ty) {
            Some(primitive) if program.java_name(method.definition).as_deref() == Some("hashCode") => {
                program.primitive_type(primitive)
            }
            _ => ty,
        }
    }

    fn call_on_copy(&mut self, ty: Type, at: Pointer, method: Method, mut operands: Vec<Operand>) -> Outcome<Operand> {
        let handle = self.type_handle(ty)?;
        let receiver = self.helper(Helper::BoxAt, &[handle, at.base, at.offset]);
        operands[0] = Operand::Value(receiver);
        let result = self.call_virtual(method, operands)?;
        self.helper(Helper::CopyBack, &[handle, receiver, at.base, at.offset]);
        Ok(result)
    }

    /// `newobj`.
    pub fn construct(&mut self, constructor: Method, mut operands: Vec<Operand>) -> Outcome<Operand> {
        let program = self.program;
        let ty = program.owner(constructor);
        if program.is_static(constructor.definition) {
            return invalid("newobj names a static method");
        }
        if program.is_java_type(ty) && program.is_kept_whole(constructor.definition.assembly) {
            return self.construct_bound(constructor, operands);
        }
        if program.is_java_type(ty) {
            let abi =
                Abi { parameters: program.signature(constructor).parameters.clone(), result: Some(ty), context: None };
            return self
                .expand(constructor, &operands)?
                .map_or_else(|| self.call_java(constructor, &abi, operands), Ok);
        }
        if ty == program.known_type(Known::DynamicMethod) {
            return Ok(self.refuse_dynamic_code());
        }
        if program.category(ty) == Some(Category::Delegate) {
            return self.new_delegate(ty, operands);
        }
        if ty == program.core().string || program.takes_receiver_by_value(constructor) {
            return self.call(self.factory(constructor)?, operands);
        }
        if program.is_value_type(ty) {
            let cell = self.new_cell(ty)?;
            operands.insert(0, Operand::Pointer(cell, Some(ty)));
            self.call(constructor, operands)?;
            return if let Repr::Cell(_) = program.repr(ty) {
                Ok(Operand::Cell(ty, cell.base))
            } else {
                self.load(ty, cell)
            };
        }
        let object = Operand::Value(self.allocate(ty)?);
        operands.insert(0, object.clone());
        self.call(constructor, operands)?;
        Ok(object)
    }

    /// The static method that stands for a constructor of `String`, `IntPtr` or `UIntPtr`.
    pub fn factory(&self, constructor: Method) -> Outcome<Method> {
        let program = self.program;
        let (ty, wanted) = (program.owner(constructor), &program.signature(constructor).parameters);
        let name = if ty == program.core().string { "Ctor" } else { "op_Explicit" };
        let named = program.methods_named(program.method_owner(constructor.definition), name).iter();
        let found = named
            .map(|&it| program.formal_method(it))
            .find(|&it| program.signature(it).parameters == *wanted && program.signature(it).result == Some(ty));
        found.map_or_else(|| invalid(format!("{} has no such constructor", program.display(ty))), Ok)
    }
}
