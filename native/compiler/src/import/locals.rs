//! Arguments and locals. One whose address is taken lives in a cell, which the optimiser removes if it can.

use std::ops::Range;

use cil2jvm_ir::{Arguments, Op, Ty, Var};
use cil2jvm_metadata::{ClauseKind, Instruction, Op as Cil, Table};
use cil2jvm_types::{Callee, Kind};

use super::Importer;
use crate::build::{Operand, Pointer};
use crate::model::values::Repr;
use crate::problem::{Outcome, invalid};

#[derive(Clone)]
pub(super) enum Local {
    Unused,
    /// An argument that never changes.
    Fixed(Operand),
    Variables(Vec<Var>),
    Cell(Pointer),
    /// See [`Operand::Unfrozen`].
    Unfrozen(Var),
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Usage {
    None,
    Read,
    Written,
    Addressed,
}

impl Importer<'_, '_, '_> {
    /// How the instructions in the range use each argument and local.
    pub(super) fn usage(&self, range: Range<u32>) -> Vec<Usage> {
        let mut usage = vec![Usage::None; self.source.variables.len()];
        for instruction in self.source.instructions.iter().filter(|instruction| range.contains(&instruction.offset)) {
            let (index, how) = match instruction.op {
                Cil::LdArg(index) => (usize::from(index), Usage::Read),
                Cil::StArg(index) => (usize::from(index), Usage::Written),
                Cil::LdArgA(index) => (usize::from(index), Usage::Addressed),
                Cil::LdLoc(index) => (self.local_index(index), Usage::Read),
                Cil::StLoc(index) => (self.local_index(index), Usage::Written),
                Cil::LdLocA(index) => (self.local_index(index), Usage::Addressed),
                _ => continue,
            };
            usage.get_mut(index).into_iter().for_each(|known| *known = how.max(*known));
        }
        usage
    }

    /// The arguments and locals whose address, or that of a field of theirs, becomes an unmanaged pointer. It may go on
    /// to be a number, which the collector does not see.
    fn unmanaged_addresses(&self) -> Vec<usize> {
        let (program, source) = (self.builder.program, self.source);
        let is_conversion = |op: &Cil| match *op {
            Cil::Conv { to, .. } => to.size() == 8,
            Cil::Call(token) if token.table() == Table::MethodSpec => {
                matches!(program.resolve_method(source.assembly, token, source.generics), Ok(Callee::Method(it)) if program.method_row(it.definition).name == "AsPointer")
            }
            _ => false,
        };
        let converted = |(position, instruction): (usize, &Instruction)| {
            let index = match instruction.op {
                Cil::LdArgA(index) => usize::from(index),
                Cil::LdLocA(index) => self.local_index(index),
                _ => return None,
            };
            let next = source.instructions[position + 1..].iter().find(|next| !matches!(next.op, Cil::LdFldA(_)))?;
            is_conversion(&next.op).then_some(index)
        };
        source.instructions.iter().enumerate().filter_map(converted).collect()
    }

    pub(super) fn local_index(&self, local: u16) -> usize {
        self.source.argument_count + usize::from(local)
    }

    pub(super) fn declare_locals(&mut self) -> Outcome<()> {
        let (program, method) = (self.builder.program, self.source.method);
        let mut arguments = self.builder.parameter_operands(&program.abi(method).parameters);
        if program.takes_receiver_by_value(method) {
            let owner = program.owner(method);
            arguments[0] = Operand::Pointer(self.builder.spill(owner, arguments[0].clone())?, Some(owner));
        }
        let (mut usage, unmanaged) = (self.usage(0..u32::MAX), self.unmanaged_addresses());
        for clause in &self.source.clauses {
            if let ClauseKind::Filter(start) = clause.kind {
                let shared = self.usage(start..clause.handler.start).into_iter().zip(&mut usage);
                shared.filter(|(how, _)| *how != Usage::None).for_each(|(_, usage)| *usage = Usage::Addressed);
            }
        }
        for (index, (&(ty, is_pinned), usage)) in self.source.variables.iter().zip(usage).enumerate() {
            let initial = arguments.get(index).cloned();
            let local = match (usage, &initial) {
                (Usage::None | Usage::Read, Some(argument)) => Local::Fixed(argument.clone()),
                (Usage::None, _) => Local::Unused,
                _ if self.lessons.unfrozen_locals.contains(&index) => {
                    Local::Unfrozen(self.builder.function.variables.push(Ty::OBJECT))
                }
                // A missing type fails the instructions that need it, not the method.
                _ if self.builder.is_dynamic(ty) && program.missing_part(ty).is_some() => Local::Unused,
                _ if usage == Usage::Addressed || matches!(program.repr(ty), Repr::Cell(_)) => {
                    Local::Cell(self.builder.new_cell(ty)?)
                }
                _ => Local::Variables(
                    program.value_types(ty).iter().map(|&it| self.builder.function.variables.push(it)).collect(),
                ),
            };
            if let (true, Local::Variables(vars), Kind::ByRef(_) | Kind::Vector(_)) =
                (is_pinned, &local, program.kind(ty))
            {
                self.kept_alive.push(vars[0]);
            }
            if let (Local::Cell(at), true) = (&local, unmanaged.contains(&index)) {
                let var = self.builder.function.variables.push(Ty::OBJECT);
                self.kept_alive.push(var);
                self.set(var, at.base);
            }
            initial.iter().for_each(|argument| self.name_value(index, argument));
            let is_fixed = matches!(local, Local::Fixed(_));
            self.locals.push(local);
            if let Some(initial) = initial.filter(|_| !is_fixed) {
                self.store_local(index, initial)?;
            }
        }
        Ok(())
    }

    pub(super) fn load_local(&mut self, index: usize) -> Outcome<Operand> {
        match self.locals.get(index).cloned() {
            Some(Local::Fixed(operand)) => Ok(operand),
            Some(Local::Cell(at)) => self.builder.load(self.source.variables[index].0, at),
            Some(Local::Unfrozen(var)) => Ok(Operand::Unfrozen(self.get(var))),
            Some(Local::Variables(vars)) => {
                let values: Arguments = vars.iter().map(|&var| self.get(var)).collect();
                Ok(self.builder.operand(self.source.variables[index].0, &values))
            }
            Some(Local::Unused) | None => invalid("an argument or local does not exist"),
        }
    }

    pub(super) fn store_local(&mut self, index: usize, operand: Operand) -> Outcome<()> {
        match (self.locals.get(index).cloned(), operand) {
            (Some(Local::Cell(at)), operand) => self.builder.store(self.source.variables[index].0, at, operand)?,
            (Some(Local::Unfrozen(var)), Operand::Unfrozen(value) | Operand::Value(value)) => self.set(var, value),
            (Some(Local::Variables(_)), Operand::Unfrozen(_)) => {
                self.lessons.are_new |= self.lessons.unfrozen_locals.insert(index);
            }
            (Some(Local::Variables(vars)), operand) => {
                let values = self.builder.values(operand, self.source.variables[index].0)?;
                self.keep_alive(|kept| vars.first() == Some(&kept));
                for (var, value) in vars.into_iter().zip(values) {
                    let declared = self.builder.function.variables[var].class();
                    let value = declared.map_or(value, |class| self.builder.narrow(value, class));
                    self.set(var, value);
                }
            }
            _ => return invalid("an argument or local does not exist"),
        }
        self.show(index);
        Ok(())
    }

    pub(super) fn local_address(&mut self, index: usize) -> Outcome<Operand> {
        match self.locals.get(index) {
            Some(&Local::Cell(at)) => Ok(Operand::Pointer(at, Some(self.source.variables[index].0))),
            _ => invalid("an argument or local does not exist"),
        }
    }

    /// Ends the scope of pinned or stack memory.
    pub(super) fn keep_alive(&mut self, ends: impl Fn(Var) -> bool) {
        for var in self.kept_alive.clone().into_iter().filter(|&var| ends(var)) {
            let base = self.get(var);
            self.builder.append(Op::KeepAlive, &[base], None);
        }
    }
}
