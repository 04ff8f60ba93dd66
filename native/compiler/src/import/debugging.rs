//! The names of arguments and locals, for debuggers.
//!
//! An optimised build only names the values that it computes anyway. A debug build copies each assignment to a local
//! of its own, so that a variable can be seen throughout its scope.

use cil2jvm_classfile::JType;
use cil2jvm_ir::Value;
use cil2jvm_metadata::LocalVariable;
use cil2jvm_types::MethodDef;

use super::Importer;
use crate::build::Operand;
use crate::model::classes::scalar_type;
use crate::model::debugging::{Mark, Watched};
use crate::model::names::identifier;
use crate::model::symbols::Callable;
use crate::model::values::Repr;
use crate::program::Program;

/// The method is static on the JVM, where debuggers hide a local named `this`.
const RECEIVER: &str = "_this";

impl Program<'_> {
    /// With slots that count the arguments first. Empty without a PDB.
    pub(super) fn variable_names(&self, method: MethodDef, argument_count: usize) -> Vec<LocalVariable<'_>> {
        let Some(pdb) = self.pdb(method.assembly) else { return Vec::new() };
        let has_this = !self.is_static(method);
        let argument = |slot, name| LocalVariable { slot, name, scope: 0..u32::MAX, is_hidden: false };
        let parameters = self.method_row(method).params.filter_map(|row| {
            let parameter = self.module(method.assembly).param(row).ok()?;
            Some(argument(parameter.sequence.checked_sub(1)? + u16::from(has_this), parameter.name))
        });
        let locals = pdb.local_variables(method.row).unwrap_or_default().into_iter().filter_map(|local| {
            Some(LocalVariable { slot: u16::try_from(usize::from(local.slot) + argument_count).ok()?, ..local })
        });
        let all = has_this.then(|| argument(0, RECEIVER)).into_iter().chain(parameters).chain(locals);
        let mut names: Vec<_> =
            all.filter(|it| !it.is_hidden && !it.name.is_empty() && !it.name.starts_with("CS$")).collect();
        names.sort_by_key(|variable| variable.slot);
        names
    }
}

impl<'i, 'p> Importer<'i, 'p, '_> {
    fn variable_name(&self, index: usize) -> Option<&'i LocalVariable<'p>> {
        let (names, offset) = (&self.source.names, self.source.instructions.get(self.position)?.offset);
        let first = names.partition_point(|variable| usize::from(variable.slot) < index);
        let mut own = names[first..].iter().take_while(|variable| usize::from(variable.slot) == index);
        own.find(|variable| variable.scope.contains(&offset))
    }

    /// In an optimised build, gives the variable's name to what it was read as.
    pub(super) fn name_value(&mut self, index: usize, operand: &Operand) {
        if let (&Operand::Value(value), Some(variable), false) =
            (operand, self.variable_name(index), self.source.is_debug)
        {
            self.builder.function.values[value].name = Some(self.builder.program.text_of(&identifier(variable.name)));
        }
    }

    /// In a debug build, shows what the variables that may have changed now hold, and starts a statement if one is due.
    pub(super) fn mark_statement(&mut self) {
        let (source, offset) = (self.source, self.offset());
        let point = source.lines.binary_search_by_key(&offset, |point| point.offset).map(|found| source.lines[found]);
        if source.is_debug && point.is_ok_and(|point| point.span.is_some()) {
            let line = std::mem::take(&mut self.builder.line);
            std::mem::take(&mut self.addressed).into_iter().for_each(|index| self.show(index));
            self.builder.line = line;
            self.mark(Mark::Statement(offset), &[]);
        }
    }

    /// In a debug build, copies the variable to where the debugger looks. A struct shows as its leaves.
    pub(super) fn show(&mut self, index: usize) {
        let Some(variable) = self.source.is_debug.then(|| self.variable_name(index)).flatten() else { return };
        let (program, ty, name) = (self.builder.program, self.source.variables[index].0, identifier(variable.name));
        let shown = match program.repr(ty) {
            Repr::Number(cil2jvm_ir::Scalar::U8) => vec![(name, JType::Int)],
            Repr::Number(_) => vec![(name, program.java_type(ty))],
            Repr::Reference(_) => vec![(name, JType::object())],
            Repr::Leaves(layout) => layout
                .leaves
                .iter()
                .map(|leaf| (format!("{name}${}", identifier(&leaf.name)), scalar_type(leaf.scalar)))
                .collect(),
            Repr::Pointer(_) | Repr::Cell(_) => return,
        };
        let values = match self.load_local(index) {
            Ok(Operand::Value(value)) => [value].as_slice().into(),
            Ok(Operand::Leaves(_, values)) => values,
            _ => return,
        };
        for ((name, ty), value) in shown.into_iter().zip(values) {
            self.mark(Mark::Assignment(Watched { name: name.into(), ty, scope: variable.scope.clone() }), &[value]);
        }
    }

    fn mark(&mut self, mark: Mark, arguments: &[Value]) {
        self.builder.call_symbol(Callable::Mark(Box::new(mark)), arguments);
    }
}
