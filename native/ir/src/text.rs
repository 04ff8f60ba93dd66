//! The text form. Values and blocks are numbered in the order shown, and constants are written where they are used.

use std::fmt::Write;

use cranelift_entity::SecondaryMap;

use crate::flow::Flow;
use crate::function::{Block, Function, Terminator, Value};
use crate::op::{Class, Const, Conversion, Member, Op, Symbol, Text, Ty};

/// Spells the handles. By default, as their numbers.
pub trait Names {
    fn class(&self, class: Class) -> String {
        format!("class{}", class.0)
    }

    fn member(&self, member: Member) -> String {
        format!("field{}", member.0)
    }

    fn symbol(&self, symbol: Symbol) -> String {
        format!("function{}", symbol.0)
    }

    fn text(&self, text: Text) -> String {
        format!("text{}", text.0)
    }
}

pub struct Numbered;

impl Names for Numbered {}

struct Printer<'p> {
    function: &'p Function,
    names: &'p dyn Names,
    flow: Flow,
    numbers: SecondaryMap<Value, Option<usize>>,
}

impl Function {
    pub fn text(&self, names: &dyn Names) -> String {
        let flow = Flow::of(self);
        let mut numbers = SecondaryMap::new();
        let all =
            flow.order.iter().flat_map(|&it| self.blocks[it].parameters.iter().chain(&self.blocks[it].instructions));
        all.filter(|&&value| self.values[value].ty.is_some()).enumerate().for_each(|(at, &it)| numbers[it] = Some(at));
        let printer = Printer { function: self, names, flow, numbers };
        printer.flow.order.iter().map(|&block| printer.block(block)).collect()
    }
}

impl Printer<'_> {
    fn block(&self, block: Block) -> String {
        let data = &self.function.blocks[block];
        let parameters: Vec<_> = data.parameters.iter().map(|&value| self.definition(value)).collect();
        let handler = data.handler.map_or(String::new(), |handler| format!(" catch {}", self.label(handler)));
        let mut text = format!("{}({}){handler}:\n", self.label(block), parameters.join(", "));
        for &value in &data.instructions {
            let instruction = &self.function.values[value];
            let result = instruction.ty.map_or(String::new(), |_| format!("{} = ", self.definition(value)));
            let _ = writeln!(text, "    {result}{}({})", self.op(instruction.op), self.list(&instruction.arguments));
        }
        let name = match data.terminator {
            Terminator::Jump(..) => "jump",
            Terminator::Branch(..) => "branch",
            Terminator::Switch(..) => "switch",
            Terminator::Return(_) => "return",
            Terminator::Throw(_) => "throw",
            Terminator::Unreachable => "unreachable",
        };
        let targets: String = data.terminator.targets().iter().map(|&it| format!(" {}", self.label(it))).collect();
        let _ = writeln!(text, "    {name}({}){targets}", self.list(data.terminator.operands()));
        text
    }

    fn label(&self, block: Block) -> String {
        format!("block{}", self.flow.position[block])
    }

    fn definition(&self, value: Value) -> String {
        let ty = match self.function.ty(value) {
            Ty::Ref(class) => self.names.class(class),
            number => format!("{number:?}").to_lowercase(),
        };
        format!("{}: {ty}", self.value(value))
    }

    fn list(&self, values: &[Value]) -> String {
        values.iter().map(|&value| self.value(value)).collect::<Vec<_>>().join(", ")
    }

    fn value(&self, value: Value) -> String {
        match self.function.constant(value) {
            Some(Const::Int(number)) => number.to_string(),
            Some(Const::Long(number)) => format!("{number}L"),
            Some(Const::Float(bits)) => format!("{:?}F", f32::from_bits(bits)),
            Some(Const::Double(bits)) => format!("{:?}", f64::from_bits(bits)),
            Some(Const::Null) => "null".into(),
            Some(Const::Text(text)) => self.names.text(text),
            None => self.numbers[value].map_or("undefined".into(), |number| format!("v{number}")),
        }
    }

    fn op(&self, op: Op) -> String {
        let names = self.names;
        let (name, subject) = match op {
            Op::Binary(binary) => return format!("{binary:?}").to_lowercase(),
            Op::Convert(Conversion::Reinterpret) => return "reinterpret".into(),
            Op::Convert(Conversion::To(scalar)) => ("convert", format!("{scalar:?}")),
            Op::Compare(it) => ("compare", format!("{:?}{}", it.condition, if it.unsigned { ".un" } else { "" })),
            Op::Get(var) => ("get", var.to_string()),
            Op::Set(var) => ("set", var.to_string()),
            Op::New(class) => ("new", names.class(class)),
            Op::GetField(member) => ("getfield", names.member(member)),
            Op::SetField(member) => ("setfield", names.member(member)),
            Op::GetStatic(member) => ("getstatic", names.member(member)),
            Op::NewArray(class) => ("newarray", names.class(class)),
            Op::ArrayLoad { array, .. } => ("arrayload", names.class(array)),
            Op::ArrayStore(array) => ("arraystore", names.class(array)),
            Op::ArrayLength(array) => ("arraylength", names.class(array)),
            Op::Load(scalar) => ("load", format!("{scalar:?}")),
            Op::Store(scalar) => ("store", format!("{scalar:?}")),
            Op::Expect(class) => ("expect", names.class(class)),
            Op::Expose(member) => ("expose", names.member(member)),
            Op::InstanceOf(class) => ("instanceof", names.class(class)),
            Op::Narrow(class) => ("narrow", names.class(class)),
            Op::Call(symbol) => ("call", names.symbol(symbol)),
            Op::Invoke(symbol) => ("invoke", names.symbol(symbol)),
            Op::Lookup(symbol) => ("lookup", names.symbol(symbol)),
            Op::Const(_) | Op::Parameter | Op::Caught | Op::Negate | Op::NullCheck | Op::KeepAlive => {
                return format!("{op:?}").to_lowercase();
            }
        };
        format!("{name} {subject}")
    }
}
