//! Simplifies control flow: threads jumps, drops unreachable code, and removes or inverts needless jumps.
//!
//! A `goto` neither throws nor changes a frame, so skipping or removing one is right whichever handlers cover it.

use crate::code::UNBOUND;
use crate::instruction::Instruction;
use crate::{Code, Error, ErrorKind, Label, Name, Op};
use std::ops::Range;

/// An entry of the exception table, in instruction indices.
pub(crate) struct Catch<'a> {
    pub range: Range<usize>,
    pub target: usize,
    pub class: Option<&'a Name>,
}

/// The instructions of a `Code` that are written.
pub(crate) struct Body<'a> {
    pub code: &'a Code,
    pub instructions: Vec<Instruction>,
    pub catches: Vec<Catch<'a>>,
    /// For each label, the instruction that a jump to it lands on.
    targets: Vec<u32>,
    /// For each instruction of `code`, and for its end, the first kept instruction at or after it.
    positions: Vec<u32>,
}

impl<'a> Body<'a> {
    pub fn simplified(code: &'a Code) -> Result<Self, Error> {
        if let Some(mistake) = &code.mistake {
            return Err(mistake.clone().into());
        }
        let mut body = Self::verbatim(code);
        body.thread_jumps();
        let mut marks = body.mark_reachable()?;
        body.remove_needless_jumps(&mut marks);
        body.compact(&marks);
        Ok(body)
    }

    /// The instructions as they were built, without their handlers.
    pub fn verbatim(code: &'a Code) -> Self {
        let instructions = code.instructions.clone();
        Self { code, instructions, catches: Vec::new(), targets: code.labels.clone(), positions: Vec::new() }
    }

    pub fn target(&self, label: Label) -> usize {
        self.targets.get(label.0 as usize).map_or(UNBOUND, |&target| target) as usize
    }

    /// Where the instruction that was built as number `built` is now, or its successor if it was dropped.
    pub fn position(&self, built: usize) -> usize {
        self.positions.get(built).map_or(built, |&position| position as usize)
    }

    /// The number under which the instruction at `index` was built.
    pub fn origin(&self, index: usize) -> usize {
        self.positions.partition_point(|&position| position as usize <= index) - 1
    }

    /// The indices, as built, of the instructions between two labels.
    pub fn built_range(&self, start: Label, end: Label) -> Result<Range<usize>, ErrorKind> {
        let (start, end) = (self.bound(start)?, self.bound(end)?);
        if start > end { Err(ErrorKind::invalid("a range ends before it starts")) } else { Ok(start..end) }
    }

    /// The labels that `instruction` may jump to.
    pub fn successors(&self, instruction: Instruction) -> impl Iterator<Item = Label> + use<'a> {
        let (first, cases) = match instruction {
            Instruction::Goto(label) | Instruction::Branch(_, label) => (Some(label), &[][..]),
            Instruction::Switch(switch) => {
                let switch = &self.code.switches[switch];
                (Some(switch.default), &switch.cases[..])
            }
            _ => (None, &[][..]),
        };
        first.into_iter().chain(cases.iter().map(|&(_, label)| label))
    }

    fn bound(&self, label: Label) -> Result<usize, ErrorKind> {
        match self.code.labels.get(label.0 as usize) {
            Some(&position) if position != UNBOUND => Ok(position as usize),
            _ => Err(unbound(label)),
        }
    }

    /// Follows each chain of `goto`s once. A chain that runs into itself ends there, as the endless loop that it is.
    fn thread_jumps(&mut self) {
        let mut visited = vec![false; self.targets.len()];
        let mut chain = Vec::new();
        for first in 0..self.targets.len() {
            let mut label = first;
            while !std::mem::replace(&mut visited[label], true) {
                match self.instructions.get(self.targets[label] as usize) {
                    Some(&Instruction::Goto(next)) if self.bound(next).is_ok() => {
                        chain.push(label);
                        label = next.0 as usize;
                    }
                    _ => break,
                }
            }
            for link in chain.drain(..) {
                self.targets[link] = self.targets[label];
            }
        }
    }

    /// Also collects the handlers that cover something reachable other than a `goto`.
    fn mark_reachable(&mut self) -> Result<Vec<Mark>, ErrorKind> {
        let code = self.code;
        let mut marks = vec![Mark::Dropped; self.instructions.len()];
        self.mark_from(0, &mut marks)?;
        let mut is_live = vec![false; code.handlers.len()];
        let mut changed = true;
        while std::mem::take(&mut changed) {
            for (handler, is_live) in code.handlers.iter().zip(&mut is_live).filter(|(_, is_live)| !**is_live) {
                let mut range = self.built_range(handler.start, handler.end)?;
                if range.any(|at| marks[at] != Mark::Dropped && !matches!(self.instructions[at], Instruction::Goto(_)))
                {
                    (*is_live, changed) = (true, true);
                    self.mark_from(self.bound(handler.target)?, &mut marks)?;
                }
            }
        }
        for (handler, _) in code.handlers.iter().zip(is_live).filter(|&(_, is_live)| is_live) {
            let (range, target) = (self.built_range(handler.start, handler.end)?, self.bound(handler.target)?);
            self.catches.push(Catch { range, target, class: handler.class.as_ref() });
        }
        Ok(marks)
    }

    fn mark_from(&self, entry: usize, marks: &mut [Mark]) -> Result<(), ErrorKind> {
        let mut pending = Vec::new();
        let mut next = Some((entry, Mark::Target));
        while let Some((index, mark)) = next.take().or_else(|| Some((pending.pop()?, Mark::Target))) {
            let old = *marks.get(index).ok_or_else(|| ErrorKind::invalid("control falls off the end of the code"))?;
            marks[index] = old.max(mark);
            if old != Mark::Dropped {
                continue;
            }
            let instruction = self.instructions[index];
            for label in self.successors(instruction) {
                self.bound(label)?;
                pending.push(self.target(label));
            }
            next = instruction.falls_through().then_some((index + 1, Mark::Kept));
        }
        Ok(())
    }

    /// Works backwards, so that each removal can expose another before it.
    fn remove_needless_jumps(&mut self, marks: &mut [Mark]) {
        // The first two kept instructions after `index`, and whether anything jumps to the first.
        let (mut next, mut second, mut next_is_target) = (marks.len(), marks.len(), false);
        for index in (0..marks.len()).rev() {
            if marks[index] == Mark::Dropped {
                continue;
            }
            let is_target = marks[index] == Mark::Target;
            match self.instructions[index] {
                Instruction::Goto(label) if (index + 1..=next).contains(&self.target(label)) => {
                    marks[index] = Mark::Dropped;
                    next_is_target |= is_target;
                    continue;
                }
                Instruction::Branch(condition, label) if (index + 1..=next).contains(&self.target(label)) => {
                    let discard = if condition.operands().len() == 2 { Op::Pop2 } else { Op::Pop };
                    self.instructions[index] = Instruction::Op(discard);
                }
                Instruction::Branch(condition, label) if (next + 1..=second).contains(&self.target(label)) => {
                    if let (Instruction::Goto(otherwise), false) = (self.instructions[next], next_is_target) {
                        self.instructions[index] = Instruction::Branch(condition.negate(), otherwise);
                        marks[next] = Mark::Dropped;
                        next = second;
                    }
                }
                _ => {}
            }
            (next, second, next_is_target) = (index, next, is_target);
        }
    }

    fn compact(&mut self, marks: &[Mark]) {
        self.positions.reserve_exact(marks.len() + 1);
        let mut kept = 0;
        for (index, &mark) in marks.iter().enumerate() {
            self.positions.push(kept as u32);
            self.instructions[kept] = self.instructions[index];
            kept += usize::from(mark != Mark::Dropped);
        }
        self.positions.push(kept as u32);
        self.instructions.truncate(kept);
        for target in self.targets.iter_mut().filter(|target| **target != UNBOUND) {
            *target = self.positions[*target as usize];
        }
        for catch in &mut self.catches {
            catch.range = self.positions[catch.range.start] as usize..self.positions[catch.range.end] as usize;
            catch.target = self.positions[catch.target] as usize;
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Mark {
    Dropped,
    /// Reached only from the instruction before.
    Kept,
    Target,
}

fn unbound(label: Label) -> ErrorKind {
    ErrorKind::invalid(format!("label {} is used but never bound", label.0))
}
