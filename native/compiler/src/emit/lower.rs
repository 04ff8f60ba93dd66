//! Turns the blocks of a legalised function into bytecode.

use cil2jvm_classfile::{Code, JType, Jump, Label, Op as Jvm};
use cil2jvm_ir::{Binary, Block, Class, Comparison, Condition, Const, Flow, Function, Op, Terminator, Ty, Value};
use cranelift_entity::SecondaryMap;

use super::Emitter;
use super::schedule::Schedule;
use super::slots::{Slots, allocate};
use super::variables::Variables;

pub(super) struct Lowering<'l, 'a> {
    pub emitter: &'l Emitter<'l, 'a>,
    pub function: &'l Function,
    pub code: Code,
    pub slots: Slots,
    pub variables: Variables<'l>,
    schedule: Schedule,
    labels: SecondaryMap<Block, Option<Label>>,
    /// The handler of the code being written, and where its range starts.
    protected: Option<(Block, Label)>,
    line: u32,
}

pub(super) fn lower(emitter: &Emitter, function: &Function, code: Code, has_receiver: bool) -> Code {
    let flow = Flow::of(function);
    let schedule = Schedule::of(function, &flow);
    let variables = Variables::of(emitter.program, function);
    let slots = allocate(function, &flow, &schedule, has_receiver, variables.watched_slots);
    let mut lowering = Lowering {
        emitter,
        function,
        code,
        slots,
        schedule,
        variables,
        labels: SecondaryMap::new(),
        protected: None,
        line: 0,
    };
    lowering.clear_watched();
    for &block in &flow.order {
        lowering.block(block);
    }
    lowering.protect(None);
    lowering.finish_variables();
    lowering.code
}

impl Lowering<'_, '_> {
    fn label(&mut self, block: Block) -> Label {
        *self.labels[block].get_or_insert_with(|| self.code.new_label())
    }

    pub fn here(&mut self) -> Label {
        let label = self.code.new_label();
        self.code.bind(label);
        label
    }

    fn protect(&mut self, handler: Option<Block>) {
        if self.protected.map(|(current, _)| current) == handler {
            return;
        }
        let boundary = self.here();
        if let Some((ended, start)) = std::mem::replace(&mut self.protected, handler.map(|handler| (handler, boundary)))
        {
            let target = self.label(ended);
            self.code.handler(start, boundary, target, None);
        }
    }

    pub fn jvm_type(&self, ty: Ty) -> JType {
        self.emitter.program.jvm_type(ty)
    }

    pub fn mark_line(&mut self, value: Value) {
        let line = self.function.values[value].line;
        if line != 0 && std::mem::replace(&mut self.line, line) != line {
            self.code.line(line);
        }
    }

    fn block(&mut self, block: Block) {
        let (function, label) = (self.function, self.label(block));
        self.protect(function.blocks[block].handler);
        self.code.bind(label);
        self.line = 0;
        self.show_named_on_entry(block);
        for root in self.schedule.roots(function, block).collect::<Vec<_>>() {
            self.root(root);
            if self.slots.of_value[root].is_some() {
                self.show_named(root);
            }
        }
        self.terminator(&function.blocks[block].terminator);
    }

    fn root(&mut self, value: Value) {
        let (function, slot) = (self.function, self.slots.of_value[value]);
        self.mark_line(value);
        if let (Op::Binary(Binary::Add), &[left, right], Some(slot)) =
            (function.op(value), function.arguments(value), slot)
            && let Some(Const::Int(step)) = function.constant(right)
            && let Ok(step) = i16::try_from(step)
            && self.slots.of_value[left] == Some(slot)
        {
            return self.code.increment(slot, step);
        }
        self.compute(value);
        match (function.values[value].ty.map(|ty| self.jvm_type(ty)), slot) {
            (Some(ty), Some(slot)) => self.code.store(slot, &ty),
            (Some(ty), None) => self.code.pop(&ty),
            (None, _) => {}
        }
    }

    pub fn push(&mut self, value: Value) {
        match self.slots.of_value[value] {
            _ if self.function.ty(value) == Ty::Ref(Class::NULL) => self.code.op(Jvm::AconstNull),
            Some(slot) => self.code.load(slot, &self.jvm_type(self.function.ty(value))),
            None => self.compute(value),
        }
    }

    /// Pushes the value, with a cast if the verifier would not take it as a `wanted`.
    pub fn push_as(&mut self, value: Value, wanted: Ty) {
        self.push(value);
        let program = self.emitter.program;
        if let (Ty::Ref(known), Ty::Ref(wanted)) = (self.function.ty(value), wanted)
            && !program.is_subclass(known, wanted)
        {
            self.code.check_cast(program.class_name(wanted).clone());
        }
    }

    fn terminator(&mut self, terminator: &Terminator) {
        match *terminator {
            Terminator::Jump(target, ref arguments) => {
                self.pass(arguments, &self.function.blocks[target].parameters);
                let target = self.label(target);
                self.code.jump(target);
            }
            Terminator::Branch(condition, targets) => {
                let [yes, no] = targets.map(|target| self.label(target));
                self.branch(condition, yes);
                self.code.jump(no);
            }
            Terminator::Switch(index, ref targets) => {
                let labels: Vec<_> = targets.iter().map(|&target| self.label(target)).collect();
                let default = labels[labels.len() - 1];
                self.push(index);
                self.code.switch((0..).zip(labels).filter(|&(_, label)| label != default).collect(), default);
            }
            Terminator::Return(result) => {
                result.zip(self.function.result).into_iter().for_each(|(value, ty)| self.push_as(value, ty));
                self.code.ret(self.function.result.map(|ty| self.jvm_type(ty)).as_ref());
            }
            Terminator::Throw(thrown) => {
                self.push_as(thrown, Ty::Ref(Class::THROWABLE));
                self.code.op(Jvm::Athrow);
            }
            Terminator::Unreachable => [Jvm::AconstNull, Jvm::Athrow].into_iter().for_each(|op| self.code.op(op)),
        }
    }

    /// All are read before any is written, since a parameter may be another's argument.
    fn pass(&mut self, arguments: &[Value], parameters: &[Value]) {
        let (function, slots) = (self.function, &self.slots.of_value);
        let is_in_place = |argument, parameter| {
            slots[argument] == slots[parameter] && function.ty(argument) == function.ty(parameter)
        };
        let pairs = arguments.iter().copied().zip(parameters.iter().copied());
        let moves: Vec<_> =
            pairs.filter(|&(from, to)| !is_in_place(from, to) && function.ty(to) != Ty::Ref(Class::NULL)).collect();
        moves.iter().for_each(|&(argument, parameter)| self.push_as(argument, function.ty(parameter)));
        for &(_, parameter) in moves.iter().rev() {
            // The store may replace a value that only the handler needs.
            self.protect(None);
            self.code.store(self.slots.of_value[parameter].unwrap_or_default(), &self.jvm_type(function.ty(parameter)));
        }
    }

    /// Jumps if the condition is not zero.
    fn branch(&mut self, condition: Value, target: Label) {
        match (self.function.op(condition), self.function.arguments(condition)) {
            (Op::Compare(comparison), &[left, right]) if self.schedule.is_nested[condition] => {
                self.mark_line(condition);
                self.compare(comparison, left, right, target);
            }
            _ => {
                self.push(condition);
                self.code.branch(Jump::Ne, target);
            }
        }
    }

    pub fn compare(&mut self, comparison: Comparison, left: Value, right: Value, target: Label) {
        let (with_zero, with_int) = match comparison.condition {
            Condition::Equal => (Jump::Eq, Jump::IntEq),
            Condition::NotEqual => (Jump::Ne, Jump::IntNe),
            Condition::Less => (Jump::Lt, Jump::IntLt),
            Condition::LessOrEqual => (Jump::Le, Jump::IntLe),
            Condition::Greater => (Jump::Gt, Jump::IntGt),
            Condition::GreaterOrEqual => (Jump::Ge, Jump::IntGe),
        };
        let is_equal = comparison.condition == Condition::Equal;
        self.push(left);
        match self.function.constant(right) {
            Some(Const::Int(0)) => return self.code.branch(with_zero, target),
            Some(Const::Null) => return self.code.branch(if is_equal { Jump::Null } else { Jump::NonNull }, target),
            _ => self.push(right),
        }
        // For NaN, the `l` forms give -1 and the `g` forms 1.
        let is_below = matches!(comparison.condition, Condition::Less | Condition::LessOrEqual) == comparison.unsigned;
        match self.function.ty(left) {
            Ty::Int => return self.code.branch(with_int, target),
            Ty::Ref(_) => return self.code.branch(if is_equal { Jump::RefEq } else { Jump::RefNe }, target),
            Ty::Long => self.code.op(Jvm::Lcmp),
            Ty::Float => self.code.op(if is_below { Jvm::Fcmpl } else { Jvm::Fcmpg }),
            Ty::Double => self.code.op(if is_below { Jvm::Dcmpl } else { Jvm::Dcmpg }),
        }
        self.code.branch(with_zero, target);
    }
}
