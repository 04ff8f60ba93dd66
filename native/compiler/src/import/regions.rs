//! Protected regions, as plain control flow.
//!
//! Each clause has a landing block that catches everything and a dispatch block that decides; what a clause declines
//! goes straight to the next one's dispatch. A `finally` exists once, and ends in a switch on why it was entered.
//!
//! The CLR runs filters before the `finally` blocks inside them. So a filter is a function of its own, which shares
//! its locals with the method as cells, and is registered with the thread while its region runs, as are the catch
//! clauses entered after it. Before a `finally` block runs for an exception, the overlay asks those in order.

use cil2jvm_ir::{Block, Class, Op, Scalar, Terminator, Ty, Value, Var};
use cil2jvm_metadata::{Clause, ClauseKind};

use super::Importer;
use super::locals::{Local, Usage};
use crate::build::{Context, Operand};
use crate::model::runtime::Helper;
use crate::model::symbols::{Body, Callable};
use crate::problem::{Outcome, invalid};

pub(super) struct Region {
    /// The JVM's exception.
    thrown: Var,
    /// The exception as .NET sees it, in a catch handler.
    caught: Var,
    /// The clause's registration with the thread, or null.
    frame: Var,
    /// In a `finally` block, the index of the continuation.
    reason: Var,
    continuations: Vec<Block>,
    /// Where `endfinally` goes.
    exit: Option<Block>,
    landing: Option<Block>,
    dispatch: Option<Block>,
}

impl Importer<'_, '_, '_> {
    pub(super) fn declare_regions(&mut self) {
        for _ in &self.source.clauses {
            let types = [Ty::Ref(Class::THROWABLE), Ty::OBJECT, Ty::OBJECT, Ty::Int];
            let [thrown, caught, frame, reason] = types.map(|ty| self.builder.function.variables.push(ty));
            let continuations = Vec::new();
            self.regions.push(Region {
                thrown,
                caught,
                frame,
                reason,
                continuations,
                exit: None,
                landing: None,
                dispatch: None,
            });
        }
    }

    fn innermost(&self, holds: impl Fn(&Clause) -> bool) -> Option<usize> {
        self.source.clauses.iter().position(holds)
    }

    /// Only an exception enters a handler or a filter, and only `endfilter` ends a filter (I.12.4.2.8).
    pub(super) fn check_transfer(&self, from: u32, to: u32) -> Outcome<()> {
        let is_crossed = |clause: &Clause| {
            let start = if let ClauseKind::Filter(start) = clause.kind { start } else { clause.handler.start };
            let filter = start..clause.handler.start;
            clause.handler.contains(&to) && !clause.handler.contains(&from)
                || filter.contains(&to) != filter.contains(&from)
        };
        if self.source.clauses.iter().any(is_crossed) {
            return invalid("control crosses the edge of a handler or a filter");
        }
        Ok(())
    }

    /// Builds somewhere else, with an empty stack, and comes back.
    fn elsewhere(&mut self, block: Block, build: impl FnOnce(&mut Self) -> Outcome<()>) {
        let saved = (std::mem::replace(&mut self.builder.block, block), std::mem::take(&mut self.stack));
        if let Err(problem) = build(self) {
            self.builder.fail(problem);
        }
        (self.builder.block, self.stack) = saved;
    }

    pub(super) fn handler_at(&mut self, offset: u32) -> Outcome<Option<Block>> {
        let is_in_filter = |clause: &Clause| matches!(clause.kind, ClauseKind::Filter(start) if (start..clause.handler.start).contains(&offset));
        let index = self
            .innermost(|clause| clause.protected.contains(&offset))
            .filter(|_| self.innermost(is_in_filter).is_none());
        let Some(index) = index else { return Ok(None) };
        if self.regions[index].landing.is_none() {
            let landing = self.builder.function.add_block(None);
            self.regions[index].landing = Some(landing);
            self.elsewhere(landing, |this| {
                let thrown = this.builder.append(Op::Caught, &[], Some(Ty::Ref(Class::THROWABLE)));
                this.offer(Some(index), thrown)
            });
        }
        Ok(self.regions[index].landing)
    }

    /// Ends the block by giving the exception to a clause, or to the caller.
    fn offer(&mut self, clause: Option<usize>, thrown: Value) -> Outcome<()> {
        let Some(index) = clause else {
            self.builder.terminate(Terminator::Throw(thrown));
            return Ok(());
        };
        self.set(self.regions[index].thrown, thrown);
        let dispatch = match self.regions[index].dispatch {
            Some(dispatch) => dispatch,
            None => {
                let dispatch = self.builder.function.add_block(None);
                self.regions[index].dispatch = Some(dispatch);
                self.elsewhere(dispatch, |this| this.dispatch(index));
                dispatch
            }
        };
        self.builder.jump(dispatch, &[]);
        Ok(())
    }

    fn decline(&mut self, index: usize) -> Outcome<()> {
        let inner = &self.source.clauses[index].protected;
        let encloses = |clause: &Clause| clause.protected.start <= inner.start && inner.end <= clause.protected.end;
        let next = self.source.clauses.iter().skip(index + 1).position(encloses).map(|found| index + 1 + found);
        let thrown = self.get(self.regions[index].thrown);
        self.offer(next, thrown)
    }

    fn dispatch(&mut self, index: usize) -> Outcome<()> {
        let clause = &self.source.clauses[index];
        let thrown = self.get(self.regions[index].thrown);
        let (caught, accepts) = match clause.kind {
            ClauseKind::Finally | ClauseKind::Fault => {
                self.builder.helper(Helper::Search, &[thrown]);
                let continuation = self.builder.function.add_block(None);
                self.elsewhere(continuation, |this| this.decline(index));
                return self.run_finally(index, continuation);
            }
            ClauseKind::Filter(_) => {
                let frame = self.get(self.regions[index].frame);
                let accepts = self.builder.helper(Helper::Accepts, &[frame, thrown]);
                (self.builder.helper(Helper::Catch, &[thrown]), accepts)
            }
            ClauseKind::Catch(token) => {
                let ty = self.resolve_type(token);
                let caught = if self.builder.program.is_java_type(ty) {
                    thrown
                } else {
                    self.builder.helper(Helper::Catch, &[thrown])
                };
                let is_missing = self.builder.program.missing_part(ty).is_some();
                (caught, if is_missing { self.builder.int(0) } else { self.builder.is_instance(caught, ty)? })
            }
        };
        self.unregister(index);
        let [accepted, declined] = self.builder.fork(accepts);
        self.elsewhere(declined, |this| this.decline(index));
        self.builder.block = accepted;
        // The clauses that share the region do not protect this one's handler.
        for (sibling, other) in self.source.clauses.iter().enumerate().skip(index + 1) {
            if other.protected == clause.protected {
                self.unregister(sibling);
            }
        }
        self.set(self.regions[index].caught, caught);
        self.stack.push(Operand::Value(caught));
        self.go_to(clause.handler.start, Some(clause.protected.start))
    }

    fn run_finally(&mut self, index: usize, continuation: Block) -> Outcome<()> {
        let reason = self.builder.int(self.regions[index].continuations.len() as i32);
        self.regions[index].continuations.push(continuation);
        self.set(self.regions[index].reason, reason);
        let clause = &self.source.clauses[index];
        self.go_to(clause.handler.start, Some(clause.protected.start))
    }

    pub(super) fn end_finally(&mut self) -> Outcome<()> {
        let offset = self.offset();
        let Some(index) = self.innermost(|clause| clause.handler.contains(&offset)) else {
            return invalid("endfinally is outside a handler");
        };
        let exit = *self.regions[index].exit.get_or_insert_with(|| self.builder.function.add_block(None));
        self.builder.jump(exit, &[]);
        Ok(())
    }

    pub(super) fn finish_regions(&mut self) {
        for region in std::mem::take(&mut self.regions).into_iter().filter(|region| !region.continuations.is_empty()) {
            let Some(exit) = region.exit else { continue };
            self.builder.block = exit;
            let reason = if region.continuations.len() == 1 { self.builder.int(0) } else { self.get(region.reason) };
            self.builder.terminate(Terminator::Switch(reason, region.continuations));
        }
    }

    pub(super) fn leave(&mut self, target: u32) -> Outcome<()> {
        let offset = self.offset();
        self.stack.clear();
        for (index, clause) in self.source.clauses.iter().enumerate() {
            if clause.protected.contains(&offset) && !clause.protected.contains(&target) {
                self.unregister(index);
                if clause.kind == ClauseKind::Finally {
                    let continuation = self.builder.function.add_block(None);
                    self.run_finally(index, continuation)?;
                    self.builder.block = continuation;
                }
            }
        }
        self.go_to(target, Some(offset))
    }

    pub(super) fn rethrow(&mut self) -> Outcome<()> {
        let offset = self.offset();
        let handles = |clause: &Clause| {
            matches!(clause.kind, ClauseKind::Catch(_) | ClauseKind::Filter(_)) && clause.handler.contains(&offset)
        };
        let Some(index) = self.innermost(handles) else { return invalid("rethrow is outside a catch handler") };
        let caught = self.get(self.regions[index].caught);
        let thrown = self.builder.helper(Helper::Rethrow, &[caught]);
        self.builder.terminate(Terminator::Throw(thrown));
        Ok(())
    }

    fn registers(&self, clause: &Clause) -> bool {
        let program = self.builder.program;
        match clause.kind {
            ClauseKind::Catch(token) => {
                let ty = self.resolve_type(token);
                !program.is_java_type(ty) && program.missing_part(ty).is_none()
            }
            kind => matches!(kind, ClauseKind::Filter(_)),
        }
    }

    /// Registers the clauses whose regions a jump enters, outermost first.
    pub(super) fn enter_regions(&mut self, target: u32, from: Option<u32>) -> Outcome<()> {
        for (index, clause) in self.source.clauses.iter().enumerate().rev() {
            if clause.protected.start != target
                || from.is_some_and(|from| clause.protected.contains(&from))
                || !self.registers(clause)
            {
                continue;
            }
            let frame = match clause.kind {
                ClauseKind::Catch(token) => {
                    let (ty, is_needed) = (self.resolve_type(token), self.builder.helper(Helper::AreInUse, &[]));
                    self.builder.choose(is_needed, |builder, is_needed| {
                        let catches_all =
                            [builder.program.core().exception, builder.program.core().object].contains(&ty);
                        let handle = if is_needed && !catches_all { builder.type_handle(ty)? } else { builder.null() };
                        Ok([if is_needed { builder.helper(Helper::EnterCatch, &[handle]) } else { handle }]
                            .as_slice()
                            .into())
                    })?[0]
                }
                _ => {
                    let filter = self.builder.program.symbol(Body::Filter(self.source.method, index));
                    let arguments = [self.builder.call_symbol(Callable::Thunk(filter), &[]), self.environment(index)];
                    self.builder.helper(Helper::EnterFilter, &arguments)
                }
            };
            self.set(self.regions[index].frame, frame);
        }
        Ok(())
    }

    fn unregister(&mut self, index: usize) {
        if self.registers(&self.source.clauses[index]) {
            let frame = self.get(self.regions[index].frame);
            self.builder.helper(Helper::Leave, &[frame]);
        }
    }

    /// The arguments and locals that a filter uses.
    fn shared_with(&self, index: usize) -> (u32, Vec<usize>) {
        let clause = &self.source.clauses[index];
        let start = if let ClauseKind::Filter(start) = clause.kind { start } else { clause.handler.start };
        let usage = self.usage(start..clause.handler.start).into_iter().enumerate();
        (start, usage.filter(|&(_, how)| how != Usage::None).map(|(variable, _)| variable).collect())
    }

    /// An array of the generic context and then the shared cells.
    fn environment(&mut self, index: usize) -> Value {
        let null = self.builder.null();
        let cell = |variable: usize| if let Some(Local::Cell(at)) = self.locals.get(variable) { at.base } else { null };
        let context = self.builder.context.map_or(null, |context| context.value);
        let items: Vec<_> = [context].into_iter().chain(self.shared_with(index).1.into_iter().map(cell)).collect();
        self.builder.java_array(self.builder.program.array_class(Scalar::Reference), &items)
    }

    pub(super) fn enter_filter(&mut self, index: usize) -> Outcome<()> {
        let (program, method) = (self.builder.program, self.source.method);
        let (environment, exception) = (self.builder.parameter(0), self.builder.parameter(1));
        let (start, shared) = self.shared_with(index);
        self.is_filter = true;
        let mut item = |position: usize| {
            let position = self.builder.int(position as i32);
            self.builder.get_element(environment, program.array_class(Scalar::Reference), position, false)
        };
        let items: Vec<_> = (0..=shared.len()).map(&mut item).collect();
        let is_instance = program.is_context_in_receiver(method);
        self.builder.context = program.context_type(method).map(|ty| Context { ty, value: items[0], is_instance });
        self.locals = vec![Local::Unused; self.source.variables.len()];
        for (variable, &cell) in shared.into_iter().zip(&items[1..]) {
            let cell = self.builder.narrow(cell, self.builder.cell_class(self.source.variables[variable].0));
            self.locals[variable] = Local::Cell(self.builder.start_of(cell));
        }
        self.stack.push(Operand::Value(exception));
        self.go_to(start, Some(start))
    }

    /// A filter's function returns the exception to accept it, and null to decline.
    pub(super) fn end_filter(&mut self, verdict: Value) -> Outcome<()> {
        if !self.is_filter {
            return invalid("endfilter is outside a filter");
        }
        let result = self.builder.choose(verdict, |builder, accepts| {
            Ok([if accepts { builder.parameter(1) } else { builder.null() }].as_slice().into())
        })?;
        self.builder.terminate(Terminator::Return(Some(result[0])));
        Ok(())
    }
}
