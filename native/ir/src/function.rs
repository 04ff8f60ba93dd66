//! Functions: blocks of instructions, with block parameters in place of phis.

use cranelift_entity::{PrimaryMap, SecondaryMap, entity_impl};
use smallvec::SmallVec;

use crate::op::{Binary, Const, Op, Text, Ty};

/// An instruction, and its result if it has one.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Value(u32);
entity_impl!(Value, "v");

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Block(u32);
entity_impl!(Block, "block");

/// A mutable local, zero until it is set. Only those that a handler reads outlive SSA construction.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Var(u32);
entity_impl!(Var, "var");

pub type Arguments = SmallVec<[Value; 4]>;

#[derive(Clone, Debug)]
pub struct Instruction {
    pub op: Op,
    pub arguments: Arguments,
    pub ty: Option<Ty>,
    /// The source line, or zero.
    pub line: u32,
    /// The variable that it is the value of, for debuggers.
    pub name: Option<Text>,
}

/// Only a jump may lead to a block that has parameters.
#[derive(Clone, Debug, Default)]
pub enum Terminator {
    Jump(Block, Arguments),
    /// To the first block unless the `Int` is zero.
    Branch(Value, [Block; 2]),
    /// To the block at that index; the last is for any other index.
    Switch(Value, Vec<Block>),
    Return(Option<Value>),
    Throw(Value),
    #[default]
    Unreachable,
}

impl Terminator {
    pub fn targets(&self) -> &[Block] {
        match self {
            Terminator::Jump(target, _) => std::slice::from_ref(target),
            Terminator::Branch(_, targets) => targets,
            Terminator::Switch(_, targets) => targets,
            _ => &[],
        }
    }

    pub fn targets_mut(&mut self) -> &mut [Block] {
        match self {
            Terminator::Jump(target, _) => std::slice::from_mut(target),
            Terminator::Branch(_, targets) => targets,
            Terminator::Switch(_, targets) => targets,
            _ => &mut [],
        }
    }

    pub fn operands(&self) -> &[Value] {
        match self {
            Terminator::Jump(_, arguments) => arguments,
            Terminator::Branch(value, _) | Terminator::Switch(value, _) => std::slice::from_ref(value),
            Terminator::Return(Some(value)) | Terminator::Throw(value) => std::slice::from_ref(value),
            Terminator::Return(None) | Terminator::Unreachable => &[],
        }
    }

    pub fn operands_mut(&mut self) -> &mut [Value] {
        match self {
            Terminator::Jump(_, arguments) => arguments,
            Terminator::Branch(value, _) | Terminator::Switch(value, _) => std::slice::from_mut(value),
            Terminator::Return(Some(value)) | Terminator::Throw(value) => std::slice::from_mut(value),
            Terminator::Return(None) | Terminator::Unreachable => &mut [],
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct BlockData {
    pub parameters: Vec<Value>,
    pub instructions: Vec<Value>,
    pub terminator: Terminator,
    /// Where anything thrown in this block goes. The handler cannot use what this block defines.
    pub handler: Option<Block>,
}

impl BlockData {
    pub fn successors(&self) -> impl DoubleEndedIterator<Item = Block> {
        self.terminator.targets().iter().copied().chain(self.handler)
    }
}

/// A block that nothing leads to is empty after [`simplify`](crate::simplify).
#[derive(Clone, Debug, Default)]
pub struct Function {
    pub values: PrimaryMap<Value, Instruction>,
    pub blocks: PrimaryMap<Block, BlockData>,
    pub variables: PrimaryMap<Var, Ty>,
    pub result: Option<Ty>,
    /// Whether the first parameter is never null.
    pub has_receiver: bool,
}

impl Function {
    /// Its parameters are the function's, and nothing jumps to it.
    pub const ENTRY: Block = Block(0);

    pub fn new(parameters: &[Ty], result: Option<Ty>) -> Function {
        let mut function = Function { result, ..Function::default() };
        function.add_block(None);
        for &ty in parameters {
            function.add_parameter(Function::ENTRY, ty);
        }
        function
    }

    /// Without spare capacity, which is much of a small function, for keeping beside a whole program's.
    pub fn compact(mut self) -> Function {
        self.values.shrink_to_fit();
        self.blocks.shrink_to_fit();
        self.blocks.values_mut().for_each(|block| block.instructions.shrink_to_fit());
        self
    }

    pub fn parameters(&self) -> &[Value] {
        &self.blocks[Function::ENTRY].parameters
    }

    pub fn add_block(&mut self, handler: Option<Block>) -> Block {
        self.blocks.push(BlockData { handler, ..BlockData::default() })
    }

    /// Moves the instructions from `index` on, and the terminator, to a new block that this one jumps to.
    pub fn split_block(&mut self, block: Block, index: usize) -> Block {
        let rest = self.add_block(self.blocks[block].handler);
        self.blocks[rest].instructions = self.blocks[block].instructions.split_off(index);
        self.blocks[rest].terminator =
            std::mem::replace(&mut self.blocks[block].terminator, Terminator::Jump(rest, Arguments::new()));
        rest
    }

    pub fn add_parameter(&mut self, block: Block, ty: Ty) -> Value {
        let value = self.add_value(Op::Parameter, &[], Some(ty));
        self.blocks[block].parameters.push(value);
        value
    }

    /// An instruction that is in no block yet.
    pub fn add_value(&mut self, op: Op, arguments: &[Value], ty: Option<Ty>) -> Value {
        self.values.push(Instruction { op, arguments: Arguments::from_slice(arguments), ty, line: 0, name: None })
    }

    pub fn append(&mut self, block: Block, op: Op, arguments: &[Value], ty: Option<Ty>) -> Value {
        let value = self.add_value(op, arguments, ty);
        self.blocks[block].instructions.push(value);
        value
    }

    pub fn add_constant(&mut self, constant: Const) -> Value {
        self.add_value(Op::Const(constant), &[], Some(constant.ty()))
    }

    pub fn op(&self, value: Value) -> Op {
        self.values[value].op
    }

    pub fn arguments(&self, value: Value) -> &[Value] {
        &self.values[value].arguments
    }

    /// The type of a value; an instruction without a result has none to ask for.
    pub fn ty(&self, value: Value) -> Ty {
        self.values[value].ty.expect("only an instruction with a result is used as a value")
    }

    pub fn constant(&self, value: Value) -> Option<Const> {
        match self.op(value) {
            Op::Const(constant) => Some(constant),
            _ => None,
        }
    }

    pub fn integer(&self, value: Value) -> Option<i64> {
        self.constant(value)?.integer()
    }

    /// The object that a reference is, behind the operations that only say more about it.
    pub fn identity(&self, mut value: Value) -> Value {
        while matches!(self.op(value), Op::Narrow(_) | Op::Expose(_) | Op::Expect(_)) {
            value = self.arguments(value)[0];
        }
        value
    }

    /// Whether the arithmetic that makes an integer shows it to be a multiple of `unit`.
    pub fn is_multiple(&self, value: Value, unit: i64) -> bool {
        const MAX_DEPTH: u32 = 6;
        unit == 1 || self.is_multiple_within(value, unit, MAX_DEPTH)
    }

    fn is_multiple_within(&self, value: Value, unit: i64, depth: u32) -> bool {
        match (self.op(value), self.arguments(value)) {
            (Op::Binary(Binary::Add | Binary::Sub), terms) => {
                depth > 0 && terms.iter().all(|&term| self.is_multiple_within(term, unit, depth - 1))
            }
            (Op::Binary(Binary::Mul), &[_, factor]) => self.integer(factor).is_some_and(|factor| factor % unit == 0),
            _ => self.integer(value).is_some_and(|constant| constant % unit == 0),
        }
    }

    pub fn is_never_null(&self, value: Value) -> bool {
        let value = self.identity(value);
        matches!(self.op(value), Op::New(_) | Op::NewArray(_) | Op::Caught | Op::Const(Const::Text(_)))
            || matches!(self.op(value), Op::Lookup(_) | Op::GetStatic(_))
            || self.has_receiver && self.parameters().first() == Some(&value)
    }

    pub fn instructions(&self) -> impl Iterator<Item = Value> {
        self.blocks.values().flat_map(|block| block.instructions.iter().copied())
    }

    /// Every use of a value, by an instruction or a terminator.
    pub fn uses(&self) -> impl Iterator<Item = Value> {
        self.blocks.values().flat_map(|block| {
            let by_instructions = block.instructions.iter().flat_map(|&value| self.arguments(value));
            by_instructions.chain(block.terminator.operands()).copied()
        })
    }

    pub(crate) fn apply(&mut self, aliases: &Aliases) {
        for (value, _) in aliases.0.iter().filter(|(_, target)| target.is_some()) {
            if let Some(name) = self.values[value].name {
                self.values[aliases.resolve(value)].name.get_or_insert(name);
            }
        }
        for block in self.blocks.values_mut() {
            for &value in &block.instructions {
                self.values[value].arguments.iter_mut().for_each(|argument| *argument = aliases.resolve(*argument));
            }
            block.terminator.operands_mut().iter_mut().for_each(|operand| *operand = aliases.resolve(*operand));
        }
    }
}

/// Values that a pass has found to be other values.
#[derive(Default)]
pub(crate) struct Aliases(SecondaryMap<Value, Option<Value>>);

impl Aliases {
    pub fn set(&mut self, value: Value, target: Value) {
        self.0[value] = Some(self.resolve(target));
    }

    pub fn resolve(&self, mut value: Value) -> Value {
        while let Some(target) = self.0[value] {
            value = target;
        }
        value
    }
}
