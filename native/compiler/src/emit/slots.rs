//! Gives JVM locals to the values that need them.
//!
//! In SSA form, taking any free local at each definition, in dominance order, never conflicts later. A value that
//! flows into a block parameter prefers that parameter's local, which saves the copy.

use cil2jvm_ir::{Block, Flow, Function, Terminator, Value, Var};
use cranelift_entity::SecondaryMap;
use fixedbitset::FixedBitSet;

use super::schedule::Schedule;

#[derive(Default)]
pub(super) struct Slots {
    pub of_value: SecondaryMap<Value, Option<u16>>,
    pub of_variable: SecondaryMap<Var, u16>,
    /// The first of the locals that are set aside for the debugger.
    pub first_watched: u16,
    /// The values with names that are in their locals when a block starts.
    pub named_on_entry: SecondaryMap<Block, Vec<Value>>,
}

struct Allocator<'a> {
    function: &'a Function,
    schedule: &'a Schedule,
    slots: Slots,
    /// The values that have locals, and each one's index in that list.
    locals: Vec<Value>,
    indices: SecondaryMap<Value, usize>,
    /// The block parameter that a value is passed to.
    destinations: SecondaryMap<Value, Option<Value>>,
    preferred: SecondaryMap<Value, Option<u16>>,
    reserved: FixedBitSet,
    taken: FixedBitSet,
}

/// With `keeps_receiver`, local 0 is never reused: its type in the verifier's eyes is not the IR's.
pub(super) fn allocate(
    function: &Function,
    flow: &Flow,
    schedule: &Schedule,
    keeps_receiver: bool,
    watched: u16,
) -> Slots {
    let slots = Slots { of_value: SecondaryMap::with_capacity(function.values.len()), ..Slots::default() };
    let (locals, indices, destinations, preferred, reserved, taken) = Default::default();
    let mut allocator =
        Allocator { function, schedule, slots, locals, indices, destinations, preferred, reserved, taken };
    allocator.collect(flow);
    allocator.reserve(keeps_receiver, watched);
    let live =
        flow.live_in(function, allocator.locals.len(), |block, used, defined| allocator.scan(block, used, defined));
    for &block in &flow.order {
        allocator.assign_block(block, &live);
    }
    allocator.slots
}

impl Allocator<'_> {
    fn collect(&mut self, flow: &Flow) {
        let (function, schedule) = (self.function, self.schedule);
        for &block in &flow.order {
            let data = &function.blocks[block];
            for value in data
                .parameters
                .iter()
                .copied()
                .chain(schedule.roots(function, block).filter(|&root| schedule.uses[root] > 0))
            {
                self.indices[value] = self.locals.len();
                self.locals.push(value);
            }
            if let Terminator::Jump(target, arguments) = &data.terminator {
                arguments
                    .iter()
                    .zip(&function.blocks[*target].parameters)
                    .for_each(|(&it, &to)| self.destinations[it] = Some(to));
            }
        }
    }

    fn reserve(&mut self, keeps_receiver: bool, watched: u16) {
        let function = self.function;
        let mut next = 0;
        for &parameter in function.parameters() {
            self.preferred[parameter] = Some(next as u16);
            next += function.ty(parameter).width();
        }
        let mut is_used = SecondaryMap::<Var, bool>::new();
        for value in function.instructions() {
            if let cil2jvm_ir::Op::Set(var) = function.op(value)
                && !std::mem::replace(&mut is_used[var], true)
            {
                self.slots.of_variable[var] = next as u16;
                (0..function.variables[var].width()).for_each(|part| self.reserved.grow_and_insert(next + part));
                next += function.variables[var].width();
            }
        }
        self.slots.first_watched = next as u16;
        (next..next + usize::from(watched)).for_each(|slot| self.reserved.grow_and_insert(slot));
        if keeps_receiver {
            self.reserved.grow_and_insert(0);
        }
    }

    fn scan(&self, block: Block, used: &mut FixedBitSet, defined: &mut FixedBitSet) {
        let (function, schedule) = (self.function, self.schedule);
        let data = &function.blocks[block];
        let roots = schedule.roots(function, block);
        defined.extend(
            data.parameters
                .iter()
                .copied()
                .chain(roots.filter(|&root| schedule.uses[root] > 0))
                .map(|it| self.indices[it]),
        );
        for operands in
            schedule.roots(function, block).map(|root| function.arguments(root)).chain([data.terminator.operands()])
        {
            schedule.reads(function, operands, &mut |value| used.insert(self.indices[value]));
        }
        used.difference_with(defined);
    }

    fn assign_block(&mut self, block: Block, live: &SecondaryMap<Block, FixedBitSet>) {
        let (function, schedule) = (self.function, self.schedule);
        let data = &function.blocks[block];
        let mut alive = FixedBitSet::with_capacity(self.locals.len());
        data.successors().for_each(|successor| alive.union_with(&live[successor]));
        schedule.reads(function, data.terminator.operands(), &mut |value| alive.insert(self.indices[value]));
        // Going backwards, the first read of a value is its last.
        let mut deaths = Vec::new();
        for root in schedule.roots(function, block).rev() {
            schedule.reads(function, function.arguments(root), &mut |value| {
                deaths.extend((!alive.put(self.indices[value])).then_some((root, value)))
            });
        }

        let present = live[block].ones().map(|index| self.locals[index]).chain(data.parameters.iter().copied());
        let named: Vec<_> = present.filter(|&value| function.values[value].name.is_some()).collect();
        if !named.is_empty() {
            self.slots.named_on_entry[block] = named;
        }
        self.taken.clone_from(&self.reserved);
        live[block].ones().for_each(|index| self.mark(self.locals[index], true));
        for &parameter in &data.parameters {
            self.assign(parameter, block == Function::ENTRY);
        }
        for root in schedule.roots(function, block) {
            while let Some((_, dead)) = deaths.pop_if(|(at, _)| *at == root) {
                self.mark(dead, false);
            }
            if schedule.uses[root] > 0 {
                self.assign(root, false);
            }
        }
    }

    fn mark(&mut self, value: Value, is_taken: bool) {
        let first = usize::from(self.slots.of_value[value].expect("a live value has a local"));
        let range = first..first + self.function.ty(value).width();
        self.taken.grow(range.end);
        self.taken.set_range(range, is_taken || self.reserved.contains(first));
    }

    fn assign(&mut self, value: Value, is_fixed: bool) {
        let size = self.function.ty(value).width();
        let is_free = |&first: &usize| (first..first + size).all(|slot| !self.taken.contains(slot));
        let destination = self.destinations[value];
        let wishes = [self.preferred[value], destination.and_then(|it| self.slots.of_value[it].or(self.preferred[it]))];
        let mut candidates = wishes.into_iter().flatten().map(usize::from).chain(0..);
        let slot = candidates.find(|slot| is_fixed || is_free(slot)).unwrap_or_default() as u16;
        self.slots.of_value[value] = Some(slot);
        destination.into_iter().for_each(|parameter| _ = self.preferred[parameter].get_or_insert(slot));
        self.mark(value, true);
    }
}
