//! What each CIL instruction does to the evaluation stack (Partition III).

use cil2jvm_ir::{Class, Const, Op as Ir, Scalar, Terminator, Ty};
use cil2jvm_metadata::{CallingConvention, MethodSig, Op, Table, Token, ValueKind};
use cil2jvm_types::{Callee, Field, Kind, Method, Primitive, Storage, Type};

use super::Importer;
use crate::build::{Operand, Pointer};
use crate::model::runtime::{Helper, Known};
use crate::problem::{Outcome, ProblemKind, invalid, unsupported};

/// How many instructions after `localloc` may show what the memory is for.
const STACK_LOOKAHEAD: usize = 8;

#[derive(Clone, Copy, Default)]
pub(super) struct Prefixes {
    constrained: Option<Type>,
    volatile: bool,
    read_only: bool,
}

impl<'a> Importer<'_, '_, 'a> {
    pub(super) fn import_instruction(&mut self, op: &Op, pending: &mut Prefixes) -> Outcome<()> {
        match *op {
            Op::Constrained(token) => pending.constrained = Some(self.resolve_type(token)),
            Op::Volatile => pending.volatile = true,
            Op::ReadOnly => pending.read_only = true,
            // Linking finds tail calls by their position.
            Op::Tail | Op::Unaligned(_) | Op::No(_) => {}
            _ => {
                let prefixes = std::mem::take(pending);
                let is_store = matches!(op, Op::StInd(_) | Op::StObj(_) | Op::StFld(_) | Op::StSFld(_));
                if prefixes.volatile && is_store {
                    self.builder.helper(Helper::Release, &[]);
                }
                match self.evaluate(op, prefixes)? {
                    Operand::Void => {}
                    result => self.stack.push(result),
                }
                if prefixes.volatile && !is_store {
                    self.builder.helper(Helper::Acquire, &[]);
                }
            }
        }
        Ok(())
    }

    fn evaluate(&mut self, op: &Op, prefixes: Prefixes) -> Outcome<Operand> {
        let program = self.builder.program;
        let constant = match *op {
            Op::LdNull => Const::Null,
            Op::LdcI4(value) => Const::Int(value),
            Op::LdcI8(value) => Const::Long(value),
            Op::LdcR4(value) => Const::Float(value.to_bits()),
            Op::LdcR8(value) => Const::Double(value.to_bits()),
            Op::LdStr(token) => {
                let assembly = self.source.assembly;
                Const::Text(program.text(&program.read(assembly, program.module(assembly).user_string(token))))
            }
            Op::Nop | Op::Break => return Ok(Operand::Void),
            Op::Pop => return self.pop().map(|_| Operand::Void),
            Op::Dup => return self.duplicate(),
            Op::LdArg(_) | Op::LdArgA(_) | Op::StArg(_) | Op::LdLoc(_) | Op::LdLocA(_) | Op::StLoc(_) => {
                return self.variable(op);
            }
            Op::Call(_) | Op::CallVirt(_) | Op::CallI(_) | Op::NewObj(_) | Op::LdFtn(_) | Op::LdVirtFtn(_) => {
                return self.call(op, prefixes);
            }
            _ if !op.targets().is_empty() || !op.falls_through() || matches!(op, Op::Switch(_)) => {
                return self.control(op).map(|()| Operand::Void);
            }
            Op::Binary(_) | Op::Neg | Op::Not | Op::CkFinite | Op::Compare { .. } | Op::Conv { .. } | Op::ConvRUn => {
                return self.number(op);
            }
            Op::LdFld(token)
            | Op::LdFldA(token)
            | Op::StFld(token)
            | Op::LdSFld(token)
            | Op::LdSFldA(token)
            | Op::StSFld(token) => {
                return self.field(op, token);
            }
            Op::NewArr(_) | Op::LdLen | Op::LdElem(_) | Op::LdElemA(_) | Op::StElem(_) => {
                return self.array(op, prefixes);
            }
            Op::LdInd(_) | Op::StInd(_) | Op::LdObj(_) | Op::StObj(_) | Op::CpObj(_) | Op::InitObj(_) => {
                return self.indirect(op);
            }
            Op::CpBlk | Op::InitBlk | Op::LocAlloc => return self.block(op),
            _ => return self.object(op),
        };
        Ok(Operand::Value(self.builder.constant(constant)))
    }

    fn pop(&mut self) -> Outcome<Operand> {
        self.stack.pop().map_or_else(|| invalid("the evaluation stack is empty"), Ok)
    }

    fn pop_many(&mut self, count: usize) -> Outcome<Vec<Operand>> {
        let Some(start) = self.stack.len().checked_sub(count) else {
            return invalid("the evaluation stack is too shallow");
        };
        Ok(self.stack.split_off(start))
    }

    fn pop_pointer(&mut self) -> Outcome<Pointer> {
        let operand = self.pop()?;
        self.builder.pointer(operand)
    }

    fn pop_reference(&mut self) -> Outcome<cil2jvm_ir::Value> {
        let operand = self.pop()?;
        self.builder.reference(operand)
    }

    fn duplicate(&mut self) -> Outcome<Operand> {
        let operand = match self.pop()? {
            once @ (Operand::Boxed(..) | Operand::Tested { .. }) => self.builder.settle(once)?,
            operand => operand,
        };
        self.stack.push(operand.clone());
        Ok(operand)
    }

    pub(super) fn resolve_type(&self, token: Token) -> Type {
        self.builder.program.resolve_type(self.source.assembly, token, self.source.generics)
    }

    /// A type that the instruction cannot do without.
    fn required_type(&self, token: Token) -> Outcome<Type> {
        let ty = self.resolve_type(token);
        self.builder.program.missing_part(ty).map_or(Ok(ty), |reason| Err(ProblemKind::Missing.because(reason)))
    }

    pub(super) fn resolve_callee(&self, token: Token) -> Outcome<Callee<'a>> {
        let found = self.builder.program.resolve_method(self.source.assembly, token, self.source.generics);
        found.map_err(|reason| ProblemKind::Missing.because(reason))
    }

    fn resolve_method(&self, token: Token) -> Outcome<Method> {
        match self.resolve_callee(token)? {
            Callee::Method(method) => Ok(method),
            Callee::OfArray(..) => unsupported("a method of an array type is used other than by a call"),
        }
    }

    fn resolve_field(&self, token: Token) -> Outcome<Field> {
        let found = self.builder.program.resolve_field(self.source.assembly, token, self.source.generics);
        found.map_err(|reason| ProblemKind::Missing.because(reason))
    }

    fn variable(&mut self, op: &Op) -> Outcome<Operand> {
        let index = match *op {
            Op::LdArg(index) | Op::LdArgA(index) | Op::StArg(index) => usize::from(index),
            Op::LdLoc(index) | Op::LdLocA(index) | Op::StLoc(index) => self.local_index(index),
            _ => unreachable!("only variable instructions are sent here"),
        };
        match op {
            Op::LdArg(_) | Op::LdLoc(_) => self.load_local(index).inspect(|operand| self.name_value(index, operand)),
            Op::LdArgA(_) | Op::LdLocA(_) => {
                self.addressed.extend(self.source.is_debug.then_some(index));
                self.local_address(index)
            }
            _ => self.pop().and_then(|operand| self.store_local(index, operand)).map(|()| Operand::Void),
        }
    }

    fn control(&mut self, op: &Op) -> Outcome<()> {
        let (program, instruction) = (self.builder.program, &self.source.instructions[self.position]);
        let (holds, target) = match *op {
            Op::BrTrue(target) | Op::BrFalse(target) => {
                let truth = self.pop().and_then(|operand| self.builder.truth(operand))?;
                (if *op == Op::BrTrue(target) { self.builder.is_set(truth) } else { self.builder.not(truth) }, target)
            }
            Op::BrCompare { condition, unsigned, target } => {
                let (right, left) = (self.pop()?, self.pop()?);
                (self.builder.comparison(condition, unsigned, left, right)?, target)
            }
            Op::Switch(ref cases) => {
                let index = self.pop().and_then(|operand| self.builder.number_as(operand, Scalar::I32))?;
                return self.branch(index, &[cases, &[instruction.next][..]].concat(), |blocks| {
                    Terminator::Switch(index, blocks)
                });
            }
            Op::Br(target) => return self.go_to(target, Some(instruction.offset)),
            Op::Leave(target) => return self.leave(target),
            Op::EndFinally => return self.end_finally(),
            Op::EndFilter => {
                return self.pop().and_then(|it| self.builder.truth(it)).and_then(|verdict| self.end_filter(verdict));
            }
            Op::Rethrow => return self.rethrow(),
            Op::Throw => {
                let exception = self.pop_reference()?;
                let thrown = self.builder.helper(Helper::ToThrow, &[exception]);
                self.builder.terminate(Terminator::Throw(thrown));
                return Ok(());
            }
            _ if self.is_filter => return invalid("a filter returns"),
            _ => {
                let result = program.signature(self.source.method).result;
                let operand = match (op, result) {
                    (&Op::Jmp(token), _) => {
                        let arguments = (0..self.source.argument_count)
                            .map(|index| self.load_local(index))
                            .collect::<Outcome<_>>()?;
                        self.builder.call(self.resolve_method(token)?, arguments)?
                    }
                    (_, Some(_)) => self.pop().and_then(|operand| self.builder.settle(operand))?,
                    (_, None) => Operand::Void,
                };
                self.keep_alive(|_| true);
                return self.builder.return_operand(result, operand);
            }
        };
        // The next instruction comes first, so that the bytecode keeps the order of the source.
        let falls_through = self.builder.not(holds);
        let selector = if self.builder.function.constant(holds).is_some() { holds } else { falls_through };
        self.branch(selector, &[instruction.next, target], |blocks| {
            Terminator::Branch(falls_through, [blocks[0], blocks[1]])
        })
    }

    fn number(&mut self, op: &Op) -> Outcome<Operand> {
        let operand = self.pop()?;
        let value = match *op {
            Op::Binary(binary) => return self.pop().and_then(|left| self.builder.arithmetic(binary, left, operand)),
            Op::Conv { to, checked: false, .. } => return self.builder.conversion(operand, to),
            Op::Conv { to, from_unsigned, .. } => return self.builder.checked_conversion(operand, to, from_unsigned),
            Op::Compare { condition, unsigned } => {
                self.pop().and_then(|left| self.builder.comparison(condition, unsigned, left, operand))?
            }
            Op::Neg => self.builder.negate(operand)?,
            Op::Not => {
                let ones = Operand::Value(self.builder.int(-1));
                return self.builder.arithmetic(cil2jvm_metadata::BinaryOp::Xor, operand, ones);
            }
            Op::ConvRUn => {
                let next = self.source.instructions.get(self.position + 1).map(|next| &next.op);
                self.builder.unsigned_to_real(operand, matches!(next, Some(Op::Conv { to: Primitive::F32, .. })))?
            }
            _ => {
                let real = self.builder.number_as(operand.clone(), Scalar::F64)?;
                self.builder.helper(Helper::CheckFinite, &[real]);
                return Ok(operand);
            }
        };
        Ok(Operand::Value(value))
    }

    fn call(&mut self, op: &Op, prefixes: Prefixes) -> Outcome<Operand> {
        let (program, constrained) = (self.builder.program, prefixes.constrained);
        let token = op.token().expect("every call has a token");
        if let Op::CallI(_) = op {
            return self.call_indirect(token);
        }
        let is_new = matches!(op, Op::NewObj(_));
        let method = match self.resolve_callee(token)? {
            Callee::Method(method) => method,
            Callee::OfArray(ty, name, count) => {
                return self
                    .pop_many(count + usize::from(!is_new))
                    .and_then(|operands| self.builder.array_method(ty, name, operands, prefixes.read_only));
            }
        };
        match (op, constrained) {
            (Op::LdVirtFtn(_), _) => {
                let (receiver, is_virtual) = (self.pop_reference()?, program.is_overridable(method));
                let is_virtual = is_virtual && program.java_target(method.definition).is_none();
                self.builder.null_check(receiver);
                return Ok(Operand::Function {
                    method: if is_virtual { program.slot_of(method) } else { method },
                    is_virtual,
                });
            }
            (Op::LdFtn(_), None) => return Ok(Operand::Function { method, is_virtual: false }),
            (Op::LdFtn(_), Some(ty)) => return self.builder.static_virtual_function(ty, method),
            (Op::Call(_), None) if let Some(constant) = self.constant_result(method) => {
                return Ok(Operand::Value(self.builder.constant(constant)));
            }
            _ => {}
        }
        if is_new && program.method_row(method.definition).name != ".ctor" {
            return invalid("newobj names a method that is not a constructor");
        }
        let signature = program.signature(method);
        let operands = self.pop_many(signature.parameters.len() + usize::from(signature.has_this && !is_new))?;
        match (op, constrained) {
            (Op::NewObj(_), _) => self.builder.construct(method, operands),
            (Op::CallVirt(_), _) if !signature.has_this => invalid("callvirt names a static method"),
            (_, Some(ty)) => self.builder.call_constrained(ty, method, operands),
            (Op::CallVirt(_), _) => self.builder.call_virtual(method, operands),
            _ if let Some(result) = self.builder.call_from(self.source.method, method, &operands)? => Ok(result),
            _ => {
                self.has_diverged = program.never_returns(method.definition);
                self.builder.call(method, operands)
            }
        }
    }

    fn call_indirect(&mut self, token: Token) -> Outcome<Operand> {
        let (program, assembly) = (self.builder.program, self.source.assembly);
        let row = program.read(assembly, program.module(assembly).stand_alone_sig(token.row()));
        let parsed = program.read(assembly, MethodSig::parse(row.signature));
        let signature = program.resolve_signature(assembly, &parsed, self.source.generics);
        let callee = self.pop()?;
        let operands = self.pop_many(signature.parameters.len() + usize::from(signature.has_this))?;
        if parsed.convention != CallingConvention::Default {
            return self.builder.call_unmanaged(self.source.method.definition, callee, &signature, operands);
        }
        let receiver = signature.has_this.then(|| match operands[0] {
            Operand::Pointer(..) => program.intern(Kind::Pointer(program.core().void)),
            _ => program.core().object,
        });
        let parameters: Vec<_> = receiver.into_iter().chain(signature.parameters).collect();
        self.builder.call_pointer(callee, &parameters, signature.result, operands)
    }

    fn field(&mut self, op: &Op, token: Token) -> Outcome<Operand> {
        let (program, field) = (self.builder.program, self.resolve_field(token)?);
        let ty = program.field_type(field);
        let stored = if matches!(op, Op::StFld(_) | Op::StSFld(_)) {
            Some(self.pop().and_then(|it| self.builder.settle(it))?)
        } else {
            None
        };
        let owner = if matches!(op, Op::LdFld(_) | Op::LdFldA(_) | Op::StFld(_)) { Some(self.pop()?) } else { None };
        if let Some(target) = program.java_field(field.definition) {
            return self.java_field(op, field, target, [owner, stored]);
        }
        let is_static = program.field_row(field.definition).flags & cil2jvm_metadata::flags::field::STATIC != 0;
        let at = match (op, owner.filter(|_| !is_static)) {
            (Op::LdFld(_), Some(owner)) => return self.builder.load_field(field, owner),
            (Op::LdSFld(_), _) if let Some(known) = self.builder.known_static(field) => return Ok(known),
            (_, Some(owner)) => {
                if let (Op::LdFldA(_), &Operand::Value(object), true) = (op, &owner, program.is_reference(field.owner))
                {
                    self.builder.null_check(object);
                }
                self.builder.field_address(field, owner)?
            }
            (_, None) => self.builder.static_address(field)?,
        };
        match stored {
            Some(stored) if self.may_publish(&stored, is_static) => {
                self.builder.helper(Helper::Release, &[]);
                self.builder.store(ty, at, stored).map(|()| Operand::Void)
            }
            Some(stored) => self.builder.store(ty, at, stored).map(|()| Operand::Void),
            None if matches!(op, Op::LdFldA(_) | Op::LdSFldA(_)) => Ok(Operand::Pointer(at, Some(ty))),
            None => self.builder.load(ty, at),
        }
    }

    /// Whether a field store may show other threads an object that has just been built, as lazy initialisation does. The
    /// CLR promises that they see it whole, and the JVM promises that only for final fields.
    fn may_publish(&self, stored: &Operand, is_static: bool) -> bool {
        let (builder, name) = (&*self.builder, self.builder.program.method_row(self.source.method.definition).name);
        let &Operand::Value(value) = stored else { return false };
        let is_fresh =
            matches!(builder.function.op(builder.function.identity(value)), Ir::New(_) | Ir::Call(_) | Ir::Invoke(_));
        builder.ty(value).class().is_some_and(|class| class != Class::STRING && class != Class::NULL)
            && !matches!(name, ".ctor" | ".cctor")
            && (is_static || is_fresh)
    }

    fn kind_type(&self, kind: ValueKind) -> Outcome<Type> {
        match kind {
            ValueKind::Primitive(primitive) => Ok(self.builder.program.primitive_type(primitive)),
            ValueKind::Reference => Ok(self.builder.program.core().object),
            ValueKind::Token(token) => self.required_type(token),
        }
    }

    fn array(&mut self, op: &Op, prefixes: Prefixes) -> Outcome<Operand> {
        let (element, stored) = match *op {
            Op::NewArr(token) => {
                let (element, length) = (self.required_type(token)?, self.pop()?);
                return self.builder.new_vector(element, length).map(Operand::Value);
            }
            Op::LdElem(kind) => (self.kind_type(kind)?, None),
            Op::LdElemA(token) => (self.required_type(token)?, None),
            Op::StElem(kind) => (self.kind_type(kind)?, Some(self.pop()?)),
            _ => {
                let array = self.pop_reference()?;
                let length = self.builder.array_length(array);
                return Ok(Operand::Value(self.builder.convert(length, Scalar::I64)));
            }
        };
        let index = self.pop().and_then(|index| self.builder.index_of(index))?;
        let array = self.pop_reference()?;
        let at = match (op, stored) {
            (_, Some(stored)) => {
                return self.builder.store_element(array, element, index, stored).map(|()| Operand::Void);
            }
            (Op::LdElem(_), _) => return self.builder.load_element(array, element, index),
            _ if prefixes.read_only => self.builder.element_address(array, element, index)?,
            _ => self.builder.writable_address(array, element, index)?,
        };
        Ok(Operand::Pointer(at, Some(element)))
    }

    fn indirect(&mut self, op: &Op) -> Outcome<Operand> {
        let program = self.builder.program;
        let second = if matches!(op, Op::StInd(_) | Op::StObj(_) | Op::CpObj(_)) { Some(self.pop()?) } else { None };
        let ty = match (op, self.stack.last()) {
            // `ldind.i` is also how a pointer to a pointer is read, and `ldind.ref` does not say what it gives.
            (Op::LdInd(kind) | Op::StInd(kind), Some(&Operand::Pointer(_, Some(target))))
                if *kind == ValueKind::Primitive(Primitive::ISize)
                    && matches!(program.kind(target), Kind::Pointer(_) | Kind::FunctionPointer(_)) =>
            {
                target
            }
            (Op::LdInd(kind) | Op::StInd(kind), _) => self.kind_type(*kind)?,
            _ => self.required_type(op.token().expect("the remaining indirect instructions have a token"))?,
        };
        let at = self.pop_pointer()?;
        match (op, second) {
            (Op::CpObj(_), Some(source)) => {
                self.builder.pointer(source).and_then(|source| self.builder.copy(ty, at, source))?
            }
            (_, Some(stored)) => self.builder.store(ty, at, stored)?,
            (Op::InitObj(_), _) => self.builder.clear(ty, at)?,
            _ => return self.builder.load(ty, at),
        }
        Ok(Operand::Void)
    }

    fn block(&mut self, op: &Op) -> Outcome<Operand> {
        let size = self.pop().and_then(|size| self.builder.number(size))?;
        if matches!(self.builder.ty(size), Ty::Float | Ty::Double) {
            return invalid("a size is not an integer");
        }
        let size = self.builder.zero_extend(size);
        if *op == Op::LocAlloc {
            return self.allocate_on_stack(size);
        }
        let (second, to) = (self.pop()?, self.pop_pointer()?);
        if *op == Op::CpBlk {
            let from = self.builder.pointer(second)?;
            self.builder.helper(Helper::Move, &[to.base, to.offset, from.base, from.offset, size]);
        } else {
            let byte = self.builder.number_as(second, Scalar::I8)?;
            self.builder.helper(Helper::Fill, &[to.base, to.offset, size, byte]);
        }
        Ok(Operand::Void)
    }

    /// The memory is an array of what the next instructions use it as, so that access to it takes the fast path.
    fn allocate_on_stack(&mut self, size: cil2jvm_ir::Value) -> Outcome<Operand> {
        let program = self.builder.program;
        let spans = [Known::Span, Known::ReadOnlySpan].map(|span| Some(program.known(span)));
        let purpose =
            self.source.instructions[self.position + 1..].iter().take(STACK_LOOKAHEAD).find_map(|next| match next.op {
                Op::NewObj(token) => self
                    .resolve_method(token)
                    .ok()
                    .map(|it| program.owner(it))
                    .filter(|&it| spans.contains(&program.definition(it))),
                Op::StLoc(local) => self
                    .source
                    .variables
                    .get(self.local_index(local))
                    .map(|it| it.0)
                    .filter(|&ty| matches!(program.kind(ty), Kind::Pointer(_))),
                _ => None,
            });
        let element = purpose.map(|ty| program.parts(ty)[0]).filter(|&ty| !program.is_reference(ty));
        let bits = element.and_then(|ty| program.layout(ty).storage.bits).unwrap_or(Scalar::I8);
        let size = match self.builder.function.integer(size) {
            Some(0..0x7fff_0000) => self.builder.convert(size, Scalar::I32),
            _ => self.builder.helper(Helper::NarrowLength, &[size]),
        };
        let base = self.builder.new_storage(Storage { bits: Some(bits), references: false }, size);
        if purpose.is_none_or(|ty| program.definition(ty).is_none()) {
            let var = self.builder.function.variables.push(Ty::OBJECT);
            self.kept_alive.push(var);
            self.set(var, base);
        }
        Ok(Operand::Pointer(self.builder.start_of(base), element))
    }

    fn typed_reference(&mut self, op: &Op) -> Outcome<Operand> {
        let (program, mut operands) = (self.builder.program, vec![self.pop()?]);
        let ty = op.token().map(|token| self.required_type(token)).transpose()?;
        operands.extend(ty.map(|ty| self.builder.type_handle(ty)).transpose()?.map(Operand::Value));
        let helper = match op {
            Op::MkRefAny(_) => Helper::MakeTypedReference,
            Op::RefAnyVal(_) => Helper::AddressIn,
            _ => Helper::TargetTypeToken,
        };
        Ok(match self.builder.call(program.helper(helper), operands)? {
            Operand::Pointer(at, _) => Operand::Pointer(at, ty),
            other => other,
        })
    }

    fn object(&mut self, op: &Op) -> Outcome<Operand> {
        let (program, assembly) = (self.builder.program, self.source.assembly);
        let ty = match *op {
            Op::LdToken(token) if program.is_field_token(assembly, token) => {
                return self.resolve_field(token).map(Operand::FieldToken);
            }
            Op::LdToken(token) if matches!(token.table(), Table::MethodDef | Table::MemberRef | Table::MethodSpec) => {
                return match program.resolve_open_method(assembly, token, self.source.generics) {
                    Some((owner, method)) => self.builder.open_method_handle(owner, method),
                    None => self.resolve_method(token).and_then(|method| self.builder.method_handle(method)),
                };
            }
            Op::ArgList => return invalid("arglist is used in a method without a variable argument list"),
            Op::MkRefAny(_) | Op::RefAnyVal(_) | Op::RefAnyType => return self.typed_reference(op),
            _ => self.required_type(op.token().expect("the remaining instructions have a token"))?,
        };
        match op {
            Op::LdToken(_) => return Ok(Operand::TypeToken(ty)),
            Op::SizeOf(_) => {
                return self.builder.size_of(ty).map(|size| Operand::Value(self.builder.convert(size, Scalar::I32)));
            }
            _ => {}
        }
        let operand = self.pop()?;
        match op {
            Op::CastClass(_) => self.builder.cast(operand, ty),
            Op::IsInst(_) => self.builder.try_cast(operand, ty),
            Op::Box(_) => self.builder.boxed(ty, operand),
            Op::Unbox(_) => Ok(Operand::Pointer(self.builder.unbox(ty, operand)?, Some(ty))),
            _ => self.builder.unbox_any(ty, operand),
        }
    }
}
