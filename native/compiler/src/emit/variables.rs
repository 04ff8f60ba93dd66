//! The local-variable table; `import/debugging.rs` says where its names come from.

use cil2jvm_classfile::{Constant, JType, Label, Op as Jvm};
use cil2jvm_ir::{Block, Function, Op, Value};

use super::lower::Lowering;
use crate::model::debugging::{Mark, Watched};
use crate::model::symbols::Callable;
use crate::program::Program;
use crate::reach::OrderedMap;

#[derive(Default)]
pub(super) struct Variables<'v> {
    /// A debug build's variables, with their locals counted from the first that is set aside for them.
    watched: OrderedMap<&'v Watched, u16>,
    pub watched_slots: u16,
    /// Where each statement starts in the code, and in the IL.
    statements: Vec<(Label, u32)>,
    /// The named values that are in their locals now, and since where.
    visible: Vec<(Value, Label)>,
}

impl<'v> Variables<'v> {
    pub fn of(program: &'v Program, function: &Function) -> Self {
        let mut variables = Variables::default();
        for value in function.instructions() {
            if let Op::Call(symbol) = function.op(value)
                && let Callable::Mark(mark) = program.callable(symbol)
                && let Mark::Assignment(watched) = &**mark
                && let indexmap::map::Entry::Vacant(entry) = variables.watched.entry(watched)
            {
                entry.insert(variables.watched_slots);
                variables.watched_slots += program.ir_type(&watched.ty).width() as u16;
            }
        }
        variables
    }
}

impl Lowering<'_, '_> {
    /// A variable is in scope before its first assignment, so its local must hold something.
    pub(super) fn clear_watched(&mut self) {
        for (watched, &slot) in &self.variables.watched {
            self.code.constant(match watched.ty {
                JType::Long => Constant::Long(0),
                JType::Float => Constant::Float(0.0),
                JType::Double => Constant::Double(0.0),
                JType::Reference(_) => Constant::Null,
                _ => Constant::Int(0),
            });
            self.code.store(self.slots.first_watched + slot, &watched.ty);
        }
    }

    pub(super) fn mark(&mut self, mark: &Mark) {
        match mark {
            Mark::Assignment(watched) => {
                self.code.store(self.slots.first_watched + self.variables.watched[watched], &watched.ty)
            }
            &Mark::Statement(offset) => {
                let start = self.here();
                self.variables.statements.push((start, offset));
                self.code.op(Jvm::Nop);
            }
        }
    }

    pub(super) fn show_named_on_entry(&mut self, block: Block) {
        let named = std::mem::take(&mut self.slots.named_on_entry[block]);
        self.hide(|_, value| !named.contains(&value));
        named.into_iter().for_each(|value| self.show_named(value));
    }

    /// The value has just been put in its local, which ends whatever was there, or had its name.
    pub(super) fn show_named(&mut self, value: Value) {
        let function = self.function;
        if self.variables.visible.iter().any(|&(visible, _)| visible == value) {
            return;
        }
        let name = function.values[value].name;
        let locals =
            |this: &Self, it: Value| this.slots.of_value[it].map_or(0..0, |at| at..at + function.ty(it).width() as u16);
        let own = locals(self, value);
        self.hide(|this, other| function.values[other].name == name || locals(this, other).any(|at| own.contains(&at)));
        if name.is_some() {
            let start = self.here();
            self.variables.visible.push((value, start));
        }
    }

    fn hide(&mut self, ends: impl Fn(&Self, Value) -> bool) {
        for (value, start) in std::mem::take(&mut self.variables.visible) {
            match (self.slots.of_value[value], self.function.values[value].name) {
                (Some(slot), Some(name)) if ends(self, value) => {
                    let (end, name) = (self.here(), String::from_utf16_lossy(&self.emitter.program.units(name)));
                    self.code.variable(start, end, slot, name, &self.jvm_type(self.function.ty(value)));
                }
                _ => self.variables.visible.push((value, start)),
            }
        }
    }

    pub(super) fn finish_variables(&mut self) {
        self.hide(|_, _| true);
        let end = self.here();
        let statements = &self.variables.statements;
        for (watched, &slot) in &self.variables.watched {
            let mut start = None;
            for (label, is_in_scope) in
                statements.iter().map(|(at, it)| (*at, watched.scope.contains(it))).chain([(end, false)])
            {
                if is_in_scope {
                    start.get_or_insert(label);
                } else if let Some(start) = start.take() {
                    self.code.variable(
                        start,
                        label,
                        self.slots.first_watched + slot,
                        watched.name.clone(),
                        &watched.ty,
                    );
                }
            }
        }
    }
}
