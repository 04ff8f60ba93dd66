//! Reads the part of the text form that the snapshots use. A value is defined above its first use.

use std::collections::HashMap;

use cil2jvm_ir::{
    Arguments, Binary, Block, Class, Comparison, Condition, Const, Function, Member, Op, Symbol, Terminator, Ty, Value,
    Var,
};

pub fn parse(text: &str) -> Function {
    let mut parser = Parser { function: Function::new(&[], None), block: Function::ENTRY, values: HashMap::new() };
    text.lines()
        .map(str::trim)
        .filter(|line| !line.is_empty() && !line.starts_with("//"))
        .for_each(|line| parser.line(line));
    parser.function
}

struct Parser<'t> {
    function: Function,
    block: Block,
    values: HashMap<&'t str, Value>,
}

fn number(name: &str) -> u32 {
    name.trim_start_matches(char::is_alphabetic).parse().unwrap_or_else(|_| panic!("{name} has no number"))
}

fn ty(name: &str) -> Ty {
    match name {
        "int" => Ty::Int,
        "long" => Ty::Long,
        "float" => Ty::Float,
        "double" => Ty::Double,
        class => Ty::Ref(Class(number(class))),
    }
}

impl<'t> Parser<'t> {
    fn line(&mut self, line: &'t str) {
        let (head, rest) = line.split_once('(').expect("a line has a list");
        let (list, tail) = rest.split_once(')').expect("a list ends");
        let items = list.split(", ").filter(|item| !item.is_empty());
        if let Some(tail) = tail.strip_suffix(':') {
            self.block = self.block(head);
            self.function.blocks[self.block].handler = tail.strip_prefix(" catch ").map(|handler| self.block(handler));
            for (name, declared) in items.filter_map(|item| item.split_once(": ")) {
                self.values.insert(name, self.function.add_parameter(self.block, ty(declared)));
            }
            return;
        }
        let operands: Arguments = items.map(|item| self.value(item)).collect();
        let targets: Vec<_> = tail.split_whitespace().map(|target| self.block(target)).collect();
        self.function.blocks[self.block].terminator = match head {
            "jump" => Terminator::Jump(targets[0], operands),
            "branch" => Terminator::Branch(operands[0], [targets[0], targets[1]]),
            "throw" => Terminator::Throw(operands[0]),
            "return" => {
                self.function.result = operands.first().map(|&result| self.function.ty(result).erased());
                Terminator::Return(operands.first().copied())
            }
            _ => return self.instruction(head, &operands),
        };
    }

    fn instruction(&mut self, head: &'t str, operands: &[Value]) {
        let (definition, op) = head.split_once(" = ").unwrap_or(("", head));
        let (name, result) =
            definition.split_once(": ").map_or(("", None), |(name, declared)| (name, Some(ty(declared))));
        let op = match op.split_once(' ').unwrap_or((op, "")) {
            ("add", _) => Op::Binary(Binary::Add),
            ("mul", _) => Op::Binary(Binary::Mul),
            ("div", _) => Op::Binary(Binary::Div),
            ("compare", "Less") => Op::Compare(Comparison { condition: Condition::Less, unsigned: false }),
            ("caught", _) => Op::Caught,
            ("nullcheck", _) => Op::NullCheck,
            ("new", class) => Op::New(Class(number(class))),
            ("getfield", field) => Op::GetField(Member(number(field))),
            ("setfield", field) => Op::SetField(Member(number(field))),
            ("call", callee) => Op::Call(Symbol(number(callee))),
            ("get", var) => Op::Get(self.variable(var)),
            ("set", var) => Op::Set(self.variable(var)),
            _ => panic!("the operation {op} is unknown"),
        };
        self.values.insert(name, self.function.append(self.block, op, operands, result));
    }

    fn value(&mut self, text: &str) -> Value {
        match text.parse() {
            Ok(constant) => self.function.add_constant(Const::Int(constant)),
            _ if text == "null" => self.function.add_constant(Const::Null),
            _ => self.values[text],
        }
    }

    fn block(&mut self, name: &str) -> Block {
        while self.function.blocks.len() <= number(name) as usize {
            self.function.add_block(None);
        }
        Block::from_u32(number(name))
    }

    /// Every variable is an `Int`.
    fn variable(&mut self, name: &str) -> Var {
        while self.function.variables.len() <= number(name) as usize {
            self.function.variables.push(Ty::Int);
        }
        Var::from_u32(number(name))
    }
}
