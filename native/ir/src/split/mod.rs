//! Splits a function that is too large for the JVM into parts, and a loop that calls them.
//!
//! A part is a run of blocks. It takes a frame and the number of the block to start at, and returns the number of the
//! block to go on with. A value stays in a local where its definition has certainly run in the same call of the part;
//! other uses read it from the frame, which always holds its latest definition. An exception is caught in the part
//! that it arises in, and travels to its handler like any other value.

mod partition;

use cranelift_entity::SecondaryMap;
use rustc_hash::FxHashMap;

use crate::flow::{Dominators, Flow};
use crate::frame::{Frame, FrameClasses, FrameSize, Place};
use crate::function::{Arguments, Block, Function, Terminator, Value, Var};
use crate::op::{Binary, Class, Const, Op, Symbol, Ty};

/// A block's number is that of its part, followed by this many bits.
const ENTRY_BITS: i32 = 12;
/// The number that ends the loop.
const RETURNED: i32 = -1;

pub struct Split {
    /// It has the signature of the original.
    pub driver: Function,
    pub parts: Vec<Function>,
}

/// `budget` bounds a pessimistic estimate of each part's bytes of code; `symbol` names the part with a given index.
pub fn split(original: &Function, classes: FrameClasses, budget: usize, symbol: impl Fn(u32) -> Symbol) -> Split {
    let mut source = original.clone();
    partition::prepare(&mut source);
    let flow = Flow::of(&source);
    let mut homes = SecondaryMap::new();
    for (block, data) in source.blocks.iter() {
        data.parameters.iter().chain(&data.instructions).for_each(|&value| homes[value] = Some(block));
    }
    let runs = partition::partition(&source, &flow, &homes, budget);
    let mut owners = SecondaryMap::new();
    (0..).zip(&runs).for_each(|(part, run)| run.iter().for_each(|&block| owners[block] = Some(part)));
    let is_entry = |&block: &Block| flow.predecessors[block].iter().any(|&from| owners[from] != owners[block]);
    let entries: Vec<Vec<_>> = runs.iter().map(|run| run.iter().copied().filter(is_entry).collect()).collect();
    let outline = outline(&source, &owners, entries.concat());
    let outline_flow = Flow::of(&outline);
    let mut plan = Plan {
        source: &source,
        classes,
        homes,
        owners,
        entries,
        dominators: Dominators::of(&outline, &outline_flow),
        size: FrameSize::default(),
        places: SecondaryMap::new(),
        variables: SecondaryMap::new(),
        result: None,
    };
    plan.assign_places();
    Split { parts: (0..).zip(&runs).map(|(part, run)| plan.part(part, run)).collect(), driver: plan.driver(symbol) }
}

/// The control flow of all the parts: every entry can start a call, and no edge leads from one part to another.
fn outline(source: &Function, owners: &SecondaryMap<Block, Option<i32>>, entries: Vec<Block>) -> Function {
    let mut outline = Function::new(&[], None);
    let selector = outline.add_constant(Const::Int(0));
    outline.blocks[Function::ENTRY].terminator = Terminator::Switch(selector, entries);
    for (block, data) in source.blocks.iter().skip(1) {
        let is_inside = |&target: &Block| owners[target] == owners[block];
        let copy = outline.add_block(data.handler.filter(is_inside));
        let targets = data.terminator.targets().iter().copied().filter(is_inside).collect();
        outline.blocks[copy].terminator = Terminator::Switch(selector, targets);
    }
    outline
}

struct Plan<'p> {
    source: &'p Function,
    classes: FrameClasses,
    homes: SecondaryMap<Value, Option<Block>>,
    owners: SecondaryMap<Block, Option<i32>>,
    /// The blocks at which each part can start.
    entries: Vec<Vec<Block>>,
    dominators: Dominators<'p>,
    size: FrameSize,
    places: SecondaryMap<Value, Option<Place>>,
    variables: SecondaryMap<Var, Option<Place>>,
    result: Option<Place>,
}

impl Plan<'_> {
    fn is_at_hand(&self, value: Value, user: Block) -> bool {
        self.homes[value].is_none_or(|home| home != Function::ENTRY && self.dominators.dominates(home, user))
    }

    fn assign_places(&mut self) {
        let source = self.source;
        let mut needed: Vec<_> =
            self.entries.iter().flatten().flat_map(|&it| source.blocks[it].parameters.clone()).collect();
        for (block, data) in source.blocks.iter() {
            let used = data.instructions.iter().flat_map(|&it| source.arguments(it)).chain(data.terminator.operands());
            needed.extend(used.filter(|&&value| !self.is_at_hand(value, block)));
        }
        for value in needed {
            self.places[value].get_or_insert_with(|| self.size.add(source.ty(value)));
        }
        for value in source.instructions() {
            if let Op::Get(var) | Op::Set(var) = source.op(value) {
                self.variables[var].get_or_insert_with(|| self.size.add(source.variables[var]));
            }
        }
        self.result = source.result.map(|ty| self.size.add(ty));
    }

    fn number(&self, entry: Block) -> i32 {
        let part = self.owners[entry].expect("only the function's entry is in no part");
        let index = self.entries[part as usize].iter().position(|&it| it == entry).expect("the block starts a part");
        part << ENTRY_BITS | index as i32
    }

    fn driver(&self, symbol: impl Fn(u32) -> Symbol) -> Function {
        let (source, entry) = (self.source, Function::ENTRY);
        let types: Vec<_> = source.parameters().iter().map(|&parameter| source.ty(parameter)).collect();
        let mut driver = Function { has_receiver: source.has_receiver, ..Function::new(&types, source.result) };
        let frame = Frame::allocate(&mut driver, entry, self.classes, self.size);
        for (&parameter, own) in source.parameters().iter().zip(driver.parameters().to_vec()) {
            self.places[parameter].into_iter().for_each(|place| frame.store(&mut driver, entry, place, own));
        }
        let (header, done) = (driver.add_block(None), driver.add_block(None));
        let [first, shift] = [0, ENTRY_BITS].map(|number| driver.add_constant(Const::Int(number)));
        driver.blocks[entry].terminator = Terminator::Jump(header, Arguments::from_slice(&[first]));
        let next = driver.add_parameter(header, Ty::Int);
        let part = driver.append(header, Op::Binary(Binary::Shr), &[next, shift], Some(Ty::Int));
        let call = |index| {
            let (block, [numbers, references]) = (driver.add_block(None), frame.arrays);
            let next = driver.append(block, Op::Call(symbol(index)), &[numbers, references, next], Some(Ty::Int));
            driver.blocks[block].terminator = Terminator::Jump(header, Arguments::from_slice(&[next]));
            block
        };
        let targets = (0..self.entries.len() as u32).map(call).chain([done]).collect();
        driver.blocks[header].terminator = Terminator::Switch(part, targets);
        driver.blocks[done].terminator =
            Terminator::Return(self.result.map(|place| frame.load(&mut driver, done, place)));
        driver
    }

    fn part(&self, index: i32, run: &[Block]) -> Function {
        let [numbers, references] = self.classes.types();
        let function = Function::new(&[numbers, references, Ty::Int], Some(Ty::Int));
        let frame = Frame { classes: self.classes, arrays: [function.parameters()[0], function.parameters()[1]] };
        let (values, blocks, detours) = Default::default();
        let mut part = Part { plan: self, function, frame, values, blocks, detours };
        for &block in run {
            let copy = part.function.add_block(None);
            part.blocks.insert(block, copy);
            for &parameter in &self.source.blocks[block].parameters {
                part.values.insert(parameter, part.function.add_parameter(copy, self.source.ty(parameter)));
            }
        }
        part.start(index);
        run.iter().for_each(|&block| part.copy_block(block));
        part.function
    }
}

struct Part<'p> {
    plan: &'p Plan<'p>,
    function: Function,
    frame: Frame,
    values: FxHashMap<Value, Value>,
    blocks: FxHashMap<Block, Block>,
    /// What stands here for a handler, or for a block of another part.
    detours: FxHashMap<Block, Block>,
}

impl Part<'_> {
    fn start(&mut self, index: i32) {
        let plan = self.plan;
        let enter = |entry: &Block| {
            let block = self.function.add_block(None);
            let places = plan.source.blocks[*entry].parameters.iter().filter_map(|&parameter| plan.places[parameter]);
            let arguments = places.map(|place| self.frame.load(&mut self.function, block, place)).collect();
            self.function.blocks[block].terminator = Terminator::Jump(self.blocks[entry], arguments);
            block
        };
        let targets = plan.entries[index as usize].iter().map(enter).collect();
        let operands = [self.function.parameters()[2], self.function.add_constant(Const::Int(index << ENTRY_BITS))];
        let entry = self.function.append(Function::ENTRY, Op::Binary(Binary::Sub), &operands, Some(Ty::Int));
        self.function.blocks[Function::ENTRY].terminator = Terminator::Switch(entry, targets);
    }

    fn operands(&mut self, values: &[Value], user: Block) -> Arguments {
        let plan = self.plan;
        let read = |&value: &Value| match (plan.source.constant(value), plan.places[value]) {
            (Some(constant), _) => self.function.add_constant(constant),
            (_, Some(place)) if !plan.is_at_hand(value, user) => {
                self.frame.load(&mut self.function, self.blocks[&user], place)
            }
            _ => self.values[&value],
        };
        values.iter().map(read).collect()
    }

    fn store(&mut self, block: Block, place: Option<Place>, value: Value) {
        place.into_iter().for_each(|place| self.frame.store(&mut self.function, block, place, value));
    }

    fn copy_block(&mut self, block: Block) {
        let (plan, copy) = (self.plan, self.blocks[&block]);
        let data = &plan.source.blocks[block];
        self.function.blocks[copy].handler = data.handler.map(|handler| self.detour(handler));
        data.parameters.iter().for_each(|&parameter| self.store(copy, plan.places[parameter], self.values[&parameter]));
        for &value in &data.instructions {
            let instruction = &plan.source.values[value];
            let arguments = self.operands(&instruction.arguments, block);
            let result = match instruction.op {
                Op::Get(var) if let Some(place) = plan.variables[var] => {
                    self.frame.load(&mut self.function, copy, place)
                }
                Op::Set(var) => {
                    self.store(copy, plan.variables[var], arguments[0]);
                    continue;
                }
                op => self.function.append(copy, op, &arguments, instruction.ty),
            };
            self.function.values[result].line = instruction.line;
            self.values.insert(value, result);
            self.store(copy, plan.places[value], result);
        }
        let mut terminator = data.terminator.clone();
        let operands = self.operands(terminator.operands(), block);
        match terminator {
            Terminator::Jump(target, _) => self.jump(copy, target, operands),
            Terminator::Return(_) => {
                operands.into_iter().for_each(|result| self.store(copy, plan.result, result));
                self.leave(copy, RETURNED);
            }
            _ => {
                terminator.operands_mut().copy_from_slice(&operands);
                for target in terminator.targets_mut() {
                    *target = self.blocks.get(target).copied().unwrap_or_else(|| self.detour(*target));
                }
                self.function.blocks[copy].terminator = terminator;
            }
        }
    }

    /// The target of a branch has no parameters, and a handler has one.
    fn detour(&mut self, target: Block) -> Block {
        if let Some(&known) = self.detours.get(&target) {
            return known;
        }
        let block = self.function.add_block(None);
        self.detours.insert(target, block);
        let catch = |_| self.function.append(block, Op::Caught, &[], Some(Ty::Ref(Class::THROWABLE)));
        let arguments = self.plan.source.blocks[target].parameters.iter().map(catch).collect();
        self.jump(block, target, arguments);
        block
    }

    fn jump(&mut self, from: Block, target: Block, arguments: Arguments) {
        if let Some(&copy) = self.blocks.get(&target) {
            self.function.blocks[from].terminator = Terminator::Jump(copy, arguments);
            return;
        }
        let plan = self.plan;
        for (&parameter, argument) in plan.source.blocks[target].parameters.iter().zip(arguments) {
            self.store(from, plan.places[parameter], argument);
        }
        self.leave(from, plan.number(target));
    }

    fn leave(&mut self, from: Block, next: i32) {
        self.function.blocks[from].terminator = Terminator::Return(Some(self.function.add_constant(Const::Int(next))));
    }
}
