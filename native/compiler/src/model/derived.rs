//! Functions that linking derives from others, to keep within the JVM's limits and its stack.

use std::borrow::Cow;

use cil2jvm_ir::{Class, FrameClasses, Scalar, Symbol, Ty};

use super::classes::ClassKey;
use super::names::digest;
use super::runtime::Known;
use super::symbols::{Body, Callable, Prototype};
use crate::program::Program;

/// JVMS 4.3.3.
const MAX_PARAMETER_SLOTS: usize = 255;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Derivation {
    /// A share of the blocks of a function that is too large.
    Part(u32),
    /// The code of an instance method, as a static one that any class can hold.
    Outlined,
    /// The entry for tail calls, which may return with its own tail call still to be made.
    TailEntry,
    /// The same for a slot, or for what fills one.
    VirtualTailEntry,
    /// Records a tail call of the function, to be made once the stack has unwound.
    Deferral,
    /// Makes the recorded calls in the cycle that the function belongs to.
    Trampoline,
}

impl Program<'_> {
    pub fn derive(&self, parent: Symbol, derivation: Derivation) -> Symbol {
        self.symbol(Body::Derived(parent, derivation))
    }

    /// What the symbol is derived from in the end, or itself.
    pub fn origin(&self, symbol: Symbol) -> Symbol {
        if let Some(Body::Derived(parent, _)) = self.body(symbol) { self.origin(parent) } else { symbol }
    }

    pub fn frame_classes(&self) -> FrameClasses {
        FrameClasses { numbers: self.array_class(Scalar::I64), references: self.array_class(Scalar::Reference) }
    }

    pub(super) fn derived_prototype(&self, parent: Symbol, derivation: Derivation) -> Prototype {
        let Prototype { parameters, result } = self.prototype(parent).clone();
        let chain = vec![Ty::Ref(self.known_class(Known::TailCalls))];
        let (parameters, result) = match derivation {
            Derivation::Part(_) => ([&self.frame_classes().types()[..], &[Ty::Int]].concat(), Some(Ty::Int)),
            Derivation::Outlined => (parameters, result),
            Derivation::TailEntry | Derivation::VirtualTailEntry => {
                ([parameters, chain].concat(), result.map(Ty::erased))
            }
            Derivation::Deferral => ([parameters, chain].concat(), None),
            Derivation::Trampoline => (chain, result.map(Ty::erased)),
        };
        Prototype { parameters, result }
    }

    pub(super) fn derived_home(&self, parent: Symbol, derivation: Derivation) -> Class {
        let origin = self.origin(parent);
        match (self.callable(origin), derivation) {
            (&(Callable::Slot(slot) | Callable::Body(Body::Override(slot, _))), Derivation::VirtualTailEntry) => {
                self.slot_class(slot)
            }
            (&Callable::Body(body), _) if body.is_static(self) => self.home(body),
            _ => {
                let receiver = self.prototype(origin).parameters[0].class();
                let owner = receiver.filter(|&class| !matches!(self.class_key(class), ClassKey::Java(_)));
                self.class(ClassKey::Code(owner.unwrap_or_else(|| self.known_class(Known::Managed)), 0))
            }
        }
    }

    pub(super) fn derived_name(&self, parent: Symbol, derivation: Derivation) -> String {
        let name = self.function_name(parent);
        let role = match derivation {
            Derivation::TailEntry | Derivation::VirtualTailEntry => return name + "$tail",
            Derivation::Part(index) => format!("part{index}"),
            Derivation::Outlined => "code".into(),
            Derivation::Deferral => "defer".into(),
            Derivation::Trampoline => "resume".into(),
        };
        format!("{name}${role}${}", digest(&self.canonical_key(parent), 7))
    }

    /// Whether all arguments but the first travel in a frame, because the JVM cannot pass so many.
    pub fn takes_frame(&self, symbol: Symbol) -> bool {
        let slots = self.prototype(symbol).parameters.iter().map(|ty| ty.width()).sum::<usize>();
        slots > MAX_PARAMETER_SLOTS
            && !matches!(self.callable(symbol), Callable::Java(_) | Callable::Body(Body::Export(_)))
    }

    /// The parameters as the JVM sees them.
    pub fn passed_types(&self, symbol: Symbol) -> Cow<'_, [Ty]> {
        let parameters = &self.prototype(symbol).parameters;
        if self.takes_frame(symbol) {
            [&parameters[..1], &self.frame_classes().types()].concat().into()
        } else {
            parameters.into()
        }
    }
}
