//! Computes stack map frames and limits by forward data flow.
//!
//! Frames are stored only where the class file needs one. A merge can only turn a local into `Top` or raise an operand
//! towards `Object`, so a frame keeps the size it had when first reached and the iteration ends. Frames are visited
//! in code order, which visits most once, and a store inside a protected range costs its handlers one slot, not all.

use crate::body::Body;
use crate::instruction::Instruction;
use crate::layout::Layout;
use crate::state::{ClassNames, State, Type};
use crate::{Error, ErrorKind, listing};
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

const NO_FRAME: u32 = u32::MAX;
const THROWABLE: &str = "java/lang/Throwable";

#[derive(Default)]
struct Frame<'a> {
    instruction: usize,
    /// What the handler that starts here receives: `Throwable` if its entries catch different classes.
    caught: Option<&'a str>,
    /// Ranges of `Frames::types`.
    locals: Range<usize>,
    stack: Range<usize>,
    is_reached: bool,
    is_pending: bool,
}

/// The frames of a method, in code order.
pub(crate) struct Frames<'a> {
    frames: Vec<Frame<'a>>,
    types: Vec<Type>,
}

impl Frames<'_> {
    /// The instruction index, locals and stack of each frame.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (usize, &[Type], &[Type])> {
        let types = |range: &Range<usize>| &self.types[range.clone()];
        self.frames.iter().map(move |frame| (frame.instruction, types(&frame.locals), types(&frame.stack)))
    }
}

pub(crate) struct Analysis<'a> {
    pub frames: Frames<'a>,
    pub classes: ClassNames<'a>,
    pub max_stack: u16,
    pub max_locals: u16,
}

pub(crate) struct Flow<'a> {
    body: &'a Body<'a>,
    state: State<'a>,
    frames: Vec<Frame<'a>>,
    types: Vec<Type>,
    /// For each instruction, the number of its frame.
    frame_at: Vec<u32>,
    pending: BinaryHeap<Reverse<usize>>,
    /// The catches that cover the current instruction, and the next instruction at which that set changes.
    covering: Vec<usize>,
    covering_end: usize,
    max_stack: usize,
}

impl<'a> Flow<'a> {
    pub fn analyze(body: &'a Body<'a>, layout: &Layout) -> Result<Analysis<'a>, Error> {
        let (frames, frame_at) = place_frames(body, layout);
        let mut flow = Self {
            body,
            state: State::on_entry(body)?,
            frames,
            types: Vec::new(),
            frame_at,
            pending: BinaryHeap::new(),
            covering: Vec::new(),
            covering_end: 0,
            max_stack: 0,
        };
        if flow.frame_at[0] == NO_FRAME {
            flow.walk(0)?;
        } else {
            flow.merge(0)?;
        }
        while let Some(Reverse(number)) = flow.pending.pop() {
            let frame = &mut flow.frames[number];
            frame.is_pending = false;
            flow.types[frame.locals.clone()].clone_into(&mut flow.state.locals);
            flow.types[frame.stack.clone()].clone_into(&mut flow.state.stack);
            let start = frame.instruction;
            flow.walk(start)?;
        }
        Ok(Analysis {
            max_stack: flow.max_stack.try_into().map_err(|_| ErrorKind::TooMany("operands"))?,
            max_locals: flow.state.max_locals.try_into().map_err(|_| ErrorKind::TooMany("locals"))?,
            frames: Frames { frames: flow.frames, types: flow.types },
            classes: flow.state.classes,
        })
    }

    /// Simulates from `start` up to the next frame.
    fn walk(&mut self, start: usize) -> Result<(), Error> {
        self.max_stack = self.max_stack.max(self.state.stack.len());
        self.covering_end = start;
        let mut index = start;
        while self.step(start, index).map_err(|kind| self.locate(kind, index))? {
            index += 1;
        }
        Ok(())
    }

    /// Returns whether the walk goes on.
    fn step(&mut self, start: usize, index: usize) -> Result<bool, ErrorKind> {
        if !self.body.catches.is_empty() {
            self.reach_handlers(start, index)?;
        }
        let instruction = self.body.instructions[index];
        self.state.execute(index)?;
        self.max_stack = self.max_stack.max(self.state.stack.len());
        if let Instruction::Invoke(..) = instruction {
            self.show_initialization_to_handlers()?;
        }
        for label in self.body.successors(instruction) {
            let target = self.body.target(label);
            if target <= index && self.holds_uninitialized() {
                return Err(ErrorKind::invalid("HotSpot refuses a backward jump while an object is uninitialized"));
            }
            self.merge(target)?;
        }
        if !instruction.falls_through() {
            return Ok(false);
        }
        if self.frame_at[index + 1] != NO_FRAME {
            self.merge(index + 1)?;
            return Ok(false);
        }
        Ok(true)
    }

    fn holds_uninitialized(&self) -> bool {
        let state = &self.state;
        state.tracks_uninitialized && state.stack.iter().chain(&state.locals).any(|ty| ty.is_uninitialized())
    }

    /// A handler sees the locals as they are before each instruction of its range (JVMS 4.10.1.6).
    fn reach_handlers(&mut self, start: usize, index: usize) -> Result<(), ErrorKind> {
        if index == self.covering_end {
            self.covering.clear();
            self.covering_end = usize::MAX;
            for (number, catch) in self.body.catches.iter().enumerate() {
                if index < catch.range.start {
                    self.covering_end = self.covering_end.min(catch.range.start);
                } else if index < catch.range.end {
                    self.covering_end = self.covering_end.min(catch.range.end);
                    self.covering.push(number);
                    if index == start || index == catch.range.start {
                        self.enter_handler(number)?;
                    }
                }
            }
        }
        self.show_changes_to_handlers();
        Ok(())
    }

    fn enter_handler(&mut self, number: usize) -> Result<(), ErrorKind> {
        let catch = &self.body.catches[number];
        let exception = self
            .state
            .classes
            .reference(self.frames[self.frame_at[catch.target] as usize].caught.unwrap_or(THROWABLE))?;
        let height = self.state.stack.len();
        self.state.stack.push(exception);
        self.merge_operands_from(height, catch.target)?;
        self.state.stack.pop();
        Ok(())
    }

    fn show_changes_to_handlers(&mut self) {
        if !self.state.changed.is_empty() {
            for position in 0..self.covering.len() {
                let number = self.frame_at[self.body.catches[self.covering[position]].target] as usize;
                self.merge_locals(number, self.state.changed.clone());
            }
        }
    }

    /// HotSpot checks the handlers of a constructor call against the locals after it as well as before.
    fn show_initialization_to_handlers(&mut self) -> Result<(), ErrorKind> {
        if self.body.code.is_constructor && !self.state.changed.is_empty() {
            let sees_this = |&catch: &usize| {
                let frame = &self.frames[self.frame_at[self.body.catches[catch].target] as usize];
                self.types[frame.locals.clone()].contains(&Type::UninitializedThis)
            };
            if self.covering.iter().any(sees_this) && !self.state.locals.contains(&Type::UninitializedThis) {
                return Err(ErrorKind::invalid("a handler covers the call that initializes `this`"));
            }
        }
        self.show_changes_to_handlers();
        Ok(())
    }

    fn merge(&mut self, target: usize) -> Result<(), ErrorKind> {
        self.merge_operands_from(0, target)
    }

    /// Merges the locals, and the stack from `bottom` up, into the frame of instruction `target`.
    fn merge_operands_from(&mut self, bottom: usize, target: usize) -> Result<(), ErrorKind> {
        let number = self.frame_at[target] as usize;
        let frame = &mut self.frames[number];
        if !std::mem::replace(&mut frame.is_reached, true) {
            let used = self.state.locals.iter().rposition(|&ty| ty != Type::Top).map_or(0, |last| last + 1);
            frame.locals = extend(&mut self.types, &self.state.locals[..used]);
            frame.stack = extend(&mut self.types, &self.state.stack[bottom..]);
            self.schedule(number);
            return Ok(());
        }
        let (expected, found) = (frame.stack.len(), self.state.stack.len() - bottom);
        if expected != found {
            return Err(ErrorKind::invalid(format!("stacks of {expected} and {found} slots meet")));
        }
        for (stored, operand) in frame.stack.clone().zip(bottom..) {
            let old = self.types[stored];
            let merged = self.state.merge_operands(old, self.state.stack[operand])?;
            if merged != old {
                self.types[stored] = merged;
                self.schedule(number);
            }
        }
        self.merge_locals(number, 0..usize::MAX);
        Ok(())
    }

    fn merge_locals(&mut self, number: usize, slots: Range<usize>) {
        let stored = &mut self.types[self.frames[number].locals.clone()];
        let mut changed = false;
        for slot in slots.start..slots.end.min(stored.len()) {
            if stored[slot] != Type::Top && self.state.locals.get(slot) != Some(&stored[slot]) {
                (stored[slot], changed) = (Type::Top, true);
            }
        }
        if changed {
            self.schedule(number);
        }
    }

    fn schedule(&mut self, number: usize) {
        if !std::mem::replace(&mut self.frames[number].is_pending, true) {
            self.pending.push(Reverse(number));
        }
    }

    fn locate(&self, kind: ErrorKind, index: usize) -> Error {
        let built = self.body.origin(index);
        let text = listing::instruction(&Body::verbatim(self.body.code), built);
        Error { location: format!("instruction {built} ({text})"), kind }
    }
}

fn extend(types: &mut Vec<Type>, more: &[Type]) -> Range<usize> {
    types.extend_from_slice(more);
    types.len() - more.len()..types.len()
}

/// Every target of a jump or handler needs a frame, and so does the instruction that a wide branch skips to.
fn place_frames<'a>(body: &Body<'a>, layout: &Layout) -> (Vec<Frame<'a>>, Vec<u32>) {
    let mut frame_at = vec![NO_FRAME; body.instructions.len()];
    for (index, &instruction) in body.instructions.iter().enumerate() {
        body.successors(instruction).for_each(|label| frame_at[body.target(label)] = 0);
        if matches!(instruction, Instruction::Branch(..)) && layout.is_wide(index) {
            frame_at[index + 1] = 0;
        }
    }
    body.catches.iter().for_each(|catch| frame_at[catch.target] = 0);
    let mut frames = Vec::new();
    for (instruction, number) in frame_at.iter_mut().enumerate().filter(|(_, number)| **number != NO_FRAME) {
        *number = frames.len() as u32;
        frames.push(Frame { instruction, ..Frame::default() });
    }
    for catch in &body.catches {
        let class = catch.class.map_or(THROWABLE, |class| class);
        let caught = &mut frames[frame_at[catch.target] as usize].caught;
        *caught = Some(if caught.is_none_or(|other| other == class) { class } else { THROWABLE });
    }
    (frames, frame_at)
}
