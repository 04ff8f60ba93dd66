//! Writes the `Code` attribute (JVMS 4.7.3).

use crate::attribute::Attributes;
use crate::body::Body;
use crate::flow::{Analysis, Flow};
use crate::instruction::{Instruction, Switch};
use crate::layout::Layout;
use crate::opcode::*;
use crate::pool::{Bytes, Pool};
use crate::stack_map::StackMap;
use crate::state::{ClassNames, Type};
use crate::types::{Kind, is_unqualified_name, parameter_slots};
use crate::{Code, Error, ErrorKind, Label, Method};

pub(crate) fn write_code(
    out: &mut Vec<u8>,
    pool: &mut Pool,
    class: &str,
    method: &Method,
    code: &Code,
) -> Result<(), Error> {
    let body = Body::simplified(code)?;
    check_returns(&body, method)?;
    let operands: Vec<u16> = body.instructions.iter().map(|&instruction| operand(code, instruction, pool)).collect();
    pool.status()?;
    let layout = Layout::new(&body, Some(&operands))?;
    let Analysis { frames, mut classes, max_stack, max_locals } = Flow::analyze(&body, &layout)?;

    out.u16(max_stack);
    out.u16(max_locals);
    out.i32(layout.size() as i32);
    out.reserve(layout.size());
    let mut encoder = Encoder { out, body: &body, layout: &layout };
    for (index, &operand) in operands.iter().enumerate() {
        encoder.instruction(index, operand)?;
    }
    out.count(body.catches.len(), "exception handlers")?;
    for catch in &body.catches {
        [catch.range.start, catch.range.end, catch.target].into_iter().for_each(|at| out.u16(layout.offset(at)));
        out.u16(catch.class.map_or(0, |class| pool.class(class)));
    }

    let variables = variable_table(&body, &layout, max_locals, pool)?;
    let mut attributes = Attributes::begin(out, pool);
    if frames.iter().len() > 0 {
        let implicit = implicit_locals(class, method, &mut classes)?;
        let classes = classes.names.iter().map(|&name| (name, 0)).collect();
        attributes.add("StackMapTable", |out, pool| {
            StackMap { out, pool, layout: &layout, classes }.write(&frames, implicit);
            Ok(())
        })?;
    }
    attributes.add_table("LineNumberTable", &line_table(&body), |&(index, line), _| [layout.offset(index), line])?;
    attributes.add_table("LocalVariableTable", &variables, |&row, _| row)
}

fn check_returns(body: &Body, method: &Method) -> Result<(), ErrorKind> {
    let expected = Op::returning(method.descriptor.result.as_ref().map(|result| result.kind()));
    body.instructions.iter().try_for_each(|instruction| match *instruction {
        Instruction::Op(op) if op.is_return() && op != expected => {
            Err(ErrorKind::invalid(format!("expected {}, found {}", expected.mnemonic(), op.mnemonic())))
        }
        _ => Ok(()),
    })
}

/// The index into the pool that `instruction` carries, or 0.
fn operand(code: &Code, instruction: Instruction, pool: &mut Pool) -> u16 {
    match instruction {
        Instruction::Constant(constant) => pool.constant(&code.constants[constant]),
        Instruction::Field(_, field) => pool.field(&code.fields[field]),
        Instruction::Invoke(invoke, method) => pool.method(invoke, &code.methods[method]),
        Instruction::InvokeDynamic(site) => pool.call_site(&code.call_sites[site]),
        Instruction::New(class)
        | Instruction::NewReferenceArray { element: class, .. }
        | Instruction::CheckCast(class)
        | Instruction::InstanceOf(class) => pool.class(&code.names[class]),
        _ => 0,
    }
}

/// The JVM starts from the descriptor, which may be more exact than the parameters that the code declares.
fn implicit_locals<'a>(
    class: &'a str,
    method: &'a Method,
    classes: &mut ClassNames<'a>,
) -> Result<Vec<Type>, ErrorKind> {
    let receiver = method.has_receiver().then(|| match method.is_constructor() {
        true => Ok(Type::UninitializedThis),
        false => classes.reference(class),
    });
    receiver.into_iter().chain(method.descriptor.parameters.iter().map(|ty| classes.declared(ty))).collect()
}

/// The instructions at which the source line changes.
pub(crate) fn line_table(body: &Body) -> Vec<(usize, u16)> {
    let mut table: Vec<(usize, u16)> = Vec::with_capacity(body.code.lines.len());
    for &(built, line) in &body.code.lines {
        let (index, line) = (body.position(built as usize), line.try_into().unwrap_or(0));
        table.pop_if(|last| last.0 == index);
        if index < body.instructions.len() && table.last().is_none_or(|last| last.1 != line) {
            table.push((index, line));
        }
    }
    table
}

/// Leaves out what the JVM would refuse after dead code is gone: empty ranges, unused slots and repeated rows.
fn variable_table(body: &Body, layout: &Layout, max_locals: u16, pool: &mut Pool) -> Result<Vec<[u16; 5]>, ErrorKind> {
    let mut table = Vec::with_capacity(body.code.variables.len());
    for variable in &body.code.variables {
        if !is_unqualified_name(&variable.name) {
            return Err(ErrorKind::invalid(format!("{:?} is not a valid name for a local", variable.name)));
        }
        let range = body.built_range(variable.start, variable.end)?;
        let [start, end] = [range.start, range.end].map(|built| layout.offset(body.position(built)));
        if start < end && usize::from(variable.slot) + variable.ty.kind().slots() <= max_locals.into() {
            let (name, descriptor) = (pool.utf8(&variable.name), pool.field_descriptor(&variable.ty));
            table.push([start, end - start, name, descriptor, variable.slot]);
        }
    }
    let identity = |&[start, length, name, _, slot]: &[u16; 5]| (slot, start, length, name);
    table.sort_by_key(identity);
    table.dedup_by_key(|row| identity(row));
    Ok(table)
}

struct Encoder<'a> {
    out: &'a mut Vec<u8>,
    body: &'a Body<'a>,
    layout: &'a Layout,
}

impl Encoder<'_> {
    fn instruction(&mut self, index: usize, operand: u16) -> Result<(), ErrorKind> {
        let (code, out) = (self.body.code, &mut *self.out);
        let size = self.layout.distance(index, index + 1);
        match self.body.instructions[index] {
            Instruction::Op(op) => out.push(op as u8),
            Instruction::Push(value) if size == 2 => out.extend([BIPUSH, value as u8]),
            Instruction::Push(value) => out.tagged(SIPUSH, value as u16),
            Instruction::Constant(_) if size == 2 => out.extend([LDC, operand as u8]),
            Instruction::Constant(value) if code.constants[value].kind().slots() == 1 => out.tagged(LDC_W, operand),
            Instruction::Constant(_) => out.tagged(LDC2_W, operand),
            Instruction::Load(slot, kind) => self.local(ILOAD, ILOAD_0, slot, kind),
            Instruction::StorePrimitive(slot, kind) => self.local(ISTORE, ISTORE_0, slot, kind),
            Instruction::StoreReference(slot, _) => self.local(ISTORE, ISTORE_0, slot, Kind::Reference),
            Instruction::Increment(slot, amount) if size == 3 => out.extend([IINC, slot as u8, amount as u8]),
            Instruction::Increment(slot, amount) => {
                out.push(WIDE);
                out.tagged(IINC, slot);
                out.u16(amount as u16);
            }
            Instruction::Goto(label) => self.jump(index, None, label),
            Instruction::Branch(condition, label) => self.jump(index, Some(condition), label),
            Instruction::Switch(switch) => self.switch(index, &code.switches[switch]),
            Instruction::Field(access, _) => out.tagged(access as u8, operand),
            Instruction::Invoke(Invoke::Interface, method) => {
                out.tagged(Invoke::Interface as u8, operand);
                out.extend([parameter_slots(&code.methods[method].descriptor.parameters, true)?, 0]);
            }
            Instruction::Invoke(invoke, _) => out.tagged(invoke as u8, operand),
            Instruction::InvokeDynamic(_) => {
                out.tagged(INVOKEDYNAMIC, operand);
                out.u16(0);
            }
            Instruction::New(_) => out.tagged(NEW, operand),
            Instruction::NewPrimitiveArray(atype) => out.extend([NEWARRAY, atype]),
            Instruction::NewReferenceArray { .. } => out.tagged(ANEWARRAY, operand),
            Instruction::CheckCast(_) => out.tagged(CHECKCAST, operand),
            Instruction::InstanceOf(_) => out.tagged(INSTANCEOF, operand),
        }
        Ok(())
    }

    /// `general` and `first_short` are the opcodes for an `int`; those of the other kinds follow them.
    fn local(&mut self, general: u8, first_short: u8, slot: u16, kind: Kind) {
        match u8::try_from(slot) {
            Ok(slot @ 0..=3) => self.out.push(first_short + 4 * kind as u8 + slot),
            Ok(slot) => self.out.extend([general + kind as u8, slot]),
            Err(_) => {
                self.out.push(WIDE);
                self.out.tagged(general + kind as u8, slot);
            }
        }
    }

    fn jump(&mut self, index: usize, condition: Option<Jump>, label: Label) {
        let mut distance = self.layout.distance(index, self.body.target(label));
        if !self.layout.is_wide(index) {
            return self.out.tagged(condition.map_or(GOTO, |condition| condition as u8), distance as u16);
        }
        if let Some(condition) = condition {
            self.out.tagged(condition.negate() as u8, self.layout.distance(index, index + 1) as u16);
            distance -= 3;
        }
        self.out.push(GOTO_W);
        self.out.i32(distance);
    }

    fn switch(&mut self, index: usize, switch: &Switch) {
        let distance = |label| self.layout.distance(index, self.body.target(label));
        let range = switch.table_range();
        self.out.push(if range.is_some() { TABLESWITCH } else { LOOKUPSWITCH });
        self.out.extend(std::iter::repeat_n(0, usize::from(3 - self.layout.offset(index) % 4)));
        self.out.i32(distance(switch.default));
        if let Some((low, high)) = range {
            self.out.i32(low);
            self.out.i32(high);
            let mut cases = switch.cases.iter().peekable();
            for key in low..=high {
                self.out.i32(distance(cases.next_if(|case| case.0 == key).map_or(switch.default, |case| case.1)));
            }
        } else {
            self.out.i32(switch.cases.len() as i32);
            for &(key, label) in &switch.cases {
                self.out.i32(key);
                self.out.i32(distance(label));
            }
        }
    }
}
