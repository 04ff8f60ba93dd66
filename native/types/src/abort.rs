//! Ends a whole conversion from deep inside a query.
//!
//! Metadata is read lazily, so almost any query can meet damage, and none can go on after it. Unwinding spares them
//! all a `Result`; it does not run the panic hook, and rayon carries it back to the thread that started the work.

use std::cell::Cell;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

use crate::world::{AssemblyId, World};

/// Far above what compilers produce, and far below what a thread's stack holds.
pub(crate) const MAX_DEPTH: usize = 500;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Abort {
    Damaged {
        assembly: String,
        cause: String,
    },
    /// Unlike damage, this belongs to no one method, which could fail alone.
    Excessive {
        assembly: String,
        cause: String,
    },
    Cancelled,
}

impl Abort {
    pub fn raise(self) -> ! {
        resume_unwind(Box::new(self))
    }
}

/// Runs `work`, which may raise an [`Abort`]. Real panics pass through.
pub fn catch_abort<T>(work: impl FnOnce() -> T) -> Result<T, Abort> {
    catch_unwind(AssertUnwindSafe(work)).map_err(|payload| match payload.downcast::<Abort>() {
        Ok(abort) => *abort,
        Err(panic) => resume_unwind(panic),
    })
}

thread_local!(static DEPTH: Cell<usize> = const { Cell::new(0) });

/// One level of a recursion that only cyclic metadata makes endless.
pub(crate) struct Level;

impl Drop for Level {
    fn drop(&mut self) {
        DEPTH.set(DEPTH.get() - 1);
    }
}

impl World<'_> {
    pub fn damaged(&self, assembly: AssemblyId, cause: impl ToString) -> ! {
        Abort::Damaged { assembly: self.assembly_name(assembly).into(), cause: cause.to_string() }.raise()
    }

    /// The value read from `assembly`, unless its metadata is damaged.
    pub fn read<T>(&self, assembly: AssemblyId, result: Result<T, cil2jvm_metadata::Error>) -> T {
        result.unwrap_or_else(|error| self.damaged(assembly, error))
    }

    pub(crate) fn descend(&self, assembly: AssemblyId, cycle: &str) -> Level {
        DEPTH.set(DEPTH.get() + 1);
        let level = Level;
        if DEPTH.get() > MAX_DEPTH {
            self.damaged(assembly, cycle);
        }
        level
    }
}
