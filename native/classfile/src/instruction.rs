//! Symbolic instructions. They are small and `Copy`; large operands live in the tables of their `Code`.

use crate::opcode::FieldAccess;
use crate::types::Kind;
use crate::{Constant, Descriptor, FieldRef, Invoke, Jump, MethodRef, Name, Op};
use std::marker::PhantomData;
use std::ops::Index;

/// A position in the `Code` that made it.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, Debug)]
pub struct Label(pub(crate) u32);

/// An index into a [`Table`].
#[derive(Debug)]
pub(crate) struct Id<T>(u32, PhantomData<T>);

impl<T> Clone for Id<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Id<T> {}

#[derive(Clone, Debug)]
pub(crate) struct Table<T>(Vec<T>);

impl<T> Default for Table<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> Table<T> {
    pub fn add(&mut self, value: T) -> Id<T> {
        self.0.push(value);
        Id(self.0.len() as u32 - 1, PhantomData)
    }
}

impl<T> Index<Id<T>> for Table<T> {
    type Output = T;

    fn index(&self, id: Id<T>) -> &T {
        &self.0[id.0 as usize]
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Instruction {
    Op(Op),
    /// `bipush` or `sipush`.
    Push(i16),
    /// `ldc` in one of its forms.
    Constant(Id<Constant>),
    Load(u16, Kind),
    StorePrimitive(u16, Kind),
    /// Holds the declared type of the local.
    StoreReference(u16, Id<Name>),
    Increment(u16, i16),
    Goto(Label),
    Branch(Jump, Label),
    Switch(Id<Switch>),
    Field(FieldAccess, Id<FieldRef>),
    Invoke(Invoke, Id<MethodRef>),
    InvokeDynamic(Id<CallSite>),
    New(Id<Name>),
    /// Holds the `atype` operand of `newarray`.
    NewPrimitiveArray(u8),
    NewReferenceArray {
        element: Id<Name>,
        array: Id<Name>,
    },
    CheckCast(Id<Name>),
    InstanceOf(Id<Name>),
}

impl Instruction {
    pub fn falls_through(self) -> bool {
        match self {
            Self::Op(op) => !op.is_return() && op != Op::Athrow,
            Self::Goto(_) | Self::Switch(_) => false,
            _ => true,
        }
    }
}

/// The descriptor of the array that `newarray` makes from `atype`.
pub(crate) fn primitive_array(atype: u8) -> &'static str {
    ["[Z", "[C", "[F", "[D", "[B", "[S", "[I", "[J"][usize::from(atype) - 4]
}

#[derive(Clone, Debug)]
pub(crate) struct Switch {
    /// Sorted by key.
    pub cases: Vec<(i32, Label)>,
    pub default: Label,
}

impl Switch {
    /// The lowest and highest key, when a `tableswitch` is the better form. It dispatches in constant time, so it may
    /// take somewhat more room than a `lookupswitch`: up to three four-byte entries a case, against one of eight.
    pub fn table_range(&self) -> Option<(i32, i32)> {
        let (low, high) = (self.cases.first()?.0, self.cases.last()?.0);
        ((high.abs_diff(low) as usize) < 3 * self.cases.len()).then_some((low, high))
    }

    /// The bytes after the opcode and its padding.
    pub fn operand_size(&self) -> usize {
        match self.table_range() {
            Some((low, high)) => 12 + 4 * (high.abs_diff(low) as usize + 1),
            None => 8 + 8 * self.cases.len(),
        }
    }
}

/// A static argument of a bootstrap method (JVMS 4.7.23).
#[derive(Clone, PartialEq, Debug)]
pub enum BootstrapArgument {
    /// Any constant but `Null`.
    Constant(Constant),
    MethodType(Descriptor),
    /// `Invoke::Special` with an `<init>` method makes a handle that constructs an object.
    MethodHandle(Invoke, MethodRef),
}

#[derive(Clone, Debug)]
pub(crate) struct CallSite {
    pub bootstrap: MethodRef,
    pub arguments: Vec<BootstrapArgument>,
    pub name: Name,
    pub descriptor: Descriptor,
}
