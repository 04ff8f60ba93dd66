//! Basic blocks, and the evaluation stack as it crosses from one to another.

use cil2jvm_ir::{Arguments, Block, Op, Scalar, Terminator, Ty, Value, Var};
use cil2jvm_metadata::ClauseKind;
use cil2jvm_types::Type;

use super::Importer;
use crate::build::{Operand, Pointer};
use crate::problem::{Outcome, invalid};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum StackKind {
    Value(Ty),
    Pointer(Option<Type>),
    Struct(Type),
    Unfrozen,
}

#[derive(Default)]
pub(super) struct Entry {
    edges: u32,
    block: Option<Block>,
    stack: Arrival,
}

enum Arrival {
    /// With only one way in, the operands themselves.
    Direct(Vec<Operand>),
    Merged(Vec<(StackKind, Vec<Var>)>),
}

impl Default for Arrival {
    fn default() -> Self {
        Arrival::Direct(Vec::new())
    }
}

impl Importer<'_, '_, '_> {
    pub(super) fn find_blocks(&mut self) {
        let mut count = |offset: u32| self.entries.entry(offset).or_default().edges += 1;
        count(0);
        for instruction in &self.source.instructions {
            instruction.op.targets().iter().for_each(|&target| count(target));
            if !instruction.op.targets().is_empty() && instruction.op.falls_through() {
                count(instruction.next);
            }
        }
        for clause in &self.source.clauses {
            let filter = if let ClauseKind::Filter(start) = clause.kind { start } else { clause.handler.start };
            // Twice, because several edges may lead to each.
            [clause.protected.start, clause.handler.start, filter].repeat(2).into_iter().for_each(&mut count);
        }
        for instruction in
            self.source.instructions.iter().filter(|it| it.op.targets().is_empty() && it.op.falls_through())
        {
            self.entries.entry(instruction.next).and_modify(|entry| entry.edges += 1);
        }
    }

    pub(super) fn offset(&self) -> u32 {
        self.source.instructions[self.position].offset
    }

    pub(super) fn import_block(&mut self, offset: u32) -> Outcome<()> {
        let entry = self.entries.get_mut(&offset).expect("a pending block has an entry");
        self.builder.block = entry.block.expect("a pending block has been created");
        self.stack = match &mut entry.stack {
            Arrival::Direct(operands) => std::mem::take(operands),
            Arrival::Merged(slots) => {
                slots.clone().into_iter().map(|(kind, vars)| self.read_slot(kind, &vars)).collect()
            }
        };
        let instructions = &self.source.instructions;
        let Ok(first) = instructions.binary_search_by_key(&offset, |instruction| instruction.offset) else {
            return invalid("control runs off the end of the method");
        };
        let mut prefixes = Default::default();
        for (position, instruction) in instructions.iter().enumerate().skip(first) {
            self.position = position;
            self.builder.line = self.source.line_at(instruction.offset).unwrap_or(self.builder.line);
            let next = Some(&instruction.next)
                .filter(|next| instruction.op.falls_through() && self.entries.contains_key(next));
            instruction
                .op
                .targets()
                .iter()
                .chain(next)
                .try_for_each(|&to| self.check_transfer(instruction.offset, to))?;
            self.mark_statement();
            self.import_instruction(&instruction.op, &mut prefixes)?;
            if std::mem::take(&mut self.has_diverged)
                || !instruction.op.targets().is_empty()
                || !instruction.op.falls_through()
            {
                return Ok(());
            }
            if self.entries.contains_key(&instruction.next) {
                return self.go_to(instruction.next, Some(instruction.offset));
            }
        }
        invalid("control runs off the end of the method")
    }

    /// Ends the current block with a jump that takes the stack along. `from` is where control was.
    pub(super) fn go_to(&mut self, target: u32, from: Option<u32>) -> Outcome<()> {
        self.enter_regions(target, from)?;
        let block = self.arrive(target)?;
        self.builder.jump(block, &[]);
        Ok(())
    }

    /// Ends the current block with a choice between IL offsets. Those that a constant rules out are not imported.
    pub(super) fn branch(
        &mut self,
        selector: Value,
        targets: &[u32],
        make: impl FnOnce(Vec<Block>) -> Terminator,
    ) -> Outcome<()> {
        let from = Some(self.offset());
        if let Some(index) = self.builder.function.integer(selector) {
            return self.go_to(targets[usize::try_from(index).unwrap_or(usize::MAX).min(targets.len() - 1)], from);
        }
        let origin = self.builder.block;
        let mut blocks = Vec::with_capacity(targets.len());
        for &target in targets {
            self.builder.block = origin;
            if self.stack.is_empty() && !self.source.clauses.iter().any(|clause| clause.protected.start == target) {
                blocks.push(self.arrive(target)?);
            } else {
                self.builder.block = self.builder.new_block();
                blocks.push(self.builder.block);
                self.go_to(target, from)?;
            }
        }
        self.builder.block = origin;
        self.builder.terminate(make(blocks));
        Ok(())
    }

    /// Hands the stack to the block at `target`, and schedules that block.
    fn arrive(&mut self, target: u32) -> Outcome<Block> {
        let entry = self.entries.entry(target).or_default();
        let (known, is_direct) = (entry.block, entry.edges <= 1);
        let stack = match (known, is_direct) {
            (None, true) => Some(Arrival::Direct(self.stack.clone())),
            _ => self.merge_stack(target, known.is_none())?,
        };
        if let Some(block) = known {
            return Ok(block);
        }
        let handler = self.handler_at(target)?;
        let block = self.builder.function.add_block(handler);
        let entry = self.entries.entry(target).or_default();
        (entry.block, entry.stack) = (Some(block), stack.unwrap_or_default());
        self.pending.insert(target);
        Ok(block)
    }

    fn merge_stack(&mut self, target: u32, is_first: bool) -> Outcome<Option<Arrival>> {
        let mut slots = match &self.entries[&target].stack {
            Arrival::Merged(slots) => slots.clone(),
            Arrival::Direct(_) => Vec::new(),
        };
        if !is_first && slots.len() != self.stack.len() {
            return invalid("the stack has different depths where paths meet");
        }
        for (index, operand) in self.stack.clone().into_iter().enumerate() {
            let operand = if let Operand::Unfrozen(_) = operand { operand } else { self.builder.settle(operand)? };
            let own = self.kind_of(&operand)?;
            if is_first {
                let kind = self.lessons.stack_kinds.get(&(target, index)).copied().unwrap_or(own);
                let vars =
                    self.slot_types(kind).into_iter().map(|ty| self.builder.function.variables.push(ty)).collect();
                slots.push((kind, vars));
            }
            let (kind, vars) = &slots[index];
            if is_wider(own, *kind) {
                self.lessons.are_new |= self.lessons.stack_kinds.insert((target, index), own) != Some(own);
                return invalid("the stack has different types where paths meet");
            }
            for (&var, value) in vars.iter().zip(self.slot_values(*kind, operand)?) {
                self.builder.append(Op::Set(var), &[value], None);
            }
        }
        Ok(Some(Arrival::Merged(slots)))
    }

    fn kind_of(&self, operand: &Operand) -> Outcome<StackKind> {
        match *operand {
            Operand::Value(value) => Ok(StackKind::Value(self.builder.ty(value).erased())),
            Operand::Unfrozen(_) => Ok(StackKind::Unfrozen),
            Operand::Pointer(_, target) => Ok(StackKind::Pointer(target)),
            Operand::Leaves(ty, _) | Operand::Cell(ty, _) => Ok(StackKind::Struct(ty)),
            _ => invalid("a call without a result is used as a value"),
        }
    }

    fn slot_types(&self, kind: StackKind) -> Vec<Ty> {
        match kind {
            StackKind::Value(ty) => vec![ty],
            StackKind::Unfrozen => vec![Ty::OBJECT],
            StackKind::Pointer(_) => vec![Ty::OBJECT, Ty::Long],
            StackKind::Struct(ty) => self.builder.program.value_types(ty).to_vec(),
        }
    }

    fn slot_values(&mut self, kind: StackKind, operand: Operand) -> Outcome<Arguments> {
        let scalar = match kind {
            StackKind::Struct(ty) => return self.builder.values(operand, ty),
            StackKind::Pointer(_) => {
                return self.builder.pointer(operand).map(|at| [at.base, at.offset].as_slice().into());
            }
            StackKind::Unfrozen if let Operand::Unfrozen(text) = operand => return Ok([text].as_slice().into()),
            StackKind::Unfrozen | StackKind::Value(Ty::Ref(_)) => {
                return self.builder.reference(operand).map(|it| [it].as_slice().into());
            }
            StackKind::Value(Ty::Int) => Scalar::I32,
            StackKind::Value(Ty::Long) => Scalar::I64,
            StackKind::Value(Ty::Float) => Scalar::F32,
            StackKind::Value(Ty::Double) => Scalar::F64,
        };
        self.builder.number_as(operand, scalar).map(|value| [value].as_slice().into())
    }

    fn read_slot(&mut self, kind: StackKind, vars: &[Var]) -> Operand {
        let values: Arguments = vars.iter().map(|&var| self.get(var)).collect();
        match kind {
            StackKind::Value(_) => Operand::Value(values[0]),
            StackKind::Unfrozen => Operand::Unfrozen(values[0]),
            StackKind::Pointer(target) => Operand::Pointer(Pointer { base: values[0], offset: values[1] }, target),
            StackKind::Struct(ty) => self.builder.operand(ty, &values),
        }
    }

    pub(super) fn get(&mut self, var: Var) -> Value {
        self.builder.append(Op::Get(var), &[], Some(self.builder.function.variables[var]))
    }

    pub(super) fn set(&mut self, var: Var, value: Value) {
        self.builder.append(Op::Set(var), &[value], None);
    }
}

/// The order in which a slot's kind may grow. It has no cycle, so the attempts come to an end.
fn is_wider(new: StackKind, old: StackKind) -> bool {
    use StackKind::{Pointer, Unfrozen, Value};
    matches!(
        (new, old),
        (Unfrozen, Value(Ty::Ref(_)))
            | (Value(Ty::Long), Value(Ty::Int))
            | (Value(Ty::Double), Value(Ty::Float))
            | (Pointer(_), Value(Ty::Int | Ty::Long))
    )
}
