//! The effect of one instruction on the types of the locals and the operand stack (JVMS 4.10.1.9).

use crate::body::Body;
use crate::instruction::{Instruction, primitive_array};
use crate::opcode::FieldAccess;
use crate::types::{CONSTRUCTOR, Kind, OBJECT, STRING, parameter_slots};
use crate::{Constant, Descriptor, ErrorKind, FieldRef, Invoke, JType, MethodRef, Op};
use rustc_hash::FxHashMap;
use std::ops::Range;

/// A verification type (JVMS 4.10.1.2). `Top` follows each `Long` and `Double`, in locals and on the stack.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) enum Type {
    Top,
    Int,
    Float,
    Long,
    Double,
    Null,
    UninitializedThis,
    /// An index into [`ClassNames`].
    Reference(u16),
    /// The index of the `new` instruction.
    Uninitialized(u16),
}

impl Type {
    /// A reference of which nothing more is known is `Null`.
    fn of_kind(kind: Kind) -> Self {
        match kind {
            Kind::Int => Self::Int,
            Kind::Long => Self::Long,
            Kind::Float => Self::Float,
            Kind::Double => Self::Double,
            Kind::Reference => Self::Null,
        }
    }

    fn kind(self) -> Option<Kind> {
        match self {
            Self::Top => None,
            Self::Int => Some(Kind::Int),
            Self::Long => Some(Kind::Long),
            Self::Float => Some(Kind::Float),
            Self::Double => Some(Kind::Double),
            _ => Some(Kind::Reference),
        }
    }

    pub fn is_wide(self) -> bool {
        matches!(self, Self::Long | Self::Double)
    }

    pub fn is_uninitialized(self) -> bool {
        matches!(self, Self::UninitializedThis | Self::Uninitialized(_))
    }
}

/// Numbers the classes of one method, so that types are small and compare at once.
#[derive(Default)]
pub(crate) struct ClassNames<'a> {
    pub names: Vec<&'a str>,
    numbers: FxHashMap<&'a str, u16>,
}

impl<'a> ClassNames<'a> {
    pub fn reference(&mut self, name: &'a str) -> Result<Type, ErrorKind> {
        let next = u16::try_from(self.names.len()).map_err(|_| ErrorKind::PoolOverflow)?;
        let number = *self.numbers.entry(name).or_insert(next);
        if number == next {
            self.names.push(name);
        }
        Ok(Type::Reference(number))
    }

    pub fn declared(&mut self, ty: &'a JType) -> Result<Type, ErrorKind> {
        ty.name().map_or(Ok(Type::of_kind(ty.kind())), |name| self.reference(name))
    }

    fn describe(&self, ty: Type) -> String {
        match ty {
            Type::Reference(number) => self.names[usize::from(number)].to_string(),
            Type::Top => "half of a Long or Double".to_string(),
            Type::Uninitialized(_) => "an uninitialized object".to_string(),
            _ => format!("{ty:?}"),
        }
    }
}

pub(crate) fn append(types: &mut Vec<Type>, ty: Type) {
    types.push(ty);
    if ty.is_wide() {
        types.push(Type::Top);
    }
}

pub(crate) struct State<'a> {
    body: &'a Body<'a>,
    pub classes: ClassNames<'a>,
    /// Slots past the end are `Top`.
    pub locals: Vec<Type>,
    pub stack: Vec<Type>,
    /// The slots that the last instruction may have changed.
    pub changed: Range<usize>,
    pub max_locals: usize,
    /// Whether any value can be uninitialized, which is worth knowing before a search for one.
    pub tracks_uninitialized: bool,
}

impl<'a> State<'a> {
    pub fn on_entry(body: &'a Body<'a>) -> Result<Self, ErrorKind> {
        let mut classes = ClassNames::default();
        let mut locals = Vec::with_capacity(16);
        for parameter in &body.code.parameters {
            append(&mut locals, classes.declared(parameter)?);
        }
        let tracks_uninitialized = body.code.is_constructor;
        if tracks_uninitialized {
            locals[0] = Type::UninitializedThis;
        }
        let (stack, max_locals) = (Vec::with_capacity(16), locals.len());
        Ok(Self { body, classes, locals, stack, changed: 0..0, max_locals, tracks_uninitialized })
    }

    pub fn execute(&mut self, index: usize) -> Result<(), ErrorKind> {
        let code = self.body.code;
        self.changed = 0..0;
        match self.body.instructions[index] {
            Instruction::Op(op) => self.operation(op)?,
            Instruction::Push(_) => self.push(Type::Int),
            Instruction::Constant(constant) => match &code.constants[constant] {
                Constant::String(_) => self.push_class(STRING)?,
                Constant::Class(_) => self.push_class("java/lang/Class")?,
                number => self.push(Type::of_kind(number.kind())),
            },
            Instruction::Load(slot, kind) => self.push(self.local(slot, kind)?),
            Instruction::StorePrimitive(slot, kind) => {
                let value = self.pop(kind)?;
                self.store(slot, value);
            }
            Instruction::StoreReference(slot, class) => {
                let value = self.pop(Kind::Reference)?;
                let declared = self.classes.reference(&code.names[class])?;
                self.store(slot, if value.is_uninitialized() { value } else { declared });
            }
            Instruction::Increment(slot, _) => _ = self.local(slot, Kind::Int)?,
            Instruction::Goto(_) => {}
            Instruction::Branch(condition, _) => self.pop_all(condition.operands())?,
            Instruction::Switch(_) => _ = self.pop(Kind::Int)?,
            Instruction::Field(access, field) => self.field(access, &code.fields[field])?,
            Instruction::Invoke(invoke, method) => self.invoke(invoke, &code.methods[method])?,
            Instruction::InvokeDynamic(site) => self.call(&code.call_sites[site].descriptor, false)?,
            Instruction::New(_) => {
                self.tracks_uninitialized = true;
                self.push(Type::Uninitialized(index as u16));
            }
            Instruction::NewPrimitiveArray(atype) => self.convert(Kind::Int, primitive_array(atype))?,
            Instruction::NewReferenceArray { array, .. } => self.convert(Kind::Int, &code.names[array])?,
            Instruction::CheckCast(class) => self.convert(Kind::Reference, &code.names[class])?,
            Instruction::InstanceOf(_) => {
                self.pop(Kind::Reference)?;
                self.push(Type::Int);
            }
        }
        Ok(())
    }

    /// The type of a stack slot that is reached with both `left` and `right`.
    pub fn merge_operands(&mut self, left: Type, right: Type) -> Result<Type, ErrorKind> {
        match (left, right) {
            _ if left == right => Ok(left),
            (Type::Null, class @ Type::Reference(_)) | (class @ Type::Reference(_), Type::Null) => Ok(class),
            (Type::Reference(_), Type::Reference(_)) => self.classes.reference(OBJECT),
            _ => Err(self.mismatch(&self.classes.describe(left), right)),
        }
    }

    fn operation(&mut self, op: Op) -> Result<(), ErrorKind> {
        match op {
            Op::Pop => self.stack.truncate(self.boundary(1)?),
            Op::Pop2 => self.stack.truncate(self.boundary(2)?),
            Op::Dup => self.duplicate(1, 0)?,
            Op::DupX1 => self.duplicate(1, 1)?,
            Op::DupX2 => self.duplicate(1, 2)?,
            Op::Dup2 => self.duplicate(2, 0)?,
            Op::Dup2X1 => self.duplicate(2, 1)?,
            Op::Dup2X2 => self.duplicate(2, 2)?,
            Op::Swap => {
                let (upper, lower) = (self.boundary(1)?, self.boundary(2)?);
                self.stack.swap(upper, lower);
            }
            Op::Aaload => self.load_element()?,
            Op::Return if self.body.code.is_constructor && self.locals.contains(&Type::UninitializedThis) => {
                return Err(ErrorKind::invalid("a constructor returns before it calls another constructor"));
            }
            _ => {
                let (operands, results) = op.effect();
                self.pop_all(operands)?;
                results.iter().for_each(|&kind| self.push(Type::of_kind(kind)));
            }
        }
        Ok(())
    }

    /// The height of the stack without its top `slots`, which must hold whole values.
    fn boundary(&self, slots: usize) -> Result<usize, ErrorKind> {
        let height = self.stack.len().checked_sub(slots).ok_or(ErrorKind::StackUnderflow)?;
        if self.stack[height] == Type::Top { Err(self.mismatch("a whole value", Type::Top)) } else { Ok(height) }
    }

    fn duplicate(&mut self, slots: usize, skipped: usize) -> Result<(), ErrorKind> {
        let (source, destination) = (self.boundary(slots)?, self.boundary(slots + skipped)?);
        self.stack.extend_from_within(source..);
        self.stack[destination..].rotate_right(slots);
        Ok(())
    }

    fn load_element(&mut self) -> Result<(), ErrorKind> {
        self.pop(Kind::Int)?;
        let array = self.pop(Kind::Reference)?;
        let name = match array {
            Type::Null => {
                self.push(Type::Null);
                return Ok(());
            }
            Type::Reference(number) => self.classes.names[usize::from(number)],
            _ => "",
        };
        let element = if name.starts_with("[[") {
            Some(&name[1..])
        } else {
            name.strip_prefix("[L").and_then(|class| class.strip_suffix(';'))
        };
        self.push_class(element.ok_or_else(|| self.mismatch("an array of references", array))?)
    }

    fn field(&mut self, access: FieldAccess, field: &'a FieldRef) -> Result<(), ErrorKind> {
        let is_write = matches!(access, FieldAccess::PutField | FieldAccess::PutStatic);
        if is_write {
            self.pop(field.ty.kind())?;
        }
        if matches!(access, FieldAccess::GetField | FieldAccess::PutField) {
            self.pop(Kind::Reference)?;
        }
        if is_write { Ok(()) } else { self.push_declared(&field.ty) }
    }

    fn invoke(&mut self, invoke: Invoke, method: &'a MethodRef) -> Result<(), ErrorKind> {
        if invoke != Invoke::Special || &*method.name != CONSTRUCTOR {
            return self.call(&method.descriptor, invoke != Invoke::Static);
        }
        self.pop_arguments(&method.descriptor, true)?;
        let receiver = self.pop(Kind::Reference)?;
        let initialized = match receiver {
            Type::UninitializedThis => self.classes.declared(&self.body.code.parameters[0])?,
            Type::Uninitialized(_) => self.classes.reference(&method.class)?,
            _ => return Err(self.mismatch("an uninitialized object", receiver)),
        };
        self.stack.iter_mut().filter(|ty| **ty == receiver).for_each(|ty| *ty = initialized);
        for (slot, ty) in self.locals.iter_mut().enumerate().filter(|(_, ty)| **ty == receiver) {
            *ty = initialized;
            self.changed = 0..slot + 1;
        }
        Ok(())
    }

    fn call(&mut self, descriptor: &'a Descriptor, has_receiver: bool) -> Result<(), ErrorKind> {
        self.pop_arguments(descriptor, has_receiver)?;
        if has_receiver {
            self.pop(Kind::Reference)?;
        }
        descriptor.result.as_ref().map_or(Ok(()), |result| self.push_declared(result))
    }

    fn pop_arguments(&mut self, descriptor: &Descriptor, has_receiver: bool) -> Result<(), ErrorKind> {
        parameter_slots(&descriptor.parameters, has_receiver)?;
        descriptor.parameters.iter().rev().try_for_each(|parameter| self.pop(parameter.kind()).map(drop))
    }

    fn convert(&mut self, operand: Kind, result: &'a str) -> Result<(), ErrorKind> {
        self.pop(operand)?;
        self.push_class(result)
    }

    fn local(&self, slot: u16, kind: Kind) -> Result<Type, ErrorKind> {
        match self.locals.get(usize::from(slot)) {
            None | Some(Type::Top) => Err(ErrorKind::UnusableLocal(slot)),
            Some(&ty) => self.expect(kind, ty),
        }
    }

    fn store(&mut self, slot: u16, ty: Type) {
        let slot = usize::from(slot);
        let end = slot + 1 + usize::from(ty.is_wide());
        if self.locals.len() < end {
            self.locals.resize(end, Type::Top);
            self.max_locals = self.max_locals.max(end);
        }
        self.locals[end - 1] = Type::Top;
        self.locals[slot] = ty;
        self.changed = slot..end;
        if slot > 0 && self.locals[slot - 1].is_wide() {
            self.locals[slot - 1] = Type::Top;
            self.changed.start -= 1;
        }
    }

    fn push(&mut self, ty: Type) {
        append(&mut self.stack, ty);
    }

    fn push_class(&mut self, name: &'a str) -> Result<(), ErrorKind> {
        self.classes.reference(name).map(|ty| self.push(ty))
    }

    fn push_declared(&mut self, ty: &'a JType) -> Result<(), ErrorKind> {
        self.classes.declared(ty).map(|ty| self.push(ty))
    }

    fn pop(&mut self, kind: Kind) -> Result<Type, ErrorKind> {
        let mut ty = self.stack.pop();
        if ty == Some(Type::Top) {
            ty = self.stack.pop();
        }
        self.expect(kind, ty.ok_or(ErrorKind::StackUnderflow)?)
    }

    fn pop_all(&mut self, kinds: &[Kind]) -> Result<(), ErrorKind> {
        kinds.iter().rev().try_for_each(|&kind| self.pop(kind).map(drop))
    }

    fn expect(&self, kind: Kind, ty: Type) -> Result<Type, ErrorKind> {
        if ty.kind() == Some(kind) { Ok(ty) } else { Err(self.mismatch(&format!("{kind:?}"), ty)) }
    }

    fn mismatch(&self, expected: &str, found: Type) -> ErrorKind {
        ErrorKind::invalid(format!("expected {expected}, found {}", self.classes.describe(found)))
    }
}
