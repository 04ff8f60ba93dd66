//! The builder of method bodies.

use crate::body::Body;
use crate::flow::Flow;
use crate::instruction::{CallSite, Instruction, Switch, Table};
use crate::layout::{self, Layout};
use crate::opcode::FieldAccess;
use crate::types::parameter_slots;
use crate::{
    BootstrapArgument, Constant, Descriptor, Error, ErrorKind, FieldRef, Invoke, JType, Jump, Label, MethodRef, Name,
    Op, pool,
};

/// The position of a label that is not bound.
pub(crate) const UNBOUND: u32 = u32::MAX;

#[derive(Clone, Debug)]
pub(crate) struct Handler {
    pub start: Label,
    pub end: Label,
    pub target: Label,
    pub class: Option<Name>,
}

#[derive(Clone, Debug)]
pub(crate) struct Variable {
    pub start: Label,
    pub end: Label,
    pub slot: u16,
    pub name: Name,
    pub ty: JType,
}

/// A method body that depends on no constant pool.
///
/// Building never fails: a mistake is reported by [`Code::check`] and by `Class::write`.
#[derive(Clone, Debug, Default)]
pub struct Code {
    pub(crate) parameters: Vec<JType>,
    pub(crate) is_constructor: bool,
    pub(crate) instructions: Vec<Instruction>,
    /// For each label, the index of the instruction that follows it.
    pub(crate) labels: Vec<u32>,
    pub(crate) constants: Table<Constant>,
    pub(crate) names: Table<Name>,
    pub(crate) fields: Table<FieldRef>,
    pub(crate) methods: Table<MethodRef>,
    pub(crate) switches: Table<Switch>,
    pub(crate) call_sites: Table<CallSite>,
    pub(crate) handlers: Vec<Handler>,
    /// Pairs of instruction index and source line.
    pub(crate) lines: Vec<(u32, u32)>,
    pub(crate) variables: Vec<Variable>,
    pub(crate) mistake: Option<ErrorKind>,
    next_local: usize,
    /// An upper bound on the size while every jump is short.
    short_size: usize,
    /// What widening every jump would add.
    widening: usize,
}

impl Code {
    /// The receiver, if there is one, is the first parameter.
    pub fn new(parameters: &[JType]) -> Self {
        let mut code = Self { parameters: parameters.to_vec(), ..Self::default() };
        match parameter_slots(parameters, false) {
            Ok(slots) => code.next_local = slots.into(),
            Err(mistake) => code.reject(mistake),
        }
        code
    }

    /// The body of an `<init>` method. The first parameter is the class itself, and starts uninitialized.
    pub fn constructor(parameters: &[JType]) -> Self {
        let mut code = Self { is_constructor: true, ..Self::new(parameters) };
        if !parameters.first().is_some_and(JType::is_reference) {
            code.reject(ErrorKind::invalid("the first parameter of a constructor must be its class"));
        }
        code
    }

    pub fn new_label(&mut self) -> Label {
        self.labels.push(UNBOUND);
        Label(self.labels.len() as u32 - 1)
    }

    /// Places `label` before the next instruction.
    pub fn bind(&mut self, label: Label) {
        match self.labels.get_mut(label.0 as usize) {
            Some(position) if *position == UNBOUND => *position = self.instructions.len() as u32,
            _ => self.reject(ErrorKind::invalid(format!("label {} is bound twice or belongs to other code", label.0))),
        }
    }

    /// A slot above the parameters and above every slot allocated or stored to so far.
    pub fn new_local(&mut self, ty: &JType) -> u16 {
        let slot = self.next_local.min(u16::MAX.into()) as u16;
        self.reserve(slot, ty);
        slot
    }

    pub fn constant(&mut self, constant: Constant) {
        match constant {
            Constant::Null => self.op(Op::AconstNull),
            Constant::Int(value) => self.int(value),
            Constant::Long(value) => self.long(value),
            Constant::Float(value) => self.float(value),
            Constant::Double(value) => self.double(value),
            Constant::String(_) | Constant::Class(_) => self.pooled(constant),
        }
    }

    pub fn int(&mut self, value: i32) {
        const SMALL: [Op; 7] =
            [Op::IconstM1, Op::Iconst0, Op::Iconst1, Op::Iconst2, Op::Iconst3, Op::Iconst4, Op::Iconst5];
        match i16::try_from(value) {
            Ok(small @ -1..=5) => self.op(SMALL[(small + 1) as usize]),
            Ok(short) => self.add(Instruction::Push(short)),
            Err(_) => self.pooled(Constant::Int(value)),
        }
    }

    pub fn long(&mut self, value: i64) {
        match i8::try_from(value) {
            Ok(0) => self.op(Op::Lconst0),
            Ok(1) => self.op(Op::Lconst1),
            Ok(small) => self.widened(small, Op::I2l),
            Err(_) => self.pooled(Constant::Long(value)),
        }
    }

    pub fn float(&mut self, value: f32) {
        let small = value as i8;
        match (f32::from(small).to_bits() == value.to_bits()).then_some(small) {
            Some(0) => self.op(Op::Fconst0),
            Some(1) => self.op(Op::Fconst1),
            Some(2) => self.op(Op::Fconst2),
            _ => self.pooled(Constant::Float(value)),
        }
    }

    pub fn double(&mut self, value: f64) {
        let small = value as i8;
        match (f64::from(small).to_bits() == value.to_bits()).then_some(small) {
            Some(0) => self.op(Op::Dconst0),
            Some(1) => self.op(Op::Dconst1),
            Some(small) => self.widened(small, Op::I2d),
            None => self.pooled(Constant::Double(value)),
        }
    }

    pub fn string(&mut self, text: &str) {
        self.pooled(Constant::string(text));
    }

    /// Only the computational type of `ty` matters: a reference has the type that its store declared.
    pub fn load(&mut self, slot: u16, ty: &JType) {
        self.add(Instruction::Load(slot, ty.kind()));
    }

    /// Stores to `slot` and declares that it now has type `ty`, to which the value must be assignable.
    pub fn store(&mut self, slot: u16, ty: &JType) {
        self.reserve(slot, ty);
        let instruction = match ty.name() {
            Some(name) => Instruction::StoreReference(slot, self.names.add(name.clone())),
            None => Instruction::StorePrimitive(slot, ty.kind()),
        };
        self.add(instruction);
    }

    pub fn increment(&mut self, slot: u16, amount: i16) {
        self.add(Instruction::Increment(slot, amount));
    }

    pub fn op(&mut self, op: Op) {
        self.add(Instruction::Op(op));
    }

    pub fn array_load(&mut self, element: &JType) {
        self.op(array_operations(element).0);
    }

    pub fn array_store(&mut self, element: &JType) {
        self.op(array_operations(element).1);
    }

    pub fn pop(&mut self, ty: &JType) {
        self.op(if ty.slots() == 2 { Op::Pop2 } else { Op::Pop });
    }

    pub fn dup(&mut self, ty: &JType) {
        self.op(if ty.slots() == 2 { Op::Dup2 } else { Op::Dup });
    }

    pub fn ret(&mut self, result: Option<&JType>) {
        self.op(Op::returning(result.map(JType::kind)));
    }

    pub fn jump(&mut self, target: Label) {
        self.add(Instruction::Goto(target));
    }

    pub fn branch(&mut self, condition: Jump, target: Label) {
        self.add(Instruction::Branch(condition, target));
    }

    /// The cases may come in any order.
    pub fn switch(&mut self, mut cases: Vec<(i32, Label)>, default: Label) {
        cases.sort_unstable();
        if let Some(pair) = cases.windows(2).find(|pair| pair[0].0 == pair[1].0) {
            self.reject(ErrorKind::invalid(format!("a switch has two cases for {}", pair[0].0)));
        }
        cases.retain(|&(_, target)| target != default);
        if cases.is_empty() {
            // HotSpot refuses a `lookupswitch` without cases at the end of a method.
            self.op(Op::Pop);
            return self.jump(default);
        }
        let switch = self.switches.add(Switch { cases, default });
        self.add(Instruction::Switch(switch));
    }

    pub fn get_field(&mut self, field: FieldRef) {
        self.field(FieldAccess::GetField, field);
    }

    pub fn put_field(&mut self, field: FieldRef) {
        self.field(FieldAccess::PutField, field);
    }

    pub fn get_static(&mut self, field: FieldRef) {
        self.field(FieldAccess::GetStatic, field);
    }

    pub fn put_static(&mut self, field: FieldRef) {
        self.field(FieldAccess::PutStatic, field);
    }

    /// `Invoke::Virtual` on an interface's method is an interface call.
    pub fn invoke(&mut self, invoke: Invoke, method: MethodRef) {
        let invoke = if invoke == Invoke::Virtual && method.interface { Invoke::Interface } else { invoke };
        let method = self.methods.add(method);
        self.add(Instruction::Invoke(invoke, method));
    }

    /// Calls the site `name`, of type `descriptor`, that the static method `bootstrap` links.
    pub fn invoke_dynamic(
        &mut self,
        bootstrap: MethodRef,
        arguments: Vec<BootstrapArgument>,
        name: impl Into<Name>,
        descriptor: Descriptor,
    ) {
        let site = self.call_sites.add(CallSite { bootstrap, arguments, name: name.into(), descriptor });
        self.add(Instruction::InvokeDynamic(site));
    }

    pub fn new_object(&mut self, class: Name) {
        let class = self.names.add(class);
        self.add(Instruction::New(class));
    }

    pub fn new_array(&mut self, element: &JType) {
        let instruction = match element {
            JType::Boolean => Instruction::NewPrimitiveArray(4),
            JType::Char => Instruction::NewPrimitiveArray(5),
            JType::Float => Instruction::NewPrimitiveArray(6),
            JType::Double => Instruction::NewPrimitiveArray(7),
            JType::Byte => Instruction::NewPrimitiveArray(8),
            JType::Short => Instruction::NewPrimitiveArray(9),
            JType::Int => Instruction::NewPrimitiveArray(10),
            JType::Long => Instruction::NewPrimitiveArray(11),
            JType::Reference(name) => Instruction::NewReferenceArray {
                element: self.names.add(name.clone()),
                array: self.names.add(format!("[{element}").into()),
            },
        };
        self.add(instruction);
    }

    pub fn check_cast(&mut self, class: Name) {
        let class = self.names.add(class);
        self.add(Instruction::CheckCast(class));
    }

    pub fn instance_of(&mut self, class: Name) {
        let class = self.names.add(class);
        self.add(Instruction::InstanceOf(class));
    }

    /// Catches `class`, or everything, from `start` up to `end`. Handlers are tried in the order of these calls.
    pub fn handler(&mut self, start: Label, end: Label, target: Label, class: Option<Name>) {
        self.handlers.push(Handler { start, end, target, class });
    }

    /// The source line of the instructions that follow. A class file cannot hold one above 65,535, and gets 0.
    pub fn line(&mut self, line: u32) {
        if self.lines.last().is_none_or(|&(_, last)| last != line) {
            self.lines.push((self.instructions.len() as u32, line));
        }
    }

    /// Names a local for debuggers.
    pub fn variable(&mut self, start: Label, end: Label, slot: u16, name: impl Into<Name>, ty: &JType) {
        self.variables.push(Variable { start, end, slot, name: name.into(), ty: ty.clone() });
    }

    /// An upper bound on the bytes of code so far, in constant time.
    pub fn estimated_size(&self) -> usize {
        if self.short_size <= i16::MAX as usize { self.short_size } else { self.short_size + self.widening }
    }

    /// Validates the body and returns an upper bound on its bytes of code that holds with any constant pool.
    /// A bound over the JVM's limit is an error.
    pub fn check(&self) -> Result<usize, Error> {
        let body = Body::simplified(self)?;
        for instruction in &body.instructions {
            if let Instruction::Constant(constant) = *instruction {
                pool::check_length(&self.constants[constant])?;
            }
        }
        let layout = Layout::new(&body, None)?;
        Flow::analyze(&body, &layout)?;
        Ok(layout.size())
    }

    fn add(&mut self, instruction: Instruction) {
        self.short_size += layout::largest_short_size(self, instruction);
        self.widening += layout::widening(instruction);
        self.instructions.push(instruction);
    }

    fn field(&mut self, access: FieldAccess, field: FieldRef) {
        let field = self.fields.add(field);
        self.add(Instruction::Field(access, field));
    }

    fn pooled(&mut self, constant: Constant) {
        let constant = self.constants.add(constant);
        self.add(Instruction::Constant(constant));
    }

    /// No longer than `ldc2_w`, and saves two entries of the pool.
    fn widened(&mut self, value: i8, conversion: Op) {
        self.int(value.into());
        self.op(conversion);
    }

    fn reserve(&mut self, slot: u16, ty: &JType) {
        self.next_local = self.next_local.max(usize::from(slot) + ty.kind().slots());
        if self.next_local > u16::MAX.into() {
            self.reject(ErrorKind::TooMany("locals"));
        }
    }

    fn reject(&mut self, mistake: ErrorKind) {
        self.mistake.get_or_insert(mistake);
    }
}

fn array_operations(element: &JType) -> (Op, Op) {
    match element {
        JType::Boolean | JType::Byte => (Op::Baload, Op::Bastore),
        JType::Char => (Op::Caload, Op::Castore),
        JType::Short => (Op::Saload, Op::Sastore),
        JType::Int => (Op::Iaload, Op::Iastore),
        JType::Long => (Op::Laload, Op::Lastore),
        JType::Float => (Op::Faload, Op::Fastore),
        JType::Double => (Op::Daload, Op::Dastore),
        JType::Reference(_) => (Op::Aaload, Op::Aastore),
    }
}
