//! Shapes: the instantiations that get code and layout of their own.
//!
//! A shape keeps value-type arguments and replaces each reference argument with the [`Kind::Shared`] parameter that
//! names its place, so a shape's own arguments are at once the generic context in which its code is compiled. An
//! instantiation with an argument that is unknown, or nested too deeply, has the universal shape: its definition's
//! formal parameters. That limit is what ends an expanding cycle.

use std::sync::atomic::{AtomicUsize, Ordering};

use cil2jvm_metadata::Error;

use crate::abort::Abort;
use crate::members::Method;
use crate::types::{Kind, Path, Type, TypeList};
use crate::world::{AssemblyId, World};

/// How many value types may lie within the arguments of one shape, and how deeply.
const MAX_VALUE_TYPES: usize = 48;
const MAX_NESTING: usize = 6;

/// Within those limits, a few structs that wrap each other still make millions of shapes of one method.
/// `docs/limits.md` states this.
const MAX_NESTED_SHAPES: usize = 20_000;
const COUNTED_DEPTH: u16 = 2;

impl World<'_> {
    /// `assembly` defines what the arguments instantiate.
    pub fn shape_arguments(&self, assembly: AssemblyId, arguments: TypeList) -> TypeList {
        let items = self.items(arguments);
        if items.is_empty() {
            return arguments;
        }
        let mut budget = MAX_VALUE_TYPES;
        let shared =
            self.share(items, &Path::default(), &mut budget).filter(|_| !self.unspecialized.contains(&assembly));
        self.list(&shared.unwrap_or_else(|| self.formal_parameters(items.len())))
    }

    fn share(&self, arguments: &[Type], parent: &Path, budget: &mut usize) -> Option<Vec<Type>> {
        let share_one = |(index, &argument): (usize, &Type)| match *self.kind(argument) {
            _ if self.is_reference(argument) => Some(self.intern(Kind::Shared(parent.child(index)))),
            Kind::Named(definition, inner)
                if self.unspecialized.contains(&definition.assembly) && !self.items(inner).is_empty() =>
            {
                None
            }
            Kind::Named(definition, inner) if parent.0.len() < MAX_NESTING => {
                *budget = budget.checked_sub(1)?;
                Some(self.named(definition, &self.share(self.items(inner), &parent.child(index), budget)?))
            }
            _ => None,
        };
        arguments.iter().enumerate().map(share_one).collect()
    }

    pub fn shape(&self, ty: Type) -> Type {
        match *self.kind(ty) {
            Kind::Named(definition, arguments) if !self.items(arguments).is_empty() => *self
                .shapes
                .get(ty, || self.intern(Kind::Named(definition, self.shape_arguments(definition.assembly, arguments)))),
            _ => ty,
        }
    }

    pub fn method_shape(&self, method: Method) -> Method {
        let shape = Method { arguments: self.shape_arguments(method.definition.assembly, method.arguments), ..method };
        if self.items(shape.arguments).iter().any(|&argument| self.depth(argument) >= COUNTED_DEPTH) {
            self.nested_shapes.get(shape, || self.count_nested_shape(shape));
        }
        shape
    }

    fn count_nested_shape(&self, shape: Method) {
        let count = self.nested_shape_counts.get(shape.definition, AtomicUsize::default);
        if count.fetch_add(1, Ordering::Relaxed) >= MAX_NESTED_SHAPES {
            let origins = self.items(shape.arguments).iter().map(|&argument| self.origin(argument));
            let assembly = self.assembly_name(origins.fold(shape.definition.assembly, Ord::min)).into();
            let name = self.method_name(shape.definition);
            let cause = format!("{name} has more than {MAX_NESTED_SHAPES} instantiations over nested generic structs");
            Abort::Excessive { assembly, cause: Error::BeyondLimit(cause.into()).to_string() }.raise()
        }
    }

    /// The shape in which every argument is a reference.
    pub fn shared_shape(&self, definition: crate::TypeDef) -> Type {
        let shared = |index| self.intern(Kind::Shared(Path::default().child(index)));
        self.named(definition, &(0..self.info(definition).parameters.len()).map(shared).collect::<Vec<_>>())
    }

    pub fn is_universal_shape(&self, shape_arguments: TypeList) -> bool {
        self.items(shape_arguments).first().is_some_and(|&first| self.is_universal_parameter(first))
    }

    pub fn any_open(&self, arguments: TypeList) -> bool {
        self.items(arguments).iter().any(|&argument| self.is_open(argument))
    }

    /// Whether some instantiation of `left` has the same shape as some instantiation of `right`.
    pub fn may_share_shape(&self, left: Type, right: Type) -> bool {
        self.is_universal_parameter(left)
            || self.is_universal_parameter(right)
            || self.is_reference(left) && self.is_reference(right)
            || self.definition(left) == self.definition(right)
                && self.parts(left).iter().zip(self.parts(right)).all(|(&a, &b)| self.may_share_shape(a, b))
    }
}
